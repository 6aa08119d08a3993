"""The shoe's opinion of a board that the camera has read."""

from dealerassist.poker.cards import DECK, parse_cards
from dealerassist.table.entries import Board, Origin
from tests.shoe.hands import BOARD, FLOP, RIVER, TURN, agrees, dealt, play


def test_a_second_opinion_needs_an_exact_count():
    table = play(dealt())
    assert agrees(table, "7d 8d 9d") is None
    table.draw("2c 7d 8d")
    assert agrees(table, "2c 7d 8d") is None
    table.draw("9d")
    assert (agrees(table, "9d 7d 8d"), agrees(table, "7h 8d 9d")) == (True, False)


def test_the_shoe_does_not_settle_a_disagreement_in_its_own_favour():
    table = play(dealt())
    table.draw(FLOP)
    agrees(table, "7h 8d 9d")
    assert (table.turned_up(), agrees(table, "7h 8d 9d")) == ("", False)


def test_a_second_opinion_cannot_be_used_to_fish():
    table = play(dealt(), FLOP)
    table.draw(TURN)
    assert [card for card in DECK if agrees(table, f"7d 8d 9d {card}") is not False] == []


def test_a_flop_that_the_camera_sees_first_closes_the_round_and_keeps_the_shoe_in_step():
    table = dealt()
    table.do("call", "call")
    table.draw(FLOP)
    assert agrees(table, "7d 8d 9d")
    table.evening.enter(Board(parse_cards("7d 8d 9d")), Origin.SENSED, "camera")
    table.draw("9d")
    play(table, TURN, RIVER)
    assert (table.board, table.opened(1), table.notes) == (BOARD, "As Ah", "")
