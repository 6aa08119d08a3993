"""Amounts, levels, breaks and times as people write them in a blind sheet."""

import re
from decimal import Decimal
from typing import NamedTuple

from dealerassist.poker.money import Chips, to_chips
from dealerassist.poker.refusals import Unreadable

NOTHING = re.compile(r"[-–—−_./ ]*|none|no( antes?)?|n/?a|nil|null|nan|x", re.IGNORECASE)

_CURRENCY = r"(?:[a-z]{0,2}[$£€]|t|nzd|aud|usd|eur|gbp|chips?)?"
_AMOUNT = re.compile(rf"\+?{_CURRENCY} ?([\d.,][\d.,'’ ]{{0,24}}?) ?([km]|e\+?\d{{1,2}})? ?{_CURRENCY}", re.ASCII)
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"\d+[.,]?\d*|[.,]\d+")
_SCALES = {"k": "e3", "m": "e6"}

_CLOCK = re.compile(r"(\d{1,3})[:.](\d\d)(?::(\d\d))? ?(?:([ap])\.?m\.?)?")
_TIME_OF_DAY = re.compile(r"(\d\d?)(?:[:.h](\d\d)(?::00)?|(?= ?[ap]|h)h?) ?(?:[ap]\.?m\.?|uhr)?")
# A length that fills its cell, and one that is mentioned among other words.
_LENGTH = re.compile(r"(?:(\d{1,2}(?:[.,]\d+)?) ?h(?:ou)?r?s?)? ?(?:(\d{1,3})(?:[.,]0+)?[- ]?(?:m|min[a-z]*\.?|'|’)?)?")
_MENTION = re.compile(
    r"(?<![\d.,])(?:(\d(?:\.\d+)?)[- ]?h(?:ou)?r?s?\b(?: (\d\d) ?min[a-z]*)?"
    r"|(\d{1,3})[- ]?(?:m\b|min[a-z]*|['’](?!\d)))"
)

# One figure within a line of words, with its thousands and its "k".
_FIGURE = (
    r"(?:[a-z]{0,2}[$£€]|t)? ?(?:\d{1,3}(?:[,.'’ ]\d{3})+(?:[.,]\d\d)?|\d*[.,]?\d+)"
    r"(?: ?[km]\b|[pc]\b|¢)?(?: ?€)?(?!\d)"
)
_BLINDS = re.compile(
    rf"(?:(?:blinds?|sb|small(?: blind)?)[:= ]*)?({_FIGURE}) ?(?:[/\\–—−-]|and|&|[,/]? ?(?:bb|big(?: blind)?)[:= ]*) ?"
    rf"({_FIGURE})(?: ?[/\\–—−-] ?({_FIGURE})(?! ?(?:min|['’:]|h)))?(.*)"
)
_ANTE = re.compile(
    rf"\b(?:(?:bb ?)?antes?|bba|a)(?: of)?[:= ]*({_FIGURE})(?![- ]?min)"
    rf"|({_FIGURE}) ?(?:(?:bb |big blind )?ante|bba|a)\b"
    rf"|^ ?[(+] ?({_FIGURE}) ?(?:\)|$|(?=[,;(-]))"
)
_LABEL = re.compile(r"[-*•] +|(?:level|round|lvl|lv|rd|l|r|#)\.? ?#?\d+\b[-–—:.)= ]*|\d{1,3} ?(?:[:)]|\. |[-–—]| ) *")
_DATE = re.compile(r"\d\d?([/-])\d\d?\1(19|20)(?!00|50)\d\d|20\d\d[/-](20)?\d\d([/-]\d\d?)?")

_BREAK = r"(?:break|pause|pausa|pauze|descanso|dinner|supper|lunch|interval|intermission|half[- ]?time|recess)"
# "No rebuys after the break" speaks of a break without being one, and so does "Break every hour".
_BREAK_ELSEWHERE = re.compile(
    rf"\b(?:after|before|at|until|till?|to|during|by|through|from|in|of|no|per|each|every)"
    rf" (?:(?:the|a|first|1st|second|2nd|last|next|this|dinner|\d+[- ]?min\w*) )*{_BREAK}(?: break)?\b"
    rf"|{_BREAK}\b.*\b(?:every|each)\b|{_BREAK} (?:before|length|duration|is|will|lasts)\b"
)


class WrittenLevel(NamedTuple):
    """A level written out in one cell or line."""

    small: Chips
    big: Chips
    ante: Chips = 0
    minutes: int | None = None
    # Any words after the figures.
    remark: str = ""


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
        return to_chips(Decimal(digits.replace(",", ".") + _SCALES.get(scale, scale)))
    except Unreadable:
        return None


def look_like_blinds(small: Chips | None, big: Chips | None) -> bool:
    return bool(small and big and small <= big <= 4 * small)


def level(text: str) -> WrittenLevel | None:
    """`100/200`, `100-200-25`, `1/2k`, or a whole line such as `Level 3: 100/200 (ante 25), 20 min`."""
    text = text.lower()
    if _DATE.match(text):
        return None
    label = _LABEL.match(text)
    readings = [each for each in (_level(text), label and _level(text[label.end() :])) if each]
    return max(readings, key=lambda each: look_like_blinds(each.small, each.big), default=None)


def _level(text: str) -> WrittenLevel | None:
    leading = re.match(rf"\(?(?:{_MENTION.pattern})\)?[-–—:, ]+(?=[^/]*\d ?k?/)", text)
    match = _BLINDS.fullmatch(text[leading.end() :] if leading else text)
    if not match:
        return None
    small, big, ante, rest = match.groups()
    if ante and re.match(r" ?(bb )?(ante|bba)\b(?![:= ]*\d)", rest):
        rest = re.sub(r"ante|bba", "", rest, count=1)
    elif not ante and (said := _ANTE.search(rest)):
        ante, rest = said[said.lastindex or 0], rest.replace(said[0], " ")
    minutes = length_mentioned(leading[0]) if leading else None
    # In "20 min, then a 10 min break" only the first length is the level's.
    if len(_MENTION.findall(rest)) > is_break(rest):
        minutes, rest = length_mentioned(rest), _MENTION.sub("", rest, count=1)
    figures = _with_shared_scale([small, big, ante or "0"])
    # A figure that is left over may be a slip, or a column that is parted by a space.
    if None in figures or re.match(r"[^\W\d]", match[4]) or re.search(r"\d", _MENTION.sub("", rest)):
        return None
    return WrittenLevel(figures[0] or 0, figures[1] or 0, figures[2] or 0, minutes, rest)


def _with_shared_scale(texts: list[str]) -> list[Chips | None]:
    """In `1/2k` and `1/2/2k` the last "k" serves them all. In `500/1k` it does not."""
    for index in (1, 0):
        own, following = amount(texts[index]), amount(texts[index + 1])
        if own and following and 100 * own < following and texts[index + 1][-1] in _SCALES:
            texts[index] += texts[index + 1][-1]
    return [amount(text) for text in texts]


def is_break(text: str) -> bool:
    """Whether these words put a break here, as `15 min break - add-ons` does."""
    return bool(re.search(rf"\b{_BREAK}\b", _BREAK_ELSEWHERE.sub("", text.lower())))


def mentions_break(text: str) -> bool:
    return bool(re.search(rf"\b{_BREAK}s?\b", text.lower()))


def length(text: str) -> int | None:
    """Minutes, from `20`, `20 min`, `1h 30`, `0:20`, `20:00` or `7:00-7:20`."""
    text = text.lower()
    if (whole := _LENGTH.fullmatch(text)) and text:
        return round(float((whole[1] or "0").replace(",", ".")) * 60) + int(whole[2] or 0)
    match [time_of_day(part) for part in re.split(r" ?(?:[-–—−]|to|bis) ?", text)]:
        case [int(start), int(end)]:
            return (end - start) % 720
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
    clock = _TIME_OF_DAY.fullmatch(text.lower())
    if not clock or int(clock[1]) > 24 or int(clock[2] or 0) >= 60:
        return None
    return int(clock[1]) % 12 * 60 + int(clock[2] or 0)
