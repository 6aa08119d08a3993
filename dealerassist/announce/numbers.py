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
        return f"{_words(whole)} {_words(cents)}"
    change = f"{_words(cents)} {'cent' if cents == 1 else 'cents'}{_digits_of_teens(cents)}"
    return f"{_whole(whole)}, and {change}" if whole else change


def count(number: int) -> str:
    """A small count, written as a word so that it is never taken for a seat or an amount."""
    return _words(number)


def _whole(number: int) -> str:
    words = _counted(number, 100, "hundred") if _is_said_in_hundreds(number) else _words(number)
    return words + _digits_of_teens(number)


def _is_said_in_hundreds(whole: int) -> bool:
    return 1_000 < whole < 10_000 and whole // 100 % 10 != 0


def _words(number: int) -> str:
    for size, name in _SCALES:
        if number >= size:
            return _counted(number, size, name)
    if number < 20:
        return _SMALL[number]
    tens, units = divmod(number, 10)
    return f"{_TENS[tens]}-{_SMALL[units]}" if units else _TENS[tens]


def _counted(number: int, size: int, name: str) -> str:
    count, rest = divmod(number, size)
    head = f"{_words(count)} {name}"
    if not rest:
        return head
    return f"{head} and {_words(rest)}" if rest < 100 else f"{head} {_words(rest)}"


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
