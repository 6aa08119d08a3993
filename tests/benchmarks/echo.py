"""Whether the app takes its own voice for a command, when a tablet's speaker is heard by that tablet's microphone.

python -m tests.benchmarks.echo [TAPS] [PIPER_VOICE.onnx]

Nothing cancels the echo, and it is as loud as the dealer. In Players call anyone's voice counts. In Open, a synthetic
dealer has taken the level check.
"""

import sys
import tempfile
from collections import Counter
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import expect

from dealerassist.listen.check import SCRIPT, LevelCheck
from dealerassist.listen.follower import SpeechFollower
from dealerassist.listen.listener import Listener
from dealerassist.listen.recogniser import SpeechRecogniser
from dealerassist.listen.settings import TABLET, listening_settings
from dealerassist.listen.sound import RATE
from dealerassist.voice.renderer import voice_settings
from tests.benchmarks.served import HAND, TABLE
from tests.listen.recordings import clip, speech
from tests.web.served import LAPTOP, ROOM, Served, Tablet, chromium, deal
from tests.web.wifi import Wifi

TAPS = [*HAND[:4], "Undo", "Redo", "Repeat", *HAND[4:14], "Repeat", *HAND[14:]]
# After a tap, in milliseconds: the least wait for speech to start, and the silence in which its echo is judged.
STARTING, JUDGING = 700, 1500
# Every third tap comes this soon, and cuts off what was being said.
HURRIED = 900

OVERHEAR = """
  const connect = AudioNode.prototype.connect;
  const start = AudioBufferSourceNode.prototype.start;
  Object.assign(window, { speaking: 0, spokeAt: 0 });
  AudioNode.prototype.connect = function (to) {
    if (this instanceof GainNode && to === this.context.destination) connect.call(this, speakerOf(this.context));
    return connect.apply(this, arguments);
  };
  AudioBufferSourceNode.prototype.start = function () {
    if (this.context !== room) {
      speaking += 1;
      this.addEventListener("ended", () => ([speaking, spokeAt] = [speaking - 1, performance.now()]));
    }
    return start.apply(this, arguments);
  };
  function speakerOf(context) {
    if (!context.speaker) {
      context.speaker = context.createMediaStreamDestination();
      room.createMediaStreamSource(context.speaker.stream).connect(microphone);
    }
    return context.speaker;
  }
"""


def measure(browser, name, taps, voice, way, **link):
    with tempfile.TemporaryDirectory() as data:
        deal(data, TABLE)
        listening_settings(Path(data)).change(is_on=True, source=TABLET, **way)
        voice_settings(Path(data)).change(voice=voice)
        with closing(Served(data)) as served, closing(Wifi(served.port, **link)) as wifi:
            tablet = Tablet(browser, wifi.to(served.address), LAPTOP, script=ROOM + OVERHEAR)
            page, undo, counts = tablet.page, tablet.button("Undo"), Counter(entered=0, asked=0)

            def listen():
                page.wait_for_timeout(STARTING)
                page.wait_for_function(f"() => !speaking && performance.now() > spokeAt + {JUDGING}")

            expect(page.get_by_text("Mic ready")).to_be_attached()
            tablet.tap("Repeat")
            page.wait_for_function("() => speaking")
            listen()
            # With this, a deaf table cannot pass.
            page.evaluate("samples => say(samples)", clip("seat four calls").tolist())
            expect(tablet.caption).to_contain_text("Seat 5")
            tablet.tap("Undo")
            listen()
            for number, label in enumerate(islice(cycle(TAPS), taps)):
                tablet.tap(label)
                said, last_step = tablet.caption.text_content(), undo.get_attribute("aria-description")
                listen() if number % 3 else page.wait_for_timeout(HURRIED)
                if undo.get_attribute("aria-description") != last_step:
                    counts["entered"] += 1
                    print(f"  {said!r} entered {undo.get_attribute('aria-description')!r}")
                    tablet.tap("Undo")
                    listen()
                elif "Not now" in tablet.names():
                    counts["asked"] += 1
                    print(f"  {said!r} led to a question")
                    tablet.tap("Not now")
            print(f"{name}: after {taps} taps, {dict(counts)}", flush=True)
            tablet.close()


def level_check():
    listener = Listener(SpeechRecogniser(), RATE, SpeechFollower)
    check = LevelCheck(tuple(listener.feed(speech(*(words for words, _ in SCRIPT), gap=2))))
    return {"level": check.level, "voice": check.voice}


def main(taps="36", voice=""):
    with chromium("--autoplay-policy=no-user-gesture-required") as browser:
        measure(browser, "Players call, 30 ms", int(taps), voice, {"players_call": True}, delay=0.03)
        measure(browser, "Open, 30 ms", int(taps), voice, level_check(), delay=0.03)
        measure(browser, "Players call, 400 ms", int(taps), voice, {"players_call": True}, delay=0.4)


if __name__ == "__main__":
    main(*sys.argv[1:])
