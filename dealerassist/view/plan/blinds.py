"""Editing a blind structure by hand, from a sheet or from the finishing time, and a cash game's one level."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from dealerassist.club.clock import hours_and_minutes
from dealerassist.club.generator import generate
from dealerassist.club.structure import Break, Level, Period, Structure
from dealerassist.poker.money import figures
from dealerassist.view.forms import Form, Group, Labelled, Listing, Menu, Number, Offers, Switch, amount, remark, row
from dealerassist.view.offers import Destination, Effect, Go, Kind, Offer, Scene
from dealerassist.view.plan.editing import Editing, Which, with_plan

_LENGTHS = (*range(1, 20), *range(20, 60, 5), *range(60, 181, 15))


class _Wish(NamedTuple):
    entries: int
    minutes: int = 210
    antes: bool = False


def blinds_form(which: Which, scene: Scene) -> Form:
    editing = which(scene)
    plan, structure, draft = editing.plan, editing.plan.structure, editing.draft
    if plan.cash:
        return _stakes_form(editing)
    adopt = partial(_adopt, editing)
    periods = period_offers(structure, lambda index: partial(_period, which, index))
    wish = _Wish(max(2, len(plan.seats) if draft else scene.books.stacks_sold))
    tools = [
        Offer("add", "Add a level", partial(_add_level, which, len(periods) - 1)),
        Offer("generate", "Work them out", partial(_generator, which, wish), "From stack, field and finishing time"),
        Offer("import", "Import a sheet", Go(Destination.BLINDS_FILE, (adopt,)), "CSV or xlsx"),
    ]
    minutes = structure.levels[0].minutes
    side = [
        remark("Length of every level"),
        Number("length", _LENGTHS, minutes, lambda each: adopt(structure.with_minutes(each)), hours_and_minutes),
        _ante_payer(editing),
        Offers(tools, columns=1),
        remark("Tap a level to change it, or to add a break after it."),
    ]
    # A draft is in no history, so it has an Undo of its own.
    actions = [Offer("undo", "Undo")] if draft else []
    if draft and draft.earlier:
        was = with_plan(replace(draft, earlier=draft.earlier[:-1]), replace(plan, structure=draft.earlier[-1]))
        actions = [Offer("undo", "Undo", was, "the last change to the blinds")]
    return Form("blinds", "Blinds", [Listing(periods)], side, actions, has_undo=not draft)


def period_offers(structure: Structure, on_tap: Callable[[int], Effect | None]) -> list[Offer]:
    offers = []
    for index, period in enumerate(structure.periods):
        start = structure.starts_after(index)
        when = f"{period.minutes} min, starting after {hours_and_minutes(start)}" if start else f"{period.minutes} min"
        blinds = "" if isinstance(period, Break) else str(period)
        offers.append(Offer(f"period-{index}", structure.name(index), on_tap(index), when, value=blinds))
    return offers


def _stakes_form(editing: Editing) -> Form:
    structure = editing.plan.structure
    blinds = _blinds(structure.levels[0], lambda level: editing.change(structure=replace(structure, periods=(level,))))
    stakes = Group("Blinds", [blinds, _ante_payer(editing), remark("A change applies from the next hand.")])
    note = "Each player starts with this. Top-ups are in the seat's menu."
    buy_in = Group("", [Labelled("The usual buy-in", row(editing.amount("stack", "Buy-in")), note)])
    return Form("stakes", "Cash game stakes", [stakes, buy_in])


def _adopt(editing: Editing, structure: Structure) -> Effect:
    return editing.change(**editing.plan.restructuring(structure))


def _ante_payer(editing: Editing) -> Switch:
    structure = editing.plan.structure

    def change(on: bool) -> Effect:
        return editing.change(structure=replace(structure, big_blind_ante=on))

    return Switch("ante", "The big blind pays any ante", structure.big_blind_ante, change, "Off: every player pays it.")


def _blinds(level: Level, then: Callable[[Level], Effect]) -> Offers:
    return row(
        amount("small", "Small blind", level.small, lambda chips: then(level.with_small(chips))),
        amount("big", "Big blind", level.big, lambda chips: then(level.with_big(chips))),
        amount("ante", "Ante", level.ante, lambda chips: then(replace(level, ante=chips))),
    )


def _period(which: Which, index: int, scene: Scene) -> Menu | None:
    structure = which(scene).plan.structure
    if index >= len(structure.periods):
        return None

    def put(changed: Period) -> Effect:
        # It opens again even if the change is refused.
        return partial(_period, which, index), partial(_splice, which, index, index + 1, (changed,))

    period = structure.periods[index]
    length = Number("minutes", _LENGTHS, period.minutes, lambda n: put(replace(period, minutes=n)), hours_and_minutes)
    others = row(
        Offer("level-after", "Level after", partial(_add_level, which, index)),
        Offer("break-after", "Break after", partial(_splice, which, index + 1, index + 1, (Break(),))),
        Offer("remove", "Remove", partial(_splice, which, index, index + 1, ()), kind=Kind.DANGER),
    )
    blinds = [_blinds(period, put)] if isinstance(period, Level) else []
    # With another id it closes, rather than edit whichever period an Undo has put in its place.
    id = f"period-{index}-of-{len(structure.periods)}"
    return Menu(id, structure.name(index), [*blinds, Labelled("Length", length), others], lasting=True)


def _splice(which: Which, start: int, stop: int, periods: tuple[Period, ...], scene: Scene) -> Effect:
    editing = which(scene)
    return _adopt(editing, editing.plan.structure.spliced(start, stop, *periods))


def _add_level(which: Which, index: int, scene: Scene) -> Effect:
    editing = which(scene)
    return _adopt(editing, editing.plan.structure.with_level_after(index)), partial(_period, which, index + 1)


def _generator(which: Which, wish: _Wish, scene: Scene) -> Menu:
    def wishing(field: str) -> Callable[[Any], Effect]:
        return lambda value: partial(_generator, which, wish._replace(**{field: value}))

    def generated(now: Scene) -> Effect:
        return _adopt(editing, generate(stack=editing.plan.stack, chips=now.desk.chips, **wish._asdict()))

    editing = which(scene)
    entries = Number("entries", (*range(2, 40), *range(40, 501, 5)), wish.entries, wishing("entries"))
    hours = Number("time", range(30, 721, 15), wish.minutes, wishing("minutes"), hours_and_minutes)
    parts = [
        remark(f"For starting stacks of {figures(editing.plan.stack)}."),
        Labelled("Stacks sold", entries, "All tables, with the rebuys that you expect."),
        Labelled("Finish after", hours, "From the first hand, breaks included."),
        Switch("antes", "With a big blind ante", wish.antes, wishing("antes")),
        row(Offer("replace", "Replace the blinds", generated, kind=Kind.PRIMARY)),
    ]
    return Menu("generator", "Work out the blinds", parts, lasting=True)
