"""The memory of `serve --tables 3` with every table listening, and its growth over a long night.

python -m tests.benchmarks.served_room [HANDS]

Each screen is worked over HTTP as a tablet of 2360x1640 would work it, and each table is sent sound all the time.
Every process of the room is counted, the voices' too. PSS shares out the libraries that they have in common,
and RSS counts those again for each.
"""

import random
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from dealerassist.listen.settings import TABLET, listening_settings
from dealerassist.listen.sound import RATE
from dealerassist.storage.folders import TABLES
from tests.listen.recordings import clip
from tests.room.processes import Typed
from tests.web.client import Client
from tests.web.scripted import until
from tests.web.served import Served

SIZE, BLOCK, DEALERS_LEVEL, WARM_UP = (2360, 1640), RATE // 10, -20, 0.1


class Screen(Client):
    def __init__(self, address):
        super().__init__(address, size=SIZE)
        self.send({"type": "Sound", "allowed": True})
        self.settle()

    def settle(self):
        until(lambda: self.post("painted", self.bytes) and self.is_answered)

    def buttons(self):
        found = self.elements.values()
        return {each["name"]: each for each in found if each["role"] == "button" and each.get("enabled", True)}

    def tap(self, *names):
        for name in names:
            until(lambda name=name: self.settle() or name in self.buttons(), lambda: list(self.buttons()))
            self.messages.clear()
            self.send({"type": "Tap", "frame": self.update["frame"], "key": self.buttons()[name]["key"]})
            self.settle()
            if self.told("Missed"):
                self.tap(name)


class Table(Screen):
    def __init__(self, address):
        super().__init__(address)
        self.hands = self.heard = 0
        self._random, self._to_say, self._is_over = random.Random(0), [], threading.Event()
        threading.Thread(target=self._send_sound, daemon=True).start()

    def play(self):
        """A raise of a new amount, and a flop that is bet and won. One hand in three opens with a spoken call."""
        self.tap("Deal")
        self.heard += self.hands % 3 == 0 and self._is_heard("call")
        self.tap("Raise", "Other", *str(self._random.randrange(2, 90) * 100), "Raise", "Call", "Round done")
        self.tap("Bet", "50", "Round done")
        self.hands += 1

    def close(self):
        self._is_over.set()

    def _is_heard(self, words):
        # The app's own voice would be a reason to doubt it.
        time.sleep(2)
        before, self._to_say = self.buttons()["Undo"], list(clip(words))
        deadline = time.monotonic() + 20
        until(lambda: self.buttons()["Undo"] != before or time.monotonic() > deadline)
        return self.buttons()["Undo"] != before

    def _send_sound(self):
        hiss, due = np.random.default_rng(0), time.monotonic()
        while not self._is_over.wait((due := due + BLOCK / RATE) - time.monotonic()):
            sound, said = hiss.uniform(-0.001, 0.001, BLOCK), self._to_say[:BLOCK]
            del self._to_say[: len(said)]
            sound[: len(said)] += said
            self.post("microphone", (sound.clip(-1, 1) * 32767).astype("<i2").tobytes())


def memory(room):
    """Megabytes of PSS and of RSS, and the number of processes."""
    sizes = []
    for process in (room, *room.children(recursive=True)):
        with suppress(psutil.Error):
            sizes.append(process.memory_full_info())
    return sum(each.pss for each in sizes) / 1e6, sum(each.rss for each in sizes) / 1e6, len(sizes)


def set_up(data):
    (blinds := data.parent / "blinds.csv").write_text("Small,Big,Minutes\n25,50,600\n")
    names = " ".join(f"Player{letter}" for letter in "abcdefghijklmnopqrstuvwxyzé")
    with closing(Typed("desk", "--data", data)) as desk:
        desk.do(f"structure {blinds}; buy-in 20; seats 9; starting-stack 1000000; enter {names}")
    for number in "123":
        listening_settings(data / TABLES / number).change(is_on=True, source=TABLET, level=DEALERS_LEVEL)


def main(hands=30):
    with ExitStack() as opened:
        set_up(data := Path(opened.enter_context(tempfile.TemporaryDirectory())) / "data")
        served = opened.enter_context(closing(Served(data, "--tables", "3")))
        room, desk = psutil.Process(served.process.pid), Screen(served.line["screens"]["desk"])
        tables = [opened.enter_context(closing(Table(served.line["screens"][number]))) for number in "123"]
        desk.tap("Draw seats", "Start")
        samples, dealers = [], opened.enter_context(ThreadPoolExecutor())
        for _ in range(hands // len(tables)):
            list(dealers.map(Table.play, tables))
            desk.settle()
            samples.append(memory(room))
            print("PSS {:.0f} MB, RSS {:.0f} MB, {} processes".format(*samples[-1]), file=sys.stderr)
    span = max(1, round(len(samples) * WARM_UP))
    print(f"{sum(each.hands for each in tables)} hands, and {sum(each.heard for each in tables)} spoken calls entered")
    for name, sizes in zip(("PSS", "RSS"), zip(*samples, strict=True), strict=False):
        early, late = median(sizes[span:][:span]), median(sizes[-span:])
        growth = f"{late - early:+.0f} MB, {late / early - 1:+.1%}"
        print(f"{name}: {early:.0f} MB after warm-up, {late:.0f} MB at the end ({growth}), most {max(sizes):.0f} MB")
    print(f"Load average: {psutil.getloadavg()[1]:.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
