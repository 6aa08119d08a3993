"""Read the cards: it takes the picture, shows what it read and who wins, and asks only what it must."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.camera.showdown.follower import Ask, PictureQuestion, showdown_of
from dealerassist.camera.showdown.shot import Shot
from dealerassist.camera.showdown.tabled import Position
from dealerassist.club.commands import Together
from dealerassist.commands.controls import See
from dealerassist.poker.cards import Card
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.ui.camera.base import SIDE_WIDTH
from dealerassist.ui.camera.preview import Preview
from dealerassist.ui.camera.tabled import TabledCards
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, Column, Grid, Kind, Panel, Row, Spacer, Text, aside
from dealerassist.ui.kit.picker import CardSheet
from dealerassist.ui.page import Page
from dealerassist.ui.theme import BODY, HEADING, theme

AIM = "Point the camera at the board and all the hands"


class ReadPage(Page):
    title = "Read the cards"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._follower = ui.devices.picture
        self._shot: Shot | None = None
        self._is_looking = False
        self._shown: object = None
        self._take()

    def actions(self) -> list[Widget]:
        return [
            Button("Other camera", partial(self._retake, 1), kind=Kind.QUIET, width=220),
            Button("Take again", partial(self._retake, 0), width=220),
        ]

    def build(self) -> Widget:
        self._shown = self._state()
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

    def refresh(self) -> None:
        if self._shown != self._state():
            self.rebuild()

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

    def _state(self) -> object:
        return self._is_looking, self._follower.tabled(self.ui.table), self._follower.question(self.ui.table)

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
            yield Button(
                "Another card" if question.choices else "Pick the card", partial(self._pick, question.position)
            )
        elif question.hand is not None:
            names = {seat: sitter.name for seat, sitter in self.ui.table.seats.items()}
            claims = {seat: partial(self._enter, (question.hand, seat)) for seat in question.seats}
            buttons = (
                Button(f"Seat {n}", claim, note=names.get(n, ""), kind=Kind.PRIMARY) for n, claim in claims.items()
            )
            yield Grid(min(len(question.seats), 5 if theme.upright else 3), buttons)
        elif question.kind is Ask.GROUPING:
            yield aside("To move a card, tap the place where it belongs, and pick it.")
            yield Button("Yes, they are", self._accept_grouping, kind=Kind.PRIMARY)
        elif question.kind is Ask.AWARD:
            yield Button("Award", self._enter, kind=Kind.PRIMARY)
        elif question.kind is Ask.NOTHING:
            yield Button("Enter these cards", self._enter, kind=Kind.PRIMARY)
        if question.hand is not None:
            yield Button("Not a live hand", partial(self._leave_out, question.hand), kind=Kind.QUIET)

    def _pick(self, position: Position) -> None:
        deck = showdown_of(self.ui.table).game.deck
        self.ui.show(CardSheet("Which card is it?", 1, lambda cards: self._correct(position, cards[0]), deck=deck))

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
