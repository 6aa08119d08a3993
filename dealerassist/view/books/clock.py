"""The clock as it is shown: in the table's corner, and large enough for the room."""

from functools import partial
from typing import NamedTuple

from dealerassist.club.clock import hours_and_minutes, minutes_and_seconds
from dealerassist.club.commands import MovedOn, ShiftClock
from dealerassist.club.structure import Level, level_before_race, race_due
from dealerassist.commands.controls import CarryOn, RunClock
from dealerassist.commands.state import Role
from dealerassist.poker.money import figures
from dealerassist.table.entries import SetChip
from dealerassist.view.books.ending import switch_to_cash
from dealerassist.view.forms import Form, Group, Labelled, Menu, Number, Offers, Switch, Words, choice, remark, row
from dealerassist.view.offers import Destination, Go, Kind, Note, Offer, Scene
from dealerassist.view.plan.blinds import blinds_form
from dealerassist.view.plan.editing import NO_TOURNAMENT, tournament

_TIMINGS = {"spoken": "Spoken", "silent": "Silent", "room": "Room's clock"}
_TIMING_NOTES = {
    "spoken": "It warns a minute before each change.",
    "silent": "It keeps time, and gives no warnings.",
    "room": "Levels change only when you tap Next level.",
    "none": "Each table sets its own blinds.",
}


class ClockFace(NamedTuple):
    name: str
    time: str
    blinds: str
    following: str


def corner(scene: Scene) -> Offer:
    """The one tap that the organiser most likely wants. It shows its `value` above its `note`.

    While there is betting it is only read, unless it is the way to the next level.
    """
    offer, hand = _corner(scene), scene.hand
    if not (hand and hand.in_play) or offer.id == "next-level":
        return offer
    return offer._replace(effect=None, note=offer.note if offer.id == "clock" else "Stakes")


def _corner(scene: Scene) -> Offer:
    table, plan, clock, books = scene.table, scene.plan, scene.clock, scene.books
    is_linked = scene.role is Role.LINKED_TABLE
    stakes = Level(table.stakes.small_blind, table.stakes.big_blind).blinds if table.stakes.big_blind else "No game"
    to_clock = Offer("clock", "Clock", Go(Destination.CLOCK))
    to_summary = Offer("summary", "Summary", Go(Destination.SUMMARY))
    if is_linked and not (table.cash or scene.has_clock):
        return to_clock._replace(value=stakes, note=f"Table {table.link.table}")
    if plan is None or not (table.guests or is_linked):
        return Offer("set-up", "Set up", Go(Destination.SET_UP), "Tap to set up", value=stakes)
    if plan.cash or not scene.has_clock:
        return to_summary._replace(value=stakes, note="Cash game: summary" if plan.cash else "Summary")
    if books.winner or books.finished or (books.chop and not scene.hand):
        return to_summary._replace(value="Results", note="Tap for the summary", selected=True)
    blinds = clock.level.blinds
    if plan.timing == "room" and not is_linked:
        note = f"Level {clock.number}: tap for next"
        return Offer("next-level", "Next level", (ShiftClock(1), _new_level), note, value=blinds)
    time = "" if clock.is_last else minutes_and_seconds(clock.seconds_left)
    is_stopped = not clock.running and table.hand_number > 0
    name = "Paused" if is_stopped else clock.structure.name(clock.index)
    dealt = table.last_deal.stakes if table.last_deal else table.stakes
    is_new = table.level != clock.dealing_number or dealt != table.stakes
    top, bottom = f"{name}  {time}".strip(), "Next hand " * is_new + blinds
    return to_clock._replace(value=top, note=bottom, selected=is_new or is_stopped)


def _new_level(scene: Scene) -> Note:
    return Note(f"Level {scene.clock.number} from the next hand: {scene.clock.level}. Undo takes it back.")


def face(scene: Scene, *, starts_at_deal: bool = False) -> ClockFace:
    clock, is_timed = scene.clock, _is_timed(scene)
    name, following = clock.structure.name(clock.index), clock.from_start_of(clock.index + 1).period
    waiting = "starts at the next deal" if starts_at_deal and scene.role is Role.LONE_TABLE else "paused"
    return ClockFace(
        f"{name}, {waiting}" if is_timed and not clock.running else name,
        minutes_and_seconds(clock.seconds_left) if is_timed and not clock.is_last else "–",
        f"Then {clock.level}" if clock.on_break else str(clock.level),
        "The last level runs to the end" if clock.is_last else "" if clock.on_break else f"Next: {following}",
    )


def _is_timed(scene: Scene) -> bool:
    return scene.desk.plan is not None and scene.desk.plan.timing != "room"


def run_or_pause(scene: Scene, start: str = "Start") -> Offer:
    running = scene.clock.running
    id, label = ("pause", "Pause") if running else ("run", start)
    return Offer(id, label, RunClock(not running) if _is_timed(scene) else None)


def clock_form(scene: Scene) -> Form:
    """What goes beside the clock's face. A linked table only shows the desk's clock."""
    clock, plan = scene.clock, scene.books.tournament
    actions = [switch_to_cash(scene)] if scene.table.guests else []
    if plan is None:
        return Form("clock", "Clock", [] if scene.desk.plan else [Words(NO_TOURNAMENT)], actions=actions)
    back = Offer("level-back", "Level back", ShiftClock(-1) if clock.number > 1 or clock.on_break else None)
    more, less = (ShiftClock(minutes=each) if _is_timed(scene) else None for each in (1, -1))
    blinds = Offer("blinds", "Edit blinds", partial(blinds_form, tournament))
    side = [
        row(run_or_pause(scene, "Start the clock")._replace(kind=Kind.PRIMARY)),
        row(back, scene.offer("level-on", "Next level", ShiftClock(1))),
        row(Offer("minute-more", "A minute more", more), Offer("minute-less", "A minute less", less)),
        row(blinds, Offer("race", "Chip race", partial(_race, 0))),
        choice("timing", _TIMINGS, plan.timing, tournament(scene).changing("timing"), "Warnings"),
        remark(_TIMING_NOTES[plan.timing]),
    ]
    return Form("clock", "Clock", [], side, actions, has_undo=True)


def _race(odd_chips: int, scene: Scene) -> Form:
    clock, chips, form = scene.clock, scene.desk.chips, partial(Form, "race", "Chip race")
    smallest = scene.table.chip or min(chips)
    if (race := race_due(clock.structure, clock.index, chips, smallest)) is None:
        level = level_before_race(clock.structure, clock.index, chips, smallest)
        when = "They stay to the end." if level is None else f"They can go after level {level}."
        return form([Group(f"The blinds still need the {figures(smallest)}s", [Words(when)])])
    steps = [Words(f"{number}.  {step}") for number, step in enumerate(race.steps(odd_chips), 1)]
    odd = Number("odd chips", range(100), odd_chips, lambda count: partial(_race, count))
    done = SetChip(race.high), Note(f"Pots are now split in {figures(race.high)}s."), partial(_race, 0)
    counting = Group("", [Labelled("Odd chips on the table", odd, "Add up every player's.")])
    ending = row(Offer("done", "The race is done", done, kind=Kind.PRIMARY))
    return form([Group(f"Race off the {figures(race.low)}s", steps), counting, ending])


def after_restart(is_stopped: bool, off: float | None, counts: bool, scene: Scene) -> Form:
    """The first page after a flat battery or a crash. `off` is how long the clock was, and `counts` the answer."""
    clock, hand = scene.clock, scene.hand
    words = f"Hand {scene.table.hand_number} was being played." if hand else "The table was between hands."
    if is_stopped:
        if off is None:
            words += " The date has changed, so the clock cannot tell how long it was off."
        else:
            words += f" The clock was off for {hours_and_minutes(round(off / 60)) if off >= 60 else 'under a minute'}."
        period = "the break" if clock.on_break else f"level {clock.number}"
        words += f" It is paused, with {minutes_and_seconds(clock.seconds_left)} of {period} left."
    count = Switch("count", "Count that time", counts, lambda on: partial(after_restart, is_stopped, off, on))
    level = clock.moved(off or 0).dealing_number if scene.books.tournament and not scene.table.cash else None
    resume = CarryOn(counts), Go(Destination.HOME)
    answers = row(
        Offer("new-evening", "New evening", Go(Destination.SET_UP), kind=Kind.QUIET),
        Offer("moved-on", "We have moved on", partial(_moved_on, level), "Hands were played without the tablet"),
        Offer("resume", "Resume this hand" if hand else "Carry on", resume, kind=Kind.PRIMARY),
    )
    return Form("restart", "Welcome back", [Labelled(words, count) if off else Words(words), answers])


def _moved_on(level: int | None, scene: Scene) -> Menu:
    asked = []
    if level:
        names = {number: f"{number}:  {each}" for number, each in enumerate(scene.clock.structure.levels, 1)}
        number = Number("level", list(names), level, lambda other: partial(_moved_on, other), names.__getitem__)
        asked.append(Labelled("Level", number, width=600))
    seats = [scene.seat_offer(seat, (MovedOn(seat, level), Go(Destination.HOME))) for seat in scene.table.seats]
    note = remark("Stacks are forgotten. Use Players for anyone who has come or gone.")
    return Menu("moved-on", "Where is the button for the next hand?", [*asked, Offers(seats, columns=5), note])
