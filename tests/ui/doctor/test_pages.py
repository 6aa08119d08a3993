from pathlib import Path

import pytest

from dealerassist.announce.sentences import Detail
from dealerassist.ui.club.pages import SetupPage
from dealerassist.ui.doctor.checks_page import ChecksPage
from dealerassist.ui.doctor.voice_page import VoicePage
from dealerassist.ui.files import FileChooser
from dealerassist.voice import library, piper
from dealerassist.voice.renderer import voice_settings
from dealerassist.voice.system import IS_ESPEAK
from dealerassist.voice.voice import Voice
from tests.voice.fakes import InstantSpeaker, hear, publish_piper, stand_in_for_piper
from tests.wine import needs_rust, needs_speech


@pytest.fixture
def voice(screen):
    screen.ui.devices.voice = voice = Voice(screen.ui.data, speaker=InstantSpeaker())
    voice.start()
    yield voice
    voice.close()


@pytest.fixture
def model(tmp_path, monkeypatch):
    (tmp_path / "stick").mkdir()
    return stand_in_for_piper(tmp_path / "stick", monkeypatch)


@needs_speech
def test_volume_rate_and_voice_are_heard_at_once_and_kept(screen, voice, monkeypatch):
    monkeypatch.setattr(piper, "piper_command", lambda data: None)
    first = library.system_voices()[0]
    screen.open(VoicePage(screen.ui))
    screen.wait_for(first.name)
    screen.tap("Less volume", "Less volume", "More rate", first.name)
    screen.wait_for(lambda: voice.played)
    screen.resize(800, 1280)
    screen.screenshot("voice-upright")
    stored = voice_settings(screen.ui.data).value
    assert (stored.volume, stored.rate, stored.voice) == (0.8, 1.1, first.voice)
    assert "Get the natural voice" in screen.labels()


def test_a_natural_voice_is_chosen_from_a_folder(screen, voice, model, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: model.parent)
    (model.parent / "alone.onnx").touch()
    screen.open(VoicePage(screen.ui))
    screen.tap("From a folder", "alone.onnx")
    assert screen.sees("alone.onnx.json")
    screen.tap("From a folder", model.name)
    assert not isinstance(screen.ui.page, FileChooser)
    screen.wait_for("Natural: Cori")
    assert voice.settings.voice == str(model)


@pytest.mark.parametrize(
    ("lost", "trouble"), [("*.onnx", "could not be downloaded"), ("*.whl", "could not be installed")]
)
@needs_rust
def test_a_fetch_that_fails_says_why_and_can_be_tried_again(screen, voice, tmp_path, monkeypatch, lost, trouble):
    publish_piper(tmp_path, monkeypatch)
    (file,) = tmp_path.glob(lost)
    away = file.rename(tmp_path / "away")
    screen.open(VoicePage(screen.ui))
    screen.tap("Get the natural voice")
    screen.wait_for(trouble, seconds=60)
    away.rename(file)
    screen.tap("Get the natural voice")
    screen.wait_for(lambda: voice.settings.uses_piper, seconds=60)
    screen.wait_for("Natural: Cori")
    screen.screenshot("voice")
    assert voice.settings.voice == str(library.downloads_folder(screen.ui.data) / "en_GB-cori-high.onnx")


@pytest.mark.skipif(not IS_ESPEAK, reason="This system has a good voice of its own.")
def test_one_tap_at_the_first_start_gets_the_natural_voice_while_the_table_deals(screen, voice, tmp_path, monkeypatch):
    publish_piper(tmp_path, monkeypatch)
    screen.open(SetupPage(screen.ui))
    screen.screenshot("first-start-offer")
    screen.tap("Get the natural voice", "Start")
    assert not isinstance(screen.ui.page, SetupPage)
    screen.wait_for(lambda: voice.settings.uses_piper, seconds=60)
    hear(voice, "Jo wins.")
    assert "1.00 Jo wins." in Path(voice.settings.voice).with_suffix(".log").read_text()
    screen.open(SetupPage(screen.ui))
    assert "Get the natural voice" not in screen.labels()


@needs_speech
def test_the_checks_fill_in_with_their_remedies(screen, voice):
    screen.ui.data.mkdir(exist_ok=True)
    (screen.ui.data / "camera.json").write_text('{"format": 1, "source": "unplugged.mp4"}')
    screen.open(ChecksPage(screen.ui))
    screen.wait_for(lambda: "Check again" in screen.labels() and not screen.sees("Checking"), seconds=90)
    screen.screenshot("checks")
    assert screen.sees("The standard voice makes speech")
    assert screen.sees("Choose another camera")
    assert screen.sees("read its test picture in")


def test_the_voice_can_be_told_to_say_less(screen, monkeypatch):
    monkeypatch.setattr(library, "system_voices", list)
    screen.tap("Menu", "Voice", "Quiet")
    assert screen.ui.evening.detail is Detail.QUIET
