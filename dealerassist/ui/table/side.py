"""The panel under the dealer's hand: the offers of the moment, or the keypad."""

from kivy.uix.widget import Widget

from dealerassist.poker.money import Chips, figures
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.keypad import Keypad
from dealerassist.ui.kit.layout import Column, Row, handed
from dealerassist.ui.kit.offers import OfferButton, Take
from dealerassist.ui.theme import LABEL, TARGET, Style, Weight, theme
from dealerassist.view.offers import Kind, Offer
from dealerassist.view.table.panel import MOST_ABREAST, ROWS, Rows
from dealerassist.view.table.taps import Taps

GAP = 8
_LARGE, _WORDS = Style(27, Weight.HEAVY), LABEL._replace(size=20)


class _Cell(OfferButton):
    def show(self, offer: Offer) -> None:
        super().show(offer)
        self.icon = Icon.PERSON if offer.id == "seat-menu" else None
        self._style = _LARGE if offer.kind is Kind.PRIMARY or offer.id.startswith("amount") else _WORDS


class Side(Column):
    """Upright, its rows go two abreast, and the first lies beside the buttons that are `always` there."""

    def __init__(self, take: Take, always: Widget) -> None:
        super().__init__(gap=GAP)
        self._take, self._always = take, always
        self._rows = [Row(gap=GAP, height=TARGET) for _ in range(ROWS)]
        self._cells = [[_Cell(take) for _ in range(MOST_ABREAST)] for _ in self._rows]
        self._top, self._rest = Row(gap=GAP, height=TARGET), self._rows[1:]
        if theme.upright:
            self._rest = [Row(*self._rows[first : first + 2], gap=GAP) for first in range(1, ROWS, 2)]
        self.keypad: Keypad | None = None

    def show(self, rows: Rows, taps: Taps, *, fractions: bool) -> None:
        self._taps = taps
        if not taps.typing:
            self.keypad = None
            for row, cells, offers in zip(self._rows, self._cells, rows, strict=True):
                for cell, offer in zip(cells, offers, strict=False):
                    cell.show(offer)
                # Deal stays in the corner under the dealer's hand.
                is_pair = row is self._rows[-1] and len(offers) == 2
                row.keep(*(handed(*cells[:2]) if is_pair else cells[: len(offers)]))
        elif self.keypad is None:
            self.keypad = Keypad(self._typed, fractions=fractions, hint="Amount", columns=6 if theme.upright else 3)
            self.keypad.show(figures(taps.amount).replace(",", "") if taps.amount else "")
        first, *rest = (self.keypad.top_row, self.keypad.keys) if self.keypad else (self._rows[0], *self._rest)
        if theme.upright:
            self._top.keep(*handed(self._always, first))
        self.keep(*([self._top] if theme.upright else [self._always, first]), *rest)

    def _typed(self, amount: Chips | None) -> None:
        # Erasing all of it goes back to the ladder.
        self._take(self._taps.with_amount(amount, typing=amount is not None))
