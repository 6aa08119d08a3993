"""How the app is asked to start. It imports no Kivy."""

from pathlib import Path

from dealerassist.evening.devices import DeviceOptions
from dealerassist.room.join import Venue


class Launch(DeviceOptions, frozen=True, kw_only=True):
    remembered: bool = True
    data: Path | None = None
    room: str | None = None
    table: int | None = None
    desk: bool = False
    # Where tables would join, should this become a desk.
    venue: Venue | None = None
    demo: bool = False
    window: tuple[int, int] | None = None
    # None is full screen unless a window size or a screenshot is asked for.
    fullscreen: bool | None = None
    screenshot: Path | None = None
    # It is shown only in a browser, and so needs no display.
    served: bool = False
