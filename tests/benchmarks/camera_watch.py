"""What watching costs, and what calibration adds to a low, dim view of real tables.

python -m tests.benchmarks.camera_watch
"""

import csv
import statistics
import time
from collections import Counter
from contextlib import closing
from itertools import cycle

import cv2

from calibration.views import low_view
from dealerassist.camera.calibration import INDEX_PIXELS, Area
from dealerassist.camera.camera import Camera
from dealerassist.camera.capture import ticks
from dealerassist.camera.recogniser import Recogniser
from dealerassist.camera.survey import survey
from dealerassist.camera.views import Orders
from dealerassist.camera.watcher import Watcher
from dealerassist.poker.cards import parse_cards
from tests.camera.films import dimmed
from tests.conftest import SHARED

# The middle of each tabled hand in these photographs, in millimetres from the middle of the board.
SEATS = {1: (-225, -200), 2: (-125, -420), 3: (118, -425), 4: (200, -220)}


def tables():
    with (SHARED / "photos/labels.csv").open() as file:
        rows = [row for row in csv.reader(file) if row[0].startswith("tables/train")]
    return [(cv2.imread(str(SHARED / "photos" / name)), set(parse_cards(cards))) for name, cards, _ in rows]


def with_seats(calibration):
    return calibration.with_areas(calibration.areas | {seat: Area(x, y, 190, 180) for seat, (x, y) in SEATS.items()})


def low_views(recogniser):
    tallies, dealt = {"no calibration": Counter(), "calibrated": Counter()}, 0
    for number, (photograph, cards) in enumerate(tables()):
        # Calibrated on other frames than the one that is scored, as it would be at a table.
        surveys = (survey(low_view(photograph, 100 + attempt)[0], recogniser).calibration for attempt in range(3))
        calibration, frame = next(filter(None, surveys), None), low_view(photograph, number)[0]
        areas = with_seats(calibration).areas.values() if calibration else ()
        crops = [calibration.rectify(frame, area) for area in areas]
        calibrated = {card for crop in crops for card in recogniser.read(crop, index_size=INDEX_PIXELS).sure}
        for tally, read in zip(tallies.values(), (set(recogniser.read(frame).sure), calibrated), strict=True):
            tally.update(right=len(read & cards), wrong=len(read - cards))
        dealt += len(cards)
    for (name, tally), target in zip(tallies.items(), (95, 99), strict=True):
        recall = f"{tally['right']} of {dealt}, {tally['right'] / dealt:.1%} (target {target}%)"
        print(f"Low and dim, {name}: recall {recall}, {tally['wrong']} wrong (target 1 in 200)")


def first_look(recogniser, frame, calibration, orders):
    """Milliseconds for a look in which every open area has changed, with no check for a knock."""
    times = []
    for _ in range(15):
        watcher = Watcher(recogniser, calibration)
        watcher.look(frame, orders)
        start = time.thread_time()
        watcher.look(frame, orders)
        times.append(time.thread_time() - start)
    return 1000 * statistics.median(times)


class StillTable:
    name = "A still table"

    def __init__(self, photograph):
        self._frames = cycle([dimmed(photograph, 1, noise=4, seed=seed) for seed in range(5)])

    def frames(self, stop):
        return (next(self._frames) for _ in ticks(stop))


def still_load(photograph, calibration):
    """The share of a core that the camera's threads use, apart from decoding."""
    with closing(Camera(None, None)) as camera:
        camera.watch(StillTable(photograph), calibration)
        camera.start(lambda view: None)
        time.sleep(3)
        start = time.process_time()
        time.sleep(9)
        return (time.process_time() - start) / 9


def main():
    recogniser, (photograph, _) = Recogniser(), tables()[2]
    calibration = with_seats(survey(photograph, recogniser).calibration)
    snug = calibration.with_areas(
        {place: area.resized(180, 130) if place in SEATS else area for place, area in calibration.areas.items()}
    )
    for name, used, orders, target in (
        ("A whole table, no calibration", None, Orders(), 60),
        ("The board area", calibration, Orders(), 25),
        ("The board and four showing areas at once", snug, Orders(showing=frozenset(SEATS)), 25),
    ):
        print(f"{name}: {first_look(recogniser, photograph, used, orders):.1f} ms (target {target})")
    for name, used in (("calibrated", calibration), ("no calibration", None)):
        print(f"A still table, {name}: {still_load(photograph, used):.1%} of a core (target 10%)")
    low_views(recogniser)


if __name__ == "__main__":
    main()
