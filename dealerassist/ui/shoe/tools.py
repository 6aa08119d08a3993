"""The pages that take the shoe's reads for themselves: registering a deck's cards, and checking that it is whole."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.announce.sentences import Sentence
from dealerassist.health import Light
from dealerassist.poker.cards import Card, labels
from dealerassist.shoe.deck_tools import PACK_ORDER, Registration, TagCheck
from dealerassist.shoe.decks import Deck
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, Column, DeviceLight, Icon, Kind, Panel, Row, Spacer, Text, Toggle
from dealerassist.ui.kit.cards import ASPECT, CardRow, draw_card
from dealerassist.ui.kit.paint import Box, Drawn, Painter
from dealerassist.ui.page import Page
from dealerassist.ui.theme import HEADING, SMALL, TITLE, scaled, theme

_ACROSS, _DOWN = 13, 4
# More than this are easier to see in the spread than to read as a list.
_MOST_NAMED = 8


class Spread(Drawn):
    """A whole deck, a suit to a row. A card that is not `present` leaves a labelled gap."""

    def __init__(self, present: Collection[Card] = ()) -> None:
        super().__init__()
        self.show(present)

    def show(self, present: Collection[Card], marked: Card | None = None) -> None:
        self._present, self._marked = set(present), marked
        self.redraw()

    def draw(self, paint: Painter) -> None:
        gap = scaled(8)
        width = min((self.width + gap) / _ACROSS - gap, ((self.height + gap) / _DOWN - gap) * ASPECT)
        height = width / ASPECT
        if width < gap:
            return
        left = self.center_x - (_ACROSS * (width + gap) - gap) / 2
        top = self.center_y + (_DOWN * (height + gap) - gap) / 2
        for index, card in enumerate(PACK_ORDER):
            row, column = divmod(index, _ACROSS)
            corner = left + column * (width + gap), top - height - row * (height + gap)
            box = Box(*map(round, (*corner, width, height)))
            marked = card == self._marked
            if card in self._present:
                draw_card(paint, card, box, marked=marked)
            else:
                paint.outline(box, theme.colours.accent if marked else theme.colours.line, 6, 3 if marked else 1)
                paint.text(card.label, box, SMALL, theme.colours.accent if marked else theme.colours.muted)


class ToolPage(Page):
    """While it is open, tags go to `hear` and start no hand. It closes if a hand starts some other way."""

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self.shoe = ui.devices.shoe
        self.shoe.follower.tool = self.hear
        self.make_light()

    def hear(self, uid: str) -> None:
        raise NotImplementedError

    def make_light(self) -> DeviceLight:
        self._light = DeviceLight("Reader", self.shoe.health)
        return self._light

    def say(self, words: str) -> None:
        self.ui.voice.say([Sentence(words, words)])

    def tick(self) -> None:
        self._light.health = self.shoe.health
        if self.shoe.locked:
            self.ui.home()

    def closed(self) -> None:
        self.shoe.follower.tool = None


class RegistrationPage(ToolPage):
    """Takes cards in the order asked for, or in any order by camera. Each is saved at once, so it can be left."""

    def __init__(self, ui: Context, deck: Deck, cards: Sequence[Card]) -> None:
        super().__init__(ui)
        self.title = f"Register {deck.name}"
        self._work = Registration(deck, cards, self.shoe.rack)
        self._total = len(cards)
        self._by_camera = False
        self._in_view: Card | None = None
        self._ask()

    @property
    def _card(self) -> Card | None:
        return self._in_view if self._by_camera else next(iter(self._work.waiting), None)

    def actions(self) -> list[Widget]:
        if self.ui.devices.camera.health.light is Light.OFF or self._total == 1:
            return []
        return [Toggle("Any order, by camera", self._by_camera, self._use_camera, width=400)]

    def build(self) -> Widget:
        work = self._work
        self._picture = CardRow(height=300)
        self._name = Text("", TITLE, align="center", lines=1)
        self._advice = Text("", colour=theme.colours.muted, align="center", lines=3)
        self._count = Text("", colour=theme.colours.muted, align="right", lines=1, width=200)
        self._spread = Spread()
        self._redo = Button("Redo the last", partial(self._change, work.go_back))
        self._skip = Button("Skip for now", partial(self._change, work.skip))
        self._accept = Button("Accept one read", partial(self._change, work.accept))
        self._done = Button("Done", self.ui.back, icon=Icon.TICK)
        card = self._picture, Spacer(height=12), self._name, self._advice
        wanted = Panel(Spacer(), *card, Spacer(), width=380, fill=True)
        buttons = Row(self._redo, self._skip, self._accept, self._done)
        progress = Column(Row(self.make_light(), self._count), self._spread, buttons, fill=True)
        return Row(wanted, progress, gap=20, fill=True)

    def refresh(self) -> None:
        work, card = self._work, self._card
        if not work.waiting:
            picture, name, advice = work.done[-1], "All registered", f"{work.deck.name} is saved."
        elif card is None:
            picture, name, advice = None, "Show any card", "Hold it face up, under the camera and over the antenna."
        else:
            picture, name = card, card.name.capitalize()
            advice = "Hold this card over the antenna." if card in work.waiting else "Registered. Show the next."
        self._picture.show([picture])
        self._name.text, self._advice.text = name, self.shoe.trouble or work.advice or advice
        self._count.text = f"{len(work.done)} of {self._total}"
        self._spread.show(set(work.deck.cards.values()).difference(work.waiting), card)
        self._redo.enabled, self._accept.enabled = bool(work.done), work.read_once
        self._skip.enabled = len(work.waiting) > 1 and not self._by_camera
        self._done.kind = Kind.PLAIN if work.waiting else Kind.PRIMARY

    def tick(self) -> None:
        if self._by_camera and (card := self.ui.devices.camera.shown_card()) != self._in_view:
            self._in_view = card
            self.refresh()
        super().tick()

    def hear(self, uid: str) -> None:
        self._change(partial(self._work.hear, uid, self._card))

    def _change(self, step: Callable[[], None]) -> None:
        deck, waiting = self._work.deck, self._work.waiting[:]
        step()
        if self._work.deck != deck:
            self.shoe.keep(self._work.deck)
        if self._work.waiting != waiting:
            self._ask()
        self.refresh()

    def _ask(self) -> None:
        work = self._work
        if not work.waiting:
            self.say("All registered.")
        elif not self._by_camera:
            self.say(f"{work.waiting[0].name.capitalize()}.")
        else:
            self.say(f"Got the {work.done[-1].name}." if work.done else "Show any card.")

    def _use_camera(self, by_camera: bool) -> None:
        self._by_camera, self._in_view = by_camera, None
        self._ask()
        self.refresh()


class CheckPage(ToolPage):
    def __init__(self, ui: Context, deck: Deck) -> None:
        super().__init__(ui)
        self.title = f"Check {deck.name}"
        self._deck = deck
        self._check = TagCheck(deck, self.shoe.rack)

    def build(self) -> Widget:
        self._picture = CardRow(height=220)
        self._count = Text("", TITLE, align="center", lines=1)
        self._missing = Text("", align="center", lines=2)
        self._strays = Text("", colour=theme.colours.bad, align="center", lines=5)
        self._spread = Spread()
        last = Text("Last card", HEADING, colour=theme.colours.muted, align="center"), self._picture, Spacer(height=8)
        findings = Panel(*last, self._count, self._missing, self._strays, Spacer(), width=380, fill=True)
        again = Button("Start again", self._start_again, icon=Icon.REPEAT)
        buttons = Row(again, Button("Done", self.ui.back, icon=Icon.TICK, kind=Kind.PRIMARY))
        return Row(findings, Column(self.make_light(), self._spread, buttons, fill=True), gap=20, fill=True)

    def refresh(self) -> None:
        check, missing = self._check, self._check.missing
        self._picture.show([check.last])
        self._spread.show(check.seen, check.last)
        self._count.text = f"{len(check.seen)} of {len(self._deck.cards)}"
        if len(missing) > _MOST_NAMED:
            self._missing.text = "Pass every card over the antenna, in any order."
        else:
            self._missing.text = f"Missing: {labels(missing)}" if missing else "Every card is here."
        strays = [f"Take out the {card.name} of {deck}." for deck, card in sorted(check.foreign)]
        if check.unknown:
            strays.append(f"Tags that are not registered: {len(check.unknown)}.")
        self._strays.text = " ".join(strays)

    def hear(self, uid: str) -> None:
        check = self._check
        was_short, foreign = bool(check.missing), len(check.foreign)
        check.hear(uid)
        if len(check.foreign) > foreign:
            self.say("That card is from another deck.")
        elif was_short and not check.missing:
            self.say("Every card is here.")
        self.refresh()

    def _start_again(self) -> None:
        self._check = TagCheck(self._deck, self.shoe.rack)
        self.refresh()
