"""Drawing for seats, and keeping the room's tables level (TDA 12)."""

from collections import Counter
from collections.abc import Collection, Container, Iterator, Sequence
from itertools import count, islice
from math import ceil
from random import Random
from typing import NamedTuple, TypeVar

from dealerassist.club.books import Books
from dealerassist.club.entries import Chair, SeatPlayers
from dealerassist.club.players import Entrant
from dealerassist.poker.moves import Seat, clockwise
from dealerassist.poker.refusals import Refusal
from dealerassist.table.orders import PlayerId

# A table this many players short of the fullest stops until it is balanced.
HALTING_GAP = 3
LOT = Random()
Drawn = TypeVar("Drawn")


class Transfer(NamedTuple):
    source: int
    target: int


def advice(books: Books) -> list[Transfer]:
    """One for each player who should move. The highest-numbered table breaks first."""
    counts = {table: len(seats) for table, seats in books.tables.items()}
    needed = ceil(books.left / books.plan.chairs)
    standing = [table for table in sorted(counts)[needed:][::-1] for _ in range(counts.pop(table))]
    if len(counts) < needed and max(counts.values(), default=0) > books.plan.chairs:
        unused = [table for table in range(1, 2 * needed) if table not in counts]
        counts |= dict.fromkeys(unused[: needed - len(counts)], 0)
    transfers = []
    while standing or (counts and max(counts.values()) - min(counts.values()) > 1):
        target = min(counts, key=counts.__getitem__)
        source = standing.pop(0) if standing else max(reversed(counts), key=counts.__getitem__)
        counts[target] += 1
        if source in counts:
            counts[source] -= 1
        transfers.append(Transfer(source, target))
    return transfers


def breaking(books: Books, transfers: list[Transfer]) -> set[int]:
    leaving = Counter(each.source for each in transfers)
    return {table for table, movers in leaving.items() if movers == len(books.tables[table])}


def blinds_unknown(books: Books) -> list[int]:
    """The tables that must give up a player, and have no tablet to say who is due the big blind."""
    transfers = advice(books)
    sources = {each.source for each in transfers} - breaking(books, transfers)
    return sorted(table for table in sources if due_big_blind(books, table) is None)


def may_yet_move(books: Books) -> list[Entrant]:
    """Movers who lost their chips in their last hand, and are still sitting there. A rebuy takes the new seat."""
    sitting = {books.ids.get(who, who): table for table, each in books.linked.items() for who in each.seats.values()}
    seated = (books.players[who] for who in sitting if who in books.players)
    return [each for each in seated if each.is_placed and each.placing and each.placing.chair.table != sitting[each.id]]


def is_final_table_due(books: Books) -> bool:
    return len(books.tables) > 1 and books.left <= books.plan.chairs


def halted(books: Books) -> list[int]:
    """The tables that stop once the big blind reaches an empty seat."""
    counts = {table: len(seats) for table, seats in books.tables.items()}
    return [table for table, players in counts.items() if max(counts.values()) - players >= HALTING_GAP]


def balance(books: Books, lot: Random = LOT, *, due: Sequence[PlayerId] = ()) -> SeatPlayers:
    """Carry out the advice, and seat anyone who has no seat. Those named are `due` the big blind at their tables."""
    if is_final_table_due(books):
        return final_table(books, lot)
    if not books.tables:
        raise Refusal("Nobody is seated yet. Draw the seats first.")
    room, transfers = _Room(books), advice(books)
    broken = breaking(books, transfers)
    movers = {table: _movers(books, table, lot if table in broken else None, due) for table in room.tables}
    chairs = {}
    for source, target in transfers:
        # A broken table's players draw for the empty seats. Anyone else takes the worst.
        chairs[next(movers[source]).id] = room.take(target, lot if source in broken else None)
    for table in broken:
        del room.tables[table]
    chairs |= {player.id: room.take(room.shortest()) for player in books.still_in if player.chair is None}
    return SeatPlayers(chairs)


def final_table(books: Books, lot: Random = LOT) -> SeatPlayers:
    chairs = draw(books, lot, busy=range(1, min(books.tables, default=1))).chairs
    return SeatPlayers(chairs, button=lot.choice(list(chairs)))


def draw(books: Books, lot: Random = LOT, *, busy: Container[int] = ()) -> SeatPlayers:
    """At random, evenly over the fewest tables, with a button for each. A locked seat is kept if its table is."""
    players, size = books.still_in, books.plan.chairs
    if not players:
        raise Refusal("Enter the players first.")
    tables = list(islice((each for each in count(1) if each not in busy), ceil(len(players) / size)))
    chairs = {each.id: each.chair for each in players if each.locked and each.chair and each.chair.table in tables}
    taken = {table: {chair.seat for chair in chairs.values() if chair.table == table} for table in tables}
    others = [player.id for player in players if player.id not in chairs]
    for player in lot.sample(others, len(others)):
        table = min(tables, key=lambda each: len(taken[each]))
        seat = min(set(range(1, size + 1)) - taken[table])
        taken[table].add(seat)
        chairs[player] = Chair(table, seat)
    buttons = (lot.choice([who for who, chair in chairs.items() if chair.table == table]) for table in tables)
    return SeatPlayers(chairs, buttons=tuple(buttons))


def busy_tables(books: Books, online: Collection[int]) -> set[int]:
    """Those at a cash game or still in the last evening, if the draw can do without them."""
    free = {table for table, report in books.linked.items() if not report.in_cash_game}
    return {*online, *books.linked} - free if len(free) * books.plan.chairs >= books.left else set()


def draw_seats(players: Sequence[Drawn], seats: Collection[int], lot: Random = LOT) -> dict[int, Drawn]:
    """For one table, before the evening has books."""
    return dict(sorted(zip(lot.sample(sorted(seats), len(players)), players, strict=True), key=lambda pair: pair[0]))


def draw_button(seats: Collection[int], lot: Random = LOT) -> int:
    return lot.choice(sorted(seats))


def chairs_for(books: Books, players: list[Entrant | None], *, same_chair: bool = False) -> list[Chair | None]:
    """For players who come into play: at the shortest table, or with `same_chair` their own if it is still free."""
    room = _Room(books)
    if not room.tables:
        return [None] * len(players)
    own = (player.chair if player and same_chair else None for player in players)
    return [chair if chair and chair.seat in room.free(chair.table) else room.take(room.shortest()) for chair in own]


def due_big_blind(books: Books, table: int) -> Entrant | None:
    """The player whom balancing would move. Only a table with a tablet says where its blinds are."""
    report = books.linked.get(table)
    return next(_movers(books, table, None), None) if report and report.next_big_blind else None


def _movers(books: Books, table: int, lot: Random | None, due: Sequence[PlayerId] = ()) -> Iterator[Entrant]:
    seats, report = books.tables.get(table, {}), books.linked.get(table)
    after = report.next_big_blind - 1 if report and report.next_big_blind else 0
    after = next((seat - 1 for seat, player in seats.items() if player.id in due), after)
    in_turn = [seats[seat] for seat in clockwise(seats, after=after)]
    return iter(lot.sample(in_turn, len(in_turn)) if lot else sorted(in_turn, key=lambda player: player.locked))


class _Room:
    """The chairs that are taken, as seats are given out."""

    def __init__(self, books: Books) -> None:
        self.tables = {table: set(seats) for table, seats in books.tables.items()}
        self._size, self._linked = books.plan.chairs, books.linked

    def shortest(self) -> int:
        table = min(self.tables, key=lambda each: len(self.tables[each]))
        return table if self.free(table) else min(set(range(1, len(self.tables) + 2)) - set(self.tables))

    def free(self, table: int) -> list[Seat]:
        """The worst first, which is the one that the big blind reaches soonest."""
        taken, report = self.tables.get(table), self._linked.get(table)
        if taken is None or len(taken) >= self._size:
            return []
        empty = set(range(1, self._size + 1)) - taken
        in_turn = clockwise(empty, after=report.big_blind or 0 if report else 0)
        # A player who is out may still be sitting there, about to rebuy.
        return sorted(in_turn, key=lambda seat: report is not None and seat in report.seats)

    def take(self, table: int, lot: Random | None = None) -> Chair:
        self.tables.setdefault(table, set())
        seat = lot.choice(self.free(table)) if lot else self.free(table)[0]
        self.tables[table].add(seat)
        return Chair(table, seat)
