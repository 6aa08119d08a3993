"""One evening on one page, and its files."""

import time
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.club.books import Books
from dealerassist.club.summary import Section
from dealerassist.commands.state import Role
from dealerassist.storage import notes
from dealerassist.storage.archive import summarise
from dealerassist.storage.journal import StoredEvening
from dealerassist.ui.club.files import export_evening
from dealerassist.ui.context import Context
from dealerassist.ui.effects import take
from dealerassist.ui.kit import Button, Column, Panel, Row, Text, aside, heading
from dealerassist.ui.kit.offers import action_button
from dealerassist.ui.lettering import Align
from dealerassist.ui.page import Page
from dealerassist.ui.theme import BODY, SMALL, Colour, Style, theme
from dealerassist.view.books.ending import ways_to_end
from dealerassist.view.offers import Destination, Go, Offer
from dealerassist.view.share import has_results

# A screen of rulings is plenty, and the exported summary has them all.
MOST_NOTES = 60


class SummaryPage(Page):
    def __init__(self, ui: Context, evening: StoredEvening | None = None) -> None:
        super().__init__(ui)
        journal = ui.journal
        tonight = StoredEvening(journal.evening, int(time.time()), ui.table.hand_number)
        self._evening = evening or next((each for each in journal.evenings() if each.id == tonight.id), tonight)
        self._is_tonight = self._evening.id == tonight.id
        self.title = "Tonight" if self._is_tonight else notes.day_of(self._evening.started)

    @property
    def _books(self) -> Books:
        return self.ui.books if self._is_tonight else self.ui.evening.state_of(self._evening.id).books

    def actions(self) -> list[Widget]:
        if self._is_tonight and not (self.ui.books.standings or self.ui.table.guests):
            return []
        save = Button("Export", partial(export_evening, self.ui, self._evening), width=170)
        ways = ways_to_end(self.ui.state, is_over=self.ui.idle_seconds is None) if self._is_tonight else ()
        mend = Offer("mend", "Put right", Go(Destination.MEND, (self._evening.id,)))
        offers = ways if self._is_tonight or not self._books.standings else [mend]
        return [save, *(action_button(partial(take, self.ui), offer) for offer in offers)]

    def build(self) -> Widget:
        ui, books, self._shown = self.ui, self._books, self.ui.books
        sections = summarise(ui.journal, self._evening.id, books)
        is_linked, panels = ui.state.role is Role.LINKED_TABLE, [_panel(each) for each in sections]
        if not sections:
            return Column(Text("The results are at the desk." if is_linked else "Nothing has been played yet."))
        if has_results(books) and not is_linked:
            share = partial(ui.go, Go(Destination.SHARE, (self._evening.id,)))
            panels.insert(0, Button("Share", share, note="A picture of the places and the top of the table"))
        return Column(*panels, gap=12)

    def refresh(self) -> None:
        if self._is_tonight and self.ui.books is not self._shown:
            self.rebuild()


def _panel(section: Section) -> Widget:
    def row(cells: tuple[str, ...], style: Style, colour: Colour) -> Row:
        texts = []
        for column, cell in enumerate(cells):
            width = None if column == section.words[-1] else 70 if theme.upright else 112
            align: Align = "left" if column in section.words else "right"
            texts.append(Text(cell, style, colour=colour, lines=1, align=align, width=width))
        return Row(*texts)

    panel = Panel(heading(section.title), gap=4, padding=16)
    if section.rows:
        panel.add(row(section.headings, SMALL, theme.colours.muted))
        panel.add(*(row(cells, BODY, theme.colours.text) for cells in section.rows))
    panel.add(*(aside(note, BODY) for note in section.notes[:MOST_NOTES]))
    if more := len(section.notes[MOST_NOTES:]):
        panel.add(aside(f"Export the summary for the other {more}.", BODY))
    return panel
