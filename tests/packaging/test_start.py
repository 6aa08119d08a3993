"""The Start files of Linux and macOS, on a computer with no Python, no git and no uv.

The shell and its tools are real. The download comes from a local server, and holds a stand-in for uv.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they stand on Linux's tools")

PROJECT = Path(__file__).parents[2]
LINUX, MAC = "Start on Linux.sh", "Start on Mac.command"
TOOLS = "sh awk cat chmod cut dirname env grep mkdir mktemp mv readlink rm sha256sum curl unzip"
WHEEL = "uv-1.2.3-py3-none-manylinux_2_17_x86_64.whl"
UV = r"""#!/bin/sh
program=$UV_PROJECT_ENVIRONMENT/bin/dealerassist
case $* in
--version) ;;
*--offline*) [ -x "$program" ] ;;
*) [ -z "$NO_PACKAGES" ] && mkdir -p "${program%/*}" &&
    echo 'echo "the app, given [$*]"' >"$program" && chmod +x "$program" ;;
esac
"""


class Computer:
    def __init__(self, root):
        self.folder, self.home, self.tools, self.site = (
            root / name for name in ("Café & club's poker (1)", "José Muñoz", "bin", "site")
        )
        for folder in (self.folder, self.home, self.tools, self.site):
            folder.mkdir()
        # As from a ZIP file that kept no permissions.
        for name in ("run", LINUX, MAC):
            shutil.copyfile(PROJECT / name, self.folder / name)
        for name in TOOLS.split():
            (self.tools / name).symlink_to(shutil.which(name) or pytest.skip(f"{name} is not installed"))
        self.be("Linux 6.1 x86_64")
        self.have_free(kilobytes=50_000_000)

        with zipfile.ZipFile(self.site / WHEEL, "w") as wheel:
            wheel.writestr("uv-1.2.3.data/scripts/uv", UV)
        self.asked = asked = []

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, *_):
                asked.append(self.path)

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=self.site))
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        self.address = f"http://127.0.0.1:{self.server.server_port}"
        checksum = hashlib.sha256((self.site / WHEEL).read_bytes()).hexdigest()
        (self.folder / "uv.lock").write_text(f'    {{ url = "{self.address}/{WHEEL}", hash = "sha256:{checksum}" }},\n')

    def add(self, tool, script):
        (self.tools / tool).write_text(f"#!/bin/sh\n{script}\n")
        (self.tools / tool).chmod(0o755)

    def be(self, system, bits=64):
        self.add("uname", f'[ "$1" = -s ] && echo {system.split()[0]} || echo {system}')
        self.add("getconf", f"echo {bits}")

    def have_free(self, kilobytes):
        self.add("df", f"echo Filesystem; echo disk 99000000 1 {kilobytes} 1% /")

    def go_offline(self):
        self.server.shutdown()
        self.server.server_close()

    def start(self, name=LINUX, *arguments, stdin=subprocess.DEVNULL, **variables):
        variables |= {"PATH": str(self.tools), "HOME": str(self.home), "TMPDIR": str(self.site)}
        command = [self.tools / "sh", self.folder / name, *arguments]
        return subprocess.run(command, env=variables, cwd="/", stdin=stdin, capture_output=True, text=True, timeout=60)

    def saved(self):
        return [path.name for path in self.home.rglob("*") if path.is_file() and path.name != ".gitignore"]


@pytest.fixture
def computer(tmp_path):
    computer = Computer(tmp_path)
    yield computer
    computer.go_offline()


def refusal(result):
    assert (result.returncode, result.stdout) == (1, "")
    return result.stderr


@pytest.mark.parametrize("name", [LINUX, MAC])
def test_the_first_start_sets_up_outside_the_folder_and_the_next_needs_no_network(computer, name):
    before = set(computer.folder.iterdir())
    first = computer.start(name)
    assert (first.returncode, first.stdout) == (0, "the app, given []\n")
    assert "100.0%" in first.stderr
    assert set(computer.folder.iterdir()) == before
    assert sorted(computer.saved()) == ["dealerassist", "uv"]

    computer.go_offline()
    second = computer.start(name, NO_PACKAGES="1")
    assert second.stdout == first.stdout
    assert "Downloading" not in second.stderr


def test_run_sets_up_in_the_folder_and_passes_its_arguments_on(computer):
    assert computer.start("run", "serve", "--tables", "3").stdout == "the app, given [serve --tables 3]\n"
    assert (computer.folder / ".venv/bin/dealerassist").is_file()
    assert computer.saved() == []


def test_a_sign_in_page_in_place_of_uv_is_thrown_away_and_a_later_start_succeeds(computer):
    wheel = (computer.site / WHEEL).read_bytes()
    (computer.site / WHEEL).write_text("<html>Sign in</html>")
    assert "not the expected file" in refusal(computer.start())
    assert computer.saved() == []
    (computer.site / WHEEL).write_bytes(wheel)
    assert computer.start().returncode == 0


@pytest.mark.parametrize(("free", "advice"), [(50_000_000, "Connect this computer"), (9_000, "Make 2 GB of room")])
@pytest.mark.parametrize("lost", ["uv", "packages"])
def test_a_failed_download_says_what_to_do(computer, lost, free, advice):
    computer.have_free(free)
    if lost == "uv":
        computer.go_offline()
    assert advice in refusal(computer.start(NO_PACKAGES="1"))


@pytest.mark.parametrize(
    ("system", "wheel"),
    [
        ("Linux 6.1 x86_64", "manylinux_2_17_x86_64.whl"),
        ("Linux 6.6 aarch64", "manylinux_2_28_aarch64.whl"),
        ("Darwin 22.6.0 x86_64", "macosx_10_12_x86_64.whl"),
        ("Darwin 25.0.0 arm64", "macosx_11_0_arm64.whl"),
    ],
)
def test_the_lock_file_has_uv_for_each_computer_and_a_mirror_can_serve_it(computer, system, wheel):
    shutil.copyfile(PROJECT / "uv.lock", computer.folder / "uv.lock")
    computer.be(system)
    computer.start(DEALERASSIST_UV_MIRROR=f"{computer.address}/mirror/")
    (asked,) = computer.asked
    assert asked.startswith("/mirror/uv-")
    assert asked.endswith(wheel)


@pytest.mark.parametrize(
    ("system", "bits", "advice"),
    [("Linux 6.6 aarch64", 32, "64-bit Raspberry Pi OS"), ("Darwin 21.6.0 x86_64", 64, "macOS 13")],
)
def test_a_computer_that_cannot_run_the_app_is_told_before_any_download(computer, system, bits, advice):
    computer.be(system, bits)
    assert advice in refusal(computer.start())
    assert computer.asked == []


@pytest.mark.parametrize("name", [LINUX, MAC])
def test_a_start_file_taken_out_of_its_folder_says_so(computer, name):
    (computer.folder / "run").unlink()
    assert "Unpack the whole ZIP file" in refusal(computer.start(name))


def test_with_no_right_to_install_system_packages_the_app_starts_and_asks_only_once(computer):
    computer.add("id", "echo 1000")
    computer.add("apt-get", "exit 100")
    computer.add("dpkg-query", "case $* in *espeak-ng) ;; *) echo installed ;; esac")
    computer.add("sudo", "echo 'Password:' >&2; exit 1")
    first, second = computer.start(), computer.start()
    assert ["Password:" in start.stderr for start in (first, second)] == [True, False]
    for start in (first, second):
        assert start.stdout == "the app, given []\n"
        assert "sudo apt-get install espeak-ng\n" in start.stderr


def test_a_file_manager_that_gives_no_terminal_gets_one(computer):
    computer.add("konsole", r'printf "%s\n" "$@"')
    assert computer.start(DISPLAY=":99").stdout.splitlines() == ["-e", "sh", str(computer.folder / LINUX)]


def test_with_no_terminal_at_all_the_reason_is_opened_as_a_document(computer):
    computer.add("xdg-open", 'cat "$1"')
    computer.go_offline()
    assert "Connect this computer" in computer.start(DISPLAY=":99").stdout


def test_a_terminal_stays_open_on_the_reason(computer):
    computer.go_offline()
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"\n")
    assert refusal(computer.start(stdin=terminal)).endswith("Press Enter to close this window. ")
    os.close(keyboard)
    os.close(terminal)


def test_each_start_file_is_stored_as_its_system_needs():
    for name in ("run", LINUX, MAC):
        assert os.access(PROJECT / name, os.X_OK)
        assert b"\r" not in (PROJECT / name).read_bytes()
    for name in ("run.cmd", "Start on Windows.cmd"):
        script = (PROJECT / name).read_bytes()
        assert script.isascii()
        assert script.count(b"\n") == script.count(b"\r\n")
