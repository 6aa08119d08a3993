"""The real app and server in this process, with a client that can send what no honest page would."""

import io
import ssl
import time
import zipfile
from contextlib import ExitStack

import numpy as np
import pytest
import soundfile

from dealerassist.camera.recogniser.photographs import open_photograph
from dealerassist.commands.controls import FileUse, UseFile
from dealerassist.health import Light
from dealerassist.ui import window
from dealerassist.ui.demo.page import PracticePage
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.table.status import TalkButton
from dealerassist.web.address import Listen
from dealerassist.web.page import offered
from tests.ui.conftest import launch  # noqa: F401
from tests.web.client import Client, ask
from tests.wine import needs_rust, needs_speech

TABLE = "blinds 25 50; sit 1; sit 2; sit 3; sit 4; button 1; deal"
SMALL = (640, 400)


class Desktop:
    """The app in its window at the start of a hand, being served."""

    def __init__(self, screen, stack):
        self.screen, self.ui = screen, screen.ui
        screen.play(TABLE)
        serving = stack.enter_context(offered(screen.ui, Listen("127.0.0.1", 0), at_once=True))
        [self.address] = serving.addresses

    def address_shown(self):
        return next(text for text in self.screen.texts() if text.startswith("http"))

    def connect(self, name="one", size=SMALL):
        self.client = Client(self.address, name, size=size)
        self.until(lambda: self.client.is_answered)
        return self.client

    def send(self, *inputs):
        assert self.client.send(*inputs) == 204
        self.until(lambda: self.client.is_answered)

    def tap(self, *names):
        for name in names:
            self.send(self.client.aim(name))

    def open(self, page):
        self.screen.open(page)
        self.send({"type": "Sound", "allowed": True})

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            self.screen.settle()
            for follow in window.after_each_frame:
                follow()
            if client := getattr(self, "client", None):
                client.post("painted", client.bytes)
            time.sleep(0.01)


@pytest.fixture
def app(launch):  # noqa: F811
    screen = launch()
    with ExitStack() as stack:
        yield Desktop(screen, stack)


def test_a_second_tap_aimed_at_the_same_frame_does_not_fold_the_next_player(app):
    client = app.connect()
    app.send(client.aim("Fold"), client.aim("Fold"))
    app.until(lambda: client.told("Missed"))
    assert app.ui.table.hand.to_act == 1


def test_a_tap_is_not_taken_once_a_device_has_moved_the_hand_on(app):
    aim = app.connect().aim("Call")
    app.screen.play("raise 500")
    app.send(aim)
    assert app.ui.table.hand.to_act == 1


def test_a_tap_does_not_reach_a_control_that_has_since_been_covered(app):
    aim = app.connect().aim("Round done")
    app.ui.show(Sheet("Over it", width=1200))
    app.send(aim)
    assert app.ui.table.hand.to_act == 4
    assert "Round done" not in [element.get("name") for element in app.client.elements.values()]


def test_quick_digits_all_count_though_no_frame_came_between_them(app):
    client = app.connect()
    app.tap("Other")
    app.send(*map(client.aim, "700"))
    app.tap("Raise")
    assert "700" in app.ui.caption
    assert not client.told("Missed")


def test_the_practice_hand_guards_its_own_table(app):
    client = app.connect()
    app.open(PracticePage(app.ui))
    practice = app.ui.page.practice
    app.until(lambda: practice.table.hand and client.named("Fold").get("enabled", True))
    app.send(client.aim("Fold"), client.aim("Fold"))
    assert len(practice.table.hand.live) == len(practice.table.seats) - 1


def test_a_keyboard_deals_and_a_lost_link_lets_go_of_its_keys(app):
    app.connect()
    app.send({"type": "Keystroke", "name": "f", "down": True})
    app.connect("two")
    app.send({"type": "Keystroke", "name": "f", "down": True})
    assert app.ui.table.hand.to_act == 2


@pytest.mark.parametrize(("asked", "drawn"), [((600, 900), [600, 900]), ((20000, 100), [4096, 320])])
def test_the_picture_takes_the_tablets_shape_within_reason(app, asked, drawn):
    assert app.connect(size=asked).size == drawn


def test_an_idle_table_sends_no_frames(app):
    client = app.connect()
    app.send({"type": "Sound", "allowed": False})
    before, frames = client.bytes, len(client.messages)
    app.until(lambda: client.bytes >= before + 16)
    assert len(client.messages) == frames


@needs_speech
def test_speech_goes_to_the_tablet_and_its_light_says_when_it_is_blocked(app):
    client, voice = app.connect(), app.ui.voice
    assert voice.speaker_health.summary == "The tablet's browser is blocking sound."
    app.send({"type": "Sound", "allowed": True})
    assert voice.speaker_health.light is Light.READY
    voice.start()
    voice.sample("This sentence is so long that it is still being spoken when the dealer taps, " * 3)
    app.until(lambda: any(said["volume"] for said in client.told("Say")))
    samples, rate = soundfile.read(io.BytesIO(client.told("Say")[-1]["body"]))
    assert len(samples) > rate
    assert np.abs(samples).max() > 0.1
    app.tap("Fold")
    app.until(lambda: client.told("Hush"))


def test_a_served_screen_cannot_quit_or_browse_and_its_backup_is_downloaded(app):
    client = app.connect()
    app.tap("Menu")
    assert "Quit" not in app.screen.labels()
    app.tap("Use a tablet")
    assert "Serve this screen" not in app.screen.labels()
    app.tap("Back", "Back up")
    app.tap("Back up now")
    assert app.screen.labels() == ["Back", "Download"]
    app.tap("Download")
    app.until(lambda: client.told("Download"))
    names = zipfile.ZipFile(io.BytesIO(client.post("download", b"")[1])).namelist()
    assert "journal.sqlite" in names
    assert not [name for name in names if "serving" in name]


def test_undo_and_redo_keep_their_names_and_describe_what_they_would_do(app):
    client = app.connect()
    assert "Redo" not in {each.get("name") for each in client.elements.values()}
    app.tap("Fold")
    assert "fold" in client.named("Undo")["description"]
    app.tap("Undo", "Redo")
    assert app.ui.table.hand.to_act == 1


def test_a_tablet_restores_at_once_and_can_bring_back_what_that_replaced(app, tmp_path):
    app.ui.do(UseFile(FileUse.BACK_UP, str(saved := tmp_path / "last-week.zip")))
    client = app.connect()
    app.tap("Fold", "Menu", "Back up", "Choose a backup")
    assert client.post("upload", saved.read_bytes(), "&name=last-week.zip")[0] == 204
    app.until(
        lambda: any(each.get("name") == "Restore" and each["role"] == "button" for each in client.elements.values())
    )
    app.screen.find("Restore").action()
    app.until(lambda: app.ui.devices.camera.tablet.present)
    assert app.ui.table.hand.to_act == 4
    for label in ("Resume this hand", "Menu", "Back up", "Bring back", "Restore"):
        app.screen.find(label).action()
    assert (app.ui.table.hand.to_act, client.told("Download")) == (1, [])


def test_changing_the_secret_shuts_the_old_address_and_leads_the_tablet_on(app):
    client = app.connect()
    app.tap("Menu", "Use a tablet", "Change the secret")
    client.send(client.aim("Change it"))
    app.until(lambda: client.told("Moved"))
    assert app.address_shown().endswith(f"/{client.told('Moved')[0]['secret']}/")
    assert (ask(app.address)[0], ask(app.address_shown())[0]) == (404, 200)


def test_the_window_can_take_its_screen_back(app):
    client = app.connect()
    app.screen.touch(100, 60)
    app.until(lambda: client.told("Displaced"))
    assert app.ui.table.hand.to_act == 4
    app.screen.tap("Fold")
    assert (app.ui.table.hand.to_act, app.ui.stage.size, app.ui.voice.tablet) == (1, [1280, 800], None)


def test_the_code_on_the_page_scans_as_the_address(app):
    import cv2

    app.screen.tap("Menu", "Use a tablet")
    picture = open_photograph(app.screen.screenshot("use-a-tablet"))
    assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == app.address


def test_an_app_that_was_left_serving_serves_again_with_the_same_secret(launch):  # noqa: F811
    screen = launch()
    with offered(screen.ui, Listen("127.0.0.1", 0)):
        screen.ui.home()
        screen.tap("Menu", "Use a tablet", "Serve this screen")
        secret = next(text for text in screen.texts() if text.startswith("http")).split("/")[-2]
    screen = launch()
    with offered(screen.ui, Listen("127.0.0.1", 0)):
        screen.ui.home()
        screen.tap("Menu", "Use a tablet")
        assert screen.sees(secret)
        screen.tap("Serve this screen")
        assert not screen.sees(secret)


@needs_rust
def test_away_from_loopback_the_screen_is_served_only_over_https(launch, monkeypatch):  # noqa: F811
    monkeypatch.setattr(Listen, "is_loopback", False)
    accepting = ssl.create_default_context()
    accepting.check_hostname, accepting.verify_mode = False, ssl.CERT_NONE
    with ExitStack() as stack:
        address = Desktop(launch(), stack).address
        assert address.startswith("https://")
        assert ask(address, tls=accepting)[0] == 200


def test_hold_to_talk_is_held_as_long_as_the_finger_is_and_a_lost_link_lets_go(app):
    microphone = app.ui.devices.microphone
    app.connect()
    app.ui.show(Sheet("Talk", talk := TalkButton(microphone)))
    app.until(lambda: talk.uid in app.client.elements)
    left, top, *_ = app.client.elements[talk.uid]["box"]
    app.send({"type": "FingerAt", "phase": "begin", "key": talk.uid, "x": left + 5, "y": top + 5})
    assert microphone.is_held
    app.connect("two")
    app.until(lambda: not microphone.is_held)


def test_a_secret_that_cannot_be_kept_does_not_stop_the_evening(launch, tmp_path):  # noqa: F811
    screen = launch()
    (tmp_path / "data" / "serving").write_text("in the way")
    with ExitStack() as stack:
        assert ask(Desktop(screen, stack).address)[0] == 200
        assert screen.sees("will not outlast a restart")
