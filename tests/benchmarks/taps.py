"""What a hand costs in taps, from Deal to the award: `python -m tests.benchmarks.taps [HANDS]`.

Recorded no-limit hold'em hands are dealt again at a club's blinds, with each bet rounded as chips are: to the small
blind, and to two figures. The dealer finds each amount by the fewest taps that the screen allows, and names the winner.
"""

import random
import re
import sys
from itertools import cycle, islice
from pathlib import Path

from dealerassist.formats.phh import reading
from dealerassist.poker import limits
from dealerassist.poker.money import UNIT, figures
from dealerassist.poker.moves import Action
from dealerassist.table.entries import Act
from dealerassist.view.table.screen import table_view
from dealerassist.view.table.taps import Armed, Taps
from tests.view.tapper import Tapper

HANDS = Path(__file__).parents[3] / "shared" / "hands"
SMALL_BLINDS = 25, 50, 100, 200, 500, 1000
WAYS = "the seats", "the big buttons"


def recorded(folder):
    """How many played, and each action as a seat, its verb and its size in big blinds."""
    for path in sorted((HANDS / folder).rglob("*.phh*")):
        for fields in map(reading.parse, reading.hands_in(path)):
            blinds = fields["blinds_or_straddles"]
            if fields["variant"] == "NT" and blinds[2:] and blinds[1] and not any(blinds[2:]):
                acts = (re.match(r"p(\d+) (f|cc|cbr) ?([\d.]*)", each) for each in fields["actions"])
                yield len(blinds), [(int(it[1]), it[2], float(it[3] or 0) / float(blinds[1])) for it in acts if it]


def in_chips(size, small_blind):
    rounded = round(float(f"{size * 2 * small_blind:.2g}") / small_blind) * small_blind
    return rounded * UNIT


def taps_to_raise(screen, seat, total, way):
    def is_offered(taps):
        return f"amount-{total}" in table_view(screen.scene, taps).offers

    if is_offered(Taps()):
        return 2
    # Other, the figures with a key for the noughts, and then the seat or Raise.
    typed = 2 + len(re.findall("000|00|.", figures(total).replace(",", "")))
    is_passing_over = way == "the seats" and seat != screen.table.hand.to_act
    return 2 + is_passing_over if is_offered(Taps(Armed.RAISE)) else typed


def taps_for(players, actions, small_blind, way):
    seats = "; ".join(f"sit {seat}" for seat in range(1, players + 1))
    screen = Tapper().play(f"blinds {small_blind} {2 * small_blind}; {seats}; button {players}; deal")
    taps, truth = 1, screen.evening.ledger.table.hand
    shadow = Tapper().play(f"blinds {small_blind} {2 * small_blind}; {seats}; button {players}; deal")
    for seat, verb, size in actions:
        if not truth.in_play or truth.to_act != seat:
            return None
        options = limits.options(truth)
        total = max(in_chips(size, small_blind), options.min_raise_to) if verb == "cbr" else None
        act = Act({"f": Action.FOLD, "cc": Action.CALL, "cbr": Action.RAISE}[verb], seat, total)
        if way == "the big buttons" or total or (verb == "cc" and options.to_call):
            taps += taps_to_raise(screen, seat, total, way) if total else 1
            assert screen.take(act), screen.notes
        shadow.take(act)
        truth, shown = shadow.table.hand, screen.table.hand
        if shown.in_play and (truth.street > shown.street or not truth.in_play):
            taps += 1
            screen.play("round-done")
    return None if truth.in_play else taps + 2 * (not truth.over)


def main(count=400):
    for folder in ("handhq", "pluribus"):
        hands = list(recorded(folder))
        random.Random(0).shuffle(hands)
        for way in WAYS:
            costs = (taps_for(*hand, blind, way) for hand, blind in zip(hands, cycle(SMALL_BLINDS)))
            costs = list(islice(filter(None, costs), count))
            print(f"{folder}, by {way}: {sum(costs) / len(costs):.2f} taps a hand, over {len(costs)} hands", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
