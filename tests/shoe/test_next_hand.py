"""The shoe from one hand to the next, through undo and restart."""

import pytest

from dealerassist.table.entries import Deal
from tests.shoe.hands import BOARD, FLOP, HOLE, NEXT, RIVER, TURN, dealt, play
from tests.shoe.table import ShoeTable


def finished():
    table = play(dealt(), FLOP, TURN, RIVER)
    table.do("award 1")
    return table


def test_a_full_round_starts_the_next_hand_and_a_late_repeat_is_no_part_of_it():
    table = finished()
    table.draw("2h 2h 5s 6s")
    assert table.number == 1
    table.draw("7s")
    assert (table.number, table.hand.button, table.replies[-1].source) == (2, 1, "shoe")
    table.draw("5h 6h 7h")
    assert play(table, FLOP, TURN, RIVER).opened(2) == "5s 5h"


@pytest.mark.parametrize("shuffle", [0, 30])
def test_the_last_card_of_one_hand_may_be_the_first_of_the_next(shuffle):
    table = finished()
    table.seconds += shuffle
    table.draw("2h 6s 7s 5h 6h 7h")
    assert play(table, FLOP, TURN, "4c Js").opened(2) == "2h 5h"


def test_cards_turned_for_curiosity_are_forgotten_during_the_shuffle():
    table = finished()
    table.draw("6h Jc")
    table.seconds += 20
    table.draw("5s 6s")
    assert table.number == 1
    table.draw("7s 5h 6h 7h")
    assert play(table, FLOP, TURN, RIVER).opened(3) == "6s 6h"


@pytest.mark.parametrize("stray", ["2h", "Jc"])
def test_a_stray_card_that_is_then_dealt_cannot_hide_in_an_exact_count(stray):
    table = finished()
    table.draw(f"{stray} 5s 6s 7s {stray} 6h 7h")
    assert play(table, FLOP, TURN, "4c Js").opened(2) in (None, f"5s {stray}")


def test_cards_start_no_first_hand_but_count_once_the_dealer_starts_it():
    table = ShoeTable()
    table.draw(HOLE)
    assert table.hand is None
    table.do("deal")
    assert play(table, FLOP, TURN, RIVER).opened(1) == "As Ah"


def test_the_other_deck_may_be_dealt_before_the_award_is_entered():
    table = play(dealt(), FLOP, TURN, RIVER)
    table.draw(NEXT, "Blue")
    table.do("award 1", "deal")
    assert play(table, "", "", "").opened(2) == "5s 5h"


def test_a_misdeal_is_dealt_again_with_any_cards():
    table = dealt("As Ks Qs Ah")
    table.do("misdeal")
    table.draw("Ks As Qh Kh Ah Qs")
    assert table.hand.button == 3
    assert play(table, FLOP, TURN, RIVER).opened(1) == "Ks Kh"


def test_undoing_a_deal_keeps_its_cards_for_that_hand_alone():
    table = finished()
    table.draw(NEXT)
    table.do("undo", "undo")
    assert (table.number, table.opened(2)) == (1, None)
    table.do("award 2", "deal")
    assert play(table, FLOP, TURN, RIVER).opened(2) == "5s 5h"


def test_the_last_hand_of_one_evening_is_not_the_first_of_the_next():
    table = play(dealt(), FLOP, TURN, RIVER)
    table.evening.new_evening()
    table.do("blinds 50 100", "sit 1", "sit 2", "sit 3", "deal")
    assert play(table, "", "", "").opened(1) is None


def test_undoing_a_fold_after_the_next_deal_began_turns_up_none_of_it():
    table = play(dealt())
    table.do("fold", "fold")
    table.draw("5s 6s")
    table.do("undo")
    table.draw("7s 5h 6h 7h")
    assert table.turned_up() == ""


def test_undoing_and_repeating_the_closing_action_keeps_the_flop():
    table = play(dealt())
    table.draw(FLOP)
    table.do("undo", "check")
    assert table.turned_up() == "7d 8d 9d"


def test_after_a_restart_the_hand_goes_on_and_its_cards_are_asked_for(tmp_path):
    table = play(dealt(data=tmp_path), FLOP)
    table.do("board 7d 8d 9d")
    table.evening.journal.close()
    table = ShoeTable(data=tmp_path)
    table.draw(TURN)
    play(table, RIVER)
    assert (table.board, table.opened(1), "Enter each hand" in table.notes) == ("7d 8d 9d", None, True)
    table.do("award 1")
    table.draw(NEXT)
    assert play(table, FLOP, TURN, RIVER).opened(2) == "5s 5h"
    table.evening.journal.close()


def test_a_blind_hand_is_never_opened_even_if_the_mode_changes():
    table = play(dealt(blind=True), FLOP, TURN, RIVER)
    table.follower.blind = False
    assert (table.board, table.opened(1), table.notes) == (BOARD, None, "")


def after_a_rabbit_hunt(cards="Jc Jd Jh Js"):
    table = play(dealt())
    table.do("fold", "fold")
    table.draw(cards)
    assert (table.number, table.hand.button) == (2, 1)
    return table


@pytest.mark.parametrize("hunt", ["Jc Jd Jh", "5h 5s 6s Jc", "Jc Jd Jh Js Tc Th"])
def test_after_a_rabbit_hunt_deal_starts_the_same_hand_afresh(hunt):
    table = after_a_rabbit_hunt(hunt)
    table.do("deal")
    assert (table.number, table.hand.button, table.hand.big_blind) == (2, 1, 3)
    table.draw(NEXT)
    assert (play(table, FLOP, TURN, RIVER).opened(2), table.board) == ("5s 5h", BOARD)


def test_the_hand_started_afresh_has_whoever_sat_down_meanwhile_and_survives_a_restart(tmp_path):
    table = play(dealt(data=tmp_path))
    table.do("fold", "fold")
    table.draw("Jc Jd Jh")
    table.do("sit 4", "blinds 100 200", "deal")
    assert (table.number, sorted(table.hand.players), table.hand.terms.stakes.big_blind) == (2, [1, 2, 3, 4], 20000)
    table.evening.journal.close()
    resumed = ShoeTable(data=tmp_path)
    assert resumed.evening.table == table.evening.table
    resumed.evening.journal.close()


@pytest.mark.parametrize("entry", ["call", "fold", "raise 300", "deal"])
def test_a_hand_is_started_afresh_only_before_any_action_and_only_once(entry):
    table = after_a_rabbit_hunt()
    table.do(entry)
    assert table.attempt("deal") == "This hand is not finished."


def test_a_short_rabbit_hunt_is_forgotten_during_the_shuffle():
    table = after_a_rabbit_hunt()
    table.seconds += 30
    assert table.evening.prompts()[0].answers[0].entry == Deal()
    table.draw(NEXT)
    assert (table.notes, play(table, FLOP, TURN, RIVER).opened(2)) == ("", "5s 5h")


def test_starting_afresh_keeps_a_deal_that_followed_the_shuffle():
    table = after_a_rabbit_hunt("Jc Jd Jh Js Tc Th")
    table.seconds += 30
    table.draw(NEXT)
    table.evening.enter(table.evening.prompts()[0].answers[0].entry)
    assert play(table, FLOP, TURN, RIVER).opened(2) == "5s 5h"
