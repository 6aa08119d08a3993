"""Replay and showdown speed beside PokerKit: `python -m tests.benchmarks.rules`."""

import random
import subprocess
import sys
import time
from statistics import median

import pokerkit

from dealerassist.poker import values
from dealerassist.poker.cards import DECK
from dealerassist.poker.games import Game
from tests.conftest import SHARED
from tests.poker.oracle import text
from tests.script import seated

THEIR_REPLAY = """
import sys, warnings
from pokerkit import HandHistory
warnings.simplefilter("ignore")
for name in sys.argv[1:]:
    with open(name, "rb") as file:
        for hand in HandHistory.load_all(file) if name.endswith("s") else [HandHistory.load(file)]:
            try:
                *_, state = hand
                print(state.stacks)
            except ValueError as error:
                print(error)
"""


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def replay():
    files = sorted(map(str, (SHARED / "hands").rglob("*.phh*")))
    if not files:
        print("Replay: skipped, because ../shared/hands is absent.")
        return

    def process(*arguments):
        command = [sys.executable, *arguments, *files]
        return median(seconds(lambda: subprocess.run(command, capture_output=True, check=True)) for _ in range(3))

    ours, theirs = process("-m", "dealerassist", "replay", "--json"), process("-c", THEIR_REPLAY)
    print(f"Replay, whole process: {ours:.2f} s; PokerKit {theirs:.2f} s; {theirs / ours:.1f} times (target 2)")


def showdown(seed):
    """From the last hand shown to the announced award, with nothing cached; and PokerKit's hand values alone."""
    cards = random.Random(seed).sample(DECK, 41)
    holes, board = [text(cards[place : place + 4]) for place in range(0, 36, 4)], text(cards[36:])
    dealer = seated(*range(1000, 10_000, 1000), before="game omaha8")
    while dealer.hand.in_play:
        dealer("all-in stands")
    dealer(f"board {board}")(";".join(f"show {seat} {holes[seat - 1]}" for seat in range(1, 9)))
    values._shape.cache_clear()
    Game.value.cache_clear()
    ours = seconds(lambda: dealer(f"show 9 {holes[8]}"))
    assert dealer.hand.over
    kinds = (pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand)
    return ours, seconds(lambda: [kind.from_game_or_none(hole, board) for hole in holes for kind in kinds])


def main():
    replay()
    ours, theirs = zip(*map(showdown, range(50)), strict=True)
    print(
        f"Nine-way Omaha hi-lo, eight pots: median {median(ours) * 1e3:.1f} ms, worst {max(ours) * 1e3:.1f} ms "
        f"(target 16); PokerKit's hand values alone {median(theirs) * 1e3:.1f} ms"
    )


if __name__ == "__main__":
    main()
