"""The shoe when the dealer enters no bets."""

from dealerassist.poker.cards import DECK
from tests.shoe.hands import BOARD, FLOP, HOLE, RIVER, TURN, agrees
from tests.shoe.table import ShoeTable


def in_standby(players=3):
    table = ShoeTable(players)
    table.do("standby on", "deal")
    return table


def test_in_standby_the_board_is_only_confirmed_and_it_vouches_for_the_hands():
    table = in_standby()
    table.draw(f"{HOLE} {FLOP} {TURN} {RIVER}")
    assert table.attempt("proceed")
    assert (table.board, agrees(table, BOARD), table.number) == ("", True, 1)
    table.do(f"board {BOARD}")
    assert table.opened(1) == "As Ah"
    table.seconds += 30
    table.draw("5s 6s 7s")
    assert table.number == 2


def test_in_standby_a_missed_card_shows_in_the_flops_position():
    table = in_standby()
    table.draw(f"As Ks Ah Kh Qh {FLOP} {TURN} {RIVER}")
    table.do(f"board {BOARD}")
    assert table.opened(1) is None


def test_in_standby_a_run_longer_than_any_board_or_from_the_other_deck_is_the_next_hand():
    table = in_standby(6)
    table.draw(DECK[:12])
    table.seconds += 30
    table.draw(DECK[5:13])
    assert table.number == 1
    table.draw(DECK[13:17])
    assert table.number == 2
    table.draw(DECK[:6], "Blue")
    assert table.number == 3
