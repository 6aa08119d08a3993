"""Who sits where at a lone table, and who has the button, before the evening starts."""

from functools import partial

from msgspec.structs import replace

from dealerassist.announce.names import short_name
from dealerassist.club.balancing import draw_button, draw_seats
from dealerassist.club.plan import Plan
from dealerassist.poker.moves import SEATS, Seat
from dealerassist.view.choosing import LOAD_THE_LIST, Naming, ask_name, finding, name_grid
from dealerassist.view.forms import Abreast, Form, Group, Labelled, Menu, Number, Offers, Tone, Words, remark, row
from dealerassist.view.offers import Effect, Kind, Note, Offer, Scene, SetUp
from dealerassist.view.plan.editing import next_evening, with_plan


def seats_group(plan: Plan, draft: SetUp) -> Group:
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
    clear = Offer("clear", "Clear names", seating(dict.fromkeys(seats, "")))
    signing = Offer("sign-in", "Sign in", partial(_sign_in, ""))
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
        if free := next((seat for seat in SEATS if seat not in named), None):
            return seating(named | {free: name})
        return Note("A table seats ten. Tap Several tables on the set-up page.", is_problem=True)

    seated = {}
    for seat, name in named.items():
        others = {at: each for at, each in named.items() if at != seat}
        seated[name.casefold()] = Offer(f"member-{name}", name, seating(others), f"Seat {seat}", selected=True)
    typing = ask_name("Sign in", adding, named.values())
    side = [
        Words(f"{len(named)} signed in.", Tone.OUTCOME, lines=1),
        row(Offer("new-name", "Type a name", typing, kind=Kind.PRIMARY), finding(wanted, _sign_in)),
        LOAD_THE_LIST,
        remark("Tap a name to give them a seat. Tap it again if they are not playing."),
    ]
    return Form("sign-in", "Sign in", name_grid(scene, wanted, seated, adding), side, side_width=380)
