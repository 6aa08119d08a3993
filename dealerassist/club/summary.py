"""The night on one page: finishing order, money and rulings. No hidden cards, and no playing statistics."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dealerassist.club.night import Night
from dealerassist.club.results import Results, Standing, name_of, ordinal, results
from dealerassist.poker.money import figures
from dealerassist.table.state import Table

PLAYER = "Player"


class Section(NamedTuple):
    title: str
    headings: tuple[str, ...] = ()
    rows: Sequence[tuple[str, ...]] = ()
    notes: Sequence[str] = ()


def summary(table: Table, night: Night, rulings: Sequence[str]) -> Iterator[Section]:
    if (books := results(table, night)).standings:
        yield _tournament(books, night)
    if any(account.cash for account in table.accounts):
        yield _cash_game(table)
    yield Section("Rulings", notes=rulings or ["There were none."])


def place_of(standing: Standing, books: Results, night: Night) -> str:
    if standing.place:
        return ordinal(standing.place) + (" (tie)" if standing.tied else "")
    if standing.number in night.chop:
        return "Chop"
    return "Still in" if standing.number in books.still_in else "Left"


def _tournament(books: Results, night: Night) -> Section:
    headings = ("Place", PLAYER, "Entries", "Rebuys", "Add-ons", "Knock-outs", "Paid in", "Prize", "Bounties")
    rows = [
        (
            place_of(each, books, night),
            name_of(each.account),
            *(
                f"{round(n, 2):g}" if n else ""
                for n in (each.account.entries, each.account.rebuys, each.account.add_ons, each.bounties)
            ),
            *(figures(money) if money else "" for money in (each.paid_in, each.prize, each.bounty_money)),
        )
        for each in books.standings
    ]
    used = [column for column in range(len(headings)) if any(row[column] for row in rows)]
    pool = f" Prize pool: {figures(books.pool)}." if books.pool else ""
    notes = [f"Entries: {books.entries}. Rebuys: {books.rebuys}. Add-ons: {books.add_ons}.{pool}", books.warning]
    if night.elsewhere.entries:
        notes.append("The totals include the other tables. Places before the final table are only this table's order.")
    return Section(
        night.tournament.title if night.tournament else "Tournament",
        tuple(headings[column] for column in used),
        [tuple(row[column] for column in used) for row in rows],
        [note for note in notes if note],
    )


def _cash_game(table: Table) -> Section:
    accounts = [account for account in table.accounts if account.cash]
    rows = []
    for account in accounts:
        out, is_settled = account.cashed_out, account.left and account.cashed_out is not None
        result = f"{'+' * ((out or 0) > account.bought)}{figures((out or 0) - account.bought)}"
        state = result if is_settled else "Not counted" if account.left else "Playing"
        rows.append((name_of(account), figures(account.bought), "" if out is None else figures(out), state))
    bought, paid = sum(each.bought for each in accounts), sum(each.cashed_out or 0 for each in accounts)
    notes = [f"Bought in: {figures(bought)}. Cashed out: {figures(paid)}."]
    if bought != paid and all(account.left for account in accounts):
        notes.append(f"The books are out by {figures(abs(bought - paid))}.")
    return Section("Cash game", (PLAYER, "Bought in", "Cashed out", "Result"), rows, notes)
