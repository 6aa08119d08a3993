"""The panel under the dealer's hand: amounts while there is betting, and otherwise whatever helps most."""

from functools import partial

from kivy.uix.widget import Widget

from dealerassist.announce import procedures
from dealerassist.announce.announcer import title
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import UNIT, figures
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import Terms
from dealerassist.table import entries, ladder, rules
from dealerassist.table.state import Table
from dealerassist.ui.floor.trouble import open_trouble
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.keypad import Keypad
from dealerassist.ui.kit.layout import Column, Grid, Panel, Row, Spacer
from dealerassist.ui.kit.lists import Scroll
from dealerassist.ui.kit.text import Text
from dealerassist.ui.table.keys import Key, KeyButton
from dealerassist.ui.table.readings import Reading, ReadingRow, readings
from dealerassist.ui.table.taps import Armed, Taps
from dealerassist.ui.theme import LABEL, SMALL, TAG, TARGET, Style, Weight, theme

GAP = 8

_CELLS = 12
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
        self._showing: object = ()

    def refresh(self) -> None:
        taps = self._taps
        self._seat.selected = taps.armed is Armed.SEAT_MENU
        hand, table = taps.hand, taps.ui.table
        content: object
        if hand and taps.typing:
            content = "keypad"
        elif hand and hand.in_play:
            content = "ladder"
            offered = _draws(taps, hand) if hand.phase is Phase.DRAWING else _amounts(taps, hand)
            for cell, key in zip(self._cells, offered, strict=True):
                cell.show(key)
        else:
            terms = terms_in_view(table)
            is_same_game = table.hand and table.hand.game == terms.game
            content = (table.hand and is_same_game and readings(table.hand)) or terms
        if content != self._showing:
            self._showing = content
            self.replace(*self._widgets(content))

    def _widgets(self, content: object) -> list[Widget]:
        self.keypad = None
        if isinstance(content, Terms):
            return [self._menus, Panel(Scroll(*reminder(content), gap=2), padding=16, fill=True)]
        if isinstance(content, tuple):
            return [self._menus, Scroll(*(ReadingRow(each) for each in content if isinstance(each, Reading)), gap=6)]
        if content == "ladder" or self._taps.hand is None:
            return [self._menus, self._ladder]
        fractions = self._taps.hand.terms.chip < UNIT
        self.keypad = Keypad(self._typed, fractions=fractions, hint="Amount", gap=GAP)
        return [self.keypad]

    def _typed(self, amount: int | None) -> None:
        # Erasing all of it goes back to the ladder.
        self._taps.typing = amount is not None
        self._taps.set_amount(amount)

    def _open_trouble(self) -> None:
        self._taps.cancel()
        open_trouble(self._taps.ui)


def reminder(terms: Terms) -> list[Widget]:
    """How the game is dealt."""
    widgets: list[Widget] = [Text(title(terms), LABEL), Spacer(height=4)]
    for heading, text in procedures.reminder(terms):
        widgets += [Text(heading.upper(), TAG, colour=theme.colours.accent), Text(text, SMALL), Spacer(height=4)]
    return widgets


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
        Key(figures(amount), partial(taps.rung, amount), kind=kind, selected=amount == taps.amount)
        for amount in ladder.rungs(hand, _CELLS - len(last))
    ]
    return [*rungs, *[Key("")] * (_CELLS - len(rungs) - len(last)), *last]


def _draws(taps: Taps, hand: Hand) -> list[Key]:
    counts = [
        Key(f"Draw {count}", partial(taps.draw, count), f"Seat {(*taps.picked, hand.to_act)[0]}")
        for count in range(1, hand.game.hand_size + 1)
    ]
    return [*counts, *[Key("")] * (_CELLS - len(counts))]
