"""Worked examples of bet sizes, named after their Poker TDA 2026 rule. "Departure N" is where PokerKit differs."""

import pytest

from dealerassist.poker.money import number, to_chips
from tests.script import facing, on_flop, play, seated, untracked

TO_FLOP = "round-done 1 2 3 4 5 6"


@pytest.mark.parametrize(
    ("blinds", "bets", "least"),
    [
        ("100 200", f"{TO_FLOP}; bet 600; raise 1600; raise 3600", 5600),
        ("50 100", "all-in 150", 250),
        ("100 200", f"{TO_FLOP}; round-done; bet 300; raise 1000", 1700),
        ("25 50", "raise 125; raise 200; raise 500", 800),
        ("25 50", "raise 500; call; call", 950),
        ("50 100", f"{TO_FLOP}; all-in 20", 120),
        ("50 100", f"{TO_FLOP}; bet 100; all-in 140", 240),
    ],
)
def test_45_minimum_raise(blinds, bets, least):
    assert untracked(6, blinds=blinds)(bets)["min_raise_to"] == least


def test_45_the_opponents_stack_does_not_lower_the_minimum():
    dealer = seated(3425, 450, 500, blinds="50 100")("all-in")
    assert dealer["min_raise_to"] == 900
    assert dealer("raise 900; call")["stacks"]["1"] == 2925


@pytest.mark.parametrize(("total", "first"), [(1400, "Call"), (1500, "Make it 2,000")])
def test_45_an_under_raise_offers_the_50_percent_standard_first(total, first):
    labels = [answer.label for answer in facing("bet 1000").refused(f"raise {total}").remedies]
    assert (labels[0], labels[-1]) == (first, "Let it stand")


def test_45b_a_raise_is_the_total():
    assert facing("bet 2000; raise 8000")["to_call"] == 8000


@pytest.mark.parametrize(
    ("bets", "chips", "level"),
    [("bet 200", "1000", 200), ("bet 200", "1000 last", 200), ("bet 200", "1000 raise", 1000), ("check", "1000", 1000)],
)
def test_46_one_oversized_chip(bets, chips, level):
    assert facing(f"{bets}; chips {chips}")["to_call"] == level


def test_46_the_change_is_announced():
    assert "One chip is a call. 800 back." in facing("bet 200; chips 1000").said


def test_46_in_pot_limit_the_chip_is_capped_at_the_pot():
    assert on_flop(None, None, None, before="limit pot")("chips 5000")["to_call"] == 600


@pytest.mark.parametrize(
    ("bets", "chips", "level"),
    [
        ("bet 1200", "1000 1000", 1200),
        ("bet 500; raise 1100", "1000 500", 1100),
        ("bet 500; raise 1100", "1000 100 100 100 100 100", 1700),
        ("bet 500; raise 1100", "1000 100 100 100", 1100),
        ("bet 1400", "1000 500 500 500", 2800),
        ("bet 1400", "1000 500 500", 1400),
        ("bet 1400", "1000 500 500 last", 2000),
        ("bet 1050", "1000 1000 last", 1050),
        ("bet 325", "500 25", 650),
    ],
)
def test_47_several_chips(bets, chips, level):
    assert facing(f"{bets}; chips {chips}")["to_call"] == level


def test_47_a_tracked_stack_shows_that_they_are_the_last_chips():
    assert "all in" in on_flop(None, 2200, None)("bet 1400; chips 1000 500 500").said


@pytest.mark.parametrize(
    ("chips", "total"),
    [
        ("1000", 600),
        ("1000 front 0", 600),
        ("500 500", 600),
        ("500 100", 600),
        ("1000 500", 1550),
        ("500 100 100 100 25 front 25", 600),
        ("1000 front 25", 1150),
    ],
)
def test_48_earlier_chips_still_in_front(chips, total):
    assert untracked(3, blinds="25 50")(f"raise 600; fold; chips {chips}").hand.moves[-1].total == to_chips(total)


def test_48_earlier_chips_that_cover_the_call_make_one_pile():
    assert untracked(3, blinds="50 100")("raise 700; fold; chips 100 front 1000").hand.moves[-1].total == to_chips(1300)


def test_49a_short_all_ins_reopen_seat_by_seat():
    dealer = on_flop(*[None] * 5, blinds="50 100")("bet 100; all-in 125; call; all-in 200; call")
    assert dealer["min_raise_to"] == 300
    assert (dealer("call")["to_call"], dealer["min_raise_to"]) == (75, None)
    assert (dealer("undo; raise 300")["to_call"], dealer["min_raise_to"]) == (175, 400)


def test_49a_several_short_all_ins_leave_the_raise_alone():
    assert facing("bet 300; all-in 500; all-in 650; all-in 800; call")["min_raise_to"] == 1100


def test_49a_a_limper_may_raise_only_if_the_big_blind_does_departure_9():
    dealer = untracked(4, blinds="2000 4000")("call; all-in 7500; fold")
    assert dealer["min_raise_to"] == 11500
    assert dealer("call")["min_raise_to"] is None
    assert dealer("undo; raise 11500")["min_raise_to"] == 15500


def test_49a_a_check_is_acting_departure_11():
    dealer = on_flop(None, None, None, blinds="50 100")("check; all-in 40")
    assert dealer["min_raise_to"] == 140
    assert dealer("call")["min_raise_to"] is None
    dealer.refused("all-in 500")
    assert dealer("raise 500 stands")["to_call"] == 460


@pytest.mark.parametrize(
    ("bets", "least"),
    [
        ("all-in 15", 35),
        ("all-in 5", 20),
        ("bet 20; all-in 30; call", 50),
        ("bet 20; all-in 25", 40),
        ("bet 20; all-in 25; call", None),
    ],
)
def test_49b_the_half_bet_rule_departures_16_and_18(bets, least):
    assert on_flop(None, None, None, blinds="10 20", before="limit fixed")(bets)["min_raise_to"] == least


@pytest.mark.parametrize(
    ("before", "players", "least"),
    [
        ("format tournament", 3, None),
        ("format tournament", 2, 120),
        ("format cash", 2, 120),
        ("house raise-cap 5", 3, 120),
    ],
)
def test_50_the_cap_departure_47(before, players, least):
    dealer = on_flop(*[None] * players, blinds="10 20", before=f"limit fixed; {before}")
    assert dealer("bet; raise; raise; raise; raise")["min_raise_to"] == least


def test_56_pot_limit_after_the_flop():
    assert on_flop(None, None, blinds="25 50", before="limit pot")("bet 50")["max_raise_to"] == 250


def test_56b_a_missing_small_blind_counts_as_full_departure_26():
    dealer = untracked(5, before="limit pot")("round-done; leave 2; deal")
    assert (dealer["small_blind"], dealer["max_raise_to"]) == (None, 700)


def test_56b_a_short_big_blind_counts_as_full_departure_27():
    assert seated(None, 100, None, before="limit pot")["max_raise_to"] == 700


@pytest.mark.parametrize(("house", "most"), [("off", 350), ("on", 450)])
def test_56_the_ante_is_left_out_before_the_flop_departure_28(house, most):
    assert (
        untracked(3, blinds="50 100", before=f"limit pot; bb-ante 100; house ante-in-pot {house}")["max_raise_to"]
        == most
    )


def test_56_three_pot_raises_as_at_the_wsop():
    dealer = untracked(3, blinds="50k 100k", before="limit pot; bb-ante 100k")("pot; fold; pot; pot")
    assert [number(move.total) for move in dealer.hand.moves if move.seat != 1] == [350_000, 1_100_000, 3_350_000]


def test_56_the_cash_option_counts_the_small_blind_as_a_big_one():
    assert untracked(3, blinds="5 10", before="limit pot; house round-up-pot on")["max_raise_to"] == 40


def test_56_the_pot_is_spoken_on_request_only_in_pot_limit():
    assert "The pot is 300" in untracked(3, before="limit pot")("repeat").said
    assert "pot" not in untracked(3)("repeat").said


def test_56d_pot_in_no_limit_is_the_minimum():
    assert untracked(3)("pot")["to_call"] == 300


def test_57_words_with_no_bet_pending():
    assert facing("call; raise 200").hand.moves[-2].action.value == "check"


def test_57_a_check_into_a_bet_leaves_call_or_fold():
    assert [answer.label for answer in facing("bet 200").refused("check").remedies] == ["Call", "Fold"]


def test_60_a_needless_fold_binds_departure_45():
    assert 1 not in facing("fold").hand.live


def test_an_all_in_over_all_ins_is_only_a_call():
    dealer = play("blinds 1 2; sit 1 50; sit 2 500; button 1; deal; all-in")
    assert dealer.refused("all-in").remedies[0].label == "Call"
