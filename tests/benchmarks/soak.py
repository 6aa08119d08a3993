"""A very long night through the real app, served to a browser: `python -m tests.benchmarks.soak [HANDS]`.

The betting is by taps in Chromium, and one hand in five has a call spoken into its microphone. Every card passes the
simulated shoe, and one board in five lies under the simulated camera. The shoe is unplugged, the camera lost, the page
reloaded and the speech engine frozen, again and again. PokerKit judges each showdown.
"""

import multiprocessing
import os
import random
import resource
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, closing, suppress
from operator import attrgetter
from pathlib import Path
from statistics import median

import psutil

from dealerassist.health import Light
from dealerassist.listen.settings import TABLET
from dealerassist.poker.cards import DECK
from dealerassist.poker.money import to_chips

SEATS, STACK = range(1, 7), 100_000_000
SET_UP = ["blinds 100 200", *(f"sit {seat} {STACK}" for seat in SEATS), "deal"]
WARM_UP, DEALERS_LEVEL = 0.2, -20


class Club:
    """The app with its simulated devices. It has a process to itself, so that only its own memory is counted.

    For the same reason, each of the two processes imports what it needs only where it uses it.
    """

    def __init__(self, data, opened):
        from dealerassist.ui import app, window

        # isort: split
        from dealerassist.evening.devices import DeviceOptions
        from dealerassist.evening.evening import Evening
        from dealerassist.shoe.simulated import SimulatedShoe
        from dealerassist.web.address import Listen
        from dealerassist.web.serving import Serving

        self.shoe, self.felt = opened.enter_context(closing(SimulatedShoe())), flaky_felt()
        window.open_window(None, offscreen=True)
        devices = DeviceOptions(shoe=self.shoe.shoe(), camera=self.felt.camera(), mic=TABLET, remembered=True)
        self.evening = opened.enter_context(closing(Evening(data, devices)))
        self.evening.devices.microphone.settings.change(source=TABLET, level=DEALERS_LEVEL)
        self.ui = opened.enter_context(app.running(self.evening))
        self.ui.home()
        self.serving = opened.enter_context(closing(Serving(self.ui, Listen("127.0.0.1", 0))))
        self.serving.start()
        opened.enter_context(window.containing_faults(self.ui))

    def enter(self, *commands):
        for command in commands:
            reply = self.ui.tell(self.evening.run(command))
            assert reply.error is None, f"{command}: {reply.error}"

    def resources(self):
        process = psutil.Process()
        return process.memory_info().rss / 1e6, threading.active_count(), process.num_fds()

    def peak(self):
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6

    def freeze_speech(self):
        for engine in psutil.Process().children():
            with suppress(psutil.Error):
                if "dealerassist.voice.programs.engine" in engine.cmdline():
                    engine.suspend()


def flaky_felt():
    from dealerassist.camera.capture import NoPicture
    from dealerassist.camera.simulated import SimulatedFelt

    class FlakyFelt(SimulatedFelt):
        is_lost = False

        def unplug(self):
            self.is_lost = True

        def frames(self, stop):
            for frame in super().frames(stop):
                if self.is_lost:
                    self.is_lost = False
                    raise NoPicture("The camera was unplugged.", "Plug it in.")
                yield frame

    return FlakyFelt((1280, 720), span=700)


def run_club(data, pipe):
    """The app's own loop, which between frames answers each name that is sent with its value or its result."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with ExitStack() as opened:
        club = Club(data, opened)
        from dealerassist.ui import app, window

        def answer():
            try:
                if pipe.poll():
                    name, arguments = pipe.recv()
                    found = attrgetter(name)(club)
                    pipe.send(found(*arguments) if callable(found) else found)
            except EOFError:
                app.stop()
            except Exception as error:
                pipe.send(error)

        window.after_each_frame.append(answer)
        window.loop()


class Night:
    def __init__(self, pipe, browser):
        from tests.web.served import LAPTOP, ROOM, Tablet

        self.pipe, self.random, self.counts, self.last_cards = pipe, random.Random(0), Counter(), []
        self.ask("enter", *SET_UP)
        self.tablet = Tablet(browser, self.ask("serving.addresses")[0], LAPTOP, script=ROOM)
        self.reload()

    def ask(self, name, *arguments):
        self.pipe.send((name, arguments))
        if isinstance(answer := self.pipe.recv(), Exception):
            raise answer
        return answer

    def happens(self, condition, seconds=10):
        """Each question takes a turn of the app's loop, so this does not spin."""
        deadline = time.monotonic() + seconds
        while not (is_true := condition()) and time.monotonic() < deadline:
            pass
        return is_true

    def wait_for(self, condition):
        assert self.happens(condition, 60), f"{self.ask('evening.healths')}, and saw {self.tablet.names()}"

    def is_ready(self, device):
        return self.ask("evening.healths")[device].light is Light.READY

    def reload(self):
        self.tablet.page.reload()
        self.tablet.tap("Repeat")
        self.wait_for(lambda: self.is_ready("Mic"))

    @property
    def hand(self):
        return self.ask("ui.table.hand")

    def draw(self, count):
        cards, reads = [self.deck.pop() for _ in range(count)], self.ask("ui.devices.shoe.follower.reads")
        self.ask("shoe.draw", cards)
        self.wait_for(lambda: self.ask("ui.devices.shoe.follower.reads") >= reads + 2 * count)
        self.last_cards = [*self.last_cards, *cards][-4:]
        return cards

    def tap(self, label):
        """The app refuses a tap that was aimed at a frame from before a device's entry, and a dealer taps again."""
        before = self.ask("ui.table")
        self.tablet.tap(label)
        self.counts["taps"] += 1
        if self.ask("ui.table") == before:
            self.counts["taps repeated"] += 1
            self.tablet.tap(label)

    def play(self, number):
        # With no time passing between hands, a card dealt last and again first would be one repeated read.
        self.deck = self.last_cards + self.random.sample([card for card in DECK if card not in self.last_cards], 40)
        dealt, hand = self.draw(2 * len(SEATS)), self.hand
        assert self.ask("ui.table.hand_number") == number + 1
        holes = {seat: dealt[place :: len(SEATS)] for place, seat in enumerate(hand.players)}
        # New amounts keep the speech engine rendering, and its cache filling.
        self.ask("enter", f"raise {self.random.randrange(400, 90_000)}")
        if number % 5 in (0, 2):
            if number % 5 or not self.is_heard("call"):
                self.tap("Call")
            self.tap("Round done")
            winners = self.showdown(holes, on_camera=number % 5 == 0)
        else:
            self.tap("Round done")
            winners = {hand.to_act}
        table = self.ask("ui.table")
        self.counts["wrong awards"] += (table.hand.over, set(table.hand.won)) != (True, winners)
        assert sum(sitter.stack for sitter in table.seats.values()) == to_chips(STACK) * len(SEATS)

    def is_heard(self, words):
        from tests.listen.recordings import clip

        before = self.hand
        self.ask("ui.voice.hush")
        self.tablet.page.evaluate("samples => say(samples)", clip(words).tolist())
        is_heard = self.happens(lambda: self.hand != before)
        self.counts["calls heard" if is_heard else "calls not taken"] += 1
        return is_heard

    def showdown(self, holes, *, on_camera):
        from pokerkit import StandardHighHand

        from tests.poker.oracle import text

        board = []
        for count in (3, 1, 1):
            board += self.draw(1 + count)[1:]
            if on_camera and count == 3:
                self.ask("felt.lay_board", board)
                is_entered = self.happens(lambda: self.hand.board)
                self.counts["flops entered by the camera" if is_entered else "flops left to the dealer"] += 1
            self.tap("Round done")
        self.ask("enter", "proceed")
        if missing := board[len(self.hand.board) :]:
            self.counts["boards typed"] += 1
            self.ask("enter", f"board {text(missing)}")
        live = self.hand.live
        self.ask("enter", *(f"show {seat}" for seat in live))
        self.tap("Confirm")
        self.ask("felt.clear")
        self.counts["showdowns"] += 1
        values = {seat: StandardHighHand.from_game(text(holes[seat]), text(board)) for seat in live}
        return {seat for seat, value in values.items() if value == max(values.values())}

    def break_something(self, turn):
        part = ("Shoe", "Camera", "Browser", "Voice")[turn % 4]
        self.counts[f"{part.lower()} faults"] += 1
        if part == "Voice":
            self.ask("freeze_speech")
        elif part == "Browser":
            self.reload()
        else:
            self.ask("shoe.unplug" if part == "Shoe" else "felt.unplug")
            self.wait_for(lambda: not self.is_ready(part))
            self.wait_for(lambda: self.is_ready(part))


def main(hands=40):
    from tqdm import trange

    from dealerassist.evening.faults import LOG_NAME
    from dealerassist.voice import cache
    from tests.web.served import chromium

    samples, spawning, between_faults = [], multiprocessing.get_context("spawn"), min(40, max(1, hands // 5))
    with ExitStack() as opened:
        data = Path(opened.enter_context(tempfile.TemporaryDirectory()))
        ours, theirs = spawning.Pipe()
        (club := spawning.Process(target=run_club, args=(data, theirs))).start()
        theirs.close()
        opened.callback(club.join)
        opened.enter_context(ours)
        night = Night(ours, opened.enter_context(chromium("--autoplay-policy=no-user-gesture-required")))
        for number in trange(hands, unit="hand", disable=None):
            night.play(number)
            samples.append(night.ask("resources"))
            if (number + 1) % between_faults == 0:
                night.break_something(number // between_faults)
        peak, wrong = night.ask("peak"), night.counts.pop("wrong awards")
        cached = sum(path.stat().st_size for path in (data / "voice/cache").iterdir()) / 1e6
        faults = (data / LOG_NAME).read_text() if (data / LOG_NAME).exists() else ""
    exceptions = sum(line[:1].isdigit() for line in faults.splitlines()) + len(night.tablet.errors)
    warm, span = round(hands * WARM_UP), max(1, hands // 10)
    early, late = (
        [median(each) for each in zip(*part, strict=True)] for part in (samples[warm:][:span], samples[-span:])
    )
    print(f"{hands:,} hands: {dict(night.counts)}")
    print(f"Wrong awards: {wrong}. Exceptions: {exceptions}")
    growth = f"{late[0] / early[0] - 1:+.1%} (target: within 10%)"
    print(f"Memory: {early[0]:.0f} MB after warm-up and {late[0]:.0f} MB at the end, {growth}")
    print(f"Peak: {peak:.0f} MB, without the browser and the voice's processes")
    print(f"Threads: {early[1]:.0f} then {late[1]:.0f}. Handles: {early[2]:.0f} then {late[2]:.0f}")
    print(f"Speech cache: {cached:.0f} MB (bound {cache.MOST_BYTES / 1e6:.0f})")
    assert (wrong, exceptions) == (0, 0), (faults, night.tablet.errors)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
