"""The earlier evenings: their books as they now stand, and the result of each for the season."""

import zlib
from collections.abc import Iterable
from datetime import date
from functools import cached_property, reduce

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club import entries, season
from dealerassist.club.books import Books
from dealerassist.club.members import Club, Season
from dealerassist.club.reading import BooksReader, dated
from dealerassist.club.results import Night
from dealerassist.club.season import League
from dealerassist.club.summary import Section, summary
from dealerassist.storage.journal import Journal, StoredEvening
from dealerassist.storage.notes import EVERY_EVENING, Notes, day_of, own_reports
from dealerassist.table.orders import Stamp
from dealerassist.table.report import Named, Report

# Later than anything that happened on the night.
_MENDED: Stamp = 10**15


class _Result(Struct, frozen=True):
    """It is stored so that the standings need not play every evening again."""

    night: Night | None
    # A checksum of the mends that it includes.
    mends: int = 0


class Archive:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._results: dict[int, _Result] = {}
        self._league: tuple[Books, bool, League] | None = None

    @cached_property
    def _evenings(self) -> list[StoredEvening]:
        return self._journal.evenings()[::-1]

    def books(self, evening: int, club: Club, reports: Iterable[Report] | None = None) -> Books:
        """With the club's mends, and under today's names. The tables' reports are those stored, unless given."""
        books = self._as_named_then(evening, club, reports)
        names = club.names_since(evening)
        people = {who: each.name.casefold() for who, each in (books.accounts | books.players).items()}
        renamed = [Named(who, 0, names[name]) for who, name in people.items() if name in names]
        return self._as_named_then(evening, club, reports, renamed) if renamed else books

    def to_mend(self, evening: int, club: Club) -> Books:
        return replace(self.books(evening, club), listed=club, is_being_mended=True)

    def names_since(self, evening: int, club: Club) -> dict[str, str]:
        """What the names in that evening's hands have become, by a new spelling or by a mend."""
        respelled = club.names_since(evening - 1)
        if evening not in club.mends:
            return respelled
        was, now = self.books(evening, replace(club, mends={})), self.books(evening, club)
        named = (each for each in was.players.values() if each.name)
        mended = {each.name.casefold(): now.name(now.ids.get(each.id, each.id)) for each in named}
        return mended | {old: mended.get(new.casefold(), new) for old, new in respelled.items()}

    def league(self, tonight: Books, *, is_provisional: bool) -> League:
        """Tonight is in it once its books are finished or, if it `is_provisional`, once it is decided."""
        club = tonight.club
        is_counted = tonight.finished or (season.is_decided(tonight) and (is_provisional or self._is_old(club.evening)))
        if self._league is None or self._league[0] is not tonight or self._league[1] != is_counted:
            started = self._journal.started if self._journal.evening else self._evenings[-1].started
            last = _night(tonight, club.evening, started) if is_counted else None
            self._league = tonight, is_counted, League(club, [*filter(None, (*self._past(club), last))])
        return self._league[2]

    def keep(self, evening: int, books: Books) -> None:
        """As the evening closes."""
        night = _night(books, evening, self._journal.started) if self._counts(evening, books) else None
        Notes(self._journal, evening).keep("result", _Result(night))

    def forget(self, evening: int) -> None:
        """A table has reported late."""
        Notes(self._journal, evening).keep("result", None)
        self._results.pop(evening, None)
        self._league = None

    def with_earlier_players(self, club: Club) -> Club:
        """An earlier release kept no members but those on a list. Each is spelt as on their first night."""
        nights = filter(None, reversed(self._past(replace(club, evening=self._journal.evening))))
        return club.with_names(each.name for night in nights for each in night.finishes if each.name)

    def _past(self, club: Club) -> list[Night | None]:
        return [self._result(each, club).night for each in self._evenings if each.id != club.evening]

    def _result(self, evening: StoredEvening, club: Club) -> _Result:
        made = club.mends.get(evening.id)
        mends, notes = zlib.crc32(msgspec.json.encode(made)) if made else 0, Notes(self._journal, evening.id)
        result = self._results.get(evening.id) or notes.recall("result", _Result)
        if result is None or result.mends != mends:
            books = self._as_named_then(evening.id, club)
            counts = self._counts(evening.id, books)
            result = _Result(_night(books, evening.id, evening.started) if counts else None, mends)
            if self._journal.evening:
                notes.keep("result", result)
        self._results[evening.id] = result
        return result

    def _counts(self, evening: int, books: Books) -> bool:
        """Mending a night does not take it out of the season. An earlier release had no season to finish it for."""
        closings = [each for _, each in dated(self._journal.steps(evening)) if isinstance(each, entries.SetFinished)]
        was_finished = books.finished or closings[-1:] == [entries.SetFinished(True)]
        return was_finished or (season.is_decided(books) and self._is_old(evening))

    def _is_old(self, evening: int) -> bool:
        return not Notes(self._journal, evening).has("share")

    def _as_named_then(
        self, evening: int, club: Club, reports: Iterable[Report] | None = None, more: Iterable[Named] = ()
    ) -> Books:
        journal, notes = self._journal, Notes(self._journal, evening)
        page, heard = journal.last_page(evening), notes.reports() if reports is None else reports
        mends = enumerate((*club.mends.get(evening, ()), *more), start=_MENDED)
        as_it_began = Club(seasons=(Season(pot=notes.recall("share", float) or 0),))
        own = own_reports(page.table) if page else []
        return BooksReader(as_it_began).read([*dated(journal.steps(evening)), *mends], [*own, *heard])


def stored_club(journal: Journal) -> Club:
    """As the latest evening has left it. The journal may be one that is only being read."""
    latest = journal.evening or journal.evenings()[0].id
    club = replace(Notes(journal, EVERY_EVENING).recall("club", Club) or Club(), evening=latest)
    booked = (each for step in journal.steps(latest) for each in step.entries if isinstance(each, entries.ClubEntry))
    return reduce(Club.after, booked, club)


def stored_league(journal: Journal, *, is_provisional: bool = False) -> League:
    archive, club = Archive(journal), stored_club(journal)
    latest = replace(archive.books(club.evening, club), listed=club)
    return archive.league(latest, is_provisional=is_provisional)


def stored_books(journal: Journal, evening: int, club: Club | None = None) -> Books:
    return Archive(journal).books(evening, club or stored_club(journal))


def summarise(journal: Journal, evening: int, books: Books) -> list[Section]:
    rulings = [
        f"Hand {hand.number}: {line.text}"
        for hand in reversed(journal.hands(evening))
        for line in (hand.outcome.lines if hand.outcome else ())
        if line.is_ruling
    ]
    return list(summary(books, rulings))


def _night(books: Books, evening: int, started: int) -> Night | None:
    return season.night_of(books, evening, day_of(started), date.fromtimestamp(started))
