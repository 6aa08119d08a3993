"""From launch to the first hand. Start alone is enough: everything else has last time's value or a usual one."""

from functools import partial

from msgspec.structs import replace

from dealerassist.club.commands import Finish
from dealerassist.club.entries import ResetPreset, SetPlan
from dealerassist.club.plan import Plan, Preset
from dealerassist.club.questions import open_at_tables, still_open
from dealerassist.club.season import is_decided
from dealerassist.commands.controls import NewEvening
from dealerassist.commands.state import Role
from dealerassist.poker.money import figures
from dealerassist.poker.moves import Seat
from dealerassist.table.entries import Command
from dealerassist.view.forms import Form, Menu, Offers, Words, confirm, row
from dealerassist.view.offers import Destination, Effect, Go, Kind, Offer, Sample, Scene
from dealerassist.view.plan.blinds import blinds_form
from dealerassist.view.plan.editing import LAST_TIME, next_evening, on_offer, with_plan
from dealerassist.view.plan.game import game_form, game_title
from dealerassist.view.plan.prices import chips_form, prices_form
from dealerassist.view.plan.seating import seats_group

PROMISE = (
    "This tablet follows the cards and bets that the whole table can see. It never shows, says or stores a card "
    "that has not been turned face up, and it gives no advice."
)


def _plans(scene: Scene) -> Offers:
    """The players are the same whatever they play."""
    now, draft = next_evening(scene)
    assert draft
    offers = []
    for name, plan in on_offer(scene).items():
        level = plan.structure.levels[0]
        gist = f"Blinds {level}" if plan.cash else f"{figures(plan.stack)} chips, {level.minutes} min levels"
        label, gist = (plan.title, gist) if name else ("Same as last time", f"{plan.title}, {len(plan.seats)} players")
        choose = with_plan(replace(draft, chosen=name, earlier=()), plan.with_seats(now.seats) if name else plan)
        offers.append(Offer(f"plan-{name}", label, choose, gist, selected=name == draft.chosen))
    consequence = "Its game, blinds, stack and prizes go back to how they came. The players stay."
    reset = ResetPreset(now.preset), with_plan(draft, now.as_supplied())
    ask = confirm(f"Reset {now.title}?", [consequence], "Reset it", reset)
    is_changed = draft.chosen != LAST_TIME and now != now.as_supplied()
    return row(*offers, Offer("reset", "Reset", ask if is_changed else None, "this preset", Kind.QUIET))


def set_up_form(is_under_way: bool, chair: Seat | None, scene: Scene) -> Form:
    editing = plan, draft = next_evening(scene)
    assert draft
    level, blinds = plan.structure.levels[0], partial(blinds_form, next_evening)
    chips = scene.cash_chips if plan.cash else scene.desk.chips
    buy_in = f"Buy-in {figures(plan.prices.buy_in)}" if plan.prices.buy_in else "No buy-in"
    stack = f"{buy_in}, {figures(plan.stack)} chips"
    prices = Offer("prices", "Stack and prizes", partial(prices_form, next_evening), stack)
    lengths = "" if plan.cash or level.ante else f", {level.minutes} min levels"
    details = [
        Offer("game", "Game", partial(game_form, next_evening), game_title(plan)),
        Offer("blinds", "Blinds", blinds, f"{level}{lengths}"),
        prices._replace(label="Buy-in", effect=blinds, note=figures(plan.stack)) if plan.cash else prices,
        Offer("chips", "Chips", chips_form, " · ".join(map(figures, chips))),
        editing.effort(),
        Offer("chair", "Dealer's chair", Go(Destination.DISPLAY), f"Seat {chair}" if chair else "Own chair"),
    ]
    anew = NewEvening(plan, draft.button), Go(Destination.HOME)
    start = partial(ending_tonight, is_under_way, "Start a new evening?", anew)
    host = partial(ending_tonight, is_under_way, "Become the desk?", Go(Destination.HOST, (plan,)))
    actions = [
        Offer("practice", "Practice hand", Go(Destination.PRACTICE)),
        Offer("menu", "Menu", Go(Destination.MENU)),
        Offer("start", "Start", start, kind=Kind.PRIMARY),
    ]
    main = [seats_group(plan, draft), Offers(details)]
    return Form("set-up", "Set up the evening", main, [_side(host)], actions, top=[_plans(scene)])


def _side(host: Effect) -> Offers:
    parts = [
        Offer("host", "This is the desk", host, "Sign players in, draw the seats and run the clock, with this set-up"),
        Offer("join", "Join a room", Go(Destination.JOIN), "Deal at one of its tables"),
    ]
    how = Words("One machine is the desk. Each table's tablet joins it.")
    aloud = row(Offer("say", "Say it aloud", Sample(PROMISE)))
    offers = [
        Offer("listening", "Listening", Go(Destination.LISTENING), "Say the action"),
        Offer("devices", "Devices", Go(Destination.DEVICES), "Camera and shoe"),
        Offer("voice", "Test the voice", Sample()),
        Offer("promise", "What it knows", Menu("promise", "Read this to the table", [Words(PROMISE), aloud])),
        Offer("room", "Several tables", Menu("room", "Several tables", [how, Offers(parts, columns=1)])),
        Offer("season", "Season", Go(Destination.STANDINGS)),
    ]
    return Offers(offers, columns=2)


def ending_tonight(is_under_way: bool, question: str, effect: Effect, scene: Scene) -> Effect:
    """Books that were finished have been asked about already."""
    effect = after_finishing(effect, scene)
    words = list(still_open(scene.books, scene.table)) if is_under_way or not scene.books.finished else []
    if not (words or (is_under_way and scene.table.hand_number)):
        return effect
    words.append("The last evening ends for good, and stays in the history.")
    return confirm(question, words, "Start anew", effect)


def after_finishing(effect: Effect, scene: Scene) -> Effect:
    """A tournament that was decided counts in the season, even if nobody tapped Finish."""
    return (Finish(anyway=True), effect) if is_decided(scene.books) and not scene.books.finished else effect


def in_room_form(scene: Scene) -> Form:
    """The desk and a linked table have no set-up of their own."""
    left_open, plan = list(still_open(scene.books, scene.table)), scene.books.tournament
    kept = [*left_open, "The evening so far stays in the history."]
    if scene.role is Role.DESK:
        why = [*open_at_tables(scene.books, scene.desk.online), *kept, "Each linked table joins it when it is free."]
        anew = after_finishing((NewEvening(plan, anyway=True), Go(Destination.HOME)), scene)
        again = confirm("Start a new tournament?", why, "Start anew", anew) if plan else None
        first = Offer("again", "A new tournament", again, "With the same set-up and tablets", Kind.PRIMARY)
    else:
        clear = confirm("Clear this table?", kept, "Clear it", (NewEvening(), Go(Destination.HOME)))
        first = Offer("again", "Clear the table", clear, "It takes its players from the desk again")
    leave = confirm("Leave the room?", kept, "Leave it", after_finishing(Go(Destination.LEAVE_ROOM), scene))
    offers = [first, Offer("leave-room", "Leave the room", leave, "Be one table by itself")]
    return Form("in-room", "New evening", [Offers(offers, columns=1)])


def first_plan(scene: Scene, wanted: Plan | None = None) -> Command | None:
    """Gives a room's desk a plan if it has none: the one that is wanted, last time's tournament, or the pub's."""
    books = scene.books
    if books.tournament or books.finished:
        return None
    likeliest = wanted, books.listed.last_plan, books.listed.plan(Preset.PUB)
    plan = next(each for each in likeliest if each and not each.cash)
    return SetPlan(plan) if books.players else NewEvening(plan, anyway=True)
