"""Reading what release 2.0 stored. Old rows are brought up to date as they are read, and never rewritten for it.

It kept the table's entries and the books' apart. The evening that was open gets its steps when it is first resumed.
"""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, pairwise
from pathlib import Path
from typing import get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dealerassist.announce import corrections
from dealerassist.announce.log import Mark, Outcome
from dealerassist.announce.sentences import aloud
from dealerassist.club import entries as booked
from dealerassist.club.clock import Clock
from dealerassist.club.entries import Chair, DeskEntry, Step
from dealerassist.club.members import Club
from dealerassist.club.plan import UNPLANNED, Plan
from dealerassist.club.structure import Structure
from dealerassist.storage import format_1
from dealerassist.storage.folders import SETTINGS
from dealerassist.storage.format_1 import Json
from dealerassist.storage.settings_file import SettingsFile
from dealerassist.table import amendments, entries
from dealerassist.table.entries import Origin
from dealerassist.table.orders import HandForHand, Stamp
from dealerassist.table.page import HandPage, Record
from dealerassist.table.replay import FOLLOWS_A_CONFLICT
from dealerassist.table.report import Goods, Named, Out, Sale
from dealerassist.table.state import Table

# Seconds since 1970. A smaller stamp is a record's id, from before the desk had a room.
_LONG_AGO = 10**7
_UNCHANGED = {kind.__name__: kind for kind in get_args(DeskEntry)}
_ENDS_AN_OPEN_HAND = "It would now end a hand that was still being played."
_DEALT = re.compile(r"(?:^|, | and )(\d+)(?: \((.*?)\))?(?=, \d| and \d|\.$|\. Seat)")
_MOVE = re.compile(r"Seat (\d+) (folds|checks|calls|bets|raises|completes|brings|is all in)")


class _Settings(Struct, frozen=True):
    """What settings.json held that is now read from the history."""

    format: int = 1
    last_plan: Plan | None = None
    plans: dict[str, Plan] = {}
    # Each regular, and how to say their name.
    names: dict[str, str] = {}
    members: tuple[str, ...] = ()


def club(folder: Path | None) -> Club:
    old = SettingsFile(_Settings, folder, SETTINGS, "settings", reading_only=True).value
    known = Club(plans=old.plans, last_plan=old.last_plan)
    for name, sounds_like in old.names.items():
        known = known.with_member(name, sounds_like=sounds_like)
    return known.with_names(old.members)


# The table's pages.


def page(page_id: int, body: Json, *, was_open: bool) -> HandPage:
    """If a hand that `was_open` no longer plays as it did, it stops at the first entry that differs."""
    body = body if "format" in body else format_1.page(body)
    start = HandPage(page_id, msgspec.convert(body["opening"], Table, str_keys=True))
    start = replace(start, undone=tuple(map(record, body.get("undone", ()))))
    played = reduce(_with_record, body.get("records", ()), start)
    has_changed = any(each.problem for each in played.records) or not played.table.hand_in_progress
    if not (was_open and played.table.hand and has_changed):
        return played
    played, why = start, ""
    for stored in body["records"]:
        later, entry = _with_record(played, stored), record(stored).entry
        if why and isinstance(entry, entries.Play | entries.Amendment):
            later = amendments.kept(played, replace(record(stored), problem=FOLLOWS_A_CONFLICT))
        elif later.table.hand and later.table.hand.over:
            later = amendments.kept(played, replace(record(stored), problem=_ENDS_AN_OPEN_HAND))
        played, why = later, why or later.records[-1].problem
    return played


def record(stored: Json) -> Record:
    entry = _fact_in(stored)
    if "purchase" in entry:
        entry["goods"] = entry["purchase"].replace("top-up", Goods.BUY_IN.value)
    return msgspec.convert(stored, Record, str_keys=True)


def _fact_in(stored: Json) -> Json:
    fact: Json = stored["entry"].get("entry") or stored["entry"]
    return fact


def _with_record(page: HandPage, stored: Json) -> HandPage:
    made, fact = record(stored), _fact_in(stored)
    if isinstance(made.entry, entries.DealIn) and made.entry.seat not in page.table.seats:
        # Dealing in an empty seat sold it an entry.
        page = amendments.kept(page, replace(made, entry=entries.Sit(made.entry.seat)))
    if fact.get("presumed"):
        return format_1.with_pot_presumed(page, made)
    return format_1.with_add_on_that_revives(page, made) if fact.get("revives") else amendments.kept(page, made)


# The steps.


def steps(books: Json, pages: Sequence[tuple[int, Json]] = ()) -> list[Step]:
    """The books' records in one history with those of these pages, each given with its id."""
    at_desk = list(_desk_steps(books))
    at_table = (step for place in range(len(pages)) for step in _table_steps(pages, place))
    # Undo left the books' fixed records standing, whenever they were made, so they come first.
    told = [step for step in at_desk if step.fixed]
    told += sorted((*(step for step in at_desk if not step.fixed), *at_table), key=lambda step: step.stamp)
    if books.get("packed_up") and told:
        # With no time to it, the evening is not taken to be under way.
        told.append(Step(max(step.stamp for step in told) + 1, words=aloud("the end of the evening")))
    return told


def started(books: Json) -> int | None:
    """When a room's desk was first used. Its only page was dated by its last entry."""
    stamps = (each["stamp"] // 1000 for each in books.get("records", ()) if not each.get("fixed"))
    return next((at for at in stamps if at > _LONG_AGO), None) if books.get("room") else None


def _table_steps(pages: Sequence[tuple[int, Json]], place: int) -> Iterator[Step]:
    """A step that the books made, or that a deal began on the page before, comes out as two."""
    stored = pages[place][1].get("records", ())
    next_page = pages[place + 1][0] if pages[place + 1 :] else None
    starts = [number for number, each in enumerate(stored) if not (number and each.get("joined"))]
    for start, end in pairwise((*starts, len(stored))):
        runs = groupby(stored[start:end], key=_is_from_books)
        for is_from_books, run in runs:
            records = [record(each) for each in run]
            first = records[0]
            words = None if is_from_books else corrections.step_words(None, records)
            # A correction to the hand before rewrote the next page's opening, so it cannot be taken back.
            is_fixed = next_page is not None and first.id > next_page
            yield Step(first.stamp or first.id, first.at, words, tuple(each.id for each in records), fixed=is_fixed)


def _is_from_books(stored: Json) -> bool:
    is_sensed = stored.get("origin") == Origin.SENSED.value
    return is_sensed and isinstance(record(stored).entry, entries.Setting | entries.Follow)


def _desk_steps(books: Json) -> Iterator[Step]:
    structure = UNPLANNED.structure
    for stored in books.get("records", ()):
        made: list[DeskEntry] = []
        for entry in stored["entries"]:
            made += _desk_entries(entry, stored["stamp"], structure)
            if made and isinstance(made[-1], booked.SetPlan) and not made[-1].plan.cash:
                structure = made[-1].plan.structure
        words = None if stored.get("joined") or stored.get("fixed") else aloud("an entry in the books")
        yield Step(stored["stamp"], words=words, entries=tuple(made), fixed=stored.get("fixed", False))


def _desk_entries(old: Json, stamp: Stamp, structure: Structure) -> Iterator[DeskEntry]:
    player = old.get("player", "")
    match old["type"]:
        case "Sell":
            yield from [Named(player, stamp, old["name"])] if old.get("name") else ()
            yield Sale(player, stamp, Goods(old["goods"]), old.get("amount", 0), old.get("missed", False))
        case "KnockOut":
            hand = msgspec.convert(old.get("hand_for_hand"), HandForHand | None)
            yield Out(player, stamp, tuple(old.get("by", ())), 0, hand, old.get("heard", 0))
        case "Respell":
            yield Named(player, stamp, old["name"])
        case "SetMembers":
            yield booked.AddMembers(tuple(old["names"]))
        case "SetLevel":
            to = Clock(structure).from_level(old["level"])
            yield booked.MoveClock(to.position - Clock(structure, old["index"], old["elapsed"]).position, to.index)
        case "Unlisted":
            yield _by_fields(booked.OtherTables, old)
            yield from map(booked.Reinstate, old.get("last_standing", ()))
        case _:
            yield _by_fields(_UNCHANGED[old["type"]], old)
    if old.get("chair"):
        yield booked.SeatPlayers({player: Chair(*old["chair"])})


def _by_fields(kind: type[DeskEntry], old: Json) -> DeskEntry:
    values = (old.get(each.name, each.default) for each in msgspec.structs.fields(kind))
    return msgspec.convert([kind.__name__, *values], kind, str_keys=True)


def with_players(told: Outcome) -> Outcome:
    """Both releases stored who played only in the words."""
    lines = [line.text for line in told.lines if line.mark not in (Mark.WITHDRAWN, Mark.CONFLICT)]
    dealt = next((text.partition(" Dealt to seats ")[2] for text in lines if " Dealt to seats " in text), "")
    names = {int(seat): name for seat, name in _DEALT.findall(dealt)}
    first = {int(move[1]): move[2] for text in reversed(lines) if (move := _MOVE.match(text))}
    return replace(told, names=names, folded=tuple(seat for seat in names if first.get(seat) == "folds"))
