import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealerassist.announce.numbers import spoken
from dealerassist.poker.money import MOST, UNIT, parse_amount


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ("0", "zero"),
        ("25", "twenty-five"),
        ("50", "fifty"),
        ("250", "two hundred and fifty"),
        ("1000", "one thousand"),
        ("1050", "one thousand and fifty"),
        ("1200", "twelve hundred"),
        ("1500", "fifteen hundred"),
        ("2725", "twenty-seven hundred and twenty-five"),
        ("5000", "five thousand"),
        ("12500", "twelve thousand five hundred"),
        ("1250000", "one million two hundred and fifty thousand"),
        ("0.01", "one cent"),
        ("0.50", "fifty cents"),
        ("2.50", "two fifty"),
        ("20.05", "twenty, and five cents"),
        ("100.50", "one hundred, and fifty cents"),
        ("15", "fifteen, that's one five"),
        ("115", "one hundred and fifteen, that's one five"),
        ("16500", "sixteen thousand five hundred, that's one six"),
        ("0.15", "fifteen cents, that's one five"),
    ],
)
def test_amounts_are_said_as_a_dealer_says_them(amount, words):
    assert spoken(parse_amount(amount)) == words


def test_a_loss_is_said_with_minus():
    assert spoken(-40 * UNIT) == "minus forty"


@given(st.integers(0, MOST))
def test_no_figure_is_left_to_the_engine(amount):
    assert re.fullmatch(r"[a-z][a-z ,'-]*[a-z]", spoken(amount))


def test_no_two_amounts_sound_alike_even_if_teens_are_heard_as_tens():
    amounts = [
        *range(30 * UNIT),
        *range(30 * UNIT, 20_000 * UNIT, UNIT),
        *range(20_000 * UNIT, 10**6 * UNIT, 500 * UNIT),
    ]
    heard = {spoken(amount).replace("fourteen", "forty").replace("eighteen", "eighty") for amount in amounts}
    assert len({words.replace("teen", "ty") for words in heard}) == len(amounts)
