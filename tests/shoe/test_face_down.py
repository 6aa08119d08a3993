"""The shoe's cards stay face down until the dealer says otherwise, and a folded hand stays shut."""

import pytest

from dealerassist.health import Light
from dealerassist.poker.cards import DECK, parse_cards
from dealerassist.shoe.shoe import Shoe
from dealerassist.table.entries import Origin, Proceed
from tests.shoe.hands import BOARD, FLOP, HOLE, NEXT, RIVER, TURN, dealt, play


def ever_on_the_board(table):
    return {card for reply in table.replies if reply.table.hand for card in reply.table.hand.board_cards}


def face_down_to_the_showdown():
    table = play(dealt())
    for street in (FLOP, TURN, RIVER):
        table.draw(street)
        table.bet()
    return table


@pytest.mark.parametrize(
    "late",
    ["fold", "check; fold", "bet 100; fold", "round-done", "stack 1 500", "award 1 stands", "deal anyway", "void"]
    + [f"round-done; round-done; round-done; {last}" for last in ("award 1", "muck 1", "show 1", "show 1 Qd Qc")],
)
def test_the_next_deal_never_becomes_the_board_when_the_dealer_catches_up(late):
    table = play(dealt("As Ks Ah Kh", players=2))
    table.draw("5s 6s 5h 6h")
    table.do(*late.split("; "))
    assert not ever_on_the_board(table)


@pytest.mark.parametrize("word", ["proceed", "show 2", "show 2 Ks Kh"])
def test_the_board_waits_for_a_tap_or_the_first_hand_shown(word):
    table = face_down_to_the_showdown()
    assert (ever_on_the_board(table), table.evening.prompts()[0].face_down) == (set(), (5,))
    table.do(word)
    assert table.board == BOARD


def test_no_device_can_give_the_word():
    table = face_down_to_the_showdown()
    table.evening.enter(Proceed(), Origin.SENSED, "camera")
    assert (table.board, table.evening.prompts()[0].face_down) == ("", (5,))


def test_a_typed_hand_cannot_be_used_to_fish_for_a_face_down_card():
    table = face_down_to_the_showdown()
    table.do("show 2 Td Kh")
    assert table.board == "7d 8d 9d"


def test_one_ghost_anywhere_shows_no_hidden_card():
    """The ghost is any card of the hand, or one left in the shoe, read before any card that is drawn."""
    order = DECK[:12]
    for at in range(12):
        for ghost in DECK[at:13]:
            table = dealt((), players=2)
            for first, last in ((0, 4), (4, 8), (8, 10), (10, 12)):
                table.draw([card for n in range(first, last) for card in (*[ghost] * (n == at), order[n])])
                table.do("call", "call")
            table.do("proceed")
            board = (*order[5:8], order[9], order[11])
            assert ever_on_the_board(table) <= set(board), (at, ghost)
            assert table.opened(1) in (None, f"{order[0]} {order[2]}"), (at, ghost)


def test_a_ghost_does_not_show_the_burn_when_an_entry_falls_inside_the_flop():
    table = play(dealt())
    table.draw("Jc 2c 7d 8d")
    table.do("check")
    table.draw("9d")
    assert play(table, TURN, RIVER).board == ""


def test_a_tag_read_out_of_order_is_a_question():
    table = play(dealt(), "9d 2c 7d 8d 9d")
    (question,) = table.evening.prompts()
    assert (table.board, question.wants_cards) == ("", True)
    assert question.text == "The shoe read a card out of order in the flop. Enter what is face up."


def test_a_hole_card_read_out_of_order_opens_no_hand_and_no_board():
    table = play(dealt("Qh As Ks Qs Ah Kh Qh"), FLOP, TURN, RIVER)
    assert (table.board, table.opened(1)) == ("", None)


def test_a_missed_hole_card_made_up_by_a_ghost_shows_when_the_ghost_is_drawn():
    assert play(dealt("As Ks 8d Ah Kh Qh"), FLOP, TURN, RIVER).opened(3) is None


def test_an_antenna_that_always_reads_the_waiting_card_shows_no_burn():
    table = play(dealt(f"{HOLE} 2c"), "7d 8d 9d 3c")
    table.do("board 7d 8d 9d")
    assert play(table, "Td 4c", "2h 5c").board == "7d 8d 9d"


def test_a_card_read_again_just_as_the_next_arrives_is_no_fault():
    table = dealt("")
    for cards in ("As", "Ks As", "Qs", "Ah Qs", "Kh", "Qh Kh"):
        table.seconds += 0.3
        table.draw(cards)
    assert play(table, FLOP, TURN, RIVER).opened(1) == "As Ah"


def test_the_light_names_a_misplaced_antenna_and_the_shoe_then_gives_up_no_card():
    shoe, table = Shoe("keyboard", None, (), None), dealt()
    shoe.follower = table.follower
    table.bet()
    for street in (f"Jc {FLOP}", f"Jd {TURN}", f"Jh {RIVER}"):
        assert shoe.health.light is Light.READY
        table.draw(street)
        table.bet()
    assert (shoe.health.light, "antenna" in shoe.health.summary) == (Light.FAULT, True)
    table.do("award 1")
    table.draw(NEXT)
    play(table, FLOP, TURN)
    assert table.board == ""
    table.draw(RIVER)
    table.bet()
    assert (table.opened(2), table.board) == (None, "")


@pytest.mark.parametrize("mend", ["still-in 3", "undo; call"])
def test_a_seat_that_has_folded_is_never_opened(mend):
    table = dealt()
    table.do("fold", *mend.split("; "))
    play(table, FLOP, TURN, RIVER)
    assert (3 in table.hand.live, table.opened(3), table.opened(1)) == (True, None, "As Ah")


def test_a_folded_hand_does_not_come_back_when_the_deal_is_undone():
    table = dealt()
    table.do("fold", "undo", "undo", "deal")
    assert play(table, FLOP, TURN, RIVER).opened(3) is None


def test_a_mucked_hand_stays_shut_after_an_undo():
    table = play(dealt(), FLOP, TURN, RIVER)
    table.do("muck 2", "undo")
    assert table.opened(2) is None


def draw_later(table, cards):
    table.seconds += 10
    table.draw(cards)


def test_the_shoe_moves_a_checked_round_on_and_leaves_its_cards_face_down():
    table = play(dealt())
    for street, cards in enumerate((FLOP, TURN, RIVER), start=1):
        draw_later(table, cards)
        assert (table.hand.street, table.hand.to_act) == (street, 1)
    assert (table.board, table.replies[-1].source) == ("", "shoe")
    assert table.turned_up() == BOARD


def test_the_shoe_moves_on_no_round_in_which_somebody_owes():
    table = play(dealt())
    table.draw(FLOP)
    table.do("bet 100")
    draw_later(table, TURN)
    assert table.hand.street == 1


def test_a_street_that_moved_the_round_on_can_be_ruled_too_early():
    table = play(dealt())
    table.draw(FLOP)
    table.do("check")
    draw_later(table, "3c 2h")
    table.do("early-board")
    assert (table.hand.street, table.hand.to_act) == (1, 2)
    assert play(table, "Td", RIVER).hand.board == parse_cards(BOARD)
