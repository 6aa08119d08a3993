"""How well each meaning fits a sound: a network hears phones, and a search spells the grammar's words with them."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from dealerassist.listen import amounts, vocabulary
from dealerassist.listen.grammar import Grammar, Words
from dealerassist.listen.phrase import Fits, Meaning, Voice
from dealerassist.listen.pronouncing import MODEL, PHONES, SOUNDS, Sounds, pronunciations
from dealerassist.listen.sound import Sound

LOUDNESS = 0.05
_OTHER = "*"
_COLUMNS = [[1 + PHONES.index(phone) for phone in sound.split("|")] for sound in SOUNDS]
# In some accent, any vowel may be heard for another.
_VOWELS, _ACCENT = _COLUMNS[len(PHONES)], 0.003
# How many guesses are kept, and how many may go on to a new word or be read at the end.
_WIDTH, _WORD_ENDS, _READINGS = 60, 12, 16
# The least chance of a sound that is tried, and of a guess beside the best, which may yet come to nothing.
_LEAST, _BEHIND = 3e-5, 3e-6
# Taken off the score, so that what is often said wins over what sounds much the same.
_WORD, _RARE_WORD, _OTHER_PHONE, _CLAUSE, _RARE_CLAUSE = 0.3, 1.0, 1.2, 0.7, 2.0
_USUAL_WORDS = """fold folds check checks call calls bet bets raise raises to all in for seat is the a of and button
blind big small next hand new okay yes wins takes it i 'm 'll has folded called checked out thank you players"""
_USUAL = {*amounts.WORDS, *_USUAL_WORDS.split()} - {"k"}
_USUAL_CLAUSE = re.compile(r"(?!several)(\S+ )?(fold|check|call|bet|raise|all-in|deal|wins|yes)( \d+)?")
# A long phrase seldom fits by chance, so each phone past the first few excuses a little misfit.
_SHORTEST, _EACH_PHONE = 4, 0.8
# If no phrase of the grammar fits this well, any words may have been said. No such reading fits well enough to go in.
_LOOSE = -1.1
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

    def recognise(self, sound: Sound, grammar: Grammar) -> Recognition:
        levelled = (sound - sound.mean()) * np.float32(LOUDNESS / max(sound.std(), 1e-6))
        (phones,), (voice,) = self._network.run(None, {"sound": levelled[None]})
        frames, tree = _frames(phones), _tree(grammar.names)
        texts = _search(frames, tree, cache(grammar.following))
        readings = sorted(
            (score - _rarity(meaning, penalty), meaning, words)
            for words, score in texts.items()
            for meaning, penalty in grammar.meanings(words).items()
        )
        # Rarity only ranks the readings. Whether any was said is judged by the sound of the likeliest, in
        # which a name is excused a little, since the dictionary's way to say it is only a guess.
        top, _, words = readings[-1] if readings else (-math.inf, (), ())
        length = sum(len(next(iter(pronunciations(word)))) for word in words)
        misfit = texts.get(words, top) + sum(_penalty(word, grammar.names) + (word in grammar.names) for word in words)
        fit = min(misfit + _EACH_PHONE * max(length - _SHORTEST, 0), 0)
        fits = {meaning: score - top + fit for score, meaning, _ in readings}
        if fit < _LOOSE:
            # "K" is a thousand, and would be heard in every "okay".
            anything = tree.leads_to - {"k"}
            for words, score in list(_search(frames, tree, lambda _: anything, with_pauses=True).items())[:1]:
                meaning, loose = next(iter(grammar.loosely(words))), score - top + fit if readings else _LOOSE
                fits[meaning] = min(max(loose, fits.get(meaning, loose)), _LOOSE)
        return Recognition(fits, max(texts.values(), default=top) > top + _RARE_CLAUSE + 1, tuple(voice.tolist()))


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
    chances[:, _VOWELS] += _ACCENT * chances[:, _VOWELS].sum(axis=1, keepdims=True)
    rows = np.stack([chances[:, columns].sum(axis=1) for columns in _COLUMNS], axis=1).tolist()
    sounds = ({sound: each for sound, each in zip(SOUNDS, row, strict=True) if each > _LEAST} for row in rows)
    return list(zip(chances[:, 0].clip(_LEAST).tolist(), sounds, strict=True))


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
