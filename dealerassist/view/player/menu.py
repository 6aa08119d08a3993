"""The one menu for a player: what can happen to them now, and every fact about them that can be put right."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import inf

from dealerassist.announce.names import short_name
from dealerassist.announce.numbers import ordinal
from dealerassist.announce.sentences import listed
from dealerassist.club import entries, summary
from dealerassist.club.books import SOLD
from dealerassist.club.cash import CashAccount
from dealerassist.club.commands import ChangeMember, KnockOut, RenamePlayer, Sell
from dealerassist.club.players import Entrant, PlayerStatus, Standing
from dealerassist.commands.state import Role
from dealerassist.poker.money import figures
from dealerassist.poker.moves import Seat
from dealerassist.table.entries import Buy, Command, Leave, Rename
from dealerassist.table.orders import PlayerId
from dealerassist.table.report import Goods
from dealerassist.view.choosing import Naming
from dealerassist.view.forms import Menu, Offers, Piece, ask_seat, remark, row
from dealerassist.view.offers import AskAmount, Effect, Kind, Offer, Scene, toggled
from dealerassist.view.player import chair

# The most players or places that one menu offers.
MOST_CHOICES = 36


def bought(standing: Standing) -> str:
    counts = zip(("Entries", "Rebuys", "Add-ons"), map(standing.player.count, SOLD), strict=True)
    money = {"Paid": standing.paid, "Prize": standing.prize, "Bounties": standing.bounty}
    parts = [f"{name}: {count}" for name, count in counts if count]
    parts += [f"{name}: {figures(amount)}" for name, amount in money.items() if amount]
    return "  ·  ".join(parts) or "No entry"


def player_menu(who: PlayerId, scene: Scene) -> Menu | None:
    books, standing, seat = scene.books, scene.books.standings.get(who), scene.table.seat_of(who)
    if not (standing or seat or who in books.accounts):
        return None
    place = f", {summary.place_of(standing, books)}" if standing and standing.place else ""
    return Menu(f"player-{who}", _name(scene, who) + place, about(who, scene), lasting=True)


def about(who: PlayerId, scene: Scene) -> list[Piece]:
    """The same, whether it is reached from a seat, a list or the desk."""
    table, standing, account = scene.table, scene.books.standings.get(who), scene.books.accounts.get(who)
    seat = table.seat_of(who)
    playing = [*_in_tournament(scene, who)] if standing or (seat and not table.cash) else []
    mending = [*_results(scene, standing), *_purchases(scene, standing.player)] if standing else []
    now = [*(chair.offers(scene, seat) if seat else _sitting_again(scene, who)), _renaming(scene, who)]
    facts = [bought(standing)] if standing and (standing.paid or not seat) else []
    facts += [f"Bought in for {figures(account.bought)}. {summary.result_of(account)}."] if account else []
    if table.cash:
        blocks = {"The player": now, "Put right": [*_amounts(account)], "The tournament": playing + mending}
    else:
        blocks = {"The player": playing + now, "Put right": mending}
    return [*(Offers(each, name, 4) for name, each in blocks.items()), remark("\n".join(facts))]


def unclaimed_bounty(who: PlayerId, scene: Scene) -> Effect | None:
    out = next((each for each in scene.books.players[who].busts if not each.by), None)
    return partial(_by_whom, who, "Save", partial(entries.GiveBounty, who, out.stamp), ()) if out else None


def _name(scene: Scene, who: PlayerId) -> str:
    seat = scene.table.seat_of(who)
    return scene.table.seats[seat].name or f"Seat {seat}" if seat else scene.books.name(who)


def _renaming(scene: Scene, who: PlayerId) -> Offer:
    table, known, club = scene.table, scene.books.players.get(who), scene.books.listed
    seat = table.seat_of(who)
    old = table.seats[seat].name if seat else known.name if known else ""

    def named(new: str) -> Effect:
        tonight = Rename(seat, new) if seat else RenamePlayer(who, new)
        is_respelling = new and club.member(old) and not (club.member(new) or scene.books.is_being_mended)
        if not is_respelling or scene.role is Role.LINKED_TABLE:
            return tonight
        answers = (
            Offer("respell", "A new spelling", ChangeMember(old, new), "For every evening"),
            Offer("somebody-else", "Somebody else", tonight, f"{short_name(old, 24)} is not playing"),
        )
        return Menu("respell", f"Is {short_name(new, 24)} the same person?", [row(*answers)], lasting=True)

    in_use = chair.names_at(table) if seat else [each.name for each in scene.books.standings.values()]
    naming = Naming(f"Seat {seat}" if seat else "Name", old, named, in_use)
    return Offer("name", "Name", naming.menu if seat or known else None)


def _sitting_again(scene: Scene, who: PlayerId) -> Iterator[Offer]:
    table = scene.table
    if table.cash and who in table.guests:
        empty = [each for each in range(1, table.size + 1) if each not in table.seats]
        ask = ask_seat(scene, f"{_name(scene, who)} sits in", empty, partial(chair.sitting, scene, who))
        yield Offer("sit-again", "Sit in again", ask)


def _in_tournament(scene: Scene, who: PlayerId) -> Iterator[Offer]:
    table, books, player = scene.table, scene.books, scene.books.players.get(who)
    seat = None if table.cash else table.seat_of(who)
    if seat:
        yield from _sales_at(scene, who, seat)
    elif player and player.status in (PlayerStatus.WITHDRAWN, PlayerStatus.SENT_AWAY):
        yield scene.offer("is-back", "Is back", entries.Reinstate(who), "Nothing to pay", Kind.PRIMARY)
    elif player and books.is_being_mended:
        # A sale in an evening that is over was made before the player's last out.
        for goods in (Goods.REBUY, Goods.ADD_ON):
            yield scene.offer(goods.value, goods.value.capitalize(), Sell(who, goods, missed=True), "Never entered")
    elif player and not table.cash:
        yield scene.offer("rebuy", "Rebuy", Sell(who, Goods.REBUY), "" if player.is_in else "Takes the out back")
        yield scene.offer("add-on", "Add-on", Sell(who, Goods.ADD_ON))
        yield scene.offer("re-enter", "Re-enter", Sell(who, Goods.ENTRY), "A new entry")
        yield Offer("seat", "Change seat", partial(_tables, who) if books.tables and player.is_in else None)
        lock = entries.LockSeat(who, on=not player.locked)
        yield scene.offer("lock", "Unlock seat" if player.locked else "Lock seat", lock, "For a playing dealer")
    if seat and table.out_of(who):
        yield scene.offer("out", "Out", Leave(seat, out=True), "Frees the seat", Kind.DANGER)
    elif scene.allows(KnockOut(who)) and not (seat and not scene.allows(Leave(seat))):
        yield Offer("out", "Out", partial(_by_whom, who, "Out", partial(KnockOut, who), ()), "Knocked out", Kind.DANGER)


def _sales_at(scene: Scene, who: PlayerId, seat: Seat) -> Iterator[Offer]:
    """Nothing is sold to a hand that is still live."""
    table = scene.table
    for goods, chips in {Goods.REBUY: table.rebuy_stack, Goods.ADD_ON: table.sales.add_on_stack}.items():
        if chips and scene.allows(Buy(seat, goods, chips)):
            kind = Kind.PRIMARY if goods is Goods.REBUY and table.stack(seat) == 0 else Kind.PLAIN
            yield Offer(goods.value, goods.value.capitalize(), Sell(who, goods), figures(chips), kind)


def _amounts(account: CashAccount | None) -> Iterator[Offer]:
    if account is None:
        return
    for label, amounts in (("Buy-in", account.buy_ins), ("Cash-out", account.cash_outs)):
        for number, (fact, chips) in enumerate(amounts.items()):
            ask = AskAmount(f"{label}: it was really", partial(entries.Amend, account.id, fact), chips)
            yield Offer(f"{label.lower()}-{number}", label, ask, "Not counted" if chips is None else figures(chips))
    missed = partial(Sell, account.id, Goods.BUY_IN, missed=True)
    yield Offer("missed-buy-in", "Missed a buy-in", AskAmount("They also bought", missed))


def _results(scene: Scene, standing: Standing) -> Iterator[Offer]:
    books, player = scene.books, standing.player
    if player.status is PlayerStatus.OUT:
        yield scene.offer("reinstate", "Was never out", entries.Reinstate(player.id), "No bounty is won")
    if standing.place:
        placed = [each for each in books.standings.values() if each.place and each is not standing]
        near = sorted(placed, key=lambda each: abs((each.place or 0) - (standing.place or 0)))[:MOST_CHOICES]
        near.sort(key=lambda each: each.place or 0)
        numbers = {each.place or 0 for each in near}
        numbers |= {standing.place, standing.place + 1} if standing.tied else set()
        places = [scene.offer(f"place-{n}", ordinal(n), entries.SetPlace(player.id, n)) for n in sorted(numbers)]
        yield _choosing("place", "Change place", f"{standing.name} finished", places, 6)
        ties = []
        for each in (each for each in near if each.place != standing.place):
            tie = entries.TiePlaces((player.id, each.player.id))
            ties.append(scene.offer(f"tie-{each.player.id}", short_name(each.name), tie, ordinal(each.place or 0)))
        yield _choosing("tie", "Tied with", f"{standing.name} tied with", ties, 4)
    for number, bust in enumerate(player.busts):
        give = partial(entries.GiveBounty, player.id, bust.stamp)
        ask = partial(_by_whom, player.id, "Save", give, bust.by) if scene.allows(give(())) else None
        winners = listed([short_name(books.name(each)) for each in bust.by]) or "Nobody named"
        label = "Bounty to" if player.status is PlayerStatus.WITHDRAWN else "Knocked out by"
        yield Offer(f"by-{number}", label, ask, winners)


def _purchases(scene: Scene, player: Entrant) -> Iterator[Offer]:
    # Of several alike, only the last is offered.
    for goods, purchase in {each.goods: each for each in player.purchases}.items():
        cost = scene.books.plan.prices.paid_for(goods)
        refund = entries.Refund(player.id, purchase.id)
        yield scene.offer(f"refund-{goods.value}", f"Refund {goods.value}", refund, figures(cost) if cost else "")
    missed = [scene.offer(each.value, each.value.capitalize(), Sell(player.id, each, missed=True)) for each in SOLD]
    yield _choosing("missed", "Missed a sale", "Sold earlier, and never entered", missed, 3)
    for number, repeat in enumerate(player.repeats):
        both = entries.SettleRepeat(player.id, repeat.purchase.id, both=True)
        note = f"{repeat.purchase.goods.value.capitalize()} entered twice"
        yield scene.offer(f"both-{number}", "Two sales", both, note)


def _choosing(id: str, label: str, title: str, offers: list[Offer], columns: int) -> Offer:
    choices = Offers(offers, columns=columns)
    return Offer(id, label, Menu(id, title, [choices], lasting=True) if choices.shown else None)


def _by_whom(
    who: PlayerId, verb: str, then: Callable[[tuple[PlayerId, ...]], Command], by: tuple[PlayerId, ...], scene: Scene
) -> Menu:
    table, books = scene.table, scene.books
    own = books.players[who].chair if who in books.players else None
    nearest = [*by, *(each.player for each in table.seats.values())]
    nearest += [each.id for each in books.tables.get(own.table, {}).values()] if own else []
    everyone = dict.fromkeys((*nearest, *books.standings))
    possible = (each for each in everyone if each != who and scene.allows(then((each,))))
    names = {each: _name(scene, each) for each in islice(possible, MOST_CHOICES)}
    others = []
    for each in sorted(names, key=lambda each: (table.seat_of(each) or inf, names[each].casefold())):
        seat, pick = table.seat_of(each), partial(_by_whom, who, verb, then, toggled(by, each))
        note = f"Seat {seat}" if seat and table.seats[seat].name else ""
        others.append(Offer(each, short_name(names[each], among=names.values()), pick, note, selected=each in by))
    why = remark("Those who are chosen share the bounty. It can be left blank.")
    parts = why, Offers(others, columns=4), row(scene.offer("done", verb, then(by), kind=Kind.PRIMARY))
    return Menu("by-whom", f"Who knocked out {_name(scene, who)}?", parts, lasting=True)


def _tables(who: PlayerId, scene: Scene) -> Menu:
    books = scene.books
    tables = [
        Offer(f"table-{n}", f"To table {n}", partial(_seats, who, n), f"{len(books.tables.get(n, ()))} players")
        for n in range(1, max(books.tables) + 2)
    ]
    return Menu("which-table", f"{books.name(who)} moves", [Offers(tables, columns=4)], lasting=True)


def _seats(who: PlayerId, table: int, scene: Scene) -> Menu:
    books, own = scene.books, scene.books.players[who].chair

    def offer(seat: Seat) -> Offer:
        chairs, note = {who: entries.Chair(table, seat)}, ""
        if own and (other := books.tables.get(table, {}).get(seat)) and other.id != who:
            chairs[other.id], note = own, f"Swap with {short_name(books.name(other.id))}"
        return scene.offer(f"seat-{seat}", f"Seat {seat}", entries.SeatPlayers(chairs), note)

    parts = [Offers([*map(offer, range(1, books.plan.chairs + 1))], columns=4, keeps_places=True)]
    return Menu("which-seat", f"Which seat at table {table}?", parts, lasting=True)
