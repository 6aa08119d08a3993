"""Taps the offers of the views by their labels, as a dealer would on the screen, with no Kivy."""

from functools import partial

from msgspec.structs import astuple, replace

from dealerassist.commands.controls import NewEvening
from dealerassist.evening.evening import Evening
from dealerassist.poker.cards import parse_cards
from dealerassist.poker.money import parse_amount
from dealerassist.poker.refusals import Refusal
from dealerassist.table.entries import Command
from dealerassist.view import forms, offers, question
from dealerassist.view.forms import Form, Menu
from dealerassist.view.offers import AskAmount, AskCards, AskText, Offer
from dealerassist.view.table.screen import table_view
from dealerassist.view.table.taps import Taps


def within(part):
    """Every offer and every piece of words in it."""
    match part:
        case Offer() | forms.Words():
            yield part
        case forms.Offers():
            yield from part.shown
        case forms.Switch(id, label, on, then):
            yield Offer(id, label, then(not on))
        case forms.Number(id, steps, value, then):
            less, more = [each for each in steps if each < value][-1:], [each for each in steps if each > value][:1]
            yield from (Offer(f"{id}-less", f"Less {id}", lambda _, n=n: then(n)) for n in less)
            yield from (Offer(f"{id}-more", f"More {id}", lambda _, n=n: then(n)) for n in more)
        case Menu(_, title, parts):
            yield from within([forms.Words(title), *parts])
        case Form():
            yield from within([part.top, part.main, part.side, part.actions])
        case forms.Piece():
            yield from within(astuple(part))
        case list() | tuple():
            yield from (each for inner in part for each in within(inner))


class Tapper:
    def __init__(self, evening=None):
        self.evening = evening or Evening()
        self.taps = 0
        self.notes, self.went = [], []
        self._set_up, self._half, self._typed = offers.SetUp(), Taps(), ""
        # Each is worked out afresh from the scene.
        self._forms, self._sheet = [], None

    @property
    def scene(self):
        return replace(self.evening.scene, set_up=self._set_up)

    @property
    def table(self):
        return self.evening.table

    @property
    def books(self):
        return self.evening.desk.books

    @property
    def view(self):
        return table_view(self.scene, self._half, self.evening.narrator.caption)

    @property
    def sheet(self):
        return self._sheet and self._sheet(self.scene)

    def start(self, plan, button):
        self.take(NewEvening(plan, button))
        return self

    def play(self, script):
        for command in filter(str.strip, script.split(";")):
            reply = self.evening.run(command)
            assert reply.error is None, f"{command}: {reply.error}"
            self.evening.tell(reply)
        return self

    def open(self, form):
        self._sheet = None
        self.take(form)
        return self

    def offered(self):
        """On the sheet, or with none on the page."""
        shown = within(self.sheet) if self._sheet else self._page()
        return {each.label for each in shown if isinstance(each, Offer) and each.effect is not None}

    def sees(self, words):
        shown = (*within(self.sheet), *self._page())
        texts = [
            text
            for each in shown
            for text in (each if isinstance(each, Offer) else astuple(each))
            if isinstance(text, str)
        ]
        return any(words in text for text in (*texts, *self.notes, self.evening.narrator.caption))

    def tap(self, *labels):
        for label in labels:
            self.taps += 1
            asked = self.sheet
            if label == "Close":
                self._sheet = None
            elif isinstance(asked, AskAmount) and label == "OK":
                self._answer(parse_amount(self._typed) if self._typed else asked.value)
            elif isinstance(asked, AskAmount) and label.replace(".", "0").isdigit():
                self._typed += label
            else:
                offer = self._find(label)
                self._sheet = None
                self.take(offer.effect)
        return self

    def type(self, text):
        assert isinstance(self.sheet, AskText)
        self._answer(text)
        return self

    def cards(self, text):
        assert isinstance(self.sheet, AskCards)
        self._answer((*self.sheet.start, *parse_cards(text)))

    def take(self, effect, source=None):
        self._half = effect if isinstance(effect, Taps) else Taps()
        match effect:
            case tuple():
                return all(self.take(each, source) for each in effect)
            case Command():
                self.evening.tell(reply := self.evening.do(effect))
                self.notes += [reply.error] if reply.error else []
                return not reply.error
            case offers.Attempt(entry):
                self.evening.do(entry)
            case offers.SetUp():
                self._set_up = effect
            case offers.Keep(settings):
                self.evening.settings.change(**settings)
            case offers.Note(text):
                self.notes.append(text)
            case offers.Go(to):
                self.went.append(to)
                del self._forms[-1 if to is offers.Destination.BACK else 0 :]
            case Form():
                is_same = self._forms and self._forms[-1](self.scene).id == effect.id
                self._forms[len(self._forms) - bool(is_same) :] = [source]
            case Menu() | AskAmount() | AskText() | AskCards():
                self._sheet, self._typed = partial(_afresh, effect, source), ""
            case _ if callable(effect):
                try:
                    return self.take(effect(self.scene), effect)
                except Refusal as refusal:
                    self.notes.append(str(refusal))
                    return False
        return True

    def _answer(self, value):
        asked, self._sheet = self.sheet, None
        self.take(lambda _: asked.then(value))

    def _page(self):
        if self._forms:
            return list(within(self._forms[-1](self.scene)))
        asked, view = question.waiting(self.scene, ()), self.view
        prompt = [forms.Words(asked.prompt.text), *asked.answers] if asked else []
        return [*prompt, *view.offers.values(), *view.recent]

    def _find(self, label):
        """The offer with this label, or else the first whose label starts with it."""
        blank = [self.sheet.blank] if isinstance(self.sheet, AskAmount) and self.sheet.blank else []
        for shown in ([*within(self.sheet), *blank], self._page()):
            live = [each for each in shown if isinstance(each, Offer) and each.effect is not None]
            if found := [e for e in live if e.label == label] or [e for e in live if e.label.startswith(label)]:
                return found[0]
        raise AssertionError(f"No {label!r} among {self.offered()}")


def _afresh(asked, source, scene):
    now = source(scene) if source and isinstance(asked, Menu) else asked
    return now if isinstance(now, Menu) else asked


def menu(screen, seat, *taps):
    """During a hand a tap on a live seat is a call, so its menu is one tap further."""
    screen.tap("Seat", f"Seat {seat}", *taps)


def trouble(screen, *taps):
    screen.tap("Something went wrong", *taps)


def moves(screen):
    """The hand's moves, in whole chips."""
    return [(move.seat, move.action.value, move.total and move.total // 100) for move in screen.table.hand.moves]
