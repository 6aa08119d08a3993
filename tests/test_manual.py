"""The manual against the product: its examples run, its links lead somewhere, and what it names exists."""

import json
import re
import shlex
import sysconfig
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import asdict

from dealerassist.cli.app import app
from dealerassist.commands.typed import BOOKS, TABLE
from dealerassist.formats.deck import read_deck_file
from dealerassist.formats.results import read_results
from dealerassist.formats.sheet import read_sheet
from dealerassist.poker.games import GAMES
from dealerassist.poker.stakes import HouseRules

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "hardware/README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
# Bold words that are on somebody else's screen, or that the app puts together from parts.
NOT_IN_THE_SOURCE = {
    "Visit Website",
    "Proceed to …",
    "Add to Home Screen",
    "Save to Files",
    "Spacebar",
    "Do not disturb",
    "Privacy & security",
}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def examples(language):
    found = ((page, block) for page in PAGES for block in FENCED.findall(page.read_text("utf-8")))
    return [pytest.param(text, id=page.name) for page, (kind, text) in found if kind == language]


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def rows(page, heading):
    """Each name in the first column of the tables under this heading, with the rest of its row."""
    section = prose(ROOT / "docs" / page).partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    cells = (line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| `"))
    return {name: rest for first, *rest in cells for name in re.findall(r"`(.+?)`", first)}


@pytest.mark.parametrize("example", examples("console"))
def test_a_console_example_prints_what_it_shows(example, tmp_path):
    command, *lines = example.splitlines()
    prompt, program, *arguments = shlex.split(command)
    assert (prompt, program) == ("$", "./run")
    script = tmp_path / "typed.txt"
    script.write_text("".join(f"{line[2:]}\n" for line in lines if line.startswith("> ")), "utf-8")
    result = CliRunner().invoke(app, [*arguments, str(script)], catch_exceptions=False)
    assert result.stdout.splitlines() == [line for line in lines if not line.startswith("> ")]
    assert (result.exit_code, "Refused" in result.stderr) == (0, False)


@pytest.mark.parametrize("example", examples("csv"))
def test_a_sample_file_is_read_whole(example, tmp_path):
    path = tmp_path / "sample.csv"
    path.write_text(example, "utf-8")
    if example.startswith("Date"):
        read = read_results(path).nights[0].finishes
    else:
        read = read_deck_file(path).cards if example.startswith("uid") else read_sheet(path).structure.periods
    assert len(read) == len(example.splitlines()) - 1


@pytest.mark.parametrize(("command", "page"), [("deal", "commands.md"), ("desk", "desk.md")])
def test_the_json_keys_are_those_listed(command, page, tmp_path):
    (script := tmp_path / "typed.txt").write_text("books repeat\n" if command == "deal" else "standings\n")
    printed = json.loads(CliRunner().invoke(app, [command, "--json", str(script)]).stdout)
    assert printed.keys() == rows(page, f"`{command} --json`").keys()


@pytest.mark.parametrize(("topics", "page", "until"), [(TABLE, "commands.md", "deal"), (BOOKS, "desk.md", "desk")])
def test_the_commands_are_those_listed(topics, page, until):
    text = prose(ROOT / "docs" / page).partition(f"## `{until} --json`")[0].partition("\n## ")[2]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \| ", text, re.MULTILINE))
    listed = set(re.findall(r"`([a-z][\w-]*)[^`]*`", first_cells)) - {"books", "help"}
    assert listed == {usage.split()[0] for usages in topics.values() for usage in usages} - {"help"}


def test_the_games_are_those_listed():
    listed = {name: int(cells[-1]) for name, cells in rows("rules.md", "Games").items()}
    assert listed == {name: game.most_seats for name, game in GAMES.items()}


def test_the_house_rules_and_their_defaults_are_those_listed():
    defaults = {name.replace("_", "-"): value for name, value in asdict(HouseRules()).items()}
    listed = {name: default for name, (default, _) in rows("rules.md", "House rules").items()}
    assert listed == {name: {True: "on", False: "off"}.get(value, str(value)) for name, value in defaults.items()}


@each_page
def test_every_link_and_picture_leads_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+://)([^)\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_every_picture_is_on_a_page():
    shown = {name for page in PAGES for name in re.findall(r"pictures/([\w.-]+)", prose(page))}
    assert shown == {path.name for path in (ROOT / "docs/pictures").iterdir()}


@each_page
def test_every_module_that_is_named_exists(page):
    text = page.read_text("utf-8")
    named = re.findall(r"`([\w/]+\.py)`", text)
    named += [f"{name.replace('.', '/')}.py" for name in re.findall(r"-m (tests[\w.]+)", text)]
    assert [name for name in named if not ((ROOT / name).exists() or any((ROOT / "dealerassist").rglob(name)))] == []


@each_page
def test_every_command_can_be_typed_as_it_stands(page):
    text = page.read_text("utf-8")
    lines = [line for kind, block in FENCED.findall(text) if kind in ("sh", "console") for line in block.splitlines()]
    commands = [each.removeprefix("$ ").split() for each in (*lines, *re.findall(r"`([^`]+)`", prose(page)))]
    # What `run` installs is not on the PATH, and a club's computer has no Python or git.
    absent = {path.stem for path in Path(sysconfig.get_path("scripts")).iterdir()} | {"python3", "pip", "git"}
    assert [" ".join(words) for words in commands if len(words) > 1 and words[0] in absent] == []
    assert re.findall(r"\w*(?:_URL|_ADDRESS|example\.(?:com|org))\b|<[\w -]*(?:url|repo\w*)>", text) == []


@pytest.fixture(scope="module")
def source():
    paths = (path for path in (ROOT / "dealerassist").rglob("*") if path.suffix in (".py", ".js", ".html"))
    return " ".join(path.read_text("utf-8") for path in paths).replace("“", '"').replace("”", '"').lower()


@each_page
def test_every_button_that_is_named_exists(page, source):
    # A bold sentence, or the bold start of a list's item, is emphasis.
    text = re.sub(r"^ *(-|\d+\.) \*\*.*?\*\*", "", prose(page), flags=re.MULTILINE)
    named = {" ".join(words.split()) for words in re.findall(r"\*\*(.+?)\*\*", text, re.DOTALL)}
    buttons = {name for name in named - NOT_IN_THE_SOURCE if re.fullmatch(r"\D{0,28}[^\d.:%]", name)}
    assert {name for name in buttons if name.lower() not in source} == set()


@each_page
def test_no_page_depends_on_the_outside_test_data(page):
    assert page.read_text("utf-8").count("../shared") <= (page.name in ("README.md", "architecture.md"))
