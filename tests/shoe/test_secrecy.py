"""Two evenings that differ only in cards never shown leave the same replies, questions, players' view and files."""

import random
import time

import msgspec
import pytest

from dealerassist.poker.games import GAMES
from dealerassist.poker.moves import Action
from dealerassist.shoe.places import dealing_order
from dealerassist.table import entries
from dealerassist.web.players_view import hand_parts
from tests.shoe.croupier import cash_table
from tests.shoe.table import GHOST

ENTRIES = {
    "call": 30,
    "fold": 4,
    "round-done": 3,
    "all-in 900": 1,
    "proceed": 4,
    "undo": 3,
    "still-in {}": 3,
    "deal": 1,
}
AT_SHOWDOWN = {"show {}": 6, "muck {}": 1, "award {}": 2, "award": 1, "proceed": 1, "undo": 1, "run 2": 1}


class CarelessDealer:
    """Misses cards, draws ghosts, enters play late and hunts rabbits. Only positions in the deck guide it."""

    def __init__(self, seed, game, names, folder):
        self.chance, self.names = random.Random(seed), names
        self.table = cash_table(game, self.chance.choice([2, 2, 3, 5]), data=folder)
        self.seen, self.public = [], set()

    def play(self):
        table, chance = self.table, self.chance
        for _ in range(3):
            self.stub, self.folded, drawn = chance.sample(list(self.names), len(self.names)), set(), 0
            table.seconds += chance.choice([0, 30])
            table.attempt("deal")
            for _ in range(40):
                order = dealing_order(table.hand)
                if table.hand.over:
                    break
                if drawn < len(order) and (order[drawn][-1].street <= table.hand.stage or chance.random() < 0.08):
                    self.draw(len(order[drawn]))
                    drawn += 1
                else:
                    self.enter(ENTRIES if table.hand.in_play else AT_SHOWDOWN)
            table.attempt("void")
            self.draw(chance.choice([0, 0, 2, 4, 8]))
        table.evening.close()
        return msgspec.json.encode([self.seen, table.replies])

    def draw(self, count):
        table, chance = self.table, self.chance
        table.seconds += chance.choice([0, 5])
        for _ in range(min(count, len(self.stub) - 1)):
            card, roll = self.stub.pop(0), chance.random()
            ghost = [chance.choice(self.stub[:4])] if roll > 0.98 else []
            self.watch(table.draw, [self.names[each] for each in [*ghost, card]] if roll > 0.015 else [])
            if roll > 0.96:
                table.read(GHOST)

    def enter(self, weighted):
        (command,) = self.chance.choices(list(weighted), weighted.values())
        seat = self.chance.choice(list(self.table.hand.players))
        may_tell = command.startswith(("proceed", "show")) and self.table.hand.at_showdown
        self.watch(self.table.attempt, command.format(seat), may_tell=may_tell)

    def watch(self, step, argument, *, may_tell=False):
        table = self.table
        number, last = table.number, max((line.record.id for line in table.evening.state.lines), default=0)
        step(argument)
        self.seen += [table.evening.prompts(), hand_parts(table.evening.table)]
        if table.hand is None:
            table.do("deal")
        if table.number != number:
            self.folded = set()
        self.folded |= {move.seat for move in table.hand.moves if move.action is Action.FOLD}
        assert may_tell or self.public >= set(table.hand.public_cards), argument
        self.public |= set(table.hand.public_cards)
        shows = (line.entry for line in table.evening.state.lines if line.record.id > last)
        assert not any(isinstance(show, entries.Show) and show.seat in self.folded for show in shows)


@pytest.mark.parametrize("seed", range(24))
def test_cards_never_shown_change_no_output_and_no_stored_byte(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000.0)
    game = ("holdem", "holdem", "omaha", "stud")[seed % 4]
    deck = GAMES[game].deck

    def evening(name, names):
        dealer = CarelessDealer(seed, game, names, tmp_path / name)
        output = dealer.play()
        files = {path.name: path.read_bytes() for path in (tmp_path / name).iterdir() if path.suffix != ".lock"}
        return output, files, dealer.public

    output, files, public = evening("first", {card: card for card in deck})
    hidden = [card for card in deck if card not in public]
    swapped = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    assert swapped
    assert evening("second", {card: swapped.get(card, card) for card in deck}) == (output, files, public)
    assert not any(b"04AA0000" in content for content in (output, *files.values()))
