"""Taking in the club's own sheets, and exporting an evening or a season."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from pathlib import Path

from dealerassist.club.commands import AddResults
from dealerassist.club.structure import Structure
from dealerassist.commands.for_club import as_known
from dealerassist.formats import export
from dealerassist.formats.cells import SUFFIXES
from dealerassist.formats.members import read_members
from dealerassist.formats.results import read_results
from dealerassist.formats.sheet import read_sheet
from dealerassist.storage.journal import StoredEvening
from dealerassist.ui.context import Context
from dealerassist.ui.effects import take
from dealerassist.ui.files import FileChooser, save_as
from dealerassist.ui.kit import Sheet
from dealerassist.view.imports import blinds_preview, members_preview, results_preview
from dealerassist.view.offers import Effect

_EXPORTS = {"standings": "Standings, as CSV", "season": "Every night's results, as CSV"}


def import_blinds(ui: Context, adopt: Callable[[Structure], Effect]) -> None:
    _import_sheet(ui, "Import a sheet", lambda path: partial(blinds_preview, *read_sheet(path), adopt))


def import_members(ui: Context) -> None:
    _import_sheet(ui, "The club's list", lambda path: partial(members_preview, *read_members(path)))


def import_results(ui: Context) -> None:
    def preview(path: Path) -> Effect:
        read, notes = read_results(path)
        nights, known = as_known(read, ui.state), ui.books.listed.season.sheet_nights
        if left_out := len(read) - len(nights):
            notes = (*notes, f"Left out, because the app ran them itself: {left_out}.")
        return partial(results_preview, nights, notes, known, AddResults(read))

    _import_sheet(ui, "The results so far", preview)


def _import_sheet(ui: Context, title: str, preview: Callable[[Path], Effect]) -> None:
    """The file is read once, since a tablet's is soon deleted. Its `preview` offers to take what was read."""
    ui.open(FileChooser(ui, title, lambda path: take(ui, preview(path)), SUFFIXES))


def export_season(ui: Context, season: int) -> None:
    def render(kind: str) -> export.Export:
        return export.SEASON_FORMATS[kind](ui.state.league(True).of_season(season))

    files = {label: (f"poker-{date.today()}-{kind}.csv", partial(render, kind)) for kind, label in _EXPORTS.items()}
    _ask_which(ui, "Export the season", files)


def export_evening(ui: Context, evening: StoredEvening) -> None:
    def render(kind: export.Format) -> export.Export:
        text, notes = kind.render(ui.journal, [evening])
        return export.Export(text, (*notes, *export.losses(ui.journal, [evening])))

    day, kinds = date.fromtimestamp(evening.started), export.FORMATS.values()
    files = {kind.label: (f"poker-{day}-{kind.stem}{kind.suffix}", partial(render, kind)) for kind in kinds}
    _ask_which(ui, "Export this evening", files)


def _ask_which(ui: Context, title: str, files: Mapping[str, tuple[str, Callable[[], export.Export]]]) -> None:
    """`files` has each one's name and what makes it, by its label."""
    sheet = Sheet(title)
    sheet.body.add(*(sheet.option(label, partial(save_as, ui, label, *file)) for label, file in files.items()))
    ui.show(sheet)
