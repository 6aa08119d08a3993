import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from PIL import Image

from dealerassist.doctor import checks
from dealerassist.health import Light
from dealerassist.shoe.ports import Port
from dealerassist.storage.folders import JOURNAL
from dealerassist.storage.journal import Journal
from dealerassist.voice.renderer import voice_settings
from tests.wine import needs_speech

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal or a shell")


def doctor(*arguments, **environment):
    command = [sys.executable, "-c", "from dealerassist.cli import main; main()", "doctor", *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=120)


def verdicts(report):
    return {name: mark for mark, name in re.findall(r"^(ok|none|FAULT) +(\w+)", report, re.MULTILINE)}


@posix
def test_a_ready_tablet_passes_and_the_report_holds_no_card_or_tag(tmp_path):
    Image.effect_noise((320, 240), 40).save(tmp_path / "felt.png")
    reader, port = os.openpty()
    os.write(reader, b"04A1B2C3D4E5F6\n")
    devices = ["--shoe", os.ttyname(port), "--camera", tmp_path / "felt.png"]
    result = doctor("--data", tmp_path / "new", *devices, SDL_AUDIODRIVER="dummy")
    os.close(reader), os.close(port)
    assert verdicts(result.stdout) == {"Mic": "none"} | dict.fromkeys(
        ["Speech", "Audio", "Ports", "Cameras", "Storage", "Model"], "ok"
    )
    assert result.returncode == 0
    assert not re.search(r"04A1|\b[2-9TJQKA][cdhs♣♦♥♠]\b", result.stdout + result.stderr)
    assert not (tmp_path / "new").exists()


def test_each_fault_has_a_remedy_and_hides_no_other(tmp_path):
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError('eSpeak is not installed')")
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL is missing')")
    arguments = ["--data", tmp_path / "cv2.py" / "data", "--shoe", tmp_path / "ttyUSB9"]
    result = doctor(*arguments, SDL_AUDIODRIVER="absent", PYTHONPATH=str(tmp_path))
    assert len(re.findall(r"^FAULT .+\n {15}\S", result.stdout, re.MULTILINE)) == 6
    assert result.stderr == "dealerassist: Needs attention: speech, audio, ports, cameras, storage, model.\n"
    assert result.returncode == 1


@needs_speech
def test_it_is_the_chosen_voice_that_is_checked(tmp_path):
    voice_settings(tmp_path).change(voice=str(tmp_path / "gone.onnx"))
    assert "chosen voice is not working" in checks.check_speech(tmp_path).summary


def test_a_journal_is_checked_while_in_use_and_when_newer_or_damaged(tmp_path):
    with closing(Journal(tmp_path)):
        assert checks.check_storage(tmp_path).light is Light.READY
    with closing(sqlite3.connect(tmp_path / JOURNAL)) as journal:
        journal.execute("PRAGMA user_version = 99")
    assert "newer version" in checks.check_storage(tmp_path).summary
    (tmp_path / JOURNAL).write_bytes(b"rubbish" * 1000)
    assert "damaged" in checks.check_storage(tmp_path).summary


def test_a_nearly_full_disk_is_a_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(checks.shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    assert checks.check_storage(tmp_path)[:2] == (Light.FAULT, f"Only 5 MB is free in {tmp_path}.")


@posix
def test_no_shoe_is_no_fault_but_a_forbidden_port_is(tmp_path, monkeypatch):
    plugged_in = []
    monkeypatch.setattr(checks.ports, "list_ports", lambda: plugged_in)
    assert checks.check_ports().light is Light.OFF
    plugged_in.append(Port(str(tmp_path / "ttyUSB0"), "USB Serial", "1:2:3"))
    assert checks.check_ports().summary.startswith("No permission")
    (tmp_path / "ttyUSB0").touch()
    assert checks.check_ports().light is Light.READY


def test_a_folder_that_refuses_new_files_is_asked_once(tmp_path, monkeypatch):
    """On Windows such a folder still passes `os.access`, and `tempfile` then tries names for ever."""
    tried = []

    def refuse(path, *_arguments, **_options):
        tried.append(path)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr("pathlib.Path.open", refuse)
    health = checks.check_storage(tmp_path)
    assert (health.light, "Access is denied" in health.summary, len(tried)) == (Light.FAULT, True, 1)
