import pytest

from dealerassist.announce import rulebook
from tests.script import seated

STACKS = (5000, 5000, 5000, 700)
TO_SHOWDOWN = "call; call; call; check; round-done; round-done; round-done"


@pytest.mark.parametrize(
    ("commands", "rule"),
    [
        ("raise 600", "so to 400 or more (TDA 45)"),
        ("raise 600; 1 raise 2000", "so to 1,000 or more (TDA 45)"),
        ("raise 300 stands", "(TDA 54)"),
        ("raise 600; all-in", "less than a full raise does not by itself reopen"),
        ("fold; all-in", "so to 400 or more"),
        ("raise 900; call", "can win only what that matches"),
        ("chips 1000", "one chip put out in silence is a call (TDA 46)"),
        ("early 1 call", "(TDA 55)"),
        ("clock", "(TDA 31)"),
        ("misdeal", "same button"),
        (f"{TO_SHOWDOWN}; award 2 stands", "(TDA 1)"),
    ],
)
def test_an_entry_is_given_the_rule_behind_it(commands, rule):
    assert rule in rulebook.rule_for(seated(*STACKS)(commands).evening.ledger.current.lines[-1])


def test_an_ordinary_call_needs_no_rule():
    assert rulebook.rule_for(seated(*STACKS)("call").evening.ledger.current.lines[-1]) == ""


@pytest.mark.parametrize(
    ("before", "commands", "rule"),
    [
        ("", "call; call; call; check", "The least bet is the big blind, 200."),
        ("limit pot", "", "from 400 to 700 (TDA 56)"),
        ("limit fixed", "", "makes it 400 (TDA 50)"),
        ("", "early 4 call; early 1 fold", "skipped player"),
        ("", "fold; all-in; call; fold", "every live hand is turned up"),
        ("", TO_SHOWDOWN, "shows first"),
        ("", "round-done", "(TDA 24)"),
        ("", "lost-track", "the chips on the table are the record"),
    ],
)
def test_a_position_is_given_the_rule_that_governs_it(before, commands, rule):
    assert rule in rulebook.position(seated(*STACKS, before=before)(commands).table)[1]
