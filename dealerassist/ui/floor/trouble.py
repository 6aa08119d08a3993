"""The sheet behind "Something went wrong". Its buttons keep their places, so that a hand can learn them."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.table import entries
from dealerassist.table.entries import Entry
from dealerassist.ui.context import Context
from dealerassist.ui.floor import all_in_helper, skipped, slips
from dealerassist.ui.floor.hold import HoldPage
from dealerassist.ui.floor.menu import Menu, Option, offer, section
from dealerassist.ui.kit.button import Kind


def open_trouble(ui: Context) -> None:
    def content() -> Iterator[Widget]:
        yield from section(ui, "The deal", slips.options(ui))
        yield from section(ui, "The betting", _betting(ui))
        yield from section(ui, "The table", _table(ui))

    ui.show(Menu(ui, "Something went wrong", content, lasting=True))


def _betting(ui: Context) -> Iterator[Option]:
    yield skipped.option(ui)
    yield from all_in_helper.options(ui)
    if ui.table.cash:
        yield _in_place(ui, "Chop", entries.Chop(), "The blinds go back")
        yield _in_place(ui, "Run it twice", entries.RunTwice(), "After an all-in")


def _table(ui: Context) -> Iterator[Option]:
    yield _in_place(ui, "Lost track", entries.LostTrack(), "Standby for this hand")
    is_on = ui.table.standby
    yield Option("End Standby" if is_on else "Standby", partial(_set_standby, ui, on=not is_on), "From the next hand")
    yield Option("Hold", lambda: ui.open(HoldPage(ui)), "A dispute", Kind.PRIMARY)


def _in_place(ui: Context, label: str, entry: Entry, note: str) -> Option:
    return next(offer(ui, label, entry, note), Option(label, None, note))


def _set_standby(ui: Context, *, on: bool) -> None:
    ui.enter(entries.SetStandby(on))
    if on:
        ui.notify("Standby from the next hand. Enter no bets: the button, blinds and showdown are still kept.")
    else:
        ui.notify("The bets are followed again from the next hand.")
