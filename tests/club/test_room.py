from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from dealerassist.club import balancing
from dealerassist.club.commands import Revise
from dealerassist.club.entries import Chair, SeatPlayers
from dealerassist.club.members import Club
from dealerassist.club.plan import PUB
from dealerassist.club.reading import BooksReader, dated
from dealerassist.evening.reply import DESK
from tests.club.room import Clerk, Room, Tablet, two_tables

# Seat 3 is first to act, and loses everything to seat 4.
BUST = "deal; all-in; call; round-done; award 4"


def test_a_table_takes_its_names_stacks_and_level_between_hands():
    room = two_tables()
    assert (room[2].seated, room[2].stacks["E"]) == ({1: "E", 2: "F", 3: "G", 4: "H"}, 1000)
    room[1]("deal")
    room.desk.evening.do(Revise(room.desk.books.plan.restructuring(PUB.structure)))
    room.settle()
    room.desk("level 3; enter I; rename A Ana")
    assert "Level 3. Next hand, blinds 100 and 200." in room.settle()
    assert (room[1].seated[1], room[1].table.stakes.big_blind, room[2].table.stakes.big_blind) == ("A", 2_000, 20_000)
    assert "I takes seat 5." in room[1]("round-done").said
    assert (room[1].seated[1], room[1].stacks["I"], room[1].table.stakes.big_blind) == ("Ana", 1000, 20_000)


def test_outs_rebuys_and_their_undoing_reach_the_desk():
    room = two_tables()
    room[1](BUST)
    assert "C is out in eighth place." in room.settle()
    assert room.desk.each("bounty")["D"] == 5
    room[1]("rebuy 3")
    room.settle()
    assert (room.desk["left"], room.desk["pool"], room.desk.each("bounty")["D"], room[1].stacks["C"]) == (
        8,
        180,
        0,
        1000,
    )
    room[1]("undo; out 3")
    room.settle()
    assert (room.desk["left"], room.desk["pool"], room.desk.each("place")["C"]) == (7, 160, 8)
    room[1]("undo; undo")
    room.settle()
    assert (room.desk["left"], room[1].seated[3]) == (8, "C")


def test_outs_are_in_the_order_in_which_they_happened_however_late_they_are_heard():
    room = two_tables()
    room[2]("out 1")
    room[1]("out 1")
    room.desk("out B")
    room.settle(1)
    assert room.desk.each("place")["A"] == 8
    room.settle()
    assert [room.desk.each("place")[name] for name in "EAB"] == [8, 7, 6]
    assert room[1].seated == {3: "C", 4: "D"}


def test_a_table_that_does_not_know_the_date_keeps_the_desks_time():
    room = two_tables()
    room[2]("out 1")
    room.desk.time.wall -= 86_400
    room[1]("out 1")
    room.desk("out B")
    room.settle()
    assert [room.desk.each("place")[name] for name in "EAB"] == [8, 7, 6]


def test_balancing_moves_the_player_due_the_big_blind_to_the_worst_seat_with_their_stack():
    room = two_tables()
    room[1]("deal; round-done; out 3; out 1")
    room[2]("deal; 3 raise 100; 4 call; round-done; bet 50; fold; deal")
    assert "H is due the big blind at table 2, and should move to table 1." in room.settle()
    assert room.desk("balance").said == "H goes from table 2 to table 1, seat 3."
    room.settle()
    assert room[2].prompts == ["After this hand, H moves to table 1, seat 3."]
    assert "H moves to table 1, seat 3." in room[2]("raise 60; round-done").said
    assert "H takes seat 3." in room.settle()
    assert (room[1].stacks["H"], room.desk["tables"], room.desk["entries"]) == (930, {"1": 3, "2": 3}, 8)
    assert sum(sum(table.stacks.values()) for table in room.tables.values()) == 6010


def test_a_move_that_is_undone_or_made_again_keeps_the_stack():
    room = two_tables()
    room[1]("deal; round-done")
    room.desk("seat B 2 5")
    room.settle()
    room.desk("undo")
    room.settle()
    assert (room[1].stacks["B"], "B" in room[2].stacks) == (1010, False)
    room.desk("seat B 2 5")
    room.settle()
    room[2]("stack 5 1500")
    room.desk("seat B 1 5")
    room.settle()
    assert room[1].stacks["B"] == 1500


@pytest.mark.parametrize("play", ["button 3; deal", "button 3; deal; round-done"])
def test_a_move_is_not_undone_once_the_stack_has_been_played(play):
    room = two_tables()
    room.desk("seat B 2 5")
    room.settle()
    room[2](play)
    room.settle()
    assert "B has played at table 2" in room.desk.refused("undo").error


def test_the_final_table_is_redrawn_and_no_chip_is_lost():
    room = two_tables()
    room[1](f"{BUST}; out 3; out 1")
    room[2](f"{BUST}; out 3")
    room.settle()
    stacks = room[1].stacks | room[2].stacks
    assert "has the button" in room.desk("balance").said
    room.settle()
    assert (room[1].stacks, room[2].stacks) == (stacks, {})
    assert {name: seat for seat, name in room[1].seated.items()}.items() <= room.desk.each("seat").items()
    assert f"{room[1].seated[room[1]('deal')['button']]} has the button" in room.desk.said


@pytest.mark.parametrize("is_linked", [True, False])
@pytest.mark.parametrize("desk_first", [True, False])
def test_the_same_rebuy_at_the_desk_and_the_table_is_a_question(desk_first, is_linked):
    room = two_tables()
    room[1](BUST)
    room.settle()
    for enter in (lambda: room.desk("rebuy C"), lambda: room[1]("rebuy 3"))[:: 1 if desk_first else -1]:
        enter()
        if is_linked:
            room.settle()
    room.settle()
    assert (room.desk["pool"], room[1].stacks["C"]) == (180, 1000)
    assert room.desk["prompts"][0].endswith("Was it one sale or two?")
    assert (room.desk("one-sale C")["pool"], room.desk["prompts"]) == (180, [])
    room.desk("undo; two-sales C")
    room.settle()
    assert (room.desk["pool"], room[1].stacks["C"]) == (200, 2000)


def test_a_late_arrival_seated_at_a_table_and_then_entered_at_the_desk_is_a_question():
    room = two_tables()
    room[2]("sit 5 1000; name 5 Jo")
    room.desk("enter Jo")
    room.settle()
    assert (room.desk["entries"], room[2].stacks["Jo"], "Jo" in room[1].stacks) == (9, 1000, False)
    assert "Jo's entry was entered at table 2 and at the desk." in room.desk["prompts"][0]


def test_a_second_bust_and_rebuy_is_a_second_sale():
    room = two_tables()
    room[1](BUST)
    room.settle()
    room.desk("rebuy C")
    room.settle()
    room[1]("button 4; deal; all-in; call; round-done; award 4; rebuy 3")
    room.settle()
    assert (room.desk["pool"], room.desk["prompts"]) == (200, [])


def test_a_rebuy_at_the_desk_gives_chips_and_undoing_it_takes_them_away():
    room = two_tables("add-on-stack 500")
    room[1](f"{BUST}; out 3")
    room.settle()
    room.desk("rebuy C; add-on A")
    room.settle()
    assert (room[1].seated[3], room[1].stacks["C"], room[1].stacks["A"]) == ("C", 1000, 1490)
    room.desk("undo; undo")
    room.settle()
    assert (room[1].stacks.get("C", 0), room[1].stacks["A"], room.desk["left"]) == (0, 990, 7)


def test_the_desks_correction_overrules_the_tables_report():
    room = two_tables()
    room[1]("out 1 by 2; out 3 by 2")
    room.settle()
    room.desk("reinstate A; bounty-to C D")
    room.settle()
    room[1]("deal; round-done")
    room.settle()
    assert (room.desk["left"], room.desk.each("bounty")["B"], room.desk.each("bounty")["D"]) == (7, 0, 5)
    assert room[1].seated == {1: "A", 2: "B", 4: "D"}
    assert sum(room[1].stacks.values()) == 3000


def test_the_desks_limits_hold_at_the_table():
    room = two_tables("rebuys-until 1")
    room.desk("add-on A")
    room.settle()
    assert "has had an add-on" in room[1].refused("add-on 1 500").error
    room.desk("level 2")
    room.settle()
    assert "closed after level 1" in room[1].refused("rebuy 2").error
    room[1].refused("sit 5")


def test_a_table_out_of_reach_sells_one_add_on_each():
    two_tables()[1]("add-on 1 500; undo; add-on 1 500").refused("add-on 1 500")


def test_a_player_seated_by_name_at_another_table_is_the_same_player():
    room = two_tables()
    room[1]("leave 1; out 2")
    room[2]("sit 5; name 5 a")
    room[1]("sit 5; name 5 Walk In")
    room.settle()
    assert (room.desk["entries"], room.desk.each("table")["a"], room.desk.each("table")["Walk In"]) == (9, 2, 1)
    room[2]("sit 6; name 6 B")
    room.settle()
    assert (room.desk["entries"], room.desk.each("paid")["B"], room.desk["left"]) == (10, 50, 9)


def test_undo_at_a_table_never_passes_over_what_the_desk_did():
    room = two_tables()
    room[1]("out 1")
    room.desk("enter I")
    room.settle()
    assert "undo the change at the desk" in room[1].refused("undo").error
    room.desk("reinstate A")
    room.settle()
    assert (set(room[1].stacks), room.desk["left"]) == ({*"ABCDI"}, 9)
    assert Tablet(3, room.desk.time).refused("undo").error == "There is nothing to undo."


class TestHandForHand:
    @pytest.fixture
    def room(self):
        room = two_tables("shares 40 20 10 10 10 5 5")
        assert "One more out and everyone is paid." in room.desk["prompts"]
        room.desk("hand-for-hand")
        assert "Deal one hand, then wait" in room.settle()
        return room

    def test_each_table_waits_for_the_others(self, room):
        room[1]("deal; round-done")
        room[2]("deal")
        room.settle()
        assert "Hand for hand" in room[1].refused("deal").error
        room[2]("round-done")
        assert "Every table has finished." in room.settle()
        room[1]("deal; misdeal; deal; round-done; deal anyway")

    def test_outs_in_one_hand_tie_across_tables_and_go_by_stack_within_one(self, room):
        room[1]("stack 1 300; stack 3 500; deal; all-in; call; call; fold; award 4; award 4")
        room.settle()
        room[2](BUST)
        assert "Hand for hand is over." in room.settle()
        assert [room.desk.each("place")[name] for name in "CGA"] == [6, 6, 8]
        assert [room.desk.each("prize")[name] for name in "CGA"] == [8, 8, 0]
        room[1]("deal")

    def test_a_tie_that_lifts_a_player_into_the_money_is_told_at_their_table_and_the_desk(self, room):
        assert "C is out in eighth place." in room[1](f"{BUST}; out 3").said + room.settle()
        room[2](f"{BUST}; out 3")
        at_desk = room.desk.hear(room[2])
        assert "C now finishes seventh, with a prize of 4." in at_desk
        assert "C now finishes seventh, with a prize of 4." in room[1].hear(room.desk).said

    def test_the_desk_says_each_new_hands_number(self, room):
        room[1]("deal; round-done")
        room[2]("deal; round-done")
        assert "Hand for hand: hand 2." in room.settle()

    def test_in_standby_a_table_has_finished_only_when_its_dealer_says_so(self, room):
        for tablet in room.tables.values():
            tablet("standby on; deal")
        room.settle()
        assert room.desk["hand_for_hand"] == 1
        assert "other tables have not finished" in room[1].evening.run("deal").error
        room.settle()
        room[1].refused("deal")
        room[2]("hand-done")
        assert "Every table has finished." in room.settle()
        assert (room.desk["hand_for_hand"], room[1]("deal").table.hand_number) == (2, 2)

    def test_the_desk_speaks_for_a_table_with_no_tablet(self):
        room = Room("seats 3; enter A B C D E F; draw-seats; hand-for-hand", tables=1)
        room[1]("blinds 1 2; deal; round-done")
        room.settle()
        room[1].refused("deal")
        room.desk("next-hand")
        room.settle()
        room[1]("deal")


def test_both_ends_resume_from_their_data(tmp_path):
    desk = Clerk(tmp_path / "desk")("starting-stack 1000; enter A B C; draw-seats; start")
    table = Tablet(1, desk.time, data=tmp_path / "table").join(desk)("out 1")
    desk.hear(table)
    table.hear(desk)("out 2")
    before, state = desk["players"], desk.evening.desk.state
    for each in (desk, table):
        each.evening.close()
    desk.time.reboot(25)
    desk, table = Clerk(tmp_path / "desk", desk.time), Tablet(1, desk.time, data=tmp_path / "table")
    assert (desk["players"], desk["level"], desk.evening.desk.state.evening) == (before, 2, state.evening)
    desk.hear(table)
    assert sorted(desk.each("place").values()) == [1, 2, 3]
    desk("new-evening anyway; enter X Y; draw-seats")
    assert set(table.hear(desk).join(desk).stacks) == {"X", "Y"}
    for each in (desk, table):
        each.evening.close()


def play_a_night(seed, *, is_link_sound):
    """Outs, rebuys and undoing at three tables and the desk. The same seed does the same things at the same times."""
    names = [f"P{number}" for number in range(15)]
    seats = "; ".join(f"seat {name} {1 + place // 5} {1 + place % 5}" for place, name in enumerate(names))
    room = Room(f"buy-in 20; bounty 5; seats 5; starting-stack 1000; enter {' '.join(names)}; {seats}", tables=3)
    play, link, at_desk = Random(seed), Random(-seed), names[4::5]
    for _ in range(20):
        tablet = room[play.randint(1, 3)]
        seat, other = play.sample(range(1, 5), 2)
        command = play.choice([f"out {seat}", f"out {seat} by {other}", f"rebuy {seat}", f"add-on {seat} 1", "undo"])
        room.desk.time.passes(seconds=1)
        tablet.evening.run(command)
        if play.random() < 0.15 and at_desk:
            room.desk(f"out {at_desk.pop()}")
            # Undo stops at the desk's news, so both nights must have had it by then.
            room.settle()
        for number in room.tables:
            if is_link_sound:
                room.settle(number)
            elif link.random() < 0.1:
                room.desk.hear(room[number])
            elif link.random() < 0.1:
                room[number].hear(room.desk)
    room.settle()
    return room


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_books_come_out_the_same_however_the_reports_arrive(seed):
    sound, broken = play_a_night(seed, is_link_sound=True), play_a_night(seed, is_link_sound=False)
    assert sound.desk["players"] == broken.desk["players"]
    assert [each.seated for each in sound.tables.values()] == [each.seated for each in broken.tables.values()]
    books = broken.desk.books
    assert [each.place for each in books.standings.values() if each.place] == list(range(books.left + 1, 16))
    assert (books.cash_box.over, books.cash_box.taken) == (0, sum(each.paid for each in books.standings.values()))
    journal = broken.desk.evening.journal
    reader = BooksReader(Club(evening=journal.evening))
    backwards = reader.read(dated(journal.steps(journal.evening)), books.reports[::-1])
    assert replace(backwards, reports=books.reports) == books


def test_the_desks_game_and_house_rules_reach_the_tables_once():
    room = two_tables()
    room.desk.evening.run("house raise-cap 3")
    room.desk("game omaha pot")
    room.settle()
    room[1]("game razz")
    room.settle()
    assert [(each.table.variant.game, each.table.house.raise_cap) for each in room.tables.values()] == [
        ("razz", 3),
        ("omaha", 3),
    ]


def test_a_player_marked_out_may_still_rebuy_from_their_chair():
    room = two_tables()
    room[1]("out 3 by 4; rebuy 3")
    room.settle()
    assert (room.desk["left"], room.desk["pool"], room.desk.each("bounty")["D"], room[1].stacks["C"]) == (
        8,
        180,
        0,
        1000,
    )


AT_THE_DESK = [
    "out {0}",
    "rebuy {0}",
    "enter {0}",
    "reinstate {0}",
    "refund {0}",
    "seat {0} {1} {2}",
    "balance",
    "undo",
]
AT_A_TABLE = [
    "out {2}",
    "rebuy {2}",
    "sit {2}",
    "leave {2}",
    "move {2} {3}",
    "deal",
    "round-done",
    "round-done",
    "undo",
]


@pytest.mark.parametrize("seed", range(8))
def test_whatever_each_end_does_unheard_they_come_to_agree_on_who_sits_where(seed, monkeypatch):
    monkeypatch.setattr(balancing, "balance", partial(balancing.balance, lot=Random(seed)))
    chance, room = Random(seed), two_tables("seats 7")
    for _ in range(40):
        words = chance.choice("ABCDEFGHI"), chance.randint(1, 2), *chance.sample(range(1, 6), 2)
        room.desk.time.passes(seconds=1)
        if chance.random() < 0.4:
            room.desk.evening.run(chance.choice(AT_THE_DESK).format(*words), DESK)
        else:
            room[words[1]].evening.run(chance.choice(AT_A_TABLE).format(*words))
        if chance.random() < 0.3:
            room.settle(chance.randint(1, 2))
    for tablet in room.tables.values():
        if tablet.table.hand_in_progress:
            tablet("misdeal stands")
    room.settle()
    at_desk = {(each.chair.table, each.chair.seat): each.id for each in room.desk.books.still_in if each.chair}
    seats = ((number, *each) for number, tablet in room.tables.items() for each in tablet.table.seats.items())
    assert {(number, seat): sitter.player for number, seat, sitter in seats if sitter.stack != 0} == {
        chair: player for chair, player in at_desk.items() if chair[0] in room.tables
    }


def test_a_swap_waits_for_the_hand_at_either_table_and_each_keeps_their_chips():
    room = two_tables()
    room[1]("deal")
    ids = {name: room.desk.books.named(name).id for name in "BE"}
    room.desk.evening.do(SeatPlayers({ids["B"]: Chair(2, 1), ids["E"]: Chair(1, 2)}))
    room.settle()
    assert (room[1].seated[2], 1 in room[2].seated) == ("B", False)
    room[1]("round-done")
    room.settle()
    assert (room[1].seated[2], room[2].seated[1]) == ("E", "B")
    assert sum(sum(each.stacks.values()) for each in room.tables.values()) == 8000
