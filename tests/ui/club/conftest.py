import pytest
from msgspec.structs import replace

from dealerassist.club.plan import PUB
from dealerassist.commands.controls import NewEvening
from dealerassist.evening.evening import Evening
from tests.club.fake_time import FakeTime


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    time = FakeTime()
    monkeypatch.setitem(Evening.__init__.__kwdefaults__, "now", time)
    return time


@pytest.fixture
def started(screen):
    """Sit down to a pub tournament of four, or whatever is asked for, with the button on the last seat."""

    def started(**changes):
        plan = replace(PUB, **{"seats": {1: "Ana", 2: "Ben", 3: "Cy", 4: "Di"}} | changes)
        screen.ui.do(NewEvening(plan, max(plan.seats)))
        return screen

    return started
