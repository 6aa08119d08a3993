"""Read the cards: it takes the picture, shows what it read and who wins, and asks only what it must."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.camera.showdown.follower import Ask, GroupResult, PictureQuestion, results, showdown_of
from dealerassist.camera.showdown.shot import Shot
from dealerassist.camera.showdown.tabled import Position, Slot, Tabled
from dealerassist.club.commands import Together
from dealerassist.commands.controls import See
from dealerassist.poker.cards import Card
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table.state import Table
from dealerassist.ui.camera.base import SIDE_WIDTH
from dealerassist.ui.camera.preview import Preview
from dealerassist.ui.context import Context
from dealerassist.ui.effects import take
from dealerassist.ui.kit import Action, Button, Column, Grid, Kind, Panel, Row, Scroll, Spacer, Tappable, Text, aside
from dealerassist.ui.kit.cards import ASPECT, draw_card
from dealerassist.ui.kit.paint import Box, Painter, sized
from dealerassist.ui.page import Page
from dealerassist.ui.theme import BODY, HEADING, LABEL, TARGET, scaled, theme
from dealerassist.view.offers import AskCards

AIM = "Point the camera at the board and all the hands"
_MOST_AT_FULL_SIZE = 5
_MOST_IN_ONE_COLUMN = 3


class ReadPage(Page):
    title = "Read the cards"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._follower = ui.devices.picture
        self._shot: Shot | None = None
        self._is_looking = False
        self._take()

    def actions(self) -> list[Widget]:
        return [
            Button("Other camera", partial(self._retake, 1), kind=Kind.QUIET, width=220),
            Button("Take again", partial(self._retake, 0), width=220),
        ]

    def build(self) -> Widget:
        if self._is_looking:
            self._preview = Preview()
            return Column(Text(AIM, HEADING, lines=1), self._preview, aside("No picture is kept."), fill=True)
        picture, question = self._follower.tabled(self.ui.table), self._follower.question(self.ui.table)
        if self._shot and self._shot.reading is None:
            return Column(Panel(Text(self._shot.fault.summary, HEADING), aside(self._shot.fault.remedy, BODY)))
        if picture is None or question is None:
            return Column(Panel(Text("The cards are read at the showdown.", HEADING)))
        cards = TabledCards(picture, self.ui.table, question, self._pick)
        asking = Panel(Text(question.text, HEADING), *self._answers(question))
        if theme.upright:
            return Column(cards, asking, fill=True)
        hint = aside("Tap any card to correct it.")
        return Row(cards, Column(asking, Spacer(), hint, width=SIDE_WIDTH, fill=True), gap=20, fill=True)

    def depends_on(self) -> object:
        return self._is_looking, self._follower.tabled(self.ui.table), self._follower.question(self.ui.table)

    def tick(self) -> None:
        if not (self._is_looking and self._shot):
            return
        if not self._is_showdown():
            self._stop_looking()
            self._shot = None
        elif self._shot.done:
            self._stop_looking()
            if self._shot.reading is not None:
                self.ui.do(See(self._shot.reading))
        else:
            self._preview.show(self._shot.viewfinder)
        self.refresh()

    def closed(self) -> None:
        self._stop_looking()

    def _is_showdown(self) -> bool:
        try:
            showdown_of(self.ui.table)
        except Refusal:
            return False
        return True

    def _take(self) -> None:
        self._stop_looking()
        if self._is_showdown():
            self._shot = Shot(self.ui.devices.camera.showdown_source, showdown_of(self.ui.table))
            self._is_looking = True

    def _retake(self, onward: int) -> None:
        self.ui.devices.camera.showdown_turn += onward
        self._take()
        self.rebuild()

    def _stop_looking(self) -> None:
        self._is_looking = False
        if self._shot:
            self._shot.cancel()

    def _answers(self, question: PictureQuestion) -> Iterator[Widget]:
        if question.position is not None:
            choose = partial(self._correct, question.position)
            yield Grid(2, (Button(card.label, partial(choose, card), style=HEADING) for card in question.choices))
            label = "Another card" if question.choices else "Pick the card"
            yield Button(label, partial(self._pick, question.position))
        elif question.hand is not None:
            seats = (self._claim(question.hand, seat) for seat in question.seats)
            yield Grid(min(len(question.seats), 5 if theme.upright else 3), seats)
        elif question.kind is Ask.GROUPING:
            yield aside("To move a card, tap the place where it belongs, and pick it.")
            yield Button("Yes, they are", self._accept_grouping, kind=Kind.PRIMARY)
        elif question.kind is Ask.AWARD:
            yield Button("Award", self._enter, kind=Kind.PRIMARY)
        elif question.kind is Ask.NOTHING:
            yield Button("Enter these cards", self._enter, kind=Kind.PRIMARY)
        if question.hand is not None:
            yield Button("Not a live hand", partial(self._leave_out, question.hand), kind=Kind.QUIET)

    def _claim(self, hand: int, seat: Seat) -> Button:
        name = sitter.name if (sitter := self.ui.table.seats.get(seat)) else ""
        return Button(f"Seat {seat}", partial(self._enter, (hand, seat)), note=name, kind=Kind.PRIMARY)

    def _pick(self, position: Position) -> None:
        deck = showdown_of(self.ui.table).game.deck
        take(self.ui, AskCards("read", "Which card is it?", 1, lambda cards: self._correct(position, cards[0]), deck))

    def _correct(self, position: Position, card: Card) -> None:
        with self.ui.refusals_shown():
            if corrections := self._follower.correct(position, card, self.ui.table, self.ui.state.lines):
                self.ui.do(Together(tuple(corrections)))
        self.refresh()

    def _accept_grouping(self) -> None:
        self._follower.accept_grouping(self.ui.table)
        self.refresh()

    def _leave_out(self, number: int) -> None:
        self._follower.leave_out(number, self.ui.table)
        self.refresh()

    def _enter(self, claim: tuple[int, Seat] | None = None) -> None:
        with self.ui.refusals_shown():
            reply = self.ui.do(Together(tuple(self._follower.entries(self.ui.table, claim))))
            question = self._follower.question(self.ui.table)
            if not reply.error and (question is None or question.kind is Ask.NOTHING):
                self.ui.home()


class SlotCard(Tappable):
    def __init__(self, slot: Slot, on_tap: Action, width: float, *, dim: bool, marked: bool) -> None:
        name = f"Correct {slot.card.label}" if slot.card else "Pick the missing card"
        super().__init__(name, on_tap, pos_hint={"center_y": 0.5}, **sized(width, width / ASPECT))
        self._slot, self._dim, self._marked = slot, dim, marked

    def draw(self, paint: Painter) -> None:
        draw_card(paint, self._slot.card, self.box.inset(scaled(3)), dim=self._dim, marked=self._marked)
        if self._slot.in_doubt:
            badge = Box.around(self.box.right - scaled(22), self.box.top - scaled(22), scaled(34), scaled(34))
            paint.fill(badge, theme.colours.gold, 17)
            paint.text("?", badge, LABEL, theme.colours.on_gold)


class TabledCards(Scroll):
    """The boards and hands that a picture showed, best first, with every card a button."""

    def __init__(
        self, picture: Tabled, table: Table, question: PictureQuestion, pick: Callable[[Position], object]
    ) -> None:
        self._picture, self._question, self._pick = picture, question, pick
        boards, hands = results(picture, table, showdown_of(table))
        columns = 2 if len(hands) > _MOST_IN_ONE_COLUMN and len(picture.hands[0]) <= 2 else 1
        panels = [self._panel(each) for each in hands]
        super().__init__(*map(self._panel, boards), Grid(columns, [*panels, *[Spacer()] * (len(panels) % columns)]))

    def _panel(self, result: GroupResult) -> Widget:
        colour = theme.colours.accent if result.wins else theme.colours.text
        lines = map(aside, result.lines) if result.lines[1:] else map(Text, result.lines)
        words = Column(Text(result.title, HEADING, colour=colour), *lines, gap=2)
        words.pos_hint = {"center_y": 0.5}
        return Panel(Row(*self._cards(result.group, result.playing), Spacer(width=6), words, gap=4), padding=10)

    def _cards(self, row: int, playing: Collection[Card]) -> list[Widget]:
        slots = self._picture.groups[row]
        width = TARGET if len(slots) <= _MOST_AT_FULL_SIZE else 0.8 * TARGET
        # A further run lies under the cards that it replaces.
        indent = len(self._picture.boards[0]) - len(slots) if row < len(self._picture.boards) else 0
        cards: list[Widget] = [Spacer(width=width) for _ in range(indent)]
        for place, slot in enumerate(slots):
            dim = bool(playing) and slot.card not in playing
            marked = slot.card in playing or (row, place) == self._question.position
            cards.append(SlotCard(slot, partial(self._pick, (row, place)), width, dim=dim, marked=marked))
        return cards
