"""Slips that are noticed late. `cases/mending.txt` has more."""

import pytest
from msgspec.structs import replace

from dealerassist.club import commands, prizes, summary
from dealerassist.club.entries import AddMembers
from dealerassist.club.plan import PUB, Prices
from dealerassist.commands.controls import NewEvening
from dealerassist.evening.evening import Evening
from dealerassist.table.report import Goods
from tests.club.fake_time import FakeTime
from tests.club.room import Clerk, two_tables
from tests.script import Dealer, play

FOUR = "books buy-in 20; books bounty 5; blinds 10 20; sit 1 100; sit 2 300; sit 3 300; sit 4 300; " + "; ".join(
    f"name {seat} {name}" for seat, name in enumerate(("Ana", "Ben", "Cy", "Di"), 1)
)
# Ana is all in against Ben and Cy, who check it down.
THREE_WAY = f"{FOUR}; button 2; deal; all-in; call; call; fold; round-done; round-done; round-done"
PLAN = replace(PUB, seats={1: "Ana", 2: "Ben", 3: "Cy"}, prices=Prices(buy_in=2_000), track_stacks=True)


def started(data=None, time=None, plan=PLAN):
    dealer = Dealer(Evening(data, awards_at_once=True, now=time or FakeTime()))
    dealer.reply = dealer.evening.do(NewEvening(plan, 3))
    assert dealer.reply.error is None
    return dealer


def result(dealer):
    players = {name: (each.place, each.paid, each.prize, each.bounty) for name, each in dealer.standings.items()}
    return players, {key: dealer[key] for key in ("stacks", "names", "to_act", "button", "big_blind", "pots")}


@pytest.mark.parametrize(
    ("slip", "mend", "clean"),
    [
        ("award 2; out 1 by 2; deal", "wrong-winner 3", "award 3; out 1; deal"),
        ("award 2; out 1; deal; misdeal; deal; misdeal; deal", "wrong-winner 1", "award 1; deal"),
        ("award 2; deal; out 1", "wrong-winner 1", "award 1; deal"),
        ("award 2; deal", "wrong-winner 1; wrong-winner 2 3", "award 2 3; deal"),
        ("award 1; deal; call; call; call; check", "wrong-winner 2", "award 2; deal; call; call; check"),
        ("award 2", "wrong-winner 1; undo; undo; award 3", "award 3"),
        ("award 2; deal", "wrong-winner 1; undo", "award 2; deal"),
        ("award 2; deal", "wrong-winner 1; undo; redo", "award 1; deal"),
    ],
)
def test_a_wrong_winner_that_is_mended_ends_as_the_hand_without_it(slip, mend, clean):
    assert result(play(f"{THREE_WAY}; {slip}; {mend}")) == result(play(f"{THREE_WAY}; {clean}"))


def test_a_mended_winner_outlasts_a_restart_and_can_still_be_undone(tmp_path):
    with Evening(tmp_path) as evening:
        mended = result(play(f"{THREE_WAY}; award 2; out 1; deal; misdeal; deal; call; wrong-winner 1", evening))
    with Evening(tmp_path) as evening:
        assert result(dealer := play("repeat", evening)) == mended
        assert dealer("undo").standings["Ana"].place == 4


def test_a_player_whom_the_mend_deals_in_is_passed_over_and_later_streets_keep_their_bets():
    dealer = play(f"{THREE_WAY}; award 2; deal; call; call; check; bet 40; wrong-winner 1")
    assert (dealer["street"], dealer["to_call"], dealer.prompts) == ("flop", 40, [])


def test_a_wrong_winner_that_had_kept_the_tournament_going_ends_it():
    dealer = play("books buy-in 20; blinds 10 20; sit 1 100; sit 2 300; button 1; deal; all-in; call; award 1")
    dealer("deal; call; wrong-winner 2")
    assert (dealer["stacks"], dealer["phase"], dealer.books.winner.prize) == ({"1": 0, "2": 400}, None, 4_000)
    assert dealer("undo")["to_act"] == 1


def test_only_the_floor_gives_a_pot_to_a_seat_that_folded_or_was_not_in_it():
    dealer = play(f"{THREE_WAY}; award 2; deal")
    (overrule,) = dealer.refused("wrong-winner 4").remedies
    assert dealer.evening.do(overrule.entry).error is None
    assert "That is who" in dealer.refused("wrong-winner 4 stands").error


def test_the_wrong_hand_was_mucked():
    dealer = play("blinds 10 20; sit 1 500; sit 2 500; button 1; deal; call; check; round-done; round-done; round-done")
    assert dealer("muck 1; wrong-winner 1")["stacks"] == {"1": 520, "2": 480}


def test_a_loser_with_uncounted_chips_is_asked_about_in_place_of_the_real_winner():
    dealer = play("blinds 10 20; sit 1; sit 2; sit 3; button 3; deal; all-in; call; fold; award 1; out 3; deal")
    dealer("wrong-winner 3")
    assert (dealer.books.left, dealer.prompts) == (3, ["Is seat 1 out? Its chips were not counted."])


@pytest.mark.parametrize("seat", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("marking", ["out {seat}", "books out 'Seat {seat}'"])
def test_a_player_who_was_never_out_loses_no_hand(seat, marking):
    hand = "blinds 10 20; sit 1 500; sit 2 500; sit 3 500; sit 4 500; sit 5 500; button 1; deal; round-done"
    slip = f"{marking}; books reinstate 'Seat {{seat}}'".format(seat=seat).replace("'", '"')
    assert result(play(f"{hand}; {slip}; deal")) == result(play(f"{hand}; deal"))


def test_dealing_in_a_stranger_sells_nothing_and_asks_for_the_entry():
    dealer = play(f"{FOUR}; button 4; deal; deal-in 6")
    assert (dealer.books.sold(Goods.ENTRY), dealer.prompts) == (4, ["Seat 6 was dealt in, and has no entry."])
    assert "no entry" in dealer("round-done").refused("rebuy 6").error
    assert dealer('books missed entry "Seat 6"').books.pool == 10_000
    assert dealer.prompts == []


def test_undoing_the_out_of_a_seat_with_no_chips_says_that_it_still_has_none():
    said = play(f"{THREE_WAY}; award 2; out 1; undo").said
    assert "Ana still has no chips" in said
    assert "is out" not in said


def test_undo_takes_back_a_change_of_level_and_keeps_the_time_that_has_run():
    dealer = started(time=(time := FakeTime()))("deal; round-done; name 1 Anna")
    time.passes(seconds=100)
    assert dealer("books next-level").evening.state.undoes == "level 2"
    time.passes(seconds=30)
    clock = dealer("undo").evening.state.clock
    assert (clock.number, clock.seconds_left, dealer["names"]["1"]) == (1, 1_070, "Anna")
    assert dealer("redo; deal")["to_call"] == 100


def test_an_undone_price_is_not_next_weeks(tmp_path):
    started(tmp_path)("books buy-in 50; undo; books bounty 5").evening.close()
    with Evening(tmp_path) as evening:
        prices = play("new-evening; new-evening same", evening).books.plan.prices
    assert (prices.buy_in, prices.bounty) == (2_000, 500)


def test_the_start_of_the_evening_is_not_undone():
    dealer = started()
    assert dealer.evening.state.undoes is None
    assert "nothing to undo" in dealer.refused("undo").error


def test_a_leavers_bounty_can_be_given_and_comes_back_with_them():
    dealer = play(f"{FOUR}; leave 1; books bounty-to Ana Ben")
    assert (dealer.standings["Ben"].bounty, dealer.books.cash_box.unclaimed) == (500, 0)
    assert (dealer("arrive 1 Ana").standings["Ben"].bounty, dealer["stacks"]["1"]) == (0, 100)


def test_a_refunded_player_has_no_seat_in_the_cash_game():
    assert list(play(f"{FOUR}; books refund Ana; cash-game 100")["names"].values()) == ["Ben", "Cy", "Di"]


def test_the_summary_does_not_say_that_the_money_agrees_while_a_prize_is_unowned():
    dealer = play(f"{FOUR}; out 1 by 2; cash-game 100")
    assert "80 of the prizes belongs to nobody" in dealer.said
    assert list(summary.cash_box(dealer.books))[-1] == "80 of it belongs to nobody yet."
    assert "Not yet cashed out" in dealer("new-evening").said


@pytest.mark.parametrize("method", [prizes.chop_evenly, prizes.chop_by_chips, prizes.chop_by_icm])
def test_a_chop_is_paid_in_whole_notes(method):
    shares = method([7_300, 4_400, 2_300], [5_000, 3_100, 1_900], 1_000)
    assert (sum(shares), [share % 1_000 for share in shares]) == (14_000, [0, 0, 0])


def test_a_chop_above_the_first_prize_is_remarked_on():
    assert (
        "more than the first prize of 50"
        in Clerk()("buy-in 25; shares 50 30 20; enter A B C D; out D; chop A 60 B 20 C 20").said
    )


def test_removing_a_level_that_has_been_played_leaves_the_blinds_and_the_end_of_rebuys():
    dealer = started(time=(time := FakeTime()))("books level 3; deal; round-done")
    time.passes(seconds=100)
    dealer.evening.do(commands.Revise({"structure": PUB.structure.spliced(0, 1)}))
    clock = dealer.evening.state.clock
    assert (clock.level.big, clock.seconds_left, dealer.books.plan.rebuy_levels) == (20_000, 1_100, 3)
    assert dealer("undo").evening.state.clock.number == 3


def test_catching_up_keeps_the_stacks_of_those_who_folded_and_makes_the_side_pots():
    dealer = play("blinds 10 20; sit 1 900; sit 2 500; sit 3 200; sit 4 900; sit 5 700; button 5; deal")
    dealer("rejoin turn 1 2 3 4 all-in 2 3")
    assert dealer.pots == [(None, [1, 2, 3, 4]), (None, [1, 2, 4]), (None, [1, 4])]
    assert dealer["stacks"] == {"1": None, "2": 0, "3": 0, "4": None, "5": 700}


def test_in_pot_limit_the_pot_is_given_after_catching_up():
    dealer = play("game omaha; limit pot; blinds 1 2; sit 1; sit 2; sit 3; button 3; deal; rejoin turn 1 2")
    assert (dealer["max_raise_to"], "not counted" in dealer.prompts[0]) == (None, True)
    assert (dealer("pot-is 40")["max_raise_to"], dealer.prompts) == (40, [])
    assert dealer("pot")["max_raise_to"] == 160
    assert dealer("call; round-done; award 2")["won"] == {"2": 120}


@pytest.mark.parametrize(("bet", "why", "likeliest"), [(1_230, "chips of 25", 1_225), (40_000, "all the chips", 4_000)])
def test_an_amount_that_the_chips_cannot_make_is_asked_about(bet, why, likeliest):
    dealer = started(plan=replace(PLAN, track_stacks=False))(f"deal; raise {bet}")
    (prompt,) = dealer.evening.prompts()
    assert why in prompt.text
    dealer.reply = dealer.evening.do(prompt.answers[0].entry)
    assert (dealer["to_call"], dealer.prompts) == (likeliest - 25, [])


@pytest.mark.parametrize("change", ["game omaha", "new-evening", "cash-game 100"])
def test_a_caption_does_not_outlast_its_game(change):
    evening = Evening()
    for line in f"{THREE_WAY}; award 2; {change}".split(";"):
        evening.tell(evening.run(line))
    assert "wins" not in evening.narrator.caption


def test_nothing_is_said_twice():
    dealer, said = play(f"{FOUR}; button 1; deal"), []
    for line in ("books out Ana", "round-done", "books rebuy Ana", "books out Ben", "books out Cy", "books out Di"):
        said += dealer(line)["said"]
    for words in ("Ana is out", "Ana takes", "Ben is out", "Di is out", "wins the tournament"):
        assert sum(words in each for each in said) == 1, words


def test_a_person_has_one_id_in_the_club_the_books_and_the_seat():
    dealer = started()
    ana = dealer.table.seats[1].player
    dealer("out 1; arrive 5 ana; new-evening; arrive 2 Ana")
    assert {dealer.table.seats[2].player, dealer.books.club.member("ANA").id, dealer.standings["Ana"].player.id} == {
        ana
    }
    # A seat that is named late has been given an id already, and the books and the club take that.
    dealer("sit 1; out 2; sit 4; name 4 Ana")
    assert dealer.table.seats[4].player == dealer.books.club.member("Ana").id == dealer.standings["Ana"].player.id
    assert dealer.standings["Ana"].player.count(Goods.ENTRY) == 2


def test_the_club_has_one_list_of_names():
    dealer = started()
    dealer.evening.do(AddMembers(("Tāne", "ana")))
    dealer("books said-as Tāne Tah-neh; name 2 Benn; name 2 Bo; books rename Cy Cyd; new-evening; arrive 1 tāne")
    assert sorted(dealer.books.club.members) == ["ana", "bo", "cyd", "tāne"]
    assert dealer.table.seats[1].sounds_like == "Tah-neh"
    assert dealer("new-evening same")["names"]["3"] == "Cyd"


def test_undo_at_the_desk_does_not_pass_over_a_tables_out():
    room = two_tables()
    room[1]("out 1")
    room.settle()
    assert "Table 1 has reported since" in room.desk.refused("undo").error
    assert room.desk["undoes"] is None
    room[1]("undo")
    room.settle()
    assert "seat for H" in room.desk("undo").said


def test_undo_at_a_table_does_not_pass_over_a_player_whom_the_desk_has_sent():
    room = two_tables()
    room.desk("seat E 1 5")
    room.settle()
    assert "Players have come or gone" in room[1].refused("undo").error
    assert room[1]("deal; undo").seated[5] == "E"


def test_a_restore_happens_at_once_and_what_it_replaced_comes_back(tmp_path):
    dealer = started(tmp_path / "data")(f"deal; back-up {tmp_path / 'old.zip'}; new-evening; arrive 7 Zed")
    assert dealer(f"restore {tmp_path / 'old.zip'}")["names"] == {"1": "Ana", "2": "Ben", "3": "Cy"}
    dealer("call")
    (replaced,) = (tmp_path / "data" / "before-restore").glob("*.zip")
    assert dealer(f"restore {replaced}")["names"] == {"7": "Zed"}
    dealer("arrive 8 Yo").evening.close()
    with Evening(tmp_path / "data") as evening:
        assert play("repeat", evening)["names"] == {"7": "Zed", "8": "Yo"}


def test_still_in_does_not_check_for_the_seat_because_something_was_set_after_the_hand():
    dealer = play("blinds 10 20; sit 1 500; sit 2 500; button 1; deal; call; fold; blinds 20 40; still-in 2")
    assert (dealer["street"], dealer["to_act"]) == ("flop", 2)


def test_a_refunded_rebuy_puts_the_player_back_among_those_who_went_out_in_that_hand():
    hand = f"{FOUR}; button 4; deal; all-in; fold; call; call; award 2; award 2; out 3"
    assert result(play(f"{hand}; rebuy 1 100; books refund Ana")) == result(play(f"{hand}; out 1"))


def test_a_refunded_rebuy_is_not_taken_from_the_stack_of_a_re_entry():
    dealer = started()("deal; all-in; call; fold; award 3; rebuy 1; books refund Ana; arrive 1 Ana")
    assert dealer["stacks"]["1"] == 5_000


def test_a_refund_from_an_uncounted_stack_is_not_taken_from_a_later_count():
    dealer = started(plan=replace(PLAN, track_stacks=False))("rebuy 1; books refund Ana; stack 1 7000")
    assert dealer["stacks"]["1"] == 7_000


@pytest.mark.parametrize("others", ["", "arrive 4 Di"])
def test_a_player_who_is_dealt_in_after_all_has_their_button_and_is_in_the_redeal(others):
    before = f"{others}; button 2; deal; round-done"
    for then in ("", "misdeal; deal", "round-done; deal"):
        mended, clean = (started()(f"{before}; {deal}; {then}") for deal in ("out 3; deal; deal-in 3", "deal"))
        assert (result(mended), mended.hand.live) == (result(clean), clean.hand.live)


def test_a_loser_whom_a_mend_puts_out_may_rebuy_if_the_hand_began_in_time():
    dealer = started()("stack 1 1000; books level 4; deal; books level 5; fold; all-in; call; award 1; wrong-winner 2")
    assert dealer("rebuy 1")["stacks"]["1"] == 5_000


def test_a_mended_amount_does_not_bring_back_a_loser_who_was_seen_to_go_out():
    hand = "blinds 10 20; sit 1; sit 2; sit 3; button 3; deal; all-in 100; call; fold; award 3"
    dealer = play(f"{hand}; deal; all-in 1000; fold; call; award 1; out 3; count 1 100")
    assert dealer.standings["Seat 3"].place == 3


def test_the_odd_cent_of_a_bounty_does_not_depend_on_who_was_named_first():
    assert result(play(f"{FOUR}; out 1 by 2 3 4")) == result(play(f"{FOUR}; out 1 by 4 3 2"))


def test_a_name_that_was_mended_after_the_out_is_the_name_in_the_cash_game():
    assert play(f"{FOUR}; out 1; books rename Ana Anna; cash-game 100")["names"]["1"] == "Anna"


def test_everybody_is_dealt_into_the_first_hand_of_the_cash_game():
    dealer = play(f"{FOUR}; out 3; button 1; deal; round-done; cash-game 100; deal")
    assert sorted(dealer.hand.players) == [1, 2, 3, 4]


def test_a_mended_buy_in_does_not_turn_an_estimate_into_a_count():
    dealer = started(plan=replace(PLAN, track_stacks=False))("cash-game 100; button 3; deal; all-in 50; call; fold")
    assert dealer("award 3; books missed buy-in Cy 40").table.stack(3) is None


def test_a_player_who_was_never_out_keeps_the_estimate_of_their_stack():
    dealer = started(plan=replace(PLAN, track_stacks=False))("deal; all-in 500; call; fold; award 3")
    assert dealer("out 3; books reinstate Cy").table.stack(3) == 105_000
    assert dealer.table.is_estimate(3)
