"""A sentence has two forms: figures and suit signs for the caption, and words for the voice."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec import Struct

from dealerassist.announce import numbers
from dealerassist.announce.names import namesakes, short_name
from dealerassist.poker.cards import Card, labels, parse_card
from dealerassist.poker.money import Chips, figures, parse_amount
from dealerassist.poker.moves import Seat
from dealerassist.table.state import Table

# The table should not wait for a very long name to be read out.
_LONGEST_NAME = 40

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_SEATS = re.compile(r"\b([Ss]eats \d+(?:, \d+)* and \d+|[Ss]eat \d+)\b")
_CARD_OR_AMOUNT = re.compile(
    r"(?P<card>(?:10|[2-9JQKA])[♣♦♥♠])|(?<![\w.,])[1-9]\d{0,2}(?:,\d{3}){0,3}(?:\.\d\d)?\b|\b0\.\d\d\b"
)


class Detail(IntEnum):
    """How much the voice says. Each level includes those before it."""

    QUIET = 0
    STANDARD = 1
    TEACHING = 2


class Fragment(NamedTuple):
    """Part of a sentence."""

    caption: str
    spoken: str


class Sentence(Struct, frozen=True):
    caption: str
    spoken: str
    level: Detail = Detail.STANDARD
    # Always finishes, where other speech gives way to newer.
    urgent: bool = False
    chime: bool = False
    # It holds only until the desk's orders change.
    is_move: bool = False


def say(
    template: str,
    *parts: Fragment | str | int,
    level: Detail = Detail.STANDARD,
    urgent: bool = False,
    chime: bool = False,
) -> Sentence:
    """Fill each `{}` of the template. Users' text must be a part, never the template."""
    caption, spoken = joined(template, *parts)
    return Sentence(capitalised(caption), capitalised(spoken), level, urgent, chime)


def joined(template: str, *parts: Fragment | str | int) -> Fragment:
    written = [part.caption if isinstance(part, Fragment) else part for part in parts]
    spoken = [part.spoken if isinstance(part, Fragment) else part for part in parts]
    return Fragment(template.format(*written), template.format(*spoken))


always = partial(say, level=Detail.QUIET)
urgently = partial(always, urgent=True)
teach = partial(say, level=Detail.TEACHING)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def captions(sentences: Iterable[Sentence]) -> str:
    return " ".join(sentence.caption for sentence in sentences)


def without_teaching(sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
    return tuple(sentence for sentence in sentences if sentence.level is not Detail.TEACHING)


def amount(chips: Chips) -> Fragment:
    return Fragment(figures(chips), numbers.spoken(chips))


def place_phrase(place: int) -> Fragment:
    """Words up to tenth, and figures above that. It is always spoken in words."""
    spoken = numbers.spoken_ordinal(place)
    return Fragment(spoken if place <= 10 else numbers.ordinal(place), spoken)


def cards(held: Sequence[Card]) -> Fragment:
    return Fragment(labels(held), ", ".join(card.name for card in held))


def aloud(text: str) -> Fragment:
    """Written words, with their amounts and cards spelt out for the voice."""

    def spelt(found: re.Match[str]) -> str:
        return f"{parse_card(found[0]).name}," if found["card"] else numbers.spoken(parse_amount(found[0]))

    return Fragment(text, sayable(_CARD_OR_AMOUNT.sub(spelt, text)).rstrip(","))


def who(table: Table, seat: Seat) -> Fragment:
    """A player's name, or else "seat 4". A newcomer to a seat in mid-hand does not lend it theirs."""
    if not _goes_by_name(table, seat):
        return Fragment(f"seat {seat}", f"seat {seat}")
    sitters = [(each.name, each.sounds_like) for each in table.seats.values()]
    return _told_apart(seat, list(table.seats).index(seat), *sitters)


@lru_cache(maxsize=64)
def _told_apart(seat: Seat, place: int, *sitters: tuple[str, str]) -> Fragment:
    """The seat is added to a name that another player would answer to, as it is written or as it is said."""
    where = f"seat {seat}"
    every = [named(name, where, sounds_like) for name, sounds_like in sitters]

    def form(forms: Sequence[str]) -> str:
        is_shared = forms[place] != where and len(namesakes(f"{forms[place]} ", (f"{each} " for each in forms))) > 1
        return forms[place] + f" in {where}" * is_shared

    return Fragment(*map(form, zip(*every, strict=True)))


def name_at(table: Table, seat: Seat, letters: int = 12) -> str:
    """Short enough for a seat's plate, and unlike any other at the table. Empty for a seat with no name."""
    names = {each: sitter.name for each, sitter in table.seats.items()}
    return short_name(names.get(seat, ""), letters, names.values())


def by_name(table: Table, text: str) -> Fragment:
    """Written words, as for `aloud`, with the players' names in place of their seats."""

    def naming(form: int, words: str) -> str:
        return _SEATS.sub(lambda found: which(table, map(int, re.findall(r"\d+", found[0])))[form], words)

    # The seats' numbers are kept from `aloud`, which would spell them out as amounts.
    spoken = " ".join(naming(1, each) if _SEATS.match(each) else aloud(each).spoken for each in _SEATS.split(text))
    return Fragment(naming(0, text), re.sub(r" +(?=[ ',:.])", "", spoken).strip())


def _goes_by_name(table: Table, seat: Seat) -> bool:
    sitter = table.seats.get(seat)
    return bool(sitter and sitter.name and (sitter.dealt_in or not table.hand or seat not in table.hand.players))


def named(name: str, otherwise: str, sounds_like: str = "") -> Fragment:
    """The caption always has the name. Where the voice cannot say any of it, it says `otherwise`."""
    spoken = (sayable(each[:_LONGEST_NAME]) for each in (sounds_like, name))
    return Fragment(name[:_LONGEST_NAME], next((each for each in spoken if any(map(str.isalnum, each))), otherwise))


def sayable(text: str) -> str:
    """An English voice makes noise of any script but the Latin, and reads out the name of each emoji."""
    words = "".join(" " if unicodedata.category(sign) == "So" else sign for sign in text).split()
    return " ".join(word for word in words if all(map(_is_latin, filter(str.isalnum, word))))


def _is_latin(letter: str) -> bool:
    return letter.isascii() or unicodedata.name(letter, "").startswith(("LATIN", "MODIFIER LETTER"))


def which(table: Table, seats: Iterable[Seat]) -> Fragment:
    """Several players, as "seats 1, 2 and 3", or by name if any of them has one."""
    ordered = sorted(seats)
    names = [who(table, seat) for seat in ordered]
    if len(names) > 1 and not any(_goes_by_name(table, seat) for seat in ordered):
        return Fragment(seat_list(ordered), seat_list(ordered))
    return Fragment(listed([name.caption for name in names]), listed([name.spoken for name in names]))


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def seat_list(seats: Collection[Seat]) -> str:
    return f"seat{'s' * (len(seats) > 1)} {listed([str(seat) for seat in seats])}"


def the_pot(number: int, pot_count: int) -> str:
    name = pot_name(number, pot_count)
    return name if name[-1].isdigit() else f"the {name}"


def pot_name(number: int, pot_count: int) -> str:
    if not number:
        return "main pot" if pot_count > 1 else "pot"
    return f"side pot {number}" if pot_count > 2 else "side pot"
