"""Worked examples of mistakes in the action and in the deal, named after their Poker TDA 2026 rule."""

import pytest
from msgspec.structs import replace

from dealerassist.poker.irregular import has_substantial_action
from dealerassist.poker.money import to_chips
from tests.script import facing, on_flop, seated, untracked


def test_53_an_undercall_of_the_opening_bet_is_topped_up():
    assert facing("bet 8000; chips 1000 1000").hand.moves[-1].total == to_chips(8000)


def test_53_an_undercall_heads_up_is_topped_up():
    assert on_flop(None, None)("bet 2000; raise 8000; chips 1000").pots == [(16400, [1, 2])]


def test_53_an_undercall_of_a_raise_goes_to_the_floor():
    dealer = facing("bet 2000; raise 8000")
    assert [answer.label for answer in dealer.refused("chips 1000 1000").remedies] == [
        "Make it a call",
        "Fold and lose it",
    ]
    assert dealer("call").hand.moves[-1].total == to_chips(8000)


def test_53_the_floor_may_keep_part_of_an_undercall():
    assert on_flop(5000, 5000, 5000)("bet 400; raise 1200; forfeit 400; fold")["stacks"] == {
        "1": 4400,
        "2": 6200,
        "3": 4400,
    }


def test_54_an_under_raise_is_mended_for_everyone():
    dealer = on_flop(*[None] * 4)("bet 600; raise 1000 stands; call; call; correct 3 raise 1200")
    assert (dealer["to_act"], dealer["to_call"]) == (1, 600)
    assert dealer("call").pots == [(5600, [1, 2, 3, 4])]


def test_54_an_under_raise_may_stand_departure_46():
    assert facing("bet 600; raise 1000 stands")["min_raise_to"] == 1600


@pytest.mark.parametrize(
    ("actions", "substantial"),
    [
        ("fold; bet 200", True),
        ("fold; fold", False),
        ("check; check", False),
        ("check; fold", False),
        ("check;" * 3, True),
    ],
)
def test_38_substantial_action(actions, substantial):
    hand = facing(actions).hand
    assert has_substantial_action(replace(hand, moves=tuple(move for move in hand.moves if move.street))) is substantial


@pytest.mark.parametrize("skipped", ["call", "fold"])
def test_55_an_early_raise_binds_if_the_bet_is_unchanged(skipped):
    dealer = facing(f"3 bet 300; fold; early 6 raise 800; {skipped}")
    assert (dealer["to_act"], dealer["to_call"]) == (1, 800)
    assert "Seat 6's raise stands." in dealer.said


def test_55_a_changed_bet_opens_every_option():
    dealer = facing("3 bet 300; fold; early 6 raise 800; raise 600")
    assert (dealer["to_act"], dealer["min_raise_to"]) == (6, 900)


def test_55_an_early_fold_binds_and_folds_nobody_else():
    dealer = untracked(6)("early 6 fold")
    assert (dealer["to_act"], dealer.hand.live) == (3, (1, 2, 3, 4, 5))


def test_55_an_early_check_with_three_players():
    dealer = on_flop(None, None, None)("early 2 check; check")
    assert dealer["to_act"] == 3
    assert (dealer("undo; bet 300")["to_act"], dealer["min_raise_to"]) == (2, 600)


def test_55b_an_early_check_heads_up_leaves_call_or_fold():
    dealer = on_flop(None, None)("early 2 check; bet 1000")
    assert (dealer["min_raise_to"], "call or fold" in dealer.said) == (None, True)


def test_55_an_early_raise_of_the_wrong_size_is_refused_at_once():
    assert "600" in facing("bet 300").refused("early 4 raise 400").error


@pytest.mark.parametrize(("ruling", "live"), [("passive 4; call", (1, 2, 3, 4, 5)), ("kill 4", (1, 2, 3, 5))])
def test_55a2_action_behind_a_skipped_player_stands(ruling, live):
    dealer = untracked(6)("raise 600; early 5 call; early 6 fold")
    assert "Seat 4 was skipped" in dealer.prompts[0]
    assert (dealer(ruling)["to_act"], dealer.hand.live) == (1, live)


@pytest.mark.parametrize(("before", "said"), [("bet 200", "dead"), ("check", "checked")])
def test_31_the_clock(before, said):
    dealer = facing(f"{before}; clock; time-up")
    assert (said in dealer.said, 2 in dealer.hand.live, dealer["to_act"]) == (True, said == "checked", 3)


def test_37_a_misdeal_comes_before_substantial_action():
    dealer = untracked(6)("fold; call")
    assert dealer.refused("misdeal").remedies[0].label == "The floor overrules"
    assert dealer("misdeal stands; deal")["button"] == 6


def test_37_the_redeal_keeps_players_and_level():
    dealer = untracked(3)("sit 4; blinds 200 400; misdeal; deal")
    assert (dealer.hand.live, dealer["to_call"]) == ((1, 2, 3), 200)
    assert dealer("round-done; deal")["to_call"] == 400


def test_40_a_wrong_card_count_after_substantial_action_is_a_dead_hand():
    dealer = untracked(6)("fold; call; kill 6")
    assert (dealer["to_act"], dealer.hand.live) == (5, (1, 2, 4, 5))


def test_one_exposed_card_is_replaced_and_play_goes_on():
    dealer = untracked(3)("exposed 2")
    assert ("use it as the burn" in dealer.said, dealer["to_act"]) == (True, 3)


def test_37e_a_fouled_deck_returns_every_bet():
    assert seated(1000, 1000, 1000)("raise 600; fold; call; fouled")["stacks"] == {"1": 1000, "2": 1000, "3": 1000}


def test_37e_a_duplicate_card_is_refused_departure_50():
    assert facing("board As 7d 2c; round-done").refused("board As").remedies[0].label == "The deck is fouled"


def test_37e_a_five_fouls_a_short_deck():
    assert "fouled" in on_flop(None, None, before="game shortdeck").refused("board As 7d 5c").error


@pytest.mark.parametrize(("house", "said"), [("off", "as the next burn"), ("on", "new flop")])
def test_41a_a_four_card_flop(house, said):
    dealer = on_flop(None, None, None, before=f"house redeal-four-card-flop {house}")(
        "board As 7d 2c 9h; four-card-flop"
    )
    assert (said in dealer.said, dealer["board"], dealer.hand.street) == (True, [], 1)


def test_41b_a_flop_with_no_burn_stands_after_one_check():
    assert facing("board As 7d 2c; no-burn")["board"] == []
    assert facing("board As 7d 2c; check; no-burn")["board"] == ["As", "7d", "2c"]


def test_rp5_an_early_turn_card_leaves_the_betting_untouched_and_may_come_again():
    dealer = facing("board As 7d 2c; check; board 9h")
    assert dealer.hand.street == 2
    assert (dealer("early-board")["to_act"], dealer["board"], dealer.hand.street) == (2, ["As", "7d", "2c"], 1)
    assert dealer("round-done; board 9h")["board"][-1] == "9h"


def test_32_an_absent_tournament_player_posts_and_is_folded():
    dealer = seated(1000, 1000, 1000, before="sit 2; away 2")("call; fold")
    assert dealer["stacks"] == {"1": 900, "2": 800, "3": 1300}


def test_a_killed_hand_loses_called_bets_and_gets_back_the_rest():
    dealer = on_flop(2000, 2000, 2000)("bet 300; call; raise 1000; kill 3")
    assert (dealer["stacks"]["3"], dealer.pots, dealer.hand.street) == (1500, [(1500, [1, 2])], 2)


def test_1_the_floor_may_award_in_mid_round():
    dealer = on_flop(1000, 1000, 1000)("bet 300; call")
    dealer.refused("award 3")
    assert dealer("award 1 3 stands")["stacks"] == {"1": 1100, "2": 800, "3": 1100}
