"""What outlasts an evening: the club's people, and the plans that it plays by. It is stored, so names never change."""

import zlib
from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from itertools import chain, count

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club.plan import PRESETS, Plan, Preset
from dealerassist.poker.refusals import Refusal
from dealerassist.table.orders import PlayerId
from dealerassist.table.seating import one_line

MOST_LETTERS = 200
MOST_MEMBERS = 10_000


class Member(Struct, frozen=True, array_like=True):
    id: PlayerId
    name: str
    sounds_like: str = ""


class Club(Struct, frozen=True, omit_defaults=True, dict=True):
    # By name in any letter case, with the latest to have played last.
    members: dict[str, Member] = {}
    # The club's own version of each preset.
    plans: dict[str, Plan] = {}
    last_plan: Plan | None = None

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

    def with_spelling(self, name: str, sounds_like: str) -> "Club":
        member = replace(self.member(name) or Member(self.id_for(name), name), sounds_like=sounds_like)
        return replace(self, members=self.members | {name.casefold(): member})

    def renamed(self, old: str, new: str) -> "Club":
        """In the seats of its plans too, or next week's set-up would bring the old name back."""

        def respelled(plan: Plan) -> Plan:
            return replace(plan, seats={seat: new if name == old else name for seat, name in plan.seats.items()})

        others = {key: each for key, each in self.members.items() if key != old.casefold()}
        plans, last = {preset: respelled(each) for preset, each in self.plans.items()}, self.last_plan
        club = Club(others, plans, last and respelled(last))
        return club.with_spelling(new, self.sounds_like(new) or self.sounds_like(old))

    def with_players(self, names: Mapping[PlayerId, str]) -> "Club":
        """Anyone who plays under a name is a member. One whose seat went to another name is left to get a new id."""
        played = {name.casefold(): Member(id, name, self.sounds_like(name)) for id, name in names.items() if name}
        others = ((key, each) for key, each in self.members.items() if key not in played)
        return replace(
            self, members={key: replace(each, id="") if each.id in names else each for key, each in others} | played
        )

    def with_plan(self, plan: Plan, *, is_first: bool) -> "Club":
        """The evening's first plan is next time's, with whatever is changed in it later."""
        if plan.preset == Preset.UNPLANNED:
            return self
        is_last = is_first or (self.last_plan is not None and self.last_plan.preset == plan.preset)
        return replace(self, plans=self.plans | {plan.preset: plan}, last_plan=plan if is_last else self.last_plan)


def tidy_name(typed: str) -> str:
    return one_line(typed[: 10 * MOST_LETTERS])[:MOST_LETTERS]


def checked_name(typed: str) -> str:
    if len(typed) > MOST_LETTERS:
        raise Refusal(f"A name may have {MOST_LETTERS} letters at most.")
    if not (name := tidy_name(typed)):
        raise Refusal("A name cannot be empty.")
    return name


def short_name(name: str, letters: int = 12) -> str:
    """For a small space: the first words that fit or, if they would name nobody, the first letters."""
    if len(name) <= letters:
        return name
    words = name[: letters + 1].rpartition(" ")[0]
    return words if len(words) > 3 else f"{name[: letters - 1].rstrip()}…"
