"""The ways from the season's pages to an earlier evening and to files."""

from datetime import date
from functools import partial
from pathlib import Path

from dealerassist.club.commands import AddResults
from dealerassist.commands.for_club import as_known
from dealerassist.formats import export
from dealerassist.formats.results import read_results
from dealerassist.storage.notes import day_of
from dealerassist.ui.club.machine import import_sheet
from dealerassist.ui.context import Context
from dealerassist.ui.effects import FormPage, take
from dealerassist.ui.files import FileChooser
from dealerassist.ui.kit import Sheet
from dealerassist.view.books.players import players_form
from dealerassist.view.club.standings import mending_form
from dealerassist.view.imports import results_preview
from dealerassist.view.offers import Effect

_EXPORTS = {"standings": "Standings, as CSV", "season": "Every night's results, as CSV"}


class MendingPage(FormPage):
    """While it is open, every page and menu is about that evening."""

    def __init__(self, ui: Context, evening: int) -> None:
        started = next(each.started for each in ui.journal.evenings() if each.id == evening)
        super().__init__(ui, partial(mending_form, day_of(started)))
        ui.mending = evening

    def closed(self) -> None:
        self.ui.mending = None


def open_evening(ui: Context, evening: int) -> None:
    take(ui, players_form) if evening == ui.journal.evening else ui.open(MendingPage(ui, evening))


def import_results(ui: Context) -> None:
    def preview(path: Path) -> Effect:
        read, notes = read_results(path)
        nights, known = as_known(read, ui.state), ui.books.listed.season.sheet_nights
        ran = [f"Left out, because the app ran them itself: {len(read) - len(nights)}."] * (len(nights) < len(read))
        return partial(results_preview, nights, (*notes, *ran), known, AddResults(read))

    import_sheet(ui, "The results so far", preview)


def export_season(ui: Context, season: int) -> None:
    def save(kind: str, path: Path) -> None:
        with ui.refusals_shown():
            export.write(export.SEASON_FORMATS[kind](ui.state.league(True).of_season(season)), path, ui.data)
            ui.notify(f"Saved {path.name}.")

    def choose(kind: str) -> None:
        ui.open(
            FileChooser(
                ui, _EXPORTS[kind], partial(save, kind), suffixes=(".csv",), save_as=f"poker-{date.today()}-{kind}.csv"
            )
        )

    sheet = Sheet("Export the season")
    sheet.body.add(*(sheet.option(label, partial(choose, kind)) for kind, label in _EXPORTS.items()))
    ui.show(sheet)
