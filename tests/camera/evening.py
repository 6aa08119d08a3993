"""A real session with the camera's witness attached, driven by typed commands."""

from dealerassist.camera.witness import CameraWitness
from dealerassist.session.session import Session
from dealerassist.table.commands import parse

SEATING = "blinds 50 100", "sit 1 5000", "sit 2 5000", "sit 3 5000", "button 1"
TO_FLOP = "call", "call", "check"
TO_SHOWDOWN = *TO_FLOP, "round-done", "round-done", "round-done"
ALL_IN = "all-in", "all-in", "all-in"


class Evening:
    def __init__(self, *commands, witness=None):
        self.session, self.witness = Session(), witness or CameraWitness()
        self.post = self.session.attach(self.witness)
        self.do(*SEATING, *commands)

    def do(self, *commands):
        for command in commands:
            reply = self.session.undo() if command == "undo" else self.session.enter(parse(command, self.table))
            assert reply.error is None, (command, reply.error)
            self.session.drain()

    def report(self, view):
        self.post(view)
        self.session.drain()

    def answer(self, label):
        (answer,) = (answer for prompt in self.prompts for answer in prompt.answers if answer.label == label)
        assert self.session.enter(answer.entry).error is None
        self.session.drain()

    @property
    def table(self):
        return self.session.table

    @property
    def board(self):
        self.session.drain()
        return written(self.table.hand.board)

    @property
    def shown(self):
        self.session.drain()
        return {seat: written(player.shown) for seat, player in self.table.hand.players.items() if player.shown}

    @property
    def prompts(self):
        return self.witness.prompts(self.table)

    @property
    def questions(self):
        return [prompt.text for prompt in self.prompts]

    @property
    def answers(self):
        return [answer.label for prompt in self.prompts for answer in prompt.answers]


def written(cards):
    return " ".join(map(str, cards))
