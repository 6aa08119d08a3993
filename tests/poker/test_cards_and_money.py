import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealerassist.poker.cards import DECK, parse_card, parse_cards
from dealerassist.poker.money import MOST, figures, number, parse_amount
from dealerassist.poker.refusals import Unreadable


@pytest.mark.parametrize("text", ["As Td", "AS 10D", "a♠ 10♦", "AsTd", "A♠\ufe0f, T♢", "Ａs\u00a010d"])
def test_cards_as_people_type_them(text):
    assert [str(card) for card in parse_cards(text)] == ["As", "Td"]


@pytest.mark.parametrize("text", ["1s", "A", "Ax", "As T", "??", "11d"])
def test_what_is_not_a_card(text):
    with pytest.raises(Unreadable, match="like As"):
        parse_cards(text)


def test_every_card_reads_back():
    assert [parse_card(card.label) for card in DECK] == [parse_card(str(card)) for card in DECK] == list(DECK)


@pytest.mark.parametrize(
    ("text", "hundredths"),
    [("1200", 120000), ("1,200", 120000), ("1.2K", 120000), ("0.50", 50), (".5", 50), ("$2", 200)],
)
def test_amounts(text, hundredths):
    assert parse_amount(text) == hundredths


@pytest.mark.parametrize("text", ["-1", "1,20", "0,500", "0.005", "1e3", "nan", "inf", "", "9" * 14, "١٢"])
def test_what_is_not_an_amount(text):
    with pytest.raises(Unreadable):
        parse_amount(text)


@given(st.integers(0, MOST))
def test_amounts_are_exact_in_captions_and_json(amount):
    assert parse_amount(figures(amount)) == parse_amount(repr(number(amount))) == amount
