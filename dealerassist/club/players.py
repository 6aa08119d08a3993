"""One player as the books know them."""

from enum import Enum, auto

from msgspec import Struct

from dealerassist.club.entries import Chair, FactId
from dealerassist.poker.money import Chips
from dealerassist.table.orders import Link, PlayerId, Stamp
from dealerassist.table.report import Goods

# A table, or None for the desk.
Source = Link | None


class PlayerStatus(Enum):
    IN = auto()
    OUT = auto()
    # Got up from a lone table. That takes the next place, as an out does, and coming back costs nothing.
    WITHDRAWN = auto()
    # Went from a lone table to one that these books know nothing of.
    SENT_AWAY = auto()
    # Has no entry, or had it refunded.
    ABSENT = auto()


class Bust(Struct, frozen=True):
    stamp: Stamp
    source: Source
    by: tuple[PlayerId, ...] = ()
    # Ranks those who went out in one hand.
    stack: Chips = 0


class Purchase(Struct, frozen=True):
    id: FactId
    goods: Goods
    source: Source
    # The out that it brought the player back from.
    after: Bust | None = None
    # False where only its money was entered.
    has_chips: bool = True


class EnteredTwice(Struct, frozen=True):
    """A purchase that may be the one before it, entered again elsewhere. It is not counted until someone says so."""

    purchase: Purchase
    first: Purchase
    is_settled: bool = False


class Placing(Struct, frozen=True):
    """Where a player was last put, and by whom."""

    chair: Chair
    stamp: Stamp
    source: Source
    moved_from: Chair | None = None
    has_button: bool = False


class Entrant(Struct, frozen=True):
    id: PlayerId
    name: str = ""
    named_at: Stamp = 0
    status: PlayerStatus = PlayerStatus.ABSENT
    since: Stamp = 0
    purchases: tuple[Purchase, ...] = ()
    repeats: tuple[EnteredTwice, ...] = ()
    # Dealt in with no entry sold.
    unpaid: bool = False
    # A rebuy takes the last one back. A re-entry leaves it, and its bounty, standing. Leaving for good is one too.
    busts: tuple[Bust, ...] = ()

    # It is kept while they are out, since a rebuy goes back to it.
    chair: Chair | None = None
    placing: Placing | None = None
    locked: bool = False
    # When they came to this table or got fresh chips, and when they last began with a stack that no table handed over.
    arrived: Stamp = 0
    fresh_at: Stamp = 0
    # A dealer gave that stack.
    is_counted: bool = False
    # When the desk last brought them back into play.
    back_at: Stamp = 0
    # Starting stacks and add-ons that the desk has told their table to give them, and those of them already lost.
    given: tuple[int, int] = (0, 0)
    lost: tuple[int, int] = (0, 0)

    @property
    def is_in(self) -> bool:
        return self.status is PlayerStatus.IN

    @property
    def is_placed(self) -> bool:
        return self.status in (PlayerStatus.OUT, PlayerStatus.WITHDRAWN)

    @property
    def has_entry(self) -> bool:
        return self.status is not PlayerStatus.ABSENT and not (self.unpaid and not self.count(Goods.ENTRY))

    @property
    def seated(self) -> Chair | None:
        return self.chair if self.is_in else None

    def count(self, goods: Goods) -> int:
        return sum(each.goods is goods for each in self.purchases)


class Standing(Struct, frozen=True):
    """How a player has done."""

    player: Entrant
    # Their name, or for want of one their seat. No two are alike.
    name: str
    place: int | None
    tied: bool
    paid: Chips
    prize: Chips
    bounty: Chips
    # A shared one counts as a fraction.
    knock_outs: float
