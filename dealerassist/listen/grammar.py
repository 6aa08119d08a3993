"""Reads words by the rules in `vocabulary`, one at a time, so that it can steer the search through a sound."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import cache, lru_cache, reduce
from itertools import groupby, islice, pairwise, product

from dealerassist.commands.spoken.trial import UNSURE
from dealerassist.listen import amounts, vocabulary
from dealerassist.listen.phrase import Meaning
from dealerassist.listen.vocabulary import PAUSE, QUERY, Way
from dealerassist.poker.money import figures
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Unreadable

Words = tuple[str, ...]
# Each thing that some words can mean, with the penalty to take off its score.
Meanings = dict[Meaning, float]

_WORD = re.compile(r"'(?:s|ll|m|re|ve|d|em)\b|[a-z]+(?:'(?:t|am)\b)?|[?,.;:!…]|\s-+\s")
_SIGNS = str.maketrans("’—–", "',,")
_WITHOUT_APOSTROPHE = re.compile(r"\b(?:(i)(m|ll|ve)|(that|it|what|who|he|she|there|here)(s)|(ca|do|did)(nt))\b")
_REMARK = re.compile(
    r"""^(is|are|do|does|has|have|will|shall|am)\s                              # is that a call
    | \b(call|check|fold|raise|bet)s?\s(the|an?|my|your|his|her|him|he|she|it\s(an?|out))\b  # check the score
    | (?<!going\s)(?<!have\s)\bto\s(call|check|fold|raise|bet|shove)\b          # about to fold
    | \b(i|he|she|it|we|they)\s(\w+ed|paid|lost|won|got)\b                      # I folded a king
    | \b(think|reckon)\s(he|she)\b | \b(he|she)\s('ll|'s\sgoing)\b               # he'll fold
    | \b(my|your|close)\s(call|check|bet)\b | \ball\sin\sthe\b                  # it's your call
    | \b(\w+ing|bets?|raise|call|check|all\sin)\s(is|are|has)\b                 # folding is boring
    """,
    re.VERBOSE,
)
_SOMEBODY_ACTS = re.compile(
    r"seat (?!open)|(name|he|she) (?!is|has)\w+s .*\b(it|chips|pot|in|out|hundred|thousand)\b"
    r"|(\w+ )?\w+(ed|s) (it )?(up )?to \w+(ty|teen)\b"
)
# Somebody is named, or an amount is given, so it is no mere mention of an action.
_PLAIN_CLAUSE = re.compile(r"^(i|\d+|button|\w+-blind|gun|cutoff|hijack) (?!mention|amount)|^ask |^(?!amount)\D+ \d")
# One clause is likelier than two, so "check raise" is a raise. With a pause in it, it is a check and then a raise.
# Nor does a clause often end in the middle of a run of numbers.
_CLAUSE, _ODD_PAUSE, _SPLIT = 4.0, 7.0, 6.0
_MOST_TRAILS, _MOST_WORDS, _NAME_WORDS = 24, 80, 3
_END, _OTHER_WORDS = "", "*"
_START: frozenset[Way] = frozenset([("PART*",)])

# One way to read some words: its penalty, and the words with the marks of phrases.txt that lie among them.
_Trail = tuple[float, Way]
# For each word that can come first, the marks that are passed on the way to it and the symbols that are then left.
_Steps = dict[str, list[tuple[Way, Way]]]


def words_of(text: str) -> Words:
    """As they would be said: figures are spelt out, and punctuation is a pause."""
    plain = unicodedata.normalize("NFKD", re.sub(r"(?i)\b([od])['’](?=\w{3})", r"\1", text)).lower().translate(_SIGNS)
    plain = amounts.spelt_out("".join(sign for sign in plain if not unicodedata.combining(sign)))
    plain = re.sub(r"\b(utg|sb|bb|plo)\b", lambda letters: " ".join(letters[0]), plain).replace("+", " plus ")
    plain = _WITHOUT_APOSTROPHE.sub(lambda m: f"{m[5]}n't" if m[5] else f"{m[1] or m[3]}'{m[2] or m[4]}", plain)
    return tuple(word if word[-1].isalpha() or word == QUERY else PAUSE for word in _WORD.findall(plain))


@lru_cache(1)
def grammar_for(players: tuple[tuple[Seat, str, str], ...]) -> "Grammar":
    """Each has a seat, a name and how that is said. A grammar grows quicker with use, so it is kept."""
    return Grammar({seat: name for seat, name, _ in players}, {seat: said for seat, _, said in players})


class Grammar:
    """Knows what is well formed, and nothing of what is legal: an illegal command must not be bent into a legal one."""

    start: Words = ()

    def __init__(self, names: Mapping[Seat, str], said_as: Mapping[Seat, str] | None = None) -> None:
        called = sorted(
            {(seat, way) for seat, name in (*names.items(), *(said_as or {}).items()) for way in _ways(name)}
        )
        self.names = frozenset(word for _, way in called for word in way)
        self._rules = vocabulary.RULES | {
            "NAME": [(f"=@{seat}", *way) for seat, way in called],
            "NAME_AS_TALK": [way for _, way in called],
        }
        # These sizes hold several phrases, in about 20 MB.
        self._first, self._step = cache(self._first_of), lru_cache(15_000)(self._step_of)
        self._after, self._openings = lru_cache(400)(self._rests_after), lru_cache(150)(self._next_words)
        self._trails = lru_cache(5_000)(self._trails_of)

    def following(self, words: Words) -> frozenset[str]:
        return self._openings(reduce(self._after, words, _START))

    def meanings(self, words: Words) -> Meanings:
        """Nothing unless the words are a whole phrase of the grammar. Patter and talk mean `()`."""
        found: Meanings = {}
        trails = ((penalty + _SPLIT * _splits(trail), trail) for penalty, trail in self._trails(*_START, words))
        for penalty, trail in (ranked := sorted(trails)):
            clauses = (_clauses(tuple(each)) for is_end, each in groupby(trail, ";".__eq__) if not is_end)
            for meaning in islice(product(*islice(clauses, trail.count(";"))), _MOST_TRAILS):
                found.setdefault(meaning, penalty - _CLAUSE * ranked[0][1].count(";") - _SPLIT * _splits(ranked[0][1]))
        return found

    def read(self, text: str) -> Meanings:
        """For words that were heard plainly, whatever they are."""
        if len(words := words_of(text)) > _MOST_WORDS:
            raise Unreadable(f"A phrase may have {_MOST_WORDS} words and pauses at most.")
        found = self.loosely(words)
        return {meaning: penalty - min(found.values()) for meaning, penalty in found.items()}

    def loosely(self, words: Words) -> Meanings:
        """Words outside the grammar make a remark of a phrase or leave it unsure, unless they are plainly an aside."""
        if found := self.meanings(words):
            return found
        pieces = list(_between_pauses(words))
        asides = [piece for piece in pieces if not self.meanings(piece)]
        framed = [piece for piece in asides if self._has(vocabulary.FRAMES, piece)]
        if any(self._has_cue(piece) or self._has({"said", "says", "told"}, piece) for piece in framed):
            return {(): 0.0}
        if unclear := [piece for piece in asides if self._may_be_action(piece)]:
            return {(UNSURE, *self._guess(unclear[0])): 0.0}
        found = self.meanings(tuple(word for piece in pieces if piece not in asides for word in (*piece, PAUSE)))
        best = min(found, key=found.__getitem__, default=())
        is_story = framed or any(self._has(vocabulary.STORIES, piece) or piece[0] == "with" for piece in asides)
        if any(map(_PLAIN_CLAUSE.search, best)) and not is_story:
            return found
        return {
            (UNSURE, *best)
            if any(not clause.endswith(("yes", "no", "sorry", "mention")) for clause in best)
            else (): 0.0
        }

    def _has(self, giveaways: Set[str], words: Words) -> bool:
        return not (giveaways - self.names).isdisjoint(words)

    def _may_be_action(self, words: Words) -> bool:
        text = " ".join("name" if word in self.names else word for word in words)
        if self._has(vocabulary.REMARKS | vocabulary.STORIES | vocabulary.FRAMES, words):
            return False
        return bool(_SOMEBODY_ACTS.match(text)) or (self._has_cue(words) and not _REMARK.search(text))

    def _has_cue(self, words: Words) -> bool:
        return self._has(vocabulary.CUES, (*words, *("-".join(pair) for pair in pairwise(words))))

    def _guess(self, words: Words) -> Meaning:
        """The known words, or the most of them that make sense. Whoever is named is never left out."""
        known = tuple(word for word in words if word in vocabulary.WORDS or word in self.names)
        is_named = self._has({"seat", "blind", "button"}, known) or not self.names.isdisjoint(known)
        starts = range(1 if is_named else len(known))
        spans = sorted((known[at:end] for at in starts for end in range(at + 1, len(known) + 1)), key=len, reverse=True)
        found = (self.meanings(span) for span in spans if self._has_cue(span))
        return next((min(each, key=each.__getitem__) for each in found if any(each)), ())

    def _trails_of(self, rest: Way, words: Words) -> list[_Trail]:
        """The likeliest ways in which these symbols are said as these words."""
        if not words:
            return sorted((_penalty(marks), marks) for marks, _ in self._step(rest, _END))
        found = [
            (_penalty(marks) + penalty, (*marks, words[0], *trail))
            for marks, left in self._step(rest, words[0])
            for penalty, trail in self._trails(left, words[1:])
        ]
        if words[0] == PAUSE:
            found += [(penalty + _ODD_PAUSE, trail) for penalty, trail in self._trails(rest, words[1:])]
        return sorted(set(found))[:_MOST_TRAILS]

    def _rests_after(self, rests: frozenset[Way], word: str) -> frozenset[Way]:
        if word == _OTHER_WORDS:
            return _START
        return frozenset(left for rest in rests for _, left in self._step(rest, word))

    def _next_words(self, rests: frozenset[Way]) -> frozenset[str]:
        symbols = {symbol for rest in rests for symbol in self._leading(rest)}
        return frozenset().union(*map(self._first, symbols)) - {_END, PAUSE, QUERY}

    def _leading(self, rest: Way) -> Iterator[str]:
        """As far as the first symbol that cannot be left out."""
        for symbol in rest:
            yield symbol
            if _END not in self._first(symbol):
                return

    def _step_of(self, rest: Way, word: str) -> list[tuple[Way, Way]]:
        if not rest:
            return [((), ())] * (word == _END)
        first = self._first(rest[0])
        found = [(marks, left + rest[1:]) for marks, left in first.get(word, ()) if word != _END]
        for passed, _ in first.get(_END, ()):
            found += [(passed + marks, left) for marks, left in self._step(rest[1:], word)]
        return found

    def _first_of(self, symbol: str) -> _Steps:
        """Its step for `_END` is the way to leave it out."""
        if symbol[0] in "=+;":
            return {_END: [((symbol,), ())]}
        if (ways := vocabulary.ways_of(symbol, self._rules)) is None:
            return {symbol: [((), ())]}
        steps: _Steps = defaultdict(list)
        for way in ways:
            for word in {_END}.union(*map(self._first, self._leading(way))):
                steps[word] += self._step_of(way, word)
        return {word: each for word, each in steps.items() if each}


def _penalty(marks: Way) -> float:
    return sum(_CLAUSE if mark == ";" else float(mark) for mark in marks if mark[0] in "+;")


def _splits(trail: Way) -> int:
    said = [each for each in trail if each[0] not in "=+"]
    return sum({said[at - 1], said[at + 1]} <= amounts.WORDS for at in range(len(said) - 1) if said[at] == ";")


@lru_cache(2_000)
def _clauses(trail: Way) -> list[str]:
    """Who comes first and the amount last. There is a clause for each way to read the amount."""
    said = sorted((mark[1:] for mark in trail if mark[0] == "=" and mark != "=#"), key=lambda mark: mark[0] != "@")
    clause = " ".join(said).replace("@", "")
    if "=#" not in trail:
        return [clause]
    readings = amounts.readings([word for word in " ".join(trail).split("=#")[-2].split() if word.isalpha()])
    return [f"{clause} {figures(chips).replace(',', '')}" for chips in sorted(readings)]


def _between_pauses(words: Words) -> Iterator[Words]:
    spaced = (each for word in words for each in ((word, PAUSE) if word == QUERY else (word,)))
    return (tuple(piece) for is_pause, piece in groupby(spaced, lambda word: word in (PAUSE, "but")) if not is_pause)


def _ways(name: str) -> set[Words]:
    """A player goes by their whole name, or by any one word of it."""
    words = tuple(word for word in words_of(re.sub(r"['’\d]", "", name)) if word.isalpha())[:_NAME_WORDS]
    return {words, *((word,) for word in words if word[1:] and word != "the")} - {()}
