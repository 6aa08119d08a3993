"""Every hand of every evening, and any one of them step by step. At the desk, those of the tables that it serves."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.announce import log
from dealerassist.announce.log import Mark
from dealerassist.announce.story import marked, story
from dealerassist.storage import notes
from dealerassist.storage.journal import StoredEvening
from dealerassist.storage.served_tables import ServedTables
from dealerassist.table.page import HandPage
from dealerassist.ui.club.files import export_evening
from dealerassist.ui.club.summary_page import SummaryPage
from dealerassist.ui.context import Context
from dealerassist.ui.effects import take
from dealerassist.ui.kit import Button, Column, Icon, Item, ItemList, Kind, Panel, Row, Sheet, Text, aside, heading
from dealerassist.ui.kit.offers import drawn
from dealerassist.ui.page import Page
from dealerassist.ui.table.felt import Felt
from dealerassist.ui.theme import BODY, GAP, LABEL, TARGET, theme
from dealerassist.view.history import HandSearch, PastHand, count_line, filters, hand_offer
from dealerassist.view.offers import Effect


class HistoryPage(Page):
    title = "History"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._evenings = ui.journal.played_evenings()
        self._evening: StoredEvening | None = None
        self._rooms = {each.id: notes.Notes(ui.journal, each.id).room().room for each in self._evenings}
        self._scrolled = 1.0
        if self._evenings:
            self._read(self._evenings[0])

    def actions(self) -> list[Widget]:
        if (evening := self._evening) is None:
            return []
        return [
            Button("Summary", lambda: self.ui.open(SummaryPage(self.ui, evening)), width=190),
            Button("Export", partial(export_evening, self.ui, evening), width=170),
        ]

    def build(self) -> Widget:
        if self._evening is None:
            return Column(Text("No hands have been dealt yet."))
        self._days, self.hands = ItemList(map(self._day, self._evenings)), ItemList()
        self._filters = Column(gap=6)
        self._list(self._search, self._scrolled)
        # Upright, part of a third evening shows that there are more.
        height = min(len(self._evenings), 2.4) * (TARGET + GAP / 2) if theme.upright else None
        days = Column(self._days, width=380, height=height, fill=height is None)
        return Row(days, Column(self._filters, self.hands, fill=True), gap=16, fill=True)

    def _read(self, evening: StoredEvening) -> None:
        self._evening, self._search = evening, HandSearch()
        self._tables = ServedTables(self.ui.data, self._rooms[evening.id])
        hands = [PastHand(*hand) for hand in self.ui.journal.hands(evening.id)]
        hands += [PastHand(*hand, table) for table, hand in self._tables.hands]
        names = self.ui.evening.archive.names_since(evening.id, self.ui.books.listed)
        self._hands = [each.renamed(names) for each in hands]

    def _choose(self, evening: StoredEvening) -> None:
        place, self._scrolled = self._days.scroll_y, 1
        self._read(evening)
        self.rebuild()
        self._days.scroll_y = place

    def _list(self, search: HandSearch, scrolled: float = 1) -> None:
        self._search, found = search, search.found(self._hands)
        count = aside(count_line(len(found), len(self._hands), self._tables.unreadable))
        offers = drawn(partial(take, self.ui), [filters(self._hands, search, self._searching)])
        self._filters.replace(*offers if self._hands else (), count)
        self.hands.show(map(self._hand, found))
        self.hands.scroll_y = scrolled

    def _searching(self, search: HandSearch) -> Effect:
        return lambda _: self._list(search)

    def _day(self, evening: StoredEvening) -> Item:
        hands = evening.hands + self._tables.counts[self._rooms[evening.id]]
        detail = f"From {datetime.fromtimestamp(evening.started):%H:%M}. Hands: {hands:,}"
        choose = partial(self._choose, evening)
        return Item(notes.day_of(evening.started), detail, on_tap=choose, selected=evening == self._evening)

    def _hand(self, hand: PastHand) -> Item:
        offer = hand_offer(hand)
        return Item(offer.label, offer.note, offer.value, partial(self._open, hand), id=offer.id)

    def _open(self, hand: PastHand) -> None:
        self._scrolled = self.hands.scroll_y
        page = self._tables.page(hand.table, hand.page_id) if hand.table else self.ui.journal.page(hand.page_id)
        if page and page.lines:
            self.ui.open(PastHandPage(self.ui, hand, page))
        else:
            self.ui.notify("That hand is damaged, and cannot be shown.", problem=True)


class PastHandPage(Page):
    """The words are those stored on the night. The drawing is the hand played again."""

    def __init__(self, ui: Context, hand: PastHand, page: HandPage) -> None:
        super().__init__(ui)
        self.title = hand.title
        told = hand.outcome
        self._story = story(page, told.lines, told.names) if told else story(page, log.log(page), log.names(page))
        self._steps = [line for line in page.lines if line.counts] or list(page.lines)
        self._step = 0

    def actions(self) -> list[Widget]:
        self._before = Button("Step back", lambda: self._go(self._step - 1), icon=Icon.BACK, width=190)
        self._after = Button("Step on", lambda: self._go(self._step + 1), icon=Icon.NEXT, kind=Kind.PRIMARY, width=190)
        return [
            Button("In words", self._read, icon=Icon.BOOK, width=190),
            Button("Result", self._show_result, width=140),
            self._before,
            self._after,
        ]

    def build(self) -> Widget:
        self._felt = Felt(self.ui.settings.value.dealer_chair)
        self._count = Text("", BODY, colour=theme.colours.muted, lines=1, width=110)
        self._words = Text("", LABEL, lines=2)
        return Column(self._felt, Panel(Row(self._count, self._words), padding=12), fill=True)

    def refresh(self) -> None:
        self._go(self._step)

    def press(self, key: str) -> bool:
        if step := {"+": 1, "enter": 1, "-": -1}.get(key):
            self._go(self._step + step)
        return bool(step)

    def _go(self, step: int) -> None:
        self._step = step = min(max(step, 0), len(self._steps) - 1)
        line = self._steps[step]
        self._felt.show(line.after)
        self._count.text = f"{step + 1} of {len(self._steps)}"
        told = (each for chapter in self._story for each in chapter.lines)
        self._words.text = " ".join(marked(each) for each in told if each.record_id == line.record.id)
        self._before.enabled, self._after.enabled = step > 0, step < len(self._steps) - 1

    def _show_result(self) -> None:
        ends = (step for step, line in enumerate(self._steps) if line.after.hand_in_progress is None)
        self._go(next(ends, len(self._steps)))

    def _read(self) -> None:
        self.ui.show(Sheet(f"{self.title} in words", *self._chapters(), width=720))

    def _chapters(self) -> Iterator[Widget]:
        for name, lines in self._story:
            texts = (aside(marked(each), BODY) if each.mark is Mark.WITHDRAWN else Text(marked(each)) for each in lines)
            yield Column(heading(name), *texts, gap=2)
