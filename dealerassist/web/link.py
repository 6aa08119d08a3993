"""One browser's connection: a response that never ends, because Safari gives a self-signed site no WebSocket."""

import asyncio
import struct
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from dealerassist.web.changes import Changes, Drawing
from dealerassist.web.messages import Element, PageMessage, Update

# The page takes a silence as long as four of these for a lost link.
_HEARTBEAT_SECONDS = 0.4
# No frame is sent while the page has this many bytes still to paint. It then gets the newest, and none in between.
_MOST_UNPAINTED = 300_000
_MOST_WAITING = 32
_LENGTHS = struct.Struct(">II")
_HEARTBEAT = _LENGTHS.pack(0, 0)


class Snapshot(NamedTuple):
    """The whole screen at one moment."""

    number: int = 0
    drawing: Drawing = Drawing()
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
        self._changes = Changes()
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
        async def put(packet: bytes) -> None:
            self._bytes_sent += len(packet)
            await write(packet)

        while self._waiting or not self.is_over:
            self._has_work.clear()
            if self._waiting:
                await put(self._waiting.popleft())
            elif self._is_frame_due():
                last, self._sent = self._sent, self._newest
                update = asyncio.ensure_future(asyncio.to_thread(self._update, last, self._sent))
                # A page that gave up on a slow first frame would only ask for it again.
                while not (await asyncio.wait([update], timeout=_HEARTBEAT_SECONDS))[0]:
                    await put(_HEARTBEAT)
                await put(update.result())
            else:
                await put(_HEARTBEAT)
            if not (self._waiting or self._is_frame_due()):
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_work.wait(), _HEARTBEAT_SECONDS)

    def _is_frame_due(self) -> bool:
        return self._newest is not self._sent and self._bytes_sent - self._bytes_painted < _MOST_UNPAINTED

    def _update(self, last: Snapshot, now: Snapshot) -> bytes:
        redraw, images = (None, b"") if now.drawing == last.drawing else self._changes.to(now.drawing)
        known, order = set(last.elements), [element.key for element in now.elements]
        update = Update(
            now.number,
            now.answered,
            redraw,
            changed=[element for element in now.elements if element not in known],
            order=None if order == [element.key for element in last.elements] else order,
            caption=None if now.caption == last.caption else now.caption,
        )
        return _packet(update, images)

    def _wake(self) -> None:
        if not self.is_over:
            self._loop.call_soon_threadsafe(self._has_work.set)


def _packet(message: PageMessage, body: bytes) -> bytes:
    head = msgspec.json.encode(message)
    return _LENGTHS.pack(len(head), len(body)) + head + body
