"""Running typed commands on a session: the entries of `table.commands`, and the few commands that are not entries."""

from dealerassist.announce import log
from dealerassist.announce.sentences import Level, Sentence
from dealerassist.poker.refusals import Refusal, Unreadable
from dealerassist.session.session import Reply, Session
from dealerassist.shoe.tags import parse_uid
from dealerassist.table import commands, entries
from dealerassist.table.page import Line
from dealerassist.table.witness import Witness

LONGEST_LINE = 4000


def run(session: Session, line: str, shoe: Witness[str] | None = None) -> Reply | None:
    """The reply to one line, or None if it holds no command."""
    text = line.partition("#")[0].strip()
    if not text:
        return None
    try:
        if len(text) > LONGEST_LINE:
            raise Unreadable(f"A command may have {LONGEST_LINE:,} characters at most.")
        return _run(session, text, shoe)
    except Refusal as refusal:
        return session.refuse(refusal)


def _run(session: Session, text: str, shoe: Witness[str] | None) -> Reply:
    match text.lower().split():
        case ["undo"]:
            return session.undo()
        case ["repeat"]:
            return session.repeat()
        case ["hold"]:
            return Reply(session.table, said=tuple(Sentence(each, "") for each in _hold(session)))
        case ["new-evening"]:
            session.new_evening()
            return Reply(session.table)
        case ["voice", level] if level.upper() in Level.__members__:
            session.level = Level[level.upper()]
            return Reply(session.table)
        case ["tag", *uid]:
            return _tag(session, " ".join(uid), shoe)
        case ["correct", back, _, *_] if back.isascii() and back.isdigit():
            return _correct(session, int(back), text.split(maxsplit=2)[2])
        case ["undo" | "repeat" | "hold" | "new-evening" as verb, *_]:
            raise Unreadable(f"{verb!r} takes nothing after it.")
        case ["voice", *_]:
            raise Unreadable("The voice is quiet, standard or teaching.")
        case ["correct", *_]:
            raise Unreadable("Say how many entries back and what it should be, as in: correct 3 raise 600.")
    return session.enter(commands.parse(text, session.table))


def _tag(session: Session, text: str, shoe: Witness[str] | None) -> Reply:
    uid = parse_uid(text)
    if uid is None or shoe is None:
        raise Unreadable("A tag is a UID in hexadecimal." if shoe else "There is no shoe.")
    return session.announce(sentence for reply in session.hear(shoe, uid) for sentence in reply.said)


def _correctable(session: Session) -> list[Line]:
    """The latest first."""
    return [line for page in session.ledger.pages for line in page.lines if not line.struck][::-1]


def _correct(session: Session, back: int, text: str) -> Reply:
    lines = _correctable(session)
    if not 1 <= back <= len(lines):
        raise Refusal(f"Only the last {len(lines)} entries can be corrected.")
    line = lines[back - 1]
    entry = None if text.lower() == "strike" else commands.parse(text, line.before)
    if isinstance(entry, entries.Amendment):
        raise Refusal("That is a correction already. Enter it by itself.")
    return session.correct(line.record.id, entry)


def _hold(session: Session) -> list[str]:
    """This hand in plain words, each line led by its number for `correct`."""
    backs = {line.record.id: back for back, line in enumerate(_correctable(session), start=1)}
    return [
        f"[{backs.get(each.record_id, '-')}] {each.text} ({each.mark.value})"
        for each in log.log(session.ledger.current)
    ]
