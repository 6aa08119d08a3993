"""Reads the blind sheet that a club already has."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.club import notation
from dealerassist.club.cells import Cell, Grid, Row, read_grids
from dealerassist.club.structure import MOST_MINUTES, Break, Level, Period, Structure
from dealerassist.poker.money import UNIT, Chips, figures
from dealerassist.poker.refusals import Unreadable

USUAL_MINUTES = 20


class Column(Enum):
    ANTE = auto()
    BLINDS = auto()
    SMALL = auto()
    BIG = auto()
    START = auto()
    MINUTES = auto()
    TIME = auto()
    BREAK_AFTER = auto()


# The first that fits a heading wins, so "BB ante" is an ante and "Start time" is not a length.
_HEADINGS = {
    Column.ANTE: r"((bb|big blind|button|table) ?)?antes?( bb| big blind)?|bba",
    Column.BLINDS: r"(blinds? )?(sb|small( blind)?) (bb|big( blind)?)s?( antes?)?|(blinds?|stakes)( antes?| sb bb)?",
    Column.SMALL: r"(s ?b|sm|small|little)( ?blinds?)?",
    Column.BIG: r"(b ?b|big|large)( ?blinds?)?",
    Column.START: r"(start|starts|begins|clock|elapsed|total|running)( ?(time|at))?|time (elapsed|of day)",
    Column.MINUTES: r"((level|round|blind) ?)?(mins?|minute[sn]?|duration|length|dauer)( ?(in )?min\w*)?|time ?min\w*",
    Column.TIME: r"((level|round|blind) ?)?time|zeit",
    Column.BREAK_AFTER: r"breaks?( after| min\w*)?",
}
_TOTAL = re.compile(r"(grand |sub)?total|sum\b|average", re.IGNORECASE)
_BREAK = re.compile(r"\b(break|pause|dinner|supper|interval|intermission)\b", re.IGNORECASE)
_BREAK_NOTE = re.compile(r"(then )?(\d+[- ]?min\w* )?break( after\b.*| follows|\W+\d+ ?min\w*\W*)?", re.IGNORECASE)

Columns = dict[Column, int]


class Imported(NamedTuple):
    structure: Structure
    # What was assumed, for the organiser to check.
    notes: tuple[str, ...]


def read_sheet(path: Path) -> Imported:
    """Raises a `Refusal` that names the cell at fault."""
    grids = read_grids(path)
    for grid in grids:
        for index, row in enumerate(grid):
            if columns := _headed(row):
                return _read(grid[: index + 1], grid[index + 1 :], columns)
    for grid in grids:
        if rows := [index for index, row in enumerate(grid) if _holds_blinds(row)]:
            return _read(grid[: rows[0]], grid[rows[0] :], _unheaded([grid[index] for index in rows]))
    raise Unreadable(f'No blinds were found in {path.name}. Head two columns "Small blind" and "Big blind".')


def _words(cell: Cell) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"\((chips|[$£€])\)", "", cell.text.lower())))


def _headed(row: Row) -> Columns | None:
    columns: Columns = {}
    for index, cell in enumerate(row):
        if column := next((c for c, heading in _HEADINGS.items() if re.fullmatch(heading, _words(cell))), None):
            if column in columns and column in (Column.SMALL, Column.BIG, Column.BLINDS):
                raise cell.complaint("the sheet has two such columns. Keep one structure, in one list.")
            columns.setdefault(column, index)
    if Column.SMALL in columns and Column.BIG in columns:
        columns.pop(Column.BLINDS, None)
        return columns
    # "Blinds" alone is as likely to be the sheet's title, and is then left to `_unheaded`.
    if Column.BLINDS in columns and sum(bool(cell.text) for cell in row) > 1:
        at = columns[Column.BLINDS]
        return columns if at + 1 == len(row) or row[at + 1].text else columns | {Column.BIG: at + 1}
    return None


def _holds_blinds(row: Row) -> bool:
    if any(_BREAK.search(cell.text) or _TOTAL.match(cell.text) for cell in row[:2]):
        return False
    return any(notation.blinds(cell.text) for cell in row) or sum(bool(notation.amount(c.text)) for c in row) > 1


def _unheaded(rows: Sequence[Row]) -> Columns:
    """With no headings, know the columns by what is in them."""

    def amounts(index: int) -> list[Chips]:
        return [notation.amount(row[index].text) or 0 for row in rows]

    filled = [index for index in range(len(rows[0])) if any(row[index].text for row in rows)]
    joined = [index for index in filled if 2 * sum(bool(notation.blinds(row[index].text)) for row in rows) > len(rows)]
    doubled = [
        (left, right)
        for left, right in pairwise(filled)
        if 2 * sum(0 < 2 * small == big for small, big in zip(amounts(left), amounts(right), strict=True)) > len(rows)
    ]
    if joined:
        columns = {Column.BLINDS: joined[0]}
    elif doubled:
        columns = {Column.SMALL: doubled[0][0], Column.BIG: doubled[0][1]}
    else:
        raise rows[0][filled[0]].complaint('the columns need headings above it, such as "Small blind" and "Big blind".')

    for index in filled:
        values, cell = amounts(index), next(row[index] for row in rows if row[index].text)
        counts_levels = values[0] == UNIT and all(0 < b - a <= 2 * UNIT for a, b in pairwise(values))
        if index in columns.values() or counts_levels or not cell.text[0].isdigit():
            continue
        lengths = [notation.length(row[index].text) or 0 for row in rows]
        steady = min(lengths) >= 3 and max(lengths) <= min(2 * min(lengths), 120)
        if Column.TIME not in columns and (":" in cell.text or steady):
            columns[Column.TIME] = index
        elif Column.ANTE not in columns and index > min(columns.values()) and values == sorted(values) and values[-1]:
            columns[Column.ANTE] = index
        else:
            raise cell.complaint('its column needs a heading, such as "Ante" or "Minutes".')
    return columns


def _read(above: Grid, rows: Grid, columns: Columns) -> Imported:
    found = _periods(rows, columns)
    levels = [period for _, period in found if isinstance(period, Level)]
    if not levels:
        raise Unreadable("The sheet has headings, but no blinds under them.")
    _check_rising(found, columns)

    titles = " ".join(cell.text for row in above for cell in row if not _BREAK.search(cell.text))
    usual = min(notation.length_mentioned(titles) or USUAL_MINUTES, MOST_MINUTES)
    periods: list[Period] = []
    notes: dict[str, None] = {}
    for (row, period), minutes in zip(found, _lengths(found, columns), strict=True):
        if isinstance(period, Break):
            if not minutes:
                notes[f"A break with no length is given {period.minutes} minutes."] = None
            periods.append(Break(minutes) if minutes else period)
            continue
        if not minutes:
            notes[f"A level with no length is given {usual} minutes."] = None
        usual = minutes or usual
        periods += [replace(period, minutes=usual), *_break_after(row, columns)]

    headed_so = any(re.search(r"(bb|big blind) ?ante|\bbba\b", _words(cell)) for row in above for cell in row)
    big_blind_ante = headed_so or all(2 * level.ante >= level.big for level in levels if level.ante)
    if not headed_so and any(level.ante for level in levels):
        notes["The big blind pays the ante." if big_blind_ante else "Every player pays the ante."] = None
    return Imported(Structure(tuple(periods), big_blind_ante), tuple(notes))


def _periods(rows: Grid, columns: Columns) -> list[tuple[Row, Period]]:
    stakes = [columns[column] for column in (Column.BLINDS, Column.SMALL, Column.BIG) if column in columns]
    minutes = columns.get(Column.MINUTES, columns.get(Column.TIME))
    found: list[tuple[Row, Period]] = []
    for row in rows:
        texts = [row[index].text for index in stakes]
        has_stakes = bool(notation.blinds(texts[0])) or all(map(notation.amount, texts))
        words = " ".join(cell.text for cell in row if cell.text)
        if _TOTAL.match(words):
            continue
        # Words and a length with no blinds, such as "Colour up, 10", are a break by another name.
        timed = minutes is not None and notation.length(row[minutes].text) and words[0].isalpha()
        if not has_stakes and (_BREAK.search(words) or (timed and not any(texts[1:]) and _is_remark(row, stakes))):
            found.append((row, Break()))
        elif has_stakes or not (_headed(row) or _is_remark(row, stakes)):
            found.append((row, _level(row, columns)))
    # A remark under the last level, such as "Rebuys end at the break", is not a break.
    while found and isinstance(found[-1][1], Break):
        found.pop()
    return found


def _is_remark(row: Row, stakes: Sequence[int]) -> bool:
    """Words between or under the levels. A row that starts with a figure is a level, however badly written."""
    first = next(cell.text for cell in row if cell.text)
    if all(re.fullmatch(r"[-=_:* ]*", cell.text) for cell in row):
        return True
    if re.fullmatch(r"[$£€<#]?\S*\d\S*|(level|round) \d+|<.*>", first, re.IGNORECASE):
        return False
    return not all(any(map(str.isdigit, row[index].text)) for index in stakes) or " " in row[stakes[0]].text


def _level(row: Row, columns: Columns) -> Level:
    first = row[columns.get(Column.BLINDS, columns.get(Column.SMALL, 0))]
    if joined := notation.blinds(first.text):
        small, big, ante = (*joined, 0)[:3]
    elif Column.BIG in columns:
        small, big, ante = _amount(first), _amount(row[columns[Column.BIG]]), 0
    else:
        raise first.complaint("write the blinds like 100/200.")
    if not big or small > big:
        raise first.complaint(f"the small blind cannot be {figures(small)} with a big blind of {figures(big)}.")
    if Column.ANTE in columns and not notation.NOTHING.fullmatch((cell := row[columns[Column.ANTE]]).text):
        ante = _amount(cell)
        if ante > 2 * big:
            raise cell.complaint(f"that is too large an ante for a big blind of {figures(big)}.")
    return Level(small, big, ante)


def _amount(cell: Cell) -> Chips:
    value = notation.amount(cell.text)
    if value is None:
        raise cell.complaint("write an amount like 1000, 1,000 or 1k.")
    return value


def _check_rising(found: Sequence[tuple[Row, Period]], columns: Columns) -> None:
    """Blinds that fall are a slip of the finger, or a number that was misread."""
    levels = [(row, period) for row, period in found if isinstance(period, Level)]
    for (_, before), (row, level) in pairwise(levels):
        if level.big < before.big:
            cell = row[columns.get(Column.BIG, columns.get(Column.BLINDS, 0))]
            raise cell.complaint(f"the big blind falls from {figures(before.big)} to {figures(level.big)}.")


def _lengths(found: Sequence[tuple[Row, Period]], columns: Columns) -> list[int | None]:
    """Each period's minutes, from a column of lengths, a column of starting times or the words of a break."""
    given = columns.get(Column.MINUTES, columns.get(Column.TIME))
    gaps: list[int | None] = [None] * len(found)
    if Column.MINUTES not in columns:
        for index in (columns.get(Column.START), columns.get(Column.TIME)):
            if index is not None and (between := _gaps([row[index].text for row, _ in found])):
                gaps, given = between, None if index == given else given

    lengths: list[int | None] = []
    for (row, period), gap in zip(found, gaps, strict=True):
        cell = row[given] if given is not None else Cell("", "")
        minutes = notation.length(cell.text)
        if minutes is None and isinstance(period, Break):
            minutes = notation.length_mentioned(" ".join(cell.text for cell in row))
            minutes = minutes or next(filter(None, (notation.length(cell.text) for cell in row[1:] if not gap)), None)
        elif minutes is None and not notation.NOTHING.fullmatch(cell.text):
            raise cell.complaint("write the level's length in minutes, like 20.")
        if minutes is not None and not 1 <= minutes <= MOST_MINUTES:
            raise (cell if cell.text else row[0]).complaint(f"a length runs from 1 to {MOST_MINUTES} minutes.")
        lengths.append(minutes or gap)
    return lengths


def _gaps(texts: Sequence[str]) -> list[int | None] | None:
    """The minutes between starting times, or None if these are not starting times."""
    times = [notation.time_of_day(text) for text in texts]
    known = [time for time in times if time is not None]
    if len(known) < 2 or not all(0 < (b - a) % 720 <= 180 for a, b in pairwise(known)):
        return None
    return [None if a is None or b is None else (b - a) % 720 for a, b in pairwise([*times, None])]


def _break_after(row: Row, columns: Columns) -> list[Break]:
    for index, cell in enumerate(row):
        minutes = notation.length(cell.text) if index == columns.get(Column.BREAK_AFTER) else None
        if minutes or _BREAK_NOTE.fullmatch(cell.text):
            minutes = minutes or notation.length_mentioned(cell.text)
            return [Break(minutes) if minutes else Break()]
    return []
