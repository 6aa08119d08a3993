"""A deal between the last players. The app offers figures, and records what they agree."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.club import prizes
from dealerassist.club.plan import Prices
from dealerassist.club.results import name_of
from dealerassist.poker.money import Chips, figures
from dealerassist.ui.club.parts import SIDE, FormPage, amount_button, side, side_by_side
from dealerassist.ui.context import Context
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.layout import Row
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.theme import BODY, LABEL, theme

Method = Callable[[Sequence[Chips], Sequence[Chips], Chips], Sequence[Chips]]


class ChopPage(FormPage):
    title = "Agree a chop"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        night, books, table = ui.organiser.night, ui.organiser.results(), ui.table
        self._prizes = books.payouts[: len(books.still_in)]
        self._note = (night.tournament.prices if night.tournament else Prices()).smallest_note
        counted = {sitter.account: sitter.stack for sitter in table.seats.values()}
        self._stacks = {number: counted.get(number) or 0 for number in books.still_in}
        evenly = dict(
            zip(books.still_in, prizes.chop_evenly(self._prizes, list(self._stacks), self._note), strict=True)
        )
        self._amounts = night.chop if night.chop.keys() == evenly.keys() else evenly

    def build(self) -> Widget:
        left = sum(self._prizes)
        spare, counted = left - sum(self._amounts.values()), all(self._stacks.values())
        gap = f"{figures(abs(spare))} {'is not yet given out' if spare > 0 else 'too much is given out'}."
        tools = side(
            Text(gap, LABEL, colour=theme.colours.bad) if spare else Text(f"{figures(left)} is left to share.", LABEL),
            Button("Evenly", partial(self._share, prizes.chop_evenly)),
            Row(
                Button("By chips", partial(self._share, prizes.chop_by_chips), enabled=counted),
                Button("By ICM", partial(self._share, prizes.chop_by_icm), enabled=counted),
            ),
            aside(
                "These two need every stack. ICM gives each stack its chance of each prize. Any prize can be typed.",
                BODY,
            ),
            Button("Everyone agrees", partial(self._record, self._amounts), kind=Kind.PRIMARY, enabled=not spare),
            Button("Cancel the chop", partial(self._record, {}), enabled=bool(self.ui.organiser.night.chop)),
            width=SIDE,
        )
        return side_by_side(side(*map(self._player, self._stacks)), tools)

    def _player(self, number: int) -> Widget:
        def set_stack(stack: Chips) -> None:
            self._stacks[number] = stack
            self.rebuild()

        def set_prize(prize: Chips) -> None:
            self._amounts = self._amounts | {number: prize}
            self.rebuild()

        return Row(
            Text(name_of(self.ui.table.accounts[number]), LABEL, lines=2),
            amount_button(self.ui, "Stack", self._stacks[number], set_stack, nothing="Not counted"),
            amount_button(self.ui, "Prize", self._amounts[number], set_prize),
        )

    def _share(self, method: Method) -> None:
        self._amounts = dict(
            zip(self._stacks, method(self._prizes, list(self._stacks.values()), self._note), strict=True)
        )
        self.rebuild()

    def _record(self, amounts: dict[int, Chips]) -> None:
        self.ui.organiser.keeper.change(chop=amounts)
        self.ui.back()
