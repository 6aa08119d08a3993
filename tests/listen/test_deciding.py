"""From what the microphone reports to the table. No model is needed."""

import time

import pytest

from tests.listen.recordings import phrase, play

SHOWDOWN = "4 call; 3 check; round-done; round-done; round-done; board Kc 8d 3s 8c 2h"


@pytest.fixture
def say(evening):
    """Each phrase begins `after` seconds from the end of the last, and gives what it entered."""
    microphone, ended = evening.devices.microphone, time.monotonic() + 1000

    def say(*meanings, after=5.0, **how):
        nonlocal ended
        said = phrase(*meanings, **{"began": ended + after, **how})
        ended = max(ended, said.ended)
        microphone.post(said)
        say.replies = evening.tell()
        return [command for reply in say.replies for command in reply.heard]

    return say


def asked(evening):
    return [(each.text, *(answer.label for answer in each.answers)) for each in evening.prompts()]


def test_a_run_is_one_step_marked_as_heard(evening, say):
    assert say("fold; fold; call") == ["fold", "fold", "call"]
    assert [(reply.source, reply.said[-1].caption) for reply in say.replies] == [("voice", "Seat 1 to act.")]
    assert "Seat 6 calls 200. (heard)" in play(evening, "hold").said[-1].caption
    assert play(evening, "undo").table.hand.to_act == 4


def test_the_amount_is_read_back_and_the_action_is_not_said_again(say):
    say("4 raise 1200")
    assert [each.spoken for each in say.replies[0].speech] == [
        "Twelve hundred.",
        "Minimum raise to twenty-two hundred.",
        "Seat 5 to act.",
    ]


def test_every_entry_is_acknowledged_even_by_the_quiet_voice(evening, say):
    play(evening, "voice quiet")
    say("fold")
    assert [each.chime for each in say.replies[0].speech] == [True]


def test_two_wordings_of_one_action_are_not_rivals(say):
    assert say("fold", ("4 fold", -0.1)) == ["fold"]


def test_close_readings_are_two_buttons_that_go_when_the_action_moves(evening, say):
    assert say("raise 1500", ("raise 1550", -1)) == []
    assert asked(evening) == [("Which was it?", "Seat 4 raises to 1,500", "Seat 4 raises to 1,550")]
    assert say.replies[0].speech[0].spoken == "Look at the screen."
    play(evening, "fold")
    assert not asked(evening)


def test_a_fold_that_may_have_been_a_call_is_asked_about(evening, say):
    assert say("fold", ("call", -3.3)) == []
    assert asked(evening) == [("Which was it?", "Seat 4 folds", "Seat 4 calls")]
    assert say("4 call", ("4 fold", -3.3)) == ["4 call"]
    assert say(("fold; 6 raise 1800", -3.0)) == []


def test_doubt_about_the_end_of_a_run_does_not_cost_its_beginning(evening, say):
    assert say("fold; call", ("fold; fold", -1)) == ["fold"]
    assert asked(evening) == [("Which was it?", "Seat 5 calls", "Seat 5 folds")]


def test_an_illegal_command_is_refused_and_not_bent_into_a_legal_one(evening, say):
    assert say("raise 150", ("raise 1500", -3)) == []
    assert say("check", ("fold", -6)) == []
    ((text, *remedies),) = asked(evening)
    assert (text.startswith("Heard “check”."), remedies) == (True, ["Call", "Fold"])


def test_the_chips_in_play_tell_two_fifty_from_250(evening, say):
    play(evening, "4 call; 3 check")
    assert say("bet 2.50", "bet 250") == ["bet 250"]


def test_a_tracked_stack_tells_all_in_for_fifty_from_450(evening, say):
    play(evening, "stack 4 450")
    assert say("all-in 450", ("all-in 50", -1)) == ["all-in 450"]


def test_a_poor_fit_is_asked_about_and_talk_is_passed_over(evening, say):
    assert say(("fold", -8)) == say("", ("fold", -3)) == say() == []
    assert not say.replies
    assert not asked(evening)
    assert say(("fold", -3)) == []
    assert asked(evening) == [("Seat 4 folds. Shall I enter it?", "Seat 4 folds")]


@pytest.mark.parametrize("clause", ["4 wins", "3 muck", "muck-rest"])
def test_speech_pays_a_showdown_only_once_it_is_read_back(evening, say, clause):
    before = play(evening, f"{SHOWDOWN}; show 4 Kd Jd").table
    assert say(clause) == []
    assert evening.table == before
    assert "Seat 4 wins." in [each.spoken for each in say.replies[0].speech]
    assert say("yes")
    assert list(evening.table.hand.won) == [4]


@pytest.mark.parametrize("how", [{"after": 40}, {"is_dealer": False}, {"room": -30}])
def test_a_yes_that_is_late_or_may_be_another_persons_pays_nothing(evening, say, how):
    play(evening, SHOWDOWN)
    assert say("4 wins") == say("yes", **how) == []
    assert not evening.table.hand.won


def test_only_a_tap_opens_a_hand_from_the_shoe(evening, say):
    play(evening, SHOWDOWN)
    assert say("3 show") == say("yes") == []
    assert asked(evening) == [("Seat 3 shows. Tap to open the hand.", "Seat 3 shows its hand")]


def test_the_apps_own_question_does_not_answer_itself(evening, say):
    say(("fold", -3))
    assert say("4 fold", over_voice=True) == []
    assert not say.replies


def test_a_long_caption_is_no_trouble_to_a_phrase_that_is_said_over_it(evening, say):
    play(evening, "help")
    assert say("call", over_voice=True) == ["call"]


def test_an_amount_that_the_app_reads_back_is_no_bet_on_the_next_street(evening, say):
    play(evening, "raise 2000; call; 2 fold")
    assert say("all-in 1500") == ["all-in 1500"]
    assert say("amount 1500", over_voice=True) == []
    assert evening.table.hand.street == 1


def test_in_a_home_game_every_voice_counts(evening, say):
    assert say("fold", level=-20) == ["fold"]
    assert say("i call", level=-35) == say("i call", is_dealer=False) == []
    evening.devices.microphone.follower.players_call = True
    assert say("i call", level=-35, room=-60, is_dealer=False) == ["call"]


def test_with_no_screen_award_confirms_the_winner_that_was_heard(evening, say):
    play(evening, SHOWDOWN)
    say("4 wins")
    assert list(play(evening, "award").table.hand.won) == [4]


def test_other_people_are_told_by_their_level(say):
    assert say("fold", level=-20) == ["fold"]
    assert say("call", level=-35) == []
    assert not say.replies
    assert say("call", level=-28, over_voice=True) == []
    assert say("call", level=-22, over_voice=True) == ["call"]


def test_a_voice_that_may_not_be_the_dealers_is_asked_about(evening, say):
    assert say("fold", is_dealer=None) == []
    assert asked(evening) == [("Was that you? Seat 4 folds. Shall I enter it?", "Seat 4 folds")]
    assert say("yes", is_dealer=None) == ["fold"]


def test_a_phrase_in_a_loud_room_needs_a_tap(evening, say):
    assert say("fold", room=-30) == []
    assert asked(evening) == [("Too noisy. Seat 4 folds. Shall I enter it?", "Seat 4 folds")]


def test_the_apps_own_words_are_not_taken_for_the_next_seats(evening, say):
    play(evening, "all-in")
    assert say("4 all-in") == say("all-in", over_voice=True) == []
    assert say("5 all-in") == ["5 all-in"]


def test_a_phrase_that_a_tap_overtook_lands_on_no_seat(evening, say):
    began = time.monotonic() - 1
    play(evening, "fold")
    assert say("fold", began=began) == []
    assert not asked(evening)
    assert say("call", began=began) == []
    assert asked(evening) == [("The action had moved on. Say it again.",)]


def test_announcing_an_action_just_after_tapping_it_does_not_enter_it_twice(evening, say):
    began = time.monotonic() + 0.5
    play(evening, "fold")
    assert say("fold", began=began) == []
    assert evening.table.hand.to_act == 5


def test_after_a_missed_action_the_rest_of_the_run_waits(evening, say):
    assert say("fold", ("call", -1)) == say("fold", after=0.6) == say("6 call", after=0.6) == []
    assert asked(evening) == [("Which was it?", "Seat 4 folds", "Seat 4 calls")]
    assert say("fold", after=2) == []
    assert asked(evening) == [("An action may have been missed. Seat 4 folds. Shall I enter it?", "Seat 4 folds")]
    assert say("yes", after=1) == say("fold") == ["fold"]


def test_naming_the_seat_on_action_picks_up_after_a_miss(say):
    assert say(("fold", -3)) == []
    assert say("4 fold", after=0.6) == ["4 fold"]


def test_the_next_action_does_not_take_the_place_of_a_raise_with_no_amount(say):
    assert say("raise") == say("call", after=0.9) == []
    assert say("raise", after=5) == []
    assert say("raise 600", after=0.9) == ["raise 600"]


def test_with_the_button_held_a_phrase_that_is_lost_is_asked_for_again(evening, say):
    evening.devices.microphone.follower.is_held = True
    assert say() == []
    assert asked(evening) == [("Say it again.",)]


def test_a_cash_games_straddle_buy_in_and_settling_up(evening, say):
    play(evening, "misdeal")
    assert (say("cash-game"), evening.table.cash) == (["cash-game"], True)
    assert say("buy-in 3 50") == ["buy-in 3 50"]
    assert " 50" in evening.narrator.caption
    assert say("settle") == ["settle"]
    first = play(evening, "deal").table.hand.to_act
    assert say("straddle") == [f"straddle {first}"]


def test_an_amount_that_trails_off_needs_a_tap(evening, say):
    assert say("raise 1200", trails_off=True) == []
    assert asked(evening) == [("Seat 4 raises to 1,200. Shall I enter it?", "Seat 4 raises to 1,200")]


@pytest.mark.parametrize(("ty", "teen"), [(4000, 1400), (40000, 14000), (6000, 1600)])
def test_forty_must_lead_fourteen_by_far(evening, say, ty, teen):
    play(evening, "raise 600")
    assert say(f"raise {ty}", (f"raise {teen}", -4.5)) == []
    assert asked(evening) == [("Which was it?", f"Seat 5 raises to {ty:,}", f"Seat 5 raises to {teen:,}")]
    assert say(f"5 raise {ty}", (f"5 raise {teen}", -8)) == [f"5 raise {ty}"]


def test_a_late_yes_has_the_question_put_again(evening, say):
    say("fold", is_dealer=None)
    assert say("yes", after=45) == []
    assert (say.replies[0].said[-1].caption, say("yes")) == ("Shall I enter it?", ["fold"])


def test_an_answer_is_not_left_up_over_cards_that_are_spoken_next(evening, say):
    play(evening, "call; 3 check; say how much to call; say three hundred to call")
    assert asked(evening)
    play(evening, "say flop ace of spades ten of hearts four of clubs")
    assert (len(evening.table.hand.boards[0]), asked(evening)) == (3, [])


@pytest.mark.parametrize(("asked_about", "entered"), [("4 call", []), ("4 raise 600", []), ("4 fold", ["5 call"])])
def test_a_seat_whose_call_was_asked_about_is_not_folded_by_naming_the_next(evening, say, asked_about, entered):
    assert say(asked_about, is_dealer=None) == []
    assert say("5 call") == entered
    assert (4 in evening.table.hand.live) == (not entered)


def test_naming_the_seat_that_was_missed_picks_the_hand_up_again(evening, say):
    say("4 call", is_dealer=None)
    say("5 call")
    assert "This passes over seat 4. Seat 5 calls 200." in asked(evening)[0][0]
    assert (say("4 call"), say("6 call")) == (["4 call"], ["6 call"])


def test_a_buy_in_is_not_replaced_once_the_player_has_played(evening):
    play(evening, "misdeal; new-evening cash 1")
    assert play(evening, "say seat three buys in for fifty").heard == ("buy-in 3 50",)
    assert play(evening, "deal; round-done; say seat three buys in for eighty").heard == ()
    assert play(evening, "say yes").heard == ("rebuy 3 80",)
