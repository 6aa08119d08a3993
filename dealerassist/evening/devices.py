"""The evening's devices. Each starts, closes and tells its health, and one that raises goes dark."""

import threading
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from msgspec import Struct

from dealerassist.evening.faults import Faults
from dealerassist.health import Health, Light, Part
from dealerassist.poker.moves import SEATS
from dealerassist.shoe.shoe import Shoe
from dealerassist.table.prompts import Follower

if TYPE_CHECKING:
    from dealerassist.camera.camera import Camera
    from dealerassist.camera.showdown.follower import PictureFollower
    from dealerassist.listen.microphone import Microphone
    from dealerassist.voice.voice import Voice

_COMMONEST_PHRASES = [f"Seat {seat}{rest}." for rest in (" to act", "", " wins") for seat in SEATS]
# Lets a follower take part, and gives the function by which its device posts reports from any thread.
Attach = Callable[[Follower[Any]], Callable[[Any], None]]
_DARK = Health(Light.FAULT, "It stopped after a fault in the app.", "Play goes on. Restart the app to use it again.")


class DeviceOptions(Struct, frozen=True, kw_only=True):
    """The devices that were asked for: by name, as on the command line, or ready made."""

    shoe: "str | Shoe | None" = None
    protocol: str | None = None
    decks: tuple[Path, ...] = ()
    camera: "str | Camera | None" = None
    # A ready-made one is on loan from the real evening to the practice hand.
    mic: "str | Microphone | None" = None
    # Lent by somebody who starts and closes it.
    voice: "Voice | None" = None
    mute: bool = False
    # As in the app: there is a voice, and a device that is not named is the one that was used last.
    remembered: bool = False


class Device(Protocol):
    @property
    def health(self) -> Health: ...

    def close(self) -> None: ...


class ReportingDevice(Device, Protocol):
    """Its thread only posts reports. Its follower turns them into entries, on the evening's thread."""

    @property
    def follower(self) -> Follower[Any]: ...

    def start(self, post: Callable[[Any], object]) -> None: ...


class _InUse(NamedTuple):
    device: Device
    start: Callable[[], object]
    follower: Follower[Any] | None = None

    @property
    def key(self) -> object:
        """What goes dark. A device and its follower do so together."""
        return self.follower or self.device


class Devices:
    """Each is made when it is first wanted, because `deal` seldom needs OpenCV and never a voice."""

    def __init__(self, options: DeviceOptions | None, data: Path | None, faults: Faults, attach: Attach) -> None:
        """Raises a `Refusal` for an option that cannot be used."""
        self._data, self._faults, self._attach, self._options = data, faults, attach, options or DeviceOptions()
        self._in_use: dict[Part, _InUse] = {}
        self._usual_hook = threading.excepthook
        self.speaks = self._options.remembered
        if self.speaks and not self._options.voice:
            self._in_use[Part.VOICE] = _InUse(self.voice, partial(self.voice.start, _COMMONEST_PHRASES))
        if options:
            self._choose()

    def _choose(self) -> None:
        options = self._options
        # With no port the shoe still follows the deal, for the `tag` command.
        self._use(Part.SHOE, self.shoe, wanted=options.shoe is not None or options.remembered)
        if options.camera is not None or options.remembered:
            self.camera.follower.second_opinion = self.shoe.agrees
            self._use(Part.CAMERA, self.camera)
        if not isinstance(options.mic, str | None):
            self._in_use[Part.MIC] = _InUse(options.mic.lend(self._attach), lambda: None)
        elif options.mic is not None or options.remembered:
            self._in_use[Part.MIC] = _InUse(self.microphone, self.microphone.start, self.microphone.follower)

    @cached_property
    def voice(self) -> "Voice":
        from dealerassist.voice.voice import Voice

        return self._options.voice or Voice(self._data, muted=self._options.mute)

    @cached_property
    def shoe(self) -> Shoe:
        named = self._options
        if isinstance(named.shoe, Shoe):
            return named.shoe
        return Shoe(named.shoe, named.protocol, named.decks, self._data)

    @cached_property
    def camera(self) -> "Camera":
        from dealerassist.camera.camera import Camera

        named = self._options.camera
        return named if isinstance(named, Camera) else Camera(named, self._data)

    @cached_property
    def microphone(self) -> "Microphone":
        """It follows the table from when it is first wanted, which may be for `hear`."""
        from dealerassist.listen.microphone import Microphone

        named = self._options
        if isinstance(named.mic, Microphone):
            return named.mic
        microphone = Microphone(self._data, named.mic, can_hold=named.remembered)
        microphone.post = self._attach(microphone.follower)
        if self.speaks:
            microphone.is_speaking = lambda: not self.voice.wait_until_quiet(0)
        return microphone

    @cached_property
    def picture(self) -> "PictureFollower":
        """What Read the cards saw, which needs no camera to be in use."""
        from dealerassist.camera.showdown.follower import PictureFollower

        self._attach(follower := PictureFollower())
        return follower

    def start(self) -> None:
        threading.excepthook = self._thread_raised
        for part, each in self._in_use.items():
            with self._faults.contained(each.key, part):
                each.start()

    def restart(self) -> None:
        """Their settings have been replaced. The voice reads its own as it goes, so it need not fall silent."""
        voice = self._in_use.pop(Part.VOICE, None)
        self.close()
        for made in ("shoe", "camera", "microphone", "picture"):
            vars(self).pop(made, None)
        self._in_use = {}
        self._choose()
        self.start()
        self._in_use = ({Part.VOICE: voice} if voice else {}) | self._in_use

    def close(self) -> None:
        for part, each in reversed(self._in_use.items()):
            with self._faults.contained(each.key, part):
                each.device.close()
        if threading.excepthook == self._thread_raised:
            threading.excepthook = self._usual_hook

    def healths(self) -> dict[Part, Health]:
        lent = {Part.VOICE: _InUse(self.voice, lambda: None)} if self._options.voice else {}
        return {part: self._health(part, each) for part, each in (lent | self._in_use).items()}

    def _use(self, part: Part, device: ReportingDevice, *, wanted: bool = True) -> None:
        post = self._attach(device.follower)
        if wanted:
            self._in_use[part] = _InUse(device, partial(device.start, post), device.follower)

    def _thread_raised(self, raised: threading.ExceptHookArgs) -> None:
        """A device's threads are named after it. Python's own hook would print the message, which may hold a card."""
        thread, error = raised.thread.name if raised.thread else "", raised.exc_value or raised.exc_type()
        for part, each in self._in_use.items():
            if thread.upper().startswith(part.name):
                self._faults.darken(each.key, part, error)
                return
        self._faults.record(f"The thread {thread}", error)

    def _health(self, part: Part, used: _InUse) -> Health:
        if used.key not in self._faults.dark:
            with self._faults.contained(used.key, part):
                return used.device.health
        return _DARK
