"""Typing an amount."""

from collections.abc import Callable
from functools import partial

from dealerassist.poker.money import Chips, figures, parse_amount
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Column, Grid, Row
from dealerassist.ui.kit.offers import Take, answer
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.theme import TARGET, Style, Weight, theme
from dealerassist.view.offers import AskAmount

_KEY = Style(30, Weight.BOLD)
_MOST_DIGITS = 12


def typed_on(typed: str, key: str) -> str:
    """What is typed after one more key. A key that would spoil the amount does nothing."""
    if key == "backspace":
        return typed[:-1]
    whole, point, fraction = (typed + key).partition(".")
    if "." in fraction or len(fraction) > 2 or len(whole) > _MOST_DIGITS:
        return typed
    return (whole.lstrip("0") or "0") + point + fraction


class Keypad(Column):
    """Digits with keys for the trailing zeros, under a reading of the amount. `fractions` gives it a point."""

    def __init__(
        self, on_change: Callable[[Chips | None], object], *, fractions: bool, hint: str = "Amount", columns: int = 3
    ) -> None:
        self._on_change, self._hint = on_change, hint
        self._reading = Text("", Style(38, Weight.HEAVY), align="center", lines=1)
        erase = Button("Erase", partial(self.press, "backspace"), icon=Icon.ERASE, icon_only=True, width=TARGET + 14)
        keys = (*"123456789", "." if fractions else "000", "0", "00")
        self.keys = Grid(columns, (Button(key, partial(self.press, key), style=_KEY) for key in keys), gap=8)
        self.top_row = Row(self._reading, erase)
        super().__init__(self.top_row, self.keys, gap=8)
        self.show("")

    @property
    def amount(self) -> Chips | None:
        return parse_amount(self.typed.rstrip(".")) if self.typed else None

    def press(self, key: str) -> bool:
        if not (key in ("backspace", ".") or (key.isascii() and key.isdigit())):
            return False
        self.show(typed_on(self.typed, key))
        self._on_change(self.amount)
        return True

    def show(self, typed: str) -> None:
        self.typed = typed
        whole, point, fraction = typed.partition(".")
        self._reading.text = f"{int(whole):,}{point}{fraction}" if typed else self._hint
        self._reading.colour = theme.colours.text if typed else theme.colours.muted


class AmountSheet(Sheet):
    def __init__(self, asked: AskAmount, take: Take, *, fractions: bool) -> None:
        self._asked, self._take, self._fractions = asked, take, fractions
        self._keypad = Keypad(self._changed, fractions=fractions, hint=figures(asked.value or 0))
        self._done = Button("OK", self._finish, kind=Kind.PRIMARY, enabled=asked.value is not None)
        blank = [self.option(offer.label, partial(take, offer.effect))] if (offer := asked.blank) else []
        notes = [aside(asked.note)] if asked.note else []
        super().__init__(asked.title, *notes, self._keypad, Row(*blank, self._done), width=400)

    def turned(self) -> Sheet:
        twin = AmountSheet(self._asked, self._take, fractions=self._fractions)
        for key in self._keypad.typed:
            twin.press(key)
        return twin

    def press(self, key: str) -> bool:
        if key == "enter":
            self._finish()
            return True
        return (key != "backspace" or bool(self._keypad.typed)) and self._keypad.press(key)

    def _changed(self, amount: Chips | None) -> None:
        self._done.enabled = amount is not None or self._asked.value is not None

    def _finish(self) -> None:
        amount = self._asked.value if self._keypad.amount is None else self._keypad.amount
        if amount is not None:
            self.close()
            answer(self._take, self._asked.then, amount)
