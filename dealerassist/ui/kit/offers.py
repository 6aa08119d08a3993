"""Draws the offers and other parts of a view's menus and forms."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from dealerassist.poker.cards import Card
from dealerassist.ui.kit.button import Button
from dealerassist.ui.kit.cards import draw_cards
from dealerassist.ui.kit.chips import draw_chips
from dealerassist.ui.kit.controls import Stepper, Toggle
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Column, Field, Grid, Panel, Row, Spacer
from dealerassist.ui.kit.lists import Item, ItemList
from dealerassist.ui.kit.paint import Box, Painter, text_width
from dealerassist.ui.kit.text import Text, heading, small_heading
from dealerassist.ui.lettering import set_text
from dealerassist.ui.theme import BODY, DISPLAY, HEADING, LABEL, SMALL, TARGET, Style, faded, scaled, theme
from dealerassist.view import forms
from dealerassist.view.forms import Offers, Piece, Tone, Words
from dealerassist.view.offers import BLANK, Effect, Kind, Offer

Take = Callable[[Effect | None], object]

_ICONS = {"undo": Icon.UNDO, "redo": Icon.REDO, "menu": Icon.MENU, "practice": Icon.CARDS, "members": Icon.FOLDER}
_ICONS |= {"start": Icon.PLAY, "run": Icon.PLAY, "pause": Icon.PAUSE, "level-back": Icon.BACK, "level-on": Icon.NEXT}
_ICONS |= {"add": Icon.PLUS, "hear": Icon.SOUND}
UNDO_WIDTH = 190
_WHAT_IS_UNDONE = Style(14)


class OfferButton(Button):
    """It stays in its place while its offer changes. `looks` are as for a `Button`."""

    def __init__(self, take: Take, offer: Offer = BLANK, **looks: Any) -> None:
        super().__init__("", lambda: take(self.offer.effect), **looks)
        self.show(offer)

    def show(self, offer: Offer) -> None:
        self.offer, self.id, self.enabled = offer, offer.id, offer.effect is not None
        self.label, self.kind, self.selected = offer.label, offer.kind, offer.selected
        self.note = offer.value or offer.note
        if offer.value:
            self._style, self._note_style = SMALL, HEADING

    def draw(self, paint: Painter) -> None:
        picture, (x, y) = self.offer.picture, self.center
        if not self.label:
            paint.text(self.note, self.box, SMALL, faded(theme.colours.muted, 0.6))
        elif picture is None:
            super().draw(paint)
        elif isinstance(picture, Card):
            draw_cards(paint, [picture], self.box.inset(scaled(2 * self.pressed)))
        else:
            ink = self.draw_face(paint)
            draw_chips(paint, picture, (x, y + scaled(20)), 44)
            paint.text(self.label, Box.around(x, y - scaled(22), self.width - scaled(10), 0), LABEL, ink)


class UndoButton(OfferButton):
    """Undo or Redo, over what it would do. Redo keeps its place while it is not shown, so that nothing moves."""

    def show(self, offer: Offer) -> None:
        super().show(offer)
        self.opacity = float(self.enabled or offer.id != "redo")

    def draw(self, paint: Painter) -> None:
        if not self.opacity:
            return
        ink, inside = self.draw_face(paint, is_dim=self.kind is Kind.QUIET), self.box.inset(scaled(5), scaled(3))
        wrapped = set_text(self.note, scaled(_WHAT_IS_UNDONE.size), _WHAT_IS_UNDONE.weight, round(inside.width), 3)
        lines = len(wrapped.lines) if self.note else 0
        name, note = inside.inset(0, (inside.height - scaled(28 + 18 * lines)) / 2).split_top(scaled(28))
        icon, words = Box.around(*name.centre, text_width(self.label, LABEL) + scaled(28), 0).split_left(scaled(28))
        paint.symbol(_ICONS.get(self.id, Icon.UNDO), (icon.x + scaled(11), icon.y), 22, ink)
        paint.text(self.label, words, LABEL, ink)
        paint.text(self.note, note, _WHAT_IS_UNDONE, faded(ink, 0.82), lines=lines)


def action_button(take: Take, offer: Offer) -> OfferButton:
    """For a page's title bar, as wide as its words need."""
    if offer.id == "undo":
        return UndoButton(take, offer, width=UNDO_WIDTH)
    width = text_width(offer.label, LABEL) / theme.scale + 50 + 40 * (offer.id in _ICONS)
    least = 230 if offer.kind is Kind.PRIMARY else 150
    return OfferButton(take, offer, icon=_ICONS.get(offer.id), width=max(width, least))


def drawn(take: Take, parts: Iterable[Piece]) -> Iterator[Widget]:
    """The one renderer, for menus and forms alike."""
    for part in parts:
        match part:
            case Words() if part.text or part.lines:
                yield _text(part)
            case Offers() if part.shown:
                if part.heading:
                    yield small_heading(part.heading)
                cells = [OfferButton(take, offer, icon=_ICONS.get(offer.id)) for offer in part.shown]
                blanks = [Spacer(height=TARGET) for _ in range(part.columns - len(cells))]
                yield Grid(part.columns, cells + blanks, gap=8)
            case forms.Switch(id, label, on, then, note):
                toggle = Toggle(label, on, partial(answer, take, then), note=note)
                toggle.id = id
                yield toggle
            case forms.Number(id, steps, value, then, show):
                yield Stepper(id, steps, value, partial(answer, take, then), show=show, width=None)
            case forms.Labelled(name, control, note, width):
                yield Field(name, Column(*drawn(take, [control]), width=width), note)
            case forms.Group(name, inside):
                yield Panel(*[heading(name)] if name else (), *drawn(take, inside), padding=16)
            case forms.Abreast(inside):
                yield Row(*drawn(take, inside))
            case forms.Glossary(lines):
                rows = (Row(Text(name, LABEL, colour=theme.colours.accent, width=240), Text(it)) for name, it in lines)
                yield Panel(*rows, gap=12 if lines[8:] else 26, padding=24)
            case forms.Listing(offers, of_people):
                yield ItemList(_item(take, offer, is_person=of_people) for offer in offers)


def _item(take: Take, offer: Offer, *, is_person: bool) -> Item:
    icon = (Icon.PLUS if offer.kind is Kind.QUIET else Icon.PERSON) if is_person else None
    tap = None if offer.effect is None else partial(take, offer.effect)
    return Item(offer.label, offer.note, offer.value, tap, icon, offer.selected, offer.id)


def answer(take: Take, then: Callable[[Any], Effect | None], value: object) -> None:
    """It is worked out as it is taken, so that a refusal is shown like any other."""
    take(lambda _: then(value))


def _text(words: Words) -> Widget:
    colours = theme.colours
    style, colour = {
        Tone.PLAIN: (BODY, colours.text),
        Tone.ASIDE: (SMALL, colours.muted),
        Tone.LARGE: (HEADING, colours.text),
        Tone.HUGE: (DISPLAY, colours.text),
        Tone.PROBLEM: (BODY, colours.bad),
        Tone.OUTCOME: (LABEL, colours.accent),
    }[words.tone]
    text = Text(words.text, style, colour=colour, lines=words.lines)
    return Row(text, Text(words.value, style, align="right", lines=1, width=170)) if words.value else text
