"""A room played out through a real broker, with and without faults: `python -m tests.benchmarks.room [TABLES]`.

The desk and the tables are real evenings, each with its own data folder, all in this process. A kill closes one and
later opens it again from its folder. Killing the desk kills the broker too.
"""

import sys
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

import msgspec
import psutil

from dealerassist.club import balancing
from dealerassist.evening import reply
from dealerassist.evening.evening import Evening
from dealerassist.room.join import Venue
from tests.room.brokers import HOST, free_port
from tests.web.served import Served

SEATS, DESK = 9, 0
SHEET = "Small,Big,Minutes\n" + "".join(f"{level},{2 * level},600\n" for level in range(1, 100))


class Night:
    def __init__(self, folder, tables, faults=None):
        self._folder, self._tables, self._faults, self._port = folder, tables, faults, free_port()
        self._lot = Random(1)
        self.running, self.cut, self.fault_count = {}, set(), 0
        self.level_times, self.report_times, self.most_bytes = [], [], 0
        self._start(DESK)
        self._join = self.running[DESK].room.desk.join
        (sheet := folder / "blinds.csv").write_text(SHEET)
        self.type("buy-in 20", "rebuy-price 10", "bounty 5", "starting-stack 10000", f"structure {sheet}", "start")
        self.type("enter " + " ".join(f"Player{number}" for number in range(tables * SEATS)))
        self.desk.do(balancing.draw(self.books, self._lot))

    @property
    def desk(self):
        return self.running[DESK]

    @property
    def books(self):
        return self.desk.desk.books

    def type(self, *lines):
        for line in lines:
            assert (error := self.desk.run(line, reply.DESK).error) is None, (line, error)

    def play(self):
        self.settle()
        for level in count(2):
            for _ in range(max(1, self.books.left // 8)):
                self._hand(self._lot.choice(self._in_play))
            self.settle()
            if self.books.winner:
                break
            if balancing.advice(self.books):
                self.desk.do(balancing.balance(self.books, self._lot))
                self._fault()
                self.settle()
            self._time_level(min(level, 99))
        return self

    def settle(self):
        """Mend every fault, and wait until the desk and the tables agree."""
        for number in range(self._tables + 1):
            if number not in self.running:
                self._start(number)
        while self.cut:
            self.running[number := self.cut.pop()].room.join(self._join, number)
        self._until(lambda: all(map(self._agrees, range(1, self._tables + 1))))
        self._in_play = list(self.books.tables)

    def close(self):
        for number in sorted(self.running, reverse=True):
            self.running.pop(number).close()

    def _hand(self, number):
        if number not in self.running:
            self._start(number)
        table = self.running[number]
        # It may have been out of reach, but the desk moves nobody until all have caught up.
        if len(table.table.seats) > 1:
            loser, winner = self._lot.sample(sorted(table.table.seats), 2)
            last = f"rebuy {loser}" if self._lot.random() < 0.1 else f"out {loser} by {winner}"
            for line in ("deal", "round-done", last):
                assert (error := table.run(line).error) is None, (line, error)
        self._fault()
        self._tick()

    def _fault(self):
        if self._faults is None or self._faults.random() < 0.5:
            return
        number = DESK if self._faults.random() < 0.15 else self._faults.randint(1, self._tables)
        self.fault_count += 1
        if number not in self.running:
            self.fault_count -= 1
            self._start(number)
        elif number != DESK and self._faults.random() < 0.5:
            self.running[number].room.close()
            self.cut.add(number)
        else:
            self.running.pop(number).close()
            self.cut.discard(number)

    def _start(self, number):
        evening = self.running[number] = Evening(self._folder / str(number))
        if number == DESK:
            evening.room.venue = Venue(HOST, HOST, self._port)
            evening.take_part(evening.room.host())
        else:
            evening.take_part(evening.room.join(self._join, number))

    def _agrees(self, number):
        table = self.running[number]
        has_heard = table.desk.state.orders == self.desk.desk.state.orders
        return has_heard and self.books.linked.get(number) == table.desk.told.report

    def _time_level(self, level):
        began = time.perf_counter()
        self.type(f"level {level}")
        self._until(lambda: all(self.running[number].table.level == level for number in range(1, self._tables + 1)))
        self.level_times.append(time.perf_counter() - began)
        self.most_bytes = max(self.most_bytes, len(msgspec.json.encode(self.desk.desk.state)))

    def _tick(self):
        for number, evening in sorted(self.running.items()):
            began, left = time.thread_time(), number == DESK and self.books.left
            evening.tick()
            if left and self.books.left < left:
                self.report_times.append(time.thread_time() - began)
            assert not evening.faults.dark

    def _until(self, condition):
        deadline = time.monotonic() + 120
        while (self._tick(), not condition())[1]:
            assert time.monotonic() < deadline, "the room never agreed"
            time.sleep(0.005)


def night(tables, faults=None):
    """The books' outcome, and the night that led to it."""
    with tempfile.TemporaryDirectory() as folder, closing(Night(Path(folder), tables, faults)) as played:
        books = played.play().books
    outcome = {each.name: (each.place, each.paid, each.prize, each.bounty) for each in books.standings.values()}
    places, paid, prizes, bounties = zip(*outcome.values(), strict=True)
    assert sorted(places) == list(range(1, tables * SEATS + 1))
    assert sum(paid) == sum(prizes) + sum(bounties)
    return outcome, played


def served_memory(tables=3):
    """In megabytes, with shared libraries shared out among the processes."""
    with tempfile.TemporaryDirectory() as folder, closing(Served(folder, "--tables", str(tables))) as room:
        time.sleep(5)
        screens = psutil.Process(room.process.pid).children()[1:]
        with_voices = [each for screen in screens for each in (screen, *screen.children(recursive=True))]
        return sum(each.memory_full_info().pss for each in with_voices) / tables / 1e6


def main(tables=30):
    for size in (3, tables):
        clean, played = night(size)
        print(f"{size} tables, {size * SEATS} players: every place is given once, and the money adds up")
        times, cost = played.level_times, 1000 * median(played.report_times)
        print(f"  a level reaches every table: median {median(times):.2f} s, worst {max(times):.2f} s")
        print(f"  the desk takes an out in {cost:.1f} ms, and publishes {played.most_bytes / 1000:.0f} KB")
    faulty, played = night(tables, Random(2))
    verdict = "equal" if faulty == clean else "DIFFERENT"
    print(f"With {played.fault_count} links cut and tables or the desk killed, the books are {verdict}")
    print(f"Memory for each served table: {served_memory():.0f} MB")
    return faulty != clean


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
