"""Takes the showdown's picture: it reads a camera's frames, in a thread of its own, until one will do."""

import threading
import time
from collections.abc import Callable
from contextlib import closing

from dealerassist.camera.capture import NoPicture, Source
from dealerassist.camera.frames import Frame
from dealerassist.camera.recogniser import Reading, Recogniser
from dealerassist.camera.showdown.tabled import cards_of, tabled
from dealerassist.health import Health, Light
from dealerassist.poker.hand import Hand, Phase

# In seconds from the first frame.
SETTLING = 1.5
"""A clear picture that may lack a hand is taken once it has stayed the same for this long."""
LONGEST = 6.0
"""Time enough to lift a tablet and aim it. Then the fullest picture is taken, however doubtful."""

NO_CAMERA = Health(Light.FAULT, "There is no camera.", "Plug one in, or enter the cards by hand.")
FAILED = Health(Light.FAULT, "The picture could not be read.", "Enter the cards by hand.")


class Shot:
    """When `done`, it holds a `reading` or a `fault`, and no picture."""

    def __init__(self, find_source: Callable[[], Source | None], hand: Hand) -> None:
        """Finding a camera can take seconds, so that is done on the thread too."""
        self.viewfinder: Frame | None = None
        self.reading: Reading | None = None
        self.fault = FAILED
        self._hand = hand
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(find_source,), name="shot", daemon=True)
        self._thread.start()

    @property
    def done(self) -> bool:
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self._stop.set()

    def _run(self, find_source: Callable[[], Source | None]) -> None:
        try:
            if source := find_source():
                self.reading = self._best(source)
            else:
                self.fault = NO_CAMERA
        except NoPicture as fault:
            self.fault = fault.health
        finally:
            self.viewfinder = None

    def _best(self, source: Source) -> Reading | None:
        recogniser, hand = Recogniser(), self._hand
        best, best_score, last_groups = None, (False, 0), None
        began = changed = 0.0
        with closing(source.frames(self._stop)) as frames:
            for self.viewfinder in frames:
                now = time.monotonic()
                reading = recogniser.read(self.viewfinder)
                picture = tabled(reading, hand)
                groups = {frozenset(cards_of(slots)) for slots in picture.groups}
                score = picture.is_certain and bool(picture.hands), sum(not s.in_doubt for s in picture.slots.values())
                if score >= best_score:
                    best, best_score = reading, score
                is_whole = len(picture.hands) >= len(hand.live) and hand.phase is not Phase.STANDBY
                if groups != last_groups:
                    began, changed, last_groups = began or now, now, groups
                elif score[0] and score == best_score and (is_whole or now - changed > SETTLING):
                    break
                if now - began > LONGEST:
                    break
        return best
