"""Carnegie Mellon's AN4: real people saying numbers, letters and dates."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile

from dealerassist.listen.sound import RATE, Sound

# One in this many of its training speakers is kept back, for choosing thresholds.
_FOR_TUNING = 8


def recordings(folder: Path, use: Literal["training", "tuning", "test"]) -> Iterator[tuple[str, str, Sound]]:
    """The speaker, the words, and the sound with little silence around it."""
    name = "an4-test.opus" if use == "test" else "an4-train.opus"
    sound = soundfile.read(folder / name, dtype="float32")[0]
    with (folder / "an4.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["file"] == name]
    kept_back = sorted({row["speaker"] for row in rows})[::_FOR_TUNING]
    for row in rows:
        if use == "test" or (row["speaker"] in kept_back) == (use == "tuning"):
            clip = sound[int(row["start"]) :][: int(row["samples"])]
            audible = np.flatnonzero(abs(clip - clip.mean()) > abs(clip).max() / 20)
            yield row["speaker"], row["words"], clip[max(audible[0] - RATE // 8, 0) : audible[-1] + RATE // 8]
