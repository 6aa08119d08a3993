"""Finding one hand among an evening's: each with its players and its pot, and the filters that narrow them."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from msgspec.structs import replace

from dealerassist.announce.log import Outcome
from dealerassist.announce.names import short_name
from dealerassist.poker.cards import labels
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Seat
from dealerassist.view.forms import Menu, Offers, Switch, choice, row
from dealerassist.view.offers import AskAmount, Effect, Offer

_MOST_NAMED = 4


class PastHand(NamedTuple):
    page_id: int
    number: int
    at: int
    # None while it is being played.
    outcome: Outcome | None
    # Only at the desk.
    table: int | None = None

    @property
    def title(self) -> str:
        return f"Table {self.table}, hand {self.number}" if self.table else f"Hand {self.number}"

    def renamed(self, names: Mapping[str, str]) -> "PastHand":
        """`names` has what each has since become, by the old name in any letter case."""
        if not (self.outcome and names):
            return self
        now = {seat: names.get(name.casefold(), name) for seat, name in self.outcome.names.items()}
        return self._replace(outcome=replace(self.outcome, names=now))

    def name(self, seat: Seat) -> str:
        unnamed = f"Table {self.table}, seat {seat}" if self.table else f"Seat {seat}"
        return (self.outcome and self.outcome.names.get(seat)) or unnamed


class HandSearch(NamedTuple):
    player: str = ""
    # Also the hands that the player folded at the first chance.
    with_folds: bool = False
    least: Chips = 0
    biggest_first: bool = False
    table: int | None = None

    def found(self, hands: Sequence[PastHand]) -> list[PastHand]:
        """A pot that nobody counted may be of any size, so it passes every limit. It is listed after the others."""
        found = sorted(filter(self._fits, hands), key=lambda hand: (hand.at, hand.number), reverse=True)
        if self.biggest_first:
            found.sort(key=lambda hand: -((hand.outcome and hand.outcome.pot) or 0))
        return found

    def _fits(self, hand: PastHand) -> bool:
        told = hand.outcome
        if self.table not in (None, hand.table):
            return False
        if told is None:
            return not (self.player or self.least)
        if self.least and told.pot is not None and told.pot < self.least:
            return False
        seats = told.names if self.with_folds else told.players
        return not self.player or any(hand.name(seat).casefold() == self.player.casefold() for seat in seats)


def hand_offer(hand: PastHand) -> Offer:
    """Its players lead, the winners first, since they are what people remember."""
    told, when = hand.outcome, f"{hand.title}, {datetime.fromtimestamp(hand.at):%H:%M}"
    id = f"hand-{hand.table or 0}-{hand.number}"
    if told is None:
        return Offer(id, when, note="Being played.")
    names = [short_name(told.names.get(seat) or f"seat {seat}", 16) for seat in told.players]
    more = len(names[_MOST_NAMED:])
    players = ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * bool(more)
    board = " / ".join(map(labels, filter(None, told.boards)))
    pot = "Uncounted" if told.pot is None else f"Pot {figures(told.pot)}" if told.pot else ""
    note = "  ·  ".join(filter(None, (board, told.result)))
    return Offer(id, "  ·  ".join(filter(None, (when, players))), note=note, value=pot)


def count_line(found: int, every: int, unreadable: Sequence[int]) -> str:
    """`unreadable` are the tables whose hands are missing."""
    line = f"Hands: {found:,}{f' of {every:,}' * (found < every)}."
    if not found:
        line = "No hand fits. Try another player, or a smaller pot." if every else "This evening has no hands here."
    missing = (f"The hands of table {table} cannot be read. Look on its tablet." for table in unreadable)
    return " ".join([line, *missing])


def filters(hands: Sequence[PastHand], search: HandSearch, then: Callable[[HandSearch], Effect]) -> Offers:
    def changing(field: str) -> Callable[[Any], Effect]:
        return lambda value: then(search._replace(**{field: value}))

    any_size = Offer("any-size", "Any size", changing("least")(0))
    size = AskAmount("Pots of at least", changing("least"), note="Uncounted pots are listed too.", blank=any_size)
    order = changing("biggest_first")(not search.biggest_first)
    player = short_name(search.player or "Anyone", 18)
    offers = [
        Offer("player", "Player", lambda _: _players(hands, search, changing), value=player),
        Offer("size", "Pot", size, value=f"{figures(search.least)}+" if search.least else "Any size"),
        Offer("order", "Order", order, value="Biggest first" if search.biggest_first else "Latest first"),
    ]
    if tables := sorted({hand.table for hand in hands if hand.table}):
        names = {None: "All"} | {table: f"Table {table}" for table in tables}
        which = choice("table", names, search.table, changing("table"), columns=4)
        menu = Menu("table", "Which table?", [which], lasting=True)
        offers.append(Offer("table", "Table", menu, value=str(search.table or "All")))
    return row(*offers)


def _players(hands: Sequence[PastHand], search: HandSearch, changing: Callable[[str], Callable[[Any], Effect]]) -> Menu:
    dealt = {hand.name(seat) for hand in hands if hand.outcome for seat in hand.outcome.names}
    names = {"": "Anyone"} | {name: name for name in sorted(dealt, key=_by_name)}
    folds = Switch("folds", "Also hands that they folded at once", search.with_folds, changing("with_folds"))
    players = choice("player", names, search.player, changing("player"), columns=3)
    return Menu("player", "Whose hands?", [folds, players] if search.player else [players], lasting=True)


def _by_name(name: str) -> str:
    """Seat 10 comes after seat 9."""
    return re.sub(r"\d+", lambda number: number[0].zfill(3), name.casefold())
