"""Reads the blind sheet that a club already has. What it does not understand is named, never dropped in silence.

Blinds under headings are a table, and any others are a list. Either is read into a `BlindsDraft`.
"""

import re
from contextlib import suppress
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from dealerassist.club.structure import MOST_MINUTES, MOST_PERIODS, Break, Level, Period, Structure
from dealerassist.formats import notation
from dealerassist.formats.cells import (
    FIRST_ROWS,
    Cell,
    Grid,
    Worksheet,
    filled,
    first_index,
    joined,
    left_out,
    read_worksheets,
    row_name,
    side_by_side,
    turned,
    words,
)
from dealerassist.formats.sheet_columns import Datum, datum_of, is_heading
from dealerassist.formats.sheet_draft import BlindsDraft
from dealerassist.formats.sheet_lines import likeness
from dealerassist.formats.sheet_list import read_list
from dealerassist.formats.sheet_table import HeadedSheet
from dealerassist.poker.refusals import Unreadable

USUAL_MINUTES = 20
MOST_ROWS = 2 * MOST_PERIODS

# A comma that is not within a number, wide gaps, and any gap that is not inside "Small blind", "25 / 50" or "20 min".
_GAPS = (r",(?!\d{3}\b)", r"\s{2,}", r"(?i)(?<![/\s])\s+(?![/\s]|blind\b|(?<=\d )(?:min|[ap]m\b))")
_DATE_OF_TIME = re.compile(
    r"\b(\d\d? [A-Z][a-z]{2} |\d\d?[/.]\d\d?[/.]|(?=\d{4}-))\d{4}(-\d\d-\d\d)?[ T](?=\d\d?:\d\d)"
)
_BIG_BLIND_ANTE = re.compile(r"\b(b ?b|big blind|button) ?ante|\bb ?b ?a\b|\bantes?\b.*\b(b ?b|big blind)\b")
_FROM_LEVEL = re.compile(r"(after )?(?:level|round)s? (\d+)(?:\+| ?(?:[-–]|to) ?\d+(?![- ]?min))?(?!\d|[- ]?min)")
_SCHEDULE = re.compile(r"\b(?:(?:every|each) (\d+)\w* (?:level|round)|after (?:level|round)s? ((?:\d+(?: and)? ?)+))")


class Imported(NamedTuple):
    structure: Structure
    # What was assumed or left out, for the organiser to check.
    notes: tuple[str, ...]


def read_sheet(path: Path) -> Imported:
    """Raises a `Refusal` that names the cell at fault."""
    sheets = [*map(_plain, read_worksheets(path, _fit, [*map(re.compile, _GAPS)]))]
    if sheets[1:]:
        sheets.sort(key=lambda sheet: (not _is_table(sheet), not _has_list(sheet)))
    chosen, *others = sheets or [Worksheet([])]
    if len(chosen.grid) > MOST_ROWS:
        raise Unreadable(
            f"{path.name} has over {MOST_ROWS} rows. A structure holds at most {MOST_PERIODS} levels and breaks."
        )
    titles: Grid = []
    antes: Grid = []
    if _is_table(chosen):
        titles, table = _as_table(chosen.grid)
        draft, antes = table.read(), [[table.cell(table.heading, Datum.ANTE)]]
    else:
        draft = read_list(chosen.lines)
    if not draft.levels:
        lack = "has headings, but no blinds under them" if antes else "is not a blind sheet. No blinds were found in it"
        raise Unreadable(f'{path.name} {lack}. Write each level like 100/200, or under "Small blind" and "Big blind".')

    remarks = [*titles, *draft.remarks]
    periods = _with_scheduled_breaks([*draft.periods(_usual_minutes(remarks, draft))], remarks, draft.notes)
    big_blind_ante = _big_blind_pays_ante([*remarks, *antes, *(stage.row for stage in draft.stages)])
    if big_blind_ante is None:
        big_blind_ante = all(2 * level.ante >= level.big for level in draft.levels if level.ante)
        if any(level.ante for level in draft.levels):
            draft.notes.append("The big blind pays the ante." if big_blind_ante else "Every player pays the ante.")
    # Words above the levels are a title, but figures there may be a level that was missed.
    top = draft.stages[0].row[0].row
    missed = sorted({row[0].row: row for row in (*titles, *draft.remarks)}.items())
    unread = [row_name(row) for at, row in missed if at > top or re.search(r"\d(\s?[/-]\s?|\s)\d", joined(row))]
    notes = (
        *dict.fromkeys(draft.notes),
        *left_out(unread, "Not a level or a break"),
        *left_out(chosen.hidden, "Hidden, so left out"),
        *left_out([f'sheet "{each.title}"' for each in others if _is_table(each) or _has_list(each)], "Not read"),
    )
    return Imported(Structure(tuple(periods), big_blind_ante), notes)


def _plain(sheet: Worksheet) -> Worksheet:
    """A spreadsheet may keep each starting time with its date, and a page may have its later levels on the right."""

    def plain(text: str) -> str:
        return text and notation.in_figures(_DATE_OF_TIME.sub("", text))

    grid = [[cell._replace(text=plain(cell.text)) for cell in row] for row in sheet.grid[: MOST_ROWS + 1]]
    parts = side_by_side(grid, is_heading)
    # Two that begin alike are two structures.
    firsts = {next((row[0].text for row in part if row[0].text[:1].isdigit()), "") for part in parts}
    return sheet._replace(grid=[*chain(*parts)] if len(firsts) == len(parts) else grid, text=plain(sheet.text))


def _fit(grid: Grid) -> float:
    """How well blinds stand under the headings. A title that only sounds like headings has none under it."""
    if not _has_headings(grid := grid[:FIRST_ROWS]):
        return 0
    try:
        _, table = _as_table(grid)
    except Unreadable:
        return 0.5
    levels = [row for row in table.rows if likeness(table.blinds(row))]
    return len(levels) + len(table.columns) / 100 if levels else 0


def _is_table(sheet: Worksheet) -> bool:
    grid = sheet.grid[:FIRST_ROWS]
    heading = next(filter(is_heading, grid), None)
    line = next((row for row in sheet.lines if heading and row[0].row == heading[0].row), None)
    if heading and line and sheet.text and not (joined(line[1:]) or "," in line[0].text):
        # Spaces cannot show which cell of a row is the empty one.
        rows = [filled(row) for row in grid if row[0].row > heading[0].row and not notation.is_break(joined(row))]
        widths = {len(row) for row in rows if sum(cell.text[0].isdigit() for cell in row) > 1}
        known = sum(datum_of(cell.text) is not None for cell in heading)
        return widths == {len(filled(heading))} and 4 * known >= 3 * len(filled(heading)) and _fit(grid) >= 1
    return bool(_fit(grid)) or (_has_headings(grid) and not any(re.search(r"\d ?/ ?\d", joined(row)) for row in grid))


def _has_headings(grid: Grid) -> bool:
    return any(map(is_heading, grid)) or _runs_across(grid)


def _has_list(sheet: Worksheet) -> bool:
    with suppress(Unreadable):
        return bool(read_list(sheet.lines[:FIRST_ROWS]).levels)
    return True


def _runs_across(grid: Grid) -> bool:
    """The headings are down the side, and each level is a column."""
    sides = {datum_of(row[0].text) for row in grid if sum(cell.text[:1].isdigit() for cell in row) > 1}
    return {Datum.SMALL, Datum.BIG} <= sides or {Datum.BLINDS, Datum.LABEL} <= sides


def _as_table(grid: Grid) -> tuple[Grid, HeadedSheet]:
    """The titles, and the table under them."""
    if _runs_across(grid) and not any(map(is_heading, grid)):
        _, table = _as_table(turned([row for row in grid if joined(row[1:])]))
        return [row for row in grid if not joined(row[1:])], table
    headings = [at for at, row in enumerate(grid) if is_heading(row)]
    if not headings:
        raise Unreadable('The sheet needs headings, such as "Small blind" and "Big blind".')
    # A title may use the same words, so the headings are the last such row above the first figures.
    has_figures = (any(cell.text[:1].isdigit() for cell in row[1:]) for row in grid[headings[0] :])
    first = headings[0] + first_index(has_figures, len(grid))
    at = max(each for each in headings if each < first or each == headings[0])
    heading = list(grid[at])
    # They may take two rows, with "Blinds" above "Small" and "Big". They may come again, with "Ante" added.
    later = [each for each in headings if each > at]
    for index in (at - 1, at + 1, *later):
        other = grid[index] if 0 <= index < len(grid) else ()
        has_headings = any(datum_of(cell.text) for cell in other if cell.text)
        if has_headings and not re.search(r"\d", joined(other)) and not notation.is_break(joined(other)):
            heading = [_merged_heading(*pair, must_agree=index in later) for pair in zip(heading, other, strict=True)]
    return grid[:at], HeadedSheet(heading, grid[at + 1 :])


def _merged_heading(own: Cell, other: Cell, *, must_agree: bool) -> Cell:
    if must_agree and own.text and other.text and datum_of(own.text) is not datum_of(other.text):
        raise other.refusal(f'higher up, this column is "{own.text[:30]}". Keep one set of headings.')
    return own if own.text else other


def _usual_minutes(remarks: Grid, draft: BlindsDraft) -> dict[int, int]:
    """From words such as "15-minute levels" or "Levels 1-4: 20 min", by the level from which each holds."""
    usual: dict[int, int] = {}
    for row, part in ((each, part) for each in remarks for part in re.split(r"[,;.] ", joined(each).lower())):
        is_about_levels = re.search(r"\b(level|round|blind|each|every|interval|duration)", part)
        is_about_more = re.search(r"\b(reg|late|rebuy|re-entr|start|colou?r|total)", part)
        if is_about_more or notation.mentions_break(part) or not (is_about_levels or notation.length(part)):
            continue
        setting = re.fullmatch(r"(?:(?:level|round) (?:length|time|duration)|min\w* (?:per|a) level)\D*(\d+)\W*", part)
        levels = _FROM_LEVEL.search(part)
        if (minutes := notation.length_mentioned(part) or (setting and int(setting[1]))) and minutes <= MOST_MINUTES:
            usual.setdefault(int(levels[2]) + bool(levels[1]) if levels and not setting else 1, minutes)
            if not levels:
                # Between levels, it heads those that follow.
                above = sum(each.row[0].row < row[0].row for each in draft.stages if each.level)
                usual.setdefault(above + 1, minutes)
    return {1: USUAL_MINUTES} | usual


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
