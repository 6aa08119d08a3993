"""Scores a model on labelled photographs, as they are and as a low camera in a dim room would see them."""

import csv
import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
from tqdm import tqdm

from calibration.drawing import Picture
from calibration.views import hard_view, low_view, usual_index_size
from dealerassist.camera.calibration import INDEX_PIXELS
from dealerassist.camera.frames import placing
from dealerassist.camera.recogniser import Reading, Recogniser
from dealerassist.camera.recogniser.photographs import open_photograph
from dealerassist.poker.cards import Card, parse_cards

WHOLE_TABLES = "tables"
# Thresholds are chosen on these folders alone, and the others confirm them.
TUNING = ("roboflow", "spreads", "holdem_red", "bidly", WHOLE_TABLES)
_NOISE_DRAWS = 3

_Readings = Iterator[tuple[list[str], Reading]]
"""Each with the rows of the table in which it counts."""


class Photograph(NamedTuple):
    path: Path
    cards: frozenset[Card]

    @property
    def folder(self) -> str:
        return self.path.parent.name

    @property
    def rows(self) -> list[str]:
        return ["All", f"All {'tuning' if self.folder in TUNING else 'confirming'} folders", self.folder]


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


def score(recogniser: Recogniser, photographs: list[Photograph]) -> dict[str, Score]:
    return _scores(photographs, partial(_readings, recogniser))


def score_hard_views(recogniser: Recogniser, photographs: list[Photograph], views: int) -> dict[str, Score]:
    """At least `views` of each folder, shared equally among its photographs."""
    sizes = Counter(photograph.folder for photograph in photographs)
    return _scores(photographs, lambda each: _hard_readings(recogniser, each, math.ceil(views / sizes[each.folder])))


def _scores(photographs: list[Photograph], readings: Callable[[Photograph], _Readings]) -> dict[str, Score]:
    scores: dict[str, Score] = {}
    for photograph in tqdm(photographs, "Scoring", mininterval=2):
        for rows, reading in readings(photograph):
            for row in rows:
                scores[row] = scores.get(row, Score()).counting(photograph.cards, reading)
    return dict(sorted(scores.items()))


def _readings(recogniser: Recogniser, photograph: Photograph) -> _Readings:
    frame = open_photograph(photograph.path)
    overhead = recogniser.read(frame)
    yield photograph.rows, overhead
    if photograph.folder == WHOLE_TABLES:
        for seed in range(_NOISE_DRAWS):
            view, warp = low_view(frame, seed)
            yield ["Low view"], recogniser.read(view)
            yield ["Low view, calibrated"], _calibrated(recogniser, view, warp, frame, overhead)


def _hard_readings(recogniser: Recogniser, photograph: Photograph, views: int) -> _Readings:
    frame = open_photograph(photograph.path)
    overhead = recogniser.read(frame)
    for number in range(views):
        view, warp = hard_view(frame, overhead, f"{photograph.path.name} {number}")
        yield photograph.rows, recogniser.read(view)
        if photograph.folder == WHOLE_TABLES:
            yield [f"{WHOLE_TABLES}, calibrated"], _calibrated(recogniser, view, warp, frame, overhead)


def _calibrated(recogniser: Recogniser, view: Picture, warp: Picture, frame: Picture, overhead: Reading) -> Reading:
    """Calibration gives the warp and the size of an index, so the view is redrawn from above as a watched area is."""
    scale = INDEX_PIXELS / usual_index_size(overhead)
    size = [round(side * scale) for side in frame.shape[1::-1]]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    rectified = cv2.warpPerspective(view, warp @ placing(0, 0, scale=1 / scale), size, flags=flags)
    return recogniser.read(rectified, index_size=INDEX_PIXELS)


def table(scores: dict[str, Score]) -> str:
    """In Markdown, as docs/model.md shows it."""
    lines = ["| Photographs | Exactly right | Cards read | Recall | Wrong | Asked about |", "|---|--:|--:|--:|--:|--:|"]
    for name, row in scores.items():
        # Rounded down, so that a miss never reads as 100%.
        recall = f"{row.right * 1000 // row.cards / 10}%" if row.cards else ""
        cells = name, f"{row.exact}/{row.pictures}", f"{row.right}/{row.cards}", recall, row.wrong, row.unsure
        lines.append("| " + " | ".join(map(str, cells)) + " |")
    return "\n".join(lines)
