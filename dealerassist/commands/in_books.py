"""Reading the typed commands for the books and the club."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from dealerassist.club import commands, entries, prizes
from dealerassist.club.books import SOLD
from dealerassist.club.plan import PRESETS, Plan, Preset
from dealerassist.club.structure import Break, Level, Period
from dealerassist.commands.controls import NewEvening
from dealerassist.commands.words import CommandWords
from dealerassist.poker.games import GAMES, Limit
from dealerassist.poker.money import parse_amount
from dealerassist.poker.refusals import Refusal, Unreadable
from dealerassist.table.entries import Command
from dealerassist.table.mixes import MIXES, Variant
from dealerassist.table.report import Goods

Reader = Callable[[CommandWords], Command]
PRESET_WORDS = {preset.lower().split()[0]: preset for preset in PRESETS}
_EFFORTS = {"no-bets": (True, False), "bets": (False, False), "stacks": (False, True)}


def plan_field(name: str, read: Callable[[CommandWords], object]) -> Reader:
    return lambda words: commands.Revise({name: read(words)})


def price(name: str) -> Reader:
    return plan_field("prices", lambda words: words.books.plan.prices.with_price(name, words.amount()))


def prize_rule(name: str, read: Callable[[CommandWords], object]) -> Reader:
    return plan_field("prices", lambda words: replace(words.books.plan.prices, **{name: read(words)}))


def shares(words: CommandWords) -> tuple[float, ...]:
    return () if words.skip("usual") else prizes.parse_shares(" ".join(words.names()))


def effort(words: CommandWords) -> dict[str, Any]:
    return dict(zip(("standby", "track_stacks"), words.choice(_EFFORTS), strict=True))


def game(words: CommandWords) -> dict[str, Any]:
    name = words.choice({name: name for name in (*GAMES, *MIXES)})
    if name in MIXES:
        return {"mix": MIXES[name]}
    limit = words.choice({each.value: each for each in Limit}) if words.left else GAMES[name].usual_limit
    return {"variant": Variant(name, limit), "mix": None}


def levels(words: CommandWords, plan: Plan) -> dict[str, Any]:
    """Each word is a level, as in 100/200/25/20 for its blinds, ante and minutes, or a break's minutes."""
    return plan.restructuring(replace(plan.structure, periods=tuple(map(_period, words.names()))))


def _period(word: str) -> Period:
    match word.split("/"):
        case [minutes] if minutes.isdecimal():
            return Break(int(minutes))
        case [small, big, ante, minutes] if minutes.isdecimal():
            return Level(parse_amount(small), parse_amount(big), parse_amount(ante), int(minutes))
    raise Unreadable(f"{word[:40]!r} is not a level, like 100/200/25/20, or a break's minutes.")


def refund(words: CommandWords) -> Command:
    player = words.entrant()
    goods = words.choice({each.value: each for each in SOLD}) if words.left else None
    bought = [each.id for each in player.purchases if goods in (None, each.goods)]
    if not bought:
        raise Refusal(f"{words.books.name(player.id)} has bought {f'no {goods.value}' if goods else 'nothing'}.")
    return entries.Refund(player.id, bought[-1])


def missed(words: CommandWords) -> Command:
    goods = words.choice({each.value: each for each in Goods})
    if goods is Goods.BUY_IN:
        return commands.Sell(words.account().id, goods, words.amount(), missed=True)
    return commands.Sell(words.player(), goods, missed=True)


def cashed_out(words: CommandWords) -> Command:
    account = words.account()
    if not account.cash_outs:
        raise Refusal(f"{account.name or 'That player'} has not cashed out.")
    return entries.Amend(account.id, next(reversed(account.cash_outs)), words.amount())


def sales_entered_twice(*, both: bool) -> Reader:
    def read(words: CommandWords) -> Command:
        player = words.entrant()
        for repeat in player.repeats:
            if both or not repeat.is_settled:
                return entries.SettleRepeat(player.id, repeat.purchase.id, both)
        raise Refusal(f"Nothing has been entered twice for {words.books.name(player.id)}.")

    return read


def bounty_to(words: CommandWords) -> Command:
    player = words.entrant()
    if not player.busts:
        raise Refusal(f"{words.books.name(player.id)} has not been knocked out.")
    return entries.GiveBounty(player.id, player.busts[-1].stamp, words.players())


def chop(words: CommandWords) -> Command:
    if len(words.left) == 1 and words.skip("off"):
        return entries.AgreeChop({})
    agreed = [(words.player(), words.amount())]
    while words.left:
        agreed.append((words.player(), words.amount()))
    if len(dict(agreed)) < len(agreed):
        raise Refusal("Name each player once.")
    return entries.AgreeChop(dict(agreed))


def hand_for_hand(words: CommandWords) -> Command:
    if words.skip("off"):
        return entries.PlayHandForHand(0)
    if words.books.called:
        raise Refusal("Play is hand for hand already.")
    words.skip("on")
    return commands.NextHand()


def next_hand(words: CommandWords) -> Command:
    if not words.books.called:
        raise Refusal("Play is not hand for hand.")
    return commands.NextHand()


def new_evening(words: CommandWords) -> Command:
    """With `same` or a preset's name, it starts as the set-up page would."""
    anyway = words.flag("anyway")
    if not words.left:
        return NewEvening(anyway=anyway)
    club, preset = words.books.club, words.choice({"same": "", **PRESET_WORDS})
    if (plan := club.plan(preset) if preset else club.last_plan or club.plans.get(Preset.UNPLANNED)) is None:
        raise Refusal("There has been no evening to repeat.")
    return NewEvening(plan, words.seat() if words.left else None, anyway)
