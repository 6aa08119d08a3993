"""Every hand of every evening, and any one of them step by step."""

from datetime import datetime
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.announce import log
from dealerassist.announce.log import Mark
from dealerassist.poker.cards import labels
from dealerassist.storage import notes
from dealerassist.storage.journal import StoredEvening, StoredHand
from dealerassist.table.page import HandPage
from dealerassist.ui.club.summary_page import SummaryPage, open_export
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, Column, Icon, Item, ItemList, Kind, Panel, Row, Sheet, Text
from dealerassist.ui.page import Page
from dealerassist.ui.table.felt import Felt
from dealerassist.ui.theme import BODY, LABEL, theme


class HistoryPage(Page):
    title = "History"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._evenings = ui.journal.played_evenings()
        self._evening = self._evenings[0] if self._evenings else None
        self._scrolled = 1.0

    def actions(self) -> list[Widget]:
        if self._evening is None:
            return []
        return [
            Button("Summary", lambda: self.ui.open(SummaryPage(self.ui, self._evening)), width=190),
            Button("Export", self._export, width=170),
        ]

    def build(self) -> Widget:
        if self._evening is None:
            return Column(Text("No hands have been dealt yet."))
        self._days, self.hands = ItemList(), ItemList()
        self._choose(self._evening, self._scrolled)
        return Row(Column(self._days, width=380, fill=True), self.hands, gap=24, fill=True)

    def _export(self) -> None:
        if self._evening:
            open_export(self.ui, self._evening)

    def _choose(self, evening: StoredEvening, scrolled: float = 1) -> None:
        self._evening = evening
        self._days.show(map(self._day, self._evenings))
        self.hands.show(map(self._hand, self.ui.journal.hands(evening.id)))
        self.hands.scroll_y = scrolled

    def _day(self, evening: StoredEvening) -> Item:
        detail = f"From {datetime.fromtimestamp(evening.started):%H:%M}. Hands: {evening.hands:,}"
        choose = partial(self._choose, evening)
        return Item(notes.day_of(evening.started), detail, on_tap=choose, selected=evening == self._evening)

    def _hand(self, hand: StoredHand) -> Item:
        told, title = hand.outcome, f"Hand {hand.number}, {datetime.fromtimestamp(hand.at):%H:%M}"
        result, boards = (told.result, " / ".join(map(labels, told.boards))) if told else ("Being played.", "")
        return Item(title, result, boards, partial(self._open, hand))

    def _open(self, hand: StoredHand) -> None:
        self._scrolled = self.hands.scroll_y
        page = self.ui.journal.page(hand.page_id)
        if page and page.lines:
            self.ui.open(PastHandPage(self.ui, hand, page))
        else:
            self.ui.notify("That hand is damaged, and cannot be shown.", problem=True)


class PastHandPage(Page):
    """The words are those stored on the night. The drawing is the hand played again."""

    def __init__(self, ui: Context, hand: StoredHand, page: HandPage) -> None:
        super().__init__(ui)
        self.title = f"Hand {hand.number}"
        self._told = hand.outcome.lines if hand.outcome else log.log(page)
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
        self._words.text = " ".join(_marked(each) for each in self._told if each.record_id == line.record.id)
        self._before.enabled, self._after.enabled = step > 0, step < len(self._steps) - 1

    def _show_result(self) -> None:
        ends = (step for step, line in enumerate(self._steps) if line.after.hand_in_progress is None)
        self._go(next(ends, len(self._steps)))

    def _read(self) -> None:
        muted = theme.colours.muted
        lines = (Text(_marked(each), colour=muted if each.mark is Mark.WITHDRAWN else None) for each in self._told)
        self.ui.show(Sheet(f"{self.title} in words", *lines, width=720))


def _marked(line: log.LogLine) -> str:
    return line.text if line.mark is Mark.ENTERED else f"{line.text.removesuffix('.')} ({line.mark.value})."
