import json

import pytest

from dealerassist.club.plan import PUB
from dealerassist.storage.settings import Settings, SetUpDraft, open_settings


def test_settings_outlast_the_evening(tmp_path):
    store = open_settings(tmp_path / "new")
    seen = []
    store.watch(seen.append)
    store.change(draft=SetUpDraft(PUB), dealer_chair=5)
    store.change(dealer_chair=5)

    again = open_settings(tmp_path / "new")
    assert [again.value] == seen
    assert (again.value.draft.plan, again.trouble) == (PUB, "")


def test_one_bad_value_does_not_cost_the_rest(tmp_path):
    text = json.dumps({"dealer_chair": 77, "theme": "light", "cash_chips": []})
    (tmp_path / "settings.json").write_text(text, encoding="utf-8-sig")

    store = open_settings(tmp_path)
    assert store.value == Settings(theme="light")
    assert "settings-damaged.json" in store.trouble
    assert (tmp_path / "settings-damaged.json").read_text(encoding="utf-8-sig") == text
    assert open_settings(tmp_path).value.theme == "light"


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b'{"theme": "\xff"}', b'{"theme":' + b"[" * 100_000], ids=len)
def test_a_damaged_file_is_set_aside(tmp_path, damage):
    (tmp_path / "settings.json").write_bytes(damage)
    (tmp_path / "settings-damaged.json").write_text("older")

    assert open_settings(tmp_path).value == Settings()
    assert (tmp_path / "settings-damaged-2.json").read_bytes() == damage
    assert (tmp_path / "settings-damaged.json").read_text() == "older"


def test_a_newer_file_is_read_but_never_written(tmp_path):
    text = json.dumps({"format": 2, "theme": "light", "hologram": True})
    (tmp_path / "settings.json").write_text(text)

    store = open_settings(tmp_path)
    store.change(four_colour=True)
    assert (store.value.theme, store.value.four_colour) == ("light", True)
    assert "newer version" in store.trouble
    assert (tmp_path / "settings.json").read_text() == text


def test_a_change_that_cannot_be_saved_still_holds(tmp_path):
    store = open_settings(tmp_path / "data")
    (tmp_path / "data").write_text("a file where the folder should be")

    store.change(left_handed=True)
    assert store.value.left_handed
    assert "cannot be saved" in store.trouble
