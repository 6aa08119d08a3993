"""The night on one page: finishing order, money and rulings. No hidden cards, and no playing statistics."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dealerassist.announce.numbers import ordinal
from dealerassist.club import cash, questions
from dealerassist.club.books import SOLD, Books
from dealerassist.club.cash import CashAccount
from dealerassist.club.players import Standing
from dealerassist.poker.money import figures


class Section(NamedTuple):
    title: str
    headings: tuple[str, ...] = ()
    rows: Sequence[tuple[str, ...]] = ()
    notes: Sequence[str] = ()
    # The columns that hold words. The last of them is the name, and the rest hold figures.
    words: tuple[int, ...] = (0,)


def summary(books: Books, rulings: Sequence[str]) -> Iterator[Section]:
    if books.standings:
        yield _tournament(books)
    if books.standings and books.cash_box.taken:
        yield Section("Cash box", notes=list(cash_box(books)))
    if books.cash_accounts:
        yield _cash_game(books)
    if books.standings or books.cash_accounts or rulings:
        yield Section("Rulings", notes=rulings or ["There were none."])


def place_of(standing: Standing, books: Books) -> str:
    if standing.place:
        return ordinal(standing.place) + (" (tie)" if standing.tied else "")
    if standing.player.id in books.chop:
        return "Chop"
    return "Still in" if standing.player.is_in else "Left"


def sales_line(books: Books) -> str:
    return "Entries: {}. Rebuys: {}. Add-ons: {}.".format(*map(books.sold, SOLD))


def cash_box(books: Books) -> Iterator[str]:
    box = books.cash_box
    parts = {"in prizes": box.prizes, "in bounties": box.bounties, "in unclaimed bounties": box.unclaimed}
    parts["for the season"] = box.for_season
    yield f"Taken: {figures(box.taken)}." + ("" if box.counted is None else f" Counted: {figures(box.counted)}.")
    owed = [f"{figures(money)} {name}" for name, money in parts.items() if money]
    yield f"Owed: {figures(box.owed)}" + (f", which is {', '.join(owed)}." if len(owed) > 1 else ".")
    is_unproved = box.counted is None and not box.over
    verdict = "The two agree." if is_unproved else f"The cash box is {questions.short_or_over(box.over)}."
    if books.unowned_prizes or box.unclaimed:
        unowned = f"{figures(books.unowned_prizes + box.unclaimed)} of it belongs to nobody yet."
        verdict = unowned if is_unproved else f"{verdict} {unowned}"
    yield verdict


def result_of(account: CashAccount) -> str:
    if account.result is None:
        return "Playing" if account.is_seated else "Not counted"
    return f"{'+' * (account.result > 0)}{figures(account.result)}"


def settlement(books: Books) -> Iterator[str]:
    """Who pays whom, if nobody has yet paid for their chips. Or else what stands in the way of knowing."""
    accounts = books.cash_accounts
    results = {name: each.result for name, each in accounts.items() if each.result is not None}
    if waiting := [name for name in accounts if name not in results]:
        yield f"To see who pays whom, cash out and count: {', '.join(waiting)}."
    elif over := sum(results.values()):
        yield f"The books are out by {figures(abs(over))}."
        yield f"{'More' if over > 0 else 'Less'} was cashed out than bought. Correct it to see who pays whom."
    else:
        paying = [f"{payer} pays {figures(money)} to {payee}." for payer, payee, money in cash.payments(results)]
        yield from paying or ["Nobody owes anything."]


def _tournament(books: Books) -> Section:
    headings = ("Place", "Player", "Entries", "Rebuys", "Add-ons", "Knock-outs", "Paid in", "Prize", "Bounties")
    rows = [
        (
            place_of(each, books),
            each.name,
            *(f"{round(n, 2):g}" if n else "" for n in (*map(each.player.count, SOLD), each.knock_outs)),
            *(figures(money) if money else "" for money in (each.paid, each.prize, each.bounty)),
        )
        for each in books.standings.values()
    ]
    used = [column for column in range(len(headings)) if any(row[column] for row in rows)]
    notes = [sales_line(books) + (f" Prize pool: {figures(books.pool)}." if books.pool else "")]
    notes += [each.text for each in questions.about_money(books)]
    if books.elsewhere.entries:
        notes.append("The totals include the other tables. Places before the final table are only this table's order.")
    shown = [tuple(row[column] for column in used) for row in rows]
    return Section(books.plan.title, tuple(headings[column] for column in used), shown, notes, words=(0, 1))


def _cash_game(books: Books) -> Section:
    accounts = books.cash_accounts
    rows = [
        (name, figures(each.bought), "" if each.cashed_out is None else figures(each.cashed_out), result_of(each))
        for name, each in accounts.items()
    ]
    bought = sum(each.bought for each in accounts.values())
    paid = sum(each.cashed_out or 0 for each in accounts.values())
    notes = [f"Bought in: {figures(bought)}. Cashed out: {figures(paid)}.", *settlement(books)]
    return Section("Cash game", ("Player", "Bought in", "Cashed out", "Result"), rows, notes)
