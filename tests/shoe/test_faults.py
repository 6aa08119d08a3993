"""No single bad read gives a wrong reading, and nothing that can be seen depends on a hidden card."""

import random
import time

import msgspec
import pytest

from dealerassist.poker.cards import DECK
from tests.shoe.croupier import FAULTS, Croupier, cash_table, every_single_fault, flawless, shuffled
from tests.shoe.table import UIDS

TABLES = [("holdem", 2), ("holdem", 3), ("holdem", 4), ("holdem", 9), ("omaha", 3), ("shortdeck", 5), ("stud", 3)]


@pytest.mark.parametrize(("game", "players"), TABLES)
@pytest.mark.parametrize("shuffle", [0, 30])
def test_a_fault_free_hand_asks_the_dealer_nothing(game, players, shuffle):
    table, chance = cash_table(game, players), random.Random(players)
    for number in range(6):
        outcome = Croupier(table, shuffled(game, chance), chance, shuffle=shuffle, enters=number % 2).play()
        assert (outcome.asked, outcome.noted, outcome.wrong) == (0, False, False)


@pytest.mark.parametrize(("game", "players"), [("holdem", 2), ("holdem", 3), ("stud", 2)])
def test_no_single_fault_at_any_position_gives_a_wrong_reading(game, players):
    for name, place, outcome in every_single_fault(game, players):
        assert (outcome.wrong, outcome.leaked) == (False, False), (name, place)
        if name == "missed":
            assert outcome.asked, place
        elif name in ("repeated", "ghost", "other deck"):
            assert not outcome.asked, (name, place)


def test_a_late_repeat_that_is_dealt_again_anywhere_gives_no_wrong_reading():
    table, chance = cash_table("holdem", 3), random.Random(1)
    for place in range(14):
        last = Croupier(table, shuffled("holdem", chance), chance, shuffle=0, folds=0)
        last.play()
        deck = [card for card in shuffled("holdem", chance) if UIDS["Red"][card] != last.uids[-1]]
        deck.insert(place, next(card for card, uid in UIDS["Red"].items() if uid == last.uids[-1]))
        table.read(last.uids[-1])
        assert not Croupier(table, deck, chance, shuffle=0, folds=0).play().wrong, place


def test_the_croupier_does_notice_two_faults_that_cancel():
    def reader(place, uids):
        return [] if place == 0 else [uids[-1], uids[0]] if place == 1 else uids[-1:]

    assert Croupier(cash_table("holdem", 3), DECK, random.Random(0), reader, shuffle=0, folds=0).play().wrong


def evening(game, players, decks, folder, *, blind, faulty):
    """Everything that anybody could see or recover from these hands, and the cards that each made public."""
    table = cash_table(game, players, data=folder, blind=blind)
    seen, public, chance = [], [], random.Random(7)
    hear = table.evening.hear

    def watched(follower, report):
        replies = hear(follower, report)
        seen.append((replies, table.evening.prompts()))
        return replies

    def reader(place, uids):
        return chance.choices([*FAULTS.values(), lambda uids: uids[-1:]], [1] * len(FAULTS) + [150])[0](uids)

    table.evening.hear = watched
    for deck in decks:
        public.append(Croupier(table, deck, chance, reader if faulty else flawless, folds=0.25).play().public)
    table.evening.journal.close()
    files = {path.name: path.read_bytes() for path in folder.iterdir() if "lock" not in path.name}
    return msgspec.json.encode([seen, table.replies]), files, public


@pytest.mark.parametrize(("game", "players"), [("holdem", 6), ("omaha8", 4), ("shortdeck", 3), ("razz", 4)])
@pytest.mark.parametrize(("blind", "faulty"), [(False, False), (False, True), (True, True)])
def test_swapping_hidden_cards_changes_no_output_or_stored_byte(tmp_path, monkeypatch, game, players, blind, faulty):
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000.0)
    chance = random.Random(players)
    decks = [shuffled(game, chance) for _ in range(6)]
    output, files, public = evening(game, players, decks, tmp_path / "a", blind=blind, faulty=faulty)

    swapped = []
    for deck, shown in zip(decks, public, strict=True):
        hidden = [card for card in shuffled(game, chance) if card not in shown]
        swapped.append([card if card in shown else hidden.pop() for card in deck])
    assert swapped != decks
    assert evening(game, players, swapped, tmp_path / "b", blind=blind, faulty=faulty) == (output, files, public)
    assert not any(b"04AA0000" in content for content in (output, *files.values()))


NONSENSE = [
    *["call", "check", "round-done", "proceed", "undo", "deal"] * 4,
    *["fold", "all-in 900", "first 1", "bring-in", "pat", "draw 2", "show 1", "show 2", "muck 3", "award", "award 1"],
    *["bomb 100", "bomb 100 double", "run 3", "board2 Ah Kh Qh", "rejoin turn 1 2", "deal-in 3", "away 3", "back 3"],
    *["misdeal", "deal anyway", "exposed 2", "exposed", "early-board", "no-burn", "four-card-flop", "lost-track"],
    *[
        "board As Ks Qs",
        "board Js",
        "board Ts",
        "up 1 9s",
        "still-in 1",
        "kill 2",
        "run-twice",
        "sit 1",
        "sit 2",
        "sit 3",
    ],
]


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "stud", "27triple"])
def test_any_mixture_of_reads_and_entries_leaves_the_shoe_able_to_follow_the_next_hand(game):
    table, chance = cash_table(game, 3), random.Random(game)
    for _ in range(400):
        table.seconds += chance.choice([0, 0, 1, 10])
        if chance.random() < 0.35:
            table.draw(chance.sample(DECK, chance.choice([1, 2, 4, 6])), chance.choice(["Red"] * 9 + ["Blue"]))
        else:
            table.attempt(chance.choice(NONSENSE))
        table.follower.agrees(table.evening.table, DECK[: chance.randint(3, 5)])
        assert "04AA" not in table.notes
    table.attempt("void")
    assert not table.evening.faults.dark
    # A bomb pot may still be due, and a void one is dealt again.
    for command in ("game holdem", "back 3", *["deal", "fold", "fold"] * 2, "void"):
        table.attempt(command)
    table.follower.antenna.forget()
    table.do("game holdem", *(f"stack {seat} unknown" for seat in (1, 2, 3)))
    outcome = Croupier(table, shuffled("holdem", chance), chance, folds=0).play()
    assert (outcome.asked, outcome.wrong) == (0, False)
