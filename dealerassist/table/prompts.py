"""Notes and questions that wait on the screen without holding up play."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Generic, TypeVar

from msgspec import Struct

from dealerassist.poker.cards import Cards
from dealerassist.poker.moves import Seat
from dealerassist.table.entries import Command, Entry, Origin
from dealerassist.table.orders import PlayerId
from dealerassist.table.state import Table


class Topic(StrEnum):
    """What the table itself asks about. A device or the clock names its own topics."""

    NO_LONGER_FITS = "no-longer-fits"
    STILL_IN = "still-in"
    SKIPPED = "skipped"
    UNCOUNTED = "uncounted"
    CLOSED_BY_BOARD = "closed-by-board"
    CHOOSE_GAME = "choose-game"
    NO_CHIPS = "no-chips"
    MAY_BE_OUT = "may-be-out"
    MAY_BE_ALL_IN = "may-be-all-in"
    WHO_HAD_MORE = "who-had-more"
    ODD_AMOUNT = "odd-amount"
    NEEDLESS_REBUY = "needless-rebuy"
    UNCOUNTED_POT = "uncounted-pot"


class Answer(Struct, frozen=True):
    """One tap, and the command that it gives. Answers are told apart by their commands."""

    label: str
    entry: Command

    @property
    def overrules(self) -> bool:
        """It goes against a rule, so it must never look like the way on."""
        return bool(getattr(getattr(self.entry, "award", self.entry), "stands", False))


class Prompt(Struct, frozen=True):
    """A note or, with answers, a question. The likeliest answer comes first."""

    text: str
    answers: tuple[Answer, ...] = ()
    seat: Seat | None = None
    # Offer the card picker too: for `seat` if there is one, otherwise for the board.
    wants_cards: bool = False
    # Offer the keypad too, to count `seat`'s all-in.
    wants_count: bool = False
    # The dealer has just spoken, and waits for it, so it comes before any other.
    awaited: bool = False
    # Open the keypad, for a bet or raise.
    wants_amount: bool = False
    # What it is about, in a word that no change of wording touches.
    topic: str = ""
    # Offer the editor too, for the record with this id.
    record: int | None = None
    # How many cards lie face down on each board, for the first answer to turn up.
    face_down: tuple[int, ...] = ()
    # The player in whose menu it can be put right.
    player: PlayerId | None = None

    @property
    def id(self) -> str:
        """The same for as long as the same thing is being asked."""
        return f"{self.topic or self.text}:{self.seat or self.record or self.player or ''}"


Report = TypeVar("Report")


class Follower(Generic[Report]):
    """Turns a device's reports into entries and questions. Only the evening calls it, on one thread."""

    source = "device"

    def hear(self, report: Report, table: Table) -> None:
        """Take one report from the queue."""

    def follow(self, table: Table, entry: Entry | None) -> None:
        """Learn that `entry` led to `table`. There is no entry on attaching, nor after an undo or a correction."""

    def next_entry(self, table: Table) -> Entry | None:
        """The next entry that the device is sure of. Asked after every report and every change."""
        return None

    def before(self, entry: Entry, origin: Origin, table: Table) -> Sequence[Entry]:
        """Entries to make just ahead of `entry`. Must change nothing, because `entry` may yet be refused."""
        return ()

    def open_hand(self, seat: Seat, table: Table) -> Cards | None:
        """A seat's cards, if this device dealt them. Asked only once the rules allow that seat to show."""
        return None

    def prompts(self, table: Table) -> Sequence[Prompt]:
        """Quiet notes and questions for the dealer."""
        return ()
