"""What outlasts an evening: the club's people, seasons and plans. It is stored, so names never change."""

import unicodedata
import zlib
from collections.abc import Container, Iterable, Mapping
from difflib import SequenceMatcher
from functools import cached_property
from itertools import chain, count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club import entries
from dealerassist.club.entries import ClubEntry, DeskEntry
from dealerassist.club.plan import PRESETS, Plan, Preset
from dealerassist.club.points import USUAL, Rule
from dealerassist.club.results import Night, with_names
from dealerassist.poker.refusals import Refusal
from dealerassist.table.orders import PlayerId
from dealerassist.table.report import Named
from dealerassist.table.seating import one_line

MOST_LETTERS = 200
MOST_MEMBERS = 10_000
_ALIKE = 0.8


class Member(Struct, frozen=True, array_like=True):
    id: PlayerId
    name: str
    sounds_like: str = ""
    is_guest: bool = False
    is_retired: bool = False


class Season(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    # The journal's id for its first evening.
    since: int = 0
    points: Rule = USUAL
    best: int = 0
    # The percentage of each pool that is held for the season.
    pot: float = 0
    sheet_nights: tuple[Night, ...] = ()


class Renaming(Struct, frozen=True, array_like=True):
    """It applies only before this evening, because somebody else may take the old name later."""

    name: str
    new: str
    evening: int


class Club(Struct, frozen=True, omit_defaults=True, dict=True):
    # By name in any letter case, with the latest to have played last.
    members: dict[str, Member] = {}
    # The club's own version of each preset.
    plans: dict[str, Plan] = {}
    last_plan: Plan | None = None
    name: str = ""
    # The journal's id for tonight.
    evening: int = 0
    seasons: tuple[Season, ...] = (Season(),)
    renamings: tuple[Renaming, ...] = ()
    # What has been put right in earlier evenings' books.
    mends: dict[int, tuple[DeskEntry, ...]] = {}

    @property
    def season(self) -> Season:
        return self.seasons[-1]

    def after(self, entry: ClubEntry) -> "Club":
        match entry:
            case entries.ResetPreset(preset):
                return replace(self, plans={key: each for key, each in self.plans.items() if key != preset})
            case entries.AddMembers(names):
                return self.with_names(names)
            case entries.SayAs(name, sounds_like):
                return self.with_member(name, sounds_like=sounds_like)
            case entries.SetMember(name, is_guest, is_retired):
                marks = {"is_guest": is_guest, "is_retired": is_retired}
                return self.with_member(name, **{mark: on for mark, on in marks.items() if on is not None})
            case entries.RenameMember(name, new, is_merge):
                # One who first came tonight is not listed yet, and must not become a guest by the merge.
                return self.with_names([new] * is_merge)._renamed(name, new)
            case entries.NameClub(name):
                return replace(self, name=name)
            case entries.NameSeason(name, is_new, is_next) if is_new and self.season.since < self.evening + is_next:
                season = replace(self.season, name=name, since=self.evening + is_next, sheet_nights=())
                return replace(self, seasons=(*self.seasons, season))
            case entries.NameSeason(name):
                return self._with_season(name=name)
            case entries.SetPoints(rule):
                return self._with_season(points=rule)
            case entries.SetBest(nights):
                return self._with_season(best=nights)
            case entries.SetSeasonPot(percent):
                return self._with_season(pot=percent)
            case entries.SetSheetNights(nights):
                players = dict.fromkeys(each.name for night in nights for each in night.finishes if each.name)
                return self.with_names(players)._with_season(sheet_nights=nights)
            case entries.Mend(evening, made):
                club = self.with_names(each.name for each in made if isinstance(each, Named) and each.name)
                return replace(club, mends=self.mends | {evening: (*self.mends.get(evening, ()), *made)})

    def names_since(self, evening: int) -> dict[str, str]:
        """What each name of that evening has become, by the name in any letter case. A forgotten one is empty."""
        names: dict[str, str] = {}
        for each in reversed(self.renamings):
            if each.evening > evening:
                names[each.name.casefold()] = names.get(each.new.casefold(), each.new)
        return names

    def close_to(self, name: str) -> list[str]:
        """The members whom a new name may be meant for, such as Dave Smith for Dave S."""
        typed = _plain(name)
        return [each.name for each in self.members.values() if _is_close(typed, _plain(each.name))]

    def member(self, name: str) -> Member | None:
        return self.members.get(name.casefold())

    def sounds_like(self, name: str) -> str:
        return member.sounds_like if (member := self.member(name)) else ""

    def plan(self, preset: str) -> Plan:
        return self.plans.get(preset) or PRESETS[preset]

    @cached_property
    def _ids(self) -> frozenset[PlayerId]:
        return frozenset(each.id for each in self.members.values())

    def id_for(self, name: str, *taken: Container[PlayerId]) -> PlayerId:
        """A newcomer's is made from their name, so two machines that cannot reach each other give them the same."""
        member, stem = self.member(name), f"m{zlib.crc32(name.casefold().encode()):x}"
        new = (each for n in count() if (each := f"{stem}.{n}" if n else stem) not in self._ids)
        ids = chain([member.id] if member and member.id else [], new)
        return next(each for each in ids if not any(each in others for others in taken))

    def with_names(self, names: Iterable[str]) -> "Club":
        new = {name.casefold(): Member(self.id_for(name), name) for name in names if not self.member(name)}
        return replace(self, members=new | self.members)

    def with_member(self, name: str, **changes: Any) -> "Club":
        member = replace(self.member(name) or Member(self.id_for(name), name), **changes)
        return replace(self, members=self.members | {name.casefold(): member})

    def _with_season(self, **changes: Any) -> "Club":
        return replace(self, seasons=(*self.seasons[:-1], replace(self.season, **changes)))

    def _renamed(self, old: str, new: str) -> "Club":
        """In the seats of its plans too, or next week's set-up would bring the old name back."""
        key = old.casefold()

        def respelled(plan: Plan) -> Plan:
            others = {name.casefold() for name in plan.seats.values()} - {key}
            now = "" if new.casefold() in others else new
            seats = {seat: now if name.casefold() == key else name for seat, name in plan.seats.items()}
            return replace(plan, seats=seats)

        club = replace(
            self,
            members={other: each for other, each in self.members.items() if other != key},
            plans={preset: respelled(each) for preset, each in self.plans.items()},
            last_plan=self.last_plan and respelled(self.last_plan),
            seasons=tuple(
                replace(each, sheet_nights=tuple(with_names(night, {key: new}) for night in each.sheet_nights))
                for each in self.seasons
            ),
            renamings=(*self.renamings, Renaming(old, new, self.evening)),
        )
        kept = club.member(new) or replace(self.member(old) or Member("", new), name=new)
        return replace(club, members=club.members | {new.casefold(): kept}) if new else club

    def with_players(self, names: Mapping[PlayerId, str]) -> "Club":
        """Anyone who plays under a name is a member. One whose seat went to another name is left to get a new id."""
        played = {
            name.casefold(): replace(self.member(name) or Member(id, name), id=id) for id, name in names.items() if name
        }
        others = ((key, each) for key, each in self.members.items() if key not in played)
        absent = {key: replace(each, id="") if each.id in names else each for key, each in others}
        return replace(self, members=absent | played)

    def with_plan(self, plan: Plan, *, is_first: bool) -> "Club":
        """The evening's first plan is next time's, with whatever is changed in it later."""
        is_last = is_first or (self.last_plan is not None and self.last_plan.preset == plan.preset)
        is_last &= plan.preset != Preset.UNPLANNED
        return replace(self, plans=self.plans | {plan.preset: plan}, last_plan=plan if is_last else self.last_plan)


def _plain(name: str) -> list[str]:
    """Its words, without capitals, accents or full stops."""
    letters = unicodedata.normalize("NFKD", name.casefold()).replace(".", " ").replace("-", " ")
    return "".join(each for each in letters if each.isalnum() or each == " ").split()


def _is_close(one: list[str], other: list[str]) -> bool:
    """One shortens the other word by word, or they differ by a slip of the finger or by the order of their words."""
    if not (one and other):
        return False
    is_shortened = all(a.startswith(b) or b.startswith(a) for a, b in zip(one, other, strict=False))
    is_initial_alone = min(len(one), len(other)) == 1 and min(len(one[0]), len(other[0])) == 1
    alike = SequenceMatcher(None, "".join(one), "".join(other))
    is_slip = alike.quick_ratio() >= _ALIKE and alike.ratio() >= _ALIKE
    return (is_shortened and not is_initial_alone) or is_slip or sorted(one) == sorted(other)


def tidy_name(typed: str) -> str:
    return one_line(typed[: 10 * MOST_LETTERS])[:MOST_LETTERS]


def checked_name(typed: str) -> str:
    if len(typed) > MOST_LETTERS:
        raise Refusal(f"A name may have {MOST_LETTERS} letters at most.")
    if not (name := tidy_name(typed)):
        raise Refusal("A name cannot be empty.")
    return name
