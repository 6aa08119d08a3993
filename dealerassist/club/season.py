"""The season's standings, as a pure function of the club and its finished nights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import dropwhile
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.club import points, results
from dealerassist.club.books import Books
from dealerassist.club.members import Club, Season
from dealerassist.club.points import Figures, Points
from dealerassist.club.results import Finisher, Night
from dealerassist.poker.money import UNIT, Chips

# Regulars are those who have come most often in this many nights.
_LATELY = 12


class Score(NamedTuple):
    night: Night
    finish: Finisher
    points: Points
    is_tied: bool


class SeasonRow(NamedTuple):
    rank: int
    name: str
    points: Points
    nights: int
    wins: int
    # The ranks gained with the last night. None for a newcomer to the table.
    rise: int | None = None


def night_of(books: Books, evening: int, label: str, day: date) -> Night | None:
    """None if nothing was decided. Any who were still in at the end, as after a chop, share the top places."""
    standings = [each for each in books.standings.values() if each.place or each.player.is_in]
    if not (books.finishers or books.chop):
        return None
    finishes = tuple(
        Finisher(
            each.name if each.player.name else "",
            each.place or 1,
            each.knock_outs,
            books.plan.prices.buy_in,
            each.paid,
            each.prize + each.bounty,
        )
        for each in standings
    )
    entrants = max([len(finishes), *(each.place for each in finishes)])
    return Night(label, entrants, finishes, day, evening, books.for_season)


def is_decided(books: Books) -> bool:
    return bool(books.winner or books.chop)


class League:
    """`evenings` are the nights that the app ran, the earliest first, with the names that were used on each."""

    def __init__(self, club: Club, evenings: Sequence[Night], season: int = -1) -> None:
        self.club, self.evenings, self._index = club, evenings, season % len(club.seasons)
        self.season: Season = club.seasons[self._index]

    def of_season(self, index: int) -> "League":
        return League(self.club, self.evenings, index)

    def until(self, evening: int) -> "League":
        """As it stood after that evening. The club's sheet may hold later nights than one that the app ran."""
        index = max(index for index, each in enumerate(self.club.seasons) if each.since <= evening)
        nights = self.of_season(index).nights
        later = [*dropwhile(lambda each: each.evening != evening, nights)][1:]
        seasons = tuple(
            replace(season, sheet_nights=tuple(each for each in season.sheet_nights if each not in later))
            for season in self.club.seasons
        )
        played = [each for each in self.evenings if each.evening <= evening]
        return League(replace(self.club, seasons=seasons), played, index)

    @cached_property
    def played(self) -> list[Night]:
        """Every season's, under today's names. A later night of one date has its number."""
        games, played = Counter[str](), []
        for each in self.evenings:
            games[each.label] += 1
            night = replace(each, label=f"{each.label}, game {games[each.label]}") if games[each.label] > 1 else each
            played.append(results.with_names(night, self.club.names_since(each.evening)))
        return played

    @cached_property
    def nights(self) -> Sequence[Night]:
        """This season's, the earliest first."""
        end = next((later.since for later in self.club.seasons[self._index + 1 :]), inf)
        ours = (each for each in self.played if self.season.since <= each.evening < end)
        return results.in_order([*self.season.sheet_nights, *ours])

    @property
    def pot(self) -> Chips:
        return sum(each.held for each in self.nights)

    @cached_property
    def scores(self) -> dict[str, list[Score]]:
        """Each player's nights in order, guests too, by their name in any letter case."""
        scores = defaultdict[str, list[Score]](list)
        for night in self.nights:
            for score in scored(self.season.points, night):
                scores[score.finish.name.casefold()].append(score)
        scores.pop("", None)
        return dict(scores)

    @cached_property
    def rows(self) -> list[SeasonRow]:
        """The best first."""
        if len(self.nights) < 2:
            return self._ranked(None)
        before = {each.name: each.rank for each in self._ranked(self.nights[-1])}
        return [
            each._replace(rise=before[each.name] - each.rank) if each.name in before else each
            for each in self._ranked(None)
        ]

    def counted(self, scores: Iterable[Score]) -> list[Score]:
        """Those of one member's nights that count."""
        return sorted(scores, key=lambda each: -each.points)[: self.season.best or None]

    @cached_property
    def lately(self) -> Counter[str]:
        """How often each has come, by their name in any letter case."""
        past = [night for night in self._every_night if night.evening != self.club.evening or not night.evening]
        return Counter(each.name.casefold() for night in past[-_LATELY:] for each in night.finishes)

    def met(self, one: str, other: str) -> Night | None:
        """A night of any season in which both played."""
        both = {one.casefold(), other.casefold()}
        shared = (night for night in self._every_night if both <= {each.name.casefold() for each in night.finishes})
        return next(shared, None)

    @property
    def _every_night(self) -> list[Night]:
        return [*(night for each in self.club.seasons for night in each.sheet_nights), *self.played]

    def _ranked(self, without: Night | None) -> list[SeasonRow]:
        """Equal points are parted by the total with nothing dropped, and then by wins."""
        totals = []
        for key, every in self.scores.items():
            member, scores = self.club.members.get(key), every[:-1] if every[-1].night is without else every
            if scores and not (member and member.is_guest):
                each = sorted((score.points for score in scores), reverse=True)
                wins = sum(score.finish.place == 1 and not score.is_tied for score in scores)
                name = member.name if member else scores[0].finish.name
                totals.append(((-sum(each[: self.season.best or None]), -sum(each), -wins), key, name, len(scores)))
        ranks: dict[object, int] = {}
        return [
            SeasonRow(ranks.setdefault(merit, place), name, -merit[0], nights, -merit[2])
            for place, (merit, _, name, nights) in enumerate(sorted(totals), start=1)
        ]


def scored(rule: points.Rule, night: Night) -> Iterator[Score]:
    """A night for which the formula fails gives no points."""
    sharing = Counter(each.place for each in night.finishes)
    for each in night.finishes:
        buy_in, tied = each.buy_in or 0, sharing[each.place]
        spent = each.spent or buy_in
        figures = Figures(night.entrants, each.place, buy_in / UNIT, spent / UNIT, each.knock_outs or 0)
        yield Score(night, each, points.earned(rule, figures, tied) or 0, tied > 1)
