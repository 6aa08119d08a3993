"""The prize pool, what each place is paid, and deals between the last players."""

import re
from collections.abc import Sequence
from fractions import Fraction

from dealerassist.club.plan import Prices
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.refusals import Unreadable

# The least number of entries for each split, largest field first.
_SHARES = (
    (61, (28, 18, 13, 10, 8, 7, 6, 5, 5)),
    (41, (33, 21, 14, 11, 8, 7, 6)),
    (28, (38, 24, 16, 12, 10)),
    (18, (45, 27, 17, 11)),
    (8, (50, 30, 20)),
    (5, (65, 35)),
    (0, (100,)),
)
SPLITS = tuple(shares for _, shares in reversed(_SHARES))


def parse_shares(typed: str) -> tuple[float, ...]:
    """Read percentages such as `50 30 20` or `50%, 37.5%, 12.5%`."""
    words = re.sub(r"[%,;/-]", " ", typed).split()
    if not all(re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{1,2})?", word) for word in words):
        raise Unreadable("Write percentages from first place down, like 50 30 20.")
    shares = tuple(sorted(map(float, words), reverse=True))
    if shares and round(sum(shares), 2) != 100:
        raise Unreadable(f"Those shares come to {sum(shares):g}%, not 100%.")
    return shares


def usual_shares(entries: int) -> tuple[int, ...]:
    return next(shares for least, shares in _SHARES if entries >= least)


def payouts(pool: Chips, prices: Prices, entries: int) -> tuple[Chips, ...]:
    """From first place down. They always add up to the pool, and never pay more places than there are entries."""
    shares = (prices.shares or usual_shares(entries))[: max(entries, 1)]
    return divide(pool, [round(share * 100) for share in shares], prices.smallest_note)


def limit_warning(prizes: Chips, prices: Prices) -> str:
    """`prizes` includes the bounties, since they are won too."""
    if prices.prize_limit is None or prizes <= prices.prize_limit:
        return ""
    return f"The prizes come to {figures(prizes)}, which is over the limit of {figures(prices.prize_limit)}."


def divide(amount: Chips, weights: Sequence[int | Fraction], note: Chips) -> tuple[Chips, ...]:
    """Share out in whole notes, the spare ones to whoever rounding cost most. Coins go to the largest share."""
    notes, coins = divmod(amount, note)
    exact = [Fraction(notes * weight) / (sum(weights) or 1) for weight in weights]
    whole = [int(share) for share in exact]
    for index in sorted(range(len(exact)), key=lambda index: whole[index] - exact[index])[: notes - sum(whole)]:
        whole[index] += 1
    largest = exact.index(max(exact))
    return tuple(share * note + coins * (index == largest) for index, share in enumerate(whole))


def chop_evenly(prizes: Sequence[Chips], stacks: Sequence[Chips], note: Chips) -> tuple[Chips, ...]:
    return divide(sum(prizes[: len(stacks)]), [1] * len(stacks), note)


def chop_by_chips(prizes: Sequence[Chips], stacks: Sequence[Chips], note: Chips) -> tuple[Chips, ...]:
    """Each takes the lowest prize still to be paid, and the rest goes in proportion to the stacks."""
    left = prizes[: len(stacks)]
    assured = left[-1] if len(left) == len(stacks) else 0
    rest = Fraction(sum(left) - assured * len(stacks), sum(stacks))
    return divide(sum(left), [assured + rest * stack for stack in stacks], note)


def chop_by_icm(prizes: Sequence[Chips], stacks: Sequence[Chips], note: Chips) -> tuple[Chips, ...]:
    """The Independent Chip Model: each place in turn is won in proportion to the stacks not yet placed."""
    left = prizes[: len(stacks)]
    equity = [0.0] * len(stacks)
    chances = {frozenset(range(len(stacks))): 1.0}
    for prize in left:
        following: dict[frozenset[int], float] = {}
        for unplaced, chance in chances.items():
            total = sum(stacks[player] for player in unplaced)
            for player in unplaced:
                wins = chance * stacks[player] / total
                equity[player] += wins * prize
                following[unplaced - {player}] = following.get(unplaced - {player}, 0) + wins
        chances = following
    return divide(sum(left), [Fraction(share) or 1 for share in equity], note)
