"""One club night from set-up to packing up, by touch alone, on a clock that moves only when told to."""

from contextlib import contextmanager

from msgspec.structs import replace

from dealerassist.club.commands import Finish
from dealerassist.club.plan import PUB, Prices
from dealerassist.club.structure import Break, Level, Structure
from dealerassist.commands.controls import NewEvening
from dealerassist.poker.money import to_chips
from dealerassist.table.report import Goods
from dealerassist.ui.table.seat import SeatPlate


def level(small, minutes):
    return Level(to_chips(small), to_chips(2 * small), minutes=minutes)


LAST_WEEK = replace(
    PUB,
    structure=Structure(
        (level(100, 20), level(150, 40), level(200, 50), Break(10), level(300, 30), level(500, 30), level(1_000, 30))
    ),
    chairs=10,
    rebuy_levels=2,
    prices=Prices(buy_in=to_chips(20), rebuy=to_chips(20)),
)


class Evening:
    def __init__(self, launch, clock):
        self.launch, self.clock = launch, clock
        self.screen = launch()
        self.minute = 6 * 60 + 45

    def __getattr__(self, name):
        return getattr(self.screen, name)

    @property
    def table(self):
        return self.ui.table

    @property
    def hand(self):
        return self.table.hand

    @property
    def said(self):
        return self.ui.caption

    def at(self, time):
        hours, minutes = map(int, time.split(":"))
        self.clock.passes(hours * 60 + minutes - self.minute)
        self.minute = hours * 60 + minutes
        self.ui.tick()
        if self.ui.stage.notice:
            self.ui.stage.notice.close()

    def tap(self, *targets):
        """A number is that seat on the felt."""
        for target in targets:
            if isinstance(target, int):
                self.settle()
                target = next(plate for plate in self.widgets(SeatPlate) if plate.view.seat == target)
            self.screen.tap(target)

    @contextmanager
    def taking(self, taps):
        before = self.screen.taps
        yield
        assert self.screen.taps - before == taps

    def knock_out(self, loser, *, by):
        """All in, called by a bigger stack, and the dealer names the winner."""
        self.tap("Deal")
        if self.hand.round.pending.index(by) < self.hand.round.pending.index(loser):
            self.tap(by)
        self.tap("All in", loser, by)
        if self.hand.in_play:
            self.tap("Round done")
        self.tap(by, "Award")


def test_the_whole_evening(launch, clock):
    last_week = launch().ui
    last_week.do(NewEvening(LAST_WEEK))
    last_week.do(Finish(anyway=True))
    clock.passes(7 * 24 * 60)
    night = Evening(launch, clock)
    for moment in (
        set_up,
        the_first_hands,
        blinds_go_up_in_mid_hand,
        a_late_arrival,
        a_rebuy,
        a_misdeal,
        a_mistap_noticed_late,
        a_three_way_all_in,
        a_bust_out,
        stacks_have_drifted,
        the_pub_gets_loud,
        the_table_breaks,
        the_battery_dies,
        a_dispute,
        the_last_players_chop,
        the_cash_game,
        packing_up,
    ):
        moment(night)


def set_up(night):
    assert all(map(night.sees, ("Voice", "Listening", "Devices", "Buy-in 20", "9 players")))
    with night.taking(3):
        night.tap("Same as last time", "Seat 1", "Start")
    assert list(night.table.seats) == list(range(1, 10))


def the_first_hands(night):
    night.at("7:00")
    night.tap("Deal")
    assert night.said.endswith("Seat 4 to act.")
    with night.taking(3):
        night.tap("500", 4)
        assert "Minimum raise to 800" in night.said
        night.tap("Round done")
    assert list(night.hand.won) == [4]

    night.tap("Deal", "500", 5, "Other", "7", "00", 6)
    night.tap("Make it 800", "Seat", 9, "Fold")
    assert (night.hand.button, night.hand.to_act, night.hand.round.level) == (2, 7, to_chips(800))
    assert set(night.hand.players) - set(night.hand.live) == {9}


def blinds_go_up_in_mid_hand(night):
    night.at("7:19")
    assert night.said == "Blinds go up in one minute."
    night.at("7:20")
    assert night.sees("Next hand 150 / 300")
    assert night.hand.terms.stakes.big_blind == to_chips(200)
    night.tap("Round done", "Deal")
    assert "Blinds 150 and 300." in night.said


def a_late_arrival(night):
    night.at("7:25")
    with night.taking(2):
        night.tap(10, "Sit in")
    assert 10 not in night.hand.players
    night.tap("Round done")


def a_rebuy(night):
    night.at("7:40")
    night.knock_out(10, by=1)
    with night.taking(1):
        night.tap("Rebuy")
    assert night.ui.books.sold(Goods.REBUY) == 1


def a_misdeal(night):
    night.at("7:55")
    night.tap("Deal")
    dealt = night.hand
    with night.taking(2):
        night.tap("Something went wrong", "Misdeal")
    night.at("8:01")
    night.tap("Deal again")
    assert night.hand == dealt
    night.tap("Round done")


def a_mistap_noticed_late(night):
    night.at("8:10")
    night.tap("Deal")
    assert night.table.rebuy_stack is None
    raiser, *callers = night.hand.round.pending[:4]
    night.tap("1,000", raiser, *callers)
    with night.taking(3):
        night.tap("Earlier", f"Seat {raiser} raises", "800")
    assert night.said.startswith("Correction")
    assert {night.hand.players[seat].bet for seat in callers} == {to_chips(800)}
    night.tap("Round done", "Bet", raiser, "1,000", "Round done")
    assert list(night.hand.won) == [raiser]


def a_three_way_all_in(night):
    night.at("8:30")
    night.tap("Deal")
    assert (night.hand.terms.stakes.big_blind, night.hand.big_blind) == (to_chips(400), 9)
    with night.taking(6):
        night.tap("All in", 2, "All in", 5, 7, "Round done")
    night.tap("Count it", *"13", "00", "OK", "Count it", "4", "000", "OK")
    assert "Main pot: 1,300 each from seats 2, 5 and 7" in night.said
    assert "Side pot: 2,700 each from seats 5 and 7" in night.said
    night.tap("Board")
    night.cards("Kd 8c 8h 3s 2d")
    held = {2: "As Ad", 5: "Ks Qd", 7: "Kh Jc"}
    for _ in held:
        night.cards(
            next(cards for seat, cards in held.items() if night.ui.stage.sheet.heading.text == f"Seat {seat} shows")
        )
    assert not night.hand.won
    night.tap("Confirm")
    assert night.hand.won == {5: to_chips(5_400), 2: to_chips(4_500)}
    assert "queen kicker" in night.said


def a_bust_out(night):
    night.at("8:35")
    night.knock_out(10, by=4)
    with night.taking(1):
        night.tap("Out")
    night.tap("Deal")
    assert "No small blind. Big blind, seat 1." in night.said
    night.tap("Round done")


def stacks_have_drifted(night):
    night.at("8:45")
    night.tap(3, "Recount", "9", "00", "OK", "Deal", "2,000", 3)
    assert night.hand.players[3].bet == to_chips(2_000)
    night.tap("Round done")
    night.at("8:51")
    assert night.said == "A break of 10 minutes."
    night.tap("Clock", "Chip race", "The race is done", "Back", "Back")
    assert night.table.chip == to_chips(100)


def the_pub_gets_loud(night):
    night.at("9:00")
    night.tap("Mute", "Deal", "Repeat")
    assert night.ui.voice.muted
    assert night.sees(f"Seat {night.hand.to_act} to act")
    night.tap("Round done")


def the_table_breaks(night):
    night.at("9:15")
    with night.taking(2):
        night.tap(10, "From another table")
    night.at("9:16")
    before = night.ui.evening.desk.keeper.clock
    night.tap("Menu", "Players", "Final table", "Redraw")
    assert "has the button" in night.said
    assert (night.ui.evening.desk.keeper.clock, len(night.table.seats)) == (before, 10)
    night.tap("Close", "Back", "Display", "Seat 5", "Back", "Back", "Deal", "Call")


def the_battery_dies(night):
    night.at("9:28")
    dealt = night.hand
    night.ui.keeper.save = lambda **_: None
    night.clock.reboot(12)
    night.minute += 12
    night.screen = night.launch()
    assert night.sees("The clock was off for 12 min. It is paused, with 2:00 of level 4 left.")
    assert night.hand == dealt
    assert "Resume this hand" in night.labels()
    night.tap("We have moved on", "Seat 3", "Next hand")
    assert (night.hand.button, night.hand.terms.stakes.big_blind) == (3, to_chips(1_000))
    assert night.ui.evening.desk.keeper.clock.seconds_left == 20 * 60


def a_dispute(night):
    night.at("10:05")
    night.tap(8, "Something went wrong", "Hold")
    assert night.sees("Seat 6 folds")
    assert night.sees("assumed")
    night.tap("Kill a hand", "Seat 8", "Play on", "Round done")
    assert 8 not in night.hand.live


def the_last_players_chop(night):
    for seat in range(10, 3, -1):
        night.knock_out(seat, by=1)
        night.tap("Out")
    night.tap("Menu", "Prizes")
    assert night.sees("220")
    night.tap("Agree a chop", "Everyone agrees", "Back", "Back")


def the_cash_game(night):
    night.at("10:30")
    with night.taking(2):
        night.tap("Summary", "Switch to cash")
    for seat in range(6, 11):
        night.tap(f"Seat {seat}", "Not playing")
    night.tap("Start the cash game")
    assert list(night.table.seats) == [1, 2, 3, 4, 5]
    night.at("10:31")
    night.tap(1, "Button here", "Deal")
    straddler = night.hand.to_act
    night.tap("Seat", straddler, "Straddle")
    assert (night.hand.terms.stakes.big_blind, night.hand.round.level) == (to_chips(2), to_chips(4))
    night.tap("Round done", "Deal", "Something went wrong", "Chop")
    assert night.said == "The blinds chop."

    night.tap(5, "Away", *["Deal", "Round done"] * 3, 5, "Post", "Deal")
    assert "Seat 5 posts 2 live. Seat 5 posts 1 dead." in night.said
    night.tap("10", night.hand.to_act, "Round done")
    night.tap(1, "Top up", "OK")


def packing_up(night):
    night.at("11:30")
    for seat, chips in enumerate(("260", "90", "100", "50", "100"), 1):
        night.tap(seat, "Cash out", *chips, "OK")
    with night.taking(1):
        night.tap("Summary")
    texts = night.texts()
    assert [text for text in texts if text == "Chop" or text.endswith("th")] == [
        *["Chop"] * 3,
        *(f"{place}th" for place in range(4, 12)),
    ]
    assert "Entries: 10. Rebuys: 1. Add-ons: 0. Prize pool: 220." in texts
    assert "Bought in: 600. Cashed out: 600." in texts
    assert night.sees("pays")
    assert night.sees("Misdeal")
    assert night.sees("Seat 8's hand is dead")
    night.tap("Finish the evening")
    assert night.launch().sees("Same as last time")
