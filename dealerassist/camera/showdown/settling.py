"""Which tabled hands win, whose seats must be known to pay the pots, and the entries that pay them."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.camera.showdown.tabled import Tabled, cards_of
from dealerassist.poker import awards
from dealerassist.poker.cards import Cards
from dealerassist.poker.hand import Hand
from dealerassist.poker.moves import Seat
from dealerassist.poker.pots import is_counted
from dealerassist.poker.values import HandValue
from dealerassist.table import rules
from dealerassist.table.entries import Award, Board, Fact, MuckRest, Show
from dealerassist.table.state import Table


class Contest(NamedTuple):
    """One half of the pots on one board, and the worth of each hand that qualifies, by its number."""

    board: int
    low: bool
    values: dict[int, HandValue]

    @property
    def winners(self) -> list[int]:
        best = max(value.strength for value in self.values.values())
        return [number for number, value in self.values.items() if value.strength == best]

    @property
    def beaten(self) -> HandValue | None:
        losers = (value for number, value in self.values.items() if number not in self.winners)
        return max(losers, key=lambda value: value.strength, default=None)


def contests(tabled: Tabled, hand: Hand) -> list[Contest]:
    """There are none until every card is certain."""
    if not tabled.is_certain:
        return []
    first, *others = map(cards_of, tabled.boards) if tabled.boards else [hand.board]
    # Once every live seat has its hand, any other that lies face up was folded.
    live = {n: cards_of(slots) for n, slots in enumerate(tabled.hands) if n in tabled.owners or unclaimed(tabled, hand)}
    found = []
    for place, board in enumerate([first, *(first[: hand.common_cards] + run for run in others)]):
        for low, ranking in ((False, hand.terms.ranking), (True, hand.game.low)):
            worths = {number: ranking and hand.game.value(ranking, cards, board) for number, cards in live.items()}
            if values := {number: value for number, value in worths.items() if value}:
                found.append(Contest(place, low, values))
    return found


def unclaimed(tabled: Tabled, hand: Hand) -> list[Seat]:
    """The seats that could hold a hand whose owner is not known."""
    return sorted(seat for seat in hand.live if seat not in tabled.owners.values())


def hand_to_ask(tabled: Tabled, hand: Hand) -> int | None:
    """The best hand that could take part of a pot, and whose owner is not known."""
    tabled = _with_last_owner(tabled, hand)
    seats = unclaimed(tabled, hand)
    if not seats or _all_tie(tabled, hand):
        return None
    for _, pot in reversed(awards.unpaid(hand)):
        playing = set(awards.contenders(hand, pot))
        if len(playing) > 1 and not playing.isdisjoint(seats):
            for contest in contests(tabled, hand):
                values = {n: value for n, value in contest.values.items() if tabled.owners.get(n) in {None, *playing}}
                winners = contest._replace(values=values).winners if values else []
                if nameless := [number for number in winners if number not in tabled.owners]:
                    return nameless[0]
    # Until an all-in is counted, nobody knows which hands a side pot will lie between.
    if not is_counted(hand) and any(hand.players[seat].all_in for seat in tabled.owners.values()):
        return next((number for number in range(len(tabled.hands)) if number not in tabled.owners), None)
    return None


def claimed(tabled: Tabled, number: int, seat: Seat) -> Tabled:
    return replace(tabled, owners={**tabled.owners, number: seat})


def new_boards(tabled: Tabled, hand: Hand) -> Iterator[Board]:
    """The board cards that are certain, and have not been entered."""
    for place, slots in enumerate(tabled.boards if tabled.clear and not tabled.doubled else ()):
        new: Cards = tuple(slot.card for slot in slots if slot.card and not slot.entered)
        if any(slot.choices for slot in slots):
            return
        if new:
            yield Board(new, closes_round=False, to=place)


def show_entries(tabled: Tabled, hand: Hand) -> list[Fact]:
    """The entries for the boards, and for every hand whose seat is known."""
    owners = _with_last_owner(tabled, hand).owners
    shows = (Show(seat, cards_of(tabled.hands[n])) for n, seat in owners.items() if not awards.is_tabled(hand, seat))
    return [*new_boards(tabled, hand), *shows]


def award_entries(tabled: Tabled, table: Table, hand: Hand) -> list[Fact]:
    """The entries that follow `show_entries` and pay every pot. There are none while a question or a count is open."""
    if not contests(tabled, hand) or hand_to_ask(tabled, hand) is not None:
        return []
    if _all_tie(tabled, hand):
        return [Award(awards.contenders(hand, pot)) for _, pot in awards.unpaid(hand)]
    table = reduce(rules.apply, show_entries(tabled, hand), table)
    losers = set(unclaimed(_with_last_owner(tabled, hand), hand))
    # A side pot between hands that are not in the picture is for the dealer to give.
    if any(len(seats := awards.contenders(hand, pot)) > 1 and losers >= set(seats) for _, pot in awards.unpaid(hand)):
        return []
    facts: list[Fact] = []
    endings: list[Fact] = [MuckRest(), Award()] if losers else [Award()]
    for entry in endings:
        if table.hand_in_progress:
            if not rules.allows(table, entry):
                return []
            table = rules.apply(table, entry)
            facts.append(entry)
    return facts


def _with_last_owner(tabled: Tabled, hand: Hand) -> Tabled:
    """The last hand belongs to the last seat."""
    seats, nameless = unclaimed(tabled, hand), [n for n in range(len(tabled.hands)) if n not in tabled.owners]
    return claimed(tabled, nameless[0], seats[0]) if len(seats) == len(nameless) == 1 else tabled


def _all_tie(tabled: Tabled, hand: Hand) -> bool:
    """Every live hand is in the picture and none is better than another, so it is no matter who holds which."""
    found = contests(tabled, hand)
    is_even = len(found) == 1 and len(found[0].winners) == len(tabled.hands) == len(hand.live)
    return is_even and not tabled.owners and is_counted(hand)
