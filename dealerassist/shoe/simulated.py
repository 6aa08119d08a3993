"""A pretend reader for the practice hand. Its bytes reach the real link through a port on this machine only."""

import socket
from collections.abc import Iterable

from dealerassist.poker.cards import DECK, Card
from dealerassist.shoe.decks import Deck
from dealerassist.shoe.protocols.text_lines import TextLines, checked_line
from dealerassist.shoe.shoe import Shoe

_UIDS = {card: f"E0040150C0FFEE{number:02X}" for number, card in enumerate(DECK)}


class SimulatedShoe:
    deck = Deck("Practice deck", {uid: card for card, uid in _UIDS.items()})

    def __init__(self) -> None:
        self._server = socket.create_server(("127.0.0.1", 0))
        self._server.settimeout(10)
        self._connection: socket.socket | None = None
        self.port = f"socket://127.0.0.1:{self._server.getsockname()[1]}"

    def shoe(self) -> Shoe:
        """A shoe that is wired to this reader, knows its deck, and stores nothing."""
        shoe = Shoe(self.port, TextLines.name, (), None)
        shoe.keep(self.deck)
        return shoe

    def draw(self, cards: Iterable[Card], *, repeats: int = 1) -> None:
        """Pass cards over the antenna, burns included. The shoe must have been started."""
        if self._connection is None:
            self._connection, _ = self._server.accept()
            self._connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        lines = (f"{checked_line(f'TAG,{_UIDS[card]}')}\r\n" * (1 + repeats) for card in cards)
        self._connection.sendall("".join(lines).encode())

    def unplug(self) -> None:
        """Break the connection. The link mends it by itself."""
        if self._connection:
            self._connection.close()
            self._connection = None

    def close(self) -> None:
        self.unplug()
        self._server.close()
