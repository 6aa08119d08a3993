"""The ways in which a results sheet is laid out. Each comes to the same thing: the cells of each player's night."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from dealerassist.formats.cells import Cell, Grid, Row, filled, first_index, joined, turned, unused_columns, words
from dealerassist.formats.dates import MONTH, date_in
from dealerassist.formats.names import NameColumns, name_columns, name_in

PLACES = re.compile(r"\b(places?|placings?|positions?|finish\w*)\b")
LEAGUE_TABLE = re.compile(r"\b(standings?|league table|leader ?board|overall|after|as (of|at)|updated)\b")

_NIGHT = r"(week|wk|night|game|gm|round|rnd|rd|event|tournament|tourney|session|match|leg|day|runde|spieltag|manche)"
_WORDS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_PLACE_WORDS = {word: n for n, word in enumerate(_WORDS, 1)} | {"winner": 1, "won": 1, "win": 1, "runner up": 2}
_PLACE_WORDS |= {"🥇": 1, "🥈": 2, "🥉": 3}
_PLACE = re.compile(
    r"(?:(?:[t=#]|joint|tied?|equal)[- ]?)?(\d{1,4})(?:[.,]0+)?(?:e\+00)? ?(?:st|nd|rd|th|er?|[.ºo°])?(?: place)?"
    r"(?: ?(?:[-–/&]|of) ?\d+(?:st|nd|rd|th)?)? ?(?:[t=*]|tied?|equal|joint|chop)?"
)
_NUMBER = re.compile(r"[#T]?(\d{1,4})(\.00)?")
# A spreadsheet counts days, and shows the count when the cell has lost its format.
_DAY_COUNT = re.compile(r"[45]\d{4}")
_MOST_TITLES = 250


class Stat(Enum):
    """What a column holds, with the headings that say so. The first that fits wins."""

    PLACE = (
        r"(final |finish\w* )?(placed?|placing|position|pos|finish(ed)?|came|platz|puesto|pl)( number| no| finished)?"
    )
    # These may be the night's, or the season's, or money.
    RANK = r"result|rank|ranking"
    DATE = r"(\w+ )?(date|datum|fecha)( \w+)?|when|played on|evening|month|time ?stamp"
    NIGHT = rf"{_NIGHT} ?(no|nr|num|number|id|name)?"
    ENTRANTS = r"((no|number|num|total) (of )?)?(entrants|players|runners|entries)|field( size)?|turnout|attendance"
    KNOCK_OUTS = r"(no of )?(knock ?outs?|k ?o ?s?|kills?|eliminations?|elims?|hits|scalps)"
    BUY_IN = r"buy ?in( amount| cost)?|entry( fee)?|fee|stake"
    EXTRAS = r"(re ?buy|add ?on)s?( amount| cost)?"
    SPENT = r"(total )?(spent|spend|paid in|cost|invested)|total (buy ?ins?|in|paid)"
    WON = r"(total |amount |money |cash )?(won|winnings?|prizes?( money| won)?|pay ?outs?|paid out|cash(ed)? ?out)"
    POINTS = r"([a-z]+ )?(points?|pts?|scores?|punkte)( \w+)?"
    SEASON = r"(\w+ )?(totals?|sum|average|avg|played)( \w+)?|games|nights|events|wins|g?p|w|best \d+"


class Entry(NamedTuple):
    """One player on one night."""

    night: str
    name: str
    cells: dict[Stat, list[Cell]]

    @property
    def place(self) -> Cell:
        return self.cells[Stat.PLACE][0]


class ResultsLayout(NamedTuple):
    entries: list[Entry]
    # The words above the entries, with their headings.
    titles: str
    # A heading says that the figures are places.
    says_places: bool
    # Rows that name nobody, and notes of the columns that were passed over.
    unread: list[Row]
    notes: list[str]
    # In a grid, each player's cells under "Total" and the like.
    totals: dict[str, list[Cell]]


def layout_of(grid: Grid) -> ResultsLayout | None:
    """The first in which every entry has its night, or else one night's list."""
    by_rows = _by_rows(grid)
    if by_rows and by_rows.entries and all(each.night for each in by_rows.entries):
        return by_rows
    across = _by_columns(grid, "")
    if across or by_rows or any(name_columns(row) for row in grid[:_MOST_TITLES] if filled(row)[1:]):
        return across or by_rows
    # With a row for each night. Once it is turned, a title would be taken for one.
    top = first_index((len(filled(row)) > 2 for row in grid), 0)
    return _unheaded(grid) or _by_columns(turned(grid[top:]), " ".join(map(joined, grid[:top])))


@lru_cache(maxsize=1_024)
def stat_of(text: str) -> Stat | None:
    plain = words(re.sub(r"\(.*\)", "", text))
    return next((each for each in Stat if re.fullmatch(each.value, plain)), None)


@lru_cache(maxsize=4_096)
def place_of(text: str) -> int | None:
    """`3`, `3rd`, `third`, `T3`, `3=` or `3-4`."""
    found = _PLACE.fullmatch(re.sub(r"(?<=\S) ?\(.*\)", "", text.lower()).strip("🏆🥇🥈🥉 "))
    return int(found[1]) if found else _PLACE_WORDS.get(words(text).removesuffix(" place") or text)


@lru_cache(maxsize=4_096)
def is_night(text: str) -> bool:
    """`Week 3`, `R3`, `November` or a date."""
    number = r"(\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
    named = re.search(rf"\b{_NIGHT} ?(no )?{number}\b|^[wrg] ?\d+\b|^\d+\w\w {_NIGHT}$|^{MONTH}( \d+)?$", words(text))
    return bool(named or (date_in(text) and not place_of(text)))


def _by_rows(grid: Grid) -> ResultsLayout | None:
    """A row for each player and night. The night is in a column, or on a row of its own above its players."""
    top = next((at for at, row in enumerate(grid[:_MOST_TITLES]) if _heads_rows(row)), None)
    if top is None:
        return None
    heading, names = grid[top], name_columns(grid[top])
    rows, unread = _own_rows(heading, grid[top + 1 :])
    columns: dict[Stat, list[int]] = {}
    for at, cell in enumerate(heading):
        if (stat := stat_of(cell.text)) and not any(at in each for each in names):
            columns.setdefault(stat, []).append(at)
    says_places = Stat.PLACE in columns or "rank" in words(joined(heading))
    # Beside "Finish", "Place" may be the venue.
    headed = columns.get(Stat.PLACE) or columns.pop(Stat.RANK)
    columns[Stat.PLACE] = [max(headed, key=lambda at: any(place_of(row[at].text) for row in rows))]
    nights = sorted(columns.get(Stat.DATE, [])[:1] + columns.get(Stat.NIGHT, []))
    nights = nights or [at for at, cell in enumerate(heading) if rows and not cell.text and is_night(rows[0][at].text)]

    section = next((joined(row) for row in reversed(grid[:top]) if _is_section(row)), "")
    above: dict[int, str] = {}
    spellings: dict[object, str] = {}
    entries = []
    for row in rows:
        if not nights and _is_section(row) and not place_of(row[columns[Stat.PLACE][0]].text):
            section = joined(row)
        elif name := name_in(row, names):
            # A date is often written only on its night's first row.
            above |= {at: _numbered(heading[at].text, row[at].text) for at in nights if words(row[at].text)}
            parts = [above[at] for at in nights if at in above]
            night = spellings.setdefault(tuple(_same_day(each) for each in parts), ", ".join(parts)) or section
            entries.append(Entry(night, name, {stat: [row[at] for at in each] for stat, each in columns.items()}))
        else:
            above |= {at: row[at].text for at in nights if is_night(row[at].text)}
            unread.append(row)
    unused = (Stat.RANK, Stat.POINTS, Stat.SEASON)
    used = {*nights, *names[0], *(at for stat, each in columns.items() if stat not in unused for at in each)}
    titles = " ".join([*map(joined, grid[:top]), heading[columns[Stat.PLACE][0]].text])
    return ResultsLayout(entries, titles, says_places, unread, unused_columns(heading, rows, used), {})


def _own_rows(heading: Row, rows: Grid) -> tuple[list[Row], list[Row]]:
    """Its rows, without repeats of the headings, and the first row of any other table that follows them."""
    rows = [row for row in rows if words(joined(row)) != words(joined(heading))]
    heads = (name_columns(row) and any(stat_of(cell.text) or is_night(cell.text) for cell in row) for row in rows[1:])
    end = 1 + first_index(heads, len(rows))
    return rows[:end], rows[end : end + 1]


def _same_day(label: str) -> object:
    """One night may be written 3/11/26 on one row and 03/11/2026 on the next."""
    return (not re.search(r"[^\W\d]{2}|:", re.sub(MONTH, "", label.lower())) and date_in(label)) or label


def _heads_rows(row: Row) -> bool:
    """It has one column of places, and no column for any one night."""
    places = [words(cell.text) for cell in row if stat_of(cell.text) in (Stat.PLACE, Stat.RANK)]
    return 0 < len(places) == len(set(places)) and bool(name_columns(row)) and not _night_columns(row)


def _is_section(row: Row) -> bool:
    return len(filled(row)) < 3 and is_night(joined(row)) and not LEAGUE_TABLE.search(words(joined(row)))


def _numbered(heading: str, text: str) -> str:
    """Under "Week no.", 3 is "Week 3"."""
    if stat_of(heading) is not Stat.NIGHT and _DAY_COUNT.fullmatch(text):
        return str(date(1899, 12, 30) + timedelta(days=int(text)))
    # A form stamps each answer with its own time.
    text = re.sub(r"[ T]\d\d?:\d\d.*" if "stamp" in heading else r"[ T]\d\d?:\d\d:\d\d.*", "", text)
    number = _NUMBER.fullmatch(text)
    what = words(heading).split()[0].capitalize() if stat_of(heading) is Stat.NIGHT else "Night"
    return f"{what} {number[1]}" if number else text


def _unheaded(grid: Grid) -> ResultsLayout | None:
    """Lines such as "1. Ana" under "Week 3", or rows of just a night, a name and a place."""
    entries, unread, night, is_ranked = [], [], "", True
    for row in grid:
        cells = [cell for cell in filled(row) if not is_night(cell.text)]
        night = next((cell.text for cell in row if is_night(cell.text)), night)
        if len(cells) == 1 and (line := re.fullmatch(r"(\S+?)(?:[.):]| place)?[-–: ]+(.+)", cells[0].text)):
            cells = [cells[0]._replace(text=text) for text in line.groups()]
        places = [cell for cell in cells if place_of(cell.text)]
        others = [cell for cell in cells if cell not in places]
        name = name_in(others, [[0]]) if len(places) == len(others) == 1 else ""
        if name and night:
            entries.append(Entry(night, name, {Stat.PLACE: places}))
            is_ranked &= cells[0] in places
        elif cells:
            unread.append(row)
    is_list = len(entries) > len(unread) and not LEAGUE_TABLE.search(words(" ".join(each.night for each in entries)))
    return ResultsLayout(entries, " ".join(map(joined, unread)), is_ranked, unread, [], {}) if is_list else None


def _by_columns(grid: Grid, title: str) -> ResultsLayout | None:
    """A column for each night, or several under it. Down the side are players, or places with names against them."""
    found = [_night_columns(row) for row in grid[:_MOST_TITLES]]
    top = max(range(len(found)), key=lambda at: (len(found[at]), bool(name_columns(grid[at]))), default=0)
    starts = found[top] if found else []
    if not starts and grid[1:] and PLACES.search(words(joined(grid[0]))) and name_columns(grid[1]):
        # Under such a title, the nights may have any names.
        top, starts = 1, [at for at, cell in enumerate(grid[1]) if _may_name_a_night(cell)]
    if not starts or not (starts[0] or name_columns(grid[top])):
        return None
    heading, first = grid[top], starts[0]
    under = next((row for row in grid[top + 1 : top + 9] if any(stat_of(row[at].text) for at in starts)), ())
    nights = _nights(grid[max(0, top - 1) : top + 2], heading, under, starts)
    # Rows such as "No. of players" hold for the whole night.
    labelled = {stat_of(joined(row[:first])): row for row in grid}
    whole: dict[Stat, Row] = {stat: labelled[stat] for stat in (Stat.ENTRANTS, Stat.BUY_IN) if stat in labelled}
    below = [row for row in grid[top + 1 :] if row is not under and row not in whole.values()]
    # The same headings may come again over a grid of points.
    again = first_index((joined(row) == joined(heading) for row in below), len(below))
    rows, unread = below[:again], below[again : again + 1]
    names = name_columns(heading) or name_columns(under) or _column_of_names(rows, range(first))
    used = {at for columns in nights.values() for at in columns.values()}
    summed = [at for at, cell in enumerate(heading) if stat_of(cell.text) in (Stat.SEASON, Stat.POINTS, Stat.WON)]

    last = max((row[0].row for row in rows if any(place_of(cell.text) for cell in row)), default=0)
    entries, totals = [], {}
    for row in rows:
        place = next((cell for cell in row[:first] if not names and place_of(cell.text)), None)
        name = name_in(row, names)
        if not (name or place) or (row[0].row > last and any(len(row[at].text) > 3 for at in used)):
            unread.append(row)
            continue
        totals[name] = [row[at] for at in summed]
        for night, columns in nights.items():
            start = min(columns.values())
            cells = {stat: [each[start]] for stat, each in whole.items()}
            cells |= {Stat.PLACE: [place]} if place else {stat: [row[at]] for stat, at in columns.items()}
            if who := name or name_in(row, [[start]]):
                entries.append(Entry(night, who, cells))
    headings = joined([*heading[:1], *(row[at] for row in (heading, under) if row for at in sorted(used))])
    says_places = not names or any(stat_of(cell.text) is Stat.PLACE for cell in under[first:])
    says_places |= any(_split(heading[at].text)[1] is Stat.PLACE for at in starts)
    # In the corner, "Pos" heads the league's ranks and says nothing of the nights.
    corner = heading[0].text if stat_of(heading[0].text) else ""
    titles = " ".join([title, *map(joined, grid[:top]), headings.removeprefix(corner)])
    notes = unused_columns(heading, rows, {*used, *(names[0] if names else range(first))})
    # One "player" is some other column of a sheet that has been turned.
    has_players = len({each.name for each in entries}) > 1
    return ResultsLayout(entries, titles, says_places, unread, notes, totals) if has_players else None


def _night_columns(row: Row) -> list[int]:
    """Those that are headed by a night. Between two of them, "Halloween special" is one too."""
    has_names = bool(name_columns(row))
    numbers = {at: int(found[1]) for at, cell in enumerate(row) if (found := _NUMBER.fullmatch(cell.text))}
    counts_up = len(numbers) > 1 and [*numbers.values()] == [*range(1, len(numbers) + 1)]
    if counts_up and (has_names or stat_of(row[0].text) is Stat.NIGHT):
        return [*numbers]
    # Beside "Name", 3/11 is a date and no tie.
    sure = [
        at
        for at, cell in enumerate(row)
        if is_night(cell.text)
        or words(cell.text) == "final"
        or (has_names and (date_in(cell.text) or _DAY_COUNT.fullmatch(cell.text)))
    ]
    # In the corner it is a title, unless the names are to its right.
    sure = [at for at in sure if at or name_columns(row[1:])]
    between = range(sure[0], sure[-1] + 1) if sure else ()
    return [at for at in between if at in sure or _may_name_a_night(row[at])]


def _may_name_a_night(heading: Cell) -> bool:
    return bool(heading.text) and not (stat_of(heading.text) or name_columns([heading]))


def _nights(around: Grid, heading: Row, under: Row, starts: Sequence[int]) -> dict[str, dict[Stat, int]]:
    """Each night's label and columns. The label takes in a date that stands above or below it."""
    nights: dict[str, dict[Stat, int]] = {}
    seen: Counter[tuple[str, Stat]] = Counter()
    for start in starts:
        own, stat = _split(_numbered(heading[0].text, heading[start].text))
        others = (row[start].text for row in around if row is not heading and len(filled(row)) > 1)
        label = ", ".join([own, *filter(is_night, others)])
        end = next((at for at in range(start + 1, len(heading)) if heading[at].text), len(heading))
        headed = {each: at for at in reversed(range(start, end)) if under and (each := stat_of(under[at].text))}
        headed = headed or {stat or Stat.PLACE: start}
        columns: dict[Stat, int] = {Stat.PLACE if each is Stat.RANK else each: at for each, at in headed.items()}
        # Two games may be played on one day.
        seen[key := (label, min(columns, key=columns.__getitem__))] += 1
        nights.setdefault(label if seen[key] == 1 else f"{label}, game {seen[key]}", {}).update(columns)
    return nights


def _split(heading: str) -> tuple[str, Stat | None]:
    """The heading "Week 1 points" is a night and what is given for it."""
    parts = re.fullmatch(r"(.*\d)\W+(\D+?)\)?", heading)
    return (parts[1], stat) if parts and (stat := stat_of(parts[2])) else (heading, None)


def _column_of_names(rows: Grid, columns: range) -> list[NameColumns]:
    def names(at: int) -> Iterator[int]:
        """Places such as "Winner" count against it."""
        return (-1 if place_of(row[at].text) else bool(name_in(row, [[at]])) for row in rows)

    best = max(columns, key=lambda at: sum(names(at)))
    return [[best]] if sum(names(best)) > 0 else []
