"""The club's people and plans, which formats 1 and 2 kept in settings.json."""

import json
import shutil
import zipfile
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from dealerassist.club.plan import Plan
from dealerassist.evening.evening import Evening
from dealerassist.storage.settings import SetUpDraft
from tests.script import play

HERE = Path(__file__).parent


def assert_all_there(evening, old):
    def converted(stored, kind=Plan):
        return msgspec.convert(stored, kind, str_keys=True)

    club = evening.desk.books.club
    wanted = dict.fromkeys(old.get("members", ()), "") | old["names"]
    assert {each.name: each.sounds_like for each in club.members.values()}.items() >= wanted.items()
    assert club.plans.items() >= converted(old["plans"], dict[str, Plan]).items()
    assert club.last_plan == converted(old["last_plan"])
    assert evening.settings.value.draft == converted(old.get("draft"), SetUpDraft | None)
    assert evening.new_warnings() == []


def assert_all_there_from_now_on(data, old):
    # A change of theme writes the file again, without what the club now keeps.
    for theme, commands in (("dark", ""), ("light", ""), ("dark", "new-evening"), ("light", "")):
        with closing(Evening(data)) as evening:
            evening.settings.change(theme=theme)
            assert_all_there(play(commands, evening).evening, old)
    assert "names" not in json.loads((data / "settings.json").read_bytes())


@pytest.mark.parametrize("folder", ["format-1/club/data", "format-2/club", "format-2/upgraded"])
def test_the_club_outlasts_restarts_and_a_new_evening(tmp_path, folder):
    data = Path(shutil.copytree(HERE / folder, tmp_path / "data"))
    old = json.loads((data / "settings.json").read_bytes())
    assert_all_there_from_now_on(data, old)


@pytest.mark.parametrize("backup", ["format-1/club/backup.zip", "format-2/backup.zip"])
def test_the_club_comes_back_with_a_restore(tmp_path, backup):
    old = json.loads(zipfile.Path(HERE / backup, "settings.json").read_bytes())
    with closing(Evening(tmp_path)) as evening:
        play(f"arrive 1 Stranger; new-evening; restore {HERE / backup}", evening)
        assert_all_there(evening, old)
        assert evening.desk.books.club.member("Stranger") is None
    assert_all_there_from_now_on(tmp_path, old)
