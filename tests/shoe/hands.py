"""One known hand, and the steps that deal it through the shoe."""

from dealerassist.poker.cards import parse_cards
from tests.shoe.table import ShoeTable

HOLE, FLOP, TURN, RIVER = "As Ks Qs Ah Kh Qh", "2c 7d 8d 9d", "3c Td", "4c 2h"
BOARD = "7d 8d 9d Td 2h"
NEXT = "5s 6s 7s 5h 6h 7h"


def dealt(hole=HOLE, **options):
    table = ShoeTable(**options)
    table.do("deal")
    table.draw(hole)
    return table


def play(table, *streets):
    """Each street is bet on face down. If that reaches the showdown, the dealer turns the board up."""
    table.bet()
    for street in streets:
        table.draw(street)
        table.bet()
    if table.hand.at_showdown:
        table.do("proceed")
    return table


def agrees(table, cards):
    return table.follower.agrees(table.evening.table, parse_cards(cards))
