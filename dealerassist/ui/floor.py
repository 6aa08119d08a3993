"""The floor's own pages: Hold, the all-in helper, and the count once the clock is called."""

from collections.abc import Iterable
from functools import partial
from time import monotonic
from typing import Any

from kivy.clock import Clock
from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from dealerassist.announce import rulebook
from dealerassist.announce.log import LogLine, Mark
from dealerassist.commands.controls import Repeat
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat
from dealerassist.ui.context import Context
from dealerassist.ui.effects import take
from dealerassist.ui.kit import Button, Icon, ItemList, Kind, Scroll, Tappable
from dealerassist.ui.kit.keypad import Keypad
from dealerassist.ui.kit.layout import Column, Floating, Grid, Panel, Row, Spacer, handed
from dealerassist.ui.kit.offers import OfferButton, Take, drawn
from dealerassist.ui.kit.paint import Box, Painter
from dealerassist.ui.kit.text import Text, aside, small_heading
from dealerassist.ui.page import Page
from dealerassist.ui.theme import BODY, DISPLAY, HEADING, LABEL, SMALL, SMALL_LABEL, TAG, TARGET, faded, scaled, theme
from dealerassist.view.floor import all_ins, hold
from dealerassist.view.floor.countdown import countdown
from dealerassist.view.floor.hold import LogItem
from dealerassist.view.forms import Offers
from dealerassist.view.offers import Effect


class HoldPage(Page):
    """The voice stops, and the floor reads the hand as it was entered and rules on it."""

    title = "Hold"
    has_back, has_undo = False, True

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._held_at, ui.evening.holding = ui.table.hand, True
        ui.voice.hush()
        self._shows_last = False
        self._shown: object = None

    def actions(self) -> list[Widget]:
        self._tabs = [
            Button("This hand", partial(self._turn_to, last=False)),
            Button("Previous hand", partial(self._turn_to, last=True)),
        ]
        return [Row(*self._tabs, gap=6, width=386), Button("Play on", self.ui.back, kind=Kind.PRIMARY, width=220)]

    def build(self) -> Widget:
        self._log, self._side, self._shown = _LogList(), Column(width=400, fill=True), None
        return Row(*handed(self._log, self._side), gap=12, fill=True)

    def refresh(self) -> None:
        scene, taken = self.ui.scene, partial(take, self.ui)
        last = hold.last_hand(scene)
        page = last if last and self._shows_last else scene.ledger.current
        self._tabs[0].selected, self._tabs[1].selected = page is not last, page is last
        self._tabs[1].enabled = last is not None
        if page is self._shown:
            return
        self._shown = page
        self._log.show_log(hold.log_items(page), taken)
        position, rule = rulebook.position(page.table)
        stands = small_heading("Where it stands"), Text(position)
        words = Scroll(small_heading("The rule"), Text(rule, LABEL), Spacer(height=8), *stands, gap=6)
        rulings = Offers(list(hold.rulings(scene, page)), columns=3 if theme.upright else 1)
        self._side.replace(Panel(words, fill=True), *drawn(taken, [rulings]))

    def press(self, key: str) -> bool:
        if key == "escape":
            self.ui.back()
        return key == "escape"

    def closed(self) -> None:
        """The position is spoken, if the floor has changed it."""
        evening = self.ui.evening
        evening.holding = False
        if evening.table.hand != self._held_at:
            self.ui.voice.say(evening.do(Repeat()).speech)

    def _turn_to(self, *, last: bool) -> None:
        self._shows_last = last
        self.ui.stage.close_sheet()
        self.refresh()


class _LogRow(Tappable):
    # Kivy lends a row from one list to the next, so it redraws even for an equal item.
    item = ObjectProperty(LogItem(LogLine(0, "", Mark.ENTERED)), force_dispatch=True)

    take: Take

    def __init__(self) -> None:
        super().__init__("", lambda: self.take(self.item.effect), "item")

    def on_item(self, _row: object, item: LogItem) -> None:
        self.id = f"entry-{item.line.record_id}"
        self.label, self.enabled = item.line.text, item.effect is not None

    def draw(self, paint: Painter) -> None:
        colours, (line, rule, _) = theme.colours, self.item
        face = colours.raised if self.enabled else colours.panel
        paint.fill(self.box, self.shaded(face))
        paint.outline(self.box, colours.bad if line.mark is Mark.CONFLICT else faded(colours.line, 0.5))
        mark, words = self.box.inset(scaled(14), scaled(5)).split_left(scaled(132))
        self._draw_mark(paint, line, Box.around(mark.x + scaled(59), mark.centre[1], scaled(118), scaled(28)))
        ink = colours.text if self.enabled else colours.muted
        if rule:
            words, beneath = words.split_top(scaled(34))
            paint.text(rule, beneath, SMALL._replace(size=16), colours.muted, "left", lines=2)
        paint.text(line.text, words, LABEL, ink, "left", lines=1 if rule else 2)

    def _draw_mark(self, paint: Painter, line: LogLine, box: Box) -> None:
        colours = theme.colours
        inks = {
            Mark.ASSUMED: colours.accent,
            Mark.SENSED: colours.good,
            Mark.CORRECTED: colours.text,
            Mark.CONFLICT: colours.bad,
        }
        ink = colours.bad if line.is_ruling else inks.get(line.mark, colours.muted)
        paint.outline(box, ink, 14, 1.5)
        name = "ruling" if line.is_ruling and line.mark is Mark.ENTERED else line.mark.value
        paint.text(name.upper(), box.inset(scaled(6), scaled(3)), TAG, ink)


class _LogList(ItemList):
    """It opens at the end, as a dispute is usually about what has just happened."""

    def __init__(self) -> None:
        super().__init__()
        self.layout_manager.viewclass = _LogRow
        self.bind(height=self._show_end)
        self.layout_manager.bind(height=self._show_end)

    def show_log(self, items: Iterable[LogItem], take: Take) -> None:
        self.data: list[dict[str, Any]] = [{"item": item, "take": take} for item in items]

    def _show_end(self, *_: object) -> None:
        self.scroll_y = float(self.layout_manager.height <= self.height)


class AllInPage(Page):
    title = "Chips in front of each seat"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._draft = all_ins.first_draft(ui.scene)

    def build(self) -> Widget:
        view = all_ins.helper(self.ui.scene, self._draft)
        self._seats = [OfferButton(self._take, style=SMALL, note_style=HEADING) for _ in view.seats]
        self._marks = [OfferButton(self._take) for _ in view.marks]
        self._outcome, self._asking = Text("", BODY, colour=theme.colours.accent), Text("", HEADING, lines=1)
        self._keypad = Keypad(self._typed, fractions=self.ui.scene.has_fractions)
        grid = Grid(5 if theme.upright else 3, self._seats, gap=8)
        seats = Column(aside(view.about), grid, Panel(Scroll(self._outcome), fill=True), gap=14, fill=True)
        keys = Panel(self._asking, self._keypad, Row(*self._marks, gap=8), gap=8, padding=12, width=500)
        return Row(*handed(seats, keys), gap=24, fill=True)

    def actions(self) -> list[Widget]:
        self._finish = OfferButton(self._take, width=230)
        return [self._finish]

    def press(self, key: str) -> bool:
        return self._keypad.press(key)

    def refresh(self) -> None:
        view = all_ins.helper(self.ui.scene, self._draft)
        buttons, offers = (*self._seats, *self._marks, self._finish), (*view.seats, *view.marks, view.finish)
        for button, offer in zip(buttons, offers, strict=True):
            button.show(offer)
        self._asking.text, self._outcome.text = f"Seat {self._draft.seat}", view.outcome

    def _typed(self, amount: Chips | None) -> None:
        self._draft = self._draft.with_bet(amount)
        self.refresh()

    def _take(self, effect: Effect | None) -> None:
        ui = self.ui
        if isinstance(effect, all_ins.ChipsInFront):
            self._draft = effect
            self._keypad.show("")
            self.refresh()
            return
        ui.back()
        # The steps are spoken one at a time instead.
        if not ui.do(self._draft.entry, in_silence=True).error:
            take(ui, all_ins.first_step)


class Countdown(Floating):
    def __init__(self, ui: Context, seat: Seat) -> None:
        self._ui, self._seat, self._page, self._called_at, self._began = ui, seat, ui.page, ui.table, monotonic()
        self._figure = Text("", DISPLAY, align="center", lines=1, width=72)
        self._stop = Button("Stop the clock", self.close, icon=Icon.CLOSE, icon_only=True, width=TARGET)
        self._row = Row(gap=6, height=TARGET)
        super().__init__(self._row, width=340)
        self.pos_hint, self.padding = {}, (scaled(6), 0)
        self.edge = theme.colours.accent
        for other in [child for child in ui.stage.children if isinstance(child, Countdown)]:
            other.close()
        ui.stage.add_widget(self)
        self._tick(0)
        Clock.schedule_interval(self._tick, 0.1)

    def _tick(self, _elapsed: float) -> bool:
        """False stops the ticks."""
        view = countdown(self._ui.scene, self._seat, self._called_at, monotonic() - self._began)
        if view is None or self.parent is None or self._page.parent is None:
            self.close()
            return False
        # It lies where a notice would, so it hides no seat, no amount and no control.
        place = self._page.notice_place(needs_room=False)
        self.width = place.width if place else scaled(340)
        self.center = place.center if place else (self.parent.center_x, self.height)
        if view.figure != self._figure.text:
            self._figure.text = view.figure
            offers = [OfferButton(self._take, offer, style=SMALL_LABEL) for offer in view.offers]
            self._row.replace(self._figure, *offers or [Text(view.words, SMALL, lines=2), self._stop])
            if view.spoken:
                self._figure.colour = theme.colours.bad
                self._ui.voice.say([view.spoken])
        return True

    def _take(self, effect: Effect | None) -> None:
        self.close()
        take(self._ui, effect)
