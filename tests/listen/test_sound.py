import sys

import pytest

from dealerassist.listen import sound
from dealerassist.poker.refusals import Refusal


def test_a_sound_system_that_will_not_start_has_no_microphones_and_says_why(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise Exception('Internal PortAudio error', -9986)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    assert sound.microphones() == []
    with pytest.raises(Refusal, match="Internal PortAudio error"), sound.open_microphone("default", print):
        pass
