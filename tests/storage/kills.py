"""Killing `deal --data` while it writes as fast as it can, and checking what it resumes from."""

import json
import random
import subprocess
import sys
import time
from itertools import chain, cycle, islice

from dealerassist.cli.state import state
from dealerassist.evening.evening import Evening
from dealerassist.evening.reply import Reply

SET_UP = ("blinds 1 2", "sit 1 100000", "sit 2 100000", "sit 3 100000")
A_HAND = ("deal", "raise 6", "call", "fold", "bet 9", "undo", "bet 11", "fold")
BURST = 60


def commands(start, count):
    return list(islice(chain(SET_UP, cycle(A_HAND)), start, start + count))


def kill_and_resume(folder, *, kills, seed=0):
    """Gives how many entries were stored. What resumes must be all that was acknowledged, and at most one more."""
    chance, twin, stored = random.Random(seed), Evening(awards_at_once=True), 0
    for _ in range(kills):
        command = [sys.executable, "-m", "dealerassist", "deal", "--json", "--data", folder]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            process.stdin.write("\n".join(commands(stored, BURST)) + "\n")
            process.stdin.flush()
            if chance.random() < 0.85:
                replies = [process.stdout.readline() for _ in range(chance.randint(1, BURST // 2))]
                time.sleep(chance.uniform(0, 0.003))
            else:
                replies = []
                time.sleep(chance.uniform(0, 0.3))
            process.kill()
            replies += [line for line in process.stdout if line.endswith("\n")]
        for typed, reply in zip(commands(stored, len(replies)), replies, strict=True):
            assert state(twin.run(typed)).items() <= json.loads(reply).items()
        stored += len(replies)
        with Evening(folder) as evening:
            resumed = evening.table
            assert evening.journal.trouble == ""
        if resumed != twin.table:
            twin.run(*commands(stored, 1))
            stored += 1
        assert state(Reply(resumed)) == state(Reply(twin.table))
    return stored
