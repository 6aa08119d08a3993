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


@pytest.fixture
def deal(screen):
    """Deal with the button on the last seat, so that seat 1 is the small blind, and then play on."""

    def deal(stacks, then="", *, blinds="100 200", cash=False):
        stacks = [""] * stacks if isinstance(stacks, int) else stacks
        sits = "; ".join(f"sit {seat} {stack}" for seat, stack in enumerate(stacks, start=1))
        game = "cash" if cash else "tournament"
        screen.play(f"format {game}; blinds {blinds}; {sits}; button {len(stacks)}; deal{then and '; '}{then}")

    return deal
