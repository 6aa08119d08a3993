"""The desk of a room: its tables at a glance, signing in, and the codes by which other screens find it."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from dealerassist.club import questions
from dealerassist.club.books import Books
from dealerassist.club.commands import DrawSeats, Enter
from dealerassist.health import Light
from dealerassist.poker.money import figures
from dealerassist.poker.moves import SEATS
from dealerassist.table.report import Goods, Report
from dealerassist.view.books.players import players_form
from dealerassist.view.books.prizes import prizes_form
from dealerassist.view.choosing import LOAD_THE_LIST, ask_name, finding, name_grid
from dealerassist.view.forms import Form, Menu, Number, Offers, Tone, Words, confirm, remark, row
from dealerassist.view.offers import Destination, Go, Kind, Offer, Scene
from dealerassist.view.plan.editing import tonight
from dealerassist.view.plan.prices import prices_form
from dealerassist.view.player.menu import player_menu
from dealerassist.view.question import in_the_books, players_at


class TableCard(NamedTuple):
    number: int = 0
    title: str = ""
    link: str = ""
    light: Light = Light.OFF
    # Each seat's number and its player.
    seats: tuple[tuple[str, str], ...] = ()


def tables(books: Books, online: Collection[int]) -> list[TableCard]:
    """Those in use, any that has a tablet waiting for players, and any that has yet to hear that it is broken."""
    seated, linked, cards = books.tables, books.linked, []
    for number in sorted({*seated, *online, *(table for table, each in linked.items() if each.seats)}):
        players = seated.get(number, {})
        light, link = _link(linked.get(number), is_online=number in online)
        names = ((each.chair, books.name(each.id) + (" (dealer)" if each.locked else "")) for each in players.values())
        seats = tuple((str(chair.seat if chair else ""), name) for chair, name in names)
        cards.append(TableCard(number, f"Table {number}: {len(players)} in", link, light, seats))
    return cards


def _link(report: Report | None, *, is_online: bool) -> tuple[Light, str]:
    if report is None:
        return (Light.WAITING, "Still in the last evening") if is_online else (Light.OFF, "Kept by hand")
    if not is_online:
        return Light.WAITING, "Out of reach"
    return Light.READY, "In a cash game" if report.in_cash_game else "In a hand" if report.in_hand else "Linked"


def table_menu(number: int, scene: Scene) -> Menu:
    books = scene.books
    players = players_at(number, books, lambda who: partial(player_menu, who))
    return Menu(f"table-{number}", f"Table {number}", [Offers(players) if players else Words("Nobody sits here yet.")])


def desk_form(scene: Scene) -> Form:
    books = scene.books
    pool = f" Prize pool {figures(books.pool)}." if books.pool else ""
    draw = Offer("draw", "Draw seats", DrawSeats(), kind=Kind.PRIMARY)
    if books.left < 2 or books.finished:
        draw = draw._replace(effect=None)
    elif books.tables:
        consequence = "Everyone moves, unless their seat is locked."
        again = confirm("Draw the seats again?", [consequence], "Draw again", DrawSeats())
        draw = draw._replace(effect=again, kind=Kind.PLAIN)
    signing = Offer("sign-in", "Sign in", partial(sign_in, ""), kind=Kind.PLAIN if books.standings else Kind.PRIMARY)
    season = Offer("season", "Season", Go(Destination.STANDINGS))
    side = [
        Words(f"{books.left} of {len(books.standings)} still in.{pool}"),
        row(signing, draw),
        row(Offer("players", "Players", players_form), Offer("prizes", "Prizes", prizes_form), season),
        *in_the_books(questions.asked(books)),
    ]
    hint = remark("Tap a table for its players." if books.tables else "Sign the players in, then draw the seats.")
    actions = Offer("codes", "Link tablets", Go(Destination.CODES)), Offer("menu", "Menu", Go(Destination.MENU))
    return Form("desk", "Desk", [hint], side, actions, has_undo=True)


def sign_in(wanted: str, scene: Scene) -> Form:
    """One tap sells an entry."""
    books, plan = scene.books, tonight(scene)
    entered = {}
    for who, each in books.standings.items():
        where = str(each.player.seated or (f"Paid {figures(each.paid)}" if each.player.is_in else "Out"))
        entered[each.name.casefold()] = Offer(who, each.name, partial(player_menu, who), where, selected=True)
    price, taken = figures(books.plan.prices.paid_for(Goods.ENTRY)), figures(books.cash_box.taken)

    def entering(name: str) -> Enter:
        return Enter((name,))

    typing = ask_name("Sign in", entering, [each.name for each in books.still_in])
    side = [
        Words(f"Take {price} from each.\nTaken so far: {taken}.", Tone.OUTCOME, lines=2),
        row(Offer("new-name", "Type a name", typing, kind=Kind.PRIMARY), finding(wanted, sign_in)),
        row(Offer("prices", "Stack and prizes", partial(prices_form, tonight))),
        LOAD_THE_LIST,
        Number("seats", SEATS[1:], books.plan.chairs, plan.changing("chairs"), "{} at a table".format),
        remark("Tap a name to sell an entry. Tap it again for a refund, a rebuy or a dealer's locked seat."),
    ]
    return Form("sign-in", "Sign in", name_grid(scene, wanted, entered, entering), side, has_undo=True, side_width=380)
