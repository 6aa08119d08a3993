"""Reads a club's earlier results. Figures are taken for places only if they make each night's finishing order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.club.results import Finisher, Night, in_order
from dealerassist.formats import notation
from dealerassist.formats.cells import Cell, Grid, Worksheet, left_out, read_worksheets, row_name, side_by_side, words
from dealerassist.formats.dates import read_dates
from dealerassist.formats.names import name_columns
from dealerassist.formats.results_layouts import (
    LEAGUE_TABLE,
    PLACES,
    Entry,
    ResultsLayout,
    Stat,
    is_night,
    layout_of,
    place_of,
    stat_of,
)
from dealerassist.poker.money import UNIT, Chips
from dealerassist.poker.refusals import Unreadable

MOST_NIGHTS = 1_000
MOST_ENTRANTS = 1_000

_ABSENT = re.compile(
    r"|0( 0+)?|x|a|n ?a|no|none|null|nan|d ?n ?[pas]|abs(ent)?|away|out|missed|did not play|no (show|game)"
    r"|hol(iday)?s?|sick|ill|cancell?ed|postponed"
)
_SCORES = re.compile(r"\b(points?|pts|scores?|winnings|money|profits?|prizes?|cash|knock ?outs|bounties)\b")
_REMEDY = (
    "The standings are worked out from finishing places. Give each player's place on each night, under the headings "
    '"Date", "Player" and "Place", or in a grid with the title "Places" and a column for each night.'
)


class Results(NamedTuple):
    # The earliest first.
    nights: tuple[Night, ...]
    # What was assumed or left out, for the organiser to check.
    notes: tuple[str, ...]


class _NotPlaces(Unreadable):
    """The sheet holds something else, so a workbook's next one is tried."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} {_REMEDY}")


def read_results(path: Path) -> Results:
    """Raises a `Refusal` that names the cell at fault, or says what the sheet holds in place of places."""
    sheets = [sheet for sheet in read_worksheets(path, _score) if sheet.grid]
    read: dict[str, Results] = {}
    refusals = []
    for sheet in sheets:
        try:
            results = _read(sheet, path)
        except _NotPlaces as refusal:
            refusals.append(refusal)
            continue
        # A workbook has either a sheet for each night, or one for the season and perhaps others for other seasons.
        if len(results.nights) > 1:
            read = {sheet.title: results}
            break
        read[sheet.title] = results
    if not read:
        raise refusals[0] if refusals else _NotPlaces(f"{path.name} is empty.")
    nights = [night for each in read.values() for night in each.nights]
    if len(nights) > MOST_NIGHTS:
        raise Unreadable(f"{path.name} has {len(nights):,} nights, and the limit is {MOST_NIGHTS:,}.")
    days, guesses = read_dates([night.label for night in nights])
    nights = [replace(night, day=day) for night, day in zip(nights, days, strict=True)]
    others = left_out([f'sheet "{sheet.title}"' for sheet in sheets if sheet.title not in read], "Not read")
    notes = (*guesses, *(note for each in read.values() for note in each.notes), *others)
    return Results(in_order(_by_number(nights)), tuple(dict.fromkeys(notes)))


def _score(grid: Grid) -> float:
    return max(
        (sum(bool(stat_of(cell.text) or is_night(cell.text)) for cell in row) + (len(row) > 1) for row in grid[:20]),
        default=0,
    )


def _read(sheet: Worksheet, path: Path) -> Results:
    layout = layout_of([*chain(*side_by_side(sheet.grid, name_columns))])
    if not (layout and any(Stat.PLACE in each.cells for each in layout.entries)):
        held = {stat_of(cell.text) for row in sheet.grid[:20] for cell in row}
        held |= {stat for each in (layout.entries if layout else ()) for stat in each.cells}
        what = "points" if Stat.POINTS in held else "money" if Stat.WON in held else ""
        if what and (layout is None or layout.entries):
            raise _NotPlaces(f"{path.name} has {what}, but no places.")
        raise _NotPlaces(f"No results were found in {path.name}.")
    by_night: dict[str, list[Entry]] = {}
    for entry in layout.entries:
        if Stat.PLACE in entry.cells:
            by_night.setdefault(entry.night.casefold(), []).append(entry)
    title = next((each for each in (sheet.title, path.stem) if is_night(each)), "")
    if len(by_night) == 1:
        _check_one_night(layout, title, path)
    notes = [] if layout.says_places else _check_figures(layout, list(by_night.values()), sheet.title, path)
    # A sheet that says that it has places may list only a few of each night's players.
    may_be_partial = not notes and len(layout.entries) >= 2 * len(by_night)
    spellings = {each.name.casefold(): each.name for each in reversed(layout.entries)}
    nights: list[Night] = []
    for entries in by_night.values():
        named = [each._replace(night=each.night or title, name=spellings[each.name.casefold()]) for each in entries]
        nights += filter(None, [_night(named, notes)])
    if 2 * sum(night.finishes[0].place == 1 for night in nights) < max(1, 0 if may_be_partial else len(nights)):
        raise _NotPlaces(f"Nobody in {path.name} is first on most of its nights, so its figures are not places.")
    gaps = [night.label or "the night" for night in nights if night.entrants > len(night.finishes)]
    notes += left_out(gaps, "Some places have nobody's name, but count among the entrants")
    notes += left_out([*map(row_name, layout.unread)], "Not a player's result")
    return Results(tuple(nights), (*notes, *layout.notes, *left_out(sheet.hidden, "Hidden, so left out")))


def _check_one_night(layout: ResultsLayout, title: str, path: Path) -> None:
    """A league table has ranks and names too."""
    night, _, held = layout.entries[0]
    is_league = not night and LEAGUE_TABLE.search(words(f"{layout.titles} {path.stem}"))
    is_one_night = (night or title) and not re.search(r"league|table|season", night.lower())
    if Stat.SEASON in held or is_league or (Stat.POINTS in held and not is_one_night):
        raise _NotPlaces(f"{path.name} looks like a league table: it does not say which night each row is for.")


def _check_figures(layout: ResultsLayout, nights: Sequence[Sequence[Entry]], title: str, path: Path) -> list[str]:
    """Points, money and places are all small figures. Gives a note if nothing says which these are."""
    cells = [each.place for night in nights for each in night]
    for cell in cells:
        if re.search(r"^[^(]*(\d ?p(oin)?ts?|[$£€])|^[-−+]\d", cell.text.lower()):
            raise _NotPlaces(f'Cell {cell.column}{cell.row} holds "{cell.text[:20]}", which is points or money.')
    if any(re.search(r"\d(st|nd|rd|th)", cell.text) for cell in cells):
        return []
    # The sheet's own words count before its name. If they speak of both, its figures must decide.
    for said in map(words, (layout.titles, f"{title} {path.stem}")):
        score, says_places = _SCORES.search(said), PLACES.search(said)
        if says_places and not score:
            return []
        if score and not (says_places and says_places.start() < score.start()):
            raise _NotPlaces(f'{path.name} says that it holds "{score[0]}".')
    sums: Counter[str] = Counter()
    for entry in (each for night in nights for each in night):
        sums[entry.name] += _figure_of(entry)
    stated = {name: [notation.amount(cell.text) for cell in layout.totals.get(name, ())] for name in sums}
    if 2 * sum(sums[name] in stated[name] for name in sums) > len(sums):
        raise _NotPlaces(f"{path.name} adds up each player's figures, so they look like points or money.")
    figures = [sorted(filter(None, map(_figure_of, night))) for night in nights]
    are_places = [_is_finishing_order(each) for each in figures if each]
    best_first = len(set(sums.values())) > 4 and len(nights) > 1 and all(a >= b for a, b in pairwise(sums.values()))
    if (out_of_order := 2 * sum(are_places) < len(are_places)) or best_first:
        why = "do not run 1, 2, 3 on each night" if out_of_order else "put the highest figures at the top"
        raise _NotPlaces(f"The figures in {path.name} {why}, so they look like points or money.")
    return ["The figures are taken as finishing places, with 1 for the winner. If they are points, do not use them."]


def _is_finishing_order(rising: Sequence[Chips]) -> bool:
    """As 1, 2, 2, 4 is."""
    return all(figure == (rising.index(figure) + 1) * UNIT for figure in rising)


def _figure_of(entry: Entry) -> Chips:
    text = entry.place.text
    return UNIT * (place_of(text) or 0) or (text and notation.amount(text)) or 0


def _night(entries: Sequence[Entry], notes: list[str]) -> Night | None:
    """None if nobody has a place, as on a night that is still to come."""
    label = entries[0].night
    placed: dict[str, tuple[int, Entry]] = {}
    unplaced = []
    cell = entries[0].place
    for entry in entries:
        # An equals sign ties with the row above.
        cell = cell if entry.place.text == "=" else entry.place
        if _ABSENT.fullmatch(words(cell.text)) and not place_of(cell.text):
            if _sum(entry, Stat.SPENT, Stat.WON) or (not cell.text and Stat.DATE in entry.cells):
                unplaced.append(entry)
        elif (place := place_of(cell.text)) is None or place > MOST_ENTRANTS:
            raise cell.refusal(f"write a place from 1 to {MOST_ENTRANTS:,}, like 3 or 3rd, or nothing for an absence.")
        elif placed.setdefault(entry.name, (place, entry))[0] != place:
            raise cell.refusal(f'{entry.name[:40]} already has a place that night. Keep one, or add a "Game" column.')
    notes += left_out([f"{each.name} ({label})" if label else each.name for each in unplaced], "No place, so left out")
    ranked = sorted(placed.values(), key=lambda each: (each[0], each[1].name.casefold()))
    if not ranked:
        return None
    places = list(_places(ranked, notes))
    finishes = tuple(_finish(entry, place) for place, (_, entry) in zip(places, ranked, strict=True))
    stated = {_count(each, Stat.ENTRANTS) for _, each in ranked} - {None}
    # Where it differs from player to player, "Entries" counts their own.
    entrants = (stated.pop() or 0) if len(stated) == 1 else 0
    return Night(label, min(MOST_ENTRANTS, max(entrants, places[-1] + places.count(places[-1]) - 1)), finishes)


def _places(ranked: Sequence[tuple[int, Entry]], notes: list[str]) -> Iterator[int]:
    """After two seconds comes a fourth, though some clubs write third."""
    written = [place for place, _ in ranked]
    is_dense = set(written) == set(range(1, written[-1] + 1))
    for above, (place, entry) in zip([0, *written], ranked, strict=False):
        if is_dense and place <= written.index(place):
            notes.append(f"Places after a tie are moved down: {entry.night or 'the night'}.")
        elif not is_dense and above < place < above + written.count(above):
            raise entry.place.refusal(f"that place is taken by the tie for place {above}. Check that night's places.")
        yield written.index(place) + 1 if is_dense else place


def _finish(entry: Entry, place: int) -> Finisher:
    buy_in, spent, extras = (_sum(entry, stat) for stat in (Stat.BUY_IN, Stat.SPENT, Stat.EXTRAS))
    # A figure far below the buy-in counts rebuys, and does not say what they cost.
    if spent is None and buy_in is not None and not 0 < 4 * (extras or 0) < buy_in:
        spent = buy_in + (extras or 0)
    return Finisher(entry.name, place, _count(entry, Stat.KNOCK_OUTS), buy_in, spent, _sum(entry, Stat.WON, first=True))


def _count(entry: Entry, stat: Stat) -> int | None:
    figure = _sum(entry, stat, first=True)
    return None if figure is None else round(figure / UNIT)


def _sum(entry: Entry, *stats: Stat, first: bool = False) -> Chips | None:
    cells = [cell for stat in stats for cell in entry.cells.get(stat, ())][: 1 if first else None]
    figures = [_figure(cell) for cell in cells if cell.text]
    return sum(figures) if figures else None


def _figure(cell: Cell) -> Chips:
    if _ABSENT.fullmatch(words(cell.text)):
        return 0
    figure = UNIT if words(cell.text) in ("y", "yes") else notation.amount(cell.text)
    if figure is None:
        raise cell.refusal("write a figure like 20, or nothing.")
    return figure


def _by_number(nights: Sequence[Night]) -> Sequence[Night]:
    """A sheet may have Week 3 above Week 2."""
    found = [re.fullmatch(r"(\D*)(\d+)", night.label) for night in nights]
    numbers = [int(each[2]) for each in found if each and found[0] and each[1] == found[0][1]]
    if len(numbers) < len(nights):
        return nights
    return [night for _, night in sorted(zip(numbers, nights, strict=True), key=lambda pair: pair[0])]
