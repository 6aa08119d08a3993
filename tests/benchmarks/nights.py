"""Nights played with and without slips, which must end alike: `python -m tests.benchmarks.nights [NIGHTS]`."""

import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tqdm import tqdm

from tests.evening.night import Night
from tests.evening.night_dealers import play_with_slips


def play(seed):
    """The hands, the slips by kind, and what went wrong if anything did."""
    try:
        night = Night(seed)
        return night.hands, play_with_slips(night), ""
    except Exception:
        return 0, Counter(), traceback.format_exc()


def main(nights=5_000):
    start, hands, slips, failed = time.perf_counter(), 0, Counter(), []
    with ProcessPoolExecutor() as pool:
        played = tqdm(pool.map(play, range(nights), chunksize=10), total=nights, unit="night", disable=None)
        for seed, (dealt, made, failure) in enumerate(played):
            hands, slips = hands + dealt, slips + made
            if failure:
                failed.append(seed)
                tqdm.write(failure)
    print(f"{nights:,} nights and {hands:,} hands in {time.perf_counter() - start:.0f} s. Slips that were mended:")
    for kind, count in sorted(slips.items()):
        print(f"{count:8,}  {kind}")
    print(f"Failing seeds: {failed}" if failed else "Every night ended as it did without its slips.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
