"""Naming cards, one tap each."""

from functools import partial

from dealerassist.poker.cards import RANK_LETTERS, Card, Suit
from dealerassist.ui.kit.button import Action, Button, Kind, Tappable
from dealerassist.ui.kit.cards import CardRow
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Grid, Row, Spacer
from dealerassist.ui.kit.offers import OfferButton, Take
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.paint import Painter, sized
from dealerassist.ui.theme import BLACK, DESIGN_WIDTH, SMALL_LABEL, TARGET, Style, Weight, faded, mixed, scaled, theme
from dealerassist.view.offers import AskCards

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
    """It answers with the last of the cards that are asked for, or with fewer and a tap on OK."""

    def __init__(self, take: Take) -> None:
        self._take = take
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
            super().__init__("", self._tools, grid, width=DESIGN_WIDTH, beside=[self._row])
        else:
            self._tools.size_hint_x = 2.6
            super().__init__("", grid, width=DESIGN_WIDTH, beside=[self._row, self._tools])

    def ask(self, asked: AskCards) -> None:
        """Ask afresh, with every card still under the same finger."""
        self.asked, self.cards, self.heading.text = asked, asked.start, asked.title
        self._fewest = asked.count if asked.fewest is None else asked.fewest
        self._rank: int | None = None
        tools = [OfferButton(self._take, offer, style=SMALL_LABEL) for offer in asked.offers] or [Spacer()]
        self._tools.replace(*tools, self._erase_key, *[self._done] if self._fewest < asked.count else ())
        self._update()

    def press(self, key: str) -> bool:
        key, rank, self._rank = key.lower(), self._rank, None
        if key == "backspace" and (self.cards or rank):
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
        return len(self.cards) < self.asked.count and card in self.asked.free and card not in self.cards

    def _pick(self, card: Card) -> None:
        if self._is_open(card):
            self.cards += (card,)
            if len(self.cards) == self.asked.count:
                self._finish()
            else:
                self._update()

    def _erase(self) -> None:
        self.cards = self.cards[:-1]
        self._update()

    def _update(self) -> None:
        self._row.show([*self.cards, *[None] * (self.asked.count - len(self.cards))])
        self._done.enabled, self._erase_key.enabled = len(self.cards) >= self._fewest, bool(self.cards)
        for key in self._keys:
            key.enabled = self._is_open(key.card)

    def _finish(self) -> None:
        self.close()
        self._take(self.asked.then(self.cards))
