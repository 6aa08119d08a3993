"""The table scripts in tests/cases: commands, and after `->` what the last of them must give."""

import json
from pathlib import Path

import pytest

from tests.script import Dealer


def cases():
    for path in sorted(Path(__file__).parents[1].glob("cases/*.txt")):
        for case in path.read_text(encoding="utf-8").split("\n== ")[1:]:
            name, *lines = case.strip().splitlines()
            yield pytest.param(lines, id=f"{path.stem}: {name}")


@pytest.mark.parametrize("lines", list(cases()))
def test_case(lines):
    dealer = Dealer()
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
    if want.startswith("said"):
        words = want.partition("~")[2].replace("_", " ")
        assert (words in dealer.said.lower().replace(",", "")) == want.startswith("said~"), dealer.said
    else:
        key, _, value = want.partition("=")
        assert ([list(pot) for pot in dealer.pots] if key == "pots" else dealer[key]) == json.loads(value)
