"""Sorts key presses between the dealer, hold-to-talk, and a shoe whose reader pretends to be a keyboard."""

from collections.abc import Callable

from dealerassist.evening.devices import Devices
from dealerassist.shoe.wedge import KEYBOARD, Wedge

_NAMED = {8: "backspace", 9: "tab", 13: "enter", 27: "escape", 127: "backspace", 271: "enter"}
# The number pad goes by its codes, so that Num Lock does not matter.
_NAMED |= dict(enumerate("0123456789./*-+", start=256))
# A reader types this many keys or more with no pause, which a dealer does not.
_BURST = 6
# Counted in ticks, not seconds, so that a slow frame cannot cut a tag in two.
_PAUSE = 3
_SPACE = 32


def key_name(code: int) -> str:
    # Importing it opens the window.
    from kivy.core.window import Keyboard as Keys

    return next((name for name, each in Keys.keycodes.items() if each == code), f"key {code}").capitalize()


class Keyboard:
    """With such a reader, keys wait for a pause, because part of a tag must never be taken for a bet."""

    def __init__(self, devices: Devices, to_dealer: Callable[[str], object]) -> None:
        self._devices, self._to_dealer = devices, to_dealer
        self._held: int | None = None
        self._repeating = False
        self._waiting: list[str] = []
        self._quiet = 0

    def down(self, _window: object, code: int, *_: object) -> bool:
        # A key that is held down must not fold the whole table.
        self._repeating, self._held = code == self._held, code
        if self._is_talk_key(code):
            self._devices.microphone.hold(down=True)
            # A pedal may type Enter or a letter, which must do nothing more. A space is still needed in names.
            self._repeating = self._repeating or code != _SPACE
        if code in _NAMED and not self._repeating:
            self._take(_NAMED[code])
        return code in _NAMED

    def up(self, _window: object, code: int, *_: object) -> None:
        if self._is_talk_key(code):
            self._devices.microphone.hold(down=False)
        self._repeating, self._held = False, None

    def text(self, _window: object, text: str) -> None:
        for letter in "" if self._repeating or self._held in _NAMED else text:
            self._take(letter)

    def tick(self) -> None:
        self._quiet += 1
        if self._waiting and self._quiet >= _PAUSE:
            self._pass_on()

    def _is_talk_key(self, code: int) -> bool:
        microphone = self._devices.microphone
        return microphone.is_on and microphone.needs_holding and code == microphone.settings.value.key

    def _take(self, key: str) -> None:
        reader = self._devices.shoe.reader
        if reader and reader.port == KEYBOARD and Wedge.wants(key):
            self._waiting.append(key)
            self._quiet = 0
        else:
            self._pass_on()
            self._to_dealer(key)

    def _pass_on(self) -> None:
        keys, self._waiting = self._waiting, []
        for key in keys:
            (self._devices.shoe.press if len(keys) >= _BURST else self._to_dealer)(key)
