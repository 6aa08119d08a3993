"""The table of commands: each as it is typed, under its heading in `help`. docs/commands.md and desk.md say more."""

from msgspec.structs import replace

from dealerassist.announce.sentences import Detail, Sentence
from dealerassist.club import announcements, commands
from dealerassist.club import entries as booked
from dealerassist.club.entries import Chair
from dealerassist.club.members import checked_name, tidy_name
from dealerassist.commands import at_table, controls, for_club, in_books, steps
from dealerassist.commands.at_table import ON_OFF
from dealerassist.commands.controls import FileUse
from dealerassist.commands.in_books import Reader, plan_field, price, prize_rule
from dealerassist.commands.state import State
from dealerassist.commands.words import CommandWords
from dealerassist.poker.cards import parse_card, parse_cards
from dealerassist.poker.games import Limit
from dealerassist.poker.moves import SEATS, WAGERS, Action
from dealerassist.poker.refusals import Refusal, Unreadable
from dealerassist.table import entries
from dealerassist.table.entries import Command, Joining
from dealerassist.table.report import Goods

Topics = dict[str, dict[str, Reader]]
_ACTIONS = {action.value: action for action in Action if action is not Action.DRAW}
_AS_SAID = {
    "allin": "all-in",
    "wins": "award",
    "wins-the-pot": "award",
    "next-hand": "deal",
    "makes-it": "raise",
    "make-it": "raise",
    "brings-it-in": "bring-in",
    "brings-in": "bring-in",
    "stands-pat": "pat",
    "bets-the-pot": "pot",
    "bets-pot": "pot",
    "bet-pot": "pot",
    "raises-pot": "pot",
    "raise-pot": "pot",
    "muck-the-rest": "muck-rest",
    "run-it-twice": "run-twice",
}
# These may have their seat in front, as an action does: "seat 4 shows Ah Kh".
_ABOUT_A_SEAT = {"show", "muck", "award", "straddle", "still-in", "out", "away", "back", "leave", "rebuy", "had-more"}
_TAKE_A_TURN = {*_ACTIONS, "pot", "chips", "draw", "pat", "forfeit", "clock", "time-up"}


def parse(line: str, state: State, *, for_books: bool = False) -> Command | None:
    """None if the line holds no command. At a table, `books` in front of a command makes it one `for_books`."""
    words = CommandWords(line.strip(), state)
    if not words.left:
        return None
    if not (for_books or words.skip("books")):
        return _read_at_table(words)
    verb = words.take("a command").lower()
    if verb not in _FOR_BOOKS:
        raise Unreadable(f"{verb[:40]!r} is not a command. Type help for the list.")
    if not state.table.cash and verb not in _FOR_BOTH:
        # Said before any name is looked for, which a linked table's books would not have.
        steps.check_kept_here(Command(), state)
    if verb not in _NAME_A_FILE:
        words.group_quoted()
    return _whole(_FOR_BOOKS[verb](words), verb, words)


def _read_at_table(words: CommandWords) -> Command:
    words.skip("seat")
    if words.at_number:
        words.actor = words.seat()
    verb = _verb(words)
    if verb == "bets" and (words.actor or len(words.left) < 2):
        verb = Action.BET.value
    if words.actor and verb in _ABOUT_A_SEAT:
        words.left.insert(0, str(words.actor))
        words.actor = None
    if verb not in (_TAKE_A_TURN if words.actor else _AT_TABLE):
        raise Unreadable(f"{verb[:40]!r} is not {'an action' if words.actor else 'a command'}.")
    return _whole(_AT_TABLE[verb](words), verb, words)


def _whole(command: Command, verb: str, words: CommandWords) -> Command:
    if words.left:
        raise Unreadable(f"{verb!r} does not take {words.rest()[:40]!r}.")
    return command


def _verb(words: CommandWords) -> str:
    """The command's word, however it was said: "is all in", "calls", "round done"."""
    words.skip("is", "goes", "has")
    said = [word.lower() for word in words.left]
    for count in (3, 2, 1):
        verb = "-".join(said[:count])
        for plain in (_AS_SAID.get(verb, verb), verb.removesuffix("s")):
            if plain in _AT_TABLE:
                del words.left[:count]
                return plain
    return words.take("an action").lower()


def _early(words: CommandWords) -> Command:
    seat, verb = words.seat(), _verb(words)
    if verb not in (*_ACTIONS, "pot"):
        raise Unreadable(f"{verb[:40]!r} is not an action.")
    return at_table.early(words, seat, _ACTIONS.get(verb))


def _correct(words: CommandWords) -> Command:
    if not (words.at_number and words.left[1:]):
        raise Unreadable("Say how many entries back and what it should be, as in: correct 3 raise 600.")
    lines, back = at_table.correctable(words.state.ledger), words.number()
    if not 1 <= back <= len(lines):
        raise Refusal(f"Only the last {len(lines)} entries can be corrected.")
    if words.skip("strike"):
        return entries.Correct(lines[back - 1].record.id, None)
    words.table = lines[back - 1].before
    entry = _read_at_table(words)
    if not isinstance(entry, entries.Fact) or isinstance(entry, entries.Amendment):
        raise Refusal("That cannot take an entry's place. Enter it by itself.")
    return entries.Correct(lines[back - 1].record.id, entry)


def _help(topics: Topics) -> Command:
    return controls.Tell(tuple(Sentence(f"{name}: {', '.join(rows)}.", "") for name, rows in topics.items()))


def _file(use: FileUse) -> Reader:
    return lambda words: words.file(use)


def _by_verb(topics: Topics) -> dict[str, Reader]:
    return {usage.split()[0]: read for rows in topics.values() for usage, read in rows.items()}


def _action(action: Action) -> Reader:
    return lambda words: at_table.act(words, action)


_ANYWHERE: dict[str, Reader] = {
    "undo": lambda _: controls.Undo(),
    "redo": lambda _: controls.Redo(),
    "finish [anyway]": lambda w: commands.Finish(w.skip("anyway")),
    "new-evening [same|pub|deep|cash] [BUTTON] [anyway]": in_books.new_evening,
    "back-up FILE": _file(FileUse.BACK_UP),
    "restore FILE": _file(FileUse.RESTORE),
}

TABLE: Topics = {
    "Set up": {
        "game NAME": lambda w: entries.SetGame(w.take("a game").lower()),
        "limit no|pot|fixed": lambda w: entries.SetLimit(w.choice({limit.value: limit for limit in Limit})),
        "mix NAME": at_table.mix,
        "format tournament|cash": lambda w: entries.SetFormat(w.choice({"tournament": False, "cash": True})),
        "blinds SMALL BIG": at_table.blinds,
        "ante N": at_table.stakes("ante"),
        "bb-ante N": at_table.stakes("bb_ante"),
        "bets SMALL BIG": at_table.stakes("small_bet", "big_bet"),
        "stud ANTE BRING-IN": at_table.stakes("stud_ante", "bring_in"),
        "chip N": lambda w: entries.SetChip(w.amount()),
        "house RULE on|off": at_table.house,
        "standby on|off": lambda w: entries.SetStandby(w.choice(ON_OFF)),
        "effort no-bets|bets|stacks": lambda w: commands.Revise(in_books.effort(w), w.table.cash),
        "rebuys N": lambda w: entries.SetRebuys(None if w.flag("off") else w.amount()),
        "seats N": lambda w: entries.SetSeats(w.number()),
    },
    "Players": {
        "sit SEAT [STACK]": lambda w: entries.Sit(w.seat(), moved=w.flag("moved"), stack=w.amount_if_any()),
        "arrive SEAT [with STACK] [NAME]": at_table.arrive,
        "arrived NAME": at_table.arrived,
        "name SEAT TEXT": lambda w: entries.Rename(w.seat(), w.rest()),
        "leave SEAT": lambda w: entries.Leave(w.seat(), cash_out=w.amount_if_any()),
        "out SEAT": lambda w: entries.Leave(w.seat(), out=True, by=w.seats_after("by")),
        "move SEAT SEAT": lambda w: entries.Reseat({w.seat(): w.seat()}),
        "away SEAT": lambda w: entries.Away(w.seat()),
        "back SEAT": lambda w: entries.Back(
            w.seat(), w.choice({j.value: j for j in Joining}) if w.left else Joining.POST
        ),
        "rebuy SEAT [N]": at_table.buy(Goods.REBUY),
        "add-on SEAT N": at_table.buy(Goods.ADD_ON),
        "top-up SEAT N": at_table.buy(Goods.BUY_IN),
        "stack SEAT N": lambda w: entries.Recount(w.seat(), None if w.flag("unknown") else w.amount()),
        "had-more SEAT": lambda w: entries.HadMore(None if w.flag("tie") else w.seat()),
    },
    "Start a hand": {
        "button SEAT": lambda w: entries.SetButton(w.seat()),
        "bomb N [double]": at_table.bomb,
        "straddle SEAT [N]": lambda w: entries.Straddle(
            w.seat(), w.amount() if w.skip("to", "for") else w.amount_if_any()
        ),
        "deal": lambda w: entries.Deal(abandon=w.flag("anyway")),
    },
    "Bet (put a seat first to skip ahead, as in 7 call)": {
        **{verb + " N" * (action in WAGERS): _action(action) for verb, action in _ACTIONS.items()},
        "pot": at_table.pot,
        "count SEAT N": at_table.count,
        "chips N...": at_table.chips,
        "round-done": at_table.round_done,
        "short-blind SEAT N": lambda w: entries.ShortBlind(w.seat(), w.amount()),
        "chop": lambda _: entries.Chop(),
    },
    "Cards": {
        "board CARDS": lambda w: entries.Board(parse_cards(w.rest())),
        "board2 CARDS": lambda w: entries.Board(parse_cards(w.rest()), to=1),
        "board3 CARDS": lambda w: entries.Board(parse_cards(w.rest()), to=2),
        "run N": lambda w: entries.RunTwice(w.number("how many times"), from_here=True),
        "run-twice": lambda _: entries.RunTwice(),
        "up SEAT CARD": lambda w: entries.UpCard(w.seat(), parse_card(w.rest())),
        "first SEAT": lambda w: entries.First(w.seat()),
        "draw N": lambda w: entries.Draw(w.number("a number of cards"), w.actor),
        "pat": lambda w: entries.Draw(0, w.actor),
        "tag UID": lambda w: controls.Tag(w.rest().lower()),
        "proceed": lambda _: entries.Proceed(),
        "see FILE": _file(FileUse.PHOTOGRAPH),
        "hear FILE": _file(FileUse.RECORDING),
        "say WORDS": lambda w: controls.SayWords(f"{w.take('some words')} {w.rest()}"),
    },
    "Showdown": {
        "show SEAT [CARDS]": lambda w: entries.Show(w.seat(), parse_cards(w.rest())),
        "muck SEAT": lambda w: entries.Muck(w.seat(), w.flag("stands")),
        "muck-rest": lambda _: entries.MuckRest(),
        "award [SEAT...]": at_table.award,
    },
    "Catch up": {
        "rejoin STREET SEAT... [all-in SEAT...] [equal SEAT...]": at_table.rejoin,
        "pot-is N...": lambda w: entries.CountPots(w.amounts()),
        "deal-in SEAT": lambda w: entries.DealIn(w.seat()),
        "still-in SEAT": lambda w: entries.StillIn(w.seat()),
        "hand-done": lambda _: entries.HandDone(),
        "lost-track": lambda _: entries.LostTrack(),
        "all-ins SEAT N...": at_table.all_ins,
        "moved-on BUTTON [LEVEL]": lambda w: commands.MovedOn(w.seat(), w.number("a level") if w.left else None),
    },
    "Mistakes": {
        "hold": at_table.hold,
        "correct N COMMAND": _correct,
        "wrong-winner SEAT... [pot N]": at_table.wrong_winner,
        "early SEAT ACTION": _early,
        "passive SEAT": lambda w: entries.Restrict(w.seat()),
        "kill SEAT": lambda w: entries.Kill(w.seat()),
        "forfeit N": lambda w: entries.Forfeit(w.amount(), w.actor),
        "clock": lambda w: entries.CallClock(w.actor),
        "time-up": lambda w: entries.TimeUp(w.actor),
        "misdeal": at_table.void(entries.VoidReason.MISDEAL),
        "fouled": at_table.void(entries.VoidReason.FOULED_DECK),
        "void": lambda _: entries.Void(entries.VoidReason.FLOOR, stands=True),
        **{kind.value: at_table.fault(kind) for kind in entries.FaultKind},
    },
    "Cash": {
        "cash-game [N] [SEAT N...]": at_table.cash_game,
        "cash-stakes SMALL BIG ANTE [BUY-IN]": at_table.cash_stakes,
        "buy-in SEAT N": at_table.buy_in,
        "settle": at_table.settle,
    },
    "At any time (and books COMMAND for the desk's)": {
        **_ANYWHERE,
        "take-over": lambda _: controls.TakeOver(),
        "repeat": lambda _: controls.Repeat(),
        "voice quiet|standard|teaching": lambda w: controls.SetVoice(w.choice({d.name.lower(): d for d in Detail})),
        "help": lambda _: _help(TABLE),
    },
}

BOOKS: Topics = {
    "Set up": {
        "structure FILE": _file(FileUse.STRUCTURE),
        "levels SMALL/BIG/ANTE/MINUTES...": lambda w: commands.Revise(in_books.levels(w, w.books.plan)),
        "bb-ante on|off": plan_field(
            "structure", lambda w: replace(w.books.plan.structure, big_blind_ante=w.choice(ON_OFF))
        ),
        "game NAME [LIMIT]": lambda w: commands.Revise(in_books.game(w)),
        "effort no-bets|bets|stacks": lambda w: commands.Revise(in_books.effort(w)),
        "buy-in N": price("buy_in"),
        "rebuy-price N": price("rebuy"),
        "add-on-price N": price("add_on"),
        "bounty N": price("bounty"),
        "shares N...": prize_rule("shares", in_books.shares),
        "smallest-note N": prize_rule("smallest_note", lambda w: w.amount() or 1),
        "prize-limit N": prize_rule("prize_limit", lambda w: None if w.skip("off") else w.amount() or None),
        "starting-stack N": plan_field("stack", CommandWords.amount),
        "add-on-stack N": plan_field("add_on_stack", CommandWords.amount),
        "seats N": plan_field("chairs", lambda w: w.number("a number of seats", range(2, len(SEATS) + 1))),
        "rebuys-until LEVEL": plan_field("rebuy_levels", lambda w: None if w.skip("end") else w.number("a level")),
    },
    "The club": {
        "members FILE": _file(FileUse.MEMBERS),
        "said-as NAME [SOUND]": lambda w: booked.SayAs(checked_name(w.name()), tidy_name(w.name()) if w.left else ""),
        "reset pub|deep|cash": lambda w: booked.ResetPreset(w.choice(in_books.PRESET_WORDS)),
        "club NAME": lambda w: booked.NameClub(for_club.whole_name(w)),
        "rename OLD NEW": for_club.rename,
        "merge NAME INTO": lambda w: commands.ChangeMember(for_club.member(w), for_club.member(w), is_merge=True),
        "guest NAME [off]": lambda w: booked.SetMember(checked_name(w.name()), is_guest=not w.skip("off")),
        "retire NAME [off]": lambda w: booked.SetMember(for_club.member(w), is_retired=not w.skip("off")),
        "forget NAME": lambda w: commands.ChangeMember(for_club.member(w), ""),
    },
    "The season": {
        "season NAME": lambda w: booked.NameSeason(for_club.whole_name(w)),
        "next-season NAME": lambda w: booked.NameSeason(for_club.whole_name(w), is_next=True),
        "season-name NAME": lambda w: booked.NameSeason(for_club.whole_name(w), is_new=False),
        "points N...|FORMULA|PRESET": for_club.rule,
        "best N|all": lambda w: booked.SetBest(0 if w.skip("all") else w.number("a number of nights", range(1, 1001))),
        "season-pot PERCENT": lambda w: for_club.season_pot("".join(w.names())),
        "results FILE": _file(FileUse.RESULTS),
        "standings": lambda _: controls.ShowStandings(),
    },
    "Sell": {
        "enter NAME...": lambda w: commands.Enter(w.names()),
        "rebuy NAME": lambda w: commands.Sell(w.player(), Goods.REBUY),
        "add-on NAME": lambda w: commands.Sell(w.player(), Goods.ADD_ON),
        "refund NAME [WHAT]": in_books.refund,
        "missed WHAT NAME [N]": in_books.missed,
        "cashed-out NAME N": in_books.cashed_out,
        "one-sale NAME": in_books.sales_entered_twice(both=False),
        "two-sales NAME": in_books.sales_entered_twice(both=True),
    },
    "Seat": {
        "draw-seats": lambda _: commands.DrawSeats(),
        "final-table": lambda _: commands.DrawSeats(final_table=True),
        "seat NAME TABLE SEAT": lambda w: booked.SeatPlayers(
            {w.player(): Chair(w.number("a table"), w.number("a seat"))}
        ),
        "balance [NAME...]": lambda w: commands.Balance(w.players() if w.left else ()),
        "lock NAME": lambda w: booked.LockSeat(w.player()),
        "unlock NAME": lambda w: booked.LockSeat(w.player(), on=False),
        "hand-for-hand [off]": in_books.hand_for_hand,
        "next-hand": in_books.next_hand,
    },
    "The clock": {
        "start": lambda _: controls.RunClock(on=True),
        "pause": lambda _: controls.RunClock(on=False),
        "carry-on [count]": lambda w: controls.CarryOn(w.skip("count")),
        "level N": lambda w: commands.SetLevel(w.number("a level")),
        "next-level": lambda _: commands.ShiftClock(levels=1),
        "level-back": lambda _: commands.ShiftClock(levels=-1),
        "minute more|less": lambda w: commands.ShiftClock(minutes=w.choice({"more": 1, "less": -1})),
        "warnings spoken|silent|room": plan_field(
            "timing", lambda w: w.choice({t: t for t in ("spoken", "silent", "room")})
        ),
    },
    "Places": {
        "out NAME [by NAME...]": lambda w: commands.KnockOut(w.player(), w.players() if w.skip("by") else ()),
        "tie NAME...": lambda w: booked.TiePlaces(w.players()),
        "place NAME N": lambda w: booked.SetPlace(w.player(), w.number("a place")),
        "reinstate NAME": lambda w: booked.Reinstate(w.player()),
        "bounty-to NAME NAME...": in_books.bounty_to,
        "really NAME OTHER": lambda w: commands.RenamePlayer(w.player(), checked_name(w.name("the right name"))),
    },
    "The end": {
        "chop NAME N...|off": in_books.chop,
        "cash-box N": lambda w: booked.CountBox(w.amount()),
        "accept NAME": lambda w: commands.SettleNews(" ".join(w.names())),
        "ignore NAME": lambda w: commands.SettleNews(" ".join(w.names()), accept=False),
        "reopen": lambda _: booked.SetFinished(False),
    },
    "At any time": {
        **_ANYWHERE,
        "repeat": lambda w: controls.Tell(tuple(announcements.position(w.books, w.state.clock))),
        "help": lambda _: _help(BOOKS),
    },
}

_AT_TABLE, _FOR_BOOKS = _by_verb(TABLE), _by_verb(BOOKS)
_FOR_BOTH = {"undo", "redo", "said-as"}
_NAME_A_FILE = {"structure", "members", "results", "back-up", "restore"}
