"""The one window: opening it, putting the app in it, and taking its picture."""

import gc
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kivy.base import EventLoop, ExceptionHandler, ExceptionManager, runTouchApp, stopTouchApp
from kivy.clock import Clock
from kivy.config import Config
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
from PIL import Image

from dealerassist.poker.refusals import Refusal
from dealerassist.ui.context import Context
from dealerassist.ui.keys import Keyboard
from dealerassist.ui.kit.paint import Painted
from dealerassist.ui.theme import DESIGN_HEIGHT, DESIGN_WIDTH

_TITLE = "Dealer Assist"
_TICK = 0.05
# Seconds between looks at the touch screen. A tap acts as the finger lifts, so only then is there any hurry.
_NAP, _NAP_UNDER_A_FINGER = 0.024, 0.003
_NO_SCREEN = (
    "There is no screen to open the app on. It needs X11, XWayland or a console of its own, with OpenGL. "
    "With none, use `./run serve` and a tablet's browser."
)
_NO_OPENGL = "The screen cannot be drawn, because OpenGL is missing. On Linux, `./run setup` installs it."

after_each_frame: list[Callable[[], object]] = []
_woken = threading.Event()


def open_window(size: tuple[int, int] | None, *, fullscreen: bool = False, offscreen: bool = False) -> Any:
    """Raises a `Refusal` if the window would not be seen, unless it is allowed to be `offscreen`."""
    width, height = size or (DESIGN_WIDTH, DESIGN_HEIGHT)
    graphics = {"width": width, "height": height, "fullscreen": "auto" if fullscreen else 0, "allow_screensaver": 0}
    Config.setall("graphics", graphics)
    Config.set("kivy", "window_icon", str(Path(__file__).with_name("icon.png")))
    # Kivy's own reader of Linux touch screens would deliver each tap a second time.
    Config.remove_option("input", "%(name)s")
    if not EventLoop.window:
        _create_window(offscreen)
    EventLoop.window.title = _TITLE
    EventLoop.window.set_title(_TITLE)
    return EventLoop.window


def _create_window(offscreen: bool) -> None:
    is_linux = sys.platform == "linux"
    if is_linux:
        # Each first finger would otherwise tap twice.
        os.environ["SDL_TOUCH_MOUSE_EVENTS"] = "0"
        # Left to choose, SDL falls back on drawing offscreen, and the app would run unseen.
        seen = os.environ.get("SDL_VIDEODRIVER") or "x11,wayland,kmsdrm"
        os.environ["SDL_VIDEODRIVER"] = "offscreen" if offscreen else seen
    logging.getLogger("kivy").disabled = True
    try:
        EventLoop.ensure_window()
    except SystemExit:
        raise Refusal(_NO_OPENGL if offscreen else _NO_SCREEN) from None
    if is_linux:
        EventLoop.window._win = _EveryFinger(EventLoop.window._win)


def hide() -> None:
    """Nothing is drawn in it from now on. With no graphics chip, even one frame would take 30 MB for good."""
    Painted.is_in_window = False
    EventLoop.window.hide()
    EventLoop.window.bind(on_draw=lambda _: True, on_flip=lambda _: True)


@contextmanager
def showing(ui: Context) -> Iterator[None]:
    """Put the app in the window, and feed it keys, sizes and ticks."""

    def tick(_elapsed: float) -> None:
        keyboard.tick()
        ui.tick()

    def fit(_elapsed: float) -> None:
        if not ui.stage.tablet:
            ui.resize(*window.size)

    window, keyboard = EventLoop.window, Keyboard(ui.devices, ui.press)
    resize = Clock.create_trigger(fit)
    handlers = {"on_key_down": keyboard.down, "on_key_up": keyboard.up, "on_textinput": keyboard.text, "size": resize}
    ui.resize(*window.size)
    window.add_widget(ui.stage)
    window.bind(**handlers)
    ticks = Clock.schedule_interval(tick, _TICK)
    try:
        yield
    finally:
        ticks.cancel()
        resize.cancel()
        window.unbind(**handlers)
        window.remove_widget(ui.stage)


@contextmanager
def containing_faults(ui: Context) -> Iterator[None]:
    """A page that raises is logged and owned up to, and the evening goes on."""

    class Boundary(ExceptionHandler):
        def handle_exception(self, error: BaseException) -> Any:
            if not isinstance(error, Exception):
                return ExceptionManager.RAISE
            if not isinstance(error, Refusal):
                ui.evening.faults.record("Screen", error)
            if not ui.stage.notice:
                ui.notify(str(error) if isinstance(error, Refusal) else "That did not work. Play on.", problem=True)
            return ExceptionManager.PASS

    ExceptionManager.add_handler(boundary := Boundary())
    try:
        yield
    finally:
        ExceptionManager.remove_handler(boundary)


def wake() -> None:
    """From any thread: there is something for the loop to do now."""
    _woken.set()


def loop() -> None:
    """Run until told to stop. Kivy's own loop sleeps between finding a touch and acting on it, and this does not."""
    runTouchApp(embedded=True)
    # The camera's thread must hand back the interpreter promptly.
    sys.setswitchinterval(0.001)
    # All that start-up made is here to stay, and searching it for garbage would stall a tap.
    gc.freeze()
    try:
        while not EventLoop.quit:
            try:
                EventLoop.window.mainloop()
                EventLoop.idle()
                for follow in after_each_frame:
                    follow()
            except Exception as error:
                if ExceptionManager.handle_exception(error) == ExceptionManager.RAISE:
                    raise
            _woken.wait(_NAP_UNDER_A_FINGER if EventLoop.touches else _NAP)
            _woken.clear()
    finally:
        stopTouchApp()


def type_key(name: str, *, down: bool) -> None:
    """Press or release a key as a browser names it: a character, or a word such as `Enter`."""
    from kivy.core.window import Keyboard as Keys

    code = ord(name.lower()[0]) if len(name) == 1 else Keys.keycodes.get(name.lower().removeprefix("arrow"), 0)
    if not down:
        EventLoop.window.dispatch("on_key_up", code, 0)
    elif code:
        EventLoop.window.dispatch("on_key_down", code, 0, None, [])
        if len(name) == 1:
            EventLoop.window.dispatch("on_textinput", name)


def picture() -> Image.Image:
    window = EventLoop.window
    window.dispatch("on_draw")
    size = tuple(window.size)
    pixels = glReadPixels(0, 0, *size, GL_RGBA, GL_UNSIGNED_BYTE)
    return Image.frombytes("RGBA", size, pixels, "raw", "RGBA", 0, -1).convert("RGB")


class _EveryFinger:
    """Kivy follows only the first finger on a Linux touch screen, so a resting thumb would block each tap.

    This stands in for a window's SDL object, and hands its finger events to the provider that Kivy uses on Android.
    """

    def __init__(self, sdl: Any) -> None:
        from kivy.core.window.window_sdl2 import SDL2MotionEventProvider

        self._sdl, self._fingers = sdl, SDL2MotionEventProvider.q

    def poll(self) -> Any:
        event = self._sdl.poll()
        if event and event[0] in ("fingerdown", "fingermotion", "fingerup"):
            self._fingers.appendleft(event)
        return event

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sdl, name)
