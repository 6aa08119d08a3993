"""The steps that make the model. Each stores its result, so a build that is stopped goes on where it left off."""

import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import cv2
import torch
from tqdm import tqdm

from calibration.fetching import gather
from calibration.locating import train_locator
from calibration.mining import Lesson, mine
from calibration.reading import train_reader
from calibration.scenes import Scene, scenes
from dealerassist.storage.files import replacing

T = TypeVar("T")
_SCENES_A_SHARD = 500


class Recipe(NamedTuple):
    seed: int = 1
    shards: int = 120
    locator_steps: int = 9000
    reader_steps: int = 24000

    def shortened(self, share: float) -> "Recipe":
        return Recipe(self.seed, *(max(round(amount * share), 1) for amount in self[1:]))


def build(recipe: Recipe, work: Path, jobs: int) -> Path:
    """Returns the folder that holds the model."""
    _use_one_thread()
    gather(work)
    folder = work / "-".join(map(str, recipe))
    model = folder / "model"
    model.mkdir(parents=True, exist_ok=True)

    def by_shard(name: str, step: Callable[[int], list[T]]) -> list[T]:
        with ProcessPoolExecutor(jobs, initializer=_use_one_thread) as pool:
            shards = tqdm(pool.map(step, range(recipe.shards)), name, recipe.shards)
            return [item for shard in shards for item in shard]

    every_scene = by_shard("Scenes", partial(_scenes, folder, recipe.seed))
    if not (model / "locator.onnx").exists():
        train_locator(every_scene, recipe.seed, recipe.locator_steps, model)
    if not (model / "reader.onnx").exists():
        lessons = by_shard("Mining", partial(_lessons, folder, recipe.seed))
        train_reader(every_scene, lessons, recipe.seed, recipe.reader_steps, model)
    return model


def _use_one_thread() -> None:
    """So that sums are always taken in one order, and a seed gives one model."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)


def _scenes(folder: Path, seed: int, shard: int) -> list[Scene]:
    def draw() -> list[Scene]:
        return list(scenes(gather(folder.parent), f"{seed}/{shard}", _SCENES_A_SHARD))

    return _stored(folder / f"scenes-{shard}.pickle", draw)


def _lessons(folder: Path, seed: int, shard: int) -> list[list[Lesson]]:
    return _stored(folder / f"lessons-{shard}.pickle", lambda: mine(_scenes(folder, seed, shard), folder / "model"))


def _stored(path: Path, make: Callable[[], T]) -> T:
    if not path.exists():
        with replacing(path) as draft:
            draft.write_bytes(pickle.dumps(make()))
    value: T = pickle.loads(path.read_bytes())
    return value
