import json
from collections import Counter

import pytest
from click.testing import CliRunner

from dealerassist.cli.replay import replay
from dealerassist.formats.phh import reading

HAND = """
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, 50, 20.50]
actions = ["d dh p1 QcQd", "d dh p2 KcKd", "d dh p3 ????", "p3 cbr 20.50", "p1 cbr 50", "p2 cc",
  "p1 sm -", "p2 sm KcKd", "p3 sm AcAd", "d db 2c7d9h", "d db Js", "d db 3s"]
"""


def replayed(*paths):
    return [json.loads(line) for line in CliRunner().invoke(replay, ["--json", *map(str, paths)]).stdout.splitlines()]


def replayed_text(tmp_path, text):
    (tmp_path / "hands.phhs").write_text(text)
    return replayed(tmp_path / "hands.phhs")


def test_side_pots_and_fractions(tmp_path):
    assert replayed_text(tmp_path, HAND)[0]["finishing_stacks"] == [50, 59, 61.5]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("p1 cbr 50", "p2 cbr 50", "Action 5, 'p2 cbr 50': It is p1's turn."),
        ("p1 cbr 50", "p1 cbr 21", "The minimum raise is to 39."),
        ("p1 cbr 50", "p1 cbr 500", "more than p1 has"),
        ("p2 cc", "p7 cc", "no player p7"),
        ("d db Js", "d db Ac", "already on the table"),
        ('"NT"', '"XX"', "'XX' is not one of"),
        ("min_bet = 2", "", "no min_bet"),
        ("[0, 0, 0]", "[0, 0]", "antes has 2 values for 3 players"),
        ("20.50]", "nan]", "not an amount"),
        ("min_bet = 2", "min_bet = = 2", "not a PHH hand"),
    ],
)
def test_one_bad_hand_is_reported_and_the_rest_go_on(tmp_path, old, new, reason):
    first, bad, last = replayed_text(tmp_path, f"[1]{HAND}[2]{HAND.replace(old, new)}[3]{HAND}")
    assert (first["error"], last["error"], last["hand"], bad["finishing_stacks"]) == (None, None, 3, None)
    assert reason in bad["error"]


@pytest.mark.parametrize(
    ("text", "cause"), [("", "it is empty"), ("sit 1", "names no variant"), (HAND[:-9], "not a PHH hand")]
)
def test_a_file_that_holds_no_hand_is_unreadable(tmp_path, text, cause):
    (tmp_path / "hand.phh").write_text(text)
    run = CliRunner().invoke(replay, ["--json", str(tmp_path / "hand.phh")])
    assert (run.exit_code, cause in run.stderr) == (1, True)


@pytest.mark.parametrize(
    ("last", "stacks", "turn"),
    [("p3 cbr 20.50", [99, 48, 0], ", with p1 to act."), ("d db Js", [50, 0, 0], "hand ends.")],
)
def test_a_partial_history_is_played_as_far_as_it_goes(tmp_path, last, stacks, turn):
    (answer,) = replayed_text(tmp_path, f'{HAND.partition(last)[0]}{last}"]')
    assert (answer["finishing_stacks"], answer["error"], answer["finished"]) == (stacks, None, False)
    assert turn in answer["notes"][0]


def test_a_folder_stands_for_the_histories_in_it(tmp_path):
    (tmp_path / "may" / "empty").mkdir(parents=True)
    for name in ("b.PHH", "may/a.phhs", "notes.txt", "._b.phh"):
        (tmp_path / name).write_text(HAND)
    assert [answer["file"] for answer in replayed(tmp_path)] == [str(tmp_path / "b.PHH"), str(tmp_path / "may/a.phhs")]
    run = CliRunner().invoke(replay, [str(tmp_path / "may" / "empty")])
    assert (run.exit_code, "no .phh or .phhs file" in run.stderr) == (1, True)


@pytest.mark.parametrize(("trimmed", "stacks"), [("true", [40, 66, 6]), ("false", [40, 50, 22])])
def test_a_player_short_of_the_ante_wins_every_ante_unless_they_are_trimmed(tmp_path, trimmed, stacks):
    hand = f"""
        variant = "NT"
        ante_trimming_status = {trimmed}
        antes = [10, 10, 10]
        blinds_or_straddles = [1, 2, 0]
        min_bet = 2
        starting_stacks = [51, 59, 2]
        actions = ["p1 f", "p2 sm KcKd", "p3 sm AcAd", "d db 2c7d9h", "d db Js", "d db 3s"]
    """
    assert replayed_text(tmp_path, hand)[0]["finishing_stacks"] == stacks


def test_another_houses_raise_over_a_straddle_is_taken_with_a_note(tmp_path):
    hand = HAND.replace("[1, 2, 0]", "[1, 2, 4]").partition("actions")[0] + "actions = ['p1 cbr 6', 'p2 f', 'p3 f']"
    hand = hand.replace("min_bet = 2", "min_bet = 4")
    (answer,) = replayed_text(tmp_path, hand)
    assert (answer["finishing_stacks"], len(answer["notes"])) == ([106, 48, 16.5], 1)


def test_a_showdown_with_no_cards_is_unknown_and_not_a_split(tmp_path):
    (answer,) = replayed_text(tmp_path, HAND.replace("sm KcKd", "sm ????").replace("sm AcAd", "sm ????"))
    assert (answer["finishing_stacks"], answer["error"]) == ([None] * 3, None)


def test_an_unrecorded_board_matters_only_at_a_showdown(tmp_path):
    hidden = HAND.replace("db 2c7d9h", "db ??????")
    mucked = hidden.replace("p1 sm -", "p1 sm").replace("p3 sm AcAd", "p3 sm")
    answers = replayed_text(tmp_path, f"[1]{hidden}[2]{mucked}")
    assert [answer["finishing_stacks"] for answer in answers] == [[None] * 3, [50, 120.5, 0]]


def test_every_recorded_result_agrees(shared):
    paths = sorted((shared / "hands").rglob("*.phh"))
    compared = 0
    for path, answer in zip(paths, replayed(*paths), strict=True):
        assert (answer["error"], answer["notes"]) == (None, []), path
        if recorded := reading.parse(path.read_text(encoding="utf-8")).get("finishing_stacks"):
            assert answer["finishing_stacks"] == pytest.approx(list(map(float, recorded)), abs=0.5), path
            compared += 1
    assert compared == 1257


def test_every_online_hand_replays_or_says_where_it_stops(shared):
    answers = replayed(*(shared / "hands/handhq").glob("*.phhs"))
    assert Counter((answer["error"], answer["finished"]) for answer in answers) == {
        (None, True): 1960,
        (None, False): 32,
    }
