"""Notes and questions that wait on the screen without holding up play."""

from msgspec import Struct

from dealerassist.poker.moves import Seat
from dealerassist.table.entries import Entry


class Answer(Struct, frozen=True):
    """One tap, and the entry that it makes."""

    label: str
    entry: Entry


class Prompt(Struct, frozen=True):
    """A note or, with answers, a question. The likeliest answer comes first."""

    text: str
    answers: tuple[Answer, ...] = ()
    seat: Seat | None = None
    # Offer the card picker too: for `seat` if there is one, otherwise for the board.
    wants_cards: bool = False
    # Offer the keypad too, to count `seat`'s all-in.
    wants_count: bool = False
