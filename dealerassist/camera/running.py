"""A camera that is running: one thread keeps its newest frame, and another reads it."""

import threading
import time
from collections.abc import Callable
from enum import Enum, auto

import cv2

from dealerassist.camera.calibration import Area, Calibration
from dealerassist.camera.capture import FRAME_INTERVAL, OPEN_TIMEOUT, READ_TIMEOUT, Frames, NoPicture, Source, ticks
from dealerassist.camera.frames import Frame
from dealerassist.camera.recogniser import Recogniser
from dealerassist.camera.views import Orders, Resting, View
from dealerassist.camera.watcher import AreaReader, Watcher
from dealerassist.health import Health, Light

RETRY_INTERVAL = 1.0

SPREAD_AREA = Area(0, 0, 900, 500)
HAND_HELD = 1.5
"""How far the index of a card held up to the camera may wander, as a share of its size."""
TASK_LINGER = 2.0
"""Seconds for which a task goes on after its answer was last asked for."""
BLACK = 30

MOVED = Health(Light.FAULT, "The camera has moved, so it is not reading.", "Put it back, or set it up again.")
STOPPED = Health(Light.FAULT, "The camera has stopped reading.", "Restart the app. Nothing will be lost.")
UNLIT = Health(Light.FAULT, "The camera's picture is black.", "Uncover the lens, or turn up the lights.")


class Feed:
    """Keeps the newest frame of a source, in a thread of its own, and reconnects when the source is lost."""

    def __init__(self, source: Source) -> None:
        self._source, self.name = source, source.name
        self._health = Health(Light.WAITING, f"{source.name} is starting.")
        self._frame: Frame | None = None
        self._taken_at = 0.0
        self._fresh = threading.Event()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera-feed", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._fresh.set()
        if self._thread.is_alive():
            self._thread.join(READ_TIMEOUT * 2)

    @property
    def health(self) -> Health:
        # A webcam's driver may block for much longer than a stream's time-out.
        if self._health.light is Light.READY and self.newest is None:
            return Health(Light.FAULT, f"{self.name} has frozen.", "Unplug it and plug it in again.")
        return self._health

    @property
    def newest(self) -> Frame | None:
        """Nothing, in preference to a stale frame."""
        return self._frame if time.monotonic() - self._taken_at < READ_TIMEOUT * 1.5 else None

    def next_frame(self, timeout: float) -> Frame | None:
        """The newest frame that this method has not yet given, waiting for one if need be."""
        if not self._fresh.wait(timeout):
            return None
        self._fresh.clear()
        return self._frame

    def frames(self, stop: threading.Event) -> Frames:
        """A feed is a source too, for a second reader of a camera that is in use."""
        last, since = None, time.monotonic()
        for _ in ticks(stop):
            if (frame := self._frame) is not None and self._taken_at != last:
                last, since = self._taken_at, time.monotonic()
                yield frame
            elif self.health.light is Light.FAULT or time.monotonic() - since > 5 * OPEN_TIMEOUT:
                raise NoPicture(self.health.summary, self.health.remedy)

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                for frame in self._source.frames(self._stop):
                    self._frame, self._taken_at = frame, time.monotonic()
                    self._health = Health(Light.READY, f"{self.name} is on.")
                    self._fresh.set()
            except NoPicture as fault:
                self._health = fault.health
            except cv2.error:
                self._health = Health(Light.FAULT, f"{self.name} sends a picture that cannot be read.")
            self._frame = None
            self._stop.wait(RETRY_INTERVAL)


class Task(Enum):
    """Reading beyond the areas, which is only ever done between hands."""

    SHOWN_CARD = auto()
    SPREAD = auto()


class RunningCamera:
    def __init__(self, source: Source, calibration: Calibration | None, orders: Callable[[], Orders]) -> None:
        self.feed = Feed(source)
        self.calibration = calibration
        self._orders = orders
        self._trouble: Health | None = None
        self._wanted: dict[Task, float] = {}
        self._readers: dict[Task, AreaReader] = {}
        self._findings: dict[Task, tuple[Resting, ...]] = {}
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, post: Callable[[View], object]) -> None:
        self._thread = threading.Thread(target=self._run, args=(post, self._orders().hand), name="camera", daemon=True)
        self._thread.start()
        self.feed.start()

    def close(self) -> None:
        self._stop.set()
        self.feed.close()
        if self._thread:
            self._thread.join(READ_TIMEOUT * 2)

    @property
    def health(self) -> Health:
        if self._thread and not self._thread.is_alive():
            return self._trouble or STOPPED
        health = self.feed.health
        return self._trouble or health if health.light is Light.READY else health

    def findings(self, task: Task) -> tuple[Resting, ...]:
        """The latest answer to a task, which starts now if it is not running."""
        self._wanted[task] = time.monotonic() + TASK_LINGER
        return () if self._orders().in_hand or self.feed.newest is None else self._findings.get(task, ())

    def _run(self, post: Callable[[View], object], hand: int) -> None:
        try:
            recogniser = Recogniser()
        except Exception:  # The errors of onnxruntime share no other base.
            self._trouble = Health(Light.FAULT, "The card recogniser is damaged.", "Install the app again.")
            return
        watcher = Watcher(recogniser, self.calibration, hand)
        while not self._stop.is_set():
            if (frame := self.feed.next_frame(2 * FRAME_INTERVAL)) is None:
                continue
            orders = self._orders()
            if watcher.calibration is not self.calibration:
                watcher, self._readers = Watcher(recogniser, self.calibration, orders.hand), {}
            for view in watcher.look(frame, orders):
                post(view)
            self._do_tasks(recogniser, frame, orders)
            self._trouble = MOVED if watcher.bumped else UNLIT if frame[::16, ::16].max() < BLACK else None

    def _do_tasks(self, recogniser: Recogniser, frame: Frame, orders: Orders) -> None:
        now = time.monotonic()
        tasks = [task for task in Task if self._wanted.get(task, 0) > now and not orders.in_hand]
        self._readers = {task: self._readers.get(task) or self._reader(task, recogniser) for task in tasks}
        self._findings = {
            task: tuple(card for card in reader.look(frame, orders.hand) or () if not card.covered)
            for task, reader in self._readers.items()
        }

    def _reader(self, task: Task, recogniser: Recogniser) -> AreaReader:
        if task is Task.SHOWN_CARD:
            return AreaReader(recogniser, None, None, 0, HAND_HELD)
        return AreaReader(recogniser, self.calibration, SPREAD_AREA, 0)
