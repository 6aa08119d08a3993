"""The season's table, its nights, and an earlier evening opened to be put right."""

from collections import Counter
from functools import partial

from dealerassist.announce.numbers import ordinal
from dealerassist.club import entries, points, questions
from dealerassist.club.commands import Finish
from dealerassist.club.members import checked_name
from dealerassist.club.results import Night
from dealerassist.club.season import League, SeasonRow
from dealerassist.poker.money import figures
from dealerassist.view.books.players import player_rows
from dealerassist.view.books.prizes import prizes_form
from dealerassist.view.club.members import member_form, members_form, nights
from dealerassist.view.club.rules import rules_form
from dealerassist.view.forms import Form, Group, Listing, Menu, Offers, Piece, Tone, Words, confirm, remark, row
from dealerassist.view.offers import AskText, Destination, Effect, Go, Kind, Offer, Scene
from dealerassist.view.question import in_the_books


def rise(row: SeasonRow, league: League) -> str:
    """Since the night before the last."""
    if row.rise is None:
        return "New" * (len(league.nights) > 1)
    return f"{'▲' if row.rise > 0 else '▼'} {abs(row.rise)}" if row.rise else ""


def standings_form(season: int, scene: Scene) -> Form:
    league, books = scene.league(True).of_season(season), scene.books
    is_this_season = league.season is league.club.season
    ranks, rows = Counter(each.rank for each in league.rows), []
    for each in league.rows:
        label = f"{'=' if ranks[each.rank] > 1 else ''}{each.rank}. {each.name}"
        record = nights(each.nights) + (f"  ·  Wins: {each.wins}" if each.wins else "")
        score = f"{rise(each, league)}      {points.shown(each.points)}".strip()
        rows.append(Offer(f"member-{each.name}", label, partial(member_form, each.name, season), record, value=score))
    best = f", and the best {league.season.best} count" if league.season.best else ""
    pot = f" {figures(league.pot)} is held for the season." if league.pot else ""
    is_provisional = not books.finished and any(each.evening == league.club.evening for each in league.nights)
    side: list[Piece] = [
        Words(f"{nights(len(league.nights))}{best}.{pot}", Tone.OUTCOME),
        remark("Tonight is included. It stays in once its books are finished." if is_provisional else ""),
        row(
            Offer("nights", "Nights", partial(_nights_form, season)),
            Offer("club-members", "Members", partial(members_form, "")),
        ),
        row(
            Offer("rules", "Points and rules", partial(rules_form, None) if is_this_season else None),
            Offer("seasons", "Seasons", _seasons),
        ),
        row(
            Offer("import", "Import results", Go(Destination.RESULTS_FILE) if is_this_season else None),
            Offer("export", "Export", Go(Destination.SEASON_EXPORT, (season,)) if league.nights else None),
        ),
    ]
    empty = "The standings begin when a tournament is finished. A club in mid-season can import its results so far."
    last = league.nights[-1].evening if league.nights else 0
    share = Offer("share", "Share", Go(Destination.SHARE, (last, season)) if rows else None, kind=Kind.PRIMARY)
    main = Listing(rows) if rows else Group("", [Words(empty)])
    return Form("standings", league.season.name or "The season", [main], side, [share], has_undo=True)


def mending_form(day: str, scene: Scene) -> Form:
    """The scene is that evening's."""
    books = scene.books
    hint = "Tap a player to put right a place, a bounty, a sale or who they were. The standings follow."
    side = [remark(hint), row(Offer("prizes", "Prizes", prizes_form)), *in_the_books(questions.about_money(books))]
    if not books.finished:
        finish = row(Offer("finish", "Finish it", Finish(anyway=True), kind=Kind.PRIMARY))
        side.insert(0, Group("", [Words("This evening was never finished."), finish]))
    if books.left > 1 and not books.chop:
        side.insert(0, Words(f"{books.left} players are still in, so they share first place.", Tone.PROBLEM))
    return Form("mending", day, [Listing(list(player_rows(scene)), of_people=True)], side, has_undo=True)


def _seasons(scene: Scene) -> Menu:
    seasons = scene.books.listed.seasons

    def starting(typed: str) -> Effect:
        def start(*, is_next: bool) -> Effect:
            return entries.NameSeason(checked_name(typed), is_next=is_next), partial(standings_form, -1)

        kept = "It has the same rules, and this season's standings are kept."
        if not scene.books.standings:
            return confirm("Start a new season?", [kept], "Start it", start(is_next=False))
        answers = row(
            Offer("old-season", "The old season", start(is_next=True), "The new one starts next time", Kind.PRIMARY),
            Offer("new-season", "The new season", start(is_next=False), "This is its first night"),
        )
        return Menu("which-season", "Which season is tonight's tournament in?", [Words(kept), answers], lasting=True)

    def naming(typed: str) -> Effect:
        return entries.NameSeason(checked_name(typed), is_new=False)

    every = [
        Offer(f"season-{index}", each.name or "The first season", partial(standings_form, index - len(seasons)))
        for index, each in enumerate(seasons)
    ]
    tools = row(
        Offer("name-season", "Name this season", AskText("This season's name", naming, seasons[-1].name)),
        Offer("new-season", "A new season", AskText("The new season's name", starting)),
    )
    return Menu("seasons", "Seasons", [tools, Offers(every[::-1] * (len(every) > 1), "See a season")], lasting=True)


def _nights_form(season: int, scene: Scene) -> Form:
    league = scene.league(True).of_season(season)
    rows = []
    for number, night in enumerate(league.nights, start=1):
        first = ", ".join(f"{ordinal(each.place)} {each.name}" for each in night.finishes[:3] if each.name)
        opening = Go(Destination.MEND, (night.evening,)) if night.evening else partial(_sheet_night, night)
        label = f"{number}. {night.label or 'No date'}"
        rows.append(Offer(f"night-{number}", label, opening, first, value=f"{night.entrants} players"))
    side = [remark("Tap a night to put it right. One that was never finished is under History, then Summary.")]
    return Form("nights", "The season's nights", [Listing(rows[::-1])], side, has_undo=True)


def _sheet_night(night: Night, scene: Scene) -> Menu:
    known = scene.books.listed.season.sheet_nights
    without = entries.SetSheetNights(tuple(each for each in known if each != night))
    remove = Offer("remove", "Remove this night", without if night in known else None, kind=Kind.DANGER)
    why = remark("It came from the club's sheet. To put it right, correct the sheet and import it again.")
    places = (Words(f"{ordinal(each.place)} {each.name}") for each in night.finishes)
    parts = [why, *places, Offers([remove], columns=1)]
    return Menu("sheet-night", night.label or "A night with no date", parts, lasting=True)
