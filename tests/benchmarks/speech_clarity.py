"""How much of what is announced a speech recogniser gets right, clean and in babble.

    python -m tests.benchmarks.speech_clarity PIPER_MODEL.onnx

It needs torch, transformers and piper-tts installed beside the project, and takes about five minutes of one core.
Seeded random hands supply the announcements. Each is rendered as the app would play it, tone included. Several share a
window of openai/whisper-base, a second apart. One is right if all its seats and amounts are heard, in order. Numbers
heard in addition are not marked wrong, because "two pair" and "one five" are numbers too.
"""

import random
import re
from contextlib import closing
from itertools import islice

import click
import numpy as np

from dealerassist.cli.state import state
from dealerassist.evening.evening import Evening
from dealerassist.poker.cards import DECK
from dealerassist.voice.cache import ClipCache
from dealerassist.voice.piper import PiperEngine
from dealerassist.voice.renderer import Renderer, VoiceSettings, sentences
from tests.benchmarks.speech_listener import Whisper, babble, mix, resampled, windows
from tests.benchmarks.speech_scoring import facts, marks

BIG_BLINDS = (2, 10, 20, 50, 100, 200, 400, 600, 1_000, 2_000, 4_000, 10_000)


def random_hand(rng):
    """Each reply of one hand of hold'em, with more raising than is usual, so that amounts are well tried."""
    evening, big = Evening(awards_at_once=True), rng.choice(BIG_BLINDS)
    seats = rng.sample(range(1, 11), rng.randint(3, 7))
    for command in (f"blinds {big // 2} {big}", *(f"sit {seat} {big * rng.randint(8, 60)}" for seat in seats)):
        evening.run(command)
    reply = evening.run("deal")
    while (now := state(reply))["to_act"]:
        yield reply
        passive = "call" if now["to_call"] else "check"
        command = rng.choices([passive, "fold" if now["to_call"] else "check", "raise", "all-in"], [4, 4, 3, 0.5])[0]
        if command in ("raise", "all-in") and not now["min_raise_to"]:
            command = passive
        elif command == "raise":
            command = f"raise {now['min_raise_to'] + big // 2 * rng.randint(0, 6)}"
        reply = evening.run(command)
        assert not reply.error, reply.error
    yield reply
    cards = map(str, rng.sample(DECK, len(DECK)))
    if not now["won"]:
        evening.run(f"board {' '.join(islice(cards, 5))}")
        shows = [evening.run(f"show {seat} {next(cards)} {next(cards)}") for seat in evening.table.hand.live]
        yield shows[-1]


def announcements(rng):
    """(caption, lines) for each reply that names a seat or an amount."""
    while True:
        for reply in random_hand(rng):
            caption = " ".join(line.caption for line in reply.speech)
            caption = re.sub(r"\w+[♣♦♥♠]", "", caption)
            if facts(caption):
                yield caption, reply.speech


def record(lines, renderer, settings):
    paths = []
    for line in lines:
        paths += [renderer.chime()] if line.chime else []
        paths += [renderer.cached(text, settings) or renderer.render(text, settings) for text in sentences(line.spoken)]
    assert not renderer.health.remedy, renderer.health
    return np.concatenate([resampled(path.read_bytes()) for path in paths])


def score(whisper, packed, noise, show):
    rng, marked = np.random.default_rng(0), []
    for start in range(0, len(packed), 8):
        batch = packed[start : start + 8]
        transcripts = whisper.transcribe([mix(window, noise, 10, rng) for window in batch])
        for window, transcript in zip(batch, transcripts, strict=True):
            captions = [caption for caption, _ in window]
            heard = marks(captions, transcript)
            marked += heard
            if show and (missed := [c for c, each in zip(captions, heard, strict=True) if not all(each)]):
                click.echo(f"missed {missed}\n  in {transcript}", err=True)
    return marked


@click.command(help=__doc__)
@click.argument("model", type=click.Path(exists=True))
@click.option("--count", default=200)
@click.option("--seed", default=3, help="Tune on any other seed.")
@click.option("--rate", default=1.0)
@click.option("--only", type=click.Choice(["standard", "natural"]))
@click.option("--misses", is_flag=True, help="Show what was misheard.")
def main(model, count, seed, rate, only, misses):
    said = list(islice(announcements(random.Random(seed)), count))
    with closing(PiperEngine(model, 1.0)) as engine:
        noise = babble(engine.render)
    whisper = Whisper()
    for name, voice in [("standard", ""), ("natural", model)]:
        if only not in (None, name):
            continue
        with closing(ClipCache(None)) as cache, closing(Renderer(cache)) as renderer:
            settings = VoiceSettings(voice=voice, rate=rate)
            packed = list(windows((caption, record(lines, renderer, settings)) for caption, lines in said))
        for condition, sound, target in [("clean", None, 98), ("babble at 10 dB", noise, 90)]:
            marked = score(whisper, packed, sound, misses)
            click.echo(
                f"{name}, {condition}: {sum(map(all, marked))} of {len(marked)} announcements, "
                f"{sum(map(sum, marked))} of {sum(map(len, marked))} seats and amounts "
                f"(target for the better voice: {target}%)"
            )


if __name__ == "__main__":
    main()
