"""Putting right an earlier evening's books. Each mend is a step in tonight's history, and the standings follow."""

from msgspec.structs import replace

from dealerassist.announce.sentences import Sentence
from dealerassist.club import announcements, commands, entries
from dealerassist.club.books import Books
from dealerassist.club.clock import Clock
from dealerassist.club.desk_state import DeskState
from dealerassist.club.entries import Mend, Step
from dealerassist.club.members import Club
from dealerassist.commands import controls, steps
from dealerassist.commands.state import Role
from dealerassist.poker.refusals import Refusal
from dealerassist.storage.archive import Archive
from dealerassist.table.entries import Command, Entry
from dealerassist.table.ledger import Ledger
from dealerassist.table.page import HandPage
from dealerassist.table.state import Table
from dealerassist.view.offers import Scene

_NO_TABLE = Ledger(HandPage(0, Table()))
_FOR_CLUB = (
    entries.ClubEntry
    | commands.ChangeMember
    | commands.AddResults
    | controls.ShowStandings
    | controls.Tell
    | controls.Redo
)


def is_for_club(command: Command, last: Step | None) -> bool:
    """It means the same whichever evening is open. Raises a `Refusal` for an undo that would reach tonight's play."""
    if isinstance(command, controls.Undo):
        if not (last and any(isinstance(each, entries.ClubEntry) for each in last.entries)):
            raise Refusal("There is nothing to undo in this evening.")
        return True
    if isinstance(command, controls.UseFile):
        return command.use in (controls.FileUse.MEMBERS, controls.FileUse.RESULTS, controls.FileUse.BACK_UP)
    return isinstance(command, _FOR_CLUB)


class Mending:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._last: tuple[int, Club, Books] | None = None

    def scene(self, evening: int, tonight: Scene) -> Scene:
        books = self._books(evening, tonight.books.club)
        desk, clock = DeskState(plan=books.tournament), Clock(books.plan.structure)
        return replace(tonight, ledger=_NO_TABLE, role=Role.DESK, books=books, desk=desk, clock=clock)

    def entry_for(self, evening: int, command: Command, tonight: Scene) -> tuple[Mend | None, str, list[Sentence]]:
        """With what Undo is to call it, and what is to be said. Raises a `Refusal`."""
        if isinstance(command, controls.Control | commands.SetLevel | commands.ShiftClock):
            raise Refusal("That is only for tonight.")
        scene = self.scene(evening, tonight)
        made = tuple(each for each in steps.entries_for(command, scene) if not isinstance(each, Entry))
        if not made:
            return None, "", []
        before, mend = scene.books, Mend(evening, made)
        after = self._books(evening, before.listed.after(mend))
        words = f"{announcements.step_words(made, before, after)}, in an earlier evening"
        return mend, words, list(announcements.entered(made, before, after))

    def _books(self, evening: int, club: Club) -> Books:
        if self._last is None or self._last[:2] != (evening, club):
            self._last = evening, club, self._archive.to_mend(evening, club)
        return self._last[2]
