"""Reads the blind sheet that a club already has. What it does not understand is named, never dropped in silence."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.club.structure import MOST_MINUTES, MOST_PERIODS, Break, Level, Period, Structure
from dealerassist.formats import notation
from dealerassist.formats.cells import Cell, Grid, Row, Worksheet, joined, left_out, read_worksheets, row_name, words
from dealerassist.formats.sheet_columns import Columns, Datum, field_of, find_columns, holds_blinds, is_heading
from dealerassist.formats.sheet_rows import SheetRows
from dealerassist.poker.money import UNIT, figures
from dealerassist.poker.refusals import Unreadable

USUAL_MINUTES = 20
# In minutes. Times of day that lie further apart are not the starts of levels.
_LONGEST_GAP = 180

_FIRST_LEVEL = re.compile(r"((level|round) )?1[.:)]? +\S*\d\S*( ?/| \d)", re.IGNORECASE)
# "5/10/25" is a date if the next level has no ante.
_SHORT_DATE = re.compile(r"[0-3]?\d/[0-3]?\d/\d\d")
_BIG_BLIND_ANTE = re.compile(r"\b(b ?b|big blind|button) ?ante|\bb ?b ?a\b|\bantes?\b.*\b(b ?b|big blind)\b")
_SCHEDULE = re.compile(r"\b(?:(?:every|each) (\d+)\w* (?:level|round)|after (?:level|round)s? ((?:\d+(?: and)? ?)+))")


class Imported(NamedTuple):
    structure: Structure
    # What was assumed or left out, for the organiser to check.
    notes: tuple[str, ...]


def read_sheet(path: Path) -> Imported:
    """Raises a `Refusal` that names the cell at fault."""
    sheets = [_with_levels_as_rows(sheet) for sheet in read_worksheets(path, _score, spaced=True)]
    with_blinds = [sheet for sheet in sheets if _score(sheet.grid)]
    if not with_blinds:
        raise Unreadable(f'No blinds were found in {path.name}. Head two columns "Small blind" and "Big blind".')
    chosen, *rest = sorted(with_blinds, key=lambda sheet: not any(map(is_heading, sheet.grid)))
    structure, notes = _read(chosen.grid)
    others = [f'sheet "{sheet.title}"' for sheet in rest if _score(sheet.grid) > 2]
    return Imported(structure, (*notes, *left_out(chosen.hidden, "Hidden, so left out"), *left_out(others, "Not read")))


def _score(grid: Grid) -> float:
    rows = grid[: 2 * MOST_PERIODS]
    # A line that has been split between its figures is no longer whole, so this also tells a comma from a separator.
    return sum(map(holds_blinds, rows)) + any(map(is_heading, rows)) / 2 + _runs_across(rows) * MOST_PERIODS


def _runs_across(grid: Grid) -> bool:
    """The headings are down the side, and each level is a column."""
    sides = [(field_of(row[0].text), sum(bool(notation.amount(cell.text)) for cell in row)) for row in grid]
    return {Datum.SMALL, Datum.BIG} <= {field for field, amounts in sides if amounts > 1}


def _with_levels_as_rows(sheet: Worksheet) -> Worksheet:
    if not _runs_across(sheet.grid):
        return sheet
    rows = [row for row in sheet.grid if any(cell.text for cell in row[1:])]
    return sheet._replace(grid=[column for column in zip(*rows, strict=True) if joined(column)])


def _read(grid: Grid) -> Imported:
    above, heading, rows = _split_at_headings(grid)
    columns = find_columns(heading, rows)
    sheet = SheetRows(rows, columns, heading)
    if not sheet.levels:
        raise Unreadable("The sheet has headings, but no blinds under them.")
    _check_rising(sheet.levels, columns)

    remarks = [*above, *sheet.remarks]
    notes: list[str] = []
    periods = _with_scheduled_breaks(list(_with_lengths(sheet, _usual_minutes(remarks), notes)), remarks, notes)
    levels = [level for _, level in sheet.levels]
    ante_heading = [heading[columns[Datum.ANTE]]] if heading and Datum.ANTE in columns else []
    big_blind_ante = _big_blind_pays_ante([*remarks, ante_heading])
    if big_blind_ante is None:
        big_blind_ante = all(2 * level.ante >= level.big for level in levels if level.ante)
        if any(level.ante for level in levels):
            notes.append("The big blind pays the ante." if big_blind_ante else "Every player pays the ante.")
    return Imported(Structure(tuple(periods), big_blind_ante), (*dict.fromkeys(notes), *_not_understood(above, sheet)))


def _not_understood(above: Grid, sheet: SheetRows) -> Iterator[str]:
    columns = sheet.columns
    if not sheet.heading and above and len(columns) > 1 and all(above[-1][at].text for at in columns.values()):
        taken = [f"column {above[-1][at].column} as {field.name.lower()}" for field, at in columns.items()]
        yield from left_out(taken, "The headings were not understood. Taken")
    # Words above the levels are a title, but figures there may be a level that was missed.
    missed = [row for row in above if holds_blinds(row) or re.search(r"\d ?[/-] ?\d", joined(row))]
    yield from left_out([row_name(row) for row in (*missed, *sheet.remarks)], "Not a level or a break")
    yield from left_out(sheet.unused, "Not used")


def _split_at_headings(grid: Grid) -> tuple[Grid, Row | None, Grid]:
    """The titles, the headings if there are any, and the rows under them."""
    headings = [index for index, row in enumerate(grid) if is_heading(row)]
    if not headings:
        first = _first_level(grid)
        return grid[:first], None, grid[first:]
    # A title may use the same words, so the headings are the last such row above the first level.
    first = next((index for index in range(headings[0], len(grid)) if holds_blinds(grid[index])), len(grid))
    at = max(index for index in headings if index < first or index == headings[0])
    heading = list(grid[at])
    # They may take two rows, with "Blinds" above "Small" and "Big". They may come again, with "Ante" added.
    later = [index for index in headings if index > at]
    for index in (at - 1, at + 1, *later):
        other = grid[index] if 0 <= index < len(grid) else ()
        has_headings = any(field_of(cell.text) for cell in other if cell.text)
        if has_headings and not re.search(r"\d", joined(other)) and not notation.is_break(joined(other)):
            heading = [_merged_heading(*pair, must_agree=index in later) for pair in zip(heading, other, strict=True)]
    return grid[:at], heading, grid[at + 1 :]


def _merged_heading(own: Cell, other: Cell, *, must_agree: bool) -> Cell:
    if must_agree and own.text and other.text and field_of(own.text) is not field_of(other.text):
        raise other.refusal(f'higher up, this column is "{own.text[:30]}". Keep one set of headings.')
    return own if own.text else other


def _first_level(grid: Grid) -> int:
    """In a sheet with no headings."""
    first = next(index for index, row in enumerate(grid) if holds_blinds(row))
    before, this, after = (joined(grid[at]) if 0 <= at < len(grid) else "" for at in (first - 1, first, first + 1))
    if _SHORT_DATE.fullmatch(this) and after.count("/") == 1:
        return first + 1
    # A first level that is badly written must not pass for a title.
    return first - 1 if _FIRST_LEVEL.match(before) else first


def _with_lengths(sheet: SheetRows, usual: int, notes: list[str]) -> Iterator[Period]:
    """The periods with their lengths. A level with none is as long as the one before."""
    rows = [each.row for each in sheet.periods]
    for each, minutes in zip(sheet.periods, _lengths(rows, sheet.columns, sheet.heading), strict=True):
        if each.level:
            minutes = minutes or each.minutes
            if not minutes:
                notes.append(f"A level with no length is given {usual} minutes.")
            usual = minutes or usual
            yield replace(each.level, minutes=usual)
        if each.has_break:
            minutes = each.break_minutes if each.level else minutes or each.break_minutes
            if not minutes:
                notes.append(f"A break with no length is given {Break().minutes} minutes.")
            yield Break(minutes) if minutes else Break()


def _lengths(rows: Grid, columns: Columns, heading: Row | None) -> list[int | None]:
    """Minutes for each row, if the sheet has a column of lengths, or of the times at which rows start or end."""
    given = columns.get(Datum.MINUTES, columns.get(Datum.TIME))
    gaps: list[int | None] = [None] * len(rows)
    if Datum.START in columns and Datum.END in columns:
        gaps = [notation.length(f"{row[columns[Datum.START]].text}-{row[columns[Datum.END]].text}") for row in rows]
    elif Datum.MINUTES not in columns:
        for field in (Datum.START, Datum.END, Datum.TIME):
            if field in columns and (between := _gaps([row[columns[field]].text for row in rows], field)):
                gaps, given = between, None if field is Datum.TIME else given
    if given is None:
        return gaps
    unit = words(heading[given].text) if heading else ""
    return [_length(row[given], unit) or gap for row, gap in zip(rows, gaps, strict=True)]


def _length(cell: Cell, unit: str) -> int | None:
    if notation.NOTHING.fullmatch(cell.text) or re.fullmatch(r"∞|end|open|(un)?til+ .*|unlimited", cell.text.lower()):
        return None
    minutes: float | None = notation.length(cell.text)
    if (figure := notation.amount(cell.text)) and re.search(r"\b(s|secs?|h|hrs?|hours?)$(?<!mm ss)|seconds?$", unit):
        minutes = figure / UNIT * 60 if re.search(r"\bh\w*$", unit) else figure / UNIT / 60
    elif "mm ss" in unit and "h" not in unit.split("mm ss")[0][-2:] and re.fullmatch(r"\d+:00", cell.text):
        minutes = int(cell.text[:-3])
    elif minutes is None:
        minutes = notation.length_mentioned(cell.text)
    if minutes is None and notation.is_break(cell.text):
        return None
    if minutes is None:
        raise cell.refusal("write the length in whole minutes, like 20.")
    if not 1 <= minutes <= MOST_MINUTES:
        raise cell.refusal(f"a length runs from 1 to {MOST_MINUTES} minutes.")
    return round(minutes)


def _gaps(texts: Sequence[str], field: Datum) -> list[int | None] | None:
    """The minutes between times of day, or between running totals. None if these are neither."""
    times = [notation.time_of_day(text) for text in texts]
    is_clock = any(time is not None for time in times)
    if not is_clock:
        times = [notation.length(text) for text in texts]
    known = [time for time in times if time is not None]
    steps = [(b - a) % 720 for a, b in pairwise(known)]
    if not steps or not all(0 < step <= _LONGEST_GAP for step in steps):
        return None
    is_total = known[0] > 0 and (not is_clock or texts[0].startswith(("0:", "00:")))
    if field is Datum.TIME:
        # Under so vague a heading, "10, 15, 20" and "10:00, 12:00, 15:00" are lengths that grow.
        whole_hours = is_clock and all(re.fullmatch(r"\d+:00(:00)?|", text) for text in texts)
        if (is_total and (steps[0] != known[0] or len(steps) < 2)) or (whole_hours and set(steps) != {60}):
            return None
    edges = [0 if is_total else None, *times] if is_total or field is Datum.END else [*times, None]
    return [None if a is None or b is None else (b - a) % 720 for a, b in pairwise(edges)]


def _usual_minutes(remarks: Grid) -> int:
    """From words such as "15-minute levels" or "Level length, 15"."""
    for part in (part for row in remarks for part in re.split(r"[,;.] ", joined(row).lower())):
        if notation.mentions_break(part) or re.search(r"\b(reg|late|rebuy|re-entr|start)", part):
            continue
        setting = re.fullmatch(r"(?:(?:level|round) (?:length|time|duration)|min\w* (?:per|a) level)\D*(\d+)", part)
        if minutes := notation.length_mentioned(part) or (setting and int(setting[1])):
            return min(minutes, MOST_MINUTES)
    return USUAL_MINUTES


def _with_scheduled_breaks(periods: list[Period], remarks: Grid, notes: list[str]) -> list[Period]:
    """Add the breaks of a remark such as "10 min break after levels 4 and 8", where none is listed."""
    for text in (joined(row) for row in remarks):
        schedule = _SCHEDULE.search(words(re.sub(r"\d+[- ]?min\w*", "", text)))
        if not (schedule and notation.mentions_break(text)) or re.search(r"rebuy|regist|add-?on|\bno\b", text.lower()):
            continue
        every, minutes = int(schedule[1] or 0), notation.length_mentioned(text) or Break().minutes
        after = range(every, MOST_PERIODS, every) if every else [int(n) for n in re.findall(r"\d+", schedule[2] or "")]
        starts = [index for index, period in enumerate(periods) if isinstance(period, Level)]
        for number, (index, following) in reversed(list(enumerate(pairwise(starts), 1))):
            if number in after and following == index + 1:
                periods.insert(following, Break(minutes))
                notes.append(f'Breaks of {minutes} minutes are added for "{text[:60]}".')
    return periods


def _big_blind_pays_ante(remarks: Grid) -> bool | None:
    """None if the sheet does not say."""
    texts = [words(cell.text) for row in remarks for cell in row]
    if any(map(_BIG_BLIND_ANTE.search, texts)):
        return True
    return False if any(re.search(r"\bantes?\b.*\b(each|every|per) player", text) for text in texts) else None


def _check_rising(levels: Sequence[tuple[Row, Level]], columns: Columns) -> None:
    """Blinds that fall are a slip of the finger, or a number that was misread."""
    for (_, before), (row, level) in pairwise(levels):
        if level.big < before.big:
            cell = row[columns.get(Datum.BIG, columns.get(Datum.BLINDS, 0))]
            raise cell.refusal(f"the big blind falls from {figures(before.big)} to {figures(level.big)}.")
