import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from dealerassist.camera.calibration import Area
from dealerassist.camera.camera import camera_settings
from dealerassist.camera.simulated import SimulatedFelt, fan
from dealerassist.poker.cards import DECK, parse_cards
from dealerassist.ui.camera.page import CameraPage
from dealerassist.ui.camera.preview import Preview
from tests.camera.films import Phone, dimmed
from tests.camera.table import SEATING
from tests.ui.driver import Finger

# isort: split
from kivy.base import EventLoop


@pytest.fixture
def felt():
    felt = SimulatedFelt((1280, 720), elevation=60, span=950)
    felt.lay_board(parse_cards("Ks 7d Th 2c Ah"))
    return felt


def do(screen, *commands):
    """Without leaving the page, as when the shoe starts a hand."""
    for command in commands:
        assert screen.ui.tell(screen.ui.evening.run(command)).error is None


def open_page(screen, felt, calibration=None):
    screen.ui.devices.camera.watch(felt, calibration)
    screen.open(CameraPage(screen.ui))
    screen.wait_for(lambda: "Set up the board" in screen.labels())


def drag(screen, start, end):
    finger, (width, height) = Finger(*start, 0), EventLoop.window.size
    finger.time_start += 1e10 + screen.taps
    screen.taps += 1
    EventLoop.post_dispatch_input("begin", finger)
    finger.move((end[0] / (width - 1), end[1] / (height - 1)))
    EventLoop.post_dispatch_input("update", finger)
    EventLoop.post_dispatch_input("end", finger)
    screen.settle()


def test_from_five_cards_to_a_remembered_calibration_with_a_dragged_seat(launch, felt, tmp_path):
    cv2.imwrite(picture := str(tmp_path / "table.png"), felt.frame)
    screen = launch(camera=picture)
    do(screen, *SEATING)
    screen.open(CameraPage(screen.ui))
    screen.wait_for("Not set up")
    screen.screenshot("camera-not-set-up")
    screen.tap("Set up the board")
    screen.wait_for("The picture is good.")
    screen.screenshot("camera-board")
    screen.tap("Use this", "Each seat", "3", "4")

    editor, area = screen.ui.page.editor, screen.ui.page.draft.seats[2]
    drag(screen, editor.on_screen(np.array([area.x, area.y])), editor.on_screen(np.array([100, -200])))
    drag(screen, editor.handle, editor.on_screen(np.array([220, -120])))
    screen.screenshot("camera-areas")
    screen.tap("Save")
    screen.screenshot("camera")

    seats = camera_settings(screen.ui.data).value.calibration.seats
    assert seats.keys() == {1, 2, 4}
    assert (seats[2].x, seats[2].y, seats[2].width, seats[2].height) == pytest.approx((100, -200, 240, 160), abs=3)
    assert screen.taps <= 8


def test_an_area_on_top_of_the_board_is_not_saved(screen, felt):
    open_page(screen, felt, replace(felt.calibration, seats={}))
    screen.tap("Showing areas", "Shared")
    editor, area = screen.ui.page.editor, screen.ui.page.draft.shared
    drag(screen, editor.on_screen(np.array([area.x, area.y])), editor.on_screen(np.array([0, 40])))
    assert screen.sees("Shared area overlaps the board.")
    screen.tap("Save")
    assert screen.ui.devices.camera.calibration.shared is None


def test_advice_follows_the_picture_as_it_is_mended(screen, felt):
    lit, felt.frame = felt.frame, dimmed(felt.frame, 0.25)
    open_page(screen, felt)
    screen.tap("Set up the board")
    screen.wait_for("too dark")
    screen.resize(1024, 600)
    screen.screenshot("camera-dark")
    felt.frame = lit
    screen.wait_for("The picture is good.")


def test_a_hand_that_starts_takes_the_picture_away(screen, felt):
    open_page(screen, felt, felt.calibration)
    screen.tap("Check tonight's deck")
    do(screen, *SEATING, "deal")
    assert screen.sees("Locked during a hand")
    assert (screen.widgets(Preview), screen.labels()) == ([], ["Back"])
    screen.screenshot("camera-locked")
    do(screen, "fold", "fold")
    assert screen.widgets(Preview)


def test_the_deck_check_names_the_cards_that_it_has_not_read(screen):
    felt = SimulatedFelt((1280, 720), span=760)
    open_page(screen, felt, felt.calibration)
    screen.tap("Check tonight's deck")
    cards = [card for card in DECK if card not in parse_cards("7d Qs")]
    for row, y in enumerate((-150, -50, 50, 150)):
        felt.lay(row, fan(cards[13 * row : 13 * row + 13], Area(0, y, 100, 100)))
    screen.wait_for("Not read: 7♦ Q♠.")
    screen.screenshot("camera-deck")
    felt.clear()
    felt.lay_board(parse_cards("7d Qs Qs"))
    screen.wait_for("Every card can be read")
    screen.wait_for("Seen twice: Q♠.")


def test_a_knock_is_shown_and_the_dealer_may_say_that_it_was_not_one(screen, felt):
    open_page(screen, felt, felt.calibration)
    felt.frame = np.roll(felt.frame, 70, axis=0)
    screen.wait_for("The camera has moved")
    screen.screenshot("camera-moved")
    screen.tap("It has not moved")
    screen.wait_for("The practice camera is on.")


def test_a_phone_is_chosen_by_its_address_and_then_by_its_picture(screen, felt, monkeypatch):
    monkeypatch.setattr("dealerassist.camera.camera.find_cameras", list)
    screen.open(CameraPage(screen.ui))
    screen.screenshot("camera-off")
    screen.tap("Choose the camera")
    screen.wait_for("No camera was found")
    screen.tap("Use a phone")
    screen.press("enter")
    assert screen.sees("not a stream's address")
    with Phone(felt.frame[::4, ::4]) as phone:
        screen.tap("Use a phone")
        screen.press(*phone.address.removeprefix("http://"), "enter")
        screen.wait_for("The stream from 127.0.0.1 is on.")
        screen.tap("Choose the camera")
        screen.wait_for("(in use)")
        screen.screenshot("camera-choose")
        assert camera_settings(screen.ui.data).value.source == phone.address
        screen.tap("No camera")
    assert camera_settings(screen.ui.data).value.source is None
