"""A blind structure as it is being read, from a table or a list. It takes only blinds and lengths that make sense."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.club.structure import MOST_MINUTES, Break, Level, Period
from dealerassist.formats import notation
from dealerassist.formats.cells import Cell, Row
from dealerassist.formats.notation import HALF_DAY, LONGEST_GAP
from dealerassist.poker.money import figures

NO_CELL = Cell("", 0, "")

# In minutes. A shorter level is taken only where the sheet gives it in so many words.
_SHORTEST = 2
_ON_THE_HOUR = re.compile(r"\d+:00(:00)?")
_ENDLESS = re.compile(r"∞|end|open|(un)?til+ .*|unlimited", re.IGNORECASE)


class DraftStage(NamedTuple):
    """A level or, with none, a break."""

    row: Row
    level: Level | None
    length: Cell
    # A time of day, a running total or a range. Under a vague heading, or none, it may be a length after all.
    time: Cell


class BlindsDraft:
    def __init__(self) -> None:
        self.stages: list[DraftStage] = []
        self.levels: list[Level] = []
        # Rows that are neither a level nor a break.
        self.remarks: list[Row] = []
        self.notes: list[str] = []
        # What the heading says of the times: when each row ends, when it starts, or neither.
        self.times_are_ends: bool | None = None

    def add_level(self, row: Row, level: Level, blame: Sequence[Cell], length: Cell, time: Cell) -> None:
        """A refusal names the cell to `blame`: the small blind's, the big blind's or the ante's."""
        small, big = figures(level.small), figures(level.big)
        if not level.big or level.small > level.big or level.big > 10 * level.small > 0:
            raise blame[0].refusal(f"the small blind cannot be {small} with a big blind of {big}.")
        if self.levels and level.big < self.levels[-1].big:
            raise blame[1].refusal(f"the big blind falls from {figures(self.levels[-1].big)} to {big}.")
        if level.ante > 2 * level.big:
            raise blame[2].refusal(f"that is too large an ante for a big blind of {big}.")
        if self.levels and level.big > 10 * self.levels[-1].big:
            self.notes.append(f"The big blind jumps from {figures(self.levels[-1].big)} to {big}.")
        self.levels.append(level)
        self.stages.append(DraftStage(row, level, length, time))

    def add_break(self, row: Row, length: Cell, time: Cell = NO_CELL) -> None:
        if not self.stages:
            self.remarks.append(row)
            return
        if notation.time_of_day(self.stages[0].time.text) is not None and re.fullmatch(r"\d+ ?m\w*", time.text):
            # Among times of day, "10 min" is the break's length.
            length, time = time, NO_CELL
        *_, before, last = self.stages[0], *self.stages
        if not last.level and last.row is before.row:
            # The note on the level before spoke of this same break.
            length = length if length.text or time.text else last.length
            self.stages.pop()
        self.stages.append(DraftStage(row, None, length, time))

    def periods(self, usual: dict[int, int]) -> Iterator[Period]:
        """`usual` has lengths by the number of the level from which they hold. Otherwise a level is like the last."""
        # The last level never ends, so no break follows it.
        last = max(at for at, stage in enumerate(self.stages) if stage.level)
        self.remarks += [each.row for each in self.stages[last + 1 :] if each.row is not self.stages[last].row]
        del self.stages[last + 1 :]
        lengths, starts = self._timetable()
        minutes, number, now = 0, 0, None
        for at, stage in enumerate(self.stages):
            number += bool(stage.level)
            minutes = usual.get(number, minutes) if stage.level else minutes
            now = now if starts[at] is None else starts[at]
            free = _minutes_free(now, starts[at + 1 :], lengths[at + 1 :])
            if (length := lengths[at] or free) is None:
                length, kind = (minutes, "level") if stage.level else (Break().minutes, "break")
                # Starting times leave the last level open, which does no harm.
                if at < last or starts[at] is None:
                    self.notes.append(f"A {kind} with no length is given {length} minutes.")
            if stage.level:
                if length < _SHORTEST and not stage.length.text and starts[at] is not None:
                    raise stage.time.refusal(f"these times leave under {_SHORTEST} minutes for the level.")
                yield replace(stage.level, minutes=(minutes := length))
            elif length > 0:
                yield Break(length)
            if free and free > length and at < last and stage.level and self.stages[at + 1].level:
                self.notes.append(f"A break is added after level {number}, where the times leave a gap.")
                yield Break(free - length)
            now = None if now is None else now + length

    def _timetable(self) -> tuple[list[int | None], list[int | None]]:
        """Each stage's length where it is given, and when each starts and the last ends."""
        given, times = [each.length for each in self.stages], [each.time for each in self.stages]
        none: list[int | None] = [None] * len(given)
        for cells in (given, times):
            if any(notation.span(cell.text) for cell in cells):
                lengths, starts = _from_ranges(cells)
                stated = none if cells is given else [*map(_length, given)]
                return [own or ranged for own, ranged in zip(stated, lengths, strict=True)], [*starts, None]
        if edges := self._edges(times, self.times_are_ends):
            return [*map(_length, given)], edges
        # "0, 20, 40" and "20, 40, 60, 80" are no lengths, whatever their heading.
        may_be_totals = notation.length(given[0].text) == 0 or (given[0].text and len(given) > 3)
        if may_be_totals and (edges := self._edges(given, None)):
            self.notes.append("The minutes are taken as a running total.")
            return none, edges
        has_lengths = any(stage.length.text for stage in self.stages if stage.level)
        return [*map(_length, given if has_lengths else self._times_as_lengths())], [*none, None]

    def _times_as_lengths(self) -> list[Cell]:
        """The times do not run on. Raises a `Refusal` if they are times of day all the same."""
        times = [each.time for each in self.stages]
        clocks = [(cell, time) for cell in times if (time := notation.time_of_day(cell.text)) is not None]
        are_clocks = self.times_are_ends is not None or any(notation.length(cell.text) is None for cell, _ in clocks)
        for (_, before), (cell, time) in pairwise(clocks) if are_clocks else ():
            if not 0 < (time - before) % HALF_DAY <= LONGEST_GAP:
                raise cell.refusal("each time must come after the one before, by three hours at most.")
        # A lone time of day is only when play begins.
        is_lone = are_clocks and len(clocks) == 1
        return [each.length if each.length.text or is_lone else each.time for each in self.stages]

    def _edges(self, cells: Sequence[Cell], are_ends: bool | None) -> list[int | None] | None:
        """When each stage starts and the last ends. None unless these are times of day or running totals."""
        texts = [cell.text if re.search(r"\d", cell.text) else "" for cell in cells]
        for read in (notation.time_of_day, notation.length):
            times = [read(text) for text in texts]
            known = [(time, stage) for time, stage in zip(times, self.stages, strict=True) if time is not None]
            # A colour-up may take no time at all.
            steps = [(b - a) % HALF_DAY for (a, stage), (b, _) in pairwise(known) if stage.level or a != b]
            are_enough = len(known) == sum(map(bool, texts)) and 2 * len(known) >= len(self.levels)
            if not (are_enough and all(0 < step <= LONGEST_GAP for step in steps)) or (texts[0] and not steps):
                continue
            is_total = known[0][0] > 0 and (read is notation.length or texts[0].startswith(("0:", "00:")))
            if not texts[0]:
                return [0 if is_total else None, *times[1:], None] if steps or is_total else None
            if are_ends is None:
                # "10, 15, 20" and "10:00, 12:00, 15:00" are lengths that grow.
                whole_hours = read is notation.time_of_day and all(map(_ON_THE_HOUR.fullmatch, filter(None, texts)))
                if (is_total and (steps[0] != known[0][0] or not steps[1:])) or (whole_hours and set(steps) != {60}):
                    continue
            return [0 if is_total else None, *times] if is_total or are_ends else [*times, None]
        return None


def _minutes_free(now: int | None, starts: Sequence[int | None], lengths: Sequence[int | None]) -> int | None:
    """The minutes from now to the next time that is given, less the stages between. None if one has no length."""
    for at, start in enumerate(starts):
        if now is None or None in lengths[:at]:
            break
        if start is not None:
            return (start - now + LONGEST_GAP) % HALF_DAY - LONGEST_GAP - sum(filter(None, lengths[:at]))
    return None


def _from_ranges(cells: Sequence[Cell]) -> tuple[list[int | None], list[int | None]]:
    spans = [notation.span(cell.text) for cell in cells]
    known = [(cell, *span) for cell, span in zip(cells, spans, strict=True) if span]
    gaps = [(cell, (start - end) % HALF_DAY) for (_, _, end), (cell, start, _) in pairwise(known) if end is not None]
    if fault := next((cell for cell, gap in gaps if gap > LONGEST_GAP), None):
        raise fault.refusal("it starts before the row above ends. Give each row one length, or times that follow on.")
    # "1-15, 16-30" count both their ends, and so do "0-14, 15-29". In "0-15, 16-30" the first does not.
    counts_both = any(gap == 1 for _, gap in gaps)
    lengths: list[int | None] = []
    for cell, span in zip(cells, spans, strict=True):
        if span and span[1] is not None:
            is_one_short = counts_both and not (span[0] % 5 == 0 and span[1] % 5 == 0) and (span[0] or span[1] % 5 == 4)
            lengths.append((span[1] - span[0]) % HALF_DAY + bool(is_one_short))
        else:
            lengths.append(None if span or notation.time_of_day(cell.text) is not None else _length(cell))
    return lengths, [span[0] if span and not counts_both else None for span in spans]


def _length(cell: Cell) -> int | None:
    if notation.NOTHING.fullmatch(cell.text) or _ENDLESS.fullmatch(cell.text):
        return None
    minutes = notation.length(cell.text)
    minutes = notation.length_mentioned(cell.text) if minutes is None else minutes
    if minutes is None and notation.is_break(cell.text):
        return None
    if minutes is None:
        raise cell.refusal("write the length in whole minutes, like 20.")
    if not 1 <= minutes <= MOST_MINUTES:
        raise cell.refusal(f"a length runs from 1 to {MOST_MINUTES} minutes.")
    return minutes
