"""The order in which players went out."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from itertools import groupby, zip_longest
from typing import NamedTuple

from dealerassist.poker.money import Chips
from dealerassist.table.orders import PlayerId, Stamp


class Exit(NamedTuple):
    table: int
    stamp: Stamp
    stack: Chips
    player: PlayerId


class FinishingOrder:
    def __init__(self) -> None:
        # First out first. Those who tie share a list.
        self.groups: list[list[PlayerId]] = []
        # When each went out, and from what stack.
        self._ranks: dict[PlayerId, tuple[Stamp, Chips]] = {}
        self._hand: object = None
        self._exits: list[Exit] = []

    def copy(self) -> "FinishingOrder":
        """The groups are shared, since none is ever changed in place."""
        other = copy(self)
        other.groups, other._ranks = list(self.groups), dict(self._ranks)
        return other

    def replace_id(self, old: PlayerId, new: PlayerId) -> None:
        self.groups = [[new if each == old else each for each in group] for group in self.groups]
        self._ranks = {new if player == old else player: rank for player, rank in self._ranks.items()}
        self._exits = [each._replace(player=new) if each.player == old else each for each in self._exits]

    def add(self, going: Exit, hand: object) -> None:
        """Above everyone already out, but ranked among those who went out in the same `hand`.

        At one table the larger stack finishes higher (TDA 22). At different tables, players tie (WSOP 126).
        """
        together = [*(self._exits if hand == self._hand else ()), going]
        self.remove(*(each.player for each in together))
        tables: dict[int, list[list[PlayerId]]] = defaultdict(list)
        for (table, _, _), level in groupby(sorted(together, reverse=True), key=lambda each: each[:3]):
            tables[table].append([each.player for each in level][::-1])
        ranks = zip_longest(*reversed(tables.values()), fillvalue=list[PlayerId]())
        self.groups += [[player for level in rank for player in level] for rank in ranks][::-1]
        self._ranks |= {each.player: (each.stamp, each.stack) for each in together}
        self._hand, self._exits = hand, together

    def remove(self, *players: PlayerId) -> None:
        if gone := {player for player in players if player in self._ranks}:
            self.groups = [kept for group in self.groups if (kept := [each for each in group if each not in gone])]
            self._exits = [each for each in self._exits if each.player not in gone]
            self._ranks = {player: rank for player, rank in self._ranks.items() if player not in gone}

    def restore(self, player: PlayerId, stamp: Stamp, stack: Chips) -> None:
        """Back to where that out belongs, among any others of its hand too."""
        rank = stamp, stack
        equals = [each for each, other in self._ranks.items() if other == rank]
        self._insert(player, sum(self._ranks[group[0]] <= rank for group in self.groups), rank)
        if equals:
            self.tie((*equals, player))

    def move(self, player: PlayerId, above: int) -> None:
        """So that this many of those who are out finish higher, as nearly as ties allow."""
        rank = self._ranks[player]
        self.remove(player)
        place = len(self.groups)
        while above > 0 and place:
            place -= 1
            above -= len(self.groups[place])
        self._insert(player, place, rank)

    def tie(self, players: Iterable[PlayerId]) -> None:
        """They all move up to the best of their places, with anyone already tied with them."""
        named = set(players)
        places = [place for place, group in enumerate(self.groups) if named.intersection(group)]
        if places:
            tied = [player for place in places for player in self.groups[place]]
            self.groups = [group for place, group in enumerate(self.groups) if place not in places]
            self.groups.insert(places[-1] + 1 - len(places), tied)
            self._exits = []

    def _insert(self, player: PlayerId, place: int, rank: tuple[Stamp, Chips]) -> None:
        self.groups.insert(place, [player])
        self._ranks[player], self._exits = rank, []
