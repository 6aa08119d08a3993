"""From sound to the table, with the real model."""

import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from dealerassist.health import Light
from dealerassist.listen.check import check
from dealerassist.listen.sound import RATE
from tests.listen.recordings import CLIPS, clip, play, recording, speech


@pytest.fixture
def hear(evening, tmp_path):
    return lambda *phrases, gap=1.0: play(evening, f"hear {recording(tmp_path / 'said.wav', *phrases, gap=gap)}")


def answers(evening):
    return [answer.label for prompt in evening.prompts() for answer in prompt.answers]


def test_a_long_recording_enters_the_dealers_commands_and_none_of_the_talk(evening, hear):
    play(evening, "name 6 Maria")
    neighbour = clip("Call") / 10
    reply = hear(
        "Raise to twelve hundred", "I should have folded", neighbour, "Maria calls", "Fold, fold, call", gap=1.5
    )
    assert reply.heard == ("raise 1200", "6 call", "fold", "fold", "call")
    assert evening.table.hand.live == (3, 4, 6)
    assert {line.record.origin.value for line in evening.ledger.current.lines[2:]} == {"heard"}
    assert evening.table.hand.street == 1
    assert hear("Undo").heard == ("undo",)
    assert evening.table.hand.street == 0


@pytest.mark.parametrize(
    ("name", "rate", "channels", "gain", "subtype"),
    [
        ("quiet.flac", 44_100, 2, 0.02, "PCM_24"),
        ("telephone.wav", 8_000, 1, 2, "ULAW"),
        ("with a space.mp3", 48_000, 2, 1, None),
    ],
)
def test_a_clip_with_no_silence_in_any_format(evening, hear, tmp_path, name, rate, channels, gain, subtype):
    said = clip("Seat four calls") * gain
    sound = np.fft.irfft(np.fft.rfft(said), len(said) * rate // RATE) * rate / RATE
    soundfile.write(tmp_path / name, np.stack([sound, sound * 0][:channels], axis=1), rate, subtype)
    assert play(evening, f'hear "{tmp_path / name}"').heard == ("4 call",)


def test_the_cash_table_and_catching_up(evening, hear):
    play(evening, "misdeal; format cash; blinds 1 2")
    assert hear("Crazy pineapple", "Seat four straddles to ten", "Next hand").heard == (
        "game crazypineapple",
        "straddle 4 10",
        "deal",
    )
    play(evening, "misdeal; button 6; away 3; deal")
    assert hear("Deal in seat three").heard == ("deal-in 3",)
    assert hear("We're on the turn, seats two, three and five").heard == ("rejoin turn 2 3 5",)
    assert hear("All in for eight fifty").heard == ("all-in 850",)
    play(evening, "call; fold")
    assert hear("Run it twice").heard == ("run 2",)
    play(evening, "void")
    assert hear("Seat three rebuys for two hundred", "Bomb pot for ten, double board").heard == (
        "rebuy 3 200",
        "bomb 10 double",
    )


def test_a_plain_call_and_a_plain_yes_are_entered(evening, hear):
    assert hear("Call").heard == ("call",)
    play(evening, "3 check; round-done; round-done; round-done; say seat four wins")
    assert hear("Yes").heard == ("award 4",)


def test_two_readings_that_sound_alike_become_two_buttons(evening, hear):
    play(evening, "misdeal; blinds 10 20; deal")
    assert hear("Raise two fifty").heard == ()
    assert answers(evening) == ["Seat 4 raises to 250", "Seat 4 raises to 50"]


def test_an_unstressed_to_is_no_number(evening, hear):
    play(evening, "misdeal; blinds 10 20; deal")
    assert hear("Raise to fifty").heard == ("raise 50",)


def test_an_amount_that_is_said_twice_is_not_one_long_number(evening, hear):
    play(evening, "misdeal; blinds 10 20; deal")
    assert hear("Raise to sixty, sixty to go").heard == ("raise 60",)


def test_a_bare_raise_waits_for_its_amount(evening, hear):
    assert hear("Raise", "Twelve hundred", gap=2).heard == ("raise 1200",)


def test_the_apps_own_announcements_enter_nothing(evening, hear):
    announcement = "Seat four raises to five hundred. Minimum raise to eight hundred. Seat one to act"
    assert hear(announcement).heard == ()
    play(evening, "raise 500")
    assert hear(announcement).heard == ()
    play(evening, "undo")
    assert hear("Taken back: seat four's raise to five hundred").heard == ()


def test_noise_and_silence_enter_nothing(evening, hear):
    noise = np.random.default_rng(0).normal(0, 0.1, RATE // 3).astype(np.float32)
    assert hear(noise, noise.cumsum() / 50).heard == hear().heard == ()
    assert not evening.prompts()


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no such file"), (b"", "not a recording"), (b"fold\n" * 99, "not a recording")]
)
def test_a_file_that_is_no_recording_is_refused(evening, tmp_path, content, cause):
    path = tmp_path / "said.wav"
    if content is not None:
        path.write_bytes(content)
    assert cause in evening.run(f"hear {path}").error


def test_doctor_tries_the_model_only_when_listening_is_wanted():
    assert check(None, None).light is Light.OFF
    assert "understood its test phrase" in check(None, str(CLIPS / "fold.opus")).summary
    assert check(None, "no such headset").light is Light.FAULT


def test_deal_plays_a_recording_to_its_end_and_stores_no_sound(tmp_path):
    soundfile.write(tmp_path / "said.ogg", speech("Seat four calls", gap=0.3), RATE)
    command = [sys.executable, "-m", "dealerassist", "deal", "--json", "--mic", tmp_path / "said.ogg"]
    script = "blinds 1 2\nsit 2\nsit 3\nsit 4\nbutton 4\ndeal\n"
    run = subprocess.run([*command, "--data", tmp_path / "data"], input=script, capture_output=True, text=True)
    *typed, spoken = map(json.loads, run.stdout.splitlines())
    assert [(line["source"], line["heard"]) for line in typed] == [("dealer", [])] * 6
    assert (spoken["source"], spoken["heard"], spoken["to_act"]) == ("voice", ["4 call"], 2)
    assert not [
        path for path in (tmp_path / "data").rglob("*") if not path.name.startswith(("journal", "lock", "faults"))
    ]
