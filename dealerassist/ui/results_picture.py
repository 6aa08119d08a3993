"""Draws a night's results for a phone. It uses no Kivy, so the command line can draw them with no display."""

import io
from collections.abc import Sequence
from math import ceil

from PIL import Image, ImageDraw

from dealerassist.ui.lettering import Align, render, render_symbol, set_line, set_text
from dealerassist.ui.theme import BLACK, DARK, Colour, Style, Weight, mixed, rgb
from dealerassist.view.share import GUEST, UNNAMED, Placed, SharedResults, TopOfTable

# In pixels. A phone shows the picture at about a third of this.
WIDTH, _TALLEST = 1080, 2400
_LEFT, _RIGHT = 56, WIDTH - 56
_PODIUM_ROW, _PLACE_ROW, _TABLE_ROW = 92, 52, 60
_MOST_ON_PODIUM = 4
_MEDALS = {1: DARK.gold, 2: rgb("#c9d1da"), 3: rgb("#d9976a")}
_TRENDS = {"up": DARK.good, "down": DARK.bad, "new": DARK.accent}
_NAME, _LISTED, _FIGURE, _SMALL = Style(38), Style(36), Style(38, Weight.BOLD), Style(31)


class _Sheet:
    """It is filled from the top down. Words are centred on the height that they are given."""

    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, _TALLEST), _ink(DARK.background))
        self.y = 0

    def take(self, height: int) -> int:
        """Gives the middle of the next `height` pixels."""
        self.y += height
        return self.y - height // 2

    def box(self, left: int, right: int, middle: int, height: int, colour: Colour, radius: int = 0) -> None:
        mask = Image.new("L", ((right - left) * 3, height * 3))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * 3, 255)
        self.stamp(mask.reduce(3), left, middle, colour)

    def words(
        self, text: str, left: int, right: int, middle: int, style: Style, colour: Colour, align: Align = "left"
    ) -> int:
        """Gives the width that they took."""
        mask = render(set_line(text, round(style.size), style.weight, right - left), align)
        spare = right - left - mask.width
        self.stamp(mask, left + {"left": 0, "center": spare // 2, "right": spare}[align], middle, colour)
        return mask.width

    def stamp(self, mask: Image.Image, left: int, middle: int, colour: Colour) -> None:
        self.image.paste(_ink(colour), (left, middle - mask.height // 2), mask)


def draw(results: SharedResults) -> Image.Image:
    sheet = _Sheet()
    _heading(sheet, results)
    podium = [each for each in results.places if each.place in _MEDALS]
    # A tie is never split between the podium and the list.
    if len(podium) > _MOST_ON_PODIUM:
        podium = [each for each in podium if each.place < podium[_MOST_ON_PODIUM].place]
    for each in podium:
        _on_podium(sheet, each)
    _in_columns(sheet, results.places[len(podium) :])
    if results.others:
        sheet.words(results.others, _LEFT, _RIGHT, sheet.take(_PLACE_ROW), _SMALL, DARK.muted, "center")
    if results.table.rows:
        _table(sheet, results.table)
    return sheet.image.crop((0, 0, WIDTH, sheet.y + 44))


def as_png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _heading(sheet: _Sheet, results: SharedResults) -> None:
    width = _RIGHT - _LEFT - 170
    one_line = set_text(results.club, 72, Weight.HEAVY, width)
    name = render(one_line if one_line.size >= 58 else set_text(results.club, 58, Weight.HEAVY, width, 2), "left")
    height = name.height + 128
    sheet.box(0, WIDTH, height // 2, height, DARK.felt)
    spade = render_symbol("♠", 132)
    sheet.stamp(spade, _RIGHT - spade.width, height // 2, mixed(DARK.felt, BLACK, 0.3))
    sheet.take(38)
    sheet.stamp(name, _LEFT, sheet.take(name.height), DARK.on_felt)
    sheet.words(results.caption, _LEFT, _LEFT + width, sheet.take(48), Style(36), mixed(DARK.on_felt, DARK.felt, 0.15))
    sheet.y = height
    sheet.box(0, WIDTH, sheet.take(6), 6, DARK.gold)
    sheet.take(30)


def _on_podium(sheet: _Sheet, placed: Placed) -> None:
    won = placed.place == 1
    height = _PODIUM_ROW + 24 * won
    middle, medal = sheet.take(height), _MEDALS[placed.place]
    ink = DARK.on_gold if won else DARK.text
    sheet.box(_LEFT, _RIGHT, middle, height - 12, medal if won else DARK.raised, 20)
    sheet.words(placed.label, _LEFT + 26, _LEFT + 146, middle, Style(42, Weight.HEAVY), ink if won else medal)
    gain = sheet.words(placed.gain, _RIGHT - 280, _RIGHT - 26, middle, Style(34), ink if won else DARK.muted, "right")
    style = Style(58, Weight.HEAVY) if won else Style(46, Weight.BOLD)
    sheet.words(placed.name, _LEFT + 156, _RIGHT - 50 - gain, middle, style, ink)


def _in_columns(sheet: _Sheet, places: Sequence[Placed]) -> None:
    """Down the left and then down the right. A few have the whole width."""
    if not places:
        return
    sheet.take(12)
    rows = ceil(len(places) / 2) if len(places) > 4 else len(places)
    left, right, middles = _LEFT + 26, _RIGHT - 26, [sheet.take(_PLACE_ROW) for _ in range(rows)]
    columns = [(left, right)] if rows == len(places) else [(left, WIDTH // 2 - 28), (WIDTH // 2 + 28, right)]
    indent = 130 if len(columns) == 1 else 112 if any(each.is_tied for each in places) else 90
    if len(columns) > 1:
        sheet.box(WIDTH // 2 - 1, WIDTH // 2 + 1, (middles[0] + middles[-1]) // 2, rows * _PLACE_ROW - 16, DARK.line)
    # Names matter more than points.
    room = columns[0][1] - left - indent - 16
    has_points = all(_width(each.name, _LISTED) + _width(each.gain, _SMALL) <= room for each in places)
    for index, placed in enumerate(places):
        (left, right), middle = columns[index // rows], middles[index % rows]
        sheet.words(placed.label, left, left + indent - 8, middle, _SMALL, _MEDALS.get(placed.place, DARK.muted))
        note = placed.gain if has_points or placed.gain == GUEST else ""
        gain = sheet.words(note, left, right, middle, _SMALL, DARK.muted, "right")
        ink = DARK.muted if placed.name == UNNAMED else DARK.gold if placed.place == 1 else DARK.text
        sheet.words(placed.name, left + indent, right - gain - 12, middle, _LISTED, ink)


def _table(sheet: _Sheet, table: TopOfTable) -> None:
    sheet.take(30)
    left, right, middle = _LEFT + 26, _RIGHT - 26, sheet.take(76)
    caption = sheet.words(table.caption, WIDTH // 2, right, middle, _SMALL, DARK.muted, "right")
    sheet.words(table.title, left, right - caption - 30, middle, Style(44, Weight.HEAVY), DARK.accent)
    widest = min(220, max(_width(each.points, _FIGURE) for each in table.rows))
    rises = right - widest - 36 - 100 * any(each.rise for each in table.rows)
    for index, row in enumerate(table.rows):
        middle = sheet.take(_TABLE_ROW)
        if index % 2 == 0:
            sheet.box(_LEFT, _RIGHT, middle, _TABLE_ROW, mixed(DARK.panel, DARK.raised, 0.3), 14)
        sheet.words(row.rank, left, left + 76, middle, _FIGURE, DARK.muted)
        sheet.words(row.name, left + 90, rises - 16, middle, _NAME, DARK.text)
        sheet.words(row.rise, rises, rises + 110, middle, Style(30, Weight.BOLD), _TRENDS[row.trend])
        sheet.words(row.points, right - 220, right, middle, _FIGURE, DARK.text, "right")


def _width(text: str, style: Style) -> int:
    return set_text(text, round(style.size), style.weight).width


def _ink(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * each) for each in colour[:3])
