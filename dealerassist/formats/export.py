"""Stored evenings as text for other programs: PHH, CSV and the summary."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from dealerassist.announce.log import Mark
from dealerassist.club.books import SOLD, Books
from dealerassist.club.results import Finisher
from dealerassist.club.season import League, night_of, scored
from dealerassist.club.summary import Section, place_of
from dealerassist.formats.phh.export import NotForPhh, hand_history
from dealerassist.poker.money import Chips, digits, figures
from dealerassist.poker.refusals import Refusal
from dealerassist.storage import archive, notes
from dealerassist.storage.files import replacing
from dealerassist.storage.folders import TABLES, check_not_ours
from dealerassist.storage.journal import Journal, StoredEvening
from dealerassist.storage.served_tables import ServedTables
from dealerassist.view.share import SharedResults, has_results, results

# A spreadsheet takes text that starts with one of these for a formula.
_FORMULA_SIGNS = tuple("=+-@\t\r＝＋－＠")
_WIDEST_COLUMN = 30
_TOTALS = ("Knock-outs", "Paid in", "Paid out")
_MONEY_COLUMNS = ("Paid in", "Paid out", "Place number", "Prize", "Bounties")

Cell = str | int | Decimal | None


class Export(NamedTuple):
    text: str
    # What was left out, and why.
    notes: tuple[str, ...] = ()


def phh(journal: Journal, evenings: Iterable[StoredEvening]) -> Export:
    hands: list[str] = []
    left_out: Counter[str] = Counter()
    for evening, books in _with_books(journal, evenings):
        tables = _served(journal, evening)
        served = ((table, tables.page(table, hand.page_id)) for table, hand in tables.hands)
        for table, page in chain(((0, page) for page in journal.pages(evening.id)), served):
            if page and page.table.hand:
                plan = books.cash_game if page.opening.cash else books.tournament
                try:
                    history = hand_history(page, event=plan.title if plan else "", at_table=table)
                    hands.append(f"[{len(hands) + 1}]\n{history}")
                except NotForPhh as why:
                    left_out[str(why)] += 1
    return Export("\n".join(hands), tuple(f"Hands left out because {why}: {count}." for why, count in left_out.items()))


def hands_csv(journal: Journal, evenings: Iterable[StoredEvening]) -> Export:
    """Every finished hand, as it was told on the night."""

    def rows() -> Iterator[Sequence[Cell]]:
        yield "Evening", "Hand", "Time", "Game", "Board", "Shown", "Won", "Result", "Story", "Table"
        for evening in evenings:
            own = ((None, hand) for hand in reversed(journal.hands(evening.id)))
            for table, (_, number, at, told) in (*own, *_served(journal, evening).hands):
                if told:
                    shown = "; ".join(f"Seat {seat}: {' '.join(map(str, held))}" for seat, held in told.shown.items())
                    won = "; ".join(f"Seat {seat}: {figures(n) if n else 'uncounted'}" for seat, n in told.won.items())
                    story = " ".join(
                        line.text + f" [{line.mark.value}]" * (line.mark is not Mark.ENTERED) for line in told.lines
                    )
                    board = " / ".join(" ".join(map(str, each)) for each in told.boards)
                    when = _stamp(evening.started), number, _stamp(at)
                    yield *when, told.title, board, shown, won, told.result, story, table

    is_serving = journal.folder and (journal.folder / TABLES).is_dir()
    return _csv(row if is_serving else row[:-1] for row in rows())


def players_csv(journal: Journal, evenings: Iterable[StoredEvening]) -> Export:
    """Each player's part in each tournament and cash game."""

    def rows() -> Iterator[Sequence[Cell]]:
        yield *("Evening", "Game", "Player", "Place", "Entries", "Rebuys", "Add-ons", "Knock-outs"), *_MONEY_COLUMNS
        for evening, books in _with_books(journal, evenings):
            when = _stamp(evening.started)
            for each in books.standings.values():
                counts: tuple[Cell, ...] = *map(each.player.count, SOLD), Decimal(f"{round(each.knock_outs, 2):g}")
                money = _money(each.paid), _money(each.prize + each.bounty)
                apart = each.place, _money(each.prize), _money(each.bounty)
                yield when, "Tournament", each.name, each.place or place_of(each, books), *counts, *money, *apart
            for name, account in books.cash_accounts.items():
                money = _money(account.bought), _money(account.cashed_out)
                yield when, "Cash game", name, *[None] * 5, *money, *[None] * 3

    return _csv(rows())


def summary_text(journal: Journal, evenings: Iterable[StoredEvening]) -> Export:
    blocks = []
    for evening, books in _with_books(journal, evenings):
        hands = evening.hands + len(_served(journal, evening).hands)
        blocks.append(f"{notes.day_of(evening.started)}. Hands dealt: {hands}.")
        blocks += ["\n".join(_section_lines(section)) for section in archive.summarise(journal, evening.id, books)]
    return Export("\n\n".join(blocks) + "\n")


def standings_csv(league: League) -> Export:
    rows: list[Sequence[Cell]] = [("Rank", "Player", "Points", "Nights", "Wins", *_TOTALS)]
    for row in league.rows:
        finishes = [each.finish for each in league.scores[row.name.casefold()]]
        rows.append((row.rank, row.name, _money(row.points), row.nights, row.wins, *_totals(finishes)))
    return _csv(rows)


def season_csv(league: League) -> Export:
    """A row for each player and night, guests too."""
    rows: list[Sequence[Cell]] = [("Night", "Date", "Entrants", "Player", "Place", "Points", *_TOTALS)]
    for number, night in enumerate(league.nights, start=1):
        when = night.day.isoformat() if night.day else night.label
        for _, finish, points, _ in scored(league.season.points, night):
            row = number, when, night.entrants, finish.name, finish.place, _money(points), *_totals([finish])
            rows += [row] if finish.name else []
    return _csv(rows)


SEASON_FORMATS = {"standings": standings_csv, "season": season_csv}


def evening_results(league: League, evening: StoredEvening, books: Books) -> SharedResults:
    """A tournament that was won but never finished is in no season, and still has its places."""
    league, day = league.until(evening.id), notes.day_of(evening.started)
    night = next((each for each in league.nights if each.evening == evening.id), None)
    if not night and has_results(books):
        night = night_of(books, evening.id, day, date.fromtimestamp(evening.started))
    if not night:
        raise Refusal(f"The evening of {day} has no results, because no tournament was decided.")
    return results(league, night)


def latest_results(league: League, season: int = -1) -> SharedResults:
    """If that season has had no night yet, they are from the one before."""
    for index in range(season % len(league.club.seasons), -1, -1):
        if (then := league.of_season(index)).nights:
            return results(then, then.nights[-1])
    raise Refusal("There are no results yet, because no tournament has been decided.")


class Format(NamedTuple):
    label: str
    # How a file of it is named.
    stem: str
    suffix: str
    render: Callable[[Journal, Iterable[StoredEvening]], Export]


FORMATS = {
    "summary": Format("Summary, as text", "summary", ".txt", summary_text),
    "csv": Format("Hands, as CSV", "hands", ".csv", hands_csv),
    "players": Format("Players, as CSV", "players", ".csv", players_csv),
    "phh": Format("Hands, as PHH", "hands", ".phhs", phh),
}


def losses(journal: Journal, evenings: Sequence[StoredEvening]) -> list[str]:
    """Why an export of these evenings is not the whole story, if it is not."""
    lost = sum(map(journal.lost_hands, evenings))
    tables = [table for evening in evenings[-1:] for table in _served(journal, evening).unreadable]
    unread = [f"The hands of table {table} could not be read." for table in tables]
    return [f"Hands missing, because the journal was damaged: {lost}.", *unread] if lost else unread


def write(export: Export | bytes, path: Path, data: Path | None) -> None:
    check_not_ours(path, data)
    # Without the mark, Excel misreads a name such as Tāne.
    encoding = "utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8"
    try:
        with replacing(path) as draft:
            draft.write_bytes(export if isinstance(export, bytes) else export.text.encode(encoding))
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error


def _served(journal: Journal, evening: StoredEvening) -> ServedTables:
    room = notes.Notes(journal, evening.id).room().room
    return ServedTables(journal.folder if room else None, room)


def _with_books(journal: Journal, evenings: Iterable[StoredEvening]) -> Iterator[tuple[StoredEvening, Books]]:
    club = archive.stored_club(journal)
    return ((each, archive.stored_books(journal, each.id, club)) for each in evenings)


def _totals(finishes: Sequence[Finisher]) -> tuple[Cell, ...]:
    knock_outs = Decimal(f"{round(sum(each.knock_outs or 0 for each in finishes), 2):g}")
    paid_in = sum(each.spent or each.buy_in or 0 for each in finishes)
    return knock_outs, _money(paid_in), _money(sum(each.won or 0 for each in finishes))


def _stamp(at: int) -> str:
    return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"


def _money(chips: Chips | None) -> Decimal | None:
    return None if chips is None else Decimal(digits(chips))


def _csv(rows: Iterable[Sequence[Cell]]) -> Export:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that cuts at semicolons cannot find a formula in the middle of a name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_as_text(cell) for cell in row] for row in rows)
    return Export(text.getvalue())


def _as_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_SIGNS) else cell


def _section_lines(section: Section) -> Iterator[str]:
    yield section.title
    rows = [section.headings, *section.rows] if section.rows else []
    widths = [min(_WIDEST_COLUMN, max(map(len, column))) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = enumerate(zip(row, widths, strict=True))
        padded = (text.ljust(n) if column in section.words else text.rjust(n) for column, (text, n) in cells)
        yield "  ".join(padded).rstrip()
    yield from section.notes
