"""A fault in one part never ends the evening, and its log gives nothing away."""

import threading

import pytest

from dealerassist.announce import announcer, corrections
from dealerassist.evening.devices import DeviceOptions
from dealerassist.evening.evening import FAULT, Evening
from dealerassist.evening.faults import LOG_NAME, Faults
from dealerassist.health import Light
from dealerassist.shoe.shoe import Shoe
from dealerassist.table.prompts import Follower
from tests.script import play

pytestmark = pytest.mark.faults

HAND = "blinds 1 2; sit 1; sit 2; deal; call; check; round-done; round-done; round-done; award 1"
SECRETS = ("Qh", "04A1B2C3")


def broken(*_arguments, **_options):
    raise KeyError(SECRETS)


@pytest.mark.parametrize("method", ["hear", "follow", "next_entry", "before", "prompts"])
def test_a_follower_that_raises_goes_dark_and_play_goes_on(tmp_path, method):
    follower = type("Broken", (Follower,), {method: broken, "source": "shoe"})()
    with Evening(tmp_path) as evening:
        evening.followers.attach(follower)("report")
        evening.tell()
        assert list(play(HAND, evening)["won"]) == ["1"]
        assert evening.new_warnings() == ["The shoe stopped after a fault. Play goes on."]
        assert evening.new_warnings() == []
    log = (tmp_path / LOG_NAME).read_text()
    assert (log.count("KeyError\n"), "in broken" in log) == (1, True)
    assert not [secret for secret in SECRETS if secret in log]


@pytest.mark.parametrize("part", ["start", "health"])
def test_a_device_that_raises_shows_a_fault_and_is_still_closed(part):
    closed = []
    parts = {part: property(broken) if part == "health" else broken, "close": lambda self: closed.append(self)}
    shoe = type("Broken", (Shoe,), parts)(None, None, (), None)
    with Evening(None, DeviceOptions(shoe=shoe)) as evening:
        assert evening.healths()["Shoe"].light is Light.FAULT
        assert list(play(HAND, evening)["won"]) == ["1"]
    assert closed == [shoe]


def test_a_devices_thread_that_raises_darkens_it_and_prints_nothing(tmp_path, capfd):
    with Evening(tmp_path, DeviceOptions(shoe=Shoe(None, None, (), None))) as evening:
        thread = threading.Thread(target=broken, name="shoe")
        thread.start()
        thread.join()
        assert evening.healths()["Shoe"].light is Light.FAULT
    told = capfd.readouterr().err + (tmp_path / LOG_NAME).read_text()
    assert not [secret for secret in SECRETS if secret in told]


def test_a_battery_check_that_raises_does_not_end_the_evening(monkeypatch):
    monkeypatch.setattr("psutil.sensors_battery", broken)
    with Evening() as evening:
        assert list(play(HAND, evening)["won"]) == ["1"]
        evening.prompts()
        evening.tick()
        assert len(evening.new_warnings()) == 1


@pytest.mark.parametrize(
    ("command", "wording"),
    [("call", (announcer, "announce")), ("undo", (corrections, "where_it_stands")), ("repeat", (announcer, "repeat"))],
)
def test_an_entry_that_raises_changes_nothing(tmp_path, monkeypatch, command, wording):
    with Evening(tmp_path) as evening:
        before = play("blinds 1 2; sit 1; sit 2; deal; raise 6", evening).table
        with monkeypatch.context() as patch:
            patch.setattr(*wording, broken)
            assert (evening.run(command).error, evening.table) == (FAULT, before)
    with Evening(tmp_path) as evening:
        assert evening.table == before


def test_a_log_that_cannot_be_written_prints_nothing(tmp_path, capfd):
    with Faults(tmp_path / "gone").contained("part", "Shoe"):
        broken()
    assert capfd.readouterr().err == ""


def test_the_log_is_rotated(tmp_path):
    faults = Faults(tmp_path)
    for _ in range(400):
        faults.record("x" * 2000, KeyError())
    faults.close()
    assert sorted(path.name for path in tmp_path.iterdir()) == [LOG_NAME, f"{LOG_NAME}.1", f"{LOG_NAME}.2"]
    assert max(path.stat().st_size for path in tmp_path.iterdir()) <= 200_000
