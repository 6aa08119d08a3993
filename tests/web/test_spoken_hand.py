"""A hand dealt by voice alone. Recordings are played to the page as the tablet's microphone."""

from playwright.sync_api import expect

from dealerassist.listen.settings import TABLET, listening_settings
from tests.listen.recordings import clip
from tests.web.scripted import until
from tests.web.served import Tablet, chromium, deal

# "Six seats, decided by the kicker" in tests/cases/holdem.txt. The clips are in Kokoro's eric voice, which is
# synthetic and under the Apache licence, and which the network did not learn from.
SIX_SEATS = "blinds 1 2; sit 1 200; sit 2 200; sit 3 200; sit 4 200; sit 5 200; sit 6 200; button 1"
SAID = (
    "Okay, cards in the air",
    "Folds to the cutoff, raise to six",
    "Button calls",
    "Big blind calls, three players",
    "Flop is king of clubs, eight of diamonds, three of spades",
    "Check, bet eight",
    "Button calls, heads up",
    "Turn is the eight of clubs",
    "Checks to the button, bet twelve",
    "And a call",
    "River is the two of hearts",
    "Checks through",
    "Seat six shows king jack of diamonds",
    "Seat one has king queen of hearts",
)

# On a busy machine Chromium's own fake microphone drops sound, and the page gives up a link that is two seconds late.
# So the room is played inside the page's own audio graph, which loses nothing, and the link's timers are put off.
# test_devices.py covers the real way in.
UNHURRIED_ROOM = """
  AudioContext.prototype.createMediaStreamSource = function () {
    const microphone = new GainNode(this);
    window.say = (samples, loop = false) => {
      const buffer = this.createBuffer(1, samples.length, 16000);
      buffer.copyToChannel(new Float32Array(samples), 0);
      const source = new AudioBufferSourceNode(this, { buffer, loop });
      source.connect(microphone);
      source.start(this.currentTime + (loop ? 0 : 0.5));
      return new Promise((ended) => (source.onended = ended));
    };
    say(Array.from({ length: 16000 }, (_, n) => ((Math.sin(n * n) * 1e4) % 1) / 600), true);
    return microphone;
  };
  const soon = setTimeout;
  window.setTimeout = (then, wait, ...rest) => soon(then, wait > 1500 ? 60000 : wait, ...rest);
"""


def play(tablet, words):
    tablet.page.evaluate("async samples => void (await say(samples.split(',')))", ",".join(map(str, clip(words))))


def say(tablet, words):
    before = tablet.caption.text_content()
    play(tablet, words)
    expect(tablet.caption, f"Nothing came of {words!r}").not_to_have_text(before)


def test_a_six_seat_hand_goes_from_the_deal_to_the_award_with_no_tap(serve, tmp_path):
    deal(tmp_path / "data", SIX_SEATS)
    listening_settings(tmp_path / "data").change(is_on=True, source=TABLET, level=-25.0)
    served = serve("--mute")
    with chromium("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream") as browser:
        tablet = Tablet(browser, served.address, script=UNHURRIED_ROOM)
        tablet.page.wait_for_function("() => window.say")
        for words in SAID:
            say(tablet, words)
        expect(tablet.caption).to_contain_text("Seat 1 wins. Kings and eights, queen kicker. Shall I give the pot?")
        # One syllable is near the limit of what is entered. If the app asks again, the dealer answers again.
        until(lambda: play(tablet, "Yes") or tablet.page.wait_for_timeout(1000) or "Deal" in tablet.names())
        tablet.close()
    served.close()
    hand = deal(served.data, "hold")
    assert (hand["won"], hand["board"]) == ({"1": 59}, ["Kc", "8d", "3s", "8c", "2h"])
    assert hand["stacks"] == {"1": 233, "2": 199, "3": 194, "4": 200, "5": 200, "6": 174}
    assert not [line for line in hand["said"] if line.endswith("(entered)")]
