"""What a room's tables have reported of one evening: which tablet speaks for each, and what came too late to count."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec.structs import replace

from dealerassist.club import late_news
from dealerassist.club.books import Books, HeldNews
from dealerassist.club.desk_state import Tablet
from dealerassist.club.late_news import LateLog
from dealerassist.storage.journal import Journal
from dealerassist.storage.notes import EVERY_EVENING, Notes
from dealerassist.table.orders import Link, Stamp, kept_until
from dealerassist.table.report import Report


class Reports:
    """Each change is stored as it is made."""

    def __init__(self, journal: Journal, evening: int) -> None:
        self.evening, self._notes, self._lasting = evening, Notes(journal, evening), Notes(journal, EVERY_EVENING)
        self.room = self._notes.room()
        # By tablet, in the order in which they took over. It is replaced, never changed.
        self.counted = {each.link.tablet: each for each in self._notes.reports()}
        self.late = {each.link.tablet: each for each in late_logs(journal) if each.evening == evening}

    @property
    def tablets(self) -> dict[int, Tablet]:
        return {
            each.link.table: Tablet(name, each.generation, name in self.room.gone_back)
            for name, each in self.counted.items()
        }

    def take(self, report: Report, now: Stamp, *, may_take_over: bool, is_finished: bool) -> None:
        """A new tablet `may_take_over` if the one that has its table has gone quiet."""
        name, holder = report.link.tablet, self.tablets.get(report.link.table)
        known = self.counted.get(name)
        if known and (name in self.room.gone_back or known.edition > kept_until(known.starts, report.starts)):
            report = self._gone_back(known, report)
        elif known and report.edition < known.edition:
            return
        elif holder is None:
            self._follow(known or Report(report.link), report.generation or now)
        elif report.generation > holder.generation:
            self._follow(known or Report(report.link), report.generation)
        elif may_take_over and not report.generation and holder.name != name:
            self._follow(known or Report(report.link), max(now, holder.generation + 1))
        elif known is None:
            if not report.link.evening:
                return
            # It dealt tonight and was replaced, all before this desk heard of it.
            self._keep(Report(report.link), order=[name, *self.counted])
        self._count(report, is_finished=is_finished)

    def _count(self, report: Report, *, is_finished: bool) -> None:
        """Of a tablet that was replaced, or in books that are finished, the rest of the log is kept as late news."""
        name = report.link.tablet
        counted = self.counted[name]
        is_followed = self.tablets[report.link.table] == Tablet(name, counted.generation)
        if is_followed:
            counted = replace(report, generation=counted.generation, log=counted.log)
        if is_followed and not is_finished:
            self._keep(replace(counted, log=report.log))
        else:
            self._keep(late_news.with_what_always_counts(counted, report.log))
        self._keep_late(replace(self.late.get(name) or LateLog(self.evening, report.link, ()), log=report.log))

    def expect(self, tablets: Mapping[int, Tablet]) -> None:
        """After a restore: these tablets had joined, so their tables are not kept by hand until they are heard."""
        for table, tablet in tablets.items():
            if tablet.generation > self.tablets.get(table, Tablet("", 0)).generation:
                known = self.counted.get(tablet.name) or Report(Link(table, tablet.name, self.room.room))
                self._follow(known, tablet.generation)

    def reopen(self) -> None:
        """Books that are open hold nothing back from the tablets that they follow."""
        for tablet in self.tablets.values():
            if (late := self.late.get(tablet.name)) and not tablet.has_gone_back:
                self._keep(replace(self.counted[tablet.name], log=late.log))
                self._keep_late(late)

    def held(self, read: Callable[[Iterable[Report]], Books], when: str = "") -> Iterator[HeldNews]:
        def books_with(report: Report) -> Books:
            return read((self.counted | {report.link.tablet: report}).values())

        for name, late in self.late.items():
            if name in self.counted:
                yield from late_news.held(late, self.counted[name], books_with, when)

    def settle(self, news: HeldNews, *, accept: bool) -> None:
        late, counted = self.late[news.tablet], self.counted[news.tablet]
        self._keep(late.accepted(counted, news.player) if accept else counted)
        self._keep_late(late if accept else late.ignoring(counted, news.player))

    def note(self, **fields: object) -> None:
        self.room = replace(self.room, **fields)
        self._notes.keep("room", self.room)

    def _follow(self, known: Report, generation: Stamp) -> None:
        name = known.link.tablet
        others = (each for each in self.counted if each != name)
        self._keep(replace(known, generation=generation), order=[*others, name])

    def _gone_back(self, known: Report, report: Report) -> Report:
        """Nothing that reached the desk is lost. The table starts again from there, as a spare would."""
        name = known.link.tablet
        if name not in self.room.gone_back:
            self.note(gone_back=(*self.room.gone_back, name))
        since = (each for each in report.log if each.stamp > known.edition and each not in known.log)
        return replace(known, log=(*known.log, *since))

    def _keep(self, report: Report, order: Iterable[str] | None = None) -> None:
        name = report.link.tablet
        if report != self.counted.get(name):
            self._notes.keep(f"table {report.link.table} {name}", report)
            self.counted = self.counted | {name: report}
        if order:
            self.counted = {each: self.counted[each] for each in order}
            self.note(tablets=tuple((each.link.table, each.link.tablet) for each in self.counted.values()))

    def _keep_late(self, late: LateLog) -> None:
        name, counted = late.link.tablet, self.counted[late.link.tablet]
        is_late = late.log is not counted.log and set(late.log) != set(counted.log)
        kept = {each: log for each, log in self.late.items() if each != name} | ({name: late} if is_late else {})
        if kept != self.late:
            self.late = kept
            others = (
                each for each in self._lasting.recall("late", tuple[LateLog, ...]) or () if each.evening != self.evening
            )
            self._lasting.keep("late", (*others, *kept.values()))


def late_logs(journal: Journal) -> tuple[LateLog, ...]:
    """Of every evening."""
    return Notes(journal, EVERY_EVENING).recall("late", tuple[LateLog, ...]) or ()
