"""Whole spoken hands and table talk, in voices, rooms and phrasings that the network and its thresholds never met.

    python -m tests.benchmarks.listening [PHRASES] [--decibels 10]

It needs what building the network needs (docs/speech-model.md). The first run makes the clips, which takes 15 minutes,
and each run takes five more. The talk is in the dealer's own voice, so only its words can stop it.
"""

import random
import statistics
import time
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import psutil

from calibration.speech import FOR_TUNING, UNHEARD, an4
from dealerassist.evening.evening import Evening
from dealerassist.listen.check import SCRIPT, LevelCheck
from dealerassist.listen.follower import SpeechFollower
from dealerassist.listen.listener import Listener
from dealerassist.listen.recogniser import SpeechRecogniser
from dealerassist.listen.sound import RATE
from dealerassist.listen.speaker import DealersVoice
from tests.benchmarks import listening_script as script
from tests.benchmarks.listening_voices import babble, in_room, levelled, restaurant, spoken

SPEECH = Path(__file__).parents[3] / "shared" / "speech"
LEAD_IN, LEAD_OUT, BLOCK = 2, 1.3, RATE // 25
# Later hands hear the talk of these again, in the other room and at other moments, since clips are slow to make.
TALKATIVE_HANDS = 70


class Take(NamedTuple):
    """What the microphone made of some words."""

    words: str
    # Each with the seconds from the end of the speech until it was reported.
    phrases: list
    processor_seconds: float


class Table:
    """An evening that is given one take at a time, a few seconds apart."""

    def __init__(self, typed):
        self.evening, self.follower, self._seconds = Evening(), SpeechFollower(), 0
        self.evening.followers.attach(self.follower)
        for command in typed:
            self.evening.tell(reply := self.evening.run(command))
            assert reply.error is None, f"{command}: {reply.error}"
        self.follower.forget_timing()

    def close(self):
        self.evening.close()

    def hear(self, take):
        """What it entered, and the seconds from the end of the speech to the last entry."""
        heard, delay, self._seconds = [], None, self._seconds + 10
        for phrase, wait in take.phrases:
            began = time.process_time()
            later = phrase._replace(began=phrase.began + self._seconds, ended=phrase.ended + self._seconds)
            for reply in self.evening.hear(self.follower, later):
                self.evening.tell(reply)
                if reply.heard:
                    heard, delay = [*heard, *reply.heard], wait + time.process_time() - began
        return heard, delay

    @property
    def hand(self):
        return self.evening.table.hand

    @property
    def is_asking(self):
        return any(prompt.awaited for prompt in self.evening.prompts())

    def offers(self, command):
        answers = (answer.entry for prompt in self.evening.prompts() for answer in prompt.answers[:1])
        return self.evening.ledger.pinned(script.parsed(command, self.evening.table)) in answers


class Benchmark:
    def __init__(self, decibels, is_tuning):
        self._decibels, self._is_tuning = decibels, is_tuning
        self._voices = FOR_TUNING if is_tuning else UNHEARD
        self._rooms = {"babble": babble(self._voices)} | ({} if is_tuning else {"restaurant": restaurant(SPEECH)})
        self._real = list(an4.recordings(SPEECH, "tuning" if is_tuning else "test"))
        self._memory = psutil.Process().memory_info().rss
        self._recogniser, self._rng = SpeechRecogniser(), random.Random(0)
        self.counts, self._delays, self._processor = defaultdict(Counter), [], []
        self._by_speaker = defaultdict(list)

    def run(self, phrases):
        hands = list(script.hands(phrases, is_tuning=self._is_tuning))
        fresh_talk = [] if self._is_tuning else script.fresh_talk() * 3
        for number, (set_up, said, _) in enumerate(hands):
            voice = self._voices[number % len(self._voices)]
            room = list(self._rooms)[number // len(self._voices) % len(self._rooms)]
            with closing(Table(set_up)) as table:
                takes, overheard = (
                    [self._take(words, spoken(voice, words, take + n), room, table) for n, words in enumerate(texts)]
                    for take, texts in (
                        (number, [each.words for each in said]),
                        (number % TALKATIVE_HANDS, hands[number % TALKATIVE_HANDS][2]),
                    )
                )
                real = [
                    (speaker, self._take(words, levelled(sound), room, table))
                    for speaker, words, sound in (self._real * 2)[number :: len(hands)]
                ]
                fresh = [
                    self._take(each, spoken(voice, each), room, table) for each in fresh_talk[number :: len(hands)]
                ]
            counts = play(set_up, said, takes, self._delays) + play_unaided(set_up, said, takes)
            for place, take in enumerate(overheard):
                counts += overhear(set_up, said, place % len(said), take)
            for group in (voice, room, "all"):
                self.counts[group] += counts
            for take in fresh:
                self.counts["fresh talk"] += overhear(set_up, said, self._rng.randrange(len(said)), take)
            for speaker, take in real:
                self.counts["real people"] += overhear_real(set_up, said, self._rng.randrange(len(said)), take)
                self._by_speaker[speaker] += voices_in(take)
            self._by_speaker[voice] += [phrase for take in takes for phrase in voices_in(take)]
            self._processor += [take.processor_seconds for take in takes]

    def _take(self, words, speech, room, table):
        sound = in_room(speech, self._rooms[room], self._decibels, self._rng, LEAD_IN, LEAD_OUT)
        listener, phrases, clock, spent = Listener(self._recogniser, RATE, lambda: table.follower), [], 0.0, 0.0
        for start in range(0, len(sound), BLOCK):
            began = time.process_time()
            found = list(listener.feed(sound[start : start + BLOCK]))
            took = time.process_time() - began
            clock, spent = max(clock, (start + BLOCK) / RATE) + took, spent + took
            phrases += [(phrase, clock - LEAD_IN - len(speech) / RATE) for phrase in found]
        return Take(words, phrases + [(phrase, LEAD_OUT) for phrase in listener.finish()], spent)

    def report(self):
        for name, counts in sorted(self.counts.items(), key=lambda each: each[0] == "all"):
            print(f"{name}: {', '.join(f'{what} {count}' for what, count in sorted(counts.items()))}")
        print(f"From the end of speech to the entry: {spread(self._delays)}")
        print(f"Processor time for a phrase, with the 3 s of room around it: {spread(self._processor)}")
        print(f"Memory: {(psutil.Process().memory_info().rss - self._memory) / 1e6:.0f} MB more than before loading")
        with closing(Table([])) as table:
            checks = {
                voice: [
                    phrase
                    for words, _ in SCRIPT
                    for phrase, _ in self._take(words, spoken(voice, f"{words}."), "babble", table).phrases[:1]
                ]
                for voice in self._voices
            }
        real = {speaker: self._by_speaker[speaker][:3] for speaker, _, _ in self._real}
        print(f"Whose voice, synthetic: {whose_voice(checks, self._by_speaker)}")
        print(f"Whose voice, real: {whose_voice(real, {each: self._by_speaker[each][3:13] for each in real})}")


def voices_in(take):
    """Little is kept of each phrase, or the benchmark's records would be a tenth of the memory that it measures."""
    return [phrase._replace(fits=None, voice=np.float32(phrase.voice)) for phrase, _ in take.phrases]


def before(set_up, said, place):
    """A table just before one of the phrases, with nothing missed."""
    table = Table([*set_up, *(command for each in said[:place] for command in each.commands)])
    if place and not said[place - 1].commands:
        table.evening.tell(table.evening.run(f"say {said[place - 1].words}"))
    return table


def play(set_up, said, takes, delays):
    outcomes = [outcome_of(set_up, said, place, take, delays) for place, take in enumerate(takes)]
    return Counter(f"phrases {outcome}" for outcome in outcomes) + Counter(phrases=len(said))


def outcome_of(set_up, said, place, take, delays):
    """One phrase by itself. Its beginning alone is a miss, and anything else is a wrong entry."""
    each = said[place]
    on_the_way = [script.after(each.table, *each.commands[:n]).hand for n in range(len(each.commands) + 1)]
    with closing(before(set_up, said, place)) as table:
        heard, delay = table.hear(take)
        if table.hand not in on_the_way or (heard and table.hand == each.table.hand):
            print(f"Wrong: {each.words!r} went in as {heard}.", flush=True)
            return "wrong"
        if table.hand == on_the_way[-1] and (each.commands or table.offers(said[place + 1].commands[0])):
            delays += [delay] * bool(heard)
            return "entered"
        return "asked about" if table.is_asking else "passed over"


def play_unaided(set_up, said, takes):
    """The dealer never looks, taps or repeats. The hand goes astray at the first phrase that does not go in rightly."""
    with closing(Table(set_up)) as table:
        was_asked = False
        for each, take in zip(said, takes, strict=True):
            table.hear(take)
            was_asked = table.is_asking or (was_asked and table.hand != script.after(each.table, *each.commands).hand)
        is_right = table.hand == script.after(said[-1].table, *said[-1].commands).hand
    return Counter(
        ("hands", "hands right" if is_right else "hands asked about" if was_asked else "hands wrong unnoticed")
    )


def overhear(set_up, said, place, take):
    with closing(before(set_up, said, place)) as table:
        was_asking = table.is_asking
        if heard := table.hear(take)[0]:
            print(f"Taken: {take.words!r} went in as {heard}.", flush=True)
        return Counter({"talk": 1, "talk taken": bool(heard), "talk asked about": table.is_asking > was_asking})


def overhear_real(set_up, said, place, take):
    """Some of what they say is in the language, such as "yes" or an amount, and then it should be understood."""
    with closing(Table(set_up)) as table:
        meant = table.follower.grammar.read(take.words)
    if not any(meaning and meaning[0] != "?" for meaning in meant):
        return overhear(set_up, said, place, take)
    fits = take.phrases[0][0].fits if len(take.phrases) == 1 else {}
    return Counter({"in the language": 1, "understood": max(fits, key=fits.get, default=None) in meant})


def whose_voice(checks, phrases):
    """Each speaker takes the level check in turn. After each of their phrases comes somebody else's, just as loud."""
    counts, rng, verdicts = Counter(), random.Random(0), {True: "taken", None: "asked about", False: "ignored"}
    for dealer, heard in checks.items():
        known = DealersVoice(LevelCheck(tuple(heard)).voice)
        others = [phrase for speaker in checks if speaker != dealer for phrase in phrases[speaker]]
        for own in phrases[dealer]:
            for whose, phrase in ("dealer's", own), ("others'", rng.choice(others)):
                is_dealer = known.is_in(phrase.voice, phrase.ended - phrase.began)
                counts[f"{whose} {verdicts[is_dealer]}"] += 1
                known.learn(phrase.voice if is_dealer else ())
    return ", ".join(f"{what} {count}" for what, count in sorted(counts.items()))


def spread(seconds):
    return (
        f"median {1000 * statistics.median(seconds):.0f} ms, 95th percentile {1000 * np.percentile(seconds, 95):.0f} ms"
    )


@click.command(help=__doc__)
@click.argument("phrases", default=2_000)
@click.option("--decibels", default=15, help="How far the speech is above the room.")
@click.option("--tuning", is_flag=True, help="Use the voices and phrasings on which thresholds may be chosen.")
def main(phrases, decibels, tuning):
    benchmark = Benchmark(decibels, tuning)
    benchmark.run(phrases)
    benchmark.report()


if __name__ == "__main__":
    main()
