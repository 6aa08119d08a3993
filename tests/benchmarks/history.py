"""Opening and scrolling the history of ten long nights' hands, all in one evening, at a table and at its desk."""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from dealerassist.evening.devices import DeviceOptions
from dealerassist.evening.evening import Evening
from dealerassist.storage.folders import TABLES
from dealerassist.storage.notes import Notes, RoomNote
from dealerassist.ui import app, window
from dealerassist.ui.club.history_page import HistoryPage
from dealerassist.voice.voice import Voice
from tests.script import Dealer
from tests.ui.driver import Driver
from tests.voice.fakes import InstantSpeaker

# isort: split
from kivy.base import EventLoop

FRAMES = 300
# A brisk flick, at 60 frames a second.
PIXELS_A_FRAME = 30


def fill(data, hands):
    with Evening(data) as evening:
        dealer = Dealer(evening)("blinds 100 200; " + "; ".join(f"sit {seat}" for seat in range(1, 10)))
        for _ in range(hands):
            dealer("deal; raise 500; call; round-done; board Kd 8c 8h; bet 600; fold")


def serve(table, desk):
    """Make it the one table of a desk's evening."""
    with Evening(table) as evening:
        evening.journal.keep_note(f"link {evening.journal.evening}", '{"link": {"evening": "tonight"}}')
    with Evening(desk) as evening:
        Dealer(evening)("sit 1")
        Notes(evening.journal, evening.journal.evening).keep("room", RoomNote("tonight"))


def timed(action):
    """Milliseconds on the wall, and of this thread's own work, which leaves out a software renderer's threads."""
    began = time.perf_counter(), time.thread_time()
    action()
    return 1000 * (time.perf_counter() - began[0]), 1000 * (time.thread_time() - began[1])


def report(data):
    with (
        closing(Voice(None, speaker=InstantSpeaker())) as voice,
        closing(Evening(data, DeviceOptions(voice=voice, remembered=True))) as evening,
        app.running(evening) as ui,
    ):
        screen = Driver(ui, data)
        screen.settle()
        wall, work = timed(lambda: screen.open(HistoryPage(ui)))
        print(f"  opens in {wall:.0f} ms (target under 500), with {work:.0f} ms of work")
        screen.tap("Player")
        print(f"  one player's hands are listed in {timed(lambda: screen.tap(screen.labels()[4]))[0]:.0f} ms")
        rows = ui.page.hands
        assert len(rows.data) > FRAMES / 10
        rows.scroll_y = 0.5
        screen.settle()

        def frame():
            rows.scroll_y -= rows.convert_distance_to_scroll(0, PIXELS_A_FRAME)[1]
            EventLoop.idle()

        walls, works = zip(*(timed(frame) for _ in range(FRAMES)), strict=True)
    for name, times in (("a scrolling frame", walls), ("its work", works)):
        median, worst = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"  {name}: median {median:.1f} ms (target under 16.7), 99th percentile {worst:.1f} ms (under 33)")


if __name__ == "__main__":
    window.open_window((1280, 800))
    for hands in map(int, sys.argv[1:] or (300, 3_000)):
        with tempfile.TemporaryDirectory() as folder:
            desk, table = Path(folder), Path(folder, TABLES, "1")
            fill(table, hands)
            print(f"{hands:,} hands")
            report(table)
            serve(table, desk)
            print("The same at the desk")
            report(desk)
