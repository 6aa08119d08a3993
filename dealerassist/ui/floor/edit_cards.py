"""Correcting cards, and who won."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget
from msgspec.structs import replace

from dealerassist.poker.cards import Card, Cards
from dealerassist.table import entries
from dealerassist.table.entries import Fact
from dealerassist.ui.floor.edit import Edit
from dealerassist.ui.floor.menu import Option, heading
from dealerassist.ui.floor.winners import WinnersSheet
from dealerassist.ui.kit.button import Action, Tappable
from dealerassist.ui.kit.cards import ASPECT, draw_card
from dealerassist.ui.kit.layout import Row, Spacer
from dealerassist.ui.kit.paint import Painter, sized
from dealerassist.ui.kit.picker import CardSheet
from dealerassist.ui.theme import TARGET


class _CardButton(Tappable):
    def __init__(self, card: Card, on_tap: Action) -> None:
        super().__init__(card.label, on_tap, **sized(TARGET, TARGET / ASPECT))
        self._card = card

    def draw(self, paint: Painter) -> None:
        draw_card(paint, self._card, self.box, marked=self.pressed)


def cards(edit: Edit) -> Iterator[Widget]:
    if held := _held(edit.line.entry):
        yield heading("Tap the card that is wrong")
        yield Row(*(_CardButton(card, partial(_ask_cards, edit, (card,))) for card in held), Spacer(), gap=8)


def options(edit: Edit) -> Iterator[Option]:
    entry = edit.line.entry
    if len(held := _held(entry)) > 1:
        yield Option("Change them all", partial(_ask_cards, edit, held))
    if isinstance(entry, entries.Award):
        yield Option("Another winner", partial(ask_winner, edit))
    elif isinstance(entry, entries.Show):
        yield from edit.offer("Mucked", entries.Muck(entry.seat))


def ask_winner(edit: Edit) -> None:
    edit.ui.show(WinnersSheet(edit.ui, "Who should have had the pot?", edit.line.before, edit.make))


def _held(entry: Fact) -> Cards:
    if isinstance(entry, entries.UpCard):
        return (entry.card,)
    return entry.cards if isinstance(entry, entries.Board | entries.Show) else ()


def _ask_cards(edit: Edit, wrong: Cards) -> None:
    entry, hand = edit.line.entry, edit.page.table.hand
    if hand is None:
        return

    def enter(right: Cards) -> None:
        swaps = dict(zip(wrong, right, strict=True))
        if isinstance(entry, entries.UpCard):
            edit.make(replace(entry, card=right[0]))
        else:
            edit.make(replace(entry, cards=tuple(swaps.get(card, card) for card in _held(entry))))

    title = f"In place of {' '.join(card.label for card in wrong)}"
    taken = {*hand.public_cards, *_held(entry)}.difference(wrong)
    edit.ui.show(CardSheet(title, len(wrong), enter, taken=taken, deck=hand.game.deck))
