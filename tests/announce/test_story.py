import msgspec
import pytest
from msgspec.structs import replace

from dealerassist.announce import log
from dealerassist.announce.story import marked, story
from dealerassist.storage import format_2
from dealerassist.view.history import HandSearch, PastHand, hand_offer
from tests.script import Dealer

TABLE = "blinds 100 200; sit 1; sit 2; sit 3; sit 4; name 1 Ana; name 2 Ben; name 3 Cy (Big), Jr; button 4; "


def told(script):
    page = Dealer()(TABLE + script).evening.ledger.current
    chapters = story(page, log.log(page), log.names(page))
    return {heading: [marked(each) for each in lines] for heading, lines in chapters}


def outcome(script):
    return log.outcome(Dealer()(TABLE + script).evening.ledger.current)


def test_a_hand_goes_by_name_under_its_streets():
    hand = told(
        "deal; 4 raise 500; 2 call; board Kd 8c 8h; 4 bet 600; call; board 2s; round-done; bet 900; fold; leave 1"
    )
    assert "Dealt to seats 1 (Ana), 2 (Ben)" in hand.pop("The deal")[0]
    assert hand == {
        "Pre-flop": [
            "Cy (Big), Jr folds (assumed).",
            "Seat 4 raises to 500.",
            "Ana folds (assumed).",
            "Ben calls 500.",
        ],
        "Flop": ["Board K♦ 8♣ 8♥.", "Ben checks (assumed).", "Seat 4 bets 600.", "Ben calls 600."],
        "Turn": ["Board 2♠.", "Ben checks (assumed).", "Seat 4 checks (assumed)."],
        "River": ["Ben bets 900.", "Seat 4 folds.", "Ben wins."],
        "After the hand": ["Seat 1 leaves."],
    }


def test_cards_that_are_run_out_after_the_hands_are_shown():
    hand = told("deal; fold; fold; all-in 900; call; show 1 As Ah; show 2 Ks Kh; board 2c 7d 9h; board 3s; board 4s")
    assert [*hand] == ["The deal", "Pre-flop", "Showdown"]
    assert hand["Showdown"][:3] == ["Ana shows A♠ A♥.", "Ben shows K♠ K♥.", "Board 2♣ 7♦ 9♥."]


def test_a_correction_stays_on_its_street():
    hand = told("deal; fold; fold; call; check; board 2c 7d 9h; bet 300; call; correct 2 bet 400")
    assert hand["Flop"][1:] == ["Was: Ana bets 300 (withdrawn).", "Ana bets 400 (corrected).", "Ben calls 400."]


def test_the_seat_of_one_who_left_keeps_their_name_in_that_hand():
    hand = told("deal; fold; fold; call; fold; leave 1; sit 1; name 1 Zoe")
    assert "Ana calls 200." in hand["Pre-flop"]
    assert hand["After the hand"][-1] == "Seat 1 is Zoe."


@pytest.mark.parametrize("script", ["deal; 4 raise 500; 2 call; bet 600; fold", "straddle 3; deal; fold; fold; fold"])
def test_the_players_of_an_earlier_releases_hand_are_read_from_its_words(script):
    now = outcome(script)
    assert b'"names"' not in msgspec.json.encode(old := replace(now, names={}, folded=()))
    assert format_2.with_players(old) == now


def test_an_uncounted_pot_passes_any_limit_and_a_void_hand_none():
    scripts = "deal; fold; fold; fold", "deal; all-in; fold; fold; call; award 2", "deal; misdeal"
    hands = [PastHand(n, n, n, outcome(script)) for n, script in enumerate(scripts)]
    assert [hand_offer(hand).value for hand in hands] == ["Pot 200", "Uncounted", ""]
    assert HandSearch(least=100_000).found(hands) == [hands[1]]
