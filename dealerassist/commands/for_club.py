"""The club's commands: how they are typed, and the entries that they come to. They work on finished books too."""

from collections.abc import Sequence

from msgspec.structs import replace

from dealerassist.club import checks, commands, entries, points, results
from dealerassist.club.entries import DeskEntry
from dealerassist.club.members import checked_name
from dealerassist.club.results import Night
from dealerassist.commands.state import State
from dealerassist.commands.words import CommandWords
from dealerassist.poker.money import UNIT, parse_amount
from dealerassist.poker.refusals import Refusal
from dealerassist.table.entries import Command
from dealerassist.table.report import Named


def member(words: CommandWords) -> str:
    name = words.name()
    if known := words.books.club.member(checked_name(name)):
        return known.name
    raise Refusal(f"No member is called {name[:40]!r}. A name with spaces goes in double quotes.")


def whole_name(words: CommandWords) -> str:
    return checked_name(" ".join(words.names()))


def rename(words: CommandWords) -> Command:
    """A player with no name, or one who turns out to be another member, is renamed in this evening alone."""
    old, new, books = words.name(), checked_name(words.name("the new name")), words.books
    player, is_another = books.named(old), books.club.member(new) and new.casefold() != old.casefold()
    if player and (is_another or books.name(player.id) != player.name):
        return commands.RenamePlayer(player.id, new)
    return commands.ChangeMember(player.name if player else old, new)


def rule(words: CommandWords) -> Command:
    is_quoted, text = words.left[:1] and words.left[0][0] in '"“', " ".join(words.names())
    # A number in quotes is a formula, which gives that many to everyone.
    return entries.SetPoints(points.parse_rule(f"({text})" if is_quoted and text.isdecimal() else text))


def season_pot(typed: str) -> Command:
    if (percent := parse_amount(typed.removesuffix("%")) / UNIT) > 100:
        raise Refusal("The season's share runs from 0 to 100 per cent.")
    return entries.SetSeasonPot(percent)


def change_member(change: commands.ChangeMember, state: State) -> list[DeskEntry]:
    books, league = state.books, state.league(False)
    old, other = books.club.member(change.name), books.club.member(change.new)
    if old is None or (change.is_merge and other is None):
        raise Refusal(f"No member is called {(change.new if old else change.name)[:40]!r}.")
    if change.is_merge and other is old:
        raise Refusal("Name two members.")
    if other and other is not old and not change.is_merge:
        raise Refusal(f"{other.name} is a member already. Merge the two if they are one person.")
    new = other.name if other and other is not old else change.new and checked_name(change.new)
    # An earlier evening is renamed by the club, and not in its own books.
    people = () if books.is_being_mended else (*books.standings, *books.accounts)
    tonight = [who for who in dict.fromkeys(people) if books.name(who).casefold() == old.name.casefold()]
    if change.is_merge and other:
        night, plays_both = league.met(old.name, new), books.named(old.name) and books.named(new)
        if night or plays_both:
            when = f"on {night.label}" if night and night.label else "in one tournament" if night else "tonight"
            raise Refusal(f"{old.name} and {new} both played {when}, so they are two people.")
    if tonight and not new:
        raise Refusal(f"{old.name} has played tonight. Forget them once a new evening has begun.")
    return [entries.RenameMember(old.name, new, change.is_merge), *(Named(who, 0, new) for who in tonight)]


def as_known(nights: Sequence[Night], state: State) -> list[Night]:
    """A sheet's nights under the members' present names, without any that the app itself ran."""
    club, league = state.books.club, state.league(False)
    names = {key: name for key, name in club.names_since(0).items() if key not in club.members}
    names |= {key: each.name for key, each in club.members.items()}
    usual = (state.books.tournament or club.last_plan or state.books.plan).prices.buy_in or None
    known = [results.with_names(night, names) for night in nights]
    known = [
        replace(night, finishes=tuple(replace(each, buy_in=each.buy_in or usual) for each in night.finishes))
        for night in known
    ]
    ran = results.recognised(league.played, known)
    return [night for index, night in enumerate(known) if index not in ran]


def add_results(nights: Sequence[Night], state: State) -> list[DeskEntry]:
    entry = entries.SetSheetNights(results.merged(state.books.listed.season.sheet_nights, as_known(nights, state)))
    checks.check(state.books, entry, 0)
    return [entry]
