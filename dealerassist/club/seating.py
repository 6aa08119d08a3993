"""Drawing for seats, and keeping a room's tables level (TDA 12 and RP-9)."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from random import Random, SystemRandom
from typing import TypeVar

from msgspec import Struct

from dealerassist.poker.moves import Seat, clockwise
from dealerassist.poker.refusals import Refusal
from dealerassist.table import button, hands
from dealerassist.table.state import Table

MOST_LETTERS = 200
# A table this many players short of the fullest stops until it is balanced.
HALTING_GAP = 3

Player = TypeVar("Player")
LOT = SystemRandom()


def tidy_name(typed: str) -> str:
    """One line of plain text. Signs and markup stay as typed: nothing ever interprets them."""
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in typed[: 10 * MOST_LETTERS])
    return unicodedata.normalize("NFC", " ".join(printable.split()))[:MOST_LETTERS]


def short_name(name: str, letters: int = 12) -> str:
    """For a small space: the first words that fit or, if they would name nobody, the first letters."""
    if len(name) <= letters:
        return name
    words = name[: letters + 1].rpartition(" ")[0]
    return words if len(words) > 3 else f"{name[: letters - 1].rstrip()}…"


def draw_seats(players: Sequence[Player], seats: Collection[int], lot: Random = LOT) -> dict[int, Player]:
    return dict(sorted(zip(lot.sample(sorted(seats), len(players)), players, strict=True), key=lambda pair: pair[0]))


def draw_button(seats: Collection[int], lot: Random = LOT) -> int:
    return lot.choice(sorted(seats))


def next_big_blind(table: Table) -> Seat | None:
    """The player to move when tables are balanced."""
    try:
        positions = button.lineup(hands.close(table, abandon=True)).positions or table.positions
    except Refusal:
        return None
    return positions.big if positions and positions.big in table.seats else None


def worst_seat(table: Table) -> Seat | None:
    """The empty chair that the big blind will reach first, which is where a moved player goes."""
    empty = [seat for seat in range(1, table.size + 1) if seat not in table.seats]
    return clockwise(empty, after=table.positions.big if table.positions else 0)[0] if empty else None


class Move(Struct, frozen=True):
    source: int
    target: int
    players: int


class Balance(Struct, frozen=True):
    """What the room should do next. Tables are known by their numbers."""

    moves: tuple[Move, ...] = ()
    broken: int | None = None
    final_table: bool = False
    halted: tuple[int, ...] = ()


def balance(tables: Mapping[int, int], seats: int) -> Balance:
    """`tables` gives the players at each, and `seats` the most that one table plays with."""
    counts = {table: players for table, players in tables.items() if players}
    total = sum(counts.values())
    if len(counts) < 2:
        return Balance()
    # RP-9: the final table is nine in eight- and nine-handed events, and seven in six- and seven-handed ones.
    if total <= {6: 7, 8: 9}.get(seats, seats):
        return Balance(final_table=True)

    halted = tuple(table for table, players in counts.items() if max(counts.values()) - players >= HALTING_GAP)
    broken = max(counts) if total <= seats * (len(counts) - 1) else None
    standing = counts.pop(broken) if broken else 0
    moved: dict[tuple[int, int], int] = {}
    while standing or max(counts.values()) - min(counts.values()) > 1:
        target = min(counts, key=counts.__getitem__)
        if broken and standing:
            source, standing = broken, standing - 1
        else:
            source = max(counts, key=counts.__getitem__)
            counts[source] -= 1
        counts[target] += 1
        moved[source, target] = moved.get((source, target), 0) + 1
    return Balance(tuple(Move(*pair, players) for pair, players in moved.items()), broken, halted=halted)
