"""The camera, as the rest of the app sees it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from dealerassist.camera.bump import with_landmarks
from dealerassist.camera.calibration import Calibration
from dealerassist.camera.capture import NoPicture, Source, find_cameras, parse_source, snapshot
from dealerassist.camera.follower import CameraFollower
from dealerassist.camera.frames import Frame
from dealerassist.camera.settings import camera_settings
from dealerassist.camera.tablet import TABLET, TabletCamera
from dealerassist.camera.views import View
from dealerassist.camera.watched import Task, WatchedSource
from dealerassist.health import Health, Light
from dealerassist.poker.cards import Card, Cards
from dealerassist.poker.refusals import Refusal, Unreadable
from dealerassist.storage.passwords import without_password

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
        self._watched: WatchedSource | None = None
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
        if self._watched:
            self._watched.start(post)

    def close(self) -> None:
        if self._watched:
            self._watched.close()
        self._watched, self._idle = None, OFF

    @property
    def health(self) -> Health:
        return self._watched.health if self._watched else self._idle

    @property
    def locked(self) -> bool:
        """During a hand no picture is given out, and nothing beyond the areas is read."""
        return self.follower.orders.in_hand

    @property
    def calibration(self) -> Calibration | None:
        return self._watched.calibration if self._watched else None

    @property
    def preview(self) -> Frame | None:
        return self._watched.feed.newest if self._watched and not self.locked else None

    def shown_card(self) -> Card | None:
        """The one card that is being shown to the camera between hands. Never waits, so ask often."""
        cards = self._watched.findings(Task.SHOWN_CARD) if self._watched else ()
        return cards[0].card if len(cards) == 1 and cards[0].sure else None

    def spread_cards(self) -> Cards:
        """The cards that are surely read around the board between hands, with any duplicates. Never waits."""
        return tuple(card.card for card in self._watched.findings(Task.SPREAD) if card.sure) if self._watched else ()

    def candidates(self) -> list[Candidate]:
        """A picture from each camera that could be chosen. Takes seconds, so call it away from the screen's thread."""
        watched, current = self._watched, self.source
        found = [Candidate(current, watched.feed.name, self.preview)] if watched and current else []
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
        if self._watched:
            self._watched.calibration = calibration
            self._store()

    def accept_view(self) -> None:
        """Take the present picture as the calibrated one, when it is the room that has changed and not the camera."""
        frame, calibration = self.preview, self.calibration
        if frame is not None and calibration and calibration.fits(frame):
            self.calibrate(with_landmarks(frame, calibration))

    def watch(self, source: Source, calibration: Calibration | None) -> None:
        """Watch any source of frames, in place of the last."""
        self.close()
        self._watched = WatchedSource(source, calibration, lambda: self.follower.orders)
        if self._post:
            self._watched.start(self._post)

    def _open(self, text: str) -> None:
        # A restored backup has the calibration without the stream's password, which is then typed again.
        is_same = without_password(text) == without_password(self._settings.value.source or "")
        self.watch(self._parse(text), self._settings.value.calibration if is_same else None)
        self.source = text

    def _showdown_sources(self) -> Iterator[Source]:
        """The likeliest first."""
        watched = self._watched
        is_working = watched is not None and watched.feed.health.light is not Light.FAULT
        if watched and is_working:
            yield watched.feed
        yield from (self._parse(text) for text in self._plugged_in() if text != self.source)
        if watched and not is_working:
            yield watched.feed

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
