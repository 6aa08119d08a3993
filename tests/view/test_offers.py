"""The views with no screen: whatever is offered can be taken, and no two offers in a menu share an id."""

import os
import random
from functools import partial

import pytest
from msgspec.structs import replace

from dealerassist.club.plan import Prices
from dealerassist.evening.evening import FAULT, Evening
from dealerassist.poker.games import GAMES
from dealerassist.poker.money import to_chips
from dealerassist.table import entries
from dealerassist.table.prompts import Answer, Prompt
from dealerassist.view import question
from dealerassist.view.books.clock import clock_form
from dealerassist.view.books.desk import sign_in
from dealerassist.view.books.players import players_form
from dealerassist.view.books.prizes import prizes_form
from dealerassist.view.floor.countdown import countdown
from dealerassist.view.forms import Menu, Offers
from dealerassist.view.offers import AskAmount, AskCards, AskText, Attempt, Offer
from dealerassist.view.plan.editing import tonight
from dealerassist.view.plan.game import game_form
from dealerassist.view.plan.rules import rules_form
from dealerassist.view.plan.set_up import set_up_form
from dealerassist.view.table.felt import Marker
from dealerassist.view.table.screen import table_view
from dealerassist.view.table.taps import Taps
from tests.script import Dealer
from tests.view.tapper import within

STEPS = int(os.environ.get("STRAY_TAPS", 60))


def view_after(script):
    evening = Evening()
    Dealer(evening)(script)
    return table_view(evening.scene, Taps())


def take(evening, step, chance, depth=0):
    """Follow a step to its end, answering every question at random."""
    then = None
    match step:
        case tuple():
            for each in step:
                take(evening, each, chance, depth + 1)
        case Menu(parts=parts):
            offers = [offer for part in parts if isinstance(part, Offers) for offer in part.shown]
            assert len({offer.id for offer in offers}) == len(offers), step.title
            then = chance.choice(offers).effect if offers else None
        case AskAmount():
            then = step.then(to_chips(chance.choice([0, 150, 400, 1000, 5000])))
        case AskCards():
            drawn = chance.sample(sorted(set(step.free) - set(step.start)), step.count - len(step.start))
            then = step.then((*step.start, *drawn))
        case Attempt(entry):
            evening.do(entry)
        case _ if callable(step):
            then = step(evening.scene)
        case _ if isinstance(step, entries.Command):
            evening.do(step)
    if then is not None and depth < 40:
        take(evening, then, chance, depth + 1)


@pytest.mark.parametrize("game", GAMES)
def test_any_walk_through_the_offers_leaves_a_table_that_can_be_drawn(game):
    chance, evening, taps = random.Random(game), Evening(), Taps()
    seats = "sit 1 900; sit 2; sit 4 2500; sit 5; sit 7 150"
    Dealer(evening)(f"format {chance.choice(['cash', 'tournament'])}; game {game}; blinds 100 200; {seats}; deal")
    for _ in range(STEPS):
        scene = evening.scene
        view, asked = table_view(scene, taps), question.waiting(scene, ())
        offers = [*view.keys * 4, *view.fixed * 2, *view.offers.values(), *(asked.answers if asked else ())]
        step = chance.choice([offer.effect for offer in offers if offer.effect is not None])
        taps = step if isinstance(step, Taps) else Taps()
        take(evening, step, chance)
    assert evening.table.hand.moves or evening.table.hand_number > 1 or evening.table.hand.over


def test_the_banner_never_reads_as_if_the_seat_had_acted():
    view = view_after("blinds 1 2; sit 1; sit 2; button 1; deal; call; check")
    assert [figure.value for figure in view.figures] == ["Seat 2", "Nothing", "2"]
    assert view.figures[0].heading.startswith("flop")


def test_the_markers_move_as_the_hand_ends():
    view = view_after("blinds 1 2; sit 1; sit 2; sit 3; button 1; deal; fold; fold")
    assert [seat.markers for seat in view.felt.seats] == [(Marker.BIG_BLIND,), (Marker.BUTTON,), (Marker.SMALL_BLIND,)]


def test_only_an_estimate_looks_like_one():
    view = view_after("blinds 25 50; sit 1; sit 2; sit 3 900; button 3; deal; fold; all-in 400; call; award 1")
    assert [seat.stack for seat in view.felt.seats] == ["≈ 800", "", "900"]


@pytest.mark.parametrize(
    ("awards", "result"),
    [("award 2; award 1", "Seat 2 wins 400  ·  Seat 1 wins 300"), ("award 2 3; award 2 3", "Split pot: seats 2 and 3")],
)
def test_a_split_reads_differently_from_separate_pots(awards, result):
    view = view_after(f"blinds 1 2; sit 1 100; sit 2 300; sit 3 300; button 1; deal; all-in; all-in; call; {awards}")
    assert view.figures[0].value == result


def test_the_countdown_offers_its_ruling_only_at_zero():
    evening = Evening()
    Dealer(evening)("blinds 1 2; sit 1; sit 2; button 1; deal")
    before, after = (countdown(evening.scene, 1, evening.table, seconds) for seconds in (29.5, 30))
    assert (before.figure, before.offers) == ("1", ())
    assert after.offers[-1].effect == entries.TimeUp(1)


def test_undo_and_redo_say_what_they_would_do(screen, deal):
    deal(3, "raise 500")
    undo = screen.view.offers["undo"]
    assert ("raise to 500" in undo.note, screen.view.offers["redo"].effect) == (True, None)
    assert screen.tap("Undo").view.offers["redo"].note == undo.note
    assert screen.tap("Redo").table.hand.round.level == to_chips(500)


@pytest.mark.parametrize("answers", [(), (Answer("Turn it up", entries.Proceed()),)])
def test_while_betting_remains_a_face_down_board_leads_to_the_picker(screen, deal, answers):
    deal(3, "call; call; check")
    scene = replace(screen.scene, prompts=(Prompt("The flop is dealt.", answers, face_down=(3,)),))
    board = table_view(scene, Taps()).board
    assert (board.label, type(board.effect(scene))) == ("Board", AskCards)


@pytest.mark.parametrize("seed", range(4))
def test_any_walk_through_the_forms_meets_no_fault_and_no_id_twice(started, seed):
    chance, screen = random.Random(seed), started(prices=Prices(buy_in=2_000, bounty=500)).play("out 4 by 1")
    forms = players_form, prizes_form, clock_form, rules_form, partial(game_form, tonight), partial(sign_in, "")
    for step in range(STEPS * 3):
        if not step % 6:
            screen.open(chance.choice([*forms, partial(set_up_form, True, None)]))
        if isinstance(screen.sheet, AskAmount):
            screen.tap(chance.choice(["0", "25", "5000"]), "OK")
        elif isinstance(screen.sheet, AskText):
            screen.type(chance.choice(["", "Jo", "60 40"]))
        else:
            ids = [each.id for each in within(screen.sheet) if isinstance(each, Offer)]
            assert len(ids) == len(set(ids)), screen.sheet.title
            screen.tap(chance.choice(sorted(screen.offered()) or ["Close"]))
    assert FAULT not in screen.notes
