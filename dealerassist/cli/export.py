"""`dealerassist export`: stored evenings as PHH, CSV or a summary."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import click
from tqdm import tqdm

from dealerassist.cli.options import numbered
from dealerassist.formats.export import FORMATS, SEASON_FORMATS, Export, losses, write
from dealerassist.poker.refusals import Refusal
from dealerassist.storage import notes
from dealerassist.storage.archive import stored_league
from dealerassist.storage.folders import check_not_ours, default_data
from dealerassist.storage.journal import Journal, StoredEvening


@click.command()
@click.argument("kind", type=click.Choice([*FORMATS, *SEASON_FORMATS, "list"], case_sensitive=False), default="summary")
@click.option("--data", metavar="DIR", type=click.Path(path_type=Path), help="Where the evenings are stored.")
@click.option("--evening", metavar="N", type=click.IntRange(min=1), help="Its number in `export list`.")
@click.option("--all", "every", is_flag=True, help="Export every evening.")
@click.option("-o", "--output", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path), help="Write here.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export(kind: str, data: Path | None, evening: int | None, every: bool, output: Path | None, force: bool) -> None:
    """Print the latest evening's summary, its hands as csv or phh, or its players as CSV.

    `standings` and `season` are the season's table and all its results, as CSV.

    `list` numbers the stored evenings. It is safe to export while the app is running. From a damaged journal it
    exports what it can, says what is missing, and ends with status 1.
    """
    if every and evening:
        raise click.UsageError("Give --evening or --all, not both.")
    data = data or default_data()
    if output:
        check_not_ours(output, data)
        if output.exists() and not force:
            raise Refusal(f"{output} is already there. Add --force to replace it.")
    with closing(Journal(data, reading_only=True)) as journal:
        stored = journal.played_evenings()[::-1]
        if not (stored or (kind in SEASON_FORMATS and journal.evenings())):
            raise Refusal(f"{journal.trouble} No evenings are stored in {data}.".strip())
        if kind in SEASON_FORMATS:
            league, chosen = stored_league(journal), []
            made = SEASON_FORMATS[kind](league.until(numbered(stored, evening).id) if evening else league)
        else:
            chosen = stored if every or kind == "list" else [numbered(stored, evening or len(stored))]
            render = _listed if kind == "list" else FORMATS[kind].render
            made = render(journal, tqdm(chosen, unit=" evenings", delay=2, disable=None, leave=False))
        damage = journal.trouble or " ".join(losses(journal, chosen))
    if output:
        write(made, output, data)
    else:
        click.echo(made.text.encode(), nl=False)
    for note in made.notes:
        click.echo(note, err=True)
    if damage:
        raise click.ClickException(damage)


def _listed(_journal: Journal, evenings: Iterable[StoredEvening]) -> Export:
    return Export(
        "".join(f"{n}\t{notes.day_of(each.started)}\thands: {each.hands}\n" for n, each in enumerate(evenings, 1))
    )
