import subprocess
import sys

import pytest
from PIL import Image

from dealerassist.evening.evening import Evening
from dealerassist.evening.reply import DESK
from tests.cli.whole import dealerassist

NIGHTS = (
    "club The Crown; buy-in 77; enter Ana Ben Cy; out Cy; out Ben; finish",
    "new-evening; enter Di Ed; out Ed",
    "new-evening; enter Ana Ben Cy; out Ana; out Cy",
)


def played(folder, *nights):
    with Evening(folder) as evening:
        evening.take_part(evening.room.host())
        for line in ";".join(nights).split(";"):
            assert not evening.run(line, DESK).error, line
    return lambda *more: dealerassist("export", "results", "--data", folder, *more)


@pytest.fixture
def export(tmp_path):
    return played(tmp_path / "data", *NIGHTS)


def test_it_prints_tonight_or_an_earlier_night_and_no_money(export):
    assert export().stdout.endswith("After 2 nights\n1. Ben: 5 ▲ 1\n2. Ana: 4 ▼ 1\n3. Cy: 3\n")
    first = export("--evening", 1).stdout
    assert first.startswith("The Crown\n")
    assert first.endswith("After 1 night\n1. Ana: 3\n2. Ben: 2\n3. Cy: 1\n")
    assert ("77" in first, "231" in first) == (False, False)


def test_a_night_that_was_won_but_never_finished_has_only_its_places(export):
    assert export("--evening", 2).stdout.endswith("2 players\n\n1st Di\n2nd Ed\n")


def test_the_picture_is_drawn_without_kivy(export, tmp_path):
    program = "import sys; sys.modules['kivy'] = None; from dealerassist.cli import main; main()"
    arguments = "export", "results", "--data", tmp_path / "data", "-o", tmp_path / "night.png"
    subprocess.run([sys.executable, "-c", program, *arguments], check=True)
    assert Image.open(tmp_path / "night.png").width == 1080


def test_what_cannot_be_shared_says_why(tmp_path):
    export = played(tmp_path / "data", "enter Ana Ben Cy; out Cy")
    assert "no tournament has been decided" in export().output
    assert "no tournament was decided" in export("--evening", 1).output
    assert "must end in .png or .txt" in export("-o", tmp_path / "night.jpg").output
    assert "one night" in export("--all").output
