"""The shoe as a whole: what it remembers, what it refuses, and cards arriving over its real link."""

import socket
from contextlib import closing

import pytest

from dealerassist.evening.devices import DeviceOptions
from dealerassist.evening.evening import Evening
from dealerassist.formats.deck import deck_csv
from dealerassist.health import Light
from dealerassist.poker.cards import parse_cards
from dealerassist.poker.refusals import Refusal
from dealerassist.shoe import ports
from dealerassist.shoe.decks import Deck
from dealerassist.shoe.shoe import Shoe
from dealerassist.shoe.simulated import SimulatedShoe
from tests.shoe.readers import DEVICES, Bench, wait_for
from tests.shoe.table import DECKS

RED, BLUE = DECKS.values()
SET_UP = ("blinds 50 100", "sit 1", "sit 2", "button 2", "deal")


def run(evening, *commands):
    for command in commands:
        assert evening.run(command).error is None, command


def wait_for_reads(evening, count):
    wait_for(lambda: evening.tell() is not None and evening.devices.shoe.follower.reads >= count)


def test_the_reader_the_mode_and_the_decks_are_remembered(tmp_path):
    with closing(Bench(DEVICES["pn532"](), tmp_path / "reader")) as bench:
        with closing(Shoe(bench.port, None, (), tmp_path)) as shoe:
            shoe.start(print)
            wait_for(lambda: shoe.health.remedy == "Register or import a deck.")
            shoe.add(RED)
            shoe.choose_mode(blind=True)
        with closing(Shoe(None, None, (), tmp_path)) as shoe:
            assert (shoe.reader.protocol, shoe.rack.decks) == ("pn532", (RED,))
            shoe.start(print)
            wait_for(lambda: shoe.health.summary == "Blind shoe. PN532 reader ready.")
            shoe.choose_reader(None)
    assert Shoe(None, None, (), tmp_path).health.light is Light.OFF


def test_a_deck_file_serves_for_one_run_and_outranks_its_stored_twin(tmp_path):
    Shoe(None, None, (), tmp_path).add(RED)
    (tmp_path / "mended.csv").write_text(deck_csv(RED.retagged(parse_cards("As")[0], "04CC0001").cards))
    shoe = Shoe(None, None, [tmp_path / "mended.csv"] * 2, tmp_path)
    shoe.add(BLUE)
    assert [deck.name for deck in shoe.rack.decks] == ["Blue", "mended"]
    assert Shoe(None, None, (), tmp_path).rack.decks == (RED, BLUE)


def test_two_deck_files_may_have_one_name(tmp_path):
    for deck in (RED, BLUE):
        (tmp_path / deck.name).mkdir()
        (tmp_path / deck.name / "deck.csv").write_text(deck_csv(deck.cards))
    shoe = Shoe(None, None, [tmp_path / "Red" / "deck.csv", tmp_path / "Blue" / "deck.csv"], None)
    assert shoe.rack.decks == (Deck("deck", RED.cards), Deck("deck 2", BLUE.cards))


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\x00", b'{"format":1,"decks":{"A":{"zz":"As"}}}', b'{"format":1,"reader":{"port":"x","protocol":"y"}}'],
)
def test_damaged_settings_are_set_aside(tmp_path, content):
    (tmp_path / "shoe.json").write_bytes(content)
    assert "damaged" in Shoe(None, None, (), tmp_path).health.remedy
    assert (tmp_path / "shoe-damaged.json").read_bytes() == content


def test_a_newer_versions_settings_are_left_alone(tmp_path):
    (tmp_path / "shoe.json").write_text('{"format": 2, "decks": []}')
    shoe = Shoe(None, None, (), tmp_path)
    shoe.add(RED)
    assert ("newer" in shoe.trouble, (tmp_path / "shoe.json").read_text()) == (True, '{"format": 2, "decks": []}')


def test_a_deck_that_cannot_be_saved_still_works_tonight(tmp_path):
    shoe = Shoe(None, None, (), tmp_path / "data")
    (tmp_path / "data").write_text("in the way")
    shoe.add(RED)
    assert (shoe.rack.decks, "cannot be saved" in shoe.trouble) == ((RED,), True)


@pytest.mark.parametrize(("port", "protocol"), [("", None), ("carrier-pigeon://loft", None), ("COM3", "nfc")])
def test_unusable_arguments_are_refused(port, protocol):
    with pytest.raises(Refusal):
        Shoe(port, protocol, (), None)


def test_decks_and_mode_are_locked_during_a_hand():
    with Evening(None, DeviceOptions()) as evening:
        run(evening, *SET_UP)
        evening.devices.shoe.follower.tool = pytest.fail
        run(evening, "tag 04A1B2C3")
        for change in (
            lambda: evening.devices.shoe.add(RED),
            lambda: evening.devices.shoe.discard("Red"),
            lambda: evening.devices.shoe.choose_mode(blind=True),
        ):
            with pytest.raises(Refusal, match="locked"):
                change()


def test_a_deck_registered_on_another_kind_of_reader_is_explained():
    with Evening(None, DeviceOptions()) as evening:
        evening.devices.shoe.add(Deck("Old", {"0009351929": parse_cards("As")[0]}))
        run(evening, "tag 61008EB2F9")
        assert "another kind of reader" in evening.prompts()[0].text


def test_the_simulated_shoe_deals_a_hand_across_an_unplug_with_no_network(monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    with closing(SimulatedShoe()) as reader, Evening(None, DeviceOptions(shoe=reader.shoe())) as evening:
        run(evening, *SET_UP)
        reader.draw(parse_cards("As Ks Ah Kh"))
        wait_for_reads(evening, 8)
        run(evening, "call", "check")
        unplugged, reader._port = reader._port, ports.open_port("loop://", 115200)
        unplugged.close()
        reader.draw(parse_cards("2c 7d 8d 9d"))
        wait_for_reads(evening, 16)
        assert "may have missed cards" in evening.prompts()[-1].text
        run(evening, *["check"] * 6, "proceed", "show 1")
        hand = evening.table.hand
        assert (hand.board, hand.players[1].shown) == (parse_cards("7d 8d 9d"), parse_cards("As Ah"))


@pytest.mark.parametrize("protocol", DEVICES)
def test_each_reader_deals_through_blinks_repeats_ghosts_and_a_stacked_flop(tmp_path, protocol):
    device = DEVICES[protocol]()
    deck = Deck("Red", {device.uid(n): card for n, card in enumerate(parse_cards("As Ks Ah Kh 2c 7d 8d 9d"))})
    (tmp_path / "red.csv").write_text(deck_csv(deck.cards))
    a, b, c, d, burn, first, _, third = deck.cards
    with closing(Bench(device, tmp_path / "reader")) as bench:
        device.baud = 115200 if protocol == "text-lines" else device.baud
        with Evening(None, DeviceOptions(shoe=bench.port, protocol=protocol, decks=[tmp_path / "red.csv"])) as evening:
            wait_for(lambda: evening.devices.shoe.health.light is Light.READY)
            run(evening, *SET_UP)
            bench.present(a, [], a, [], a, b, a, b, "0" * len(a), c, d)
            wait_for_reads(evening, 9)
            run(evening, "call", "check")
            bench.present(burn, first, third)
            wait_for_reads(evening, 12)
            run(evening, "check")
            assert (evening.table.hand.board, evening.prompts()[0].wants_cards) == ((), True)
            run(evening, *["check"] * 5, "show 2")
            assert evening.table.hand.players[2].shown == parse_cards("Ks Kh")


def test_a_port_that_would_copy_the_tags_to_a_file_is_refused_before_it_touches_the_file(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(Refusal, match="hidden card"):
        Shoe(None, None, (), None).choose_reader(f"SPY://{tmp_path / 'reader'}?file={tmp_path / 'notes.txt'}")
    assert (tmp_path / "notes.txt").read_text() == "mine"
