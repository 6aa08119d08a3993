"""Cuts one line of a blind sheet into what it is made of, such as `Level 3`, `7:40`, `100/200`, `ante 25`, `20 min`."""

import re
from enum import Enum
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from dealerassist.club.structure import Level
from dealerassist.formats import notation
from dealerassist.poker.money import UNIT, Chips

LABEL = r"(?:level|round|lvl|lev|lv|rd|rnd|stage|runde|stufe|niveau|nivel|livello)"
ORDINAL = (
    r"\d+(st|nd|rd|th)|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty"
    r"|first|second|third|fourth|fifth|sixth|final|last"
)
OTHER_LIST = re.compile(
    r"(starting |the )?(chips?|colou?rs?|denominations?|stacks?|payouts?|prizes?|places?|positions?|players?)"
    r"( (values?|list|set|colou?rs?|distribution|structure|money|denominations?|breakdown))?"
)
# A total, or a line of a list of chips, prices or prizes, whatever figures it holds.
SIDE_NOTE = re.compile(
    r"\W*((grand |sub)?totals?|sum|average"
    r"|(white|red|green|blue|black|purple|yellow|orange|pink|gr[ae]y|brown)(?!.*\d ?min)"
    r"|buy[- ]?ins?|starting|prizes?|payouts?|date|(mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|\d+(st|nd|rd|th)(?! (level|round|break|\d+ ?min)))\b(?!.*\bbreak)",
    re.IGNORECASE,
)
# Words that say nothing but that this is a level, and words that say that it is not.
_PLAIN = re.compile(
    rf"{LABEL}|{ORDINAL}|blinds?|sb|bb|bba|small|big|antes?|no|none|n|a|with|and|for|at|from|to|of|the|are|then|next"
    r"|starts?|time|length|duration|min\w*|table|heads|up|after|break|onwards?|until|end|uhr|chips|nl|nlh|nlhe|plo"
)
NO_LEVEL = re.compile(
    r"\b(add(?! on)|adding|more|extra|increase\w*|rais\w+|rise\w*|goe?s? up|thereafter"
    r"|cash|pay\w+|split|prizes?|buy|entry|(?<=then )up)\b"
)

_FIGURE = (
    r"(?>(?:[a-z]{0,2}[$£€] ?|t)?(?:\d{1,3}(?:[,.'’ ]\d{3}(?!\d))+(?:[.,]\d\d(?!\d))?|\d+(?:[.,]\d+)?|(?<![\w.])\.\d+)"
    r"(?: ?[km]\b|[pc]\b|¢)?(?: ?€)?)(?!\w)"
)
_DASH, _MINUTES = r" ?[-–—−] ?", r"(?:[- ]?(?:min[a-z]*\.?|m\b|['’](?!\d)))"
_CLOCK = r"(?:\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b\.?|\d{1,3}:\d\d(?::\d\d)?(?!\d| ?/)|(?:[6-9]|[012]\d)h(?:\d\d)?\b)"
_TO = rf"(?:{_DASH}| (?:to|until|till|bis) )"
_NO_LENGTH = r"(?![- ]?min|['’]|:\d)"


class LinePart(Enum):
    """The first that fits wins."""

    DATE = r"\d\d?[/.-]\d\d?[/.-](?:19|20)(?!00|50)\d\d\b|\b20[1-4]\d[/-](?:20)?\d\d(?:[/-]\d\d?)?\b"
    LABEL = rf"(?:\b(?:{LABEL}|l|r)\.? ?#?|#)\d{{1,3}}\b(?!,\d| ?/|:\d\d\b(?!/))|^\d{{1,3}} ?[.):](?=\s)"
    TIME = (
        rf"{_CLOCK}{_TO}{_CLOCK}|\d\d?[-–]{_CLOCK}|{_CLOCK}\+?"
        rf"|\d{{1,3}}{_MINUTES}?{_TO}\d{{1,3}}[- ]?min[a-z]*|\d{{1,3}} to \d{{1,3}}\b"
        rf"|\d{{1,3}}(?:\+{_MINUTES}?| ?min[a-z]*\+)(?!\d)"
        rf"|\d(?:\.\d)?{_TO}\d(?:\.\d)? ?(?:hr|hour)s?"
        rf"|\bmin[a-z]* \d{{1,3}}{_TO}\d{{1,3}}\b(?! ?/)(?<!00)|\b(?:after|at|from) \d{{1,3}}{_MINUTES}"
    )
    SLASHED = (
        rf"{_FIGURE}\*? ?(?:[/\\]|and|&) ?{_FIGURE}(?: ?[/\\] ?{_FIGURE}{_NO_LENGTH})?"
        rf"|\b(?:sb|small(?: blind)?)[:= ]*{_FIGURE}[-,/\t ]*(?:bb|big(?: blind)?)[:= ]*{_FIGURE}"
    )
    DASHED = rf"{_FIGURE}{_DASH}{_FIGURE}(?! ?/){_NO_LENGTH}(?:[-–]{_FIGURE}{_NO_LENGTH})?"
    LENGTH = rf"\d(?:\.\d+)?[- ]?h(?:ou)?r?s?(?: ?\d\d{_MINUTES}?)?\b|\d{{1,3}}{_MINUTES}"
    ANTE = (
        rf"\b(?:(?:bb ?)?antes?|bba|a)(?: of)?[:= ]*{_FIGURE}{_NO_LENGTH}"
        rf"|{_FIGURE} (?:(?:bb |big blind )?ante|bba)\b(?![:= ]*{_FIGURE}{_NO_LENGTH})"
        rf"|\d+k?a\b|\+ ?{_FIGURE}{_NO_LENGTH}"
    )
    FIGURE = _FIGURE
    WORD = r"[^\W_]+"
    GAP = r"[\t,;(]| [-–—] "


class Token(NamedTuple):
    part: LinePart
    text: str


Tokens = tuple[Token, ...]

_TOKEN = re.compile("|".join(f"(?P<{part.name}>{part.value})" for part in LinePart))
# A comma or a space between digits may part two figures, or group the thousands of one, or be a decimal point.
_DOUBTFUL = re.compile(r"(?<=\d)(,(?=\d)| (?=\d{3}(?!\d)))")
_MOST_DOUBTS = 6


@lru_cache(maxsize=1_024)
def tokens(text: str) -> Tokens:
    """In `1,500/1000,20` and `1,500/3,000`, each comma is taken in the way that makes blinds."""
    pieces = _DOUBTFUL.split(text.lower())
    ways = [_ways(*pieces[at - 1 : at + 2]) for at in range(1, len(pieces), 2)]
    doubts = [at for at, each in enumerate(ways) if each[1:]]
    for at in doubts[_MOST_DOUBTS:]:
        ways[at] = ways[at][:1]
    texts = ("".join(a + b for a, b in zip(pieces[::2], (*signs, ""), strict=True)) for signs in product(*ways))
    cuts = (tuple(Token(LinePart[each.lastgroup or ""], each[0]) for each in _TOKEN.finditer(text)) for text in texts)
    return max(cuts, key=_sense)


def _ways(before: str, sign: str, after: str) -> tuple[str, ...]:
    """The likeliest first."""
    if not re.search(r"(?<![\d:.])\d{1,3}$", before) or re.match(r"\d{4}|\d+:", after):
        return ("\t",)
    if not re.match(r"\d{3}", after):
        return "\t", sign
    return ("\t",) if re.search(r"(?<!\d)0$", before) else (sign,) if after[0] == "0" else (sign, "\t")


def _sense(line: Tokens) -> tuple[int, bool]:
    """How like blinds it has, and whether its other figures are small enough for an ante or a length."""
    figures = [notation.amount(each) or 0 for each in texts_of(line, LinePart.FIGURE)]
    written = [level_of(each) for each in line if each.part in (LinePart.SLASHED, LinePart.DASHED)]
    slashed = texts_of(line, LinePart.SLASHED)
    levels = [*filter(None, written), *(Level(*pair) for pair in pairwise(figures) if not slashed)]
    best = max(levels, key=likeness, default=Level(0, 0))
    antes = [amounts(each)[0] or 0 for each in texts_of(line, LinePart.ANTE)]
    return likeness(best), not likeness(best) or max((best.ante, *antes, *figures)) <= max(2 * best.big, 120 * UNIT)


def likeness(level: Level | None) -> int:
    """2 if the big blind is double the small, 1 if they could be blinds at all, and otherwise 0."""
    if not (level and 0 < level.small <= level.big <= 4 * level.small):
        return 0
    return 2 if level.big == 2 * level.small else 1


def amounts(text: str) -> list[Chips | None]:
    """In `1/2k` and `1/2/2k` the last "k" serves them all. In `500/1k` it does not."""
    texts = re.findall(_FIGURE, re.sub(r"(?<=[\dk])a$", "", text))
    for at in reversed(range(len(texts) - 1)):
        own, following = notation.amount(texts[at]), notation.amount(texts[at + 1])
        if own and following and 100 * own < following and texts[at + 1][-1] in notation.SCALES:
            texts[at] += texts[at + 1][-1]
    return [notation.amount(each) for each in texts]


def level_of(blinds: Token) -> Level | None:
    found = amounts(blinds.text)
    return None if None in found else Level(*(each or 0 for each in found))


def with_ante(level: Level, line: Tokens) -> Level:
    """The ante that its line gives in words. "BB ante" alone is one big blind."""
    said = [amounts(each)[0] or 0 for each in texts_of(line, LinePart.ANTE)]
    is_big_blind = re.search(r"(?<!no )\b(bb ante|big blind ante|bba)\b", words_of(line))
    return Level(level.small, level.big, level.ante or next(iter(said), level.big if is_big_blind else 0))


def texts_of(line: Tokens, *parts: LinePart) -> list[str]:
    return [each.text for each in line if each.part in parts]


def words_of(line: Tokens) -> str:
    return " ".join(texts_of(line, LinePart.WORD))


def other_words(line: Tokens) -> list[str]:
    """Those that a bare level would not have."""
    return [word for word in texts_of(line, LinePart.WORD) if not _PLAIN.fullmatch(word)]


def carries_on(line: Tokens, *run: Level) -> bool:
    """Titles and remarks hold figures too. A line with other words is a level only if the blinds rise through it."""
    rises = all(likeness(a) and likeness(b) and a.big < b.big <= 4 * a.big for a, b in pairwise(run))
    is_a_rule = re.search(r"\b(each|every|per) (level|round)", words_of(line)) and not texts_of(line, LinePart.LENGTH)
    return len(run) > 1 and rises and not (is_a_rule or NO_LEVEL.search(words_of(line)))


def without_break(text: str) -> tuple[str, str]:
    """A level's line, and its closing words that put a break after it."""
    found = re.search(rf"(?:\d+{_MINUTES} )?(?:[a-z]+ )?\b{notation.BREAK}\b.*", text.lower())
    return (text[: found.start()], found[0]) if found and notation.is_break(text) else (text, "")


def written_level(text: str) -> Level | None:
    """A cell such as `100/200`, `100-200-25` or `1/2k (ante 200)`. A figure left over may be a slip."""
    line = tokens(without_break(text)[0])
    blinds = [each for each in line if each.part in (LinePart.SLASHED, LinePart.DASHED)]
    level = level_of(blinds[0]) if len(blinds) == 1 and not texts_of(line, LinePart.FIGURE) else None
    return level and with_ante(level, line)
