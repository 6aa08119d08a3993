"""A missed card and a stray read leave the count exact and the cards wrong. Nobody may learn a hidden card by it."""

from itertools import pairwise

import pytest

from dealerassist.poker.cards import parse_cards
from dealerassist.shoe.shoe import Shoe
from dealerassist.shoe.trust import Antenna
from dealerassist.table.entries import Origin, Proceed, Show
from tests.shoe.croupier import cash_table
from tests.shoe.hands import BOARD, FLOP, HOLE, RIVER, TURN, agrees, dealt, play
from tests.shoe.table import ShoeTable

# The Jc is read from inside the shoe and the 9d is missed, which puts the burn among the flop's cards.
WRONG_FLOP = "Jc 2c 7d 8d"
# The Qs is missed and the Jc is read last, which gives seat 2 a card of seat 3's.
SHIFTED = "As Ks Ah Kh Qh Jc"
EVEN, WITH_A_HOLE = [0.4] * 5, [0.4, 0.8, 0.4, 0.4, 0.3]


def deal(cards, gaps=(0,) * 5, *, strays=0):
    table = ShoeTable()
    table.follower.antenna = Antenna(strays)
    table.do("deal")
    for card, gap in zip(cards.split(), [0, *gaps], strict=True):
        table.seconds += gap
        table.draw(card)
    return table


def hands_once_seat_3_folds(table, *streets):
    table.do("fold")
    play(table, *(streets or (FLOP, TURN, RIVER)))
    return table.opened(1), table.opened(2)


@pytest.mark.parametrize("word", ["proceed", "show 1", "show 1 As Ah", "lost-track; proceed", "lost-track; show 1"])
def test_no_word_turns_up_a_card_while_betting_remains(word):
    table = play(dealt(), WRONG_FLOP)
    *first, last = word.split("; ")
    table.do(*first)
    assert table.attempt(last)
    assert table.hand.public_cards == ()


@pytest.mark.parametrize("entry", [Proceed(), Show(1)])
def test_the_shoe_holds_to_that_whatever_the_rules_allow(entry):
    table = play(dealt(), WRONG_FLOP)
    state = table.evening.table
    assert (table.follower.before(entry, Origin.ENTERED, state), table.follower.open_hand(1, state)) == ((), None)


def test_while_betting_remains_the_backs_have_no_answer():
    table = play(dealt(), WRONG_FLOP, TURN)
    (offer,) = table.prompts
    assert (offer.text, offer.answers, offer.face_down) == ("The shoe has read the board.", (), (4,))


def test_two_all_ins_turn_up_nothing_while_two_others_can_bet():
    table = cash_table("holdem", 4)
    table.do("stack 3 500", "stack 4 500", "deal")
    table.draw(f"{HOLE} 5s 5h")
    table.do("all-in", "all-in", "call", "call")
    table.draw(WRONG_FLOP)
    assert (bool(table.attempt("proceed")), bool(table.attempt("show 3")), table.board) == (True, True, "")


def test_a_stud_down_card_in_an_up_cards_place_is_not_offered():
    table = dealt("Jc As Ks Qs Ah Kh Qh 2c 9c", game="stud")
    assert (table.notes, bool(table.attempt("proceed")), table.hand.public_cards) == ("", True, ())


def test_up_cards_that_the_dealer_enters_show_that_the_down_cards_have_slipped():
    table = dealt("Jc As Ks Qs Ah Kh Qh 2c 9c", game="stud", stack="10")
    table.do("up 1 2c", "up 2 9c", "up 3 Tc", "all-in", "all-in", "all-in")
    assert table.hand.at_showdown
    assert [table.opened(seat) for seat in (1, 2, 3)] == [None] * 3


def test_the_camera_is_not_led_by_a_wrong_flop():
    assert agrees(play(dealt(), WRONG_FLOP), "7d 8d 9d") is False


def test_entering_a_flop_tells_nothing_of_the_shoes_while_betting_remains():
    def seen(flop):
        table = play(dealt(), WRONG_FLOP, TURN)
        table.do(f"board {flop}", "check")
        return table.prompts, table.follower.antenna.strays

    assert seen("2c 7d 8d") == seen("5s 5h 5d")


def test_a_flop_that_belies_an_exact_count_is_a_stray_and_shuts_the_hands():
    table = deal(SHIFTED)
    table.do("fold")
    play(table, "Js 2c 7d 8d")
    table.do("board 7d 8d 9d")
    play(table, TURN, RIVER)
    assert (table.follower.antenna.strays, table.opened(2)) == (1, None)


def test_with_no_other_sign_the_two_faults_do_show_a_folded_card():
    """The limit of counting, and the proof that the tests below stop something."""
    assert hands_once_seat_3_folds(deal(SHIFTED, WITH_A_HOLE))[1] == "Ks Qh"


def test_a_card_that_came_sooner_than_it_could_be_drawn_shuts_the_hands():
    assert hands_once_seat_3_folds(deal(SHIFTED, [0.4, 0.8, 0.4, 0.4, 0.05])) == (None, None)


@pytest.mark.parametrize("gaps", [(0,) * 5, WITH_A_HOLE], ids=["untimed", "uneven"])
def test_after_one_stray_a_folded_hand_shuts_the_others_unless_the_pace_was_even(gaps):
    table = deal(SHIFTED, gaps, strays=1)
    assert hands_once_seat_3_folds(table) == (None, None)
    assert (table.board, table.notes) == (
        BOARD,
        "The shoe cannot vouch for the hole cards. Enter each hand as it is shown.",
    )


def test_a_stray_later_in_the_same_hand_counts():
    assert hands_once_seat_3_folds(deal(SHIFTED), FLOP, TURN, f"Js {RIVER}") == (None, None)


def test_after_one_stray_an_even_deal_or_a_hand_with_no_fold_is_still_opened():
    assert hands_once_seat_3_folds(deal(HOLE, EVEN, strays=1)) == ("As Ah", "Ks Kh")
    assert play(deal(HOLE, WITH_A_HOLE, strays=1), FLOP, TURN, RIVER).opened(2) == "Ks Kh"


@pytest.mark.parametrize("gaps", [[0.4, 3, 0.4, 0.2, 0.9], [0.4, 0.78, 0.02, 0.4, 0.4]], ids=["uneven", "held up"])
def test_a_sound_shoe_opens_the_hands_whatever_the_pace(gaps):
    assert hands_once_seat_3_folds(deal(HOLE, gaps)) == ("As Ah", "Ks Kh")


def test_a_tabled_hand_that_the_shoe_has_wrong_shuts_the_others_for_good():
    table = deal(SHIFTED)
    table.do("fold")
    play(table, FLOP, TURN, RIVER).do("show 1 As Ah", "undo")
    assert table.opened(2) is None


def test_a_tabled_hand_that_the_shoe_has_right_changes_nothing():
    table = play(dealt(), FLOP, TURN, RIVER)
    table.do("show 1 Ah As")
    assert (table.opened(2), table.follower.antenna.strays) == ("Ks Kh", 0)


def test_an_opened_hand_that_holds_a_board_card_shuts_the_others():
    table = deal("As Ks Ah 2h Kh Qh")
    play(table, FLOP, TURN, "4c").do("board 2h")
    table.opened(1)
    assert table.opened(2) is None


@pytest.mark.parametrize("set_up", ["all-in; call; call", "lost-track"])
def test_a_stray_is_noticed_in_a_run_out_and_in_standby(set_up):
    table = dealt(stack="1000")
    table.do(*set_up.split("; "))
    table.draw(f"{FLOP} Jc {TURN} {RIVER}")
    table.do(f"board {BOARD}")
    assert table.follower.antenna.strays == 1


@pytest.mark.parametrize("missed", HOLE.split())
def test_after_one_stray_no_miss_and_stray_anywhere_in_an_even_deal_show_a_folded_card(missed):
    for strayed in range(6):
        times = {card: 0.4 * place for place, card in enumerate(HOLE.split()) if card != missed}
        times["Jc"] = 0.4 * strayed + 0.2
        cards = sorted(times, key=times.get)
        table = deal(" ".join(cards), [times[second] - times[first] for first, second in pairwise(cards)], strays=1)
        hands_once_seat_3_folds(table)
        assert set(table.hand.public_cards).isdisjoint(parse_cards("Qs Qh")), strayed


def test_clean_hands_clear_the_light_and_then_the_doubt():
    antenna, strays = Antenna(5), []
    for _ in range(40):
        antenna.next_hand()
        strays.append(antenna.strays)
    assert strays == [5] * 19 + [1] * 20 + [0]


def test_a_stray_that_the_count_takes_back_is_not_held_against_the_antenna():
    table = dealt(f"{HOLE} Jc")
    table.do("call")
    assert table.follower.antenna.strays == 1
    table.do("exposed 2")
    assert table.follower.antenna.strays == 0


@pytest.mark.parametrize(("cards", "strays"), [("As Ks As Qs Ah Kh Qh", 0), ("Qs As Ks Qs Ah Kh Qh", 1)])
def test_a_card_read_again_behind_the_next_is_no_stray_but_one_read_far_ahead_is(cards, strays):
    assert play(dealt(cards)).follower.antenna.strays == strays


def test_the_antennas_strays_outlast_a_restart_until_it_is_moved(tmp_path):
    def antenna():
        return Shoe("keyboard", None, (), tmp_path).follower.antenna

    antenna().judge(3)
    assert antenna().looks_misplaced
    antenna().forget()
    assert antenna().strays == 0
