"""What a cash table agrees on: straddles, bomb pots, and running it more than once."""

from functools import partial

from dealerassist.poker.money import figures
from dealerassist.poker.moves import Seat
from dealerassist.table import entries, rules
from dealerassist.table.entries import Bomb, Straddle
from dealerassist.view.forms import Menu, Offers
from dealerassist.view.offers import AskAmount, Kind, Offer, Scene

_RUNS = {2: "Run it twice", 3: "Run it three times"}
_BOARDS = {1: "One board", 2: "Two boards"}
_BIG_BLINDS = (1, 2, 3, 5)


def offers(scene: Scene) -> list[Offer]:
    table = scene.table
    if not table.cash:
        return []
    if scene.hand:
        # A whole board can only have been the first run.
        run = partial(entries.RunTwice, from_here=scene.hand.next_board is not None)
        return [scene.offer(f"run-{times}", label, run(times)) for times, label in _RUNS.items()]
    may_straddle = not table.bomb and any(scene.allows(Straddle(seat)) for seat in table.seats)
    return [
        Offer("straddle", "Straddle", _who_straddles if may_straddle else None),
        Offer("bomb", "Bomb pot", _bomb if table.terms.game.board_size else None, selected=bool(table.bomb)),
    ]


def straddles(scene: Scene, seat: Seat) -> list[Offer]:
    """Before the deal, or after it until somebody acts."""
    line = scene.line_of(Straddle(seat)) if scene.table.cash else None
    if line is None:
        return []
    hand = line.after.hand_in_progress or rules.apply(line.after, entries.Deal()).hand
    usual = hand.straddles.get(seat) if hand else None
    other = AskAmount(f"Seat {seat} straddles for", partial(Straddle, seat), usual)
    return [
        Offer(f"straddle-{seat}", "Straddle", line.entry, f"For {figures(usual)}" if usual else ""),
        Offer(f"straddle-{seat}-other", "Other straddle", other, "Any amount"),
    ]


def _who_straddles(scene: Scene) -> Menu:
    blocks = [Offers(straddles(scene, seat), f"Seat {seat}", 2) for seat in scene.table.seats]
    return Menu("straddle", "Who straddles the next hand?", blocks)


def _bomb(scene: Scene) -> Menu:
    blocks, antes = [], [scene.table.stakes.big_blind * times for times in _BIG_BLINDS]
    for boards, name in _BOARDS.items():
        offers = [Offer(f"bomb-{boards}-{ante}", figures(ante), Bomb(ante, boards), "each") for ante in antes if ante]
        other = AskAmount("Each player puts in", partial(Bomb, boards=boards))
        blocks.append(Offers([*offers, Offer(f"bomb-{boards}-other", "Other", other, "amount", Kind.QUIET)], name, 5))
    off = Offer("no-bomb", "Call it off", Bomb(0) if scene.table.bomb else None, kind=Kind.DANGER)
    return Menu("bomb", "A bomb pot for the next hand", [*blocks, Offers([off], columns=1)])
