"""Going through the night in order of time: the desk's entries and every table's log together.

Nothing here refuses. An entry was checked when it was made, and one that later news has overtaken does no harm.
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from copy import copy
from typing import Any

from msgspec.structs import replace

from dealerassist.club import cash, entries
from dealerassist.club.books import Books
from dealerassist.club.cash import CashAccount
from dealerassist.club.entries import Chair, DeskEntry
from dealerassist.club.finishing import Exit, FinishingOrder
from dealerassist.club.members import Club
from dealerassist.club.players import Bust, EnteredTwice, Entrant, Placing, PlayerStatus, Purchase, Source
from dealerassist.table import report
from dealerassist.table.orders import HandForHand, Link, PlayerId, Stamp
from dealerassist.table.report import Event, Goods, Report

# A purchase and an out that two machines enter this close together, in milliseconds, may be in the wrong order.
CLOSE_TOGETHER = 5 * 60_000


class Bookkeeper:
    def __init__(self, club: Club) -> None:
        # All that is not about one player.
        self._terms = Books(listed=club, season_share=club.season.pot)
        self._players: dict[PlayerId, Entrant] = {}
        self._still_in: dict[PlayerId, Entrant] = {}
        self._absent: set[PlayerId] = set()
        self._accounts: dict[PlayerId, CashAccount] = {}
        self._order = FinishingOrder()
        # Each id that has been used, and the one that its player has now. They differ for a seat that was named late.
        self.ids: dict[PlayerId, PlayerId] = {}
        self._namesakes: dict[str, tuple[PlayerId, ...]] = {}
        # Each player's last purchase of new chips, until they are known to have lost them.
        self._fresh: dict[PlayerId, Purchase] = {}
        self._stamp: Stamp = 0
        # The desk's sales and returns that brought nobody into play.
        self._needless: set[tuple[Stamp, PlayerId]] = set()

    def copy(self) -> "Bookkeeper":
        other = copy(self)
        vars(other).update({name: each.copy() for name, each in vars(self).items() if hasattr(each, "copy")})
        return other

    def books(self, reports: tuple[Report, ...]) -> Books:
        """They share the bookkeeper's own collections, so it takes nothing more afterwards."""
        players = self._players
        if self._absent:
            players = {id: _without_winners(each, self._absent) for id, each in players.items()}
        return replace(
            self._terms,
            players=players,
            still_in=tuple(players[each] for each in self._still_in),
            finishers=self._order.groups,
            accounts=self._accounts,
            namesakes=self._namesakes,
            ids=self.ids,
            reports=reports,
        )

    def take(self, stamp: Stamp, source: Source, entry: DeskEntry | Event, last_names: Mapping[PlayerId, str]) -> None:
        """`last_names` say what each seat was called in the end, which is who it was from the start."""
        self._stamp = stamp
        if isinstance(entry, report.Joined) and source:
            self._join(entry, source, last_names.get(entry.player, entry.name))
        elif isinstance(entry, report.Named) and source is None and entry.player not in self.ids:
            self._identify(entry.player, entry.name, None)
        if not isinstance(entry, Event | entries.PlayerEntry):
            self._take_for_all(entry)
            return
        if account := self._accounts.get(self.ids.get(entry.player, "")):
            self._accounts[account.id] = cash.after(account, entry, (entry.player, stamp))
        for player in self._known([entry.player]):
            if source is None and player.is_in and isinstance(entry, report.Sale | entries.Reinstate):
                self._needless.add((stamp, entry.player))
            self._take_for(player, entry, source)

    def _known(self, players: Iterable[PlayerId]) -> Iterator[Entrant]:
        found = (self._players.get(self.ids.get(player, "")) for player in players)
        return (player for player in found if player)

    def _ids(self, players: Iterable[PlayerId]) -> tuple[PlayerId, ...]:
        return tuple(player.id for player in self._known(players))

    def _change(self, player: Entrant, **fields: Any) -> Entrant:
        changed = self._players[player.id] = replace(self._players.get(player.id, player), **fields)
        if changed.is_in:
            self._still_in[player.id] = changed
        else:
            self._still_in.pop(player.id, None)
        (self._absent.add if changed.status is PlayerStatus.ABSENT else self._absent.discard)(player.id)
        return changed

    def _set(self, **terms: Any) -> None:
        self._terms = replace(self._terms, **terms)

    def _take_for_all(self, entry: DeskEntry) -> None:
        terms, club = self._terms, self._terms.listed
        match entry:
            case entries.SetPlan(plan):
                self._set(listed=club.with_plan(plan, is_first=not (terms.tournament or terms.cash_game or self.ids)))
                if plan.cash:
                    self._set(cash_game=plan)
                else:
                    since = terms.game_since if plan.is_game_of(terms.plan) else self._stamp
                    self._set(tournament=plan, game_since=since)
            case entries.SetSeasonPot(percent) if not terms.finished:
                self._set(listed=club.after(entry), season_share=percent)
            case _ if isinstance(entry, entries.ClubEntry):
                self._set(listed=club.after(entry))
            case entries.AgreeChop(agreed):
                prizes = {player.id: prize for who, prize in agreed.items() for player in self._known([who])}
                self._set(chop=terms.chop | prizes if agreed else {})
            case entries.CountBox(amount):
                self._set(counted=amount)
            case entries.SetFinished(finished):
                self._set(finished=finished)
            case entries.OtherTables():
                self._set(elsewhere=entry)
            case entries.PlayHandForHand(hand):
                since = terms.called.since if terms.called else self._stamp
                self._set(called=HandForHand(since, hand) if hand else None)
            case entries.SeatPlayers(chairs, button, buttons):
                for who, chair in chairs.items():
                    # A chair that came with a sale is not needed if a table had the player in play already.
                    for player in self._known([] if (self._stamp, who) in self._needless else [who]):
                        self._seat(player, chair, None, has_button=who in (button, *buttons))
            case entries.TiePlaces(players):
                self._order.tie(self._ids(players))

    def _take_for(self, player: Entrant, entry: Event | entries.PlayerEntry, source: Source) -> None:
        is_here = source is not None and player.chair is not None and player.chair.table == source.table
        match entry:
            case report.Named(name=name):
                self._rename(player, name)
            case report.Shifted(seat=seat) if is_here and player.chair:
                self._change(player, chair=Chair(player.chair.table, seat))
            case report.Sale(goods=goods) if goods is not Goods.BUY_IN:
                # Sitting down again sells nothing to a player who is still in.
                if not (source and goods is Goods.ENTRY and player.is_in and player.since != self._stamp):
                    self._sell(player, Purchase((entry.player, self._stamp), goods, source, has_chips=not entry.missed))
                if source is None and not player.is_in and self._players[player.id].is_in:
                    self._bring_back(player)
                    self._start_afresh(player)
            case report.Out():
                out = Bust(self._stamp, source, self._ids(entry.by), entry.stack)
                self._knock_out(player, out, entry.hand_for_hand, entry.heard)
            case report.Left() if source and is_here and player.is_in:
                self._leave(player, entry, source)
            case entries.Refund(purchase=fact):
                self._set(refunded=(*self._terms.refunded, fact[1]))
                self._refund(player, fact)
            case entries.SettleRepeat():
                self._settle(player, entry)
            case entries.LockSeat():
                self._change(player, locked=entry.on)
            case entries.Reinstate() if player.status not in (PlayerStatus.IN, PlayerStatus.ABSENT):
                self._reinstate(player)
                self._bring_back(player)
            case entries.SetPlace():
                self._place(player, entry.place)
            case entries.GiveBounty():
                by = self._ids(entry.by)
                busts = (replace(each, by=by) if each.stamp == entry.out else each for each in player.busts)
                self._change(player, busts=tuple(busts))

    # Who is who.

    def _identify(self, id: PlayerId, name: str, table: int | None) -> Entrant:
        """The same name is the same person, unless both are at one table."""
        namesakes = self._known(self._namesakes.get(name.casefold(), ()))
        same = (each for each in namesakes if each.name.casefold() == name.casefold())
        player = next((each for each in same if not (each.seated and each.seated.table == table)), None)
        self.ids[id] = player.id if player else id
        return player or self._change(Entrant(id))

    def _rename(self, player: Entrant, name: str) -> Entrant:
        if key := name.casefold():
            self._namesakes[key] = tuple(dict.fromkeys((*self._namesakes.get(key, ()), player.id)))
        return self._change(player, name=name, named_at=self._stamp)

    def _replace_id(self, old: PlayerId, new: PlayerId) -> None:
        """A player has one id in the books and the seat, so the books take the one that the seat was given."""

        def swapped(ids: Iterable[PlayerId]) -> tuple[PlayerId, ...]:
            return tuple(new if each == old else each for each in ids)

        players, accounts, chop = self._players, self._accounts, self._terms.chop
        self._players, self._still_in, self._absent = {}, {}, set()
        for id, player in zip(swapped(players), players.values(), strict=True):
            self._change(replace(player, id=id, busts=tuple(replace(b, by=swapped(b.by)) for b in player.busts)))
        self._accounts = {
            id: replace(each, id=id) for id, each in zip(swapped(accounts), accounts.values(), strict=True)
        }
        self._fresh = dict(zip(swapped(self._fresh), self._fresh.values(), strict=True))
        self._namesakes = {name: swapped(ids) for name, ids in self._namesakes.items()}
        self.ids = dict(zip(self.ids, swapped(self.ids.values()), strict=True)) | {new: new}
        self._set(chop=dict(zip(swapped(chop), chop.values(), strict=True)))
        self._order.replace_id(old, new)

    def _join(self, event: report.Joined, link: Link, name: str) -> None:
        id = event.player
        if id not in self.ids and event.cash:
            gone = (each for each in self._accounts.values() if name and not each.is_seated)
            self.ids[id] = next((each.id for each in gone if each.name.casefold() == name.casefold()), id)
        elif not event.cash and not any(self._known([id])) and self._identify(id, name, link.table).id == id:
            self._rename(self._players[id], event.name)
        if self.ids[id] != id:
            self._replace_id(self.ids[id], id)
        if event.cash:
            self._accounts.setdefault(id, CashAccount(id, event.name, event.seat))
            return
        player, others = self._players[id], self._terms.elsewhere
        if player.status is PlayerStatus.ABSENT:
            self._change(player, status=PlayerStatus.IN, since=event.stamp, unpaid=event.unpaid)
            self._set(elsewhere=replace(others, still_in=max(0, others.still_in - 1)))
        elif event.never_out or player.status is not PlayerStatus.OUT:
            self._reinstate(player)
        self._seat(self._players[id], Chair(link.table, event.seat), link)
        if event.counted:
            self._start_afresh(player, is_counted=True)

    def _leave(self, player: Entrant, event: report.Left, link: Link) -> None:
        if link.tablet:
            self._change(player, chair=None)
        elif len(self._still_in) > 1 and event.moved:
            self._change(player, status=PlayerStatus.SENT_AWAY)
        elif len(self._still_in) > 1:
            self._change(player, status=PlayerStatus.WITHDRAWN, busts=(*player.busts, Bust(event.stamp, link)))
            self._order.add(Exit(link.table, event.stamp, 0, player.id), event)

    # Seats.

    def _seat(self, player: Entrant, chair: Chair, source: Source, *, has_button: bool = False) -> None:
        was = player.placing.chair if player.placing else None
        moved_from = None if player.back_at == self._stamp else player.seated
        placing = Placing(chair, self._stamp, source, moved_from, has_button)
        if was is None or was.table != chair.table:
            fresh_at = player.fresh_at or self._stamp
            self._change(player, arrived=self._stamp if was else fresh_at, fresh_at=fresh_at, locked=False)
        self._change(player, chair=chair, placing=placing)

    def _start_afresh(self, player: Entrant, *, is_counted: bool = False) -> None:
        """The chips that they had until now are gone. `player` is as they were before any new ones were sold."""
        self._change(player, arrived=self._stamp, fresh_at=self._stamp, is_counted=is_counted, lost=player.given)

    def _bring_back(self, player: Entrant) -> None:
        """To their own chair, unless the same step gives them another. `player` is as they were while out."""
        self._change(player, back_at=self._stamp)
        if player.chair:
            self._seat(player, player.chair, None)

    # Money.

    def _sell(self, player: Entrant, purchase: Purchase) -> None:
        first, is_add_on = self._like(player, purchase), purchase.goods is Goods.ADD_ON
        if not player.is_in and purchase.has_chips and not is_add_on:
            purchase = replace(purchase, after=player.busts[-1] if player.status is PlayerStatus.OUT else None)
            is_rebuy = purchase.after and purchase.goods is Goods.REBUY
            busts = player.busts[:-1] if is_rebuy or player.status is PlayerStatus.WITHDRAWN else player.busts
            self._order.remove(player.id)
            player = self._change(player, status=PlayerStatus.IN, busts=busts)
        # A table has already handed over the chips for what it sold.
        is_from_table = purchase.source is not None
        if first and purchase.has_chips and _are_apart(first.source, purchase.source):
            self._change(player, repeats=(*player.repeats, EnteredTwice(purchase, first)))
            self._give(player, purchase, -1 if is_from_table else 0)
            return
        if not is_add_on and player.purchases and purchase.has_chips:
            self._fresh[player.id] = purchase
        self._change(player, purchases=(*player.purchases, purchase))
        self._give(player, purchase, 0 if is_from_table else 1)

    def _like(self, player: Entrant, purchase: Purchase) -> Purchase | None:
        """The earlier purchase that this may be a second entry of."""
        if purchase.goods is not Goods.ADD_ON and (fresh := self._fresh.pop(player.id, None)):
            return fresh
        is_needless = purchase.goods is Goods.ADD_ON or (purchase.goods is Goods.ENTRY and player.is_in)
        return next((each for each in player.purchases if each.goods is purchase.goods), None) if is_needless else None

    def _give(self, player: Entrant, purchase: Purchase, times: int) -> None:
        """Have the player's table add this purchase's chips, or at -1 take them away."""
        (stacks, add_ons), more = self._players[player.id].given, times * purchase.has_chips
        is_add_on = purchase.goods is Goods.ADD_ON
        self._change(player, given=(stacks, add_ons + more) if is_add_on else (stacks + more, add_ons))

    def _settle(self, player: Entrant, entry: entries.SettleRepeat) -> None:
        for repeat in player.repeats:
            if repeat.purchase.id == entry.purchase:
                others = tuple(each for each in player.repeats if each is not repeat)
                if entry.both:
                    player = self._change(player, repeats=others, purchases=(*player.purchases, repeat.purchase))
                    self._give(player, repeat.purchase, 1)
                else:
                    self._change(player, repeats=(*others, replace(repeat, is_settled=True)))

    def _refund(self, player: Entrant, fact: entries.FactId) -> None:
        purchase = next((each for each in player.purchases if each.id == fact), None)
        if purchase is None:
            return
        kept = tuple(each for each in player.purchases if each is not purchase)
        repeats = tuple(each for each in player.repeats if each.first.id != fact)
        self._change(player, purchases=kept, repeats=repeats)
        self._fresh.pop(player.id, None)
        was_last = not any(each.after for each in player.purchases[player.purchases.index(purchase) + 1 :])
        if purchase.goods is Goods.ENTRY and not kept and not purchase.after:
            self._order.remove(player.id)
            self._change(player, status=PlayerStatus.ABSENT, since=self._stamp, busts=(), locked=False)
        elif (out := purchase.after) and was_last and (player.is_in or purchase.goods is Goods.ENTRY):
            earlier = [each for each in player.busts if each.stamp <= out.stamp]
            *others, last = [*earlier, out] if purchase.goods is Goods.REBUY else earlier or [out]
            busts = *others, replace(last, source=None)
            self._change(player, status=PlayerStatus.OUT, since=self._stamp, busts=busts)
            self._order.remove(player.id)
            self._order.restore(player.id, out.stamp, out.stack)
        elif purchase.goods is Goods.ENTRY and purchase.after:
            self._change(player, busts=tuple(each for each in player.busts if each.stamp != purchase.after.stamp))
        # One whom the refund puts out gives up all their chips, so none is owed from a later stack.
        if self._players[player.id].is_in or not player.is_in:
            self._give(player, purchase, -1)

    # Places.

    def _knock_out(self, player: Entrant, out: Bust, hand: HandForHand | None, heard: Stamp) -> None:
        if player.status is PlayerStatus.OUT:
            # The same out, entered in two places. The first has the time, and the desk the last word on who did it.
            first = player.busts[-1]
            if out.by and (out.source is None or not first.by):
                self._change(player, busts=(*player.busts[:-1], replace(first, by=out.by)))
            return
        if player.status is PlayerStatus.ABSENT:
            return
        if player.status is PlayerStatus.WITHDRAWN:
            player = self._change(player, busts=player.busts[:-1])
        fresh = self._fresh.get(player.id)
        if fresh and (fresh.source == out.source or heard >= fresh.id[1] or out.stamp - fresh.id[1] > CLOSE_TOGETHER):
            del self._fresh[player.id]
        self._change(player, status=PlayerStatus.OUT, since=out.stamp, busts=(*player.busts, out))
        table = out.source.table if out.source else player.chair.table if player.chair else 0
        if (called := self._terms.called) and (hand is None or hand.since != called.since):
            hand = replace(called, hand=0)
        self._order.add(Exit(table, out.stamp, out.stack, player.id), hand or (table, out.stamp))

    def _reinstate(self, player: Entrant) -> None:
        self._order.remove(player.id)
        self._change(player, status=PlayerStatus.IN, busts=player.busts[:-1] if player.is_placed else player.busts)

    def _place(self, player: Entrant, place: int) -> None:
        playing = list(self._still_in.values())
        if len(playing) == 1 and self._order.groups and player.is_in != (place == 1):
            # The winner changes, so the last out was the other way round.
            winner = self._players[self._order.groups[-1][0]] if player.is_in else player
            self._reinstate(winner)
            self._bring_back(winner)
            self._knock_out(playing[0], Bust(self._stamp, None, (winner.id,)), None, self._stamp)
        if self._players[player.id].is_placed:
            self._order.move(player.id, place - 1 - len(playing) - self._terms.elsewhere.still_in)


def _are_apart(one: Source, other: Source) -> bool:
    """Neither could be sure what the other had entered. A lone table and its books always know."""
    return (one and one.tablet) != (other and other.tablet) and all(each.tablet for each in (one, other) if each)


def _without_winners(player: Entrant, absent: Set[PlayerId]) -> Entrant:
    if all(absent.isdisjoint(bust.by) for bust in player.busts):
        return player
    busts = (replace(bust, by=tuple(each for each in bust.by if each not in absent)) for bust in player.busts)
    return replace(player, busts=tuple(busts))
