import sys
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from PIL import Image

from dealerassist.camera import capture
from dealerassist.camera.capture import parse_source, probe, snapshot
from dealerassist.camera.running import Feed
from dealerassist.health import Light
from dealerassist.poker.refusals import Unreadable
from tests.camera.films import Phone, plain, wait_until, write_video


def started(source):
    running = Feed(parse_source(str(source)))
    running.start()
    return closing(running)


def shows(running, level):
    frame = running.newest
    return frame is not None and abs(frame.mean() - level) < 8


def test_a_video_plays_in_real_time_and_its_last_frame_stays(tmp_path):
    film = write_video(tmp_path / "hand.mp4", [plain(40)] * 15 + [plain(200)], rate=30)
    start = time.monotonic()
    with started(film) as running:
        wait_until(lambda: shows(running, 200))
        assert time.monotonic() - start >= 0.5
        assert [round(running.next_frame(10).mean(), -1) for _ in range(3)] == [200] * 3
        assert running.health.light is Light.READY


def test_a_slow_reader_gets_the_newest_frame_and_no_backlog(tmp_path):
    film = write_video(tmp_path / "hand.mp4", [plain(40)] * 10 + [plain(200)], rate=30)
    with started(film) as running:
        wait_until(lambda: shows(running, 200))
        assert running.next_frame(10).mean() > 190


def test_a_photograph_is_turned_upright_whatever_its_name(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (80, 40)).save(path := tmp_path / "mesa de póker 100%d.JPG", exif=exif)
    assert snapshot(parse_source(str(path))).shape == (80, 40, 3)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.mp4", b"", "not a picture or a video"),
        ("notes.txt", b"buy more chips\n" * 400, "not a picture or a video"),
        ("cut.jpg", cv2.imencode(".jpg", plain(9))[1].tobytes()[:200], "cut.jpg: The picture is damaged"),
    ],
    ids=["empty", "text", "cut short"],
)
def test_a_file_that_is_no_picture_is_refused_in_one_line(tmp_path, capfd, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(Unreadable, match=cause):
        parse_source(str(tmp_path / name))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("no-such-film.mp4", "no camera, picture or video"),
        ("", "no camera, picture or video"),
        ("x" * 5000, "no camera, picture or video"),
        ("9" * 5000, "numbered from 0"),
        ("http://", "not a stream's address"),
        ("htp://127.0.0.1/video", "not a stream's address"),
        ("file://127.0.0.1/home/photo.jpg", "not a stream's address"),
        ("http://127.0.0.1:port/video", "not a stream's address"),
    ],
    ids=lambda text: text[:20],
)
def test_a_source_that_cannot_exist_is_refused(text, cause):
    with pytest.raises(Unreadable, match=cause):
        parse_source(text)


def test_an_absent_camera_is_a_fault_with_a_remedy(capfd):
    with started(63) as running:
        wait_until(lambda: running.health.light is Light.FAULT)
        assert running.health.summary == "Camera 63 cannot be opened."
        assert "Plug it in" in running.health.remedy
    assert capfd.readouterr() == ("", "")


def test_a_stalled_stream_times_out_and_is_reopened(monkeypatch):
    monkeypatch.setattr(capture, "READ_TIMEOUT", 0.5)
    monkeypatch.setattr("dealerassist.camera.running.RETRY_INTERVAL", 0.2)
    with Phone(plain(40)) as phone, started(phone.address) as running:
        wait_until(lambda: shows(running, 40))
        phone.frame = None
        wait_until(lambda: running.health.light is Light.FAULT and running.newest is None)
        phone.frame = plain(200)
        wait_until(lambda: shows(running, 200) and running.health.light is Light.READY)
        assert phone.connections > 1


def test_a_stream_s_password_is_never_shown():
    with Phone(plain(40)) as phone:
        health = probe(phone.address.replace("://", "://club:secret@"))
    assert health == (Light.READY, "The stream from 127.0.0.1 gives a picture of 160 by 120.", "")


@pytest.mark.parametrize("typed", ["club:secret@127.0.0.1/video", "htp://club:secret@127.0.0.1/video"])
def test_a_mistyped_address_s_password_is_never_shown(typed):
    assert "secret" not in " ".join(probe(typed)[1:])


class DirectShow:
    """As OpenCV's source has it: `grab` never waits, a new size loses the format, and a second opening is fatal."""

    def __init__(self, index, _backend):
        self.index, self.settings, self.grabs = index, {}, 0
        self.opened.append(self)

    def isOpened(self):  # noqa: N802
        return self.index == 0

    def set(self, setting, value):
        self.settings.pop(cv2.CAP_PROP_FOURCC, None)
        self.settings[setting] = value

    def grab(self):
        self.grabs += 1
        return sum(each.index == 0 for each in self.opened) == 1

    def retrieve(self):
        return True, plain(40)

    def release(self):
        pass


def test_on_windows_a_camera_in_use_is_compressed_does_not_spin_and_survives_a_listing(monkeypatch):
    monkeypatch.setattr(DirectShow, "opened", [], raising=False)
    monkeypatch.setattr(capture, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(cv2, "VideoCapture", DirectShow)
    began = time.monotonic()
    with started(0) as running:
        wait_until(lambda: shows(running, 40))
        assert capture.find_cameras() == ["0"]
        assert all(running.next_frame(10) is not None for _ in range(3))
    camera = DirectShow.opened[0]
    assert camera.settings[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")
    assert camera.grabs < 500 * (time.monotonic() - began)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists its cameras so")
def test_a_pi_s_codecs_are_not_cameras(tmp_path, monkeypatch):
    nodes = {0: (0, "usb"), 1: (1, "usb"), 4: (0, None), 10: (0, "platform"), 13: (0, "vchiq-bus")}
    for number, (index, bus) in nodes.items():
        (device := tmp_path / f"video{number}/device").mkdir(parents=True)
        device.with_name("index").write_text(f"{index}\n")
        if bus:
            (tmp_path / bus).mkdir(exist_ok=True)
            (device / "subsystem").symlink_to(tmp_path / bus)
    monkeypatch.setattr(capture, "VIDEO_NODES", tmp_path)
    assert capture.find_cameras() == ["0", "4"]


def test_a_huge_picture_is_refused_whatever_it_is_called(tmp_path):
    (path := tmp_path / "huge.mp4").write_bytes(b"P6 14000 14000 255 ")
    with pytest.raises(Unreadable, match="megapixels"):
        parse_source(str(path))


def test_a_camera_whose_driver_hangs_is_reported_and_gives_no_stale_frame(monkeypatch):
    class Hanging:
        name = "Camera 0"

        def frames(self, stop: threading.Event):
            yield np.zeros((4, 4, 3), np.uint8)
            stop.wait()

    monkeypatch.setattr("dealerassist.camera.running.READ_TIMEOUT", 0.05)
    with closing(Feed(Hanging())) as running:
        running.start()
        wait_until(lambda: running.health.summary == "Camera 0 has frozen.")
        assert running.newest is None
