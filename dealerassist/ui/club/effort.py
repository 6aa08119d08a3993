"""How much the dealer enters. It can change at any time."""

from functools import partial
from typing import NamedTuple, Protocol

from dealerassist.club.plan import Plan
from dealerassist.ui.club.parts import Choices
from dealerassist.ui.context import Context


class Effort(NamedTuple):
    standby: bool
    track_stacks: bool


class EffortTaker(Protocol):
    def __call__(self, *, standby: bool, track_stacks: bool) -> object: ...


EFFORTS = {
    Effort(True, False): ("No bets", "Standby: button, blinds, clock, showdowns and the all-in helper."),
    Effort(False, False): ("Bets", "Also whose turn it is, the minimum raise and side pots."),
    Effort(False, True): ("Bets and stacks", "Also estimated stacks, from buy-ins and recounts."),
}


def effort_of(plan: Plan) -> Effort:
    return Effort(plan.standby, plan.track_stacks and not plan.standby)


def open_effort(ui: Context, now: Effort, take: EffortTaker) -> None:
    sheet = Choices("The dealer enters", width=640)
    for effort, (label, gives) in EFFORTS.items():
        option = sheet.option(label, partial(take, **effort._asdict()), note=gives)
        option.selected = effort == now
        sheet.body.add(option)
    ui.show(sheet)
