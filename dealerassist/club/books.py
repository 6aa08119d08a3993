"""The books: people, money, places and seats. Whatever concerns every player is worked out only when it is wanted."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from math import floor
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club import prizes
from dealerassist.club.cash import CashAccount
from dealerassist.club.clock import Clock
from dealerassist.club.entries import OtherTables
from dealerassist.club.members import Club, tidy_name
from dealerassist.club.plan import UNPLANNED, Plan
from dealerassist.club.players import Entrant, PlayerStatus, Standing
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat
from dealerassist.table.orders import HandForHand, PlayerId, Stamp
from dealerassist.table.report import Goods, Report

SOLD = (Goods.ENTRY, Goods.REBUY, Goods.ADD_ON)


class CashBox(NamedTuple):
    """The tournament's money. Whatever is taken is owed to somebody, so anything `over` needs explaining."""

    taken: Chips
    prizes: Chips
    # Won, or on the head of a player who is still in.
    bounties: Chips
    # For outs that name nobody.
    unclaimed: Chips
    counted: Chips | None
    for_season: Chips = 0

    @property
    def owed(self) -> Chips:
        return self.prizes + self.bounties + self.unclaimed + self.for_season

    @property
    def over(self) -> Chips:
        return (self.taken if self.counted is None else self.counted) - self.owed


class HeldNews(NamedTuple):
    """What a table has reported of one player too late for it to count, unless the organiser takes it in."""

    name: str
    text: str
    # The journal's id for its evening.
    evening: int
    tablet: str
    player: PlayerId


class Books(Struct, frozen=True, dict=True):
    tournament: Plan | None = None
    cash_game: Plan | None = None
    # When the game to be played was last chosen.
    game_since: Stamp = 0
    # The club as tonight's entries have left it. `club` adds tonight's players.
    listed: Club = Club()
    chop: dict[PlayerId, Chips] = {}
    counted: Chips | None = None
    refunded: tuple[Stamp, ...] = ()
    finished: bool = False
    # They are an earlier evening's, opened to be put right.
    is_being_mended: bool = False
    # The percentage of the pool that is held for the season. It stays as it is once the books are finished.
    season_share: float = 0
    elsewhere: OtherTables = OtherTables()
    # The latest hand that the desk itself has let every table deal.
    called: HandForHand | None = None

    # Refunded players too.
    players: dict[PlayerId, Entrant] = {}

    still_in: tuple[Entrant, ...] = ()
    # First out first. Those who tie share a list.
    finishers: Sequence[Sequence[PlayerId]] = ()
    accounts: dict[PlayerId, CashAccount] = {}
    # Everyone who has gone by each name, in any letter case.
    namesakes: dict[str, tuple[PlayerId, ...]] = {}
    # Each id that has been used, and the one that its player has now.
    ids: dict[PlayerId, PlayerId] = {}
    held: tuple[HeldNews, ...] = ()
    # Every tablet's latest. Where two have dealt at one table, the later speaks for it.
    reports: tuple[Report, ...] = ()

    @property
    def plan(self) -> Plan:
        return self.tournament or UNPLANNED

    @cached_property
    def club(self) -> Club:
        present = {each.id: each.name for each in self.players.values() if each.status is not PlayerStatus.ABSENT}
        return self.listed.with_players(present | {each.id: each.name for each in self.cash_accounts.values()})

    @cached_property
    def standings(self) -> dict[PlayerId, Standing]:
        """The best first, led by those who are still in."""
        return {each.player.id: each for each in _standings(self)}

    @property
    def is_closed(self) -> bool:
        return self.finished and not self.is_being_mended

    @property
    def _paid_in(self) -> Chips:
        return sum(self.sold(goods) * self.plan.prices.of(goods) for goods in SOLD)

    @property
    def for_season(self) -> Chips:
        """In whole notes, as the prizes are."""
        note = self.plan.prices.smallest_note
        notes = Fraction(self._paid_in * round(self.season_share * 100), 100 * 100 * note)
        return min(floor(notes + Fraction(1, 2)) * note, self._paid_in)

    @cached_property
    def payouts(self) -> tuple[Chips, ...]:
        prices, pool = self.plan.prices, self._paid_in - self.for_season
        field = self.elsewhere.entries + sum(bool(each.count(Goods.ENTRY)) for each in self.players.values())
        return prizes.payouts(pool, prices, field)

    @cached_property
    def prize_money(self) -> dict[PlayerId, Chips]:
        """Only of those who are near the top, so it costs far less than the standings."""
        return _prizes(self)

    @cached_property
    def cash_accounts(self) -> dict[str, CashAccount]:
        """By the name to show. Somebody who was offered a seat and never played has none."""
        played = [each for each in self.accounts.values() if each.is_seated or each.buy_ins or each.cashed_out != 0]
        return dict(zip(_names((each.name, f"Seat {each.seat}") for each in played), played, strict=True))

    def places(self) -> Iterator[tuple[PlayerId, int | None]]:
        """The best first, led by those who are still in."""
        yield from ((each.id, 1 if self.is_won else None) for each in self.still_in)
        place = self.left + 1
        for group in reversed(self.finishers):
            yield from ((player, place) for player in group)
            place += len(group)

    @property
    def is_won(self) -> bool:
        if self.left != 1:
            return False
        others = {each.status for each in self.players.values()} - {PlayerStatus.IN, PlayerStatus.ABSENT}
        return PlayerStatus.OUT in others or (bool(others) and any(each.hands for each in self.reports))

    @cached_property
    def _shown(self) -> dict[PlayerId, str]:
        """Each player's name or else their seat. No two are alike."""
        present = [each for each in self.players.values() if each.status is not PlayerStatus.ABSENT]
        is_room = any(each.chair and each.chair.table > 1 for each in present)
        names = _names((each.name, "" if each.name else _seat_name(each, is_room)) for each in present)
        return dict(zip((each.id for each in present), names, strict=True))

    def result(self, player: PlayerId) -> tuple[int, Chips]:
        """The place and the prize of one who is out."""
        groups = takewhile(lambda group: player not in group, reversed(self.finishers))
        return self.left + 1 + sum(map(len, groups)), self.prize_money.get(player, 0)

    def named(self, name: str) -> Entrant | None:
        """A player of tonight's by their name or, for want of one, by what they are shown as."""
        wanted = tidy_name(name).casefold()
        namesakes = (self.players[each] for each in self.namesakes.get(wanted, ()))
        match [each for each in namesakes if each.name.casefold() == wanted and each.status is not PlayerStatus.ABSENT]:
            case [player]:
                return player
        # What is shown is somebody's name or seat, with a number after it if that is not enough.
        may_be_shown = wanted.startswith(("seat ", "table ", "player")) or " (" in wanted or wanted in self.namesakes
        shown = self._shown.items() if may_be_shown else ()
        return next((self.players[id] for id, name in shown if name.casefold() == wanted), None)

    @property
    def left(self) -> int:
        return len(self.still_in) + self.elsewhere.still_in

    @property
    def winner(self) -> Standing | None:
        return self.standings[self.still_in[0].id] if self.still_in and self.is_won else None

    def sold(self, goods: Goods) -> int:
        return self._sold[goods]

    @cached_property
    def _sold(self) -> Counter[Goods]:
        others = self.elsewhere
        counts = Counter({Goods.ENTRY: others.entries, Goods.REBUY: others.rebuys, Goods.ADD_ON: others.add_ons})
        return counts + Counter(each.goods for player in self.players.values() for each in player.purchases)

    @property
    def pool(self) -> Chips:
        return sum(self.payouts)

    @property
    def most_places(self) -> int:
        """How many could be paid, whatever the field."""
        return len(self.plan.prices.shares or prizes.SPLITS[-1])

    @property
    def places_paid(self) -> int:
        return sum(map(bool, self.payouts))

    @property
    def stacks_sold(self) -> int:
        return self.sold(Goods.ENTRY) + self.sold(Goods.REBUY)

    @property
    def chips_in_play(self) -> Chips | None:
        """Known only if every stack was sold here, at a size that the plan gives."""
        plan = self.plan
        return self.stacks_sold * plan.stack + self.sold(Goods.ADD_ON) * plan.add_on_stack if plan.stack else None

    @property
    def average_stack(self) -> Chips | None:
        return round(self.chips_in_play // self.left, -2) if self.chips_in_play and self.left else None

    @property
    def unowned_prizes(self) -> Chips:
        """What is left of the pool while it is still being played for."""
        return self.pool - sum(each.prize for each in self.standings.values())

    @cached_property
    def tables(self) -> dict[int, dict[Seat, Entrant]]:
        """Who sits where, at each table in use."""
        tables: dict[int, dict[Seat, Entrant]] = defaultdict(dict)
        for chair, player in sorted((each.chair, each.id) for each in self.still_in if each.chair):
            # Two are in one chair only until their table has heard of it and found another.
            seat = chair.seat if chair.seat not in tables[chair.table] else -len(tables[chair.table])
            tables[chair.table][seat] = self.players[player]
        return dict(tables)

    @cached_property
    def linked(self) -> dict[int, Report]:
        return {each.link.table: each for each in self.reports}

    @property
    def hand_for_hand(self) -> HandForHand | None:
        """The next hand is dealt once every table has finished. For a table with no tablet, the desk must say so."""
        called, linked = self.called, self.linked
        playing = [linked.get(table) for table, seats in self.tables.items() if len(seats) > 1]
        if called is None or not playing:
            return called
        finished = (each.finished if each else None for each in playing)
        slowest = min(each.hand if each and each.since == called.since else 0 for each in finished)
        return replace(called, hand=max(called.hand, slowest + 1))

    @property
    def chop_due(self) -> Chips:
        """What those who are still in have left to share."""
        return self.pool - sum(each.prize for each in self.standings.values() if not each.player.is_in)

    @cached_property
    def cash_box(self) -> CashBox:
        bounty, standings = self.plan.prices.bounty, self.standings.values()
        unnamed = sum(not bust.by for each in standings for bust in each.player.busts)
        on_heads = sum(each.player.is_in and not _keeps_bounty(self, each.player, each.place) for each in standings)
        # Bounties also go to and come from tables that these books know only by their totals.
        elsewhere = self.elsewhere.entries + sum(each.player.status is PlayerStatus.SENT_AWAY for each in standings)
        elsewhere -= sum(not each.player.count(Goods.ENTRY) for each in standings) if self.elsewhere.entries else 0
        bounties = sum(each.bounty for each in standings) + bounty * (on_heads + elsewhere)
        taken = self._paid_in + bounty * self.sold(Goods.ENTRY)
        return CashBox(taken, self.pool, bounties, bounty * unnamed, self.counted, self.for_season)

    def id_for(self, name: str, *taken: Container[PlayerId]) -> PlayerId:
        """The id of whoever has gone by this name tonight, or else the club's."""
        tonight: list[Entrant | CashAccount] = [self.players[each] for each in self.namesakes.get(name.casefold(), ())]
        tonight += self.accounts.values()
        known = (each.id for each in tonight if each.name.casefold() == name.casefold())
        return next(known, None) or self.listed.id_for(name, self.players, self.accounts, *taken)

    def has_begun(self, clock: Clock) -> bool:
        return any(each.hands for each in self.reports) or bool(clock.index or clock.elapsed or clock.running)

    def name(self, player: PlayerId) -> str:
        known = self.players.get(player)
        if known and known.name and len(self.namesakes[known.name.casefold()]) == 1:
            return known.name
        if known and player in self._shown:
            return self._shown[player]
        names = (name for name, each in self.cash_accounts.items() if each.id == player)
        return next(names, self.players[player].name if player in self.players else "") or "A player"


def _standings(books: Books) -> Iterator[Standing]:
    prices, places, groups = books.plan.prices, dict(books.places()), books.finishers[::-1]
    away = [each.id for each in books.players.values() if each.status is PlayerStatus.SENT_AWAY]
    (won, knock_outs), money = _bounties(books), books.prize_money
    tied = {each for group in groups if len(group) > 1 for each in group}
    for who in dict.fromkeys((*(each.id for each in books.players.values() if each.is_in), *places, *away)):
        player, at = books.players[who], places.get(who)
        paid = sum(prices.paid_for(each.goods) for each in player.purchases)
        bounty = won[who] + prices.bounty * _keeps_bounty(books, player, at)
        yield Standing(player, books.name(who), at, who in tied, paid, money.get(who, 0), bounty, knock_outs[who])


def _bounties(books: Books) -> tuple[dict[PlayerId, Chips], dict[PlayerId, float]]:
    """The money that each player has won in bounties, and how many that is."""
    won, knock_outs = defaultdict[PlayerId, Chips](int), defaultdict[PlayerId, float](float)
    for bust in (bust for each in books.players.values() for bust in each.busts if bust.by):
        for winner, share in _shares(books, books.plan.prices.bounty, bust.by).items():
            won[winner] += share
            knock_outs[winner] += 1 / len(bust.by)
    return won, knock_outs


def _prizes(books: Books) -> dict[PlayerId, Chips]:
    placed = dict(books.places()) if books.chop else {}
    chop = {player: prize for player, prize in books.chop.items() if player in placed}
    money = {each.id: books.payouts[0] for each in books.still_in if books.is_won and not chop}
    # Those who chopped have the top prizes between them, wherever they finish.
    place = books.left + sum(not books.players[player].is_in for player in chop)
    for group in filter(None, ([player for player in group if player not in chop] for group in books.finishers[::-1])):
        if place >= books.most_places:
            break
        money |= _shares(books, sum(books.payouts[place : place + len(group)]), group)
        place += len(group)
    if chop and (due := books.pool - sum(money.values())) != sum(chop.values()):
        # Late news from a table has changed the pool, and the agreed proportions hold until they agree again.
        chop = dict(zip(chop, prizes.divide(due, [prize or 1 for prize in chop.values()], 1), strict=True))
    return money | chop


def _shares(books: Books, amount: Chips, players: Sequence[PlayerId]) -> dict[PlayerId, Chips]:
    """Odd cents go by name, so that the order in which things were entered changes nobody's money."""
    share, odd = divmod(amount, len(players))
    by_name = sorted(players, key=lambda each: (books.players[each].name, each))
    return {player: share + (place < odd) for place, player in enumerate(by_name)}


def _keeps_bounty(books: Books, player: Entrant, place: int | None) -> bool:
    """Whoever is never knocked out takes their own bounty home."""
    return player.is_in and (place == 1 or books.finished or player.id in books.chop)


def _seat_name(player: Entrant, is_room: bool) -> str:
    chair = player.chair or (player.placing.chair if player.placing else None)
    return "Player" if chair is None else f"Table {chair.table} seat {chair.seat}" if is_room else f"Seat {chair.seat}"


def _names(players: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Each player's name or else their seat, with a number where that has been used."""
    used = set[str]()
    for name, seat in players:
        shown, number = name or seat, 1
        while shown.casefold() in used:
            number += 1
            shown = f"{name or seat} ({number})"
        used.add(shown.casefold())
        yield shown
