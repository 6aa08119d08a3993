import time

import cv2
import numpy as np
import pytest

from dealerassist.health import Light
from dealerassist.listen.check import SCRIPT
from dealerassist.listen.decision import likeliest
from dealerassist.listen.settings import TABLET
from dealerassist.listen.sound import RATE, Recording
from dealerassist.ui.demo.page import PracticePage
from dealerassist.ui.listen.page import ListeningPage
from tests.camera.showdowns import photograph
from tests.listen.recordings import CLIPS, phrase, recording, speech
from tests.ui.driver import Finger

# isort: split
from kivy.base import EventLoop

SIX_SEATS = "blinds 1 2; sit 1 200; sit 2 200; sit 3 200; sit 4 200; sit 5 200; sit 6 200; button 1"


@pytest.fixture
def microphone(screen):
    """Turned on, and taking its sound from a tablet."""
    microphone = screen.ui.devices.microphone
    microphone.turn_on(TABLET)
    screen.wait_for(lambda: microphone.push(bytes(1280)) or microphone.health.light is Light.READY)
    return microphone


def speak(microphone, *phrases):
    """In real time, since a phrase that began before the last tap is not entered."""
    for block in np.array_split(sound := speech(*phrases, gap=0.5), len(sound) * 10 // RATE):
        time.sleep(0.1)
        microphone.push((block * 32767).astype("<i2").tobytes())


def test_it_is_off_until_it_is_turned_on_and_says_when_there_is_no_microphone(launch, monkeypatch):
    monkeypatch.setattr("dealerassist.listen.sound._inputs", lambda _: {})
    screen = launch()
    screen.play(f"{SIX_SEATS}; deal")
    assert screen.ui.evening.healths()["Mic"].light is Light.OFF
    assert "Hold to talk" not in screen.labels()
    screen.tap("Menu", "Listening")
    screen.screenshot("listening-off")
    screen.tap("Listen to the dealer")
    screen.wait_for("Plug in a headset")
    assert launch().ui.devices.microphone.is_on


def test_only_what_is_said_while_the_button_or_the_pedal_is_held_is_entered(screen, microphone):
    screen.play(f"{SIX_SEATS}; deal")
    speak(microphone, "Seat six folds")
    button = screen.find("Hold to talk")
    finger = Finger(*button.to_window(*button.center), time.time() + 5)
    EventLoop.post_dispatch_input("begin", finger)
    speak(microphone, "Seat four calls")
    EventLoop.post_dispatch_input("end", finger)
    screen.wait_for("heard")
    assert (screen.ui.table.hand.to_act, microphone.is_held) == (5, False)

    microphone.settings.change(key=13)
    EventLoop.window.dispatch("on_key_down", 13, 0, None, [])
    speak(microphone, "Seat six folds")
    screen.screenshot("talking")
    EventLoop.window.dispatch("on_key_up", 13, 0)
    screen.wait_for(lambda: screen.ui.table.hand.to_act != 5)
    assert screen.ui.table.hand.live == (2, 3, 4, 1)
    screen.tap("Undo")
    assert screen.ui.table.hand.to_act == 5


def test_close_readings_are_two_buttons_and_a_bare_raise_opens_the_keypad(screen, microphone):
    screen.play(f"{SIX_SEATS}; deal")
    microphone.post(phrase(("fold", -3)))
    screen.tap("Not now")
    microphone.post(phrase("yes", began=time.monotonic() + 2))
    microphone.post(phrase("raise 15", ("raise 16", -1), began=time.monotonic() + 5))
    screen.wait_for("Which was it?")
    screen.screenshot("two-readings")
    screen.resize(800, 1280)
    screen.screenshot("two-readings-upright")
    screen.tap("Seat 4 raises to 16")
    microphone.post(phrase("raise", began=time.monotonic() + 10))
    screen.wait_for("How much?")
    screen.tap("4", "5", "Raise")
    assert screen.ui.table.hand.round.level == 4500


@pytest.mark.parametrize(("room", "level"), [(-50, -20), (-33, None)])
def test_open_listening_needs_the_dealer_to_be_well_above_the_room(screen, microphone, room, level):
    screen.play(f"{SIX_SEATS}; deal")
    screen.open(ListeningPage(screen.ui))
    screen.screenshot("listening")
    screen.tap("Open")
    for words, (typed,) in SCRIPT:
        screen.wait_for(words)
        microphone.post(phrase("fold", level=-5))
        screen.wait_for("Say it again")
        microphone.post(phrase(typed, room=room, voice=(0.6, -0.8)))
        screen.wait_for(lambda: not screen.sees("Say it again"))
    screen.wait_for("Open listening is on." if level else "too loud")
    screen.resize(800, 1280)
    screen.screenshot("listening-upright")
    screen.tap("Back")
    assert (microphone.settings.value.level, screen.ui.table.hand.to_act) == (level, 4)
    assert microphone.settings.value.voice == ((0.6, -0.8) if level else ())
    assert ("Listening" if level else "Hold to talk") in screen.labels()


def test_a_new_dealer_is_told_why_they_are_ignored(screen, microphone):
    screen.play(f"{SIX_SEATS}; deal")
    # The speech engine is not running, so the deal's announcement would never end.
    microphone.is_speaking = lambda: False
    (woman,) = microphone.phrases_in(Recording(CLIPS / "fold.opus"))
    microphone.settings.change(level=-20.0, voice=woman.voice)
    speak(microphone, "Seat four calls", "Seat six folds", "Next hand")
    screen.wait_for(lambda: microphone.push(bytes(1280)) or "not the dealer's voice" in microphone.health.summary)
    assert screen.ui.table.hand.to_act == 4
    speak(microphone, "Fold")
    screen.wait_for(lambda: microphone.push(bytes(1280)) or screen.ui.table.hand.to_act == 5)
    screen.wait_for(lambda: microphone.push(bytes(1280)) or microphone.health.light is Light.READY)


def test_in_a_home_game_the_players_call_their_own_actions_and_a_tap_or_a_yes_gives_the_pot(screen, microphone):
    screen.play(f"{SIX_SEATS}; name 4 Lucy; deal")
    screen.open(ListeningPage(screen.ui))
    screen.tap("Players call")
    microphone.post(phrase("4 raise 12"))
    screen.wait_for("Heard: seat 4 raise 12")
    screen.screenshot("listening-home-game")
    screen.tap("Back")
    screen.wait_for(lambda: microphone.push(bytes(1280)) or microphone.follower.players_call)
    for level, said in (-10, "i raise 6"), (-35, "i call"), (-25, "players 2"):
        microphone.post(phrase(said, level=level, room=-60, is_dealer=False, began=time.monotonic() + 5))
    screen.wait_for(lambda: screen.ui.table.hand.street == 1)
    microphone.post(phrase("to-call 8", began=time.monotonic() + 10))
    screen.wait_for("The app has nothing to call")
    screen.screenshot("announcement-disagrees")
    screen.play("round-done; round-done; round-done")
    microphone.post(phrase("4 wins", began=time.monotonic() + 15))
    screen.wait_for("Shall I give the pot?")
    screen.screenshot("winner-read-back")
    screen.tap("Give the pot")
    assert screen.ui.table.hand.won == {4: 1500}


def test_what_an_open_microphone_hears_only_while_the_app_speaks_is_taken_for_the_app(screen, microphone):
    microphone.settings.change(players_call=True)
    heard = []
    with microphone.diverted(heard.append):
        microphone.is_speaking = lambda: True
        speak(microphone, "fold")
        screen.wait_for(lambda: microphone._blocks.empty())
        microphone.is_speaking = lambda: False
        speak(microphone, "call")
        screen.wait_for(lambda: microphone.push(bytes(1280)) or heard)
    assert [likeliest(each) for each in heard] == [("call",)]


def test_any_key_can_be_the_pedal(screen, microphone):
    screen.open(ListeningPage(screen.ui))
    screen.tap("Spacebar")
    screen.press("tab")
    assert (microphone.settings.value.key, "Tab" in screen.labels()) == (9, True)


def test_the_practice_hand_is_spoken_without_touching_the_evening(screen, microphone):
    screen.play(f"{SIX_SEATS}; deal")
    page = screen.open(PracticePage(screen.ui))
    screen.wait_for("Say “fold”")
    microphone.post(phrase("fold"))
    screen.wait_for("Say “raise to one thousand”")
    screen.screenshot("practice-spoken")
    assert (page.practice.table.hand.to_act, screen.ui.table.hand.to_act) == (5, 4)
    screen.tap("Leave")
    microphone.post(phrase("call"))
    screen.wait_for(lambda: screen.ui.table.hand.to_act == 5)


def test_a_six_seat_hand_from_a_recording_and_a_picture_takes_two_taps(launch, tmp_path):
    screen = launch()
    screen.play(SIX_SEATS)
    streets = (
        "Next hand; Fold; Fold; Raise to six; Call; Fold; Call",
        "Check; Bet eight; Call; Fold",
        "Check; Bet twelve; Call",
        "Check; Check",
    )
    said = recording(tmp_path / "hand.wav", *"; ".join(streets).split("; "))
    screen.ui.tell(screen.ui.evening.run(f"hear {said}"))
    tablet, picture = screen.ui.devices.camera.tablet, photograph("Kc 8d 3s 8c 2h", "Kd Jd", "Kh Qh")
    tablet.present = True
    screen.tap("Read the cards")
    jpeg = cv2.imencode(".jpg", picture)[1]
    screen.wait_for(lambda: tablet.push(jpeg.tobytes()) or screen.sees("Whose hand is K♥ Q♥?"))
    screen.tap("Seat 1")
    assert (screen.ui.table.hand.won, screen.taps) == ({1: 5900}, 2)
