import pytest

from dealerassist.poker.hand import Ending, Phase
from dealerassist.poker.money import to_chips
from dealerassist.poker.pots import pots
from dealerassist.view.question import waiting
from tests.view.tapper import moves, trouble

FLOP = "call; call; check; board As 7d 2c"
SHOWDOWN = "call; call; check; round-done; round-done; round-done"


def test_a_misdeal_takes_two_taps_and_keeps_the_button(screen, deal):
    deal(6)
    trouble(screen, "Misdeal")
    assert screen.taps == 2
    assert screen.table.hand.ending is Ending.VOID
    assert screen.sees("Return the bets and deal again")
    screen.tap("Deal again")
    assert (screen.table.hand.button, screen.table.hand.to_act) == (6, 3)


def test_after_substantial_action_a_misdeal_needs_the_floor(screen, deal):
    deal(6, "fold; call")
    trouble(screen, "Misdeal")
    assert screen.sees("substantial action")
    screen.tap("Play on")
    assert screen.table.hand_in_progress
    trouble(screen, "Misdeal", "The floor overrules")
    assert screen.table.hand.ending is Ending.VOID


def test_a_fouled_deck_returns_every_bet_and_can_be_undone(screen, deal):
    deal([1000] * 3, f"{FLOP}; bet 400")
    before = screen.table
    trouble(screen, "Fouled deck", "Void the hand")
    assert [sitter.stack for sitter in screen.table.seats.values()] == [to_chips(1000)] * 3
    screen.tap("Undo")
    assert screen.table == before


def test_one_action_behind_a_skipped_player_gives_the_turn_back(screen, deal):
    deal(6, "raise 600; 5 call")
    trouble(screen, "Skipped player", "Seat 4", "Give the turn back")
    assert screen.table.hand.to_act == 4
    screen.play("call")
    assert moves(screen)[1:] == [(4, "call", 600), (5, "call", 600)]


def test_after_substantial_action_a_skipped_player_can_only_call(screen, deal):
    deal(7, "raise 600; 5 call; fold")
    trouble(screen, "Skipped player", "Seat 4", "Calls, and plays on")
    assert moves(screen)[1:] == [(4, "call", 600), (5, "call", 600), (6, "fold", 0)]


def test_a_skipped_player_not_yet_passed_over_is_restricted(screen, deal):
    deal(7, "raise 600")
    trouble(screen, "Skipped player", "Seat 4", "May only call or fold")
    assert screen.table.hand.players[4].passive


def test_lost_track_is_for_one_hand_and_standby_until_it_is_ended(screen, deal):
    deal(4, "raise 600")
    trouble(screen, "Lost track")
    phases = [screen.table.hand.phase]
    for taps in ([], ["Something went wrong", "Standby"], ["Something went wrong", "End Standby"]):
        screen.tap(*taps)
        screen.play("deal anyway")
        phases.append(screen.table.hand.phase)
    assert phases == [Phase.STANDBY, Phase.BETTING, Phase.STANDBY, Phase.BETTING]


def test_cash_players_chop_and_run_it_twice(screen, deal):
    deal([100] * 3, blinds="1 2", cash=True)
    assert "Run it twice" not in screen.offered()
    trouble(screen, "Chop")
    assert screen.table.hand.ending is Ending.CHOPPED
    screen.play("deal; all-in; call; fold")
    screen.tap("Run it twice")
    assert len(screen.table.hand.boards) == 2


def test_out_of_turn_is_found_where_a_dealer_looks_first(screen, deal):
    deal(6)
    trouble(screen, "Out of turn", "Seat 5", "Fold")
    assert (screen.table.hand.live, screen.table.hand.to_act) == ((1, 2, 3, 4, 6), 3)


@pytest.mark.parametrize("then", ["", "; deal"])
def test_the_wrong_winner_is_changed_in_this_hand_or_the_one_before(screen, deal, then):
    deal([1000] * 3, f"call; call; check; round-done; round-done; round-done; award 1{then}")
    trouble(screen, "Wrong winner", "Seat 3", "Award")
    assert [sitter.stack // 100 for sitter in screen.table.seats.values()] == [800, 800, 1400]


def test_a_hand_won_by_a_wrong_fold_opens_that_entry(screen, deal):
    deal(3, "raise 600; fold; fold")
    trouble(screen, "Wrong winner", "Change the last entry", "Call")
    assert screen.table.hand.live == (2, 3)


def stacks(screen):
    players = screen.table.hand_in_progress.players if screen.table.hand_in_progress else None
    return {
        seat: (players[seat].starting_stack if players else each.stack) // 100
        for seat, each in screen.table.seats.items()
    }


def test_the_wrong_winner_is_changed_after_a_misdeal(screen, deal):
    deal([1000] * 3, f"{SHOWDOWN}; award 1; deal; misdeal; deal")
    trouble(screen, "Wrong winner", "Seat 3", "Award")
    assert stacks(screen) == {1: 800, 2: 800, 3: 1400}


def test_the_wrong_winner_asks_which_pot_and_changes_who_is_out(screen, deal):
    shown = "board As 7d 2c 9h 4s; show 1 3h 8d; show 2 Kh Kd; show 3 Qh Qd"
    deal([300, 800, 5000], f"all-in; call; call; {shown}; award; deal")
    trouble(screen, "Wrong winner")
    assert screen.offered() == {"Main pot", "Side pot"}
    screen.tap("Main pot", "Seat 1", "Award")
    assert stacks(screen) == {1: 900, 2: 1000, 3: 4200}
    assert screen.books.left == 3


def test_a_pot_won_by_folds_goes_to_a_folded_seat_only_by_the_floor(screen, deal):
    deal([1000] * 3, "raise 600; fold; fold")
    trouble(screen, "Wrong winner", "Seat 2")
    assert screen.sees("Seat 2 had folded.")
    assert "Award" not in screen.offered()
    screen.tap("The floor overrules")
    assert stacks(screen) == {1: 900, 2: 1300, 3: 800}


def test_catching_up_takes_all_ins_in_the_order_tapped(screen, deal):
    deal(5)
    trouble(screen, "Catch up", "Seat 1", "Seat 2", "Seat 3", "Seat 4", "3 all in", "1 all in", "Turn")
    assert [set(pot.seats) for pot in pots(screen.table.hand)] == [{1, 2, 3, 4}, {1, 2, 4}, {2, 4}]


def test_equal_all_ins_of_unknown_size_make_one_pot_and_share_a_place(screen, deal):
    deal(4)
    trouble(screen, "Catch up", "Seat 1", "Seat 2", "Seat 3", "3 all in", "1 all in", "Same stack", "Showdown")
    assert [set(pot.seats) for pot in pots(screen.table.hand)] == [{1, 2, 3}]
    one, other = (screen.table.dealt_to[seat] for seat in (1, 3))
    screen.tap("Seat 2", "Award", "Out", "Out")
    assert not screen.scene.prompts
    assert screen.table.out_of(one).stack == screen.table.out_of(other).stack


@pytest.mark.parametrize(("shorter", "longer"), [(1, 3), (3, 1)])
def test_the_order_given_in_catching_up_settles_who_had_more(screen, deal, shorter, longer):
    deal(4, f"rejoin showdown 2 all-in {shorter} {longer}; award 2; award 2")
    players = [screen.table.dealt_to[seat] for seat in (shorter, longer)]
    screen.tap("Out", "Out")
    assert not screen.scene.prompts
    less, more = (screen.table.out_of(each).stack for each in players)
    assert less < more


def test_equal_all_ins_can_be_typed(screen, deal):
    deal(4, "rejoin turn 2 4 all-in 1 3 equal 1 3")
    assert [set(pot.seats) for pot in pots(screen.table.hand)] == [{1, 2, 3, 4}, {2, 4}]


def test_an_uncounted_pot_is_counted_on_the_keypad(screen, deal):
    screen.play("limit pot")
    deal(4, "rejoin flop 1 2 3 all-in 3")
    screen.tap("Count it", *"900", "OK", *"400", "OK")
    assert [pot.amount // 100 for pot in pots(screen.table.hand)] == [900, 400]
    assert screen.view.offers["pot"].note == "1,300"


def test_an_odd_amount_offers_the_nearest_that_the_chips_can_make(started):
    screen = started().play("deal; raise 160")
    assert [each.label for each in waiting(screen.scene, ()).answers] == ["Make it 150", "Make it 175", "Change it"]
    assert moves(screen.tap("Make it 175")) == [(3, "raise", 175)]


def test_catching_up_puts_a_shorter_all_in_before_the_one_on_the_table(screen, deal):
    deal(4, "all-in 900")
    trouble(screen, "Catch up", "Seat 1", "Seat 2", "Seat 4", "1 all in", "3 all in", "3 all in", "Turn")
    assert [set(pot.seats) for pot in pots(screen.table.hand)] == [{1, 2, 3, 4}, {2, 3, 4}, {2, 4}]


def test_a_side_pot_may_be_counted_as_empty(screen, deal):
    deal(4, "rejoin flop 1 2 3 all-in 3")
    trouble(screen, "Count the pots", *"900", "OK", "0", "OK")
    assert [pot.amount for pot in pots(screen.table.hand)] == [90_000]
    screen.play("bet 200; call")
    assert [pot.seats for pot in pots(screen.table.hand)] == [(1, 2, 3), (1, 2)]


def test_a_cash_out_that_stands_in_the_way_of_a_wrong_winner_is_struck_out_from_earlier(screen, deal):
    deal([1000] * 3, "call; call; check; round-done; round-done; round-done; award 1; leave 1", cash=True)
    trouble(screen, "Wrong winner", "Seat 2")
    assert screen.sees("Strike that out first")
    screen.tap("Close", "Earlier", "Seat 1 leaves.", "Strike it out")
    trouble(screen, "Wrong winner", "Seat 2", "Award")
    assert stacks(screen) == {1: 800, 2: 1400, 3: 800}
