"""Teaches the network phones by CTC, and voices by telling the training speakers apart."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional
from tqdm import trange

from calibration.speech import rooms
from calibration.speech.corpus import Clip
from calibration.speech.network import FRAME, HOP, VOICE_SIZE, Network
from dealerassist.listen.recogniser import LOUDNESS
from dealerassist.listen.sound import RATE, Sound

_BATCH_SECONDS, _LONGEST_SECONDS = 30, 5.5
_ENCODERS_RATE, _HEADS_RATE, _WARM_UP = 3e-4, 2e-3, 150
# Each speaker at each of these speeds counts as another person.
_SPEEDS = (0.88, 1.0, 1.13)
_JOINED, _NOISE_ALONE = 0.12, 0.02
_VOICE_SCALE, _VOICE_MARGIN = 20, 0.15
_ROOMS, _ECHOES, _SORTED_TOGETHER = 150, 1_000, 600


class _Sample(NamedTuple):
    speech: Sound
    phones: list[int]
    speaker: int


def train(network: Network, clips: Sequence[Clip], steps: int, seed: int) -> None:
    torch.manual_seed(seed)
    speakers = sorted({clip.voice for clip in clips})
    centres = torch.nn.Parameter(0.05 * torch.randn(len(speakers) * len(_SPEEDS), VOICE_SIZE))
    encoder, heads = list(network.layers.parameters()), [*network.phones.parameters(), *network.voice.parameters()]
    groups = [{"params": encoder, "lr": _ENCODERS_RATE}, {"params": [*heads, centres], "lr": _HEADS_RATE}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)

    def decay(step: int) -> float:
        return min(1, 1.5 * (1 - step / steps))

    # The new heads settle before the encoder moves much.
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, [lambda n: min((n / _WARM_UP) ** 2, decay(n)), decay])
    batches, losses = _batches(clips, speakers, np.random.default_rng(seed)), np.zeros(2)
    network.train()
    for _ in (progress := trange(steps, desc="Training", mininterval=20)):
        sound, samples = next(batches)
        with torch.autocast("cpu", torch.bfloat16):
            phones, voices = network(sound)
        of_phones, of_voices = _phones_loss(phones, samples), _voices_loss(voices, centres, samples)
        optimiser.zero_grad()
        (of_phones + of_voices).backward()
        torch.nn.utils.clip_grad_norm_(encoder, 1.0)
        optimiser.step()
        schedule.step()
        losses += 0.02 * ((of_phones.item(), of_voices.item()) - losses)
        progress.set_postfix_str(f"phones {losses[0]:.3f}, voices {losses[1]:.2f}", refresh=False)


def _phones_loss(phones: Tensor, samples: list[_Sample]) -> Tensor:
    wanted = torch.tensor([phone for each in samples for phone in each.phones], dtype=torch.long)
    frames, lengths = [phones.shape[1]] * len(samples), [len(each.phones) for each in samples]
    loss = functional.ctc_loss(phones.transpose(0, 1), wanted, frames, lengths, reduction="sum", zero_infinity=True)
    return loss / (8 * _BATCH_SECONDS)


def _voices_loss(voices: Tensor, centres: Tensor, samples: list[_Sample]) -> Tensor:
    speakers, spoke = torch.tensor([each.speaker for each in samples]), [bool(each.phones) for each in samples]
    likeness = voices @ functional.normalize(centres).T - _VOICE_MARGIN * functional.one_hot(speakers, len(centres))
    return functional.cross_entropy(_VOICE_SCALE * likeness[spoke], speakers[spoke])


def _batches(clips: Sequence[Clip], speakers: list[str], rng: Generator) -> Iterator[tuple[Tensor, list[_Sample]]]:
    """Samples of like length go together, and the room's noise fills each out, so nothing is masked."""
    talk = [clip.sound for clip in clips]
    noises, echoes = [rooms.noise(talk, rng) for _ in range(_ROOMS)], [rooms.echo(rng) for _ in range(_ECHOES)]
    samples = _samples(clips, speakers, rng)
    while True:
        waiting = sorted((next(samples) for _ in range(_SORTED_TOGETHER)), key=lambda each: -len(each.speech))
        batches = []
        while len(waiting) > 3:
            # Few different lengths keep the compiled kernels few.
            frames = 4 * math.ceil((len(waiting[0].speech) + rng.uniform(0.05, 0.5) * RATE) / HOP / 4)
            count = _BATCH_SECONDS * RATE // (frames * HOP)
            batches.append((frames * HOP + FRAME - HOP, waiting[:count]))
            del waiting[:count]
        for length, batch in (batches[n] for n in rng.permutation(len(batches))):
            sounds = []
            for sample in batch:
                room = noises[rng.integers(_ROOMS)]
                room = room[rng.integers(len(room) - length) :][:length]
                start = int(rng.beta(2, 2.5) * (length - len(sample.speech)))
                sounds.append(rooms.heard(sample.speech, start, room, echoes[rng.integers(_ECHOES)], rng))
            yield torch.tensor(np.stack(sounds) * LOUDNESS), batch


def _samples(clips: Sequence[Clip], speakers: list[str], rng: Generator) -> Iterator[_Sample]:
    by_voice = defaultdict(list)
    for clip in clips:
        by_voice[clip.voice].append(clip)
    while True:
        for clip in (clips[n] for n in rng.permutation(len(clips))):
            speech, phones, size = clip.sound, clip.phones, int(rng.integers(len(_SPEEDS)))
            if rng.random() < _JOINED:
                more = by_voice[clip.voice][rng.integers(len(by_voice[clip.voice]))]
                speech = np.concatenate([np.pad(speech, (0, int(rng.integers(RATE // 2)))), more.sound])
                phones = phones + more.phones
            elif rng.random() < _NOISE_ALONE:
                speech, phones = np.zeros_like(speech), []
            speech = rooms.at_speed(speech.astype(np.float32), _SPEEDS[size] * rng.uniform(0.96, 1.04))
            if len(speech) < _LONGEST_SECONDS * RATE:
                yield _Sample(speech, phones, speakers.index(clip.voice) * len(_SPEEDS) + size)
