"""What ten times the players cost: `python -m tests.benchmarks.books [PLAYERS]`."""

import gc
import sys
import tempfile
import time
from pathlib import Path

from dealerassist.evening.desks import AS_DESK
from dealerassist.evening.evening import Evening
from dealerassist.evening.reply import DEALER, DESK


def through_one_table(players, set_up, leaving):
    yield from (set_up, "blinds 10 20", "sit 1", "sit 2", "button 1")
    for number in range(players):
        yield from ("sit 3 1000", f"name 3 P{number}", "deal", "round-done", leaving)


def at_a_desk(players):
    yield from ("buy-in 20", "bounty 5", *(f"enter P{number}" for number in range(players)), "draw-seats")
    yield from (f"out P{number} by P0" for number in range(1, players))


def seconds(lines, source, *, on_disk):
    """Processor time, as `deal` and `desk` spend it before they print."""
    with tempfile.TemporaryDirectory() as folder, Evening(Path(folder) if on_disk else None) as evening:
        if source == DESK:
            evening.take_part(AS_DESK)
        start = time.process_time()
        for line in lines:
            reply = evening.run(line, source)
            assert reply.error is None, (line, reply.error)
            evening.tell(reply)
            evening.tick()
            evening.prompts()
        return time.process_time() - start


def main(players=600):
    gc.set_threshold(10_000)
    nights = {
        "A tournament at one table": (lambda count: through_one_table(count, "books buy-in 20", "out 3 by 1"), DEALER),
        "A cash game at one table": (lambda count: through_one_table(count, "format cash", "leave 3"), DEALER),
        "A desk": (at_a_desk, DESK),
    }
    for name, (lines, source) in nights.items():
        for on_disk in (False, True):
            few, many = (
                min(seconds(lines(count), source, on_disk=on_disk) for _ in range(3))
                for count in (players // 10, players)
            )
            where = "on disk" if on_disk else "in memory"
            print(
                f"{name}, {where}: {few:.2f} s for {players // 10}, {many:.2f} s for {players}, {many / few:.1f} times"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
