import pytest

from dealerassist.table.entries import Sit
from dealerassist.table.report import Goods
from tests.script import play, seated, untracked


def test_a_seat_with_no_chips_is_not_dealt_in_until_it_sits_again():
    dealer = seated(500, 500, 500, 500)("all-in; call; round-done; award 4; deal")
    assert (dealer["stacks"]["3"], 3 in dealer.hand.players, dealer.prompts) == (0, False, ["Seat 3 has no chips."])
    assert 3 in dealer("round-done; sit 3 500; deal; round-done; deal").hand.players


def test_two_busts_in_one_hand_finish_by_their_stacks():
    standings = seated(900, 400, 5000)("raise 900; call; call; award 3; award 3").standings
    assert (list(standings), standings["Seat 3"].knock_outs) == (["Seat 3", "Seat 1", "Seat 2"], 2)


def test_22_stacks_are_compared_after_the_big_blind_ante():
    dealer = seated(9000, 10000, 50000, blinds="1000 2000", before="bb-ante 2000")("raise 20000; call; call")
    assert list(dealer("award 3; award 3").standings) == ["Seat 3", "Seat 1", "Seat 2"]


def test_a_rebuy_takes_the_bust_back_and_a_re_entry_does_not():
    dealer = seated(500, 5000, 5000)("name 1 Jo; raise 500; call; fold; award 3; rebuys 500; rebuy 1")
    assert (dealer["stacks"]["1"], dealer.books.sold(Goods.REBUY), dealer.standings["Seat 3"].knock_outs) == (500, 1, 0)
    dealer("undo; out 1").evening.do(Sit(7, 50000, "jo"))
    assert (dealer.standings["Jo"].player.count(Goods.ENTRY), dealer.standings["Seat 3"].knock_outs) == (2, 1)


def test_cash_books():
    dealer = seated(100, 100, blinds="1 2", before="format cash")
    dealer.refused("top-up 1 50")
    account = dealer("fold; top-up 1 50; leave 1").books.cash_accounts["Seat 1"]
    assert (account.bought, account.cashed_out) == (15000, 15100)


def test_a_folded_player_may_leave_in_mid_hand_and_another_take_the_seat():
    dealer = seated(1000, 1000, 1000, 1000)
    dealer.refused("leave 3")
    assert dealer("fold; leave 3; sit 3 77; round-done")["stacks"] == {"1": 900, "2": 1100, "3": 77, "4": 1000}


def test_a_recount_in_mid_hand():
    assert seated(1000, 1000, 1000)("stack 3 150")["to_call"] == 150


@pytest.mark.parametrize(
    ("mix", "games"),
    [
        ("horse 1", "holdem omaha8 razz stud stud8 holdem"),
        ("eight-game orbit", "27triple 27triple holdem holdem omaha8 omaha8"),
    ],
)
def test_mixed_games_rotate(mix, games):
    dealer = play(f"mix {mix}; blinds 1 2; sit 1; sit 2")
    assert [dealer("deal anyway").hand.game.name for _ in range(6)] == games.split()


def test_a_mix_by_level_changes_with_the_blinds_and_says_so():
    dealer = play("mix horse level; blinds 1 2; sit 1; sit 2; deal; fold; deal; fold; blinds 2 4; deal")
    assert "The game is Limit Omaha hi-lo." in dealer.said


def test_dealers_choice_asks_and_never_blocks():
    dealer = untracked(3, before="mix choice 1")("round-done")
    assert dealer.prompts == ["Seat 1 chooses the game."]
    assert dealer("game omaha; deal").hand.game.name == "omaha"


class TestStandby:
    def test_it_gives_the_button_and_the_first_seat_and_needs_no_ending(self):
        dealer = untracked(4, before="standby on")
        assert (dealer["said"][-1], dealer["to_act"]) == ("Seat 3 to act.", None)
        assert dealer("deal")["button"] == 1

    def test_it_reads_a_showdown_between_the_hands_tabled(self):
        dealer = untracked(4, before="standby on")("board 2c 7d 9h Js 3s; show 1 Ac Ad; show 3 Kc Kd; award")
        assert dealer["said"] == ["Seat 1 wins.", "Pair of aces."]

    def test_the_all_in_helper(self):
        dealer = untracked(7)("lost-track; all-ins 1 200 folded 2 1300 5 4000 7 9000")
        assert dealer["said"] == [
            "Main pot: 1,300 each from seats 2, 5 and 7, with the folded chips.",
            "Side pot: 2,700 each from seats 5 and 7.",
            "Seat 7 keeps the rest.",
        ]
        assert dealer("award 7; award 2")["stacks"]["5"] == 0

    def test_the_helper_builds_on_an_earlier_side_pot(self):
        dealer = seated(None, None, 300, None)("all-in; call; call; call; lost-track; all-ins 1 500 2 900 4 900")
        assert [seats for _, seats in dealer.pots] == [[1, 2, 3, 4], [1, 2, 4], [2, 4]]

    def test_after_losing_track_the_next_hand_starts_clean(self):
        dealer = seated(1000, 1000, 1000)("fold; call")
        dealer.refused("deal")
        assert (dealer("lost-track; deal")["to_call"], dealer["stacks"]) == (200, {"1": None, "2": None, "3": 800})

    def test_stacks_counted_after_losing_track_carry_into_the_next_hand(self):
        dealer = seated(1000, 1000, 1000)("raise 500; lost-track; stack 3 1300; stack 1 900; deal")
        assert dealer["stacks"] == {"1": 900, "2": None, "3": 1100}
