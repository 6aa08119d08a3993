"""The club's members, and one member's page."""

from collections.abc import Sequence
from functools import partial

from dealerassist.announce.names import short_name
from dealerassist.announce.numbers import ordinal, plural
from dealerassist.club import entries, points
from dealerassist.club.commands import ChangeMember
from dealerassist.club.members import Member, checked_name
from dealerassist.club.results import Finisher
from dealerassist.club.season import Score
from dealerassist.poker.money import Chips, figures
from dealerassist.view.choosing import LOAD_THE_LIST, ask_name, finding
from dealerassist.view.forms import Form, Group, Listing, Menu, Offers, Switch, Tone, Words, confirm, remark, row
from dealerassist.view.offers import AskText, Destination, Effect, Go, Kind, Offer, Scene

_MOST_TO_MERGE = 24


def members_form(wanted: str, scene: Scene) -> Form:
    club, scores = scene.books.club, scene.league(True).scores
    rows = [
        Offer(key, each.name, partial(member_form, each.name, -1), nights(len(scores.get(key, ()))), value=_marks(each))
        for key, each in sorted(club.members.items(), key=lambda each: (each[1].is_retired, each[0]))
        if wanted.casefold() in key
    ]

    def adding(name: str) -> Effect:
        return partial(member_form, name, -1) if club.member(name) else entries.AddMembers((name,))

    add = Offer("add-member", "Add a member", ask_name("A new member", adding), kind=Kind.PRIMARY)
    naming = AskText("The club's name", lambda typed: entries.NameClub(checked_name(typed)), club.name)
    side = [
        Words(f"{plural(len(club.members), 'member')}.", Tone.OUTCOME),
        row(add, finding(wanted, members_form)),
        LOAD_THE_LIST,
        row(Offer("club", "The club's name", naming, club.name or "It goes on what you share")),
        remark("Anyone who plays under a name becomes a member. Tap one for their nights, or to rename or merge them."),
    ]
    return Form("members", "Members", [Listing(rows, of_people=True)], side, has_undo=True)


def member_form(name: str, season: int, scene: Scene) -> Form:
    club, league = scene.books.club, scene.league(True).of_season(season)
    # The page follows its member through a change of name, and back again.
    member = club.member(name) or club.member(club.names_since(0).get(name.casefold(), ""))
    if member is None:
        gone = Words("They are no longer in the club's list or its results.")
        return Form("member", "Forgotten", [gone], has_undo=True)
    name, scores = member.name, league.scores.get(member.name.casefold(), [])
    counted, rank = league.counted(scores), next((each for each in league.rows if each.name == name), None)
    rows = [_night(place, each, counted) for place, each in enumerate(scores)]
    finishes = [each.finish for each in scores]
    paid, won = sum(map(_paid, finishes)), sum(each.won or 0 for each in finishes)
    standing = f"{ordinal(rank.rank)}, with {points.shown(rank.points)} points." if rank else "Not in the standings."
    knock_outs = round(sum(each.knock_outs or 0 for each in finishes), 2)
    facts = f"{nights(len(scores))}. Knock-outs: {knock_outs:g}.\nPaid in {figures(paid)}, and won {figures(won)}."
    rename = AskText("A new spelling, for every evening", lambda typed: ChangeMember(name, checked_name(typed)), name)
    why = "Their name goes from the club's list and from every night's results. Hands keep the words that were said."
    forget: Effect = ChangeMember(name, "")
    if scene.allows(ChangeMember(name, "")):
        forget = confirm(f"Forget {short_name(name, 24)}?", [why], "Forget them", forget)
    guest, retired = "Paid, and not ranked.", "Not offered at sign-in."
    merge = Offer("merge", "Merge", partial(_merging, name, ""))
    side = [
        Words(standing, Tone.OUTCOME),
        Words(facts),
        Switch("guest", "Guest", member.is_guest, lambda on: entries.SetMember(name, is_guest=on), guest),
        Switch("retired", "Retired", member.is_retired, lambda on: entries.SetMember(name, is_retired=on), retired),
        row(Offer("rename", "Rename", rename), merge, Offer("forget", "Forget", forget)),
    ]
    main = Listing(rows[::-1]) if rows else Group("", [Words("No nights this season.")])
    return Form("member", name, [main], side, has_undo=True)


def nights(count: int) -> str:
    return plural(count, "night") if count else "No nights this season"


def _marks(member: Member) -> str:
    return ", ".join(["Guest"] * member.is_guest + ["Retired"] * member.is_retired)


def _paid(finish: Finisher) -> Chips:
    """A sheet that gives no winnings would otherwise make a loser of everyone."""
    return 0 if finish.won is None and not finish.spent else finish.spent or finish.buy_in or 0


def _night(number: int, score: Score, counted: Sequence[Score]) -> Offer:
    night, finish = score.night, score.finish
    parts = [f"{ordinal(finish.place)}{' (tie)' * score.is_tied} of {night.entrants}"]
    parts += [f"Knock-outs: {round(finish.knock_outs, 2):g}"] if finish.knock_outs else []
    parts += [f"{what} {figures(money)}" for what, money in (("Paid", _paid(finish)), ("Won", finish.won)) if money]
    earned = points.shown(score.points) + ("" if any(each is score for each in counted) else " (dropped)")
    opening = Go(Destination.MEND, (night.evening,)) if night.evening else None
    return Offer(f"night-{number}", night.label or "A night with no date", opening, "  ·  ".join(parts), value=earned)


def _merging(name: str, wanted: str, scene: Scene) -> Effect:
    def offer(other: str) -> Offer:
        question, consequence = f"One person, called {short_name(other, 24)}?", f"{name}'s nights become {other}'s."
        merge = ChangeMember(name, other, is_merge=True)
        return Offer(f"member-{other}", other, confirm(question, [consequence], "Merge", merge))

    club = scene.books.club
    everyone = (each.name for _, each in sorted(club.members.items()) if wanted.casefold() in each.name.casefold())
    others = [each for each in dict.fromkeys((*([] if wanted else club.close_to(name)), *everyone)) if each != name]
    offers = [offer(each) for each in others[:_MOST_TO_MERGE]]
    parts = [Offers(offers, columns=4), row(finding(wanted, partial(_merging, name)))]
    return Menu("merge", f"{short_name(name, 24)} is the same person as", parts, lasting=True)
