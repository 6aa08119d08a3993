"""The whole device, with its threads."""

from contextlib import closing

import cv2
import pytest

from dealerassist.camera.camera import Camera, NotStored, camera_settings
from dealerassist.camera.simulated import SimulatedFelt
from dealerassist.health import Light
from dealerassist.poker.cards import parse_card, parse_cards
from dealerassist.poker.refusals import Refusal
from tests.camera.films import Phone, wait_until, write_video
from tests.camera.table import ALL_IN, TO_FLOP, WatchedTable

BOARD = parse_cards("As Kd 2c 9h 5s")


def close_up(cards):
    felt = SimulatedFelt((800, 450), span=500)
    felt.lay_board(cards)
    return felt


@pytest.fixture
def picture(tmp_path):
    cv2.imwrite(path := str(tmp_path / "board.png"), close_up(BOARD).frame)
    return path


def running(camera, *commands):
    evening = WatchedTable(*commands, follower=camera.follower)
    camera.start(evening.post)
    return evening


def test_a_still_image_and_an_all_in_give_the_board(picture):
    with closing(Camera(picture, None)) as camera:
        evening = running(camera, "deal", *ALL_IN)
        assert wait_until(lambda: evening.board) == "As Kd 2c 9h 5s"
        assert camera.health.light is Light.READY


def test_a_video_made_of_a_real_photograph_gives_the_flop(shared, tmp_path):
    table = cv2.imread(str(shared / "photos/holdem_black/flop.jpg"))[700:, 600:]
    film = write_video(tmp_path / "flop.mp4", [table * 0 + 30] * 5 + [table])
    with closing(Camera(str(film), None)) as camera:
        evening = running(camera, "deal", *TO_FLOP)
        assert wait_until(lambda: evening.board) == "Kh 5c 7h"


def test_a_phone_s_stream_gives_the_streets_in_turn():
    with Phone(close_up(BOARD[:3]).frame) as phone, closing(Camera(phone.address, None)) as camera:
        evening = running(camera, "deal", *TO_FLOP)
        wait_until(lambda: evening.board == "As Kd 2c")
        phone.frame = close_up(BOARD[:4]).frame
        wait_until(lambda: evening.board == "As Kd 2c 9h")


def test_a_single_card_is_named_between_hands_and_everything_locks_during_one():
    felt = close_up(parse_cards("Qh"))
    with closing(felt.camera()) as camera:
        evening = running(camera)
        assert wait_until(camera.shown_card) == parse_card("Qh")
        assert camera.preview is felt.frame
        evening.do("deal")
        assert (camera.shown_card(), camera.spread_cards(), camera.preview) == (None, (), None)
        with pytest.raises(Refusal, match="cannot be changed during a hand"):
            camera.calibrate(None)


def test_the_choice_and_its_calibration_are_all_that_is_stored(picture, tmp_path):
    data, calibration = tmp_path / "data", close_up(()).calibration
    with closing(Camera(None, data)) as camera:
        assert camera.health.light is Light.OFF
        camera.choose(picture)
        camera.calibrate(calibration)
        evening = running(camera, "deal", *ALL_IN)
        wait_until(lambda: evening.board)
    assert [(path.name, path.stat().st_size < 10_000) for path in data.iterdir()] == [("camera.json", True)]
    assert (Camera(None, data).source, Camera(None, data).calibration) == (picture, calibration)
    assert Camera("63", data).calibration is None


def test_after_a_restore_the_calibration_comes_back_with_the_stream_s_password(tmp_path):
    calibration = close_up(()).calibration
    camera_settings(tmp_path).change(source="http://127.0.0.1/video", calibration=calibration)
    camera = Camera(None, tmp_path)
    camera.choose("http://club:secret@127.0.0.1/video")
    assert camera.calibration == calibration


def test_a_remembered_file_that_has_gone_is_a_fault_and_not_a_failure_to_start(picture, tmp_path):
    Camera(None, tmp_path).choose(picture)
    (tmp_path / "board.png").unlink()
    assert Camera(None, tmp_path).health.light is Light.FAULT


def test_a_choice_that_cannot_be_saved_holds_for_tonight(picture, tmp_path):
    camera = Camera(None, tmp_path / "board.png" / "data")
    with pytest.raises(NotStored, match="cannot be saved"):
        camera.choose(picture)
    assert camera.source == picture
