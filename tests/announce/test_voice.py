"""What the table hears."""

import re

import pytest

from dealerassist.announce.sentences import aloud
from dealerassist.commands import typed
from dealerassist.table.entries import Origin
from tests.evening.random_play import RandomDealer
from tests.script import on_flop, seated, untracked


@pytest.mark.parametrize(
    ("commands", "said"),
    [
        ("raise 500", "Seat 3 raises to 500. Minimum raise to 800. Seat 4 to act."),
        ("raise 500; 2 call", "Flop, two players. Seat 2 to act."),
        ("raise 500; undo", "Taken back: seat 3's raise to 500. Seat 3 to act."),
        ("raise 500; 2 call; undo", "Taken back: seat 2's call. The action is pre-flop. Seat 4 to act."),
        ("undo", "Taken back: the deal."),
        ("raise 500; 2 call; bet 300; correct 1 bet 400", "Correction on the flop: seat 2 bets 400. Seat 3 to act."),
        ("call; correct 1 strike", "Correction pre-flop. Struck out: seat 3's call. Seat 3 to act."),
        ("round-done", "Seat 2 wins."),
        ("blinds 200 400; round-done", "Seat 2 wins. Coming up. Blinds 200 and 400."),
        ("game omaha; round-done", "Seat 2 wins. Coming up. The game is No-limit Omaha. Blinds 100 and 200."),
    ],
)
def test_each_moment(commands, said):
    assert untracked(4)(commands).said == said


@pytest.mark.parametrize(
    ("stacks", "commands", "said"),
    [
        ((900, 200, 900, 900), "call; round-done; award 3", "No small blind. Big blind, seat 3."),
        ((100, 900, 900, 900), "fold; fold; award 2", "Dead button, on seat 1. Big blind, seat 3."),
        ((900, 900, 200), "call; fold; award 2", "Heads up: the button posts the small blind. Big blind, seat 1."),
    ],
)
def test_an_unusual_hand_is_told_as_the_one_before_it_ends(stacks, commands, said):
    assert said in seated(*stacks)(commands).said


def test_what_was_said_of_the_next_hand_is_put_right_when_it_no_longer_holds():
    dealer = seated(900, 200, 900, 900)("call; round-done; award 3; rebuy 2 900")
    assert "Small blind, seat 2." in dealer.said


def test_a_split_pot_and_separate_pots_sound_different():
    all_in = "all-in; all-in; call"
    assert "Split pot, seats 1 and 2." in seated(800, 800, 300)(f"{all_in}; award 1 2").said
    assert seated(800, 800, 300)(f"{all_in}; award 1; award 3; repeat").said.startswith(
        "Side pot. Seat 1 wins. Main pot. Seat 3 wins."
    )


def test_what_the_dealer_has_just_said_is_read_back_as_its_amount():
    dealer = on_flop(None, None)
    reply = dealer.evening.do(typed.parse("bet 500", dealer.evening.state), Origin.HEARD)
    assert (reply.said[0].caption, reply.said[0].spoken) == ("Seat 1 bets 500.", "Five hundred.")


def test_written_amounts_and_cards_are_spoken_as_words():
    assert aloud("seat 4 shows 10♠ A♦").spoken == "seat four shows ten of spades, ace of diamonds"
    assert aloud("rebuy of 1,200 or 0.50").spoken == "rebuy of twelve hundred or fifty cents"


@pytest.mark.parametrize("seed", range(6))
def test_a_seats_number_never_touches_an_amount(seed):
    dealer = RandomDealer(seed, tracked=True)
    for _ in range(100):
        command, _, reply = dealer.step()
        said = " ".join(each.caption for each in reply.speech)
        # A list of seats is no amount.
        plain = re.sub(r"[Ss]eats (\d+, )*\d+ and (\d+)", r"seat \2", said)
        assert not re.search(r"([Ss]eat|pot) \d+[.,:]? \d", plain), (command, said)
