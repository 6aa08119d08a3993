"""A past hand as a player would tell it: by name, under a heading for each street.

The words stay those that were stored on the night. Only the seats in them are given their names.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from dealerassist.announce.log import LogLine, Mark
from dealerassist.announce.sentences import listed
from dealerassist.announce.wording import move_wording
from dealerassist.poker.moves import Seat
from dealerassist.table import entries
from dealerassist.table.page import HandPage, Line

_SEATS = re.compile(r"\b(?:seat \d+|seats \d+(?:(?:, | and )\d+)*)\b(?!,\d)", re.IGNORECASE)


class Chapter(NamedTuple):
    heading: str
    lines: tuple[LogLine, ...]


def story(page: HandPage, told: Sequence[LogLine], names: Mapping[Seat, str]) -> list[Chapter]:
    hand, lines = page.table.hand, {line.record.id: line for line in page.lines}
    streets = [street.name.capitalize() for street in hand.game.streets] if hand else []
    headings = ["The deal", *streets, "Showdown", "After the hand"]
    placed, reached = [], 0
    for record_id, group in groupby(told, key=lambda each: each.record_id):
        line = lines.get(record_id)
        # One entry may close a street for those whom it passes over, and open the next.
        for chapter, each in sorted(_chapters(line, [*group], len(headings) - 1), key=lambda pair: pair[0]):
            reached = min(max(reached, chapter), len(headings) - 1)
            placed.append((reached, _named(each, names) if _is_about_the_hand(line) else each))
    return [Chapter(headings[at], tuple(each for _, each in group)) for at, group in groupby(placed, lambda p: p[0])]


def marked(line: LogLine) -> str:
    return line.text if line.mark is Mark.ENTERED else f"{line.text.removesuffix('.')} ({line.mark.value})."


def _chapters(line: Line | None, told: Sequence[LogLine], last: int) -> Iterator[tuple[int, LogLine]]:
    """The earliest chapter in which each can stand."""
    moves = [*line.moves] if line else []
    own = _chapter(line, last) if line and line.counts else 0
    for each in told:
        if moves and each.text == move_wording(moves[0]):
            chapter = moves.pop(0).street + 1
            own = max(own, chapter)
            yield chapter, each
        else:
            # An earlier version goes just before the move that replaced it.
            yield (moves[0].street + 1 if moves and each.mark is Mark.WITHDRAWN else own), each


def _chapter(line: Line, last: int) -> int:
    before, after = line.before.hand, line.after.hand
    if before is None or after is None:
        return 0
    match line.entry:
        case _ if before.over:
            return last - 1 if isinstance(line.entry, entries.Show) and before.payouts[:1] and before.live[1:] else last
        case entries.Board():
            return after.game.street_with(max(map(len, after.boards))) + 1
        case entries.Rejoin(street):
            return street + 1
        case entries.Show() | entries.Muck() | entries.MuckRest() | entries.Award() if not after.in_play:
            return last - 1
    return before.street + 1


def _is_about_the_hand(line: Line | None) -> bool:
    """In the deal and in comings and goings, the seat is what matters."""
    return line is None or not isinstance(line.entry, entries.Deal | entries.Seating | entries.Setting)


def _named(line: LogLine, names: Mapping[Seat, str]) -> LogLine:
    def by_name(found: re.Match[str]) -> str:
        seats = [*map(int, re.findall(r"\d+", found[0]))]
        return listed([names.get(seat) or f"seat {seat}" for seat in seats]) if any(map(names.get, seats)) else found[0]

    return LogLine(line.record_id, _SEATS.sub(by_name, line.text), line.mark, line.is_ruling)
