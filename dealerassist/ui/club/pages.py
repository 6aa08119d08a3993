"""The forms that need more than drawing: set-up, the first page after a restart, the clock and an earlier evening."""

from functools import partial

from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget
from msgspec.structs import replace

from dealerassist.commands.controls import CarryOn
from dealerassist.health import Light
from dealerassist.storage.notes import day_of
from dealerassist.ui.context import Context
from dealerassist.ui.doctor.voice_page import NaturalVoiceButton
from dealerassist.ui.effects import FormPage, take
from dealerassist.ui.kit import Column, Panel, Row, Scroll, Spacer, Tappable, Text, aside, side
from dealerassist.ui.kit.paint import Painter
from dealerassist.ui.table.felt import Felt
from dealerassist.ui.table.status import StatusLights, in_use, with_battery
from dealerassist.ui.theme import DISPLAY, HEADING, SMALL, TARGET, TITLE, Style, Weight, faded, scaled, theme
from dealerassist.view.books import clock
from dealerassist.view.books.players import players_form
from dealerassist.view.club.standings import mending_form
from dealerassist.view.forms import Form
from dealerassist.view.offers import BLANK, Destination, Go
from dealerassist.view.plan.set_up import set_up_form

_BRIEF_SECONDS = 300


class SetupPage(FormPage):
    default_button = "start"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui, lambda scene: set_up_form(ui.is_under_way, ui.settings.value.dealer_chair, scene))
        self.has_back = bool(ui.table.seats)

    def lay_out(self, form: Form) -> Widget:
        self._lights, self._trouble = StatusLights(self.ui, height=36), aside("")
        self._voice = [NaturalVoiceButton(self.ui)] if self.ui.voice.offers_natural else []
        lights = self._readings = Scroll(self._lights, self._trouble, gap=0)
        choices = side(*self.drawn(form.main))
        if theme.upright:
            offers = self.drawn(replace(each, columns=3) for each in form.side)
            readiness = Column(Row(lights, *self._voice, height=TARGET), *offers)
        else:
            readiness = Panel(lights, *self._voice, *self.drawn(form.side), padding=16, width=400, fill=True)
        return Column(*self.drawn(form.top), Row(choices, readiness, gap=16, fill=True), gap=16, fill=True)

    def notice_place(self, *, needs_room: bool) -> Widget | None:
        return None if needs_room else self._readings

    def tick(self) -> None:
        healths = in_use(with_battery(self.ui))
        self._lights.show(healths)
        self._trouble.text = " ".join(str(each) for each in healths.values() if each.light is not Light.READY)
        for button in self._voice:
            button.tick()


class RecoveryPage(FormPage):
    has_back, default_button = False, "resume"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui, partial(clock.after_restart, ui.keeper.was_interrupted, ui.keeper.time_off, False))

    def lay_out(self, form: Form) -> Widget:
        felt = Felt(self.ui.settings.value.dealer_chair)
        felt.show(self.ui.table)
        return Column(felt, *self.drawn(form.main), fill=True)

    def resume_if_brief(self) -> None:
        """A server that was only restarted asks nothing, and its clock loses no time."""
        keeper = self.ui.keeper
        off = keeper.time_off if keeper.was_interrupted else self.ui.idle_seconds
        if off is not None and off < _BRIEF_SECONDS:
            self.take((CarryOn(count_time_off=True), Go(Destination.HOME)))


class ClockPage(FormPage):
    """Large enough for the room."""

    def __init__(self, ui: Context) -> None:
        super().__init__(ui, clock.clock_form)

    def lay_out(self, form: Form) -> Widget:
        colours, time = theme.colours, Style(130 if theme.upright else 190, Weight.HEAVY)
        looks = (TITLE, colours.accent), (time, colours.text), (DISPLAY, colours.text), (HEADING, colours.muted)
        self._face = [Text("", style, colour=colour, align="center", lines=1) for style, colour in looks]
        if form.main:
            return super().lay_out(form)
        face = Panel(Spacer(), *self._face, Spacer(), height=380, fill=not (theme.upright and form.side))
        return Row(face, side(*self.drawn(form.side), width=440), gap=24, fill=True) if form.side else face

    def tick(self) -> None:
        face = clock.face(self.ui.state, starts_at_deal=self.ui.keeper.note.starts_at_deal)
        for text, words in zip(self._face, face, strict=True):
            text.text = words


class _MendingPage(FormPage):
    """While it is open, every page and menu is about that evening."""

    def __init__(self, ui: Context, evening: int) -> None:
        started = next(each.started for each in ui.journal.evenings() if each.id == evening)
        super().__init__(ui, partial(mending_form, day_of(started)))
        ui.mending = evening

    def closed(self) -> None:
        self.ui.mending = None


def open_evening(ui: Context, evening: int) -> None:
    ui.open(FormPage(ui, players_form) if evening == ui.journal.evening else _MendingPage(ui, evening))


class ClockCorner(Tappable):
    """The clock in the corner of the table."""

    offer = ObjectProperty(BLANK)

    def __init__(self, ui: Context) -> None:
        super().__init__("", lambda: take(ui, self.offer.effect), "offer")
        self._ui = ui
        self.tick()

    def tick(self) -> None:
        self.offer = clock.corner(self._ui.state)
        self.enabled = self.offer.effect is not None
        self.id, self.label = self.offer.id, self.offer.label if self.enabled else ""

    def draw(self, paint: Painter) -> None:
        colours, offer = theme.colours, self.offer
        if self.enabled:
            paint.fill(self.box, self.shaded(colours.panel))
            paint.outline(self.box, colours.accent if offer.selected else faded(colours.text, 0.13))
        inside = self.box.inset(scaled(10))
        top, bottom = inside.split_top(inside.height * 0.56)
        paint.text(offer.value, top, HEADING, colours.text)
        paint.text(offer.note, bottom, SMALL, colours.accent if offer.selected else colours.muted)
