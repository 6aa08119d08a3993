"""The shoe in games other than hold'em."""

import pytest

from dealerassist.poker.cards import DECK, parse_cards
from dealerassist.poker.games import GAMES
from tests.shoe.hands import BOARD, FLOP, RIVER, TURN, dealt, play


def test_omaha():
    table = play(dealt("As Ks Ah Kh Ad Kd Ac Kc", players=2, game="omaha"), FLOP, TURN, RIVER)
    assert (table.board, table.opened(1)) == (BOARD, "As Ah Ad Ac")


def test_a_low_card_fouls_a_short_deck_only_once_it_is_face_up():
    table = dealt("2s Ks Qs Ah Kh Qh", game="shortdeck")
    play(table)
    assert table.notes == ""
    table.draw("6c 7d 8d 3d")
    table.do("check")
    assert table.notes == "The shoe has read the flop."
    table.turned_up()
    (doubt,) = table.evening.prompts()
    assert (table.board, doubt.answers[0].label, "3" in doubt.text) == ("", "The deck is fouled", False)


def test_stud_turns_up_the_cards_of_the_seats_still_in_at_the_showdown():
    table = dealt("As Ks Qs Ah Kh Qh 2c 9c Tc", game="stud")
    table.do("first 1", "bring-in", "fold", "call")
    for street in ("3h 3c 3d", "4h 4c 4d", "5h 5c 5d", "6h 6c 6d"):
        table.draw(street)
        assert (table.notes, table.hand.public_cards) == ("", ())
        table.bet()
    assert table.notes == "The shoe has read the up-cards."
    table.do("proceed")
    assert (table.hand.players[1].up, table.hand.players[2].up) == (parse_cards("2c 3c 4c 5c"), ())
    assert sorted(table.opened(3).split()) == ["3d", "4d", "5d", "6d", "Qh", "Qs", "Tc"]


def test_a_missed_stud_card_turns_up_no_down_card():
    table = dealt("As Ks Qs Ah Kh 2c 9c Tc", game="stud")
    table.do("first 1")
    assert (table.hand.public_cards, "8 cards for the deal, not 9" in table.notes) == ((), True)


def test_eight_handed_stud_ends_with_a_community_card_from_the_shuffled_burns():
    table = dealt(DECK[:24], players=8, game="stud")
    play(table, DECK[24:33], DECK[33:42], DECK[42:51], (DECK[51], DECK[24]))
    assert table.hand.board == (DECK[24],)
    assert set(parse_cards(table.opened(1))) == {DECK[place] for place in (0, 8, 16, 25, 34, 43)}


@pytest.mark.parametrize("game", ["draw", "27single", "27triple", "badugi"])
def test_in_a_draw_game_the_shoe_counts_replacements_and_opens_only_a_pat_hand(game):
    size, stub = GAMES[game].hand_size, list(DECK[20:])
    table = play(dealt(DECK[: 2 * size], players=2, game=game))
    while table.hand.in_play:
        table.draw([stub.pop()])
        table.do("pat", "draw 2")
        table.draw([stub.pop(), stub.pop()])
        table.do("check")
        assert table.notes == ""
        table.bet()
    assert (parse_cards(table.opened(1)), table.opened(2)) == (DECK[: 2 * size : 2], None)


def test_a_draw_that_nobody_entered_is_noticed_and_opens_no_hand():
    table = play(dealt(DECK[:10], players=2, game="draw"))
    table.draw(DECK[10:13])
    table.do("pat", "draw 1", "check")
    assert table.notes == "The shoe read 3 cards for the draw, not 2, counting burns."
    table.do("undo", "undo", "undo")
    table.do("check", "check")
    assert table.opened(1) is None
