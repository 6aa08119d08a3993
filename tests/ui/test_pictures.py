"""The app's pictures in the manual. To renew them all: SCREENSHOTS=docs/pictures ./run test -m picture"""

import os
import random
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from dealerassist.evening.reply import DESK
from dealerassist.health import Light
from dealerassist.poker.money import to_chips
from dealerassist.table import entries
from dealerassist.ui import window
from dealerassist.view.tablets import Arrival, Screen
from tests.club.fake_time import FakeTime
from tests.club.room import Tablet
from tests.web.test_laptop import start  # noqa: F401
from tests.wine import needs_speech

pytestmark = pytest.mark.picture
only_for_the_manual = pytest.mark.skipif("SCREENSHOTS" not in os.environ, reason="It only makes the manual's pictures.")

NAMES = ("Ana", "Ben", "Chloe", "Dev", "Ella", "Finn", "Grace", "Hemi", "Isla")
OTHERS = "Jo Kiri Liam Mere Noah Olive Pita Quinn Rua Sam Tāne Uma Vic Wiremu Xia Yan Zoe Arlo"
MEMBERS = (*NAMES, *OTHERS.split())
# Each run of taps, and the seconds for which its result stays up.
FILM = {
    ("Deal",): 1.6,
    ("150", "Seat 5"): 2.0,
    ("Seat 8", "Seat 3"): 1.6,
    ("Board", "Q♠", "8♦", "5♥"): 1.4,
    ("400", "Seat 5"): 1.8,
    ("Seat 8", "Round done", "Round done", "Round done"): 1.4,
    ("Show", "K♥", "Q♥", "A♣", "Q♦", "K♣", "6♠"): 2.4,
    ("Confirm",): 3.5,
}
FILM_SIZE = 800, 500


@pytest.fixture
def club(launch):
    screen = launch(speaking=True)
    screen.tap("Seat 1", "Start")
    for seat, name in enumerate(NAMES, start=1):
        screen.ui.do(entries.Rename(seat, name))
    screen.wait_for(lambda: screen.ui.voice.health.light is Light.READY)
    screen.ui.stage.present(screen.ui.page)
    return screen


def keep(screen, name):
    path = screen.screenshot(name)
    if "SCREENSHOTS" in os.environ:
        Image.open(path).save(path, optimize=True)


@needs_speech
def test_the_table_and_the_showdown(club):
    club.play("deal; fold; raise 150; fold; call; call; 1 call; 3 call; board Qs 8d 5h")
    club.play("check; bet 400; call; raise 1200")
    keep(club, "table")
    assert club.sees("Minimum raise to 2,000")
    club.play("fold; all-in 1000; all-in 2600; fold; call; board Kc 6s")
    club.tap("Show all", "K♥")
    keep(club, "cards")
    club.cards("Qh  Ac Qd  8h 8s")
    keep(club, "showdown")
    club.tap("Confirm")
    assert club.ui.table.hand.won == {5: to_chips(3200), 3: to_chips(4175)}


@needs_speech
def test_a_bomb_pot_upright(launch):
    screen = launch(speaking=True)
    screen.tap("Cash game", "Seat 1", "Start")
    for seat in screen.ui.table.seats:
        screen.ui.do(entries.Rename(seat, NAMES[seat - 1]))
    screen.wait_for(lambda: screen.ui.voice.health.light is Light.READY)
    screen.resize(800, 1280)
    screen.play("bomb 5 double; deal; board As 7d 2c; board2 Kd Jc 9h; check; bet 12; call")
    keep(screen, "upright")
    assert {"A♠", "K♦"} <= set(screen.texts())


@only_for_the_manual
def test_the_set_up(launch):
    screen = launch(speaking=True)
    screen.wait_for(lambda: screen.ui.voice.health.light is Light.READY)
    screen.tap("Seat 1")
    keep(screen, "set-up")


@only_for_the_manual
def test_a_night_of_three_tables(start, tmp_path, monkeypatch):  # noqa: F811
    screen = start()
    ui = screen.ui

    def typed(*commands):
        for command in commands:
            assert ui.tell(ui.evening.run(command, DESK)).error is None

    screen.tap("Several tables", "3 tables")
    arrivals = enumerate((Arrival.HERE, Arrival.AT_THE_WARNING, Arrival.NOT_YET), start=1)
    ui.room.screens = {n: Screen((f"https://192.168.1.5:{8445 + n}/{'7' * 32}/",), each) for n, each in arrivals}
    screen.wait_for("The tablet is here")
    keep(screen, "link-tablets")

    screen.tap("Done")
    sheet = earlier_nights(tmp_path / "results.csv")
    typed('club "Riverside Poker Club"', 'season-name "Summer league"', "buy-in 20", "bounty 5", f"results {sheet}")
    screen.tap("Sign in", "Ana", "Ben", "Dev")
    keep(screen, "sign-in")

    screen.tap("Back")
    typed("enter " + " ".join(sorted(set(MEMBERS) - {"Ana", "Ben", "Dev"})), "draw-seats", "start")
    monkeypatch.setattr(type(ui.room), "online", [1, 2, 3])
    for number, commands in ((3, "deal"), (2, "deal"), (1, "deal; round-done; out 4 by 2; out 7 by 1")):
        if reply := ui.evening.hear_room(Tablet(number, FakeTime()).join(ui)(commands).told()):
            ui.tell(reply)
    keep(screen, "desk")

    winner, *others = (each.name for each in ui.books.still_in)
    typed(*(f"out {name} by {by}" for name, by in zip(others, (*others[1:], winner), strict=True)))
    screen.tap("Players", others[-2])
    keep(screen, "player")
    screen.press("escape")
    screen.tap("Back", "Menu", "Summary")
    keep(screen, "summary")
    assert ui.books.winner.name == winner

    typed("finish")
    ui.home()
    screen.tap("Season")
    keep(screen, "standings")
    screen.tap("Share")
    Path(os.environ["SCREENSHOTS"], "results.png").write_bytes(screen.find("Save the picture").png)


def earlier_nights(path):
    nights = {f"2026-11-{day}": random.Random(day).sample(MEMBERS, 22) for day in (12, 19, 26)}
    rows = (f"{day},{name},{place}\n" for day, names in nights.items() for place, name in enumerate(names, start=1))
    path.write_text("Date,Player,Place\n" + "".join(rows), "utf-8")
    return path


@only_for_the_manual
def test_the_film_of_a_hand(club):
    frames, seconds = [], []

    def shoot(time, finger=None):
        club.settle()
        frame = window.picture()
        if finger:
            ImageDraw.Draw(frame, "RGBA").circle((finger[0], frame.height - finger[1]), 34, "#ffffff66", "#0af", 6)
        frames.append(frame.resize(FILM_SIZE, Image.Resampling.LANCZOS))
        seconds.append(time)

    for labels, pause in FILM.items():
        for label in labels:
            target = club.find(label)
            shoot(0.55, target.to_window(*target.center))
            club.tap(target)
        shoot(pause)
    assert list(club.ui.table.hand.won) == [5]
    # With one palette for every frame, only what changes is stored.
    strip = Image.new("RGB", (FILM_SIZE[0], FILM_SIZE[1] * len(frames)))
    for place, frame in enumerate(frames):
        strip.paste(frame, (0, place * FILM_SIZE[1]))
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    path = Path(os.environ["SCREENSHOTS"], "hand.gif")
    first.save(path, save_all=True, append_images=rest, duration=[1000 * each for each in seconds], loop=0)
