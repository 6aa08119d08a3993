"""The words in which a view says what may be done. A screen draws each `Offer`, and on a tap takes its `Effect`."""

from __future__ import annotations

from collections.abc import Callable, Collection
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct

from dealerassist.announce.sentences import Sentence, name_at
from dealerassist.club.plan import Plan
from dealerassist.club.structure import Structure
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

Picked = TypeVar("Picked", int, str)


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
    """With no `effect` it cannot be taken now. The `id` stays the same whatever the wording."""

    id: str
    label: str
    effect: Effect | None = None
    note: str = ""
    kind: Kind = Kind.PLAIN
    selected: bool = False
    picture: Card | Chips | None = None
    # What it stands at now, shown larger than its label.
    value: str = ""


# Holds a place.
BLANK = Offer("", "")


class Asking(Struct, frozen=True):
    """A form, a menu or a question."""


class AskAmount(Asking, frozen=True):
    """`value` is ready to accept, and `blank` answers with no amount."""

    title: str
    then: Callable[[Chips], Effect]
    value: Chips | None = None
    note: str = ""
    blank: Offer | None = None
    # It may have cents, whatever the chips in play.
    is_money: bool = False


class AskText(Asking, frozen=True):
    title: str
    then: Callable[[str], Effect]
    text: str = ""
    is_name: bool = True


class AskCards(Asking, frozen=True):
    """Asks for `count` cards, or at least `fewest`, of which `start` are known. Only public cards are not `free`."""

    id: str
    title: str
    count: int
    then: Callable[[Cards], Effect | None]
    free: Collection[Card]
    start: Cards = ()
    fewest: int | None = None
    offers: tuple[Offer, ...] = ()


class Destination(Enum):
    """What only the app can do, or a page that is not a `Form`."""

    BACK = auto()
    # The table or the desk, and the page with which this machine opens.
    HOME = auto()
    FIRST_PAGE = auto()
    MENU = auto()
    SET_UP = auto()
    CLOCK = auto()
    SUMMARY = auto()
    DISPLAY = auto()
    DEVICES = auto()
    SHOE = auto()
    CAMERA = auto()
    LISTENING = auto()
    CODES = auto()
    HOST = auto()
    JOIN = auto()
    LEAVE_ROOM = auto()
    PRACTICE = auto()
    HOLD = auto()
    ALL_IN_HELPER = auto()
    COUNTDOWN = auto()
    READ_CARDS = auto()
    MEMBERS_FILE = auto()
    BLINDS_FILE = auto()
    RESULTS_FILE = auto()
    STANDINGS = auto()
    SEASON_EXPORT = auto()
    # Each of these is given an evening's id.
    MEND = auto()
    SHARE = auto()


class Go(Struct, frozen=True):
    to: Destination
    # What that destination needs to know, such as a seat.
    given: tuple[Any, ...] = ()


class Keep(Struct, frozen=True):
    """Change these of the machine's own settings, which are outside the evening."""

    settings: dict[str, Any]


class SetUp(Struct, frozen=True):
    """The next evening, before Start. A plan goes by its preset, and last time's by the empty name."""

    chosen: str | None = None
    edited: dict[str, Plan] = {}
    button: Seat | None = None
    # The blinds as they were before each change, for Undo.
    earlier: tuple[Structure, ...] = ()


class Sample(Struct, frozen=True):
    """Said to show how it sounds, which ends Mute. With no `text`, the voice has its own."""

    text: str = ""


class Note(Struct, frozen=True):
    text: str
    is_problem: bool = False


class Speak(Struct, frozen=True):
    """Said at once, in place of whatever was being said."""

    sentence: Sentence


class Attempt(Struct, frozen=True):
    """An entry that passes in silence if it is refused."""

    entry: Entry


class Draft(Struct, frozen=True):
    """Part of an entry. The page keeps it, and hands it back for its next view."""


# Worked out when it is reached. A menu or question that it gives is worked out again after every entry.
Later: TypeAlias = Callable[["Scene"], "Effect | None"]
# A tuple is taken in order, as far as the first refusal. An empty one does nothing but close the menu.
Effect: TypeAlias = (
    Command | Attempt | Draft | Go | Keep | SetUp | Note | Speak | Sample | Asking | Later | tuple["Effect", ...]
)


class Scene(State, frozen=True):
    """All that a view is worked out from."""

    prompts: tuple[Prompt, ...] = ()
    set_up: SetUp = SetUp()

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

    def seat_offer(self, seat: Seat, effect: Effect | None, *, selected: bool = False) -> Offer:
        return Offer(f"seat-{seat}", f"Seat {seat}", effect, name_at(self.table, seat), selected=selected)


def toggled(picked: tuple[Picked, ...], one: Picked) -> tuple[Picked, ...]:
    return tuple(sorted(set(picked) ^ {one}))
