"""The prize pool, its payouts, and a deal between the last players."""

from functools import partial

from kivy.uix.widget import Widget
from msgspec.structs import replace

from dealerassist.club.results import ordinal
from dealerassist.poker.money import figures
from dealerassist.ui.club.chop_page import ChopPage
from dealerassist.ui.club.parts import FormPage, heading, line, side, side_by_side
from dealerassist.ui.club.prices_page import PricesPage
from dealerassist.ui.kit.button import Button
from dealerassist.ui.kit.controls import Stepper
from dealerassist.ui.kit.layout import Column, Field, Panel
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.theme import DISPLAY, HEADING, LABEL, theme

_COUNTS = {"entries": "Entries", "rebuys": "Rebuys", "add_ons": "Add-ons"}


class PrizesPage(FormPage):
    title = "Prizes"

    def actions(self) -> list[Widget]:
        ui, plan = self.ui, self.ui.organiser.night.tournament
        if plan is None:
            return []
        books = ui.organiser.results()
        can_chop = books.pool > 0 and len(books.still_in) > 1 and not ui.organiser.night.elsewhere.still_in
        return [
            Button("Prices and shares", lambda: ui.open(PricesPage(ui, plan, ui.organiser.revise)), width=250),
            Button("Agree a chop", lambda: ui.open(ChopPage(ui)), enabled=can_chop, width=220),
        ]

    def build(self) -> Widget:
        night, books = self.ui.organiser.night, self.ui.organiser.results()
        if night.tournament is None:
            return Column(Text("There is no tournament tonight."))
        counts = f"Entries: {books.entries}. Rebuys: {books.rebuys}. Add-ons: {books.add_ons}."
        pool = Panel(heading("Prize pool"), Text(figures(books.pool), DISPLAY, lines=1), aside(counts))
        if books.warning:
            pool.add(Text(books.warning, LABEL, colour=theme.colours.bad))
        if not books.pool:
            pool.add(Text("Set a buy-in under Prices and shares."))
        pool.add(
            *(line(ordinal(place), figures(prize), HEADING) for place, prize in enumerate(books.payouts, 1) if prize)
        )
        if night.chop:
            pool.add(Text("The last players have agreed a chop.", LABEL, colour=theme.colours.accent))
        steppers = (
            Field(
                label,
                Stepper(label.lower(), range(1_000), getattr(night.elsewhere, field), partial(self._count, field)),
            )
            for field, label in _COUNTS.items()
        )
        others = Panel(heading("Sold at other tables"), *steppers, aside("This table's are counted for you."))
        return side_by_side(side(pool), side(others))

    def _count(self, field: str, count: int) -> None:
        keeper = self.ui.organiser.keeper
        keeper.change(elsewhere=replace(keeper.night.elsewhere, **{field: count}))
        self.rebuild()
