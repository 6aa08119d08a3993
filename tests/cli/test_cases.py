"""The table scripts in tests/cases: commands, and after `->` what the last of them must give."""

import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from tests.club.room import Clerk
from tests.script import Dealer


def cases(pattern):
    for path in sorted(Path(__file__).parents[1].glob(pattern)):
        for case in path.read_text(encoding="utf-8").split("\n== ")[1:]:
            name, *lines = case.strip().splitlines()
            yield pytest.param(lines, id=f"{path.stem}: {name}")


@pytest.mark.parametrize("lines", list(cases("cases/*.txt")))
def test_case(lines):
    run(Dealer(), lines)


@pytest.mark.parametrize("lines", list(cases("cases/desk/*.txt")))
def test_desk_case(lines, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1] / "cases/desk")
    run(Clerk(), lines)


def run(dealer, lines):
    for line in lines:
        commands, _, wanted = line.partition("->")
        if "refused" in wanted:
            *accepted, last = commands.split(";")
            dealer.reply = dealer(";".join(accepted)).refused(last)
        else:
            dealer(commands)
        for want in set(wanted.split()) - {"refused"}:
            check(dealer, want)


def check(dealer, want):
    if want.startswith("asked"):
        topics = [prompt.topic for prompt in dealer.evening.prompts()]
        assert (want.partition("~")[2] in topics) == want.startswith("asked~"), topics
    elif want.startswith("said"):
        words = want.partition("~")[2].replace("_", " ").lower()
        assert (words in dealer.said.lower().replace(",", "")) == want.startswith("said~"), dealer.said
    else:
        key, _, value = want.partition("=")
        got = [list(pot) for pot in dealer.pots] if key == "pots" else reduce(getitem, key.split("."), dealer)
        assert json.loads(json.dumps(got)) == json.loads(value)
