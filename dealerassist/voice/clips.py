"""Sound as the speaker gets it: 16-bit mono WAV, starting at once and equally loud whichever engine made it."""

import io
import wave

import numpy as np
from numpy.typing import NDArray

from dealerassist.voice.child import VoiceError

Samples = NDArray[np.float32]

_FULL_SCALE = 32767
_SILENCE = 0.01
_LOUDNESS = 0.2
_MARGIN_SECONDS = 0.02
_PAUSE_SECONDS = 0.15
# Gain in decibels by frequency. Chatter is loudest below 1 kHz, and the consonants that tell numbers apart lie above.
_TONE = {100: -6, 500: 0, 1_500: 9, 5_000: 9, 9_000: 0}


def polish(rendered: bytes) -> bytes:
    """Trim an engine's silences to one short pause, and make the speech carry from a tablet's small speaker."""
    samples, rate = decode(rendered)
    peak = np.abs(samples).max(initial=0)
    if peak < _SILENCE:
        raise VoiceError("it gave only silence")
    audible = np.flatnonzero(np.abs(samples) > peak * _SILENCE)
    margin = int(_MARGIN_SECONDS * rate)
    speech = _brightened(samples[max(0, audible[0] - margin) : audible[-1] + margin], rate)
    levelled = np.tanh(speech * (_LOUDNESS / np.sqrt(np.mean(speech**2))))
    return encode(np.pad(levelled, (0, int(_PAUSE_SECONDS * rate))), rate)


def chime() -> bytes:
    """A short, bell-like tone that turns heads before a raise."""
    rate = 22_050
    time = np.arange(int(0.16 * rate), dtype=np.float32) / rate
    envelope = np.minimum(time / 0.005, 1) * np.exp(-time / 0.035)
    return encode(envelope * (0.5 * np.sin(2 * np.pi * 1047 * time) + 0.25 * np.sin(2 * np.pi * 1568 * time)), rate)


def decode(clip: bytes) -> tuple[Samples, int]:
    """Mono samples from -1 to 1, and how many make a second."""
    try:
        with wave.open(io.BytesIO(clip)) as sound:
            if sound.getsampwidth() != 2:
                raise wave.Error("not 16-bit")
            frames = np.frombuffer(sound.readframes(sound.getnframes()), "<i2").reshape(-1, sound.getnchannels())
            return frames.mean(axis=1, dtype=np.float32) / np.float32(_FULL_SCALE), sound.getframerate()
    except (wave.Error, EOFError, ValueError) as error:
        raise VoiceError("it gave no usable sound") from error


def encode(samples: Samples, rate: int) -> bytes:
    clip = io.BytesIO()
    with wave.open(clip, "wb") as sound:
        sound.setparams((1, 2, rate, len(samples), "NONE", ""))
        sound.writeframes((samples * _FULL_SCALE).astype("<i2").tobytes())
    return clip.getvalue()


def _brightened(samples: Samples, rate: int) -> Samples:
    size = 2 ** len(samples).bit_length()
    decibels = np.interp(np.fft.rfftfreq(size, 1 / rate), list(_TONE), list(_TONE.values()))
    return np.fft.irfft(np.fft.rfft(samples, size) * 10 ** (decibels / 20))[: len(samples)].astype(np.float32)
