"""What the books tell a table. These are stored inside entries, so field names never change."""

import math

from msgspec import Struct

from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat
from dealerassist.poker.stakes import HouseRules

PlayerId = str
# Orders everything in the books. It is the room's time in milliseconds, or at a lone table the record's id.
Stamp = int
# A machine's last few starts: the stamp of the last step that it found stored, and a number to tell the start by.
Starts = tuple[tuple[Stamp, int], ...]


def kept_until(earlier: Starts, now: Starts) -> float:
    """Whatever a machine said `earlier` of a later time than this, it has lost by going back to a backup."""
    return min((start[0] for start in now if start not in earlier), default=math.inf)


class Link(Struct, frozen=True, omit_defaults=True):
    """A table's part in a room. A lone table has the default one."""

    table: int = 1
    # Tells this tablet from another that has dealt at the same table.
    tablet: str = ""
    # The id of the desk's evening.
    evening: str = ""
    # When the desk chose the game that this table last took from it.
    game: Stamp = 0
    # The house rules that it last took from the desk. The dealer may have changed its own since.
    house: HouseRules | None = None

    @property
    def machine(self) -> str:
        """One machine is a new tablet to the desk each time that its table starts afresh."""
        return self.tablet.rpartition("/")[0]


class Order(Struct, frozen=True, array_like=True):
    """The books' last word on one player. A table acts on each change of it once."""

    player: PlayerId
    name: str = ""
    sounds_like: str = ""
    named_at: Stamp = 0
    # Both are 0 for a player who is to sit nowhere.
    table: int = 0
    seat: Seat = 0
    stamp: Stamp = 0
    # The tablet that chose this seat, or None for the desk.
    tablet: str | None = None
    has_button: bool = False
    # When the player came to this table or got fresh chips, and when the desk last brought them back into play.
    arrived: Stamp = 0
    back_at: Stamp = 0
    # All the chips that the desk has sold to the player. They arrive with that and `brought`, if it is known.
    bought: Chips = 0
    brought: Chips | None = None
    # Not in play, so nobody is to seat them.
    out: bool = False
    place: int | None = None
    # False once their entry has been refunded, or if none was ever sold.
    has_entry: bool = True
    # In a room, the one table that may seat the player now, and since when. They wait until it is their `table`.
    held_by: int = 0
    handed: Stamp = 0
    # Another table handed them over, and not the desk or a dealer.
    was_released: bool = False
    # The table at which they sat before this seat was chosen, if it is a move.
    moved_from: int = 0
    prize: Chips = 0

    @property
    def is_undrawn(self) -> bool:
        """Still in the tournament with no seat, as after the draw is undone."""
        return self.out and self.has_entry and not self.place


class Sales(Struct, frozen=True, omit_defaults=True):
    """What the books allow a tournament table to sell. Each text says why not, and is empty while it may."""

    no_entry: str = ""
    no_rebuy: str = ""
    no_add_on: str = ""
    rebuy_stack: Chips | None = None
    add_on_stack: Chips | None = None
    one_add_on: bool = False
    # The tablet that sold each player's, or None for the desk. A table knows its own from its log, less `refunded`.
    had_add_on: dict[PlayerId, str | None] = {}
    refunded: tuple[Stamp, ...] = ()


class HandForHand(Struct, frozen=True, order=True):
    """Every table deals this one hand, then waits. Hand 0 is the one in play when it was announced."""

    since: Stamp
    hand: int
