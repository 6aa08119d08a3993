"""What the wall display shows. A television shows a long list a page at a time, and a phone shows all of it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from dealerassist.announce.names import short_name
from dealerassist.announce.numbers import ordinal
from dealerassist.club.books import Books
from dealerassist.club.clock import Clock, minutes_and_seconds
from dealerassist.club.players import Entrant, Standing
from dealerassist.club.structure import Break
from dealerassist.poker.money import Chips, figures
from dealerassist.table.report import Goods
from dealerassist.view.share import TopOfTable, has_results

_PAGE_SECONDS = 8
# How many letters of a name there is room for.
_IN_THE_DRAW, _IN_PLAY, _BESIDE_MOVES = 14, 12, 10
# A move stays up this many milliseconds, which is long enough to finish a hand and cross the room.
_MOVING = 4 * 60_000


class WallLine(NamedTuple):
    label: str
    value: str


class Seated(NamedTuple):
    # The seat's number or, for a mover, the table and seat to go to.
    where: str
    short_name: str
    name: str


class Wall(Struct, frozen=True, kw_only=True):
    club: str
    heading: str
    # Counts up as a television turns its pages.
    page: int
    time: str = ""
    blinds: str = ""
    ante: str = ""
    # Whatever the room must not miss, such as a pause.
    notice: str = ""
    figures: tuple[WallLine, ...] = ()
    prizes: tuple[WallLine, ...] = ()
    chips: tuple[str, ...] = ()
    moves: tuple[Seated, ...] = ()
    tables: dict[int, tuple[Seated, ...]] = {}
    # Before the first deal, finding a seat matters most.
    is_draw: bool = False
    standings: TopOfTable | None = None


def is_over(books: Books) -> bool:
    """After a chop the places are still played for, until the books are finished."""
    return bool(books.winner) or (books.finished and has_results(books))


def wall(
    books: Books, clock: Clock, now: float, chips: tuple[Chips, ...] = (), standings: TopOfTable | None = None
) -> Wall:
    """`now` is the room's time, in seconds."""
    club, page, prizes = books.listed.name, int(now // _PAGE_SECONDS), tuple(_prizes(books))
    if is_over(books):
        return Wall(
            club=club,
            page=page,
            heading="The winner" if books.winner else "Sharing first place",
            blinds=", ".join(books.name(each.id) for each in books.still_in),
            figures=tuple(_field(books)),
            prizes=prizes,
            standings=standings if standings and standings.rows else None,
        )
    has_begun, moves = books.has_begun(clock), tuple(_moves(books, now))
    is_draw = bool(books.tables) and not has_begun and books.left == len(books.standings)
    has_clock = books.tournament is not None and books.plan.timing != "none"
    is_timed = has_clock and books.plan.timing != "room"
    is_paused = is_timed and has_begun and not clock.running
    level = clock.level
    return Wall(
        club=club,
        page=page,
        heading=clock.structure.name(clock.index) if has_clock else "Tonight",
        time=minutes_and_seconds(clock.seconds_left) if is_timed else "",
        blinds=level.blinds if has_clock and not clock.on_break else "",
        ante=f"Ante {figures(level.ante)}" if has_clock and level.ante and not clock.on_break else "",
        notice="Paused" if is_paused else "Hand for hand" if books.hand_for_hand else "",
        figures=(*(_coming(clock, is_timed=is_timed) if has_clock else ()), *_field(books)),
        prizes=prizes,
        chips=tuple(map(figures, sorted(set(chips)))),
        moves=moves,
        tables=_tables(books, _IN_THE_DRAW if is_draw else _BESIDE_MOVES if moves else _IN_PLAY),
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
    if not (books.chop or is_over(books)):
        still_played_for = enumerate(books.payouts[: books.left], 1)
        yield from (WallLine(ordinal(place), figures(prize)) for place, prize in still_played_for if prize)
    yield from (WallLine(_placed(each), figures(each.prize)) for each in paid)


def _placed(standing: Standing) -> str:
    return f"{ordinal(standing.place)} {standing.name}" if standing.place else standing.name


def _moves(books: Books, now: float) -> Iterator[Seated]:
    short = _short_names(books, _IN_PLAY)
    for player in books.still_in:
        placing, name = player.placing, books.name(player.id)
        if placing and placing.moved_from and placing.source is None and now * 1000 - placing.stamp < _MOVING:
            yield Seated(str(placing.chair), short[name], name)


def _tables(books: Books, letters: int) -> dict[int, tuple[Seated, ...]]:
    def seated(players: Iterable[Entrant]) -> tuple[Seated, ...]:
        names = ((each.chair.seat, books.name(each.id)) for each in players if each.chair)
        return tuple(Seated(str(seat), short[name], name) for seat, name in names)

    short = _short_names(books, letters)
    return {table: seated(players.values()) for table, players in books.tables.items()}


def _short_names(books: Books, letters: int) -> dict[str, str]:
    return _told_apart(tuple(books.name(each.id) for each in books.still_in), letters)


@lru_cache(maxsize=2)
def _told_apart(names: tuple[str, ...], letters: int) -> dict[str, str]:
    """A name stays whole for the browser to cut, unless two could then look alike. It is slow in a large room."""
    distinct = {name: short_name(name, letters, names) for name in names}
    return {name: name if short == short_name(name, letters) else short for name, short in distinct.items()}
