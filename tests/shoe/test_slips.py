"""The shoe when the deal goes wrong."""

import pytest

from tests.shoe.hands import BOARD, FLOP, RIVER, TURN, dealt, play


@pytest.mark.parametrize(
    "steps", [("exposed 2", "Jc", "call"), ("Jc", "exposed 2", "call"), ("call", "Jc", "exposed 2")]
)
def test_an_exposed_card_is_replaced_and_becomes_the_burn(steps):
    table = dealt()
    for step in steps:
        (table.draw if step == "Jc" else table.do)(step)
    play(table, "7d 8d 9d", TURN, RIVER)
    assert (table.board, table.opened(1), table.opened(2)) == (BOARD, "As Ah", None)


def test_a_card_dealt_too_early_may_come_again_with_no_new_burn():
    table = play(dealt())
    table.draw(FLOP)
    table.do("check")
    table.draw("3c 2h")
    table.do("early-board")
    play(table, "Td", RIVER)
    assert table.board == BOARD


def test_an_early_card_that_nobody_declared_may_come_again_too():
    table = play(dealt())
    table.draw(FLOP)
    table.do("board 7d 8d 9d", "check")
    table.draw("3c 2h")
    play(table, "Td")
    table.do("board Td")
    table.draw(RIVER)
    assert table.turned_up() == BOARD


def test_a_flop_with_no_burn_is_mixed_by_hand_so_it_is_asked_for():
    table = play(dealt())
    table.draw("7d 2c 8d")
    table.do("no-burn")
    table.draw("9d")
    table.do("check")
    assert (table.face_down, table.prompts[0].wants_cards) == ((), True)
    table.do("board 7d 8d 9d")
    assert play(table, TURN, RIVER).board == BOARD


def test_the_spare_card_of_a_four_card_flop_is_the_next_burn():
    table = play(dealt())
    table.draw(f"{FLOP} 3c")
    table.do("four-card-flop", "board 7d 8d 9d")
    assert play(table, "Td", RIVER).board == BOARD
