"""`python -m calibration build` makes the model, and `python -m calibration score` measures it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from platformdirs import user_cache_path

from calibration import scoring
from calibration.scenes import scenes
from dealerassist.camera.recogniser import Recogniser
from dealerassist.camera.recogniser.networks import MODEL

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
TRAINED = Path(__file__).with_name("trained")
"""The networks as training left them, from which the shipped ones can be made again in a minute."""
_QUANTISING_SCENES = 500
_FOLDER = click.Path(file_okay=False, path_type=Path)
_work = click.option(
    "--work", default=user_cache_path("dealerassist-calibration"), type=_FOLDER, help="A build takes about 2 GB."
)
_into = click.option(
    "--into", default=MODEL, type=_FOLDER, help="Where the model goes: by default, over the shipped one."
)
_labels = click.option("--labels", type=_FILE, help="Score on these photographs afterwards.")


@click.group()
def calibration() -> None:
    """Build and score the card recogniser."""


@calibration.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--share", default=1.0, type=click.FloatRange(0, min_open=True), help="Of the full recipe, for trials.")
@click.option("--jobs", default=2, show_default=True, type=click.IntRange(1), help="Processes that draw and mine.")
@_work
@_into
@_labels
def build(seed: int, share: float, jobs: int, work: Path, into: Path, labels: Path | None) -> None:
    """Fetch the art, draw the scenes, train the networks, turn them into 8-bit ones and score them."""
    with _needing_tools():
        from calibration import recipe
    trained = recipe.build(recipe.Recipe(seed).shortened(share), work, jobs)
    if into == MODEL:
        shutil.copytree(trained, TRAINED, dirs_exist_ok=True)
    _quantise(trained, work, into, labels)


@calibration.command()
@_work
@_into
@_labels
def quantise(work: Path, into: Path, labels: Path | None) -> None:
    """Make the 8-bit model again from the trained networks, with no training."""
    _quantise(TRAINED, work, into, labels)


@calibration.command()
@click.argument("labels", type=_FILE)
@click.option("--model", default=MODEL, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--hard-views", type=click.IntRange(1), help="Score this many low, dim views of each folder instead.")
def score(labels: Path, model: Path, hard_views: int | None) -> None:
    """Score a model on the photographs in LABELS, a CSV with the columns image and cards."""
    if hard_views:
        click.echo(scoring.table(scoring.score_hard_views(Recogniser(model), scoring.labelled(labels), hard_views)))
    else:
        _score(labels, model)


@contextmanager
def _needing_tools() -> Iterator[None]:
    if not shutil.which("npm"):
        raise click.ClickException("This needs npm, to fetch the fonts and card art.")
    try:
        yield
    except ModuleNotFoundError as error:
        raise click.ClickException(f"This needs {error.name}: install calibration/requirements.txt.") from None


def _quantise(trained: Path, work: Path, into: Path, labels: Path | None) -> None:
    with _needing_tools():
        from calibration.fetching import gather
        from calibration.quantising import quantise_checker, quantise_locator, quantise_reader
    examples = list(scenes(gather(work), "1/0", _QUANTISING_SCENES))
    quantise_locator(trained, examples, into)
    quantise_reader(trained, examples, into)
    quantise_checker(trained, examples, into)
    click.echo(f"The model is in {into}.", err=True)
    if labels:
        _score(labels, into)


def _score(labels: Path, model: Path) -> None:
    click.echo(scoring.table(scoring.score(Recogniser(model), scoring.labelled(labels))))


if __name__ == "__main__":
    calibration()
