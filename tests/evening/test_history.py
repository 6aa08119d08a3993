"""Whatever is typed, in any order: undo and redo are exact, and a restart or a fresh reading changes nothing."""

from random import Random

import pytest
from msgspec.structs import replace

from dealerassist.cli.state import desk_state, state
from dealerassist.evening.evening import Evening
from dealerassist.evening.reply import Reply
from dealerassist.storage.archive import stored_books
from dealerassist.table.report import Shifted
from tests.club.fake_time import FakeTime

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed")
SET_UP = (
    "books levels 10/20/0/20 20/40/0/20 10 50/100/0/20; books buy-in 20; books bounty 5; books starting-stack 300; "
    "books add-on-stack 100; " + "; ".join(f"arrive {seat} {name}" for seat, name in enumerate(NAMES, 1))
)
SLIPS = (
    *("out {seat}", "out {seat} by {other}", "leave {seat}", "rebuy {seat}", "add-on {seat}", "stack {seat} {chips}"),
    *("arrive {seat} {name}", "sit {seat} {chips}", "name {seat} {name}", "move {seat} {other}", "deal-in {seat}"),
    *("wrong-winner {seat}", "wrong-winner {seat} pot 1", "wrong-winner {seat} pot 2", "misdeal", "void"),
    *("correct {seat} strike", "correct {seat} call", "correct {seat} award {other}", "still-in {seat}"),
    *("rejoin turn {seat} {other} all-in {other}", "pot-is {chips}", "buy-in {seat} {chips}", "top-up {seat} {chips}"),
    *("books out {name}", "books reinstate {name}", "books rebuy {name}", "books refund {name}", "books enter {name}"),
    *("books rename {name} {name}x", "books place {name} {seat}", "books bounty-to {name} Ana", "books next-level"),
    *("books buy-in {chips}", "books minute more", "books missed rebuy {name}", "effort bets", "undo", "undo", "redo"),
)


def lines(chance, count, evening):
    for number in range(count):
        hand = evening.table.hand_in_progress
        likely = ["deal"] if hand is None else ["call", "call", "fold", "all-in", "raise {chips}", "round-done"]
        if hand and not hand.in_play:
            likely = [f"award {seat}" for seat in hand.live]
        elif (paid := evening.ledger.last_paid) and chance.random() < 0.3:
            likely = [f"wrong-winner {seat} pot {chance.randint(1, 2)}" for seat in paid.table.hand.live]
        kind = (
            "cash-game 200" if number == count * 3 // 4 else chance.choice(likely if chance.random() < 0.6 else SLIPS)
        )
        seat, other = chance.sample(range(1, 7), 2)
        yield kind.format(seat=seat, other=other, chips=chance.choice((40, 100, 250)), name=chance.choice(NAMES))


def shown(evening):
    reply = Reply(evening.table)
    books, clock = desk_state(reply, evening), evening.desk.clock
    accounts = evening.desk.books.cash_accounts
    # The table finds a chair afresh, at a later stamp, for a player whom the books have sent.
    log = tuple(each for each in evening.table.log if not isinstance(each, Shifted))
    return state(reply), books, accounts, clock.position, evening.desk.books.club, log


def night(seed, folder=None, count=120):
    chance, time = Random(seed), FakeTime()
    evening = Evening(folder, awards_at_once=True, now=time)
    for line in SET_UP.split(";"):
        assert evening.run(line).error is None, line
    for line in lines(chance, count, evening):
        before, undoes = shown(evening), evening.state.undoes
        reply = evening.run(line)
        after = shown(evening)
        if reply.error:
            assert after == before, line
        elif line == "undo":
            assert f"Taken back: {undoes}." == reply.said[0].caption
        elif line != "redo":
            assert evening.run("undo").error is None, line
            undone = shown(evening)
            # The first deal starts the clock, and that is outside undo.
            assert (undone[0], undone[1] | {"running": None}, *undone[2:]) == (
                before[0],
                before[1] | {"running": None},
                *before[2:],
            ), line
            assert evening.run("redo").error is None, line
            assert shown(evening) == after, line
    return evening


@pytest.mark.parametrize("seed", range(12))
def test_undo_then_redo_changes_nothing(seed):
    evening = night(seed)
    books, fresh = evening.desk.books, stored_books(evening.journal, evening.journal.evening)
    assert replace(fresh, listed=books.listed, reports=books.reports) == books


@pytest.mark.parametrize("seed", range(100, 104))
def test_a_restart_changes_nothing(seed, tmp_path):
    evening = night(seed, tmp_path, count=60)
    evening.run("undo")
    evening.run("books pause")
    before, redoes = shown(evening), evening.state.redoes
    evening.close()
    with Evening(tmp_path, awards_at_once=True, now=FakeTime()) as evening:
        assert (shown(evening), evening.state.redoes) == (before, redoes)
