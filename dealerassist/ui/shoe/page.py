"""The shoe's front page, with its reader, its mode and its decks, and the page that chooses the reader."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from dealerassist.formats.cells import SUFFIXES
from dealerassist.poker.cards import DECK
from dealerassist.shoe.deck_tools import PACK_ORDER
from dealerassist.shoe.decks import MOST_DECKS, Deck, read_deck
from dealerassist.shoe.ports import list_ports
from dealerassist.shoe.wedge import KEYBOARD
from dealerassist.ui.context import Context
from dealerassist.ui.files import FileChooser
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.keyboard import TextSheet
from dealerassist.ui.kit.layout import Column, Panel, Row, Spacer
from dealerassist.ui.kit.light import DeviceLight
from dealerassist.ui.kit.lists import Item, ItemList
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.page import Page
from dealerassist.ui.shoe.deck_page import TaggedDeckPage
from dealerassist.ui.shoe.tools import RegistrationPage
from dealerassist.ui.theme import BODY, HEADING, SMALL, theme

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
        self._locked = self._shoe.locked
        return Row(Column(self._reader(), self._mode(), gap=16, fill=True), self._decks(), gap=16, fill=True)

    def refresh(self) -> None:
        if self._locked != self._shoe.locked:
            self.rebuild()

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
            return Button(label, choose, note=note, selected=chosen, enabled=chosen or not self._locked)

        return Panel(
            Text("Who can know the hole cards", HEADING),
            Row(
                option("Sealed", "The dealer only deals", blind=False), option("Blind", "The dealer plays", blind=True)
            ),
            Text(_BLIND if self._shoe.blind else _SEALED),
            Spacer(),
            aside(_LIMIT),
            gap=14,
            fill=True,
        )

    def _decks(self) -> Widget:
        decks = self._shoe.rack.decks
        if self._locked:
            words = "The decks are locked until the hand ends."
        elif decks:
            words = "Every deck here is in rotation. Tap one to check it, replace a card or export it."
        else:
            words = "Register each tagged deck once, and it is remembered."
        free = not self._locked and len(decks) < MOST_DECKS
        kind = Kind.PRIMARY if self._shoe.reader and not decks else Kind.PLAIN
        buttons = Row(
            Button("Register a deck", self._register, icon=Icon.PLUS, kind=kind, enabled=free),
            Button("Import CSV", self._ask_for_file, icon=Icon.FILE, enabled=free),
        )
        note = Text(
            self._shoe.trouble or words, colour=theme.colours.bad if self._shoe.trouble else theme.colours.muted
        )
        return Panel(Text("Decks", HEADING), note, ItemList(map(self._item, decks)), buttons, gap=14, fill=True)

    def _item(self, deck: Deck) -> Item:
        count = f"{len(deck.cards)} of {len(DECK)} cards"
        open_deck = None if self._locked else lambda: self.ui.open(TaggedDeckPage(self.ui, deck.name))
        return Item(deck.name, value=count, on_tap=open_deck, icon=Icon.CARDS)

    def _register(self) -> None:
        self.ui.open(RegistrationPage(self.ui, Deck(self._shoe.rack.free_name(), {}), PACK_ORDER))

    def _ask_for_file(self) -> None:
        def load(path: Path) -> None:
            self._attempt(lambda: self._shoe.add(read_deck(path, self.ui.notify)))

        self.ui.open(FileChooser(self.ui, "Import a deck", load, suffixes=SUFFIXES))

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
