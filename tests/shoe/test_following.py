"""The shoe following real hands through a real session."""

import pytest

from dealerassist.poker.cards import DECK, parse_cards
from dealerassist.poker.games import GAMES
from dealerassist.shoe.tags import INTERRUPTED, Tied
from dealerassist.storage.journal import Journal
from dealerassist.table.entries import Board, Origin, Proceed
from tests.shoe.table import GHOST, UIDS, ShoeTable

HOLE, FLOP, TURN, RIVER = "As Ks Qs Ah Kh Qh", "2c 7d 8d 9d", "3c Td", "4c 2h"
BOARD = "7d 8d 9d Td 2h"
NEXT = "5s 6s 7s 5h 6h 7h"


def dealt(hole=HOLE, **options):
    table = ShoeTable(**options)
    table.do("deal")
    table.draw(hole)
    return table


def play(table, *streets):
    table.bet()
    for street in streets:
        table.draw(street)
        table.bet()
    return table


def finished():
    table = play(dealt(), FLOP, TURN, RIVER)
    table.do("award 1")
    return table


def uid(card):
    return UIDS["Red"][parse_cards(card)[0]]


def test_a_whole_hand_with_no_card_entered():
    table = dealt()
    table.bet()
    table.draw(FLOP)
    assert table.board == ""
    table.do("check")
    assert table.board == "7d 8d 9d"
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
    table.do("check")
    assert table.board == ""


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
    table.do("check")
    assert table.board == "As Ks Qs"


@pytest.mark.parametrize("late_entry", ["award 1 stands", "deal anyway", "void"])
def test_the_next_hands_cards_are_not_a_flop_when_the_dealer_catches_up(late_entry):
    table = play(dealt("As Ks Ah Kh", players=2))
    table.draw("5s 6s 5h 6h")
    table.do(late_entry)
    assert not any(reply.table.hand.board for reply in table.replies if reply.table.hand)


def test_a_refused_entry_turns_nothing_up():
    table = play(dealt())
    table.draw(FLOP)
    assert table.attempt("show 1")
    assert table.board == ""


def test_the_dealers_entry_beats_the_shoe():
    table = play(dealt())
    table.draw(FLOP)
    table.do("board 7c 8c 9c")
    play(table, TURN, RIVER)
    assert table.board == "7c 8c 9c Td 2h"


def all_in():
    table = dealt(stack="1000")
    table.do("all-in", "call", "call", "show 1", "show 2", "show 3")
    return table


def test_a_run_out_waits_for_one_tap():
    table = all_in()
    table.draw(f"{FLOP} {TURN} As {RIVER}")
    (offer,) = table.session.prompts()
    assert (table.board, offer.answers[0].entry) == ("", Proceed())
    table.do("award")
    assert (table.board, list(table.hand.won)) == (BOARD, [1])


@pytest.mark.parametrize("entry", ["award 2", "count 3 1000", "stack 2 0"])
def test_any_entry_of_the_dealers_turns_up_a_run_out(entry):
    table = all_in()
    table.draw(f"{FLOP} {TURN} {RIVER}")
    table.do(entry)
    assert table.board == BOARD


def test_one_undo_takes_back_an_entry_with_the_board_that_it_turned_up():
    table = play(dealt())
    table.draw(FLOP)
    before = table.hand
    table.do("check", "undo")
    assert table.hand == before
    table.do("bet 100")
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
    table.read(uid("Kh"), Tied(uid("Qh")))
    table.bet()
    table.read(uid("2c"), uid("7d"), Tied(uid("2c")), uid("8d"), Tied(uid("9d")))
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


# From one hand to the next.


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


def test_undoing_a_fold_after_the_next_deal_began_turns_up_none_of_it():
    table = play(dealt())
    table.do("fold", "fold")
    table.draw("5s 6s")
    table.do("undo")
    table.draw("7s 5h 6h 7h")
    table.do("check")
    assert table.board == ""


def test_undoing_and_repeating_the_closing_action_keeps_the_flop():
    table = play(dealt())
    table.draw(FLOP)
    table.do("undo", "check", "check")
    assert table.board == "7d 8d 9d"


def test_after_a_restart_the_hand_goes_on_and_its_cards_are_asked_for(tmp_path):
    table = play(dealt(journal=Journal(tmp_path)), FLOP)
    table.session.journal.close()
    table = ShoeTable(journal=Journal(tmp_path))
    table.draw(TURN)
    play(table, RIVER)
    assert (table.board, table.opened(1), "Enter each hand" in table.notes) == ("7d 8d 9d", None, True)
    table.do("award 1")
    table.draw(NEXT)
    assert play(table, FLOP, TURN, RIVER).opened(2) == "5s 5h"
    table.session.journal.close()


def test_a_blind_hand_is_never_opened_even_if_the_mode_changes():
    table = play(dealt(blind=True), FLOP, TURN, RIVER)
    table.witness.blind = False
    assert (table.board, table.opened(1), table.notes) == (BOARD, None, "")


# Slips in the deal.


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
    table.do("check")
    table.draw("3c 2h")
    play(table, "Td")
    table.do("board Td")
    table.draw(RIVER)
    table.do("check")
    assert table.board == BOARD


def test_a_flop_with_no_burn_is_mixed_by_hand_so_it_is_asked_for():
    table = play(dealt())
    table.draw("7d 2c 8d")
    table.do("no-burn")
    table.draw("9d")
    table.do("check")
    assert table.board == ""
    table.do("board 7d 8d 9d")
    assert play(table, TURN, RIVER).board == BOARD


def test_the_spare_card_of_a_four_card_flop_is_the_next_burn():
    table = play(dealt())
    table.draw(f"{FLOP} 3c")
    table.do("four-card-flop", "board 7d 8d 9d")
    assert play(table, "Td", RIVER).board == BOARD


# With the camera.


def agrees(table, cards):
    return table.witness.agrees(table.session.table, parse_cards(cards))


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
    table.do("check")
    assert (table.board, agrees(table, "7h 8d 9d")) == ("", False)


def test_a_second_opinion_cannot_be_used_to_fish():
    table = play(dealt(), FLOP)
    table.draw(TURN)
    assert [card for card in DECK if agrees(table, f"7d 8d 9d {card}") is not False] == []


def test_a_flop_that_the_camera_sees_first_closes_the_round_and_keeps_the_shoe_in_step():
    table = dealt()
    table.do("call", "call")
    table.draw(FLOP)
    assert agrees(table, "7d 8d 9d")
    table.session.enter(Board(parse_cards("7d 8d 9d")), Origin.SENSED, "camera")
    table.draw("9d")
    play(table, TURN, RIVER)
    assert (table.board, table.opened(1), table.notes) == (BOARD, "As Ah", "")


# Standby.


def in_standby(players=3):
    table = ShoeTable(players)
    table.do("standby on", "deal")
    return table


def test_in_standby_the_board_is_only_confirmed_and_it_vouches_for_the_hands():
    table = in_standby()
    table.draw(f"{HOLE} {FLOP} {TURN} {RIVER}")
    table.do("proceed")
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


# The other games.


def test_omaha():
    table = play(dealt("As Ks Ah Kh Ad Kd Ac Kc", players=2, game="omaha"), FLOP, TURN, RIVER)
    assert (table.board, table.opened(1)) == (BOARD, "As Ah Ad Ac")


def test_a_low_card_fouls_a_short_deck_only_once_it_is_face_up():
    table = dealt("2s Ks Qs Ah Kh Qh", game="shortdeck")
    play(table)
    assert table.notes == ""
    table.draw("6c 7d 8d 3d")
    table.do("check")
    assert (table.board, "fouled" in table.notes) == ("", True)


def test_stud_turns_up_each_streets_cards_for_the_seats_still_in():
    table = dealt("As Ks Qs Ah Kh Qh 2c 9c Tc", game="stud")
    assert table.notes == "The shoe has read the up-cards."
    table.do("proceed", "bring-in", "fold", "call")
    for street in ("3h 3c 3d", "4h 4c 4d", "5h 5c 5d", "6h 6c 6d"):
        table.draw(street)
        table.bet()
    assert table.hand.players[1].up == parse_cards("2c 3c 4c 5c")
    assert sorted(table.opened(3).split()) == ["3d", "4d", "5d", "6d", "Qh", "Qs", "Tc"]


def test_a_missed_stud_card_turns_up_no_down_card():
    table = dealt("As Ks Qs Ah Kh 2c 9c Tc", game="stud")
    table.do("first 1")
    assert (table.hand.public_cards, "8 cards for the deal, not 9" in table.notes) == ((), True)


def test_eight_handed_stud_ends_with_a_community_card_from_the_shuffled_burns():
    table = dealt(DECK[:24], players=8, game="stud")
    play(table, DECK[24:33], DECK[33:42], DECK[42:51], (DECK[51], DECK[24]))
    assert table.hand.board == (DECK[24],)
    assert set(parse_cards(table.opened(1))) == {DECK[place] for place in (0, 8, 16, 25, 34, 43)}


@pytest.mark.parametrize("game", ["draw", "27single", "27triple", "badugi"])
def test_in_a_draw_game_the_shoe_counts_replacements_and_opens_only_a_pat_hand(game):
    size, stub = GAMES[game].hand_size, list(DECK[20:])
    table = play(dealt(DECK[: 2 * size], players=2, game=game))
    while table.hand.in_play:
        table.draw([stub.pop()])
        table.do("pat", "draw 2")
        table.draw([stub.pop(), stub.pop()])
        table.do("check")
        assert table.notes == ""
        table.bet()
    assert (parse_cards(table.opened(1)), table.opened(2)) == (DECK[: 2 * size : 2], None)


def test_a_draw_that_nobody_entered_is_noticed_and_opens_no_hand():
    table = play(dealt(DECK[:10], players=2, game="draw"))
    table.draw(DECK[10:13])
    table.do("pat", "draw 1", "check")
    assert table.notes == "The shoe read 3 cards for the draw, not 2, counting burns."
    table.do("undo", "undo", "undo")
    table.do("check", "check")
    assert table.opened(1) is None
