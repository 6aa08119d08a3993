"""Calling the clock (TDA 31). It runs beside the table, and any action ends it."""

import math
from typing import NamedTuple

from dealerassist.announce import rulebook
from dealerassist.announce.sentences import Sentence
from dealerassist.poker.moves import Action, Seat
from dealerassist.table import entries
from dealerassist.table.state import Table
from dealerassist.view.offers import Destination, Effect, Go, Kind, Offer, Scene, Speak

SECONDS, COUNTED = 30, 5


class CountdownView(NamedTuple):
    figure: str
    words: str
    # The last seconds are counted aloud.
    spoken: Sentence | None
    offers: tuple[Offer, ...] = ()


def call_the_clock(scene: Scene, seat: Seat) -> Effect:
    """In Standby there is no turn to enter, but the count is still worth having."""
    call = entries.CallClock(seat)
    told = call if scene.allows(call) else Speak(rulebook.clock_called(scene.table, seat))
    return told, Go(Destination.COUNTDOWN, (seat,))


def countdown(scene: Scene, seat: Seat, called_at: Table, elapsed: float) -> CountdownView | None:
    """At zero it waits for a tap. The dealer enters an action after it is made, and a dead heat favours the player."""
    if _turn(scene.table) != _turn(called_at):
        return None
    left = max(0, math.ceil(SECONDS - elapsed))
    spoken = rulebook.count(left) if left <= COUNTED else None
    view = CountdownView(str(left or "Time"), f"The clock is on seat {seat}", spoken)
    if left or not (line := scene.line_of(entries.TimeUp(seat))):
        return view
    ruling = "Hand is dead" if line.moves[0].action is Action.FOLD else "Hand is checked"
    offers = Offer("in-time", "Acted in time", ()), Offer("time-up", ruling, line.entry, kind=Kind.DANGER)
    return view._replace(offers=offers)


def _turn(table: Table) -> object:
    hand = table.hand
    return hand and (table.hand_number, hand.phase, hand.to_act, len(hand.moves), hand.board)
