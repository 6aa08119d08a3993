import pytest

from dealerassist.announce import log
from dealerassist.announce.sentences import Detail
from dealerassist.evening.evening import Evening
from dealerassist.poker.cards import parse_cards
from dealerassist.table import entries
from dealerassist.table.entries import Origin
from dealerassist.table.prompts import Follower
from tests.evening.random_play import RandomDealer, play_at_random
from tests.script import Dealer, on_flop, play, seated, untracked

TO_SHOWDOWN = "round-done; round-done; round-done"


@pytest.mark.parametrize("seed", range(40))
def test_random_play_conserves_chips_and_always_has_a_way_on(seed):
    assert play_at_random(seed, steps=120).table.hand


@pytest.mark.parametrize("seed", range(8))
def test_replaying_the_journal_equals_live_play(seed, tmp_path):
    dealer = RandomDealer(seed, tracked=False, evening=Evening(tmp_path))
    for _ in range(6):
        for _ in range(25):
            dealer.step()
        live = dealer.evening.ledger
        dealer.evening.journal.close()
        dealer.evening = Evening(tmp_path)
        assert dealer.evening.ledger == live
    dealer.evening.journal.close()


class Vault(Follower):
    def __init__(self, **hands):
        self.hands = {int(seat[-1]): parse_cards(cards) for seat, cards in hands.items()}

    def open_hand(self, seat, table):
        return self.hands[seat]


def with_vault(dealer):
    dealer.evening.followers.attach(Vault(seat1="Ac Ad", seat2="Kc Kd", seat3="Qc Qd"))
    return dealer


def test_a_hand_is_not_opened_while_betting_remains_or_once_folded():
    dealer = with_vault(on_flop(None, None, None))("fold")
    dealer.refused("show 2")
    dealer(TO_SHOWDOWN).refused("show 1")


def test_an_opening_is_spoken_and_logged_and_bars_the_way_back_to_betting():
    dealer = with_vault(on_flop(None, None, None))(f"{TO_SHOWDOWN}; show 1")
    assert dealer.reply.speech[0].urgent
    dealer("undo")
    for command in ("undo", "correct 1 1 check", "correct 1 strike"):
        assert "opened" in dealer.refused(command).error
    assert log.log(dealer.evening.ledger.current)[-1].text == "Undone: The shoe opens seat 1 A♣ A♦."


def test_a_guessed_board_cannot_probe_a_hand_off_the_record():
    dealer = with_vault(on_flop(None, None, None))(f"{TO_SHOWDOWN}; board Ac 7d 2c 9h Js; show 1")
    assert (dealer.evening.ledger.current.opened, dealer.hand.players[1].shown) == (True, ())


def test_a_device_never_awards():
    dealer = seated(500, 500)("all-in; call; show 1 Ac Ad; show 2 Kc Kd")
    reply = dealer.evening.do(entries.Board(parse_cards("2c 7d 9h Js 3s")), Origin.SENSED)
    assert (reply.table.hand.won, "wins" in str(reply.said)) == ({}, False)
    assert dealer("award")["won"] == {"1": 1000}


def test_one_undo_takes_back_the_last_show_with_its_award():
    dealer = seated(500, 500)("all-in; call; board 2c 7d 9h Js 3s; show 1 Ac Ad; show 2 Kc Kd; undo")
    assert (dealer["won"], dealer.hand.players[2].shown) == ({}, ())


def test_on_screen_every_showdown_waits_for_its_confirmation():
    dealer = Dealer(Evening())("blinds 1 2; sit 1 9; sit 2 9; deal; all-in; call")
    assert dealer("board 2c 7d 9h Js 3s; show 1 Ac Ad; show 2 Kc Kd")["won"] == {}


def spoken(dealer):
    return " ".join(sentence.spoken for sentence in dealer.reply.speech)


@pytest.mark.parametrize(
    ("level", "speech"),
    [
        (Detail.QUIET, "Seat 3 raises to twelve hundred."),
        (Detail.STANDARD, "Seat 3 raises to twelve hundred. Minimum raise to twenty-two hundred. Seat 1 to act."),
        (
            Detail.TEACHING,
            "Seat 3 raises to twelve hundred. Minimum raise to twenty-two hundred. Seat 1 to act. "
            "Eleven hundred to call.",
        ),
    ],
)
def test_voice_levels(level, speech):
    dealer = untracked(3)(f"voice {level.name}; raise 1200")
    assert spoken(dealer) == speech
    assert "Minimum raise to 2,200." in dealer["said"]


def test_teaching_walks_through_each_step():
    dealer = seated(500, 900, 5000, before="voice teaching")
    assert "Deal 2 face down to each player." in dealer.said
    assert "Gather the bets. Burn one, then deal 3 face up" in dealer("call; call; check").said
    assert "Push the side pot first" in dealer("all-in; all-in; call; award 3; award 3").said


def test_a_tracked_all_in_is_not_spoken_as_a_count():
    assert "Seat 3, all in." in seated(5000, 5000, 900)("all-in")["said"]
    assert "Seat 3, all in for 900." in seated(5000, 5000, 900, before="house count-all-ins on")("all-in")["said"]


@pytest.mark.parametrize("name", ["{0}{", "=1+1", "[b]Jo", "O'Neil", "Tāne"])
def test_names_are_only_text(name):
    assert play(f"blinds 1 2; sit 1; sit 2; name 1 {name}; button 1; deal")["said"][-1] == f"{name} to act."
