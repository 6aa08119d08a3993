"""The shoe as the rest of the program sees it: a reader, its decks, and the follower that follows the deal."""

import time
from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from dealerassist.formats.uids import parse_uid
from dealerassist.health import Health, Light
from dealerassist.poker.cards import parse_card
from dealerassist.poker.refusals import Refusal
from dealerassist.shoe.decks import Deck, Rack, read_deck
from dealerassist.shoe.follower import ShoeFollower
from dealerassist.shoe.link import ReaderLink
from dealerassist.shoe.ports import KnownReader, Opener, check_port_name, open_port
from dealerassist.shoe.protocols.driver import INTERRUPTED
from dealerassist.shoe.search import driver_named
from dealerassist.shoe.trust import Antenna
from dealerassist.shoe.wedge import KEYBOARD, Wedge
from dealerassist.storage.settings_file import SettingsFile

_MISPLACED = Health(
    Light.FAULT,
    "The antenna looks misplaced",
    "It reads cards that are not being drawn, so it shows none. Move it, then say so on the Shoe page.",
)


class ShoeSettings(Struct, frozen=True):
    """What is kept between evenings: the reader, the mode and the registered decks. Never a card in play."""

    format: int = 1
    reader: KnownReader | None = None
    blind: bool = False
    decks: dict[str, dict[str, str]] = {}
    # How many stray reads the antenna has made lately.
    strays: Annotated[int, Meta(ge=0)] = 0

    def __post_init__(self) -> None:
        if any(parse_uid(uid) != uid for deck in self.rack.decks for uid in deck.cards):
            raise ValueError("not a UID")
        if self.reader:
            check_port_name(self.reader.port)
            if self.reader.protocol:
                driver_named(self.reader.protocol)

    @property
    def rack(self) -> Rack:
        decks = self.decks.items()
        return Rack(Deck(name, {uid: parse_card(card) for uid, card in cards.items()}) for name, cards in decks)


def shoe_settings(data: Path | None) -> SettingsFile[ShoeSettings]:
    return SettingsFile(ShoeSettings, data, "shoe.json", "shoe's settings and decks")


class Shoe:
    """With no `port`, it uses the remembered reader or stays off.

    Decks from `deck_files` serve for this run only, in place of any stored deck that shares a tag with them.
    """

    def __init__(self, port: str | None, protocol: str | None, deck_files: Sequence[Path], data: Path | None) -> None:
        self._from_files = reduce(Rack.adding, map(read_deck, deck_files), Rack())
        self._protocol = driver_named(protocol).name if protocol else None
        if port is not None:
            check_port_name(port)
        self._settings = shoe_settings(data)
        self._wedge = Wedge()
        self._link: ReaderLink | None = None
        # The practice hand's pretend reader puts its own port here.
        self.open_port: Opener = open_port
        self._post: Callable[[str], object] | None = None
        self.reader = self._first_reader(port)
        self.follower = ShoeFollower(self._in_rotation(), blind=self._settings.value.blind)
        self.follower.antenna = Antenna(self._settings.value.strays, lambda count: self._settings.change(strays=count))
        self.agrees = self.follower.agrees

    @property
    def rack(self) -> Rack:
        return self.follower.rack

    @property
    def blind(self) -> bool:
        return self.follower.blind

    @property
    def locked(self) -> bool:
        """Whether a hand is in play, during which the decks and the mode cannot be touched."""
        return self.follower.in_hand

    @property
    def trouble(self) -> str:
        """Why the decks and settings could not be loaded or saved, if so."""
        return self._settings.trouble

    @property
    def health(self) -> Health:
        if self.reader is None and not self.follower.antenna.looks_misplaced:
            return Health(Light.OFF, "No shoe.", self.trouble)
        if self._link:
            light, summary, remedy = self._link.health
        elif self.reader and self.reader.port == KEYBOARD:
            light, summary, remedy = Health(Light.READY, "Listening to the keyboard")
        else:
            light, summary, remedy = Health(Light.WAITING, "Starting")
        if light is Light.READY and not self.rack.decks:
            light, remedy = Light.WAITING, "Register or import a deck."
        elif light is not Light.FAULT and self.follower.antenna.looks_misplaced:
            light, summary, remedy = _MISPLACED
        return Health(light, f"{'Blind' if self.blind else 'Sealed'} shoe. {summary}.", remedy or self.trouble)

    def start(self, post: Callable[[str], object]) -> None:
        self._post = post
        self._connect()

    def close(self) -> None:
        if self._link:
            self._link.close()
            self._link = None

    def press(self, key: str) -> bool:
        """Offer a key to a keyboard-wedge reader. If it is taken, it may be part of a tag and must not be shown."""
        if not (self._post and self.reader and self.reader.port == KEYBOARD and Wedge.wants(key)):
            return False
        if uid := self._wedge.press(key, time.monotonic()):
            self._post(uid)
        return True

    def choose_reader(self, port: str | None) -> None:
        """Change to the reader at `port`, whatever its kind, or to none."""
        if port is not None:
            check_port_name(port)
        self.close()
        self.reader, self._protocol = KnownReader(port) if port else None, None
        self._settings.change(reader=self.reader)
        if self._post:
            self._post(INTERRUPTED)
        self._connect()

    def choose_mode(self, *, blind: bool) -> None:
        self._check_unlocked()
        self.follower.blind = blind
        self._settings.change(blind=blind)

    def add(self, deck: Deck) -> None:
        """Store one more deck, under another name if its own is taken."""
        self.keep(Deck(self.rack.free_name(deck.name), deck.cards))

    def keep(self, deck: Deck, *, in_place_of: str = "") -> None:
        """Store a deck. It replaces the one of the same name, or the one named."""
        self._check_unlocked()
        self.rack.without(in_place_of).holding(deck)  # Refuses a tag that belongs to another deck.
        self._store_decks(self._settings.value.rack.without(in_place_of).holding(deck), in_place_of or deck.name)

    def discard(self, name: str) -> None:
        self._check_unlocked()
        self._store_decks(self._settings.value.rack.without(name), name)

    def _first_reader(self, port: str | None) -> KnownReader | None:
        reader = self._settings.value.reader
        if port is not None:
            # A port that is named is used whatever is on it now, with the remembered reader as the first guess.
            reader = replace(reader, identity="") if reader and reader.port == port else KnownReader(port)
        if reader and self._protocol not in (None, reader.protocol):
            return replace(reader, protocol=self._protocol, line=None)
        return reader

    def _in_rotation(self) -> Rack:
        stored = (deck for deck in self._settings.value.rack.decks if not any(map(self._from_files.find, deck.cards)))
        return reduce(Rack.adding, self._from_files.decks, Rack(stored))

    def _store_decks(self, stored: Rack, changed: str) -> None:
        old = [deck.cards for deck in self.rack.decks if deck.name == changed]
        self._from_files = Rack(deck for deck in self._from_files.decks if deck.cards not in old)
        decks = {deck.name: {uid: str(card) for uid, card in deck.cards.items()} for deck in stored.decks}
        self._settings.change(decks=decks)
        self.follower.rack = self._in_rotation()

    def _connect(self) -> None:
        if self._post and self.reader and self.reader.port != KEYBOARD:
            self._link = ReaderLink(
                self.reader, self._post, protocol=self._protocol, open_port=self.open_port, on_found=self._remember
            )
            self._link.start()

    def _remember(self, reader: KnownReader) -> None:
        # A pseudo-terminal's name soon passes to something else, which must not be sent a reader's commands.
        lasting = not reader.port.startswith(("/dev/pts/", "/dev/ttys"))
        if lasting and self.reader and self.reader.port == reader.port:
            self.reader = reader
            self._settings.change(reader=reader)

    def _check_unlocked(self) -> None:
        if self.locked:
            raise Refusal("The decks and the shoe's mode are locked until the hand ends.")
