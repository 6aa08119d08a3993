"""The base of every page: its context, and a title bar with Back and its actions."""

from kivy.uix.widget import Widget

from dealerassist.table.entries import Command
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, Column, Icon, Kind, Row, Scroll, Text
from dealerassist.ui.kit.offers import UNDO_WIDTH, UndoButton
from dealerassist.ui.kit.page import BarePage
from dealerassist.ui.theme import MARGIN, TARGET, TITLE, scaled, theme
from dealerassist.view.forms import undo_and_redo
from dealerassist.view.offers import Effect

_MOST_BESIDE_TITLE = 240


class Page(BarePage):
    """Give it a `title` and a `build`. Keep what the user has chosen on the page, as its widgets are made afresh."""

    has_undo = False

    def __init__(self, ui: Context) -> None:
        super().__init__()
        self.ui = ui
        self._undo_and_redo: list[UndoButton] = []

    @property
    def caption(self) -> str:
        return self.ui.caption

    def update_frame(self) -> None:
        for button, offer in zip(self._undo_and_redo, undo_and_redo(self.ui.state), strict=False):
            button.show(offer)

    def frame(self, body: Widget) -> Widget:
        back = [Button("Back", self.ui.back, icon=Icon.BACK, kind=Kind.QUIET, width=150)] if self.has_back else []
        heading, actions = Row(*back, Text(self.title, TITLE, lines=1), gap=20, height=TARGET), self.actions()
        self._undo_and_redo = [UndoButton(self._undo_or_redo, width=UNDO_WIDTH) for _ in range(2 * self.has_undo)]
        heading.add(*reversed(self._undo_and_redo))
        page = Column(heading, Scroll(body) if body.size_hint_y is None else body, gap=16, padding=MARGIN, fill=True)
        room = 0 if self.has_undo else scaled(_MOST_BESIDE_TITLE)
        if theme.upright and sum(action.width for action in actions) > room:
            for action in actions:
                action.size_hint_x = action.width / scaled(TARGET)
            page.add(Row(*actions, height=TARGET))
        else:
            heading.add(*actions)
        return page

    def _undo_or_redo(self, command: Effect) -> None:
        assert isinstance(command, Command)
        self.ui.do(command)
