import os
import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealerassist.announce.sentences import who
from dealerassist.table import rules
from dealerassist.table.entries import Sit
from dealerassist.table.state import Table
from dealerassist.voice import clips
from dealerassist.voice.cache import ClipCache
from dealerassist.voice.child import Child, VoiceError
from dealerassist.voice.programs.engine import english_sapi_voices
from dealerassist.voice.renderer import LONGEST_SENTENCE, sentences
from dealerassist.voice.system import SystemEngine
from tests.wine import needs_speech

ECHO = """
import sys, time
for line in sys.stdin:
    if line == "hang\\n": time.sleep(600)
    if line == "die\\n": sys.exit("out of memory")
    print(line, end="", flush=True)
"""


def test_a_child_that_hangs_or_dies_is_replaced():
    with closing(Child([sys.executable, "-c", ECHO], timeout=0.2)) as child:
        for order, reason in [("hang", "stopped answering"), ("die", "out of memory")]:
            assert child.ask("hello", str) == "hello"
            with pytest.raises(VoiceError, match=reason if order == "hang" else f"{reason}|stopped answering"):
                child.ask(order, lambda line: None)
        assert child.ask("again", str) == "again"


def test_a_child_that_keeps_failing_is_rested(tmp_path):
    starts = tmp_path / "starts"
    command = [sys.executable, "-c", "import sys; open(sys.argv[1], 'a').write('x'); sys.exit('broken')", str(starts)]
    with closing(Child(command, timeout=5)) as child:
        for _ in range(5):
            with pytest.raises(VoiceError, match="broken"):
                child.ask("hello", lambda line: None)
    assert starts.read_text() == "xx"


@pytest.mark.parametrize(
    ("announcement", "expected"),
    [
        ("Side pot: five hundred each. Seat two.", ["Side pot:", "five hundred each.", "Seat two."]),
        ("Tāne and O'Neil split.", ["Tāne and O'Neil split."]),
        ("=1+1 wins.", ["=1+1 wins."]),
        ("[b]Jo wins.", ["b Jo wins."]),
        ('<silence msec="9000"/> wins.', ['silence msec="9000"/ wins.']),
        ("[[slnc 9000]]\n\x01450S wins.", ["slnc 9000 450S wins."]),
        ("... <> !", []),
    ],
)
def test_names_stay_text(announcement, expected):
    assert sentences(announcement) == expected


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_becomes_short_lines_without_commands(text):
    for sentence in sentences(text):
        assert sentence.isprintable()
        assert len(sentence) <= LONGEST_SENTENCE
        assert not set(sentence) & set("<>[]")


@needs_speech
def test_the_real_engine_says_awkward_names_in_every_voice():
    with closing(SystemEngine()) as engine:
        for name in ["=1+1", "[b]Jo", "<x>", "Tāne", "O'Neil", "--help", "李", "a" * 200]:
            [sentence] = sentences(f"{name} wins.")
            samples, rate = clips.decode(clips.polish(engine.render(sentence, "", 1)))
            assert 0.5 < len(samples) / rate < 60
        first, *_, last = engine.voices()
        assert engine.render("Seat four.", first, 1) != engine.render("Seat four.", last, 1)


@pytest.mark.parametrize(
    ("name", "sounds_like", "spoken"),
    [
        *((name, "", "seat 4") for name in ("李明", "अर्जुन", "สมชาย", "Дмитрий", "محمد", "🎉", "???")),
        *((name, "", name) for name in ("Tāne", "Nguyễn Văn", "O'Neil", "Łukasz 2", "Keʻala")),
        ("李明", "Lee Ming", "Lee Ming"),
        ("Jo", "乔", "Jo"),
        ("Li 李 🎉", "", "Li"),
    ],
)
def test_a_name_that_the_voice_cannot_say_is_captioned_and_spoken_as_the_seat(name, sounds_like, spoken):
    assert who(rules.apply(Table(), Sit(4, None, name, sounds_like)), 4) == (name, spoken)


def test_no_other_script_reaches_an_engine():
    assert sentences("Table 2: 李明 moves to seat 4.") == ["Table 2:", "moves to seat 4."]


def test_a_windows_voice_with_two_languages_or_none_does_not_empty_the_list():
    def token(name, **attributes):
        return SimpleNamespace(Id=name.upper(), GetDescription=lambda: name, GetAttribute=attributes.__getitem__)

    tokens = [
        token("Sam", Language="409;9"),
        token("Hedda", Language="407"),
        token("Odd"),
        token("Zira", Language="809"),
    ]
    assert english_sapi_voices(tokens) == {"SAM": "Sam", "ZIRA": "Zira"}


def test_polish_trims_silence_and_evens_the_level():
    tone = np.sin(np.arange(8_000) / 5, dtype=np.float32)
    quiet, loud = (clips.decode(clips.polish(clips.encode(np.pad(tone * gain, 8_000), 8_000)))[0] for gain in (0.1, 1))
    assert len(quiet) < 10_000
    assert quiet.std() == pytest.approx(loud.std(), rel=0.02)


@pytest.mark.parametrize("rendered", [b"", b"RIFF junk", clips.encode(np.zeros(800), 8_000)])
def test_silence_or_rubbish_from_an_engine_is_a_fault(rendered):
    with pytest.raises(VoiceError):
        clips.polish(rendered)


def test_the_cache_is_bounded_across_restarts_and_keeps_what_is_played(tmp_path):
    clip = clips.chime()
    for night in range(3):
        cache = ClipCache(tmp_path, most_bytes=10 * len(clip))
        if not night:
            cache.put("common", clip)
        for number in range(20):
            os.utime(cache.put(f"{night} {number}", clip), (1, 1))
            assert cache.get("common")
            assert len(list(tmp_path.iterdir())) <= 10


def test_a_clip_cut_short_is_not_played(tmp_path):
    cache = ClipCache(tmp_path)
    cache.put("chime", clips.chime()).write_bytes(clips.chime()[:-100])
    assert cache.get("chime") is None


def test_a_cache_with_no_folder_leaves_nothing_behind():
    with closing(ClipCache(None)) as cache:
        path = cache.put("chime", clips.chime())
        assert cache.get("chime") == path
    assert not path.parent.exists()
