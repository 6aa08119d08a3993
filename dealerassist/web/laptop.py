"""The app in its own window: it asks once what the club has, and after that opens on the tablets' codes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from kivy.base import EventLoop
from kivy.uix.widget import Widget

from dealerassist.commands.state import Role
from dealerassist.ui.context import Context
from dealerassist.ui.effects import take
from dealerassist.ui.home import ask_to_quit
from dealerassist.ui.kit import Button, Column, Icon, Row, aside
from dealerassist.ui.kit.button import Action
from dealerassist.ui.kit.paint import Box, Painter
from dealerassist.ui.page import Page
from dealerassist.ui.tablets import CodePage, LinkPage
from dealerassist.ui.theme import BODY, TITLE, scaled, theme
from dealerassist.view.forms import Menu, choice, remark
from dealerassist.view.offers import Destination, Effect, Go, Scene
from dealerassist.view.plan.set_up import ending_tonight
from dealerassist.web.page import TabletPage
from dealerassist.web.serving import Serving


@contextmanager
def open_on_laptop(ui: Context, serving: Serving) -> Iterator[None]:
    def moved() -> None:
        serving.take_back()
        _show_codes(ui, serving)
        ui.notify("This computer has a new address, so each tablet must scan its code again.", problem=True)

    def keep_open(*_: object, **__: object) -> bool:
        """Closing the window would stop every table."""
        if is_in_use := bool(serving.server):
            serving.take_back()
            ask_to_quit(ui)
        return is_in_use

    serving.on_moved = moved
    EventLoop.window.bind(on_request_close=keep_open)
    ui.stage.more_pages.append(("What the club has", Icon.LAPTOP, partial(EquipmentPage, serving=serving)))
    is_settled = serving.server or ui.is_under_way or ui.state.role is not Role.LONE_TABLE
    if ui.room.settings.value.served_tables is None and not is_settled:
        ui.open(EquipmentPage(ui, serving))
    else:
        _show_codes(ui, serving)
    try:
        yield
    finally:
        EventLoop.window.unbind(on_request_close=keep_open)


def _show_codes(ui: Context, serving: Serving) -> None:
    if isinstance(ui.page, LinkPage | CodePage):
        return
    if ui.room.served_tables:
        ui.open(LinkPage(ui))
    elif serving.server:
        ui.open(TabletPage(ui, serving))


class EquipmentPage(Page):
    title = "What does the club have?"

    def __init__(self, ui: Context, serving: Serving) -> None:
        super().__init__(ui)
        self._serving, self.has_back = serving, ui.room.settings.value.served_tables is not None

    def build(self) -> Widget:
        counts = {count: f"{count} tables" for count in range(2, 10)}
        parts = [choice("tables", counts, None, self._several, columns=4), remark("You can add more at the desk.")]
        how_many = Menu("tables", "How many?", parts)
        answers = (
            ("This screen", Icon.LAPTOP, "The dealer uses this computer.", self._one_table(False)),
            ("One tablet", Icon.TABLET, "The dealer has an iPad or an Android tablet.", self._one_table(True)),
            ("Several tables", Icon.TABLES, "Each has a tablet, and this is the desk.", how_many),
        )
        tiles = (_Answer(label, partial(take, self.ui, then), icon, note) for label, icon, note, then in answers)
        remembered = aside("The answer is kept for next week. To change it, tap Menu, then What the club has.", BODY)
        return Column(Row(*tiles, gap=20, fill=True), remembered, gap=16, fill=True)

    def _one_table(self, on_a_tablet: bool) -> Effect:
        keep = partial(self._keep, 0, on_a_tablet)
        if self.ui.state.role is Role.LONE_TABLE:
            return keep
        return partial(ending_tonight, True, "Leave the room?", (Go(Destination.LEAVE_ROOM), keep))

    def _several(self, count: int) -> Effect:
        keep = partial(self._keep, count, True)
        if self.ui.state.role is Role.DESK:
            return keep
        return partial(ending_tonight, self.ui.is_under_way, "Become the desk?", (Go(Destination.HOST, (None,)), keep))

    def _keep(self, tables: int, is_served: bool, _scene: Scene) -> None:
        ui = self.ui
        ui.room.serve_tables(tables)
        ui.go(Go(Destination.FIRST_PAGE))
        self._serving.switch(is_served)
        _show_codes(ui, self._serving)


class _Answer(Button):
    def __init__(self, label: str, on_tap: Action, icon: Icon, note: str) -> None:
        super().__init__(label, on_tap, icon=icon, note=note, height=None)

    def draw(self, paint: Painter) -> None:
        ink, (x, y), width = self.draw_face(paint), self.box.centre, self.width - scaled(48)
        paint.symbol(self.icon, (x, y + scaled(66)), 120, theme.colours.accent)
        paint.text(self.label, Box.around(x, y - scaled(36), width, scaled(50)), TITLE, ink)
        paint.text(self.note, Box.around(x, y - scaled(100), width, scaled(64)), BODY, theme.colours.muted, lines=2)
