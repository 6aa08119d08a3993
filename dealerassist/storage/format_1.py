"""Turning what release 1.0 stored into format 2, as JSON, from where `format_2` takes it on."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

import msgspec
from msgspec.structs import replace

from dealerassist.poker.refusals import Refusal
from dealerassist.table import amendments, entries, rules
from dealerassist.table.orders import Order
from dealerassist.table.page import HandPage, Record
from dealerassist.table.report import CashedOut, Event, Goods, Joined, Left, Out, Sale
from dealerassist.table.state import Guest

Json = dict[str, Any]

# Stamps for what the old accounts counted. They come before every record, whose ids start at 1.
_FIRST, _LAST = -(10**9), -1
# What an entry always meant. Format 2 stored `revives` and `presumed` too, for the pages that it carried on.
_IMPLIED = {
    "Sit": {"new": True},
    "Leave": {"moved": True},
    "Buy": {"revives": True},
    "Count": {"stands": True},
    "Award": {"presumed": True},
    "Muck": {"presumed": True},
    "Kill": {"presumed": True},
}


def books(night: Json, last_id: int) -> Json:
    """What the organiser kept beside a table's entries. Its account numbers are now the players' ids."""
    elsewhere = night.get("elsewhere", {})
    others = {name: elsewhere.get(name, 0) for name in ("entries", "rebuys", "add_ons")}
    others["still_in"] = sum(elsewhere.get("tables", ()))
    others["last_standing"] = list(map(str, night.get("last_standing", ())))
    made = [{"type": "SetPlan", "plan": night[game]} for game in ("tournament", "cash_game") if night.get(game)]
    made += [{"type": "Unlisted", **others}, {"type": "AgreeChop", "prizes": night.get("chop", {})}]
    return {"records": [{"stamp": last_id, "entries": made, "fixed": True}], "packed_up": night.get("packed_up", False)}


def page(body: Json) -> Json:
    """A table kept an account for each player, where it now has a log."""
    opening = body["opening"]
    accounts = opening.pop("accounts", [])
    for sitter in opening.get("seats", {}).values():
        sitter["player"] = str(sitter.pop("account"))
    # Those who were seated when the table turned to cash only seemed to leave the tournament.
    cash_players = {each.get("name") or each["seat"] for each in accounts if each.get("cash")}
    for account in accounts:
        if not account.get("cash") and (account.get("name") or account["seat"]) in cash_players:
            account["left"] = False
    log = sorted((event for each in enumerate(accounts) for event in _events(*each)), key=lambda event: event.stamp)
    guests = {
        str(number): Guest(Order(str(number)), seat=each["seat"], name=each.get("name", ""))
        for number, each in enumerate(accounts)
    }
    opening |= msgspec.to_builtins({"log": log, "guests": guests})
    for record in (*body.get("records", ()), *body.get("undone", ())):
        entry = record["entry"].get("entry") or record["entry"]
        entry |= _IMPLIED.get(entry["type"], {})
    return body | {"format": 1}


def with_add_on_that_revives(page: HandPage, record: Record) -> HandPage:
    """It sold an add-on to a seat with no chips, and the money for it was taken."""
    buy, table = record.entry, page.table
    busted = [seat for seat in table.seats if table.stack(seat) == 0]
    if isinstance(buy, entries.Buy) and buy.goods is Goods.ADD_ON and buy.seat in busted:
        made = entries.Recount(buy.seat, None), buy, entries.Recount(buy.seat, buy.chips)
        return reduce(amendments.kept, (replace(record, entry=each) for each in made), page)
    return amendments.kept(page, record)


def with_pot_presumed(page: HandPage, record: Record) -> HandPage:
    """What it paid stays paid. It checked no winner against a side pot, made one pot of all the chips in a hand with
    an uncounted all-in, and put out whoever lost that.
    """
    correction = record.entry if isinstance(record.entry, entries.Correct) else None
    entry = correction.entry if correction else record.entry
    if not isinstance(entry, entries.Award | entries.Muck):
        return _with_losers_out(amendments.kept(page, record), record)
    stands = replace(entry, stands=True)
    try:
        page = amendments.extended(page, record)
    except Refusal:
        page = amendments.kept(page, replace(record, entry=replace(correction, entry=stands) if correction else stands))
    while isinstance(entry, entries.Award) and entry.seats and (hand := page.table.hand_in_progress) and hand.uncounted:
        if not rules.allows(page.table, stands):
            break
        page = amendments.extended(page, replace(record, entry=stands))
    return _with_losers_out(page, record)


def _with_losers_out(page: HandPage, record: Record) -> HandPage:
    if (hand := page.table.hand) is None:
        return page
    for seat in hand.may_be_out:
        if hand.players[seat].all_in and (hand.bettors or seat not in hand.uncounted) and page.table.doubt(seat):
            page = amendments.kept(page, replace(record, entry=entries.Recount(seat, 0)))
    return page


def _events(number: int, account: Json) -> Iterator[Event]:
    player, is_cash = str(number), account.get("cash", False)
    yield Joined(player, _FIRST, account["seat"], account.get("name", ""), is_cash)
    if is_cash:
        yield Sale(player, _FIRST, Goods.BUY_IN, account.get("bought", 0))
        if account.get("left") or "cashed_out" in account:
            yield CashedOut(player, _FIRST + 1, account.get("cashed_out"))
        if not account.get("left"):
            yield Joined(player, _LAST, account["seat"], account.get("name", ""), is_cash)
        return
    busts = account.get("busts", [])
    re_entries = len(busts) - account.get("out", False)
    is_moved_here = account.get("entries", 0) <= re_entries
    bought = [Goods.ENTRY] * (not is_moved_here)
    bought += [Goods.REBUY] * account.get("rebuys", 0) + [Goods.ADD_ON] * account.get("add_ons", 0)
    yield from (Sale(player, _FIRST + place, goods) for place, goods in enumerate(bought))
    for place, bust in enumerate(busts):
        stamp = _FIRST // 2 + 2 * bust["hand_number"]
        yield Out(player, stamp, tuple(map(str, bust.get("by", ()))), bust.get("stack", 0))
        if place < re_entries:
            yield Joined(player, stamp + 1, account["seat"], account.get("name", ""))
            yield Sale(player, stamp + 1, Goods.ENTRY)
    if account.get("left") and not account.get("out"):
        yield Left(player, _LAST, moved=True)
