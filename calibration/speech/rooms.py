"""What a club does to a voice: its echo, its other voices, its clatter and its microphone."""

from collections.abc import Sequence

import numpy as np
import soxr
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import fft, signal

from dealerassist.listen.sound import RATE, Sound

_NOISE_SECONDS = 12


def echo(rng: Generator) -> Sound:
    """The answer of a room to a click, from a headset's distance to the far side of a table."""
    seconds = rng.uniform(0.15, 0.8)
    times = np.arange(int(min(seconds, 0.45) * RATE)) / RATE
    tail = rng.standard_normal(len(times)) * 10 ** (-3 * times / seconds) * (times > rng.uniform(0.001, 0.015))
    tail *= 1 + 6 * (rng.random(len(times)) < 0.01) * (times < 0.04)
    tail = signal.lfilter([1], [1, -rng.uniform(0, 0.7)], tail)
    tail *= 10 ** (-rng.uniform(0, 22) / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return np.asarray(tail, np.float32)


def noise(talk: Sequence[NDArray[np.float16]], rng: Generator) -> Sound:
    """Some seconds of one room, with a deviation of 1."""
    length = _NOISE_SECONDS * RATE
    parts = [_babble(talk, length, rng), _hiss(length, rng), _clatter(length, rng), _music(length, rng)]
    weights = rng.dirichlet((1.2, 0.35, 0.25, 0.15)) ** 0.5
    return levelled(weights.astype(np.float32) @ np.stack([levelled(part) for part in parts]))


def at_speed(sound: Sound, speed: float) -> Sound:
    """A smaller or a larger person."""
    changed: Sound = soxr.resample(sound, RATE * speed, RATE, "LQ")
    return changed


def heard(speech: Sound, start: int, room: Sound, answer: Sound, rng: Generator) -> Sound:
    """The speech, `start` samples into the room's noise, through a microphone of any quality."""
    length = len(room)
    size = fft.next_fast_len(length + len(answer), real=True)
    spectrum = fft.rfft(np.pad(levelled(speech), (start, 0)), size)
    if rng.random() < 0.65:
        spectrum *= fft.rfft(answer, size)
    sound = fft.irfft(spectrum * _tone(len(spectrum), rng), size)[:length]
    sound /= sound[start : start + len(speech)].std() + 1e-6
    # A speaker turns away, or trails off.
    sound *= np.interp(np.arange(length), np.linspace(0, length, 5), rng.lognormal(0, 0.25, 5))
    sound += room * 10 ** (-(rng.uniform(6, 22) if rng.random() < 0.75 else rng.uniform(22, 55)) / 20)
    if rng.random() < 0.15:
        sound = np.tanh(sound / rng.uniform(1.5, 5))
    if rng.random() < 0.1:
        sound = soxr.resample(soxr.resample(sound, RATE, rate := rng.choice([8_000, 11_025])), rate, RATE)
    return levelled(np.pad(sound, (0, 4))[:length])


def levelled(sound: Sound) -> Sound:
    return np.asarray((sound - sound.mean()) / (sound.std() + 1e-6), np.float32)


def _tone(size: int, rng: Generator) -> Sound:
    octaves = np.log2(np.linspace(20, RATE / 2, size, dtype=np.float32))
    decibels = np.interp(octaves, np.linspace(6, 13, 10), rng.normal(0, 3.5, 10)) + rng.normal(0, 1.5) * (octaves - 9)
    decibels -= 12 * np.maximum(rng.uniform(5, 8.3) - octaves, 0) + 24 * np.maximum(octaves - rng.uniform(11.8, 15), 0)
    return np.asarray(10 ** (decibels / 20), np.float32)


def _babble(talk: Sequence[NDArray[np.float16]], length: int, rng: Generator) -> Sound:
    babble = np.zeros(length, np.float32)
    for _ in range(rng.choice([2, 3, 4, 6, 8, 8, 12, 20])):
        said = np.concatenate([levelled(talk[n].astype(np.float32)) for n in rng.integers(len(talk), size=14)])
        babble += np.resize(at_speed(said, rng.uniform(0.85, 1.2)), length) * rng.uniform(0.5, 1)
    return np.asarray(signal.fftconvolve(babble, echo(rng)[rng.integers(2) :])[:length], np.float32)


def _hiss(length: int, rng: Generator) -> Sound:
    spectrum = fft.rfft(rng.standard_normal(length))
    slope = np.linspace(60, RATE / 2, len(spectrum)) ** -rng.uniform(0, 1)
    return np.asarray(fft.irfft(spectrum * slope * _tone(len(spectrum), rng)), np.float32)


def _clatter(length: int, rng: Generator) -> Sound:
    """Chips, glasses and knocks: struck things that ring."""
    clatter, times = np.zeros(length, np.float32), np.arange(RATE // 3) / RATE
    for _ in range(8):
        ringing = np.sin(2 * np.pi * rng.uniform(100, 7_500, (4, 1)) * times).sum(0) + rng.normal(
            0, rng.random(), len(times)
        )
        blows = (rng.random(length) < rng.uniform(0.3, 4) / RATE) * rng.lognormal(0, 0.6, length)
        clatter += signal.fftconvolve(blows, ringing * np.exp(-times / rng.choice([0.003, 0.01, 0.05])))[:length]
    return clatter


def _music(length: int, rng: Generator) -> Sound:
    times = np.arange(int(rng.uniform(0.15, 0.8) * RATE)) / RATE
    notes = 110 * 2 ** (rng.integers(-7, 30, (length // len(times) + 1, 3, 1)) / 12)
    wave = signal.sawtooth(2 * np.pi * notes * times, rng.uniform(0.5, 1)) * np.exp(-times * rng.uniform(0, 8))
    return np.asarray(wave.sum(1).ravel()[:length], np.float32)
