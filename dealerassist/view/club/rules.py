"""The season's rules. What a rule for points gives is shown before it is chosen."""

from functools import partial

from dealerassist.announce.numbers import ordinal
from dealerassist.club import entries, points
from dealerassist.club.points import PRESETS, Figures, Rule
from dealerassist.poker.money import UNIT, figures
from dealerassist.view.forms import Form, Group, Labelled, Number, Offers, Tone, Words, remark, row
from dealerassist.view.offers import AskText, Kind, Offer, Scene

_USUAL_FIELD, _PLACES_SHOWN = 9, 6
_POTS = (0, 5, 10, 15, 20, 25, 30, 40, 50)


def rules_form(trying: Rule | None, scene: Scene) -> Form:
    season = scene.books.listed.season
    rule = season.points if trying is None else trying
    presets = [
        Offer(f"points-{name}", each.title, partial(rules_form, each.rule), each.gist, selected=each.rule == rule)
        for name, each in PRESETS.items()
    ]

    def typing(id: str, label: str, title: str, kind: type) -> Offer:
        is_its_own = isinstance(rule, kind) and all(each.rule != rule for each in PRESETS.values())
        text = points.written(rule) if isinstance(rule, kind) else ""
        ask = AskText(title, lambda typed: partial(rules_form, points.parse_rule(typed)), text, is_name=False)
        return Offer(id, label, ask, text * is_its_own, selected=is_its_own)

    own = [
        typing("list", "A list by place", "Points from first place, like 10 6 3", tuple),
        typing("formula", "A formula", "Use entrants, place, buyin, spent and knockouts", str),
    ]
    bests = sorted({*range(53), season.best})
    best = Number("best nights", bests, season.best, entries.SetBest, lambda count: f"Best {count}" if count else "All")
    pots, held = [round(100 * each) for each in sorted({*_POTS, season.pot})], round(100 * season.pot)
    pot = Number("season pot", pots, held, lambda share: entries.SetSeasonPot(share / 100), _percent)
    main = [
        Offers([*presets, *own], columns=2),
        Labelled("Nights that count", best, "A member's worse nights are dropped."),
        Labelled("Held for the season", pot, "It comes out of each prize pool, and stays in the cash box."),
    ]
    use = Offer("use", "Use these points", entries.SetPoints(rule), "For the whole season", Kind.PRIMARY)
    verdict = row(use) if rule != season.points else Words("These points are in use.", Tone.OUTCOME)
    side = [_preview(rule, scene), verdict]
    return Form("season-rules", "Points and rules", main, side, has_undo=True, side_width=380)


def _percent(hundredths: int) -> str:
    return f"{hundredths / 100:g}%" if hundredths else "Nothing"


def _preview(rule: Rule, scene: Scene) -> Group:
    """For tonight's field, or else the last one."""
    books, nights = scene.books, scene.league(True).nights
    entrants = len(books.standings) if len(books.standings) > 1 else nights[-1].entrants if nights else _USUAL_FIELD
    buy_in = (books.tournament or books.listed.last_plan or books.plan).prices.buy_in
    places = dict.fromkeys((*range(1, min(entrants, _PLACES_SHOWN) + 1), entrants))
    lines = []
    for place in places:
        earned = points.earned(rule, Figures(entrants, place, buy_in / UNIT, buy_in / UNIT, 0))
        lines.append(Words(ordinal(place), value="Fails" if earned is None else points.shown(earned)))
    given = remark(f"At a buy-in of {figures(buy_in)}, with no rebuy or knock-out.")
    return Group(f"With {entrants} players", [*lines, given])
