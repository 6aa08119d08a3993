"""Amounts as dealers say them: "twelve hundred", "two fifty", "one point five k"."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from dealerassist.announce import numbers
from dealerassist.poker.money import MOST, UNIT, Chips

UNITS, TEENS, TENS = ([*map(numbers.count, each)] for each in (range(1, 10), range(10, 20), range(20, 100, 10)))
_NUMBERS = {numbers.count(value): value for value in (*range(1, 20), *range(20, 100, 10))} | {"fiver": 5, "tenner": 10}
_SCALES = {"million": 1_000_000, "thousand": 1_000, "hundred": 100}
_SAME = {
    **dict.fromkeys(["k", "grand"], "thousand"),
    **dict.fromkeys(["dollar", "pound", "pounds", "euro", "euros", "buck", "bucks", "quid", "chips"], "dollars"),
    **dict.fromkeys(["cent", "pence", "p"], "cents"),
}
WORDS = {*_NUMBERS, *_SCALES}

_FIGURES = re.compile(r"([0-9]{1,3}(?:,[0-9]{3}){1,3}\b|[0-9]{1,12})(?:\.([0-9]{1,2}))?(k\b)?")


def spelt_out(text: str) -> str:
    def spelt(found: re.Match[str]) -> str:
        whole, cents = divmod(int(Decimal(found[0].replace(",", "").replace("k", "e3")) * UNIT), UNIT)
        pounds = numbers.count(whole) if whole or not cents else ""
        return f" {pounds} {'dollars' * bool(whole)} {numbers.count(cents)} cents " if cents else f" {pounds} "

    return _FIGURES.sub(spelt, text)


def readings(words: Sequence[str]) -> set[Chips]:
    """Every amount that these words can mean. "Two fifty" is 250 or 2.50, and only the stakes tell which."""
    hundredths = (amount * UNIT for amount in _amounts([_SAME.get(word, word) for word in words]))
    return {int(amount) for amount in hundredths if 0 < amount <= MOST and amount == int(amount)}


def _amounts(words: list[str]) -> Iterator[Decimal]:
    match words:
        case [*number, "cents"] if "dollars" not in number:
            yield from (cents / UNIT for cents in _plain(number) if cents < UNIT)
        case _ if "dollars" in words:
            whole, rest = _around(words, "dollars")
            change = _plain([word for word in rest if word not in ("and", "cents")]) if rest else [Decimal(0)]
            yield from (a + b / UNIT for b in change for a in (*_plain(whole), *_clipped(whole)))
        case _:
            yield from _plain(words)
            for clipped in _clipped(words):
                yield from (clipped, clipped / UNIT)


def _plain(words: list[str]) -> Iterator[Decimal]:
    """A number said in full. There is one at most."""
    if scale := next((word for word in _SCALES if word in words), None):
        yield from _scaled(*_around(words, scale), _SCALES[scale])
        return
    match words:
        case ["a"] | ["half", "a"]:
            yield Decimal(1) / len(words)
        case [word] | ["a", word] if word in _NUMBERS:
            yield Decimal(_NUMBERS[word])
        case [*whole, "and", "a", "half"]:
            yield from (number + Decimal("0.5") for number in _plain(whole))
        case _ if "point" in words[:-1]:
            whole, digits = _around(words, "point")
            fraction = Decimal("." + "".join(str(_NUMBERS[each]) for each in digits))
            yield from (each + fraction for each in _plain(whole))
        case [tens, units] if tens in TENS and units in UNITS:
            yield Decimal(_NUMBERS[tens] + _NUMBERS[units])


def _scaled(count: list[str], rest: list[str], scale: int) -> Iterator[Decimal]:
    """“Two thousand five” may be 2,500."""
    counts = [each for each in (*_plain(count or ["a"]), *_clipped(count)) if each < scale]
    rests = [each for each in _plain(rest[rest[0] == "and" :]) if each < scale] if rest else [Decimal(0)]
    rests += [each * 100 for each in rests if scale == 1_000 and rest and rest[-1] == rest[0] and each < 10]
    return (each * scale + more for each in counts for more in rests)


def _clipped(words: list[str]) -> Iterator[Decimal]:
    """With "hundred" left out, as in "twelve seventy-five" and "one oh five"."""
    for cut in range(1, len(words)):
        least = 1 if words[cut] == "oh" else 10
        for hundreds in _plain(words[:cut]):
            rests = _plain(words[cut + (least == 1) :])
            yield from (hundreds * 100 + rest for rest in rests if hundreds < 100 and least <= rest < 100)


def _around(words: list[str], word: str) -> tuple[list[str], list[str]]:
    return words[: words.index(word)], words[words.index(word) + 1 :]
