"""The prize pool, the cash box, and a deal between the last players. The app offers figures, and they agree."""

from collections.abc import Callable, Sequence
from functools import partial

from dealerassist.announce.numbers import ordinal
from dealerassist.club import prizes, questions, summary
from dealerassist.club.books import Books
from dealerassist.club.entries import AgreeChop, CountBox
from dealerassist.poker.money import Chips, figures
from dealerassist.table.orders import PlayerId
from dealerassist.view.forms import Form, Group, Labelled, Offers, Piece, Tone, Words, amount, remark, row
from dealerassist.view.offers import Destination, Effect, Go, Kind, Offer, Scene
from dealerassist.view.plan.editing import NO_TOURNAMENT, tournament
from dealerassist.view.plan.prices import prices_form
from dealerassist.view.question import in_the_books

Method = Callable[[Sequence[Chips], Sequence[Chips], Chips], Sequence[Chips]]
Amounts = dict[PlayerId, Chips]

# Beyond a table's worth, working out ICM takes too long.
_MOST_IN_A_CHOP = 12


def prizes_form(scene: Scene) -> Form:
    books = scene.books
    if books.tournament is None:
        return Form("prizes", "Prizes", [Words(NO_TOURNAMENT)])
    pool = [Words(figures(books.pool), Tone.HUGE), remark(summary.sales_line(books))]
    if books.for_season:
        pool.append(remark(f"Another {figures(books.for_season)} is held for the season."))
    if not (books.pool or books.plan.prices.buy_in):
        pool.append(Words("Set a buy-in under Prices and shares."))
    paid = [(books.name(who), prize) for who, prize in books.chop.items()]
    paid += [(ordinal(place), prize) for place, prize in enumerate(books.payouts, 1) if place > len(books.chop)]
    if books.chop:
        pool.append(Words("The last players have agreed a chop.", Tone.OUTCOME))
    pool += [Words(whose, Tone.LARGE, value=figures(prize)) for whose, prize in paid if prize]
    *sums, verdict = summary.cash_box(books)
    counted = row(amount("counted", "Counted in the box", books.counted, CountBox, "Not counted"))
    box = [*map(Words, sums), Words(verdict, Tone.PROBLEM if books.cash_box.over else Tone.PLAIN), counted]
    can_chop = books.pool > 0 and 1 < books.left == len(books.still_in) <= _MOST_IN_A_CHOP and not books.finished
    actions = [
        Offer("prices", "Prices and shares", partial(prices_form, tournament)),
        Offer("chop", "Agree a chop", _begin_chop if can_chop else None),
    ]
    side = [Group("Cash box", box), *in_the_books(questions.about_money(books))]
    return Form("prizes", "Prizes", [Group("Prize pool", pool)], side, actions, side_width=None, has_undo=True)


def _begin_chop(scene: Scene) -> Effect:
    books = scene.books
    counted = {who: each.stays[who].stack for each in books.linked.values() for who in each.seats.values()}
    stacks = {each.id: 0 if scene.table.cash else counted.get(each.id) or 0 for each in books.still_in}
    agreed = books.chop if books.chop.keys() == stacks.keys() else _shared(books, stacks, prizes.chop_evenly)
    return partial(_chop_form, stacks, agreed)


def _shared(books: Books, stacks: Amounts, method: Method) -> Amounts:
    places, note = books.payouts[: len(stacks)], books.plan.prices.smallest_note
    if sum(places) != books.chop_due:
        # After an earlier chop, the money that is left is no longer the top prizes.
        places = prizes.divide(books.chop_due, places, note)
    return dict(zip(stacks, method(places, list(stacks.values()), note), strict=True))


def _chop_form(stacks: Amounts, agreed: Amounts, scene: Scene) -> Form:
    """A stack of 0 has not been counted."""
    books = scene.books

    def player(who: PlayerId) -> Piece:
        def counted(stack: Chips) -> Effect:
            return partial(_chop_form, stacks | {who: stack}, agreed)

        stack = amount(f"stack-{who}", "Stack", stacks[who], counted, "Not counted")
        prize = amount(f"prize-{who}", "Prize", agreed[who], lambda n: partial(_chop_form, stacks, agreed | {who: n}))
        return Labelled(books.name(who), row(stack, prize), width=420)

    def sharing(id: str, label: str, method: Method) -> Offer:
        if method is not prizes.chop_evenly and not all(stacks.values()):
            return Offer(id, label)
        return Offer(id, label, lambda _: partial(_chop_form, stacks, _shared(books, stacks, method)))

    def recording(id: str, label: str, chop: AgreeChop, kind: Kind = Kind.PLAIN) -> Offers:
        return row(Offer(id, label, (chop, Go(Destination.BACK)) if scene.allows(chop) else None, kind=kind))

    state = Words(f"{figures(books.chop_due)} is left to share.", lines=1)
    if spare := books.chop_due - sum(agreed.values()):
        words = f"{figures(abs(spare))} {'is not yet' if spare > 0 else 'too much is'} given out."
        state = Words(words, Tone.PROBLEM, lines=1)
    side = [
        state,
        row(sharing("evenly", "Evenly", prizes.chop_evenly)),
        row(sharing("by-chips", "By chips", prizes.chop_by_chips), sharing("by-icm", "By ICM", prizes.chop_by_icm)),
        remark("These two need every stack. ICM gives each stack its chance of each prize. Any prize can be typed."),
        recording("agree", "Everyone agrees", AgreeChop(agreed), Kind.PRIMARY),
        recording("cancel", "Cancel the chop", AgreeChop({})),
        Words(questions.over_first_prize(books, agreed), Tone.OUTCOME),
    ]
    return Form("chop", "Agree a chop", [*map(player, stacks)], side)
