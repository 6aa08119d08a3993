"""The desk of a room: its tables at a glance, the one thing to do next, and signing in."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from dealerassist.club import actions, balancing
from dealerassist.club.books import Books
from dealerassist.health import Light
from dealerassist.poker.money import figures
from dealerassist.table.report import Goods
from dealerassist.view.books.player_menu import player_menu
from dealerassist.view.books.players import PlayerRow, booked
from dealerassist.view.offers import AskText, Book, Kind, Menu, Offer, Offers, Scene, Step, Words


class TableCard(NamedTuple):
    number: int = 0
    title: str = ""
    link: str = ""
    light: Light = Light.OFF
    # Each seat's number and its player.
    seats: tuple[tuple[str, str], ...] = ()


def tables(books: Books, online: Collection[int]) -> list[TableCard]:
    """Those in use, and any that has a tablet waiting for players."""
    seated, linked, cards = books.tables, books.linked, []
    for number in sorted({*seated, *online}):
        players = seated.get(number, {})
        light, link = (Light.WAITING, "Out of reach") if number in linked else (Light.OFF, "Kept by hand")
        if number in online:
            light, link = Light.READY, "In a hand" if number in linked and linked[number].in_hand else "Linked"
        seats = tuple(
            (str(each.chair.seat if each.chair else ""), books.name(each.id) + " (dealer)" * each.locked)
            for each in players.values()
        )
        cards.append(TableCard(number, f"Table {number}: {len(players)} in", link, light, seats))
    return cards


def table_menu(number: int, scene: Scene) -> Menu:
    books = scene.books
    players = [
        Offer(each.id, short_name(books.name(each.id), 16), partial(player_menu, each.id), f"Seat {each.chair.seat}")
        for each in books.tables.get(number, {}).values()
        if each.chair
    ]
    return Menu(f"table-{number}", f"Table {number}", [Offers(players) if players else Words("Nobody sits here yet.")])


def totals(books: Books) -> str:
    pool = f" Prize pool {figures(books.pool)}." if books.pool else ""
    return f"{books.left} of {len(books.standings)} still in.{pool}"


def draw_seats(scene: Scene) -> Offer:
    books, draw = scene.books, partial(booked, balancing.draw)
    if books.left < 2 or books.finished:
        return Offer("draw", "Draw seats")
    if not books.tables:
        return Offer("draw", "Draw seats", draw, kind=Kind.PRIMARY)
    again = Offers([Offer("again", "Draw again", draw, kind=Kind.DANGER)], columns=1)
    return Offer(
        "draw",
        "Draw seats",
        Menu("draw", "Draw the seats again?", [Words("Everyone moves, unless their seat is locked."), again]),
    )


def hand_for_hand(scene: Scene) -> Offer:
    """The books ask about it on the bubble. A club may want it at a later prize too."""
    entry = actions.next_hand(scene.books)
    return (
        Offer("hand-for-hand", "Hand for hand")
        if scene.books.called
        else scene.booking("hand-for-hand", "Hand for hand", entry)
    )


def to_take(books: Books) -> str:
    prices, taken = books.plan.prices, books.cash_box.taken
    return f"Take {figures(prices.paid_for(Goods.ENTRY))} from each. Taken so far: {figures(taken)}."


def new_name() -> Offer:
    return Offer(
        "new-name", "Type a name", AskText("Sign in", lambda typed: partial(_entering, typed)), kind=Kind.PRIMARY
    )


def signing_in(scene: Scene, regulars: Iterable[str], wanted: str = "") -> Iterator[PlayerRow]:
    """Everyone whom the club knows, in a steady order. One tap sells an entry."""
    books = scene.books
    entered = {each.name.casefold(): each for each in books.standings.values()}
    names = {name.casefold(): name for name in (*regulars, *books.members, *(each.name for each in entered.values()))}
    for key, name in sorted(names.items()):
        if wanted.casefold() not in key:
            continue
        if (standing := entered.get(key)) is None:
            yield PlayerRow(name, "", "", partial(_entering, name), is_empty=True)
        else:
            chair = standing.player.seated
            where = str(chair) if chair else "No seat yet" if standing.player.is_in else "Out"
            yield PlayerRow(name, where, f"Paid {figures(standing.paid)}", partial(player_menu, standing.player.id))


def _entering(name: str, scene: Scene) -> Step:
    return Book(tuple(actions.enter(scene.books, [name])))
