import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from dealerassist.evening.faults import Faults

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the tests of browsers and sound spend much of their time waiting."""
    return os.cpu_count() + 1


def pytest_collection_modifyitems(items):
    """The browsers' tests are the longest, so they go first and leave no worker finishing alone."""
    items.sort(key=lambda item: item.path.parent.name != "web")


def pytest_runtest_logfinish():
    """What outlasts a test is not searched for garbage again, which would take a third of the suite's time."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.fixture(autouse=True)
def _no_fault_is_contained(request, monkeypatch):
    """The evening's fault boundary must not hide a bug from a test, unless that test is marked `faults`."""

    def record(self, where, error):
        raise error

    if not request.node.get_closest_marker("faults"):
        monkeypatch.setattr(Faults, "record", record)


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's hands, photographs and frames, which is kept beside the project."""
    if not SHARED.is_dir():
        pytest.skip("the outside data in ../shared is absent")
    return SHARED


@pytest.fixture
def deal(screen):
    """Deal with the button on the last seat, so that seat 1 is the small blind, and then play on."""

    def deal(stacks, then="", *, blinds="100 200", cash=False):
        stacks = [""] * stacks if isinstance(stacks, int) else stacks
        sits = "; ".join(f"sit {seat} {stack}" for seat, stack in enumerate(stacks, start=1))
        game = "cash" if cash else "tournament"
        screen.play(f"format {game}; blinds {blinds}; {sits}; button {len(stacks)}; deal{then and '; '}{then}")

    return deal
