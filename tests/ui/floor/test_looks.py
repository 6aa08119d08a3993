"""Every sheet at its fullest: ten seats, long names and seven-figure amounts. Set SCREENSHOTS to keep the pictures."""

import os

import pytest

from dealerassist.ui.kit.button import Tappable
from dealerassist.ui.theme import TARGET, scaled
from tests.ui.floor.looks import on_sheet

NAMES = "; ".join(f"name {seat} Maximiliana Featherstonehaugh-Cholmondeley {seat}" for seat in range(1, 11))
BETTING = "5 raise 1250000; 7 raise 2500000; call"
SHOWDOWN = "1 all-in; 2 all-in; 5 all-in; 7 call; round-done; board As 7d 2c 9h 4s; show 1 Kh Kd"
TOUR = {
    "": {
        "seat": ["Seat", "Seat 10"],
        "pushed": ["Seat", "Seat 1", "Chips pushed", "5,000", "5,000", "1,000", "500", "100", "25"],
        "early": ["Seat", "Seat 10", "Out of turn"],
        "trouble": ["Something went wrong"],
        "exposed": ["Something went wrong", "Card exposed"],
        "procedure": ["Something went wrong", "Card exposed", "Seat 10"],
    },
    BETTING: {
        "editor": ["Earlier", "Seat 7 raises"],
        "too-late": ["Something went wrong", "Misdeal"],
        "skipped": ["Something went wrong", "Skipped player", "Seat 6"],
        "out": ["Seat 3", "Out"],
        "catch-up": ["Something went wrong", "Catch up", "Seat 5", "Seat 7"],
        "picker": ["Board"],
        "hold": ["Something went wrong", "Hold"],
        "winners": ["Something went wrong", "Hold", "Award or split", "Seat 5", "Seat 7"],
        "helper": ["Something went wrong", "All-in helper", "1", "000", "000", "Seat 5", "Covers", "All in"],
        "clock": ["Seat", "Seat 9", "Call the clock"],
    },
    SHOWDOWN: {
        "cards": ["Earlier", "Board A"],
        "steps": ["Something went wrong", "Making the pots"],
        "hold-showdown": ["Something went wrong", "Hold"],
    },
}


@pytest.mark.parametrize("size", [(1024, 600), (768, 1024)])
def test_every_sheet_fits_without_scrolling_and_has_full_sized_targets(screen, deal, size):
    screen.resize(*size)
    deal([3_000_000 + 500_000 * seat for seat in range(10)], NAMES, blinds="50000 100000")
    for commands, sheets in TOUR.items():
        if commands:
            screen.play(commands)
        for name, taps in sheets.items():
            screen.tap(*taps)
            if "SCREENSHOTS" in os.environ:
                screen.screenshot(f"{name}-{size[0]}")
            if sheet := screen.ui.stage.sheet:
                assert sheet.body.height <= sheet.body.parent.height + 1, name
                assert min(min(target.size) for target in on_sheet(screen, Tappable)) >= scaled(TARGET) - 1, name
            screen.ui.stage.close_sheet()
            screen.ui.home()
