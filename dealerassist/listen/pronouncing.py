"""How words are said: by the dictionary, or for a name that it lacks, by the spelling."""

import lzma
import re
from bisect import bisect_left
from functools import cache
from pathlib import Path

MODEL = Path(__file__).with_name("model")
# The network gives a blank, and then these.
PHONES = """
AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH
""".split()  # noqa: SIM905
# Each sound is a phone, or a choice of them such as "S|Z".
Sounds = tuple[str, ...]

# The first pattern that matches is taken. The choices include other languages', since most such names are theirs.
_SPELLING = {
    r"([^aeiou])(?=\1)|(?<=[aeiou][^aeiou])e$|(?<=[aeiou])g?h(?![aeiou])|(?<=[bdgjkr])h|c(?=k)": "",
    "tch|cz": "CH", "s?c?sh|sch|sz|^x": "SH|Z", "ch": "CH|K|SH|HH", "zh": "ZH|JH", "th": "TH|T|DH", "ph|f": "F",
    "qu": "K W", "ng(?![aeiou])": "NG|N", "c(?=[eiy])": "S|CH", "[ck]": "K", "q": "K|CH", "x": "K S", "g": "G|JH",
    "j": "JH|Y|HH|ZH", "h": "HH", "[sz]": "S|Z", "wh?": "W|V", "y(?=[aeiou])": "Y|IY", "[eiu]r(?![aeiour])": "ER",
    "ee|ea|ie$|ey$": "IY", "oo|ou|ew": "UW|AW|OW", "[ae][iy]": "EY|AY|IY", "o[iy]": "OY", "a[uwo]|o[wa]": "AO|AW|OW",
    "a": "AA|AE|AH|EY", "e": "EH|EY|AH|IY|IH", "[iy]": "IY|IH|AY|AH", "o": "OW|AA|AO|AH", "u": "UW|UH|AH",
    **{letter: letter.upper() for letter in "bdlmnprtv"},
}  # fmt: skip
_PATTERNS = [(re.compile(pattern), sounds) for pattern, sounds in _SPELLING.items()]
_VOWEL = "|".join(phone for phone in PHONES if phone[0] in "AEIOU")
SOUNDS = tuple(dict.fromkeys([*PHONES, _VOWEL, *" ".join(_SPELLING.values()).split()]))
_SPELT_PENALTY = 1.0


@cache
def pronunciations(word: str, *, is_name: bool = False) -> dict[Sounds, float]:
    """The usual one first, each with the penalty to take off its score. A name may also be said as it is spelt."""
    dictionary, poker_words = _dictionaries()
    ways = (way.partition(" +") for way in poker_words.get(word, _looked_up(word, dictionary)).split(", ") if way)
    found = {tuple(sounds.split()): float(penalty or 0) for sounds, _, penalty in ways}
    if is_name or not found:
        # A last "e" is silent in Jake, and not in Kwame.
        spelt = [_spelt(each) for each in (word, re.sub("e$", "eh", word))]
        # People differ most over a name's vowels.
        spelt += [tuple(_VOWEL if each[0] in "AEIOU" else each for each in way) for way in (*found, *spelt)]
        found |= {sounds: _SPELT_PENALTY * bool(found) for sounds in spelt if sounds not in found}
    return found


def _spelt(word: str) -> Sounds:
    sounds, at = "", 0
    while at < len(word):
        matches = ((found.end(), said) for pattern, said in _PATTERNS if (found := pattern.match(word, at)))
        at, said = next(matches, (at + 1, ""))
        sounds += f" {said}"
    return tuple(sounds.split())


def _looked_up(word: str, text: str) -> str:
    """The sorted lines are searched as they are, which takes a tenth of the memory of a `dict`."""
    at = bisect_left(range(1, len(text)), f"{word} ", key=lambda at: text[text.rfind("\n", 0, at) + 1 : at + 99])
    listed, _, ways = text[at + 1 : text.find("\n", at + 1)].partition(" ")
    return ways if listed == word else ""


@cache
def _dictionaries() -> tuple[str, dict[str, str]]:
    lines = (line.partition(" ") for line in (MODEL / "poker-words.txt").read_text().splitlines())
    return lzma.decompress((MODEL / "words.txt.xz").read_bytes()).decode(), {word: ways for word, _, ways in lines}
