import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealerassist.announce import numbers
from dealerassist.listen import vocabulary
from dealerassist.listen.grammar import Grammar, words_of
from dealerassist.poker.games import GAMES
from dealerassist.poker.money import UNIT
from tests.listen.recordings import play

GRAMMAR = Grammar({4: "Jo O'Neil", 6: "Tāne", 9: "李"}, {6: "Tah-neh"})


def plainest(text):
    return {"; ".join(meaning) for meaning, penalty in GRAMMAR.read(text).items() if not penalty}


def test_a_player_goes_by_any_word_of_their_name_or_by_how_it_is_said():
    assert GRAMMAR.names == {"jo", "oneil", "tane", "tah", "neh"}
    assert plainest("Jo folds. Tah-neh calls. O'Neil folds. Tāne calls") == {"4 fold; 6 call; 4 fold; 6 call"}


def test_only_the_table_can_tell_what_a_clipped_amount_is():
    assert plainest("Bet two fifty") == {"bet 250", "bet 2.50"}


@pytest.mark.parametrize("text", ["Seat four calls", "Jo's all in for twelve hundred", "okay fold fold heads up"])
def test_the_search_through_a_sound_is_offered_each_word_of_a_phrase(text):
    words = words_of(text)
    assert all(word in GRAMMAR.following(words[:place]) for place, word in enumerate(words))
    assert GRAMMAR.following(words) <= vocabulary.WORDS | GRAMMAR.names
    assert not GRAMMAR.meanings(("seat", "eleven", "folds"))


def test_a_sound_that_is_no_known_word_leaves_an_action_unsure():
    assert "call" in GRAMMAR.following(("*",))
    assert GRAMMAR.loosely(("*", "call")) == {("?", "call"): 0}


@given(st.integers(1, 9_999) | st.integers(1, 99_999).map(lambda hundreds: hundreds * 100))
def test_any_amount_is_understood_in_figures_and_as_the_app_would_say_it(whole):
    assert plainest(f"bet {whole:,}") == {f"bet {whole}"}
    assert f"bet {whole}" in plainest(f"bet {numbers.spoken(whole * UNIT).partition(',')[0]}")


def test_every_phrase_that_the_manual_shows_is_understood():
    manual = (Path(__file__).parents[2] / "docs/listening.md").read_text(encoding="utf-8")
    shown = re.findall(r'"([^"]+)"', manual.partition("## What to say")[2].partition("## What the app")[0])
    grammar = Grammar({1: "Maria", 2: "Lucy", 3: "Ken"})
    assert len(shown) > 80
    assert [each for each in shown if not any(grammar.meanings(words_of(each)))] == ["okay", "sir", "thank you"]


def test_every_game_can_be_named():
    assert {way[0] for way in vocabulary.RULES["GAME"]} == {f"={game}" for game in GAMES}


def test_a_speech_is_refused_and_no_words_at_all_enter_nothing(evening):
    assert "80 words" in evening.run("say " + "fold " * 81).error
    assert evening.run("say").error
    assert play(evening, "say 李 ♠ [b]").heard == ()


def any_way(symbol, rules, chance):
    ways = vocabulary.ways_of(symbol, rules)
    if ways is None:
        return symbol * (symbol[0] not in "=+;")
    return " ".join(any_way(each, rules, chance) for each in chance.choice(ways))


@pytest.mark.parametrize("game", ["holdem", "stud8", "27triple"])
def test_nothing_that_the_grammar_can_say_is_a_fault_at_any_point_of_a_hand(evening, game):
    chance, rules = random.Random(game), vocabulary.RULES | {"NAME": [("lucy",)], "NAME_AS_TALK": [("lucy",)]}
    play(evening, f"name 4 Lucy; game {game}; deal anyway")
    for _ in range(80):
        play(evening, "say " + (any_way("PART", rules, chance) + " " + any_way("PART?", rules, chance)))
        evening.run(chance.choice(["call", "call", "round-done", "2 bring-in", "all-in", "deal", "award 4", "repeat"]))
        assert not evening.faults.dark
