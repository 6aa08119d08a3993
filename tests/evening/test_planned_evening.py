"""An evening that is started from a plan: its clock, its prices and its turn to cash."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from dealerassist.club.commands import Revise
from dealerassist.club.plan import CASH, DEEP_STACK, PUB, Prices
from dealerassist.commands.controls import NewEvening
from dealerassist.evening.evening import Evening
from dealerassist.table.mixes import MIXES, Change
from tests.club.fake_time import FakeTime
from tests.script import Dealer

NAMES = {1: "Ana", 2: "Ben", 3: "Cy", 4: "Di"}


class Club:
    def __init__(self, folder):
        self.folder, self.time = folder, FakeTime()
        self.open()

    def open(self):
        self.evening = Evening(self.folder, awards_at_once=True, now=self.time)
        self.dealer = Dealer(self.evening)

    @property
    def keeper(self):
        return self.evening.desk.keeper

    @property
    def books(self):
        return self.evening.desk.books

    @property
    def plan(self):
        return self.evening.state.plan

    def start(self, plan=PUB, **changes):
        assert self.evening.do(NewEvening(replace(plan, **{"seats": NAMES} | changes), button=4)).error is None
        return self.dealer

    def wait(self, minutes=0, seconds=0):
        """Let time pass with the app awake, and give what the clock said."""
        replies = []
        for _ in range((minutes * 60 + seconds) // 5):
            self.time.passes(seconds=5)
            replies += self.evening.tick()
        return " ".join(sentence.caption for reply in replies if reply for sentence in reply.speech)

    def dies(self, minutes):
        self.evening.journal.close()
        self.time.reboot(minutes)
        self.open()

    @property
    def blinds(self):
        stakes = self.dealer.hand.terms.stakes
        return stakes.small_blind // 100, stakes.big_blind // 100


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path)
    yield club
    club.evening.journal.close()


def test_the_clock_starts_with_the_first_deal_and_a_level_with_the_next(club):
    dealer = club.start()
    club.wait(7)
    dealer("deal")
    assert club.wait(19, 55) == "Blinds go up in one minute."
    assert club.wait(1) == ""
    assert (club.keeper.clock.number, club.blinds) == (2, (25, 50))
    assert dealer("round-done").said.endswith("Level 2. Next hand, blinds 50 and 100.")
    assert club.wait(seconds=5) == ""
    assert "Blinds 50 and 100." in dealer("deal").said


def test_a_warning_waits_for_a_lull(club):
    dealer = club.start()("deal")
    club.time.passes(19)
    dealer("call")
    assert club.evening.tick() == []
    assert club.wait(seconds=5) == "Blinds go up in one minute."


def test_a_misdeal_keeps_its_level(club):
    dealer = club.start()("deal")
    club.wait(21)
    dealer("misdeal; deal")
    assert club.blinds == (25, 50)
    dealer("round-done; deal")
    assert club.blinds == (50, 100)


def test_the_break_closes_rebuys_and_races_off_the_small_chips(club):
    dealer = club.start()("deal; round-done")
    club.time.passes(78)
    assert club.wait(3).endswith(
        "The break starts in one minute. Rebuys close after this level. A break of 10 minutes."
    )
    (race,) = club.evening.prompts()
    club.evening.do(race.answers[0].entry)
    assert (dealer.table.chip, dealer.table.rebuy_stack, dealer.prompts) == (10_000, 500_000, [])
    assert club.wait(9) == "Play starts again in one minute. The break is over. Next hand, blinds 200 and 400."
    assert dealer("deal").table.rebuy_stack is None


def test_sleep_counts_and_a_change_of_system_time_does_not(club):
    club.start(DEEP_STACK)("deal; raise 300; round-done")
    club.time.wall -= 3_600
    club.time.passes(65)
    assert (club.keeper.clock.number, club.keeper.clock.seconds_left) == (3, 25 * 60)
    assert club.wait(seconds=10) == "Level 3. Next hand, blinds 200 and 300."
    assert club.dealer("deal").hand.terms.stakes.bb_ante == 30_000


@pytest.mark.parametrize(("counted", "level", "minutes_left"), [(False, 1, 5), (True, 2, 13)])
def test_after_a_flat_battery_the_clock_is_paused_and_knows_how_long(club, counted, level, minutes_left):
    club.start()("deal")
    club.wait(15)
    club.dies(10)
    club.dies(2)
    assert (club.keeper.clock.running, club.keeper.time_off) == (False, 720)
    club.dealer("books carry-on count" if counted else "books carry-on")
    clock = club.keeper.clock
    assert (clock.running, clock.number, clock.seconds_left) == (True, level, minutes_left * 60)


def test_a_pause_outlasts_deals_and_restarts(club):
    club.start()("deal; round-done")
    club.dealer("books pause")
    club.dies(30)
    club.dealer("books carry-on count; deal")
    club.wait(5)
    assert club.keeper.clock.seconds_left == 1_200


def test_next_week_the_last_command_is_a_week_old(club):
    club.start()("deal")
    club.dies(7 * 24 * 60)
    assert club.time.wall - club.evening.last_command.at == pytest.approx(7 * 24 * 3600, abs=1)


@pytest.mark.parametrize(("timing", "blinds"), [("silent", (100, 200)), ("room", (50, 100))])
def test_a_clock_that_keeps_quiet(club, timing, blinds):
    dealer = club.start(timing=timing)("deal; round-done")
    assert club.wait(21) == ""
    dealer("books next-level; deal")
    assert club.blinds == blinds


def test_an_edited_level_applies_from_the_next_hand(club):
    dealer = club.start()("deal")
    first = PUB.structure.levels[0].with_small(10_000)
    assert club.evening.do(Revise({"structure": PUB.structure.spliced(0, 1, first)})).error is None
    assert club.blinds == (25, 50)
    dealer("round-done; deal")
    assert club.blinds == (100, 200)


def test_horse_has_antes_only_in_stud_and_room_for_eight(club):
    dealer = club.start(mix=replace(MIXES["horse"], change=Change.HANDS, hands=1))
    antes = [dealer("deal anyway").hand.terms.ante for _ in range(5)]
    assert antes == [0, 0, 2_500, 2_500, 2_500]
    refused = club.evening.do(NewEvening(replace(PUB, mix=MIXES["horse"])))
    assert "Razz has cards for 8 players at most, and there are 9" in refused.error
    assert dealer.table.hand_number == 5


def test_two_out_in_one_hand_a_re_entry_bounties_and_prizes(club):
    prices = Prices(buy_in=2_000, rebuy=1_000, bounty=500, shares=(50, 30, 20), prize_limit=10_000)
    dealer = club.start(prices=prices)("deal; 3 all-in 300; 4 call; round-done; award 4; out 3")
    assert dealer.prompts == []
    dealer("arrive 3 Cy")
    assert dealer.prompts == ["The prizes come to 125, which is over the limit of 100."]
    dealer("button 4; deal; 3 all-in 900; 4 all-in 400; 1 call; 2 fold; award 1; award 1; out 3; out 4")
    dealer("button 1; deal; all-in 500; call; award 2")

    assert [(each.name, each.place, each.paid, each.prize, each.bounty) for each in club.books.standings.values()] == [
        ("Ben", 1, 2_500, 5_000, 1_000),
        ("Ana", 2, 2_500, 3_000, 1_000),
        ("Cy", 3, 5_000, 2_000, 0),
        ("Di", 4, 2_500, 0, 500),
    ]
    club.wait(seconds=5)
    assert not club.keeper.clock.running


def test_equal_stacks_out_together_share_their_prizes(club):
    dealer = club.start(prices=Prices(buy_in=2_500, shares=(50, 30, 20)), track_stacks=True)
    dealer("deal; 3 all-in; 4 call; 1 call; 2 fold; award 1")
    tied = [(each.place, each.tied, each.prize) for each in club.books.standings.values()][2:]
    assert tied == [(3, True, 1_000), (3, True, 1_000)]


@pytest.mark.parametrize("standby", [False, True])
def test_one_undo_takes_back_the_switch_to_cash(club, standby):
    dealer = club.start(standby=standby)("deal" if standby else "deal; round-done")
    before = dealer.table
    dealer("cash-game 100")
    assert [(each.bought, dealer.table.stack(each.seat)) for each in club.books.cash_accounts.values()] == [
        (10_000, None)
    ] * 4
    assert club.plan == CASH
    assert club.books.left == 4
    dealer("undo")
    assert (dealer.table, club.plan.title) == (before, PUB.title)


def test_a_tournament_that_turns_to_cash_before_a_deal_has_no_results(club):
    club.start()("cash-game 100")
    assert club.books.standings == {}


def test_play_after_a_chop_keeps_its_clock(club):
    club.start(prices=Prices(buy_in=1_000))("deal; round-done; books chop Ana 10 Ben 10 Cy 10 Di 10")
    club.wait(21)
    assert club.keeper.clock.number == 2


def test_a_night_of_format_1_still_opens(club):
    structure = '{"periods": [{"type": "level", "small": 100, "big": 200, "minutes": 15}, {"type": "break"}]}'
    plan = f'{{"title": "Old", "structure": {structure}, "stack": 900, "seats": {{"1": "Jo", "4": ""}}}}'
    note = f'{{"format": 1, "tournament": {plan}, "clock": {{"structure": {structure}, "elapsed": 60, "since": 5}}}}'
    journal = club.evening.journal
    journal.save(club.evening.ledger.pages, {})
    journal.keep_note(f"night {journal.evening}", note)
    club.dies(1)
    assert (club.plan.seats, club.keeper.clock.seconds_left) == ({1: "Jo", 4: ""}, 840)


def test_a_damaged_first_step_costs_the_plan_and_not_the_evening(club):
    club.start()("deal; round-done")
    club.evening.journal.keep_note(f"step {club.evening.journal.evening} {0:09}", "{")
    club.dies(1)
    assert club.plan is None
    assert "damaged" in club.evening.new_warnings()[0]
    assert "Seat" not in club.dealer("deal").said
    assert club.blinds == (25, 50)


@pytest.mark.parametrize(
    ("percent", "seconds", "plugged", "words"),
    [
        (90, 8 * 3600, False, "8 h 00 left."),
        (60, 7_200, False, "may not last"),
        (9, -1, False, "Plug"),
        (9, -2, True, "plugged in"),
    ],
)
def test_the_battery_warns_only_between_hands(club, monkeypatch, percent, seconds, plugged, words):
    reading = SimpleNamespace(percent=percent, secsleft=seconds, power_plugged=plugged)
    monkeypatch.setattr("psutil.sensors_battery", lambda: reading)
    assert words in " ".join(club.evening.battery.health[1:])
    assert club.start()("deal").prompts == []
    assert len(club.dealer("round-done").prompts) == (words == "Plug")


def test_the_winner_is_announced_once(club):
    dealer = club.start()("deal; round-done; out 1; out 2")
    assert dealer.said.endswith("Ben is out in third place.")
    assert dealer("out 4").said == "Di is out in second place. Cy wins the tournament."
    assert club.wait(seconds=30) == ""
