from contextlib import closing

import pytest

from dealerassist.camera.simulated import SimulatedFelt
from dealerassist.formats.deck import deck_csv
from dealerassist.health import Light
from dealerassist.poker.cards import parse_card
from dealerassist.shoe.deck_tools import PACK_ORDER
from dealerassist.shoe.decks import read_deck
from dealerassist.shoe.ports import Port
from dealerassist.ui.shoe import page as shoe_page
from dealerassist.ui.shoe.page import ShoePage
from tests.shoe.readers import DEVICES, Bench
from tests.shoe.table import DECKS, GHOST, UIDS

RED, BLUE = DECKS.values()


def run(screen, *commands):
    for command in commands:
        reply = screen.ui.evening.run(command)
        assert reply.error is None, command
    screen.ui.refresh()


def pass_cards(screen, cards, deck="Red"):
    run(screen, *(f"tag {UIDS[deck][card]}" for card in cards for _ in range(2)))


def open_shoe(screen, *decks):
    shoe = screen.ui.devices.shoe
    for deck in decks:
        shoe.add(deck)
    screen.open(ShoePage(screen.ui))
    return shoe


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    return folder


def test_a_reader_is_chosen_from_the_list_and_no_other_port_is_touched(screen, tmp_path, monkeypatch):
    with (
        closing(Bench(DEVICES["pn532"](), tmp_path / "a")) as reader,
        closing(Bench(DEVICES["pn532"](), tmp_path / "b")) as other,
    ):
        listed = [Port(other.port, "Label printer"), Port(reader.port, "USB Serial")]
        monkeypatch.setattr(shoe_page, "list_ports", lambda: listed)
        open_shoe(screen)
        screen.screenshot("shoe-off")
        screen.tap("Choose the reader")
        screen.screenshot("shoe-readers")
        screen.tap("USB Serial")
        screen.wait_for("Sealed shoe. PN532 reader ready.")
        reader.present(GHOST + "0000")
        screen.wait_for("Reads so far: 1")
        screen.tap("Blind")
        assert (screen.sees("Blind shoe."), other.received) == (True, b"")


def test_guided_registration_shows_and_says_each_card_and_saves_as_it_goes(screen, monkeypatch):
    said = []
    monkeypatch.setattr(screen.ui.voice, "say", said.extend)
    shoe = open_shoe(screen)
    screen.tap("Register a deck")
    assert screen.sees("Ace of spades")
    pass_cards(screen, PACK_ORDER[:16])
    run(screen, f"tag {GHOST}")
    assert screen.sees("Four of hearts")
    assert said[-1].spoken == "Four of hearts."
    screen.screenshot("shoe-register")
    screen.tap("Redo the last", "Done", "Deck 1")
    screen.screenshot("shoe-deck")
    screen.tap("Register 37 more")
    pass_cards(screen, PACK_ORDER[15:])
    assert screen.sees("All registered")
    assert shoe.rack.named("Deck 1").cards == RED.cards


def test_the_camera_registers_cards_in_any_order(launch):
    felt = SimulatedFelt()
    screen = launch(camera=felt.camera())
    shoe, card = open_shoe(screen), parse_card("Qh")
    screen.wait_for(lambda: screen.ui.devices.camera.health.light is not Light.OFF)
    screen.tap("Register a deck", "Any order")
    felt.lay_board([card])
    screen.wait_for("Queen of hearts")
    pass_cards(screen, [card])
    screen.screenshot("shoe-register-camera")
    assert shoe.rack.named("Deck 1").cards == {UIDS["Red"][card]: card}


def test_one_card_is_replaced(screen):
    shoe = open_shoe(screen, RED, BLUE)
    screen.tap("Red", "Replace a card")
    screen.cards("7d")
    run(screen, "tag 04CC0001", "tag 04CC0001")
    assert shoe.rack.named("Red") == RED.retagged(parse_card("7d"), "04CC0001")


def test_a_check_names_missing_and_foreign_cards_and_starts_no_hand(screen):
    run(screen, "blinds 50 100", "sit 1", "sit 2", "deal", "fold")
    open_shoe(screen, RED, BLUE)
    screen.tap("Red", "Check the deck")
    pass_cards(screen, [card for card in PACK_ORDER if str(card) not in ("7d", "Kc")])
    pass_cards(screen, [parse_card("7d")], "Blue")
    screen.screenshot("shoe-check")
    assert screen.sees("Missing: 7♦ K♣")
    assert screen.sees("Take out the seven of diamonds of Blue.")
    assert screen.ui.table.hand_number == 1


def test_a_deck_is_imported_renamed_exported_and_deleted(screen, home):
    (home / "red.csv").write_text(deck_csv(RED.cards))
    (home / "bad.csv").write_text("uid,card\n4.1E+12,As\n")
    shoe = open_shoe(screen)
    screen.tap("Import CSV", "bad.csv")
    assert screen.sees("row 2")
    screen.ui.stage.notice.close()
    screen.tap("Import CSV", "red.csv", "red", "Rename", "Clear")
    screen.press("=Sun/day", "enter")
    screen.tap("Export CSV", "Save here")
    assert read_deck(home / "-Sun-day.csv").cards == RED.cards
    screen.ui.stage.notice.close()
    screen.tap("Delete", "Delete the deck")
    assert shoe.rack.decks == ()


def test_the_deck_tools_and_the_mode_are_locked_during_a_hand(screen):
    open_shoe(screen, RED, BLUE).choose_reader("keyboard")
    screen.ui.page.rebuild()
    screen.screenshot("shoe")
    run(screen, "blinds 50 100", "sit 1", "sit 2", "deal")
    assert {"Red", "Blind", "Register a deck", "Import CSV"}.isdisjoint(screen.labels())
    screen.resize(1024, 600)
    screen.screenshot("shoe-locked")


def test_a_keyboard_reader_deals_and_none_of_its_keys_reach_the_screen(screen, monkeypatch):
    shoe = open_shoe(screen, RED)
    screen.tap("Choose the reader", "Keyboard reader")
    run(screen, "blinds 50 100", "sit 1", "sit 2", "button 2", "deal")
    monkeypatch.setattr(screen.ui.page, "press", pytest.fail)
    monkeypatch.setattr("dealerassist.shoe.wedge._STALE", 60)
    for card in PACK_ORDER[:4]:
        screen.press(UIDS["Red"][card].lower(), "enter")
    screen.wait_for(lambda: shoe.follower.reads == 4)
    run(screen, "call", *["check"] * 7, "show 1")
    assert screen.ui.table.hand.players[1].shown == PACK_ORDER[:4:2]


@pytest.mark.parametrize("size", [(1280, 800), (800, 1280)])
def test_the_antennas_light_goes_out_when_the_dealer_has_moved_it(screen, size):
    screen.resize(*size)
    shoe = open_shoe(screen, RED, BLUE)
    shoe.choose_reader("keyboard")
    run(screen, "blinds 50 100", "sit 1", "sit 2", "deal")
    for one_too_many in (PACK_ORDER[:5], PACK_ORDER[5:10], PACK_ORDER[10:13]):
        pass_cards(screen, one_too_many)
        run(screen, "call", "call")
    run(screen, "fold")
    screen.open(ShoePage(screen.ui))
    screen.screenshot(f"shoe-antenna-{size[0]}")
    assert screen.sees("The antenna looks misplaced")
    screen.tap("I have moved it")
    assert shoe.health.light is Light.READY
