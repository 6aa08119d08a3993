"""The rules of phrases.txt."""

import re
from collections import defaultdict
from importlib.resources import files

from dealerassist.listen.amounts import TEENS, TENS, UNITS
from dealerassist.poker.cards import RANK_NAMES

Way = tuple[str, ...]
Rules = dict[str, list[Way]]

PAUSE, QUERY = ",", "?"

_RANKS = {name: name for name in RANK_NAMES.values()} | {"deuce": "two", "trey": "three"}
_PAIRS = {word + ("es" if word == "six" else "s"): rank for word, rank in _RANKS.items()}
_WORD_LISTS = {"UNITS": UNITS, "TEENS": TEENS, "TENS": TENS, "RANK_WORD": _RANKS, "RANKS_WORD": _PAIRS}
_LISTED = [
    *(f"{name}: {'|'.join(words)}" for name, words in _WORD_LISTS.items()),
    *(f"SEAT = @{count}: {word}\nCOUNT = {count}: {word}" for count, word in enumerate([*UNITS, "ten"], start=1)),
    *(f"RANK = {rank}: {word}\nSHOWN = @{rank}: {word}" for word, rank in _RANKS.items()),
    *(f"SHOWN_PAIR = @{rank}: {word}" for word, rank in _PAIRS.items()),
]


def _rules(text: str) -> Rules:
    """Each bracket becomes a rule of its own."""
    rules: Rules = defaultdict(list)

    def add(name: str, ways: str, meaning: str = "") -> str:
        rules[name] += [(*(f"={each}" for each in meaning.split()), *way.split()) for way in ways.split(",")]
        return name

    for name, meaning, ways in re.findall(r"(?m)^([A-Z_]+)(?: = ([^:]+))?:(.*)", text.replace("\n    ", " ")):
        while "(" in ways:
            ways = re.sub(r"\(([^()]*)\)", lambda inner: add(f"GROUP{len(rules)}", inner[1]), ways)
        add(name, ways, meaning)
    return {**rules, "~": [(), (PAUSE,)], "PAUSE": [(PAUSE,)], "QUERY": [(QUERY,)]}


def ways_of(symbol: str, rules: Rules) -> list[Way] | None:
    """What a symbol stands for, or None if it is a word."""
    if symbol[1:] and symbol[-1] in "?*":
        return [(), (symbol[:-1], symbol) if symbol[-1] == "*" else (symbol[:-1],)]
    if "|" in symbol:
        return [(each,) for each in symbol.split("|")]
    if "[" in symbol:
        return [(symbol.partition("[")[0],), (re.sub(r"\W", "", symbol),)]
    return rules.get(symbol)


def _words(symbol: str) -> set[str]:
    if ways := ways_of(symbol, {}):
        return {word for way in ways for each in way[:1] for word in _words(each)}
    return {symbol} if re.fullmatch("[a-z']+", symbol) else set()


RULES = _rules("\n".join([files("dealerassist.listen").joinpath("phrases.txt").read_text("utf-8"), *_LISTED]))
FRAMES, STORIES, REMARKS, CUES = (frozenset(RULES.pop(name)[0]) for name in ("FRAMES", "STORIES", "REMARKS", "CUES"))
WORDS = frozenset(word for ways in RULES.values() for way in ways for symbol in way for word in _words(symbol))
