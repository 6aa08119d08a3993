"""PokerKit must load what we write, play it to the end, and reach our result."""

import random
import warnings
from decimal import Decimal

import pytest
from pokerkit import HandHistory

from dealerassist.formats import export
from dealerassist.formats.phh import reading
from dealerassist.formats.phh.replay import replay
from dealerassist.poker import limits
from dealerassist.poker.games import GAMES
from dealerassist.poker.hand import Phase
from tests.script import play, seated, untracked

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")


def exported(dealer):
    journal = dealer.evening.journal
    return export.phh(journal, journal.evenings())


def replayed(dealer):
    (history,) = HandHistory.loads_all(exported(dealer).text)
    *_, end = history
    assert not end.status
    assert list(end.stacks) == history.finishing_stacks
    return history


def random_hand(name, limit, chance):
    game = GAMES[name]
    deck = iter(chance.sample(game.deck, len(game.deck)))
    # Every pot divides exactly, and nobody is short of a raise, since that is where PokerKit leaves the rules.
    stacks = [2400 * (60 if limit == "fixed" else chance.choice((1, 4, 16))) for _ in range(chance.randint(2, 4))]
    ante = chance.choice(("ante 0", "ante 120", "bb-ante 240"))
    dealer = seated(*stacks, blinds="120 240", before=f"game {name}; limit {limit}; house raise-cap 3; {ante}")
    while dealer.hand.in_play:
        hand = dealer.hand
        if hand.phase is Phase.OPENING:
            dealer("; ".join(f"up {seat} {next(deck)}" for seat in hand.live))
        elif hand.phase is Phase.DRAWING:
            dealer(f"draw {chance.randint(0, 2)}")
        else:
            options, roll = limits.options(hand), chance.random()
            may_raise = options.min_raise_to and roll < 0.3 and hand.round.level == hand.round.full_level
            behind = hand.players[options.seat].stack + hand.players[options.seat].bet
            raising = f"raise {min(options.max_raise_to or behind, behind) // 100}"
            dealer(raising if may_raise else "fold" if options.to_call and roll > 0.8 and hand.moves else "call")
    if not dealer.hand.over and game.board_size:
        dealer("board " + " ".join(str(next(deck)) for _ in range(5)))
    for seat in () if dealer.hand.over else dealer.hand.live:
        hidden = game.hand_size - len(dealer.hand.players[seat].up)
        dealer(f"show {seat} " + " ".join(str(next(deck)) for _ in range(hidden)))
    return dealer


@pytest.mark.parametrize("name", sorted(GAMES.keys() - {"draw", "omaha5", "bigo", "pineapple", "crazypineapple"}))
def test_random_hands_of_each_game(name):
    chance = random.Random(name)
    for _ in range(8):
        dealer = random_hand(name, GAMES[name].usual_limit.value, chance)
        stacks = [player.stack // 100 for player in dealer.hand.players.values()]
        assert replayed(dealer).finishing_stacks == stacks


@pytest.mark.parametrize(
    ("game", "commands", "last"),
    [
        ("holdem", "raise 500; call; round-done; round-done; bet 400; call", ["p1 cbr 400", "# p2 cc", "# p2 sm"]),
        (
            "omaha",
            "raise 600; call; board 2c 7d 9h; round-done; board Js; round-done; board 3c; round-done",
            ["p1 cc", "# p2 cc", "# p2 sm"],
        ),
        ("holdem", "all-in 900; call", ["p1 cc", "# d db ??????", "# d db ??", "# d db ??", "# p2 sm"]),
        ("27single", "all-in 900; call; draw 1; draw 0", ["p1 sd ??", "# p2 sd", "# d dh p1 ??", "# p2 sm"]),
    ],
)
def test_a_winner_named_with_no_cards_entered_plays_up_to_the_showdown(game, commands, last):
    dealer = untracked(2, before=f"game {game}; limit {GAMES[game].usual_limit.value}")(f"{commands}; award 1")
    (history,) = HandHistory.loads_all(exported(dealer).text)
    assert [action for _, action in history.state_actions if action] == history.actions
    assert history.actions[-len(last) :] == last
    assert history.winnings == [dealer["won"]["1"], 0]


def test_an_all_in_gives_the_stack_that_was_not_tracked():
    dealer = untracked(4)("3 all-in 1300; 4 all-in 4000; 1 call; 2 fold; board 2c 7d 9h Js 3c")
    history = replayed(dealer("show 3 As Ad; show 4 Ks Kd; show 1 Qs Qd"))
    assert history.starting_stacks[2:] == [1_300, 4_000]
    assert history.winnings == [0, 0, 4_100, 5_400]


def test_cents_a_straddle_and_folds_out_of_turn():
    dealer = seated(*[50] * 6, blinds="0.25 0.50", before="format cash")
    history = replayed(dealer("straddle 3; early 6 fold; raise 3; round-done"))
    assert history.actions[6:9] == ["p4 cbr 3", "p5 f", "p6 f"]
    assert history.finishing_stacks[3] == Decimal("51.75")


def test_straddles_of_any_size():
    dealer = seated(*[500] * 6, blinds="1 2", before="format cash")("straddle 3 5; straddle 4; raise 30; round-done")
    assert replayed(dealer).blinds_or_straddles == [1, 2, 5, 10, 0, 0]


@pytest.mark.parametrize(
    ("before", "commands"),
    [("bomb 5 double", "bet 200; fold"), ("", "all-in; call; run 2; award 1"), ("", "rejoin turn 1 2; bet 200; fold")],
)
def test_hands_that_the_format_has_no_words_for_are_left_out(before, commands):
    assert not exported(seated(500, 500, before=f"format cash; {before}")(commands)).text


def test_an_absent_player_and_a_dead_small_blind():
    dealer = untracked(5)("round-done; away 5; out 2; deal; raise 600; round-done")
    with warnings.catch_warnings(action="ignore"):
        history = list(HandHistory.loads_all(exported(dealer).text))[1]
        assert [action for _, action in history.state_actions if action] == history.actions
    assert history.blinds_or_straddles == [200, 0, 0, 0]
    assert history.actions[4:] == ["p2 cbr 600", "p3 f", "p4 f", "p1 f"]


@pytest.mark.parametrize("posters_move", ["fold", "call", "raise 1800"])
def test_a_live_post_is_never_a_negative_blind(posters_move):
    dealer = seated(*[5000] * 6, before="format cash")("round-done; away 3; deal; round-done; deal; round-done")
    dealer("back 3 post; deal; raise 600")
    assert dealer.hand.players[3].blind == 20_000
    dealer(f"3 {posters_move}; round-done")
    while not dealer.hand.over:
        dealer("board 2c 7d 9h; bet 200; round-done")
    history = list(HandHistory.loads_all(exported(dealer).text))[-1]
    *_, end = history
    assert min(history.blinds_or_straddles) == 0
    assert list(end.stacks) == [player.stack // 100 for player in dealer.hand.players.values()]


@pytest.mark.parametrize("stacks", [(900, 900), (900, 900, 900), (900, 300, 900), (300, 200, 900)])
def test_a_bomb_pot_with_one_board_is_antes_and_a_round_of_checks(stacks):
    seats = "; ".join(f"sit {seat} {stack}" for seat, stack in enumerate(stacks, 1))
    dealer = play(f"format cash; blinds 10 20; {seats}; button {len(stacks)}; bomb 300; deal")
    while dealer.hand.in_play:
        dealer("round-done")
    dealer("board 2c 7d 9h Js 3c")
    for seat, cards in zip(dealer.hand.live, ("Qs Qd", "As Ad", "Ks Kd"), strict=False):
        dealer(f"show {seat} {cards}")
    history, stacks = replayed(dealer), [player.stack for player in dealer.hand.players.values()]
    assert [100 * stack for stack in history.finishing_stacks] == stacks
    assert replay(reading.parse(exported(dealer).text.removeprefix("[1]"))).stacks == stacks


def test_the_time_says_its_zone(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 86_400 + 3_600)
    history = replayed(seated(900, 900)("fold"))
    assert (history.day, str(history.time), history.time_zone) == (2, "01:00:00", "UTC")


def test_what_the_format_cannot_hold_is_counted_not_invented():
    dealer = play("blinds 1 2; sit 1; sit 2; deal; misdeal; deal; lost-track; award 1; deal; all-in; call; award 2")
    made = exported(dealer("sit 1; sit 2; game draw; deal; fold; game razz; limit fixed; deal; 1 call; fold"))
    assert made.text == ""
    assert made.notes == (
        "Hands left out because they were void, chopped or not finished: 1.",
        "Hands left out because their betting was not followed: 1.",
        "Hands left out because an all-in was never counted: 1.",
        "Hands left out because PHH has no code for No-limit Five-card draw: 1.",
        "Hands left out because their up-cards were not entered: 1.",
    )
