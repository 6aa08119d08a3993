"""Serves the wall display and the players' view, and answers a table that joins by its short code."""

import base64
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from aiohttp import web

from dealerassist.club.checks import MOST_TABLES
from dealerassist.club.season import League
from dealerassist.commands.state import Role
from dealerassist.evening.evening import Evening
from dealerassist.poker.refusals import Refusal
from dealerassist.room.join import Join, derived, invitation, join_secret, short_code
from dealerassist.view.share import TopOfTable, top_of_table
from dealerassist.view.tablets import hand_address
from dealerassist.view.wall import is_over, wall
from dealerassist.web.address import WALL_PORT, Listen
from dealerassist.web.live import LivePage, Parts, link, once_each, text
from dealerassist.web.players_view import hand_parts, no_hand
from dealerassist.web.server import Handler, Server, static
from dealerassist.web.wall_display import SEARCH, wall_parts

# Each holds a connection, and macOS lets a process have only 256 files open.
MOST_VIEWERS = 200


class WallServer:
    """Plain HTTP, since a television cannot be told to trust a certificate. Raises a `Refusal` for a port in use."""

    def __init__(self, evening: Evening, listen: Listen) -> None:
        self._evening = evening
        self._room = room = evening.room
        self._league: League | None = None
        self._standings: TopOfTable | None = None
        self._join: Join | None = None
        self._invitation = ""
        self._server = Server(listen)
        self.port = self._server.listen.port
        # Short, since it is typed with a remote control.
        self._secret = base64.b32encode(bytes.fromhex(derived(room.key, "wall"))[:5]).decode().lower()
        self._viewers, self._own_hand = 0, once_each(hand_parts)
        self._wall = LivePage("Dealer Assist", self._draw_wall, every=0.25, search=SEARCH)
        self._hands: dict[int, LivePage] = {}
        self._look()
        files = {"GET /": self._whole, **{f"GET /{name}": static(name) for name in ("wall.css", "wall.js")}}
        routes = {route: partial(_then_close, handler) for route, handler in files.items()}
        self._server.add(self._secret, {**routes, "GET /now": self._stream})
        room.watchers.append(self._look)

    def close(self) -> None:
        self._room.watchers.remove(self._look)
        self._room.display = self._room.players_view = ""
        self._server.close()

    def _look(self) -> None:
        """On the evening's thread. The server's thread reads only these frozen values."""
        desk, room, table = self._evening.desk, self._room, self._evening.table
        # It is the same league until the books change.
        if (league := self._evening.league(True) if is_over(desk.books) else None) is not self._league:
            self._league, self._standings = league, top_of_table(league) if league else None
        chips = self._evening.settings.value.chips(cash=table.cash)
        in_play = tuple(chip for chip in chips if chip >= (table.chip or 0))
        self._seen = desk.books, desk.keeper.clock, desk.time, in_play, self._standings
        self._table, self._is_linked = table, room.table is not None
        self._number = None if desk.role is Role.DESK else room.table.link.number if room.table else 1
        room.move_to(self._server.listen.reached_at()[0].strip("[]"))
        was, room.display = room.display, self._server.addresses(self._secret)[0]
        room.players_view = hand_address(room.display, self._number) if self._number else ""
        if (join := room.desk.join if room.desk else None) != self._join or room.display != was:
            self._offer(join)

    def _offer(self, join: Join | None) -> None:
        self._server.remove(self._invitation)
        self._join, self._room.short_code = join, ""
        if join is None:
            return
        from dealerassist.room.cipher import encrypt

        path, key = invitation(join_secret(join))

        async def send(_request: web.Request) -> web.Response:
            return web.Response(body=encrypt(key, path, str(join).encode()))

        self._server.add(path, {"GET /": send})
        self._invitation, self._room.short_code = path, short_code(self._server.listen.reached_at()[0], self.port, join)

    async def _whole(self, request: web.Request) -> web.Response:
        return self._page(request).whole()

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        if self._viewers >= MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"{MOST_VIEWERS} screens are watching already.")
        self._viewers += 1
        try:
            return await self._page(request).stream(request)
        finally:
            self._viewers -= 1

    def _page(self, request: web.Request) -> LivePage:
        """A linked table leaves the wall to its desk, and has only its own hand to show."""
        asked = request.query.get("table", str(self._number) if self._is_linked else None)
        if asked is None:
            return self._wall
        if not re.fullmatch("[0-9]{1,3}", asked) or not 1 <= (number := int(asked)) <= MOST_TABLES:
            raise web.HTTPNotFound(text=f"Tables are numbered from 1 to {MOST_TABLES}, as in ?table=1.")
        return self._hands.setdefault(number, LivePage(f"Table {number}", partial(self._draw_hand, number), every=0.1))

    def _draw_wall(self) -> Parts:
        return wall_parts(wall(*self._seen), {*self._room.hands, self._number})

    def _draw_hand(self, number: int) -> Parts:
        parts = self._own_hand(self._table) if number == self._number else self._room.hands.get(number)
        parts = parts or no_hand(
            "This table's screen is not running at the moment."
            if number in self._room.screens
            else "This computer does not run that table. Ask its dealer for the code, under Players' view in the menu."
        )
        to_wall = link("./", "Clock and seats") * (not self._is_linked)
        return parts | {"head": text("club", f"Table {number}", "h1") + parts["head"] + to_wall}


async def _then_close(handler: Handler, request: web.Request) -> web.StreamResponse | None:
    """So that a phone holds one connection, and not one for each file too."""
    if (response := await handler(request)) is not None:
        response.force_close()
    return response


@contextmanager
def wall_beside(evening: Evening, screen: Listen, is_wanted: Callable[[], bool]) -> Iterator[None]:
    """Serves the wall display for as long as it is wanted."""
    room = evening.room

    def look() -> None:
        if not is_wanted():
            opened.close()
        elif not room.display:
            try:
                server = WallServer(evening, screen.beside(WALL_PORT))
            except Refusal:
                # The table matters more than the wall's usual address.
                server = WallServer(evening, screen._replace(port=0))
            opened.enter_context(closing(server))

    with ExitStack() as opened:
        look()
        room.watchers.append(look)
        yield
        room.watchers.remove(look)
