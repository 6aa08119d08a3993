"""The button and the forced bets, named after their Poker TDA 2026 rule. "Departure N" is where PokerKit differs."""

import pytest

from tests.script import play, seated, untracked


def table_of(*seats, button, before=""):
    return play(
        f"{before}; blinds 5 10; {'; '.join(f'sit {seat}' for seat in seats)}; button {button}; deal; round-done"
    )


def next_hand(dealer):
    dealer("deal")
    positions = dealer["button"], dealer["small_blind"], dealer["big_blind"]
    dealer("round-done")
    while not dealer.hand.over:
        dealer("fold")
    return positions


@pytest.mark.parametrize(
    ("bust", "first", "second"), [(3, (2, None, 4), (3, 4, 5)), (2, (2, 3, 4), (3, 4, 5)), (4, (2, 3, 5), (3, 5, 6))]
)
def test_34_the_dead_button(bust, first, second):
    dealer = table_of(1, 2, 3, 4, 5, 6, button=1)(f"leave {bust}")
    assert (next_hand(dealer), next_hand(dealer)) == (first, second)


def test_36b_a_dead_button_moves_up_through_vacant_seats():
    dealer = table_of(1, 4, 5, 6, 9, button=9)("leave 1; sit 1; sit 2")
    assert next_hand(dealer) == (3, 4, 5)
    assert {1, 2} <= set(dealer.hand.players)


@pytest.mark.parametrize(("bust", "button", "big"), [(1, 3, 2), (2, 3, 1), (3, 2, 1)])
def test_36c_three_become_two(bust, button, big):
    assert next_hand(table_of(1, 2, 3, button=1)(f"leave {bust}")) == (button, button, big)


@pytest.mark.parametrize(("newcomer", "positions"), [(7, (1, 5, 7)), (3, (3, 5, 1))])
def test_two_become_three(newcomer, positions):
    assert next_hand(table_of(1, 5, button=1)(f"sit {newcomer}")) == positions


def test_11_an_arrival_between_button_and_small_blind_waits():
    dealer = table_of(2, 4, 6, 8, button=8)("sit 3; sit 1; deal")
    assert (sorted(dealer.hand.players), "Seat 3 waits a hand." in dealer.said) == ([1, 2, 4, 6, 8], True)
    assert 3 in dealer("round-done; deal").hand.players


def test_a_moving_button_is_never_dead():
    assert next_hand(table_of(1, 2, 3, 4, 5, button=1, before="house moving-button on")("leave 2")) == (3, 4, 5)


def test_a_short_big_blind_leaves_the_price_whole_departure_20():
    dealer = seated(None, 150, None)
    assert (dealer["to_call"], dealer["min_raise_to"]) == (200, 400)
    assert dealer("call; call").pots == [(450, [1, 2, 3]), (100, [1, 3])]


def test_a_short_blind_with_no_tracked_stack():
    pots = [(450, [1, 2, 3]), (100, [1, 3])]
    assert untracked(3)("call; call; all-in 150").pots == untracked(3)("short-blind 2 150; call; call").pots == pots


@pytest.mark.parametrize(
    ("stack", "ante_first", "can_win"), [(300, "off", 700), (300, "on", 500), (200, "off", 600), (200, "on", 200)]
)
def test_rp11_the_big_blind_ante_departures_22_and_23(stack, ante_first, can_win):
    dealer = seated(None, stack, None, before=f"bb-ante 200; house ante-first {ante_first}")
    assert dealer("call; call").pots[0] == (can_win, [1, 2, 3])


def test_rp11_the_ante_is_dead_money_in_the_main_pot():
    assert seated(None, None, 50, before="bb-ante 200")("call; call; check").pots[0] == (350, [1, 2, 3])


def test_a_short_ante_wins_only_its_share():
    assert seated(None, None, 10, before="ante 25")("call; check").pots == [(30, [1, 2, 3]), (430, [1, 2])]


@pytest.mark.parametrize(("house", "least"), [("on", 8), ("off", 6)])
def test_the_raise_over_a_straddle_departure_30(house, least):
    assert (
        untracked(5, blinds="1 2", before=f"format cash; house straddle-sets-raise {house}")("straddle 3")[
            "min_raise_to"
        ]
        == least
    )


def test_a_button_straddle_starts_with_the_small_blind():
    dealer = untracked(5, blinds="1 2", before="format cash")
    dealer.refused("straddle 4")
    assert dealer("straddle 5")["to_act"] == 1


def having_missed_both(before=""):
    dealer = table_of(1, 2, 3, 4, 5, 6, button=1, before=f"format cash; {before}")("away 4")
    assert next_hand(dealer) == (2, 3, 5)
    return dealer


def test_missed_blinds_are_posted_one_live_and_one_dead():
    dealer = having_missed_both()
    next_hand(dealer)
    dealer("back 4; deal")
    assert "Seat 4 posts 10 live. Seat 4 posts 5 dead." in dealer.said
    assert dealer("raise 30; 4 call; round-done; 4 fold")["won"] == {"2": 80}


def test_a_returning_player_may_wait_for_the_big_blind():
    dealer = having_missed_both()("back 4 wait")
    dealt_in = [(next_hand(dealer)[2], 4 in dealer.hand.players) for _ in range(5)]
    assert dealt_in == [(6, False), (1, False), (2, False), (3, False), (4, True)]


def test_buying_the_button():
    dealer = having_missed_both("house buy-the-button on")("back 4 buy")
    assert (next_hand(dealer), dealer["won"]) == ((3, None, 4), {"4": 5})
    assert next_hand(dealer) == (4, 5, 6)


def test_a_newcomer_posts_where_the_house_says_so():
    assert (
        "Seat 9 posts 10 live."
        in table_of(1, 2, 3, 4, button=1, before="format cash; house newcomers-post on")("sit 9; deal").said
    )


def test_chopped_blinds():
    dealer = seated(100, 100, 100, 100, blinds="1 2", before="format cash")("chop")
    assert (set(dealer["stacks"].values()), dealer["phase"]) == ({100}, "over")
    dealer("deal; call").refused("chop")


def test_the_button_is_frozen_through_stud():
    dealer = table_of(1, 2, 3, 4, button=1)("game razz; deal; first 1; round-done; game holdem")
    assert next_hand(dealer) == (2, 3, 4)
