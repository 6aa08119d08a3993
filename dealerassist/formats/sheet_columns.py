"""Finds what each column of a blind sheet holds, by its heading or by the look of its figures."""

import re
from enum import Enum, auto
from functools import lru_cache

from dealerassist.formats import notation
from dealerassist.formats.cells import Grid, Row, words
from dealerassist.formats.sheet_lines import written_level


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
BLIND_COLUMNS = (Datum.BLINDS, Datum.SMALL, Datum.BIG)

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
_TIMELIKE = re.compile(
    r"\d\d?(:\d\d|(\.\d\d)? ?[ap]m|h\d\d|\.[0-5]\d$(?<!00)).*|\d+ ?([-–+]|to) ?\d*|[-–\d +to]+min.*", re.IGNORECASE
)


@lru_cache(maxsize=1_024)
def datum_of(text: str) -> Datum | None:
    """Words in brackets only explain, as in "Ante (paid by BB)", unless they are a unit of time."""
    plain = words(re.sub(r"[(\[].*", "", text))
    datum = next((datum for datum, heading in _HEADINGS.items() if re.fullmatch(heading, plain)), None)
    if datum is Datum.TIME and re.search(r"\b(min|mm ss|sec)", words(text)):
        return Datum.MINUTES
    return Datum.LABEL if text == "#" else datum


def is_heading(row: Row) -> bool:
    """One such word alone is as likely to be in the sheet's title, and "Blinds, 25/50" is a level."""
    found = [datum for cell in row if cell.text and (datum := datum_of(cell.text))]
    figures = (notation.amount(cell.text) or written_level(cell.text) for cell in row)
    return len(found) > 1 and any(datum in BLIND_COLUMNS for datum in found) and not any(figures)


def find_columns(heading: Row, rows: Grid) -> Columns:
    columns: Columns = {}
    for index, cell in enumerate(heading):
        datum = datum_of(cell.text)
        if datum in columns and datum in BLIND_COLUMNS:
            raise cell.refusal("the sheet has two such columns. Keep one structure, in one list.")
        if datum is Datum.ANTE and datum in columns and _has_figures(rows, index):
            if _has_figures(rows, columns[datum]):
                raise cell.refusal("the sheet has two columns of antes. Keep one.")
            del columns[datum]
        if datum in BLIND_COLUMNS and re.search(r"000|thousand|\(k\)", cell.text.lower()):
            raise cell.refusal("write each amount in full, like 1,000 or 1k.")
        if datum:
            columns.setdefault(datum, index)
    if Datum.SMALL in columns and Datum.BIG in columns:
        columns.pop(Datum.BLINDS, None)
    elif Datum.BLINDS not in columns:
        lone = heading[columns.get(Datum.SMALL, columns.get(Datum.BIG, 0))]
        raise lone.refusal('the sheet needs both a "Small blind" and a "Big blind" column.')
    elif not any(written_level(row[columns[Datum.BLINDS]].text) for row in rows):
        # One heading over two columns, perhaps with a "/" between them.
        at = columns[Datum.BLINDS]
        beside = (i for i in range(at + 1, min(at + 3, len(heading))) if not heading[i].text)
        if big := next((i for i in beside if any(notation.amount(row[i].text) for row in rows)), None):
            columns |= {Datum.SMALL: columns.pop(Datum.BLINDS), Datum.BIG: big}
    # Times and lengths can be told by their looks, under any heading or none.
    blinds = min(at for datum, at in columns.items() if datum in BLIND_COLUMNS)
    levels = [row for row in rows if notation.amount(row[blinds].text) or written_level(row[blinds].text)]
    for index in sorted({*range(len(heading))} - {*columns.values()}):
        texts = [row[index].text for row in levels]
        are_lengths = len(set(texts)) < len(texts) and all(5 <= (notation.length(each) or 0) <= 60 for each in texts)
        if (are_lengths and not heading[index].text) or 2 * sum(
            bool(_TIMELIKE.fullmatch(each)) for each in texts
        ) > len(texts):
            columns.setdefault(Datum.TIME, index)
    return columns


def _has_figures(rows: Grid, index: int) -> bool:
    return any(re.search(r"[1-9]", row[index].text) for row in rows)
