"""What the organiser decides before the first hand, and the ready-made plans."""

from enum import StrEnum
from operator import attrgetter
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from dealerassist.club.structure import Break, Level, Structure
from dealerassist.poker.games import Limit
from dealerassist.poker.money import UNIT, Chips
from dealerassist.poker.moves import SEATS
from dealerassist.table.mixes import Mix, Variant
from dealerassist.table.report import Goods

SeatNumber = Annotated[int, Meta(ge=1, le=10)]
Amount = Annotated[Chips, Meta(ge=0)]
Timing = Literal["spoken", "silent", "room", "none"]


class Preset(StrEnum):
    """Where a plan began. The values are both shown and stored, so they never change."""

    PUB = "Pub tournament"
    DEEP_STACK = "Deep stack"
    CASH = "Cash game"
    UNPLANNED = "Tournament"


class Prices(Struct, frozen=True, kw_only=True):
    """What players pay, in money. Everything but the bounties goes to the prize pool: there is no rake."""

    buy_in: Amount = 0
    rebuy: Amount = 0
    add_on: Amount = 0
    # Paid on top of each buy-in and re-entry, and won by knocking that player out.
    bounty: Amount = 0
    prize_limit: Amount | None = None
    # Percentages from first place down. Empty chooses them by the size of the field.
    shares: tuple[Annotated[float, Meta(ge=1, le=100)], ...] = ()
    # Prizes are whole multiples of this, so that they can be paid from the cash box.
    smallest_note: Annotated[Chips, Meta(ge=1)] = UNIT

    def of(self, goods: Goods) -> Chips:
        """What it adds to the prize pool."""
        return self.buy_in if goods is Goods.ENTRY else self.rebuy if goods is Goods.REBUY else self.add_on

    def paid_for(self, goods: Goods) -> Chips:
        """What the player hands over."""
        return self.of(goods) + self.bounty * (goods is Goods.ENTRY)

    def with_price(self, name: str, cost: Chips) -> "Prices":
        """A rebuy costs the same as the buy-in until it is given a price of its own."""
        follows = name == "buy_in" and self.rebuy == self.buy_in
        return replace(self, **dict.fromkeys((name, "rebuy") if follows else (name,), cost))


class Plan(Struct, frozen=True, kw_only=True):
    """One set-up. A cash game has a structure of one level, and no clock."""

    # A `Preset`, unless a stored file has been given another by hand.
    preset: str = field(name="title")
    cash: bool = False
    structure: Structure
    stack: Amount
    track_stacks: bool = False
    standby: bool = False
    # Each occupied seat and its player's name, which may be empty.
    seats: Annotated[dict[SeatNumber, str], Meta(min_length=2)]
    chairs: Annotated[int, Meta(ge=2, le=10)] = 9
    variant: Variant = Variant("holdem", Limit.NO)
    mix: Mix | None = None
    # Stud takes an ante of a fifth of the small bet, where the level has none that every player pays.
    stud_antes: bool = True
    # With "room", levels change only by hand, to follow the room's own clock. With "none", tables set their own blinds.
    timing: Timing = "spoken"
    # The last level at which anything is sold, or None for no end. At 0 there are no rebuys or re-entries.
    rebuy_levels: Annotated[int, Meta(ge=0)] | None = 0
    add_on_stack: Amount = 0
    prices: Prices = Prices()

    @property
    def title(self) -> str:
        return str(self.preset)

    def is_game_of(self, other: "Plan") -> bool:
        game = attrgetter("preset", "variant", "mix", "standby")
        return game(self) == game(other)

    def with_seats(self, seats: dict[int, str]) -> "Plan":
        return replace(self, seats=dict(sorted(seats.items())), chairs=max([self.chairs, *seats]))

    def restructuring(self, structure: Structure) -> dict[str, Any]:
        """The changes that give it this structure, with a clock to run it."""
        return {"structure": structure, "timing": "spoken" if self.timing == "none" else self.timing}

    def as_supplied(self) -> "Plan":
        """The preset that this was made from, for the same players."""
        return replace(PRESETS.get(self.preset, self), seats=self.seats, chairs=self.chairs)

    def with_players(self, count: int) -> "Plan":
        """Newcomers take the lowest empty seats, and the highest seats are the first to empty."""
        seats = [*sorted(self.seats), *(seat for seat in SEATS if seat not in self.seats)][:count]
        return self.with_seats({seat: self.seats.get(seat, "") for seat in seats})


def _structure(minutes: int, *rows: tuple[int, int, int] | None) -> Structure:
    """Each row is the small blind, big blind and ante, or None for a break."""
    periods = (Level(row[0] * UNIT, row[1] * UNIT, row[2] * UNIT, minutes) if row else Break() for row in rows)
    return Structure(tuple(periods))


def _unnamed(players: int) -> dict[int, str]:
    return dict.fromkeys(range(1, players + 1), "")


# fmt: off
PUB = Plan(
    preset=Preset.PUB,
    structure=_structure(
        20,
        (25, 50, 0), (50, 100, 0), (100, 200, 0), (150, 300, 0), None,
        (200, 400, 0), (300, 600, 0), (500, 1_000, 0), (800, 1_600, 0), None,
        (1_000, 2_000, 0), (1_500, 3_000, 0), (2_000, 4_000, 0), (3_000, 6_000, 0), (5_000, 10_000, 0),
    ),
    stack=5_000 * UNIT,
    seats=_unnamed(9),
    rebuy_levels=4,
)
DEEP_STACK = Plan(
    preset=Preset.DEEP_STACK,
    structure=_structure(
        30,
        (100, 100, 0), (100, 200, 200), (200, 300, 300), (200, 400, 400), None,
        (300, 600, 600), (400, 800, 800), (600, 1_200, 1_200), (800, 1_600, 1_600), None,
        (1_000, 2_000, 2_000), (1_500, 3_000, 3_000), (2_000, 4_000, 4_000), (3_000, 6_000, 6_000), None,
        (4_000, 8_000, 8_000), (6_000, 12_000, 12_000), (10_000, 20_000, 20_000), (15_000, 30_000, 30_000),
    ),
    stack=30_000 * UNIT,
    seats=_unnamed(9),
)
# fmt: on
CASH = Plan(preset=Preset.CASH, cash=True, structure=_structure(60, (1, 2, 0)), stack=100 * UNIT, seats=_unnamed(9))
# What holds until the desk is told otherwise.
UNPLANNED = replace(PUB, preset=Preset.UNPLANNED, stack=0, track_stacks=True, timing="none", rebuy_levels=None)

PRESETS = {plan.preset: plan for plan in (PUB, DEEP_STACK, CASH)}
TOURNAMENT_CHIPS = tuple(value * UNIT for value in (25, 100, 500, 1_000, 5_000))
CASH_CHIPS = tuple(value * UNIT for value in (1, 5, 25, 100))
