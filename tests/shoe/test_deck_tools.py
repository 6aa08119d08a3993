import random

import pytest

from dealerassist.poker.cards import parse_card, parse_cards
from dealerassist.poker.refusals import Refusal
from dealerassist.shoe.deck_tools import PACK_ORDER, Registration, TagCheck
from dealerassist.shoe.decks import Deck, Rack
from dealerassist.shoe.protocols.driver import SamePoll
from dealerassist.shoe.wedge import Wedge

RED = Deck("Red", {f"04AA00{n:02X}": card for n, card in enumerate(PACK_ORDER)})
BLUE = Deck("Blue", {f"04BB00{n:02X}": card for n, card in enumerate(PACK_ORDER)})
ACE, TWO = PACK_ORDER[:2]


def guide(work, *uids):
    for uid in uids:
        work.hear(uid, next(iter(work.waiting), None))


def test_repeats_ghosts_and_another_decks_cards_cannot_shift_the_order():
    chance, work = random.Random(4), Registration(Deck("Red", {}), PACK_ORDER, Rack([BLUE]))
    uids = list(RED.cards)
    for place, uid in enumerate(uids):
        ghost, earlier = chance.randbytes(4).hex().upper(), chance.choice(uids[: place or 1])
        guide(work, ghost, "00000000", "00000000", "04BB0001", "04BB0001", uid, earlier, *[uid] * chance.randint(1, 5))
    assert (work.deck, work.waiting) == (RED, [])


def test_two_new_cards_on_the_antenna_register_neither():
    work = Registration(Deck("Red", {}), PACK_ORDER, Rack())
    guide(work, *["04AA0000", SamePoll("04AA0001")] * 3)
    assert (work.deck.cards, work.advice) == ({}, "One card at a time, please.")


def test_skipping_going_back_and_accepting_one_read():
    work = Registration(Deck("Red", {}), [ACE, TWO], Rack())
    work.skip()
    guide(work, "04AA0000", "04AA0000")
    work.go_back()
    guide(work, "04AA0001")
    work.accept()
    assert (work.deck.cards, work.waiting) == ({"04AA0001": TWO}, [ACE])


def test_with_a_camera_the_order_is_free_and_a_tag_needs_its_card_in_view():
    work = Registration(Deck("Red", {}), PACK_ORDER, Rack())
    for uid, card in random.Random(5).sample(list(RED.cards.items()), 52):
        for seen in (None, None, *work.done[-1:] * 2, card, card):
            work.hear(uid, seen)
    assert work.deck == RED


def test_replacing_a_card_retires_its_old_tag():
    work = Registration(RED, [ACE], Rack([RED, BLUE]))
    guide(work, "04AA0001", "04AA0001")
    assert work.advice == "That card is already the two of spades."
    guide(work, "04CC0000", "04CC0000")
    assert (work.deck.cards["04CC0000"], "04AA0000" in work.deck.cards, len(work.deck.cards)) == (ACE, False, 52)


def test_a_check_names_missing_and_foreign_cards():
    check = TagCheck(RED, Rack([RED, BLUE]))
    for uid in [*list(RED.cards)[2:], "04AA0005", "04BB0000", "DEADBEEF", "00000000"]:
        check.hear(uid)
    assert check.missing == list(parse_cards("As 2s"))
    assert (check.foreign, check.unknown) == ({("Blue", ACE)}, {"DEADBEEF"})


def test_two_decks_cannot_share_a_tag():
    with pytest.raises(Refusal, match="already the ace of spades in Red"):
        Rack([RED, Deck("Blue", {"04AA0000": TWO})])


@pytest.mark.parametrize(
    ("registered", "read"),
    [
        ("61008EB2F9", "0009351929"),
        ("0009351929", "61008EB2F9"),
        ("61008EB2F9A4", "61008EB2F9"),
        ("9EB36E66", "666EB39E"),
    ],
)
def test_a_tag_registered_on_another_kind_of_reader_is_recognised_as_such(registered, read):
    rack = Rack([Deck("Red", {registered: parse_card("As")})])
    assert (rack.find(read), rack.knows_by_another_spelling(read)) == (None, True)
    assert not rack.knows_by_another_spelling("BC7DDFFDDF")


@pytest.mark.parametrize(
    ("typed", "uid"),
    [
        ("0009351929", "0009351929"),
        ('àààç"(&çéç', "0009351929"),
        ("9351929", "0009351929"),
        ("04a1b2c3", "04A1B2C3"),
        ("12", None),
    ],
)
def test_a_wedge_reads_what_is_typed_quickly(typed, uid):
    wedge = Wedge()
    wedge.press("7", 5.0)
    assert [wedge.press(key, 10.0) for key in [*typed, "enter"]][-1] == uid
