"""Rendered hands, ten frames a second on a simulated clock, through calibration, recogniser, steadying and evening.

python -m tests.benchmarks.camera_hands [COUNT]
"""

import random
import time
from collections import Counter
from contextlib import suppress
from itertools import chain

import click
import numpy as np
from tqdm import trange

from dealerassist.camera.recogniser import Recogniser
from dealerassist.camera.survey import survey
from dealerassist.camera.watcher import Watcher
from dealerassist.poker.cards import Card
from dealerassist.table.entries import Board
from tests.benchmarks.camera_scenes import Studio, drawn_deck, photographed_deck
from tests.camera.table import TO_FLOP, WatchedTable, written
from tests.conftest import SHARED

HANDS_A_TABLE = 10
ELEVATIONS = 90, 60, 45, 35, 25
PATIENCE = 20
"""Frames after which the dealer gives up waiting, and taps."""


class Night:
    def __init__(self, studio: Studio, recogniser: Recogniser, tally: Counter, delays: list[float], notes: list[str]):
        self.studio, self.chance, self.tally, self.delays, self.notes = studio, studio.chance, tally, delays, notes
        self.evening = WatchedTable(*(f"stack {seat} 1000000" for seat in (1, 2, 3)))
        self.watcher = Watcher(recogniser, self._calibrate(recogniser))
        self.dealt: list[Card] = []
        self.work = 0.0

    def _calibrate(self, recogniser):
        """As on the screen, the picture is judged again until it will do."""
        for _ in range(10):
            cards = self.chance.sample(sorted(self.studio.deck), 5)
            self.studio.cards = [self.studio.place_for(card, slot) for slot, card in enumerate(cards)]
            found = survey(self.studio.frame(), recogniser)
            self.studio.cards = []
            self.tally["surveys"] += 1
            if found.calibration:
                return found.calibration
        raise click.ClickException(f"A table could not be calibrated: {found.advice}")

    def watch(self, frames):
        for frame in frames:
            start = time.thread_time()
            for view in self.watcher.look(frame, self.evening.follower.orders):
                self.evening.report(view)
            self.work = time.thread_time() - start

    def play_hand(self):
        studio, evening = self.studio, self.evening
        cleared_late = studio.cards and self.chance.random() < 0.3
        if not cleared_late:
            self.watch(chain(studio.sweep(), studio.rest(5)))
        evening.do("deal anyway", *TO_FLOP)
        if cleared_late:
            self.watch(chain(studio.rest(3), studio.reach_across(), studio.rest(4), studio.sweep()))
        self.watch(studio.rest(6))
        board, self.dealt = self.chance.sample(sorted(studio.deck), 5), []
        wrong = bool(evening.board)
        for count in (3, 4, 5)[: self.chance.choice((1, 2, 3, 3, 3))]:
            if wrong := wrong or not self._deal_street(board[len(self.dealt) : count]):
                break
        self.tally["wrong"] += wrong
        if wrong:
            self.notes.append(f"wrong: dealt {written(self.dealt)}, entered {evening.board}")

    def _deal_street(self, cards):
        """Whether the board is right afterwards."""
        studio, evening = self.studio, self.evening
        places = [studio.place_for(card, len(self.dealt) + n) for n, card in enumerate(cards)]
        self.dealt += cards
        self.watch(studio.slide_in(places))
        # The cards stop at some moment between two frames.
        rested = studio.time + self.chance.uniform(0, 0.1)
        self.tally["streets"] += 1
        for frame in chain(studio.withdraw(), studio.rest(PATIENCE)):
            self.watch([frame])
            if len(evening.table.hand.board) >= len(self.dealt):
                self.delays.append(studio.time + self.work - rested)
                break
        else:
            self.notes.append(f"tap: dealt {written(self.dealt)}, asked {evening.questions}")
            evening.evening.do(Board(tuple(cards)))
            self.watch(studio.rest(40))
        self.watch(studio.reach_across() if self.chance.random() < 0.25 else ())
        self.watch(studio.rest(2))
        return evening.board == written(self.dealt)


@click.command()
@click.argument("count", default=80)
@click.option("--seed", default=0)
def main(count, seed):
    recogniser, drawn = Recogniser(), drawn_deck()
    real = [photographed_deck(SHARED, name, recogniser) for name in ("tables", "holdem_red") if SHARED.is_dir()]
    decks = [drawn, *real[:1], drawn, *real[1:]]
    tally, delays, notes = Counter(), [], []
    # Ctrl-C gives the figures so far.
    with suppress(KeyboardInterrupt):
        for hand in trange(count, disable=None):
            if hand % HANDS_A_TABLE == 0:
                table = hand // HANDS_A_TABLE
                deck, elevation = decks[table % len(decks)], ELEVATIONS[table % len(ELEVATIONS)]
                night = Night(
                    Studio(random.Random(f"{seed} {table}"), deck, elevation), recogniser, tally, delays, notes
                )
                tally["tables"] += 1
            noted = len(notes)
            night.play_hand()
            notes[noted:] = [f"hand {hand + 1}, {elevation} degrees, {note}" for note in notes[noted:]]
            tally.update(hands=1, photographed=int(deck is not drawn))

    print(*notes, sep="\n")
    print(f"{tally['hands']} hands, {tally['photographed']} of them with cards cut from photographs")
    print(f"{tally['tables']} tables calibrated from {tally['surveys']} frames")
    print(f"Wrong boards: {tally['wrong']} (target 0)")
    print(
        f"Streets with no tap: {len(delays)} of {tally['streets']}, {len(delays) / tally['streets']:.2%} (target 99%)"
    )
    median, most, worst = 1000 * np.percentile(delays, [50, 99, 100])
    late = sum(delay > 0.5 for delay in delays)
    print(
        f"From rest to entry: median {median:.0f} ms, 99% {most:.0f}, worst {worst:.0f}; {late} over the target of 500"
    )


if __name__ == "__main__":
    main()
