"""Decks as sheets with the columns `uid` and `card`, or `uid`, `rank` and `suit`, however a spreadsheet saved them."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dealerassist.formats.cells import Grid, Row, joined, left_out, read_worksheets, words
from dealerassist.formats.uids import SHORTEST, parse_uid
from dealerassist.poker.cards import DECK, Card, parse_card
from dealerassist.poker.refusals import Unreadable

_UID = re.compile(r"((card|tag|rfid|nfc) )?(uid|tag|epc|rfid|serial)( (id|uid|hex|number|no))?")
_CARD = re.compile(r"(playing )?card( name)?")
_RANK = re.compile(r"(card )?(rank|value|face)|card")
_SUIT = re.compile(r"(card )?suite?")
_NO_CARD = re.compile(r"joker|🃏|^(jo|jk|jkr|rj|bj) ?\d?$|^(cut|blank|spare)\b", re.IGNORECASE)
_MANGLED = re.compile(r"\d+(?:[.,]\d+)*E[+\-]\d+|\d+(?:[.,]\d+)+(?:E\d+)?|INF|#NUM!", re.IGNORECASE)
_BY_NAME = {
    f"{rank} {suit}".lower(): card
    for card in DECK
    for rank in (card.name.split()[0], card.face, str(card)[0])
    for suit in (card.suit.name, card.suit.name[:-1], card.suit.letter, card.suit.sign)
}


class DeckFile(NamedTuple):
    cards: dict[str, Card]
    # What was left out. Never a tag or a card.
    notes: tuple[str, ...]


def read_deck_file(path: Path) -> DeckFile:
    """It need not be a whole deck. Raises a `Refusal` that names the row at fault."""
    sheet = max(read_worksheets(path, _score), key=lambda each: _score(each.grid))
    heading = next(filter(_columns_by_heading, sheet.grid), None)
    uid_at, *card_at = _columns_by_heading(heading) if heading else _columns_by_content(sheet.grid)
    rows = [
        (row[0].row, row[uid_at].text, joined([row[index] for index in card_at]))
        for row in (sheet.grid if card_at else ())
        if not heading or (row[0].row > heading[0].row and joined(row) != joined(heading))
        if not row[0].text.startswith("# ")
    ]
    skipped = [number for number, uid, card in rows if _NO_CARD.search(card) or not words(uid + card)]
    rows = [row for row in rows if row[0] not in skipped]
    if not rows:
        raise Unreadable(f"{path}: There are no cards in it. A deck needs the columns uid and card.")
    lengths = Counter(len(parse_uid(uid) or uid) for _, uid, _ in rows)
    usual = max([lengths.most_common(1)[0][0], *(len(uid) for _, uid, _ in rows if uid.isdecimal() and parse_uid(uid))])
    first_row: dict[str | Card, int] = {}
    cards: dict[str, Card] = {}
    for number, uid_text, card_text in rows:
        try:
            uid, card = _uid(uid_text, usual), _card(card_text)
            for key, what in ((uid, "Its UID"), (card, f"The {card.name}")):
                if first_row.setdefault(key, number) != number:
                    raise Unreadable(f"{what} is a duplicate of row {first_row[key]}.")
        except Unreadable as error:
            raise Unreadable(f"{path}: row {number}: {error}") from None
        cards[uid] = card
    spare = [
        f"column {cell.column}" for i, cell in enumerate(heading or ()) if cell.text and i not in (uid_at, *card_at)
    ]
    jokers = left_out([f"row {number}" for number in skipped], "Not a playing card")
    return DeckFile(cards, (*jokers, *left_out(spare, "Not used"), *left_out(sheet.hidden, "Hidden")))


def deck_csv(cards: Mapping[str, Card]) -> str:
    """Colons between the bytes stop a spreadsheet from taking a UID for a number."""
    rows = sorted(cards.items(), key=lambda row: DECK.index(row[1]))
    return "uid,card\n" + "".join(f"{bytes.fromhex(uid).hex(':').upper()},{card}\n" for uid, card in rows)


def _score(grid: Grid) -> float:
    return 2 * any(map(_columns_by_heading, grid)) + (len(_columns_by_content(grid)) > 1)


def _columns_by_heading(row: Row) -> list[int]:
    """If these are the headings: the UID's column, then the card's, or its rank's and its suit's."""
    texts = [words(cell.text) for cell in row]
    uid, card, rank, suit = (
        [index for index, text in enumerate(texts) if heading.fullmatch(text)]
        for heading in (_UID, _CARD, _RANK, _SUIT)
    )
    # "Card" is the rank only where nothing else is.
    halves = sorted(rank, key=card.__contains__)[:1] + suit[:1]
    named = halves if len(halves) == 2 else card[:1]
    return uid[:1] + named if uid and named else []


def _columns_by_content(grid: Grid) -> list[int]:
    """With no headings, the first row shows which cell is the UID. The card is in the one or two beside it."""
    cells = [index for index, cell in enumerate(grid[0] if grid else ()) if cell.text]
    uid = next((index for index in cells if re.fullmatch(r"[0-9a-fA-Fx:. +-]{7,}", grid[0][index].text)), None)
    others = [index for index in cells if index != uid][:2]
    if uid is None or not others:
        return [0]
    return [uid, *others[: 2 if _plain_name(joined([grid[0][index] for index in others])) in _BY_NAME else 1]]


def _uid(text: str, usual_length: int) -> str:
    is_short = len(text) % 2 or len(text) < 2 * SHORTEST or (len(text) < usual_length and not text.startswith("0"))
    if (text.isdecimal() and is_short) or _MANGLED.fullmatch(text):
        raise Unreadable(
            f"A spreadsheet has turned this UID into the number {text[:30]}, and may have lost its leading zeros. "
            "Format the column as text and enter the UIDs again, or write them like 04:A1:B2:C3."
        )
    if uid := parse_uid(text):
        return uid
    raise Unreadable(f"Cannot read {text[:40]!r} as a UID. Write it like 04A1B2C3 or 04:A1:B2:C3.")


def _plain_name(text: str) -> str:
    return re.sub(r" of |[ _-]+", " ", re.sub(r"\.00\b|[\ufe0e\ufe0f]", "", text.lower()))


def _card(text: str) -> Card:
    if "?" in text:
        raise Unreadable(f"The suit of {text[:20]!r} was lost in saving. Save as CSV UTF-8, or write suits as c d h s.")
    return _BY_NAME.get(_plain_name(text)) or parse_card(text)
