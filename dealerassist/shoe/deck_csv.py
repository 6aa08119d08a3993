"""Decks as CSV files with the columns `uid` and `card`, however a spreadsheet saved them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dealerassist.poker.cards import DECK, Card, parse_card
from dealerassist.poker.refusals import Refusal, Unreadable
from dealerassist.shoe.decks import Deck
from dealerassist.shoe.tags import SHORTEST, parse_uid
from dealerassist.storage.text import decode

_LARGEST_FILE = 256 * 1024
_UID_HEADINGS = ("uid", "card uid", "tag uid", "tag", "tag id", "epc")
_CARD_HEADINGS = ("card", "card name")
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff\x1a]")
# The ways of making a spreadsheet keep digits as text: '0412 and ="0412".
_TEXT_GUARD = re.compile(r"""^'|^="|"$""")
_MANGLED = re.compile(r"\d+(?:[.,]\d+)*E[+\-]\d+|\d+(?:[.,]\d+)+(?:E\d+)?|INF|#NUM!", re.IGNORECASE)
_BY_NAME = {f"{rank} of {card.suit.name}".lower(): card for card in DECK for rank in (card.name.split()[0], card.face)}


class _Row(NamedTuple):
    number: int
    uid: str
    card: str


def read_deck(path: Path) -> Deck:
    """The deck in a file, named after the file. It need not be a whole deck."""
    try:
        with path.open("rb") as file:
            return Deck(path.stem[:40], parse_deck(file.read(_LARGEST_FILE + 1)))
    except OSError as error:
        raise Refusal(f"Cannot read the deck {path}: {error.strerror}.") from None
    except Unreadable as error:
        raise Unreadable(f"{path}: {error}") from None


def parse_deck(content: bytes) -> dict[str, Card]:
    rows = _rows(_decode(content))
    if not rows:
        raise Unreadable("There are no cards in it. A deck needs the columns uid and card.")
    usual_length = Counter(len(parse_uid(row.uid) or row.uid) for row in rows).most_common(1)[0][0]
    first_row: dict[str | Card, int] = {}
    cards: dict[str, Card] = {}
    for row in rows:
        try:
            uid, card = _uid(row.uid, usual_length), _card(row.card)
            for key, what in ((uid, "Its UID"), (card, f"The {card.name}")):
                if first_row.setdefault(key, row.number) != row.number:
                    raise Unreadable(f"{what} is a duplicate of row {first_row[key]}.")
        except Unreadable as error:
            raise Unreadable(f"row {row.number}: {error}") from None
        cards[uid] = card
    return cards


def format_deck(deck: Deck) -> str:
    """Colons between the bytes stop a spreadsheet from taking a UID for a number."""
    rows = sorted(deck.cards.items(), key=lambda row: DECK.index(row[1]))
    return "uid,card\n" + "".join(f"{bytes.fromhex(uid).hex(':').upper()},{card}\n" for uid, card in rows)


def _decode(content: bytes) -> str:
    if content.startswith(_NOT_TEXT):
        raise Unreadable("This is a workbook. Save it from the spreadsheet as CSV.")
    if len(content) > _LARGEST_FILE:
        raise Unreadable(f"It is over {_LARGEST_FILE // 1024} KB, which is too large to be a deck.")
    return decode(content)


def _rows(text: str) -> list[_Row]:
    """The rows under the heading. With no heading, the UID comes first and the card second."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    delimiters = sorted(",;\t|", key=text.count, reverse=True)
    tables = [list(_cells(text, delimiter)) for delimiter in delimiters]
    for table in tables:
        for index, (_, heading) in enumerate(table):
            names = [re.sub(r"[\s_]+", " ", cell).lower() for cell in heading]
            uid, card = (next((names.index(n) for n in ns if n in names), -1) for ns in (_UID_HEADINGS, _CARD_HEADINGS))
            if uid >= 0 and card >= 0:
                return _pick([row for row in table[index + 1 :] if row[1] != heading], uid, card)
    rows = _pick(tables[0], 0, 1)
    return rows if rows and parse_uid(rows[0].uid) else []


def _cells(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with its number as a spreadsheet shows it."""
    try:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        for number, cells in enumerate(reader, start=1):
            yield number, [_TEXT_GUARD.sub("", cell.strip()) for cell in cells]
    except csv.Error:
        raise Unreadable("This is not a CSV file.") from None


def _pick(table: list[tuple[int, list[str]]], uid: int, card: int) -> list[_Row]:
    padding = [""] * (max(uid, card) + 1)
    rows = (_Row(number, (cells + padding)[uid], (cells + padding)[card]) for number, cells in table)
    return [row for row in rows if (row.uid or row.card) and not row.uid.startswith("# ")]


def _uid(text: str, usual_length: int) -> str:
    lost_zeros = text.isdecimal() and (len(text) % 2 or len(text) < 2 * SHORTEST or len(text) == usual_length - 2)
    if lost_zeros or _MANGLED.fullmatch(text):
        raise Unreadable(
            f"A spreadsheet has turned this UID into the number {text[:30]}. "
            "Format the column as text and enter the UIDs again."
        )
    if uid := parse_uid(text):
        return uid
    raise Unreadable(f"Cannot read {text[:40]!r} as a UID. Write it like 04A1B2C3 or 04:A1:B2:C3.")


def _card(text: str) -> Card:
    if "?" in text:
        raise Unreadable(f"The suit of {text[:20]!r} was lost in saving. Save as CSV UTF-8, or write suits as c d h s.")
    return _BY_NAME.get(" ".join(text.lower().split())) or parse_card(text)
