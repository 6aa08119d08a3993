"""Reading the table's typed commands. The state supplies what a line leaves out, such as the stakes that it keeps."""

import re
from collections.abc import Callable

from msgspec.structs import asdict, replace

from dealerassist.announce import log, numbers
from dealerassist.announce.sentences import Sentence, always
from dealerassist.club import commands, summary
from dealerassist.club import entries as booked
from dealerassist.club.members import tidy_name
from dealerassist.club.structure import Level
from dealerassist.commands.controls import Tell
from dealerassist.commands.words import CommandWords
from dealerassist.poker import awards, betting, irregular, limits
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import Chips, figures, parse_amount
from dealerassist.poker.moves import Action, Seat
from dealerassist.poker.refusals import Refusal, Unreadable
from dealerassist.table import entries
from dealerassist.table.entries import Act, Command, Entry
from dealerassist.table.ledger import Ledger
from dealerassist.table.mixes import MIXES, Change
from dealerassist.table.page import Line
from dealerassist.table.report import Goods

ON_OFF = {"on": True, "off": False}
_ORDINALS = {numbers.ordinal(street): numbers.spoken_ordinal(street) for street in range(1, 8)}


def act(words: CommandWords, action: Action) -> Act:
    stands = words.flag("stands")
    if action is Action.CALL and words.left:
        _check_call(words.table.hand_in_progress, words.actor, words.amount())
    if action in (Action.FOLD, Action.CHECK, Action.CALL, Action.BRING_IN):
        return Act(action, words.actor, stands=stands)
    for word in ("to", "for"):
        words.flag(word)
    return Act(action, words.actor, words.amount_if_any(), stands)


def _check_call(hand: Hand | None, seat: Seat | None, said: Chips) -> None:
    """A call needs no amount. One that is given, as the total or as what is added, must be right."""
    hand = betting.skip_to(hand, seat) if hand else None
    options = limits.options(hand) if hand else None
    if hand is None or options is None or options.to_call is None:
        return
    if said not in (options.to_call, options.to_call + hand.players[options.seat].bet):
        raise Refusal(f"It is {figures(options.to_call)} to call, not {figures(said)}.")


def pot(words: CommandWords) -> Act:
    hand = words.table.hand_in_progress
    return Act(Action.RAISE, words.actor, _pot_total(hand and betting.skip_to(hand, words.actor)))


def _pot_total(hand: Hand | None) -> Chips:
    """In no-limit, "pot" commits only to the least bet or raise (TDA 56-D)."""
    options = limits.options(hand) if hand else None
    if hand is None or options is None or options.min_raise_to is None:
        raise Refusal("The pot cannot be bet now.")
    if options.max_raise_to is None and hand.terms.limit is Limit.POT:
        raise Refusal("The pot has not been counted. Enter the amount.")
    return limits.within_stack(hand.players[options.seat], options.max_raise_to or options.min_raise_to)


def early(words: CommandWords, seat: Seat, action: Action | None) -> Entry:
    """With no action it is the pot: the most that it can come to, which is cut down if seats fold before its turn."""
    hand = words.table.hand_in_progress
    if action is None:
        return entries.OutOfTurn(seat, Action.RAISE, _pot_total(hand and irregular.when_reached(hand, seat)))
    return entries.OutOfTurn(seat, action, act(words, action).total)


def count(words: CommandWords) -> Entry:
    stands, seat, total = words.flag("stands"), words.seat(), words.amount()
    totals = {seat: total}
    while words.left and not stands:
        seat = words.seat()
        totals[seat] = words.amount()
    return entries.Counts(totals) if len(totals) > 1 else entries.Count(seat, totals[seat], stands)


def rejoin(words: CommandWords) -> Entry:
    """A street goes by its first word: flop, fifth or 5th, second or 2nd."""
    hand = words.table.hand_in_progress
    if hand is None:
        raise Refusal("No hand is being played.")
    names = [*(street.name for street in hand.game.streets), "showdown"]
    for word in ("on", "the", "street", "and"):
        words.flag(word)
    said = re.split("[-_]?(?:street|draw)$", words.take("a street").lower())[0] or "draw"
    words.flag("draw")
    words.left.insert(0, _ORDINALS.get(said, said))
    street = words.choice({name.split()[0]: number for number, name in enumerate(names) if number})
    seats = words.seats()
    all_in = words.seats() if words.skip("all-in", "allin") or (words.skip("all") and words.skip("in")) else ()
    equal = words.seats_after("equal")
    if equal and not (equal[1:] and set(equal) <= set(all_in)):
        raise Refusal("After equal, name two or more of the seats that are all in.")
    return entries.Rejoin(street, tuple(dict.fromkeys((*seats, *all_in))), all_in, equal)


def bomb(words: CommandWords) -> Entry:
    words.flag("pot")
    boards = 2 if words.flag("double") else 1
    return entries.Bomb(0 if words.flag("off") else words.amount(), boards)


def round_done(words: CommandWords) -> entries.RoundDone:
    """Draws need not be typed, so this closes a round of betting whenever there is one to come."""
    hand = words.table.hand
    skips_draw = hand is not None and hand.phase is Phase.DRAWING and len(hand.bettors) > 1
    return entries.RoundDone(words.seats(), skips_draw)


def chips(words: CommandWords) -> entries.Push:
    said_raise, last = words.flag("raise"), words.flag("last")
    in_front = None
    if len(words.left) > 2 and words.left[-2].lower() == "front":
        in_front, words.left = parse_amount(words.left[-1]), words.left[:-2]
    return entries.Push(words.amounts(), words.actor, in_front, said_raise, last)


def stakes(*names: str) -> Callable[[CommandWords], Entry]:
    def read(words: CommandWords) -> Entry:
        return entries.SetStakes(replace(words.table.stakes, **{name: words.amount() for name in names}))

    return read


def blinds(words: CommandWords) -> Entry:
    words.left = words.rest().replace("/", " ").split()
    small, big = words.amount(), words.amount()
    if not big:
        raise Refusal("The big blind must be more than nothing.")
    return entries.SetStakes(replace(words.table.stakes, small_blind=small, big_blind=big))


def house(words: CommandWords) -> Entry:
    house = words.table.house
    name = words.choice({name.replace("_", "-"): name for name in asdict(house)})
    value = words.choice(ON_OFF) if isinstance(getattr(house, name), bool) else words.number()
    return entries.SetHouse(replace(house, **{name: value}))


def mix(words: CommandWords) -> Entry:
    mix = words.choice({**MIXES, "off": None})
    if mix and words.at_number:
        mix = replace(mix, change=Change.HANDS, hands=words.number())
    elif mix and words.left:
        mix = replace(mix, change=words.choice({"orbit": Change.ORBIT, "level": Change.LEVEL}))
    return entries.SetMix(mix)


def award(words: CommandWords) -> entries.Award:
    stands = words.flag("stands")
    seats, low, later = words.seats(), words.seats_after("low"), []
    while words.skip("then"):
        later.append(awards.Winners(words.seats(), words.seats_after("low")))
    return entries.Award(seats, low, stands, tuple(later))


def all_ins(words: CommandWords) -> Entry:
    bets, marked = {}, {"folded": list[Seat](), "all-in": list[Seat]()}
    while words.left:
        seat = words.seat()
        bets[seat] = words.amount()
        if words.left and not words.at_number:
            words.choice(marked).append(seat)
    return entries.SortAllIns(bets, tuple(marked["folded"]), tuple(marked["all-in"]))


def buy(goods: Goods) -> Callable[[CommandWords], Entry]:
    def read(words: CommandWords) -> Entry:
        seat, table = words.seat(), words.table
        # A cash game's usual buy-in is only a suggestion, unlike an amount fixed by `rebuys`.
        is_fixed = goods is Goods.REBUY and not (table.cash and table.sales.rebuy_stack)
        chips = words.amount_if_any() or (table.rebuy_stack if is_fixed else None)
        if table.cash and not chips:
            verb = "rebuy" if goods is Goods.REBUY else "top-up"
            raise Unreadable(f"How much? Give the amount, as in: {verb} {seat} 100.")
        return entries.Buy(seat, goods, chips)

    return read


def fault(kind: entries.FaultKind) -> Callable[[CommandWords], Entry]:
    return lambda words: entries.Fault(kind, words.seat() if words.left else None)


def void(reason: entries.VoidReason) -> Callable[[CommandWords], Entry]:
    return lambda words: entries.Void(reason, words.flag("stands"))


def wrong_winner(words: CommandWords) -> Entry:
    winners = award(words)
    if not winners.seats:
        raise Unreadable("Name the seats that really won, as in: wrong-winner 3, or wrong-winner 3 pot 2.")
    return entries.WrongWinner(winners, words.number("a pot") if words.skip("pot") else None)


def arrive(words: CommandWords) -> Command:
    seat, stack = words.seat(), words.amount() if words.skip("with") else None
    return commands.Arrive(seat, words.rest(), stack)


def arrived(words: CommandWords) -> Command:
    name = tidy_name(words.rest().strip('"“”'))
    for order in words.state.desk.orders.values():
        if name and order.name.casefold() == name.casefold():
            return commands.Arrived(order.player)
    raise Refusal(f"Nobody called {name[:40]!r} has entered." if name else "Name the player, as in: arrived Jo.")


def cash_game(words: CommandWords) -> Command:
    usual, seats, buy_ins = words.amount_if_any(), words.state.cash_seats, {}
    while words.left:
        seat = words.seat()
        if seat not in seats.values():
            raise Refusal(f"Nobody has seat {seat} in the cash game.")
        buy_ins[next(player for player in seats if seats[player] == seat)] = words.amount()
    return commands.SwitchToCash(usual, buy_ins)


def cash_stakes(words: CommandWords) -> Command:
    plan = words.state.cash_plan
    structure = replace(plan.structure, periods=(Level(words.amount(), words.amount(), words.amount(), 60),))
    return commands.Revise({"structure": structure, "stack": words.amount_if_any() or plan.stack}, cash=True)


def buy_in(words: CommandWords) -> Command:
    seat = words.seat()
    account = words.books.accounts.get(words.table.sitter(seat).player) if words.table.cash else None
    if not (account and account.buy_ins):
        raise Refusal(f"Seat {seat} has not bought into a cash game. Use top-up.")
    return booked.Amend(account.id, next(reversed(account.buy_ins)), words.amount())


def settle(words: CommandWords) -> Command:
    if not words.books.cash_accounts:
        raise Refusal("There has been no cash game.")
    return Tell(tuple(always("{}", line) for line in summary.settlement(words.books)))


def correctable(ledger: Ledger) -> list[Line]:
    """The latest first."""
    return [line for page in ledger.pages for line in page.lines if not line.struck][::-1]


def hold(words: CommandWords) -> Command:
    """This hand in plain words, each line led by its number for `correct`."""
    ledger = words.state.ledger
    backs = {line.record.id: back for back, line in enumerate(correctable(ledger), start=1)}
    told = (f"[{backs.get(each.record_id, '-')}] {each.text} ({each.mark.value})" for each in log.log(ledger.current))
    return Tell(tuple(Sentence(each, "") for each in told))
