"""The entries that a command makes in the books. Whatever is chosen on the way, such as a seat, goes into them."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from dealerassist.club import balancing, checks, commands, entries
from dealerassist.club.books import Books
from dealerassist.club.clock import Clock
from dealerassist.club.entries import DeskEntry
from dealerassist.club.members import checked_name
from dealerassist.poker.refusals import Refusal
from dealerassist.table.entries import Command
from dealerassist.table.orders import PlayerId
from dealerassist.table.report import Goods, Named, Out, Sale

# An event of the desk's is stamped as its step is stored.
_UNSTAMPED = 0


def entries_for(command: Command, books: Books, clock: Clock, online: Collection[int] = ()) -> list[DeskEntry]:
    """Raises a `Refusal` if the books would not take it."""
    checks.check(books, command, clock.number)
    match command:
        case commands.Enter(names):
            return _enter(books, names, clock.number)
        case commands.Sell(player, goods, chips, missed):
            sale = Sale(player, _UNSTAMPED, goods, chips or 0 if goods is Goods.BUY_IN else 0, missed)
            is_back = goods in (Goods.ENTRY, Goods.REBUY) and not (missed or books.players[player].is_in)
            return [sale, *_seating(books, [player] * is_back, same_chair=goods is Goods.REBUY)]
        case commands.KnockOut(player, by):
            heard = max((each.id[1] for each in books.players[player].purchases), default=0)
            return [Out(player, _UNSTAMPED, by, hand_for_hand=books.hand_for_hand, heard=heard)]
        case commands.RenamePlayer(player, name):
            return [Named(player, _UNSTAMPED, checked_name(name))]
        case entries.Reinstate(player):
            return [command, *_seating(books, [player], same_chair=True)]
        case commands.DrawSeats(final_table=True):
            return [balancing.final_table(books)]
        case commands.DrawSeats():
            return [balancing.draw(books, busy=balancing.busy_tables(books, online))]
        case commands.Balance(due):
            moves = balancing.balance(books, due=due)
            return [moves] if moves.chairs else []
        case commands.NextHand():
            playing = books.hand_for_hand
            # It ends once all who are left will be paid.
            return [entries.PlayHandForHand((playing.hand + 1) * (books.left > books.places_paid) if playing else 1)]
        case commands.Finish():
            return [entries.SetFinished(True)]
        case commands.SetLevel(level):
            return [_clock_moved(clock, clock.from_level(level))]
        case commands.ShiftClock(0, minutes) if minutes > 0 and clock.moved(-60 * minutes).position == clock.position:
            raise Refusal("This level has all of its time left. To lengthen it, edit the blinds.")
        case commands.ShiftClock(0, minutes):
            return [entries.MoveClock(clock.moved(-60 * minutes).position - clock.position)]
        case commands.ShiftClock(levels) if levels < 0:
            return [_clock_moved(clock, clock.from_level(clock.number - (not clock.on_break)))]
        case commands.ShiftClock() if clock.is_last:
            raise Refusal("This is the last level.")
        case commands.ShiftClock() if books.plan.timing == "room":
            # A room's own clock keeps its own breaks.
            return [_clock_moved(clock, clock.from_level(clock.number + 1))]
        case commands.ShiftClock():
            return [_clock_moved(clock, clock.from_start_of(clock.index + 1))]
    assert isinstance(command, DeskEntry)
    return [command]


def is_hand_for_hand_over(books: Books) -> bool:
    """One table is left, or the bubble has burst and every table has finished that hand."""
    playing = books.hand_for_hand if books.called and not books.finished else None
    if playing is None or len(books.tables) < 2:
        return playing is not None
    reports, last = map(books.linked.get, books.tables), replace(playing, hand=playing.hand - 1)
    have_finished = all(each and not each.in_hand and each.finished == last for each in reports)
    return have_finished and books.left <= books.places_paid


def _clock_moved(clock: Clock, to: Clock) -> entries.MoveClock:
    return entries.MoveClock(to.position - clock.position, to.index)


def _enter(books: Books, typed: Sequence[str], level: int) -> list[DeskEntry]:
    """A member's name is spelled as on the club's list."""
    names = [member.name if (member := books.listed.member(name)) else name for name in map(checked_name, typed)]
    if len({name.casefold() for name in names}) < len(names):
        raise Refusal("Name each player once.")
    made: list[DeskEntry] = []
    ids: list[PlayerId] = []
    for name in names:
        known = books.named(name)
        player = known.id if known else books.id_for(name, ids)
        checks.check(books, commands.Sell(player, Goods.ENTRY), level)
        made += [] if known else [Named(player, _UNSTAMPED, name)]
        made.append(Sale(player, _UNSTAMPED, Goods.ENTRY))
        ids.append(player)
    if len(books.players) + sum(each not in books.players for each in ids) > checks.MOST_PLAYERS:
        raise Refusal(f"A tournament holds {checks.MOST_PLAYERS:,} players at most.")
    return [*made, *_seating(books, ids)]


def _seating(books: Books, players: Sequence[PlayerId], *, same_chair: bool = False) -> list[DeskEntry]:
    """For those who come into play, once anyone has a seat."""
    chairs = balancing.chairs_for(books, [books.players.get(each) for each in players], same_chair=same_chair)
    return [entries.SeatPlayers({player: chair}) for player, chair in zip(players, chairs, strict=True) if chair]
