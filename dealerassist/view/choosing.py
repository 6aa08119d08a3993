"""Finding a member: by a tap, regulars first, or by typing, which asks about a name that is close to a known one."""

from collections.abc import Callable, Collection
from functools import partial

from dealerassist.announce.names import short_name
from dealerassist.club.members import Member, checked_name
from dealerassist.view.forms import row
from dealerassist.view.offers import AskText, Effect, Kind, Menu, Offer, Offers, Piece, Scene, remark

# The first fill one screen.
_REGULARS, _MOST_SHOWN, _MOST_CLOSE = 30, 90, 6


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
        return [
            remark("Nobody has a name like that." if wanted else "The club has no members yet. Type the first name.")
        ]
    more = len(found) - len(shown)
    return [Offers(shown, columns=5), remark(f"Tap Find for the other {more:,}." * bool(more))]


def finding(wanted: str, form: Callable[[str, Scene], Effect]) -> Offer:
    if wanted:
        return Offer("find", "Show all", partial(form, ""))
    return Offer(
        "find", "Find", AskText("Any part of the name", lambda typed: partial(form, typed.strip()), is_name=False)
    )


def checked(then: Callable[[str], Effect], others: Collection[str], typed: str, scene: Scene) -> Effect:
    """`others` are known to be somebody else."""
    name, club = checked_name(typed), scene.books.club
    if member := club.member(name):
        return then(member.name)
    close = [each for each in club.close_to(name) if each not in others][:_MOST_CLOSE]
    if not close:
        return then(name)
    known = Offers(
        [Offer(f"member-{each}", each, then(each), kind=Kind.PRIMARY) for each in close], columns=min(len(close), 3)
    )
    new = row(Offer("new-member", "Somebody new", then(name), short_name(name, 40)))
    return Menu("close-name", f"Is {short_name(name, 24)} a member already?", [known, new], lasting=True)
