from functools import partial

import pytest

from dealerassist.club.plan import Prices
from dealerassist.club.questions import still_open
from dealerassist.table.report import Goods
from dealerassist.view.books.ending import switch_to_cash, ways_to_end
from dealerassist.view.books.players import player_rows, players_form
from dealerassist.view.books.prizes import prizes_form
from dealerassist.view.forms import Form
from dealerassist.view.plan.editing import tonight
from dealerassist.view.plan.game import game_form
from dealerassist.view.plan.set_up import in_room_form, set_up_form
from dealerassist.view.player.menu import player_menu
from tests.club.room import Clerk, two_tables
from tests.view.tapper import Tapper

PRICES = Prices(buy_in=2_000, rebuy=1_000, bounty=500, shares=(70, 30))


@pytest.fixture
def two_out(started):
    """At the Players page, hands after Di and then Cy went out to Ana."""
    screen = started(prices=PRICES, chairs=4)
    screen.play("out 4 by 1; out 3 by 1; deal; round-done; deal; round-done")
    screen.open(players_form)
    return screen


def test_players_who_are_out_come_before_the_empty_chairs(two_out):
    labels = [each.label for each in player_rows(two_out.scene)]
    assert labels == ["Seat 1: Ana", "Seat 2: Ben", "Cy", "Di", "Seat 3", "Seat 4"]


def test_a_table_shows_hand_for_hand_for_as_long_as_it_lasts():
    room = two_tables("shares 40 20 10 10 10 5 5")
    room.desk("hand-for-hand")
    room.settle()
    view = Tapper(room[1]("deal; round-done").evening).view
    assert (view.is_hand_for_hand, view.offers["deal"].note) == (True, "Hand for hand: wait")


def results(screen):
    return {each.name: (each.place, each.bounty // 100) for each in screen.books.standings.values()}


def test_an_out_is_taken_back_from_the_players_row(two_out):
    two_out.tap("Di", "Was never out")
    assert results(two_out) == {"Ana": (None, 5), "Ben": (None, 0), "Di": (None, 0), "Cy": (4, 0)}
    assert (two_out.table.seats[4].name, two_out.books.pool) == ("Di", 8_000)


def test_places_and_bounties_are_put_right(two_out):
    two_out.tap("Di", "Change place", "3rd", "Cy", "Knocked out by", "Ana", "Ben", "Save")
    assert results(two_out) == {"Ana": (None, 5), "Ben": (None, 5), "Di": (3, 0), "Cy": (4, 0)}
    two_out.tap("Di", "Tied with", "Cy")
    assert two_out.sees("3rd (tie)")


def test_purchases_are_sold_refunded_and_added_late(two_out):
    two_out.tap("Di", "Re-enter", "Cy", "Missed a sale", "Rebuy", "Seat 2: Ben", "Refund entry")
    books = two_out.books
    assert (books.sold(Goods.ENTRY), books.sold(Goods.REBUY), results(two_out)["Cy"]) == (4, 1, (3, 0))
    assert {each.name for each in two_out.table.seats.values()} == {"Ana", "Di"}


def test_an_unnamed_bounty_is_asked_about_and_the_box_is_counted(started):
    screen = started(prices=PRICES)
    screen.play("out 4")
    screen.open(prizes_form).tap("Counted in the box", *"90", "OK")
    assert screen.sees("5 in unclaimed bounties")
    assert screen.sees("The cash box is 10 short.")
    screen.open(players_form).tap("Say who", "Ben", "Save")
    assert not screen.sees("Nobody has")


def test_a_leavers_bounty_is_given(started):
    screen = started(prices=PRICES).tap("Seat 2", "Leave", "Leave with chips").open(players_form)
    screen.tap("Ben", "Bounty to", "Cy", "Save")
    assert (results(screen)["Cy"], screen.books.cash_box.unclaimed) == ((None, 5), 0)


def test_a_seat_and_a_row_give_the_same_menu(started):
    screen = started(prices=PRICES, add_on_stack=100_000)
    from_seat = screen.tap("Seat 2").offered()
    assert {"Rebuy", "Out", "Name", "Refund entry"} <= from_seat
    assert screen.open(partial(player_menu, screen.table.seats[2].player)).offered() == from_seat


def test_a_player_who_is_out_is_renamed_and_respelled(two_out):
    two_out.tap("Di", "Name", "Change the name").type("Diane")
    two_out.tap("Diane", "Name", "Said as").type("Dee-ann")
    assert (results(two_out)["Diane"], two_out.books.club.sounds_like("Diane")) == ((4, 0), "Dee-ann")


def test_switching_to_cash_asks_first_and_the_tournament_can_still_be_mended(started):
    screen = started(prices=PRICES).play("out 4; out 3 by 1").open(players_form)
    screen.open(switch_to_cash(screen.scene).effect).tap("Start the cash game")
    assert screen.sees("80 of the prizes belongs to nobody yet.")
    assert not screen.table.cash
    screen.tap("Switch anyway").open(players_form).tap("Say who", "Ben", "Save")
    screen.tap("Seat 2: Ben", "Out", "Ana", "Out", "Seat 4: Di", "Change place", "3rd")
    assert results(screen) == {"Ana": (1, 15), "Ben": (2, 5), "Di": (3, 0), "Cy": (4, 0)}
    assert (screen.table.cash, len(screen.table.seats)) == (True, 4)


def test_finishing_lists_what_is_open_and_the_books_can_be_reopened(started):
    def summary(scene):
        return Form("summary", "", [], actions=list(ways_to_end(scene, is_over=False)))

    screen = started(prices=PRICES).play("deal").open(summary).tap("Finish the evening")
    assert screen.sees("Hand 1 is still being played.")
    assert not screen.tap("Cancel").books.finished
    assert screen.tap("Finish the evening", "Finish anyway").books.finished
    assert not screen.open(summary).tap("Reopen the books").books.finished


def test_a_new_evening_lists_what_is_open(started):
    screen = started(prices=PRICES).play("out 4").open(partial(set_up_form, True, None)).tap("Start")
    assert screen.sees("Nobody has claimed 5 in bounties.")
    assert screen.tap("Start anew").books.left == 4


def test_the_desks_new_tournament_lists_what_is_open():
    screen = Tapper(Clerk()("buy-in 20; enter Ana Ben").evening).open(in_room_form).tap("A new tournament")
    assert screen.sees("40 of the prizes belongs to nobody yet.")
    assert (screen.tap("Start anew").books.left, screen.books.plan.prices.buy_in) == (0, 2_000)


def test_a_chop_by_chips_is_in_whole_notes_and_remarks_on_more_than_first_prize(started):
    prices = Prices(buy_in=2_500, shares=(50, 30, 20), smallest_note=500)
    screen = started(prices=prices, track_stacks=True).play("stack 1 17000; stack 2 1100; stack 3 1000; stack 4 900")
    screen.open(prizes_form).tap("Agree a chop", "By chips")
    assert screen.sees("That gives Ana more than the first prize of 50.")
    assert sorted(screen.tap("Everyone agrees").books.chop.values()) == [500, 500, 500, 8_500]


def test_an_undone_price_is_not_next_weeks(started):
    screen = started(prices=PRICES).open(prizes_form).tap("Prices and shares", "Buy-in", *"30", "OK")
    assert screen.books.pool == 12_000
    screen.play("undo")
    assert screen.books.club.last_plan.prices == PRICES


def test_a_plan_that_is_being_set_up_is_kept_while_another_is_looked_at(screen):
    screen.open(partial(set_up_form, False, None)).tap("More players", "Deep stack", "The dealer enters", "No bets")
    screen.tap("Pub tournament", "Deep stack", "Start")
    assert (screen.table.standby, len(screen.table.seats)) == (True, 10)


def test_a_player_who_left_comes_back_to_any_seat_for_nothing(started):
    screen = started(prices=PRICES)
    screen.tap("Seat 2", "Leave", "Leave with chips", "Seat 6", "Ben is back")
    assert (screen.table.seats[6].name, screen.books.pool, screen.books.left) == ("Ben", 8_000, 4)


def test_the_cash_game_starts_on_a_clear_felt(started):
    view = started().play("deal; round-done; cash-game").view
    assert ({seat.tag for seat in view.felt.seats}, view.figures[0].value) == ({""}, "Ready to deal")


def test_a_linked_table_has_the_same_menu_and_leaves_the_books_to_the_desk():
    room = two_tables()
    screen = Tapper(room[1].evening).tap("Seat 2")
    assert not {"Refund entry", "Missed a sale"} & screen.offered()
    screen.tap("Out", "C", "Out", "Seat 4", "Name", "Change the name").type("Dee")
    room.settle()
    assert {name: results(room.desk)[name] for name in ("B", "C", "Dee")} == {
        "B": (8, 0),
        "C": (None, 5),
        "Dee": (None, 0),
    }
    assert "Finish the evening" not in {each.label for each in ways_to_end(screen.scene, is_over=False)}
    screen.open(partial(game_form, tonight)).tap("Omaha")
    assert (screen.table.variant.game, room[2].table.variant.game) == ("omaha", "holdem")


def test_the_final_table_asks_before_it_deals_without_those_who_are_still_in_a_hand():
    room = two_tables("seats 9")
    room[2]("deal")
    room.desk("seat E 1 5")
    room.settle()
    table = Tapper(room[1].evening).tap("Deal").play("round-done")
    room.desk("final-table")
    room.settle()
    assert table.tap("Deal").sees("H is coming from table 2")
    assert table.tap("Cancel").table.hand_number == 1
    room[2]("round-done")
    room.settle()
    assert len(table.tap("Deal").table.hand.players) == 8


def test_finishing_says_that_a_table_has_not_yet_ranked_two_who_went_out_together():
    room = two_tables()
    room[1]("stack 3 unknown; stack 4 unknown; deal; all-in; all-in; call; fold; award 1; out 3; out 4")
    room.settle()
    assert "Table 1 has yet to say" in str([*still_open(room.desk.books, room.desk.evening.table)])
    room[1]("had-more 3")
    room.settle()
    assert "yet to say" not in str([*still_open(room.desk.books, room.desk.evening.table)])
