"""`python -m calibration.speech` makes the speech network and its dictionary."""

from pathlib import Path

import click
import torch

from calibration.speech import WORK, corpus, network, training
from dealerassist.listen.pronouncing import MODEL

# For each round of training: its steps, and for each kind of speech, how many lots are made and how often each is used.
ROUNDS = (
    (3_200, {"kokoro": (19, 3), "quick": (25, 1)}),
    (2_700, {"kokoro": (24, 3), "quick": (25, 1), "kokoro-close": (3, 8), "quick-close": (6, 2)}),
)
_REAL_TIMES = 3


@click.command()
@click.argument("an4", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--into", default=MODEL, type=click.Path(exists=True, file_okay=False, path_type=Path))
def build(an4: Path, into: Path) -> None:
    """Make the speech, train the network and turn it into 8 bits. AN4 is a folder: see docs/speech-model.md.

    By default the result goes over the shipped one. A build that is stopped carries on from its last finished part.
    """
    corpus.write_dictionary(into / "words.txt.xz")
    learner = network.pretrained()
    for number, (steps, kinds) in enumerate(ROUNDS):
        if not (stored := WORK / f"round-{number}.pt").exists():
            clips = [clip for kind, (lots, times) in kinds.items() for clip in corpus.lots(kind, lots) * times]
            clips += corpus.real_people(an4) * _REAL_TIMES
            training.train(learner, clips, steps, seed=number)
            torch.save(learner.state_dict(), stored)
        learner.load_state_dict(torch.load(stored))
    network.export(learner, into / "speech.onnx")


if __name__ == "__main__":
    build()
