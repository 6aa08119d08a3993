"""What a dealer says through seeded hands of hold'em, and what the players say meanwhile.

The plain ways to say an action are common to all. Of the others, and of the names, half are for choosing the thresholds
and half for the benchmark. They were written apart from the grammar, which may not know them all.
"""

import random
from itertools import count
from pathlib import Path
from typing import NamedTuple

from dealerassist.announce import numbers
from dealerassist.commands import typed
from dealerassist.commands.state import State
from dealerassist.poker import limits
from dealerassist.poker.money import UNIT
from dealerassist.table import entries, rules
from dealerassist.table.ledger import Ledger
from dealerassist.table.page import HandPage
from dealerassist.table.state import Table

BLINDS = ((1, 2), (5, 10), (25, 50), (50, 100), (100, 200), (200, 400), (500, 1000), (1000, 2000))
NAMES = """Maria Dave Susan Kevin Priya Tom Alice George Nina Robert Helen Omar Tariq Siobhan Walter Anjali Kwame Dmitri
Doreen Marcus""".split()  # noqa: SIM905

# For each kind of action: the plain ways, then the others. W is the player, and N the amount.
_WAYS = {
    "fold": (
        "fold|W folds",
        "W is out|W passes|and a fold|that's a fold|okay, W folds|W folds, thank you|W has folded|fold from W",
    ),
    "check": (
        "check|W checks",
        "W checks it|W checks as well|and a check|check from W|okay, check|right, W checks|W has checked|W will check",
    ),
    "call": (
        "call|W calls",
        "W calls N|W makes the call|and a call|we have a call|call, thank you|so W calls|W has called|call from W",
    ),
    "bet": (
        "bet N|W bets N",
        "a bet of N|W leads for N|bet, N|the bet is N|okay, W bets N|W bets N, N to call|W comes out for N|N from W",
    ),
    "raise": (
        "raise to N|W raises to N",
        "raise, N|W makes it N|raise it to N|W raises, N total|okay, raise to N|raise to N, N to go|W goes up to N|"
        "that's a raise to N",
    ),
    "all-in": ("all in for N|W is all in for N", "W shoves for N|W moves all in for N|all in, N|W, all in, N"),
    "deal": ("next hand", "new hand|cards in the air|okay, next hand|shuffle up and deal"),
    "award": (
        "W wins",
        "W takes it|W wins the pot|W wins with a flush|W takes it with two pair|pot goes to W|W has it",
    ),
    "yes": ("yes", "confirm|yes, confirm"),
}
_PLAIN, _NAMED, _IN_A_RUN = 0.55, 0.5, 0.25
_OPENINGS = ("", "", "", "", "", "", "Well, ", "Oh, ", "Yeah, ", "Hey, ")
_ASKING = ("why", "who", "is", "was", "can", "do", "did", "what's", "where", "how", "are", "whose", "were", "should")


class Said(NamedTuple):
    """One phrase, the table at which it is said, and the typed commands that it stands for."""

    table: Table
    words: str
    commands: tuple[str, ...]


def parsed(command, table):
    return typed.parse(command, State(Ledger(HandPage(0, table))))


def after(table, *typed):
    for command in typed:
        table = rules.apply(table, parsed(command, table))
    return table


def hands(phrases, *, is_tuning):
    """Until they hold that many phrases: each hand's set-up and phrases, and as many phrases of talk."""
    for number in count():
        script = _Script(random.Random(f"hand {number} {is_tuning}"), is_tuning=is_tuning)
        set_up, said = script.hand()
        yield set_up, said, [script.talk() for _ in said]
        if (phrases := phrases - len(said)) <= 0:
            return


def fresh_talk():
    return [_sentence(words) for words in _talk(3)]


def _talk(part):
    talk = Path(__file__).with_name("listening_talk.txt").read_text().split("\n\n")[part]
    return talk.strip().replace("\n", "|").split("|")


class _Script:
    def __init__(self, rng, *, is_tuning):
        self._rng, self._half = rng, slice(not is_tuning, None, 2)
        self._talk = _talk(1 if is_tuning else 2)

    def talk(self):
        words = self._rng.choice(self._talk)
        opening = self._rng.choice(_OPENINGS) if " " in words else ""
        return _sentence(opening + words, "?" if words.split()[0] in _ASKING else ".")

    def hand(self):
        """The set-up, as typed, and each phrase from the deal to the award."""
        rng = self._rng
        small, big = rng.choice(BLINDS)
        seats = range(1, rng.randint(3, 8) + 1)
        set_up = [f"blinds {small} {big}", *(f"sit {seat}" for seat in seats), f"button {rng.choice(seats)}"]
        if rng.random() < 0.4:
            set_up += [f"name {seat} {name}" for seat, name in enumerate(rng.sample(NAMES[self._half], len(seats)), 1)]
        table = after(Table(), *set_up)
        phrases = [Said(table, _sentence(self._way("deal")), ("deal",))]
        table = after(table, "deal")
        while _options(table):
            before, run = table, []
            while _options(table) and (
                not run or (len(run) < 3 and " " not in run[-1][0] and rng.random() < _IN_A_RUN)
            ):
                run.append(self._action(table, small))
                table = after(table, run[-1][1])
            words, commands = zip(*run, strict=True)
            phrases.append(Said(before, _sentence(", ".join(words)), commands))
        while hand := table.hand_in_progress:
            winner = rng.choice([seat for seat in hand.live if rules.allows(table, entries.Award((seat,)))])
            phrases.append(Said(table, _sentence(self._way("award", self._who(table, winner))), ()))
            phrases.append(Said(table, _sentence(self._way("yes")), (f"award {winner}",)))
            table = after(table, f"award {winner}")
        return set_up, phrases

    def _action(self, table, small):
        """The words and the typed command for a likely action."""
        options, luck = _options(table), self._rng.random()
        who, highest = self._who(table, options.seat), max(player.bet for player in table.hand.players.values())
        if options.min_raise_to is None or luck > (0.15 if options.to_call else 0.6):
            verb = self._rng.choice(("fold", "fold", "fold", "call", "call")) if options.to_call else "check"
            return self._way(verb, who, self._number(highest // UNIT)), verb
        total = options.min_raise_to // UNIT * self._rng.uniform(1, 3)
        step = max(small, 10 ** (len(str(int(total))) - 2))
        total = int(-(-total // step) * step)
        verb = "all-in" if luck < 0.02 else "raise" if highest else "bet"
        return self._way(verb, who, self._number(total)), f"{verb} {total}"

    def _way(self, kind, who="", amount=""):
        plain, others = (ways.split("|") for ways in _WAYS[kind])
        way = self._rng.choice(plain if self._rng.random() < _PLAIN else others[self._half])
        return way.replace("N", amount).replace("W", who)

    def _who(self, table, seat):
        if seat == table.hand.button and self._rng.random() < _NAMED:
            return self._rng.choice(("button", "the button"))
        return table.seats[seat].name or f"seat {self._number(seat)}"

    def _number(self, number):
        """As the app would say it or, half of the time, clipped as in "two fifty"."""
        words = numbers.spoken(number * UNIT).partition(",")[0]
        is_clipped = number < 10_000 and number % 100 >= 10 and self._rng.random() < 0.5
        return words.replace(" hundred and ", " ") if is_clipped else words


def _options(table):
    return limits.options(table.hand) if table.hand_in_progress else None


def _sentence(words, mark="."):
    return f"{words[0].upper()}{words[1:]}{mark}"
