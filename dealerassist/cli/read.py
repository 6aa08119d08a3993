"""`dealerassist read`: names the cards in photographs."""

import json
import time
from pathlib import Path

import click
import cv2

from dealerassist.camera.frames import Frame, is_greyscale
from dealerassist.camera.recogniser import Reading, Recogniser
from dealerassist.camera.recogniser.photographs import annotated, open_photograph
from dealerassist.camera.showdown.grouping import Expected, group
from dealerassist.poker.cards import Cards
from dealerassist.poker.refusals import Unreadable
from dealerassist.storage.files import replacing, unused

_GREYSCALE = "The picture has no colour, so red suits cannot be told from black. Use a colour photograph."


@click.command()
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each image.")
@click.option(
    "--draw",
    "folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write each picture into this folder, with the findings drawn on it.",
)
def read(images: tuple[str, ...], as_json: bool, folder: Path | None) -> None:
    """Name the face-up cards in photographs.

    An image that cannot be read gets a message, the rest go on, and the exit status is 1.
    """
    recogniser = Recogniser()
    failed = False
    for image in images:
        reading, seconds, error = Reading(), 0.0, None
        try:
            frame = open_photograph(Path(image))
            started = time.perf_counter()
            reading = recogniser.read(frame)
            seconds = time.perf_counter() - started
            if folder:
                _save(annotated(frame, reading), folder / f"{Path(image).stem}-read.jpg")
            if is_greyscale(frame):
                error = _GREYSCALE
        except Unreadable as refusal:
            error = str(refusal)
        if as_json:
            click.echo(_as_json(image, reading, seconds, error))
        elif reading.cards or not error:
            click.echo(f"{click.format_filename(image)}: {_in_words(reading)}")
        if error:
            failed = True
            click.echo(f"dealerassist: {click.format_filename(image)}: {error}", err=True)
    if failed:
        raise SystemExit(1)


def _save(picture: Frame, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(unused(path)) as file:
            file.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    except OSError as error:
        raise Unreadable(f"Cannot write {path}: {error.strerror}.") from None


def _as_json(image: str, reading: Reading, seconds: float, error: str | None) -> str:
    cards = {"cards": reading.sure, "unsure": reading.unsure, "duplicates": reading.duplicates}
    named = {key: [str(card) for card in value] for key, value in cards.items()}
    milliseconds = round(seconds * 1000, 1)
    return json.dumps({"image": image, **named, **_as_showdown(reading), "ms": milliseconds, "error": error})


def _as_showdown(reading: Reading) -> dict[str, object]:
    grouping = group(reading.cards, Expected())
    if not grouping.sure or reading.duplicates:
        return {"board": None, "hands": None}
    board, *hands = ([str(each.card) for each in cards] for cards in (*grouping.boards, *grouping.hands))
    return {"board": board, "hands": hands}


def _in_words(reading: Reading) -> str:
    parts: dict[str, Cards] = {"": reading.sure, "unsure: ": reading.unsure, "seen twice: ": reading.duplicates}
    return "; ".join(lead + " ".join(map(str, cards)) for lead, cards in parts.items() if cards) or "no cards"
