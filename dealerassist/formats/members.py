"""Reads a club's list of members: a name a line, or a sheet with a column of names or one for each part of a name."""

import re
from pathlib import Path
from typing import NamedTuple

from dealerassist.club.members import tidy_name
from dealerassist.formats.cells import DATE, FORMULA, Grid, Row, joined, left_out, read_worksheets, row_name, words
from dealerassist.poker.refusals import Unreadable

_WHOSE = r"((member|player)( ?s)? ?)?"
_FIRST = re.compile(rf"{_WHOSE}((first|given|christian|fore) ?(names?( s)?)?|vorname|prenom|nombre|voornaam)")
_LAST = re.compile(rf"{_WHOSE}((last|family|sur|second) ?(names?)?|nachname|familienname|apellidos?|achternaam)")
_WHOLE = re.compile(rf"{_WHOSE}((full|display) ?)?names?( .*)?|nom|naam|nome")
# Often the heading of a column of numbers, so it serves only where nothing better does.
_PERSON = re.compile(r"(member|player|spieler|joueur)s?|nick ?name")
_NUMBERING = re.compile(r"^(#?\d+[.):]? +|[-*•] +)")
_NOT_A_NAME = re.compile(r"[\W\d_]*|.*@.*|(grand )?totals?\b.*|\d+ (member|player)s\b.*|#.*", re.IGNORECASE)
_TITLE = re.compile(r"\b(members?|membership|players|club|list|roster|season|league|updated)\b|:$", re.IGNORECASE)


class Members(NamedTuple):
    names: tuple[str, ...]
    # What was left out, for the organiser to check.
    notes: tuple[str, ...]


def read_members(path: Path) -> Members:
    """Raises a `Refusal` if the file holds no names."""
    sheets = read_worksheets(path, _score)
    headed = (each for each in sheets if any(map(_columns_by_heading, each.grid)))
    sheet = next(headed, max(sheets, key=lambda each: bool(each.grid)))
    top = max(range(min(len(sheet.grid), 20)), key=lambda at: _heading_rank(sheet.grid[at]), default=0)
    heading = sheet.grid[top] if sheet.grid and _columns_by_heading(sheet.grid[top]) else None
    rows, unread = sheet.grid[top + 1 :] if heading else sheet.grid, []
    while rows and not heading and _TITLE.search(joined(rows[0])):
        unread.append(row_name(rows[0]))
        rows = rows[1:]
    if len(rows) == 1 and not heading:
        # Names typed along one line.
        rows = [[cell] for cell in rows[0] if cell.text]
    columns = _columns_by_heading(heading) if heading else _columns_by_content(rows)

    names: dict[str, str] = {}
    twice = []
    for row in rows:
        if heading and joined(row) == joined(heading):
            continue
        if formula := next((row[index] for index in columns if row[index].text == FORMULA), None):
            raise formula.refusal("")
        name = tidy_name(_NUMBERING.sub("", joined([row[index] for index in columns])))
        if name == DATE or _NOT_A_NAME.fullmatch(name):
            unread.append(row_name(row))
        elif name.casefold() in names:
            twice.append(row_name(row))
        else:
            names[name.casefold()] = name
    if not names:
        raise Unreadable(f'No names were found in {path.name}. Head their column "Name".')
    spare = [
        f"column {cell.column}" + (f' "{cell.text[:30]}"' if heading and cell.text else "")
        for index, cell in enumerate(heading or rows[0])
        if index not in columns and any(row[index].text for row in rows)
    ]
    notes = (
        *left_out(unread, "Not taken for a name"),
        *left_out(twice, "Already on the list, so add an initial if it is another person"),
        *left_out(spare, "Not used"),
        *left_out(sheet.hidden, "Hidden, so left out"),
    )
    return Members(tuple(names.values()), notes)


def _score(grid: Grid) -> float:
    """Best is the split that shows a heading, or else the one under which nearly every row has several cells."""
    rank = max(map(_heading_rank, grid[:20]), default=0)
    parted = sum(sum(bool(cell.text) for cell in row) > 1 for row in grid)
    return rank + (0.5 if 2 * parted > len(grid) else 0 if parted else 0.25)


def _heading_rank(row: Row) -> int:
    """A title such as "Members" gives way to the real headings under it."""
    columns = _columns_by_heading(row)
    return len(columns) + any(not _PERSON.fullmatch(words(row[index].text)) for index in columns)


def _columns_by_heading(row: Row) -> list[int]:
    texts = [words(cell.text) if not re.search(r"[,;|]", re.sub(r"\(.*\)", "", cell.text)) else "" for cell in row]
    first, last, whole, person = (
        [index for index, text in enumerate(texts) if heading.fullmatch(text)][:1]
        for heading in (_FIRST, _LAST, _WHOLE, _PERSON)
    )
    if first and last:
        return first + last
    # "Vorname, Name" and "Name, Surname" are halves too. "Full name, First name" is not.
    if whole and texts[whole[0]] in ("name", "nom", "naam", "nome"):
        return first + whole + last
    return whole or person or first or last


def _columns_by_content(rows: Grid) -> list[int]:
    """The first column of words, with the next if both hold single words as the halves of a name do."""

    def share(index: int, pattern: str) -> float:
        return sum(bool(re.fullmatch(pattern, row[index].text)) for row in rows) / len(rows)

    named = [index for index in range(len(rows[0]) if rows else 0) if share(index, r"[^@]*[^\W\d_]{2}[^@]*|\D") > 0.5]
    if len(named) > 1 and named[1] == named[0] + 1 and share(named[0], r"\S+") > 0.5:
        surnames = {row[named[1]].text for row in rows}
        return named[: 2 if 2 * len(surnames) > len(rows) and share(named[1], r"(?i:yes|no|paid)") < 0.5 else 1]
    return named[:1]
