"""Changing an entry in place, in this hand or the last."""

from collections.abc import Iterator

from kivy.uix.widget import Widget

from dealerassist.announce import rulebook
from dealerassist.announce.log import brief
from dealerassist.announce.wording import wording
from dealerassist.table import entries
from dealerassist.table.page import Record
from dealerassist.ui.context import Context
from dealerassist.ui.floor import edit_bets, edit_cards
from dealerassist.ui.floor.edit import Edit
from dealerassist.ui.floor.menu import Menu, buttons
from dealerassist.ui.kit.button import Kind
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.theme import SMALL, theme


def open_editor(ui: Context, record: Record) -> None:
    def content() -> Iterator[Widget]:
        if edit := Edit.of(ui, record):
            yield from _parts(edit)

    edit = Edit.of(ui, record)
    if edit is None:
        ui.notify("Only an entry of this hand or the last can be corrected.", problem=True)
        return
    # It lasts, because a shoe may well start the next hand while the last is being put right.
    ui.show(Menu(ui, "Last hand: " * edit.is_last_hand + brief(edit.line), content, lasting=True, width=720))


def _parts(edit: Edit) -> Iterator[Widget]:
    line = edit.line
    if line.problem:
        yield Text(f"This no longer fits. {line.problem}", SMALL, colour=theme.colours.bad)
    elif rule := rulebook.rule_for(line):
        yield aside(rule)
    if line.entry != line.record.entry:
        yield aside(f"First entered as: {wording(line.record.entry)}")
    yield from edit_bets.amounts(edit)
    yield from edit_cards.cards(edit)
    options = [
        *edit_bets.options(edit),
        *edit_cards.options(edit),
        *edit.another_seat(),
        *edit.offer("Strike it out", None, kind=Kind.DANGER),
    ]
    if options:
        yield buttons(edit.ui, options, 4)
    elif isinstance(line.entry, entries.Deal):
        yield Text("A deal cannot be changed. Undo it, or call a misdeal.")
    elif edit.is_last_hand:
        yield Text("Any other change would alter the hand now being played. Undo back into the last hand instead.")
