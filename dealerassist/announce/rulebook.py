"""The rule that applies, in words that the floor can read out. Numbers are those of the Poker TDA's 2026 rules."""

from msgspec.structs import replace

from dealerassist.announce import announcer, procedures, results
from dealerassist.announce.sentences import (
    Sentence,
    always,
    amount,
    captions,
    say,
    seat_list,
    which,
    who,
    without_teaching,
)
from dealerassist.announce.wording import move_wording
from dealerassist.poker import betting, irregular, limits, pots, showdown
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Ending, Hand, Phase
from dealerassist.poker.limits import Bar
from dealerassist.poker.money import figures
from dealerassist.poker.moves import WAGERS, Action, Move, Seat
from dealerassist.poker.pushed import Ground
from dealerassist.table import entries, rules
from dealerassist.table.page import Line
from dealerassist.table.state import Table

ASSUMED = "Nobody entered this: a seat that is passed over is taken to fold to a bet, and otherwise to check."
DEAD_HAND = "A dead hand loses the bets that were called, and gets back a bet that was not."
FOULED_DECK = "A duplicate or foreign card voids the hand at any stage, but a missing card does not (TDA 37)."
OUT_OF_TURN = (
    "Action out of turn binds unless the bet has changed when the turn comes, and a fold always binds (TDA 55)."
)
SHORT_BLIND = "The others still owe the whole big blind."
SKIPPED = (
    "Once substantial action follows a skipped player it stands, "
    "and the floor rules on the hand: from calling only, to dead (TDA 55)."
)
SKIPPED_IN_TIME = "There is no substantial action yet, so the turn goes back with every option open (TDA 55)."

_CLOCK = "After 25 seconds and a count of 5, the hand is dead if it faces a bet and checked if not (TDA 31)."
_CARDS_SPEAK = "Cards speak, and every hole card must be shown to win (TDA 13 and 14)."
_DISPUTES = "A misread hand may be disputed until the next deal, and a miscount until substantial action (TDA 24)."
_STANDBY = "With the bets not followed, the chips on the table are the record."
_UNDERCALL = "A short call is made up heads-up or against the opening bet, and otherwise the floor decides (TDA 53)."
_SIDE_POTS = "Each side pot is settled alone, the last first, and an odd chip is never split (TDA 21 and 23)."
_FLOOR = "The floor may overrule any rule for the sake of fairness (TDA 1)."

_GROUNDS = {
    Ground.FACE_VALUE: "Chips that make a full bet or raise play at their face value (TDA 45).",
    Ground.ONE_CHIP: "Facing a bet, one chip put out in silence is a call (TDA 46).",
    Ground.EVERY_CHIP_NEEDED: "Several chips are a call if every one of them is needed to call (TDA 47).",
    Ground.UNDER_HALF: "Less than half a raise is a call (TDA 45).",
    Ground.HALF_OR_MORE: "Half a raise or more must be made a full one (TDA 45).",
    Ground.MINIMUM: "A bet, or a raise once declared, must be made up to the minimum (TDA 45).",
    Ground.MAXIMUM: "A bet over the limit is cut to the most allowed (TDA 54).",
    Ground.LAST_CHIPS: "A player's last chips are all in, unless every one is needed to call (TDA 47).",
    Ground.NO_RAISE: "This seat may not raise, so any chips are a call (TDA 49).",
    Ground.UNDERCALL: _UNDERCALL,
}
_BARS = {
    Bar.NOT_REOPENED: "A player who has acted may raise again only when facing a full raise more (TDA 49).",
    Bar.CAPPED: "Once the raises reach the house's cap, players may only call or fold (TDA 50).",
    Bar.RULING: "By a ruling, this seat may only check, call or fold on this street (TDA 55).",
    Bar.NO_OPPONENT: "With everyone else all in there is nobody to raise, so it is call or fold.",
    Bar.SHORT: "A player who cannot cover the bet may call all in, and can win only what that matches.",
}
_BY_KIND: dict[type, str] = {
    entries.OutOfTurn: OUT_OF_TURN,
    entries.ShortBlind: SHORT_BLIND,
    entries.Kill: DEAD_HAND,
    entries.Restrict: SKIPPED,
    entries.Forfeit: _UNDERCALL,
    entries.CallClock: _CLOCK,
    entries.TimeUp: _CLOCK,
    entries.Show: _CARDS_SPEAK,
    entries.Muck: "A mucked hand is dead, and the only hand left wins without being shown (TDA 18).",
    entries.Straddle: "A straddle is a live blind, and the last straddler acts last before the flop.",
    entries.Chop: "The blinds may take their chips back if nobody else has come in.",
    entries.RunTwice: "The rest of the board is dealt again, and each run plays for an equal part of every pot.",
    entries.MuckRest: "A mucked hand is dead, and the best hand shown wins (TDA 18).",
    entries.LostTrack: _STANDBY,
    entries.Rejoin: _STANDBY,
    entries.SortAllIns: "A player can win from each other player only as much as they put in themselves.",
}
_COUNT = ("Time.", "One.", "Two.", "Three.", "Four.", "Five.")


def rule_for(line: Line) -> str:
    """The rule behind an entry, or nothing if it needs none."""
    entry, hand = line.entry, line.before.hand
    if hand is None or not line.counts:
        return ""
    match entry:
        case entries.Push():
            return _GROUNDS[rules.ruling_on(hand, entry).ground]
        case entries.Act(seat=seat, stands=stands):
            move = next((move for move in line.moves if move.seat == seat), None)
            return _rule_for_move(hand, move, stands=stands) if move else ""
        case entries.Void(reason):
            return procedures.VOIDS[reason]
        case entries.Fault(kind):
            return procedures.procedure(hand, kind)
        case entries.Award(stands=True) | entries.Muck(stands=True):
            return _FLOOR
        case entries.Award():
            return _SIDE_POTS if len(pots.pots(hand)) > 1 else _CARDS_SPEAK
    return _BY_KIND.get(type(entry), "")


def verdict(line: Line) -> tuple[str, str]:
    """What pushed chips come to, and why. It names the seats that entering them would fold."""
    moves = line.moves
    own = [move_wording(move) for move in moves if not move.assumed][:1]
    entry, hand = line.entry, line.before.hand
    back = announcer.change(entry, hand, moves) if hand and isinstance(entry, entries.Push) else 0
    change = [f"{figures(back)} back."] * bool(back)
    folded = [move.seat for move in moves if move.assumed and move.action is Action.FOLD]
    passed = f" Taken as folded: {seat_list(folded)}." if folded else ""
    return " ".join((*own, *change)), rule_for(line) + passed


def position(table: Table) -> tuple[str, str]:
    """Where the hand stands, and the rule that governs it there."""
    hand = table.hand
    if hand is None:
        return "No hand has been dealt.", _FLOOR
    if hand.ending is Ending.VOID:
        return "The hand is void.", "A redeal keeps the same button, players and blinds (TDA 37)."
    if hand.over and hand.ending is not Ending.AWARDED:
        return "The hand is over.", _DISPUTES
    told = captions(without_teaching(announcer.repeat(_unnamed(table))))
    return told or "The betting is over.", _rule_now(hand)


def clock_called(table: Table, seat: Seat) -> Sentence:
    return always("The clock is called on {}.", who(table, seat), chime=True)


def count(seconds: int) -> Sentence:
    """One of the last five seconds, or with none left the call of time."""
    return always(_COUNT[seconds])


def side_pot_steps(table: Table) -> list[Sentence]:
    """What the dealer does with the chips of the last round that had an all-in."""
    hand = table.hand
    if hand is None or hand.gathering is None:
        return []
    table = _unnamed(table)
    steps = list(results.side_pots(table, hand, hand.gathering))
    if len(pots.pots(hand)) == 1:
        steps[:0] = [
            say("One pot: {} each from {}.", amount(move.each), which(table, move.seats))
            for move in hand.gathering.movements
        ]
    if len(hand.bettors) < 2:
        steps.append(say("Cards up, please."))
    return steps


def _unnamed(table: Table) -> Table:
    """Seats go by their numbers, as they do in the log and on the rail."""
    return replace(table, seats={})


def _rule_for_move(hand: Hand, move: Move, *, stands: bool) -> str:
    if move.all_in and move.total is None:
        return "An all-in is counted only when the player whose turn it is asks, or a side pot needs it (TDA RP-12)."
    if move.action not in WAGERS:
        return _BARS[Bar.SHORT] if move.all_in else ""
    if hand.round.uncounted or move.seat not in hand.round.pending:
        return ""
    hand = betting.skip_to(hand, move.seat)
    is_short = (move.total or 0) < limits.least_raise(hand)
    if move.all_in and is_short:
        full = "half a bet" if limits.by_whole_bets(hand) else "a full raise"
        return f"An all-in for less than {full} does not by itself reopen the betting to those who have acted (TDA 49)."
    if stands and not move.all_in:
        return "A bet of the wrong size stands once the next street is dealt, or if the floor lets it (TDA 54)."
    return _sizes(hand)


def _sizes(hand: Hand) -> str:
    least = figures(limits.least_raise(hand))
    if hand.terms.limit is Limit.FIXED:
        return f"In limit every bet and raise has a fixed size, which here makes it {least} (TDA 50)."
    if hand.terms.limit is Limit.POT:
        most = limits.most_raise(hand, hand.on_action)
        sizes = f"from {least} to {figures(most)}" if most else f"from {least} to what a count of the pot allows"
        return f"In pot-limit the most is a call and then the whole pot, so {sizes} (TDA 56)."
    if not hand.round.level:
        return f"The least bet is the big blind, {least}."
    return f"A raise must be at least the largest bet or raise of the round, so to {least} or more (TDA 45)."


def _rule_now(hand: Hand) -> str:
    if hand.over:
        return _DISPUTES
    if hand.phase is Phase.STANDBY:
        return _STANDBY
    if hand.phase is Phase.SHOWDOWN:
        return _rule_at_showdown(hand)
    if hand.phase is Phase.OPENING:
        return "In stud the up-cards decide who acts first (TDA RP-10)."
    options = limits.options(hand)
    if options is None:
        return "Players draw in turn, from the left of the button."
    if irregular.skipped_seat(hand):
        return SKIPPED
    if hand.round.early:
        return OUT_OF_TURN
    if options.bar:
        return _BARS[options.bar]
    return "The minimum raise is not known until the all-in is counted." if hand.round.uncounted else _sizes(hand)


def _rule_at_showdown(hand: Hand) -> str:
    if not showdown.to_show(hand):
        return _SIDE_POTS if len(pots.pots(hand)) > 1 else _CARDS_SPEAK
    if showdown.is_all_in(hand) and not hand.terms.cash:
        return "After an all-in, once the betting is over every live hand is turned up and none is mucked (TDA 17)."
    return "The last to bet or raise on the final street shows first, or else the first to act on it (TDA 18)."
