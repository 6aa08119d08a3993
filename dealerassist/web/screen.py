"""The app's side of a served screen: it shows the stage to the newest browser, and acts on what that sends."""

import io
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import soundfile
from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from dealerassist.health import Health, Light
from dealerassist.table.state import Table
from dealerassist.ui import window
from dealerassist.ui.context import Context
from dealerassist.ui.files import FileChooser, ShareButton
from dealerassist.ui.kit.button import Tappable
from dealerassist.ui.kit.page import Notice
from dealerassist.ui.page import Page
from dealerassist.web import messages
from dealerassist.web.elements import elements, layers_of
from dealerassist.web.link import BrowserLink, Snapshot
from dealerassist.web.site import ScreenSite
from dealerassist.web.surface import Surface, TabletFinger

_FRAMES_REMEMBERED = 200
_ABSENT = Health(Light.WAITING, "No tablet is connected.")
_BLOCKED = Health(Light.WAITING, "The tablet's browser is blocking sound.", "Tap the screen once.")
_READY = Health(Light.READY, "Speech plays on the tablet. Only a sample can show that it is heard.")


class _Control(NamedTuple):
    """What the dealer knows a control by. Widgets are made afresh and reused, so it does not name the widget."""

    layer: int
    name: str
    offer: str
    place: tuple[float, ...]


class _ShownFrame(NamedTuple):
    frame: int
    table: Table
    controls: dict[int, _Control]


class ServedScreen:
    """All but its `site` belongs to the app's thread. The stage stays in the window until a browser comes."""

    def __init__(self, ui: Context, scratch: Path) -> None:
        self._ui, self._speaker = ui, BrowserSpeaker()
        self._take_soon = Clock.create_trigger(self._take_input)
        self._find_devices()
        pictures, sounds = lambda data: self._camera.push(data), lambda data: self._microphone.push(data)
        self.site = ScreenSite(scratch, self._wake, {"camera": pictures, "microphone": sounds})
        self._link: BrowserLink | None = None
        self._surface: Surface | None = None
        self._last = Snapshot()
        self._shown: deque[_ShownFrame] = deque(maxlen=_FRAMES_REMEMBERED)
        self._answered = 0
        self._lent = messages.Lend()
        self._picture = b""
        self._shape: messages.Shape | None = None
        self._fingers: dict[int, TabletFinger] = {}
        self._keys: set[str] = set()
        window.after_each_frame.append(self._show)

    @property
    def is_connected(self) -> bool:
        return self._link is not None

    def download(self, name: str, write: Callable[[Path], object]) -> None:
        path = self.site.download.with_name("saving") / name
        path.parent.mkdir(exist_ok=True)
        write(path)
        if path.exists() and self._link:
            path.replace(self.site.download)
            self._link.send(messages.Download(name))

    def move_to(self, secret: str) -> None:
        if self._link:
            self._link.end(messages.Moved(secret))

    def take_back(self) -> None:
        """Put the stage and the voice back on this machine."""
        self.site.displace()
        self._connect(None)
        if self._surface:
            self._surface.close()
            self._surface = self._ui.voice.tablet = None

    def close(self) -> None:
        window.after_each_frame.remove(self._show)
        self._take_soon.cancel()
        self.take_back()
        self._camera.present = False

    @property
    def _page(self) -> Page:
        page: Page = layers_of(self._ui.stage)[0]
        return page

    def _find_devices(self) -> None:
        """A restore makes them afresh, so they are looked for at every frame."""
        self._camera, self._microphone = self._ui.devices.camera.tablet, self._ui.devices.microphone
        self._camera.present = True

    def _wake(self) -> None:
        self._take_soon()
        window.wake()

    def _take_input(self, _elapsed: float) -> None:
        """One for each turn of the loop, so that the next is judged against a screen that has been laid out."""
        if not self.site.inbox:
            return
        link, what = self.site.inbox.popleft()
        if self.site.inbox:
            self._wake()
        if isinstance(what, messages.Hello) and not link.is_over:
            self._surface = self._surface or Surface(self._ui, self, self.take_back)
            self._ui.voice.tablet = self._speaker
            self._connect(link)
            self._shape = what.shape
            self._reshape(self._surface)
        elif link is self._link and self._surface:
            self._answered += isinstance(what, messages.PageMessage)
            self._act(what, self._surface)

    def _act(self, what: messages.Input, surface: Surface) -> None:
        match what:
            case messages.Tap(frame, key):
                target = self._tapped(frame, key)
                if isinstance(target, Notice):
                    target.close()
                elif isinstance(target, Tappable):
                    target.action()
            case messages.FingerAt():
                self._follow_finger(what)
            case messages.ScrollTo(key, offset):
                for element, view in elements(self._ui.stage):
                    if element.key == key and isinstance(view, ScrollView):
                        view.scroll_y = min(1, max(0, 1 - offset / (view.viewport_size[1] - view.height)))
            case messages.Keystroke(name, down):
                (self._keys.add if down else self._keys.discard)(name)
                window.type_key(name, down=down)
            case messages.Shape():
                self._shape = what
            case messages.Sound(allowed):
                self._speaker.is_allowed = allowed
            case messages.Upload(path) if isinstance(page := self._ui.page, FileChooser):
                page.receive(path)
            case messages.Disconnected():
                self._connect(None)
        self._reshape(surface)

    def _reshape(self, surface: Surface) -> None:
        """A new size builds the page afresh, so a toolbar that comes or goes must wait until a sheet is done with."""
        if shape := self._shape:
            width, height = surface.picture_size
            if not self._ui.stage.sheet or (width < height) != (shape.width < shape.height):
                self._shape = None
                surface.reshape(shape.width, shape.height)

    def _connect(self, link: BrowserLink | None) -> None:
        """Let go of whatever the last browser was holding down, and start afresh."""
        while self._keys:
            window.type_key(self._keys.pop(), down=False)
        while self._fingers:
            EventLoop.post_dispatch_input("end", self._fingers.popitem()[1])
        self._link = self._speaker.link = link
        self._answered, self._lent, self._speaker.is_allowed = 0, messages.Lend(), False
        self._last = Snapshot(self._last.number)
        self._shown.clear()
        self._picture = b""

    def _tapped(self, frame: int, key: int) -> Widget | None:
        """The control that the dealer saw, if it is still there and the table is as it was. If not, they are told."""
        shown = next((each for each in self._shown if each.frame == frame), None)
        if shown and key in shown.controls and shown.table == self._page.ui.table:
            for control, widget in _controls(list(elements(self._ui.stage))).values():
                if control == shown.controls[key]:
                    return widget
        if self._link:
            self._link.send(messages.Missed())
        return None

    def _follow_finger(self, touch: messages.FingerAt) -> None:
        place = touch.x, self._ui.stage.height - touch.y
        if touch.phase == "begin":
            following = (each.key for each, _ in elements(self._ui.stage) if each.follows_finger)
            if touch.key in self._fingers or touch.key not in following:
                return
            self._fingers[touch.key] = TabletFinger(*place)
        if finger := self._fingers.get(touch.key):
            finger.move(place)
            if touch.phase == "end":
                self._fingers.pop(touch.key).update_time_end()
            EventLoop.post_dispatch_input(touch.phase, finger)

    def _show(self) -> None:
        self._find_devices()
        if not (self._link and self._surface) or self.site.inbox:
            return
        if self._lent != (lent := messages.Lend(self._camera.wanted, self._microphone.wants_tablet)):
            self._lent = lent
            self._link.send(lent)
        last, drawing, table = self._last, self._surface.drawing(), self._page.ui.table
        status = self._page.caption, self._answered
        if drawing == last.drawing and status == (last.caption, last.answered) and self._shown[-1].table == table:
            return
        found = list(elements(self._ui.stage))
        for _, button in found:
            if isinstance(button, ShareButton) and button.png != self._picture:
                self._picture = button.png
                self._link.send(messages.Picture(), button.png)
        described = tuple(element for element, _ in found)
        self._last = Snapshot(last.number + 1, drawing, described, *status)
        controls = {key: control for key, (control, _) in _controls(found).items()}
        self._shown.append(_ShownFrame(self._last.number, table, controls))
        self._link.show(self._last)


class BrowserSpeaker:
    """Speech that finds no tablet is dropped: it would be stale by the time that one came."""

    def __init__(self) -> None:
        self.link: BrowserLink | None = None
        self.is_allowed = False

    @property
    def health(self) -> Health:
        return _ABSENT if not self.link else _READY if self.is_allowed else _BLOCKED

    def play(self, clip: Path, volume: float) -> float:
        mp3, seconds = _compressed(clip.read_bytes())
        if link := self.link:
            # Loudness is heard logarithmically; squaring makes the steps of the volume control sound even.
            link.send(messages.Say(volume**2), mp3)
        return seconds

    def stop(self) -> None:
        if link := self.link:
            link.send(messages.Hush())

    def close(self) -> None:
        self.link = None


@lru_cache(maxsize=64)
def _compressed(wav: bytes) -> tuple[bytes, float]:
    """As WAV, a sentence would weigh more than the picture that goes with it."""
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="int16")
    mp3 = io.BytesIO()
    soundfile.write(mp3, samples, rate, format="MP3")
    return mp3.getvalue(), len(samples) / rate


def _controls(found: list[tuple[messages.Element, Widget]]) -> dict[int, tuple[_Control, Widget]]:
    controls, layer = {}, 0
    for element, widget in found:
        if element.role in ("layer", "alert"):
            layer = element.key
        if element.enabled and element.role in ("button", "alert"):
            offer = getattr(widget, "id", "")
            controls[element.key] = _Control(layer, element.name, offer, (*widget.pos, *widget.size)), widget
    return controls
