"""Finding a disputed hand."""

import shutil
from pathlib import Path

import pytest

from dealerassist.ui.club.history_page import HistoryPage

RELEASED = Path(__file__).parents[2] / "storage" / "format-2"
SEATS = {1: "Ana", 2: "Ben", 3: "Cy", 4: "Di Montgomery"}
HANDS = (
    "deal; 4 raise 150; 2 call; board Kd 8c 8h; bet 200; call; board 2s; check; check; board 3d; bet 600; call;"
    "show 2 Ks Qs; show 4 8d 9d; award; deal; fold; fold; fold;"
    "deal; raise 200; call; 4 fold; board 5c 6c 7c; bet 300; fold"
)


def listed(screen):
    return [each["item"].title.split(",")[0] for each in screen.ui.page.hands.data]


def test_stepping_through_a_hand_of_an_earlier_evening(started):
    screen = started()
    screen.play("deal; 4 raise 150; 2 call; board Kd 8c 8h; bet 200; fold")
    started().play("deal")
    screen.tap("Menu", "History")
    assert screen.sees("Being played.")
    screen.tap(screen.find(screen.ui.page._days.data[0]["item"].title, 1), "Hand 1", "Step on")
    assert screen.sees("Cy folds (assumed). Di raises to 150.")
    screen.tap("Result", "Step back")
    assert screen.sees("Ben bets 200.")
    screen.tap("In words")
    assert screen.sees("Ben wins")


@pytest.mark.parametrize("size", [(1280, 800), (800, 1280)])
def test_a_hand_is_found_by_player_and_by_size(started, size):
    started().play("deal")
    screen = started(seats=SEATS)
    screen.resize(*size)
    screen.play(HANDS)
    screen.tap("Menu", "History")
    assert listed(screen) == ["Hand 3", "Hand 2", "Hand 1"]
    assert screen.sees("Di Montgomery, Ben")
    assert screen.sees("Pot 1,925")
    screen.screenshot(f"history-{size[0]}")

    screen.tap("Order")
    assert listed(screen) == ["Hand 1", "Hand 3", "Hand 2"]
    screen.tap("Player", "Cy")
    assert listed(screen) == ["Hand 2"]
    screen.tap("Player")
    screen.screenshot(f"history-players-{size[0]}")
    screen.tap("Also hands")
    assert len(listed(screen)) == 3
    screen.tap("Pot", *"1000", "OK")
    assert listed(screen) == ["Hand 1"]

    screen.tap("Hand 1", "In words")
    assert {"Pre-flop", "Flop", "Turn", "River", "Showdown", "Ben shows K♠ Q♠."} <= set(screen.texts())
    screen.screenshot(f"history-words-{size[0]}")
    screen.tap("Close", "Back")
    assert listed(screen) == ["Hand 1"]


def test_the_desk_finds_the_hands_that_its_tables_stored_under_the_last_release(launch, tmp_path):
    shutil.copytree(RELEASED / "desk", tmp_path / "room")
    for table in "12":
        shutil.copytree(RELEASED / f"table-{table}", tmp_path / "room" / "tables" / table)
    (tmp_path / "room" / "tables" / "3").mkdir()
    (tmp_path / "room" / "tables" / "3" / "journal.sqlite").write_bytes(b"damaged" * 1_000)
    screen = launch(tmp_path / "room")
    screen.open(HistoryPage(screen.ui))
    assert set(listed(screen)) == {"Table 1", "Table 2"}
    assert screen.sees("table 3 cannot be read")
    screen.screenshot("history-desk")
    screen.tap("Table", "Table 2")
    assert set(listed(screen)) == {"Table 2"}
    screen.tap("Table", "All", "Player", "Ana")
    assert screen.sees("Ana, Cy")
    screen.tap("Table 1, hand 1", "In words")
    assert screen.sees("Cy is all in for 1,000.")
