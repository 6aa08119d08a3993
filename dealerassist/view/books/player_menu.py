"""One player's row, opened: what can happen to them now, and every fact about them that can be put right."""

from collections.abc import Callable, Iterator
from functools import partial

from dealerassist.announce.sentences import listed
from dealerassist.club import actions, balancing, entries, summary
from dealerassist.club.entries import DeskEntry
from dealerassist.club.players import Entrant, PlayerStatus, Standing
from dealerassist.poker.money import figures
from dealerassist.table.orders import PlayerId
from dealerassist.table.report import Goods
from dealerassist.view.floor import players as at_table
from dealerassist.view.offers import AskText, Book, Kind, Menu, Offer, Offers, Scene, Step, Tone, Words

# The most players or places that one menu offers.
MOST_CHOICES = 36


def bought(standing: Standing) -> str:
    counts = zip(("Entries", "Rebuys", "Add-ons"), map(standing.player.count, summary.SOLD), strict=True)
    money = {"Paid": standing.paid, "Prize": standing.prize, "Bounties": standing.bounty}
    parts = [f"{name}: {count}" for name, count in counts if count]
    parts += [f"{name}: {figures(amount)}" for name, amount in money.items() if amount]
    return "  ·  ".join(parts) or "No entry"


def player_menu(who: PlayerId, scene: Scene) -> Menu | None:
    if (standing := scene.books.standings.get(who)) is None:
        return None
    player = standing.player
    seat = scene.table.seat_of(player.known_as)
    parts: list[Offers | Words] = [
        Words(bought(standing), Tone.ASIDE),
        Offers(list(at_table.offers(scene, seat) if seat else _now(scene, player))),
        Offers(
            [*_results(scene, standing), *([] if seat else [_name(standing)]), *_purchases(scene, player)], "Put right"
        ),
    ]
    place = f", {summary.place_of(standing, scene.books)}" if standing.place else ""
    return Menu(f"player-{who}", standing.name + place, parts, lasting=True)


def unclaimed_bounty(who: PlayerId, scene: Scene) -> Step | None:
    out = next((each for each in scene.books.players[who].busts if not each.by), None)
    return partial(_by_whom, who, "Save", partial(entries.GiveBounty, who, out.stamp), ()) if out else None


def _now(scene: Scene, player: Entrant) -> Iterator[Offer]:
    books = scene.books
    if player.status in (PlayerStatus.WITHDRAWN, PlayerStatus.SENT_AWAY):
        yield scene.booking("back", "Is back", actions.reinstate(books, player), "Nothing to pay", Kind.PRIMARY)
        return
    yield scene.booking("rebuy", "Rebuy", actions.rebuy(books, player), "" if player.is_in else "Takes the out back")
    yield scene.booking("add-on", "Add-on", entries.Sell(player.id, Goods.ADD_ON))
    if not player.is_in:
        again = entries.Sell(player.id, Goods.ENTRY, chair=balancing.chairs_for(books, [player])[0])
        yield scene.booking("re-enter", "Re-enter", again, "A new entry")
        return
    yield Offer("seat", "Change seat", partial(_tables, player.id) if books.tables else None)
    lock = entries.LockSeat(player.id, on=not player.locked)
    yield scene.booking("lock", "Unlock seat" if player.locked else "Lock seat", lock, "For a playing dealer")
    if scene.allows_booking(actions.knock_out(books, player)):
        ask = partial(_by_whom, player.id, "Out", lambda by: actions.knock_out(books, player, by), ())
        yield Offer("out", "Out", ask, "Knocked out", Kind.DANGER)


def _results(scene: Scene, standing: Standing) -> Iterator[Offer]:
    books, player = scene.books, standing.player
    if player.status is PlayerStatus.OUT:
        yield scene.booking("reinstate", "Was never out", actions.reinstate(books, player), "No bounty is won")
    if standing.place:
        placed = [each for each in books.standings.values() if each.place and each is not standing]
        near = sorted(placed, key=lambda each: abs((each.place or 0) - (standing.place or 0)))[:MOST_CHOICES]
        near.sort(key=lambda each: each.place or 0)
        numbers = {each.place or 0 for each in near} | (
            {standing.place, standing.place + 1} if standing.tied else set()
        )
        places = [scene.booking(f"place-{n}", ordinal(n), entries.SetPlace(player.id, n)) for n in sorted(numbers)]
        yield _choosing("place", "Change place", f"{standing.name} finished", places, 6)
        ties = [
            scene.booking(
                f"tie-{each.player.id}",
                short_name(each.name),
                entries.TiePlaces((player.id, each.player.id)),
                ordinal(each.place or 0),
            )
            for each in near
            if each.place != standing.place
        ]
        yield _choosing("tie", "Tied with", f"{standing.name} tied with", ties, 4)
    for number, bust in enumerate(player.busts):
        give = partial(entries.GiveBounty, player.id, bust.stamp)
        step = partial(_by_whom, player.id, "Save", give, bust.by) if scene.allows_booking(give(())) else None
        yield Offer(
            f"by-{number}",
            "Knocked out by",
            step,
            listed([short_name(books.name(each)) for each in bust.by]) or "Nobody named",
        )


def _name(standing: Standing) -> Offer:
    def respell(typed: str) -> Step:
        return Book((entries.Respell(standing.player.id, actions.checked_name(typed)),))

    return Offer("rename", "Name", AskText("Name", respell, standing.player.name))


def _purchases(scene: Scene, player: Entrant) -> Iterator[Offer]:
    # Of several alike, only the last is offered.
    for goods, purchase in {each.goods: each for each in player.purchases}.items():
        cost = scene.books.plan.prices.paid_for(goods)
        refund = entries.Refund(player.id, purchase.id)
        yield scene.booking(f"refund-{goods.value}", f"Refund {goods.value}", refund, figures(cost) if cost else "")
    missed = [
        scene.booking(each.value, GOODS[each], entries.Sell(player.id, each, missed=True)) for each in summary.SOLD
    ]
    yield _choosing("missed", "Missed a sale", "Sold earlier, and never entered", missed, 3)
    for number, repeat in enumerate(player.repeats):
        both = entries.SettleRepeat(player.id, repeat.purchase.id, both=True)
        yield scene.booking(f"both-{number}", "Two sales", both, f"{GOODS[repeat.purchase.goods]} entered twice")


def _choosing(id: str, label: str, title: str, offers: list[Offer], columns: int) -> Offer:
    choices = Offers(offers, columns=columns)
    return Offer(id, label, Menu(id, title, [choices], lasting=True) if choices.shown else None)


def _by_whom(
    who: PlayerId, verb: str, then: Callable[[tuple[PlayerId, ...]], DeskEntry], by: tuple[PlayerId, ...], scene: Scene
) -> Menu:
    books = scene.books
    own = books.players[who].chair

    def nearness(each: Standing) -> tuple[bool, bool]:
        chair = each.player.chair
        return each.player.id not in by, not (own and chair and chair.table == own.table)

    possible = (each for each in books.standings.values() if scene.allows_booking(then((each.player.id,))))
    others = []
    for each in sorted(sorted(possible, key=nearness)[:MOST_CHOICES], key=lambda each: each.name.casefold()):
        other = each.player.id
        picked = tuple(name for name in by if name != other) if other in by else (*by, other)
        others.append(
            Offer(other, short_name(each.name), partial(_by_whom, who, verb, then, picked), selected=other in by)
        )
    done = scene.booking("done", verb, then(by), kind=Kind.PRIMARY)
    why = Words("Those who are chosen share the bounty. It can be left blank.", Tone.ASIDE)
    parts: list[Offers | Words] = [why, Offers(others, columns=4), Offers([done], columns=1)]
    return Menu("by-whom", f"Who knocked out {books.name(who)}?", parts, lasting=True)


def _tables(who: PlayerId, scene: Scene) -> Menu:
    books = scene.books
    numbers = range(1, max(books.tables) + 2)
    tables = [
        Offer(f"table-{n}", f"To table {n}", partial(_seats, who, n), f"{len(books.tables.get(n, ()))} players")
        for n in numbers
    ]
    return Menu("which-table", f"{books.name(who)} moves", [Offers(tables, columns=4)], lasting=True)


def _seats(who: PlayerId, table: int, scene: Scene) -> Menu:
    seats = [
        scene.booking(f"seat-{seat}", f"Seat {seat}", entries.SeatPlayers({who: entries.Chair(table, seat)}))
        for seat in range(1, scene.books.plan.chairs + 1)
    ]
    return Menu(
        "which-seat", f"Which seat at table {table}?", [Offers(seats, columns=5, keeps_places=True)], lasting=True
    )
