import sys
import threading

import numpy as np
import psutil
import pytest

from dealerassist.announce.sentences import Sentence
from dealerassist.health import Light
from dealerassist.voice.clips import decode
from dealerassist.voice.renderer import VoiceSettings
from dealerassist.voice.voice import LONGEST_QUEUE, Voice
from tests.voice.fakes import InstantSpeaker, SlowSpeaker, children, hear, wait_for
from tests.wine import needs_speech


@needs_speech
def test_what_reaches_the_sound_card_is_speech(start_voice, monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "out.raw"))
    voice = start_voice(speaker=None)
    assert hear(voice, "Seat six to act.") == ["Seat six to act."]
    assert voice.health.light is Light.READY
    voice.close()

    left = np.fromfile(tmp_path / "out.raw", "<i2")[::2] / 32768
    frames = left[: len(left) // 882 * 882].reshape(-1, 882)
    loud = frames[frames.std(axis=1) > 0.02]
    pitch = np.abs(np.fft.rfft(loud)).argmax(axis=1) * 50
    # Unlike a tone or a hiss, speech has both vowels, which are low, and sibilants, which are high.
    assert len(loud) >= 15
    assert (pitch < 1000).sum() >= 5
    assert (pitch > 3000).sum() >= 2


@needs_speech
def test_new_speech_cuts_off_stale_speech(start_voice):
    speaker = SlowSpeaker()
    voice = start_voice(speaker=speaker)
    voice.say([Sentence("", "Seat one. Minimum raise to eight hundred.")])
    wait_for(lambda: voice.played)
    voice.say([])
    assert not voice.wait_until_quiet(0.01)
    voice.say([Sentence("", "Seat two.")])
    wait_for(lambda: len(voice.played) == 2)
    assert (list(voice.played), speaker.stops) == (["Seat one.", "Seat two."], 1)


@needs_speech
def test_an_award_finishes_and_only_the_last_turn_follows_it():
    voice = Voice(None, speaker=InstantSpeaker())
    voice.say([Sentence("", "Seat one wins. Two pair.", urgent=True), Sentence("", "Shuffle.")])
    voice.say([Sentence("", "Seat two.")])
    voice.say([Sentence("", "Seat three.")])
    voice.start()
    voice.wait_until_quiet()
    voice.close()
    assert list(voice.played) == ["Seat one wins.", "Two pair.", "Seat three."]


@needs_speech
def test_awards_cannot_pile_up_without_limit():
    voice = Voice(None, speaker=InstantSpeaker())
    for _ in range(LONGEST_QUEUE * 3):
        voice.say([Sentence("", "Seat one wins.", urgent=True)])
    voice.start()
    voice.wait_until_quiet()
    voice.close()
    assert len(voice.played) == LONGEST_QUEUE


@needs_speech
def test_mute_stops_even_an_award_and_nothing_is_saved_up(start_voice):
    speaker = SlowSpeaker()
    voice = start_voice(speaker=speaker)
    voice.say([Sentence("", "Seat one wins.", urgent=True)])
    wait_for(lambda: voice.played)
    voice.muted = True
    wait_for(lambda: speaker.stops)
    voice.say([Sentence("", "Seat two wins.", urgent=True)])
    assert voice.health.light is Light.OFF
    voice.sample("Hello.")
    wait_for(lambda: len(voice.played) == 2)
    assert voice.played[-1] == "Hello."


@needs_speech
def test_the_chime_comes_first_at_the_chosen_volume(start_voice):
    speaker = InstantSpeaker()
    voice = start_voice(speaker=speaker)
    voice.volume = 0.4
    assert hear(voice, Sentence("", "All in.", chime=True)) == ["All in."]
    chime, words = (len(decode(clip.read_bytes())[0]) for clip in speaker.clips[-2:])
    assert chime < words
    assert speaker.volumes[-2:] == [0.4, 0.4]


def test_settings_are_clamped_and_kept(tmp_path):
    voice = Voice(tmp_path)
    voice.volume, voice.rate = -3, 9
    assert Voice(tmp_path).settings == VoiceSettings(volume=0, rate=1.4)


@pytest.mark.parametrize("stored", [b"", b"\xff\x00", b"[]", b'{"rate": 0}'])
def test_damaged_settings_give_the_defaults(tmp_path, stored):
    (tmp_path / "voice").mkdir()
    (tmp_path / "voice" / "settings.json").write_bytes(stored)
    assert Voice(tmp_path).settings == VoiceSettings()


@needs_speech
def test_the_rate_changes_the_pace(start_voice):
    speaker = InstantSpeaker()
    voice = start_voice(speaker=speaker)
    lengths = []
    for rate in (0.7, 1.4):
        voice.rate = rate
        hear(voice, "Seat four to act.")
        lengths.append(speaker.clips[-1].stat().st_size)
    assert lengths[0] > 1.4 * lengths[1]


@needs_speech
def test_an_unwritable_data_folder_does_not_silence_it(start_voice, tmp_path):
    (tmp_path / "voice").write_text("a file where the folder should be")
    voice = start_voice(tmp_path)
    voice.volume = 0.5
    assert hear(voice, "Seat one.") == ["Seat one."]


@pytest.mark.skipif(sys.platform == "win32", reason="the engine runs under a launcher there")
def test_a_hung_engine_delays_only_new_sentences_and_a_dead_one_is_replaced(start_voice, tmp_path):
    before = children("engine")
    voice = start_voice(tmp_path, warm=["Seat nine."])
    wait_for(lambda: len(list(tmp_path.glob("voice/cache/*.wav"))) == 4)  # With the chime and the sample.
    [engine] = set(children("engine")) - set(before)
    engine.suspend()
    voice.say([Sentence("", "Never rendered.")])
    assert hear(voice, "Seat nine.") == ["Seat nine."]
    engine.kill()
    assert hear(voice, "Seat ten.") == ["Seat ten."]


@needs_speech
def test_with_no_speaker_it_says_so_and_carries_on(start_voice, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    voice = start_voice(speaker=None)
    assert hear(voice, "Seat one.") == []
    assert voice.health.light is Light.FAULT
    assert "speaker" in voice.health.remedy


def test_with_no_engine_it_says_so_and_carries_on(start_voice, monkeypatch, tmp_path):
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError('eSpeak is not installed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    voice = start_voice()
    assert hear(voice, Sentence("", "Seat one wins.", urgent=True), "Seat two.") == []
    assert voice.health.light is Light.FAULT
    assert "eSpeak is not installed" in voice.health.summary


@needs_speech
@pytest.mark.parametrize("chosen", ["a voice since removed", "gone.onnx"])
def test_a_voice_that_has_gone_gives_way_to_the_standard_one(start_voice, chosen):
    voice = start_voice(muted=True)
    voice.settings = VoiceSettings(voice=chosen)
    voice.muted = False
    assert hear(voice, "Seat one.") == ["Seat one."]
    assert "standard one" in voice.health.summary


@needs_speech
def test_closing_leaves_no_thread_or_process(start_voice):
    threads, processes = set(threading.enumerate()), set(psutil.Process().children())
    voice = start_voice(speaker=None)
    voice.say([Sentence("", "Seat one wins with a long sentence.", urgent=True)])
    wait_for(lambda: voice.played)
    voice.close()
    assert set(threading.enumerate()) <= threads
    assert set(psutil.Process().children()) <= processes
