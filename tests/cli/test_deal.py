"""The command itself, as a process."""

import json
import subprocess
import sys

import pytest

SCRIPT = "# a comment\n\nBLINDS 1 2\nsit 1 1,000\nsit 2 1k  # heads-up\ndeal\ncall\ncheck\nboard A♠ 10d 2c\n"


def dealerassist(*arguments, typed=b"", flags=()):
    command = [sys.executable, *flags, "-m", "dealerassist", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, check=False)


def replies(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_a_script_as_editors_save_it(tmp_path, encoding, newline):
    (tmp_path / "hand.txt").write_text(SCRIPT, encoding=encoding, newline=newline)
    answers = replies(dealerassist("deal", "--json", tmp_path / "hand.txt"))
    assert ([answer["error"] for answer in answers], answers[-1]["board"]) == ([None] * 7, ["As", "Td", "2c"])


def test_binary_junk_and_endless_lines_are_refused_one_at_a_time():
    answers = replies(dealerassist("deal", "--json", typed=b"sit 1\n\xff\x00\x81\n" + b"x" * 100_000 + b"\nsit 2\n"))
    assert [bool(answer["error"]) for answer in answers] == [False, True, True, False]


def test_a_file_that_is_not_text_is_refused_whole(tmp_path):
    (tmp_path / "photo.png").write_bytes(b"\x89PNG" + bytes(range(256)))
    run = dealerassist("deal", "--json", tmp_path / "photo.png")
    assert (run.returncode, run.stdout, run.stderr.count(b"\n")) == (1, b"", 1)
    assert b"not a text file" in run.stderr


def test_without_json_announcements_go_to_output_and_refusals_to_errors():
    run = dealerassist("deal", typed=b"blinds 1 2\nsit 1\nsit 2\ndeal\ncheck\n")
    assert (run.returncode, run.stdout.decode().strip()) == (0, "Blinds 1 and 2. Seat 1 to act.")
    assert run.stderr.decode().startswith("Refused: Seat 1 cannot check")


@pytest.mark.parametrize("command", ["deal", "replay"])
def test_it_starts_without_kivy_or_opencv(command, tmp_path):
    (tmp_path / "hand").write_text("variant = 'NT'")
    imported = dealerassist(command, tmp_path / "hand", flags=["-X", "importtime"]).stderr.decode()
    assert ["dealerassist.poker" in imported, "kivy" in imported, "cv2" in imported] == [True, False, False]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["deal", "missing.txt"], "missing.txt"),
        (["deal", "--protocol", "morse"], "morse"),
        (["deal", "--data", __file__], "is a file"),
        (["replay", "missing.phh"], "missing.phh"),
        (["--window", "big"], "1280x800"),
        (["--data", "x", "deal"], "after it"),
        (["juggle"], "juggle"),
    ],
)
def test_unusable_arguments_end_in_one_line(arguments, cause):
    run = dealerassist(*arguments)
    (line,) = run.stderr.decode().splitlines()
    assert (run.returncode != 0, cause in line, run.stdout) == (True, True, b"")
