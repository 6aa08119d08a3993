import pytest
from msgspec.structs import replace

from dealerassist.club.plan import CASH, PUB
from dealerassist.club.players import PlayerStatus
from dealerassist.commands.controls import NewEvening
from dealerassist.poker.money import to_chips
from dealerassist.poker.moves import Action
from tests.view.tapper import menu, moves


@pytest.fixture
def pub(screen):
    """A tournament of five at eight chairs, with stacks followed."""
    plan = replace(
        PUB, seats=dict.fromkeys((1, 2, 4, 5, 6), ""), chairs=8, track_stacks=True, add_on_stack=to_chips(3000)
    )
    screen.start(plan, button=6)
    return screen


def test_a_late_arrival_takes_two_taps_and_gets_the_usual_stack(pub):
    pub.play("deal")
    pub.tap("Seat 3", "Sit in")
    assert pub.taps == 2
    assert pub.table.seats[3].stack == PUB.stack
    assert 3 not in pub.table.hand.players
    assert pub.sees("Seat 3 plays from the next hand")


def test_an_arrival_between_button_and_small_blind_is_told_to_wait(screen):
    screen.play("blinds 1 2; sit 1; sit 3; sit 4; sit 5; button 5; deal")
    screen.tap("Seat 2", "Sit in")
    assert screen.sees("Seat 2 waits a hand")


def test_arrivals_by_name_with_other_chips_and_from_another_table(pub):
    pub.tap("Seat 3", "Sit in by name", "Type a name")
    pub.type("Ana")
    pub.tap("Seat 7", "Another amount", "9", "00", "OK")
    pub.tap("Seat 8", "From another table")
    table = pub.table
    assert (table.seats[3].name, table.seats[7].stack) == ("Ana", to_chips(900))
    assert [len(pub.books.players[table.seats[seat].player].purchases) for seat in (3, 7, 8)] == [1, 1, 0]


def test_a_player_buys_chips_is_recounted_named_and_moved(pub):
    pub.tap("Seat 1", "Rebuy", "Seat 1", "Add-on")
    assert pub.table.seats[1].stack == to_chips(13_000)
    pub.tap("Seat 1")
    assert not {"Add-on", "Top up", "Cash out", "Fold"} & pub.offered()
    pub.tap("Recount", "7", "000", "OK", "Seat 1", "Name", "Type a name")
    pub.type("Jo")
    pub.tap("Seat 1", "Change seat", "Seat 8", "Seat 8", "Button here")
    pub.play("deal")
    assert (pub.table.seats[8].name, pub.table.seats[8].stack) == ("Jo", to_chips(7000))
    assert pub.table.hand.button == 8


def test_a_bust_records_by_whom_and_leaving_is_not_a_bust(pub):
    out, winner, left = (pub.table.seats[seat].player for seat in (1, 4, 2))
    pub.tap("Seat 1", "Out", "Seat 4", "Out", "Seat 2", "Leave", "Leave with chips")
    players = pub.books.players
    assert list(pub.table.seats) == [4, 5, 6]
    assert players[out].busts[0].by == (winner,)
    assert players[left].status is PlayerStatus.WITHDRAWN


def test_a_live_hand_cannot_leave_or_buy_chips(pub):
    pub.play("deal")
    menu(pub, 4)
    assert not {"Leave", "Out", "Rebuy", "Add-on", "Change seat", "Still in", "Straddle"} & pub.offered()


def test_cash_is_booked_in_and_out_even_when_stacks_are_not_followed(screen):
    screen.take(NewEvening(replace(CASH, seats={1: "", 2: ""}, chairs=3), button=1))
    screen.tap("Seat 3", "Another amount", "6", "0", "OK", "Seat 3", "Top up", "OK")
    stack = screen.table.seats[3].stack
    screen.tap("Seat 3", "Cash out", "2", "00", "OK")
    account = screen.books.cash_accounts["Seat 3"]
    assert (stack, account.bought, account.cashed_out) == (None, to_chips(160), to_chips(200))


@pytest.mark.parametrize(("way", "posted"), [("Post", (10, 5)), ("Wait", None), ("Buy the button", (10, 5))])
def test_a_player_who_missed_the_blinds_chooses_how_to_come_back(screen, deal, way, posted):
    deal(6, "round-done; house buy-the-button on", blinds="5 10", cash=True)
    screen.tap("Seat 3", "Away")
    screen.play("deal; round-done" + "; deal; round-done" * (2 if way == "Post" else 0))
    screen.tap("Seat 3", way)
    screen.play("deal")
    player = screen.table.hand.players.get(3)
    assert (player and (player.bet // 100, player.dead // 100)) == posted


def test_a_fold_out_of_turn_folds_nobody_between(screen, deal):
    deal(6)
    menu(screen, 6, "Fold")
    assert screen.table.hand.live == (1, 2, 3, 4, 5)
    assert screen.table.hand.to_act == 3


def test_a_raise_out_of_turn_binds_when_the_bet_has_not_changed(screen, deal):
    deal(6)
    menu(screen, 4, "Out of turn")
    assert "Check" not in screen.offered()
    screen.tap("800")
    assert screen.table.hand.to_act == 3
    screen.tap("Call")
    assert moves(screen) == [(3, "call", 200), (4, "raise", 800)]


def test_a_seat_wrongly_taken_as_folded_is_still_in_after_two_taps(screen, deal):
    deal(6, "3 raise 600; 6 call")
    screen.tap("Seat 5", "Still in")
    assert screen.taps == 2
    assert (5, "call", 600) in moves(screen)


def test_still_in_takes_back_a_pot_that_was_given_too_soon(screen, deal):
    deal([5000] * 4, "raise 600; round-done")
    screen.tap("Seat 2", "Still in")
    hand = screen.table.hand
    assert (hand.live, hand.street, hand.won) == ((2, 3), 1, {})


def test_a_straddle_is_offered_only_to_those_who_may(screen, deal):
    deal(6, blinds="1 2", cash=True)
    menu(screen, 4)
    assert "Straddle" not in screen.offered()
    screen.tap("Close")
    menu(screen, 3, "Straddle")
    assert (screen.table.hand.straddle, screen.table.hand.to_act) == (3, 4)


def test_an_all_in_is_counted_and_then_mended(screen, deal):
    deal(4, "all-in")
    menu(screen, 3, "Count the all-in", "9", "00", "OK")
    menu(screen, 3, "Mend the all-in", "1", "3", "00", "OK")
    assert moves(screen) == [(3, "raise", 1300)]


def test_a_short_blind_folds_nobody(screen, deal):
    deal(4)
    menu(screen, 2, "Short blind", "1", "5", "0", "OK")
    hand = screen.table.hand
    assert (hand.to_act, hand.live) == (3, (1, 2, 3, 4))
    assert (hand.players[2].all_in, hand.players[2].bet, hand.round.level) == (True, to_chips(150), to_chips(200))


@pytest.mark.parametrize(("then", "label"), [("", "Call, not all in"), ("; call", "Not all in")])
def test_a_drifted_stack_does_not_put_a_caller_all_in(screen, deal, then, label):
    deal([5000, 5000, 5000, 500], "raise 900" + then)
    menu(screen, 4, label)
    player = screen.table.hand.players[4]
    assert (player.bet, player.all_in, player.stack) == (to_chips(900), False, None)


def test_a_dead_hand_gets_back_its_uncalled_bet(screen, deal):
    deal([5000] * 4, "raise 900")
    menu(screen, 3, "Dead hand")
    assert screen.table.hand.players[3].folded
    assert screen.table.stack(3) == to_chips(4800)


@pytest.mark.parametrize(
    ("facing", "taps", "ruling", "made"),
    [
        ("", ["1,000"], "Seat 3 calls 200. 800 back.", (3, "call", 200)),
        ("", ["1,000", "Said"], "Seat 3 raises to 1,000", (3, "raise", 1000)),
        ("raise 1400", ["1,000", "500", "500", "500"], "Half a raise or more", (4, "raise", 2600)),
        ("raise 1400", ["1,000", "500", "100", "Erase"], "every one of them is needed", (4, "call", 1400)),
        ("raise 1400", ["1,000", "500", "100", "Last chips"], "is all in for 1,600", (4, "raise", 1600)),
    ],
)
def test_pushed_chips_are_ruled_on_before_they_are_entered(screen, deal, facing, taps, ruling, made):
    deal(4, facing)
    before = screen.table
    menu(screen, made[0], "Chips pushed", *taps)
    assert screen.sees(ruling)
    assert screen.table == before
    screen.tap("Enter the ruling")
    assert moves(screen)[-1] == made


def test_earlier_chips_in_front_change_the_ruling(screen, deal):
    deal(3, "raise 600; fold", blinds="25 50")
    menu(screen, 2, "Chips pushed", "1,000")
    assert screen.sees("Seat 2 calls 600. 450 back")
    screen.tap("Taken back")
    assert screen.sees("Seat 2 calls 600. 400 back")
    screen.tap("Another amount", "2", "5", "OK")
    assert screen.sees("Seat 2 raises to 1,150")


def test_pushed_chips_name_the_seats_that_they_would_fold(screen, deal):
    deal(6)
    menu(screen, 5, "Chips pushed", "500")
    assert screen.sees("Taken as folded: seats 3 and 4.")


def test_a_short_call_of_a_raise_goes_to_the_floor(screen, deal):
    deal(5, "raise 1200")
    menu(screen, 4, "Chips pushed", "500")
    assert {"Make it a call", "Fold and lose it"} <= screen.offered()
    screen.tap("Fold and lose it")
    last = screen.table.hand.moves[-1]
    assert (last.action, last.total) == (Action.FOLD, to_chips(500))


@pytest.mark.parametrize(("then", "label"), [("", "Was never out"), ("; deal", "Deal in")])
def test_an_empty_seat_brings_back_whoever_was_marked_out_and_sells_nothing(started, then, label):
    screen = started().play(f"deal; round-done; out 3{then}").tap("Seat 3", label)
    assert (screen.table.seats[3].name, screen.books.left, screen.books.stacks_sold) == ("Cy", 4, 4)
    assert 3 in (screen.table.hand_in_progress or screen.play("deal").table.hand).live


def test_an_empty_seat_sells_a_rebuy_to_whoever_went_out_there(started):
    screen = started(track_stacks=True).play("deal; all-in; call; round-done; award 4; out 3; deal")
    screen.tap("Seat 3", "Rebuy").play("round-done")
    assert (screen.table.seats[3].name, screen.table.stack(3)) == ("Cy", screen.table.rebuy_stack)
    assert (screen.books.left, screen.books.stacks_sold) == (4, 5)


@pytest.mark.parametrize(
    ("taps", "tag"),
    [([], "NO CHIPS"), (["Rebuy"], ""), (["Out"], ""), (["Out", "Seat 3", "Sit in"], "")],
)
def test_a_seat_shows_no_tag_that_has_gone_stale(started, taps, tag):
    screen = started(track_stacks=True).play("deal; all-in; call; round-done; award 4").tap(*taps)
    seat = screen.view.felt.seats[2]
    assert (seat.tag, seat.all_in) == (tag, bool(tag))


def test_a_player_who_changes_seat_does_not_take_on_that_chairs_tags(started):
    screen = started().play("deal; round-done; leave 2").tap("Seat 3", "Change seat", "Seat 2")
    assert [seat.tag for seat in screen.view.felt.seats[1:3]] == ["", ""]
