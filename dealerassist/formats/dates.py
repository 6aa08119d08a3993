"""Dates as clubs write them. Whether 03/11 is in March or November is decided by all of a sheet's dates together."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_DAY, _YEAR = r"(?<!\d)(\d\d?)(?:st|nd|rd|th)?(?!\d)", r"(?:[-/, ]+(\d{4}|\d\d)(?![\d:]))?"
_YEAR_FIRST = re.compile(r"(?<!\d)((?:19|20)\d\d)([-/._]?)(\d\d?)\2(\d\d?)(?!\d)")
_FIGURES = re.compile(r"(?<![\d.])(\d\d?)([-/.])(\d\d?)(?:\2(\d{4}|\d\d))?(?!\d)")
_DAY_FIRST = re.compile(rf"{_DAY}(?: of)?[-/. ]*{MONTH}{_YEAR}")
_MONTH_FIRST = re.compile(rf"\b{MONTH}[-/ ]*{_DAY}{_YEAR}")


def date_in(text: str) -> date | None:
    """Only for telling dates apart: the day is taken to come first, and a missing year is made up."""
    return next(iter(_readings(text, 2000)), None)


def read_dates(labels: Sequence[str]) -> tuple[list[date | None], list[str]]:
    """The date in each label, if it has one with a year, and a note if the order of day and month is a guess."""
    readings = [_readings(label) for label in labels]
    orders = [[each[pick] if each else None for each in readings] for pick in (0, -1)]
    # A date that can be read only one way shows how the others are meant.
    shown = {_is_month_first(label) for label, each in zip(labels, readings, strict=True) if len(each) == 1} - {None}
    if len(shown) == 1 or orders[0] == orders[1]:
        return orders[True in shown], []
    days = min(orders, key=_wandering)
    label, day = next((label, day) for label, day, each in zip(labels, days, readings, strict=True) if day and each[1:])
    return days, [f'"{label[:40]}" is taken as {day.day} {day:%B %Y}, and the other dates likewise.']


def _readings(text: str, usual_year: int | None = None) -> list[date]:
    """With the day before the month first."""
    text, parts = text.lower(), []
    if (found := _YEAR_FIRST.search(text)) and (found[2] or len(found[0]) == 8):
        parts = [(found[1], int(found[3]), int(found[4]))]
    elif found := _DAY_FIRST.search(text):
        parts = [(found[3], _MONTHS.index(found[2]) + 1, int(found[1]))]
    elif found := _MONTH_FIRST.search(text):
        parts = [(found[3], _MONTHS.index(found[1]) + 1, int(found[2]))]
    elif found := _FIGURES.search(text):
        parts = [(found[4], int(found[3]), int(found[1])), (found[4], int(found[1]), int(found[3]))]
    days = []
    for written, month, day in parts:
        year = int(written) + 2000 * (len(written) == 2) if written else usual_year
        with suppress(ValueError):
            days += [date(year, month, day)] if year else []
    return list(dict.fromkeys(days))


def _is_month_first(label: str) -> bool | None:
    found = None if _YEAR_FIRST.search(label) else _FIGURES.search(label)
    return int(found[3]) > 12 if found and max(int(found[1]), int(found[3])) > 12 else None


def _wandering(days: Sequence[date | None]) -> tuple[int, int]:
    """A club plays on one day of the week, and its nights follow closely on each other."""
    known = [day for day in days if day]
    return len({day.weekday() for day in known}), sum(abs(b - a).days for a, b in pairwise(known))
