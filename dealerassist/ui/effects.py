"""Takes the effects that a view offers, and draws the forms, menus and questions that they lead to."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget
from msgspec import Struct
from msgspec.structs import astuple, replace

from dealerassist.club.commands import Balance, DrawSeats
from dealerassist.poker.refusals import Refusal
from dealerassist.table.entries import Command
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Column, Row, Sheet, Text, TextSheet, side
from dealerassist.ui.kit.keypad import AmountSheet
from dealerassist.ui.kit.offers import action_button, answer, drawn
from dealerassist.ui.kit.picker import CardSheet
from dealerassist.ui.page import Page
from dealerassist.ui.theme import LABEL, theme
from dealerassist.view import offers
from dealerassist.view.forms import Form, Listing, Menu, Offers, Piece
from dealerassist.view.offers import AskAmount, AskCards, Effect, Later, Offer
from dealerassist.voice.voice import SAMPLE

WHO_GOES_WHERE = "Who goes where"
_MOST_CAPTIONED = 4


def take(ui: Context, effect: Effect | None, source: Later | None = None, last: Sheet | None = None) -> bool:
    """False if it was refused. `source` gave the effect, and `last` is the sheet on which it was tapped.

    A run of questions stays on that one sheet, so that quick taps are not taken for a double tap on a new one.
    """
    match effect:
        case tuple():
            return all(take(ui, each, source, last) for each in effect)
        case Command():
            reply = ui.do(effect)
            if isinstance(effect, DrawSeats | Balance) and len(reply.said) > _MOST_CAPTIONED and reply.said[0].spoken:
                # A table that breaks is a list to read out, and too long for the caption.
                lines = [each.caption for each in reply.said]
                if not ui.page.list_moves(lines):
                    ui.show(Sheet(WHO_GOES_WHERE, *map(Text, lines), width=640))
            return not reply.error
        case offers.Attempt(entry):
            if not (reply := ui.evening.do(entry)).error:
                ui.tell(reply)
        case offers.Go():
            ui.go(effect)
        case offers.Keep(settings):
            ui.settings.change(**settings)
            ui.refresh()
        case offers.SetUp():
            ui.keep_set_up(effect)
        case offers.Note(text, is_problem):
            ui.notify(text, problem=is_problem)
        case offers.Speak(sentence):
            ui.voice.hush()
            ui.voice.say([sentence])
        case offers.Sample(text):
            ui.voice.sample(text or SAMPLE)
        case Form() if source and isinstance(page := ui.page, FormPage) and page.form.id == effect.id:
            page.source = source
            page.rebuild()
        case Form() if source:
            ui.open(FormPage(ui, source))
        case Menu():
            (last if isinstance(last, MenuSheet) and last.menu.id == effect.id else MenuSheet(ui)).show(effect, source)
        case AskCards():
            (last if isinstance(last, _CardQuestion) else _CardQuestion(ui)).show(effect, source)
        case offers.AskText(title, then, text, is_name):
            ui.show(TextSheet(title, partial(answer, partial(_take_typed, ui), then), text=text, capitals=is_name))
        case AskAmount():
            ui.show(AmountSheet(effect, partial(take, ui), fractions=effect.is_money or ui.state.has_fractions))
        case _ if callable(effect):
            with ui.refusals_shown():
                return take(ui, effect(ui.scene), effect, last)
            return False
    return True


def _take_typed(ui: Context, effect: Effect | None) -> None:
    """The refusal of the last try has stayed up while this one was typed."""
    if ui.stage.notice:
        ui.stage.notice.close()
    take(ui, effect)


def _take_from(sheet: Sheet, ui: Context, effect: Effect | None) -> None:
    sheet.close()
    take(ui, effect, last=sheet)


class FormPage(Page):
    """Draws the `Form` that its source gives, again whenever that looks different, and stays scrolled as it was."""

    # The id of the button that Enter stands for, if any does.
    default_button: str | None = None

    def __init__(self, ui: Context, source: Later) -> None:
        super().__init__(ui)
        self.source, self._opened_with = source, ui.caption
        self._said: Text | None = None

    def take(self, effect: Effect | None) -> None:
        if not take(self.ui, effect) and self.parent:
            # A switch or a number has moved under the finger, and must go back.
            self.rebuild()

    def build(self) -> Widget:
        self.form, self._look = self._worked_out()
        self.title, self.has_undo = self.form.title, self.form.has_undo
        return self.lay_out(self.form)

    def lay_out(self, form: Form) -> Widget:
        is_list = any(isinstance(each, Listing) for each in form.main)
        sides = [Column(*self.drawn(form.main), fill=True) if is_list else side(*self.drawn(form.main))]
        if form.side:
            # Upright, a column of tabs would push what they open half-way down the screen.
            is_tabs = theme.upright and form.is_side_first
            parts = (replace(each, columns=3) if is_tabs and isinstance(each, Offers) else each for each in form.side)
            sides.insert(not form.is_side_first, side(*self.drawn(parts), width=form.side_width))
        if form.has_undo:
            sides[-1].add(self.said())
        return Column(*self.drawn(form.top), Row(*sides, gap=24, fill=True), gap=16, fill=True)

    def drawn(self, pieces: Iterable[Piece]) -> Iterable[Widget]:
        return drawn(self.take, pieces)

    def said(self) -> Text:
        """What was said before the page opened was about something else."""
        self._said = Text("", LABEL, colour=theme.colours.accent, lines=2)
        return self._said

    def actions(self) -> list[Widget]:
        return [action_button(self.take, offer) for offer in self.form.actions]

    def press(self, key: str) -> bool:
        if button := key == "enter" and self.control(self.default_button):
            button.action()
        return bool(button)

    def rebuild(self) -> None:
        places = [view.scroll_y for view in self._scrolling()]
        self._is_fresh = True
        super().rebuild()
        for view, place in zip(self._scrolling(), places, strict=False):
            view.scroll_y = place

    def refresh(self) -> None:
        is_fresh, self._is_fresh = self._is_fresh, False
        if not is_fresh and self._worked_out()[1] != self._look:
            self.rebuild()
        if self._said and self.ui.caption != self._opened_with:
            self._said.text, self._opened_with = self.ui.caption, ""
        elif self._said:
            self._said.text = ""
        self.tick()

    def _worked_out(self) -> tuple[Form, object]:
        """News from a table that changes nothing here must not take a button from under a finger."""
        scene = self.ui.state
        form = self.source(scene)
        assert isinstance(form, Form)
        return form, (_look_of(form), scene.undoes, scene.redoes, scene.plan, scene.set_up)

    def _scrolling(self) -> list[ScrollView]:
        return [widget for widget in self.walk(restrict=True) if isinstance(widget, ScrollView)]


def _look_of(part: object) -> object:
    if isinstance(part, Offer):
        return part._replace(effect=None), part.effect is None
    part = astuple(part) if isinstance(part, Struct) else part
    return [*map(_look_of, part)] if isinstance(part, tuple | list) else None if callable(part) else part


class MenuSheet(Sheet):
    """Play goes on around it, so it is worked out afresh after each entry, and closes once it no longer applies."""

    def __init__(self, ui: Context) -> None:
        super().__init__("", width=760)
        self._ui, self._hand_number = ui, ui.table.hand_number

    def show(self, menu: Menu, source: Later | None) -> None:
        self.menu, self._source, self._drawn_from = menu, source, self._causes()
        self.heading.text = menu.title
        self.body.replace(*drawn(partial(_take_from, self, self._ui), menu.parts))
        self._ui.show(self)

    def refresh(self) -> None:
        ui = self._ui
        if ui.table.hand_number != self._hand_number and not self.menu.lasting:
            self.close()
        elif self._source and self._drawn_from != self._causes():
            now = None
            with suppress(Refusal):
                now = self._source(ui.scene)
            if isinstance(now, Menu) and now.id == self.menu.id:
                self.show(now, self._source)
            elif now is None or isinstance(now, Menu):
                self.close()

    def turned(self) -> Sheet:
        (twin := MenuSheet(self._ui)).show(self.menu, self._source)
        return twin

    def _causes(self) -> object:
        state = self._ui.state
        return state.ledger, state.books, state.set_up


class _CardQuestion(CardSheet):
    """Goes away if a device reads a card first, or the next hand starts, lest its answer land in the wrong place."""

    def __init__(self, ui: Context) -> None:
        super().__init__(partial(_take_from, self, ui))
        self._ui = ui

    def show(self, asked: AskCards, source: Later | None) -> None:
        self._source, self._hand_number = source, self._ui.table.hand_number
        self.ask(asked)
        self._ui.show(self)

    def turned(self) -> Sheet:
        (twin := _CardQuestion(self._ui)).show(replace(self.asked, start=self.cards), self._source)
        return twin

    def refresh(self) -> None:
        if self._source:
            now = self._source(self._ui.scene)
            is_same = isinstance(now, AskCards) and now.id == self.asked.id
            if not is_same or self._ui.table.hand_number != self._hand_number:
                self.close()
