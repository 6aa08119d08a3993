import hashlib
import os

import pytest

from dealerassist.health import Light
from dealerassist.voice import library
from dealerassist.voice.child import VoiceError
from dealerassist.voice.renderer import VoiceSettings
from tests.voice.fakes import hear, stand_in_for_piper
from tests.wine import needs_speech


@pytest.fixture
def model(tmp_path, monkeypatch):
    return stand_in_for_piper(tmp_path, monkeypatch)


def start_with(start_voice, model):
    voice = start_voice(muted=True)
    voice.settings = VoiceSettings(voice=str(model))
    voice.muted = False
    return voice


def test_piper_speaks_a_line_at_a_time_at_the_chosen_rate(start_voice, model):
    voice = start_with(start_voice, model)
    assert hear(voice, "Jo\n[[x]] wins.") == ["Jo x wins."]
    voice.rate = 0.8
    hear(voice, "Seat two.")
    assert voice.health.light is Light.READY
    asked = model.with_suffix(".log").read_text().splitlines()
    assert "1.00 Jo x wins." in asked
    assert "1.25 Seat two." in asked


@needs_speech
def test_a_damaged_model_is_named_and_the_standard_voice_speaks(start_voice, model):
    model.write_text("cut short")
    voice = start_with(start_voice, model)
    assert hear(voice, "Seat one.") == ["Seat one."]
    assert "Protobuf parsing failed" in voice.health.summary


def test_only_whole_voices_are_listed(model):
    for name in ("no-config.onnx", "._twin.onnx", "._twin.onnx.json"):
        (model.parent / name).touch()
    assert library.piper_voices(model.parent) == [(str(model), "Natural: Cori (GB, high)")]
    assert library.piper_voices(model.parent / "absent") == []


def offered(path, content):
    return (library.VoiceFile(path.as_uri(), len(content), hashlib.sha256(content).hexdigest()),)


def test_a_download_reports_progress_and_lands_whole(tmp_path):
    content = os.urandom(600_000)
    (tmp_path / "a.onnx").write_bytes(content)
    progress = []
    model = library.download_voice(tmp_path / "voices", progress.append, offered(tmp_path / "a.onnx", content))
    assert model.read_bytes() == content
    assert 0 < progress[0] < progress[-1] == 1


@pytest.mark.parametrize(("served", "message"), [(b"<html>Sign in</html>", "not the expected"), (None, "network")])
def test_a_bad_download_leaves_nothing(tmp_path, served, message):
    if served:
        (tmp_path / "a.onnx").write_bytes(served)
    with pytest.raises(VoiceError, match=message):
        library.download_voice(tmp_path / "voices", lambda _: None, offered(tmp_path / "a.onnx", b"a model"))
    assert not list((tmp_path / "voices").iterdir())
