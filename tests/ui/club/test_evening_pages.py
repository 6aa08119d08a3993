import pytest
from msgspec.structs import fields

from dealerassist.club.plan import Prices
from dealerassist.poker.stakes import HouseRules
from dealerassist.ui.theme import LIGHT, theme
from dealerassist.view.plan.rules import TOPICS
from tests.club.names import AWKWARD
from tests.wine import needs_speech


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The folder in which the file chooser opens."""
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    return tmp_path


def letters(text):
    """The voice drops signs that an engine might obey."""
    return "".join(filter(str.isalnum, text))


def test_the_clocks_controls(started, clock):
    screen = started()
    screen.tap("Clock", "Start the clock")
    clock.passes(5)
    screen.ui.tick()
    screen.tap("Pause", "A minute more")
    clock.passes(30)
    screen.wait_for("Level 1, paused")
    screen.wait_for("16:00")
    screen.tap("Next level", "Next level")
    screen.wait_for("Level 3")
    screen.tap("Level back", "Back", "Deal")
    assert screen.sees("Blinds 50 and 100.")
    screen.wait_for("Paused  20:00")


def test_following_the_rooms_clock_takes_one_tap_a_level(started, clock):
    screen = started()
    screen.tap("Deal", "Round done", "Clock", "Room's clock", "Back")
    clock.passes(300)
    screen.tap(*["Next level"] * 4, "Deal")
    assert screen.sees("Blinds 200 and 400.")


def test_resuming_a_hand(started, launch, clock):
    screen = started()
    screen.play("deal; raise 150")
    hand = screen.ui.table.hand
    clock.passes(3)
    screen = launch()
    screen.tap("Resume this hand")
    assert (screen.ui.table.hand, screen.ui.evening.desk.keeper.clock.running) == (hand, True)
    assert screen.sees("Level 1  17:00")


def test_every_house_rule_has_a_switch_that_outlasts_the_evening(started):
    assert sorted(name for rules in TOPICS.values() for name in rules) == sorted(f.name for f in fields(HouseRules))
    screen = started()
    screen.tap("Menu", "House rules", "Say the amount of an all-in", "Limit games", "Less raises")
    assert started().ui.table.house == HouseRules(count_all_ins=True, raise_cap=3)
    screen.tap("Standard rules", "Use them")
    assert screen.ui.table.house == HouseRules()


def test_the_display_follows_its_settings(screen):
    screen.tap("Menu", "Display", "Light", "Four-colour deck", "Left-handed")
    assert (theme.colours, theme.four_colour, theme.left_handed) == (LIGHT, True, True)


def test_a_chop_must_add_up(started):
    screen = started(seats={1: "Ana", 2: "Ben"}, prices=Prices(buy_in=5_000, shares=(70, 30)), track_stacks=True)
    screen.play("stack 1 7500; stack 2 2500")
    screen.tap("Menu", "Prizes", "Agree a chop", "By ICM")
    assert {"60", "40"} <= set(screen.texts())
    screen.tap("Prize", *"65", "OK")
    assert screen.sees("5 too much is given out.")
    assert "Everyone agrees" not in screen.labels()
    screen.tap(screen.find("Prize", 1), *"35", "OK", "Everyone agrees")
    assert [each.prize for each in screen.ui.books.standings.values()] == [6_500, 3_500]


@needs_speech
def test_awkward_names_are_shown_spoken_and_saved_as_typed(launch, home):
    screen = launch(speaking=True)
    screen.tap("Less players", "Names and seats")
    for seat, name in enumerate(AWKWARD, 1):
        screen.tap(f"Seat {seat}", "Type a name")
        screen.press(name, "enter")
    screen.tap("Back", "Seat 6", "Start", "Deal")
    for name in AWKWARD:
        assert name[:40] in screen.ui.caption
        screen.wait_for(lambda name=name: letters(name[:40]) in letters("".join(screen.ui.voice.played)))
        screen.tap("Call" if "Call" in screen.labels() else "Check")

    screen.tap("Menu", "Summary")
    assert set(AWKWARD) <= set(screen.texts())
    screen.tap("Export", "Summary, as text", "Save here")
    (saved,) = home.glob("poker-*-summary.txt")
    assert all(name in saved.read_text(encoding="utf-8") for name in AWKWARD)


def test_backing_up_and_restoring(started, launch, home):
    screen = started()
    screen.tap("Deal", "Menu", "Back up", "Back up now", "Save here")
    screen.wait_for("Backed up to")
    screen.ui.stage.notice.close()
    screen.play("round-done; deal; round-done; deal")
    screen.tap("Menu", "Back up", "Choose a backup", "dealerassist-backup", "Restore")
    assert screen.sees("Hand 1 was being played.")
    screen.ui.stage.notice.close()
    screen.press("enter", "f")
    assert len(screen.ui.table.hand.live) == 3
    screen.tap("Menu", "Back up", "Bring back", "Restore")
    assert screen.sees("Hand 3 was being played.")
