"""Notes and questions that wait on the screen without holding up play."""

from enum import StrEnum

from msgspec import Struct

from dealerassist.poker.moves import Seat
from dealerassist.table.entries import Command
from dealerassist.table.orders import PlayerId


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
