"""The pictures in the docs. To renew them: SCREENSHOTS=docs/pictures pytest tests/ui/test_pictures.py"""

import os
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from dealerassist.health import Light
from dealerassist.poker.money import to_chips
from dealerassist.table import entries
from dealerassist.ui import window
from tests.wine import needs_speech

NAMES = ("Ana", "Ben", "Chloe", "Dev", "Ella", "Finn", "Grace", "Hemi", "Isla")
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


@pytest.mark.skipif("SCREENSHOTS" not in os.environ, reason="It only makes the README's animation.")
def test_the_film_of_a_hand(club):
    frames, seconds = [], []

    def shoot(time, finger=None):
        club.settle()
        frame = window.picture()
        if finger:
            ImageDraw.Draw(frame, "RGBA").circle((finger[0], frame.height - finger[1]), 34, "#ffffff66", "white", 5)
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
