"""One deck, and all that can be done with it."""

import re
from collections.abc import Sequence
from pathlib import Path

from kivy.uix.widget import Widget

from dealerassist.formats import export
from dealerassist.formats.deck import deck_csv
from dealerassist.poker.cards import Card
from dealerassist.shoe.deck_tools import unregistered
from dealerassist.shoe.decks import Deck
from dealerassist.ui.context import Context
from dealerassist.ui.files import FileChooser
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.keyboard import TextSheet
from dealerassist.ui.kit.layout import Column, Row
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.picker import CardSheet
from dealerassist.ui.kit.text import Text
from dealerassist.ui.page import Page
from dealerassist.ui.shoe.tools import CheckPage, RegistrationPage, Spread


class TaggedDeckPage(Page):
    def __init__(self, ui: Context, name: str) -> None:
        super().__init__(ui)
        self.title = name
        self._shoe = ui.devices.shoe

    @property
    def _deck(self) -> Deck:
        deck: Deck = self._shoe.rack.named(self.title)
        return deck

    def actions(self) -> list[Widget]:
        return [
            Button("Rename", self._ask_name, kind=Kind.QUIET, width=170),
            Button("Delete", self._ask_to_delete, kind=Kind.QUIET, width=170),
        ]

    def build(self) -> Widget:
        buttons = Row(
            Button("Check the deck", lambda: self.ui.open(CheckPage(self.ui, self._deck)), icon=Icon.TICK),
            Button("Replace a card", self._ask_which_card, icon=Icon.CARDS),
            Button("Export CSV", self._ask_where, icon=Icon.FILE),
        )
        if missing := unregistered(self._deck):
            buttons.add(Button(f"Register {len(missing)} more", lambda: self._register(missing), kind=Kind.PRIMARY))
        return Column(Spread(self._deck.cards.values()), buttons, gap=20, fill=True)

    def refresh(self) -> None:
        if self._shoe.locked:
            self.ui.home()

    def _register(self, cards: Sequence[Card]) -> None:
        self.ui.open(RegistrationPage(self.ui, self._deck, cards))

    def _ask_which_card(self) -> None:
        self.ui.show(CardSheet("Which card is being replaced?", 1, self._register))

    def _ask_where(self) -> None:
        name = re.sub(r"[^\w ]+", "-", self.title)
        self.ui.open(FileChooser(self.ui, "Export the deck", self._export, suffixes=[".csv"], save_as=f"{name}.csv"))

    def _export(self, path: Path) -> None:
        with self.ui.refusals_shown():
            export.write(export.Export(deck_csv(self._deck.cards)), path, self.ui.data)
            self.ui.notify(f"Saved {path.name}. Keep it private: with a phone, it reads these cards face down.")

    def _ask_name(self) -> None:
        self.ui.show(TextSheet("Name this deck", self._rename, text=self.title, most=40, capitals=True))

    def _rename(self, wanted: str) -> None:
        if wanted and wanted != self.title:
            name = self._shoe.rack.free_name(wanted)
            self._shoe.keep(Deck(name, self._deck.cards), in_place_of=self.title)
            self.title = name
            self.rebuild()

    def _ask_to_delete(self) -> None:
        warning = Text("To use its cards again, you would have to register or import them.")
        self.ui.show(Sheet(f"Delete {self.title}?", warning, Button("Delete the deck", self._delete, kind=Kind.DANGER)))

    def _delete(self) -> None:
        self._shoe.discard(self.title)
        self.ui.back()
