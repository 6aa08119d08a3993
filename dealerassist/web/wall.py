"""Serves the wall display, and answers a table that joins by its short code."""

import base64
from collections.abc import Callable

from aiohttp import web

from dealerassist.evening.desks import Desk
from dealerassist.evening.room import Room
from dealerassist.room import short_code
from dealerassist.room.join import Join, derived
from dealerassist.view.wall import Wall, wall
from dealerassist.web import wall_page
from dealerassist.web.address import Listen
from dealerassist.web.server import Handler, Server, static


class WallServer:
    """Plain HTTP, since a television cannot be told to trust a certificate. Raises a `Refusal` for a port in use."""

    def __init__(self, room: Room, desk: Callable[[], Desk], listen: Listen) -> None:
        self._room, self._desk = room, desk
        self._join: Join | None = None
        self._server = Server(listen)
        self.port = self._server.listen.port
        # Short, since it is typed with a remote control.
        secret = base64.b32encode(bytes.fromhex(derived(room.key, "wall"))[:5]).decode().lower()
        self._look()
        routes = {"GET /": self._html(wall_page.whole_page), "GET /now": self._html(wall_page.contents)}
        self._server.add(secret, routes | {f"GET /{name}": static(name) for name in ("wall.css", "wall.js")})
        room.display = self._server.addresses(secret)[0]
        room.watchers.append(self._look)

    def close(self) -> None:
        self._room.watchers.remove(self._look)
        self._room.display = ""
        self._server.close()

    def _look(self) -> None:
        """On the evening's thread. The server's thread reads only these frozen values."""
        desk, room = self._desk(), self._room
        self._seen = desk.books, desk.keeper.clock, desk.time
        if (join := room.desk.join if room.desk else None) != self._join:
            self._offer(join)

    def _offer(self, join: Join | None) -> None:
        async def send(_request: web.Request) -> web.Response:
            return web.Response(text=str(join))

        if self._join:
            self._server.remove(short_code.secret(self._join))
        if join:
            self._server.add(short_code.secret(join), {"GET /": send})
        host = self._server.listen.reached_at()[0]
        self._join, self._room.short_code = join, short_code.short_code(host, self.port, join) if join else ""

    def _html(self, write: Callable[[Wall], str]) -> Handler:
        async def send(_request: web.Request) -> web.Response:
            return web.Response(text=write(wall(*self._seen)), content_type="text/html")

        return send
