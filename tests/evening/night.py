"""A seeded night with no slips: a short tournament at a lone table, and often a cash game after it."""

import random
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.club.plan import PUB, Prices
from dealerassist.club.players import PlayerStatus
from dealerassist.club.structure import Level, Structure
from dealerassist.commands.controls import NewEvening
from dealerassist.commands.state import State
from dealerassist.evening.evening import Evening
from dealerassist.poker import awards, limits, pots
from dealerassist.poker.cards import DECK
from dealerassist.poker.money import UNIT
from dealerassist.table import settling
from dealerassist.table.prompts import Topic
from dealerassist.table.report import Goods
from dealerassist.view.books.clock import clock_form
from dealerassist.view.books.players import players_form
from tests.club.fake_time import FakeTime
from tests.evening.night_screen import Label, Maybe, Picked, PotsLeft, Text, Turn, seat_menu

NAMES = "Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"
CHAIRS = range(1, 7)
PLAN = replace(
    PUB,
    structure=Structure(tuple(Level(25 * UNIT * 2**n, 50 * UNIT * 2**n) for n in range(6))),
    stack=2_000 * UNIT,
    add_on_stack=1_000 * UNIT,
    chairs=len(CHAIRS),
    rebuy_levels=2,
    prices=Prices(buy_in=20 * UNIT, rebuy=15 * UNIT, add_on=10 * UNIT, bounty=5 * UNIT, shares=(50, 30, 20)),
)
_HANDS_WITH_SALES = 2


class Event(NamedTuple):
    """Something that really happened, as it is typed and as it is tapped."""

    kind: str
    line: str
    taps: tuple
    seat: int | None
    before: State
    after: State


def result(state):
    """All that two evenings must agree on."""
    table, books, hand = state.table, state.books, state.hand
    return {
        "seats": {seat: (each.name, followed(table, seat)) for seat, each in table.seats.items()},
        "places": {each.name: (each.place, each.paid, each.prize, each.bounty) for each in books.standings.values()},
        "cash": {name: (each.bought, each.cashed_out) for name, each in books.cash_accounts.items()},
        "cash box": books.cash_box,
        "level": state.clock.number,
        "hand": hand and (blinds(hand), hand.terms.stakes, hand.street, hand.live, hand.to_act, pots.pots(hand)),
    }


def followed(table, seat):
    """An estimate is not compared: no rule acts on one, and a mend may forget it."""
    stack = table.stack(seat)
    return None if stack and table.is_estimate(seat) else stack


def blinds(hand):
    return hand.small_blind, hand.big_blind


class Night:
    """It is typed, and each event keeps the state on either side of it."""

    def __init__(self, seed):
        self.seed, self.random, self.events = seed, random.Random(seed), []
        seats = sorted(self.random.sample(CHAIRS, self.random.choice((3, 3, 4, 5))))
        plan = replace(PLAN, seats=dict(zip(seats, NAMES, strict=False)), track_stacks=self._chance(0.6))
        self.start, self._newcomers = NewEvening(plan, self.random.choice(seats)), list(NAMES[len(seats) :])
        self._evening = Evening(now=FakeTime())
        assert self._evening.do(self.start).error is None
        self._state = self._evening.state
        self._tournament()
        if self._chance(0.4):
            self._cash_game()
        self._evening.close()

    @property
    def hands(self):
        return self._table.hand_number

    @property
    def _table(self):
        return self._state.table

    def _chance(self, odds):
        return self.random.random() < odds

    def _name(self, seat):
        return self._table.seats[seat].name

    def _happens(self, kind, line, *taps, seat=None):
        reply = self._evening.run(line)
        assert reply.error is None, f"Seed {self.seed}, {line}: {reply.error}"
        before, self._state = self._state, self._evening.state
        self.events.append(Event(kind, line, taps, seat, before, self._state))

    # Between hands.

    def _tournament(self):
        while len(self._table.seats) > 1:
            if self._is_selling:
                self._sales()
            self._hand(shoves=0.2 + 0.3 * self.hands)
            self._outs()
            if len(self._table.seats) > 1 and self._chance(0.15 * self.hands):
                self._goes()

    @property
    def _is_selling(self):
        return self.hands <= _HANDS_WITH_SALES and not self._table.sales.no_rebuy

    def _sales(self):
        seat = self.random.choice(list(self._table.seats))
        player = self._state.books.players[self._table.seats[seat].player]
        if self._chance(0.4) and not player.count(Goods.ADD_ON):
            self._happens("add-on", f"add-on {seat}", *seat_menu(seat, "add-on"), seat=seat)
        if self._chance(0.2):
            gone = [each.name for each in self._state.books.players.values() if not each.is_in]
            self._arrives(self.random.choice([*gone, self._newcomers.pop()]))

    def _arrives(self, name):
        if empty := [seat for seat in CHAIRS if seat not in self._table.seats]:
            seat = self.random.choice(empty)
            line, known = f"arrive {seat} {name}", self._state.books.named(name)
            if known and known.status is PlayerStatus.WITHDRAWN:
                self._happens("return", line, *seat_menu(seat, Label(f"{name} is back")), seat=seat)
            else:
                self._happens("arrival", line, *seat_menu(seat, "sit-by-name", "type", Text(name)), seat=seat)

    def _outs(self):
        for seat in list(self._table.seats):
            if self._table.stack(seat) != 0 and not self._table.doubt(seat):
                continue
            if self._table.cash:
                self._tops_up(seat)
            elif self._is_selling and self._chance(0.4):
                self._happens("rebuy", f"rebuy {seat}", *seat_menu(seat, "rebuy"), seat=seat)
            else:
                out = self._table.doubt(seat) or self._table.out_of(self._table.seats[seat].player)
                by = (Maybe(Label(self._state.books.name(each))) for each in out.by)
                self._happens("bust", f"out {seat}", *seat_menu(seat, "out", *by, Maybe("done")), seat=seat)
        while tied := settling.tied(self._table):
            seat = self.random.choice(list(tied))
            name = Label(self._table.guests[tied[seat].player].name)
            self._happens("had more", f"had-more {seat}", Topic.WHO_HAD_MORE, name)

    def _goes(self):
        """Somebody leaves, or a loser turns out to have had no more chips."""
        seat, by = self.random.sample(list(self._table.seats), 2)
        if self._chance(0.2) or seat in self._table.hand.won:
            self._happens("leaver", f"leave {seat}", *seat_menu(seat, "leave", "confirm"), seat=seat)
        else:
            hand = self._table.hand
            winners = [each for each in hand.won if seat in hand.live and each in self._table.seats] or [by]
            taps = seat_menu(seat, "out", *(Label(self._name(each)) for each in winners), "done")
            self._happens("knock-out", f"out {seat} by {' '.join(map(str, winners))}", *taps, seat=seat)

    def _cash_game(self):
        self._happens("switch", "cash-game", clock_form, "cash", "start", Maybe("confirm"))
        if self.start.plan.track_stacks:
            self._happens("effort", "effort stacks", players_form, "effort", "effort-2")
            for seat in self._table.seats:
                self._happens("count", f"stack {seat} 100", *seat_menu(seat, "recount", 100), seat=seat)
        for _ in range(self.random.randint(1, 3)):
            if self._chance(0.5):
                self._tops_up(self.random.choice(list(self._table.seats)))
            self._hand(shoves=0.05)
            self._outs()
            if len(self._table.seats) > 2 and self._chance(0.4):
                self._cashes_out(self.random.choice(list(self._table.seats)))
        for seat in list(self._table.seats):
            self._cashes_out(seat)

    def _tops_up(self, seat):
        chips = self.random.choice((40, 60, 100))
        self._happens("top-up", f"top-up {seat} {chips}", *seat_menu(seat, "top-up", chips), seat=seat)

    def _cashes_out(self, seat):
        chips = (self._table.stack(seat) or self.random.randint(1, 200) * UNIT) // UNIT
        self._happens("cash-out", f"leave {seat} {chips}", *seat_menu(seat, "cash-out", chips), seat=seat)

    # A hand.

    def _hand(self, shoves):
        self._happens("deal", "deal", "deal")
        if self._chance(0.12) and self._state.hand.in_play:
            self._happens("misdeal", "misdeal", "trouble", "misdeal")
            self._happens("deal", "deal", "deal")
        if not self._table.cash and self._chance(0.25) and not self._state.clock.is_last:
            self._happens("level", "books next-level", clock_form, "level-on")
        while (hand := self._state.hand) and hand.in_play:
            self._turn(hand, shoves)
        if self._state.hand:
            self._showdown()

    def _turn(self, hand, shoves):
        options, roll = limits.options(hand), self.random.random()
        seat, turn, tap = options.seat, Turn(hand.street), f"seat-{options.seat}"
        stack, least = hand.players[seat].stack, (options.min_raise_to or 0) // UNIT
        if stack is None or hand.players[seat].estimated:
            # Nobody has more than the chips in play.
            stack, least = None, least if least * 3 <= (200 if self._table.cash else 6_000) else 0
        has_raised = any(move.total and move.street == hand.street and move.seat == seat for move in hand.moves)
        if hand.street and not options.to_call and roll < 0.85:
            self._happens("round done", "round-done", turn, "round-done")
        elif least and self._chance(shoves) and not has_raised:
            if stack is None:
                total = least * self.random.randint(1, 3)
                self._happens("all-in", f"{seat} all-in {total}", turn, "other-amount", total, "all-in", tap, seat=seat)
            else:
                self._happens("all-in", f"{seat} all-in", turn, "all-in", tap, seat=seat)
        elif least and roll > 0.75 and not has_raised and (stack is None or stack > least * UNIT):
            self._happens("raise", f"{seat} raise {least}", turn, "other-amount", least, tap, seat=seat)
        elif options.to_call and roll < 0.3:
            self._happens("fold", f"{seat} fold", Turn(hand.street, seat), "fold", seat=seat)
        else:
            self._happens("call", f"{seat} call", turn, tap, seat=seat)

    def _showdown(self):
        if self._chance(0.2):
            self._by_cards()
        strength = {seat: self.random.randrange(5) for seat in self._table.seats}
        while hand := self._state.hand:
            unpaid = awards.unpaid(hand)
            contenders = awards.contenders(hand, unpaid[0][1])
            seats = [seat for seat in sorted(contenders) if strength[seat] == max(map(strength.get, contenders))]
            self._happens("award", f"award {' '.join(map(str, seats))}", PotsLeft(len(unpaid)), *naming(seats))

    def _by_cards(self):
        deck = list(map(str, self.random.sample(DECK, len(DECK))))

        def cards(count):
            return " ".join(deck.pop() for _ in range(count))

        for count in (3, 1, 1):
            self._happens("board", f"board {(board := cards(count))}", "board", Picked(board))
        for seat in self._state.hand.live:
            self._happens("show", f"show {seat} {(held := cards(2))}", f"seat-{seat}", "show", Picked(held), seat=seat)
        self._happens("confirm", "award", "confirm")


def naming(seats):
    return *(f"seat-{seat}" for seat in seats), "award"
