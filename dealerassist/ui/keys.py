"""Sorts key presses between the dealer and a shoe whose reader pretends to be a keyboard."""

from collections.abc import Callable

from dealerassist.shoe.shoe import Shoe
from dealerassist.shoe.wedge import KEYBOARD, Wedge

_NAMED = {8: "backspace", 9: "tab", 13: "enter", 27: "escape", 127: "backspace", 271: "enter"}
# The number pad goes by its codes, so that Num Lock does not matter.
_NAMED |= dict(enumerate("0123456789./*-+", start=256))
# A reader types this many keys or more with no pause, which a dealer does not.
_BURST = 6
# Counted in ticks, not seconds, so that a slow frame cannot cut a tag in two.
_PAUSE = 3


class Keyboard:
    """With such a reader, keys wait for a pause, because part of a tag must never be taken for a bet."""

    def __init__(self, shoe: Shoe, to_dealer: Callable[[str], object]) -> None:
        self._shoe, self._to_dealer = shoe, to_dealer
        self._held: int | None = None
        self._repeating = False
        self._waiting: list[str] = []
        self._quiet = 0

    def down(self, _window: object, code: int, *_: object) -> bool:
        # A key that is held down must not fold the whole table.
        self._repeating, self._held = code == self._held, code
        if code in _NAMED and not self._repeating:
            self._take(_NAMED[code])
        return code in _NAMED

    def up(self, *_: object) -> None:
        self._repeating, self._held = False, None

    def text(self, _window: object, text: str) -> None:
        for letter in "" if self._repeating or self._held in _NAMED else text:
            self._take(letter)

    def tick(self) -> None:
        self._quiet += 1
        if self._waiting and self._quiet >= _PAUSE:
            self._pass_on()

    def _take(self, key: str) -> None:
        reader = self._shoe.reader
        if reader and reader.port == KEYBOARD and Wedge.wants(key):
            self._waiting.append(key)
            self._quiet = 0
        else:
            self._pass_on()
            self._to_dealer(key)

    def _pass_on(self) -> None:
        keys, self._waiting = self._waiting, []
        for key in keys:
            (self._shoe.press if len(keys) >= _BURST else self._to_dealer)(key)
