"""What the books refuse. The same rules hold for a tap, a typed command and a sale at the table."""

from collections.abc import Iterable

from dealerassist.club import commands, entries
from dealerassist.club.books import Books
from dealerassist.club.entries import DeskEntry
from dealerassist.club.members import MOST_MEMBERS
from dealerassist.club.players import Entrant, PlayerStatus
from dealerassist.poker.money import figures
from dealerassist.poker.refusals import Refusal, StillOpen
from dealerassist.table.entries import Command
from dealerassist.table.orders import PlayerId, Sales
from dealerassist.table.report import Goods, Named, Sale

MOST_PLAYERS = 1_000
MOST_TABLES = 200

FINISHED = "The books are finished. Reopen them first."
NO_ENTRY = "{} has no entry. Sell them one first."
_CHOP_FIXES_PRIZES = "Cancel the chop before changing the prizes."
CHOPPED = "A chop has been agreed, so nothing more is sold or refunded. Cancel the chop first."


def sales(books: Books, level: int, players: Iterable[Entrant] = ()) -> Sales:
    """What may be sold at this level, and to these players. A break counts as the level before it."""
    plan, last = books.plan, books.plan.rebuy_levels
    closed = FINISHED if books.is_closed else CHOPPED if books.chop else ""
    if not closed and last and level > last:
        closed = f"Sales closed after level {last}. The organiser can move that to a later level."
    no_rebuy = closed or ("This tournament has no rebuys or re-entries." if last == 0 else "")
    had_add_on = {
        player.id: each.source.tablet if each.source else None
        for player in players
        for each in player.purchases
        if each.goods is Goods.ADD_ON
    }
    stacks = None if no_rebuy else plan.stack or None, plan.add_on_stack or None
    return Sales(closed, no_rebuy, closed, *stacks, one_add_on=True, had_add_on=had_add_on, refunded=books.refunded)


def check(books: Books, entry: Command, level: int) -> None:
    """Raises a `Refusal` if the books would not take it."""
    if books.is_closed and entry != entries.SetFinished(False) and is_for_tournament(entry):
        raise Refusal(FINISHED)
    match entry:
        case commands.Sell(goods=Goods.BUY_IN) | entries.Amend():
            _require(entry.player in books.accounts, f"{books.name(entry.player)} has not played in a cash game.")
        case commands.Sell():
            _check_sale(books, entry, sales(books, 0 if entry.missed else level))
        case entries.Refund():
            _check_refund(books, entry)
        case entries.SeatPlayers():
            _check_seats(books, entry)
        case entries.LockSeat():
            _require(_in_play(books, entry.player).chair, f"{books.name(entry.player)} has no seat yet.")
        case entries.AgreeChop():
            _check_chop(books, entry)
        case entries.SetPlan(plan) if books.chop and not plan.cash:
            was, now = books.plan.prices, plan.prices
            kept = ("buy_in", "rebuy", "add_on", "shares", "smallest_note")
            _require(all(getattr(was, name) == getattr(now, name) for name in kept), _CHOP_FIXES_PRIZES)
        case commands.RenamePlayer(player, name):
            namesake = books.named(name)
            _require(namesake is None or namesake.id == player, "Another player has that name. Add an initial.")
        case entries.SetSeasonPot() if not books.finished:
            _require(not books.chop, _CHOP_FIXES_PRIZES)
        case entries.AddMembers() | entries.SetSheetNights():
            members = books.listed.after(entry).members
            _require(len(members) <= MOST_MEMBERS, f"A club holds {MOST_MEMBERS:,} members at most.")
        case commands.SetLevel(number):
            levels = len(books.plan.structure.levels)
            _require(1 <= number <= levels, f"The levels run from 1 to {levels}.")
        case commands.Finish(anyway=False) if books.unowned_prizes:
            raise StillOpen(f"{unowned(books)} Enter the last outs or agree a chop, or say: finish anyway.")
        case commands.NextHand() if not books.called:
            check(books, entries.PlayHandForHand(1), level)
        case entries.SetFinished(False):
            _require(books.finished, "The books are open.")
        case entries.PlayHandForHand(0):
            _require(books.called, "Play is not hand for hand.")
        case entries.PlayHandForHand():
            _require(len(books.tables) > 1, "Hand for hand needs two tables.")
        case _:
            _check_places(books, entry)


def check_from_table(before: Books, after: Books) -> None:
    """A lone table's entries reach its books too, so they are bound by a finish and a chop."""

    def results(books: Books) -> dict[PlayerId, object]:
        standings = books.standings.items()
        return {after.ids.get(who, who): (each.place, each.paid, each.prize, each.bounty) for who, each in standings}

    if before.is_closed and after.is_closed:
        _require(results(before) == results(after), FINISHED)
    for player in after.still_in:
        if player.id in before.players and before.players[player.id].is_placed:
            _check_in_chop(after, player.id)


def _check_in_chop(books: Books, player: PlayerId) -> None:
    _require(not books.chop or player in books.chop, f"{books.name(player)} is not in the chop. Cancel it first.")


def unowned(books: Books) -> str:
    return f"{figures(books.unowned_prizes)} of the prizes belongs to nobody yet."


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refusal(otherwise)


def is_for_tournament(entry: Command | DeskEntry) -> bool:
    """The cash game and the club go on after the tournament's books are finished, and where a desk keeps those."""
    match entry:
        case entries.SetPlan(plan):
            return not plan.cash
        case commands.Sell(goods=Goods.BUY_IN) | Sale(goods=Goods.BUY_IN) | entries.Amend():
            return False
    return not isinstance(entry, entries.ClubEntry | commands.RenamePlayer | Named)


def _entered(books: Books, player: PlayerId) -> Entrant:
    is_entered = player in books.players and books.players[player].status is not PlayerStatus.ABSENT
    _require(is_entered, f"{books.name(player)} is not in this tournament.")
    return books.players[player]


def _in_play(books: Books, player: PlayerId) -> Entrant:
    _require(_entered(books, player).is_in, f"{books.name(player)} is out.")
    return books.players[player]


def _placed(books: Books, player: PlayerId) -> Entrant:
    _require(_entered(books, player).is_placed, f"{books.name(player)} is not out.")
    return books.players[player]


def _check_sale(books: Books, sale: commands.Sell, allowed: Sales) -> None:
    if sale.goods is Goods.ENTRY and not (sale.player in books.players and books.players[sale.player].has_entry):
        _require(not allowed.no_entry, allowed.no_entry)
        return
    name = books.name(sale.player)
    _require(_entered(books, sale.player).has_entry, NO_ENTRY.format(name))
    if sale.goods is Goods.ADD_ON:
        player = _entered(books, sale.player) if sale.missed else _in_play(books, sale.player)
        _require(not player.count(Goods.ADD_ON), f"{name} has had an add-on.")
        _require(not allowed.no_add_on, allowed.no_add_on)
    else:
        player = _entered(books, sale.player)
        _require(sale.goods is Goods.REBUY or sale.missed or not player.is_in, f"{name} is still in.")
        _require(not allowed.no_rebuy, allowed.no_rebuy)


def _check_refund(books: Books, refund: entries.Refund) -> None:
    _require(not books.chop, CHOPPED)
    first, *others = _entered(books, refund.player).purchases or [None]
    _require(any(each and each.id == refund.purchase for each in (first, *others)), "There is no such purchase.")
    is_entry = first and first.id == refund.purchase and first.goods is Goods.ENTRY
    _require(not (is_entry and others), f"Refund what {books.name(refund.player)} bought later first.")


def _check_seats(books: Books, entry: entries.SeatPlayers) -> None:
    staying = {each.chair: each.id for each in books.still_in if each.id not in entry.chairs}
    for player, chair in entry.chairs.items():
        own = _in_play(books, player).chair
        _require(1 <= chair.table <= MOST_TABLES, f"Tables run from 1 to {MOST_TABLES}.")
        _require(1 <= chair.seat <= books.plan.chairs or chair == own, f"Seats run from 1 to {books.plan.chairs}.")
        if chair in staying:
            raise Refusal(f"{books.name(staying[chair])} is in seat {chair.seat} at table {chair.table}.")
        staying[chair] = player


def _check_chop(books: Books, chop: entries.AgreeChop) -> None:
    if not chop.prizes:
        _require(books.chop, "No chop has been agreed.")
        return
    for player in chop.prizes:
        _in_play(books, player)
    if missing := [books.name(each.id) for each in books.still_in if each.id not in chop.prizes]:
        raise Refusal(f"A chop is for everyone still in, and {missing[0]} is not in it.")
    if len(chop.prizes) < 2 or books.elsewhere.still_in:
        raise Refusal("A chop needs all of the last players, and at least two.")
    given, due = sum(chop.prizes.values()), books.chop_due
    _require(given == due, f"Those prizes come to {figures(given)}, and there is {figures(due)} to share.")


def _check_places(books: Books, entry: Command) -> None:
    match entry:
        case commands.KnockOut(player, by):
            _in_play(books, player)
            _require(books.left > 1, f"{books.name(player)} is the last player in.")
            _check_winners([_in_play(books, each) for each in by], player)
        case entries.Reinstate(player):
            _require(not _entered(books, player).is_in, f"{books.name(player)} is not out.")
            _check_in_chop(books, player)
        case entries.TiePlaces(players):
            _require(len({_placed(books, each).id for each in players}) > 1, "A tie needs at least two players.")
            _require(len({each in books.chop for each in players}) == 1, "That would change the chop. Cancel it first.")
        case entries.SetPlace(player, place):
            _check_place(books, player, place)
        case entries.GiveBounty(player, out, by):
            busts = _entered(books, player).busts
            _require(any(bust.stamp == out for bust in busts), f"{books.name(player)} was never out.")
            _check_winners([_entered(books, each) for each in by], player)


def _check_place(books: Books, player: PlayerId, place: int) -> None:
    is_decided = books.winner is not None and books.left == 1
    if not (is_decided and _entered(books, player).is_in):
        _placed(books, player)
    last = books.left + sum(each.is_placed for each in books.players.values())
    first = 1 if is_decided else books.left + 1
    _require(first <= place <= last, f"The places that have been decided run from {first} to {last}.")
    is_on_its_side = (player in books.chop) == (place <= len(books.chop))
    _require(not books.chop or is_on_its_side, "That would change the chop. Cancel it first.")


def _check_winners(winners: list[Entrant], loser: PlayerId) -> None:
    _require(all(each.id != loser for each in winners), "A player cannot knock themselves out.")
    _require(len({each.id for each in winners}) == len(winners), "Name each player once.")
