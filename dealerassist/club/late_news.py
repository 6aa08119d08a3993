"""News that comes too late to count by itself: for books that are finished, or from a tablet that has been replaced."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.announce.sentences import listed
from dealerassist.club.books import Books, HeldNews
from dealerassist.poker.money import figures
from dealerassist.table.orders import Link, PlayerId
from dealerassist.table.report import CashedOut, Event, Goods, Joined, Named, Out, Report, Sale


class LateLog(Struct, frozen=True):
    """A tablet's log as it now stands, where the books count an earlier one. It is stored, so names never change."""

    # The journal's id for the evening.
    evening: int
    link: Link
    log: tuple[Event, ...]
    # Differences that the organiser has chosen to leave out.
    ignored: tuple[Event, ...] = ()

    def differences(self, counted: Report) -> list[Event]:
        """What has been added and what has been taken back."""
        old, new = set(counted.log), set(self.log)
        changed = [*(each for each in self.log if each not in old), *(each for each in counted.log if each not in new)]
        return [each for each in changed if each not in self.ignored]

    def accepted(self, counted: Report, player: PlayerId) -> Report:
        return _with(counted, self.log, lambda each: each.player == player)

    def ignoring(self, counted: Report, player: PlayerId) -> "LateLog":
        theirs = (each for each in self.differences(counted) if each.player == player)
        return replace(self, ignored=(*self.ignored, *theirs))


def with_what_always_counts(counted: Report, log: tuple[Event, ...]) -> Report:
    """Names and the cash game change no place or prize."""

    def always_counts(event: Event) -> bool:
        is_buy_in = isinstance(event, Sale) and event.goods is Goods.BUY_IN
        return is_buy_in or (isinstance(event, Joined) and event.cash) or isinstance(event, Named | CashedOut)

    return _with(counted, log, always_counts)


def held(late: LateLog, counted: Report, read: Callable[[Report], Books], when: str) -> Iterator[HeldNews]:
    """One for each player whose news would change the books. `read` gives them with this as the tablet's report."""
    changed = late.differences(counted)
    for player in dict.fromkeys(each.player for each in changed):
        before, after = read(counted), read(late.accepted(counted, player))
        if _results(before) != _results(after):
            books = after if after.ids.get(player) in after.standings else before
            name = books.name(books.ids.get(player, player))
            theirs = (each for each in changed if each.player == player and isinstance(each, Sale | Out))
            what, table = [_what(each, each in late.log) for each in theirs], late.link.table
            source = f"Table {table}" if before.finished else f"A tablet that no longer has table {table}"
            text = f"{source} has reported {listed(what) or 'a change'} for {name}{when}. It is not counted yet."
            text += _consequence(before, after) if before.finished else ""
            yield HeldNews(name, text, late.evening, late.link.tablet, player)


def _consequence(before: Books, after: Books) -> str:
    """The prizes have been handed out by now."""
    if before.winner and after.left > 1:
        return f" Counting it leaves {listed([after.name(each.id) for each in after.still_in[:9]])} still in."
    was = {who: each.prize for who, each in before.standings.items()}
    changed = [
        f"{each.name} {figures(each.prize)} (was {figures(was.get(who, 0))})"
        for who, each in after.standings.items()
        if each.prize != was.get(who, 0)
    ]
    return f" Counting it pays {listed(changed[:9])}." if changed else ""


def _with(counted: Report, log: tuple[Event, ...], is_taken: Callable[[Event], bool]) -> Report:
    return replace(counted, log=(*(each for each in counted.log if not is_taken(each)), *filter(is_taken, log)))


def _results(books: Books) -> object:
    return {who: (each.place, each.paid, each.prize, each.bounty) for who, each in books.standings.items()}


def _what(event: Sale | Out, is_added: bool) -> str:
    noun = event.goods.value if isinstance(event, Sale) else "out"
    return f"{'a' if noun == 'rebuy' else 'an'} {noun}{'' if is_added else ' taken back'}"
