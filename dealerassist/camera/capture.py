"""Where frames come from: a camera, a stream, a video file or a still image."""

import math
import mimetypes
import os
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import ClassVar, Protocol
from urllib.parse import urlsplit

import cv2

from dealerassist.camera.frames import Frame, shrink
from dealerassist.camera.recogniser.photographs import TooLarge, open_photograph
from dealerassist.health import Health, Light
from dealerassist.poker.refusals import Unreadable
from dealerassist.storage.text import without_password

FRAME_INTERVAL = 0.1
OPEN_TIMEOUT = 3.0
READ_TIMEOUT = 2.0
LONGEST_SIDE = 3840
MOST_DEVICES = 64
STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
VIDEO_NODES = Path("/sys/class/video4linux")
# Any other bus holds a board's own codecs and ribbon-camera receivers, from which OpenCV gets no picture.
_CAMERA_BUSES = ("usb", "pci")
_AT_ONCE, _PAUSE = 0.001, 0.01
# Left alone, most webcams give 640x480, and USB 2 carries full HD only when it is compressed.
# Linux needs the compression before the size, and Windows forgets it when the size is set.
_COMPRESSION = cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")
_WEBCAM_SETTINGS = _COMPRESSION, (cv2.CAP_PROP_FRAME_WIDTH, 1920), (cv2.CAP_PROP_FRAME_HEIGHT, 1080), _COMPRESSION

# A lost camera is reported once, in plain words, and not by FFmpeg at every retry.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

Frames = Generator[Frame, None, None]


class NoPicture(Exception):
    """The source gives no frames just now. It may on another try."""

    def __init__(self, summary: str, remedy: str) -> None:
        super().__init__(summary)
        self.health = Health(Light.FAULT, summary, remedy)


class Source(Protocol):
    @property
    def name(self) -> str:
        """For the screen, so never with a password in it."""

    def frames(self, stop: threading.Event) -> Frames:
        """The newest frame every `FRAME_INTERVAL`, until `stop` is set or `NoPicture` is raised."""


def parse_source(text: str) -> Source:
    """A camera's number, a stream's address or a file's path. A camera may be absent for now, but a file may not."""
    text = text.strip()
    if text.isascii() and text.isdigit():
        if len(text) > 3 or int(text) >= MOST_DEVICES:
            raise Unreadable(f"Cameras are numbered from 0 to {MOST_DEVICES - 1}, so there is no camera {text[:20]}.")
        return Webcam(int(text))
    if "://" in text:
        return Stream(text)
    if text.startswith(("/dev/video", "/dev/v4l/")):
        return Webcam(text)
    return _file(Path(text).expanduser())


class Webcam:
    """A USB or built-in camera."""

    _locks: ClassVar[dict[int | str, threading.Lock]] = {}

    def __init__(self, index: int | str) -> None:
        self._index = index
        self._lock = self._locks.setdefault(index, threading.Lock())
        self.name = f"Camera {index}"

    @property
    def in_use(self) -> bool:
        return self._lock.locked()

    def frames(self, stop: threading.Event) -> Frames:
        # On Windows, opening a camera a second time ends the capture that is using it.
        if not self._lock.acquire(timeout=OPEN_TIMEOUT):
            raise NoPicture(f"{self.name} is busy.", "Try again in a moment.")
        try:
            yield from self._frames(stop)
        finally:
            self._lock.release()

    def _frames(self, stop: threading.Event) -> Frames:
        # Windows' default backend can take many seconds to open a camera.
        backend = {"win32": cv2.CAP_DSHOW, "linux": cv2.CAP_V4L2}.get(sys.platform, cv2.CAP_ANY)
        with _releasing(cv2.VideoCapture(self._index, backend)) as capture:
            if not capture.isOpened():
                raise NoPicture(f"{self.name} cannot be opened.", self._remedy())
            for setting in _WEBCAM_SETTINGS:
                capture.set(*setting)
            yield from _live(capture, stop, NoPicture(f"{self.name} has stopped.", "Check its cable."))

    def _remedy(self) -> str:
        node = Path(self._index if isinstance(self._index, str) else f"/dev/video{self._index}")
        if node.exists() and not os.access(node, os.R_OK | os.W_OK):
            return "This user may not use it. Run: sudo usermod -aG video $USER, then log in again."
        return "Plug it in, close any other app that uses it, and allow the camera in the privacy settings."


class Stream:
    """A phone or a network camera."""

    def __init__(self, address: str) -> None:
        try:
            parts = urlsplit(address)
            usable = parts.scheme in STREAM_SCHEMES and bool(parts.hostname) and parts.port != 0
        except ValueError:
            usable = False
        if not usable or not address.isprintable():
            raise Unreadable("That is not a stream's address. It should look like http://192.168.1.20:8080/video.")
        self._address = parts.geturl()
        self.name = f"The stream from {parts.hostname}"

    def frames(self, stop: threading.Event) -> Frames:
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, int(OPEN_TIMEOUT * 1000)]
        limits += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, int(READ_TIMEOUT * 1000)]
        remedy = "Check that the phone's camera app is running, and on the same network as this tablet."
        with _releasing(cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, limits)) as capture:
            if not capture.isOpened():
                raise NoPicture(f"{self.name} does not answer.", remedy)
            yield from _live(capture, stop, NoPicture(f"{self.name} has stopped.", remedy))


class Video:
    """Plays in real time, and then its last frame stays in view."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self.name = path.name

    def frames(self, stop: threading.Event) -> Frames:
        frame: Frame | None = None
        with _releasing(cv2.VideoCapture(str(self._path), cv2.CAP_FFMPEG)) as capture:
            rate = capture.get(cv2.CAP_PROP_FPS)
            rate = rate if 0 < rate < 1000 else 25.0
            start, decoded = time.monotonic(), 0
            for _ in ticks(stop):
                while decoded <= (time.monotonic() - start) * rate and not stop.is_set():
                    found, following = capture.read()
                    if not found:
                        break
                    frame, decoded = following, decoded + 1
                if frame is None:
                    raise NoPicture(f"{self.name} is not a picture or a video that can be read.", "Choose another.")
                yield frame


class Still:
    def __init__(self, frame: Frame, name: str) -> None:
        self.frame, self.name = frame, name

    def frames(self, stop: threading.Event) -> Frames:
        return (self.frame for _ in ticks(stop))


def ticks(stop: threading.Event) -> Iterator[None]:
    """At once and then every `FRAME_INTERVAL`, skipping any that were missed."""
    start = time.monotonic()
    while not stop.is_set():
        yield None
        stop.wait(FRAME_INTERVAL - math.fmod(time.monotonic() - start, FRAME_INTERVAL))


def snapshot(source: Source) -> Frame:
    """One frame, taken after a camera has had a moment to set its exposure."""
    with closing(source.frames(threading.Event())) as frames:
        return next(islice(frames, 4 if isinstance(source, Webcam) else 0, None))


def probe(text: str) -> Health:
    """Whether this source gives a picture. Blocks for up to a few seconds."""
    try:
        source = parse_source(text)
        if isinstance(source, Webcam) and source.in_use:
            return Health(Light.READY, f"{source.name} is in use.")
        height, width = snapshot(source).shape[:2]
    except Unreadable as refusal:
        return Health(Light.FAULT, str(refusal), "Choose another camera.")
    except NoPicture as fault:
        return fault.health
    return Health(Light.READY, f"{source.name} gives a picture of {width} by {height}.")


def find_cameras() -> list[str]:
    """The numbers of the cameras that are plugged in."""
    if sys.platform != "linux":
        return [str(index) for index in range(4) if probe(str(index)).light is Light.READY]
    numbers = (node.name.removeprefix("video") for node in VIDEO_NODES.glob("video*") if _is_camera(node))
    return sorted(numbers, key=int)


def _is_camera(node: Path) -> bool:
    """A webcam has a second node, for metadata, whose own index is not 0. A virtual camera is on no bus."""
    bus = node / "device/subsystem"
    return (node / "index").read_text().strip() == "0" and (not bus.exists() or bus.resolve().name in _CAMERA_BUSES)


def _file(path: Path) -> Source:
    if not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises for a name that is too long.)
        # It may be a stream's address that was typed without its beginning.
        shown = without_password(f"://{path}").removeprefix("://")[:200]
        raise Unreadable(f"There is no camera, picture or video called {shown!r}.")
    kind = (mimetypes.guess_type(path.name)[0] or "").partition("/")[0]
    # FFmpeg would play a text file, as a film of its letters.
    if kind == "text":
        raise Unreadable(f"{path.name} is not a picture or a video that can be read.")
    try:
        still = Still(shrink(open_photograph(path), LONGEST_SIDE), path.name)
    except Unreadable as refusal:
        if kind == "image" or isinstance(refusal, TooLarge):
            raise Unreadable(f"{path.name}: {refusal}") from None
    else:
        # A bare MJPEG recording starts as a photograph does.
        if path.suffix.lower() not in (".mjpg", ".mjpeg"):
            return still
    video = Video(path)
    try:
        snapshot(video)
    except NoPicture as fault:
        raise Unreadable(str(fault)) from None
    return video


def _live(capture: cv2.VideoCapture, stop: threading.Event, lost: NoPicture) -> Frames:
    """Every frame is taken, or a backlog would build up, but only those that are due are converted."""
    due = 0.0
    while not stop.is_set():
        asked = time.perf_counter()
        if not capture.grab():
            raise lost
        if (now := time.perf_counter()) >= due:
            found, frame = capture.retrieve()
            if found:
                due = max(due + FRAME_INTERVAL, now + FRAME_INTERVAL * 0.7)
                yield frame
        elif now - asked < _AT_ONCE:
            # Windows does not wait for a new frame, so this loop would take a whole core.
            stop.wait(_PAUSE)


@contextmanager
def _releasing(capture: cv2.VideoCapture) -> Iterator[cv2.VideoCapture]:
    try:
        yield capture
    finally:
        capture.release()


def scan(source: Source, stop: threading.Event, seen: Callable[[Frame], object]) -> str:
    """The first code's text, or nothing if it is stopped first. Raises `NoPicture`."""
    detector = cv2.QRCodeDetectorAruco()
    with closing(source.frames(stop)) as frames:
        for frame in frames:
            seen(frame)
            if text := detector.detectAndDecode(frame)[0]:
                return text
    return ""
