"""Drawn frames through the real recogniser, steadying and follower, a look at a time."""

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from dealerassist.camera.calibration import Area
from dealerassist.camera.frames import placing, project
from dealerassist.camera.simulated import (
    BOARD_AREA,
    SEAT_AREAS,
    Laid,
    SimulatedFelt,
    board_row,
    draw_card,
    draw_face,
    fan,
)
from dealerassist.camera.survey import survey
from dealerassist.camera.watcher import Watcher
from dealerassist.poker.cards import parse_card, parse_cards
from tests.camera.films import dimmed
from tests.camera.table import ALL_IN, TO_FLOP, TO_SHOWDOWN, WatchedTable

FLOP = parse_cards("As Kd 2c")
SKIN = 120, 150, 205


class Watched(WatchedTable):
    def __init__(self, recogniser, *commands, felt=None):
        super().__init__(*commands)
        self.felt, self.pictures_read = felt or SimulatedFelt(), 0
        self._recogniser = recogniser
        self.watcher = Watcher(self, self.felt.calibration, self.table.hand_number)

    def read(self, picture, **options):
        self.pictures_read += 1
        return self._recogniser.read(picture, **options)

    def look(self, times=4, frame=None):
        for _ in range(times):
            for view in self.watcher.look(self.felt.frame if frame is None else frame, self.follower.orders):
                self.report(view)

    def with_arm_over(self, area):
        frame = self.felt.frame.copy()
        return cv2.fillConvexPoly(frame, project(self.felt.view, area.corners).astype(np.int32), SKIN)


@pytest.fixture
def evening(card_reader):
    watched = Watched(card_reader, "deal", *TO_FLOP)
    watched.look(3)
    return watched


def test_a_card_counts_only_once_it_has_come_to_rest(evening):
    for x in range(-50, 0, 10):
        evening.felt.lay("board", [laid._replace(x=laid.x - x) for laid in board_row(FLOP)])
        evening.look(1)
    evening.felt.lay_board(FLOP)
    evening.look(1)
    assert evening.board == ""
    evening.look(1)
    assert evening.board == "As Kd 2c"


def test_a_card_that_is_partly_covered_takes_a_third_look(evening):
    evening.felt.lay("board", fan(FLOP, BOARD_AREA))
    evening.look(2)
    assert evening.board == ""
    evening.look(1)
    assert evening.board == "As Kd 2c"


def test_a_camera_that_could_not_notice_a_knock_enters_only_a_row(card_reader, evening):
    evening.watcher = Watcher(card_reader, replace(evening.felt.calibration, landmarks=()), 1)
    evening.felt.lay("board", fan(FLOP, BOARD_AREA))
    evening.look(4)
    assert evening.board == ""
    evening.felt.lay_board(FLOP)
    evening.look(6)
    assert evening.board == "As Kd 2c"


def test_a_bomb_pot_s_second_board_is_read_from_beyond_the_board_area(card_reader):
    evening = Watched(card_reader, "format cash", "bomb 100 double", "deal")
    evening.look(3)
    evening.felt.lay_board(FLOP)
    evening.felt.lay("second", [laid._replace(y=105) for laid in board_row(parse_cards("7h 8h 9h"))])
    evening.look(3)
    assert set(evening.table.hand.boards) == {FLOP, parse_cards("7h 8h 9h")}


def test_a_sharp_index_in_the_middle_of_a_card_is_a_question_and_the_flop_is_its_first_answer(evening):
    king = draw_face(FLOP[1]).copy()
    king[120:215, 100:150] = draw_face(parse_card("Qh"))[8:103, 4:54]
    evening.felt.lay("board", [laid._replace(face=king) if laid.x == -72 else laid for laid in board_row(FLOP)])
    assert len(evening.read(evening.felt.calibration.rectify(evening.felt.frame, BOARD_AREA)).cards) == 4
    evening.look(12)
    assert evening.board == ""
    evening.answer(evening.answers[0])
    assert evening.board == "As Kd 2c"


def test_a_still_table_is_not_read_even_if_the_light_flickers(evening):
    evening.felt.lay_board(FLOP)
    evening.look(8)
    before = evening.pictures_read
    for gain in (0.9, 1.0, 0.93):
        evening.look(4, cv2.convertScaleAbs(evening.felt.frame, alpha=gain))
    assert evening.pictures_read == before


def test_leftovers_stay_leftovers_when_covered_or_pushed_about_but_not_once_cleared(evening):
    evening.felt.lay_board(FLOP)
    evening.look()
    evening.do("fold", "fold", "deal")
    evening.look(1)
    evening.look(25, evening.with_arm_over(Area(0, 0, 500, 200)))
    evening.look()
    evening.felt.lay("board", [laid._replace(x=laid.x + 110, y=12) for laid in board_row(FLOP)])
    evening.look(6)
    assert evening.board == ""
    evening.felt.clear()
    evening.look(5)
    evening.felt.lay_board(FLOP)
    evening.look()
    assert evening.board == "As Kd 2c"


def test_a_board_that_replaces_the_last_with_no_gap_is_new(evening):
    evening.felt.lay_board(parse_cards("As Kd 2c 9h 5s"))
    evening.look()
    evening.do("fold", "fold", "deal")
    evening.look(1)
    evening.felt.lay_board(parse_cards("7h 8d Qc"))
    evening.look(5)
    assert evening.board == "7h 8d Qc"


def test_cards_first_seen_in_a_later_hand_may_be_from_an_earlier_one(card_reader):
    evening = Watched(card_reader, "deal")
    evening.felt.lay_board(FLOP)
    evening.do("fold", "fold", "deal")
    evening.look()
    assert evening.board == ""


def test_during_betting_nothing_outside_the_board_reaches_the_recogniser(card_reader):
    def pictures(hole_cards):
        evening, seen = Watched(card_reader, "deal"), []
        evening.read = lambda picture, **options: seen.append(picture.tobytes()) or card_reader.read(picture, **options)
        evening.felt.table_hand(1, parse_cards(hole_cards))
        evening.look(3)
        return seen

    assert pictures("Ah Ad") == pictures("7c 2d") != []


@pytest.mark.parametrize(("game", "cards"), [("holdem", "Ah Td"), ("omaha", "Ah Td 7c 6s")])
def test_a_fanned_hand_is_read_once_the_betting_is_over(card_reader, game, cards):
    evening = Watched(card_reader, f"game {game}", "limit no", "deal", *ALL_IN[:-1])
    evening.felt.table_hand(2, parse_cards(cards))
    evening.look(3)
    assert evening.shown == {}
    evening.do(ALL_IN[-1])
    evening.look(3)
    assert {seat: set(shown.split()) for seat, shown in evening.shown.items()} == {2: set(cards.split())}


def test_corners_lifted_for_a_last_look_are_not_a_tabled_hand(card_reader):
    evening = Watched(card_reader, "deal", *TO_SHOWDOWN)
    area = SEAT_AREAS[1]
    evening.felt.table_hand(1, parse_cards("Ah Ad"))
    peek = evening.with_arm_over(Area(area.x, area.y + 40, 200, 100))
    assert set(card_reader.read(evening.felt.calibration.rectify(peek, area)).sure) == set(parse_cards("Ah Ad"))
    evening.look(8, peek)
    assert (evening.shown, evening.questions) == ({}, [])


def test_stud_reads_a_flat_up_card_but_no_down_card_that_is_lifted(card_reader):
    evening = Watched(card_reader, "game stud", "limit fixed", "deal", "up 3 5h")
    area = SEAT_AREAS[1]
    evening.felt.table_hand(2, parse_cards("9c"))
    frame = evening.felt.frame.copy()
    tilted = evening.felt.view @ placing(area.x, area.y) @ np.diag([1, 0.8, 1])
    draw_card(frame, tilted, Laid(draw_face(parse_card("As")), 0, 0))
    assert card_reader.read(evening.felt.calibration.rectify(frame, area)).sure == parse_cards("As")
    evening.look(10, frame)
    assert (set(evening.table.hand.public_cards), evening.questions) == (set(parse_cards("9c 5h")), [])


def test_a_knocked_camera_reads_nothing_until_it_is_put_back(card_reader):
    felt = SimulatedFelt()
    evening = Watched(card_reader, "deal", felt=felt)
    felt.lay("near the board", fan(FLOP, Area(0, 110, 100, 100)))
    evening.look(25, np.roll(felt.frame, -170, axis=0))
    assert (evening.watcher.bumped, evening.pictures_read) == (True, 0)
    felt.lay_board(parse_cards("7h 8d Qc"))
    evening.look(10)
    assert (evening.watcher.bumped, evening.board) == (False, "7h 8d Qc")


def test_a_low_dim_view_is_read(card_reader):
    evening = Watched(card_reader, "deal", felt=SimulatedFelt((1280, 720), elevation=25, span=560))
    evening.felt.lay_board(FLOP)
    for seed in range(4):
        evening.look(1, dimmed(evening.felt.frame, 0.5, noise=4, seed=seed))
    assert evening.board == "As Kd 2c"


def test_a_real_table_s_board_and_hands_reach_the_right_seats(card_reader, shared):
    photograph = cv2.imread(str(shared / "photos/tables/train_10.jpg"))
    calibration = survey(photograph, card_reader).calibration
    seats = {1: Area(-225, -200, 190, 180), 2: Area(-125, -420, 190, 180), 3: Area(118, -425, 190, 180)}
    evening = Watched(card_reader, "deal", *ALL_IN)
    evening.watcher = Watcher(card_reader, replace(calibration, seats=seats), hand=1)
    evening.look(4, photograph)
    assert evening.board == "5d Ks 2h 6c 2c"
    hands = {seat: set(cards.split()) for seat, cards in evening.shown.items()}
    assert hands == {1: {"6s", "5s"}, 2: {"2s", "9c"}, 3: {"Jh", "8c"}}
