"""Reads the recogniser's text by the table in `vocabulary`, a word at a time, so that it can steer the search."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from dealerassist.listen import amounts, vocabulary
from dealerassist.listen.phrase import Meaning
from dealerassist.poker.money import figures
from dealerassist.poker.moves import SEATS, Seat

_WORD = re.compile(r"[a-z]+|[0-9]+(?:[.,][0-9]+)*")
_WRITABLE = re.compile(r"[a-z0-9 .,!?'$£€:;-]*")
_SEAT_NUMBERS = {word: n for word, n in amounts.NUMBERS.items() if n in SEATS} | {str(n): n for n in SEATS}
_EXPANSIONS = {
    "WHO": ("seat SEAT", "SEAT", "NAME", "NAME NAME"),
    "EIGHT": ("eight", "8", "high low", "eight or better"),
    "SEATS": tuple(f"{'SEAT ' * count}{last}{end}" for count in range(1, 10) for last in ("SEAT", "and SEAT")
                   for end in ("", " in", " are in")),
}  # fmt: skip
_LONGEST_AMOUNT, _NAME_WORDS = 8, 2
# Taken off the score of a seat number without "seat", which is a syllable that noise can supply.
_BARE_SEAT_PENALTY = 1.5
_RUN_TOGETHER_PENALTY = 1.0


@dataclass(eq=False)
class _Node:
    """A place in the tree of all phrases."""

    next: defaultdict[str, "_Node"] = field(default_factory=lambda: defaultdict(_Node))
    # The command, if a phrase ends here.
    template: str | None = None


class _Parse(NamedTuple):
    """One way to read the words so far."""

    node: _Node
    done: Meaning = ()
    seats: tuple[Seat, ...] = ()
    amount: tuple[str, ...] = ()
    # The last word taken, or the slot that it filled.
    last: str = ""
    penalty: float = 0.0


def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.lower().replace("'", "")))


class Grammar:
    """Knows what is well formed, and nothing of what is legal: an illegal command must not be bent into a legal one."""

    def __init__(self, names: Mapping[Seat, str], begun: str = "") -> None:
        """A phrase may also be the rest of the command that has `begun`."""
        self._begun = words_of(begun)
        words = {seat: words_of(_in_ascii(name))[:_NAME_WORDS] for seat, name in names.items()}
        # Each player's first name, in plain letters.
        self.names = [each[0][:20].title() for each in words.values() if each]
        self._names = [(seat, _sound_of(word)) for seat, each in words.items() for word in each if word.isalpha()]
        self._parses = lru_cache(20_000)(self._parse)
        self._openings = lru_cache(20_000)(self._next_words)

    def begins(self, text: str) -> bool:
        """Whether more letters could make a phrase of this."""
        if not _WRITABLE.fullmatch(text.lower()):
            return False
        words = words_of(text)
        if self._parses(words):
            return True
        if not (text[-1].isalpha() or text[-1] == "'"):
            # "1,2" may become "1,200".
            return bool(re.search(r"[0-9],[0-9]{1,2}$", text) and self._parses((*words[:-1], "100")))
        spellings, takes_name = self._openings(words[:-1])
        sound = _sound_of(words[-1])
        return words[-1] in spellings or (takes_name and any(name.startswith(sound) for _, name in self._names))

    def meanings(self, text: str) -> dict[Meaning, float]:
        """Each thing that the whole text can mean, with the penalty to take off its score."""
        found: dict[Meaning, float] = {}
        for parse in self._parses(words_of(text)):
            for command in _commands(parse):
                meaning = (*parse.done, command)
                found[meaning] = min(parse.penalty, found.get(meaning, parse.penalty))
        return found

    def _parse(self, words: tuple[str, ...]) -> frozenset[_Parse]:
        if not words:
            parses = fresh = {_Parse(_tree(others=True))}
            for word in self._begun:
                parses = {after for parse in parses for after in _step(parse, word)}
            begun = {each._replace(node=_Node(each.node.next), penalty=0.0) for each in parses if self._begun}
            return frozenset(fresh | begun)
        before, word, found = self._parses(words[:-1]), words[-1], set[_Parse]()
        for spelt, penalty in [((word,), 0.0), *_spellings().get(word, ()), *_run_together(word)]:
            parses = {parse._replace(penalty=parse.penalty + penalty) for parse in before}
            for each in spelt:
                parses = {after for parse in _with_next_command(parses) for after in _step(parse, each)}
            found |= parses
        seats = [seat for seat, name in self._names if name == _sound_of(word)]
        for parse, seat in product(_with_next_command(before) if seats else (), seats):
            if "NAME" in parse.node.next and (parse.last != "NAME" or parse.seats[-1] == seat):
                named = tuple(dict.fromkeys((*parse.seats, seat)))
                found.add(parse._replace(node=parse.node.next["NAME"], seats=named, last="NAME"))
        return frozenset(found)

    def _next_words(self, words: tuple[str, ...]) -> tuple[frozenset[str], bool]:
        """The beginnings of the words that may come next, and whether a name may."""
        parses = list(_with_next_command(self._parses(words)))
        symbols = {symbol for parse in parses for symbol in parse.node.next}
        symbols |= {"N" for parse in parses if parse.last == "N"}
        return _beginnings(frozenset(symbols)), "NAME" in symbols


def _run_together(word: str) -> Iterator[tuple[tuple[str, ...], float]]:
    """The recogniser may write "to fifty" as 250, and "for fifty-five" as 455."""
    if match := re.fullmatch(r"([24])[.,]?([1-9][0-9,]+)", word):
        yield ("to" if match[1] == "2" else "for", match[2].replace(",", "")), _RUN_TOGETHER_PENALTY


def _step(parse: _Parse, word: str) -> Iterator[_Parse]:
    ways = parse.node.next
    if word in ways:
        yield parse._replace(node=ways[word], last=word)
    if "SEAT" in ways and word in _SEAT_NUMBERS:
        penalty = parse.penalty + (0 if parse.last else _BARE_SEAT_PENALTY)
        yield parse._replace(node=ways["SEAT"], seats=(*parse.seats, _SEAT_NUMBERS[word]), last="SEAT", penalty=penalty)
    if word in amounts.WORDS or amounts.FIGURES.fullmatch(word):
        if "N" in ways:
            yield parse._replace(node=ways["N"], amount=(word,), last="N")
        if parse.last == "N" and len(parse.amount) < _LONGEST_AMOUNT:
            yield parse._replace(amount=(*parse.amount, word))


def _with_next_command(parses: frozenset[_Parse] | set[_Parse]) -> Iterator[_Parse]:
    """Each parse as it stands and, where it has finished an action, ready for another."""
    for parse in parses:
        yield parse
        if parse.node.template in vocabulary.ACTIONS:
            for command in _commands(parse):
                yield _Parse(_tree(others=False), (*parse.done, command), penalty=parse.penalty)


def _commands(parse: _Parse) -> Iterator[str]:
    if parse.node.template is not None:
        seats = " ".join(map(str, parse.seats))
        for chips in amounts.readings(parse.amount) if parse.amount else [0]:
            yield parse.node.template.format(seat=seats, seats=seats, amount=figures(chips).replace(",", "")).strip()


@cache
def _tree(*, others: bool) -> _Node:
    root = _Node()
    for template, patterns in [*vocabulary.ACTIONS.items(), *(vocabulary.OTHERS.items() if others else ())]:
        for pattern in patterns:
            for parts in product(*map(_choices, pattern.replace("'", "").split())):
                node = root
                for symbol in " ".join(parts).split():
                    node = node.next[symbol]
                node.template = template
    return root


def _choices(part: str) -> list[str]:
    choices = [each for word in part.removesuffix("?").split("|") for each in _EXPANSIONS.get(word, (word,))]
    return [*choices, ""] if part.endswith("?") else choices


@cache
def _spellings() -> dict[str, list[tuple[tuple[str, ...], float]]]:
    found = defaultdict(list)
    for penalty, table in vocabulary.SPELLINGS.items():
        for words, spellings in table.items():
            for spelling in spellings.split():
                found[spelling].append((tuple(words.split()), penalty))
    return dict(found)


@cache
def _beginnings(symbols: frozenset[str]) -> frozenset[str]:
    words = {*symbols, *(_SEAT_NUMBERS if "SEAT" in symbols else ()), *(amounts.WORDS if "N" in symbols else ())}
    words |= {spelling for spelling, ways in _spellings().items() if any(spelt[0] in words for spelt, _ in ways)}
    return frozenset(word[:end] for word in words for end in range(1, len(word) + 1))


def _in_ascii(name: str) -> str:
    return unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()


@lru_cache(5_000)
def _sound_of(word: str) -> str:
    """The same for the usual spellings of one name: Jon and John, Jo and Joe, Cathy and Kathie."""
    word = word.replace("ph", "f").translate(str.maketrans("cqyz", "kkis", "h"))
    return re.sub(r"(.)\1+", r"\1", word).removesuffix("e")
