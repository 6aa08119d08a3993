"""Deals random hands from a known deck through a faulty reader, and holds the table's reading against the truth."""

import random
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import NamedTuple

from dealerassist.poker import stud
from dealerassist.poker.cards import DECK
from dealerassist.poker.games import GAMES
from dealerassist.poker.hand import Phase
from dealerassist.table import rules
from dealerassist.table.entries import Deal
from tests.shoe.table import GHOST, UIDS, ShoeTable

OFFER = "shoe.face-down"
FAULTS = {
    "missed": lambda uids: [],
    "repeated": lambda uids: uids[-1:] * 2,
    "previous card repeated": lambda uids: [uids[-1], *uids[-2:-1]],
    "first card repeated": lambda uids: [uids[-1], uids[0]],
    "ghost": lambda uids: [GHOST, uids[-1]],
    "unregistered card": lambda uids: [GHOST],
    "other deck": lambda uids: [UIDS["Blue"][DECK[0]], uids[-1]],
}


def cash_table(game, players, **options):
    table = ShoeTable(players, game, **options)
    table.do("format cash")
    return table


def shuffled(game, chance):
    return chance.sample(GAMES[game].deck, len(GAMES[game].deck))


def flawless(place, uids):
    """A reader: what it reports as the card at `place` is drawn. `uids` ends with that card's own."""
    return uids[-1:]


class Stray(NamedTuple):
    """A read that comes between two draws, after this share of the gap."""

    uid: str
    share: float


@dataclass
class Outcome:
    drawn: int = 0
    # Times that the dealer had to enter something which the shoe should have known.
    asked: int = 0
    noted: bool = False
    wrong: bool = False
    # The screen showed a card that the table never saw: at any time, while betting remained, or from a folded hand.
    leaked: bool = False
    leaked_in_betting: bool = False
    leaked_folded: bool = False
    public: set = field(default_factory=set)


class Croupier:
    """One hand. `chance` decides the betting, which is the same for the same seed whatever the cards.

    The dealer tries to turn up every street as it is dealt, and opens every live hand at the showdown.
    """

    def __init__(self, table, deck, chance, reader=flawless, *, shuffle=30, folds=0.15, enters=False, gaps=None):
        """A dealer who `enters` gives each street at once, as a camera does. `gaps` are the seconds between cards."""
        self.table, self.stub, self.chance, self.reader, self.folds = table, list(deck), chance, reader, folds
        self.shuffle, self.enters, self.gaps = shuffle, enters, gaps or repeat(0.3 if shuffle else 0)
        self.uids, self.board, self.outcome = [], [], Outcome()

    def play(self):
        table, outcome = self.table, self.outcome
        hand = rules.apply(table.evening.table, Deal()).hand
        self.down, self.up = ({seat: [] for seat in hand.players} for _ in range(2))
        table.seconds += self.shuffle
        if table.hand is None:
            table.do("deal")
        for number, street in enumerate(hand.game.streets):
            if not number or not (table.hand.over or outcome.wrong):
                self._deal(number, street, table.hand.live if number else hand.players)
        if not (table.hand.over or outcome.wrong):
            self._show_down()
        outcome.public = set(table.hand.public_cards)
        if not table.hand.over:
            table.do("void")
        for seat, sitter in table.evening.table.seats.items():
            if sitter.stack is not None:
                table.do(f"stack {seat} unknown")
        return outcome

    def _draw(self):
        table, card, start, gap = self.table, self.stub.pop(0), self.table.seconds, next(self.gaps)
        self.uids.append(UIDS["Red"][card])
        for report in self.reader(self.outcome.drawn, self.uids):
            uid, share = report if isinstance(report, Stray) else (report, 0)
            table.seconds = start + share * gap
            table.read(uid)
        table.seconds = start + gap
        self.outcome.drawn += 1
        return card

    def _deal(self, number, street, seats):
        table, outcome = self.table, self.outcome
        assert number < 4 or stud.stub(table.hand) is stud.Stub.ENOUGH
        if number:
            self._draw()
        for piles in [self.down] * street.down + [self.up] * street.up:
            for seat in seats:
                piles[seat].append(self._draw())
        self.board += [self._draw() for _ in range(street.board)]
        if table.hand.over:
            outcome.asked += 1
            table.do("deal")
        if table.hand.in_play:
            table.attempt("proceed")
            self._look(tabled=())
            outcome.leaked_in_betting |= outcome.leaked
            if self.enters and not outcome.wrong:
                table.do(*self._missing())
        while table.hand.in_play and table.hand.street == number and not outcome.wrong:
            self._act()

    def _act(self):
        table, roll = self.table, self.chance.random()
        table.seconds += 3 * bool(self.shuffle)
        if table.hand.phase is Phase.OPENING:
            table.do(f"first {table.hand.live[0]}")
        if table.hand.round.bring_in_due:
            table.do("bring-in")
        elif roll < self.folds:
            table.do("fold")
        elif roll < 0.96 or table.attempt("all-in 5000"):
            table.do("call")

    def _look(self, tabled):
        """Hold the screen against the real table, on which these seats' hands are face up."""
        hand, outcome = self.table.hand, self.outcome
        piles = [(hand.board, self.board), *((hand.players[seat].up, self.up[seat]) for seat in hand.live)]
        seen = set(chain(self.board, *self.up.values(), *(self.down[seat] for seat in tabled)))
        folded = set(chain(*(cards for seat, cards in self.down.items() if seat not in hand.live)))
        outcome.noted |= any(prompt.topic != OFFER for prompt in self.table.prompts)
        # The flop's three cards have no order.
        outcome.wrong |= any(set(known) != set(true[: len(known)]) for known, true in piles)
        outcome.leaked |= not seen.issuperset(hand.public_cards)
        outcome.leaked_folded |= not folded.isdisjoint(hand.public_cards)

    def _missing(self):
        """The commands that enter what is face up on the real table, and not on the screen."""
        hand = self.table.hand
        missing = [f"up {seat} {card}" for seat in hand.live for card in self.up[seat][len(hand.players[seat].up) :]]
        rest = self.board[len(hand.board) :]
        return missing + ["board " + " ".join(map(str, rest))] * bool(rest)

    def _show_down(self):
        table, outcome = self.table, self.outcome
        assert table.hand.phase is Phase.SHOWDOWN
        table.do("proceed")
        self._look(tabled=())
        if not outcome.wrong and (missing := self._missing()):
            outcome.asked += 1
            table.do(*missing)
        true = {seat: {*self.down[seat], *self.up[seat]} for seat in table.hand.live}
        opened = {seat: table.opened(seat) is not None for seat in true}
        shown = {seat: set(table.hand.players[seat].shown) for seat in true}
        self._look(tabled=true)
        outcome.wrong |= any(opened[seat] and not (shown[seat] and shown[seat] <= true[seat]) for seat in true)
        if not outcome.wrong:
            typed = [f"show {seat} " + " ".join(map(str, true[seat])) for seat in true if shown[seat] != true[seat]]
            outcome.asked += bool(typed)
            table.do(*typed, "award")


def every_single_fault(game, players):
    """A hand to the showdown for each fault at each position, alternately with and without time passing."""
    table, chance = cash_table(game, players), random.Random(players)
    cards = Croupier(table, shuffled(game, chance), chance, folds=0).play().drawn
    for name, fault in FAULTS.items():
        for place in range(cards):

            def reader(at, uids, place=place, fault=fault):
                return fault(uids) if at == place else uids[-1:]

            table.follower.antenna.forget()
            croupier = Croupier(table, shuffled(game, chance), chance, reader, shuffle=place % 2 * 30, folds=0)
            yield name, place, croupier.play()
