"""Turning the table from a tournament into a cash game."""

from functools import partial

from dealerassist.poker.money import figures
from dealerassist.ui.context import Context
from dealerassist.ui.kit.button import Button


def cash_button(ui: Context) -> Button:
    return Button("Switch to cash", partial(switch_to_cash, ui), enabled=not ui.table.cash, width=230)


def switch_to_cash(ui: Context) -> None:
    """It asks nothing, because one Undo brings the tournament back."""
    reply = ui.organiser.switch_to_cash()
    if not reply.error:
        ui.home()
    ui.tell(reply)
    if not reply.error and (plan := ui.organiser.plan):
        ui.notify(f"Cash game, blinds {plan.structure.levels[0]}. Each seat has bought in for {figures(plan.stack)}.")
