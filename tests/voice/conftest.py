import pytest

from dealerassist.voice.voice import Voice
from tests.voice.fakes import InstantSpeaker


@pytest.fixture
def start_voice(monkeypatch):
    """Starts voices and closes them afterwards. With `speaker=None` they play through SDL's silent driver."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    voices = []

    def start(data=None, *, warm=(), **options):
        voices.append(Voice(data, **{"speaker": InstantSpeaker()} | options))
        voices[-1].start(warm)
        return voices[-1]

    yield start
    for voice in voices:
        voice.close()
