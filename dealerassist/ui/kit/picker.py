"""Naming cards, one tap each."""

from collections.abc import Callable, Collection
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.poker.cards import DECK, RANK_LETTERS, Card, Cards, Suit
from dealerassist.ui.kit.button import Action, Button, Kind, Tappable
from dealerassist.ui.kit.cards import CardRow
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Grid, Row, Spacer
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.paint import Painter, sized
from dealerassist.ui.theme import BLACK, DESIGN_WIDTH, TARGET, Style, Weight, faded, mixed, scaled, theme

_RANK_KEYS = {letter.lower(): rank for rank, letter in RANK_LETTERS.items()} | {"0": 10, "1": 14}
# A number pad has no letters: there the suit is a second digit, in the order of the rows.
_SUIT_KEYS = {suit.letter: suit for suit in Suit} | dict(zip("1234", reversed(Suit), strict=True))
_COURT_KEYS = {"/": 11, "*": 12, "-": 13}


class _CardKey(Tappable):
    """Thirteen abreast leave no room for gaps, so the targets touch and only the drawing is inset."""

    def __init__(self, card: Card, on_tap: Action) -> None:
        super().__init__(card.label, on_tap, **sized(None, TARGET))
        self.card = card

    def draw(self, paint: Painter) -> None:
        face, strength = self.box.inset(scaled(3)), 1 if self.enabled else 0.25
        paint.fill(face, faded(mixed(theme.colours.paper, BLACK, 0.15 * self.pressed), strength), 9)
        paint.text(self.label, face, Style(29, Weight.HEAVY), faded(theme.ink(self.card.suit), strength))


class CardSheet(Sheet):
    """Asks for `count` cards and answers with the last of them, or for at least `fewest` and a tap on OK.

    `taken` cards cannot be picked, so it must hold public cards only.
    """

    def __init__(
        self,
        title: str,
        count: int,
        on_done: Callable[[Cards], object],
        *,
        taken: Collection[Card] = (),
        fewest: int | None = None,
        deck: Collection[Card] = DECK,
        start: Cards = (),
    ) -> None:
        self._row, self._tools = CardRow(height=76, width=250), Row(gap=8, height=TARGET)
        self._erase_key = Button("Erase", self._erase, icon=Icon.ERASE, icon_only=True, kind=Kind.QUIET, width=TARGET)
        self._done = Button("OK", self._finish, kind=Kind.PRIMARY, width=TARGET)
        grid, self._keys = Grid(7 if theme.upright else 13, gap=0), []
        for suit in reversed(Suit):
            cards = [Card(rank, suit) for rank in reversed(RANK_LETTERS)]
            self._keys += [_CardKey(card, partial(self._pick, card)) for card in cards]
            for key in (*self._keys[-len(cards) :], *[Spacer()] * theme.upright):
                grid.add_widget(key)
        if theme.upright:
            super().__init__(title, self._tools, grid, width=DESIGN_WIDTH, beside=[self._row])
        else:
            self._tools.size_hint_x = 2.6
            super().__init__(title, grid, width=DESIGN_WIDTH, beside=[self._row, self._tools])
        self.ask(title, count, on_done, set(deck).difference(taken), start, fewest)

    def ask(
        self,
        title: str,
        count: int,
        on_done: Callable[[Cards], object],
        free: Collection[Card],
        start: Cards,
        fewest: int | None,
        *tools: Widget,
    ) -> None:
        """Ask afresh, with every card still under the same finger."""
        self.heading.text, self._count, self._on_done, self._free = title, count, on_done, free
        self._cards, self._fewest = list(start), count if fewest is None else fewest
        self._rank: int | None = None
        self._tools.replace(*(tools or [Spacer()]), self._erase_key, *[self._done] * (self._fewest < count))
        self._update()

    def turned(self) -> Sheet:
        question = self.heading.text, self._count, self._on_done
        return CardSheet(*question, fewest=self._fewest, deck=self._free, start=self.cards)

    @property
    def cards(self) -> Cards:
        return tuple(self._cards)

    def press(self, key: str) -> bool:
        key, rank, self._rank = key.lower(), self._rank, None
        if key == "backspace" and (self._cards or rank):
            if rank is None:
                self._erase()
        elif key == "enter" and self._done.enabled:
            self._finish()
        elif rank and key in _SUIT_KEYS:
            self._pick(Card(rank, _SUIT_KEYS[key]))
        else:
            self._rank = (_RANK_KEYS | _COURT_KEYS).get(key)
            return self._rank is not None
        return True

    def _is_open(self, card: Card) -> bool:
        return len(self._cards) < self._count and card in self._free and card not in self._cards

    def _pick(self, card: Card) -> None:
        if self._is_open(card):
            self._cards.append(card)
            if len(self._cards) == self._count:
                self._finish()
            else:
                self._update()

    def _erase(self) -> None:
        del self._cards[-1:]
        self._update()

    def _update(self) -> None:
        self._row.show([*self._cards, *[None] * (self._count - len(self._cards))])
        self._done.enabled, self._erase_key.enabled = len(self._cards) >= self._fewest, bool(self._cards)
        for key in self._keys:
            key.enabled = self._is_open(key.card)

    def _finish(self) -> None:
        self.close()
        self._on_done(self.cards)
