"""Spares, backups and new evenings: news that comes late goes where it belongs, and nothing counts twice."""

from contextlib import closing

import pytest

from dealerassist.storage.archive import stored_books
from dealerassist.storage.served_tables import ServedTables
from tests.club.room import Tablet, two_tables

BUST = "deal; all-in; call; round-done; award 4"
HAND = "deal; raise 300; call; round-done; bet 100; fold"


def with_spare(room):
    old, room.tables[1] = room[1], Tablet(1, room.desk.time, "spare")
    room.desk.time.passes(seconds=20)
    room.settle()
    return old


def comes_back(room, old, *, is_only_tablet=False):
    for _ in range(4):
        room.desk.hear(old, is_only_tablet=is_only_tablet)
        old.hear(room.desk)


def test_a_spare_takes_over_with_the_last_stacks_and_the_outs_stand():
    room = two_tables()
    room[1](f"{BUST}; out 3")
    room.settle()
    stacks = with_spare(room).stacks
    assert (room[1].stacks, room.desk.each("place")["C"]) == (stacks, 8)


@pytest.mark.parametrize("has_spare_gone", [False, True])
def test_a_tablet_that_comes_back_after_a_spare_changes_nobodys_chips(has_spare_gone):
    room = two_tables()
    room[1](HAND)
    room.settle()
    old = with_spare(room)
    stacks = room[1](f"blinds 10 20; button 4; {HAND}").stacks
    room.settle()
    comes_back(room, old, is_only_tablet=has_spare_gone)
    assert old.stacks == (stacks if has_spare_gone else {})
    room.settle(*([] if has_spare_gone else [1]), 2)
    assert room.desk["prompts"] == []
    assert has_spare_gone or room[1].stacks == stacks


def test_what_a_replaced_tablet_never_reported_is_held_until_the_desk_decides():
    room = two_tables()
    room[1]("rebuy 1; rebuy 2")
    comes_back(room, with_spare(room))
    assert room.desk["pool"] == 160
    assert (
        room.desk["prompts"][0]
        == "A tablet that no longer has table 1 has reported a rebuy for A. It is not counted yet."
    )
    assert (room.desk("accept a; ignore B")["pool"], room.desk["prompts"]) == (180, [])
    assert "No news" in room.desk.refused("accept B").error


def test_a_tablet_that_was_dealt_on_all_along_takes_its_table_back_from_an_idle_spare():
    room = two_tables()
    old = with_spare(room)
    stacks = old(f"{BUST}; out 3").stacks
    comes_back(room, old)
    assert (old.stacks, room.desk["left"]) == (stacks, 8)
    assert old.prompts == ["Another tablet has taken over table 1, so nothing here counts."]
    comes_back(room, old("take-over"))
    room[1].hear(room.desk)
    assert (old.stacks, old.prompts, room[1].stacks, room.desk["left"]) == (stacks, [], {}, 7)


@pytest.mark.parametrize(
    ("play", "why"), [("deal", "Table 2 is playing a hand"), ("cash-game 50", "Table 2 is playing a cash game")]
)
def test_a_new_evening_is_refused_while_a_table_is_playing(play, why):
    room = two_tables()
    room[2](play)
    room.settle()
    assert why in room.desk.refused("new-evening").error
    room.desk("new-evening anyway")


def test_a_new_evening_is_refused_while_a_table_is_out_of_reach():
    room = two_tables()
    room.settle(1)
    assert "Table 2 is out of reach" in room.desk.refused("new-evening").error
    room.settle()
    room.desk("new-evening")


def test_a_cash_game_that_plays_on_outlasts_the_desks_new_evening():
    room = two_tables()
    room[2]("cash-game 50")
    room.desk("new-evening anyway")
    room.settle()
    room[2]("deal; round-done")
    room.desk("enter X Y; seat X 2 1; seat Y 2 2")
    room.settle()
    assert set(room[2].stacks) == {*"EFGH"}
    assert room[2].prompts == [
        "The desk has started a new evening. Players drawn for this table: 2. Join it when this cash game is over."
    ]
    room[2]("leave 1; leave 2; leave 3; leave 4")
    room.settle()
    assert set(room[2].stacks) == {*"XY"}


@pytest.mark.parametrize("is_finished", [False, True])
def test_a_late_rebuy_goes_to_the_evening_in_which_it_happened(is_finished):
    room = two_tables()
    journal, last = room.desk.evening.journal, room.desk.evening.journal.evening
    room[2]("rebuy 1")
    room.desk(f"{'finish anyway' * is_finished}; new-evening anyway; buy-in 20; enter X Y")
    room[2].hear(room.desk)
    room.settle()
    if is_finished:
        assert stored_books(journal, last).pool == 16_000
        assert "Table 2 has reported a rebuy for E, in the evening of " in room.desk["prompts"][0]
        room.desk("accept E")
    assert (stored_books(journal, last).pool, room.desk["pool"], room.desk["prompts"]) == (18_000, 40, [])


def test_play_that_a_table_began_out_of_reach_is_kept_and_counts_tonight():
    room = two_tables()
    room.desk("finish anyway")
    room.settle()
    room.desk("new-evening anyway; buy-in 10")
    room[2]("new-evening; blinds 10 20; arrive 1 with 500 X; arrive 2 with 500 Y; button 1; deal")
    room.settle()
    assert (room[2].stacks, room[2].hand.to_act, room.desk["pool"]) == ({"X": 500, "Y": 500}, 1, 20)


def test_a_table_that_dealt_on_out_of_reach_is_asked_before_it_is_cleared():
    room = two_tables()
    room.desk("new-evening anyway")
    room[2](HAND)
    room.settle()
    assert (len(room[2].stacks), room[2].prompts[0]) == (
        4,
        "The desk has started a new evening. Join it when you are ready.",
    )


def test_a_table_left_in_mid_hand_last_week_deals_to_tonights_players(tmp_path):
    with closing(two_tables(folder=tmp_path)) as room:
        room[1]("deal").evening.close()
        room.desk("new-evening anyway; enter X Y; draw-seats")
        room.tables[1] = Tablet(1, room.desk.time, "tablet 1", tmp_path / "1")
        room.settle()
        assert (set(room[1].stacks), room[1].hand) == ({*"XY"}, None)


@pytest.mark.parametrize("taking_it_in", ["accept E", "reopen"])
def test_a_late_rebuy_leaves_finished_payouts_alone_until_it_is_taken_in(taking_it_in):
    room = two_tables()
    room[2]("rebuy 1")
    payouts = room.desk("finish anyway")["payouts"]
    assert "Table 2 has reported a rebuy for E. It is not counted yet." in room.settle()
    assert (room.desk["payouts"], len(room.desk["prompts"])) == (payouts, 1)
    assert (room.desk(taking_it_in)["pool"], room.desk["prompts"]) == (180, [])
    room.settle()
    assert (room.desk["pool"], room.desk["prompts"]) == (180, [])


def test_a_restored_desk_gets_back_the_sales_and_seats_that_its_tables_knew(tmp_path):
    with closing(two_tables(folder=tmp_path)) as room:
        room.desk(f"back-up {tmp_path / 'desk.zip'}; enter I; seat B 2 5")
        room.settle()
        room[2](HAND)
        before = room[1].stacks, room[2].stacks
        assert room.desk(f"restore {tmp_path / 'desk.zip'}")["entries"] == 8
        assert "in the books again" in room.settle()
        assert ((room[1].stacks, room[2].stacks), room.desk["entries"], room.desk.each("table")["B"]) == (before, 9, 2)


def test_a_restored_table_goes_on_from_what_the_desk_has_heard(tmp_path):
    with closing(two_tables(folder=tmp_path)) as room:
        stacks = room[1](f"back-up {tmp_path / 'table.zip'}; {BUST}; out 3").stacks
        room.settle()
        room[1](f"restore {tmp_path / 'table.zip'}")
        room.settle()
        assert (room[1].stacks, room.desk.each("place")["C"], room.desk["prompts"]) == (stacks, 8, [])


def test_a_spare_has_each_player_in_the_chair_that_they_changed_to():
    room = two_tables()
    seated = room[1]("move 2 5").seated
    room.settle()
    with_spare(room)
    assert room[1].seated == seated


def test_hands_stay_with_their_evening_when_the_next_begins(tmp_path):
    with closing(two_tables(folder=tmp_path / "tables")) as room:
        room[1](HAND)
        room.settle()
        first = room.desk.evening.desk.state.evening
        room.desk("new-evening")
        room.settle()
        assert +ServedTables(tmp_path, first).counts == {first: 1}


def test_late_news_says_what_counting_it_would_do_to_the_prizes():
    room = two_tables()
    room[1]("out 1; out 2; out 3; out 4")
    room[2]("out 1; out 2; out 3")
    room.settle()
    room[2]("undo")
    room.desk("finish; new-evening anyway")
    assert "Counting it leaves G and H still in." in room.settle() + room.desk["prompts"][0]
    assert "That evening now has no winner." in room.desk("accept G").said
