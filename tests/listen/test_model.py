"""The network that is in the package: what it costs, and whose voice and words it takes."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from calibration.speech import an4
from dealerassist.listen.check import SCRIPT, LevelCheck
from dealerassist.listen.decision import likeliest
from dealerassist.listen.follower import SpeechFollower
from dealerassist.listen.grammar import Grammar
from dealerassist.listen.listener import Listener
from dealerassist.listen.pronouncing import MODEL
from dealerassist.listen.recogniser import SpeechRecogniser
from dealerassist.listen.settings import listening_settings
from dealerassist.listen.sound import RATE
from dealerassist.listen.speaker import DealersVoice
from tests.listen.recordings import clip, phrase, speech

REAL_SPEECH = Path(__file__).parents[3] / "shared" / "speech"


@pytest.fixture(scope="module")
def recogniser():
    return SpeechRecogniser()


def phrases(recogniser, *said, dealer=(), gap=1.0):
    listener = Listener(recogniser, RATE, SpeechFollower)
    listener.dealer = DealersVoice(dealer)
    return [*listener.feed(speech(*said, gap=gap)), *listener.finish()]


@pytest.fixture(scope="module")
def dealer(recogniser):
    """The man's voice, from the level check. The clips of one word are a woman's."""
    check = LevelCheck()
    for each in phrases(recogniser, *(words for words, _ in SCRIPT)):
        check = check.after(each)
    assert check.asking is None
    return check.voice


def test_it_is_small_enough_to_ship():
    assert sum(path.stat().st_size for path in MODEL.iterdir()) <= 15_000_000


def test_a_player_as_loud_as_the_dealer_is_known_by_their_voice(recogniser, dealer):
    heard = phrases(recogniser, "Seat six wins", "Fold", "Bet two fifty", "Check", dealer=dealer)
    assert [bool(each.is_dealer) for each in heard] == [True, False, True, False]


def test_what_a_player_says_straight_after_the_dealer_is_no_part_of_the_phrase(recogniser, dealer):
    ours, theirs = phrases(recogniser, "Bet two fifty", "Fold", dealer=dealer, gap=0.5)
    assert (likeliest(ours), theirs.is_dealer) == (("bet 250",), False)


def test_a_voice_that_was_not_made_by_this_network_stops_nobody(recogniser):
    assert [each.is_dealer for each in phrases(recogniser, "Fold", dealer=(0.5, 0.5))] == [True]


@pytest.mark.parametrize(("name", "said_as"), [("Maria", ""), ("Marreeah", ""), ("Μαρία", "Mareea")])
def test_a_name_is_heard_by_the_dictionary_by_its_spelling_or_as_it_is_said(recogniser, name, said_as):
    fits = recogniser.recognise(speech("Maria calls", gap=0.3), Grammar({2: "Marcus", 6: name}, {6: said_as})).fits
    assert likeliest(phrase()._replace(fits=fits)) == ("6 call",)


@pytest.mark.parametrize("sound", [np.zeros(RATE // 10), np.ones(9 * RATE), np.tile(clip("Fold"), 12)])
def test_the_shortest_and_the_longest_sounds_give_finite_fits(recogniser, sound):
    heard = recogniser.recognise(sound.astype(np.float32), Grammar({}))
    assert np.isfinite([*heard.fits.values(), *heard.voice]).all()


@pytest.mark.skipif(not REAL_SPEECH.exists(), reason="The recordings of real people are not here.")
def test_real_people_who_spell_words_give_no_command(recogniser):
    spelling = [
        sound for _, words, sound in an4.recordings(REAL_SPEECH, "tuning") if len(max(words.split(), key=len)) == 1
    ]
    assert [meaning for each in phrases(recogniser, *spelling[:15]) if (meaning := likeliest(each))] == []


def test_settings_that_name_a_folder_for_the_model_still_open(tmp_path):
    stored = {"format": 1, "is_on": True, "source": "tablet", "level": -21.5, "key": 13, "model_folder": "/models"}
    (tmp_path / "listening.json").write_text(json.dumps(stored))
    settings = listening_settings(tmp_path)
    assert (settings.value.level, settings.value.key, settings.value.voice, settings.trouble) == (-21.5, 13, (), "")


def test_leaving_while_the_model_loads_is_no_crash():
    command = [sys.executable, "-m", "dealerassist", "deal", "--mic", "no such headset"]
    assert subprocess.run(command, input=b"repeat\n", capture_output=True).returncode == 0


def test_the_dealers_commands_teach_it_ways_of_speaking_that_the_level_check_lacked():
    known, usual, hoarse = DealersVoice((1.0, 0.0)), (0.8, 0.6), (0.4, 0.92)
    assert (known.is_in(usual, 1), known.is_in(hoarse, 1)) == (True, None)
    for _ in range(3):
        known.learn(usual)
    assert (known.is_in(hoarse, 1), known.is_in((0.0, -1.0), 1)) == (True, False)
