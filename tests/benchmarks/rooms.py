"""Whole nights in a simulated room: `python -m tests.benchmarks.rooms [COUNT [FIRST_SEED]]`.

A seed that fails is printed with its last steps, and fails in the same way when it is run by itself.
`rooms fixes` takes out each safeguard in turn, and gives the first seed that notices.
"""

import sys
import time
import traceback
from collections import Counter

from tests.room.fixes import FIXES, first_breach
from tests.room.night import Night


def main(count=10_000, first=0):
    counts, sizes, breaches, began = Counter(), Counter(), 0, time.process_time()
    for seed in range(first, first + count):
        night = Night(seed)
        try:
            night.play()
        except Exception as breach:
            breaches += 1
            print(f"Seed {seed}: {breach!r:.200}", flush=True)
            if count == 1:
                traceback.print_exc()
        counts += night.counts
        sizes[night.size] += 1
    print(f"{count:,} nights in {time.process_time() - began:.0f} s, of which {breaches} had a breach")
    print("Nights by their tables:", dict(sorted(sizes.items())))
    print(", ".join(f"{number:,} {what}" for what, number in counts.most_common()))
    return bool(breaches)


def without_fixes():
    unnoticed = 0
    for fix in FIXES:
        breach = first_breach(fix, range(1000))
        unnoticed += breach is None
        print(f"Without this, {'seed {}: {:.90}'.format(*breach) if breach else 'NO BREACH'}  <- {fix}", flush=True)
    return bool(unnoticed)


if __name__ == "__main__":
    sys.exit(without_fixes() if sys.argv[1:] == ["fixes"] else main(*map(int, sys.argv[1:])))
