"""A hand of every game, by touches alone."""

import pytest

from dealerassist.poker import showdown
from dealerassist.poker.games import GAMES
from dealerassist.poker.hand import Phase
from dealerassist.poker.money import to_chips

# Each game's board, its three hands in seat order, and who takes what of the pot.
HANDS = {
    "holdem": ("Kc 8d 3s 8c 2h", ("Kh Qh", "Kd Jd", "4c 4d"), {1: 1}),
    "omaha": ("Ah Kh 7h 2h 9c", ("Qh 3c 4d 5s", "As Ad 6c 6d", "Jh 3h Tc Td"), {3: 1}),
    "omaha8": ("2c 5d 8h Kd Qs", ("As 3s Jc Tc", "Kc Kh 9d 9s", "Ad 4d Qc Jd"), {1: 0.5, 2: 0.5}),
    "omaha5": ("Ah Kh 7h 2h 9c", ("Qh 3c 4d 5s 8d", "As Ad 6c 6d 8s", "Jh 3h Tc Td 8c"), {3: 1}),
    "bigo": ("2c 5d 8h Kd Qs", ("As 3s Jc Tc 9h", "Kc Kh 9d 9s Th", "Ad 4d Qc Jd Td"), {1: 0.5, 2: 0.5}),
    "pineapple": ("Kc 8d 3s 8c 2h", ("Kh Qh", "Kd Jd", "4c 4d"), {1: 1}),
    "crazypineapple": ("Kc 8d 3s 8c 2h", ("Kh Qh", "Kd Jd", "3c 3d"), {3: 1}),
    "shortdeck": ("Ah 9h 6h 6c Ks", ("Th 7h", "Ac Ad", "Qc Jd"), {1: 1}),
    "stud": ("", ("2c 9d 9h Ks 9c 4d 5s", "Ac Qd 7s 3h Ad Qs 8c", "Jh 6c Td 5h Jd 2s 3d"), {1: 1}),
    "stud8": ("", ("2c 3d 5h 7s Ah Kd Qd", "Kc Ks 9d 9h Kh 4c Jd", "Jh 6c Td 8h Js 2s Qc"), {1: 0.5, 2: 0.5}),
    "razz": ("", ("Kc 3d 5h 7s Ah 2d Qd", "4c 6s 9d 9h 8h 2c Jd", "Jh 6c Td 8d Js 2s Qc"), {1: 1}),
    "draw": ("", ("Ac Ad 7s 7h 2c", "Kc Kd Ks 4h 3c", "Qc Jd 9s 5h 2d"), {2: 1}),
    "27single": ("", ("7c 5d 4s 3h 2c", "8c 6d 4h 3s 2d", "Ac 5s 4d 3d 2h"), {1: 1}),
    "27triple": ("", ("9c 5d 4s 3h 2c", "8c 6d 4h 3s 2d", "6c 5s 4d 3d 2h"), {2: 1}),
    "badugi": ("", ("Ac 2d 3h 4h", "Kc Qd Jh 9s", "2c 3c 5d 6s"), {2: 1}),
}


@pytest.mark.parametrize("game", GAMES)
def test_a_hand_of_each_game(screen, game):
    board, hands, shares = HANDS[game]
    board, hands = board.split(), {seat: cards.split() for seat, cards in enumerate(hands, start=1)}
    screen.play(f"game {game}; limit {GAMES[game].usual_limit.value}; blinds 100 200; sit 1; sit 2; sit 3; button 3")
    assert screen.sees(GAMES[game].title)
    screen.tap("Deal")

    while (hand := screen.ui.table.hand).in_play:
        if hand.phase is Phase.DRAWING:
            screen.tap("Draw 2")
            assert screen.sees("draws 2")
            screen.tap("Stand pat", "Draw 1")
        elif hand.phase is Phase.OPENING:
            screen.tap("Up-cards")
            screen.cards(" ".join(cards[hand.street] for cards in hands.values()))
        elif len(hand.board) < hand.board_due:
            screen.tap("Board")
            screen.cards(" ".join(board[len(hand.board) : hand.board_due]))
        elif hand.street == len(hand.game.streets) - 1 and not hand.round.level:
            screen.tap("Bet", *([] if hand.terms.limit.value == "fixed" else ["400"]))
            screen.screenshot(f"{game}-betting")
        else:
            screen.tap(f"Seat {hand.to_act}")

    screen.tap("Show")
    for seat in showdown.order(hand):
        assert screen.sees(f"Seat {seat} shows")
        screen.cards(" ".join(hands[seat][len(hand.players[seat].up) :]))
    screen.screenshot(f"{game}-showdown")
    assert not screen.ui.table.hand.won
    screen.tap("Confirm")
    pot = to_chips(1500 if GAMES[game].is_stud else 1800)
    assert screen.ui.table.hand.won == {seat: pot * share for seat, share in shares.items()}


def test_stud_with_no_up_cards_known(screen):
    screen.play("game stud; limit fixed; blinds 100 200; sit 1; sit 2; sit 3; deal")
    assert screen.sees("Who brings it in?")
    screen.tap("Seat 2")
    assert "Fold" not in screen.labels()
    screen.tap("Bring in", "Complete", "Call", "Fold")
    assert screen.sees("Who is first?")
    screen.tap("200", "Seat 3")
    assert screen.ui.table.hand.to_act == 1


def test_pot_is_worked_out_for_the_seat_that_says_it(screen):
    screen.play("game omaha; limit pot; blinds 100 200; sit 1; sit 2; sit 3; sit 4; button 4; deal")
    assert {"MAXIMUM", "700"} <= set(screen.texts())
    screen.tap("Pot", "Seat 1")
    assert screen.ui.table.hand.players[1].bet == to_chips(600)
    screen.tap("Raise", "Pot")
    assert screen.ui.table.hand.players[2].bet == to_chips(1800)


def test_the_dealer_names_both_halves_of_a_split_pot(screen):
    screen.play("game omaha8; limit pot; blinds 100 200; sit 1; sit 2; sit 3; button 3; deal; call; call; check")
    screen.tap(*["Round done"] * 3, "Seat 1", "Low half", "Seat 1", "Seat 2")
    assert screen.sees("HIGH AND LOW")
    screen.tap("Award")
    assert screen.ui.table.hand.won == {1: to_chips(450), 2: to_chips(150)}
    screen.tap("Pay step by step")
    assert screen.sees("Seat 1 takes 450. Seat 2 takes 150.")


def test_a_change_of_game_brings_up_how_to_deal_it(screen):
    screen.play("blinds 100 200; sit 1; sit 2; mix horse; deal; fold; deal; fold")
    assert screen.sees("Omaha hi-lo")
    assert screen.sees("Exactly two hole cards")
    screen.tap("Menu", "How to deal")
    screen.screenshot("reminder")
    assert screen.sees("eight or under")
