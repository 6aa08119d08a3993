"""The pictures in the docs. To renew them: SCREENSHOTS=docs/pictures pytest tests/ui/test_pictures.py"""

from dealerassist.health import Light
from dealerassist.poker.money import to_chips
from dealerassist.table import entries

NAMES = ("Ana", "Ben", "Chloe", "Dev", "Ella", "Finn", "Grace", "Hemi", "Isla")


def test_the_table_and_the_showdown(launch):
    screen = launch(speaking=True)
    screen.tap("Seat 1", "Start")
    for seat, name in enumerate(NAMES, start=1):
        screen.ui.enter(entries.Rename(seat, name))
    screen.wait_for(lambda: screen.ui.voice.health.light is Light.READY)
    screen.play(
        "deal; fold; raise 150; fold; call; call; 1 call; 3 call; board Qs 8d 5h; check; bet 400; call; raise 1200"
    )
    screen.screenshot("table")
    assert screen.sees("Minimum raise to 2,000")

    screen.play("fold; all-in 1000; all-in 2600; fold; call; board Kc 6s; show 3 8h 8s; show 5 Kh Qh; show 8 Ac Qd")
    screen.screenshot("showdown")
    screen.tap("Confirm")
    assert screen.ui.table.hand.won == {5: to_chips(3200), 3: to_chips(4175)}
