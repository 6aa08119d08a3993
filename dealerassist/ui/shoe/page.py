"""The shoe's front page, with its reader, its mode and its decks, and the pages for the reader and for one deck."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from dealerassist.formats.cells import SUFFIXES
from dealerassist.formats.deck import deck_csv
from dealerassist.formats.export import Export
from dealerassist.poker.cards import DECK, Card
from dealerassist.shoe.deck_tools import PACK_ORDER, unregistered
from dealerassist.shoe.decks import MOST_DECKS, Deck, read_deck
from dealerassist.shoe.ports import list_ports
from dealerassist.shoe.wedge import KEYBOARD
from dealerassist.ui.context import Context
from dealerassist.ui.effects import take
from dealerassist.ui.files import FileChooser, save_as
from dealerassist.ui.kit import Button, DeviceLight, Icon, Item, ItemList, Kind, Sheet, Text, TextSheet, aside
from dealerassist.ui.kit.layout import Column, Panel, Row, Spacer
from dealerassist.ui.page import Page
from dealerassist.ui.shoe.tools import CheckPage, RegistrationPage, Spread
from dealerassist.ui.theme import BODY, HEADING, SMALL, theme
from dealerassist.view.offers import AskCards

_SEALED = "Hole cards stay in memory until the next deal. A hand opens only at the showdown, aloud and on the record."
_BLIND = "Hole cards are counted, and no hand can be opened. At the showdown they come from the camera or from you."
_LIMIT = "Anyone with a reader of their own can read tagged cards. The table can always ask for an ordinary deck."


class ShoePage(Page):
    title = "Shoe"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._shoe = ui.devices.shoe
        self._reads_before = self._shoe.follower.reads

    def build(self) -> Widget:
        return Row(Column(self._reader(), self._mode(), gap=16, fill=True), self._decks(), gap=16, fill=True)

    def depends_on(self) -> object:
        return self._shoe.locked

    def tick(self) -> None:
        self._light.health = self._shoe.health
        reads = self._shoe.follower.reads - self._reads_before
        self._reads.text = f"Reads so far: {reads}" if reads else "To try it, pass one card over the antenna."

    def _reader(self) -> Widget:
        self._light = DeviceLight("Reader", self._shoe.health)
        self._reads = Text("", SMALL, colour=theme.colours.muted, lines=2)
        self.tick()
        choose = Button("Choose the reader", lambda: self.ui.open(ReaderPage(self.ui)), width=270)
        if self._shoe.reader is None:
            choose.kind = Kind.PRIMARY
        antenna = self._shoe.follower.antenna
        moved = Button("I have moved it", partial(self._attempt, antenna.forget), kind=Kind.PRIMARY)
        beside = moved if antenna.looks_misplaced else self._reads if self._shoe.reader else Spacer()
        return Panel(self._light, Row(beside, choose))

    def _mode(self) -> Widget:
        def option(label: str, note: str, *, blind: bool) -> Button:
            chosen = blind == self._shoe.blind
            choose = partial(self._attempt, partial(self._shoe.choose_mode, blind=blind))
            return Button(label, choose, note=note, selected=chosen, enabled=chosen or not self._shoe.locked)

        heading, what = Text("Who can know the hole cards", HEADING), Text(_BLIND if self._shoe.blind else _SEALED)
        sealed = option("Sealed", "The dealer only deals", blind=False)
        blind = option("Blind", "The dealer plays", blind=True)
        return Panel(heading, Row(sealed, blind), what, Spacer(), aside(_LIMIT), gap=14, fill=True)

    def _decks(self) -> Widget:
        decks = self._shoe.rack.decks
        if self._shoe.locked:
            words = "The decks are locked until the hand ends."
        elif decks:
            words = "Every deck here is in rotation. Tap one to check it, replace a card or export it."
        else:
            words = "Register each tagged deck once, and it is remembered."
        free = not self._shoe.locked and len(decks) < MOST_DECKS
        kind = Kind.PRIMARY if self._shoe.reader and not decks else Kind.PLAIN
        buttons = Row(
            Button("Register a deck", self._register, icon=Icon.PLUS, kind=kind, enabled=free),
            Button("Import CSV", self._ask_for_file, icon=Icon.FILE, enabled=free),
        )
        note = Text(trouble, colour=theme.colours.bad) if (trouble := self._shoe.trouble) else aside(words, BODY)
        return Panel(Text("Decks", HEADING), note, ItemList(map(self._item, decks)), buttons, gap=14, fill=True)

    def _item(self, deck: Deck) -> Item:
        count = f"{len(deck.cards)} of {len(DECK)} cards"
        open_deck = None if self._shoe.locked else lambda: self.ui.open(TaggedDeckPage(self.ui, deck.name))
        return Item(deck.name, value=count, on_tap=open_deck, icon=Icon.CARDS)

    def _register(self) -> None:
        self.ui.open(RegistrationPage(self.ui, Deck(self._shoe.rack.free_name(), {}), PACK_ORDER))

    def _ask_for_file(self) -> None:
        def load(path: Path) -> None:
            self._attempt(lambda: self._shoe.add(read_deck(path, self.ui.notify)))

        self.ui.open(FileChooser(self.ui, "Import a deck", load, SUFFIXES))

    def _attempt(self, change: Callable[[], object]) -> None:
        with self.ui.refusals_shown():
            change()
        self.rebuild()


class ReaderPage(Page):
    title = "Choose the reader"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._shoe = ui.devices.shoe

    def actions(self) -> list[Widget]:
        return [Button("Look again", self.rebuild, icon=Icon.REPEAT, kind=Kind.QUIET, width=220)]

    def build(self) -> Widget:
        ports = [self._item(port.device, port.description, port.device, Icon.PULSE) for port in list_ports()]
        others = [
            self._item(KEYBOARD, "Keyboard reader", "One that types each tag, and then Enter.", Icon.KEYPAD),
            Item("Another address", "A port's name, or a reader on the network.", on_tap=self._ask, icon=Icon.SLIDERS),
            self._item(None, "No shoe", "Deal from an ordinary deck.", Icon.POWER),
        ]
        if ports:
            words = "Tap the reader's port. Its kind and speed are found for you, and it is remembered."
        else:
            words = "No serial reader is plugged in. Plug one in, then tap Look again."
        return Column(aside(words, BODY), ItemList([*ports, *others]), gap=16, fill=True)

    def _item(self, port: str | None, title: str, detail: str, icon: Icon) -> Item:
        chosen = port == (self._shoe.reader.port if self._shoe.reader else None)
        return Item(title, detail, "In use" if chosen else "", partial(self._choose, port), icon, chosen)

    def _ask(self) -> None:
        self.ui.show(TextSheet("A port such as COM5, or an address such as socket://shoe.local:4001", self._choose))

    def _choose(self, port: str | None) -> None:
        with self.ui.refusals_shown():
            self._shoe.choose_reader(port)
            self.ui.back()


class TaggedDeckPage(Page):
    def __init__(self, ui: Context, name: str) -> None:
        super().__init__(ui)
        self.title = name
        self._shoe = ui.devices.shoe

    @property
    def _deck(self) -> Deck:
        return self._shoe.rack.named(self.title)

    def actions(self) -> list[Widget]:
        return [
            Button("Rename", self._ask_name, kind=Kind.QUIET, width=170),
            Button("Delete", self._ask_to_delete, kind=Kind.QUIET, width=170),
        ]

    def build(self) -> Widget:
        buttons = Row(
            Button("Check the deck", lambda: self.ui.open(CheckPage(self.ui, self._deck)), icon=Icon.TICK),
            Button("Replace a card", self._ask_which_card, icon=Icon.CARDS),
            Button("Export CSV", self._export, icon=Icon.FILE),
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
        take(self.ui, AskCards("replaced", "Which card is being replaced?", 1, self._register, DECK))

    def _export(self) -> None:
        name = re.sub(r"[^\w ]+", "-", self.title)
        caution = "Keep it private: with a phone, it reads these cards face down."
        save_as(self.ui, "Export the deck", f"{name}.csv", lambda: Export(deck_csv(self._deck.cards), (caution,)))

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
