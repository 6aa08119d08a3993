"""What the organiser keeps about one evening beside its entries. It is stored, so field names never change."""

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club.clock import Clock
from dealerassist.club.plan import Plan
from dealerassist.club.time_source import Moment
from dealerassist.poker.money import Chips
from dealerassist.table.state import Table


class Elsewhere(Struct, frozen=True):
    """The tournament's other tables, as the organiser counts them."""

    entries: int = 0
    rebuys: int = 0
    add_ons: int = 0
    # The players left at each.
    tables: tuple[int, ...] = ()

    @property
    def still_in(self) -> int:
        return sum(self.tables)

    def with_one_more(self) -> "Elsewhere":
        """A player sent away goes to the shortest table that is still playing."""
        tables = list(self.tables if self.still_in else (0,))
        tables[tables.index(min(filter(None, tables), default=0))] += 1
        return replace(self, tables=tuple(tables))

    def with_one_fewer(self) -> "Elsewhere":
        """An arrival comes from the fullest table."""
        tables = list(self.tables)
        if self.still_in:
            tables[tables.index(max(tables))] -= 1
        return replace(self, tables=tuple(tables))


class Night(Struct, frozen=True, kw_only=True):
    format: int = 1
    tournament: Plan | None = None
    cash_game: Plan | None = None

    clock: Clock | None = None
    # The clock is stopped, but not by a person, so the next deal starts it.
    starts_at_deal: bool = True
    # When the clock was last known to be running.
    last_seen: Moment | None = None

    elsewhere: Elsewhere = Elsewhere()
    # Agreed prizes, by account.
    chop: dict[int, Chips] = {}
    # The accounts still in the tournament when the table turned to cash.
    last_standing: tuple[int, ...] = ()
    packed_up: bool = False

    def plan(self, table: Table) -> Plan | None:
        """The table says which game is on, so that undoing the switch to cash brings the tournament back."""
        return self.cash_game if table.cash else self.tournament
