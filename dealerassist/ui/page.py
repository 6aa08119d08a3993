"""The base of every page: its context, and a title bar with Back and its actions."""

from kivy.uix.widget import Widget

from dealerassist.table.entries import Command
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, Column, Icon, Kind, Row, Scroll, Tappable, Text
from dealerassist.ui.kit.offers import UNDO_WIDTH, UndoButton
from dealerassist.ui.kit.page import BarePage
from dealerassist.ui.theme import MARGIN, TARGET, TITLE, scaled, theme
from dealerassist.view.forms import undo_and_redo
from dealerassist.view.offers import Effect

_MOST_BESIDE_TITLE = 240


class Page(BarePage):
    """Give it a `title` and a `build`. Keep what the user has chosen on the page, as its widgets are made afresh."""

    has_title_bar = True
    has_undo = False

    def __init__(self, ui: Context) -> None:
        super().__init__()
        self.ui = ui
        self._undo_and_redo: list[UndoButton] = []

    @property
    def caption(self) -> str:
        return self.ui.caption

    def build(self) -> Widget:
        """Everything below the title."""
        raise NotImplementedError

    def actions(self) -> list[Widget]:
        """Buttons for the right of the title, each with a width. Upright, they may go along the bottom instead."""
        return []

    def depends_on(self) -> object:
        """What `build` reads that may change while the page is in view. Once it has, `refresh` builds it again."""
        return None

    def rebuild(self) -> None:
        self._built_from = self.depends_on()
        whole = self._under_title_bar(self.build()) if self.has_title_bar else self.build()
        whole.pos_hint = {"x": 0, "y": 0}
        self.clear_widgets()
        self.add_widget(whole)
        self.refresh()
        self.update_frame()

    def refresh(self) -> None:
        if self._built_from != self.depends_on():
            self.rebuild()

    def control(self, id: str | None) -> Tappable | None:
        return next((each for each in self.walk(restrict=True) if isinstance(each, Tappable) and each.id == id), None)

    def update_frame(self) -> None:
        for button, offer in zip(self._undo_and_redo, undo_and_redo(self.ui.state), strict=False):
            button.show(offer)

    def _under_title_bar(self, body: Widget) -> Widget:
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

    def _undo_or_redo(self, command: Effect | None) -> None:
        assert isinstance(command, Command)
        self.ui.do(command)
