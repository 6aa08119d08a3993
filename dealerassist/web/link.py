"""One browser's connection: a response that never ends, because Safari gives a self-signed site no WebSocket."""

import asyncio
import struct
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray

from dealerassist.web.messages import Element, PageMessage, Update

# The page takes a silence as long as four of these for a lost link.
_HEARTBEAT_SECONDS = 0.4
# No frame is sent while the page has this many bytes still to paint. It then gets the newest, and none in between.
_MOST_UNPAINTED = 300_000
_MOST_WAITING = 32
_LENGTHS = struct.Struct(">II")
_HEARTBEAT = _LENGTHS.pack(0, 0)

# A whole number of JPEG's blocks, so that no tile bleeds into the one that it is packed beside.
SIDE = 16
_TILES_ACROSS = 64
_JPEG = (
    *(cv2.IMWRITE_JPEG_QUALITY, 80),
    *(cv2.IMWRITE_JPEG_OPTIMIZE, 1),
    # Colour at full resolution keeps red pips and gold lettering sharp.
    *(cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444),
)


class Snapshot(NamedTuple):
    """The whole screen at one moment."""

    number: int = 0
    size: tuple[int, int] = (0, 0)
    pixels: bytes = b""
    elements: tuple[Element, ...] = ()
    caption: str | None = None
    answered: int = 0


class BrowserLink:
    """Made on the server's thread. `show`, `send` and `end` may be called from any, and never wait for the browser."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.received = 0
        self.is_over = False
        self._loop, self._has_work = asyncio.get_running_loop(), asyncio.Event()
        self._waiting: deque[bytes] = deque(maxlen=_MOST_WAITING)
        self._newest = self._sent = Snapshot()
        self._tiles = Tiles()
        self._bytes_sent = self._bytes_painted = 0

    def show(self, snapshot: Snapshot) -> None:
        self._newest = snapshot
        self._wake()

    def send(self, message: PageMessage, body: bytes = b"") -> None:
        self._waiting.append(_packet(message, body))
        self._wake()

    def end(self, last_message: PageMessage) -> None:
        self.send(last_message)
        self.is_over = True

    def painted(self, count: int) -> None:
        self._bytes_painted = max(self._bytes_painted, count)
        self._has_work.set()

    async def stream(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        while self._waiting or not self.is_over:
            self._has_work.clear()
            packet = await self._next_packet()
            self._bytes_sent += len(packet)
            await write(packet)
            if not (self._waiting or self._is_frame_due()):
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_work.wait(), _HEARTBEAT_SECONDS)

    def _is_frame_due(self) -> bool:
        return self._newest is not self._sent and self._bytes_sent - self._bytes_painted < _MOST_UNPAINTED

    async def _next_packet(self) -> bytes:
        if self._waiting:
            return self._waiting.popleft()
        if self._is_frame_due():
            last, self._sent = self._sent, self._newest
            return await asyncio.to_thread(self._update, last, self._sent)
        return _HEARTBEAT

    def _update(self, last: Snapshot, now: Snapshot) -> bytes:
        tiles, jpeg = ([], b"") if now.pixels is last.pixels else self._tiles.changes(now.pixels, now.size)
        known, order = set(last.elements), [element.key for element in now.elements]
        update = Update(
            now.number,
            now.size,
            now.answered,
            tiles,
            changed=[element for element in now.elements if element not in known],
            order=None if order == [element.key for element in last.elements] else order,
            caption=None if now.caption == last.caption else now.caption,
        )
        return _packet(update, jpeg)

    def _wake(self) -> None:
        if not self.is_over:
            self._loop.call_soon_threadsafe(self._has_work.set)


class Tiles:
    """Finds the tiles that the browser has not yet been sent. They are numbered along the rows, from the top left."""

    def __init__(self) -> None:
        self._last: NDArray[np.uint32] = np.empty(0, np.uint32)
        self._size = (0, 0)

    def changes(self, pixels: bytes, size: tuple[int, int]) -> tuple[list[tuple[int, int]], bytes]:
        """The first tile and length of each changed run, and a JPEG of them. `pixels` is RGBA from the bottom up."""
        width, height = size
        picture = np.frombuffer(pixels, np.uint32).reshape(height, width)[::-1]
        picture = np.pad(picture, ((0, -height % SIDE), (0, -width % SIDE)), "edge")
        rows, columns = len(picture) // SIDE, picture.shape[1] // SIDE
        differs = picture != self._last if size == self._size else np.ones(picture.shape, bool)
        self._last, self._size = picture, size
        changed = differs.reshape(rows, SIDE, -1).any(axis=1).reshape(rows, columns, SIDE).any(axis=2)
        if not changed.any():
            return [], b""
        edges = np.flatnonzero(np.diff(changed.ravel(), prepend=False, append=False)).tolist()
        runs = [(first, end - first) for first, end in zip(edges[::2], edges[1::2], strict=True)]
        return runs, _as_jpeg(picture.reshape(rows, SIDE, columns, SIDE).swapaxes(1, 2)[changed])


def _as_jpeg(tiles: NDArray[np.uint32]) -> bytes:
    across = min(len(tiles), _TILES_ACROSS)
    tiles = np.pad(tiles, ((0, -len(tiles) % across), (0, 0), (0, 0)))
    sheet = tiles.reshape(-1, across, SIDE, SIDE).swapaxes(1, 2).reshape(-1, across * SIDE, 1)
    return cv2.imencode(".jpg", cv2.cvtColor(sheet.view(np.uint8), cv2.COLOR_RGBA2BGR), _JPEG)[1].tobytes()


def _packet(message: PageMessage, body: bytes) -> bytes:
    head = msgspec.json.encode(message)
    return _LENGTHS.pack(len(head), len(body)) + head + body
