"""Whole nights, typed and tapped. `python -m tests.benchmarks.nights` plays thousands more."""

import ast
from collections import Counter
from pathlib import Path

import dealerassist
from dealerassist.table.entries import Command
from tests.evening.night import Night
from tests.evening.night_dealers import CarefulDealer, play_with_slips
from tests.evening.night_slips import SLIPS

PACKAGE = Path(dealerassist.__file__).parent
# Between them they have every kind of slip, and every kind of event.
WITH_SLIPS, WITHOUT = (*range(16), 44), (*range(6), 116, 149)
OTHER_SLIPS = {
    "stray tap",
    "Undo too many",
    "restart",
    "tournament mended after the switch",
    "wrong winner, in the same hand",
    "wrong winner, of one pot of several",
    "wrong winner, after some action",
    "wrong winner, after a misdeal",
    "wrong winner, after the wrong player was marked out",
    "wrong player out, Was never out",
    "wrong player out, Deal in",
    "wrong buy-in, hands later",
    "wrong cash-out, hands later",
}
EVENTS = {
    *("deal", "misdeal", "level", "fold", "call", "raise", "all-in", "round done", "board", "show", "confirm", "award"),
    *("side pot", "split pot", "bust", "knock-out", "had more", "rebuy", "add-on", "arrival", "leaver", "return"),
    *("switch", "count", "top-up", "cash-out", "Undo too many"),
}


def test_a_night_whose_slips_are_mended_from_the_screen_ends_as_the_night_without_them():
    nights = list(map(Night, WITH_SLIPS))
    mended = sum(map(play_with_slips, nights), Counter())
    assert {*SLIPS, *OTHER_SLIPS} - mended.keys() == set()
    assert {night.start.plan.track_stacks for night in nights} == {True, False}


def test_taps_and_typed_commands_agree_at_every_step_and_undo_then_redo_changes_nothing():
    entered = sum((CarefulDealer(Night(seed)).play() for seed in WITHOUT), Counter())
    assert EVENTS - entered.keys() == set()


def commands_made_in(*patterns):
    """The `Command` classes that these files call, or hand to another function to call."""

    def kinds(base):
        return {name for each in base.__subclasses__() for name in (each.__name__, *kinds(each))}

    files = (path for pattern in patterns for path in PACKAGE.glob(pattern))
    calls = (each for path in files for each in ast.walk(ast.parse(path.read_bytes())) if isinstance(each, ast.Call))
    named = (each for call in calls if ast.unparse(call.func) != "isinstance" for each in (call.func, *call.args))
    return kinds(Command) & {getattr(each, "attr", None) or getattr(each, "id", None) for each in named}


def test_every_command_that_the_screen_gives_can_be_typed():
    tapped = commands_made_in("view/**/*.py", "ui/**/*.py", "*/questions.py", "**/*follower.py")
    parsers = (f"commands/{name}.py" for name in ("typed", "at_table", "in_books", "for_club", "words"))
    typed = commands_made_in(*parsers, "evening/files.py", "evening/evening.py")
    # A whole plan is typed a field at a time.
    assert tapped - typed == {"SetPlan"}
