"""The evening that is open: its desk, and the commands that reach its table, its books and its clock."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from dealerassist.announce import log
from dealerassist.announce.sentences import Sentence, always
from dealerassist.club import announcements, checks, commands
from dealerassist.club.questions import needless_sales
from dealerassist.club.season import League
from dealerassist.club.timekeeper import RoomTime, TimeSource
from dealerassist.commands import controls, steps
from dealerassist.evening.books_follower import BooksFollower
from dealerassist.evening.desks import AS_DESK, Desk, RoomPart
from dealerassist.evening.followers import Followers
from dealerassist.evening.history import History
from dealerassist.evening.mending import Mending
from dealerassist.evening.recorder import Recorder
from dealerassist.evening.remote_desk import RemoteDesk
from dealerassist.evening.room_desk import RoomDesk
from dealerassist.poker.money import Chips
from dealerassist.storage.notes import LinkNote, RoomNote
from dealerassist.storage.settings import Settings
from dealerassist.storage.settings_file import SettingsFile
from dealerassist.table import questions
from dealerassist.table.entries import Command, Origin
from dealerassist.table.orders import Link
from dealerassist.table.prompts import Prompt
from dealerassist.table.state import Table
from dealerassist.view.offers import Scene

# What Undo calls a command that comes to many entries.
_CALLED = {commands.SwitchToCash: "the switch to cash", commands.MovedOn: "moving on"}


class Tonight:
    """A new evening, another part in a room and a restore each make another."""

    def __init__(
        self,
        history: History,
        settings: SettingsFile[Settings],
        followers: Followers,
        league: Callable[[bool], League],
        now: TimeSource,
        *,
        awards_at_once: bool,
    ) -> None:
        self._history, self._settings, self._followers, self._league = history, settings, followers, league
        self.desk = _open_desk(history, settings, now)
        self.recorder = Recorder(history, self.desk, followers, now, awards_at_once=awards_at_once)
        self.mending = Mending(history.archive)
        self._books = BooksFollower(self.desk, self.table, now)
        followers.keep_only(lambda each: not isinstance(each, BooksFollower))
        followers.attach(self._books)

    @property
    def table(self) -> Table:
        return self._history.ledger.table

    @property
    def state(self) -> Scene:
        """Without the questions, which cost more."""
        desk, chips = self.desk, self._settings.value.cash_chips
        position = self._history.ledger, desk.role, desk.books, desk.followed, desk.clock
        return Scene(*position, chips, self.recorder.undoes, self.recorder.redoes, self._league)

    def prompts(self, *, is_linked: bool) -> Iterator[Prompt]:
        ledger = self._history.ledger
        yield from self.desk.prompts(is_linked=is_linked)
        yield from log.conflicts(ledger)
        yield from questions.prompts(ledger, self._chips_in_play)
        yield from needless_sales(self.desk.books, ledger)

    def take(self, command: Command, origin: Origin) -> Iterable[Sentence]:
        """Gives what is to be said. Raises a `Refusal`."""
        keeper = self.desk.keeper
        match command:
            case controls.Undo():
                return self.recorder.undo()
            case controls.Redo():
                return self.recorder.redo()
            case commands.InEvening(earlier, inner):
                mend, words, told = self.mending.entry_for(earlier, inner, self.state)
                if mend:
                    self.recorder.add([mend], origin, words=words)
                return told
            case commands.SettleNews():
                return self.desk.settle(command)
            case controls.TakeOver():
                self.desk.take_over()
                return [always("This tablet is taking over table {}.", self.table.link.table)]
            case controls.RunClock(on):
                steps.check_kept_here(command, self.state)
                checks.check(self.desk.books, command, keeper.clock.number)
                keeper.start() if on else keeper.pause()
                return announcements.position(self.desk.books, keeper.clock)
            case controls.CarryOn(count_time_off):
                keeper.carry_on(count_time_off=count_time_off)
                return ()
            case commands.MovedOn():
                keeper.carry_on(count_time_off=True)
        before = self.state
        made = steps.entries_for(command, before)
        said = self.recorder.add(made, origin, words=_CALLED.get(type(command), "")) if made else []
        return announcements.of_command(command, said, before.books, self.table)

    def keep_up(self, *, is_news: bool = False, places_were_said: bool = False) -> list[Sentence]:
        """Bring the table into line with the books, and give what is to be said of that."""
        said: list[Sentence] = []
        if self._books not in self._followers.faults.dark:
            with self._followers.faults.contained(self._books, self._books.source):
                said += self.recorder.follow_books(is_news=is_news)
                said += self._books.between_hands(self.table, places_were_said=places_were_said)
        return said

    def in_a_lull(self, *, at_once: bool) -> Sequence[Sentence]:
        return self._followers.ask(self._books, partial(self._books.in_a_lull, at_once=at_once), self.table) or ()

    def _chips_in_play(self) -> Chips | None:
        books = self.desk.books
        return sum(each.bought for each in books.accounts.values()) if self.table.cash else books.chips_in_play


def note_part(history: History, part: RoomPart | None, last: Desk, now: TimeSource) -> None:
    """Give the evening this part in a room. A linked table goes on from what its `last` desk had heard."""
    if part == AS_DESK:
        history.notes.keep("room", RoomNote(secrets.token_hex(8), began=int(last.time * 1000)))
    elif part:
        # To the desk this is another tablet, so that what the last evening here reported still stands.
        note = LinkNote(Link(part.table, f"{part.tablet}/{secrets.token_hex(4)}"), RoomTime(now().wall, now()))
        if isinstance(last, RemoteDesk):
            earlier = (*last.link.earlier, *([last.told.report] if last.told.report.link.evening else ()))
            note = replace(
                note, time=last.link.time, has_desks_time=last.link.has_desks_time, state=last.state, earlier=earlier
            )
        history.notes.keep("link", note)


def _open_desk(history: History, settings: SettingsFile[Settings], now: TimeSource) -> Desk:
    """The one that the evening's notes call for."""
    if link := history.notes.recall("link", LinkNote):
        return RemoteDesk(history, settings, now, link)
    return (RoomDesk if history.notes.room().room else Desk)(history, settings, now)
