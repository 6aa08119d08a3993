"""Each evening's `Night`, kept in the journal, and the summary that the two make together."""

from datetime import datetime

import msgspec

from dealerassist.club.night import Night
from dealerassist.club.summary import Section, summary
from dealerassist.poker.refusals import Refusal
from dealerassist.storage.journal import Journal
from dealerassist.table.state import Table


def recall(journal: Journal, evening: int) -> Night:
    """An evening dealt from the command line has none, and nor does one whose note is damaged."""
    try:
        return msgspec.json.decode(journal.note(f"night {evening}") or "{}", type=Night)
    except (msgspec.DecodeError, Refusal):
        return Night()


def keep(journal: Journal, night: Night) -> None:
    journal.keep_note(f"night {journal.evening}", msgspec.json.encode(night).decode())


def summarise(journal: Journal, evening: int, table: Table | None = None) -> list[Section]:
    """Give tonight's `table`, which is ahead of the journal if the disk is full."""
    rulings = [
        f"Hand {hand.number}: {line.text}"
        for hand in reversed(journal.hands(evening))
        for line in (hand.outcome.lines if hand.outcome else ())
        if line.is_ruling
    ]
    if table is None and (page := journal.last_page(evening)):
        table = page.table
    return list(summary(table, recall(journal, evening), rulings)) if table and table.accounts else []


def day_of(at: int) -> str:
    when = datetime.fromtimestamp(at)
    return f"{when:%A} {when.day} {when:%B %Y}"
