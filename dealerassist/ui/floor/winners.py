"""Naming who takes a pot, for the floor's ruling or to mend an award."""

from collections.abc import Callable, Iterator

from kivy.uix.widget import Widget
from msgspec.structs import replace

from dealerassist.announce import results
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import FloorNeeded, Refusal
from dealerassist.table import rules
from dealerassist.table.entries import Award
from dealerassist.table.state import Table
from dealerassist.ui.context import Context
from dealerassist.ui.floor.menu import Menu, SeatPicks, heading
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.text import Text
from dealerassist.ui.theme import BODY, theme


class WinnersSheet(Menu):
    """Asks who takes the next pot on `table`, and says what that comes to. Several seats split it."""

    def __init__(
        self, ui: Context, title: str, table: Table, on_done: Callable[[Award], object], *, by_floor: bool = False
    ) -> None:
        self._table, self._on_done, self._by_floor = table, on_done, by_floor
        self._high: set[Seat] = set()
        self._low: set[Seat] = set()
        super().__init__(ui, title, self._parts, lasting=not by_floor, width=760)

    def _parts(self) -> Iterator[Widget]:
        hand = self._table.hand
        if hand is None:
            return
        halves = {"High half, or the whole pot": self._high, "Low half": self._low}
        for name, picked in halves.items() if hand.game.low else [("One seat, or several to split it", self._high)]:
            yield heading(name)
            yield SeatPicks(self._table, hand.players, picked, self._preview, gone=hand.players.keys() - set(hand.live))
        self._outcome = Text("", BODY, colour=theme.colours.accent, lines=2)
        self._award = Button("Award", self._finish, kind=Kind.PRIMARY)
        yield from (self._outcome, self._award)
        self._preview()

    def _entry(self) -> Award:
        award = Award(tuple(sorted(self._high)), tuple(sorted(self._low)), self._by_floor)
        try:
            rules.apply(self._table, award)
        except FloorNeeded:
            return replace(award, stands=True)
        return award

    def _preview(self) -> None:
        self._award.enabled, self._outcome.text = False, ""
        if not self._high:
            return
        try:
            award = self._entry()
            after = rules.apply(self._table, award)
        except Refusal as refusal:
            self._outcome.text = str(refusal)
            return
        if after.hand and self._table.hand:
            told = results.winners(after, after.hand, after.hand.payouts[len(self._table.hand.payouts) :])
            self._outcome.text = "By the floor's ruling. " * award.stands + " ".join(each.caption for each in told)
            self._award.enabled = True

    def _finish(self) -> None:
        self.close()
        self._on_done(self._entry())
