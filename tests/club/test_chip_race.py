from dealerassist.club.plan import PUB, TOURNAMENT_CHIPS
from dealerassist.club.structure import Race, race_due


def test_tda_26_odd_25s_of_3_2_2_1_make_two_100s_for_two_players():
    steps = Race(2_500, 10_000).steps(3 + 2 + 2 + 1)
    assert "The 2 players with the highest cards win one 100 each. Nobody wins two." in steps
    assert "no chips gets one 100" in steps[-1]


def test_half_a_chip_rounds_up():
    assert [Race(2_500, 10_000).chips_to_win(odd) for odd in (1, 2, 5, 6)] == [0, 1, 1, 2]


def test_a_chip_stays_while_any_later_level_needs_it():
    assert race_due(PUB.structure, 2, TOURNAMENT_CHIPS, 2_500) is None
    assert race_due(PUB.structure, 4, TOURNAMENT_CHIPS, 2_500) == Race(2_500, 10_000)
    assert race_due(PUB.structure, 4, TOURNAMENT_CHIPS, 10_000) is None
    assert race_due(PUB.structure, 9, TOURNAMENT_CHIPS, 10_000) == Race(10_000, 50_000)
