"""A command is one step in the table and the books, on the disk as in memory."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest
from msgspec.structs import replace

from dealerassist.evening.evening import Evening
from dealerassist.storage import database
from tests.script import play

SET_UP = "books buy-in 20; blinds 1 2; arrive 1 with 100 Ana; arrive 2 with 100 Ben; arrive 3 with 100 Cy; button 3"
DAMAGED = "Some of the books were damaged and could not be read. Check the players and the prizes."


@contextmanager
def dealing(folder):
    with closing(Evening(folder, awards_at_once=True)) as evening:
        yield play("", evening)


def position(dealer):
    state = dealer.evening.state
    return state.table, replace(state.books, reports=()), state.undoes, state.redoes


def change(folder, sql, *values):
    with closing(sqlite3.connect(folder / "journal.sqlite")) as connection, connection:
        assert connection.execute(sql, values).rowcount == 1


def test_a_kill_at_any_statement_leaves_a_command_whole_or_absent(tmp_path, monkeypatch):
    """A copy of the files, made just before a statement runs, is what a kill would leave."""
    data, cuts, connect = tmp_path / "data", [], database.connect

    def cut(sql):
        if sql.startswith(("BEGIN", "INSERT", "COMMIT")):
            cuts.append((len(positions), shutil.copytree(data, tmp_path / f"cut {len(cuts)}")))

    def watched(path):
        connections.append(connect(path))
        return connections[-1]

    connections = []
    monkeypatch.setattr(database, "connect", watched)
    with dealing(data) as dealer:
        positions = [position(dealer(SET_UP))]
        connections[-1].set_trace_callback(cut)
        # Each of these changes both the table and the books.
        for command in ("books enter Di", "undo", "redo", "books rename Ben Bo", "cash-game 50", "new-evening"):
            positions.append(position(dealer(command)))
        connections[-1].set_trace_callback(None)

    assert len(cuts) > 3 * len(positions)
    for number, folder in cuts:
        with dealing(folder) as dealer:
            assert position(dealer) in positions[number - 1 : number + 1], folder.name
            assert dealer.evening.new_warnings() == []


def test_redo_outlasts_a_restart_until_something_else_is_entered(tmp_path):
    with dealing(tmp_path) as dealer:
        dealer(f"{SET_UP}; deal; raise 6; fold; fold; books enter Di; deal; call")
        whole = position(dealer)
        dealer("undo; undo; undo; undo")
    with dealing(tmp_path) as dealer:
        dealer("redo; redo")
    with dealing(tmp_path) as dealer:
        assert position(dealer("redo; redo")) == whole
        dealer("undo; fold")
    with dealing(tmp_path) as dealer:
        assert dealer.refused("redo").error == "There is nothing to redo."


@pytest.mark.parametrize(
    "damage",
    ["UPDATE notes SET value = '{\"sta' WHERE value LIKE ?", "DELETE FROM notes WHERE value LIKE ?"],
    ids=["garbled", "gone"],
)
def test_a_damaged_step_is_told_and_costs_only_itself(tmp_path, damage):
    with dealing(tmp_path) as dealer:
        table = dealer(f"{SET_UP}; books cash-box 77; books shares 60 40; books bounty 5; deal").table
    change(tmp_path, damage, "%CountBox%")
    with dealing(tmp_path) as dealer:
        assert dealer.evening.new_warnings() == [DAMAGED]
        assert (dealer.table, dealer.books.counted, dealer.books.payouts) == (table, None, (3_600, 2_400))
        later = position(dealer("raise 6"))
    with dealing(tmp_path) as dealer:
        assert position(dealer) == later
        assert (dealer("undo; undo; undo").hand, dealer.books.plan.prices.bounty) == (None, 0)
        dealer("undo").refused("undo")


def test_a_damaged_list_of_members_is_told_and_kept(tmp_path):
    with dealing(tmp_path) as dealer:
        dealer(f"{SET_UP}; new-evening")
    change(tmp_path, "UPDATE notes SET value = substr(value, 2) WHERE key = ?", "club 0")
    with dealing(tmp_path) as dealer:
        assert dealer.evening.new_warnings() == [DAMAGED]
        assert "Ana" in dealer.evening.journal.note("damaged club 0")
