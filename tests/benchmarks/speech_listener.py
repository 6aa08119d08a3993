"""Whisper as a player at a noisy table."""

import numpy as np

from dealerassist.voice.clips import decode

RATE = 16_000
WINDOW_SECONDS = 28
GAP_SECONDS = 1.0

CHATTER = (
    "I told him the parking would be terrible, but he never listens, so we walked the whole way in the rain.",
    "She has been away since the summer and the garden has gone completely wild without her looking after it.",
    "Are you having the same again, or shall I get a jug and some crisps while the bar is still quiet?",
    "They should have changed the goalkeeper long before the break, and everybody in the ground could see it.",
    "My brother bought an old boat last spring and has spent every weekend since then painting the bottom.",
    "We tried the new place by the station and the food was lovely, although the music was far too loud.",
)


def resampled(clip, speed=1.0):
    samples, rate = decode(clip)
    length = round(len(samples) * RATE / rate / speed)
    return np.fft.irfft(np.fft.rfft(samples), length) * length / len(samples)


def babble(render):
    """Six talkers at once for a whole window, made from one voice played at six speeds."""
    clips = [render(line) for line in CHATTER]
    talkers = (
        np.resize(np.concatenate([resampled(clip, speed) for clip in clips[turn:] + clips[:turn]]), 30 * RATE)
        for turn, speed in enumerate((0.72, 0.8, 0.88, 0.96, 1.04, 1.12))
    )
    return sum(talker / _level(talker) for talker in talkers)


def windows(recordings):
    """Pack (caption, samples) pairs into Whisper's window, which costs the same however little it holds."""
    packed, seconds = [], 0
    for caption, samples in recordings:
        length = len(samples) / RATE + GAP_SECONDS
        if packed and seconds + length > WINDOW_SECONDS:
            yield packed
            packed, seconds = [], 0
        packed.append((caption, samples))
        seconds += length
    yield packed


def mix(window, noise, snr_db, rng):
    """The ratio is of the announcements' level, gaps left out, to the babble's. Without noise, the clean sound."""
    gap = np.zeros(int(GAP_SECONDS * RATE / 2))
    sound = np.concatenate([part for _, samples in window for part in (gap, samples, gap)])
    if noise is None:
        return sound
    speech_level = _level(np.concatenate([samples for _, samples in window]))
    noise = np.resize(np.roll(noise, rng.integers(len(noise))), len(sound))
    return sound + noise * speech_level / _level(noise) / 10 ** (snr_db / 20)


class Whisper:
    """Greedy decoding with no prompt: it is told nothing about poker."""

    def __init__(self, name="openai/whisper-base"):
        import torch
        import transformers

        torch.set_num_threads(1)
        transformers.logging.set_verbosity_error()
        self._processor = transformers.WhisperProcessor.from_pretrained(name)
        self._model = transformers.WhisperForConditionalGeneration.from_pretrained(name)

    def transcribe(self, sounds):
        features = self._processor(sounds, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = self._model.generate(features, language="en", task="transcribe", max_new_tokens=160)
        return self._processor.batch_decode(tokens, skip_special_tokens=True)


def _level(samples):
    return np.sqrt(np.mean(samples**2))
