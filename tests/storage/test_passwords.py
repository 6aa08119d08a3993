import pytest

from dealerassist.storage.text import without_password


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("rtsp://club:secret@cam.invalid:554/live", "rtsp://cam.invalid:554/live"),
        ("rtsp://club:se/c@r?e#t@cam.invalid/live", "rtsp://cam.invalid/live"),
        ("http://cam.invalid/videostream.cgi?user=club&pwd=secret", "http://cam.invalid/videostream.cgi"),
        ("rtsp://cam.invalid/user=club&password=secret&channel=1.sdp", "rtsp://cam.invalid/"),
        ("http://cam.invalid:8080/video", "http://cam.invalid:8080/video"),
        ("films/a=b@c?.mp4", "films/a=b@c?.mp4"),
    ],
)
def test_an_address_loses_every_part_that_may_hold_a_password(typed, kept):
    assert without_password(typed) == kept
