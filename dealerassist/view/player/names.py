"""Giving a name: typed, or tapped from the club's list, with how it is to be said."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from dealerassist.club.entries import SayAs
from dealerassist.club.members import tidy_name
from dealerassist.view.choosing import checked, regulars_first
from dealerassist.view.forms import row
from dealerassist.view.offers import AskText, Effect, Kind, Menu, Note, Offer, Offers, Sample, Scene

_MOST_OFFERED = 30


class Naming(NamedTuple):
    title: str
    name: str
    then: Callable[[str], Effect]
    # The names at the table, this one's included.
    in_use: Collection[str]
    others: tuple[Offer, ...] = ()

    def menu(self, scene: Scene) -> Menu:
        club, name = scene.books.club, self.name
        typing = Offer("type", "Change the name" if name else "Type a name", AskText("Name", self._typed, name))
        parts = [row(typing._replace(kind=Kind.PRIMARY), *self.others)]
        if name:
            spelling = club.sounds_like(name)
            ask = AskText("Spell it as it sounds, like Tah-neh", self._spelled, spelling, is_name=False)
            hear = Offer("hear", "Hear it", Sample(f"{spelling or name} to act."))
            parts.append(row(Offer("said-as", "Said as", ask, spelling or "It is written"), hear))
        latest = [each.name for each in regulars_first(scene) if each.name not in (name, *self.in_use)]
        regulars = [
            Offer(f"name-{each}", each, self._typed(each)) for each in sorted(latest[:_MOST_OFFERED], key=str.casefold)
        ]
        title = f"{self.title}: {name}" if name else self.title
        return Menu("name", title, [*parts, Offers(regulars, "Played before")], lasting=True)

    def _typed(self, typed: str) -> Effect:
        name = tidy_name(typed)
        if name and name.casefold() in {each.casefold() for each in self.in_use if each != self.name}:
            return Note(f"{name} is playing too. For a second {name}, add an initial.", is_problem=True)
        return partial(checked, self.then, (self.name, *self.in_use), name) if name else self.then(name)

    def _spelled(self, typed: str) -> Effect:
        spelling = tidy_name(typed)
        return SayAs(self.name, spelling), Sample(f"{spelling or self.name} to act."), self.menu
