"""Whatever is tapped, the table stays up and there is a way on to the next hand."""

import os
import random

import pytest

from dealerassist.poker.games import GAMES
from dealerassist.table import entries
from dealerassist.ui.kit.button import Tappable
from dealerassist.ui.kit.offers import OfferButton

TAPS = int(os.environ.get("STRAY_TAPS", 80))
GAMES_TRIED = GAMES if "STRAY_TAPS" in os.environ else ("omaha8", "stud", "badugi")


@pytest.mark.parametrize("game", GAMES_TRIED)
def test_stray_taps_and_keys(screen, game):
    chance = random.Random(game)
    seats = "sit 1 900; sit 2; sit 4 2500; sit 5; sit 7 150"
    screen.play(f"game {game}; limit {chance.choice(['no', 'pot', 'fixed'])}; blinds 100 200; {seats}; deal")
    for _ in range(TAPS):
        screen.ui.home()
        if chance.random() < 0.15:
            screen.press(chance.choice([*"0123456789+-*/.bpé", "enter", "backspace", "escape", "tab"]))
            continue
        sheet = screen.ui.stage.sheet
        targets = [each for each in (sheet or screen.ui.page).walk(restrict=True) if isinstance(each, Tappable)]
        targets = [each for each in targets if each.enabled and each.label not in ("Menu", "Set up")]
        target = chance.choices(targets, [3 if isinstance(each, OfferButton) else 1 for each in targets])[0]
        screen.touch(*target.to_window(*target.center))
    assert screen.ui.table.hand.moves or screen.ui.table.hand_number > 1 or screen.ui.evening.ledger.current.undone
    for seat in (9, 10):
        screen.ui.do(entries.Sit(seat))
    screen.ui.do(entries.SetGame("holdem"))
    assert screen.ui.do(entries.Deal(abandon=True)).error is None
