"""What phones on the players' view cost the dealer of a lone served table, which serves them from its own process.

python -m tests.benchmarks.phones [PHONES] [ROUNDS]

Hands with and without phones take turns, so that other work on the machine falls on both alike.
"""

import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from tests.benchmarks.served import HAND, STOPWATCH, TABLE
from tests.web.client import Phone
from tests.web.served import Served, Tablet, chromium, deal


def processor_times(pid):
    """Milliseconds so far, on the dealer's thread and on all of them. It needs Linux."""
    times = {
        each.name: int((each / "schedstat").read_text().split()[0]) / 1e6
        for each in Path(f"/proc/{pid}/task").iterdir()
    }
    return times[str(pid)], sum(times.values())


def one_hand(served, tablet, count):
    """The dealer's thread and the whole process, for each tap, and the median time from a tap to its frame."""
    with ExitStack() as opened:
        phones = [opened.enter_context(closing(Phone(served.line["display"] + "?table=1"))) for _ in range(count)]
        before = processor_times(served.process.pid)
        for label in HAND:
            tablet.tap(label)
            time.sleep(0.4)
        after = processor_times(served.process.pid)
        assert all(each.statuses == {200} and "to act" in each.parts["top"] for each in phones)
    delay = statistics.median(tablet.page.evaluate("times.splice(0)"))
    return *((end - start) / len(HAND) for start, end in zip(before, after, strict=True)), delay


def main(count="20", rounds="4"):
    with tempfile.TemporaryDirectory() as data, chromium() as browser:
        deal(data, TABLE)
        with closing(Served(data, "--mute")) as served, closing(Tablet(browser, served.address)) as tablet:
            tablet.page.evaluate(STOPWATCH)
            one_hand(served, tablet, 0)
            hands = {0: [], int(count): []}
            for turn in range(int(rounds)):
                for phones in sorted(hands, reverse=bool(turn % 2)):
                    hands[phones].append(one_hand(served, tablet, phones))
    alone, watched = ([statistics.median(column) for column in zip(*each, strict=True)] for each in hands.values())
    for name, without, among in zip(("Dealer's thread", "Whole process", "Tap to frame"), alone, watched, strict=True):
        print(f"{name}: {without:.1f} ms a tap, and {among:.1f} ms with {count} phones ({among / without - 1:+.1%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
