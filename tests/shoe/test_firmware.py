"""The reader's sketch, built for this computer against models of its radio chips, and read by the real driver."""

import shutil
import subprocess
from pathlib import Path

import pytest

from dealerassist.shoe.protocols.text_lines import TextLines

HARDWARE = Path(__file__).resolve().parents[2] / "hardware"
MODELS = Path(__file__).with_name("firmware")
DECKS = {
    "rc522": ["9EB36E66", "04416D412B0289", "04010203040506070809"],
    "pn5180": ["E0040150A05F02B7", "E004010000000102"],
}


@pytest.fixture(scope="module", params=DECKS)
def board(request, tmp_path_factory):
    """Runs the sketch with each card over the antenna for 50 ms. `reset` and `absent` befall the radio module."""
    if not shutil.which("g++"):
        pytest.skip("there is no C++ compiler")
    radio, program = request.param, tmp_path_factory.mktemp("firmware") / "board"
    flags = ["-std=gnu++11", f"-DUSE_PN5180={int(radio == 'pn5180')}", f"-I{MODELS}", f"-I{HARDWARE / 'shoe_reader'}"]
    subprocess.run(["g++", *flags, "-o", program, MODELS / "board.cpp"], check=True)

    def run(*events):
        driver = TextLines()
        return driver.feed(subprocess.run([program, *events], capture_output=True, check=True).stdout), driver

    return run, DECKS[radio]


def test_each_card_is_printed_once_with_a_good_checksum(board):
    run, uids = board
    assert run(*uids)[0] == uids


def test_a_resting_card_is_printed_again_for_registration(board):
    run, uids = board
    assert run(*[uids[0]] * 5)[0] == [uids[0]] * 2


def test_a_module_that_was_reset_is_set_up_again(board):
    run, uids = board
    heard, driver = run("reset", uids[0])
    assert (heard, driver.complaint, driver.speaks_regularly) == (uids[:1], "", True)


def test_a_missing_module_is_reported(board):
    run, uids = board
    heard, driver = run("absent", uids[0])
    assert (heard, "wiring" in driver.complaint) == ([], True)


def test_it_compiles_for_an_arduino_uno(tmp_path):
    if not (shutil.which("avr-g++") and Path("/usr/share/arduino/hardware/arduino/avr").is_dir()):
        pytest.skip("gcc-avr and arduino-core-avr are not installed")
    subprocess.run([HARDWARE / "compile", tmp_path], check=True, capture_output=True)
    assert sorted(path.name for path in tmp_path.glob("*.hex")) == ["pn5180.hex", "rc522.hex"]
