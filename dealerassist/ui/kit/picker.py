"""Naming cards in two taps each: the rank, then the suit."""

from collections.abc import Callable, Collection
from functools import partial

from dealerassist.poker.cards import DECK, RANK_LETTERS, Card, Cards, Suit
from dealerassist.ui.kit.button import Action, Button, Kind, Tappable
from dealerassist.ui.kit.cards import CardRow
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Grid, Row
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.paint import Painter, sized
from dealerassist.ui.theme import BLACK, TARGET, Style, Weight, faded, mixed, theme

_RANK_KEYS = {letter.lower(): rank for rank, letter in RANK_LETTERS.items()} | {"0": 10, "1": 14}
# A number pad has no letters: there the suit is a second digit, in the order of the buttons.
_SUIT_KEYS = {suit.letter: suit for suit in Suit} | dict(zip("1234", reversed(Suit), strict=True))
_COURT_KEYS = {"/": 11, "*": 12, "-": 13}


class _SuitButton(Tappable):
    def __init__(self, suit: Suit, on_tap: Action) -> None:
        super().__init__(suit.sign, on_tap, **sized(None, TARGET))
        self.suit = suit

    def draw(self, paint: Painter) -> None:
        paper = mixed(theme.colours.paper, BLACK, 0.15 * self.pressed)
        paint.fill(self.box, faded(paper, 1 if self.enabled else 0.3))
        paint.outline(self.box, theme.colours.line)
        paint.symbol(self.suit.sign, self.box.centre, 46, faded(theme.ink(self.suit), 1 if self.enabled else 0.5))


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
        self._count, self._on_done, self._fewest = count, on_done, count if fewest is None else fewest
        self._free = set(deck) - set(taken)
        self._cards = list(start)
        self._rank: int | None = None
        self._row = CardRow(height=80)
        self._ranks = {
            rank: Button(Card(rank, Suit.CLUBS).face, partial(self._pick_rank, rank), style=Style(32, Weight.HEAVY))
            for rank in reversed(RANK_LETTERS)
        }
        self._suits = [_SuitButton(suit, partial(self._pick_suit, suit)) for suit in reversed(Suit)]
        self._done = Button("OK", self._finish, kind=Kind.PRIMARY)
        erase = Button("Erase", self._erase, icon=Icon.ERASE, icon_only=True, kind=Kind.QUIET)
        keys = Grid(5, (*self._ranks.values(), erase, self._done), gap=8)
        super().__init__(title, self._row, keys, Row(*self._suits, gap=8), width=510)
        self._update()

    def press(self, key: str) -> bool:
        key = key.lower()
        if key == "backspace" and (self._cards or self._rank):
            self._erase()
        elif key == "enter" and self._done.enabled:
            self._finish()
        elif self._rank is not None and key in _SUIT_KEYS:
            self._pick_suit(_SUIT_KEYS[key])
        elif rank := (_RANK_KEYS | _COURT_KEYS).get(key):
            self._pick_rank(rank)
        else:
            return False
        return True

    def _open(self, rank: int | None, suit: Suit) -> bool:
        if rank is None or len(self._cards) >= self._count:
            return False
        return Card(rank, suit) in self._free and Card(rank, suit) not in self._cards

    def _pick_rank(self, rank: int) -> None:
        if self._ranks[rank].enabled:
            self._rank = rank
            self._update()

    def _pick_suit(self, suit: Suit) -> None:
        if self._rank is not None and self._open(self._rank, suit):
            self._cards.append(Card(self._rank, suit))
            self._rank = None
            self._update()
            if len(self._cards) == self._count:
                self._finish()

    def _erase(self) -> None:
        if self._rank is None:
            del self._cards[-1:]
        self._rank = None
        self._update()

    def _update(self) -> None:
        self._row.show([*self._cards, *[None] * (self._count - len(self._cards))])
        self._done.enabled = len(self._cards) >= self._fewest
        for rank, button in self._ranks.items():
            button.selected = rank == self._rank
            button.enabled = any(self._open(rank, suit) for suit in Suit)
        for key in self._suits:
            key.enabled = self._open(self._rank, key.suit)

    def _finish(self) -> None:
        self.close()
        self._on_done(tuple(self._cards))
