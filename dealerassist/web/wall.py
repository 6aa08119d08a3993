"""Serves the wall display, and answers a table that joins by its short code."""

import base64
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from html import escape

from aiohttp import web

from dealerassist.club.season import League
from dealerassist.evening.evening import Evening
from dealerassist.poker.refusals import Refusal
from dealerassist.room.join import Join, derived, invitation, join_secret, short_code
from dealerassist.view.share import TopOfTable, top_of_table
from dealerassist.view.wall import Wall, WallLine, is_over, wall
from dealerassist.web.address import WALL_PORT, Listen
from dealerassist.web.server import Handler, Server, static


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
        self._look()
        routes = {"GET /": self._html(whole_page), "GET /now": self._html(contents)}
        self._server.add(self._secret, routes | {f"GET /{name}": static(name) for name in ("wall.css", "wall.js")})
        room.watchers.append(self._look)

    def close(self) -> None:
        self._room.watchers.remove(self._look)
        self._room.display = ""
        self._server.close()

    def _look(self) -> None:
        """On the evening's thread. The server's thread reads only these frozen values."""
        desk, room = self._evening.desk, self._room
        # It is the same league until the books change.
        if (league := self._evening.league(True) if is_over(desk.books) else None) is not self._league:
            self._league, self._standings = league, top_of_table(league) if league else None
        self._seen = desk.books, desk.keeper.clock, desk.time, self._standings
        room.move_to(self._server.listen.reached_at()[0].strip("[]"))
        was, room.display = room.display, self._server.addresses(self._secret)[0]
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

    def _html(self, write: Callable[[Wall], str]) -> Handler:
        async def send(_request: web.Request) -> web.Response:
            return web.Response(text=write(wall(*self._seen)), content_type="text/html")

        return send


_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Dealer Assist</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="wall.css">
<main id="wall">{}</main>
<p id="lost" role="alert" hidden>The desk is out of reach, so this may be out of date.</p>
<script src="wall.js"></script>
</html>
"""


def whole_page(wall: Wall) -> str:
    return _PAGE.format(contents(wall))


def contents(wall: Wall) -> str:
    clock = _part(
        "clock",
        _text("h1", "heading", wall.heading),
        _text("p", "time", wall.time),
        _text("p", "blinds long" if len(wall.blinds) > 15 else "blinds", wall.blinds),
        _text("p", "ante", wall.ante),
        _text("p", "notice", wall.notice),
    )
    figures, prizes = _list("figures", "", wall.figures), _list("prizes", "Prizes", wall.prizes)
    if wall.standings:
        return _part("over", _part("tonight", clock, prizes, figures), _standings(wall.standings))
    top = _part("top", figures, clock, prizes)
    tables = (_list("table", table.title, table.seats) for table in wall.tables)
    bottom = _list("moves", "Moving", wall.moves) or "".join(tables)
    return _part("draw" if wall.is_draw else "play", top, _part("bottom", bottom) if bottom else "")


def _standings(table: TopOfTable) -> str:
    rows = (
        _part(
            "line",
            _text("p", "rank", row.rank),
            _text("p", "name", row.name),
            _text("p", f"rise {row.trend}", row.rise),
            _text("p", "value", row.points),
        )
        for row in table.rows
    )
    title = _part("titles", _text("h2", "title", table.title), _text("p", "label", table.caption))
    return _part("standings", title, *rows)


def _list(kind: str, title: str, lines: Iterable[WallLine]) -> str:
    rows = "".join(_part("line", _text("p", "label", line.label), _text("p", "value", line.value)) for line in lines)
    return _part(kind, _text("h2", "title", title), _part("lines", rows)) if rows else ""


def _part(kind: str, *inside: str) -> str:
    return f'<div class="{kind}">{"".join(inside)}</div>'


def _text(tag: str, kind: str, text: str) -> str:
    return f'<{tag} class="{kind}">{escape(text)}</{tag}>' if text else ""


@contextmanager
def wall_beside(evening: Evening, screen: Listen, is_wanted: Callable[[], bool]) -> Iterator[None]:
    """Serves the wall display from the moment that it is wanted. A linked table leaves that to its desk."""
    room = evening.room

    def look() -> None:
        if room.table or not is_wanted():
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
