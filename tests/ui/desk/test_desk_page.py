"""The desk's screen by touch. Its tables are in this process, and their messages are handed across."""

import pytest

from dealerassist.evening.reply import DESK
from dealerassist.ui.club.desk_page import DeskPage, TableTile
from dealerassist.ui.kit.button import Button
from tests.club.fake_time import FakeTime
from tests.club.room import Tablet

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus")


@pytest.fixture
def desk(launch):
    """Seven players at 20 each, drawn over two tables of four."""
    screen = launch()
    screen.tap("Several tables", "This is the desk")
    for command in ("buy-in 20", "seats 4", f"enter {' '.join(NAMES)}", "draw-seats"):
        screen.ui.tell(screen.ui.evening.run(command, DESK))
    return screen


def at_table(screen, number):
    return [each.name for each in screen.ui.books.tables[number].values()]


def knock_out(screen, table):
    screen.tap(f"Table {table}", at_table(screen, table)[0], "Out", "Out")


def test_a_night_kept_by_hand_from_sign_in_to_payouts(launch, tmp_path, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (tmp_path / "members.csv").write_text("\n".join(("Name", *NAMES[:6], "Zoe")))
    desk = launch()
    desk.tap("Several tables", "This is the desk", "Sign in", "Load the club's list", "members.csv", "Add 7 members")
    desk.tap("Stack and prizes", "Buy-in", *"20", "OK", "Back", *["Less seats"] * 5, *NAMES[:6], "Type a name")
    desk.press("Gus", "enter")
    assert desk.sees("Taken so far: 140.")
    desk.tap("Back", "Draw seats", "Close")
    assert {tile.card.title for tile in desk.widgets(TableTile)} == {"Table 1: 4 in", "Table 2: 3 in"}
    assert desk.sees("Kept by hand")
    desk.tap("Start")
    knock_out(desk, 2)
    assert desk.sees("One player should move from table 1 to table 2.")
    due = at_table(desk, 1)[2]
    desk.tap("Balance", due)
    assert desk.sees(f"{due} goes from table 1 to table 2")
    knock_out(desk, 1)
    knock_out(desk, 2)
    desk.tap("Draw the final table")
    assert desk.sees("has the button")

    desk = launch()
    assert (type(desk.ui.page), desk.ui.evening.desk.keeper.clock.running) == (DeskPage, True)
    for _ in range(3):
        knock_out(desk, 1)
    assert desk.sees("wins the tournament, and 91.")
    desk.tap("Menu", "Summary", "Finish the books", "Reopen the books", "Back", "Back", "Undo")
    assert desk.ui.books.finished
    desk.tap("Menu", "New evening", "A new tournament", "Start anew", "Sign in", "Find")
    desk.press("zo", "enter")
    desk.tap("Zoe")
    assert (desk.ui.books.pool, desk.ui.books.plan.chairs) == (2_000, 4)


def test_two_players_swap_seats(desk):
    one, other = at_table(desk, 1)[0], at_table(desk, 2)[0]
    desk.tap("Table 1", one, "Change seat", "To table 2")
    desk.screenshot("swap")
    desk.tap(next(each for each in desk.widgets(Button) if each.note == f"Swap with {other}"))
    assert (at_table(desk, 1)[0], at_table(desk, 2)[0]) == (other, one)


def test_a_dealers_seat_is_locked_and_a_player_is_moved(desk):
    dealer, other, *_ = at_table(desk, 1)
    desk.tap("Table 1", dealer, "Lock seat", "Table 1", other, "Change seat")
    desk.tap("To table 2", "Seat 4")
    assert other in at_table(desk, 2)
    desk.tap("Draw seats", "Draw again")
    assert at_table(desk, 1)[0] == dealer
    assert desk.sees(f"{dealer} (dealer)")
    assert desk.sees("Who goes where")
    assert desk.ui.stage.sheet is None
    desk.screenshot("who-goes-where")
    desk.tap("Close")
    assert not desk.sees("Who goes where")


def test_a_rebuy_entered_twice_is_asked_about(desk):
    tablet = Tablet(1, FakeTime())
    tablet.join(desk.ui)
    desk.tap("Table 1", at_table(desk, 1)[0], "Rebuy")
    desk.ui.tell(desk.ui.evening.hear_room(tablet("rebuy 1").told()))
    assert desk.sees("Out of reach")
    desk.tap("Two sales")
    assert desk.ui.books.pool == 18_000


def test_leaving_the_room_goes_back_to_the_set_up(desk):
    desk.tap("Menu", "New evening", "Leave the room", "Leave it", "Start", "Deal")
    assert len(desk.ui.table.hand.players) == 9
