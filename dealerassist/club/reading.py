"""The books, as a pure function of the club, the desk's entries and each table's latest report."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from dealerassist.club.bookkeeper import Bookkeeper
from dealerassist.club.books import Books
from dealerassist.club.entries import DeskEntry, Step
from dealerassist.club.members import Club
from dealerassist.club.players import Source
from dealerassist.table.orders import Link, PlayerId, Stamp
from dealerassist.table.report import Event, Named, Report

# One of the desk's entries, with the stamp of its step.
Dated = tuple[Stamp, DeskEntry]
# A table's number and tablet. At one stamp, the desk comes after every table.
_Writer = tuple[float, str]
_DESK: _Writer = (math.inf, "")
# Undo and corrections reach back this many changes at little cost. Any further, the night is gone through afresh.
_CHECKPOINTS = 16


class _Told(NamedTuple):
    """The first three fields put everything in one order, whatever order the reports came in."""

    stamp: Stamp
    writer: _Writer
    place: int
    source: Source
    entry: DeskEntry | Event


def dated(steps: Iterable[Step]) -> list[Dated]:
    return [(step.stamp, entry) for step in steps for entry in step.entries]


class BooksReader:
    """Carries on from the last point up to which nothing has changed, so a step costs the same all night."""

    def __init__(self, club: Club) -> None:
        self._logs: dict[_Writer, Sequence[Dated | Event]] = {}
        self._timeline: list[_Told] = []
        self._last_names: dict[PlayerId, str] = {}
        # How much of the timeline each has taken.
        self._checkpoints = [(0, Bookkeeper(club))]

    def read(self, booked: Sequence[Dated], reports: Sequence[Report]) -> Books:
        logs: dict[_Writer, Sequence[Dated | Event]] = {
            (each.link.table, each.link.tablet): each.log for each in reports
        }
        logs[_DESK] = booked
        kept = {writer: _in_common(self._logs.get(writer, ()), logs.get(writer, ())) for writer in self._logs | logs}
        removed, added = (list(_after(kept, each)) for each in (self._logs, logs))
        start = bisect_left(self._timeline, (min((each.stamp for each in (*removed, *added)), default=math.inf),))
        later = sorted([*(each for each in self._timeline[start:] if each.place < kept[each.writer]), *added])
        self._timeline[start:], self._logs = later, logs

        renamed = self._rename(removed, added)
        first, *usable = (
            each for each in self._checkpoints if each[0] <= start and each[1].ids.keys().isdisjoint(renamed)
        )
        self._checkpoints = [first, *usable[-_CHECKPOINTS:]]
        taken, keeper = self._checkpoints[-1]
        if taken < len(self._timeline):
            keeper = keeper.copy()
            for told in self._timeline[taken:]:
                keeper.take(told.stamp, told.source, told.entry, self._last_names)
            self._checkpoints.append((len(self._timeline), keeper))
        return keeper.books(tuple(reports))

    def _rename(self, removed: list[_Told], added: list[_Told]) -> set[PlayerId]:
        """Note the last name that a table has given each seat, and say whose may have changed."""
        renamed = {each.player for each in _names([*removed, *added])}
        is_only_added = not _names(removed) and renamed.isdisjoint(self._last_names)
        names = {each.player: each.name for each in _names(sorted(added) if is_only_added else self._timeline)}
        self._last_names = self._last_names | names if is_only_added else names
        return renamed


def _in_common(old: Sequence[object], new: Sequence[object]) -> int:
    """How much of their beginnings is alike. Most often one only adds to the other, which is quick to see."""
    shorter = min(len(old), len(new))
    return shorter if old[:shorter] == new[:shorter] else next(compress(count(), map(ne, old, new)), shorter)


def _after(kept: Mapping[_Writer, int], logs: Mapping[_Writer, Sequence[Dated | Event]]) -> Iterator[_Told]:
    for writer, log in logs.items():
        for place, each in enumerate(log[kept[writer] :], start=kept[writer]):
            if isinstance(each, tuple):
                yield _Told(each[0], writer, place, None, each[1])
            else:
                yield _Told(each.stamp, writer, place, Link(int(writer[0]), writer[1]), each)


def _names(told: Iterable[_Told]) -> list[Named]:
    return [each.entry for each in told if each.source and isinstance(each.entry, Named)]
