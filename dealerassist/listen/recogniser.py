"""How well each meaning fits a sound, in the joint opinion of two Moonshine models on onnxruntime."""

import math
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from dealerassist.listen import model
from dealerassist.listen.grammar import Grammar, words_of
from dealerassist.listen.phrase import Fits, Meaning, best
from dealerassist.listen.sound import RATE, Recording, Sound

SOUNDS = Path(__file__).with_name("sounds")
# A model that is lost in noise repeats its primer, so the two have different voices, words and order. The larger one's
# recording holds only the last four sentences: the rest helps nearly as much unheard.
_BASE_PRIMER = "Raise to 200. Seat one calls. Bet 50. Seat six folds. Next hand. Check. Call. Fold. Seat two calls."
_TINY_PRIMER = "Seat five folds. Bet forty. Fold. Check. Call. Okay."
_TINY_WEIGHT = 0.35
# No fit counts as worse than this, so that one model cannot veto what the other hears plainly in a long phrase.
_WORST_FIT = -10.0
# Below this, the smaller model could not make a phrase worth a question, and is not asked.
_WORTH_A_SECOND_OPINION = -7.0
# Mumbling fits no words well, so a command that is merely no worse than the rest is measured against this score.
_MUMBLE_SCORE = -2.5

_LOUDNESS = 0.05
_START, _END = 1, 2
_SPACE = "▁"
_BEAMS, _TOKENS_TRIED, _TOKENS_A_SECOND = 6, 48, 12
# A text this far behind the best finished one, or this unlikely, can neither be entered nor stop an entry.
_MOST_BEHIND, _UNLIKELY = 5.5, -14.0

_Floats = NDArray[np.float32]
_Cache = dict[str, _Floats]


class Recognition(NamedTuple):
    fits: Fits
    # What was said may be the start of a command.
    is_unfinished: bool


class _Transcript(NamedTuple):
    """Scores are natural logarithms of probability."""

    # The well-formed texts.
    texts: dict[str, float]
    # What the model makes of the sound if left to itself. It is cut short where it no longer matters.
    free_text: str
    free_score: float


class _Beam(NamedTuple):
    score: float = 0.0
    text: str = ""
    token: int = _START
    # Its row in the decoder's latest output.
    row: int = 0


class SpeechRecogniser:
    def __init__(self, paths: model.Paths) -> None:
        tokenizer = Tokenizer(paths[model.TOKENIZER])
        self._base, self._tiny = (
            _Moonshine(paths[encoder], paths[decoder], tokenizer, Recording(SOUNDS / name).whole(), text)
            for (encoder, decoder), name, text in (
                (model.BASE, "base-primer.flac", _BASE_PRIMER),
                (model.TINY, "tiny-primer.flac", _TINY_PRIMER),
            )
        )

    def recognise(self, sound: Sound, grammar: Grammar) -> Recognition:
        transcript = self._base.transcribe(sound, grammar)
        fits = _fits(transcript, grammar)
        second = _fits(self._tiny.transcribe(sound, grammar), grammar) if best(fits) > _WORTH_A_SECOND_OPINION else {}
        joint = {
            meaning: (1 - _TINY_WEIGHT) * _fit_of(meaning, fits) + _TINY_WEIGHT * _fit_of(meaning, second)
            for meaning in fits | second
        }
        return Recognition(joint, bool(transcript.free_text) and _begins(transcript.free_text, grammar))


class Tokenizer:
    """The same word pieces as the `tokenizers` library gives, without its native code."""

    def __init__(self, path: Path) -> None:
        self._tokens: dict[str, int] = msgspec.json.decode(path.read_bytes())["model"]["vocab"]
        self._pieces: dict[int, str] = {token: piece.replace(_SPACE, " ") for piece, token in self._tokens.items()}

    def piece(self, token: int) -> str:
        """A token that is not text, such as a time stamp, gives what no grammar takes."""
        return self._pieces.get(token, "<>")

    def encode(self, text: str) -> list[int]:
        return [self._tokens[piece] for word in text.split() for piece in self._split(_SPACE + word)]

    def _split(self, word: str) -> list[str]:
        """Byte-pair encoding. Tokens are numbered in the order in which they were learnt, and join in that order."""
        pieces, tokens = list(word), self._tokens
        while joins := [(tokens[a + b], at) for at, (a, b) in enumerate(pairwise(pieces)) if a + b in tokens]:
            _, at = min(joins)
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        return [part for piece in pieces for part in ([piece] if piece in tokens else _as_bytes(piece))]


class _Moonshine:
    """One model. It hears each phrase as the rest of a dealer's primer, and is searched where the grammar allows."""

    def __init__(self, encoder: Path, decoder: Path, tokenizer: Tokenizer, primer: Sound, primer_text: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # An arena would keep all that the longest phrase ever needed.
        options.enable_cpu_mem_arena = False
        # Otherwise the largest table of weights is unpacked again for every token.
        options.add_session_config_entry("session.disable_quant_qdq", "1")
        self._encoder = onnxruntime.InferenceSession(encoder, options)
        self._decoder = onnxruntime.InferenceSession(decoder, options)
        self._tokenizer = tokenizer
        self._primer, self._primer_text = _levelled(primer), primer_text
        self._no_past = {
            each.name: np.zeros((1, each.shape[1], 0, each.shape[3]), np.float32)
            for each in self._decoder.get_inputs()
            if each.name.startswith("past")
        }

    def transcribe(self, sound: Sound, grammar: Grammar) -> _Transcript:
        encoded = self._encoder.run(None, {"input_values": np.concatenate([self._primer, _levelled(sound)])[None]})[0]
        primer = " ".join([*(f"{name.title()}." for name in sorted(grammar.names)), self._primer_text])
        scores, cache = self._decode([[_START, *self._tokenizer.encode(primer)]], encoded, self._no_past)
        # Something was said after the primer.
        scores[0, _END] = -np.inf
        scores -= np.logaddexp.reduce(scores[0])
        beams, free, texts = [_Beam()], _Beam(), dict[str, float]()
        for _ in range(round(_TOKENS_A_SECOND * len(sound) / RATE)):
            for beam in beams:
                if beam.text and grammar.meanings(_spoken(beam.text)):
                    ended = beam.score + scores[beam.row, _END]
                    texts[beam.text] = float(np.logaddexp(ended, texts.get(beam.text, -np.inf)))
            best = max(texts.values(), default=-math.inf)
            beams = self._continued(beams, scores, grammar, least=max(best - _MOST_BEHIND, _UNLIKELY))
            if free.token != _END:
                free = self._extended(free, int(scores[free.row].argmax()), scores)
            follows_free = free.token != _END and (beams or free.score > best > _UNLIKELY)
            # The free text is often one of the beams, and then shares its row.
            rows = list(dict.fromkeys((each.row, each.token) for each in [*beams, *[free] * bool(follows_free)]))
            if not rows:
                break
            past = {name: each[[row for row, _ in rows]] if _is_text(name) else each for name, each in cache.items()}
            scores, cache = self._decode([[token] for _, token in rows], encoded, past)
            beams = [beam._replace(row=rows.index((beam.row, beam.token))) for beam in beams]
            if follows_free:
                free = free._replace(row=rows.index((free.row, free.token)))
        return _Transcript(texts, free.text, free.score)

    def _continued(self, beams: list[_Beam], scores: _Floats, grammar: Grammar, least: float) -> list[_Beam]:
        """The best continuations that are well formed. Those that differ only in case or punctuation become one."""
        tried = []
        for beam in beams:
            likely = np.flatnonzero(scores[beam.row] > least - beam.score)
            likely = likely[np.argsort(-scores[beam.row, likely])[:_TOKENS_TRIED]]
            tried += [self._extended(beam, token, scores) for token in likely.tolist() if token != _END]
        kept: dict[tuple[tuple[str, ...], bool], _Beam] = {}
        for beam in sorted(tried, reverse=True):
            key = (words_of(beam.text), beam.text[-1].isalnum())
            if key in kept:
                kept[key] = kept[key]._replace(score=float(np.logaddexp(kept[key].score, beam.score)))
            elif len(kept) < _BEAMS and _begins(beam.text, grammar):
                kept[key] = beam
        return list(kept.values())

    def _extended(self, beam: _Beam, token: int, scores: _Floats) -> _Beam:
        piece = "" if token == _END else self._tokenizer.piece(token)
        return _Beam(beam.score + float(scores[beam.row, token]), beam.text + piece, token, beam.row)

    def _decode(self, tokens: list[list[int]], encoded: _Floats, past: _Cache) -> tuple[_Floats, _Cache]:
        """The scores of each row's next token, and the cache from which to go on."""
        is_first = past is self._no_past
        inputs = {
            "input_ids": np.array(tokens),
            "encoder_hidden_states": encoded.repeat(len(tokens), axis=0),
            "use_cache_branch": np.array([not is_first]),
        }
        logits, *present = self._decoder.run(None, inputs | past)
        cache = {
            name: new if is_first or _is_text(name) else past[name] for name, new in zip(past, present, strict=True)
        }
        logits = logits[:, -1] - logits[:, -1].max(axis=1, keepdims=True)
        return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True)), cache


def _spoken(text: str) -> tuple[str, ...]:
    alike = {"part": "pot", "balm": "bomb", "bum": "bomb"}
    return tuple(alike.get(word, word) for word in words_of(text) if word not in ",?")


def _begins(text: str, grammar: Grammar) -> bool:
    """Whether more letters could make a phrase of this."""
    *words, last = _spoken(text) or ("",)
    is_plain = text.isascii() and "<" not in text
    return is_plain and any(each.startswith(last) for each in grammar.following(tuple(words)))


def _fits(transcript: _Transcript, grammar: Grammar) -> Fits:
    """Each meaning has the probability of all the texts that can mean it."""
    likeliest = max(transcript.free_score, *transcript.texts.values(), _MUMBLE_SCORE)
    fits: Fits = {}
    for text, score in transcript.texts.items():
        alike = grammar.meanings(_spoken(text.replace(" to ", " two ")))
        for meaning, penalty in (
            {each: 1 + more for each, more in alike.items()} | grammar.meanings(_spoken(text))
        ).items():
            fits[meaning] = float(np.logaddexp(fits.get(meaning, -math.inf), score - penalty - likeliest))
    return fits


def _fit_of(meaning: Meaning, fits: Fits) -> float:
    """A meaning that the search dropped was at least `_MOST_BEHIND` the best."""
    return max(fits.get(meaning, best(fits) - _MOST_BEHIND - 1), _WORST_FIT)


def _is_text(cache_name: str) -> bool:
    """The rest of the cache is about the sound. It is worked out once, and serves every row."""
    return ".decoder." in cache_name


def _levelled(sound: Sound) -> Sound:
    levelled: Sound = (sound - sound.mean()) * np.float32(_LOUDNESS / max(sound.std(), 1e-6))
    return levelled


def _as_bytes(letter: str) -> list[str]:
    return [f"<0x{byte:02X}>" for byte in letter.encode()]
