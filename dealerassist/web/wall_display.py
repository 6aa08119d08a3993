"""The markup of the wall display."""

from collections.abc import Container, Iterable, Sequence
from html import escape
from math import ceil

from dealerassist.view.share import TopOfTable
from dealerassist.view.wall import Seated, Wall, WallLine
from dealerassist.web.live import Parts, link, part, text

SEARCH = '<input id="search" type="search" placeholder="Find your name" aria-label="Find your name" autocomplete="off">'

# How many a television shows at once.
_TABLES_IN_PLAY, _TABLES_IN_THE_DRAW, _PRIZES, _MOVES = 3, 4, 6, 5


def wall_parts(wall: Wall, with_hands: Container[int | None]) -> Parts:
    """The title of each table `with_hands` leads to its players' view."""
    chips = [text("chip", each) for each in wall.chips]
    head = text("club", wall.club, "h1") + text("notice", wall.notice)
    head += part("chips", text("label", "Chips"), *chips) if chips else ""
    clock = part(
        "clock",
        text("heading", wall.heading),
        text("time", wall.time),
        text("blinds long" if len(wall.blinds) > 15 else "blinds", wall.blinds),
        text("ante", wall.ante),
    )
    figures = _list("figures", "", map(_line, wall.figures))
    prizes = _list("prizes", "Prizes", _paged([*map(_line, wall.prizes)], _PRIZES, wall.page))
    if wall.standings:
        return {"kind": "over", "head": head, "top": clock + prizes + figures, "bottom": _standings(wall.standings)}
    tables = [_table(number, seats, number in with_hands) for number, seats in wall.tables.items()]
    moves = _list("moves", "Moving", _paged([*map(_move, wall.moves)], _MOVES, wall.page))
    room = _TABLES_IN_THE_DRAW - bool(moves) if wall.is_draw else _TABLES_IN_PLAY
    return {
        "kind": ("draw" if wall.is_draw else "play") + " crowded" * bool(moves and tables[2:]),
        "head": head,
        "top": figures + clock + prizes,
        "bottom": moves + "".join(_paged(tables, room, wall.page)),
    }


def _table(number: int, seats: Iterable[Seated], has_hand: bool) -> str:
    title = link(f"?table={number}", f"Table {number}") if has_hand else f"Table {number}"
    lines = (_findable(each, text("label", each.where) + _name(each)) for each in seats)
    return part("table", f"<h2>{title}</h2>", part("lines", *lines))


def _name(player: Seated) -> str:
    """A phone has room for all of it."""
    if player.name == player.short_name:
        return text("value", player.name)
    return text("value short", player.short_name) + text("value whole", player.name)


def _move(mover: Seated) -> str:
    return _findable(mover, f"<p>{text('value', mover.short_name, 'b')} → {escape(mover.where)}</p>")


def _findable(player: Seated, markup: str) -> str:
    return f'<div class="line" data-name="{escape(player.name)}">{markup}</div>'


def _standings(table: TopOfTable) -> str:
    parts = [part("titles", text("title", table.title, "h2"), text("label", table.caption))]
    for row in table.rows:
        rise = text(f"rise {row.trend}", row.rise)
        parts.append(part("line", text("rank", row.rank), text("name", row.name), rise, text("value", row.points)))
    return part("standings", *parts)


def _line(line: WallLine) -> str:
    return part("line", text("label", line.label), text("value", line.value))


def _list(kind: str, title: str, lines: Iterable[str]) -> str:
    rows = part("lines", *lines)
    return rows and part(kind, text("title", title, "h2"), rows)


def _paged(rows: Sequence[str], size: int, page: int) -> list[str]:
    """Those that are not on this page get the class `later`, which only a television hides."""
    shown = page % max(1, ceil(len(rows) / size))
    return [row if place // size == shown else row.replace('"', '"later ', 1) for place, row in enumerate(rows)]
