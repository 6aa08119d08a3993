"""Standings for a large club, and a tenth of it: `python -m tests.benchmarks.season [MEMBERS [EVENINGS [FIELD]]]`.

The evenings are really played and stored. The time is the first `standings` after a start, so it includes reading them.
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from dealerassist.club import commands, points
from dealerassist.club.entries import SetBest, SetPoints
from tests.club.room import Clerk


def seconds(members, evenings, field):
    names, random = [f"Member{number}" for number in range(members)], Random(0)
    with tempfile.TemporaryDirectory() as folder:
        with closing((desk := Clerk(Path(folder))).evening) as evening:
            evening.do(commands.Together((SetPoints(points.PRESETS["square-root"].rule), SetBest(10))))
            for _ in range(evenings):
                desk("buy-in 20")
                evening.do(commands.Enter(tuple(random.sample(names, field))))
                evening.do(commands.Together(tuple(commands.KnockOut(each.id) for each in desk.books.still_in[1:])))
                desk("finish; new-evening")
        times = []
        for _ in range(3):
            points.earned.cache_clear()
            with closing((desk := Clerk(Path(folder))).evening):
                began = time.process_time()
                standings = desk("standings")["standings"]
                times.append(time.process_time() - began)
    assert sum(each["nights"] for each in standings.values()) == evenings * field
    return min(times)


def main(members=500, evenings=500, field=50):
    small, large = seconds(members // 10, evenings // 10, min(field, members // 10)), seconds(members, evenings, field)
    growth = 10 * field / min(field, members // 10)
    print(f"{members} members over {evenings} evenings of {field}: {large:.3f} s. A tenth of each: {small:.3f} s")
    print(f"{growth:g} times the results cost {large / small:.1f} times as much")
    return large >= 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
