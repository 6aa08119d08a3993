"""What was understood of a club's file, shown before any of it is taken."""

from collections.abc import Callable, Sequence

from dealerassist.announce.numbers import ordinal, plural
from dealerassist.club.clock import hours_and_minutes
from dealerassist.club.entries import AddMembers
from dealerassist.club.results import Finisher, Night, recognised
from dealerassist.club.structure import Structure
from dealerassist.poker.money import figures
from dealerassist.view.forms import Form, Group, Listing, Menu, Piece, Tone, Words, remark
from dealerassist.view.offers import Destination, Effect, Go, Kind, Offer, Scene
from dealerassist.view.plan.blinds import period_offers

_MOST_NAMED = 3


def blinds_preview(structure: Structure, notes: Sequence[str], adopt: Callable[[Structure], Effect], _: Scene) -> Form:
    levels = len(structure.levels)
    total = hours_and_minutes(structure.starts_after(len(structure.periods)))
    summary = f"{plural(levels, 'level')} and {plural(len(structure.periods) - levels, 'break')}, over {total}."
    rows = period_offers(structure, lambda _: None)
    return _preview("blinds", rows, summary, notes, "Use these blinds", lambda _: adopt(structure))


def members_preview(names: Sequence[str], notes: Sequence[str], scene: Scene) -> Form:
    known = {name for name in names if scene.books.club.member(name)}
    rows = [Offer(f"name-{at}", name, value="Already a member" * (name in known)) for at, name in enumerate(names)]
    new = tuple(name for name in names if name not in known)
    summary = f"{plural(len(names), 'name')}, {len(new):,} of them new."
    add = AddMembers(new) if new else None
    return _preview("names", rows, summary, notes, f"Add {plural(len(new), 'member')}", add)


def results_preview(
    nights: Sequence[Night], notes: Sequence[str], known: Sequence[Night], take: Effect, _: Scene
) -> Form:
    """`known` are the season's nights from earlier sheets."""
    pairs = recognised(known, nights)
    changed = {index for index, at in pairs.items() if known[at] != nights[index]}
    rows = []
    for index, night in enumerate(nights):
        title = night.label or "A night with no date"
        places = Menu("night", title, [*map(_finish, night.finishes)], lasting=True)
        first = ", ".join(f"{ordinal(each.place)} {each.name}" for each in night.finishes[:_MOST_NAMED])
        state = "Corrected" if index in changed else "Already counted" if index in pairs else "New"
        rows.append(Offer(f"night-{index}", title, places, f"{plural(night.entrants, 'player')}. {first}", value=state))
    new = len(nights) - len(pairs)
    summary = f"{plural(len(nights), 'night')}: {new:,} new, {len(changed):,} corrected. Tap one to see its places."
    return _preview("results", rows, summary, notes, "Use these results", take if new or changed else None)


def _preview(what: str, rows: list[Offer], summary: str, notes: Sequence[str], yes: str, take: Effect | None) -> Form:
    side: list[Piece] = [Words(summary, Tone.OUTCOME), remark("Nothing has been changed yet.")]
    side += [Group("Check these", [*map(Words, notes)])] if notes else []
    use = Offer("use", yes, None if take is None else (take, Go(Destination.BACK)), kind=Kind.PRIMARY)
    return Form(f"read-{what}", f"The {what} as read", [Listing(rows)], side, [use])


def _finish(finish: Finisher) -> Words:
    paid = finish.buy_in if finish.spent is None else finish.spent
    extras = [f"paid {figures(paid)}"] if paid else []
    extras += [plural(round(finish.knock_outs), "knock-out")] if finish.knock_outs else []
    won = f"won {figures(finish.won)}" if finish.won else ""
    return Words(", ".join([f"{ordinal(finish.place)} {finish.name}", *extras]), value=won)
