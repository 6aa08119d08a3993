"""What the shoe keeps between evenings: its reader, its mode and the registered decks. Never a card in play."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from dealerassist.formats.uids import parse_uid
from dealerassist.poker.cards import parse_card
from dealerassist.shoe.decks import Deck, Rack
from dealerassist.shoe.ports import KnownReader, check_port_name
from dealerassist.shoe.search import driver_named
from dealerassist.storage.settings_file import SettingsFile


class ShoeSettings(Struct, frozen=True):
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
