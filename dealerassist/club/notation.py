"""Amounts and times as people write them in a blind sheet."""

import re
from decimal import Decimal

from dealerassist.poker.money import Chips, to_chips
from dealerassist.poker.refusals import Unreadable

NOTHING = re.compile(r"[-–—]*|none|no( ante)?|n/?a|nil|null|nan|x", re.IGNORECASE)

_CURRENCY = r"(?:[a-z]{0,2}[$£€]|t|nzd|aud|usd|eur|gbp|chips?)?"
_AMOUNT = re.compile(rf"\+?{_CURRENCY} ?([\d.,][\d.,'’ ]{{0,24}}?) ?([km]|e\+?\d{{1,2}})? ?{_CURRENCY}", re.ASCII)
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"\d+[.,]?\d*|[.,]\d+")
_SCALES = {"k": "e3", "m": "e6"}

_CLOCK = re.compile(r"(\d{1,3})[:.](\d\d)(?::(\d\d))? ?(?:([ap])\.?m\.?)?")
_SPAN = re.compile(r"(?:(\d{1,2}(?:[.,]\d+)?) ?h(?:ou)?r?s?)? ?(?:(\d{1,3})(?:[.,]0+)?[- ]?(?:m|min[a-z]*\.?|'|’)?)?")
_MENTION = re.compile(r"(\d{1,3})[- ]?(?:m\b|min|'|’)|(\d(?:\.\d+)?)[- ]?h(?:ou)?r?s?\b")


def amount(text: str) -> Chips | None:
    """`1000`, `1,000`, `1.000`, `1 000`, `1k`, `1,5k` or `$0.50`. Three digits after a point are thousands."""
    match = _AMOUNT.fullmatch(text.lower())
    if not match:
        return None
    digits, scale = match[1], match[2] or ""
    # In `1.250k` the point is a decimal one.
    if (grouped := _GROUPED.fullmatch(digits)) and not (scale and _PLAIN.fullmatch(digits)):
        digits = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
    elif not _PLAIN.fullmatch(digits):
        return None
    try:
        return to_chips(Decimal(digits.replace(",", ".") + _SCALES.get(scale, scale)))
    except Unreadable:
        return None


def blinds(text: str) -> tuple[Chips, ...] | None:
    """`100/200`, `100-200`, `100/200/25` or `100/200 (ante 25)`."""
    parts = re.split(r" ?(?:[/\\–—-]|,? ?[(+]? ?(?:bb )?ante:?|[(+]) ?", text.lower().removesuffix(")"))
    if len(parts) == 4 and not parts[3]:
        parts.pop()
    amounts = [amount(part.strip()) for part in parts]
    read = tuple(value for value in amounts if value is not None)
    return read if len(read) == len(parts) and len(read) in (2, 3) else None


def length(text: str) -> int | None:
    """Minutes, from `20`, `20 min`, `1h 30`, `0:20` or `20:00`."""
    text = text.lower()
    if (span := _SPAN.fullmatch(text)) and text:
        return round(float((span[1] or "0").replace(",", ".")) * 60) + int(span[2] or 0)
    clock = _CLOCK.fullmatch(text)
    if not clock or clock[4] or ":" not in text or int(clock[3] or 0):
        return None
    first, second = int(clock[1]), int(clock[2])
    # No level lasts three hours or under three minutes, so `20:00` is minutes and `1:30` is hours.
    if first < 3:
        return first * 60 + second
    return None if second else first


def length_mentioned(text: str) -> int | None:
    """Minutes, from words such as `Break (15 min)`."""
    match = _MENTION.search(text.lower())
    return (int(match[1]) if match[1] else round(float(match[2]) * 60)) if match else None


def time_of_day(text: str) -> int | None:
    """Minutes into the morning or the afternoon, since sheets often leave out which."""
    clock = _CLOCK.fullmatch(text.lower())
    return int(clock[1]) % 12 * 60 + int(clock[2]) if clock and int(clock[1]) <= 24 and int(clock[2]) < 60 else None
