"""The pages that show codes to be scanned, with a light for each tablet."""

import sys
import time
from functools import partial

from kivy.uix.widget import Widget
from PIL import Image

from dealerassist.health import Light
from dealerassist.ui.context import Context
from dealerassist.ui.effects import take
from dealerassist.ui.kit import Button, Column, Grid, Kind, Panel, Row, Scroll, Spacer, Text, Toggle, aside, heading
from dealerassist.ui.kit.light import draw_light
from dealerassist.ui.kit.marks import Bitmap
from dealerassist.ui.kit.paint import Box, Drawn, Painter, sized
from dealerassist.ui.page import Page
from dealerassist.ui.theme import BODY, HEADING, LABEL, theme
from dealerassist.view.forms import confirm
from dealerassist.view.offers import Scene
from dealerassist.view.tablets import MOST_SERVED, Arrival, Code, other_codes, players_code, table_codes, why_not

# Seconds after which a tablet that has not come is taken to be in trouble.
PATIENCE = 30


class _QrCode(Drawn):
    """As large as its room allows."""

    def __init__(self, text: str, height: float) -> None:
        # It is slow to import, and most evenings show no code.
        import segno

        super().__init__(**sized(None, height))
        rows = list(segno.make_qr(text).matrix_iter())
        dots = bytes(0 if dark else 255 for row in rows for dark in row)
        self._bitmap = Bitmap(Image.frombytes("L", (len(rows), len(rows)), dots).convert("RGB"))

    def draw(self, paint: Painter) -> None:
        side = min(self.size) // self._bitmap.width * self._bitmap.width
        paint.picture(self._bitmap, Box.around(*self.box.centre, side, side))
        paint.words.append("QR code")


class _Lamp(Drawn):
    def __init__(self, light: Light, size: float, *, width: float | None = None, height: float) -> None:
        super().__init__(pos_hint={"center_y": 0.5}, **sized(width, height))
        self._light, self._size = light, size

    def draw(self, paint: Painter) -> None:
        draw_light(paint, self._light, self.box.centre, self._size)


class _WaitingPage(Page):
    """It is built again whenever a code or a light changes, and once a tablet is overdue."""

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._opened_at = time.monotonic()

    def codes(self) -> list[Code]:
        raise NotImplementedError

    def depends_on(self) -> object:
        return self.codes(), self._is_overdue

    def tick(self) -> None:
        self.refresh()

    def reasons(self, code: Code) -> list[str]:
        if code.screen is None or (code.screen.arrival is Arrival.NOT_YET and not self._is_overdue):
            return []
        others_are_here = any(each.arrival is Arrival.HERE for each in self.ui.room.screens.values())
        return why_not(code.screen, sys.platform, others_are_here=others_are_here)

    @property
    def _is_overdue(self) -> bool:
        return time.monotonic() - self._opened_at > PATIENCE


class CodePage(_WaitingPage):
    """One code, with the steps. Its `codes` has that one, or none while it is not to be had."""

    _tried = 0

    def lay_out(self, code: Code, *more: Widget) -> Widget:
        text = code.texts[self._tried % len(code.texts)] if code.texts else ""
        steps = Panel(*map(Text, code.steps), *[heading(code.typed)] if code.typed else ())
        words: list[Widget] = [steps, aside(code.caution), *more]
        if reasons := self.reasons(code):
            words.insert(0, Panel(heading("If it does not open"), *map(Text, reasons)))
        under = [_light(code), aside(text)] if code.screen else []
        if len(code.texts) > 1:
            under.append(Button("Try another address", self._try_another))
        picture = _picture(code, text, 440)
        if theme.upright:
            return Column(picture, *under, *words, gap=16)
        return Row(Column(picture, *under, Spacer(), width=440, fill=True), Scroll(*words, gap=16), gap=24, fill=True)

    def _try_another(self) -> None:
        self._tried += 1
        self.rebuild()


class _RoomCodePage(CodePage):
    def __init__(self, ui: Context, code: Code) -> None:
        super().__init__(ui)
        self.title, self._id = code.title, code.id

    def codes(self) -> list[Code]:
        return [each for each in _room_codes(self.ui) if each.id == self._id]

    def build(self) -> Widget:
        return self.lay_out(*codes) if (codes := self.codes()) else Column(Text("This is no longer being served."))


class PlayersViewPage(CodePage):
    """Opening it is enough to switch the view on."""

    title = "Players' view"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        if not ui.room.players_view:
            ui.room.settings.change(shows_players=True)

    def codes(self) -> list[Code]:
        return [players_code(address)] if (address := self.ui.room.players_view) else []

    def build(self) -> Widget:
        room, note = self.ui.room, "It stays on from one evening to the next."
        is_on = room.settings.value.shows_players
        switch = Panel(Toggle("Show the players this table", is_on, self._switch, note=note))
        # A screen that is served always has it.
        switches = [] if room.own_screen else [switch]
        return self.lay_out(*codes, *switches) if (codes := self.codes()) else Column(*switches)

    def _switch(self, on: bool) -> None:
        self.ui.room.settings.change(shows_players=on)


class LinkPage(_WaitingPage):
    title = "Link tablets"

    def codes(self) -> list[Code]:
        return _room_codes(self.ui)

    def actions(self) -> list[Widget]:
        room = self.ui.room
        if not room.can_serve_tables:
            return []
        count = room.served_tables
        add = Button("Add a table", partial(self._serve, count + 1), enabled=count < MOST_SERVED, width=200)
        remove = Button(f"Remove table {count}", self._ask_to_remove, kind=Kind.QUIET, width=240)
        return [*([remove] if count else []), add, Button("Done", self.ui.back, kind=Kind.PRIMARY, width=150)]

    def build(self) -> Widget:
        codes = self.codes()
        if not codes:
            return Column(Panel(Text("This desk is not on a network, so no table can join it.", HEADING)))
        tables = codes[: len(self.ui.room.screens)]
        across = min(len(tables), 2 if theme.upright else 4)
        cards = [self._card(each, 250 if across == 4 else 320) for each in tables]
        cards += [Spacer() for _ in range(-len(cards) % across if cards else 0)]
        advice = "Scan each code with its own tablet, on the same Wi-Fi as this computer. Tap a table for the steps."
        reasons = next(filter(None, map(self.reasons, tables)), [advice] if tables else [])
        others = Row(*(Button(each.title, partial(self._open, each)) for each in codes[len(tables) :]))
        return Column(Grid(across or 1, cards), *(Text(each, BODY) for each in reasons), others)

    def _card(self, code: Code, side: float) -> Widget:
        """A code that has been used is covered, so that the next tablet cannot scan it by mistake."""
        is_used = code.screen is not None and code.screen.arrival is Arrival.HERE
        picture = _picture(code, "" if is_used else next(iter(code.texts), ""), side)
        return Panel(Button(code.title, partial(self._open, code), style=HEADING), picture, _light(code), padding=12)

    def _open(self, code: Code) -> None:
        self.ui.open(_RoomCodePage(self.ui, code))

    def _serve(self, count: int) -> None:
        self.ui.room.serve_tables(count)
        self.rebuild()

    def _ask_to_remove(self) -> None:
        books, last = self.ui.books, self.ui.room.served_tables
        is_in_use = last in books.tables or (last in books.linked and books.linked[last].seats)
        words = "It has players, and its tablet will stop. Its hands and stacks are there if it is added again."

        def remove(_scene: Scene) -> None:
            self._serve(last - 1)

        take(self.ui, confirm(f"Remove table {last}?", [words], "Remove it", remove) if is_in_use else remove)


def _room_codes(ui: Context) -> list[Code]:
    room = ui.room
    join = str(room.desk.join) if room.desk else ""
    return [*table_codes(room.screens), *other_codes(room.own_screen, join, room.short_code, room.display)]


def _picture(code: Code, text: str, side: float) -> Widget:
    if code.screen and (not text or code.screen.arrival is Arrival.NO_NETWORK):
        return _Lamp(code.screen.health.light, 120, height=side)
    return _QrCode(text, side)


def _light(code: Code) -> Widget:
    assert code.screen
    health = code.screen.health
    return Row(_Lamp(health.light, 30, width=36, height=36), Text(health.summary, LABEL, lines=1))
