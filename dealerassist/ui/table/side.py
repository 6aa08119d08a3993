"""The panel under the dealer's hand: amounts while there is betting, and otherwise whatever helps most."""

from functools import lru_cache, partial

from kivy.uix.widget import Widget

from dealerassist.announce import procedures
from dealerassist.announce.announcer import title
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import UNIT, Chips, figures
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import Terms
from dealerassist.table import entries, ladder, rules
from dealerassist.table.state import Table
from dealerassist.ui.floor.trouble import open_trouble
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.keypad import Keypad
from dealerassist.ui.kit.layout import Column, Grid, Panel, Row
from dealerassist.ui.kit.lists import Scroll
from dealerassist.ui.kit.text import Text
from dealerassist.ui.table import advice
from dealerassist.ui.table.keys import Key, KeyButton
from dealerassist.ui.table.readings import Reading, ReadingRow, readings
from dealerassist.ui.table.taps import Armed, Taps
from dealerassist.ui.theme import LABEL, SMALL, TAG, TARGET, Style, Weight, theme

GAP = 8

_CELLS = 12
_MILLION = 1_000_000 * UNIT
_RUNG = Style(23, Weight.BOLD)


class Side(Column):
    def __init__(self, taps: Taps) -> None:
        super().__init__(gap=GAP, height=5 * TARGET + 4 * GAP)
        self._taps = taps
        self._seat = Button("Seat", partial(taps.arm, Armed.SEAT_MENU), icon=Icon.PERSON, kind=Kind.QUIET, width=102)
        trouble = Button("Something went wrong", self._open_trouble, kind=Kind.QUIET, style=LABEL._replace(size=20))
        self._menus = Row(self._seat, trouble, gap=GAP, height=TARGET)
        self._cells = [KeyButton(style=_RUNG, note_style=SMALL, height=TARGET) for _ in range(_CELLS)]
        self._ladder = Grid(3, self._cells, gap=GAP)
        self.keypad: Keypad | None = None
        self._readings, self._reminder = lru_cache(1)(_readings), lru_cache(1)(_reminder)

    def refresh(self) -> None:
        taps, hand, table = self._taps, self._taps.hand, self._taps.ui.table
        self._seat.selected = taps.armed is Armed.SEAT_MENU
        if hand and taps.typing:
            self.keypad = self.keypad or Keypad(self._typed, fractions=hand.terms.chip < UNIT, hint="Amount", gap=GAP)
            self._show(self.keypad)
            return
        self.keypad = None
        if hand and hand.in_play:
            offered = _draws(taps, hand) if hand.phase is Phase.DRAWING else _amounts(taps, hand)
            for cell, key in zip(self._cells, offered, strict=True):
                cell.show(key)
            self._show(self._menus, self._ladder)
            return
        terms = terms_in_view(table)
        # When the game is about to change, how to deal it matters more than the last hand.
        if table.hand and table.hand.game == terms.game and (read := readings(table.hand)):
            self._show(self._menus, self._readings(read))
        elif hand and hand.phase is not Phase.STANDBY:
            self._show(self._menus, self._reminder("Who wins?", tuple(advice.at_showdown(hand))))
        else:
            self._show(self._menus, self._reminder(title(terms), tuple(procedures.reminder(terms))))

    def _show(self, *widgets: Widget) -> None:
        if list(widgets) != self.children[::-1]:
            self.replace(*widgets)

    def _typed(self, amount: int | None) -> None:
        # Erasing all of it goes back to the ladder.
        self._taps.typing = amount is not None
        self._taps.set_amount(amount)

    def _open_trouble(self) -> None:
        self._taps.cancel()
        open_trouble(self._taps.ui)


def _readings(read: tuple[Reading, ...]) -> Widget:
    return Scroll(*map(ReadingRow, read), gap=6)


def _reminder(heading: str, steps: tuple[tuple[str, str], ...]) -> Widget:
    lines = (
        Column(Text(name.upper(), TAG, colour=theme.colours.accent), Text(text, SMALL), gap=0) for name, text in steps
    )
    return Panel(Scroll(Text(heading, LABEL), *lines, gap=8), padding=16, fill=True)


def terms_in_view(table: Table) -> Terms:
    """This hand's or, between hands, the next one's, which in a mixed game may differ."""
    if hand := table.hand_in_progress:
        return hand.terms
    try:
        return rules.apply(table, entries.Deal()).terms
    except Refusal:
        return table.terms


def _amounts(taps: Taps, hand: Hand) -> list[Key]:
    last = [Key("Other", taps.start_typing, "amount", Kind.QUIET)]
    if hand.terms.limit is Limit.POT:
        pot = ladder.pot_bet(hand, None)
        last.insert(
            0, Key("Pot", taps.pot if pot else None, figures(pot) if pot else "", Kind.BLUE, taps.armed is Armed.POT)
        )
    kind = Kind.BLUE if taps.armed is Armed.RAISE else Kind.PLAIN
    rungs = [
        Key(_short(amount), partial(taps.rung, amount), kind=kind, selected=amount == taps.amount)
        for amount in ladder.rungs(hand, _CELLS - len(last))
    ]
    return [*rungs, *[Key("")] * (_CELLS - len(rungs) - len(last)), *last]


def _short(amount: Chips) -> str:
    """Seven figures are too small to read on a key, so 3,750,000 is 3.75M. Nothing is rounded."""
    return (
        f"{amount / _MILLION:,.2f}".rstrip("0").rstrip(".") + "M"
        if amount >= _MILLION and not amount % (_MILLION // 100)
        else figures(amount)
    )


def _draws(taps: Taps, hand: Hand) -> list[Key]:
    counts = [
        Key(f"Draw {count}", partial(taps.draw, count), f"Seat {(*taps.picked, hand.to_act)[0]}")
        for count in range(1, hand.game.hand_size + 1)
    ]
    return [*counts, *[Key("")] * (_CELLS - len(counts))]
