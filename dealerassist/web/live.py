"""Read-only pages that keep themselves up to date: the wall display and the players' view."""

import asyncio
import json
from collections.abc import Callable
from html import escape
from typing import TypeVar

from aiohttp import web

Seen = TypeVar("Seen")
Parts = dict[str, str]
"""The markup of a page's `head`, `top` and `bottom`, and the class by which they are laid out, as `kind`."""

# In seconds. A browser that hears nothing for three times as long takes the page to be out of date.
_LONGEST_SILENCE = 2
# A change waits this long, so that the tap which made it is on the dealer's screen before any phone is written to.
_DEALER_FIRST = 0.15

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="wall.css">
<main id="kind" class="{kind}">
<header id="head">{head}</header><div id="top">{top}</div>{search}<div id="bottom">{bottom}</div>
</main>
<p id="lost" role="alert" hidden>The computer is out of reach, so this may be out of date.</p>
<script src="wall.js"></script>
</html>
"""


class LivePage:
    """It is drawn on the server's thread, once for all its viewers, and not at all while it has none."""

    def __init__(self, title: str, draw: Callable[[], Parts], *, every: float, search: str = "") -> None:
        """It looks for a change `every` so many seconds."""
        self._title, self._draw, self._every, self._search = title, draw, every, search
        self._parts: Parts = {}
        self._watching: asyncio.Task[None] | None = None

    def whole(self) -> web.Response:
        html = _PAGE.format(title=self._title, search=self._search, **self._draw())
        return web.Response(text=html, content_type="text/html")

    async def stream(self, request: web.Request) -> web.StreamResponse:
        """Sends each part as it changes. That is one request for the evening, however fast the play."""
        response, sent = web.StreamResponse(headers={"Content-Type": "text/event-stream"}), Parts()
        await response.prepare(request)
        self._parts = self._draw()
        while True:
            changed = {name: markup for name, markup in self._parts.items() if sent.get(name) != markup}
            sent = self._parts
            await response.write(f"data: {json.dumps(changed)}\n\n".encode())
            if sent == self._parts:
                if not self._watching or self._watching.done():
                    self._watching = asyncio.create_task(self._until_changed())
                await asyncio.shield(self._watching)

    async def _until_changed(self) -> None:
        was = self._parts
        for _ in range(round(_LONGEST_SILENCE / self._every)):
            await asyncio.sleep(self._every)
            if self._draw() != was:
                await asyncio.sleep(_DEALER_FIRST)
                break
        self._parts = self._draw()


def once_each(draw: Callable[[Seen], Parts]) -> Callable[[Seen], Parts]:
    """It draws again only when it is given another object."""
    last: tuple[Seen, Parts] | None = None

    def drawn(seen: Seen) -> Parts:
        nonlocal last
        if last is None or last[0] is not seen:
            last = seen, draw(seen)
        return last[1]

    return drawn


def part(kind: str, *inside: str) -> str:
    """Nothing, if there is nothing inside."""
    return f'<div class="{kind}">{markup}</div>' if (markup := "".join(inside)) else ""


def text(kind: str, words: str, tag: str = "p") -> str:
    return f'<{tag} class="{kind}">{escape(words)}</{tag}>' if words else ""


def link(address: str, words: str) -> str:
    return f'<a href="{escape(address)}">{escape(words)}</a>'
