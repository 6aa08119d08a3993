"""Amounts, held exactly as whole hundredths so that tournament chips and cents share one arithmetic."""

import re
from decimal import Decimal

from dealerassist.poker.refusals import Unreadable

Chips = int

UNIT: Chips = 100
MOST: Chips = 10**12 * UNIT

_AMOUNT = re.compile(r"[$£€]?((?:[1-9]\d{0,2}(?:,\d{3}){1,6}|\d{1,20})(?:\.\d{1,20})?|\.\d{1,20})([km]?)", re.ASCII)
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}


def to_chips(amount: int | Decimal) -> Chips:
    """Convert an amount as the table says it, so that `to_chips(500)` is a bet of five hundred."""
    hundredths = amount * UNIT
    if not 0 <= hundredths <= MOST:
        raise Unreadable(f"Amounts run from 0 to {figures(MOST)}.")
    if hundredths != int(hundredths):
        raise Unreadable(f"{amount} is finer than 0.01, the smallest amount.")
    return int(hundredths)


def parse_amount(text: str) -> Chips:
    """Read `1200`, `1,200`, `1.2k` or `0.50`."""
    match = _AMOUNT.fullmatch(text.strip().lower())
    if not match:
        raise Unreadable(f"Cannot read {text[:40]!r} as an amount. Write it like 1200, 1,200, 1.2k or 0.50.")
    return to_chips(Decimal(match[1].replace(",", "")) * _SCALES[match[2]])


def figures(amount: Chips) -> str:
    """Write an amount for a caption: `1,200` or `0.50`."""
    whole, hundredths = divmod(abs(amount), UNIT)
    sign = "-" if amount < 0 else ""
    return f"{sign}{whole:,}.{hundredths:02}" if hundredths else f"{sign}{whole:,}"


def digits(amount: Chips) -> str:
    """Write an amount for a program to read: `1200` or `0.50`."""
    return figures(amount).replace(",", "")


def number(amount: Chips | None) -> float | None:
    """An amount for JSON. Within `MOST` a float prints back as the same decimal."""
    return amount and (amount / UNIT if amount % UNIT else amount // UNIT)
