"""One clause of what was said, such as "button raise 900", and what can come of it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from dealerassist.announce.sentences import Sentence
from dealerassist.commands.spoken.positions import POSITIONS, seat_at
from dealerassist.poker.cards import RANK_NAMES, Card, Cards, Suit
from dealerassist.poker.hand import Hand
from dealerassist.poker.money import Chips, digits, parse_amount
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table import hands
from dealerassist.table.state import Table

_RANKS = {name: rank for rank, name in RANK_NAMES.items()}
# "I'm out, I fold".
_SAID_TWICE = ({"fold"}, {"call"}, {"check"}, {"all-in"}, {"out"}, {"fold", "out"}, {"fold", "pass"}, {"out", "pass"})
_SUITS = {suit.name.lower(): suit for suit in Suit}
# "I call", "he calls", "that's a call", "another call", "both call", "Lucy in seat four" and "low card bets".
_NO_SEAT = {"i", "he", "that", "another", "both", "same", "showing", *_RANKS}


class Meaning(NamedTuple):
    """With nothing in it, the clause agrees with the table."""

    typed: tuple[str, ...] = ()
    # Why the dealer must confirm these commands first, which may be nothing but that they matter.
    asks: str | None = None
    answer: tuple[Sentence, ...] = ()


class Disagrees(Refusal):
    """What was said cannot be true of the hand as it was entered, so an action may have been missed."""


class Clause(NamedTuple):
    who: tuple[str, ...]
    verb: str
    details: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str) -> "Clause":
        who = tuple(takewhile(lambda word: word.isdigit() or word in POSITIONS or word in _NO_SEAT, text.split()))
        verb, *details = text.split()[len(who) :]
        return cls(who, verb, tuple(details))

    @property
    def is_named(self) -> bool:
        return not _NO_SEAT.issuperset(self.who)

    @property
    def figure(self) -> str:
        """Its amount or count, if it has one."""
        return next((each for each in self.details if each.replace(".", "").isdigit()), "")

    @property
    def chips(self) -> Chips | None:
        return parse_amount(self.figure) if self.figure else None

    @property
    def cards(self) -> Cards:
        """In "ace king of spades", the suit is that of both."""
        found, ranks = list[Card](), list[int]()
        for word in self.details:
            if word in _SUITS:
                found, ranks = [*found, *(Card(rank, _SUITS[word]) for rank in ranks)], []
            elif word in _RANKS:
                ranks.append(_RANKS[word])
        return tuple(found)

    def seats(self, table: Table) -> list[Seat]:
        """Between hands, a position is that of the coming deal. Raises a `Refusal`."""
        found = list[Seat]()
        for place, word in enumerate(self.who):
            if word in _RANKS and (hand := table.hand_in_progress):
                found += _showing(hand, _RANKS[word])
            elif word not in _NO_SEAT:
                seat = int(word) if word.isdigit() else seat_at(self._hand(table), word)
                if self.who[place - 1] == "same" and found and found[-1] != seat:
                    raise Disagrees(f"That player is in seat {found[-1]}.")
                found.append(seat)
        return list(dict.fromkeys(found))

    def _hand(self, table: Table) -> Hand:
        hand = table.hand_in_progress if self.verb == "straddle" else table.hand
        hand = hand or hands.deal(table, abandon=True).hand
        assert hand is not None
        return hand


def _showing(hand: Hand, rank: int) -> list[Seat]:
    """Stud calls a player by their up-card. Where none were entered, that can only be whoever is first."""
    seats = [seat for seat in hand.live if any(card.rank == rank for card in hand.players[seat].up)]
    if hand.to_act in seats or (hand.game.is_stud and not (seats or hand.has_acted)):
        return []
    if len(seats) != 1:
        raise Disagrees("Say the seat.")
    return seats


def line(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


def figure(chips: Chips | None) -> str:
    return digits(chips) if chips else ""


def enter(*parts: object) -> Meaning:
    return Meaning((line(*parts),))


def ask(why: str, *parts: object) -> Meaning:
    return Meaning((line(*parts),), why)


def joined(clauses: Sequence[Clause], *, sizes_are_fixed: bool) -> Iterator[Clause]:
    """Clauses that belong together become one, and a count of players goes ahead of the street that it explains."""
    waiting = list(clauses)
    while waiting:
        first, second = waiting.pop(0), waiting[0] if waiting else Clause((), "")
        if both := as_one(first, second, sizes_are_fixed=sizes_are_fixed):
            waiting[0] = both
        elif first.verb in ("street", "board") and second.verb == "players":
            waiting[0] = first
            yield second
        else:
            yield first


def as_one(first: Clause, second: Clause, *, sizes_are_fixed: bool = False) -> Clause | None:
    """“Raise. Make it six hundred” is one action, and “Lucy takes the high, Ken the low” one award."""
    is_bare_wager = first.verb in ("bet", "raise") and not (first.figure or sizes_are_fixed)
    if is_bare_wager and (not second.is_named or second.who == first.who):
        if second.verb in ("all-in", "pot", "least") or (second.verb in ("bet", "raise") and second.figure):
            return second._replace(who=first.who)
        if second.verb in ("amount", "to-call"):
            return first._replace(details=(second.verb, *second.details))
    is_same_speaker = "i" in first.who and not (second.is_named or second.details or "he" in second.who)
    if (is_same_speaker and {first.verb, second.verb} in _SAID_TWICE) or first.verb == second.verb == "yes":
        return first
    halves = {half: each for each in (first, second) for half in ("high", "low") if half in each.details}
    if {first.verb, second.verb} <= {"wins", "split"} and first.who + second.who:
        high = halves.get("high") or (first if not second.who else None)
        if high and halves.get("low") not in (None, high):
            return Clause((*high.who, "both", *halves["low"].who), "halves")
    return None
