from dealerassist.announce import log
from tests.script import facing, on_flop, seated, untracked


def logged(dealer, page="current"):
    return [(line.text, line.mark.value) for line in log.log(getattr(dealer.evening.ledger, page))]


def test_calls_follow_a_corrected_amount_and_both_versions_stay_in_the_log():
    dealer = untracked(8)("raise 800; call; call; call; correct 4 raise 600")
    assert (dealer["to_act"], dealer["to_call"]) == (7, 600)
    assert dealer["said"] == ["Correction pre-flop: seat 3 raises to 600.", "Seat 7 to act."]
    assert logged(dealer)[1:4] == [
        ("Was: Seat 3 raises to 800.", "withdrawn"),
        ("Seat 3 raises to 600.", "corrected"),
        ("Seat 4 calls 600.", "entered"),
    ]
    assert dealer("undo")["to_call"] == 800


def test_the_first_entry_that_no_longer_fits_is_pointed_out_and_can_be_mended():
    dealer = facing("bet 200; raise 400; call; correct 3 bet 300")
    assert (dealer["to_act"], dealer.hand.live) == (2, (1, 2, 3, 4, 5, 6))
    assert dealer.prompts == ["No longer fits: Seat 2 raises to 400. The minimum raise is to 600."]
    assert (dealer("correct 2 raise 600")["to_act"], dealer.prompts) == (4, [])


def test_play_may_go_on_from_a_conflict():
    dealer = facing("bet 200; raise 400; call; correct 3 bet 300; fold")
    assert (dealer["to_act"], dealer.prompts) == (3, [])


def test_a_correction_never_slides_an_action_onto_another_street():
    dealer = on_flop(None, None, None)("bet 200; fold; call; bet 500; correct 3 call")
    assert (dealer.hand.street, dealer["to_act"]) == (2, 2)
    dealer = on_flop(None, None, None)("bet 200; call; call; bet 500; correct 2 raise 400")
    assert (dealer.hand.street, dealer["to_act"], dealer["to_call"]) == (1, 1, 200)


def test_a_correction_that_cannot_be_is_refused():
    facing("bet 200; call").refused("correct 2 bet 50")


def test_still_in_calls_everything_since():
    dealer = untracked(6)("raise 600; 6 call; round-done; 3 bet 500; 6 call; 3 bet 900; still-in 5")
    assert (dealer.pots, dealer["to_act"]) == ([(3600, [3, 5, 6])], 5)
    assert ("Seat 5 calls 600.", "corrected") in logged(dealer)
    assert log.brief(dealer.evening.ledger.current.lines[2]) == "Seat 6 calls 600."


def test_still_in_when_the_seat_was_last_to_act():
    dealer = untracked(4)("raise 600; call; round-done; 3 bet 500; 4 call; 3 check; still-in 2")
    assert (dealer.pots, dealer["to_act"]) == ([(3400, [2, 3, 4])], 4)


def test_still_in_takes_back_a_pot_won_by_a_wrong_fold():
    dealer = seated(1000, 1000, 1000)("raise 600; round-done; still-in 2")
    assert (dealer["won"], dealer.pots) == ({}, [(1300, [2, 3])])


def test_24_a_correction_reaches_into_the_last_hand():
    dealer = seated(1000, 1000, 1000)(
        "call; call; check" + "; round-done" * 3 + "; award 1; deal; call; correct 3 award 2"
    )
    assert (dealer["stacks"], dealer["to_act"]) == ({"1": 600, "2": 1300, "3": 600}, 2)
    assert dealer.said.startswith("Correction to the previous hand")
    assert "Seat 2 wins." in dealer.said
    assert dealer("undo")["stacks"] == {"1": 1200, "2": 700, "3": 600}


def test_a_misread_card_moves_the_pot():
    dealer = on_flop(1000, 1000)("round-done;" * 3 + "board 2c 7d 9h Js 3s; show 1 Ac Ad; show 2 Kc Kd")
    assert dealer("correct 3 show 1 Qc Qd")["won"] == {"2": 400}


def test_a_correction_that_changes_who_is_dealt_in_deals_the_next_hand_again():
    dealer = seated(500, 500, 5000, 5000)("raise 500; fold; call; fold; award 3; deal")
    assert set(dealer.hand.players) == {2, 3, 4}
    assert set(dealer("correct 2 award 1").hand.players) == {1, 2, 3, 4}
    assert set(dealer("undo").hand.players) == {2, 3, 4}


def test_undo_goes_back_through_the_whole_evening():
    dealer = seated(1000, 1000, 1000)
    start = dealer.table
    dealer("round-done; deal;" * 20 + "undo;" * 40)
    assert dealer.table == start
    dealer("undo;" * 6).refused("undo")


class TestCardsCloseRounds:
    def test_with_no_bet_the_round_was_checked(self):
        dealer = facing("board As 7d 2c; check; board 9h")
        assert (dealer.hand.street, logged(dealer)[-1]) == (2, ("Seat 6 checks.", "assumed"))

    def test_the_only_opponent_must_have_called(self):
        assert on_flop(None, None)("board As 7d 2c; bet 300; board 9h").pots == [(1000, [1, 2])]

    def test_otherwise_it_asks(self):
        dealer = on_flop(None, None, None)("board As 7d 2c; bet 300; board 9h")
        assert (dealer.hand.street, dealer.prompts) == (1, ["Who is still in?"])
        assert (dealer("round-done 3").pots, dealer.prompts) == ([(1200, [1, 3])], [])
