from itertools import pairwise

import pytest

from dealerassist.announce.results import hand_name
from dealerassist.poker import values
from dealerassist.poker.cards import parse_cards
from dealerassist.poker.games import GAMES


def worth(ranking, cards):
    return values.best_of(ranking, [parse_cards(cards)])


@pytest.mark.parametrize(
    ("ranking", "best_first"),
    [
        (values.HIGH, "AsKsQsJsTs 5s4s3s2sAs 9s9h9d9c2s 2s2h2d3c3s As9s7s4s2s 6s5h4d3c2s 5s4h3d2cAs AsAhAdKcQs"),
        (values.SHORT_DECK, "9s8s7s6sAs 6s6h6d6c7s Js9s8s7s6s AsAhAdKcKs Ts9h8d7c6s 9s8h7d6cAs AsAhAdKcQs"),
        (values.SHORT_DECK_TRIPS_HIGH, "AsAhAdKcKs 6s6h6d7c8s AsKhQdJcTs AsAhKdKcQs"),
        (values.ACE_TO_FIVE, "5s4s3s2sAs 6s4h3d2cAs KsQhJdTc9s AsAh2d3c4s 2s2hAd3c4s AsAh2d2c3s"),
        (values.DEUCE_TO_SEVEN, "7s5h4d3c2s KsQhJdTc8s As5h4d3c2s 2s2h3d4c5s 6s5h4d3c2s 7s5s4s3s2s"),
        (values.BADUGI, "As2h3d4c KsQhJdTc As2h3d As2h4d As2h As"),
    ],
)
def test_order_of_hands(ranking, best_first):
    for better, worse in pairwise(best_first.split()):
        assert worth(ranking, better).strength > worth(ranking, worse).strength, (better, worse)


@pytest.mark.parametrize("cards", ["9s4h3d2cAs", "8s8h3d2cAs"])
def test_a_low_needs_five_different_cards_eight_or_under(cards):
    assert worth(values.EIGHT_OR_BETTER, cards) is None


@pytest.mark.parametrize(
    ("game", "hole", "board", "playing"),
    [
        ("holdem", "Kh Qh", "Kc 8d 3s 8c 2h", "Kh Kc 8d 8c Qh"),
        ("holdem", "Ac 2d", "3c 4d 5h Ks Td", "5h 4d 3c 2d Ac"),
        ("omaha", "Ah Kh Qh Jh", "Th 7c 4d 2s 9c", "Ah Kh Th 9c 7c"),
        ("badugi", "As 2s 3d Kc", "", "Kc 3d As"),
    ],
)
def test_the_cards_that_play(game, hole, board, playing):
    game = GAMES[game]
    assert game.value(game.ranking, parse_cards(hole), parse_cards(board)).cards == parse_cards(playing)


@pytest.mark.parametrize(
    ("ranking", "winner", "loser", "name"),
    [
        (values.HIGH, "KsKh8d8cQs", "KdKc8s8hJs", "kings and eights, queen kicker"),
        (values.HIGH, "KsKh8d8cQs", "KdKc7s7hAs", "kings and eights"),
        (values.HIGH, "6s6hAdQc9s", "6d6cAsQh8s", "pair of sixes, nine kicker"),
        (values.HIGH, "As9h7d4c2s", "Ks9d7s4h2c", "ace high"),
        (values.HIGH, "AsQs7s4s2s", "AsJs7s4s2s", "flush, ace-queen high"),
        (values.HIGH, "5s4h3d2cAs", "KsKhKd4c2s", "straight, five high"),
        (values.HIGH, "9s9h9d2c2s", "8s8h8dAcAs", "full house, nines full of twos"),
        (values.HIGH, "9s9h9d9cAs", "9s9h9d9cKs", "four nines, ace kicker"),
        (values.HIGH, "AsKsQsJsTs", "9s9h9d9cKs", "royal flush"),
        (values.DEUCE_TO_SEVEN, "7s6h4d3c2s", "7h6d5c3s2h", "seven-six-four low"),
        (values.BADUGI, "Ks3h2d", "As2h", "three-card hand, king-three-two"),
    ],
)
def test_a_kicker_is_named_only_if_it_decided(ranking, winner, loser, name):
    assert hand_name(worth(ranking, winner), worth(ranking, loser)) == name
