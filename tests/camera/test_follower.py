"""What steady cards mean, through the real evening. The views are written out, so no picture is read."""

import pytest

from dealerassist.camera.views import CommonArea, Resting, View
from dealerassist.poker.cards import parse_cards
from dealerassist.poker.hand import Phase
from tests.camera.table import ALL_IN, TO_FLOP, TO_SHOWDOWN, WatchedTable

SIZE, PITCH, LINE = 15, 120, 165
AXES = (105, 0), (0, 147)


class Scripted(WatchedTable):
    def __init__(self, *commands, calibrated=True):
        super().__init__(*commands)
        self.calibrated, self.looks, self.known = calibrated, 0, {}

    def sees(self, text, place=CommonArea.BOARD, hand=None):
        """Cards from left to right. `Ks/Kc` is unsure, `(Ks)` is covered, `-` is a gap and `|` starts a row below."""
        hand = self.table.hand_number if hand is None else hand
        self.looks += 5
        before, now, cards = self.known.get(place, {}), {}, []
        lines = (enumerate(line.split()) for line in text.split("|"))
        for word, centre in ((word, (x * PITCH, y * LINE)) for y, line in enumerate(lines) for x, word in line):
            if word != "-":
                choices = parse_cards(word.strip("()").replace("/", " "))
                since = now[choices[0]] = before.get(choices[0], (hand, self.looks))
                cards.append(Resting(choices[0], len(choices) == 1, choices, centre, AXES, SIZE, *since, "(" in word))
        self.known[place] = now
        self.report(View(hand, place, self.looks, tuple(cards), self.calibrated and self.follower.orders.boards == 1))


@pytest.fixture
def evening():
    dealt = Scripted("deal")
    dealt.sees("")
    return dealt


def test_each_street_enters_from_left_to_right_once_it_is_complete(evening):
    evening.do(*TO_FLOP)
    evening.sees("- Kd 2c")
    assert (evening.board, evening.questions) == ("", [])
    evening.sees("As Kd 2c")
    assert evening.board == "As Kd 2c"
    evening.sees("9h As Kd 2c")
    assert evening.board == "As Kd 2c 9h"


def test_a_card_seen_to_arrive_closes_a_round_that_was_checked(evening):
    evening.do(*TO_FLOP)
    evening.sees("As Kd 2c")
    evening.sees("As Kd 2c 9h")
    assert evening.table.hand.street == 2


def test_a_still_picture_never_closes_a_round():
    evening = Scripted("deal", "call", "call")
    evening.sees("As Kd 2c")
    assert (evening.board, evening.table.hand.street) == ("As Kd 2c", 0)


@pytest.mark.parametrize("calibrated", [True, False])
@pytest.mark.parametrize("betting", [ALL_IN, TO_SHOWDOWN[:-1]])
def test_five_cards_wait_until_the_betting_has_reached_the_river(betting, calibrated):
    evening = Scripted(calibrated=calibrated)
    evening.sees("As Kd 2c 9h 5s")
    evening.do("deal", *betting[:-1])
    evening.sees("As Kd 2c 9h 5s")
    assert evening.board == ""
    evening.do(betting[-1])
    assert evening.board == "As Kd 2c 9h 5s"


def test_an_arm_over_two_of_five_cards_does_not_make_a_flop():
    evening = Scripted("deal")
    evening.sees("As Kd 2c 9h 5s")
    evening.sees("(As) (Kd) 2c 9h 5s")
    assert evening.board == ""


def test_a_smudge_spoils_no_whole_board_but_makes_a_flop_a_question(evening):
    evening.do(*TO_FLOP)
    evening.sees("As Kd 2c - 4c/4s")
    assert (evening.board, evening.answers) == ("", ["A♠ K♦ 2♣"])
    evening.do("all-in", "call", "call")
    evening.sees("7h 8h 9h Td Jd 3c/3s")
    assert evening.board == "7h 8h 9h Td Jd"


def test_the_last_board_is_not_the_next_one_until_it_has_left(evening):
    evening.sees("As Kd 2c")
    evening.do("fold", "fold", "deal")
    evening.sees("As Kd 2c")
    assert (evening.board, evening.questions) == ("", [])
    evening.do(*TO_FLOP)
    assert (evening.board, evening.questions) == ("", ["Cards from before this hand are still out. Is this the flop?"])
    evening.sees("")
    evening.sees("As 7d 3c")
    assert evening.board == "As 7d 3c"


def test_cards_turned_over_after_a_hand_are_leftovers_too(evening):
    evening.do("fold", "fold")
    evening.sees("As Kd 2c")
    evening.do("deal", *ALL_IN)
    evening.sees("As Kd 2c - 7h 8h 9h")
    assert evening.board == "7h 8h 9h"


def test_a_late_report_is_dropped(evening):
    evening.do("fold", "fold", "deal", *TO_FLOP)
    evening.sees("As Kd 2c", hand=1)
    assert (evening.board, evening.questions) == ("", [])


def test_the_next_hand_s_flop_is_not_a_forgotten_hand_s_turn(evening):
    evening.sees("As Kd 2c")
    evening.sees("")
    evening.sees("- - - 7h")
    assert evening.board == "As Kd 2c"


def test_an_unsure_card_is_a_question_with_the_likeliest_possible_answers_first(evening):
    evening.do(*TO_FLOP)
    evening.sees("As Kd/Kh/As/Qd 2c")
    assert (evening.board, evening.answers) == ("", ["K♦", "K♥", "Q♦"])
    evening.answer("K♥")
    assert (evening.board, evening.questions) == ("As Kh 2c", [])
    evening.sees("As Kd/Kh/As/Qd 2c 9h")
    assert evening.board == "As Kh 2c 9h"


def test_an_undone_card_is_offered_and_not_entered_again(evening):
    evening.do(*TO_FLOP)
    evening.sees("As Kd 2c")
    evening.do("undo")
    evening.sees("As Kd 2c")
    assert (evening.board, evening.answers) == ("", ["A♠ K♦ 2♣"])
    evening.answer("A♠ K♦ 2♣")
    assert evening.board == "As Kd 2c"


@pytest.mark.parametrize("camera_first", [True, False])
def test_the_dealer_s_card_beats_the_camera_s_which_does_not_become_the_turn(evening, camera_first):
    evening.do(*TO_FLOP)
    if camera_first:
        evening.sees("As Kd 2c")
        evening.do("undo")
    evening.do("board As Kh 2c")
    evening.sees("As Kd 2c")
    assert (evening.board, evening.questions) == ("As Kh 2c", ["The camera reads K♦ where the board has K♥."])
    evening.sees("As Kd 2c 9h")
    assert evening.board == "As Kh 2c 9h"


def test_a_card_that_the_camera_cannot_see_does_not_hold_up_the_next(evening):
    evening.do(*TO_FLOP, "board As Kd 2c")
    evening.sees("As - 2c")
    evening.looks += 100
    evening.sees("As - 2c 9h")
    assert evening.board == "As Kd 2c 9h"


def test_a_board_card_that_is_later_misread_is_not_a_new_card(evening):
    evening.sees("As Kd 2c")
    evening.sees("As Kh 2c")
    assert evening.board == "As Kd 2c"


def test_a_card_that_is_out_twice_is_pointed_out(evening):
    evening.sees("As Kd 2c")
    evening.sees("As Kd 2c Kd")
    assert evening.board == "As Kd 2c"
    assert "K♦ is already on the table" in evening.questions[0]


@pytest.mark.parametrize(
    ("cards", "opinion", "enters"),
    [("Kd", None, True), ("Kd", True, True), ("Kd", False, False), ("Kd/Kh", True, True), ("Kd/Kh", None, False)],
)
def test_the_shoe_confirms_or_questions_but_its_silence_vetoes_nothing(evening, cards, opinion, enters):
    asked = set()
    evening.follower.second_opinion = lambda _table, board, _to: asked.add(board) or opinion
    evening.sees(f"As {cards} 2c")
    assert (evening.board, len(evening.questions)) == (("As Kd 2c", 0) if enters else ("", 1))
    assert asked == {parse_cards("As Kd 2c")}


class TestWithSeveralBoards:
    def test_each_further_run_is_read_from_under_the_cards_that_it_replaces(self):
        evening = Scripted("format cash", "deal", *TO_FLOP, "board As Kd 2c", *ALL_IN, "run 3")
        for cards in ("", "9h", "9h 5s | Qh", "9h 5s | - - - 3d", "9h 5s | - - - 3d 4d | - - - 6c 7c"):
            evening.sees(f"As Kd 2c {cards}")
        runs = ("9h 5s", "3d 4d", "6c 7c")
        assert evening.table.hand.boards == tuple(parse_cards(f"As Kd 2c {run}") for run in runs)

    def test_a_bomb_pot_s_card_goes_to_the_board_whose_row_it_continues(self):
        evening = Scripted("format cash", "bomb 100 double", "deal")
        for cards in ("", "As Kd 2c | 7h 8h 9h", "As Kd 2c | 7h 8h 9h Th", "As Kd 2c 3c | 7h 8h 9h Th"):
            evening.sees(cards)
        assert evening.table.hand.boards == (parse_cards("As Kd 2c 3c"), parse_cards("7h 8h 9h Th"))
        assert evening.table.hand.street == 2


class TestWithNoCalibration:
    @pytest.mark.parametrize(
        ("board", "view"),
        [
            ("", "As Kd | 2c"),
            ("", "As Kd - 2c"),
            ("As Kd 2c", "As Kd 2c | - 7h"),
            ("As Kd 2c", "As Kd 2c | - - - 7h"),
            ("As Kd 2c", "As Kd 2c - 7h"),
            ("As Kd 2c", "7h"),
            ("As Kd 2c", "- Kd 2c 9h 5s"),
            ("As Kd 2c 9h", "7h As Kd 2c 9h"),
        ],
    )
    def test_a_card_that_does_not_continue_the_row_is_neither_entered_nor_named(self, board, view):
        evening = Scripted("deal", *TO_FLOP, *[f"board {board}"] * bool(board), calibrated=False)
        evening.sees(view)
        assert (evening.board, evening.questions) == (board, [])

    def test_the_row_may_be_dealt_from_the_right(self):
        evening = Scripted("deal", *TO_FLOP, calibrated=False)
        for cards in ("", "- - As Kd 2c", "- 9h As Kd 2c", "5s 9h As Kd 2c"):
            evening.sees(cards)
        assert evening.board == "As Kd 2c 9h 5s"

    def test_a_card_far_from_the_board_is_neither_entered_nor_named(self):
        evening = Scripted("deal", *TO_FLOP, calibrated=False)
        for cards in ("", "As Kd 2c", "As Kd 2c - - - - 7h", "As Kd 2c - - - - 7h/7d"):
            evening.sees(cards)
            assert evening.questions == []
        evening.sees("As Kd 2c 9h - - - 7h")
        assert evening.board == "As Kd 2c 9h"

    @pytest.mark.parametrize(("game", "tabled"), [("holdem", "As Ad - - - - Ks Kd"), ("omaha", "As Ad Ks Kd")])
    def test_tabled_hands_are_not_a_board(self, game, tabled):
        evening = Scripted(f"game {game}", "limit no", "deal", *ALL_IN, calibrated=False)
        evening.sees("")
        evening.sees(tabled)
        assert evening.board == ""


class TestShowing:
    def test_areas_open_only_when_the_betting_is_over_and_close_seat_by_seat(self, evening):
        evening.do("all-in", "fold")
        evening.sees("Ah Ad", place=1)
        assert (evening.follower.orders.showing, evening.shown) == (set(), {})
        evening.do("call")
        assert evening.follower.orders.showing == {3}

    def test_hands_go_to_their_seats_and_the_camera_never_awards(self, evening):
        evening.do(*TO_SHOWDOWN)
        evening.sees("As Kd 2c 9h 5s")
        for seat, cards in {3: "Ah Ad", 1: "7c 8c", 2: "Kh Qh"}.items():
            evening.sees(cards, place=seat)
        assert evening.shown == {1: "7c 8c", 2: "Kh Qh", 3: "Ah Ad"}
        assert evening.table.hand.phase is Phase.SHOWDOWN
        evening.do("award")
        assert list(evening.table.hand.won) == [3]

    def test_a_shared_area_takes_hands_in_turn_and_an_undo_asks_whose(self, evening):
        evening.do(*TO_SHOWDOWN)
        evening.sees("Kh Qh", place=CommonArea.SHARED)
        evening.sees("Kh Qh Ah Ad", place=CommonArea.SHARED)
        assert evening.shown == {2: "Kh Qh", 3: "Ah Ad"}
        evening.do("undo")
        assert evening.answers == ["Seat 3", "Seat 1"]
        evening.answer("Seat 1")
        assert evening.shown == {1: "Ah Ad", 2: "Kh Qh"}

    def test_in_standby_a_shared_area_asks_whose_hand_it_is(self, evening):
        evening.do("lost-track")
        evening.sees("As Kd 2c 9h 5s")
        evening.sees("Kh Qh", place=CommonArea.SHARED)
        assert (evening.shown, evening.questions) == ({}, ["Who shows K♥ Q♥?"])

    def test_an_unsure_card_in_a_hand_is_a_question(self, evening):
        evening.do(*ALL_IN)
        evening.sees("Ah 6d/9d", place=2)
        assert evening.shown == {}
        evening.answer("9♦")
        assert evening.shown == {2: "Ah 9d"}

    @pytest.mark.parametrize(
        ("game", "cards"), [("omaha", "Ah Ad 7c 8c"), ("draw", "Ah Ad 7c 8c 2s"), ("badugi", "Ah 2d 3c 4s")]
    )
    def test_only_a_whole_hand_is_shown(self, game, cards):
        evening = Scripted(f"game {game}", "limit no", "deal", *ALL_IN)
        while evening.table.hand.phase is Phase.DRAWING:
            evening.do("round-done")
        evening.sees(cards[:-3], place=2)
        assert evening.shown == {}
        evening.sees(cards, place=2)
        assert evening.shown == {2: cards}


class TestStud:
    @pytest.fixture
    def evening(self):
        return Scripted("game stud", "limit fixed", "deal")

    def test_up_cards_decide_the_bring_in_and_then_the_areas_close(self, evening):
        assert evening.follower.orders.up_cards == {1, 2, 3}
        for seat, card in {1: "Kd", 2: "2c", 3: "9h"}.items():
            evening.sees(card, place=seat)
        assert (evening.table.hand.to_act, evening.follower.orders.up_cards) == (2, set())

    @pytest.mark.parametrize("cards", ["Kd As", "Kd/Kh"])
    def test_a_card_that_might_be_a_down_card_is_not_even_named(self, evening, cards):
        evening.sees(cards, place=1)
        assert (evening.table.hand.public_cards, evening.questions) == ((), [])

    def test_a_hand_is_its_up_cards_and_the_three_that_are_turned_over(self, evening):
        evening.do("first 1", "round-done 1 2 3")
        while evening.table.hand.in_play:
            evening.do(*["first 1"] * (evening.table.hand.phase is Phase.OPENING), "round-done")
        evening.do("up 1 Kd", "up 1 Qd", "up 1 Jd", "up 1 Td")
        evening.sees("Qd Jd Td As 2c 3c", place=1)
        assert evening.shown == {1: "Kd Qd Jd Td As 2c 3c"}
