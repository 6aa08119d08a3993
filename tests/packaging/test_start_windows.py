"""The Start file of Windows, under Wine, whose cmd.exe is the only real part besides the app.

Wine 8 cannot load uv, and has no working curl, tar, certutil or findstr, so each has a stand-in.
"""

import hashlib
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.wine import UNDER_WINE

pytestmark = pytest.mark.skipif(not UNDER_WINE, reason="they run under Wine")

PROJECT = Path(__file__).parents[2]
START = "Start on Windows.cmd"
WHEEL = "uv-1.2.3-py3-none-win_amd64.whl"
STAND_INS = {
    "curl": "shutil.copy(os.environ['SITE'] + urlsplit(sys.argv[-1]).path, sys.argv[-2])",
    "findstr": "sys.stdout.writelines(line for line in sys.stdin if re.search(sys.argv[-1], line))",
    "certutil": "print('SHA256 hash:', hashlib.sha256(open(sys.argv[2], 'rb').read()).hexdigest(), sep='\\n')",
    "tar": "shutil.move(zipfile.ZipFile(sys.argv[2]).extract('uv-1.2.3.data/scripts/uv.exe'), '.')",
    "uv": """
if "sync" in sys.argv:
    assert os.path.isfile(sys.argv[sys.argv.index("--project") + 1] + "/uv.lock")
    scripts = os.environ["UV_PROJECT_ENVIRONMENT"] + "/Scripts"
    if "--offline" in sys.argv:
        sys.exit(not os.path.isdir(scripts))
    os.makedirs(scripts)
    shutil.copy(sys.prefix + "/Scripts/dealerassist.exe", scripts)
""",
}


@pytest.fixture
def root(tmp_path):
    from pip._vendor.distlib.scripts import ScriptMaker

    for name in ("Café & club (1)", "José Muñoz", "System32", "site", "scripts"):
        (tmp_path / name).mkdir()
    for name, source in STAND_INS.items():
        imports = "import hashlib, os, re, shutil, sys, zipfile\nfrom urllib.parse import urlsplit"
        (tmp_path / f"scripts/{name}.py").write_text(f"#!python\n{imports}\n{source}\n")
        ScriptMaker(str(tmp_path / "scripts"), str(tmp_path / "System32")).make(f"{name}.py")
    with zipfile.ZipFile(tmp_path / "site" / WHEEL, "w") as wheel:
        wheel.write(tmp_path / "System32/uv.exe", "uv-1.2.3.data/scripts/uv.exe")
    (tmp_path / "System32/uv.exe").unlink()

    folder = tmp_path / "Café & club (1)"
    checksum = hashlib.sha256((tmp_path / "site" / WHEEL).read_bytes()).hexdigest()
    (folder / "uv.lock").write_text(f'    {{ url = "https://site/{WHEEL}", hash = "sha256:{checksum}", size = 1 }},\n')
    for name in ("run.cmd", START):
        shutil.copy(PROJECT / name, folder)
    return tmp_path


def start(root, name=START, **variables):
    places = {"PATH": "System32", "LOCALAPPDATA": "José Muñoz", "SITE": "site"}
    variables |= os.environ | {variable: str(root / place) for variable, place in places.items()}
    # Wine resets SystemRoot in each new process, so it is set inside the shell.
    command = f'set "SystemRoot={root}" & "{root / "Café & club (1)" / name}" --version'
    result = subprocess.run(command, shell=True, env=variables, input=b"\n", capture_output=True, timeout=300)
    return result.returncode, (result.stdout + result.stderr).decode(errors="replace")


def test_the_first_start_sets_up_outside_the_folder_and_the_next_needs_no_network(root):
    status, first = start(root, DEALERASSIST_UV_MIRROR="https://mirror")
    assert (status, "dealerassist, version" in first, "Downloading" in first) == (0, True, True), first
    assert {path.name for path in (root / "Café & club (1)").iterdir()} == {START, "run.cmd", "uv.lock"}

    shutil.rmtree(root / "site")
    status, second = start(root)
    assert (status, "dealerassist, version" in second, "Downloading" in second) == (0, True, False), second

    assert start(root, "run.cmd")[0] == 0
    assert (root / "Café & club (1)/.venv/Scripts/dealerassist.exe").is_file()


@pytest.mark.parametrize(
    ("file", "content", "advice"),
    [
        (f"site/{WHEEL}", "<html>Sign in</html>", "not the expected file"),
        (f"site/{WHEEL}", None, "Connect this computer"),
        ("Café & club (1)/run.cmd", None, "Extract All"),
    ],
)
def test_a_failure_says_what_to_do_and_waits_to_be_read(root, file, content, advice):
    (root / file).unlink()
    if content:
        (root / file).write_text(content)
    status, words = start(root)
    assert (status, advice in words, "Press any key" in words) == (1, True, True), words
    assert not list((root / "José Muñoz").rglob("uv.*"))
