"""The camera, as the rest of the app sees it."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from dealerassist.camera.bump import with_landmarks
from dealerassist.camera.calibration import Calibration
from dealerassist.camera.capture import NoPicture, Source, find_cameras, parse_source, snapshot
from dealerassist.camera.follower import CameraFollower
from dealerassist.camera.frames import Frame
from dealerassist.camera.running import RunningCamera, Task
from dealerassist.camera.tablet import TABLET, TabletCamera
from dealerassist.camera.views import View
from dealerassist.health import Health, Light
from dealerassist.poker.cards import DECK, Card, Cards
from dealerassist.poker.refusals import Refusal, Unreadable
from dealerassist.storage.settings_file import SettingsFile
from dealerassist.storage.text import without_password


class CameraSettings(msgspec.Struct, frozen=True):
    format: int = 1
    # As typed, so with any password. A backup leaves that out.
    source: str | None = None
    calibration: Calibration | None = None

    def __post_init__(self) -> None:
        if self.calibration and not _is_sound(self.calibration):
            raise ValueError("not a view of a table")


def camera_settings(data: Path | None, *, reading_only: bool = False) -> SettingsFile[CameraSettings]:
    return SettingsFile(CameraSettings, data, "camera.json", "camera's settings", reading_only=reading_only)


def _is_sound(calibration: Calibration) -> bool:
    matrix = calibration.matrix
    if matrix[2, 2] == 0 or np.linalg.matrix_rank(matrix) < 3:
        return False
    return all(map(calibration.is_ahead, calibration.areas.values()))


OFF = Health(Light.OFF, "No camera is in use.")


class NotStored(Exception):
    """The change is in use, but will not be there after a restart."""


class Candidate(NamedTuple):
    source: str
    name: str
    picture: Frame | None


class Camera:
    def __init__(self, source: str | None, data: Path | None) -> None:
        """With no `source`, the remembered camera is used, if there is one. Raises `Unreadable` for a bad one."""
        self.follower = CameraFollower()
        self.tablet = TabletCamera()
        self.source: str | None = None
        self.showdown_turn = 0
        """How often the dealer has asked for another camera to read the cards with."""
        self._settings = camera_settings(data)
        self._post: Callable[[View], object] | None = None
        self._running: RunningCamera | None = None
        self._idle = OFF
        if source is not None:
            self._open(source)
        elif self._settings.value.source is not None:
            try:
                self._open(self._settings.value.source)
            except Unreadable as refusal:
                self._idle = Health(Light.FAULT, str(refusal), "Choose a camera again.")

    def start(self, post: Callable[[View], object]) -> None:
        self._post = post
        if self._running:
            self._running.start(post)

    def close(self) -> None:
        if self._running:
            self._running.close()
        self._running, self._idle = None, OFF

    @property
    def health(self) -> Health:
        return self._running.health if self._running else self._idle

    @property
    def locked(self) -> bool:
        """During a hand no picture is given out, and nothing beyond the areas is read."""
        return self.follower.orders.in_hand

    @property
    def calibration(self) -> Calibration | None:
        return self._running.calibration if self._running else None

    @property
    def preview(self) -> Frame | None:
        return self._running.feed.newest if self._running and not self.locked else None

    def shown_card(self) -> Card | None:
        """The one card that is being shown to the camera between hands. Never waits, so ask often."""
        cards = self._running.findings(Task.SHOWN_CARD) if self._running else ()
        return cards[0].card if len(cards) == 1 and cards[0].sure else None

    def spread_cards(self) -> Cards:
        """The cards that are surely read around the board between hands, with any duplicates. Never waits."""
        return tuple(card.card for card in self._running.findings(Task.SPREAD) if card.sure) if self._running else ()

    def candidates(self) -> list[Candidate]:
        """A picture from each camera that could be chosen. Takes seconds, so call it away from the screen's thread."""
        running, current = self._running, self.source
        found = [Candidate(current, running.feed.name, self.preview)] if running and current else []
        for text in self._plugged_in():
            if text != current and not self.locked:
                source = self._parse(text)
                with suppress(NoPicture):
                    found.append(Candidate(text, source.name, snapshot(source)))
        return found

    def showdown_source(self) -> Source | None:
        """The camera that takes a showdown's picture. Finding one that is not in use may take seconds."""
        return next(islice(cycle(self._showdown_sources()), self.showdown_turn, None), None)

    def choose(self, source: str | None) -> None:
        """Use this camera from now on, or none. A calibration is kept only for the camera that it was made with."""
        self._check_unlocked()
        if source is None:
            self.close()
            self.source = None
        elif source != self.source:
            self._open(source)
        self._store()

    def calibrate(self, calibration: Calibration | None) -> None:
        self._check_unlocked()
        if self._running:
            self._running.calibration = calibration
            self._store()

    def accept_view(self) -> None:
        """Take the present picture as the calibrated one, when it is the room that has changed and not the camera."""
        frame, calibration = self.preview, self.calibration
        if frame is not None and calibration and calibration.fits(frame):
            self.calibrate(with_landmarks(frame, calibration))

    def watch(self, source: Source, calibration: Calibration | None) -> None:
        """Watch any source of frames, in place of the last."""
        self.close()
        self._running = RunningCamera(source, calibration, lambda: self.follower.orders)
        if self._post:
            self._running.start(self._post)

    def _open(self, text: str) -> None:
        # A restored backup has the calibration without the stream's password, which is then typed again.
        is_same = without_password(text) == without_password(self._settings.value.source or "")
        self.watch(self._parse(text), self._settings.value.calibration if is_same else None)
        self.source = text

    def _showdown_sources(self) -> Iterator[Source]:
        """The likeliest first."""
        running = self._running
        is_working = running is not None and running.feed.health.light is not Light.FAULT
        if running and is_working:
            yield running.feed
        yield from (self._parse(text) for text in self._plugged_in() if text != self.source)
        if running and not is_working:
            yield running.feed

    def _plugged_in(self) -> Iterator[str]:
        if self.tablet.present:
            yield TABLET
        yield from find_cameras()

    def _parse(self, text: str) -> Source:
        return self.tablet if text == TABLET else parse_source(text)

    def _check_unlocked(self) -> None:
        if self.locked:
            raise Refusal("The camera cannot be changed during a hand.")

    def _store(self) -> None:
        self._settings.change(source=self.source, calibration=self.calibration)
        if not self._settings.is_saved:
            raise NotStored(self._settings.trouble)


class DeckCheck:
    """The tally of a deck that is spread under the camera, all at once or a part at a time."""

    def __init__(self) -> None:
        self.read: set[Card] = set()
        self.doubled: set[Card] = set()
        """Seen in two places at once: a card from another deck, or one that the camera takes for its neighbour."""

    def note(self, spread: Cards) -> bool:
        """Count what is in view, and say whether any of it is news."""
        before = len(self.read), len(self.doubled)
        self.read.update(spread)
        self.doubled.update(card for card, count in Counter(spread).items() if count > 1)
        return before != (len(self.read), len(self.doubled))

    @property
    def unread(self) -> Cards:
        return tuple(card for card in DECK if card not in self.read)
