"""The language, with no sound. said.txt explains its own lines."""

from contextlib import closing
from pathlib import Path

import pytest

from dealerassist.cli.state import state
from dealerassist.evening.evening import Evening
from tests.listen.recordings import play

SEATED = "blinds 100 200; sit 1; sit 2; sit 3; sit 4; sit 5; sit 6; name 4 Lucy; name 5 Ken Adams; button 6"


def positions(path):
    for section in path.read_text(encoding="utf-8").split("\n== ")[1:]:
        setting_up, *lines = section.strip().splitlines()
        yield setting_up.replace("SEATED", SEATED), [each for each in lines if each and not each.startswith("#")]


def outcome(evening, commands):
    """Where these commands leave the table, whether speech is asking, and the last reply. They are then undone."""
    start, reply, follower = evening.last_command, play(evening, "repeat"), evening.devices.microphone.follower
    for command in commands:
        reply = play(evening, command)
    table, hand = reply.table, reply.table.hand
    position = {key: value for key, value in state(reply).items() if key not in ("source", "heard", "said")}
    is_asking = bool(follower.prompts(table))
    while evening.last_command != start:
        play(evening, "undo")
    follower.__init__()
    follower.follow(evening.table, None)
    return (position, hand and hand.players, table.terms, table.bomb, table.straddles), is_asking, reply


def faults(setting_up, lines):
    with closing(Evening()) as evening:
        play(evening, setting_up)
        for line in lines:
            phrases, _, wanted = line.partition(" ->")
            wanted, *words = (each.strip() for each in wanted.split("~"))
            expected, _, _ = outcome(evening, [each for each in wanted.removesuffix("?").split(";") if each.strip()])
            for phrase in phrases.split(" | "):
                position, is_asking, reply = outcome(evening, [f"say {each}" for each in phrase.split(" / ")])
                said = " ".join(each.caption for each in reply.said)
                if position != expected or is_asking != wanted.endswith("?") or not all(each in said for each in words):
                    yield f"{phrase}: wanted {wanted!r}, heard {reply.heard}, said {said!r}"


def test_the_tournaments_clock_is_stopped_started_and_asked_for():
    with closing(Evening()) as evening:
        play(evening, "books levels 100/200/0/20 200/400/0/20; sit 1; sit 2; deal; books start")
        assert "left" in play(evening, "say how long is left in this level?").said[0].caption
        assert play(evening, "say okay, pause the clock").heard == ("books pause",)
        assert not evening.desk.clock.running
        play(evening, "say start the clock")
        assert evening.desk.clock.running


@pytest.mark.parametrize(("setting_up", "lines"), list(positions(Path(__file__).with_name("said.txt"))))
def test_what_is_said(setting_up, lines):
    assert not list(faults(setting_up, lines))
