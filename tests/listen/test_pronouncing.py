import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealerassist.listen import pronouncing, vocabulary
from dealerassist.listen.pronouncing import SOUNDS, pronunciations


def is_said(word, phones):
    """One of the ways to say the name has these phones among its choices."""
    ways = (way for way in pronunciations(word, is_name=True) if len(way) == len(phones.split()))
    return any(all(phone in sound.split("|") for phone, sound in zip(phones.split(), way, strict=True)) for way in ways)


def test_no_word_of_the_language_is_guessed_from_its_spelling(monkeypatch):
    monkeypatch.setattr(pronouncing, "_spelt", lambda _: ("guessed",))
    words = (vocabulary.WORDS | vocabulary.FRAMES | vocabulary.REMARKS) - {vocabulary.QUERY}
    ways = {word: pronunciations.__wrapped__(word) for word in words}
    assert [word for word in words if not all(set(way) <= set(SOUNDS) for way in ways[word])] == []


@pytest.mark.parametrize(("word", "phones"), [("'bout", "B AW T"), ("sean", "SH AO N"), ("zywicki", "Z IH W IH K IY")])
def test_the_dictionary_is_searched_from_its_first_word_to_its_last(word, phones):
    assert pronunciations(word) == {tuple(phones.split()): 0}


@pytest.mark.parametrize(
    ("name", "phones"),
    [
        ("anjali", "AH N JH AA L IY"),
        ("kwame", "K W AA M EY"),
        ("jonno", "JH AA N OW"),
        ("chidi", "CH IY D IY"),
        ("shivawn", "SH IH V AO N"),
        ("jurgita", "Y ER G IY T AH"),
        # The dictionary has only the English way to say it.
        ("jan", "Y AA N"),
    ],
)
def test_a_name_is_also_said_as_it_is_spelt(name, phones):
    assert is_said(name, phones)


@given(st.text("abcdefghijklmnopqrstuvwxyz", min_size=1, max_size=30))
def test_any_letters_have_a_sound(name):
    ways = pronunciations.__wrapped__(name, is_name=True)
    assert ways
    assert all(way and set(way) <= set(SOUNDS) for way in ways)
