"""Installs the app outside the checkout, as a club would. Each install then has to do an evening's work.

python -m tests.benchmarks.installs [wheel] [git] [PROGRAM]...

The default is `wheel git`. The git URL holds what is committed. A PROGRAM is a bundle's, or a Start file.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import cv2
from playwright.sync_api import expect
from uv import find_uv_bin

from dealerassist.camera.simulated import SimulatedFelt
from dealerassist.poker.cards import parse_cards
from tests.listen.recordings import recording
from tests.web.served import Served, Tablet, chromium

PROJECT = Path(__file__).resolve().parents[2]
TABLE = "blinds 100 200; sit 1 5000; sit 2 5000; sit 3 5000; button 1"
BOARD, HANDS = "Ks 7d 2c 9h Jc", {1: "Ah Kd", 6: "3s 4h"}


def uv(*arguments):
    subprocess.run([find_uv_bin(), "--quiet", *arguments], check=True)


def install(source, folder):
    """Gives the program. Its packages are the newest that fit, as `pip install` would choose, not those in the lock."""
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", folder, PROJECT)
        (package,) = folder.glob("*.whl")
    elif source == "git":
        package = f"git+{PROJECT.as_uri()}"
    else:
        return Path(source).resolve()
    uv("venv", "--python", sys.executable, folder / "venv")
    uv("pip", "install", "--python", folder / "venv", package)
    return shutil.which("dealerassist", path=folder / "venv" / Path(sys.executable).parent.name)


def last_reply(command, folder, script=""):
    lines = script.replace(";", "\n").encode()
    return json.loads(subprocess.check_output([*command, "--json"], input=lines, cwd=folder).splitlines()[-1])


def deal_a_hand_in_a_browser(program, folder):
    deal = [*program, "deal", "--data", folder / "data"]
    last_reply(deal, folder, TABLE)
    with (
        chromium() as browser,
        closing(Served(folder / "data", "--mute", program=program, cwd=folder)) as served,
        closing(Tablet(browser, served.address)) as tablet,
    ):
        tablet.tap("Deal", "Call", "Fold", "Check", "Bet", "200", "Fold")
        expect(tablet.caption).to_contain_text("seat 3 wins", ignore_case=True)
    stacks = last_reply(deal, folder, "repeat")["stacks"]
    assert stacks == {"1": 4800, "2": 4900, "3": 5300}, stacks


def read_a_photograph(program, folder):
    felt = SimulatedFelt()
    felt.lay_board(parse_cards(BOARD))
    for seat, cards in HANDS.items():
        felt.table_hand(seat, parse_cards(cards))
    cv2.imwrite(folder / "showdown.jpg", felt.frame)
    seen = last_reply([*program, "read", folder / "showdown.jpg"], folder)
    assert sorted(seen["cards"]) == sorted(" ".join([BOARD, *HANDS.values()]).split()), seen
    assert seen["board"] == BOARD.split(), seen


def hear_a_recording(program, folder):
    sound = recording(folder / "raise.wav", "Raise to twelve hundred")
    reply = last_reply([*program, "deal"], folder, f"{TABLE}; deal; hear {sound}")
    assert reply["heard"] == ["raise 1200"], reply


def open_a_desk(program, folder):
    """The broker's login and the reader of old encodings are loaded by name, so a bundle can miss them."""
    (members := folder / "members.csv").write_text("Name\nJosé Muñoz\nZoë Brontë\n", "cp1252")
    desk = [*program, "desk", "--listen", "127.0.0.1:0", "--data", folder / "desk"]
    reply = last_reply(desk, folder, f'members {members}; enter "josé muñoz"')
    assert list(reply["players"]) == ["José Muñoz"], reply
    assert reply["join"], reply


def main(sources):
    for source in sources:
        with tempfile.TemporaryDirectory() as folder:
            program = [install(source, Path(folder))]
            for job in (deal_a_hand_in_a_browser, read_a_photograph, hear_a_recording, open_a_desk):
                started = time.monotonic()
                job(program, Path(folder))
                print(f"{source}: {job.__name__.replace('_', ' ')}: ok, {time.monotonic() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["wheel", "git"])
