import pytest

from dealerassist.club.structure import Break, Level
from dealerassist.commands.controls import Repeat
from dealerassist.poker.games import Limit
from dealerassist.table.mixes import Change, Variant
from dealerassist.ui.kit import Scroll


@pytest.mark.parametrize("size", [(768, 1024), (800, 1280), (1024, 600)])
def test_the_set_up_needs_no_scrolling_on_any_screen(launch, size):
    screen = launch()
    screen.resize(*size)
    screen.screenshot(f"set-up-{size[0]}")
    assert {"Listening", "Devices", "Dealer's chair", "Start"} <= set(screen.labels())
    assert not [view for view in screen.widgets(Scroll) if view.do_scroll_y]


def test_the_first_hand_is_two_taps_from_a_first_launch(launch):
    screen = launch()
    screen.tap("Start", "Deal")
    assert screen.sees("Blinds 25 and 50.")
    assert len(screen.ui.table.hand.players) == 9


def test_undo_names_what_it_takes_back_and_never_the_start(launch):
    screen = launch()
    screen.tap("Seat 9", "Start", "Undo")
    assert len(screen.ui.table.seats) == 9
    screen.tap("Deal", "150", "Seat 4")
    places = [tuple(screen.find(label).pos) for label in ("Undo", "Fold", "Round done")]
    assert "150" in screen.find("Undo").note
    assert "Redo" not in screen.labels()
    screen.tap("Undo")
    assert [tuple(screen.find(label).pos) for label in ("Undo", "Fold", "Round done")] == places
    screen.tap("Redo")
    assert (screen.ui.table.hand.round.level, "Redo" in screen.labels()) == (15_000, False)


def test_tonights_blinds_have_the_evenings_undo_and_redo(started):
    screen = started()
    screen.tap("Clock", "Edit blinds", "More length", "Undo")
    assert screen.ui.state.plan.structure.levels[0].minutes == 20
    screen.tap("Redo")
    assert screen.sees("25 min")


@pytest.mark.parametrize(("minutes", "title"), [(12, "Welcome back"), (7 * 24 * 60, "Set up the evening")])
def test_only_a_recent_evening_is_carried_on(started, launch, clock, minutes, title):
    started().play("deal")
    clock.passes(minutes)
    assert launch().ui.page.title == title


def test_last_times_choices_come_back(launch, clock):
    screen = launch()
    screen.tap("Deep stack", *["Less players"] * 6, "Names and seats", "Seat 2", "Type a name")
    screen.press("Tāne", "enter")
    screen.tap("Tāne", "Said as")
    screen.press("Tah-neh", "enter")
    screen.tap("Close", "Back", "The dealer enters", "Bets and stacks", "Start")

    clock.passes(7 * 24 * 60)
    screen = launch()
    screen.tap("Same as last time", "Seat 2", "Start")
    screen.tap("Deal")
    assert screen.ui.table.stack(2) == 3_000_000
    assert (screen.ui.caption.split(". ")[-1], screen.ui.evening.do(Repeat()).speech[0].spoken) == (
        "Tāne to act.",
        "Tah-neh to act.",
    )


def test_two_players_cannot_share_a_name_and_the_draw_loses_nobody(launch):
    screen = launch()
    screen.tap("Names and seats")
    for seat, name in ((1, "Jo"), (2, "jo"), (3, "Al")):
        screen.tap(f"Seat {seat}", "Type a name")
        screen.press(name, "enter")
        assert screen.sees("is playing too") == (name == "jo")
    screen.tap("Seat 5", "Empty seat", "Draw for seats", "Back", "Start")
    seats = screen.ui.table.seats
    assert (5 in seats, sorted(each.name for each in seats.values())) == (False, [""] * 6 + ["Al", "Jo"])


def test_a_cash_game_in_cents(launch):
    screen = launch()
    screen.tap("Cash game", "Blinds", "Small blind", *".25", "OK", "Buy-in", *"20", "OK", "Back", "Start", "Deal")
    table = screen.ui.table
    assert (
        table.stakes.small_blind,
        table.stakes.big_blind,
        table.chip,
        screen.ui.books.cash_accounts["Seat 1"].bought,
    ) == (
        25,
        50,
        25,
        2_000,
    )


def test_a_mix_that_cannot_seat_everyone_is_refused_before_it_starts(launch):
    screen = launch()
    screen.tap("Game", "HORSE", "Level", "Back", "Start")
    assert screen.sees("Razz has cards for 8 players at most, and there are 9.")
    screen.ui.stage.notice.close()
    screen.tap("Less players", "Start")
    assert (screen.ui.table.mix.title, screen.ui.table.mix.change) == ("HORSE", Change.LEVEL)


def test_the_game_changes_from_the_next_hand(started):
    screen = started()
    screen.tap("Deal", "Menu", "Game", "Omaha", "Our own mix", "Short deck", "Pot-limit", "Back", "Back")
    assert screen.ui.table.hand.game.name == "holdem"
    assert screen.ui.table.mix.variants == (Variant("omaha", Limit.POT), Variant("shortdeck", Limit.POT))
    screen.tap("Round done", "Deal")
    assert screen.sees("The game is Pot-limit Omaha.")


def test_editing_generating_and_undoing_blinds(launch):
    screen = launch()
    screen.tap("Blinds", "Level 1", "Ante", *"50", "OK", "More minutes", "Big blind", "0", "OK")
    assert screen.sees("The big blind must be more than nothing.")
    screen.ui.stage.notice.close()
    screen.tap("Break after", "Level 2", "Remove", "Work them out", "Replace the blinds", "Undo", "Back", "Start")
    assert screen.ui.state.plan.structure.periods[:3] == (
        Level(2_500, 5_000, 5_000, 25),
        Break(),
        Level(10_000, 20_000),
    )


def test_chips_prices_and_shares(launch):
    screen = launch()
    screen.tap("Chips", "25", "5", "OK", "Back", "Stack and prizes", "Buy-in", *"60", "OK", "Prize limit", "500")
    screen.tap("Shares", "Type your own")
    screen.press("70% 30%", "enter")
    screen.tap("Back", "Start")
    assert screen.ui.table.chip == 500
    assert screen.ui.books.payouts == (37_800, 16_200)
    assert screen.sees("The prizes come to 540, which is over the limit of 500.")


def test_a_new_evening_asks_before_ending_the_last(started):
    screen = started()
    screen.tap("Deal", "Menu", "New evening", "Start", "Cancel")
    assert screen.ui.table.hand_number == 1
    screen.tap("Start", "Start anew")
    assert [evening.hands for evening in screen.ui.evening.journal.evenings()] == [0, 1]


def test_a_changed_preset_can_be_reset(launch):
    screen = launch()
    screen.tap("Cash game", "Less players")
    assert "Reset" not in screen.labels()
    screen.tap("Blinds", "Big blind", "5", "OK", "Back", "Start", "Menu", "New evening", "Cash game")
    assert screen.sees("Blinds 1 / 5")
    screen.tap("Reset", "Reset it")
    assert screen.sees("Blinds 1 / 2")
    assert screen.sees("8 players")
    assert not screen.ui.books.club.plans


def test_a_double_tap_on_the_clock_does_not_press_what_opens_under_it(started):
    screen = started()
    screen.tap("Clock")
    button = screen.find("Switch to cash")
    place = button.to_window(*button.center)
    screen.tap("Back")
    screen.touch(*place)
    screen.touch(*place, after=0.25)
    assert not screen.sees("Start the cash game")
    screen.touch(*place, after=0.3)
    assert screen.sees("Start the cash game")


def test_the_set_up_outlasts_closing_before_start(launch):
    launch().tap("Deep stack", "Less players", "Seat 3")
    screen = launch()
    screen.tap("Start", "Deal")
    assert (screen.ui.state.plan.title, len(screen.ui.table.seats), screen.ui.table.hand.button) == (
        "Deep stack",
        8,
        3,
    )


def test_a_cash_night(started):
    screen = started(chairs=4)
    screen.play("out 4 by 1; out 3 by 1; deal; round-done; deal; round-done")
    screen.tap("Menu", "Summary", "Switch to cash", "Seat 3: Cy", *"40", "OK", "Seat 4: Di", "Not playing")
    screen.tap("Start the cash game")
    assert {name: each.bought // 100 for name, each in screen.ui.books.cash_accounts.items()} == {
        "Ana": 100,
        "Ben": 100,
        "Cy": 40,
    }
    screen.play("stack 2 130; stack 3 0")
    screen.tap("Rebuy", *"25", "OK", "Menu", "Players", "Seat 2: Ben", "Buy-in", *"80", "OK")
    assert (screen.ui.table.stack(2), screen.ui.books.cash_accounts["Ben"].bought) == (13_000, 8_000)
    screen.tap("Back", "Summary", "Cash everyone out", *"200", "OK", *"45", "OK", "0", "OK")
    assert screen.sees("Cy pays 65 to Ana.")
    assert screen.sees("Ben pays 35 to Ana.")
