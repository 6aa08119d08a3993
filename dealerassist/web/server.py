"""An HTTP server on a thread of its own. Each site on it lies behind a secret, which is the first part of its path."""

import asyncio
import logging
import secrets
import ssl
import threading
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from aiohttp import web

from dealerassist.poker.refusals import Refusal
from dealerassist.web.address import Listen

Handler = Callable[[web.Request], Awaitable[web.StreamResponse | None]]
Routes = Mapping[str, Handler]
"""By method and what follows the secret: `GET /` is the site's page, and `POST /input` lies beside it."""

REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 100, 300
LARGEST_BODY = 5 << 20

_STATIC = Path(__file__).with_name("static")
# Named here because Windows takes them from its registry, where scripts are often plain text.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/manifest+json"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_log = logging.getLogger(__name__)
# aiohttp quotes a malformed request in its log, secret and all.
_silent_log = logging.Logger("silent", logging.CRITICAL + 1)


def static(name: str | Path) -> Handler:
    """Serves one of the files in `static`, or the file at a whole path."""
    path = _STATIC / name

    async def send(_request: web.Request) -> web.Response:
        return web.Response(body=path.read_bytes(), content_type=_TYPES.get(path.suffix, "image/png"))

    return send


class _RateLimit:
    """How many more requests may be answered now."""

    def __init__(self) -> None:
        self._left, self._when = float(REQUESTS_AT_ONCE), time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left, self._when = min(REQUESTS_AT_ONCE, self._left + (now - self._when) * REQUESTS_A_SECOND), now
        if self._left < 1:
            raise web.HTTPTooManyRequests(text="Too many requests.", headers={"Retry-After": "1"})
        self._left -= 1


class Server:
    """Listens from the moment it is made, or raises a `Refusal`. With no `tls` it speaks plain HTTP."""

    def __init__(self, listen: Listen, tls: ssl.SSLContext | None = None) -> None:
        self._scheme = "https" if tls else "http"
        self._sites: dict[str, tuple[Routes, _RateLimit]] = {}
        # Requests with no secret have a limit of their own, so that they cannot use up the dealer's.
        self._strangers_limit = _RateLimit()
        app = web.Application(client_max_size=LARGEST_BODY)
        app.router.add_route("*", "/{path:.*}", self._answer)
        app.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(
            app, access_log=None, logger=_silent_log, shutdown_timeout=0.02, handler_cancellation=True
        )
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._keep_running, name="web", daemon=True)
        self._thread.start()
        self._run(self._runner.setup())
        try:
            self._run(web.TCPSite(self._runner, listen.host, listen.port, ssl_context=tls).start())
        except (OSError, UnicodeError) as error:
            self.close()
            cause = str(getattr(error, "strerror", error)).rpartition("): ")[2]
            raise Refusal(f"Cannot listen on {listen.host}:{listen.port}: {cause}.") from None
        self.listen = listen._replace(port=self._runner.addresses[0][1])

    def add(self, secret: str, routes: Routes) -> None:
        self._sites = {**self._sites, secret: (routes, _RateLimit())}

    def remove(self, secret: str) -> None:
        self._sites = {other: site for other, site in self._sites.items() if other != secret}

    def addresses(self, secret: str) -> list[str]:
        """Where a browser finds a site, the likeliest first."""
        return [f"{self._scheme}://{host}:{self.listen.port}/{secret}/" for host in self.listen.reached_at()]

    def close(self) -> None:
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def _keep_running(self) -> None:
        # The runner cancels what is left, and closes the loop.
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.get_loop().run_forever()

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _answer(self, request: web.Request) -> web.StreamResponse:
        given, slash, rest = request.match_info["path"].partition("/")
        sites = (site for secret, site in self._sites.items() if _is_same(secret, given))
        routes, limit = next(sites, ({}, self._strangers_limit))
        limit.spend()
        if routes and not slash:
            raise web.HTTPFound(f"/{given}/")
        if not (handler := routes.get(route := f"{request.method} /{rest}")):
            raise web.HTTPNotFound(text="There is nothing at this address. Scan the code again.")
        if request.method != "GET" and _is_from_another_site(request):
            raise web.HTTPForbidden(text="Only the page itself may post here.")
        try:
            response = await handler(request)
            return web.Response(status=204) if response is None else response
        except (web.HTTPException, ConnectionError):
            raise
        except Exception:
            _log.exception("%s failed", route)
            raise


def _is_same(secret: str, given: str) -> bool:
    return secrets.compare_digest(secret.encode(), given.encode(errors="replace"))


def _is_from_another_site(request: web.Request) -> bool:
    origin, relation = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site", "same-origin")
    return relation != "same-origin" or (origin is not None and urlsplit(origin).netloc != request.host)


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
