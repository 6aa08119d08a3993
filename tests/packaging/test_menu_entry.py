import os
import subprocess
import sys
from pathlib import Path

import pytest

ADD_TO_MENU = Path(__file__).parents[2] / "packaging" / "add-to-menu"


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_the_menu_entry_quotes_the_program_and_can_start_at_login(tmp_path):
    program = tmp_path / "poker 100% $night" / "dealerassist"
    program.parent.mkdir()
    program.touch(mode=0o755)
    folders = {"XDG_DATA_HOME": str(tmp_path / "share"), "XDG_CONFIG_HOME": str(tmp_path / "config")}
    subprocess.run([ADD_TO_MENU, program, "--autostart"], env=os.environ | folders, check=True)

    entry = (tmp_path / "share/applications/dealerassist.desktop").read_text()
    assert f'Exec="{tmp_path}/poker 100%% \\\\$night/dealerassist"' in entry.splitlines()
    assert (tmp_path / "config/autostart/dealerassist.desktop").read_text() == entry
    assert (tmp_path / "share/icons/hicolor/256x256/apps/dealerassist.png").is_file()
