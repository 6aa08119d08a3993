"""Everything that ships has its notice: the package's own files, and all that a bundle takes from elsewhere."""

import re
import runpy
import subprocess
import sys
from importlib.metadata import PathDistribution, distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from uv import find_uv_bin

from tests.wine import needs_rust

PROJECT = Path(__file__).parents[2]
PACKAGE = PROJECT / "dealerassist"
NOTICES = (PACKAGE / "NOTICES.md").read_text("utf-8")
SHIPPED = [path for path in PACKAGE.rglob("*") if path.is_file() and "__pycache__" not in path.parts]

_notices = runpy.run_path(str(PROJECT / "packaging/notices.py"))
notices_for, MissingNotice = _notices["notices_for"], _notices["MissingNotice"]


def named_under(heading):
    """The files that this section's table names. A name that fits none fails."""
    section = NOTICES.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    patterns = re.findall(r"`(.+?)`", "\n".join(line for line in section.splitlines() if line.startswith("|")))
    found = {pattern: {path for path in SHIPPED if path.match(pattern)} for pattern in patterns}
    assert [pattern for pattern, paths in found.items() if not paths] == []
    return set().union(*found.values())


def test_every_file_in_the_wheel_is_accounted_for():
    named = named_under("Other people's work in this package") | named_under("This project's own work")
    assert set(SHIPPED) - named == {PACKAGE / "NOTICES.md"}


def test_nothing_called_our_own_carries_somebody_elses_mark():
    ours = named_under("This project's own work") - named_under("Other people's work in this package")
    mark = re.compile(rb"copyright|\(c\) \d{4}|@licen[sc]e|SPDX-|/\*!|sourceMappingURL", re.IGNORECASE)
    assert [path for path in ours if mark.search(path.read_bytes())] == []


def test_the_card_recognisers_fonts_and_art_are_credited():
    source = (PROJECT / "calibration/fetching.py").read_text("utf-8")
    used = " ".join(re.findall(r'(?:FAMILIES|ART) = "+(@?[^"@]+)', source)).split()
    assert len(used) > 70
    assert set(used) - set(re.findall(r"[@\w/-]+", NOTICES)) == set()


def test_the_speech_networks_sources_are_credited():
    table = (PROJECT / "docs/speech-model.md").read_text("utf-8").partition("## Data and licences")[2]
    sources = re.findall(r"^\| [^|]+ \| ([^|]+) \|", table, re.MULTILINE)[1:]
    makers = {word for source in sources for word in re.findall(r"\b[A-Z]\w+", source)}
    assert len(makers) > 10
    assert makers - set(re.findall(r"\w+", NOTICES)) == set()


@needs_rust
@pytest.mark.skipif(sys.platform == "darwin", reason="a bundle is for Linux or Windows")
def test_every_package_and_what_it_carries_has_a_notice():
    export = [find_uv_bin(), "export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "--no-annotate"]
    lines = subprocess.check_output([*export, "--no-header", "--project", PROJECT], text=True).splitlines()
    packages = [
        distribution(each.name) for each in map(Requirement, lines) if not each.marker or each.marker.evaluate()
    ]
    files = [file.locate() for package in packages for file in package.files if file.suffix != ".pyc"]
    text = notices_for(files, packages)
    for holder in ("Kivy Team", "Sam Lantinga", "Chris Liechti", "Bitstream", "FFmpeg", "OpenBLAS"):
        assert holder in text


def install(folder, name, files):
    info = f"{name}-1.0.dist-info"
    files = files | {f"{info}/METADATA": f"Name: {name}\nVersion: 1.0\n"}
    (folder / info).mkdir()
    (folder / info / "RECORD").write_text("".join(f"{file},,\n" for file in files))
    for file, text in files.items():
        (folder / file).write_text(text)
    return [folder / file for file in files], [PathDistribution(folder / info)]


@pytest.mark.parametrize(
    ("name", "files", "missing"),
    [
        ("bare", {"bare.py": "", "LICENSE": "\n"}, "bare"),
        ("carrier", {"LICENSE": "Ours", "libnew-1a2b.so.3": "", "New.ttf": ""}, "New.ttf in carrier, libnew-1a2b.so.3"),
        ("pillow", {"LICENSE": "Ours, and no more", "libtiff-1a2b.so.6": ""}, "libtiff-1a2b.so.6 in pillow"),
    ],
)
def test_a_package_or_a_library_with_no_notice_is_named(tmp_path, name, files, missing):
    with pytest.raises(MissingNotice, match=f"no notice: {missing}"):
        notices_for(*install(tmp_path, name, files))


def test_a_file_that_nobody_owns_is_named(tmp_path):
    with pytest.raises(MissingNotice, match="libstray"):
        notices_for([tmp_path / "libstray.so.1"], [])


@pytest.mark.skipif(not Path("/etc/debian_version").exists(), reason="the notices are Debian's")
def test_python_and_the_systems_libraries_bring_their_own():
    text = notices_for([Path(re.__file__), *Path("/usr/lib").glob("*/libz.so.1")], [])
    assert "Python Software Foundation" in text
    assert "Jean-loup Gailly" in text
