"""Amounts in words, as a dealer says them."""

from dealerassist.poker.money import UNIT, Chips

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"), (1_000, "thousand"), (100, "hundred"))
_TEENS = range(13, 20)


def spoken(amount: Chips) -> str:
    """Say an amount: "twelve hundred", "two fifty" for 2.50, "fifty cents".

    Across a loud room a teen sounds like its ten, so its digits follow: "fifteen thousand, that's one five".
    """
    if amount < 0:
        return f"minus {spoken(-amount)}"
    whole, cents = divmod(amount, UNIT)
    if not cents:
        return _whole(whole)
    if 0 < whole < 100 and cents >= 10 and whole not in _TEENS and cents not in _TEENS:
        return f"{count(whole)} {count(cents)}"
    change = f"{count(cents)} {'cent' if cents == 1 else 'cents'}{_digits_of_teens(cents)}"
    return f"{_whole(whole)}, and {change}" if whole else change


def _whole(number: int) -> str:
    is_said_in_hundreds = 1_000 < number < 10_000 and number // 100 % 10 != 0
    words = _counted(number, 100, "hundred") if is_said_in_hundreds else count(number)
    return words + _digits_of_teens(number)


def count(number: int) -> str:
    """In words. A small count is written so too, lest it be taken for a seat or an amount."""
    for size, name in _SCALES:
        if number >= size:
            return _counted(number, size, name)
    if number < 20:
        return _SMALL[number]
    tens, units = divmod(number, 10)
    return f"{_TENS[tens]}-{_SMALL[units]}" if units else _TENS[tens]


def _counted(number: int, size: int, name: str) -> str:
    times, rest = divmod(number, size)
    head = f"{count(times)} {name}"
    if not rest:
        return head
    return f"{head} and {count(rest)}" if rest < 100 else f"{head} {count(rest)}"


def _digits_of_teens(number: int) -> str:
    """Spell each teen that could pass for a ten. "Fifteen hundred" cannot: nobody says "fifty hundred"."""
    groups = (int(group) % 100 for group in f"{number:,}".split(","))
    return "".join(f", that's one {_SMALL[group - 10]}" for group in groups if group in _TEENS)


_ODD_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}


def plural(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def ordinal(place: int) -> str:
    return f"{place}{'th' if place % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def spoken_ordinal(place: int) -> str:
    number = spoken(place * UNIT).partition(",")[0]
    last = number.replace("-", " ").split()[-1]
    return number.removesuffix(last) + _ODD_ORDINALS.get(last, f"{last[:-1]}ieth" if last[-1] == "y" else f"{last}th")
