"""What else a mend changes, and that the dealer is told."""

import random

import pytest
from msgspec.structs import replace

from dealerassist.club import commands
from dealerassist.club.entries import Amend
from dealerassist.club.plan import PUB, Prices
from dealerassist.poker import catching_up
from dealerassist.poker.games import Limit
from dealerassist.poker.pots import pots
from dealerassist.table.mixes import Variant
from tests.evening.test_mending import FOUR, PLAN, THREE_WAY, result, started
from tests.script import play, seated

SHOVED = "blinds 10 20; sit 1 {}; sit 2 900; sit 3 900; sit 4 300; button 1; deal; all-in"


@pytest.mark.parametrize("named", ["", "all-in 1", "all-in 4 1", "all-in 1 4"])
def test_catching_up_keeps_a_shorter_stack_out_of_the_pot_of_an_earlier_all_in(named):
    dealer = play(f"{SHOVED.format(250)}; rejoin turn 1 2 3 {named}")
    assert dealer.pots == [(None, [1, 2, 3, 4]), (None, [2, 3, 4]), (None, [2, 3])]


def test_catching_up_gives_equal_stacks_one_pot():
    assert play(f"{SHOVED.format(300)}; rejoin turn 1 2 3").pots == [(None, [1, 2, 3, 4]), (None, [2, 3])]


def test_an_all_in_that_covered_the_winner_is_not_taken_to_be_out():
    dealer = play(f"{SHOVED.format(250)}; rejoin showdown 1 4 all-in 1; award 1")
    assert (dealer["stacks"]["4"], dealer.books.left) == (None, 4)


def test_those_who_go_out_after_catching_up_are_placed_by_their_stacks():
    dealer = play(f"{SHOVED.format(250)}; rejoin showdown 1 2 4; award 2; award 2")
    assert [dealer.standings[name].place for name in ("Seat 1", "Seat 4")] == [4, 3]


def test_an_unknown_all_in_stays_shorter_than_the_one_named_after_it():
    dealer = play("blinds 10 20; sit 1; sit 2 500; sit 3 900; sit 4 800; button 1; deal; all-in")
    assert dealer("rejoin turn 1 2 3 all-in 1 2").pots == [(None, [1, 2, 3, 4]), (None, [2, 3, 4]), (None, [3, 4])]


def test_a_pot_that_is_counted_as_empty_needs_no_award():
    dealer = play("blinds 10 20; sit 1; sit 2; sit 3; button 1; deal; rejoin showdown 1 2 3 all-in 1 2; pot-is 900 0")
    assert dealer("award 1")["won"] == {"1": 900}


def test_a_loser_of_unknown_chips_is_asked_about_after_the_switch():
    hand = "blinds 10 20; sit 1; sit 2; button 1; deal; all-in; call; award 1; cash-game 50"
    assert "If that puts seat 1 out" in play(f"{hand}; wrong-winner 2").said


@pytest.mark.parametrize("back_in", ["rebuy 1", "out 1; rebuy 1", "out 1; books rebuy Ana", "out 1; books enter Ana"])
def test_a_rebuy_that_the_real_winner_never_needed_is_offered_back(back_in):
    dealer = started(plan=replace(PLAN, prices=Prices(buy_in=2_000, rebuy=2_000)))
    dealer(f"stack 1 1000; deal; fold; all-in; call; award 2; {back_in}; deal; wrong-winner 1")
    (prompt,) = dealer.evening.prompts()
    dealer.reply = dealer.evening.do(prompt.answers[0].entry)
    assert (dealer.standings["Ana"].paid, dealer.prompts) == (2_000, [])
    assert dealer("misdeal")["stacks"]["1"] == 2_000


def test_a_seat_that_a_mended_hand_passes_over_is_named():
    dealer = play(f"{THREE_WAY}; award 2; out 1; deal; fold; wrong-winner 1")
    assert "taken to have folded: Ben" in dealer.said


@pytest.mark.parametrize(("slip", "real"), [("award 2; out 1", 1), ("award 1", 2)])
def test_a_wrong_winner_mended_after_the_switch_changes_the_tournament_and_no_cash_stack(slip, real):
    mended = play(f"{THREE_WAY}; {slip}; cash-game 50; wrong-winner {real}")
    assert result(mended) == result(play(f"{THREE_WAY}; award {real}; cash-game 50"))
    assert set(mended["stacks"].values()) == {50}


def test_a_bet_above_a_followed_stack_is_asked_about():
    dealer = play(f"{FOUR}; button 2; deal; raise 600")
    assert [each.label for each in dealer.evening.prompts()[0].answers] == ["Make it 60", "Make it 100"]


def test_switching_anyway_gives_up_the_hand_and_goes_on_following_stacks():
    dealer = started()("deal")
    dealer.reply = dealer.evening.do(commands.SwitchToCash(5_000, anyway=True))
    assert (dealer.reply.error, dealer["stacks"]) == (None, {"1": 50, "2": 50, "3": 50})


def test_switching_before_any_hand_says_what_to_give_back():
    assert "give back the 100 paid" in play(f"{FOUR}; cash-game 50").said


@pytest.mark.parametrize(("since", "stack"), [("away 1; back 1", 50), ("stack 1 110", 110)])
def test_a_corrected_buy_in_leaves_a_stack_that_was_counted_since(since, stack):
    hand = "deal; misdeal; deal; fold; deal; fold"
    dealer = play(f"format cash; blinds 1 2; sit 1 100; sit 2 100; button 1; {hand}; {since}; deal; fold; deal; fold")
    account = next(iter(dealer.books.accounts.values()))
    for amount in 6_000, 5_000:
        dealer.reply = dealer.evening.do(Amend(account.id, next(iter(account.buy_ins)), amount))
    assert (dealer["stacks"]["1"], "buy-in was 50" in dealer.said) == (stack, True)


def test_a_level_that_is_removed_is_named():
    dealer = started(plan=replace(PLAN, track_stacks=False))("books level 3")
    dealer.reply = dealer.evening.do(commands.Revise({"structure": PUB.structure.spliced(0, 1)}))
    assert dealer.said.startswith("Level 1 removed")


def test_a_new_game_is_named_once():
    dealer, omaha = started()("deal; round-done"), commands.Revise({"variant": Variant("omaha", Limit.POT)})
    dealer.reply = dealer.evening.do(omaha)
    assert dealer.said.count("Omaha") == 1


@pytest.mark.parametrize("seed", range(40))
def test_catching_up_makes_the_pots_that_the_betting_would_have(seed):
    chance = random.Random(seed)
    stacks = [chance.choice((100, 200, 300, 900)) for _ in range(5)]
    dealer, tables = seated(*stacks, blinds="10 20"), []
    while dealer.hand.in_play and dealer.hand.street < 2:
        tables.append(dealer.hand)
        passive = "call" if dealer["to_call"] else "check"
        may_shove = dealer["min_raise_to"] and chance.random() < 0.3
        dealer("all-in" if may_shove else "fold" if dealer["to_call"] and chance.random() < 0.15 else passive)
    real = dealer.hand
    all_in = [seat for seat in real.live if real.players[seat].all_in]
    chance.shuffle(all_in)
    # Nobody knows whether those with chips left bet on, so they always have a pot of their own.
    seats = {pot.seats for pot in pots(real)} | ({real.bettors} if len(real.bettors) > 1 else set())
    for behind in tables if len(real.live) > 1 else ():
        caught_up = catching_up.rejoin(behind, 2, real.live, all_in)
        assert [pot.seats for pot in pots(caught_up)] == sorted(seats, key=len, reverse=True)
