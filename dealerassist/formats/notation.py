"""Amounts, breaks, lengths and times as people write them in a sheet."""

import re
from decimal import Decimal

from dealerassist.formats.cells import words
from dealerassist.poker.money import Chips, to_chips
from dealerassist.poker.refusals import Unreadable

# In minutes. Times that lie further apart are not the starts of levels.
LONGEST_GAP = 180
HALF_DAY = 720

NOTHING = re.compile(r"[-–—−_./ ]*|none|no( antes?)?|n/?a|nil|null|nan|x", re.IGNORECASE)

_CURRENCY = r"(?:[a-z]{0,2}[$£€]|t|nzd|aud|usd|eur|gbp|chips?)?"
_AMOUNT = re.compile(rf"\+?{_CURRENCY} ?([\d.,][\d.,'’ ]{{0,24}}?) ?([km]|e\+?\d{{1,2}})? ?{_CURRENCY}", re.ASCII)
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"\d+[.,]?\d*|[.,]\d+")
SCALES = {"k": "e3", "m": "e6"}

_CLOCK = re.compile(r"(\d{1,3})[:.](\d\d)(?::(\d\d))? ?(?:([ap])\.?m\.?)?")
_TIME_OF_DAY = re.compile(r"(\d\d?)(?:[:.h](\d\d)(?::00)?|(?= ?[ap]|h)h?) ?(?:[ap]\.?m\.?|uhr)?")
# A length that fills its cell, and one that is mentioned among other words.
_LENGTH = re.compile(r"(?:(\d{1,2}(?:[.,]\d+)?) ?h(?:ou)?r?s?)? ?(?:(\d{1,3})(?:[.,]0+)?[- ]?(?:m|min[a-z]*\.?|'|’)?)?")
_MENTION = re.compile(
    r"(?<![\d.,])(?:(\d(?:\.\d+)?)[- ]?h(?:ou)?r?s?\b(?: (\d\d) ?min[a-z]*)?"
    r"|(\d{1,3})[- ]?(?:m\b|min[a-z]*|['’](?!\d)))"
)
_HOURS = {r"1 ?(½|1[/⁄]2)": 90, r"½|1[/⁄]2|(a )?half( an)?": 30}
_MINUTES = {"twenty[- ]five": 25, "forty[- ]five": 45, "five": 5, "ten": 10, "twelve": 12, "fifteen": 15}
_MINUTES |= {"twenty": 20, "thirty": 30, "forty": 40}

BREAK = r"(?:break|pause|pausa|pauze|descanso|dinner|supper|lunch|interval|intermission|half[- ]?time|recess)"
# "No rebuys after the break" speaks of a break without being one, and so does "Break every hour".
_BREAK_ELSEWHERE = re.compile(
    rf"\b(?:after|before|at|until|till?|to|during|by|through|from|in|of|no|per|each|every)"
    rf" (?:(?:the|a|first|1st|second|2nd|last|next|this|dinner|\d+[- ]?min\w*) )*{BREAK}(?: break)?\b"
    rf"|{BREAK}\b.*\b(?:every|each)\b|{BREAK} (?:before|length|duration|is|will|lasts)\b"
)
COLOUR_UP = re.compile(
    r"colou?r(ing)?[- ]?(up|out|off)|chip[- ]?(up|race|change)|\brace\b|food|pizza|buffet|refreshments"
)
_ABOUT_LEVELS = re.compile(
    r"\b(level|round|blind|late|reg|clock|start|end|finish|clos|tb[acd]|each|every|all|after|until|for|first"
    r"|approx|about|last|game|then|total)"
)


def in_figures(text: str) -> str:
    """With `half an hour`, `fifteen minutes`, `1st level` and `25:50` written as most sheets write them."""
    if re.search(r"\b(50:100|100:200)\b", text):
        text = re.sub(r"(\d{1,9}):(\d{1,9})", lambda n: f"{n[1]}/{n[2]}" if int(n[2]) == 2 * int(n[1]) else n[0], text)
    for unit, lengths in (("h(ou)?rs?", _HOURS), ("min[a-z]*", _MINUTES)):
        for said, minutes in lengths.items():
            text = re.sub(rf"(?i)(?<![\w/])({said})[- ]?{unit}\b", f"{minutes} min", text)
    text = re.sub(r"(?<=\d) ?mn\b", " min", text)
    return re.sub(r"(?im)^(\d+)(?:st|nd|rd|th) (?:level|round)\b:?", r"Level \1:", text)


def amount(text: str) -> Chips | None:
    """`1000`, `1,000`, `1.000`, `1 000`, `1k`, `1,5k` or `$0.50`. Three digits after a point are thousands."""
    text = text.lower().strip(" *†")
    if pence := re.fullmatch(r"(\d\d?)[pc¢]", text):
        return int(pence[1])
    match = _AMOUNT.fullmatch(text)
    if not match:
        return None
    digits, scale = match[1], match[2] or ""
    # In `1.250k` the point is a decimal one.
    if (grouped := _GROUPED.fullmatch(digits)) and not (scale and _PLAIN.fullmatch(digits)):
        digits = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
    elif not _PLAIN.fullmatch(digits):
        return None
    try:
        return to_chips(Decimal(digits.replace(",", ".") + SCALES.get(scale, scale)))
    except Unreadable:
        return None


def is_break(text: str) -> bool:
    """Whether these words put a break here, as `15 min break - add-ons` does."""
    return bool(re.search(rf"\b{BREAK}\b", _BREAK_ELSEWHERE.sub("", text.lower())))


def is_other_name_for_break(text: str) -> bool:
    """In a row with a length or a time but no blinds: a few words, such as "Pizza", that are not about the levels."""
    if mentions_break(text) or re.search(r"\d[a-z]? ?/", text):
        return False
    name = words(re.sub(r"\d[\d:.,]*\s*(min\w*|[ap]?m\b|s\b)?", "", text.lower()))
    if COLOUR_UP.search(name):
        return not re.search(r"\b(after|until|every|each)\b", name)
    return 0 < len(name.split()) <= 5 and not _ABOUT_LEVELS.search(name)


def belongs_elsewhere(text: str, levels_so_far: int) -> bool:
    """As "Break after level 4" does, anywhere but there."""
    after = re.search(r"after (?:level|round)s? (\d+)", text.lower())
    return bool(after and int(after[1]) != levels_so_far)


def mentions_break(text: str) -> bool:
    return bool(re.search(rf"\b{BREAK}s?\b", text.lower()))


def length(text: str) -> int | None:
    """Minutes, from `20`, `20 min`, `1h 30`, `0:20` or `20:00`."""
    text = text.lower()
    if (whole := _LENGTH.fullmatch(text)) and text:
        return round(float((whole[1] or "0").replace(",", ".")) * 60) + int(whole[2] or 0)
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
    return round(float(match[1] or 0) * 60) + int(match[2] or match[3] or 0) if match else None


def time_of_day(text: str) -> int | None:
    """Minutes into the morning or the afternoon, since sheets often leave out which."""
    clock = _TIME_OF_DAY.fullmatch(re.sub(r"^([12]\d)(\d\d)$", r"\1:\2", text.lower()))
    if not clock or int(clock[1]) > 24 or int(clock[2] or 0) >= 60:
        return None
    return int(clock[1]) % 12 * 60 + int(clock[2] or 0)


def span(text: str) -> tuple[int, int | None] | None:
    """From when until when, in minutes: `7:00-7:20`, `15 to 30 min`, or `60+` with no end."""
    parts = re.fullmatch(r"(.*?\d.*?) ?(?:\+(?: ?min\w*)?|(?:[-–—−]|to|until|till|bis) ?(.*))", text.lower())
    if not parts:
        return None
    ends = [each for each in parts.groups() if re.search(r"\d", each or "")]
    if re.fullmatch(r"[\d.]+ ?(hr|hour)s?", ends[-1]):
        # In "1-2 hr" the unit serves both.
        ends = [f"{each.rstrip('hours ')} hr" if re.fullmatch(r"[\d.]+( ?h\w*)?", each) else each for each in ends]
    is_clock = any(time_of_day(each) is not None for each in ends)
    clocks = [time_of_day(f"{each}:00" if each.isdecimal() else each) for each in ends if is_clock]
    # "15:00-30:00" is in minutes and seconds.
    for times in (clocks, [*map(length, ends)]):
        match times:
            case [int(start)]:
                return start, None
            case [int(start), int(end)] if 0 < (end - start) % HALF_DAY < LONGEST_GAP:
                return start, end
    return None
