"""From one picture to the award, through the real evening."""

import cv2
import pytest

from dealerassist.camera.showdown.follower import Ask
from dealerassist.club.commands import Together
from dealerassist.commands.controls import See
from dealerassist.evening.evening import Evening
from dealerassist.poker.cards import parse_card
from dealerassist.poker.money import parse_amount
from tests.camera.showdowns import photograph, seen
from tests.camera.table import written

BOARD = "Kc 8d 3s 8c 2h"
SEATING = "blinds 50 100; sit 1 1000; sit 2 1000; sit 3 1000; button 1"
CHECKED_DOWN = "deal; call; call; check; round-done; round-done; round-done"
ALL_IN = "deal; all-in; all-in; all-in"


class Showdown:
    def __init__(self, script):
        self.evening = Evening()
        self.follower = self.evening.devices.picture
        self.do(f"{SEATING}; {script}")

    def do(self, script):
        for command in script.split(";"):
            reply = self.evening.run(command)
            assert reply.error is None, (command, reply.error)
        return " ".join(sentence.caption for sentence in reply.said)

    def sees(self, *cards):
        assert self.evening.do(See(seen(*cards))).error is None
        return self

    def names(self, *seats):
        """Answer each question of whose hand it is, and give the hands that were asked about."""
        asked = []
        for seat in seats:
            number = self.question.hand
            asked.append(written(slot.card for slot in self.follower.tabled(self.table).hands[number]))
            assert self.evening.do(Together(tuple(self.follower.entries(self.table, (number, seat))))).error is None
        return asked

    def corrects(self, position, card):
        for correction in self.follower.correct(
            position, parse_card(card), self.table, self.evening.ledger.current.lines
        ):
            assert self.evening.do(correction).error is None

    @property
    def table(self):
        return self.evening.table

    @property
    def question(self):
        return self.follower.question(self.table)

    @property
    def boards(self):
        return [written(board) for board in self.table.hand.boards]

    @property
    def won(self):
        return {seat: chips // parse_amount("1") for seat, chips in self.table.hand.won.items()}


def test_see_enters_the_board_and_the_winning_seat_settles_the_pot(tmp_path):
    cv2.imwrite(path := str(tmp_path / "The Showdown.png"), photograph(BOARD, "Kd Jd", "Kh Qh"))
    table = Showdown("deal; fold; call; check; round-done; round-done")
    assert "betting is not over" in table.evening.run(f"see {path}").error
    table.do("round-done")
    assert "No such file" in table.evening.run("see absent.jpg").error
    assert "Best hand: K♥ Q♥. Kings and eights, queen kicker." in table.do(f'see "{path}"')
    assert (table.boards, table.won) == ([BOARD], {})
    assert "Seat 3 wins. Kings and eights, queen kicker." in table.do("award 3")
    assert table.won == {3: 200}
    assert [written(table.table.hand.players[seat].shown) for seat in (2, 3)] == ["Kd Jd", "Kh Qh"]
    table.do("undo")
    assert (table.won, table.question.text) == ({}, "Whose hand is K♥ Q♥?")


@pytest.mark.parametrize("script", [CHECKED_DOWN, ALL_IN, "deal; lost-track"])
def test_one_seat_settles_a_single_pot_and_no_loser_is_given_a_hand_by_guesswork(script):
    table = Showdown(script).sees(BOARD, "Kd Jd", "Kh Qh", "4s 5s")
    assert table.names(2) == ["Kh Qh"]
    assert list(table.table.hand.won) == [2]
    assert [seat for seat, player in table.table.hand.players.items() if player.shown] == [2]


@pytest.mark.parametrize(("seats", "won"), [((2,), {2: 2300}), ((1, 3), {1: 900, 3: 1400})])
def test_a_second_seat_is_asked_only_if_the_best_hand_is_not_in_the_side_pot(seats, won):
    table = Showdown(f"stack 1 300; {ALL_IN}").sees(BOARD, "Kd Jd", "Kh Qh", "4s 5s")
    assert table.names(*seats) == ["Kh Qh", "Kd Jd"][: len(seats)]
    assert table.won == won


def test_a_side_pot_whose_hands_are_not_in_the_picture_is_not_paid():
    table = Showdown(f"stack 1 300; {ALL_IN}").sees(BOARD, "Kh Qh")
    assert table.question.text.startswith("Only 1 of the 3 hands can be seen.")
    table.names(1)
    assert (table.won, table.question.kind) == ({}, Ask.NOTHING)


def test_cards_that_are_not_in_full_view_are_never_named_but_the_dealer_is_told():
    table = Showdown("deal; lost-track").sees(BOARD, "Kd Jd", "(8h) (8s)", "Kh Qh")
    assert table.question.text == "Some cards are not in full view, and were left out. Whose hand is K♥ Q♥?"


def test_a_bomb_pot_is_settled_on_both_boards():
    table = Showdown("format cash; bomb 100 double; deal; round-done; round-done; round-done")
    table.sees(f"{BOARD} | Jc 4h 9s 5d 7c", "Kd Jd", "Kh Qh", "2s 3d")
    assert table.boards == [BOARD, "Jc 4h 9s 5d 7c"]
    assert table.names(1, 2) == ["Kh Qh", "Kd Jd"]
    assert table.won == {1: 150, 2: 150}


@pytest.mark.parametrize(
    ("game", "best"), [("omaha5", "Kh Qh 4d 5d 6d"), ("bigo", "Kh Qh 4d 5d 6d"), ("pineapple", "Kh Qh")]
)
def test_the_home_games_are_read(game, best):
    other = "Kd Jd 9s 7s 6s"[: len(best)]
    table = Showdown(f"game {game}; limit no; {ALL_IN}").sees(BOARD, other, best)
    assert table.names(3) == [best]
    assert table.won == {3: 3000}


def test_a_stud_hand_belongs_to_the_seat_whose_up_cards_it_holds():
    table = Showdown("game stud; limit fixed; deal; up 1 Kd; up 2 2c; up 3 9h; lost-track")
    table.sees("", "Kd Ks 3d 4h 7c 8s Jh", "9h 9s 9d 2h 5c Tc Qd")
    table.do("award")
    assert list(table.table.hand.won) == [3]


def test_an_uncounted_all_in_that_wins_waits_for_its_count_with_every_hand_entered():
    table = Showdown("sit 4; deal; all-in; all-in; all-in; fold").sees(BOARD, "Kd Jd", "Kh Qh", "4s 5s")
    assert table.names(4, 1) == ["Kh Qh", "Kd Jd"]
    assert table.won == {}
    table.do("count 4 400; award")
    assert table.won == {4: 1300, 1: 1200}


def test_hands_that_all_tie_need_no_seats():
    table = Showdown(CHECKED_DOWN).sees("As Ks Qs Js Ts", "2d 3d", "4d 5d", "6d 7d")
    table.do("award")
    assert table.won == {1: 100, 2: 100, 3: 100}


def test_typed_shows_answer_the_questions():
    table = Showdown(CHECKED_DOWN).sees(BOARD, "Kd Qd", "Kh Qh", "4s 5s")
    table.do("show 1 Qd Kd")
    assert [prompt.text for prompt in table.evening.prompts()] == ["Whose hand is K♥ Q♥?"]
    table.do("show 3 Kh Qh; award")
    assert table.won == {1: 150, 3: 150}


def test_omaha_plays_two_cards_and_asks_about_both_halves():
    table = Showdown(f"game omaha8; limit no; {ALL_IN}")
    table.sees("2h 5h 8h Kh Qc", "Ah 3s 9c 9d", "6h 7h Jc Jd", "Ks Kd Tc Td")
    assert table.names(1, 2) == ["6h 7h Jc Jd", "Ah 3s 9c 9d"]
    assert table.won == {1: 1500, 2: 1500}


def test_a_game_with_no_board_is_read():
    table = Showdown("game draw; limit no; deal; lost-track").sees("", "Ah Ad 9c 4d 2s", "3h 3d 3c Jc Qd")
    assert table.names(3) == ["3h 3d 3c Jc Qd"]
    assert list(table.table.hand.won) == [3]


def test_each_run_is_settled_on_its_own_board():
    table = Showdown("format cash; deal; call; call; check; board Kc 8d 3s; all-in; all-in; all-in; run 2")
    table.sees(f"{BOARD} | - - - Jc 4h", "Kd Jd", "Kh Qh", "6s 5s")
    assert table.boards == [BOARD, "Kc 8d 3s Jc 4h"]
    assert table.names(1, 2) == ["Kh Qh", "Kd Jd"]
    assert table.won == {1: 1500, 2: 1500}


def test_a_doubtful_card_is_asked_before_anything_is_entered():
    table = Showdown(CHECKED_DOWN).sees("Kc 8d 3s/3c 8c 2h", "Kd Jd", "Kh Qh/Qd")
    assert (table.boards, written(table.question.choices)) == ([""], "3s 3c")
    table.corrects(table.question.position, "3c")
    table.corrects(table.question.position, "Qd")
    assert table.names(1) == ["Kh Qd"]
    assert table.boards == ["Kc 8d 3c 8c 2h"]


def test_a_card_in_two_places_stops_the_award():
    table = Showdown(CHECKED_DOWN).sees(BOARD, "Kd Jd", "Kd Qh")
    assert (table.question.kind, table.follower.entries(table.table)) == (Ask.DOUBLED, [])


@pytest.mark.parametrize(("right", "winner"), [("Jc", "Kd Jd"), ("3s", "Kh Qh")])
@pytest.mark.parametrize("row", [BOARD, "Kc 8d 3s 8c"])
def test_a_board_that_was_entered_differently_is_a_question(row, right, winner):
    table = Showdown(f"{CHECKED_DOWN}; board Kc 8d Jc").sees(row, "Kd Jd", "Kh Qh")
    assert table.question.text == "The picture has 3♠ where J♣ was entered. Which is right?"
    table.corrects(table.question.position, right)
    if row != BOARD:
        table.corrects(table.question.position, "2h")
    assert table.names(1) == [winner]
    assert table.boards == [f"Kc 8d {right} 8c 2h"]


def test_picking_a_card_from_another_hand_changes_the_two_over():
    table = Showdown(CHECKED_DOWN).sees(BOARD, "Kd Jd", "Kh 4h")
    table.corrects((1, 1), "Kh")
    assert table.names(1) == ["Kd Kh"]


@pytest.mark.parametrize("script", ["undo; undo", "award 1; deal"])
def test_the_picture_is_forgotten_when_the_hand_moves_on_or_back(script):
    table = Showdown(CHECKED_DOWN).sees(BOARD, "Kd Jd", "Kh Qh")
    table.do(script)
    assert table.question is None
