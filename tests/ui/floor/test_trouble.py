import pytest

from dealerassist.poker.hand import Phase
from dealerassist.poker.pots import pots
from tests.ui.floor.looks import menu, moves, offered, sheet_says, trouble

TO_SHOWDOWN = "call; call; check; round-done; round-done; round-done"
FLOP = "call; call; check; board As 7d 2c"


@pytest.mark.parametrize(
    ("then", "taps", "procedure", "board"),
    [
        ("", ["Card exposed", "Seat 2"], "replace the card from the top of the deck", 0),
        (f"{FLOP}; board 9h", ["Board card too early"], "shuffle the early cards back", 3),
        (FLOP, ["Four-card flop"], "Mix the four cards face down", 0),
        (FLOP, ["No burn"], "Mix the three cards face down", 0),
        (f"{FLOP}; check", ["No burn"], "the cards stand", 3),
    ],
)
def test_a_slip_leaves_its_procedure_on_screen_and_the_hand_playable(screen, deal, then, taps, procedure, board):
    deal(3, then)
    trouble(screen, *taps)
    hand = screen.ui.table.hand
    assert (len(hand.board), hand.street, hand.phase) == (board, int(bool(then)), Phase.BETTING)
    screen.play("call")
    assert sheet_says(screen, procedure)
    assert offered(screen) <= {"Close", "Done", "Misdeal"}


def test_with_no_hand_only_standby_and_hold_apply(screen):
    screen.play("blinds 1 2; sit 1; sit 2")
    trouble(screen)
    assert offered(screen) == {"Close", "Standby", "Hold"}
    screen.tap("Hold")
    assert screen.sees("No hand has been dealt")


def test_the_all_in_helper_gives_one_instruction_at_a_time(screen, deal, spoken):
    deal(7, "lost-track", blinds="200 400")
    screen.tap("Side pots", "2", "00", "Folded")
    screen.tap("Seat 2", "1", "3", "00", "Seat 5", "4", "000", "Seat 7", "9", "000")
    spoken.clear()
    screen.tap("Make the pots")
    assert [pot.seats for pot in pots(screen.ui.table.hand)] == [(2, 5, 7), (5, 7)]
    assert len(spoken) == 1
    screen.tap("Next step", "Next step", "Next step", "Done")
    assert spoken == [
        "Main pot: thirteen hundred each from seats 2, 5 and 7, with the folded chips.",
        "Side pot: twenty-seven hundred each from seats 5 and 7.",
        "Seat 7 keeps the rest.",
        "Cards up, please.",
    ]


def test_a_heads_up_all_in_makes_one_pot(screen, deal):
    deal(3, "lost-track")
    trouble(screen, "All-in helper", "9", "00", "All in")
    assert "Make the pots" not in screen.labels()
    screen.tap("Seat 3", "Covers", "Make the pots")
    assert sheet_says(screen, "One pot: 900 each from seats 1 and 3.")


def test_side_pots_of_a_followed_hand_are_given_step_by_step(screen, deal):
    deal([300, 800, 5000], "all-in; call; call")
    trouble(screen, "Making the pots")
    assert sheet_says(screen, "Side pot: 500 each from seats 2 and 3.")


def test_an_open_menu_follows_the_hand(screen, deal):
    deal(4)
    menu(screen, 3)
    screen.play("3 fold")
    assert "Fold" not in offered(screen)
    assert "Still in" in offered(screen)


def test_an_amount_entered_three_actions_ago_is_mended_in_three_taps(screen, deal, spoken):
    deal(7, "raise 800; call; call; call")
    screen.tap("Earlier", "Seat 3 raises to 800", "600")
    assert screen.taps == 3
    assert moves(screen) == [(3, "raise", 600), (4, "call", 600), (5, "call", 600), (6, "call", 600)]
    assert sum(line.startswith("Correction") for line in spoken) == 1
    screen.tap("Earlier", "Seat 3 raises to 600")
    assert sheet_says(screen, "First entered as: Seat 3 raises to 800.")


def test_the_last_hands_winner_is_changed_while_the_next_is_dealt(screen, deal):
    deal([1000] * 3, f"{TO_SHOWDOWN}; award 1")
    screen.tap("Earlier", "The dealer gives", "Another winner", "Seat 2", "Seat 3")
    screen.play("deal")
    assert sheet_says(screen, "Split pot, seats 2 and 3.")
    screen.tap("Award")
    assert [player.starting_stack // 100 for _, player in sorted(screen.ui.table.hand.players.items())] == [
        800,
        1100,
        1100,
    ]
