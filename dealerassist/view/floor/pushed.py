"""Chips pushed without a word. The dealer taps them as they lie, and sees the ruling before it is entered."""

from collections import Counter
from functools import partial
from typing import Any

from msgspec.structs import replace

from dealerassist.announce import rulebook
from dealerassist.poker.money import figures
from dealerassist.poker.refusals import Refusal
from dealerassist.table import questions
from dealerassist.table.entries import Push
from dealerassist.view.forms import Menu, Offers, Tone, Words, row
from dealerassist.view.offers import AskAmount, Effect, Kind, Offer, Scene

_MOST_ABREAST = 7


def pushed(push: Push, scene: Scene) -> Menu | None:
    def changed(**fields: Any) -> Effect:
        return partial(pushed, replace(push, **fields))

    hand = scene.hand
    if hand is None or push.seat not in hand.live:
        return None
    counts = sorted(Counter(push.chips).items(), reverse=True)
    pile = "  +  ".join(f"{count} × {figures(chip)}" for chip, count in counts)
    keys = [
        Offer(f"chip-{chip}", figures(chip), changed(chips=(*push.chips, chip)), picture=chip)
        for chip in sorted(set(scene.chips))
    ]
    keys.append(Offer("erase", "Erase", changed(chips=push.chips[:-1]), kind=Kind.QUIET))
    said = [
        Offer("said-raise", "Said “raise” first", changed(said_raise=not push.said_raise), selected=push.said_raise),
        Offer("last-chips", "Last chips", changed(last=not push.last), selected=push.last),
    ]
    earlier = []
    if bet := hand.players[push.seat].bet:
        note = "The face value of what still lay there: part of a bet, or a big chip that had no change."
        other = AskAmount("Earlier chips in front", lambda chips: changed(in_front=chips), note=note)
        part = figures(push.in_front) if push.in_front else ""
        earlier = [
            Offer("left", "Left there", changed(in_front=None), figures(bet), selected=push.in_front is None),
            Offer("taken-back", "Taken back", changed(in_front=0), selected=push.in_front == 0),
            Offer("other", "Another amount", other, part, selected=bool(part)),
        ]
    outcome, reason, answers = _ruling(scene, push)
    parts = [
        Words(pile or "Tap each chip as it lies", Tone.LARGE, lines=1),
        Offers(keys, columns=min(len(keys), _MOST_ABREAST)),
        row(*said),
        Offers(earlier, "Earlier chips in front"),
        Words(outcome, Tone.OUTCOME, lines=1),
        Words(reason, Tone.ASIDE, lines=2),
        row(*answers),
    ]
    return Menu("pushed", f"Seat {push.seat} pushed chips without a word", parts)


def _ruling(scene: Scene, push: Push) -> tuple[str, str, list[Offer]]:
    enter = Offer("enter", "Enter the ruling", kind=Kind.PRIMARY)
    if not push.chips:
        return "", "The ruling shows here before anything is entered.", [enter]
    try:
        outcome, reason = rulebook.verdict(scene.after(push).current.lines[-1])
    except Refusal as refusal:
        remedies = questions.remedies(scene.table, push, refusal)
        answers = [Offer(f"answer-{place}", each.label, each.entry) for place, each in enumerate(remedies)]
        return "For the floor" if answers else "No ruling yet", str(refusal), answers or [enter]
    return outcome, reason, [enter._replace(effect=push)]
