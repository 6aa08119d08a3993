"""Where the evening stands, as commands and views read it."""

from collections.abc import Callable
from enum import Enum, auto
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club import moves, set_up
from dealerassist.club.books import Books
from dealerassist.club.clock import Clock
from dealerassist.club.desk_state import DeskState
from dealerassist.club.members import Club
from dealerassist.club.moves import TableMove
from dealerassist.club.plan import CASH_CHIPS, UNPLANNED, Plan, Preset
from dealerassist.club.season import League
from dealerassist.poker.hand import Hand
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat
from dealerassist.table.ledger import Ledger
from dealerassist.table.orders import Order, PlayerId
from dealerassist.table.state import Table


class Role(Enum):
    """This machine's part in the evening."""

    LONE_TABLE = auto()
    # It keeps a room's books, and deals no hands.
    DESK = auto()
    # It leaves the tournament's books to the desk, and keeps only its own cash game's.
    LINKED_TABLE = auto()


def _no_league(_: bool) -> League:
    return League(Club(), ())


class State(Struct, frozen=True):
    ledger: Ledger
    role: Role = Role.LONE_TABLE
    # The books that are kept on this machine.
    books: Books = Books()
    # What the table follows, whether that comes from those books or from across the room.
    desk: DeskState = DeskState()
    clock: Clock = Clock(UNPLANNED.structure)
    cash_chips: tuple[Chips, ...] = CASH_CHIPS
    # What Undo would take back and Redo put back, in words.
    undoes: str | None = None
    redoes: str | None = None
    # The season, worked out only when it is wanted. Given True, it has tonight as soon as that is decided.
    league: Callable[[bool], League] = _no_league

    @property
    def table(self) -> Table:
        return self.ledger.table

    @property
    def hand(self) -> Hand | None:
        """The hand in progress."""
        return self.table.hand_in_progress

    @property
    def plan(self) -> Plan | None:
        """The table says which game is on, so that undoing the switch to cash brings the tournament back."""
        return self.books.cash_game if self.table.cash else self.desk.plan

    @property
    def cash_plan(self) -> Plan:
        """Tonight's, or else the club's usual one. A dealer who has been following the stacks goes on doing so."""
        if self.books.cash_game:
            return self.books.cash_game
        usual, played = self.books.listed.plan(Preset.CASH), self.books.tournament
        return replace(usual, standby=False, track_stacks=True) if played and played.track_stacks else usual

    @property
    def cash_seats(self) -> dict[PlayerId, Seat]:
        return set_up.cash_seats(self.table, self.books, self.desk.orders)

    @property
    def has_clock(self) -> bool:
        return self.desk.plan is not None and self.desk.plan.timing != "none"

    @property
    def chips(self) -> tuple[Chips, ...]:
        """The values of the chips in play."""
        return self.cash_chips if self.table.cash else self.desk.chips

    @property
    def moves(self) -> list[TableMove]:
        return moves.moves(self.table, self.desk.orders)

    @property
    def is_broken(self) -> bool:
        return bool(self.table.link.tablet) and moves.is_broken(self.table, self.moves)

    @property
    def elsewhere(self) -> dict[PlayerId, Order]:
        """Those who are still in the tournament, and have no seat at this table."""
        table = self.table

        def is_in(order: Order) -> bool:
            # An out with no place, at no table, is a player who has entered and not been drawn.
            return order.has_entry and not (order.out and (order.place or order.table))

        def is_here(order: Order) -> bool:
            is_held = order.player in table.guests and order.held_by == table.link.table
            return bool(table.seat_of(order.player) or (is_held and table.out_of(order.player)))

        orders = () if table.cash else self.desk.orders.values()
        return {each.player: each for each in orders if is_in(each) and not is_here(each)}

    def has_entry(self, player: PlayerId) -> bool:
        known = self.books.players.get(player) or self.desk.orders.get(player)
        return known is None or known.has_entry

    def id_for(self, name: str) -> PlayerId:
        """The id of whoever has this name, in the room or in the club."""
        known = chain(
            ((each.player, each.name) for each in self.desk.orders.values()),
            ((each.player, each.name) for each in self.table.seats.values()),
        )
        namesakes = (player for player, other in known if other.casefold() == name.casefold())
        return next(namesakes, None) or self.books.id_for(name, self.desk.orders)
