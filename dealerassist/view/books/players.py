"""Everyone who has played tonight, a row each, and the questions that the books leave open."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from dealerassist.club import balancing, questions, summary
from dealerassist.club.books import Books
from dealerassist.club.cash import CashAccount
from dealerassist.club.entries import DeskEntry
from dealerassist.club.players import Standing
from dealerassist.poker.money import figures
from dealerassist.table.orders import PlayerId
from dealerassist.view.books.cash import account_menu
from dealerassist.view.books.player_menu import bought, player_menu, unclaimed_bounty
from dealerassist.view.floor.seat_menu import seat_menu
from dealerassist.view.offers import Book, Kind, Menu, Offer, Offers, Scene, Step, Words


class PlayerRow(NamedTuple):
    title: str
    detail: str
    value: str
    step: Step
    is_empty: bool = False


def rows(scene: Scene) -> Iterator[PlayerRow]:
    """This table's seats come first, if there is one. Then everyone else, in order of place."""
    table, books = scene.table, scene.books
    seated = {sitter.player: seat for seat, sitter in table.seats.items()}
    if table.cash:
        known = {each.known_as: _cash_row(name, each) for name, each in books.cash_accounts.items()}
    else:
        standings = sorted(
            books.standings.values(),
            key=lambda each: (not each.player.is_in, each.player.is_in and each.name.casefold()),
        )
        known = {each.player.known_as: _row(scene, each) for each in standings} if scene.keeps_books else {}
    for seat in range(1, table.size + 1):
        menu = partial(seat_menu, seat)
        if sitter := table.seats.get(seat):
            stack = table.stack(seat)
            value = (
                "Away" if sitter.away else "" if stack is None else f"About {figures(stack)}" if stack else "No chips"
            )
            row = known.get(sitter.player) or PlayerRow("", "", "", menu)
            yield row._replace(title=f"Seat {seat}: {sitter.name}" if sitter.name else f"Seat {seat}", value=value)
        else:
            yield PlayerRow(f"Seat {seat}", "Empty", "", menu, is_empty=True)
    yield from (row for player, row in known.items() if player not in seated)


def redraw(scene: Scene) -> Offer:
    """For a lone table that has become the final one."""
    books = scene.books
    is_possible = scene.keeps_books and not (scene.table.cash or scene.hand) and 1 < books.left <= books.plan.chairs
    yes = Offer("redraw", "Redraw", partial(booked, balancing.final_table), kind=Kind.PRIMARY)
    ask = Menu(
        "redraw", "Draw for the final table?", [Words("Seats and button are drawn again."), Offers([yes], columns=1)]
    )
    return Offer("final-table", "Final table", ask if is_possible else None, "Redraw the seats")


def asked(scene: Scene) -> Iterator[tuple[str, list[Offer]]]:
    """Each question and its answers, the likeliest first."""
    for question in questions.asked(scene.books) if scene.keeps_books and not scene.table.cash else ():
        answers = [
            Offer(f"{question.matter}-{question.player}-{place}", label, partial(booked, entry))
            for place, (label, entry) in enumerate(question.answers)
        ]
        if question.matter is questions.Matter.BALANCE:
            answers = [each._replace(step=partial(_balancing, ())) for each in answers]
        answers[:1] = [each._replace(kind=Kind.PRIMARY) for each in answers[:1]]
        if question.player and question.matter is questions.Matter.UNCLAIMED_BOUNTY:
            answers = [Offer(f"bounty-{question.player}", "Say who", partial(unclaimed_bounty, question.player))]
        yield question.text, answers


def _balancing(due: tuple[PlayerId, ...], scene: Scene) -> Step:
    books = scene.books
    if unasked := balancing.blinds_unknown(books)[len(due) :]:
        table = unasked[0]
        players = [
            Offer(each.id, short_name(books.name(each.id), 16), partial(_balancing, (*due, each.id)), f"Seat {seat}")
            for seat, each in books.tables[table].items()
        ]
        return Menu("due", f"Who is due the big blind at table {table}?", [Offers(players)])
    return Book((balancing.balance(books, due=due),))


def booked(entry: Callable[[Books], DeskEntry], scene: Scene) -> Book:
    return Book((entry(scene.books),))


def _row(scene: Scene, standing: Standing) -> PlayerRow:
    chair = standing.player.seated
    where = str(chair) if chair and not standing.place else None
    place = where or summary.place_of(standing, scene.books)
    return PlayerRow(standing.name, bought(standing), place, partial(player_menu, standing.player.id))


def _cash_row(name: str, account: CashAccount) -> PlayerRow:
    out = f" Cashed out {figures(account.cashed_out)}." if account.cashed_out else ""
    detail = f"Bought in for {figures(account.bought)}.{out}"
    return PlayerRow(name, detail, summary.result_of(account), partial(account_menu, account.id))
