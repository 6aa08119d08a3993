import pytest


@pytest.fixture
def deal(screen):
    """Deal with the button on the last seat, so that seat 1 is the small blind, and then play on."""

    def deal(stacks, then="", *, blinds="100 200", cash=False):
        stacks = [""] * stacks if isinstance(stacks, int) else stacks
        sits = "; ".join(f"sit {seat} {stack}" for seat, stack in enumerate(stacks, start=1))
        game = "cash" if cash else "tournament"
        screen.play(f"format {game}; blinds {blinds}; {sits}; button {len(stacks)}; deal{then and '; '}{then}")

    return deal


@pytest.fixture
def spoken(screen, monkeypatch):
    """Every sentence that the voice is given."""
    heard, say = [], screen.ui.voice.say

    def listen(lines):
        heard.extend(line.spoken for line in lines)
        say(lines)

    monkeypatch.setattr(screen.ui.voice, "say", listen)
    return heard
