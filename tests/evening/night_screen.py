"""Taps offers by their ids, and tells whether the app took what was tapped."""

from contextlib import suppress
from typing import NamedTuple

from dealerassist.poker import awards
from dealerassist.poker.money import UNIT
from dealerassist.table.prompts import Topic
from dealerassist.view.books.players import players_form
from dealerassist.view.forms import Menu, Offers
from dealerassist.view.offers import AskAmount, AskCards, Destination, Go, Note, Offer
from dealerassist.view.question import question
from tests.view.tapper import Tapper, within


class NotOffered(Exception):
    pass


class Label(NamedTuple):
    """The offer whose label ends like this, for those whose id the dealer cannot know."""

    text: str


class Maybe(NamedTuple):
    """Tapped only if the app asks something more."""

    tap: str | Label


class Text(NamedTuple):
    text: str


class Picked(NamedTuple):
    cards: str


class Turn(NamedTuple):
    """Nothing is tapped, but the screen must be on this street and, if one is given, this seat."""

    street: int
    seat: int | None = None


class PotsLeft(NamedTuple):
    """Nothing is tapped, but the screen must have this many pots to give."""

    count: int


class Either(NamedTuple):
    """The first of these offers that there is."""

    first: str
    second: str


def seat_menu(seat, *taps):
    return "seat-menu", f"seat-{seat}", *taps


def player_menu(name, *taps):
    return players_form, Label(name), *taps


class Screen(Tapper):
    def __init__(self, evening, done):
        super().__init__(evening)
        self._done = done
        # The id of the record that the slip made, which the dealer knows by its words.
        self.slipped = None

    def enter(self, *taps):
        """Each is an offer's id, an amount in whole chips, a page, a question's topic, or one of the kinds above."""
        last, self.notes = self.evening.last_command, []
        try:
            for tap in taps:
                self._press(tap)
        except NotOffered as missing:
            self.notes.append(str(missing))
        self._sheet = None
        self.take(Go(Destination.HOME))
        self._done.append(" ".join([*(getattr(tap, "__name__", str(tap)) for tap in taps), *self.notes]))
        return self.evening.last_command is not last and not self.notes

    def must(self, *taps):
        assert self.enter(*taps), f"{taps} did not go in: {self.notes}"

    def take(self, effect, source=None):
        if isinstance(effect, Menu):
            # A menu is worked out again only after an entry, and none is made while one is open here.
            source = None
        is_remark = isinstance(effect, Note) and not effect.is_problem
        return is_remark or super().take(effect, source)

    def _press(self, tap):
        match tap:
            case Turn(street, seat):
                hand = self.table.hand_in_progress
                if not (hand and hand.in_play and hand.street == street and seat in (None, hand.to_act)):
                    raise NotOffered(f"It is not {tap}.")
            case PotsLeft(count):
                hand = self.table.hand_in_progress
                if not (hand and len(awards.unpaid(hand)) == count):
                    raise NotOffered(f"It is not {tap}.")
            case Either(first, second):
                try:
                    self._press(first)
                except NotOffered:
                    self._press(second)
            case Topic():
                asked = [question(each) for each in self.scene.prompts if each.topic == tap]
                self.take(Menu("question", "", [Offers(each.answers) for each in asked]))
                with suppress(NotOffered):
                    self._press("more")
            case Maybe(then):
                if self._sheet:
                    self._press(then)
            case Text(text):
                self.type(text)
            case Picked(cards):
                if not isinstance(self.sheet, AskCards):
                    raise NotOffered("No cards are asked for.")
                self.cards(cards)
            case int() if isinstance(self.sheet, AskAmount):
                self._answer(tap * UNIT)
            case int():
                self.take(self._half.with_amount(tap * UNIT))
            case str() | Label():
                offer, self._sheet = self._offer(tap), None
                self.take(offer.effect)
            case _:
                self.open(tap)

    def _offer(self, tap):
        shown = within(self.sheet) if self._sheet else self._page()
        live = [each for each in shown if isinstance(each, Offer) and each.effect is not None]
        for each in live:
            if each.label.endswith(tap.text) if isinstance(tap, Label) else each.id == tap:
                return each
        raise NotOffered(f"No {tap} among {[each.id for each in live]}.")
