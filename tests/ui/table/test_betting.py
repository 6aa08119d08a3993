import pytest

from dealerassist.poker.money import to_chips
from dealerassist.poker.moves import Action


def seats(count, stack=""):
    return "; ".join(f"sit {seat} {stack}" for seat in range(1, count + 1))


@pytest.fixture
def dealt(screen):
    """Six seats at 100/200, with seat 4 to act."""
    screen.play(f"blinds 100 200; {seats(6)}; button 1; deal")
    return screen


def last_move(screen):
    move = screen.ui.table.hand.moves[-1]
    return move.seat, move.action, move.total and move.total // 100


def test_the_betting_of_the_six_seat_hand_takes_twelve_taps(screen):
    screen.play(f"blinds 1 2; {seats(6, 200)}; button 1; deal")
    screen.tap("6", "Seat 6", "Seat 1", "Seat 3")
    screen.tap("8", "Seat 6", "Seat 1", "Round done")
    screen.tap("12", "Seat 1", "Seat 6", "Round done")
    assert screen.taps == 12
    assert screen.sees("Seat 6 shows first")
    screen.tap("Board")
    screen.cards("Kc 8d 3s 8c 2h  Kd Jd  Kh Qh")
    screen.tap("Confirm")
    assert screen.taps - 12 == 11
    assert screen.ui.table.hand.won == {1: to_chips(59)}
    assert screen.sees("queen kicker")


def test_a_raise_that_everyone_folds_to_takes_three_taps(screen):
    screen.play(f"blinds 100 200; {seats(9)}; button 1; deal")
    screen.tap("500", "Seat 7", "Round done")
    assert screen.taps == 3
    assert screen.sees("Seat 7 wins")
    assert screen.sees("Button on seat 2")


def test_a_first_time_dealer_needs_only_the_big_buttons(dealt):
    dealt.tap("Fold", "Call", "Raise", "600")
    assert last_move(dealt) == (6, Action.RAISE, 600)
    assert {"Seat 1", "TO CALL", "600", "MINIMUM RAISE TO", "1,000"} <= set(dealt.texts())
    dealt.tap("All in", "All in")
    assert last_move(dealt) == (1, Action.ALL_IN, None)


def test_an_amount_that_is_not_on_the_ladder(dealt):
    dealt.tap("Other", "1", "3", "00")
    dealt.screenshot("table-keypad")
    dealt.tap("Seat 5")
    assert last_move(dealt) == (5, Action.RAISE, 1300)
    assert "Other" in dealt.labels()


def test_assumed_folds_look_different_and_one_undo_takes_them_back(dealt):
    dealt.tap("Fold", "Seat 1")
    assert [dealt.texts().count(tag) for tag in ("FOLDED", "assumed")] == [3, 2]
    dealt.tap("Undo")
    assert dealt.ui.table.hand.to_act == 5
    dealt.tap("Round done")
    assert not {"FOLDED", "assumed"} & set(dealt.texts())


def test_undo_first_takes_back_half_an_entry(dealt):
    dealt.tap("Call", "600", "Undo", "Seat 5")
    assert [move.action for move in dealt.ui.table.hand.moves] == [Action.CALL, Action.CALL]


def test_raise_then_a_seat_folds_nobody(dealt):
    dealt.tap("Raise", "Seat 1")
    assert not dealt.ui.table.hand.moves


def test_an_under_raise_is_mended_in_one_tap(dealt):
    dealt.tap("500", "Seat 4", "Other", "7", "00", "Seat 6")
    dealt.screenshot("under-raise")
    assert {"Make it 800", "Call", "Let it stand"} <= set(dealt.labels())
    dealt.tap("Make it 800")
    assert last_move(dealt) == (6, Action.RAISE, 800)
    assert "Let it stand" not in dealt.labels()


def test_a_three_way_all_in_is_counted_afterwards(screen):
    screen.play(f"blinds 200 400; {seats(9)}; button 7; deal")
    screen.tap("All in", "Seat 2", "All in", "Seat 5", "Seat 7", "Round done")
    screen.tap("Count it", "1", "3", "00")
    screen.screenshot("count")
    screen.tap("OK", "4", "000", "OK")
    screen.screenshot("side-pots")
    assert {"4,500", "5,400"} <= set(screen.texts())
    screen.tap("Seat 7", "Award", "Seat 2", "Award")
    assert screen.ui.table.hand.won == {7: to_chips(5400), 2: to_chips(4500)}
    screen.screenshot("out")
    screen.tap("Out")
    assert 5 not in screen.ui.table.seats


def test_a_question_that_is_put_off_comes_back_with_the_next_hand(screen):
    screen.play("blinds 1 2; sit 1 10; sit 2 50; sit 3 50; button 1; deal; all-in; call; fold; award 2")
    screen.tap("Not now")
    assert not screen.sees("has no chips")
    screen.tap("Deal")
    assert screen.sees("has no chips")


def test_a_card_on_the_board_asks_who_is_still_in(dealt):
    dealt.tap("600", "Seat 4", "Board")
    dealt.cards("As 7d 2c")
    dealt.screenshot("still-in")
    dealt.tap("All of them")
    assert len(dealt.ui.table.hand.live) == 6
    assert dealt.ui.table.hand.street == 1


def test_a_house_that_hides_the_pot_hides_it_from_the_dealer_too(screen):
    screen.play(f"house show-pot off; blinds 110 220; {seats(3)}; deal; call; call; check")
    assert not screen.sees("660")
    screen.tap(*["Round done"] * 3)
    assert screen.sees("660")


def test_standby_needs_only_next_hand(screen):
    screen.play(f"standby on; blinds 1 2; {seats(4)}; button 1")
    screen.tap("Deal")
    screen.screenshot("standby")
    assert screen.sees("Seat 4 is first")
    screen.tap("Next hand")
    assert screen.ui.table.hand.button == 2


def test_mute_keeps_the_captions(dealt):
    dealt.tap("Mute", "500", "Seat 4")
    assert dealt.ui.voice.muted
    assert dealt.sees("Seat 4 raises to 500. Minimum raise to 800. Seat 5 to act.")
    dealt.tap("Round done", "Mute", "Devices", "Less volume")
    dealt.screenshot("devices")
    assert (dealt.ui.voice.muted, dealt.ui.voice.volume) == (False, pytest.approx(0.9))


def test_the_picker_gives_way_to_a_card_that_a_device_has_read(dealt):
    dealt.tap("Board", "A♠")
    dealt.play("board As 7d 2c")
    assert dealt.ui.stage.sheet is None


def test_an_award_that_needs_a_count_offers_the_keypad(dealt):
    dealt.tap("All in", "Seat 4", "All in", "Seat 5", "Seat 6", "Round done", "Seat 4", "Award")
    assert not dealt.ui.table.hand.won
    dealt.tap("Count it")
    assert dealt.sees("Count seat 4's all-in")
