"""The practice table. It has an evening of its own, so the real evening is never touched."""

from contextlib import ExitStack, closing

from kivy.uix.widget import Widget
from msgspec.structs import asdict

from dealerassist.camera.simulated import SimulatedFelt
from dealerassist.evening.devices import DeviceOptions
from dealerassist.evening.evening import Evening
from dealerassist.poker.cards import Cards
from dealerassist.shoe.simulated import SimulatedShoe
from dealerassist.ui.context import Context
from dealerassist.ui.demo import lesson
from dealerassist.ui.kit import Action, Button, Icon, Kind
from dealerassist.ui.kit.paint import Box, Drawn, Painter, sized
from dealerassist.ui.page import Page
from dealerassist.ui.table.page import TablePage
from dealerassist.ui.theme import LABEL, TAG, TARGET, mixed, scaled, theme
from dealerassist.view.table.screen import TableView
from dealerassist.view.table.taps import Taps

_SHARED_SETTINGS = ("theme", "four_colour", "left_handed", "voice_level")


class PracticePage(Page):
    has_title_bar = False

    def __init__(self, ui: Context, on_leave: Action | None = None) -> None:
        super().__init__(ui)
        self._leave = on_leave or ui.back
        self._opened = ExitStack()
        self._set_the_table()

    def build(self) -> Widget:
        self.practice.stage.present(self.practice.page)
        return self.practice.stage

    def notice_place(self, *, needs_room: bool) -> Widget | None:
        return self.practice.page.notice_place(needs_room=needs_room)

    def tick(self) -> None:
        self.practice.tick()
        hand = self.practice.table.hand
        if hand is None or self._streets_dealt == len(lesson.STREETS):
            return
        is_due = len(self._board) < hand.board_due if hand.in_play else lesson.is_cards_up(hand)
        if is_due and len(hand.board) == len(self._board):
            street = lesson.STREETS[self._streets_dealt]
            self._streets_dealt += 1
            self._board += street[1:]
            self._shoe.draw(street)
            self._felt.lay_board(self._board)

    def press(self, key: str) -> bool:
        self.practice.press(key)
        return True

    def closed(self) -> None:
        self._opened.close()
        self.ui.voice.hush()

    def _set_the_table(self) -> None:
        self._shoe, self._felt = self._opened.enter_context(closing(SimulatedShoe())), SimulatedFelt()
        self._board: Cards = ()
        self._streets_dealt = 0
        devices = DeviceOptions(
            shoe=self._shoe.shoe(),
            camera=self._felt.camera(),
            voice=self.ui.voice,
            mic=self.ui.devices.microphone,
            remembered=True,
        )
        evening, chosen = self._opened.enter_context(Evening(None, devices)), asdict(self.ui.settings.value)
        evening.settings.change(**{name: chosen[name] for name in _SHARED_SETTINGS})
        self.practice = self._opened.enter_context(closing(Context(evening, self.ui.routes)))
        replies = [evening.do(entry) for entry in lesson.SET_UP]
        self.practice.open(_PracticeTable(self.practice, self._start_again, self._leave))
        self.practice.tell(replies[-1])
        self._shoe.draw(lesson.HOLE_CARDS)

    def _start_again(self) -> None:
        self.closed()
        self._set_the_table()
        self.rebuild()


class _PracticeTable(TablePage):
    def __init__(self, ui: Context, start_again: Action, leave: Action) -> None:
        super().__init__(ui)
        self._start_again, self._leave = start_again, leave

    def corner(self) -> Widget:
        return Button("Start again", self._start_again, kind=Kind.QUIET, icon=Icon.REPEAT, id="again")

    def menu_button(self) -> Widget:
        return Button("Leave", self._leave, kind=Kind.QUIET, icon=Icon.CLOSE, width=102)

    def history(self) -> Widget:
        return _Coach(self)


class _Coach(Drawn):
    """Says what to do next, where the recent actions would be, and rings the thing to tap."""

    def __init__(self, table: TablePage) -> None:
        super().__init__(**sized(None, TARGET))
        self._table = table
        self._ring = _Ring()

    def follow(self, _view: TableView) -> None:
        self._step = lesson.next_step(self._table.ui.table)
        self.redraw()
        taps = self._step.taps
        wanted = taps[0 if self._table.taps == Taps() else -1] if taps else None
        self._ring.circle(self._table.control(wanted))

    def draw(self, paint: Painter) -> None:
        colours = theme.colours
        paint.fill(self.box, mixed(colours.panel, colours.good, 0.16))
        paint.outline(self.box, colours.good, stroke=2)
        tag, words = self.box.inset(scaled(16), 0).split_left(scaled(100))
        paint.text("PRACTICE", tag, TAG, colours.good, "left")
        text = self._step.in_words(listening=self._table.ui.devices.microphone.is_on)
        paint.text(text, words, LABEL, colours.text, "left", lines=2 + theme.upright)


class _Ring(Drawn):
    def circle(self, target: Widget | None) -> None:
        if self.parent is not None:
            self.parent.unbind(pos=self.redraw, size=self.redraw)
            self.parent.remove_widget(self)
        if target is not None:
            target.add_widget(self)
            target.bind(pos=self.redraw, size=self.redraw)
            self.redraw()

    def draw(self, paint: Painter) -> None:
        if self.parent is not None:
            paint.outline(Box(*self.parent.pos, *self.parent.size).inset(-scaled(5)), theme.colours.good, 19, 4)
