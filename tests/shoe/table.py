"""A real evening with a shoe, and a dealer who plays whole hands through it."""

from dealerassist.evening.evening import Evening
from dealerassist.poker.cards import DECK, parse_cards
from dealerassist.poker.hand import Phase
from dealerassist.shoe.decks import Deck, Rack
from dealerassist.shoe.follower import ShoeFollower

DECKS = {
    name: Deck(name, {f"04{code}00000000{number:02X}": card for number, card in enumerate(DECK)})
    for name, code in (("Red", "AA"), ("Blue", "BB"))
}
UIDS = {name: {card: uid for uid, card in deck.cards.items()} for name, deck in DECKS.items()}
RACK = Rack(DECKS.values())
GHOST = "BC7DDFFDDF"


class ShoeTable:
    """Time passes only when a test says so. Seat 1 is dealt to first in the first hand."""

    def __init__(self, players=3, game="holdem", *, blind=False, data=None, stack=""):
        self.seconds = 0.0
        self.evening = Evening(data, awards_at_once=False)
        self.follower = ShoeFollower(RACK, blind=blind, clock=lambda: self.seconds)
        self.evening.followers.attach(self.follower)
        self.replies = []
        if not self.evening.table.seats:
            seats = (f"sit {seat} {stack}" for seat in range(1, players + 1))
            self.do(f"game {game}", "blinds 50 100", *seats, f"button {players}")

    @property
    def hand(self):
        return self.evening.table.hand

    @property
    def number(self):
        return self.evening.table.hand_number

    @property
    def board(self):
        return " ".join(map(str, self.hand.board))

    @property
    def prompts(self):
        return self.follower.prompts(self.evening.table)

    @property
    def notes(self):
        return " ".join(prompt.text for prompt in self.prompts)

    @property
    def face_down(self):
        """How many backs lie on each board."""
        return next((prompt.face_down for prompt in self.prompts if prompt.face_down), ())

    def attempt(self, command):
        evening = self.evening
        reply = evening.run(command)
        self.replies += [reply, *evening.tell()]
        return reply.error

    def do(self, *commands):
        for command in commands:
            assert self.attempt(command) is None, (command, self.replies[-1].error)

    def read(self, *reports):
        for report in reports:
            self.replies += self.evening.hear(self.follower, report)

    def draw(self, cards, deck="Red"):
        self.read(*(UIDS[deck][card] for card in (parse_cards(cards) if isinstance(cards, str) else cards)))

    def bet(self):
        """Everyone stays in until the round closes."""
        street = self.hand.street
        while self.hand.in_play and self.hand.street == street:
            if self.hand.phase is Phase.OPENING:
                self.do(f"first {self.hand.live[0]}")
            self.do("bring-in" if self.hand.round.bring_in_due else "call")

    def turned_up(self):
        """The board once the betting has been played out, with no more cards drawn, and the dealer has tapped it."""
        while self.hand.in_play:
            self.bet()
        self.do("proceed")
        return self.board

    def opened(self, seat):
        """The cards that the shoe opens for a seat, or None if it will not."""
        return None if self.attempt(f"show {seat}") else " ".join(map(str, self.hand.players[seat].shown))
