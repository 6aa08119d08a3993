"""The steps that make the model. Each stores its result, so a build that is stopped goes on where it left off."""

import pickle
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import torch
from tqdm import tqdm

from calibration.checking import train_checker
from calibration.fetching import gather
from calibration.locating import train_locator
from calibration.mining import mine
from calibration.quantising import quantise_locator
from calibration.reading import train_reader
from calibration.scenes import scenes
from dealerassist.storage.files import replacing

_SCENES_A_SHARD = 500


class Recipe(NamedTuple):
    seed: int = 1
    shards: int = 56
    scout_steps: int = 1600
    locator_steps: int = 9000
    reader_steps: int = 15000
    checker_steps: int = 5000

    def shortened(self, share: float) -> "Recipe":
        return Recipe(self.seed, *(max(round(amount * share), 2) for amount in self[1:]))


def build(recipe: Recipe, work: Path, jobs: int) -> Path:
    """Returns the folder that holds the trained networks.

    The reader's false finds come from a scout, a briefly trained locator. It errs more widely than the final one,
    and lets the two long trainings run side by side.
    """
    gather(work)
    folder = work / "-".join(map(str, recipe))
    folder.mkdir(exist_ok=True)
    with ProcessPoolExecutor(jobs, initializer=_use_one_thread) as pool:

        def each_shard(name: str, step: Callable[[Path, int, int], None]) -> None:
            list(tqdm(pool.map(partial(step, folder, recipe.seed), range(recipe.shards)), name, recipe.shards))

        each_shard("Scenes", _draw)
        pool.submit(_locator, folder, recipe.seed, recipe.shards // 2, recipe.scout_steps, "scout").result()
        quantise_locator(folder / "scout", _load(folder, "scenes", [0]), folder / "scout-8-bit")
        each_shard("Mining", _mine)
        locator = pool.submit(_locator, folder, recipe.seed, recipe.shards, recipe.locator_steps, "model")
        reader = pool.submit(_reader, folder, recipe.seed, recipe.shards, recipe.reader_steps)
        checker = pool.submit(_checker, folder, recipe.seed, max(recipe.shards // 4, 1), recipe.checker_steps)
        for training in (locator, reader, checker):
            training.result()
    return folder / "model"


def _use_one_thread() -> None:
    """So that sums are always taken in one order, and a seed gives one model."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)


def _draw(folder: Path, seed: int, shard: int) -> None:
    if not (path := folder / f"scenes-{shard}.pickle").exists():
        _store(path, list(scenes(gather(folder.parent), f"{seed}/{shard}", _SCENES_A_SHARD)))


def _mine(folder: Path, _seed: int, shard: int) -> None:
    if not (path := folder / f"lessons-{shard}.pickle").exists():
        _store(path, mine(_load(folder, "scenes", [shard]), folder / "scout-8-bit"))


def _locator(folder: Path, seed: int, shards: int, steps: int, name: str) -> None:
    if not (folder / name / "locator.onnx").exists():
        train_locator(_load(folder, "scenes", range(shards)), seed, steps, folder / name)


def _reader(folder: Path, seed: int, shards: int, steps: int) -> None:
    if not (folder / "model/reader.onnx").exists():
        every = range(shards)
        train_reader(_load(folder, "scenes", every), _load(folder, "lessons", every), seed, steps, folder / "model")


def _checker(folder: Path, seed: int, shards: int, steps: int) -> None:
    if not (folder / "model/checker.onnx").exists():
        train_checker(_load(folder, "scenes", range(shards)), seed, steps, folder / "model")


def _store(path: Path, items: list[Any]) -> None:
    with replacing(path) as draft:
        draft.write_bytes(pickle.dumps(items))


def _load(folder: Path, kind: str, shards: Iterable[int]) -> list[Any]:
    return [item for shard in shards for item in pickle.loads((folder / f"{kind}-{shard}.pickle").read_bytes())]
