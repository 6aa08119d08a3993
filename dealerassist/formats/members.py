"""Reads a club's list of members: a name a line, or a sheet with a column of names or one for each part of a name."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile
from pathlib import Path
from typing import NamedTuple

from dealerassist.formats.cells import (
    Grid,
    Row,
    filled,
    joined,
    left_out,
    read_worksheets,
    row_name,
    side_by_side,
    unused_columns,
)
from dealerassist.formats.names import STAND_IN, NameColumns, heading_rank, name_columns, name_in
from dealerassist.poker.refusals import Unreadable

_TITLE = re.compile(
    r"\b(members?|membership|players|club|list|roster|season|league|updated|poker|standings|(19|20)\d\d)\b|:$",
    re.IGNORECASE,
)
_LEAGUE = re.compile(r"\b(points|pts|played|games|wins|score)\b", re.IGNORECASE)
_MOST_TITLES = 20


class Members(NamedTuple):
    names: tuple[str, ...]
    # What was left out, for the organiser to check.
    notes: tuple[str, ...]


def read_members(path: Path) -> Members:
    """Raises a `Refusal` if the file holds no names."""
    sheets = read_worksheets(path, _score)
    sheet = max(sheets, key=lambda each: (any(map(heading_rank, each.grid[:_MOST_TITLES])), bool(each.grid)))
    titles, heading, rows = _split_at_headings([*chain(*side_by_side(sheet.grid, name_columns))])
    places = name_columns(heading) if heading else [_columns_by_content(rows)]
    rows = [row for row in rows if not heading or joined(row) != joined(heading)]

    names: dict[str, str] = {}
    unread, twice = [*map(row_name, titles)], []
    for row, name in _named(rows, places, is_league=bool(_LEAGUE.search(joined(heading or ())))):
        if not name:
            unread.append(row_name(row))
        elif name.casefold() in names:
            twice.append(row_name(row))
        else:
            names[name.casefold()] = name
    if not names:
        raise Unreadable(f'No names were found in {path.name}. Head their column "Name".')
    used = next(columns for columns in places if any(name_in(row, [columns]) for row in rows))
    notes = (
        *left_out(unread, "Not taken for a name"),
        *left_out(twice, "Already on the list, so add an initial if it is another person"),
        *unused_columns(heading or [cell._replace(text="") for cell in rows[0]], rows, used),
        *left_out(sheet.hidden, "Hidden, so left out"),
    )
    return Members(tuple(names.values()), notes)


def _score(grid: Grid) -> float:
    """Best is the split that shows a heading, or else the one under which nearly every row has several cells."""
    rank = max(map(heading_rank, grid[:_MOST_TITLES]), default=0)
    parted = sum(len(filled(row)) > 1 for row in grid)
    return rank + (0.5 if 2 * parted > len(grid) else 0 if parted else 0.25)


def _split_at_headings(grid: Grid) -> tuple[Grid, Row | None, Grid]:
    """Titles that might have been names, the headings if there are any, and the rows under them."""
    top = max(range(min(len(grid), _MOST_TITLES)), key=lambda at: heading_rank(grid[at]), default=0)
    if grid and heading_rank(grid[top]):
        return [], grid[top], grid[top + 1 :]
    leads = (filled(row)[0].text for row in grid)
    first = len([*takewhile(lambda text: _TITLE.search(text) and not STAND_IN.fullmatch(text), leads)])
    rows = grid[first:]
    # Names may be typed along one line.
    return grid[:first], None, [[cell] for cell in filled(rows[0])] if len(rows) == 1 else rows


def _named(rows: Grid, places: Sequence[NameColumns], *, is_league: bool) -> Iterator[tuple[Row, str]]:
    """Each row with its name. Among the totals and labels under a table, only a row like those above has one."""
    shapes: set[tuple[str, ...]] = set()
    for block in _blocks(rows):
        names = [name_in(row, places) for row in block]
        labels = [not name and _is_labelled_figure(row, places[0]) for row, name in zip(block, names, strict=True)]
        if is_league and shapes:
            labels = [is_label or _is_phrase(name) for is_label, name in zip(labels, names, strict=True)]
        is_below = bool(shapes) and (any(labels) or (is_league and all(filled(row)[1:] for row in block)))
        are_all_labels = is_below and labels[0]
        for row, name, is_label in zip(block, names, labels, strict=True):
            is_below |= is_label and bool(shapes)
            if name and not is_below:
                shapes.add(_shape(row))
            is_nobody = is_below and (are_all_labels or _is_phrase(name) or _shape(row) not in shapes)
            yield row, "" if is_nobody else name


def _blocks(rows: Grid) -> list[list[Row]]:
    """Runs of rows with no empty one between them."""
    blocks: list[list[Row]] = []
    for row in rows:
        if not blocks or row[0].row > blocks[-1][-1][0].row + 1:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _is_labelled_figure(row: Row, columns: NameColumns) -> bool:
    """As in "Prize pot, 60"."""
    has_label = any(re.search(r"[^\W\d]", row[at].text) for at in columns)
    return has_label and any(re.search(r"\d", cell.text) for cell in row[max(columns) + 1 :])


def _is_phrase(text: str) -> bool:
    """As "Games remaining" is, by its capitals."""
    return text[:1].isupper() and text.split()[-1].islower()


def _shape(row: Row) -> tuple[str, ...]:
    return tuple(cell.text and ("figure" if re.fullmatch(r"-?[\d.,]+", cell.text) else "words") for cell in row)


def _columns_by_content(rows: Grid) -> list[int]:
    """The first column of words, with the next if both hold single words as the halves of a name do."""

    def share(index: int, pattern: str) -> float:
        return sum(bool(re.fullmatch(pattern, row[index].text)) for row in rows) / len(rows)

    wordy = r"(?!\d+(st|nd|rd|th)$)([^@]*[^\W\d_]{2}[^@]*( \S+@\S+)?|\D)"
    named = [index for index in range(len(rows[0]) if rows else 0) if share(index, wordy) > 0.5]
    if len(named) > 1 and named[1] == named[0] + 1 and share(named[0], r"\S+") > 0.5:
        surnames = {row[named[1]].text for row in rows}
        return named[: 2 if 2 * len(surnames) > len(rows) and share(named[1], r"(?i:yes|no|paid)") < 0.5 else 1]
    return named[:1]
