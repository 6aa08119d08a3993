"""Single hands as earlier releases stored them, which today's rules would play differently."""

import json
from contextlib import ExitStack, closing

import pytest

from dealerassist.evening.evening import Evening
from dealerassist.storage import database
from tests.script import play

NAMES = {1: "Ana", 2: "Ben", 3: "Cy"}
DEAL = {"type": "Deal"}
OVER = '{"title": "Hold\'em", "result": "Ana wins.", "lines": []}'


def act(seat, action, total=None):
    return {"type": "Act", "action": action, "seat": seat} | ({"total": total * 100} if total else {})


def correct(number, entry):
    return {"type": "Correct", "target": number, "entry": entry}


# Seat 3 is all in, uncounted, and the others check a bet of 500 down.
UNCOUNTED = [DEAL, act(3, "all-in"), act(1, "call"), act(2, "call"), act(1, "bet", 500), act(2, "call")]
UNCOUNTED += [{"type": "RoundDone"}] * 2


@pytest.fixture
def opened(tmp_path):
    """Opens a journal of three players and one hand. The hand's records are numbered from 11."""

    def row(first, number, opening, entries, outcome, format):
        records = [{"id": id, "entry": each} for id, each in enumerate(entries, first)]
        body = {"opening": opening, "records": records} | ({"format": format} if format > 1 else {})
        return first, 1, number, 0, records[-1]["id"], True, json.dumps(body), outcome

    def open_with(*entries, outcome=None, format=1, night=None):
        stakes = {"small_blind": 10_000, "big_blind": 20_000}
        set_up = [{"type": "SetStakes", "stakes": stakes}, {"type": "Button", "seat": 3}]
        set_up[1:1] = ({"type": "Sit", "seat": seat, "name": name} for seat, name in NAMES.items())
        opening = {"stakes": stakes, "next_button": 3}
        if format == 1:
            opening["accounts"] = [{"seat": seat, "name": name, "entries": 1} for seat, name in NAMES.items()]
        who = {seat: {"account": seat - 1} if format == 1 else {"player": str(seat)} for seat in NAMES}
        opening["seats"] = {seat: who[seat] | {"name": name, "stack": None} for seat, name in NAMES.items()}
        if format == 2:
            opening["guests"] = {seat: {"order": [str(seat)], "seat": seat} for seat in NAMES}
        pages = [row(1, 0, {}, set_up, None, format), row(11, 1, opening, entries, outcome, format)]
        with closing(database.connect(tmp_path / "journal.sqlite")) as connection:
            database.write(connection, pages, [("night 1", json.dumps(night))] if night else [])
        return restart()

    def restart():
        running.close()
        dealer = play("repeat", running.enter_context(closing(Evening(tmp_path))))
        assert dealer.evening.new_warnings() == []
        dealer.restart = restart
        return dealer

    with ExitStack() as running:
        yield open_with


def misfits(dealer):
    return [each for each in dealer.prompts if each.startswith("No longer fits")]


def test_what_format_1_paid_after_an_uncounted_all_in_stays_paid(opened):
    """It made one pot of the whole hand, and put the loser out: perhaps to end the tournament."""
    dealer = opened(*UNCOUNTED, {"type": "Award", "seats": [1]}, outcome=OVER)
    assert (dealer["phase"], dealer["stacks"]["3"], list(dealer["won"]), misfits(dealer)) == ("over", 0, ["1"], [])


@pytest.mark.parametrize("ending", ["Muck", "Kill"])
def test_an_uncounted_all_in_whose_hand_died_is_still_out(opened, ending):
    hand = DEAL, act(3, "all-in"), act(1, "call"), act(2, "fold"), {"type": ending, "seat": 3}
    assert opened(*hand, outcome=OVER).standings["Cy"].place == 3


def test_an_add_on_that_format_1_sold_to_a_seat_with_no_chips_stays_sold(opened):
    hand = DEAL, act(3, "all-in", 500), act(1, "call"), act(2, "fold"), {"type": "Award", "seats": [1]}
    dealer = opened(*hand, {"type": "Buy", "seat": 3, "purchase": "add-on", "chips": 70_000}, outcome=OVER)
    assert (dealer["stacks"]["3"], misfits(dealer)) == (700, [])


@pytest.mark.parametrize("format", [1, 2])
@pytest.mark.parametrize(
    "entry",
    [{"type": "Leave", "seat": 2, "out": True, "by": [2]}, correct(99, None)],
    ids=["an out", "a correction"],
)
def test_an_entry_that_no_longer_fits_is_pointed_out_until_its_hand_is_out_of_reach(opened, entry, format):
    dealer = opened(DEAL, act(3, "fold"), act(1, "fold"), entry, outcome=OVER, format=format)
    assert len(misfits(dealer)) == len(misfits(dealer("deal"))) == len(misfits(dealer.restart())) == 1


@pytest.mark.parametrize("format", [1, 2])
@pytest.mark.parametrize(
    "entries",
    [
        (act(3, "fold"), act(1, "fold")),
        (act(3, "raise", 201), act(1, "fold"), act(2, "fold")),
        (act(3, "all-in", 500), act(1, "call"), act(2, "fold"), {"type": "Award", "seats": [1]}),
    ],
    ids=["folded round", "a raise that is now too small", "awarded"],
)
def test_a_hand_that_was_open_never_ends_in_silence(opened, entries, format):
    """The row has no outcome, so for the release that stored it these entries left the hand open."""
    for dealer in (first := opened(DEAL, *entries, format=format), first("blinds 200 400").restart()):
        assert (dealer["phase"] != "over", dealer["won"], len(misfits(dealer))) == (True, {}, 1)


def test_undo_and_redo_pass_under_format_1s_plan_and_leave_it_standing(opened):
    structure = {"periods": [{"type": "level", "small": 10_000, "big": 20_000, "minutes": 15}]}
    plan = {"title": "Old", "structure": structure, "stack": 500_000, "seats": NAMES, "prices": {"buy_in": 2_000}}
    night = {"tournament": plan, "elsewhere": {"entries": 7, "tables": [7]}}
    dealer = opened(DEAL, act(3, "raise", 600), act(1, "call"), night=night)
    assert (dealer("undo; undo")["to_act"], dealer.books.pool, dealer.books.left) == (3, 20_000, 10)
    dealer = dealer.restart()("redo; redo")
    assert (dealer["to_act"], dealer["to_call"], dealer.books.pool) == (2, 400, 20_000)
    assert dealer("undo; undo; undo").hand is None
