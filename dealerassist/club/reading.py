"""The books, as a pure function of the club, the desk's entries and each table's latest report."""

from collections.abc import Iterable, Sequence
from itertools import compress, count, repeat
from operator import attrgetter, itemgetter, ne

from dealerassist.club.bookkeeper import Bookkeeper
from dealerassist.club.books import Books
from dealerassist.club.entries import DeskEntry, Step
from dealerassist.club.members import Club
from dealerassist.club.players import Source
from dealerassist.table.orders import PlayerId, Stamp
from dealerassist.table.report import Event, Named, Report

Dated = tuple[Stamp, Source, DeskEntry | Event]
# Undo and corrections reach back this many changes at little cost. Any further, the night is gone through afresh.
_CHECKPOINTS = 16


def dated(steps: Iterable[Step]) -> list[Dated]:
    return [(step.stamp, None, entry) for step in steps for entry in step.entries]


class BooksReader:
    """Carries on from the last point up to which nothing has changed, so a step costs the same all night."""

    def __init__(self, club: Club) -> None:
        self._timeline: list[Dated] = []
        self._last_names: dict[PlayerId, str] = {}
        # How much of the timeline each has taken.
        self._checkpoints = [(0, Bookkeeper(club))]

    def read(self, booked: Iterable[Dated], reports: Sequence[Report]) -> Books:
        """The same, whatever order the reports came in."""
        timeline, last_names = list[Dated](), dict[PlayerId, str]()
        for each in sorted(reports, key=lambda each: (each.link.table, each.link.tablet)):
            timeline += zip(map(attrgetter("stamp"), each.log), repeat(each.link), each.log)
            last_names |= {event.player: event.name for event in each.log if type(event) is Named}
        timeline += booked
        timeline.sort(key=itemgetter(0))

        unchanged = next(compress(count(), map(ne, timeline, self._timeline)), min(len(timeline), len(self._timeline)))
        renamed = {player for player, _ in last_names.items() ^ self._last_names.items()}
        first, *later = (
            each for each in self._checkpoints if each[0] <= unchanged and each[1].ids.keys().isdisjoint(renamed)
        )
        taken, keeper = (later or [first])[-1]
        if taken < len(timeline):
            keeper = keeper.copy()
            for stamp, source, entry in timeline[taken:]:
                keeper.take(stamp, source, entry, last_names)
            later.append((len(timeline), keeper))
        self._timeline, self._last_names, self._checkpoints = timeline, last_names, [first, *later[-_CHECKPOINTS:]]
        return keeper.books(tuple(reports))
