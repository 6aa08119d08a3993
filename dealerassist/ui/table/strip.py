"""The strip of recent actions, and the bar that holds a question beside it."""

import re
from collections.abc import Sequence

from dealerassist.table.prompts import Topic
from dealerassist.ui.kit import Drawn, Icon, Painter, Row
from dealerassist.ui.kit.button import Action, Button, Kind
from dealerassist.ui.kit.offers import OfferButton, Take
from dealerassist.ui.theme import LABEL, TAG, TARGET, Colour, Style, Weight, faded, mixed, scaled, theme
from dealerassist.view.offers import BLANK, Offer
from dealerassist.view.question import Question
from dealerassist.view.table.screen import TableView

_CELL_WIDTH = 150
_MOST_CELLS = 8
_ANSWER_WIDTH, _NARROW_ANSWER = 138, 108
_AFTER_A_SUIT = re.compile("(?<=[♠♥♦♣]) ")


class _Cell(OfferButton):
    def draw(self, paint: Painter) -> None:
        colours, is_conflict = theme.colours, self.kind is Kind.DANGER
        face = self.shaded(colours.panel)
        paint.fill(self.box, faded(face, 1 if self.enabled else 0.35))
        if is_conflict:
            paint.outline(self.box, colours.bad, stroke=2)
        words = self.box.inset(scaled(8), scaled(6))
        if self.note:
            words, mark = words.split_top(words.height - scaled(20))
            paint.text(self.note.upper(), mark, TAG._replace(size=12), colours.bad if is_conflict else colours.accent)
        text = _AFTER_A_SUIT.sub("\N{NO-BREAK SPACE}", self.label.removesuffix("."))
        paint.text(text, words, Style(18, Weight.BOLD), faded(colours.text, 0.85), lines=2 if self.note else 3)


class Strip(Row):
    """The newest is on the right. It shows as many as it has room for, and Earlier lists the rest."""

    def __init__(self, take: Take) -> None:
        self._earlier = OfferButton(take, icon=Icon.CLOCK, width=TARGET)
        self._pool = [_Cell(take) for _ in range(_MOST_CELLS)]
        self._recent: Sequence[Offer] = ()
        super().__init__(gap=6, height=TARGET)
        self.bind(width=self._arrange)

    def show(self, view: TableView) -> None:
        self._earlier.show(view.offers["earlier"])
        self._recent = view.recent
        self._arrange()

    def _arrange(self, *_: object) -> None:
        cells = self._pool[: max(0, int((self.width - scaled(TARGET)) // scaled(_CELL_WIDTH + 6)))]
        self._earlier.size_hint_x, self._earlier.width = (None, scaled(TARGET)) if cells else (1, self.width)
        self.keep(*[self._earlier] * (self.width >= scaled(TARGET)), *cells)
        recent = self._recent[max(0, len(self._recent) - len(cells)) :]
        for cell, offer in zip(cells, (*recent, *[BLANK] * len(cells)), strict=False):
            cell.show(offer)


class QuestionBar(Row):
    def __init__(self, question: Question, take: Take, put_off: Action) -> None:
        text, style = question.prompt.text, LABEL._replace(size=20)
        width = _NARROW_ANSWER if theme.upright else _ANSWER_WIDTH
        answers = [OfferButton(take, offer, style=style, width=width) for offer in question.answers]
        # An amount that is right needs no entry, so saying so only puts the question away.
        label, icon = (
            ("It is right", Icon.TICK) if question.prompt.topic == Topic.ODD_AMOUNT else ("Not now", Icon.CLOSE)
        )
        dismiss = Button(label, put_off, icon=icon, icon_only=icon is Icon.CLOSE, kind=Kind.QUIET, width=TARGET)
        words = _Asked(text, theme.colours.bad if question.is_refusal else theme.colours.accent)
        super().__init__(words, *answers, dismiss, gap=6, height=TARGET)
        # It takes what it needs from the strip beside it.
        self.size_hint_x = 1000
        self.size_hint_max_x = scaled(480 + (width + 6) * len(answers) + 2 * max(0, len(text) - 80))


class _Asked(Drawn):
    def __init__(self, text: str, edge: Colour) -> None:
        super().__init__()
        self._text, self._edge = text, edge

    def draw(self, paint: Painter) -> None:
        paint.fill(self.box, mixed(theme.colours.panel, self._edge, 0.16))
        paint.outline(self.box, self._edge, stroke=2)
        words = self.box.inset(scaled(14), 0)
        paint.text(self._text, words, Style(19, Weight.BOLD), theme.colours.text, "left", lines=3)
