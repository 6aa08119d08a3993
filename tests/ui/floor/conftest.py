import pytest


@pytest.fixture
def spoken(screen, monkeypatch):
    """Every sentence that the voice is given."""
    heard, say = [], screen.ui.voice.say

    def listen(lines):
        heard.extend(line.spoken for line in lines)
        say(lines)

    monkeypatch.setattr(screen.ui.voice, "say", listen)
    return heard
