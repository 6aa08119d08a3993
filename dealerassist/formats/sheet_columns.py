"""Finds what each column of a blind sheet holds: by its heading, or with no headings by what is in it."""

import re
from enum import Enum, auto
from itertools import pairwise

from dealerassist.formats import notation
from dealerassist.formats.cells import Grid, Row, joined, words
from dealerassist.poker.money import UNIT, Chips


class Datum(Enum):
    BLINDS = auto()
    ANTE = auto()
    SMALL = auto()
    BIG = auto()
    BREAK = auto()
    START = auto()
    END = auto()
    MINUTES = auto()
    # A length or a starting time: the figures tell which.
    TIME = auto()
    LABEL = auto()
    KIND = auto()
    NOTES = auto()


Columns = dict[Datum, int]
BLIND_FIELDS = (Datum.BLINDS, Datum.SMALL, Datum.BIG)

_BLIND = r"( ?(blinds?|blinde|buio))?( amounts?| size| value)?"
_SMALL = rf"(s ?b|sm|sml|small|little|low|kleiner?|petite?|piccolo){_BLIND}|(blinds? small|ciega (pequena|chica))"
_BIG = rf"(b ?b|big|large|lg|high|grosser?|grande?|grote){_BLIND}|(blinds? big|ciega grande)"
_OF_LEVEL = r"((level|round|blinds?|playing) ?)?"
# The first that fits a heading wins, so "BB ante" is an ante and "Start time" is not a length.
_HEADINGS = {
    Datum.BLINDS: rf"(blinds? )?({_SMALL}) (and )?({_BIG})( (bb )?antes?)?"
    r"|(blinds?|blindes|ciegas|bui|stakes)( levels?| amounts?)?( (and )?(bb )?antes?| sb bb)?",
    Datum.ANTE: r"(.* )?(bb)?antes?( .*)?|b ?b ?a",
    Datum.SMALL: _SMALL,
    Datum.BIG: _BIG,
    Datum.BREAK: r"(is ?|has |then )?(breaks?|pause)( (after|length|time|duration|min\w*|follows|y n)\b.*)?",
    Datum.START: r"(.* )?(start|starts|starting|begins?|elapsed|cumulative)( ?(time|at|min\w*))?|from|clock( time)?"
    r"|(total|running|actual)( time| min\w*)?|time of day|uhrzeit|heure",
    Datum.END: r"(end|ends|finish)( ?(time|at))?|to|until",
    Datum.MINUTES: rf"{_OF_LEVEL}(mins?|minut\w+|durat\w+|length|dauer|duree|duracion|duur)(\b.*|min\w*|sec\w*)"
    rf"|{_OF_LEVEL}time (in )?(min|sec|hour|limit|per|remaining|left).*|how long|period|.* (minutes|mins)",
    Datum.TIME: rf"{_OF_LEVEL}(times?|timer|zeit|temps|tiempo|tempo|tijd)",
    Datum.LABEL: r"(level|lvl|lev|lv|round|rd|rnd|no|nr|number|stage|runde|stufe|niveau|nivel|livello)( no| number)?",
    Datum.KIND: r"type|kind|event|activity",
    Datum.NOTES: r"notes?|remarks?|comments?|info|description|details",
}
_SIDE_NOTE = re.compile(
    r"((grand |sub)?totals?|sum|average|white|red|green|blue|black|purple|yellow|orange|pink|gr[ae]y|brown"
    r"|buy[- ]?ins?|starting|prizes?|payouts?|date|(mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|\d+(st|nd|rd|th)(?! (level|round|break)))\b(?!.*\bbreak)",
    re.IGNORECASE,
)


def field_of(text: str) -> Datum | None:
    """Words in brackets only explain, as in "Ante (paid by BB)", unless they are a unit of time."""
    plain = words(re.sub(r"[(\[].*", "", text))
    field = next((field for field, heading in _HEADINGS.items() if re.fullmatch(heading, plain)), None)
    if field is Datum.TIME and re.search(r"\b(min|mm ss|sec)", words(text)):
        return Datum.MINUTES
    return Datum.LABEL if text == "#" else field


def is_heading(row: Row) -> bool:
    found = [field_of(cell.text) for cell in row if cell.text]
    # "Blinds" alone is as likely to be the sheet's title, and "Blinds, 25/50" is a level.
    is_listed = Datum.BLINDS in found and len(found) > 1
    figures = (notation.amount(cell.text) or notation.level(cell.text) for cell in row)
    return (is_listed or Datum.SMALL in found or Datum.BIG in found) and not any(figures)


def find_columns(heading: Row | None, rows: Grid) -> Columns:
    return _by_heading(heading, rows) if heading else _by_content([row for row in rows if holds_blinds(row)])


def _by_heading(heading: Row, rows: Grid) -> Columns:
    columns: Columns = {}
    for index, cell in enumerate(heading):
        field = field_of(cell.text)
        if field in columns and field in BLIND_FIELDS:
            raise cell.refusal("the sheet has two such columns. Keep one structure, in one list.")
        if field is Datum.ANTE and field in columns and _has_figures(rows, index):
            if _has_figures(rows, columns[field]):
                raise cell.refusal("the sheet has two columns of antes. Keep one.")
            del columns[field]
        if field in BLIND_FIELDS and re.search(r"000|thousand|\(k\)", cell.text.lower()):
            raise cell.refusal("write each amount in full, like 1,000 or 1k.")
        if field:
            columns.setdefault(field, index)
    if Datum.SMALL in columns and Datum.BIG in columns:
        columns.pop(Datum.BLINDS, None)
    elif Datum.BLINDS not in columns:
        lone = heading[columns.get(Datum.SMALL, columns.get(Datum.BIG, 0))]
        raise lone.refusal('the sheet needs both a "Small blind" and a "Big blind" column.')
    elif not any(notation.level(row[columns[Datum.BLINDS]].text) for row in rows):
        # One heading over two columns, perhaps with a "/" between them.
        at = columns[Datum.BLINDS]
        beside = (i for i in range(at + 1, min(at + 3, len(heading))) if not heading[i].text)
        if big := next((i for i in beside if any(notation.amount(row[i].text) for row in rows)), None):
            columns |= {Datum.SMALL: columns.pop(Datum.BLINDS), Datum.BIG: big}
    return columns


def _by_content(rows: Grid) -> Columns:
    def amounts(index: int) -> list[Chips]:
        return [notation.amount(row[index].text) or 0 for row in rows]

    def doubles(left: int, right: int) -> int:
        return sum(0 < 2 * small == big for small, big in zip(amounts(left), amounts(right), strict=True))

    filled = [
        index for index in range(len(rows[0])) if not all(notation.NOTHING.fullmatch(r[index].text) for r in rows)
    ]
    written = [index for index in filled if 2 * sum(bool(notation.level(row[index].text)) for row in rows) > len(rows)]
    doubled = [pair for pair in pairwise(filled) if 2 * doubles(*pair) > len(rows)]
    if written:
        columns = {Datum.BLINDS: written[0]}
    elif doubled:
        columns = {Datum.SMALL: doubled[0][0], Datum.BIG: doubled[0][1]}
    else:
        raise rows[0][filled[0]].refusal('the columns need headings above it, such as "Small blind" and "Big blind".')

    blinds_at = min(columns.values())
    for index in filled:
        if index in columns.values():
            continue
        values = amounts(index)
        cell = next(row[index] for row in rows if not notation.NOTHING.fullmatch(row[index].text))
        counts_levels = values[0] == UNIT and all(0 < b - a <= 2 * UNIT for a, b in pairwise(values))
        lengths = [notation.length(row[index].text) or 0 for row in rows]
        steady = min(lengths) >= 3 and max(lengths) <= min(2 * min(lengths), 120)
        is_time = steady or notation.time_of_day(cell.text) is not None or "min" in cell.text
        if counts_levels or re.fullmatch(r"(level|round|l|#)? ?1[.:)]?", cell.text.lower()):
            columns.setdefault(Datum.LABEL, index)
        elif not (cell.text[0].isdigit() or any(values)) or notation.is_break(cell.text):
            continue
        elif Datum.TIME not in columns and is_time:
            columns[Datum.TIME] = index
        elif Datum.MINUTES not in columns and steady and ":" in rows[0][columns[Datum.TIME]].text:
            columns[Datum.MINUTES] = index
        elif Datum.ANTE not in columns and index > blinds_at and values == sorted(values) and values[-1]:
            columns[Datum.ANTE] = index
        else:
            raise cell.refusal('its column needs a heading, such as "Ante" or "Minutes".')
    return columns


def holds_blinds(row: Row) -> bool:
    """Whether a row looks like a level, with no help from headings."""
    if is_side_note(row):
        return False
    filled = [cell.text for cell in row if not notation.NOTHING.fullmatch(cell.text)]
    pairs = [*pairwise(map(notation.amount, filled)), *(each[:2] for each in map(notation.level, filled) if each)]
    return any(notation.look_like_blinds(*pair) for pair in pairs) and not notation.is_break(" ".join(filled[:1]))


def is_side_note(row: Row) -> bool:
    """A total, or a line of a list of chips, prices or prizes, whatever figures it holds."""
    return bool(_SIDE_NOTE.match(joined(row)))


def _has_figures(rows: Grid, index: int) -> bool:
    return any(re.search(r"[1-9]", row[index].text) for row in rows)
