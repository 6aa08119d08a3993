"""Starts the touchscreen app, and closes all that it opened."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from kivy.base import stopTouchApp
from kivy.clock import Clock
from msgspec.structs import replace

from dealerassist.evening.evening import Evening
from dealerassist.evening.room import named_room
from dealerassist.health import Light
from dealerassist.poker.refusals import Refusal
from dealerassist.ui import window
from dealerassist.ui.context import Context
from dealerassist.ui.demo.page import PracticePage
from dealerassist.ui.home import ROUTES, open_first_page
from dealerassist.ui.options import Launch

# A screenshot waits this many seconds for the screen to stop changing, and no longer than the second figure in all.
_STILL, _PATIENCE = 1.0, 8.0
# Seconds for which work that can wait is put off, so that the first page is drawn before it.
_FIRST_FRAMES = 1


def run(options: Launch, beside: Callable[[Context], AbstractContextManager[object]] = nullcontext) -> None:
    """Runs the app, and `beside` with it, until the dealer quits. Raises a `Refusal` for an unusable option."""
    if options.demo:
        options = replace(options, data=None, shoe=None, protocol=None, decks=(), camera=None)
        options = replace(options, room=None, table=None, desk=False)
    with ExitStack() as opened:
        evening = opened.enter_context(closing(Evening(options.data, options)))
        evening.room.venue = options.venue
        if named := named_room(options.room, options.table):
            evening.take_part(evening.room.join(*named))
        if options.desk:
            evening.take_part(evening.room.host())
        _open_window(options)
        ui = opened.enter_context(running(evening, demo=options.demo and not options.served))
        if options.demo and options.served:
            ui.open(PracticePage(ui))
        opened.callback(Clock.schedule_once(lambda _: _stay_awake(opened), _FIRST_FRAMES).cancel)
        signal.signal(signal.SIGTERM, lambda *_: stopTouchApp())
        opened.enter_context(beside(ui))
        if options.screenshot:
            _screenshot_when_settled(ui, options.screenshot)
        else:
            opened.enter_context(window.containing_faults(ui))
        window.loop()


def stop() -> None:
    """Safe on any thread."""
    Clock.schedule_once(lambda _: stopTouchApp())


@contextmanager
def running(evening: Evening, *, demo: bool = False) -> Iterator[Context]:
    """The app in the open window, with the evening's devices started."""
    with closing(Context(evening, ROUTES)) as ui, window.showing(ui):
        if demo:
            ui.open(PracticePage(ui, on_leave=stopTouchApp))
        else:
            open_first_page(ui)
        evening.devices.start()
        with ui.refusals_shown():
            evening.rejoin_room()
        yield ui


def _stay_awake(opened: ExitStack) -> None:
    """A hand can go minutes without a touch."""
    from wakepy import keep

    opened.enter_context(keep.presenting(on_fail="pass"))


def _open_window(options: Launch) -> None:
    is_unseen = bool(options.served or options.screenshot)
    fullscreen = not (options.window or is_unseen) if options.fullscreen is None else options.fullscreen
    window.open_window(options.window, fullscreen=fullscreen and not options.served, offscreen=is_unseen)
    if options.served and not options.screenshot:
        window.hide()


def _screenshot_when_settled(ui: Context, path: Path) -> None:
    began = changed = time.monotonic()
    seen: object = None

    def look(_elapsed: float) -> None:
        nonlocal changed, seen
        now, lights = time.monotonic(), [health.light for health in ui.evening.healths().values()]
        if seen != (ui.table, lights) or Light.WAITING in lights:
            changed, seen = now, (ui.table, lights)
        if now - changed > _STILL or now - began > _PATIENCE:
            try:
                window.picture().save(path, "PNG")
            except OSError as error:
                raise Refusal(f"Cannot save the screenshot as {path}: {error.strerror}.") from None
            stopTouchApp()

    Clock.schedule_interval(look, 0.1)
