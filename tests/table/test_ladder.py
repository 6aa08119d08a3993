import pytest

from dealerassist.poker.money import figures, to_chips
from dealerassist.table import ladder
from tests.script import play

THREE = "sit 1; sit 2; sit 3; button 3; deal"


@pytest.mark.parametrize(
    ("script", "rungs"),
    [
        (f"blinds 100 200; {THREE}", "400 500 600 700 800 1,000"),
        (f"blinds 150 300; {THREE}", "600 700 750 800 900 1,000"),
        (f"blinds 100 200; {THREE}; raise 700", "1,200 1,500 2,000 2,100 2,500 2,800"),
        (f"blinds 0.25 0.50; {THREE}", "1 1.25 1.50 2 2.50 3"),
        (f"blinds 1 2; {THREE}; raise 100; call; call", "2 50 60 70 80 100"),
        (f"blinds 25 50; {THREE}; raise 300; fold; call", "50 100 150 200 250 300"),
        (f"limit pot; blinds 100 200; {THREE}", "400 500 600 700"),
        (f"limit fixed; blinds 100 200; {THREE}", "400"),
    ],
)
def test_rungs_start_at_the_legal_minimum(script, rungs):
    assert " ".join(map(figures, ladder.rungs(play(script).table.hand, 6))) == rungs


def test_a_pot_bet_stops_at_the_stack():
    hand = play("limit pot; blinds 100 200; sit 1; sit 2; sit 3 550; button 3; deal").table.hand
    assert [ladder.pot_bet(hand, seat) for seat in (None, 1)] == [to_chips(550), to_chips(600)]
