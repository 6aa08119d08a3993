"""What each tap on the table comes to, given what has been tapped towards the next entry."""

from enum import Enum, auto
from functools import partial

from msgspec.structs import replace

from dealerassist.poker import limits
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Action, Seat
from dealerassist.table import entries, ladder
from dealerassist.table.entries import Act
from dealerassist.view.floor.seat_menu import ask_count, seat_menu
from dealerassist.view.offers import Draft, Effect, toggled
from dealerassist.view.table import advice


class Armed(Enum):
    """A button that waits for a second tap."""

    RAISE = auto()
    POT = auto()
    ALL_IN = auto()
    SEAT_MENU = auto()
    LOW_HALF = auto()


class Taps(Draft, frozen=True):
    """Half an entry. Any effect but another `Taps` ends it."""

    armed: Armed | None = None
    amount: Chips | None = None
    typing: bool = False
    # Seats picked to raise, to draw, to show or to win, and those picked for the low half.
    picked: tuple[Seat, ...] = ()
    low: tuple[Seat, ...] = ()

    @property
    def who(self) -> Seat | None:
        """The one seat that has been picked."""
        return self.picked[0] if len(self.picked) == 1 else None

    def hint(self, hand: Hand | None) -> str:
        """What the next tap should be, if one is awaited."""
        amount, turn = "" if self.amount is None else figures(self.amount), hand and hand.to_act
        match self.armed:
            case Armed.SEAT_MENU:
                return "Tap a seat for its menu."
            case Armed.ALL_IN:
                again = f", or All in again for seat {turn}" if turn else ""
                return f"Tap the seat that is all in{amount and ' for '}{amount}{again}."
            case Armed.POT:
                return "Tap the seat that bets the pot."
            case Armed.LOW_HALF:
                return "Tap each seat that wins the low half, then Award."
            case Armed.RAISE if self.who:
                again = f"Tap seat {self.who} again to make it {amount}."
                return again if amount else f"Tap seat {self.who}'s total for this street."
            case Armed.RAISE if not amount:
                return f"Tap the seat that bets or raises, or the total for seat {turn}."
        if self.picked and hand and not hand.in_play:
            return advice.on_award(hand, self.picked, self.low)
        return f"Tap the seat that makes it {amount}." if amount else ""

    def arm(self, button: Armed) -> "Taps":
        amount = None if button is Armed.POT else self.amount
        picked = () if self.armed is Armed.RAISE else self.picked
        return replace(self, armed=None if self.armed is button else button, amount=amount, picked=picked)

    def with_amount(self, amount: Chips | None, *, typing: bool = False) -> "Taps":
        armed = None if self.armed in (Armed.POT, Armed.SEAT_MENU) else self.armed
        return replace(self, armed=armed, amount=amount, typing=typing)

    def rung(self, amount: Chips) -> Effect:
        """Amount then seat, or Raise, seat and amount. The seat on action need not be tapped."""
        if self.armed is Armed.RAISE:
            return Act(Action.RAISE, self.who, amount)
        return self.with_amount(None if amount == self.amount else amount)

    def pot(self, hand: Hand) -> Effect:
        if self.armed is Armed.RAISE:
            return Act(Action.RAISE, self.who, ladder.pot_bet(hand, self.who))
        return self.arm(Armed.POT)

    def wager(self, hand: Hand, options: limits.Options) -> Effect:
        if self.armed is Armed.POT:
            return self._act(hand, None)
        if self.amount is not None:
            return Act(Action.RAISE, self.who, self.amount)
        if options.min_raise_to and options.min_raise_to == options.max_raise_to:
            return Act(Action.RAISE, None, None if limits.by_whole_bets(hand) else options.min_raise_to)
        return self.arm(Armed.RAISE)

    def all_in(self, hand: Hand) -> Effect:
        """All in then a seat, or All in twice for the seat on action."""
        return self._act(hand, None) if self.armed is Armed.ALL_IN else self.arm(Armed.ALL_IN)

    def draw(self, count: int) -> Effect:
        return entries.Draw(count, self.who)

    def seat(self, hand: Hand | None, seat: Seat) -> Effect:
        if self.armed is Armed.SEAT_MENU or hand is None or seat not in hand.live:
            return partial(seat_menu, seat)
        is_raiser = self.armed is Armed.RAISE and self.amount is None and hand.players[seat].can_act
        if hand.phase is Phase.DRAWING or is_raiser:
            return replace(self, picked=() if seat in self.picked else (seat,))
        if self.armed is Armed.LOW_HALF:
            return replace(self, low=toggled(self.low, seat))
        if not hand.in_play:
            return replace(self, picked=toggled(self.picked, seat))
        if hand.players[seat].all_in:
            return partial(ask_count, seat)
        if hand.phase is Phase.OPENING and self == Taps():
            return entries.First(seat)
        return self._act(hand, seat)

    def _act(self, hand: Hand, seat: Seat | None) -> Act:
        if self.armed is Armed.ALL_IN:
            return Act(Action.ALL_IN, seat, self.amount)
        if self.armed is Armed.POT:
            return Act(Action.RAISE, seat, ladder.pot_bet(hand, seat))
        return Act(Action.CALL if self.amount is None else Action.RAISE, seat, self.amount)
