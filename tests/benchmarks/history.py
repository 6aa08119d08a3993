"""Opening and scrolling the history of ten long nights' hands, all in one evening."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from dealerassist.session.rig import Rig
from dealerassist.session.session import Session
from dealerassist.storage.journal import Journal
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
    with closing(Journal(data)) as journal:
        dealer = Dealer(Session(journal))("blinds 100 200; " + "; ".join(f"sit {seat}" for seat in range(1, 10)))
        for _ in range(hands):
            dealer("deal; raise 500; call; round-done; board Kd 8c 8h; bet 600; fold")


def measure(hands):
    """Milliseconds to open the page, then the median and 99th percentile of a scrolling frame."""
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder), hands)
        with (
            closing(Rig(Path(folder))) as rig,
            closing(Voice(None, speaker=InstantSpeaker())) as voice,
            app.running(rig, voice) as ui,
        ):
            screen = Driver(ui, folder)
            screen.settle()
            began = time.perf_counter()
            rows = screen.open(HistoryPage(ui)).hands
            opening = time.perf_counter() - began
            rows.scroll_y, frames = 0.5, []
            screen.settle()
            for _ in range(FRAMES):
                began = time.perf_counter()
                rows.scroll_y -= rows.convert_distance_to_scroll(0, PIXELS_A_FRAME)[1]
                EventLoop.idle()
                frames.append(1000 * (time.perf_counter() - began))
    return 1000 * opening, statistics.median(frames), statistics.quantiles(frames, n=100)[-1]


if __name__ == "__main__":
    window.open_window((1280, 800))
    for hands in (300, 3_000):
        opening, median, worst = measure(hands)
        print(f"{hands:>5} hands: opens in {opening:.0f} ms (target under 500)")
        print(
            f"{'':>12} a scrolling frame takes {median:.1f} ms (target under 16.7), {worst:.1f} ms at the 99th percentile (under 33)"
        )
