"""The plan that a form changes. A change to tonight's is a command, and one to the next evening's is only a draft."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from dealerassist.club.commands import Revise
from dealerassist.club.plan import PRESETS, UNPLANNED, Plan
from dealerassist.commands.state import Role
from dealerassist.view.forms import Menu, Offers, amount
from dealerassist.view.offers import Effect, Note, Offer, Scene, SetUp

LAST_TIME = ""
NO_TOURNAMENT = "No tournament is kept on this tablet tonight."
_EFFORTS = {
    (True, False): ("No bets", "Standby: button, blinds, clock, showdowns and the all-in helper."),
    (False, False): ("Bets", "Also whose turn it is, the minimum raise and side pots."),
    (False, True): ("Bets and stacks", "Also estimated stacks, from buy-ins and recounts."),
}


class Editing(NamedTuple):
    plan: Plan
    draft: SetUp | None = None

    def change(self, **fields: Any) -> Effect:
        if self.draft is None:
            return Revise(fields, self.plan.cash)
        earlier = self.draft.earlier + (self.plan.structure,) * ("structure" in fields)
        return replace(with_plan(self.draft, replace(self.plan, **fields)), earlier=earlier)

    def changing(self, field: str) -> Callable[[Any], Effect]:
        return lambda value: self.change(**{field: value})

    def amount(self, field: str, label: str) -> Offer:
        return amount(field, label, getattr(self.plan, field), self.changing(field))

    def effort(self, label: str = "The dealer enters") -> Offer:
        """How much is entered. It can change at any time."""
        now, offers = (self.plan.standby, self.plan.track_stacks and not self.plan.standby), []
        for place, ((standby, stacks), (name, gives)) in enumerate(_EFFORTS.items()):
            effect = self.change(standby=standby, track_stacks=stacks)
            if stacks and not (self.draft or self.plan.stack):
                effect = effect, Note("Count each stack from its seat's menu.")
            offers.append(Offer(f"effort-{place}", name, effect, gives, selected=now == (standby, stacks)))
        menu = Menu("effort", label, [Offers(offers, columns=1)], lasting=True)
        return Offer("effort", label, menu, _EFFORTS[now][0])


# Finds the plan afresh each time that its form is drawn.
Which = Callable[[Scene], Editing]


def tonight(scene: Scene) -> Editing:
    """The game that is on, as this machine's table is playing it."""
    table = scene.table
    plan = scene.plan or (scene.cash_plan if table.cash else UNPLANNED)
    if scene.role is Role.DESK:
        return Editing(plan)
    return Editing(replace(plan, variant=table.variant, mix=table.mix, standby=table.standby, chairs=table.size))


def tournament(scene: Scene) -> Editing:
    return Editing(scene.books.plan)


def cash_game(scene: Scene) -> Editing:
    return Editing(scene.cash_plan)


def next_evening(scene: Scene) -> Editing:
    plans, draft = on_offer(scene), scene.set_up
    chosen = next(iter(plans)) if draft.chosen is None else draft.chosen
    return Editing(plans[chosen], replace(draft, chosen=chosen))


def on_offer(scene: Scene) -> dict[str, Plan]:
    club = scene.books.listed
    last = {LAST_TIME: club.last_plan} if club.last_plan else {}
    return last | {preset: club.plan(preset) for preset in PRESETS} | scene.set_up.edited


def with_plan(draft: SetUp, plan: Plan) -> SetUp:
    button = draft.button if draft.button in plan.seats else None
    return replace(draft, edited=draft.edited | {draft.chosen or LAST_TIME: plan}, button=button)
