"""Whole spoken hands and table talk, in babble, in voices that nothing was tuned on.

    python -m tests.benchmarks.listening [HANDS]

It needs piper-tts beside the project, and Debian's flite. 200 hands, with 1,000 phrases of talk, take 35 minutes.
Each phrase has its own take and its own stretch of babble. What speech does not enter is tapped, and the taps counted.
The talk is as loud as the dealer, so none of it is stopped by its level.
"""

import random
import statistics
import time
from collections import Counter, defaultdict
from contextlib import closing

import click
import numpy as np

from dealerassist.evening.evening import Evening
from dealerassist.listen import model
from dealerassist.listen.follower import SpeechFollower
from dealerassist.listen.listener import Listener
from dealerassist.listen.recogniser import SpeechRecogniser
from dealerassist.listen.sound import RATE
from dealerassist.table import entries, rules
from tests.benchmarks import listening_script as script
from tests.benchmarks.listening_voices import UNHEARD, in_babble, spoken

LEAD_IN, BLOCK = 2, RATE // 25
TALK_A_HAND = 5


class Table:
    """An evening that listens to one phrase at a time."""

    def __init__(self, recogniser, set_up, decibels, rng):
        self.evening, self.follower = Evening(), SpeechFollower()
        self._recogniser, self._decibels, self._rng = recogniser, decibels, rng
        self.evening.followers.attach(self.follower)
        self.type(*set_up)

    def close(self):
        self.evening.close()

    def type(self, *typed):
        for command in typed:
            self.evening.tell(reply := self.evening.run(command))
            assert reply.error is None, f"{command}: {reply.error}"

    def say(self, voice, words):
        """Each step that it entered, and the seconds from the end of the speech to the last of them."""
        said = spoken(voice, words, self._rng.getrandbits(32))
        sound = in_babble(said, self._decibels, self._rng, before=LEAD_IN).astype(np.float32)
        listener, steps, clock, delay = Listener(self._recogniser, RATE, lambda: self.follower), [], 0.0, None
        self.follower.forget_timing()
        for start in range(0, len(sound), BLOCK):
            began, clock = time.process_time(), max(clock, (start + BLOCK) / RATE)
            replies = [
                reply
                for each in listener.feed(sound[start:][:BLOCK])
                for reply in self.evening.hear(self.follower, each)
            ]
            clock += time.process_time() - began
            for reply in replies:
                self.evening.tell(reply)
                if reply.heard:
                    steps, delay = [*steps, reply.heard], clock - LEAD_IN - len(said) / RATE
        return steps, delay

    def tap(self, command):
        """Enter it, and give the taps: one on a button that offers it, or else as on the screen with the keypad."""
        evening = self.evening
        entry = evening.ledger.pinned(script.parsed(command, evening.table))
        is_offered = any(answer.entry == entry for prompt in evening.prompts() for answer in prompt.answers)
        self.type(command)
        if is_offered:
            return 1
        return len(command.split()[-1]) + 1 if getattr(entry, "total", None) else 1 + command.startswith("award")


def is_right(said, heard):
    """What was entered is the beginning of what was said, however each is worded."""
    meant = said.commands[: len(heard)]
    return len(heard) <= len(said.commands) and (
        tuple(heard) == meant or script.after(said.table, *heard) == script.after(said.table, *meant)
    )


def play_hand(table, voice, phrases, counts, delays):
    for said in phrases:
        steps, delay = table.say(voice, said.words)
        heard = [command for step in steps for command in step]
        counts["commands"] += len(said.commands)
        if "undo" in heard or not is_right(said, heard):
            print(f"Wrong: {voice} said {said.words!r}, and {heard} went in.", flush=True)
            counts["wrong"] += 1
            counts["taps"] += len(steps)
            table.type(*["undo"] * len(steps))
            heard = []
        counts["entered"] += len(heard)
        delays += [delay] * (len(heard) == len(said.commands))
        counts["taps"] += sum(map(table.tap, said.commands[len(heard) :]))
    while hand := table.evening.table.hand_in_progress:
        winner = next(seat for seat in hand.live if rules.allows(table.evening.table, entries.Award((seat,))))
        table.say(voice, f"Seat {winner} wins.")
        counts["taps"] += table.tap(f"award {winner}")
    counts["hands"] += 1


def overhear(table, voice, words, counts):
    if steps := table.say(voice, words)[0]:
        print(f"Taken: {voice} said {words!r}, and {steps} went in.", flush=True)
    asked = any(prompt.awaited for prompt in table.evening.prompts())
    counts.update(chatter=1, taken=bool(steps), asked=asked)


def report(counts, delays):
    for name, n in {**counts, "all": sum(counts.values(), Counter())}.items():
        print(
            f"{name:22} entered {n['entered']} of {n['commands']} ({n['entered'] / max(n['commands'], 1):.1%}), "
            f"wrong {n['wrong']}, {n['taps']} taps in {n['hands']} hands; "
            f"of {n['chatter']} phrases of talk, took {n['taken']} and asked about {n['asked']}"
        )
    if delays:
        median, late = statistics.median(delays), np.percentile(delays, 95)
        print(f"From the end of speech to the entry, on one core: median {median:.2f} s, 95th percentile {late:.2f} s")


@click.command(help=__doc__)
@click.argument("hands", default=8)
@click.option("--decibels", default=15, help="How far the speech is above the babble.")
def main(hands, decibels):
    recogniser, counts, delays = SpeechRecogniser(model.files(None)), defaultdict(Counter), []
    for number in range(hands):
        rng, voice = random.Random(f"hand {number}"), UNHEARD[number % len(UNHEARD)]
        set_up, phrases = script.hand(rng)
        with closing(Table(recogniser, set_up, decibels, rng)) as table:
            play_hand(table, voice, phrases, counts[voice], delays)
        for _ in range(TALK_A_HAND):
            played = [command for said in phrases[: rng.randrange(len(phrases))] for command in said.commands]
            with closing(Table(recogniser, set_up + played, decibels, rng)) as table:
                overhear(table, voice, script.chatter(rng), counts[voice])
    report(counts, delays)


if __name__ == "__main__":
    main()
