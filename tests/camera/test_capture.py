import threading
import time
from contextlib import closing

import cv2
import numpy as np
import pytest
from PIL import Image

from dealerassist.camera import capture, feed
from dealerassist.camera.capture import parse_source, probe, snapshot
from dealerassist.camera.feed import Feed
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
    monkeypatch.setattr(feed, "RETRY_INTERVAL", 0.2)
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


def test_a_camera_whose_driver_hangs_is_reported_and_gives_no_stale_frame(monkeypatch):
    class Hanging:
        name = "Camera 0"

        def frames(self, stop: threading.Event):
            yield np.zeros((4, 4, 3), np.uint8)
            stop.wait()

    monkeypatch.setattr(feed, "READ_TIMEOUT", 0.05)
    with closing(Feed(Hanging())) as running:
        running.start()
        wait_until(lambda: running.health.summary == "Camera 0 has frozen.")
        assert running.newest is None
