"""Choosing a name: by a tap, regulars first, or by typing, which asks about a name that is close to a member's."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from dealerassist.announce.names import short_name
from dealerassist.club.entries import SayAs
from dealerassist.club.members import Member, checked_name, tidy_name
from dealerassist.view.forms import Menu, Offers, Piece, remark, row
from dealerassist.view.offers import AskText, Destination, Effect, Go, Kind, Note, Offer, Sample, Scene

# The first fill one screen.
_REGULARS, _MOST_SHOWN, _MOST_CLOSE = 30, 90, 6
LOAD_THE_LIST = row(Offer("members", "Load the club's list", Go(Destination.MEMBERS_FILE)))


def regulars_first(scene: Scene) -> list[Member]:
    """The order stays the same all evening, so that no name moves under a finger. Tonight's newcomers come last."""
    books, lately = scene.books, scene.league(False).lately
    listed = (books.club if books.finished or books.winner else books.listed).members
    active = [(key, each) for key, each in listed.items() if not each.is_retired][::-1]
    active.sort(key=lambda each: -lately[each[0]])
    ordered = dict((*sorted(active[:_REGULARS]), *sorted(active[_REGULARS:])))
    tonight = (each for key, each in scene.books.club.members.items() if key not in ordered and not each.is_retired)
    return [*ordered.values(), *tonight]


def name_grid(scene: Scene, wanted: str, chosen: dict[str, Offer], choose: Callable[[str], Effect]) -> list[Piece]:
    """`chosen` has the offers of those who have been picked already, by name in any letter case."""
    members = scene.books.club.members.values() if wanted else regulars_first(scene)
    offers = {each.name.casefold(): Offer(f"member-{each.name}", each.name, choose(each.name)) for each in members}
    found = [each for key, each in (offers | chosen).items() if wanted.casefold() in key]
    shown = [each for place, each in enumerate(found) if place < _MOST_SHOWN or each.selected]
    if not shown:
        why = "Nobody has a name like that." if wanted else "The club has no members yet. Type the first name."
        return [remark(why)]
    more = len(found) - len(shown)
    return [Offers(shown, columns=5), remark(f"Tap Find for the other {more:,}." if more else "")]


def finding(wanted: str, form: Callable[[str, Scene], Effect]) -> Offer:
    if wanted:
        return Offer("find", "Show all", partial(form, ""))
    ask = AskText("Any part of the name", lambda typed: partial(form, typed.strip()), is_name=False)
    return Offer("find", "Find", ask)


def ask_name(title: str, then: Callable[[str], Effect], others: Collection[str] = ()) -> AskText:
    return AskText(title, lambda typed: partial(_member_or_newcomer, then, others, typed))


def _member_or_newcomer(then: Callable[[str], Effect], others: Collection[str], typed: str, scene: Scene) -> Effect:
    """`others` are known to be somebody else."""
    name, club = checked_name(typed), scene.books.club
    if member := club.member(name):
        return then(member.name)
    close = [each for each in club.close_to(name) if each not in others][:_MOST_CLOSE]
    if not close:
        return then(name)
    offers = [Offer(f"member-{each}", each, then(each), kind=Kind.PRIMARY) for each in close]
    known = Offers(offers, columns=min(len(close), 3))
    new = row(Offer("new-member", "Somebody new", then(name), short_name(name, 40)))
    return Menu("close-name", f"Is {short_name(name, 24)} a member already?", [known, new], lasting=True)


class Naming(NamedTuple):
    """Giving a player a name, and saying how it sounds."""

    title: str
    name: str
    then: Callable[[str], Effect]
    # The names at the table, this one's included.
    in_use: Collection[str]
    others: tuple[Offer, ...] = ()

    def menu(self, scene: Scene) -> Menu:
        club, name = scene.books.club, self.name
        label = "Change the name" if name else "Type a name"
        parts = [row(Offer("type", label, AskText("Name", self._typed, name), kind=Kind.PRIMARY), *self.others)]
        if name:
            spelling = club.sounds_like(name)
            ask = AskText("Spell it as it sounds, like Tah-neh", self._spelled, spelling, is_name=False)
            hear = Offer("hear", "Hear it", Sample(f"{spelling or name} to act."))
            parts.append(row(Offer("said-as", "Said as", ask, spelling or "It is written"), hear))
        free = [each.name for each in regulars_first(scene) if each.name not in (name, *self.in_use)][:_REGULARS]
        regulars = [Offer(f"name-{each}", each, self._typed(each)) for each in sorted(free, key=str.casefold)]
        title = f"{self.title}: {name}" if name else self.title
        return Menu("name", title, [*parts, Offers(regulars, "Played before")], lasting=True)

    def _typed(self, typed: str) -> Effect:
        name = tidy_name(typed)
        if name and name.casefold() in {each.casefold() for each in self.in_use if each != self.name}:
            return Note(f"{name} is playing too. For a second {name}, add an initial.", is_problem=True)
        return partial(_member_or_newcomer, self.then, (self.name, *self.in_use), name) if name else self.then(name)

    def _spelled(self, typed: str) -> Effect:
        spelling = tidy_name(typed)
        return SayAs(self.name, spelling), Sample(f"{spelling or self.name} to act."), self.menu
