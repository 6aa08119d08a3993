"""The shoe with several boards, the home games, and a dealer who catches up."""

import pytest

from dealerassist.poker.cards import DECK, parse_cards
from tests.shoe.croupier import cash_table
from tests.shoe.hands import BOARD, FLOP, HOLE, NEXT, RIVER, TURN, dealt, play


def boards(table):
    return [" ".join(map(str, board)) for board in table.hand.boards]


def all_in_on_the_flop():
    table = cash_table("holdem", 3, stack="1000")
    table.do("deal")
    table.draw(HOLE)
    play(table).draw(FLOP)
    table.do("all-in", "call", "call")
    return table


def test_each_run_has_its_own_burns():
    table = all_in_on_the_flop()
    table.do("run 3")
    table.draw(f"{TURN} {RIVER} 5c Jd 6c Jh 7c Tc 8c Th")
    assert table.evening.prompts()[0].face_down == (5, 2, 2)
    table.do("show 1")
    assert boards(table) == [BOARD, "7d 8d 9d Jd Jh", "7d 8d 9d Tc Th"]


def test_a_second_run_is_turned_up_as_it_comes_and_the_camera_is_checked_against_it():
    table = all_in_on_the_flop()
    table.do("run 2")
    table.draw(f"{TURN} {RIVER}")
    table.do("proceed")
    table.draw("5c Jd")
    assert table.follower.agrees(table.evening.table, parse_cards("7d 8d 9d Jd"), 1)
    table.do("proceed")
    assert boards(table) == [BOARD, "7d 8d 9d Jd"]


def test_a_card_missed_in_the_first_run_shifts_no_burn_onto_the_second():
    table = all_in_on_the_flop()
    table.do("run 2")
    table.draw(f"3c {RIVER} 5c Jd 6c Jh")
    table.do("proceed")
    assert boards(table)[0] == "7d 8d 9d"
    assert "7 cards for the rest of the hand, not 8" in table.notes


def test_a_second_run_that_nobody_entered_is_not_a_board():
    table = all_in_on_the_flop()
    table.draw(f"{TURN} {RIVER} 5c Jd 6c Jh")
    table.do("proceed")
    assert boards(table) == ["7d 8d 9d"]
    table.do("run 2", "proceed")
    assert boards(table) == [BOARD, "7d 8d 9d Jd Jh"]


def bomb_pot(command, cards):
    table = cash_table("holdem", 3)
    table.do(command, "deal")
    table.draw(cards)
    return table


def test_a_bomb_pots_flop_follows_its_hole_cards_with_no_entry_between():
    table = play(bomb_pot("bomb 500", f"{HOLE} {FLOP}"), TURN, RIVER)
    assert (table.board, table.opened(2), table.notes) == (BOARD, "Ks Kh", "")


def test_a_double_board_has_a_burn_before_each_board():
    table = bomb_pot("bomb 500 double", f"{HOLE} {FLOP} 5c Jc Jd Jh")
    play(table, f"{TURN} 6c Tc", f"{RIVER} 7c Th")
    assert (boards(table), table.opened(2)) == ([BOARD, "Jc Jd Jh Tc Th"], "Ks Kh")


@pytest.mark.parametrize("cards", [f"As Ks Ah Kh Qh {FLOP} 5c Jc Jd Jh", f"{HOLE} {FLOP} Jc Jd Jh"])
def test_a_bomb_pot_one_card_short_turns_up_nothing(cards):
    table = bomb_pot("bomb 500 double", cards)
    table.turned_up()
    assert (boards(table), "13 cards for the deal, not 14" in table.notes) == (["", ""], True)


def test_the_shoe_starts_a_bomb_pot():
    table = bomb_pot("bomb 500", f"{HOLE} {FLOP}")
    table.do("fold", "fold", "bomb 500")
    table.draw(f"{NEXT} {FLOP}")
    assert (table.number, table.turned_up()) == (2, "7d 8d 9d")


@pytest.mark.parametrize("game", ["omaha5", "bigo"])
def test_five_card_omaha(game):
    table = play(dealt("As Ks Ah Kh Ad Kd Ac Kc Qs Js", players=2, game=game), FLOP, TURN, RIVER)
    assert (table.board, table.opened(1)) == (BOARD, "As Ah Ad Ac Qs")


@pytest.mark.parametrize("game", ["pineapple", "crazypineapple"])
def test_in_pineapple_the_shoe_reads_the_board_and_never_gives_up_a_discard(game):
    table = play(dealt("As Ks Ah Kh Qs Js", players=2, game=game), f"Qs {FLOP}", f"Js {TURN}", RIVER)
    assert (table.board, table.opened(1), table.notes) == (BOARD, None, "")
    table.do("show 1 As Ah", "show 2 Ks Js", "award")
    assert parse_cards("Qs")[0] not in table.hand.public_cards


@pytest.mark.parametrize("is_drawn_first", [True, False])
def test_after_rejoining_the_streets_passed_over_are_asked_for_and_the_next_is_picked_up(is_drawn_first):
    table = dealt()
    table.do("call")
    table.draw(f"{FLOP} {TURN}" * is_drawn_first)
    table.do("rejoin turn 1 2")
    table.draw(f"{FLOP} {TURN}")
    table.do("check")
    assert (table.face_down, table.evening.prompts()[0].wants_cards) == ((), True)
    table.do("board 7d 8d 9d Td")
    play(table, RIVER)
    assert (table.board, table.opened(1), table.opened(3)) == (BOARD, "As Ah", None)


def test_after_rejoining_a_later_street_is_not_taken_for_an_earlier_one():
    table = play(dealt(), FLOP)
    table.do("rejoin river 1 2")
    table.draw(RIVER)
    assert table.turned_up() == "7d 8d 9d"


def test_once_a_seat_is_dealt_in_late_no_hand_is_opened():
    table = cash_table("holdem", 4)
    table.do("away 3", "deal")
    table.draw(DECK[-8:])
    table.do("deal-in 3")
    play(table, FLOP, TURN, RIVER)
    assert (table.board, [table.opened(seat) for seat in (1, 2, 3, 4)]) == (BOARD, [None] * 4)
