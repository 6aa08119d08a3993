"""The prize pool, its payouts and the cash box."""

from kivy.uix.widget import Widget

from dealerassist.club import questions, summary
from dealerassist.club.entries import CountBox
from dealerassist.poker.money import figures
from dealerassist.ui.club.chop_page import ChopPage
from dealerassist.ui.club.parts import NO_TOURNAMENT, FormPage, amount_button, heading, line, side, side_by_side
from dealerassist.ui.club.plan_page import reviser
from dealerassist.ui.club.prices_page import PricesPage
from dealerassist.ui.kit.button import Button
from dealerassist.ui.kit.layout import Column, Panel
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.theme import DISPLAY, HEADING, LABEL, theme
from dealerassist.view.books.chop import can_chop


class PrizesPage(FormPage):
    title = "Prizes"

    def actions(self) -> list[Widget]:
        ui, books = self.ui, self.ui.books
        if books.tournament is None:
            return []
        return [
            Button("Prices and shares", lambda: ui.open(PricesPage(ui, ui.books.plan, reviser(ui))), width=250),
            Button("Agree a chop", lambda: ui.open(ChopPage(ui)), enabled=can_chop(books), width=220),
        ]

    def build(self) -> Widget:
        books, colours = self.ui.books, theme.colours
        if books.tournament is None:
            return Column(Text(NO_TOURNAMENT))
        pool = Panel(
            heading("Prize pool"), Text(figures(books.pool), DISPLAY, lines=1), aside(summary.sales_line(books))
        )
        if not books.pool:
            pool.add(Text("Set a buy-in under Prices and shares."))
        pool.add(
            *(line(ordinal(place), figures(prize), HEADING) for place, prize in enumerate(books.payouts, 1) if prize)
        )
        if books.chop:
            pool.add(Text("The last players have agreed a chop.", LABEL, colour=colours.accent))
        *sums, verdict = summary.cash_box(books)
        box = Panel(
            heading("Cash box"),
            *map(Text, sums),
            Text(verdict, LABEL, colour=colours.bad if books.cash_box.over else colours.text),
            amount_button(self.ui, "Counted in the box", books.counted, self._count, nothing="Not counted"),
            *(Text(each.text, colour=colours.bad) for each in questions.about_money(books)),
        )
        return side_by_side(side(pool), side(box))

    def _count(self, amount: int) -> None:
        self.ui.tell(self.ui.evening.book(CountBox(amount)))
        self.rebuild()
