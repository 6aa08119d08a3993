"""How much the table shows, and that nothing changes under a finger or is covered."""

from pathlib import Path
from unittest.mock import Mock

import pytest

from dealerassist.poker.cards import parse_cards
from dealerassist.poker.money import to_chips
from dealerassist.table import entries
from dealerassist.ui.kit.button import Kind, Tappable
from dealerassist.ui.kit.paint import Box
from dealerassist.ui.table.seat import SeatPlate
from dealerassist.web.screen import BrowserSpeaker
from tests.ui.table.test_layout import overlap

FOUR = "blinds 25 50; sit 1; sit 2; sit 3; sit 4; button 1"
RIVER = f"{FOUR}; deal; call; call; call; check; round-done; round-done"
SHAPES = pytest.mark.parametrize("size", [(1280, 800), (800, 1280)])


def controls(screen):
    """Every one besides the seats, even if it is dimmed."""
    screen.settle()
    return [each for each in screen.widgets(Tappable) if each.label and not isinstance(each, SeatPlate)]


@SHAPES
def test_no_moment_of_a_hand_has_over_twenty_controls(screen, size):
    screen.resize(*size)
    counts = []
    for moment in (FOUR, "deal", "call; call; call; check; board As 7d 2c; bet 100; call", "1 call"):
        screen.play(moment)
        counts.append(len(controls(screen)))
    for moment in ("round-done; round-done", "award 2"):
        screen.play(moment)
        counts.append(len(controls(screen)))
    assert counts == [11, 20, 20, 20, 15, 16]


@SHAPES
@pytest.mark.parametrize(
    ("script", "taps"),
    [
        (FOUR, ["Deal"]),
        (f"{FOUR}; deal; raise 150", ["Round done"]),
        (f"{RIVER}; bet 100; call; fold", ["Call"]),
        (f"{RIVER}; bet 100; call; fold", ["Fold"]),
        (f"{RIVER}; round-done", ["Seat 2", "Award"]),
        (f"game draw; {FOUR}; deal; call; call; call", ["Check"]),
    ],
)
def test_a_second_tap_never_lands_on_another_button(screen, size, script, taps):
    screen.resize(*size)
    screen.play(script)
    *first, last = taps
    screen.tap(*first)
    place = tuple(screen.find(last).center)
    screen.tap(last)
    assert not [each.label for each in controls(screen) if each.enabled and each.collide_point(*place)]


def test_a_double_enter_deals_and_folds_nobody(screen, monkeypatch):
    monkeypatch.setattr("dealerassist.ui.table.page.monotonic", lambda: 100)
    screen.play(FOUR)
    screen.press("enter", "enter")
    assert screen.ui.table.hand_in_progress.moves == ()


def test_raise_and_all_in_both_take_the_seat_next(screen):
    screen.play(f"{FOUR}; deal")
    screen.tap("Raise", "Seat 1", "800", "All in", "Seat 3")
    assert [(move.seat, move.total) for move in screen.ui.table.hand.moves if not move.assumed] == [
        (1, to_chips(800)),
        (3, None),
    ]


@SHAPES
def test_a_notice_covers_no_control(screen, size):
    def covered():
        screen.ui.notify("The camera has stopped sending pictures. Check its cable.", problem=True)
        screen.settle()
        notice = screen.ui.stage.notice
        boxes = {each.label: Box(*each.to_window(*each.pos), *each.size) for each in screen.widgets(Tappable)}
        assert screen.sees("Check its cable.")
        return [name for name, box in boxes.items() if name and overlap(box, notice)]

    screen.resize(*size)
    screen.play(f"{FOUR}; deal")
    for taps in ((), ("Something went wrong",), ("Close", "Board"), ("Close", "Menu", "Players"), ("Seat 1",)):
        screen.tap(*taps)
        assert not covered(), taps
    screen.ui.home()
    screen.tap("Menu", "New evening")
    assert not covered()


@SHAPES
def test_a_called_clock_covers_no_control(screen, size):
    screen.resize(*size)
    screen.play(f"{FOUR}; deal")
    screen.tap("Seat", "Seat 4", "Call the clock")
    clock, *_, page = screen.ui.stage.children
    # It finds its place at its next tick, once the page has been laid out.
    screen.wait_for(lambda: clock.center == page.notice_place(needs_room=False).center)
    screen.screenshot(f"countdown-{size[0]}")
    assert screen.sees("The clock is on seat 4")
    assert not [each.label for each in controls(screen) if each in page.walk(restrict=True) and overlap(each, clock)]


def test_turning_the_tablet_keeps_whatever_has_been_tapped(screen):
    screen.play(f"{FOUR}; deal; call; call; call; check")
    screen.tap("Board", "A♠", "7♦")
    screen.resize(800, 1280)
    screen.tap("2♣", "Other", "1", "7")
    screen.resize(1280, 800)
    screen.tap("5", "Seat 2")
    hand = screen.ui.table.hand
    assert (hand.board, hand.round.level) == (parse_cards("As 7d 2c"), to_chips(175))


def test_only_devices_in_use_have_a_light_and_the_others_are_offered_together(screen):
    screen.play(FOUR)
    assert {"Voice", "Shoe", "Camera", "Mic"} & set(screen.texts()) == {"Voice"}
    screen.tap("Devices")
    assert {"Listening", "Camera", "Shoe"} <= set(screen.labels())
    screen.tap("Shoe")
    assert screen.ui.page.title == "Shoe"


def test_the_laptops_speaker_is_not_warned_of_once_a_tablet_speaks(screen, monkeypatch):
    voice = screen.ui.voice
    monkeypatch.setattr(voice._speaker, "play", Mock(side_effect=OSError("No speaker")))
    voice._begin(Path("clip.wav"), 1)
    screen.play(FOUR)
    assert screen.ui.stage.notice.text.startswith("Voice")
    voice.tablet = BrowserSpeaker()
    screen.play("deal")
    assert screen.ui.stage.notice is None


def test_the_strip_and_undo_name_the_pot_and_the_player(screen):
    screen.play(f"{FOUR}; deal; all-in 100; all-in 300; call; fold")
    screen.ui.do(entries.Rename(2, "Ben"))
    screen.play("award 2")
    assert {"The dealer gives the side pot to Ben", "the dealer gives the side pot to Ben"} <= set(screen.texts())


def test_an_undo_that_would_be_refused_is_dim_and_says_why(screen):
    assert screen.find("Undo").kind is Kind.QUIET
    screen.tap("Undo")
    assert screen.sees("There is nothing to undo.")
    screen.play(FOUR)
    assert screen.find("Undo").kind is Kind.PLAIN


def test_a_result_goes_once_its_winner_has_changed_seats(screen):
    screen.play(f"{FOUR}; deal; round-done")
    assert screen.sees("Seat 3 wins")
    screen.ui.do(entries.Reseat({3: 4, 4: 3}))
    screen.tap("Repeat")
    assert not screen.sees("wins 50")
    assert screen.ui.caption.startswith("Ready to deal.")


def test_a_seat_on_the_felt_answers_a_sheet_that_asks_for_one(screen):
    screen.play(f"{RIVER}; round-done; award 3; deal")
    screen.tap("Something went wrong", "Wrong winner")
    plate = next(each for each in screen.widgets(SeatPlate) if each.label == "Seat 1")
    screen.tap(plate, "Award")
    assert screen.ui.state.ledger.previous.table.hand.won.keys() == {1}
    assert screen.ui.table.hand.to_act == 1


def test_the_big_fold_is_dimmed_beside_a_fold_that_would_change_an_earlier_entry(screen):
    screen.play(RIVER)
    big = screen.find("Fold")
    screen.tap("Earlier", "Seat 4 calls 50.")
    screen.wait_for(lambda: not big.enabled)
    screen.tap("Close")
    screen.wait_for(lambda: big.enabled)


@pytest.mark.parametrize("after", [0.25, 0.5, 0.75])
def test_a_double_tap_answers_only_the_first_of_two_questions(screen, after):
    screen.play("blinds 25 50; sit 1 900; sit 2 100; sit 3 200; name 3 Ken; deal; all-in; all-in; all-in")
    screen.play("award 1; award 1")
    out = screen.find("Out")
    place = out.to_window(*out.center)
    screen.touch(*place)
    screen.touch(*place, after=after)
    assert (list(screen.ui.table.seats), screen.sees("Seat 3, Ken, has no chips.")) == ([1, 3], True)
    screen.touch(*place)
    assert list(screen.ui.table.seats) == [1]
