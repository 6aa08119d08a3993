from dealerassist.poker.cards import parse_cards
from dealerassist.poker.money import to_chips
from tests.view.tapper import moves

TO_SHOWDOWN = "call; call; check; round-done; round-done; round-done"


def test_a_slipped_zero_is_on_the_ladder_and_nothing_under_the_minimum_is(screen, deal):
    deal(4, "raise 7500")
    screen.tap("Earlier", "Seat 3 raises")
    assert {"750", "75,000"} <= screen.offered()
    screen.tap("750", "Earlier", "Seat 3 raises")
    assert "75" not in screen.offered()


def test_a_typed_under_raise_offers_its_remedies(screen, deal):
    deal(4, "raise 800; call")
    screen.tap("Earlier", "Seat 3 raises", "Other amount", "3", "5", "0", "OK")
    assert {"Make it 400", "Call", "Let it stand"} <= screen.offered()
    screen.tap("Let it stand")
    assert moves(screen) == [(3, "raise", 350), (4, "call", 350)]


def test_the_first_entry_that_no_longer_fits_is_pointed_out_and_can_be_mended(screen, deal):
    deal(5, "raise 500; raise 800")
    screen.tap("Earlier", "Seat 3 raises", "700")
    assert screen.sees("No longer fits")
    screen.tap("Change it")
    assert screen.sees("The minimum raise is to 1,200")
    screen.tap("1,200")
    assert moves(screen) == [(3, "raise", 700), (4, "raise", 1200)]


def test_the_action_or_the_seat_is_changed_or_the_entry_struck_out(screen, deal):
    deal(6, "fold")
    screen.tap("Earlier", "Seat 3 folds", "Call")
    assert moves(screen) == [(3, "call", 200)]
    screen.tap("Earlier", "Seat 3 calls", "500")
    assert moves(screen) == [(3, "raise", 500)]
    screen.tap("Earlier", "Seat 3 raises", "Another seat", "Seat 5")
    assert moves(screen) == [(3, "fold", 0), (4, "fold", 0), (5, "raise", 500)]
    screen.tap("Earlier", "Seat 5 raises", "Still in", "Seat 4")
    assert moves(screen) == [(3, "fold", 0), (4, "call", 200), (5, "raise", 500)]
    screen.tap("Earlier", "Seat 5 raises", "Strike it out")
    assert moves(screen) == []


def test_an_all_in_is_given_its_amount(screen, deal):
    deal(4, "all-in; call")
    screen.tap("Earlier", "Seat 3 is all in", "1,000")
    assert moves(screen) == [(3, "raise", 1000), (4, "call", 1000)]
    assert screen.table.hand.players[3].all_in


def test_one_wrong_card_of_the_flop_is_changed(screen, deal):
    deal(3, "call; call; check; board As 7d 2c; bet 400")
    screen.tap("Earlier", "Board A", "7♦")
    screen.cards("7h")
    assert screen.table.hand.board == parse_cards("As 7h 2c")
    assert moves(screen)[-1] == (1, "bet", 400)


def test_a_misread_hand_is_mended_after_the_next_deal(screen, deal):
    deal([1000] * 3, f"{TO_SHOWDOWN}; board As 7d 2c 9h 4s; show 1 Kh Kd; show 2 Qh Qd; muck 3; award; deal")
    screen.tap("Earlier", "Seat 2 shows", "Change them all")
    screen.cards("Ah Ad")
    players = screen.table.hand.players
    assert [players[seat].starting_stack for seat in (1, 2)] == [to_chips(800), to_chips(1400)]


def test_a_draw_is_changed(screen):
    screen.play("game 27triple; blinds 1 2; sit 1; sit 2; sit 3; button 3; deal; call; call; check; draw 2")
    screen.tap("Earlier", "Seat 1 draws", "Drew 3")
    assert screen.table.hand.moves[-1].drew == 3
