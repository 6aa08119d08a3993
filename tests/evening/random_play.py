"""A seeded dealer who mixes legal play with rulings, corrections, undo and nonsense."""

import random

from dealerassist.announce import log
from dealerassist.evening.evening import Evening
from dealerassist.poker import awards, limits
from dealerassist.poker.games import GAMES
from dealerassist.poker.hand import Phase
from dealerassist.poker.money import UNIT
from tests.script import unstamped

SWITCHES = ("ante-first", "moving-button", "buy-the-button", "round-up-pot")
NONSENSE = (
    "juggle",
    "raise -5",
    "raise 1e9",
    "11 call",
    "board As As As",
    "show 1 Xx",
    "sit",
    "bet ١٢",
    "count 1",
    "{}",
)


class RandomDealer:
    """With `tracked`, no command makes or loses chips, so their total must never change."""

    def __init__(self, seed, *, tracked, evening=None):
        self.random, self.tracked = random.Random(seed), tracked
        self.evening = evening or Evening(awards_at_once=seed % 2 == 0)
        self.typed = []
        self.seats = self.random.sample(range(1, 11), self.random.randint(2, 8))
        self.type(f"format {self.pick('cash', 'tournament')}")
        self.type("blinds 5 10")
        for seat in self.seats:
            self.type(f"sit {seat} {self.stack()}")

    @property
    def table(self):
        return self.evening.table

    def pick(self, *choices):
        return self.random.choice(choices)

    def type(self, command):
        self.typed.append(command)
        before = self.table
        reply = self.evening.run(command)
        assert reply.error is None or self.table == before
        self.evening.prompts()
        return reply

    def stack(self):
        return self.pick(3, 8, 14, 25, 60, 200, 1000, *(() if self.tracked else ("", "", "")))

    def step(self):
        roll = self.random.random()
        command = self.likely() if roll < 0.65 else self.unusual() if roll < 0.97 else self.pick(*NONSENSE)
        before = self.table
        reply = self.type(command)
        return command, before, reply

    def cards(self, count):
        hand = self.table.hand
        free = sorted(set(hand.game.deck) - set(hand.public_cards)) if hand else GAMES["holdem"].deck
        return " ".join(map(str, self.random.sample(free, min(count, len(free)))))

    def likely(self):
        hand = self.table.hand_in_progress
        if hand is None:
            game = f"game {self.pick(*GAMES)}"
            return self.pick("deal", "deal", "deal", "deal", game, f"limit {self.pick('no', 'no', 'pot', 'fixed')}")
        seat = self.pick(*hand.live)
        if hand.phase is Phase.OPENING:
            return self.pick(f"first {seat}", f"up {seat} {self.cards(1)}", f"up {seat} {self.cards(1)}")
        if hand.phase is Phase.DRAWING:
            return f"draw {self.random.randint(0, 3)}"
        if hand.phase is Phase.BETTING:
            least = (limits.options(hand).min_raise_to or 20 * UNIT) // UNIT
            return self.pick("fold", "call", "call", "call", "call", f"raise {least}", f"raise {least + 7}", "all-in")
        if hand.next_board is not None and self.random.random() < 0.8:
            return f"board {self.cards(hand.game.board_size - len(hand.boards[hand.next_board]))}"
        show = f"show {seat} {self.cards(hand.game.hand_size)}"
        return self.pick(show, show, show, "award", f"award {seat}", f"muck {seat}", show)

    def unusual(self):
        seat, other, amount = self.pick(*self.seats), self.pick(*self.seats), self.pick(4, 10, 15, 20, 35, 100)
        action = self.pick("fold", "call", "check", f"raise {amount}", "all-in")
        commands = [
            *("undo",) * 6,
            *(f"correct {self.random.randint(1, 7)} {self.pick(action, action, 'strike')}",) * 4,
            *(f"{seat} {action}",) * 3,
            *(f"early {seat} {action}",) * 2,
            *(f"still-in {seat}",) * 2,
            *(
                "round-done",
                "repeat",
                "hold",
                "misdeal",
                "misdeal stands",
                "fouled",
                "void",
                "chop",
                "run-twice",
                "pot",
            ),
            *(
                f"bomb {self.pick(5, '5 double', 'off')}",
                "run 3",
                "muck-rest",
                f"board2 {self.cards(self.pick(1, 3, 5))}",
            ),
            *(f"deal-in {seat}", f"straddle {seat} {amount}", f"early {seat} pot", f"had-more {seat}"),
            f"correct {self.random.randint(1, 4)} {self.pick('bet 20', f'award {seat}')}",
            *("early-board", "four-card-flop", "no-burn", f"exposed {seat}", "clock", "time-up", "proceed"),
            *(
                f"board {self.cards(1)}",
                f"board {self.cards(3)}",
                f"chips {amount} {self.pick(5, 25)}",
                f"forfeit {amount}",
            ),
            *(
                f"kill {seat}",
                f"passive {seat}",
                f"straddle {seat}",
                f"award {seat} {other} stands",
                f"award {seat} low {other}",
            ),
            *(f"raise {amount} stands", f"muck {seat} stands", f"away {seat}", f"back {seat}", f"back {seat} wait"),
            *(f"back {seat} buy", f"button {seat}", f"ante {self.pick(0, 2)}", f"bb-ante {self.pick(0, 10)}", "chip 5"),
            *(f"mix {self.pick('horse 2', 'choice', 'off')}", f"round-done {seat}", f"show {seat}"),
            f"house {self.pick(*SWITCHES)} {self.pick('on', 'off')}",
        ]
        if not self.tracked:
            commands += [
                *(f"count {seat} {amount}", f"sit {seat} {self.stack()}") * 3,
                *(
                    f"all-in {amount}",
                    f"short-blind {seat} 4",
                    f"stack {seat} {self.pick(0, 30)}",
                    f"leave {seat}",
                    f"rebuy {seat} 100",
                    "call stands",
                ),
                *(f"rejoin {self.pick('flop', 'turn', 'river', 'fifth', 'second', 'showdown')} {seat} {other}",) * 3,
                *(f"count {seat} {amount} {other} 50", f"out {seat}", f"house follow-stacks {self.pick('on', 'off')}"),
                *("lost-track", "deal anyway", f"standby {self.pick('on', 'off', 'off')}", f"move {seat} {other}"),
                *(
                    f"all-ins {seat} {amount} {other} 20 all-in",
                    f"out {seat} by {other}",
                    f"format {self.pick('cash', 'tournament')}",
                ),
            ]
        return self.pick(*commands)

    def check_way_on(self):
        """Ordinary entries finish any hand, and after that the next can be dealt."""
        for _ in range(40):
            hand = self.table.hand_in_progress
            if hand is None:
                break
            # An all-in out of turn binds only up to the limit, so a large count may be refused.
            if hand.uncounted and any(not self.type(f"count {hand.uncounted[0]} {n}").error for n in (5000, 20)):
                continue
            if hand.phase is Phase.OPENING:
                command = f"first {hand.live[0]}"
            elif hand.in_play:
                command = "round-done"
            else:
                command = f"award {awards.contenders(hand, awards.unpaid(hand)[0][1])[0]} stands"
            assert self.type(command).error is None
        assert self.table.hand_in_progress is None
        assert self.table.hand is None or log.outcome(self.evening.ledger.current).result
        chips = [f"{'stack' if self.table.cash and seat in self.table.seats else 'sit'} {seat} 100" for seat in (1, 2)]
        for command in ("mix off", "bomb off", "game holdem", "blinds 5 10", *chips, "back 1", "back 2", "deal"):
            assert self.type(command).error is None


def chips(table):
    """Every chip at the table, or None if any stack is unknown."""
    hand, stacks = table.hand_in_progress, [table.stack(seat) for seat in table.seats]
    if None in stacks:
        return None
    assert min(stacks, default=0) >= 0
    return sum(stacks) + (limits.in_the_middle(hand) - sum(hand.won.values()) if hand else 0)


def play_at_random(seed, steps):
    """Chips are conserved, undo restores the state, and there is always a way on. Gives the dealer."""
    dealer = RandomDealer(seed, tracked=seed % 3 > 0)
    try:
        for _ in range(steps):
            command, before, reply = dealer.step()
            at_deal = chips(dealer.evening.ledger.current.opening)
            assert not (dealer.tracked and at_deal) or chips(dealer.table) in (at_deal, None)
            if not reply.error and command not in ("undo", "repeat", "hold") and dealer.random.random() < 0.1:
                after = dealer.table
                assert (dealer.type("undo").error, dealer.table) == (None, before)
                assert (dealer.type(command).error, unstamped(dealer.table)) == (None, unstamped(after))
        dealer.check_way_on()
    except Exception as error:
        error.add_note(f"Seed {seed}: {'; '.join(dealer.typed)}")
        raise
    return dealer
