"""All that passes between the app and the page. Places are in pixels of the picture, from its top left corner."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

_Side = Annotated[int, Meta(ge=1, le=20_000)]
_Pixels = Annotated[float, Meta(ge=-10_000_000, le=10_000_000)]
_Short = Annotated[str, Meta(min_length=1, max_length=64)]
Area = tuple[int, int, int, int]


class Element(Struct, frozen=True, omit_defaults=True):
    """Something on the picture that the page also has as a real element."""

    key: int
    role: Literal["layer", "list", "button", "text", "alert"]
    box: Area
    name: str = ""
    description: str = ""
    enabled: bool = True
    selected: bool | None = None
    within: int | None = None
    """The key of the list that scrolls it."""
    scroll: tuple[int, int] | None = None
    """How far down a list is, and its whole height."""
    follows_finger: bool = False
    accepts: str | None = None
    """The button asks for a file, with one of these suffixes."""
    shares: str | None = None
    """The button shares or saves the last `Picture`, under this name."""
    copies: str | None = None
    """The button puts this on the tablet's clipboard."""


# The number of an image that already has its colour, and the box, alpha, edge, hollowness and clip of a mark.
# A new page has hundreds, so those at the end are left off where they say nothing.
Stamp = tuple[float | Area | None, ...]


class Polygon(Struct):
    corners: list[tuple[float, float]]
    box: Area
    colour: str
    stroke: float
    clip: Area | None


class Run(Struct, array_like=True):
    """Some of the last frame's marks, by their places in it, and then some new ones."""

    start: int
    stop: int
    added: list[Stamp | Polygon]


class NewImage(Struct, array_like=True):
    number: int
    length: int
    is_smooth: bool
    is_mirrored: bool


class Redraw(Struct):
    """How a picture differs from the last. The files of its new images follow it, one after another."""

    size: tuple[int, int]
    background: str
    runs: list[Run]
    images: list[NewImage]
    forgotten: list[int]


class PageMessage(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Update(PageMessage, frozen=True):
    """How a frame differs from the last."""

    frame: int
    answered: int
    """How many of this link's inputs the frame shows the result of."""
    redraw: Redraw | None = None
    changed: list[Element] = []
    order: list[int] | None = None
    caption: str | None = None


class Say(PageMessage, frozen=True):
    """An MP3 follows it."""

    volume: float


class Hush(PageMessage, frozen=True):
    pass


class Lend(PageMessage, frozen=True):
    """Which of the tablet's devices are wanted."""

    camera: bool = False
    microphone: bool = False


class Missed(PageMessage, frozen=True):
    """A tap was not taken, because what it was aimed at had gone."""


class Download(PageMessage, frozen=True):
    name: str


class Picture(PageMessage, frozen=True):
    """A PNG follows it. It comes before the button that shares it, because a browser shares only during the tap."""


class Displaced(PageMessage, frozen=True):
    """Another browser has the screen, or the machine's own window has."""


class Moved(PageMessage, frozen=True):
    secret: str


class Shape(PageMessage, frozen=True):
    width: _Side
    height: _Side


class Tap(PageMessage, frozen=True):
    frame: int
    key: int


class ScrollTo(PageMessage, frozen=True):
    key: int
    offset: _Pixels


class FingerAt(PageMessage, frozen=True):
    """Only on an element that follows a finger."""

    phase: Literal["begin", "update", "end"]
    key: int
    x: _Pixels
    y: _Pixels


class Keystroke(PageMessage, frozen=True):
    name: _Short
    down: bool


class Sound(PageMessage, frozen=True):
    allowed: bool


class Upload(Struct, frozen=True):
    """Made by the server once it has the file, and never decoded from a browser."""

    path: Path


class Disconnected(Struct, frozen=True):
    pass


PageInput = Shape | Tap | ScrollTo | FingerAt | Keystroke | Sound


class Hello(Struct, frozen=True):
    page: _Short
    """Stays the same while the page is open."""
    link: _Short
    """Is new for each try at connecting."""
    shape: Shape
    takes_over: bool


Input = PageInput | Hello | Upload | Disconnected


class Batch(Struct, frozen=True):
    before: Annotated[int, Meta(ge=0)]
    """How many inputs the link had sent before these."""
    inputs: Annotated[list[PageInput], Meta(max_length=100)]
