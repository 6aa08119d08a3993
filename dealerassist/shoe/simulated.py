"""A pretend reader for the practice hand. Its bytes reach the real link through a port that is only in memory."""

from collections.abc import Iterable

from dealerassist.poker.cards import DECK, Card
from dealerassist.shoe import ports
from dealerassist.shoe.decks import Deck
from dealerassist.shoe.protocols.text_lines import TextLines, checked_line
from dealerassist.shoe.shoe import Shoe

_PORT = "loop://"
_UIDS = {card: f"E0040150C0FFEE{number:02X}" for number, card in enumerate(DECK)}


class SimulatedShoe:
    deck = Deck("Practice deck", {uid: card for card, uid in _UIDS.items()})

    def __init__(self) -> None:
        self._port = ports.open_port(_PORT, 115200)

    def shoe(self) -> Shoe:
        """A shoe that is wired to this reader, knows its deck, and stores nothing."""
        shoe = Shoe(_PORT, TextLines.name, (), None)
        shoe.open_port = lambda name, baud: self._port
        shoe.keep(self.deck)
        return shoe

    def draw(self, cards: Iterable[Card]) -> None:
        """Pass cards over the antenna, burns included. Each is read twice, as a real reader would read it."""
        for card in cards:
            self._port.write(f"{checked_line(f'TAG,{_UIDS[card]}')}\r\n".encode() * 2)

    def close(self) -> None:
        self._port.close()
