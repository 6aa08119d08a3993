import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealerassist.announce import numbers
from dealerassist.listen import amounts, vocabulary
from dealerassist.listen.grammar import Grammar, words_of
from dealerassist.poker.games import GAMES
from dealerassist.poker.money import UNIT
from dealerassist.table.state import Table
from tests.benchmarks.listening_script import after, parsed

GRAMMAR = Grammar({4: "Jo Smith", 6: "Kathie", 7: "José", 9: "李"})


def plainest(text, grammar=GRAMMAR):
    """The meanings with no penalty."""
    return {"; ".join(meaning) for meaning, penalty in grammar.meanings(text).items() if not penalty}


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("Fold.", "fold"),
        ("Seat four calls.", "4 call"),
        ("Seat 10 checked", "10 check"),
        ("Raise to twelve hundred.", "raise 1200"),
        ("Seat 4 re-raises to $1,200.", "4 raise 1200"),
        ("Make it twenty-five thousand", "raise 25000"),
        ("Bets two and a half thousand", "bet 2500"),
        ("Bet 1.5k", "bet 1500"),
        ("Bet fifty cents", "bet 0.50"),
        ("Bet two dollars and fifty cents", "bet 2.50"),
        ("All-in!", "all-in"),
        ("Joe is all in for 800", "4 all-in 800"),
        ("Jo Smith folds. Cathy calls. Jose folds.", "4 fold; 6 call; 7 fold"),
        ("Fold, fold, call.", "fold; fold; call"),
        ("Checks around", "round-done"),
        ("Next hand.", "deal"),
        ("Undo", "undo"),
        ("Seat six wins.", "award 6"),
        ("Seats two and three split", "award 2 3"),
        ("Seat four straddles to ten", "straddle 4 10"),
        ("Bomb pot, ten each, double board", "bomb 10 double"),
        ("Run it three times", "run 3"),
        ("The game is crazy pineapple", "game crazypineapple"),
        ("Big O", "game bigo"),
        ("Seat three rebuys for two hundred", "rebuy 3 200"),
        ("We're on the turn, seats two, three and five are in", "rejoin turn 2 3 5"),
        ("Deal seat three in", "deal-in 3"),
        ("Muck the rest", "muck-rest"),
        ("Minimum raise to 800.", ""),
    ],
)
def test_what_dealers_say(text, typed):
    assert plainest(text) == {typed}
    assert all(GRAMMAR.begins(text[:end]) for end in range(1, len(text)))


@pytest.mark.parametrize(
    "text",
    [
        "I call",
        "Good fold",
        "Call me",
        "400 to call",
        "Seat eleven folds",
        "Bet hundred hundred",
        "Fold. Next hand",
        "",
    ],
)
def test_what_is_no_command(text):
    assert GRAMMAR.meanings(text).keys() <= {("",)}


def test_words_that_sound_alike_have_both_meanings():
    assert plainest("Bet two fifty") == {"bet 250", "bet 2.50"}
    assert {("raise 50",), ("raise 250",)} <= GRAMMAR.meanings("Raise to 50").keys()
    assert {("raise 50",), ("raise 250",)} <= GRAMMAR.meanings("Raise two fifty").keys()
    assert {("raise 50",), ("raise 250",)} <= GRAMMAR.meanings("Raise 250").keys()
    assert plainest("Dave calls", Grammar({1: "Dave A", 2: "Dave B"})) == {"1 call", "2 call"}


def test_an_amount_alone_finishes_a_bare_raise():
    assert not GRAMMAR.meanings("Five hundred")
    assert plainest("Five hundred", Grammar({}, begun="7 raise")) == {"7 raise 500"}
    assert plainest("Fold", Grammar({}, begun="7 raise")) == {"fold"}


@given(st.integers(1, 9_999) | st.integers(1, 99_999).map(lambda hundreds: hundreds * 100))
def test_any_amount_is_understood_as_the_app_would_say_it(whole):
    assert whole * UNIT in amounts.readings(words_of(numbers.spoken(whole * UNIT).partition(",")[0]))


def test_every_phrase_is_a_typed_command_and_every_game_can_be_named():
    table = after(Table(), "blinds 1 2", "sit 1", "sit 2", "sit 3", "button 3", "deal")
    templates = [*vocabulary.ACTIONS, *vocabulary.OTHERS]
    for template in (each for each in templates if each and not each.startswith(vocabulary.NOT_ENTRIES)):
        parsed(template.format(seat=3, seats="2 3", amount=2), table)
    assert {f"game {game}" for game in GAMES} <= set(templates)
