"""The shoe as the dealer meets it on the table screen."""

from contextlib import closing

from dealerassist.evening import script
from dealerassist.poker.cards import parse_cards
from dealerassist.shoe.simulated import SimulatedShoe
from tests.shoe.table import DECKS, UIDS

SET_UP = "blinds 50 100; sit 1 1000; sit 2 1000; sit 3 1000; button 3; deal"


def with_shoe(screen):
    screen.ui.home()
    screen.ui.devices.shoe.add(DECKS["Red"])
    screen.ui.devices.shoe.choose_reader("keyboard")
    return screen


def draw(screen, cards):
    """What the screen says after each card."""
    seen = []
    for card in parse_cards(cards):
        screen.ui.tell(script.run(screen.ui.evening, f"tag {UIDS['Red'][card]}"))
        seen.append(screen.texts())
    return seen


def test_swapping_hidden_cards_changes_nothing_on_the_screen(launch, tmp_path):
    def hand(name, folded, mucked, burns):
        screen = with_shoe(launch(tmp_path / name))
        screen.play(SET_UP)
        seen = draw(screen, f"As {mucked[:2]} {folded[:2]} Ah {mucked[2:]} {folded[2:]}")
        screen.play("fold; call; check")
        for burn, cards in zip(burns.split(), ("7d 8d 9d", "Td", "2h"), strict=True):
            seen += draw(screen, f"{burn} {cards}")
            screen.play("check; check")
        screen.play("show 1")
        assert screen.sees("A♥")
        return [*seen, screen.texts(), screen.labels()]

    assert hand("first", "QsQh", "KsKh", "2c 3c 4c") == hand("second", "2cJd", "3c6d", "Ks Qh Ad")


def test_a_run_out_takes_one_tap(screen):
    with_shoe(screen).play(SET_UP)
    draw(screen, "As Ks Qs Ah Kh Qh")
    screen.play("all-in; call; call; show 1; show 2; show 3")
    draw(screen, "2c 7d 8d 9d 3c Td 4c 2h")
    screen.screenshot("shoe-run-out")
    screen.tap("Turn it up")
    assert screen.ui.table.hand.board == parse_cards("7d 8d 9d Td 2h")
    assert screen.sees("Sealed")


def test_a_street_lies_face_down_while_the_betting_goes_on_and_a_tap_asks_for_its_cards(screen):
    with_shoe(screen).play(SET_UP)
    draw(screen, "As Ks Qs Ah Kh Qh")
    screen.play("call; call; check")
    draw(screen, "2c 7d 8d 9d")
    screen.tap("Check")
    screen.screenshot("shoe-face-down")
    assert (screen.ui.table.hand.board, "Turn it up" in screen.labels()) == ((), False)
    screen.tap("Board")
    screen.cards("7d 8d 9d")
    assert screen.ui.table.hand.board == parse_cards("7d 8d 9d")


def test_after_a_rabbit_hunt_one_tap_starts_the_hand_afresh(screen):
    with_shoe(screen).play(f"{SET_UP}; fold; fold")
    draw(screen, "2c 7d 8d 9d 3c Td 4c 2h")
    screen.screenshot("shoe-rabbit-hunt")
    screen.tap("Start it afresh")
    assert (screen.ui.table.hand_number, screen.ui.table.hand.button, screen.ui.evening.prompts()) == (2, 1, ())


def test_a_short_flop_is_asked_for(screen):
    with_shoe(screen).play(SET_UP)
    draw(screen, "As Ks Qs Ah Kh Qh")
    screen.play("call; call; check")
    draw(screen, "2c 7d 9d")
    screen.tap("Check")
    screen.screenshot("shoe-short-flop")
    screen.tap("Enter cards")
    screen.cards("7d 8d 9d")
    assert not screen.sees("The shoe read")
    assert screen.ui.table.hand.board == parse_cards("7d 8d 9d")


def test_in_stud_the_dealer_taps_who_is_first_and_the_up_cards_wait_for_the_showdown(screen):
    with_shoe(screen).play(f"game stud; {SET_UP}")
    draw(screen, "As Ks Qs Ah Kh Qh 9c 2c Tc")
    assert "Turn them up" not in screen.labels()
    screen.play("first 2; all-in; call; fold")
    screen.tap("Turn them up")
    assert set(screen.ui.table.hand.public_cards) == set(parse_cards("2c Tc"))


def test_reads_from_the_port_bring_up_the_offer_with_no_tap(launch):
    with closing(SimulatedShoe()) as reader:
        screen = launch(shoe=reader.shoe())
        screen.ui.home()
        screen.play(SET_UP)
        reader.draw(parse_cards("As Ks Qs Ah Kh Qh"))
        screen.wait_for(lambda: screen.ui.devices.shoe.follower.reads == 12)
        screen.play("all-in; call; call")
        reader.draw(parse_cards("2c 7d 8d 9d"))
        screen.wait_for(lambda: "Turn it up" in screen.labels())
        screen.tap("Turn it up")
        assert screen.ui.table.hand.board == parse_cards("7d 8d 9d")
