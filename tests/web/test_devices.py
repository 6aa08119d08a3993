"""The page lends the tablet's speaker, camera and microphone. Chromium plays files as the last two."""

import io
import ssl

import numpy as np
import pytest
import soundfile
from PIL import Image
from playwright.sync_api import expect

from dealerassist.voice.clips import chime
from dealerassist.web.address import Listen
from dealerassist.web.certificate import load_certificate
from dealerassist.web.changes import Drawing
from dealerassist.web.link import Snapshot
from dealerassist.web.messages import Lend, Sound
from dealerassist.web.screen import BrowserSpeaker
from dealerassist.web.server import Server
from dealerassist.web.site import ScreenSite
from tests.voice.fakes import wait_for
from tests.web.served import Tablet, chromium
from tests.wine import needs_rust

COUNT_CLIPS = """() => {
  window.clips = { start: [], stop: [] };
  for (const name in clips) {
    const real = AudioBufferSourceNode.prototype[name];
    AudioBufferSourceNode.prototype[name] = function () {
      clips[name].push(this.buffer.duration);
      return real.apply(this, arguments);
    };
  }
}"""


@needs_rust
def test_over_https_the_tablet_speaks_films_and_listens(tmp_path, opened):
    Image.new("RGB", (640, 480), (200, 30, 30)).save(tmp_path / "red.mjpeg", "JPEG")
    soundfile.write(tmp_path / "tone.wav", 0.3 * np.sin(np.arange(48_000 * 5) * 2 * np.pi * 440 / 48_000), 48_000)
    soundfile.write(clip := tmp_path / "clip.wav", np.tile(soundfile.read(io.BytesIO(chime()))[0], 200), 22_050)
    pictures, sound, speaker, answered = [], [], BrowserSpeaker(), []

    def answer():
        speaker.link, what = site.inbox.popleft()
        answered.append(what)
        speaker.link.show(Snapshot(1, Drawing((320, 320)), answered=speaker.link.received))

    site = ScreenSite(tmp_path, answer, {"camera": pictures.append, "microphone": sound.append})
    load_certificate(tls := ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), tmp_path, ["127.0.0.1"])
    server = opened(Server(Listen("127.0.0.1", 0), tls))
    server.add("secret", site.routes)
    with chromium(
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={tmp_path / 'red.mjpeg'}",
        f"--use-file-for-fake-audio-capture={tmp_path / 'tone.wav'}",
    ) as browser:
        page = Tablet(browser, server.addresses("secret")[0], ignore_https_errors=True).page
        page.touchscreen.tap(5, 5)
        wait_for(lambda: Sound(allowed=True) in answered)
        expect(page.get_by_text("Sound is blocked")).to_be_hidden()
        page.evaluate(COUNT_CLIPS)
        seconds = speaker.play(clip, 1)
        speaker.stop()
        page.wait_for_function("() => clips.stop.length")
        assert page.evaluate("clips.start") == [pytest.approx(seconds, abs=0.15)]

        speaker.link.send(Lend(camera=True, microphone=True))
        wait_for(lambda: pictures and len(b"".join(sound)) > 20_000)
    assert Image.open(io.BytesIO(pictures[0])).getpixel((99, 99)) == pytest.approx((200, 30, 30), abs=25)
    spectrum = np.abs(np.fft.rfft(np.frombuffer(b"".join(sound), "<i2"), 16_000))
    assert spectrum.argmax() == pytest.approx(440, abs=15)
