"""Each kind of reader on a pseudo-terminal, through the real link, evening and journal.

python -m tests.benchmarks.shoe_link [HANDS]
"""

import statistics
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import click

from dealerassist.evening.devices import DeviceOptions
from dealerassist.evening.evening import Evening
from dealerassist.formats.deck import deck_csv
from dealerassist.health import Light
from dealerassist.poker.cards import DECK
from dealerassist.shoe.decks import Deck
from tests.shoe.readers import DEVICES, Bench, wait_for

SEATS, HANDS = 6, 10
# At ten cards a second, each is over the antenna for half of its tenth of a second.
PACE, IN_RANGE = 0.1, 0.05


class Trial:
    def __init__(self, device, folder):
        deck = Deck("deck", {device.uid(number): card for number, card in enumerate(DECK)})
        (folder / "deck.csv").write_text(deck_csv(deck.cards))
        self.uids, self.device = list(deck.cards), device
        self.bench = Bench(device, folder / "reader")
        self.evening = Evening(folder / "data", DeviceOptions(shoe=self.bench.port, decks=[folder / "deck.csv"]))
        self.devices = self.evening.devices
        self.woken = threading.Event()
        self.evening.wake = self.woken.set

    def run(self, *commands):
        for command in commands:
            assert self.evening.run(command).error is None, command

    def until_read(self, seconds):
        """Whether a read reached the evening in time."""
        reads, deadline = self.devices.shoe.follower.reads, time.monotonic() + seconds
        while self.devices.shoe.follower.reads == reads and self.woken.wait(deadline - time.monotonic()):
            self.woken.clear()
            self.evening.tell()
        return self.devices.shoe.follower.reads > reads

    def seconds_until_working(self):
        """With a card passed every tenth of a second."""
        began = time.monotonic()
        while time.monotonic() - began < 30:
            self.device.field.clear()
            self.bench.present(self.uids[-1])
            if self.until_read(PACE):
                break
        took = time.monotonic() - began
        self.device.field.clear()
        return took

    def deal_at_pace(self, hands):
        """Deal hands at ten cards a second. Gives the cards lost, and each read's delay in milliseconds."""
        lost, delays, report = 0, [], self.device.report

        def timed_report(uids):
            if uids:
                self.sent_at = time.perf_counter()
            return report(uids)

        self.device.report = timed_report
        for hand in range(hands):
            for uid in self.uids[hand % 20 :][: 2 * SEATS]:
                began = time.monotonic()
                self.bench.present(uid)
                leaves = threading.Timer(IN_RANGE, self.device.field.clear)
                leaves.start()
                if self.until_read(PACE):
                    delays.append(1000 * (time.perf_counter() - self.sent_at))
                else:
                    lost += 1
                leaves.join()
                time.sleep(max(0, began + PACE - time.monotonic()))
            self.run("void")
        return lost, delays


def measure(name, folder, hands):
    trial = Trial(DEVICES[name](), folder)
    with closing(trial.bench), trial.evening:
        found = trial.seconds_until_working()
        trial.run("blinds 50 100", *(f"sit {seat}" for seat in range(1, SEATS + 1)), "deal", "void")
        lost, delays = trial.deal_at_pace(hands)
        trial.bench.unplug()
        wait_for(lambda: trial.devices.shoe.health.light is Light.FAULT)
        time.sleep(1)
        trial.bench.plug()
        replugged = trial.seconds_until_working()
    middle, slow = statistics.median(delays), statistics.quantiles(delays, n=100, method="inclusive")[98]
    print(
        f"{name:14} {found:7.1f} s {middle:7.1f} ms {slow:7.1f} ms {lost:4} of {lost + len(delays)} {replugged:7.2f} s"
    )


@click.command()
@click.argument("hands", default=HANDS)
def main(hands):
    print(f"{'':14} {'found':>9} {'byte to state':>14} {'p99':>10} {'lost':>11} {'replug':>9}")
    print(f"{'target':14} {'< 10 s':>9} {'':>14} {'< 20 ms':>10} {'0':>11} {'< 3 s':>9}")
    for name in DEVICES:
        with tempfile.TemporaryDirectory() as folder:
            measure(name, Path(folder), hands)


if __name__ == "__main__":
    main()
