"""What a served screen answers over HTTP. It runs on the server's thread, and leaves all else to the app's."""

import shutil
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

import msgspec
from aiohttp import web

from dealerassist.storage.files import safe_name
from dealerassist.web.link import BrowserLink
from dealerassist.web.messages import Batch, Disconnected, Displaced, Hello, Input, Upload
from dealerassist.web.server import Routes, static

Decoded = TypeVar("Decoded")

LARGEST_UPLOAD = 100 << 20

_SCRIPTS = ("screen", "link", "picture", "marks", "input", "devices", "capture", "giving", "safari")
_FILES = ("screen.css", "manifest.json", *(f"{name}.js" for name in _SCRIPTS))
_LONGEST_INBOX = 500


class ScreenSite:
    """Only the newest browser has a link. Its inputs wait in `inbox`, each once, and `wake` says that one has come."""

    def __init__(self, scratch: Path, wake: Callable[[], object], sinks: Mapping[str, Callable[[bytes], object]]):
        """`sinks` take what the tablet's devices send, by name. Files on their way up or down lie in `scratch`."""
        self.inbox: deque[tuple[BrowserLink, Input]] = deque()
        self.download = scratch / "download"
        self._uploads, self._wake = scratch / "uploads", wake
        self._link: BrowserLink | None = None
        self._page: str | None = None
        self.routes: Routes = {
            "GET /": static("screen.html"),
            "GET /icon.png": static(Path(str(files("dealerassist.ui") / "icon.png"))),
            **{f"GET /{name}": static(name) for name in _FILES},
            "POST /connect": self._connect,
            "POST /input": self._input,
            "POST /painted": self._painted,
            "POST /upload": self._upload,
            "POST /download": self._download,
            **{f"POST /{name}": partial(self._from_device, sink) for name, sink in sinks.items()},
        }

    def displace(self) -> None:
        """Tell the browser that it no longer has the screen. It will not get it back without asking."""
        self._page = ""
        if self._link:
            self._link.end(Displaced())

    async def _connect(self, request: web.Request) -> web.StreamResponse:
        hello = await _decoded(request, Hello)
        if not hello.takes_over and self._page not in (None, hello.page):
            raise web.HTTPConflict(text="Another browser has the screen.")
        self.displace()
        link = self._link = BrowserLink(hello.link)
        self._page = hello.page
        self._enqueue(link, hello)
        try:
            response = web.StreamResponse(headers={"Content-Type": "application/octet-stream"})
            await response.prepare(request)
            await link.stream(response.write)
        finally:
            link.is_over = True
            self._enqueue(link, Disconnected())
        return response

    async def _input(self, request: web.Request) -> None:
        batch, link = await _decoded(request, Batch), self._link_of(request)
        if batch.before > link.received:
            raise web.HTTPBadRequest(text="Earlier inputs are missing.")
        if len(self.inbox) > _LONGEST_INBOX:
            raise web.HTTPTooManyRequests(text="Too many inputs are waiting.")
        # A browser sends a request again by itself when a connection breaks under it.
        for each in batch.inputs[link.received - batch.before :]:
            link.received += 1
            self._enqueue(link, each)

    async def _painted(self, request: web.Request) -> None:
        self._link_of(request).painted(await _decoded(request, int))

    async def _from_device(self, sink: Callable[[bytes], object], request: web.Request) -> None:
        self._link_of(request)
        sink(await request.read())

    async def _upload(self, request: web.Request) -> None:
        link, size = self._link_of(request), request.content_length
        if size is None or size > LARGEST_UPLOAD or "Content-Encoding" in request.headers:
            limit = f"A file may be {LARGEST_UPLOAD >> 20} MB at most."
            raise web.HTTPRequestEntityTooLarge(LARGEST_UPLOAD, size or 0, text=limit)
        path = self._uploads / (safe_name(request.query.get("name", "")[-60:]) or "file")
        shutil.rmtree(self._uploads, ignore_errors=True)
        try:
            self._uploads.mkdir()
            with path.open("wb") as file:
                async for piece in request.content.iter_any():
                    file.write(piece)
        except OSError as error:
            raise web.HTTPInsufficientStorage(text=f"The file could not be kept: {error.strerror}.") from None
        self._enqueue(link, Upload(path))

    async def _download(self, request: web.Request) -> web.StreamResponse:
        self._link_of(request)
        return web.FileResponse(self.download)

    def _link_of(self, request: web.Request) -> BrowserLink:
        """Whatever was sent on a link that has since been given up, however late it comes, does nothing."""
        if not self._link or self._link.is_over or self._link.name != request.query.get("link"):
            raise web.HTTPGone(text="That link has ended.")
        return self._link

    def _enqueue(self, link: BrowserLink, what: Input) -> None:
        self.inbox.append((link, what))
        self._wake()


async def _decoded(request: web.Request, kind: type[Decoded]) -> Decoded:
    try:
        return msgspec.json.decode(await request.read(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise web.HTTPBadRequest(text=str(error)) from None
