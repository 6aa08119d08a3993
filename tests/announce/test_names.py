import random

import pytest

from dealerassist.announce.names import short_name
from dealerassist.announce.sentences import by_name, name_at, who
from dealerassist.table import entries, rules
from dealerassist.table.state import Table


def table_of(*names):
    table = Table()
    for seat, name in enumerate(names, start=1):
        table = rules.apply(table, entries.Sit(seat, name=name))
    return table


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (("Christopher Lee", "Christopher Long"), ["Chris. Lee", "Chris. Long"]),
        (("Christopher", "Christopher Lee"), ["Christopher", "Chris. Lee"]),
        (("Christopher Lee", "Alexander Long"), ["Christopher", "Alexander"]),
        (("Mary Jane Watson", "Mary Jane Wilson"), ["Mary Watson", "Mary Wilson"]),
    ],
)
def test_a_plate_keeps_what_tells_namesakes_apart(names, short):
    assert [name_at(table_of(*names), seat) for seat in (1, 2)] == short


def test_different_names_stay_different_when_they_are_cut():
    chance = random.Random(0)
    firsts, others = ("Christopher", "Christophersson", "Christopherssen", "Jo"), ("Lee", "Long", "Featherstone", "J")
    for _ in range(500):
        names = {" ".join([chance.choice(firsts), *chance.sample(others, chance.randrange(3))]) for _ in range(3)}
        short = {short_name(name, among=names) for name in names}
        assert len(short) == len(names), (names, short)


@pytest.mark.parametrize(
    ("names", "spoken"),
    [
        (("Christopher Lee", "Christopher Long"), ["Christopher Lee", "Christopher Long"]),
        (("Christopher", "Christopher Lee"), ["Christopher in seat 1", "Christopher Lee"]),
        (("Chris 王", "Chris 李"), ["Chris in seat 1", "Chris in seat 2"]),
        (("Jo", "Joanna"), ["Jo", "Joanna"]),
        (("王", "李"), ["seat 1", "seat 2"]),
    ],
)
def test_the_voice_adds_the_seat_to_a_name_that_two_would_answer_to(names, spoken):
    assert [who(table_of(*names), seat).spoken for seat in (1, 2)] == spoken


def test_written_words_take_the_players_names():
    told = by_name(table_of("Ana", "Ben", ""), "seat 1's all-in is 1,200, for seats 2 and 3")
    assert told == ("Ana's all-in is 1,200, for Ben and seat 3", "Ana's all-in is twelve hundred, for Ben and seat 3")
