"""Pages and menus as frozen views, and the pieces that they are put together from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import TypeVar

from msgspec import Struct

from dealerassist.club.questions import open_at_tables, still_open
from dealerassist.commands.controls import Redo, Undo
from dealerassist.commands.state import Role
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Seat
from dealerassist.view.offers import AskAmount, Asking, Effect, Kind, Offer, Scene

Value = TypeVar("Value")


class Piece(Struct, frozen=True):
    """Part of a menu or a form."""


class Offers(Piece, frozen=True):
    """A block of buttons. Those that cannot be taken are left out, unless all are to keep their places."""

    offers: list[Offer]
    heading: str = ""
    columns: int = 3
    keeps_places: bool = False

    @property
    def shown(self) -> list[Offer]:
        return [offer for offer in self.offers if self.keeps_places or offer.effect is not None]


class Tone(Enum):
    PLAIN = auto()
    ASIDE = auto()
    LARGE = auto()
    HUGE = auto()
    PROBLEM = auto()
    OUTCOME = auto()


class Words(Piece, frozen=True):
    """Given `lines`, they take that much room whatever they say, so that no button moves under the finger."""

    text: str
    tone: Tone = Tone.PLAIN
    lines: int | None = None
    # A figure at the end of the line.
    value: str = ""


class Switch(Piece, frozen=True):
    id: str
    label: str
    on: bool
    then: Callable[[bool], Effect]
    note: str = ""


class Number(Piece, frozen=True):
    """Less and More, through a rising run of `steps`."""

    id: str
    steps: Sequence[int]
    value: int
    then: Callable[[int], Effect]
    show: Callable[[int], str] = str


class Labelled(Piece, frozen=True):
    name: str
    control: Piece
    note: str = ""
    width: int = 340


class Group(Piece, frozen=True):
    heading: str
    parts: Sequence[Piece]


class Abreast(Piece, frozen=True):
    parts: Sequence[Piece]


class Glossary(Piece, frozen=True):
    """Headings, each beside its sentence."""

    lines: Sequence[tuple[str, str]]


class Listing(Piece, frozen=True):
    """Any number of offers, a line each."""

    offers: list[Offer]
    of_people: bool = False


class Menu(Asking, frozen=True):
    """Play goes on around it. It closes at the next deal, unless it is `lasting`."""

    id: str
    title: str
    parts: Sequence[Piece]
    lasting: bool = False


class Form(Asking, frozen=True):
    """A page. One with the id of the page in view takes its place, which is how a form keeps a draft."""

    id: str
    title: str
    main: Sequence[Piece]
    side: Sequence[Piece] = ()
    actions: Sequence[Offer] = ()
    # With Undo comes the caption, which says what each tap did.
    has_undo: bool = False
    side_width: int | None = 440
    is_side_first: bool = False
    # Across the whole page, above both sides.
    top: Sequence[Piece] = ()


def remark(text: str) -> Words:
    return Words(text, Tone.ASIDE)


def row(*offers: Offer) -> Offers:
    return Offers(list(offers), columns=len(offers), keeps_places=True)


def choice(
    id: str,
    labels: Mapping[Value, str],
    chosen: Value | None,
    then: Callable[[Value], Effect],
    heading: str = "",
    columns: int = 0,
) -> Offers:
    offers = [
        Offer(f"{id}-{place}", label, then(value), selected=value == chosen)
        for place, (value, label) in enumerate(labels.items())
    ]
    return Offers(offers, heading, columns or len(offers))


def amount(id: str, label: str, value: Chips | None, then: Callable[[Chips], Effect], nothing: str = "None") -> Offer:
    """Shows an amount under its name, and opens the keypad to change it."""
    return Offer(id, label, AskAmount(label, then, value, is_money=True), value=figures(value) if value else nothing)


def ask_seat(
    scene: Scene, title: str, seats: Iterable[Seat], then: Callable[[Seat], Effect], note: str = ""
) -> Menu | None:
    """None if there is no seat to choose."""
    offers = [scene.seat_offer(seat, then(seat)) for seat in sorted(seats)]
    return Menu("which-seat", title, [remark(note), Offers(offers, columns=4)]) if offers else None


def confirm(question: str, consequences: Iterable[str], yes: str, effect: Effect) -> Menu:
    answers = row(Offer("cancel", "Cancel", ()), Offer("confirm", yes, effect, kind=Kind.PRIMARY))
    return Menu("confirm", question, [*map(Words, consequences), answers], lasting=True)


def ending(question: str, yes: str, effect: Effect, scene: Scene) -> Effect:
    """A step that ends a game first says what is still open, and asks."""
    at_tables = open_at_tables(scene.books, scene.desk.online) if scene.role is Role.DESK else ()
    left_open = [*still_open(scene.books, scene.table), *at_tables]
    return confirm(question, left_open, yes, effect) if left_open else effect


def undo_and_redo(scene: Scene) -> tuple[Offer, Offer]:
    """An Undo that would be refused is quiet. It can still be tapped, so that the refusal can name its remedy."""
    redo = Offer("redo", "Redo", Redo() if scene.redoes else None, scene.redoes or "")
    return Offer("undo", "Undo", Undo(), scene.undoes or "", Kind.PLAIN if scene.undoes else Kind.QUIET), redo
