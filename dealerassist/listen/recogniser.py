"""How well each meaning fits a sound: a network hears phones, and a search spells the grammar's words with them."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealerassist.listen import amounts, vocabulary
from dealerassist.listen.grammar import Grammar, Words
from dealerassist.listen.phrase import Fits, Meaning, Voice
from dealerassist.listen.pronouncing import MODEL, PHONES, SOUNDS, Sounds, pronunciations
from dealerassist.listen.sound import Sound

LOUDNESS = 0.05
_OTHER = "*"
# In some accent or in noise, a phone may be heard for another of its kind. Each kind has the chance of that.
_KINDS = {SOUNDS[len(PHONES)]: 0.003, "P|T|K|HH": 0.005, "F|TH|V|DH": 0.02, "AH|IH": 0.05, "M|N|NG": 0.03}
_KINDS |= dict.fromkeys(["P|B", "T|D", "K|G", "S|Z"], 0.02)
# How many guesses are kept, and how many may go on to a new word or be read at the end.
_WIDTH, _WORD_ENDS, _READINGS = 60, 12, 16
# The least chance of a sound that is tried, and of a guess beside the best, which may yet come to nothing.
_LEAST, _BEHIND = 3e-5, 3e-6
# A text that scores between these had to fight for its place, and its rivals may have been crowded out: "for ten" by
# "four ten". They are looked for again, among its own words and the usual ones.
_CROWDED = (-15.0, -3.0)
# Taken off the score, so that what is often said wins over what sounds much the same.
_WORD, _RARE_WORD, _OTHER_PHONE, _CLAUSE, _RARE_CLAUSE = 0.3, 1.0, 1.2, 0.7, 2.0
_USUAL_WORDS = """fold folds check checks call calls bet bets raise raises to all in for seat is the a of and button
blind big small next hand new okay yes wins takes it i 'm 'll has folded called checked out thank you players"""
_USUAL = {*amounts.WORDS, *_USUAL_WORDS.split()} - {"k"}
_USUAL_CLAUSE = re.compile(r"(?!several)(\S+ )?(fold|out|check|call|bet|raise|all-in|deal|wins|yes)( \d+)?")
# A long phrase seldom fits by chance, so each phone past the first few excuses some misfit, as does naming a player.
_EACH_PHONE, _SHORTEST, _NAMED, _MOST_EXCUSED = 1.35, 4, 3.0, 9.5
# Any talk can be spelt with enough short words, loose numbers and names, so each of those takes some excuse away.
_ANY_PHRASE, _EACH_WORD, _EACH_CLAUSE, _LOOSE_END, _PRONOUN = 1.25, 2.0, 2.3, 6.0, 1.5
# With no excuse, a phrase that has a rare word must fit this much better than "call" need.
_RARE_PHRASE = 0.3
# The network is seldom sure of these two, however plainly they are said. Each has an excuse in noise, and one in quiet.
_SHORT_WORDS: dict[Words, tuple[float, float]] = {("call",): (0.0, 1.6), ("yes",): (0.5, 1.2)}
# "Colin" is not "call, and".
_LEFT_HANGING = 1.5
# If no phrase of the grammar fits this well, any words may have been said. No such reading fits well enough to go in.
_LOOSE = -0.85
_PAUSE_FRAMES = 12
_KNOWN = (vocabulary.WORDS | vocabulary.FRAMES | vocabulary.REMARKS | {_OTHER}) - {vocabulary.QUERY}

# The chance of a blank, and of each sound that may have been said.
_Frame = tuple[float, dict[str, float]]
_Following = Callable[[Words], frozenset[str]]


class Recognition(NamedTuple):
    fits: Fits
    # What was said may be the start of a command.
    is_unfinished: bool
    voice: Voice


class _Branch:
    """A place in a tree of pronunciations, which grows only where it is searched."""

    def __init__(self, sound: str, rests: list[tuple[Sounds, str, float]]) -> None:
        self.sound, self._rests = sound, rests
        self.leads_to = frozenset(word for _, word, _ in rests)
        self.words = [(word, math.exp(-penalty)) for rest, word, penalty in rests if not rest]

    @cached_property
    def branches(self) -> dict[str, "_Branch"]:
        by_sound = defaultdict(list)
        for rest, word, penalty in self._rests:
            if rest:
                by_sound[rest[0]].append((rest[1:], word, penalty))
        return {sound: _Branch(sound, rests) for sound, rests in by_sound.items()}


# The whole words so far, and how far into the next.
_Guess = tuple[Words, _Branch]


class SpeechRecogniser:
    def __init__(self) -> None:
        # It is slow to import, and most evenings never listen.
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # An arena would keep all that the longest phrase ever needed.
        options.enable_cpu_mem_arena = False
        self._network = onnxruntime.InferenceSession(MODEL / "speech.onnx", options)

    def recognise(self, sound: Sound, grammar: Grammar, *, is_quiet: bool = False) -> Recognition:
        levelled = (sound - sound.mean()) * np.float32(LOUDNESS / max(sound.std(), 1e-6))
        (phones,), (voice,) = self._network.run(None, {"sound": levelled[None]})
        frames, tree = _frames(phones), _tree(grammar.names)
        texts = _search(frames, tree, cache(grammar.following))
        readings = _readings(texts, grammar)
        if readings and _CROWDED[0] < texts[words := readings[-1][2]] + _WORD * len(words) < _CROWDED[1]:
            few = _USUAL | {*words}
            texts = _search(frames, tree, cache(lambda before: grammar.following(before) & few)) | texts
            readings = _readings(texts, grammar)
        # Rarity only ranks the readings. Whether any was said is judged by the sound of the likeliest.
        top, meaning, words = readings[-1] if readings else (-math.inf, (), ())
        misfit = -texts.get(words, top) - sum(_penalty(word, grammar.names) for word in words)
        fit = min(_excuse(words, meaning, grammar.names, is_quiet=is_quiet) - misfit, 0)
        fits = {meaning: score - top + fit for score, meaning, _ in readings}
        if fit < _LOOSE:
            # "K" is a thousand, and would be heard in every "okay".
            anything = tree.leads_to - {"k"}
            for words, score in list(_search(frames, tree, lambda _: anything, with_pauses=True).items())[:1]:
                meaning, loose = next(iter(grammar.loosely(words))), score - top + fit if readings else _LOOSE
                fits[meaning] = min(max(loose, fits.get(meaning, loose)), _LOOSE)
        return Recognition(fits, max(texts.values(), default=top) > top + _RARE_CLAUSE + 1, tuple(voice.tolist()))


def _readings(texts: dict[Words, float], grammar: Grammar) -> list[tuple[float, Meaning, Words]]:
    """Each with its score, the likeliest last."""
    return sorted(
        (score - _rarity(meaning, penalty), meaning, words)
        for words, score in texts.items()
        for meaning, penalty in grammar.meanings(words).items()
    )


def _excuse(words: Words, meaning: Meaning, names: frozenset[str], *, is_quiet: bool) -> float:
    """How much worse than one plain word these may fit, and still be likelier than talk that only sounds like them."""
    if words in _SHORT_WORDS:
        return _SHORT_WORDS[words][is_quiet]
    if words[-1:] == ("and",):
        return -_LEFT_HANGING
    phones = sum(len(next(iter(pronunciations(word)))) for word in words)
    text = ";".join(meaning)
    excuse = (
        _EACH_PHONE * phones
        + _NAMED * bool(re.match(r"(\d+|button|gun|\w+-blind) (?!mention|amount)", text))
        - _PRONOUN * bool(re.search(r"\b(i|he|that) ", text))
        - _LOOSE_END * len(re.findall(r"mention|amount|sorry|several|\bno\b", text))
        - (_ANY_PHRASE + _EACH_WORD * len(words) + _EACH_CLAUSE * len(meaning[1:]))
    )
    least = 0 if all(word in _USUAL or word in names for word in words) else -_RARE_PHRASE
    return max(min(excuse, _EACH_PHONE * (phones - _SHORTEST), _MOST_EXCUSED), least)


def _rarity(meaning: Meaning, penalty: float) -> float:
    # Dealers often say an amount twice, and "raise to eleven, eleven to go" is not 1,111.
    if len(meaning) > 1 and re.search(r" (\d+);[a-z-]+ \1$", ";".join(meaning[-2:])):
        return _CLAUSE + _rarity(meaning[:-1], 0)
    rare = sum(not _USUAL_CLAUSE.fullmatch(each) for each in meaning)
    return penalty + _CLAUSE * len(meaning[1:]) + _RARE_CLAUSE * rare


def _penalty(word: str, names: frozenset[str]) -> float:
    return _WORD if word in _USUAL or word in names else _RARE_WORD


def _frames(phones: Sound) -> list[_Frame]:
    chances = np.exp(phones.astype(float))
    rows = (chances[:, 1:] @ _heard_as()).tolist()
    sounds = ({sound: each for sound, each in zip(SOUNDS, row, strict=True) if each > _LEAST} for row in rows)
    return list(zip(chances[:, 0].clip(_LEAST).tolist(), sounds, strict=True))


@cache
def _heard_as() -> NDArray[np.float64]:
    """For each phone that the network hears, how well it stands for each sound."""

    def members(sounds: Iterable[str]) -> NDArray[np.float64]:
        return np.array([[phone in sound.split("|") for sound in sounds] for phone in PHONES], float)

    confused = members(_KINDS) * list(_KINDS.values()) @ members(_KINDS).T
    return np.minimum(np.maximum(confused, np.eye(len(PHONES))) @ members(SOUNDS), 1)


def _search(
    frames: list[_Frame], tree: _Branch, following: _Following, *, with_pauses: bool = False
) -> dict[Words, float]:
    """The likeliest texts, best first, each with the logarithm of its chance."""
    guesses: dict[_Guess, float] = {((), tree): 1.0}
    quiet = 0
    for blank, sounds in frames:
        # A guess stays where it is through a blank, or for as long as its last sound goes on.
        found = {guess: chance * (blank + sounds.get(guess[1].sound, 0)) for guess, chance in guesses.items()}
        least, likeliest = max(found.values()) * _BEHIND, max(sounds.values(), default=0)
        pause = (vocabulary.PAUSE,) * (with_pauses and quiet >= _PAUSE_FRAMES)
        ended = _ended(guesses, following, _WORD_ENDS, least / likeliest) if sounds else {}
        for (words, branch), chance in (*guesses.items(), *((((*w, *pause), tree), c) for w, c in ended.items())):
            if chance * likeliest > least:
                allowed = following(words)
                for sound in branch.branches.keys() & sounds.keys():
                    then, onward = chance * sounds[sound], branch.branches[sound]
                    if then > least and not allowed.isdisjoint(onward.leads_to):
                        found[words, onward] = found.get((words, onward), 0) + then
        guesses = {guess: found[guess] for guess in nlargest(_WIDTH, found, key=found.__getitem__)}
        quiet = quiet + 1 if blank > likeliest else 0
    return {words: math.log(chance) for words, chance in _ended(guesses, following, _READINGS, 0).items()}


def _ended(guesses: dict[_Guess, float], following: _Following, most: int, least: float) -> dict[Words, float]:
    """The best of those that are at the end of a word."""
    ends = [
        (chance * share, words if words[-1:] == (word,) == (_OTHER,) else (*words, word))
        for (words, branch), chance in guesses.items()
        for word, share in branch.words
        if chance * share > least and word in following(words)
    ]
    ended: dict[Words, float] = {}
    for chance, words in nlargest(most, ends):
        ended.setdefault(words, chance)
    return ended


@lru_cache(1)
def _tree(names: frozenset[str]) -> _Branch:
    return _Branch("", [each for word in sorted(_KNOWN | names) for each in _ways(word, names)])


def _ways(word: str, names: frozenset[str]) -> Iterator[tuple[Sounds, str, float]]:
    if word == _OTHER:
        return (((phone,), word, _OTHER_PHONE) for phone in PHONES)
    ways = pronunciations(word, is_name=word in names)
    return ((sounds, word, _penalty(word, names) + penalty) for sounds, penalty in ways.items())
