import pytest
from msgspec.structs import replace

from dealerassist.club.plan import PUB
from tests.view.tapper import Tapper


@pytest.fixture
def screen():
    return Tapper()


@pytest.fixture
def started(screen):
    """Sit down to a pub tournament of four, or whatever is asked for, with the button on the last seat."""

    def started(**changes):
        plan = replace(PUB, **{"seats": {1: "Ana", 2: "Ben", 3: "Cy", 4: "Di"}} | changes)
        return screen.start(plan, max(plan.seats))

    return started
