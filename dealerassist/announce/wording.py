"""Entries and moves, each as one plain sentence."""

from msgspec.structs import asdict

from dealerassist.announce.sentences import ORDINALS, capitalised, listed, seat_list, the_pot
from dealerassist.poker.awards import Winners
from dealerassist.poker.cards import labels
from dealerassist.poker.games import GAMES
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Action, Move
from dealerassist.poker.pots import pots
from dealerassist.table import entries
from dealerassist.table.entries import Entry
from dealerassist.table.page import Line
from dealerassist.table.report import Goods

_VERBS = {
    Action.FOLD: "folds",
    Action.CHECK: "checks",
    Action.CALL: "calls",
    Action.BET: "bets",
    Action.RAISE: "raises to",
    Action.COMPLETE: "completes to",
    Action.ALL_IN: "is all in",
    Action.BRING_IN: "brings it in",
    Action.DRAW: "draws",
}
_FAULTS = {
    entries.FaultKind.EXPOSED_CARD: "a card was exposed",
    entries.FaultKind.EARLY_BOARD: "a board card came too early",
    entries.FaultKind.FOUR_CARD_FLOP: "the flop had four cards",
    entries.FaultKind.NO_BURN: "no card was burned",
}
_FIXED: dict[type, str] = {
    entries.Deal: "deal",
    entries.RoundDone: "round done",
    entries.DealIn: "{} is dealt in after all",
    entries.First: "{} is first",
    entries.Muck: "{} mucks",
    entries.Award: "showdown confirmed",
    entries.Chop: "the blinds chop",
    entries.MuckRest: "the other hands are mucked",
    entries.LostTrack: "lost track of the betting",
    entries.Proceed: "the board is turned up",
    entries.StillIn: "{} is still in",
}


def move_wording(move: Move) -> str:
    return f"Seat {move.seat} {move_clause(move)}."


def move_clause(move: Move) -> str:
    if move.action is Action.DRAW:
        return f"draws {move.drew}" if move.drew else "stands pat"
    total = f" {figures(move.total)}" if move.total and move.action not in (Action.FOLD, Action.CHECK) else ""
    if move.all_in:
        return f"is all in{' for' if total else ', uncounted'}{total}"
    return f"{_VERBS[move.action]}{' for' if move.action is Action.BRING_IN else ''}{total}"


def wording(entry: Entry) -> str:
    """An entry in one sentence, whatever the state of the table."""
    return f"{capitalised(clause(entry))}."


def clause(entry: Entry) -> str:
    seat = getattr(entry, "seat", None)
    subject = f"seat {seat}" if seat else "the seat on action"
    if isinstance(entry, entries.Setting):
        return _setting(entry)
    if isinstance(entry, entries.Seating):
        return _seating(entry, subject)
    if isinstance(entry, entries.Ruling):
        return _ruling(entry, subject)
    return _play(entry, subject)


def line_clause(line: Line) -> str:
    """As `clause`, and an award says which of several pots it gave."""
    hand, words = line.after.hand, clause(line.entry)
    if not (hand and line.payouts and (count := len(pots(hand))) > 1):
        return words
    given = [the_pot(number, count) for number in dict.fromkeys(payout.pot for payout in line.payouts)]
    return words.replace("gives the pot", f"gives {listed(given) if len(given) < count else 'every pot'}")


def _winners(winners: Winners) -> str:
    return seat_list(winners.seats) + (f", and its low half to {seat_list(winners.low)}" if winners.low else "")


def _with(chips: Chips | None, word: str = "with") -> str:
    return "" if chips is None else f" {word} {figures(chips)}".replace("  ", " ")


def _play(entry: Entry, seat: str) -> str:
    match entry:
        case entries.Act(action, _, total) | entries.OutOfTurn(_, action, total):
            early = ", out of turn" if isinstance(entry, entries.OutOfTurn) else ""
            return f"{seat} {_VERBS[action]}{_with(total, 'for' if action is Action.ALL_IN else '')}{early}"
        case entries.ShortBlind(_, total):
            return f"{seat} is all in for {figures(total)}, a short blind"
        case entries.Push(chips):
            return f"{seat} pushes {' + '.join(map(figures, chips))}"
        case entries.Draw(count):
            return f"{seat} draws {count}" if count else f"{seat} stands pat"
        case entries.Board(cards, _, to):
            return f"{f'{ORDINALS[to]} ' if to else ''}board {labels(cards)}"
        case entries.RunTwice(times):
            return f"running it {'twice' if times == 2 else f'{times} times'}"
        case entries.UpCard(_, card):
            return f"{seat} is dealt {card.label} face up"
        case entries.Show(_, cards, opened):
            return f"the shoe opens {seat} {labels(cards)}".strip() if opened else f"{seat} shows {labels(cards)}"
        case entries.Award(seats, low, stands, later) if seats:
            winners = ", then the next board to ".join(map(_winners, (Winners(seats, low), *later)))
            return f"the {'floor' if stands else 'dealer'} gives the {'first board' if later else 'pot'} to {winners}"
        case entries.Straddle(_, total):
            return f"{seat} straddles{_with(total, 'for')}"
        case entries.Rejoin(_, seats, all_in):
            also = f" and {seat_list(all_in)} all in" if all_in else ""
            return f"catching up, with {seat_list(seats or all_in)} still in{also}"
        case entries.CountPots(amounts):
            return f"the pot is counted as {listed([figures(each) for each in amounts])}"
        case entries.WrongWinner(award, pot):
            return f"{f'pot {pot}' if pot else 'the pot'} was really won by {_winners(award.boards[0])}"
        case entries.Counts(totals):
            return listed([clause(entries.Count(each, total)) for each, total in totals.items()])
        case entries.SortAllIns(bets):
            return "in front: " + ", ".join(f"{figures(bet)} at seat {each}" for each, bet in bets.items())
        case entries.Count(_, total):
            return f"{seat}'s all-in is counted as {figures(total)}"
        case entries.Correct(_, fix):
            return f"correction to {clause(fix)}" if fix else "an entry is struck out"
    return _FIXED[type(entry)].format(seat)


def _ruling(entry: entries.Ruling, seat: str) -> str:
    match entry:
        case entries.Void(entries.VoidReason.FLOOR):
            return "the floor voids the hand"
        case entries.Void(reason, stands):
            return reason.value + (", by the floor's ruling" if stands else "")
        case entries.Fault(kind, whose):
            return _FAULTS[kind] + (f" at {seat}" if whose else "")
        case entries.Kill():
            return f"{seat}'s hand is dead"
        case entries.Restrict():
            return f"{seat} may only call or fold on this street"
        case entries.Forfeit(total):
            return f"{seat} forfeits {figures(total)}"
        case entries.CallClock():
            return f"the clock is called on {seat}"
        case entries.TimeUp():
            return f"{seat}'s time is up"


def _seating(entry: entries.Seating, seat: str) -> str:
    match entry:
        case entries.Sit(name=name, never_out=True):
            return f"{name or seat} was never out"
        case entries.Sit(_, stack, name):
            return f"{name or 'a player'} takes {seat}{_with(stack)}"
        case entries.Rename(_, name):
            return f"{seat} is {name or 'unnamed'}"
        case entries.Leave(out=out, cash_out=chips):
            return f"{seat} {'is out' if out else 'leaves'}{_with(chips)}"
        case entries.Away():
            return f"{seat} is away"
        case entries.Back(_, joining):
            return f"{seat} is back" + (", and waits for the big blind" if joining is entries.Joining.WAIT else "")
        case entries.Buy(_, goods, chips):
            return f"{seat}'s {'top-up' if goods is Goods.BUY_IN else goods.value}{_with(chips, 'of')}"
        case entries.HadMore(whose):
            return f"{seat} had more chips, and finishes higher" if whose else "they had the same chips, and tie"
        case entries.Reseat(moves):
            return "seats change: " + ", ".join(f"{old} to {new}" for old, new in moves.items())
        case entries.Recount(_, stack):
            return f"{seat}'s stack is {'unknown' if stack is None else f'counted as {figures(stack)}'}"
        case entries.MoverWasOut(name=name):
            return f"{name or 'a player'} was out, and does not move"
        case entries.HandDone():
            return "the hand is over"
        case entries.Follow(orders):
            return "from the books: " + ", ".join(order.name or "a player" for order in orders)


def _setting(entry: entries.Setting) -> str:
    match entry:
        case entries.SetGame(game):
            return f"next game: {GAMES[game].title if game in GAMES else game}"
        case entries.SetLimit(limit):
            return f"next: {limit.value} limit"
        case entries.SetMix(mix):
            return f"next: {mix.title}" if mix else "the mixed game ends"
        case entries.SetFormat(cash):
            return "cash game" if cash else "tournament"
        case entries.SetStakes(stakes):
            amounts = (f"{name.replace('_', ' ')} {figures(chips)}" for name, chips in asdict(stakes).items() if chips)
            return "next stakes: " + ", ".join(amounts).replace("bb ante", "big blind ante")
        case entries.SetChip(chip):
            return f"the smallest chip is {figures(chip) if chip else 'not set'}"
        case entries.SetHouse():
            return "the house rules are set"
        case entries.SetSeats(count):
            return f"the table has {count} seats"
        case entries.SetRebuys(stack):
            return f"rebuys are open, for {figures(stack)}" if stack else "rebuys are closed"
        case entries.SetStandby(on):
            return "bets are not followed" if on else "bets are followed"
        case entries.Bomb(ante, boards):
            kind = "double-board bomb pot" if boards > 1 else "bomb pot"
            return f"next: a {kind} of {figures(ante)} each" if ante else "no bomb pot"
        case entries.SetButton(seat):
            return f"the button goes to seat {seat}"
        case entries.SetLink(link):
            return f"this is table {link.table}"
        case entries.SetSales(sales):
            return "rebuys are not for sale" if sales.no_rebuy else "rebuys are for sale"
        case entries.SetHandForHand(playing):
            return f"hand for hand, hand {playing.hand}" if playing else "hand for hand is over"
