"""What the page does for an iPad. No engine here has its silent mode or its alerts, so Chromium is dressed as one."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.served import SMALL_ANDROID, Tablet, chromium, deal

# `calls` has each thing that needs a tap, with the event during which it was done.
AN_OLD_IPAD = """
  navigator.standalone = location.hash === "#home";
  navigator.audioSession = { type: "auto" };
  delete window.Iterator;
  window.calls = [];
  const watch = (owner, name, label, answer) => {
    owner[name] = function () {
      calls.push([label, window.event?.isTrusted && window.event.type]);
      return Promise.resolve(answer);
    };
  };
  watch(Element.prototype, "requestFullscreen", "fullscreen");
  watch(HTMLInputElement.prototype, "click", "choose");
  watch(HTMLAnchorElement.prototype, "click", "download");
  watch(Navigator.prototype, "share", "share");
  navigator.canShare = () => true;
  const lend = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.tracks = {};
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await lend(wanted);
    for (const track of stream.getTracks()) tracks[track.kind] = track;
    return stream;
  };
"""


@pytest.fixture(scope="module")
def browser():
    with chromium("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream") as browser:
        yield browser


def test_each_of_safaris_traps_is_avoided(browser, serve, opened, tmp_path):
    deal(tmp_path / "data", "blinds 25 50; sit 1; sit 2; sit 3; button 1")
    served = serve("--mute")
    tablet = opened(Tablet(browser, served.address, SMALL_ANDROID, script=AN_OLD_IPAD))
    page, cards = tablet.page, tablet.page.locator("#cards")
    assert page.evaluate("navigator.audioSession.type") == "playback"
    expect(cards).to_be_empty()

    tablet.tap("Menu", "Listening", "Listen to the dealer")
    page.wait_for_function("() => tracks.audio")
    assert page.evaluate("navigator.audioSession.type") == "play-and-record"
    assert page.evaluate("tracks.audio.getSettings().echoCancellation") is False
    tablet.tap("Listen to the dealer", "Back")

    tablet.tap("Camera", "Choose the camera", "This tablet's camera")
    expect(cards).to_contain_text("Website Settings, Camera and Allow")
    page.screenshot(path=Path(os.environ.get("SCREENSHOTS", tmp_path)) / "camera-advice.png")
    tablet.tap("OK", "Back", "Back up", "Choose a backup", "Choose a file", "Back", "Back up now", "Download")
    tablet.tap("Save it")
    assert page.evaluate("calls") == [["choose", "pointerup"], ["download", "click"]]

    # From the Home Screen, with the camera still chosen.
    page.goto(f"{served.address}#home")
    page.reload()
    page.wait_for_function("() => tracks.video")
    expect(cards.locator("p")).to_contain_text("set Auto-Lock to Never")
    tablet.tap("OK", "Back up now", "Download", "Save it")
    assert page.evaluate("calls") == [["share", "click"]]
    page.reload()
    tablet.settle()
    expect(cards).to_be_empty()
