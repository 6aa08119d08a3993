"""A move is a hand-over: the old table releases a player, and only then does the new one seat them."""

from functools import partial

import pytest

from dealerassist.view.floor.seat_menu import seat_menu
from tests.club.room import Room, two_tables
from tests.view.tapper import Tapper

# Seat 3 is first to act, and loses everything to seat 4.
ALL_IN = "all-in; call; round-done; award 4"
LOSING_IT_ALL = {"stacks": ALL_IN, "bets": ALL_IN, "no-bets": "all-ins 3 1000 all-in 4 1000; award 4"}


def breaking(effort="stacks"):
    """Table 2 is in a hand when the desk breaks it."""
    room = two_tables(f"effort {effort}")
    room[1]("out 1; out 2")
    room[2]("deal")
    room.settle()
    room.desk("seats 6; seat E 1 1; seat F 1 2; seat G 1 5; seat H 1 6")
    room.settle()
    return room


@pytest.mark.parametrize("effort", LOSING_IT_ALL)
def test_a_mover_who_busts_in_their_last_hand_is_asked_about_and_goes_nowhere(effort):
    room = breaking(effort)
    assert (set(room[1].stacks), set(room[2].stacks)) == ({*"CD"}, {*"EFGH"})
    room[2](LOSING_IT_ALL[effort])
    room.settle()
    assert (set(room[1].stacks), set(room[2].stacks)) == ({*"CDEFH"}, {"G"})
    assert [each for each in room[2].prompts if "eat 3" in each]
    room[1]("out 3")
    room[2]("out 3")
    room.settle()
    assert ([room.desk.each("place")[name] for name in "GC"], room[2].stacks) == ([6, 5], {})
    assert "G" not in room[1].moves | room[2].moves


def test_movers_arrive_with_the_stacks_that_they_really_have():
    room = breaking()
    room[2](ALL_IN)
    room.settle()
    assert room[1].stacks == {"E": 990, "F": 980, "C": 1000, "D": 1000, "H": 2030}


def test_a_mover_who_busts_and_rebuys_moves_with_the_new_stack():
    room = breaking()
    room[2](f"{ALL_IN}; rebuy 3")
    room.settle()
    assert (room[1].seated[5], room[1].stacks["G"], room.desk["pool"]) == ("G", 1000, 180)


@pytest.mark.parametrize("ending", ["out 3; deal", "out 3; hand-done", "award 4; out 3"])
def test_in_standby_the_hand_ends_on_the_dealers_word_and_an_out_may_follow_it(ending):
    room = breaking("no-bets")
    for command in ending.split("; "):
        room[2].evening.run(command)
        room.settle()
    assert (set(room[1].stacks), room[2].stacks, room.desk.each("place")["G"]) == ({*"CDEFH"}, {}, 6)


def test_a_move_stays_on_both_screens_and_in_repeat_until_the_next_deal():
    room = two_tables()
    room[1]("deal")
    room.desk("seat B 2 5")
    room.settle()
    assert room[1].moves == room[2].moves == {"B": (2, 5)}
    assert "B is coming from table 1 to seat 5." in room[2]("repeat").said
    room[1]("round-done; out 3")
    room.settle()
    assert room[1].moves == room[2].moves == {"B": (2, 5)}
    assert "B moves to table 2, seat 5." in room[1]("repeat").said
    assert "B moves to table 2, seat 5." in Tapper(room[1].evening).view.caption
    assert room[1]("deal").moves == room[2]("deal").moves == {}


def test_a_broken_table_says_so_and_offers_no_deal():
    room = breaking()
    assert room[2].prompts == ["This table breaks after this hand."]
    assert "This table is broken." in room[2]("round-done").said
    view = Tapper(room[2].evening).view
    assert (view.figures[0].value, view.offers["deal"].effect) == ("This table is broken", None)
    assert view.reminders[0] == ("E", "To table 1, seat 1")
    assert "broken" in room[2].refused("deal").error


def test_a_release_is_never_taken_back_and_the_hand_can_still_be_mended():
    room = breaking()
    room[2]("raise 100; call; round-done; bet 50; fold")
    room.settle()
    assert "Wrong winner" in room[2].refused("undo").error
    for correction in "correct 1 strike", "correct 3 strike", "correct 3 call":
        assert "cannot be opened again" in room[2].refused(correction).error
    room[2]("wrong-winner 4 stands")
    room.settle()
    assert (room[1].stacks["G"], room[1].stacks["H"]) == (900, 1130)


def test_a_mended_hand_reaches_a_player_who_has_moved_on_twice():
    room = Room("starting-stack 1000; enter A B C; seat A 1 1; seat B 1 2; seat C 2 1", tables=3)
    room[1]("blinds 10 20; button 1; deal; call; check; round-done; round-done; round-done; award 1")
    for table in 2, 3:
        room.desk(f"seat B {table} 2")
        room.settle()
    room[1]("wrong-winner 2")
    room.settle()
    assert (room[1].stacks, room[3].stacks) == ({"A": 980}, {"B": 1020})


def test_a_mover_from_a_table_out_of_reach_is_seated_by_the_dealer_and_their_stack_follows():
    room = two_tables()
    room[1]("deal; round-done")
    room.desk("seat B 2 5")
    room.settle(2)
    assert room[2].prompts == ["B is due in seat 5, but table 1 is out of reach."]
    assert room[2]("arrived b").stacks["B"] is None
    room[2]("button 3; deal; raise 100; round-done")
    room.settle(2)
    assert room[2].stacks["B"] is None
    room.settle()
    assert ("B" in room[1].stacks, room[2].stacks["B"], room.desk["entries"]) == (False, 990, 8)


def test_a_redraw_waits_for_a_table_that_has_heard_the_first_draw():
    room = two_tables()
    room.desk("undo; seat H 1 5")
    room.settle(1)
    assert "H" not in room[1].stacks
    room.settle()
    assert (room[1].stacks["H"], "H" in room[2].stacks) == (1000, False)


def test_a_re_entry_does_not_wait_for_the_table_that_knocked_the_player_out():
    room = two_tables()
    room[1](f"deal; {ALL_IN}; out 3; deal")
    room.settle()
    room.desk("enter C; seat C 2 5")
    room.settle(2)
    assert room[2].stacks["C"] == 1000


@pytest.mark.parametrize("seating", ["arrive 5 B", "sit 5 moved; name 5 B", "sit 5 1010; name 5 B"])
def test_seating_a_player_who_is_still_in_is_a_move(seating):
    room = two_tables()
    room[1]("deal; round-done")
    room[2](seating)
    room.settle()
    assert ("B" in room[1].stacks, room[2].stacks["B"], room.desk["entries"], room.desk["left"]) == (False, 1010, 8, 8)


def test_from_another_table_offers_tonights_players_as_a_move_or_a_re_entry():
    room = two_tables()
    room[1](f"deal; {ALL_IN}; out 3")
    room.settle()
    screen = Tapper(room[2].evening)
    screen.open(partial(seat_menu, 5)).tap("From another table", "D", "Seat them")
    room.settle()
    assert (room[2].stacks["D"], room.desk["entries"]) == (2030, 8)
    room[2]("seats 6")
    screen.open(partial(seat_menu, 6)).tap("From another table", "C", "Re-enter")
    room.settle()
    assert (room[2].stacks["C"], room.desk["entries"], room.desk["left"]) == (1000, 9, 8)


def test_undo_at_the_desk_just_after_an_out_leaves_the_draw():
    room = Room("seats 3; enter A B C D E F; draw-seats")
    room[1]("out 1")
    room.settle()
    room.desk.refused("undo")
    assert room.desk["tables"] == {"1": 2, "2": 3}


def test_the_opening_draw_draws_each_tables_button():
    rooms = [Room("seats 3; enter A B C D E F; draw-seats") for _ in range(12)]
    buttons = [each.table.next_button for room in rooms for each in room.tables.values()]
    assert None not in buttons
    assert len(set(buttons)) > 1


def test_a_mover_who_is_put_out_by_a_correction_is_pointed_out_at_the_new_table():
    room = two_tables()
    room[2]("deal")
    room.desk("seat G 1 5")
    room.settle()
    room[2]("all-in; call; round-done; award 3; out 4")
    room.settle()
    room[1]("deal")
    room[2]("wrong-winner 4")
    room[2].evening.run("out 3")
    room.settle()
    assert "G was already out, at table 2. Fold seat 5's hand." in room[1].prompts
    said = " ".join(room[1]("5 raise 100; round-done")["said"]) + room.settle()
    assert "G was already out, at table 2. They won 20 here. Put it back" in said
    assert "G" not in room[1].stacks


def test_a_bust_movers_new_seat_is_not_given_away_while_they_may_rebuy():
    room = two_tables()
    room[2]("deal")
    room[1]("out 1; out 2")
    room.settle()
    room.desk("seats 4; seat G 1 1")
    room.settle()
    room[2](ALL_IN)
    room.desk("seats 5; enter I; seat I 2 5")
    assert "G has no chips, and is not coming." in room.settle()
    assert room.desk["prompts"][0] == "Wait to hear whether G will rebuy, and move."
    room[2]("out 3")
    room.settle()
    assert "should move to table 1" in room.desk["prompts"][0]


def test_the_draw_passes_over_a_table_that_is_playing_cash():
    room = Room("buy-in 20; seats 4; enter A B C D E F", tables=3)
    room[2]("cash-game; sit 1 100; sit 2 100")
    room.settle()
    assert set(room.desk("draw-seats").books.tables) == {1, 3}
    room.desk("new-evening anyway; seats 4; enter A B C D E F")
    room.settle()
    assert set(room.desk("draw-seats").books.tables) == {1, 3}


def test_a_broken_tables_cash_game_leaves_out_those_who_moved():
    room = breaking()
    room[2](f"{ALL_IN}; out 3")
    room.settle()
    assert room[2]("cash-game 50").seated == {3: "G"}


def test_in_standby_a_table_that_expects_movers_ends_its_hand_before_it_deals():
    room = breaking("no-bets")
    room[1]("deal")
    assert Tapper(room[1].evening).view.offers["hand-done"].label == "Hand is over"


def test_a_move_that_is_undone_leaves_the_caption():
    room = two_tables()
    room.desk("seat B 2 5")
    for _ in range(3):
        room.desk.hear(room[1])
        room[1].evening.tell(room[1].hear(room.desk).reply)
    assert Tapper(room[1].evening).view.caption.endswith("B moves to table 2, seat 5.")
    room.desk("undo")
    room[1].evening.tell(room[1].hear(room.desk).reply)
    assert "B moves" not in Tapper(room[1].evening).view.caption


def test_a_linked_table_has_the_rooms_chairs():
    assert two_tables()[1].table.size == 5


def test_a_mover_who_was_seated_and_counted_out_of_reach_keeps_that_stack():
    room = two_tables()
    room.desk("seat G 1 5")
    room.settle(1)
    room[1]("arrived G; stack 5 1000; deal; 5 raise 100; round-done")
    room.desk.time.passes(seconds=5)
    room.settle(2)
    assert room[1].hear(room.desk).stacks["G"] == 1020
    room.settle()
    assert room[1].stacks["G"] == 1020
    room.desk("seat G 2 3")
    room.settle()
    assert room[2].stacks["G"] == 1020


def test_an_out_may_name_a_winner_who_has_just_moved():
    room = breaking()
    room[2](ALL_IN)
    room.settle()
    room[2]("out 3 by 4")
    room.settle()
    assert (room.desk.each("bounty")["H"], room[2].stacks) == (5, {})


@pytest.mark.parametrize("seating", ["arrived H", "arrive 1 A"])
def test_the_desks_echo_does_not_stop_a_dealer_undoing_an_arrival(seating):
    room = two_tables("effort stacks")
    room.desk("out A; seat H 1 5")
    room.settle(1)
    before = room[1].stacks
    room[1](seating)
    room.settle(1)
    room[1]("undo")
    room.settle(1)
    assert (room[1].stacks, room.desk["entries"]) == (before, 8)
    room.settle()
    assert (room[1].stacks, set(room[2].stacks)) == (before | {"H": 1000}, {*"EFG"})


def test_deal_in_brings_back_a_player_whom_the_desk_marked_out():
    room = two_tables("effort stacks")
    room.desk("out C by A")
    room.settle()
    room[1]("deal; deal-in 3")
    room.settle()
    assert (room[1].stacks["C"], room.desk["left"], room.desk["entries"], room.desk.each("bounty")["A"]) == (
        1000,
        8,
        8,
        0,
    )


def test_the_cash_game_seats_those_whom_the_desk_marked_out_but_not_a_mover_or_a_refund():
    room = two_tables()
    room.desk("out A; refund B; seat C 2 5")
    room.settle()
    assert room[1]("cash-game 100").seated == {1: "A", 4: "D"}
