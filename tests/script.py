"""Tests read like hands: `play("blinds 1 2; sit 1; sit 2; deal")` types commands at a real evening."""

from msgspec.structs import replace

from dealerassist.cli.state import desk_state, state
from dealerassist.evening.evening import Evening


class Dealer:
    def __init__(self, evening=None):
        self.evening = evening or Evening(awards_at_once=True)
        self.reply = None

    def __call__(self, commands):
        """Enter commands separated by semicolons, each of which must be taken, and give the last one's JSON."""
        for command in filter(str.strip, commands.replace("\n", ";").split(";")):
            self.reply = self.evening.run(command)
            assert self.reply.error is None, f"{command.strip()}: {self.reply.error}"
        return self

    def refused(self, command):
        before = self.table
        reply = self.evening.run(command)
        assert reply.error, f"{command} was accepted"
        assert self.table == before
        return reply

    def __getitem__(self, key):
        return desk_state(self.reply, self.evening) if key == "books" else state(self.reply)[key]

    @property
    def table(self):
        return self.evening.table

    @property
    def books(self):
        return self.evening.desk.books

    @property
    def standings(self):
        return {each.name: each for each in self.books.standings.values()}

    @property
    def hand(self):
        return self.evening.table.hand

    @property
    def said(self):
        return " ".join(self["said"])

    @property
    def pots(self):
        return [(pot["amount"], pot["seats"]) for pot in self["pots"]]

    @property
    def prompts(self):
        return [prompt.text for prompt in self.evening.prompts()]


def unstamped(table):
    """The same entries made again get later stamps, and nothing else differs."""
    seats = {
        seat: replace(each, may_be_out=each.may_be_out and replace(each.may_be_out, stamp=0))
        for seat, each in table.seats.items()
    }
    return replace(table, seats=seats, dealt_at=0, log=tuple(replace(event, stamp=0) for event in table.log))


def play(commands, evening=None):
    return Dealer(evening)(commands)


def seated(*stacks, blinds="100 200", before=""):
    """A dealt hand with the button on the last seat, so that seat 1 is the small blind. A stack may be None."""
    sits = "; ".join(f"sit {seat} {'' if stack is None else stack}" for seat, stack in enumerate(stacks, start=1))
    return play(f"{before}; blinds {blinds}; {sits}; button {len(stacks)}; deal")


def untracked(count, **options):
    return seated(*[None] * count, **options)


def on_flop(*stacks, blinds="100 200", before=""):
    dealer = seated(*stacks, blinds=blinds, before=before)
    return dealer("round-done " + " ".join(map(str, dealer.hand.live)))


def facing(bets, blinds="100 200"):
    """Six seats on the flop, after these actions from seat 1 on."""
    return on_flop(*[None] * 6, blinds=blinds)(bets)
