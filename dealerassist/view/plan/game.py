"""Choosing the game and its limit, a rotation of games, or dealer's choice."""

from collections.abc import Iterator

from msgspec.structs import replace

from dealerassist.announce.announcer import title
from dealerassist.club.plan import Plan
from dealerassist.poker.games import GAMES, Limit
from dealerassist.poker.stakes import Stakes, Terms
from dealerassist.table.mixes import MIXES, Change, Mix, Variant
from dealerassist.view.forms import Form, Number, Offers, Piece, Switch, choice, remark, row
from dealerassist.view.offers import Offer, Scene
from dealerassist.view.plan.editing import Editing, Which

_LIMITS = {Limit.NO: "No-limit", Limit.POT: "Pot-limit", Limit.FIXED: "Fixed limit"}
_CHANGES = {Change.ORBIT: "Orbit", Change.LEVEL: "Level", Change.HANDS: "Few hands"}
_DEALERS_CHOICE = "The games that players may choose. Tap one to add or drop it."
_STUD = "In stud the small blind is the bring-in, and the big blind is the small bet. Eight players at most."


def game_title(plan: Plan) -> str:
    game = GAMES.get(plan.variant.game)
    return plan.mix.title if plan.mix else title(Terms(game, plan.variant.limit, Stakes())) if game else "Unknown"


def game_form(which: Which, scene: Scene) -> Form:
    editing = which(scene)
    plan, mix = editing.plan, editing.plan.mix
    kinds = [Offer("one-game", "One game", editing.change(mix=None), selected=mix is None)]
    for each in (*MIXES.values(), Mix((plan.variant,))):
        is_chosen = mix is not None and mix.name == each.name
        kinds.append(Offer(f"mix-{each.name}", each.title, editing.change(mix=each), selected=is_chosen))
    hint = "Tap games in the order that they are played. Tap again to drop one."
    if mix is None or mix.dealers_choice:
        hint = _DEALERS_CHOICE if mix else "A change applies from the next hand."
    games = [remark(hint), Offers([_game(editing, name) for name in GAMES])]
    return Form("game", "Game", games, list(_options(editing)), top=[row(*kinds)])


def _game(editing: Editing, name: str) -> Offer:
    mix, game = editing.plan.mix, GAMES[name]
    if mix is None:
        choose = editing.change(variant=Variant(name, game.usual_limit))
        return Offer(name, game.title, choose, selected=editing.plan.variant.game == name)
    places = [
        _LIMITS[each.limit] if mix.dealers_choice else f"{place}. {_LIMITS[each.limit]}"
        for place, each in enumerate(mix.variants, 1)
        if each.game == name
    ]
    return Offer(name, game.title, editing.change(mix=mix.toggled(name)), ", ".join(places), selected=bool(places))


def _options(editing: Editing) -> Iterator[Piece]:
    plan, change = editing.plan, editing.change
    mix, last = plan.mix, plan.mix.variants[-1] if plan.mix else plan.variant
    if mix is None:
        yield choice("limit", _LIMITS, last.limit, lambda it: change(variant=replace(last, limit=it)), "Betting")
    else:
        turns = {each: label for each, label in _CHANGES.items() if each is not Change.LEVEL or not plan.cash}
        every = "The game changes every"
        yield choice("turn", turns, mix.change, lambda turn: change(mix=replace(mix, change=turn)), every)
        if mix.change is Change.HANDS:
            yield Number("hands", range(1, 31), mix.hands, lambda hands: change(mix=replace(mix, hands=hands)))
        if mix.name is None:
            heading = f"Betting in {GAMES[last.game].title}"
            yield choice("limit", _LIMITS, last.limit, lambda limit: change(mix=mix.with_last_at(limit)), heading)
    if any(GAMES[each.game].is_stud for each in (mix.variants if mix else (last,)) if each.game in GAMES):
        note = "A fifth of the small bet."
        yield Switch("stud-antes", "Stud has an ante", plan.stud_antes, editing.changing("stud_antes"), note)
        yield remark(_STUD)
