"""`dealerassist export`: stored evenings as PHH, CSV, a summary or a picture."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import click
from tqdm import tqdm

from dealerassist.cli.options import numbered
from dealerassist.formats.export import FORMATS, SEASON_FORMATS, Export, evening_results, latest_results, losses, write
from dealerassist.poker.refusals import Refusal
from dealerassist.storage import notes
from dealerassist.storage.archive import stored_books, stored_league
from dealerassist.storage.folders import check_not_ours, default_data
from dealerassist.storage.journal import Journal, StoredEvening
from dealerassist.view.share import SharedResults

_OF_THE_CLUB = *SEASON_FORMATS, "results"


@click.command()
@click.argument("kind", type=click.Choice([*FORMATS, *_OF_THE_CLUB, "list"], case_sensitive=False), default="summary")
@click.option("--data", metavar="DIR", type=click.Path(path_type=Path), help="Where the evenings are stored.")
@click.option("--evening", metavar="N", type=click.IntRange(min=1), help="Its number in `export list`.")
@click.option("--all", "every", is_flag=True, help="Export every evening.")
@click.option("-o", "--output", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path), help="Write here.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export(kind: str, data: Path | None, evening: int | None, every: bool, output: Path | None, force: bool) -> None:
    """Print the latest evening's summary, its hands as csv or phh, or its players as CSV.

    `standings` and `season` are the season's table and all its results, as CSV. `results` is a night's places and
    the top of the table, as text or, with `-o FILE.png`, as a picture to share.

    `list` numbers the stored evenings. It is safe to export while the app is running. From a damaged journal it
    exports what it can, says what is missing, and ends with status 1.
    """
    if every and evening:
        raise click.UsageError("Give --evening or --all, not both.")
    if kind == "results" and every:
        raise click.UsageError("The results are of one night. Leave out --all, or give --evening.")
    if kind == "results" and output and output.suffix.lower() not in (".png", ".txt", ""):
        raise click.UsageError("The results are a picture or text, so FILE must end in .png or .txt.")
    data = data or default_data()
    if output:
        check_not_ours(output, data)
        if output.exists() and not force:
            raise Refusal(f"{output} is already there. Add --force to replace it.")
    with closing(Journal(data, reading_only=True)) as journal:
        stored = journal.played_evenings()[::-1]
        if not (stored or (kind in _OF_THE_CLUB and journal.evenings())):
            raise Refusal(f"{journal.trouble} No evenings are stored in {data}.".strip())
        chosen: list[StoredEvening] = []
        if kind == "results":
            shared = _results(journal, numbered(stored, evening) if evening else None)
            made = Export(shared.text)
        elif kind in SEASON_FORMATS:
            league = stored_league(journal)
            made = SEASON_FORMATS[kind](league.until(numbered(stored, evening).id) if evening else league)
        else:
            chosen = stored if every or kind == "list" else [numbered(stored, evening or len(stored))]
            render = _listed if kind == "list" else FORMATS[kind].render
            made = render(journal, tqdm(chosen, unit=" evenings", delay=2, disable=None, leave=False))
        damage = journal.trouble or " ".join(losses(journal, chosen))
    if output and kind == "results" and output.suffix.lower() != ".txt":
        from dealerassist.ui.results_picture import as_png, draw

        write(as_png(draw(shared)), output, data)
    elif output:
        write(made, output, data)
    else:
        click.echo(made.text.encode(), nl=False)
    for note in made.notes:
        click.echo(note, err=True)
    if damage:
        raise click.ClickException(damage)


def _results(journal: Journal, evening: StoredEvening | None) -> SharedResults:
    league = stored_league(journal, is_provisional=True)
    return evening_results(league, evening, stored_books(journal, evening.id)) if evening else latest_results(league)


def _listed(_journal: Journal, evenings: Iterable[StoredEvening]) -> Export:
    lines = (f"{n}\t{notes.day_of(each.started)}\thands: {each.hands}\n" for n, each in enumerate(evenings, 1))
    return Export("".join(lines))
