"""A real evening with the camera's follower attached, driven by typed commands."""

from dealerassist.camera.follower import CameraFollower
from dealerassist.evening.evening import Evening

SEATING = "blinds 50 100", "sit 1 5000", "sit 2 5000", "sit 3 5000", "button 1"
TO_FLOP = "call", "call", "check"
TO_SHOWDOWN = *TO_FLOP, "round-done", "round-done", "round-done"
ALL_IN = "all-in", "all-in", "all-in"


class WatchedTable:
    def __init__(self, *commands, follower=None):
        self.evening, self.follower = Evening(), follower or CameraFollower()
        self.post = self.evening.followers.attach(self.follower)
        self.do(*SEATING, *commands)

    def do(self, *commands):
        for command in commands:
            reply = self.evening.run(command)
            assert reply.error is None, (command, reply.error)
            self.evening.tell()

    def report(self, view):
        self.post(view)
        self.evening.tell()

    def answer(self, label):
        (answer,) = (answer for prompt in self.prompts for answer in prompt.answers if answer.label == label)
        assert self.evening.do(answer.entry).error is None
        self.evening.tell()

    @property
    def table(self):
        return self.evening.table

    @property
    def board(self):
        self.evening.tell()
        return written(self.table.hand.board)

    @property
    def shown(self):
        self.evening.tell()
        return {seat: written(player.shown) for seat, player in self.table.hand.players.items() if player.shown}

    @property
    def prompts(self):
        return self.follower.prompts(self.table)

    @property
    def questions(self):
        return [prompt.text for prompt in self.prompts]

    @property
    def answers(self):
        return [answer.label for prompt in self.prompts for answer in prompt.answers]


def written(cards):
    return " ".join(map(str, cards))
