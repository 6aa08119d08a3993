import csv
import io
import json
import subprocess
import sys
from random import Random

import pytest
from click.testing import CliRunner

from dealerassist.announce.sentences import place_phrase
from dealerassist.cli.export import export
from dealerassist.club import summary
from dealerassist.evening.reply import DESK
from tests.club.room import Clerk

FIVE = "buy-in 20; bounty 5; shares 50 30 20; enter A B C D E; draw-seats"


def at_tables(*counts, seats=9):
    names = [(f"T{table}S{seat}", table, seat) for table, count in enumerate(counts, 1) for seat in range(1, count + 1)]
    desk = Clerk()(f"seats {seats}; enter {' '.join(name for name, _, _ in names)}")
    return desk("; ".join("seat {} {} {}".format(*each) for each in names))


@pytest.mark.parametrize(
    ("counts", "advice", "after"),
    [
        ((8, 7), [], (8, 7)),
        ((9, 7), [(1, 2)], (8, 8)),
        ((5, 5), [], (5, 5)),
        ((5, 4), [(2, 1)] * 4, (9,)),
        ((7, 5, 6), [(3, 2), (3, 2), (3, 1), (3, 2), (3, 1), (3, 2)], (9, 9)),
        ((3, 9, 9), [(3, 1), (2, 1), (3, 1), (2, 1)], (7, 7, 7)),
        ((2, 2, 2), [(3, 1), (3, 1), (2, 1), (2, 1)], (6,)),
    ],
)
def test_tda_12(counts, advice, after):
    desk = at_tables(*counts)
    assert desk["advice"] == advice
    assert ("nobody needs to move" in desk("balance").said) == (not advice)
    assert (tuple(desk["tables"].values()), desk["advice"]) == (after, [])
    assert len({(each["table"], each["seat"]) for each in desk["players"].values()}) == sum(counts)


def test_at_a_table_with_no_tablet_the_player_due_the_big_blind_is_named():
    moved = at_tables(4, 8)("balance T2S8").each("table")
    assert [name for name in moved if name.startswith("T2") and moved[name] == 1] == ["T2S1", "T2S8"]


def test_a_table_three_short_is_told_to_stop():
    assert "Table 1 stops" in at_tables(5, 8)["prompts"][0]


def test_a_locked_dealer_is_not_moved_or_redrawn():
    desk = at_tables(4, 6)("lock T2S1; lock T1S3; balance")
    assert desk.each("table")["T2S1"] == 2
    for _ in range(5):
        assert [desk("draw-seats")["players"][name]["seat"] for name in ("T2S1", "T1S3")] == [1, 3]
    assert desk("out T1S1; balance")["players"]["T1S3"]["seat"] == 3


def test_a_late_entry_opens_a_table_when_all_are_full():
    desk = at_tables(4, 4, seats=4)("enter Late")
    assert (desk["tables"], len(desk["advice"])) == ({"1": 4, "2": 4, "3": 1}, 2)


def test_outs_by_hand_in_one_hand_for_hand_tie_between_tables():
    desk = at_tables(5, 5)("hand-for-hand; out T1S1; out T2S1; next-hand; out T1S2")
    assert [desk.each("place")[name] for name in ("T1S1", "T2S1", "T1S2")] == [9, 9, 8]


def test_after_a_chop_each_bounty_is_paid_once():
    desk = Clerk()(f"{FIVE}; out E by A; out D by A; chop A 40 B 30 C 30; out C by B; out B by A")
    assert (desk.each("prize"), desk.each("bounty")) == (
        {"A": 40, "B": 30, "C": 30, "D": 0, "E": 0},
        {"A": 20, "B": 5, "C": 0, "D": 0, "E": 0},
    )


def test_a_chop_leaves_the_prizes_already_won_and_nothing_may_make_it_stale():
    desk = Clerk()(f"{FIVE}; out E; out D; out C")
    assert "there is 80 to share" in desk.refused("chop A 50 B 50").error
    desk.refused("chop A 80")
    assert desk("chop A 45 B 35").each("prize")["C"] == 20
    for command in ("enter F", "refund E", "add-on A", "buy-in 30", "shares 100", "reinstate C"):
        assert "chop" in desk.refused(command).error
    assert desk("place E 3; chop off; reinstate E")["left"] == 3


def test_a_refund_takes_back_the_last_purchase_and_what_it_did():
    desk = Clerk()(f"{FIVE}; out E by A; out D; rebuy E; refund E")
    assert (desk["pool"], desk.each("place")["E"], desk.each("bounty")["A"]) == (100, 5, 5)
    assert (desk("enter E; out E by B; refund E")["entries"], desk.each("place")["E"], desk.each("bounty")["B"]) == (
        5,
        5,
        0,
    )
    assert (desk("refund C")["left"], desk["pool"], desk.each("place")["E"], "C" in desk["players"]) == (
        2,
        80,
        4,
        False,
    )
    assert desk("enter C")["players"]["C"]["paid"] == 25


def test_the_winner_can_be_corrected():
    desk = Clerk()(f"{FIVE}; out E; out D; out C; out B by A; place B 1")
    assert (desk.each("place")["A"], desk.each("prize")["B"], desk.each("bounty")["B"]) == (2, 50, 10)
    assert list(desk("place B 4").each("place")) == [*"ACDBE"]


def test_the_cash_box_shows_an_unclaimed_bounty_and_a_shortfall():
    desk = Clerk()(f"{FIVE}; out E; cash-box 120")
    assert list(summary.cash_box(desk.books)) == [
        "Taken: 125. Counted: 120.",
        "Owed: 125, which is 100 in prizes, 20 in bounties, 5 in unclaimed bounties.",
        "The cash box is 5 short. 105 of it belongs to nobody yet.",
    ]
    assert desk["prompts"] == ["Nobody has E's bounty yet. Who knocked them out?"]


def test_undo_takes_back_one_command_and_says_which():
    desk = Clerk()(f"{FIVE}; start; level 4")
    assert (desk("undo").said, desk["level"], desk["running"]) == ("Taken back: level 4.", 1, True)
    assert desk("undo; undo").said.startswith("Taken back: entry for A, entry for B")
    assert desk("undo; undo; undo").refused("undo").error == "There is nothing to undo."


def test_names_may_hold_anything():
    desk = Clerk()('enter "by" “Jo #1” "Al ""Ace"" Li" 12 # a comment; out "jo #1" by "by" 12')
    assert list(desk["players"]) == ["by", 'Al "Ace" Li', "12", "Jo #1"]


@pytest.mark.parametrize(
    "command",
    [
        *("enter", 'enter ""', 'enter "F', "enter F f", "enter F A", f"enter {'x' * 201}", "enter " + "F " * 3000),
        *(
            "out A by A",
            "out A by B B",
            "out A B",
            "out E",
            "out A by",
            "out A by E",
            "place A 3",
            "place E 9",
            "tie E",
        ),
        *(
            "seat A 0 1",
            "seat A 1 10",
            "seat E 1 9",
            "seat A 1",
            "seats 1",
            "seats 11",
            "level 0",
            "level 99",
            "level ١",
        ),
        *(
            "buy-in -5",
            "buy-in",
            "shares 50 40",
            "rename A b",
            "reinstate A",
            "bounty-to A B",
            "bounty-to E E",
            "reopen",
        ),
        *(
            "structure",
            "structure nowhere.csv",
            "members .",
            "undo 2",
            "start now",
            "dance",
            "next-hand",
            "chop A 1 A 1",
        ),
    ],
    ids=lambda command: command[:20],
)
def test_bad_input_changes_nothing(command):
    assert Clerk()(f"{FIVE}; out E").refused(command).error.endswith(".")


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_typed_the_money_adds_up_and_undo_goes_back(seed):
    chance, desk = Random(seed), Clerk()(f"seats 4; add-on-price 7; {FIVE}")
    forms = ["enter {0}", "rebuy {0}", "add-on {0}", "refund {0}", "tie {0} {1}", "place {0} {2}", "reinstate {0}"]
    forms += ["out {0}", "out {0} by {1}"] * 3 + ["bounty-to {0} {1}", "balance", "seat {0} 2 {2}", "chop off", "chop"]
    for _ in range(120):
        before, command = desk.books, chance.choice(forms).format(*chance.sample("ABCDEFG", 2), chance.randint(1, 7))
        if command == "chop" and chance.random() < 0.3:
            shares = [before.chop_due / 100] + [0] * 9
            command += "".join(f" {each.name} {share}" for each, share in zip(before.still_in, shares, strict=False))
        if desk.evening.run(command, DESK).error:
            assert desk.books == before
            continue
        books = desk.books
        standings = books.standings.values()
        assert (books.cash_box.over, books.cash_box.taken) == (0, sum(each.paid for each in standings))
        places = [each.place for each in standings if not each.player.is_in]
        assert all(place == books.left + 1 + places.index(place) for place in places)
        if books.winner or books.chop:
            assert sum(each.prize for each in standings) == books.pool
        if chance.random() < 0.1 and books is not before:
            assert desk("undo").books == before


def test_places_are_spoken_in_words():
    assert [tuple(place_phrase(place)) for place in (9, 12, 20, 23)] == [
        ("ninth", "ninth"),
        ("12th", "twelfth"),
        ("20th", "twentieth"),
        ("23rd", "twenty-third"),
    ]


def test_the_command_resumes_and_its_books_are_exported(tmp_path):
    def run(commands):
        program = [sys.executable, "-m", "dealerassist", "desk", "--json", "--data", tmp_path]
        lines = subprocess.run(program, input=commands.replace(";", "\n"), capture_output=True, text=True, check=True)
        return [json.loads(line) for line in lines.stdout.splitlines()]

    run(f"{FIVE}; level 3; out E by A; out D by A; out A")
    *_, last = run("undo; out C by B; # nothing; out B by A")
    assert (last["source"], last["level"], last["players"]["A"]["prize"]) == ("desk", 3, 50)
    winner, *_ = csv.DictReader(io.StringIO(CliRunner().invoke(export, ["players", "--data", tmp_path]).stdout))
    assert [winner[column] for column in ("Player", "Paid out", "Place number", "Prize", "Bounties")] == [
        *("A", "70", "1", "50", "20")
    ]


def test_a_sheet_and_a_list_of_members(tmp_path):
    (tmp_path / "our blinds.csv").write_text("Small,Big,Ante,Minutes\n25,50,,15\nBreak,,,5\n50,100,100,15\n")
    (tmp_path / "members.csv").write_text("Name\nJo McLeod\nAl\n")
    desk = Clerk()(f'structure "{tmp_path}/our blinds.csv" # this year; members {tmp_path}/members.csv')
    assert (desk["structure"], desk["members"], desk["entries"]) == ([[25, 50, 0, 15], [5], [50, 100, 100, 15]], 2, 0)
    assert list(desk('enter "jo mcleod"')["players"]) == ["Jo McLeod"]
