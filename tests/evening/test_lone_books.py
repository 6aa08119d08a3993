"""A lone table and its books, under one Undo."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from dealerassist.club.commands import Arrive
from dealerassist.club.plan import DEEP_STACK, PUB, Prices
from dealerassist.commands.controls import NewEvening
from dealerassist.evening.evening import Evening
from dealerassist.table.entries import Sit
from dealerassist.table.report import Goods
from tests.club.fake_time import FakeTime
from tests.script import Dealer

NAMES = dict(enumerate(("Ana", "Ben", "Cy", "Di", "Ed", "Flo"), 1))
PRICES = Prices(buy_in=2_000, rebuy=1_500, add_on=500, bounty=500, shares=(70, 30))
PLAN = replace(PUB, seats=NAMES, prices=PRICES, track_stacks=True, add_on_stack=100_000)
# Cy loses everything to Di.
BUST = "deal; all-in; call; round-done; award 4"


def started(plan=PLAN, data=None):
    dealer = Dealer(Evening(data, awards_at_once=True, now=FakeTime()))
    assert dealer.evening.do(NewEvening(plan, button=6)).error is None
    return dealer


def places(dealer):
    return {name: each.place for name, each in dealer.standings.items() if each.place}


def test_a_seat_sent_away_and_undone_leaves_the_winner_their_place_and_prize():
    dealer = started()("deal; round-done; leave 6; undo; out 6; out 5; out 4; out 3; out 2")
    assert (dealer.standings["Ana"].place, dealer.standings["Ana"].prize) == (1, 8_400)


def test_players_marked_out_with_no_deal_between_them_do_not_tie():
    dealer = started()("deal; round-done; out 6; out 5; out 4; out 3; out 2")
    assert places(dealer) == {name: place for place, name in NAMES.items()}


def test_a_wrong_knock_out_is_taken_back_hands_later_with_its_bounty():
    dealer = started()("stack 3 700; out 3 by 4; deal; round-done; deal; books reinstate Cy")
    assert (dealer.standings["Di"].bounty, dealer.books.sold(Goods.ENTRY), dealer["stacks"]["3"]) == (0, 6, 700)
    assert 3 not in dealer.hand.players
    assert 3 in dealer("round-done; deal").hand.players


@pytest.mark.parametrize("name", ["Ben", ""])
def test_a_player_who_leaves_and_returns_is_one_person_and_shifts_nobody(name):
    dealer = started(replace(PLAN, seats=NAMES | {2: name}))
    player = dealer.table.seats[2].player
    assert "is out" not in dealer("out 6; leave 2").said
    assert places(dealer)["Flo"] == 6
    assert dealer.evening.do(Arrive(2, name) if name else Arrive(2, player=player)).error is None
    assert (len(dealer.standings), dealer.books.sold(Goods.ENTRY), places(dealer)) == (6, 6, {"Flo": 6})


def test_after_a_chop_the_table_sells_nothing():
    dealer = started()(f"out 6; out 5; {BUST}; books chop Ana 40 Ben 40 Di 40")
    for command in ("rebuy 3", "sit 3 100", "sit 7", "add-on 1"):
        assert "chop" in dealer.refused(command).error
    assert sum(each.prize for each in dealer.standings.values()) == dealer.books.pool


def test_a_no_show_is_refunded_and_leaves_the_table():
    dealer = started()("books refund Flo")
    assert (dealer.books.pool, list(dealer.table.seats)) == (10_000, [1, 2, 3, 4, 5])
    assert (dealer("undo").books.pool, dealer["stacks"]["6"]) == (12_000, 5_000)


def test_an_add_on_never_revives_and_is_sold_once():
    dealer = started()(BUST)
    dealer.refused("add-on 3")
    assert dealer("add-on 4")["stacks"]["4"] == 11_075
    dealer.refused("add-on 4")
    assert dealer("undo; add-on 4; books refund Di; add-on 4")["stacks"]["4"] == 11_075
    assert dealer.books.sold(Goods.ADD_ON) == 1


def test_seating_a_moved_player_sells_nothing():
    dealer = started()
    dealer.evening.do(Sit(7, name="Gus", moved=True))
    assert (dealer.books.sold(Goods.ENTRY), dealer.books.left) == (6, 7)


def test_typed_commands_obey_the_end_of_rebuys_but_a_hand_begun_in_time_is_in_time():
    dealer = started(replace(PLAN, rebuy_levels=1))("deal; all-in; call; round-done")
    dealer("books next-level")
    dealer("award 4; rebuy 3")
    assert "closed after level 1" in dealer.refused("rebuy 1").error


def test_a_freezeout_takes_late_arrivals_and_tells_a_place_at_once():
    dealer = started(replace(DEEP_STACK, seats=NAMES, track_stacks=True))(f"sit 7; undo; {BUST}")
    assert "Cy is out in sixth place." in dealer.said
    assert "no rebuys" in dealer.refused("rebuy 3").error


def test_one_undo_goes_back_through_the_table_and_the_books_in_turn():
    dealer = started()
    seen = [(dealer.standings, dealer.table.seats)]
    for command in (
        "out 6",
        "books out Ed by Ana",
        "out 4",
        "books place Flo 4",
        "books rename Ana Anna",
        "books rebuy Ed",
    ):
        seen.append((dealer(command).standings, dealer.table.seats))
    assert (dealer["names"]["1"], dealer["stacks"]["5"]) == ("Anna", 5_000)
    for standings, seats in seen[-2::-1]:
        assert (dealer("undo").standings, dealer.table.seats) == (standings, seats)


def test_stakes_typed_by_the_dealer_last_until_the_next_level():
    dealer = started()("blinds 30 60; deal")
    assert dealer["to_call"] == 60
    dealer("books next-level")
    assert dealer("round-done; deal")["to_call"] == 100


def test_the_books_and_their_undo_outlast_a_restart(tmp_path):
    dealer = started(data=tmp_path)("out 6; books level 3; books out Ed")
    dealer.evening.close()
    with closing(Evening(tmp_path)) as evening:
        dealer = Dealer(evening)("out 4")
        assert places(dealer) == {"Di": 4, "Ed": 5, "Flo": 6}
        assert (dealer("undo; undo; deal")["to_call"], places(dealer)) == (200, {"Flo": 6})
