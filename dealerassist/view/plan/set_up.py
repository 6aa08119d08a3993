"""From launch to the first hand. Start alone is enough: everything else has last time's value or a usual one."""

from functools import partial

from msgspec.structs import replace

from dealerassist.announce.names import short_name
from dealerassist.club.balancing import draw_button, draw_seats
from dealerassist.club.commands import Finish
from dealerassist.club.entries import ResetPreset, SetPlan
from dealerassist.club.plan import Plan, Preset
from dealerassist.club.questions import open_at_tables, still_open
from dealerassist.club.season import is_decided
from dealerassist.commands.controls import NewEvening
from dealerassist.commands.state import Role
from dealerassist.poker.money import figures
from dealerassist.poker.moves import SEATS, Seat
from dealerassist.table.entries import Command
from dealerassist.view.choosing import checked, finding, name_grid
from dealerassist.view.forms import Abreast, Form, Group, Labelled, Number, confirm, row
from dealerassist.view.offers import (
    AskText,
    Destination,
    Effect,
    Go,
    Kind,
    Menu,
    Note,
    Offer,
    Offers,
    Sample,
    Scene,
    SetUp,
    Tone,
    Words,
    remark,
)
from dealerassist.view.plan.blinds import blinds_form
from dealerassist.view.plan.editing import LAST_TIME, next_evening, on_offer, with_plan
from dealerassist.view.plan.game import game_form, game_title
from dealerassist.view.plan.prices import chips_form, prices_form
from dealerassist.view.player.names import Naming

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
    ending = partial(partial, ending_tonight, is_under_way)
    start = ending("Start a new evening?", (NewEvening(plan, draft.button), Go(Destination.HOME)))
    actions = [
        Offer("practice", "Practice hand", Go(Destination.PRACTICE)),
        Offer("menu", "Menu", Go(Destination.MENU)),
        Offer("start", "Start", start, kind=Kind.PRIMARY),
    ]
    main, side = (
        [_seats(plan, draft), Offers(details)],
        _side(ending("Become the desk?", Go(Destination.HOST, (plan,)))),
    )
    return Form("set-up", "Set up the evening", main, side, actions, top=[_plans(scene)])


def _side(host: Effect) -> list[Offers]:
    parts = [
        Offer("host", "This is the desk", host, "Sign players in, draw the seats and run the clock, with this set-up"),
        Offer("join", "Join a room", Go(Destination.JOIN), "Deal at one of its tables"),
    ]
    how = Words("One machine is the desk. Each table's tablet joins it.")
    room = Offer("room", "Several tables", Menu("room", "Several tables", [how, Offers(parts, columns=1)]))
    aloud = row(Offer("say", "Say it aloud", Sample(PROMISE)))
    promise = Offer("promise", "What it knows", Menu("promise", "Read this to the table", [Words(PROMISE), aloud]))
    offers = [
        Offer("listening", "Listening", Go(Destination.LISTENING), "Say the action"),
        Offer("devices", "Devices", Go(Destination.DEVICES), "Camera and shoe"),
        Offer("voice", "Test the voice", Sample()),
        promise,
        room,
        Offer("season", "Season", Go(Destination.STANDINGS)),
    ]
    return [Offers(offers, columns=2)]


def _seats(plan: Plan, draft: SetUp) -> Group:
    def give_button(seat: Seat) -> SetUp:
        return replace(with_plan(draft, plan), button=seat)

    seats = []
    for seat in SEATS:
        name, has_button = plan.seats.get(seat), seat == draft.button
        note = "Empty" if name is None else short_name(name, among=plan.seats.values()) or "Button" * has_button
        give = None if name is None else give_button(seat)
        seats.append(Offer(f"seat-{seat}", f"Seat {seat}", give, note, selected=has_button))
    players = len(plan.seats)
    count = Number("players", SEATS[1:], players, lambda n: with_plan(draft, plan.with_players(n)), "{} players".format)
    draw = Offer("draw-button", "Draw button", lambda _: give_button(draw_button(plan.seats)))
    undecided = "Tap the seat that has the button, or leave it to be drawn."
    hint = f"The button is on seat {draft.button}." if draft.button else undecided
    top = Abreast([count, row(Offer("names", "Names and seats", _names_form), draw)])
    return Group("", [top, Offers(seats, columns=5, keeps_places=True), remark(hint)])


def ending_tonight(is_under_way: bool, question: str, effect: Effect, scene: Scene) -> Effect:
    """Books that were finished have been asked about already."""
    effect = after_finishing(effect, scene)
    words = list(still_open(scene.books, scene.table)) if is_under_way or not scene.books.finished else []
    if not (words or (is_under_way and scene.table.hand_number)):
        return effect
    return confirm(
        question, [*words, "The last evening ends for good, and stays in the history."], "Start anew", effect
    )


def after_finishing(effect: Effect, scene: Scene) -> Effect:
    """A tournament that was decided counts in the season, even if nobody tapped Finish."""
    return (Finish(anyway=True), effect) if is_decided(scene.books) and not scene.books.finished else effect


def _names_form(scene: Scene) -> Form:
    editing = next_evening(scene)
    seats = editing.plan.seats

    def seating(changed: dict[Seat, str]) -> Effect:
        return editing.change(seats=dict(sorted(changed.items())))

    def chair(seat: Seat) -> Offer:
        id, label = f"seat-{seat}", f"Seat {seat}"
        if (name := seats.get(seat)) is None:
            return Offer(id, label, seating(seats | {seat: ""}), "Empty: tap to fill", Kind.QUIET)
        others = {other: each for other, each in seats.items() if other != seat}
        vacate = Offer("vacate", "Empty seat", seating(others) if len(others) > 1 else None)
        naming = Naming(label, name, lambda typed: seating(seats | {seat: typed}), seats.values(), (vacate,))
        return Offer(id, name or label, naming.menu, label if name else "Tap to name")

    def draw(_scene: Scene) -> Effect:
        if any(seats.values()):
            return seating(draw_seats(list(seats.values()), seats))
        # With no names to move, the draw is a list to read out as players come to the table.
        order = ", ".join(map(str, draw_seats(list(seats), range(len(seats))).values()))
        return Menu("order", "Give out the seats in this order", [Words(order, Tone.HUGE)])

    chairs = Number("chairs", range(max(seats), len(SEATS) + 1), editing.plan.chairs, editing.changing("chairs"))
    main = [
        remark("Names are optional. A seat with no name is called by its number."),
        Offers([chair(seat) for seat in range(1, editing.plan.chairs + 1)]),
        Group("", [Labelled("Chairs at the table", chairs, "Empty chairs are there for late arrivals.")]),
    ]
    clear, signing = (
        Offer("clear", "Clear names", seating(dict.fromkeys(seats, ""))),
        Offer("sign-in", "Sign in", partial(_sign_in, "")),
    )
    return Form("names", "Names and seats", main, actions=(clear, Offer("draw", "Draw for seats", draw), signing))


def _sign_in(wanted: str, scene: Scene) -> Form:
    """The table is whoever has been tapped. Seats with no name stay only until two have one."""
    editing = next_evening(scene)
    named = {seat: name for seat, name in editing.plan.seats.items() if name}

    def seating(seats: dict[Seat, str]) -> Effect:
        spare = [seat for seat in SEATS if seat not in seats][: max(0, 2 - len(seats))]
        plan = editing.plan.with_seats(seats | dict.fromkeys(spare, ""))
        return editing.change(seats=plan.seats, chairs=plan.chairs)

    def adding(name: str) -> Effect:
        if name.casefold() in map(str.casefold, named.values()):
            return Note(f"{name} is signed in already. For another player, add an initial.", is_problem=True)
        free = next((seat for seat in SEATS if seat not in named), None)
        return (
            seating(named | {free: name})
            if free
            else Note("A table seats ten. Tap Several tables on the set-up page.", is_problem=True)
        )

    seated = {
        name.casefold(): Offer(
            f"member-{name}",
            name,
            seating({at: each for at, each in named.items() if at != seat}),
            f"Seat {seat}",
            selected=True,
        )
        for seat, name in named.items()
    }
    typing = AskText("Sign in", lambda typed: partial(checked, adding, named.values(), typed))
    side = [
        Words(f"{len(named)} signed in.", Tone.OUTCOME, lines=1),
        row(Offer("new-name", "Type a name", typing, kind=Kind.PRIMARY), finding(wanted, _sign_in)),
        row(Offer("members", "Load the club's list", Go(Destination.MEMBERS_FILE))),
        remark("Tap a name to give them a seat. Tap it again if they are not playing."),
    ]
    return Form("sign-in", "Sign in", name_grid(scene, wanted, seated, adding), side, side_width=380)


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
