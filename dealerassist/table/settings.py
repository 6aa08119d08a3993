"""Changing the game, the stakes and the house rules for the hands to come."""

from msgspec.structs import asdict, replace

from dealerassist.poker.games import GAMES
from dealerassist.poker.moves import SEATS
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import BombPot
from dealerassist.table import entries, hands
from dealerassist.table.mixes import Mix, Variant
from dealerassist.table.orders import Sales
from dealerassist.table.report import Goods, Joined, Out, Sale
from dealerassist.table.seating import check_seat
from dealerassist.table.state import Table


def apply(table: Table, entry: entries.Setting) -> Table:
    match entry:
        case entries.SetGame(game, limit):
            _check_game(game)
            mix = table.mix if table.mix and table.mix.dealers_choice else None
            return replace(table, variant=Variant(game, limit or table.variant.limit), mix=mix, hands_of_variant=0)
        case entries.SetLimit(limit):
            return replace(table, variant=Variant(table.variant.game, limit))
        case entries.SetMix(mix):
            return _set_mix(table, mix) if mix else replace(table, mix=None)
        case entries.SetFormat(cash):
            return table if cash == table.cash else _set_format(table, cash)
        case entries.SetStakes():
            return _set_stakes(table, entry)
        case entries.SetChip(chip):
            if chip is not None and chip <= 0:
                raise Refusal("The smallest chip must be worth something.")
            return replace(table, chip=chip)
        case entries.SetHouse(house):
            if house.raise_cap < 1:
                raise Refusal("The cap must allow at least one raise.")
            return replace(table, house=house)
        case entries.SetSeats(count):
            if not max([2, *table.seats]) <= count <= len(SEATS):
                raise Refusal(f"This table needs from {max([2, *table.seats])} to {len(SEATS)} seats.")
            return replace(table, size=count)
        case entries.SetRebuys(stack):
            return replace(table, rebuy_stack=stack)
        case entries.SetStandby(on):
            return replace(table, standby=on)
        case entries.SetButton(seat):
            check_seat(seat)
            return replace(table, next_button=seat, size=max(table.size, seat))
        case entries.Bomb(ante, boards):
            if ante < 0 or boards not in (1, 2):
                raise Refusal("A bomb pot has an ante, and one board or two.")
            return replace(table, bomb=BombPot(ante, boards) if ante else None)
        case entries.SetLink(link):
            return replace(table, link=link)
        case entries.SetSales(sales):
            # Where the books name no stack, the dealer's own stands.
            stack = sales.rebuy_stack or (None if sales.no_rebuy or table.sales.rebuy_stack else table.rebuy_stack)
            return replace(table, sales=sales, rebuy_stack=stack)
        case entries.SetHandForHand(hand_for_hand):
            return replace(table, hand_for_hand=hand_for_hand)


def _check_game(game: str) -> None:
    if game not in GAMES:
        raise Refusal(f"There is no game called {game[:40]!r}. The games are {', '.join(GAMES)}.")


def _set_mix(table: Table, mix: Mix) -> Table:
    for variant in mix.variants:
        _check_game(variant.game)
    if not mix.variants or len(set(mix.variants)) < len(mix.variants) or mix.hands < 1:
        raise Refusal("A mix lists each of its games once, and plays at least one hand of each.")
    return replace(table, mix=mix, variant=table.variant if mix.dealers_choice else mix.variants[0], hands_of_variant=0)


def _set_stakes(table: Table, entry: entries.SetStakes) -> Table:
    stakes, last = entry.stakes, table.last_deal
    if any(amount is not None and amount < 0 for amount in asdict(stakes).values()):
        raise Refusal("Stakes cannot be negative.")
    if stakes.small_blind > stakes.big_blind:
        raise Refusal("The small blind cannot be more than the big blind.")
    if stakes.big_bet and stakes.big_bet < (stakes.small_bet or 0):
        raise Refusal("The small bet cannot be more than the big bet.")
    if last and last.again and entry.level is None:
        # The dealer, unlike the clock, may change the stakes of a redeal.
        last = replace(last, stakes=stakes)
    # The dealer's stakes stand until the clock reaches another level.
    overruled = (table.overruled or table.stakes) if table.level and entry.level is None else None
    return replace(table, stakes=stakes, level=entry.level or table.level, overruled=overruled, last_deal=last)


def _set_format(table: Table, cash: bool) -> Table:
    """The players keep their seats and stacks. Before any hand or out, the other game never began."""
    table = hands.finish(table)
    is_fresh = not (table.hand_number or any(isinstance(each, Out) for each in table.log))
    changed = replace(table, cash=cash, rebuy_stack=None, level=None, overruled=None, sales=Sales())
    changed = replace(changed, hand_for_hand=None, log=() if is_fresh else table.log)
    for seat, sitter in table.seats.items():
        changed = changed.logged(Joined(sitter.player, table.now, seat, sitter.name, cash))
        if not cash:
            changed = changed.logged(Sale(sitter.player, table.now, Goods.ENTRY))
        elif is_fresh and sitter.stack:
            changed = changed.logged(Sale(sitter.player, table.now, Goods.BUY_IN, sitter.stack))
        changed = changed.with_sitter(seat, replace(sitter, owes_small=False, owes_big=False, may_be_out=None))
    return changed
