"""All that the books learn from a table: never a card or a bet. It is stored, so names never change.

The desk records its own sales, outs and names as the same events.
"""

from enum import Enum

from msgspec import Struct, field

from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat
from dealerassist.table.orders import HandForHand, Link, PlayerId, Stamp, Starts


class Goods(Enum):
    ENTRY = "entry"
    REBUY = "rebuy"
    ADD_ON = "add-on"
    # Chips for the cash game.
    BUY_IN = "buy-in"


class _Event(Struct, frozen=True, tag=True, array_like=True):
    """The player and the stamp together are its id, which no replay or correction changes."""

    player: PlayerId
    stamp: Stamp


class Joined(_Event, frozen=True):
    seat: Seat
    name: str = ""
    cash: bool = False
    never_out: bool = False
    # No entry was sold, here or anywhere else.
    unpaid: bool = False
    # The dealer gave their stack, so it owes nothing to another table.
    counted: bool = False


class Shifted(_Event, frozen=True):
    """To another chair at the same table."""

    seat: Seat


class Named(_Event, frozen=True):
    name: str


class Sale(_Event, frozen=True):
    goods: Goods
    # The chips that it gave, if known. That is the price of a cash buy-in, and the books price everything else.
    amount: Chips = 0
    # It was sold earlier and never entered, so only its money is counted.
    missed: bool = False


class Out(_Event, frozen=True):
    # Those who share the bounty.
    by: tuple[PlayerId, ...] = ()
    # Ranks outs that have one stamp: the stack at the deal, after any big blind ante (TDA 22).
    stack: Chips = 0
    hand_for_hand: HandForHand | None = None
    # The stamp of the last order or sale for this player that whoever entered the out knew of.
    heard: Stamp = 0


class Left(_Event, frozen=True):
    """A tournament player has got up with chips: for another table, or else for good."""

    moved: bool = False


class CashedOut(_Event, frozen=True):
    amount: Chips | None


Event = Joined | Shifted | Named | Sale | Out | Left | CashedOut


class Stay(Struct, frozen=True, array_like=True):
    """A player's time at one table, and their chips between hands or when they left."""

    stack: Chips | None
    # These four are from the last `Order` that seated them.
    arrived: Stamp = 0
    bought: Chips = 0
    handed: Stamp = 0
    was_released: bool = False
    # All that they have won, lost and bought here.
    change: Chips | None = None
    # When the table released them, and to which table, if any.
    released: Stamp = 0
    to: int = 0
    # Their stay at this table before this one.
    before: "Stay | None" = None


class Report(Struct, frozen=True, omit_defaults=True):
    link: Link = Link()
    log: tuple[Event, ...] = ()
    seats: dict[Seat, PlayerId] = {}
    # Everyone who has sat here.
    stays: dict[PlayerId, Stay] = field(default_factory=dict, name="holdings")
    big_blind: Seat | None = None
    next_big_blind: Seat | None = None
    hands: int = 0
    in_hand: bool = False
    # The last hand that it has finished hand for hand.
    finished: HandForHand | None = None
    in_cash_game: bool = False
    # When its tablet took over the table, once the desk has said so, and when it last had something new to report.
    generation: Stamp = 0
    edition: Stamp = 0
    starts: Starts = ()
    # The dealer has yet to say which of those who went out together finished higher.
    is_placing: bool = False
