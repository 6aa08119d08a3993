"""What the wall display shows. It is read from across a room, so a long list is shown a page at a time."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from msgspec import Struct

from dealerassist.announce.names import short_name
from dealerassist.announce.numbers import ordinal
from dealerassist.club.books import Books
from dealerassist.club.clock import Clock, minutes_and_seconds
from dealerassist.club.players import Standing
from dealerassist.club.structure import Break
from dealerassist.poker.money import figures
from dealerassist.table.report import Goods
from dealerassist.view.share import TopOfTable, has_results

Row = TypeVar("Row")

_PAGE_SECONDS, _LETTERS = 8, 18
_TABLES_IN_PLAY, _TABLES_IN_THE_DRAW, _PRIZES, _MOVES = 3, 4, 6, 6
# A move stays up this many milliseconds, which is long enough to finish a hand and cross the room.
_MOVING = 4 * 60_000


class WallLine(NamedTuple):
    label: str
    value: str


class WallTable(NamedTuple):
    title: str
    # Each seat's number and its player's name.
    seats: tuple[WallLine, ...]


class Wall(Struct, frozen=True, kw_only=True):
    heading: str
    time: str = ""
    blinds: str = ""
    ante: str = ""
    # Whatever the room must not miss, such as a pause.
    notice: str = ""
    figures: tuple[WallLine, ...] = ()
    prizes: tuple[WallLine, ...] = ()
    moves: tuple[WallLine, ...] = ()
    tables: tuple[WallTable, ...] = ()
    # Before the first deal, finding a seat matters most.
    is_draw: bool = False
    standings: TopOfTable | None = None


def is_over(books: Books) -> bool:
    """After a chop the places are still played for, until the books are finished."""
    return bool(books.winner) or (books.finished and has_results(books))


def wall(books: Books, clock: Clock, now: float, standings: TopOfTable | None = None) -> Wall:
    """`now` is the room's time, in seconds."""
    page = int(now // _PAGE_SECONDS)
    prizes = _page(list(_prizes(books)), _PRIZES, page)
    if is_over(books):
        return Wall(
            heading="The winner" if books.winner else "Sharing first place",
            blinds=", ".join(books.name(each.id) for each in books.still_in),
            figures=tuple(_field(books)),
            prizes=prizes,
            standings=standings if standings and standings.rows else None,
        )
    tables = list(_tables(books))
    has_begun = books.has_begun(clock)
    is_draw = bool(tables) and not has_begun and books.left == len(books.standings)
    has_clock = books.tournament is not None and books.plan.timing != "none"
    is_timed = has_clock and books.plan.timing != "room"
    is_paused = is_timed and has_begun and not clock.running
    level = clock.level
    return Wall(
        heading=clock.structure.name(clock.index) if has_clock else "Tonight",
        time=minutes_and_seconds(clock.seconds_left) if is_timed else "",
        blinds=level.blinds if has_clock and not clock.on_break else "",
        ante=f"Ante {figures(level.ante)}" if has_clock and level.ante and not clock.on_break else "",
        notice="Paused" if is_paused else "Hand for hand" if books.hand_for_hand else "",
        figures=(*(_coming(clock, is_timed=is_timed) if has_clock else ()), *_field(books)),
        prizes=prizes,
        moves=_page(list(_moves(books, now)), _MOVES, page),
        tables=_page(tables, _TABLES_IN_THE_DRAW if is_draw else _TABLES_IN_PLAY, page),
        is_draw=is_draw,
    )


def _coming(clock: Clock, *, is_timed: bool) -> Iterator[WallLine]:
    structure = clock.structure
    if level := structure.level_after(clock.index):
        yield WallLine(f"Next, with ante {figures(level.ante)}" if level.ante else "Next blinds", level.blinds)
    later = range(clock.index + 1, len(structure.periods))
    index = next((each for each in later if isinstance(structure.periods[each], Break)), None)
    if index and is_timed:
        minutes = structure.starts_after(index) - structure.starts_after(clock.index + 1)
        yield WallLine("Next break", f"in {minutes + ceil(clock.seconds_left / 60)} min")


def _field(books: Books) -> Iterator[WallLine]:
    if entries := books.sold(Goods.ENTRY):
        left = WallLine("Players left", f"{books.left} of {entries}")
        yield WallLine("Entries", str(entries)) if is_over(books) else left
    if books.average_stack and not is_over(books):
        yield WallLine("Average stack", figures(books.average_stack))
    if books.pool:
        yield WallLine("Prize pool", figures(books.pool))


def _prizes(books: Books) -> Iterator[WallLine]:
    """Each prize, with its winner's name once that is known."""
    paid = [each for each in books.standings.values() if each.prize]
    if not books.chop:
        still_played_for = books.payouts[: 0 if is_over(books) else books.left]
        yield from (
            WallLine(ordinal(place), figures(prize)) for place, prize in enumerate(still_played_for, 1) if prize
        )
    yield from (WallLine(_placed(each), figures(each.prize)) for each in paid)


def _placed(standing: Standing) -> str:
    return f"{ordinal(standing.place)} {standing.name}" if standing.place else standing.name


def _moves(books: Books, now: float) -> Iterator[WallLine]:
    for player in books.still_in:
        placing = player.placing
        if placing and placing.moved_from and placing.source is None and now * 1000 - placing.stamp < _MOVING:
            yield WallLine(books.name(player.id), str(placing.chair))


def _tables(books: Books) -> Iterator[WallTable]:
    names = [books.name(each.id) for each in books.still_in]
    for table, players in books.tables.items():
        seats = (
            WallLine(str(each.chair.seat), short_name(books.name(each.id), _LETTERS, names))
            for each in players.values()
            if each.chair
        )
        yield WallTable(f"Table {table}", tuple(seats))


def _page(rows: Sequence[Row], size: int, page: int) -> tuple[Row, ...]:
    start = page % max(1, ceil(len(rows) / size)) * size
    return tuple(rows[start : start + size])
