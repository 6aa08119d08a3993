from dealerassist.announce.log import log
from dealerassist.poker.cards import parse_cards
from dealerassist.poker.hand import Ending
from dealerassist.poker.money import to_chips
from dealerassist.table.entries import Board, Origin
from tests.ui.floor.looks import moves, sheet_says, trouble


def marks(screen):
    screen.settle()
    return {row.label: row.words[0] for row in screen.widgets() if hasattr(row, "item") and row.words}


def rulings(screen):
    return [line.text for line in log(screen.ui.evening.ledger.current) if line.is_ruling]


def test_hold_marks_each_line_and_is_silent_until_play_goes_on(screen, deal, spoken):
    deal(3, "1 raise 800; call")
    screen.ui.tell(screen.ui.evening.do(Board(parse_cards("As 7d 2c")), Origin.SENSED))
    spoken.clear()
    trouble(screen, "Hold", "Seat 1 raises to 800", "600")
    assert {
        "Was: Seat 1 raises to 800.": "WITHDRAWN",
        "Seat 3 folds.": "ASSUMED",
        "Seat 1 raises to 600.": "CORRECTED",
        "Seat 2 calls 600.": "ENTERED",
        "Board A♠ 7♦ 2♣.": "SENSED",
    }.items() <= marks(screen).items()
    assert screen.sees("so to 400 or more (TDA 45)")
    assert spoken == []
    screen.tap("Play on")
    assert "Seat 1 to act." in spoken


def test_hold_gives_the_rule_that_bars_a_raise(screen, deal):
    deal([5000, 5000, 5000, 700], "raise 600; all-in; call; fold")
    trouble(screen, "Hold")
    assert screen.sees("Seat 3, call or fold only")
    assert screen.sees("only when facing a full raise more (TDA 49)")


def test_the_floor_kills_a_hand_and_splits_the_pot_and_both_are_logged(screen, deal):
    deal([1000] * 3, "call; call; check; bet 400")
    trouble(screen, "Hold", "Kill a hand", "Seat 3", "Award or split a pot", "Seat 1", "Seat 2")
    assert sheet_says(screen, "Split pot, seats 1 and 2.")
    screen.tap("Award")
    assert [sitter.stack // 100 for sitter in screen.ui.table.seats.values()] == [1100, 1100, 800]
    assert rulings(screen) == ["Seat 3's hand is dead.", "The floor gives the pot to seats 1 and 2."]


def test_the_floor_voids_a_deal_even_after_the_award(screen, deal):
    deal([1000] * 3, "raise 600; round-done")
    trouble(screen, "Hold", "Void the deal", "Void it")
    assert screen.ui.table.hand.ending is Ending.VOID
    assert [sitter.stack for sitter in screen.ui.table.seats.values()] == [to_chips(1000)] * 3
    assert rulings(screen) == ["The floor voids the hand."]
    screen.tap("Undo")
    assert screen.ui.table.hand.ending is Ending.AWARDED


def test_the_last_hand_is_read_and_its_winner_changed(screen, deal):
    deal([1000] * 3, "call; call; check; round-done; round-done; round-done; award 1; deal; call")
    trouble(screen, "Hold", "Previous hand")
    assert "Seat 1 wins." in marks(screen)
    assert "Void the deal" not in screen.labels()
    screen.tap("Change the winner", "Seat 3", "Award")
    assert marks(screen)["Seat 3 wins."] == "CORRECTED"
    assert screen.ui.table.hand.players[3].starting_stack == to_chips(1400)
    assert moves(screen) == [(1, "call", 200)]
