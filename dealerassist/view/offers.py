"""The words in which a view says what may be done. A screen draws each `Offer`, and on a tap takes its `Step`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from dealerassist.announce.sentences import Sentence
from dealerassist.club.members import short_name
from dealerassist.commands import steps
from dealerassist.commands.state import State
from dealerassist.poker.cards import Card, Cards
from dealerassist.poker.money import UNIT, Chips
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table.entries import Command, Entry, Fact
from dealerassist.table.ledger import Ledger
from dealerassist.table.page import Line
from dealerassist.table.prompts import Prompt


class Kind(Enum):
    """How much a button stands out."""

    PLAIN = auto()
    PRIMARY = auto()
    QUIET = auto()
    DANGER = auto()
    GREEN = auto()
    BLUE = auto()
    PURPLE = auto()


class Offer(NamedTuple):
    """With no `step` it cannot be taken now. The `id` stays the same whatever the wording."""

    id: str
    label: str
    step: Step | None = None
    note: str = ""
    kind: Kind = Kind.PLAIN
    selected: bool = False
    picture: Card | Chips | None = None


# Holds a place.
BLANK = Offer("", "")


class Offers(NamedTuple):
    """A block of buttons. Those that cannot be taken are left out, unless all are to keep their places."""

    offers: list[Offer]
    heading: str = ""
    columns: int = 3
    keeps_places: bool = False

    @property
    def shown(self) -> list[Offer]:
        return [offer for offer in self.offers if self.keeps_places or offer.step is not None]


class Tone(Enum):
    PLAIN = auto()
    ASIDE = auto()
    LARGE = auto()
    PROBLEM = auto()
    OUTCOME = auto()


class Words(NamedTuple):
    """Given `lines`, they take that much room whatever they say, so that no button moves under the finger."""

    text: str
    tone: Tone = Tone.PLAIN
    lines: int | None = None


class Menu(Struct, frozen=True):
    """Play goes on around it. It closes at the next deal, unless it is `lasting`."""

    id: str
    title: str
    parts: Sequence[Offers | Words]
    lasting: bool = False


class AskAmount(Struct, frozen=True):
    """`value` is ready to accept, and `blank` answers with no amount."""

    title: str
    then: Callable[[Chips], Step]
    value: Chips | None = None
    note: str = ""
    blank: Offer | None = None


class AskText(Struct, frozen=True):
    """Asks for a name."""

    title: str
    then: Callable[[str], Step]
    text: str = ""


class AskCards(Struct, frozen=True):
    """Asks for `count` cards, or at least `fewest`, of which `start` are known. Only public cards are not `free`."""

    id: str
    title: str
    count: int
    then: Callable[[Cards], Step]
    free: Collection[Card]
    start: Cards = ()
    fewest: int | None = None
    offers: tuple[Offer, ...] = ()


class Destination(Enum):
    """What only the app can do, or a page that is not drawn from a view."""

    MENU = auto()
    HOME = auto()
    CODES = auto()
    JOIN = auto()
    PRACTICE = auto()
    HOLD = auto()
    ALL_IN_HELPER = auto()
    CLOCK = auto()
    NAME = auto()
    SIT_BY_NAME = auto()
    READ_CARDS = auto()


class Go(Struct, frozen=True):
    to: Destination
    seat: Seat | None = None


class Note(Struct, frozen=True):
    text: str


class Speak(Struct, frozen=True):
    """Said at once, in place of whatever was being said."""

    sentence: Sentence


class Attempt(Struct, frozen=True):
    """An entry that passes in silence if it is refused."""

    entry: Entry


class Draft(Struct, frozen=True):
    """Part of an entry. The page keeps it, and hands it back for its next view."""


Asking: TypeAlias = Menu | AskAmount | AskText | AskCards
# Worked out when it is reached. A menu or question that it gives is worked out again after every entry.
Later: TypeAlias = Callable[["Scene"], "Step | None"]
# A tuple is taken in order, as far as the first refusal. An empty one does nothing but close the menu.
Step: TypeAlias = Command | Attempt | Draft | Go | Note | Speak | Asking | Later | tuple["Step", ...]


class Scene(State, frozen=True):
    """All that a view is worked out from."""

    prompts: tuple[Prompt, ...] = ()

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.ledger.current.lines

    @property
    def has_fractions(self) -> bool:
        return self.table.terms.chip < UNIT

    def after(self, command: Command) -> Ledger:
        """Try a command without making it. Raises the `Refusal` that it would meet."""
        return steps.after(command, self)

    def allows(self, command: Command) -> bool:
        return steps.allows(command, self)

    def line_of(self, fact: Fact) -> Line | None:
        """The line that this would add, or None if it would be refused."""
        try:
            return self.after(fact).current.lines[-1]
        except Refusal:
            return None

    def offer(self, id: str, label: str, command: Command, note: str = "", kind: Kind = Kind.PLAIN) -> Offer:
        """It can be taken only if the table and the books would take the command."""
        return Offer(id, label, command if self.allows(command) else None, note, kind)

    def seat_offer(self, seat: Seat, step: Step, *, selected: bool = False) -> Offer:
        sitter = self.table.seats.get(seat)
        return Offer(f"seat-{seat}", f"Seat {seat}", step, short_name(sitter.name) if sitter else "", selected=selected)

    def ask_seat(self, title: str, seats: Iterable[Seat], then: Callable[[Seat], Step], note: str = "") -> Menu | None:
        """None if there is no seat to choose."""
        offers = [self.seat_offer(seat, then(seat)) for seat in sorted(seats)]
        return Menu("which-seat", title, [Words(note, Tone.ASIDE), Offers(offers, columns=4)]) if offers else None


def toggled(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    return tuple(sorted(set(seats) ^ {seat}))
