"""Scores a model on labelled photographs, as they are and as a low camera in a dim room would see them."""

import csv
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from tqdm import tqdm

from calibration.drawing import Picture
from dealerassist.camera.recogniser import Reading, Recogniser
from dealerassist.camera.recogniser.photographs import open_photograph
from dealerassist.poker.cards import Card, parse_cards

WHOLE_TABLES = "tables"
# Thresholds are chosen on these folders alone, and the others confirm them.
TUNING = ("roboflow", "spreads", "holdem_red", "bidly", WHOLE_TABLES)
_HEIGHT, _FAR_EDGE, _BRIGHTNESS, _NOISE = 0.42, 0.76, 0.5, 5
_NOISE_DRAWS = 3


class Photograph(NamedTuple):
    path: Path
    cards: frozenset[Card]

    @property
    def folder(self) -> str:
        return self.path.parent.name


class Score(NamedTuple):
    pictures: int = 0
    exact: int = 0
    cards: int = 0
    right: int = 0
    wrong: int = 0
    unsure: int = 0

    def counting(self, truth: frozenset[Card], reading: Reading) -> "Score":
        sure = set(reading.sure)
        more = 1, sure == truth, len(truth), len(sure & truth), len(sure - truth), len(reading.unsure)
        return Score(*(old + new for old, new in zip(self, more, strict=True)))


def labelled(labels: Path) -> list[Photograph]:
    """From a CSV with the columns `image` (relative to the CSV) and `cards`."""
    with labels.open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    return [Photograph(labels.parent / row["image"], frozenset(parse_cards(row["cards"]))) for row in rows]


def low_view(frame: Picture, seed: int) -> tuple[Picture, Picture]:
    """An overhead picture as seen from 25 degrees above the felt in half the light, and the warp that made it."""
    height, width = frame.shape[:2]
    inset, low = width * (1 - _FAR_EDGE) / 2, round(height * _HEIGHT)
    warp = cv2.getPerspectiveTransform(
        np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32),
        np.array([(inset, 0), (width - inset, 0), (width, low), (0, low)], np.float32),
    )
    view = cv2.warpPerspective(frame, warp, (width, low)) * _BRIGHTNESS
    view += np.random.default_rng(seed).normal(0, _NOISE, view.shape)
    return np.clip(view, 0, 255).astype(np.uint8), warp


def score(recogniser: Recogniser, photographs: list[Photograph]) -> dict[str, Score]:
    scores: dict[str, Score] = {}
    for photograph in tqdm(photographs, "Scoring", mininterval=2):
        for rows, reading in _readings(recogniser, photograph):
            for row in rows:
                scores[row] = scores.get(row, Score()).counting(photograph.cards, reading)
    return dict(sorted(scores.items()))


def _readings(recogniser: Recogniser, photograph: Photograph) -> Iterator[tuple[list[str], Reading]]:
    frame = open_photograph(photograph.path)
    reading = recogniser.read(frame)
    part = "tuning" if photograph.folder in TUNING else "confirming"
    yield ["All", f"All {part} folders", photograph.folder], reading
    if photograph.folder != WHOLE_TABLES:
        return
    # Calibration gives the warp and the size of an index.
    index_size = median([corner.size for sighting in reading.cards for corner in sighting.corners] or [20])
    for seed in range(_NOISE_DRAWS):
        view, warp = low_view(frame, seed)
        yield ["Low view"], recogniser.read(view)
        rectified = cv2.warpPerspective(view, warp, frame.shape[1::-1], flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        yield ["Low view, calibrated"], recogniser.read(rectified, index_size=index_size)


def table(scores: dict[str, Score]) -> str:
    """In Markdown, as docs/model.md shows it."""
    lines = ["| Photographs | Exactly right | Cards read | Recall | Wrong | Asked about |", "|---|--:|--:|--:|--:|--:|"]
    for name, row in scores.items():
        # Rounded down, so that a miss never reads as 100%.
        recall = f"{row.right * 1000 // row.cards / 10}%" if row.cards else ""
        cells = name, f"{row.exact}/{row.pictures}", f"{row.right}/{row.cards}", recall, row.wrong, row.unsure
        lines.append("| " + " | ".join(map(str, cells)) + " |")
    return "\n".join(lines)
