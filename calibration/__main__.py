"""`python -m calibration build` makes the model, and `python -m calibration score` measures it."""

import shutil
from pathlib import Path

import click
from platformdirs import user_cache_path

from calibration import scoring
from dealerassist.camera.recogniser import Recogniser
from dealerassist.camera.recogniser.network import MODEL

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def calibration() -> None:
    """Build and score the card recogniser."""


@calibration.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--share", default=1.0, type=click.FloatRange(0, min_open=True), help="Of the full recipe, for trials.")
@click.option("--jobs", default=2, show_default=True, type=click.IntRange(1), help="Processes that draw and mine.")
@click.option("--work", default=user_cache_path("dealerassist-calibration"), type=_FOLDER, help="Takes about 2 GB.")
@click.option("--into", default=MODEL, type=_FOLDER, help="Where the model goes. By default, over the shipped one.")
@click.option("--labels", type=_FILE, help="Score on these photographs afterwards.")
def build(seed: int, share: float, jobs: int, work: Path, into: Path, labels: Path | None) -> None:
    """Fetch the art, draw the scenes, train both networks and score them."""
    try:
        from calibration import recipe
    except ModuleNotFoundError as error:
        raise click.ClickException(f"Building needs {error.name}: install calibration/requirements.txt.") from None
    if not shutil.which("npm"):
        raise click.ClickException("Building needs npm, to fetch the fonts and card art.")
    model = recipe.build(recipe.Recipe(seed).shortened(share), work, jobs)
    shutil.copytree(model, into, dirs_exist_ok=True)
    click.echo(f"The model is in {into}.", err=True)
    if labels:
        _score(labels, into)


@calibration.command()
@click.argument("labels", type=_FILE)
@click.option("--model", default=MODEL, type=click.Path(exists=True, file_okay=False, path_type=Path))
def score(labels: Path, model: Path) -> None:
    """Score a model on the photographs in LABELS, a CSV with the columns image and cards."""
    _score(labels, model)


def _score(labels: Path, model: Path) -> None:
    click.echo(scoring.table(scoring.score(Recogniser(model), scoring.labelled(labels))))


if __name__ == "__main__":
    calibration()
