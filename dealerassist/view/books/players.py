"""Everyone who has played tonight, a row each. Any out, place, bounty or purchase is put right from there."""

from collections.abc import Iterator
from functools import partial

from dealerassist.club import questions, summary
from dealerassist.club.commands import DrawSeats, NextHand
from dealerassist.commands.state import Role
from dealerassist.poker.money import figures
from dealerassist.poker.moves import SEATS
from dealerassist.table.orders import PlayerId
from dealerassist.view.floor.seat_menu import seat_menu
from dealerassist.view.forms import Form, Listing, Number, Piece, confirm, remark, row
from dealerassist.view.offers import BLANK, Kind, Offer, Scene
from dealerassist.view.plan.editing import tonight
from dealerassist.view.player.menu import bought, player_menu
from dealerassist.view.question import in_the_books


def players_form(scene: Scene) -> Form:
    books, editing = scene.books, tonight(scene)
    if scene.role is Role.DESK:
        # The books ask about it on the bubble. A club may want it at a later prize too.
        may_start = not books.called and scene.allows(NextHand())
        hand_for_hand = Offer("hand-for-hand", "Hand for hand", NextHand() if may_start else None)
        tools: list[Piece] = [row(editing.effort("The dealers enter"), hand_for_hand)]
    else:
        consequence = "Seats and button are drawn again."
        ask = confirm("Draw for the final table?", [consequence], "Redraw", DrawSeats(final_table=True))
        may_draw = not (scene.table.cash or scene.hand) and 1 < books.left <= books.plan.chairs
        redraw = Offer("final-table", "Final table", ask if may_draw else None, "Redraw the seats")
        chairs = Number("chairs", SEATS[1:], scene.table.size, editing.changing("chairs"), "{} chairs".format)
        tools = [row(editing.effort(), redraw), chairs]
    hint = remark("Tap a player to sell to them, or to put right an out, a place, a bounty or a purchase.")
    side = [hint, *tools, *in_the_books(questions.asked(books))]
    return Form("players", "Players", [Listing(list(player_rows(scene)), of_people=True)], side, has_undo=True)


def player_rows(scene: Scene) -> Iterator[Offer]:
    """This table's players come first. Then everyone else, in order of place, and last the empty seats."""
    table, books, known = scene.table, scene.books, dict[PlayerId, Offer]()
    playing = [each for each in books.standings.values() if each.player.is_in]
    playing.sort(key=lambda each: each.name.casefold())
    for each in (*playing, *(each for each in books.standings.values() if not each.player.is_in)):
        who, chair = each.player.id, each.player.seated
        place = str(chair) if chair and not (each.place or table.cash) else summary.place_of(each, books)
        known[who] = Offer(who, each.name, partial(player_menu, who), bought(each), value=place)
    for name, account in books.cash_accounts.items() if table.cash else ():
        out = f" Cashed out {figures(account.cashed_out)}." if account.cashed_out else ""
        detail = f"Bought in for {figures(account.bought)}.{out}"
        menu = partial(player_menu, account.id)
        known[account.id] = Offer(account.id, name, menu, detail, value=summary.result_of(account))
    for seat, sitter in table.seats.items():
        stack, detail = table.stack(seat), known.pop(sitter.player, BLANK).note
        chips = "" if stack is None else f"About {figures(stack)}" if stack else "No chips"
        label = f"Seat {seat}: {sitter.name}" if sitter.name else f"Seat {seat}"
        yield Offer(f"seat-{seat}", label, partial(seat_menu, seat), detail, value="Away" if sitter.away else chips)
    yield from known.values()
    for seat in (seat for seat in range(1, table.size + 1) if seat not in table.seats):
        yield Offer(f"seat-{seat}", f"Seat {seat}", partial(seat_menu, seat), "Empty", Kind.QUIET)
