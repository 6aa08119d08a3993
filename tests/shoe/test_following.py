"""The shoe following one hand through a real evening."""

import pytest

from dealerassist.poker.cards import DECK, parse_cards
from dealerassist.shoe.protocols.driver import INTERRUPTED, SamePoll
from dealerassist.table.entries import Proceed
from tests.shoe.hands import BOARD, FLOP, HOLE, RIVER, TURN, dealt, play
from tests.shoe.table import GHOST, UIDS, ShoeTable


def uid(card):
    return UIDS["Red"][parse_cards(card)[0]]


def test_a_whole_hand_with_no_card_entered():
    table = dealt()
    table.bet()
    table.draw(FLOP)
    (offer,) = table.evening.prompts()
    assert (table.board, offer.text, offer.face_down) == ("", "The shoe has read the flop.", (3,))
    play(table, TURN, RIVER)
    assert (table.board, table.notes) == (BOARD, "")
    assert [table.opened(seat) for seat in (1, 2, 3)] == ["As Ah", "Ks Kh", "Qs Qh"]
    assert not table.hand.over


def test_repeats_ghosts_and_a_folded_card_passing_again_change_nothing():
    table = dealt("As As As Ks As Ks Qs Ah Kh Qh Qh")
    table.read(GHOST)
    assert "not registered" in table.notes
    table.do("fold")
    table.draw("Qs Qh")
    play(table, f"Qh {FLOP} 9d As", f"9d {TURN}", RIVER)
    assert (table.board, table.opened(1), table.notes) == (BOARD, "As Ah", "")


def test_two_cards_resting_on_the_antenna_crowd_out_no_other():
    table = dealt("As Ks " * 300 + "Qs Ah Kh Qh")
    assert play(table, FLOP, TURN, RIVER).opened(1) == "As Ah"


def test_a_hand_stays_sealed_while_betting_remains_and_after_a_fold():
    table = dealt()
    assert table.opened(1) is None
    table.do("fold")
    play(table, FLOP, TURN, RIVER)
    assert table.opened(3) is None


def test_opening_a_hand_is_spoken_and_cannot_be_undone_into_betting():
    table = play(dealt(), FLOP, TURN, RIVER)
    table.opened(1)
    assert "shoe" in " ".join(sentence.spoken for sentence in table.replies[-1].speech).lower()
    for _ in range(5):
        table.attempt("undo")
    assert not table.hand.in_play


def test_a_missed_hole_card_seals_every_hand_but_the_board_is_picked_up():
    table = dealt("As Ks Ah Kh Qh")
    table.do("call")
    assert table.notes == "The shoe read 5 cards for the deal, not 6."
    play(table, FLOP, TURN, RIVER)
    assert (table.board, table.opened(1)) == (BOARD, None)
    assert "Enter each hand" in table.notes


def test_an_early_burn_does_not_make_up_for_a_missed_hole_card():
    table = dealt("As Ks Ah Kh Qh")
    table.do("call")
    table.draw("2c")
    play(table, "7d 8d 9d", TURN, RIVER)
    assert (table.board, table.opened(1)) == ("", None)


def test_a_flop_of_which_two_cards_arrive_is_asked_for_and_the_turn_is_picked_up():
    table = play(dealt(), "2c 7d 9d")
    assert (table.board, table.notes) == (
        "",
        "The shoe read 3 cards for the flop, not 4, counting burns. Enter what is face up.",
    )
    table.do("board 7d 8d 9d")
    table.draw(TURN)
    play(table, RIVER)
    assert (table.board, table.opened(2), table.notes) == (BOARD, "Ks Kh", "")


def test_a_later_burn_does_not_complete_a_short_flop():
    table = play(dealt())
    table.draw("2c 7d 9d")
    table.do("check")
    table.draw("3c")
    assert table.turned_up() == ""


def test_cards_drawn_before_the_round_closed_are_not_turned_up():
    table = dealt()
    table.do("call", "call")
    table.draw(FLOP)
    table.do("check", "check")
    assert (table.board, table.notes) == ("", "The shoe cannot vouch for the flop. Enter what is face up.")
    table.do("board 7d 8d 9d")
    play(table, TURN, RIVER)
    assert (table.board, table.opened(1)) == (BOARD, "As Ah")


def test_a_dealer_a_whole_street_behind_gets_no_river_for_a_turn():
    table = play(dealt())
    table.draw(f"{FLOP} {TURN}")
    table.do("board 7d 8d 9d")
    play(table, RIVER)
    assert table.board == "7d 8d 9d"


def test_closing_the_round_in_the_middle_of_the_deal_turns_up_no_hole_card():
    table = dealt(DECK[:4], players=6)
    play(table, DECK[4:8])
    table.do("board As Ks Qs")
    table.draw(DECK[8:10])
    assert table.turned_up() == "As Ks Qs"


def test_a_refused_entry_turns_nothing_up():
    table = play(dealt())
    table.draw(FLOP)
    assert table.attempt("show 1")
    assert table.board == ""


def test_the_dealers_entry_beats_the_shoe_which_then_waits_to_be_shown_right_again():
    table = play(dealt())
    table.draw(FLOP)
    table.do("board 7c 8c 9c")
    play(table, TURN, RIVER)
    assert (table.board, table.notes) == ("7c 8c 9c", "The shoe cannot vouch for the turn. Enter what is face up.")
    table.do("board Td", "proceed")
    assert table.board == "7c 8c 9c Td 2h"


def all_in():
    table = dealt(stack="1000")
    table.do("all-in", "call", "call", "show 1", "show 2", "show 3")
    return table


def test_a_run_out_waits_for_one_tap():
    table = all_in()
    table.draw(f"{FLOP} {TURN} As {RIVER}")
    (offer,) = table.evening.prompts()
    assert (table.board, offer.answers[0].entry) == ("", Proceed())
    assert table.attempt("award")
    table.do("proceed", "award")
    assert (table.board, list(table.hand.won)) == (BOARD, [1])


@pytest.mark.parametrize("entry", ["award 2", "count 3 1000", "stack 2 0"])
def test_no_other_entry_of_the_dealers_turns_up_a_run_out(entry):
    table = all_in()
    table.draw(f"{FLOP} {TURN} {RIVER}")
    table.do(entry)
    assert table.board == ""


def test_one_undo_takes_back_an_entry_with_the_board_that_it_turned_up():
    table = all_in()
    table.draw(FLOP)
    before = table.hand
    table.do("proceed", "undo")
    assert table.hand == before
    table.do("proceed")
    assert table.board == "7d 8d 9d"


def test_an_opened_hand_is_captioned_for_checking():
    (opens,) = all_in().replies[-1].said
    assert (opens.caption, opens.spoken) == ("The shoe opens seat 3. Q♠ Q♥.", "The shoe opens seat 3.")


def test_a_run_out_one_card_short_is_asked_for():
    table = all_in()
    table.draw(f"2c 7d 9d {TURN} {RIVER}")
    table.do("proceed")
    assert (table.board, "7 cards for the rest of the hand, not 8" in table.notes) == ("", True)


def test_a_run_out_is_picked_up_after_the_flop_is_entered():
    table = all_in()
    table.draw("2c 7d 9d")
    table.do("board 7d 8d 9d")
    table.draw(f"{TURN} {RIVER}")
    table.do("proceed")
    assert table.board == BOARD


def test_a_break_in_the_link_is_noted_and_a_shortened_run_out_is_not_believed():
    table = all_in()
    table.draw("2c 7d")
    table.read(INTERRUPTED)
    assert "may have missed cards" in table.notes
    table.draw(f"{TURN} {RIVER}")
    table.do("proceed")
    assert table.board == ""


def test_two_cards_in_one_poll_have_no_order_unless_both_are_in_the_flop():
    table = dealt("As Ks Qs Ah")
    table.read(uid("Kh"), SamePoll(uid("Qh")))
    table.bet()
    table.read(uid("2c"), uid("7d"), SamePoll(uid("2c")), uid("8d"), SamePoll(uid("9d")))
    play(table, TURN, RIVER)
    assert (table.board, table.opened(2)) == (BOARD, None)


def test_a_card_from_the_other_deck_is_a_note_and_is_not_counted():
    table = ShoeTable()
    table.do("deal")
    table.draw("Jc", "Blue")
    table.draw(HOLE)
    assert "another deck" in table.notes
    table.bet()
    table.draw("Jd", "Blue")
    table.draw(FLOP)
    play(table, TURN, RIVER)
    assert (table.board, table.opened(1)) == (BOARD, "As Ah")
