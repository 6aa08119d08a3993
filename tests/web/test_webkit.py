"""`dealerassist serve` in Safari's engine. A session is slow to start, so there is one."""

import csv

from tests.web.served import deal
from tests.web.webkit import webkit

SHORT_STACKS = "blinds 25 50; sit 1 300; sit 2 800; sit 3 2000; button 1"

# Notes the loudest sample of each clip that is played, and of all that the microphone sends.
LISTEN_IN = """
  const loudest = (samples) => samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  const [start, post] = [AudioBufferSourceNode.prototype.start, fetch];
  Object.assign(window, { spoken: 0, recorded: 0 });
  AudioBufferSourceNode.prototype.start = function () {
    spoken = Math.max(spoken, loudest(this.buffer.getChannelData(0)));
    return start.apply(this, arguments);
  };
  window.fetch = async (address, options) => {
    const sent = address.startsWith("microphone") && (await options.body.arrayBuffer());
    if (sent) recorded = Math.max(recorded, loudest(new Int16Array(sent)));
    return post(address, options);
  };
"""
DESCRIBED = """[...document.querySelectorAll("button")].some((each) => each.ariaDescription?.includes(arguments[0]))"""


def use_everything(tablet, folder):
    """The benchmark of Firefox does the same."""
    tablet.run(LISTEN_IN)
    tablet.tap("Deal", "All in", "Seat 1", "All in", "Seat 2", "Call")
    tablet.expect("Side pot: 500 each from seats 2 and 3")
    tablet.wait_for("spoken > 0.1 && recorded > 1000")
    tablet.expect("Mic ready")
    tablet.tap("Seat 2", "Award", "Seat 1", "Award")

    tablet.tap("Menu", "Camera", "Choose the camera", "This tablet's camera", "Set up the board", "Back")
    tablet.tap("Choose the camera")
    tablet.wait_for(DESCRIBED, "(in use)")
    tablet.tap("No camera", "Back")

    (sheet := folder / "our blinds.csv").write_text("small,big,minutes\n35,70,20\n55,110,20\n")
    tablet.tap("New evening", "Blinds", "Import a sheet")
    tablet.choose_file(sheet)
    tablet.tap("Use these blinds")
    tablet.wait_for(DESCRIBED, "55 / 110")

    # It comes last, because the browser's bar of downloads moves the page.
    tablet.tap("Back", "Back", "Summary", "Export", "Hands, as CSV", "Download")
    hands = tablet.downloaded("*-hands.csv").read_text("utf-8-sig")
    assert len(list(csv.reader(hands.splitlines()))) > 1


def test_a_hand_with_speech_files_the_camera_and_the_microphone(serve, tmp_path):
    deal(tmp_path / "data", SHORT_STACKS)
    served = serve("--mic", "tablet")
    with webkit() as tablet_at:
        use_everything(tablet_at(served.address), tmp_path)
    served.close()
    assert deal(served.data, "repeat")["stacks"] == {"1": 900, "2": 1000, "3": 1200}
