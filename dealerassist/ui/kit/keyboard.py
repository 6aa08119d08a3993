"""Typing words on the screen, or on a real keyboard if there is one."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from dealerassist.ui.kit.button import Button, Kind, do_nothing
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Column, Row
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.text import Text
from dealerassist.ui.theme import HEADING, TITLE, theme

_SIDE_KEY = 100
_LAYERS = {
    "abc": ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm-./"),
    "#+=": ("1234567890", ":\\_@?&=%+#", '!"(),;*~[]', "$£€<>{}|./"),
    "áßñ": ("áàâäãåāæçč", "éèêëēíìîïī", "óòôöõøōœñß", "úùûüūýłšžğ"),
}
_NEXT_LAYER = dict(pairwise((*_LAYERS, "abc")))


class TextSheet(Sheet):
    """Asks for a line of text. With `capitals`, each word starts with one, as in a name."""

    def __init__(
        self, title: str, on_done: Callable[[str], object], *, text: str = "", most: int = 200, capitals: bool = False
    ) -> None:
        self._on_done, self._most, self._capitals = on_done, most, capitals
        self._layer = "abc"
        self._line = Text("", TITLE, colour=theme.colours.accent, lines=1)
        self._keys = [[Button("", do_nothing, style=HEADING) for _ in row] for row in _LAYERS[self._layer]]
        quiet_key = partial(Button, kind=Kind.QUIET, width=_SIDE_KEY)
        self._shift = quiet_key("Shift", self._flip_shift, icon=Icon.SHIFT, icon_only=True)
        self._turn = quiet_key("", self._next_layer, id="layer")
        last = Row(
            self._shift,
            self._turn,
            Button("Space", partial(self.press, " ")),
            quiet_key("Clear", partial(self._show, "")),
            Button("Erase", partial(self.press, "backspace"), icon=Icon.ERASE, icon_only=True, width=_SIDE_KEY),
            Button("OK", partial(self.press, "enter"), kind=Kind.PRIMARY, width=_SIDE_KEY * 1.6),
            gap=8,
        )
        super().__init__(title, self._line, Column(*(Row(*row, gap=8) for row in self._keys), last, gap=8), width=1260)
        for place, key in enumerate(key for row in self._keys for key in row):
            key.id = f"key-{place}"
        self._show(text)

    def turned(self) -> Sheet:
        return TextSheet(self.heading.text, self._on_done, text=self.text, most=self._most, capitals=self._capitals)

    def press(self, key: str) -> bool:
        if key == "enter":
            self.close()
            self._on_done(self.text.strip())
        elif key == "backspace":
            self._show(self.text[:-1])
        elif len(key) == 1 and key.isprintable():
            self._show((self.text + key)[: self._most])
        else:
            return False
        return True

    def _show(self, text: str) -> None:
        self.text = text
        self._line.text = f"{text}|" if len(text) < 70 else f"…{text[-69:]}|"
        self._shift.selected = self._capitals and text[-1:] in ("", " ", "-")
        self._label_keys()

    def _flip_shift(self) -> None:
        self._shift.selected = not self._shift.selected
        self._label_keys()

    def _next_layer(self) -> None:
        self._layer = _NEXT_LAYER[self._layer]
        self._label_keys()

    def _label_keys(self) -> None:
        self._turn.label = _NEXT_LAYER[self._layer]
        for buttons, letters in zip(self._keys, _LAYERS[self._layer], strict=True):
            for button, letter in zip(buttons, letters, strict=True):
                button.label = letter.upper() if self._shift.selected and letter != "ß" else letter
                button.action = partial(self.press, button.label)
