"""What a club posts after a night: the places and the top of the table, and no money."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from dealerassist.announce.numbers import ordinal, plural
from dealerassist.club import points
from dealerassist.club.books import Books
from dealerassist.club.results import Night
from dealerassist.club.season import League, is_decided, scored
from dealerassist.view.club.members import nights
from dealerassist.view.club.standings import rise

UNNAMED, GUEST = "Unnamed player", "guest"
# As many as can be read on a phone without scrolling.
_MOST_PLACES, _MOST_RANKED, _MOST_WITH_TIES = 21, 10, 13


class Placed(NamedTuple):
    place: int
    is_tied: bool
    name: str
    # The points that it gave them, or why it gave none.
    gain: str

    @property
    def label(self) -> str:
        return "=" * self.is_tied + ordinal(self.place)


class Ranked(NamedTuple):
    rank: str
    name: str
    rise: str
    points: str

    @property
    def trend(self) -> str:
        return {"▲": "up", "▼": "down"}.get(self.rise[:1], "new")


class TopOfTable(NamedTuple):
    title: str = ""
    caption: str = ""
    rows: tuple[Ranked, ...] = ()


class SharedResults(Struct, frozen=True, kw_only=True):
    """Both the picture and the text are made from it."""

    club: str
    caption: str
    places: tuple[Placed, ...]
    # How many there was no room for, in words.
    others: str
    table: TopOfTable
    file_name: str

    @property
    def text(self) -> str:
        return "\n".join(self._lines()) + "\n"

    def _lines(self) -> Iterator[str]:
        yield from (self.club, self.caption, "")
        yield from (f"{each.label} {each.name}" + f" ({each.gain})" * bool(each.gain) for each in self.places)
        yield from filter(None, [self.others])
        if self.table.rows:
            yield from ("", self.table.title, self.table.caption)
            yield from (f"{each.rank}. {each.name}: {each.points} {each.rise}".rstrip() for each in self.table.rows)


def has_results(books: Books) -> bool:
    return is_decided(books) or (books.finished and bool(books.finishers))


def results(league: League, night: Night) -> SharedResults:
    """With the table as that night left it. A night that is not among the league's has neither points nor a table."""
    counts = night in league.nights
    places = []
    for _, finish, earned, is_tied in sorted(scored(league.season.points, night), key=lambda each: each.finish.place):
        member = league.club.member(finish.name) if finish.name else None
        gain = f"{points.shown(earned)} pt{'s' * (earned != 100)}" if counts and finish.name and earned else ""
        gain = GUEST if member and member.is_guest else gain
        places.append(Placed(finish.place, is_tied, member.name if member else finish.name or UNNAMED, gain))
    del places[_fitting([each.place for each in places], _MOST_PLACES) :]
    while places[3:] and places[-1].name == UNNAMED:
        places.pop()
    others, then = night.entrants - len(places), league.until(night.evening) if night.evening else league
    return SharedResults(
        club=league.club.name or "Poker night",
        caption=" · ".join(filter(None, (night.label, plural(night.entrants, "player")))),
        places=tuple(places),
        others=f"and {others:,} more" * (others > 0),
        table=top_of_table(then, _MOST_WITH_TIES) if counts else TopOfTable(),
        file_name=f"poker-{night.day}-results.png" if night.day else "poker-results.png",
    )


def top_of_table(league: League, room: int = _MOST_RANKED) -> TopOfTable:
    """The top ten, with all who tie for tenth. Those for whom there is no room share the last row."""
    ranks, best, rows = [each.rank for each in league.rows], league.season.best, []
    for each in league.rows[: bisect(ranks, _MOST_RANKED)]:
        rank = f"={each.rank}" if ranks.count(each.rank) > 1 else str(each.rank)
        rows.append(Ranked(rank, each.name, rise(each, league), points.shown(each.points)))
    if rows[room:]:
        names = [each.name for each in rows[room - 1 :]]
        together = f"{names[0]} and {len(names) - 1:,} more" if names[3:] else ", ".join(names)
        rows[room - 1 :] = [rows[-1]._replace(name=together, rise="")]
    caption = f"After {nights(len(league.nights))}" + (f", best {best}" if 0 < best < len(league.nights) else "")
    return TopOfTable(league.season.name or "Standings", caption, tuple(rows))


def _fitting(places: Sequence[int], room: int) -> int:
    """How many of these to show. A tie is kept whole or left out, unless that would leave half the room empty."""
    if len(places) <= room:
        return len(places)
    ahead = places.index(places[room])
    return ahead if 2 * ahead >= room else room
