"""The desk: every table at a glance, the clock, and whatever needs seeing to."""

from collections.abc import Sequence
from functools import partial

from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from dealerassist.ui.context import Context
from dealerassist.ui.effects import WHO_GOES_WHERE, FormPage, take
from dealerassist.ui.kit import Button, Column, Grid, Kind, Panel, Row, Scroll, Tappable, Text, heading, side
from dealerassist.ui.kit.light import draw_light
from dealerassist.ui.kit.offers import OfferButton
from dealerassist.ui.kit.paint import Box, Painter
from dealerassist.ui.theme import HEADING, SMALL, faded, scaled, theme
from dealerassist.view.books import clock, desk
from dealerassist.view.books.desk import TableCard
from dealerassist.view.forms import Form
from dealerassist.view.offers import Destination, Go, Offer

_HEAD, _LINE, _ROWS = 62, 30, 5


class TableTile(Tappable):
    card = ObjectProperty(TableCard())

    def __init__(self, ui: Context, card: TableCard) -> None:
        menu = partial(take, ui, partial(desk.table_menu, card.number))
        height = scaled(_HEAD + _ROWS * _LINE + 36)
        super().__init__(f"Table {card.number}", menu, "card", size_hint_y=None, height=height)
        self.card, self.id = card, f"table-{card.number}"

    def draw(self, paint: Painter) -> None:
        colours, card = theme.colours, self.card
        paint.fill(self.box, self.shaded(colours.panel))
        paint.outline(self.box, faded(colours.line, 0.7))
        head, names = self.box.inset(scaled(16), scaled(14)).split_top(scaled(_HEAD))
        title, link = head.split_top(scaled(32))
        paint.text(card.title, title, HEADING, colours.text, "left")
        light, words = link.split_left(scaled(28))
        draw_light(paint, card.light, (light.x + scaled(10), light.centre[1]), 20)
        paint.text(card.link, words, SMALL, colours.muted, "left")
        top, width, height = names.top - scaled(8), names.width / 2, scaled(_LINE)
        for place, (seat, name) in enumerate(card.seats[: 2 * _ROWS]):
            column, row = divmod(place, _ROWS)
            line = Box(names.x + column * width, top - height * (row + 1), width, height)
            number, who = line.split_left(scaled(26))
            paint.text(seat, number, SMALL, colours.accent, "left")
            paint.text(name, who.inset(scaled(2), 0), SMALL, colours.text, "left")


class DeskPage(FormPage):
    has_back = False

    def __init__(self, ui: Context) -> None:
        super().__init__(ui, desk.desk_form)
        self._moves: Sequence[str] = ()
        self._seating: object = None

    def list_moves(self, lines: Sequence[str]) -> bool:
        """Above the tables, where it covers nothing. It stays until it is closed or the seating changes again."""
        self._moves, self._seating, self._opened_with = lines, self._seats(), self.ui.caption
        self.rebuild()
        return True

    def _seats(self) -> object:
        return {each.id: each.chair for each in self.ui.books.still_in}

    def _listed_moves(self) -> list[Widget]:
        if not self._moves or self._seating != self._seats():
            return []
        close = Button("Close", partial(self.list_moves, ()), kind=Kind.QUIET, width=150)
        return [Panel(Row(heading(WHO_GOES_WHERE), close), *map(Text, self._moves), gap=4, padding=16)]

    def lay_out(self, form: Form) -> Widget:
        self._tiles: dict[int, TableTile] = {}
        self._shown: object = None
        self._grid, self._clock, self._run = Grid(2), OfferButton(self.take), OfferButton(self.take, width=150)
        tables = Column(Scroll(*self._listed_moves(), *self.drawn(form.main), self._grid), self.said(), fill=True)
        return Row(tables, side(Row(self._clock, self._run), *self.drawn(form.side), width=440), gap=24, fill=True)

    def tick(self) -> None:
        scene, online = self.ui.state, self.ui.room.online
        face = clock.face(scene)
        self._clock.show(Offer("clock", face.name, Go(Destination.CLOCK), value=f"{face.time}   {face.blinds}"))
        is_forgotten = not scene.clock.running and any(each.in_hand for each in scene.books.reports)
        self._run.show(clock.run_or_pause(scene)._replace(kind=Kind.PRIMARY if is_forgotten else Kind.PLAIN))
        was_shown, self._shown = self._shown, (scene.books, online)
        if self._shown == was_shown:
            return
        cards = desk.tables(scene.books, online)
        if [card.number for card in cards] != list(self._tiles):
            self._tiles = {card.number: TableTile(self.ui, card) for card in cards}
            self._grid.replace(*self._tiles.values())
        for card in cards:
            self._tiles[card.number].card = card
