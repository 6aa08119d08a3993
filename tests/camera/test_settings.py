import json

import pytest

from dealerassist.camera.calibration import Area, Calibration
from dealerassist.camera.camera import CameraSettings, camera_settings

CALIBRATION = Calibration(
    (1920, 1080), (1.5, 0, 960, 0, 1, 540, 0, -0.001, 1), 9, 80, Area(0, 0, 440, 150), {3: Area(300, 150, 180, 130)}
)
MEMORY = CameraSettings(source="0", calibration=CALIBRATION)


def remember(data):
    camera_settings(data).change(source="0", calibration=CALIBRATION)


def recall(data):
    return camera_settings(data).value


def test_the_camera_and_its_calibration_are_remembered(tmp_path):
    remember(tmp_path / "new folder")
    assert recall(tmp_path / "new folder") == MEMORY


def test_a_file_saved_by_notepad_is_read(tmp_path):
    remember(tmp_path)
    path = tmp_path / "camera.json"
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), "utf-8-sig", newline="\r\n")
    assert recall(tmp_path) == MEMORY


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:50],
        lambda text: "\0" * len(text),
        lambda text: text.replace('"width":440', '"width":44000000'),
        lambda text: text.replace("[1.5,0,960", "[0,0,0"),
        lambda text: text.replace('"y":150', '"y":5000'),
    ],
)
def test_a_damaged_file_is_kept_and_its_calibration_is_not_used(tmp_path, damage):
    remember(tmp_path)
    path = tmp_path / "camera.json"
    path.write_text(damage("".join(path.read_text().split())))
    assert recall(tmp_path).calibration is None
    assert (tmp_path / "camera-damaged.json").exists()


def test_with_no_folder_nothing_is_stored():
    remember(None)
    assert recall(None) == CameraSettings()
