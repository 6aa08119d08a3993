"""A hand dealt by voice alone. Chromium plays a recording as the tablet's microphone."""

import numpy as np
import psutil
import pytest
import soundfile
from playwright.sync_api import expect

from dealerassist.listen.settings import TABLET, listening_settings
from dealerassist.listen.sound import RATE
from tests.listen.recordings import speech
from tests.web.served import PATIENCE_MS, Tablet, chromium, deal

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
    "Yes",
)


def test_a_six_seat_hand_goes_from_the_deal_to_the_award_with_no_tap(serve, tmp_path):
    if psutil.getloadavg()[0] > 6 * psutil.cpu_count():
        pytest.skip("The recording plays in real time, and this machine is too busy for that.")
    deal(tmp_path / "data", SIX_SEATS)
    listening_settings(tmp_path / "data").change(is_on=True, source=TABLET, level=-25.0)
    said = np.pad(speech(*SAID, gap=1.0), (RATE, 0))
    soundfile.write(tmp_path / "hand.wav", said + np.random.default_rng(0).normal(0, 0.001, len(said)), RATE)
    served = serve("--mute")
    flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    with chromium(*flags, f"--use-file-for-fake-audio-capture={tmp_path / 'hand.wav'}%noloop") as browser:
        tablet = Tablet(browser, served.address)
        read_back = "Seat 1 wins. Kings and eights, queen kicker."
        expect(tablet.caption).to_contain_text(read_back, timeout=1000 * len(said) / RATE + PATIENCE_MS)
        expect(tablet.button("Deal")).to_be_visible()
        tablet.close()
    served.close()
    hand = deal(served.data, "hold")
    assert (hand["won"], hand["board"]) == ({"1": 59}, ["Kc", "8d", "3s", "8c", "2h"])
    assert hand["stacks"] == {"1": 233, "2": 199, "3": 194, "4": 200, "5": 200, "6": 174}
    assert not [line for line in hand["said"] if line.endswith("(entered)")]
