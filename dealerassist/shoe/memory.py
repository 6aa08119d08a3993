"""What the shoe keeps between evenings: its reader, its mode and the registered decks. Never a card in play."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from dealerassist.poker.cards import parse_card
from dealerassist.poker.refusals import Refusal
from dealerassist.shoe.decks import Deck, Rack
from dealerassist.shoe.ports import Reader, check_port_name
from dealerassist.shoe.protocols.catalogue import driver_named
from dealerassist.shoe.tags import parse_uid
from dealerassist.storage.files import replacing, unused

_FORMAT = 1


class _Versioned(Struct):
    format: int


class _Stored(_Versioned):
    reader: Reader | None = None
    blind: bool = False
    decks: dict[str, dict[str, str]] = {}


class Memory:
    """Works on without its file, and says why in `trouble`. With no folder it stores nothing."""

    def __init__(self, data: Path | None) -> None:
        self._path = data / "shoe.json" if data else None
        self.reader: Reader | None = None
        self.blind = False
        self.rack = Rack()
        self.trouble = ""
        if self._path:
            self._load(self._path)

    def save(self) -> None:
        if self._path is None:
            return
        decks = {deck.name: {uid: str(card) for uid, card in deck.cards.items()} for deck in self.rack.decks}
        content = msgspec.json.encode(_Stored(_FORMAT, self.reader, self.blind, decks))
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._path) as draft:
                draft.write_bytes(msgspec.json.format(content))
            self.trouble = ""
        except OSError as error:
            self.trouble = f"The shoe's settings and decks cannot be saved: {error.strerror}."

    def _load(self, path: Path) -> None:
        try:
            content = path.read_bytes()
            if msgspec.json.decode(content, type=_Versioned).format > _FORMAT:
                self._leave_alone("A newer version saved the shoe's decks. Update to use them.")
            else:
                self._adopt(msgspec.json.decode(content, type=_Stored))
        except FileNotFoundError:
            return
        except OSError as error:
            self._leave_alone(f"The shoe's settings and decks cannot be read: {error.strerror}.")
        except (msgspec.DecodeError, ValueError, Refusal):
            aside = unused(path.with_stem("shoe-damaged"))
            with suppress(OSError):
                path.rename(aside)
            self.trouble = f"The shoe's settings were damaged, and are kept as {aside.name}. Set it up again."

    def _leave_alone(self, trouble: str) -> None:
        self._path, self.trouble = None, trouble

    def _adopt(self, stored: _Stored) -> None:
        if any(parse_uid(uid) != uid for cards in stored.decks.values() for uid in cards):
            raise ValueError("not a UID")
        if stored.reader:
            check_port_name(stored.reader.port)
            if stored.reader.protocol:
                driver_named(stored.reader.protocol)
        self.rack = Rack(
            Deck(name, {uid: parse_card(card) for uid, card in cards.items()}) for name, cards in stored.decks.items()
        )
        self.reader, self.blind = stored.reader, stored.blind
