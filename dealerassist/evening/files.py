"""Commands that name a file. The readers are slow to import and `deal` seldom needs one, so each waits."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from dealerassist.club import announcements, commands
from dealerassist.club.entries import AddMembers
from dealerassist.commands.controls import FileUse, See, Tell, UseFile
from dealerassist.commands.state import State
from dealerassist.listen.phrase import Phrase
from dealerassist.poker.refusals import Refusal, Unreadable
from dealerassist.storage import backup
from dealerassist.table.entries import Command

if TYPE_CHECKING:
    from dealerassist.listen.microphone import Microphone


def read(command: UseFile, state: State, data: Path | None) -> tuple[Command, Sequence[str]]:
    """What the file comes to, and notes on how it was read. Raises a `Refusal`."""
    path = Path(command.path).expanduser()
    if command.use is FileUse.STRUCTURE:
        from dealerassist.formats.sheet import read_sheet

        structure, notes = read_sheet(path)
        return commands.Revise(state.books.plan.restructuring(structure)), notes
    if command.use is FileUse.MEMBERS:
        from dealerassist.formats.members import read_members

        names, notes = read_members(path)
        return AddMembers(names), notes
    if command.use is FileUse.RESULTS:
        from dealerassist.formats.results import read_results

        nights, notes = read_results(path)
        return commands.AddResults(nights), (*map(announcements.night_read, nights), *notes)
    if command.use is FileUse.PHOTOGRAPH:
        from dealerassist.camera.recogniser import Recogniser
        from dealerassist.camera.recogniser.photographs import open_photograph
        from dealerassist.camera.showdown.follower import showdown_of

        showdown_of(state.table)
        try:
            return See(Recogniser().read(open_photograph(path))), ()
        except Unreadable as refusal:
            raise Unreadable(f"{command.path[:200]}: {refusal}") from None
    if data is None:
        raise Refusal("Nothing is being stored, so there is nothing to back up.")
    backup.back_up(data, path)
    return Tell(()), [f"Backed up to {path.name}."]


def phrases(path: str, microphone: "Microphone") -> Iterator[Phrase]:
    """Raises a `Refusal` if the recording cannot be read, or there is no model."""
    from dealerassist.listen.sound import Recording

    recording = Recording(Path(path).expanduser())
    # Read through first, so that a damaged file changes nothing.
    for _ in recording:
        pass
    microphone.follower.forget_timing()
    yield from microphone.phrases_in(recording)
    microphone.follower.forget_timing()
