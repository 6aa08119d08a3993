"""A night's picture, with the ways to pass it on."""

from functools import partial

from kivy.uix.widget import Widget
from PIL import Image

from dealerassist.formats import export
from dealerassist.ui.context import Context
from dealerassist.ui.files import CopyButton, ShareButton, save_as
from dealerassist.ui.kit import Column, Row, Spacer
from dealerassist.ui.kit.marks import Bitmap
from dealerassist.ui.kit.paint import Box, Drawn, Painter
from dealerassist.ui.page import Page
from dealerassist.ui.results_picture import as_png, draw
from dealerassist.ui.theme import theme
from dealerassist.view.share import SharedResults


class SharePage(Page):
    title = "Share"

    def __init__(self, ui: Context, shared: SharedResults) -> None:
        super().__init__(ui)
        self._results, self._picture = shared, draw(shared)
        self._png = as_png(self._picture)

    def build(self) -> Widget:
        name = self._results.file_name
        save = partial(save_as, self.ui, "The picture", name, lambda: self._png)
        label = "Share the picture" if self.ui.stage.tablet else "Save the picture"
        copy = CopyButton(self.ui, "Copy as text", self._results.text)
        ways = Column(ShareButton(label, save, name, self._png), copy)
        preview = _Preview(self._picture, self._results.text)
        if theme.upright:
            return Column(preview, ways, gap=16, fill=True)
        return Row(preview, Column(Spacer(), ways, width=400, fill=True), gap=20, fill=True)


class _Preview(Drawn):
    def __init__(self, picture: Image.Image, text: str) -> None:
        super().__init__()
        self._picture, self._text = picture, text

    def draw(self, paint: Painter) -> None:
        small = self._picture.copy()
        small.thumbnail((max(1, self.width), max(1, self.height)))
        box = Box.around(*self.box.centre, *small.size)
        paint.picture(Bitmap(small), box)
        paint.outline(box.inset(-1), theme.colours.line, 2)
        paint.words.append(self._text)


def open_share(ui: Context, evening: int, season: int = -1) -> None:
    """With 0 for the evening it is the last night of that season, which came from the club's sheet."""
    league = ui.state.league(True)
    with ui.refusals_shown():
        if evening:
            stored = next(each for each in ui.journal.evenings() if each.id == evening)
            books = ui.books if evening == ui.journal.evening else ui.evening.state_of(evening).books
            ui.open(SharePage(ui, export.evening_results(league, stored, books)))
        else:
            ui.open(SharePage(ui, export.latest_results(league, season)))
