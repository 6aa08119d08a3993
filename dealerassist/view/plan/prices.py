"""What a tournament costs, what it buys and how its prizes are shared, and the values of the club's chips."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from dealerassist.club.prizes import SPLITS, parse_shares
from dealerassist.poker.money import UNIT, Chips, figures
from dealerassist.view.forms import Form, Group, Labelled, Menu, Number, Offers, amount, choice, remark, row
from dealerassist.view.offers import AskAmount, AskText, Effect, Keep, Kind, Offer, Scene
from dealerassist.view.plan.editing import Which

# Where New Zealand's first two classes of gambling end.
_USUAL_LIMITS = (500 * UNIT, 5_000 * UNIT)
_PRICES = {"buy_in": "Buy-in", "rebuy": "Rebuy", "add_on": "Add-on", "bounty": "Bounty"}
_MOST_CHIPS = 8


def prices_form(which: Which, scene: Scene) -> Form:
    editing = which(scene)
    plan, prices = editing.plan, editing.plan.prices

    def setting(field: str, value: object) -> Effect:
        return editing.change(prices=replace(prices, **{field: value}))

    def price(field: str, label: str) -> Offer:
        priced = partial(prices.with_price, field)
        return amount(field, label, getattr(prices, field), lambda cost: editing.change(prices=priced(cost)))

    ends = [*range(len(plan.structure.levels) + 1), None]
    end = ends.index(plan.rebuy_levels if plan.rebuy_levels in ends else None)
    names = ["No rebuys", *(f"Level {level}" for level in ends[1:-1]), "The end"]
    until = editing.changing("rebuy_levels")
    rebuys = Number("rebuy levels", range(len(ends)), end, lambda place: until(ends[place]), names.__getitem__)
    stacks = row(editing.amount("stack", "Starting stack"), editing.amount("add_on_stack", "Add-on chips"))
    chips = [stacks, Labelled("Rebuys until", rebuys, "A rebuy is one starting stack. Nothing is sold later.")]
    no_rake = remark("The bounty is paid on top of each entry. All the rest is the prize pool: there is no rake.")
    if scene.books.cash_box.taken and not editing.draft:
        no_rake = remark("A new price applies to everything that has been sold tonight. The bounty is paid on top.")
    paying = Group("What players pay", [Offers([price(*each) for each in _PRICES.items()], columns=2), no_rake])
    note = amount("note", "Smallest note", prices.smallest_note, lambda note: setting("smallest_note", note or 1))
    rounded = remark("Prizes are rounded to the smallest note. You are warned if they pass the limit.")
    limit = _limit(prices.prize_limit, lambda limit: setting("prize_limit", limit or None))
    paid = Group("Prizes", [row(_shares(prices.shares, partial(setting, "shares"))), row(note, limit), rounded])
    main = [Group("Chips", chips), paying]
    return Form("prices", "Stack and prizes", main, [paid], side_width=None, has_undo=not editing.draft)


def _shares(shares: tuple[float, ...], then: Callable[[tuple[float, ...]], Effect]) -> Offer:
    splits: list[tuple[float, ...]] = [(), *SPLITS]
    usual = choice("shares", {each: _percent(each) for each in splits}, shares, then, columns=2)
    title, now = "Percentages from first place, like 50 30 20", " ".join(f"{share:g}" for share in shares)
    ask = AskText(title, lambda typed: then(parse_shares(typed)), now, is_name=False)
    menu = Menu("shares", "Shares of the prize pool", [usual, row(Offer("type", "Type your own", ask))], lasting=True)
    return Offer("shares", "Shares, from first place", menu, value=_percent(shares))


def _percent(shares: tuple[float, ...]) -> str:
    return " / ".join(f"{share:g}" for share in shares) + "%" if shares else "By the size of the field"


def _limit(limit: Chips | None, then: Callable[[Chips], Effect]) -> Offer:
    usual = choice("limit", {each: figures(each) for each in _USUAL_LIMITS} | {0: "No limit"}, limit or 0, then)
    other = row(Offer("other", "Another amount", AskAmount("Prize limit", then, is_money=True)))
    law = remark("In New Zealand, class 1 ends at NZ$500 and class 2 at NZ$5,000.")
    menu = Menu("limit", "Prize limit", [law, usual, other], lasting=True)
    return Offer("limit", "Prize limit", menu, value=figures(limit) if limit else "None")


def chips_form(scene: Scene) -> Form:
    why = remark("The smallest chip decides how pots are split. All of them are used for chip races and chip rulings.")
    tournament = _chips("Tournament", "tournament_chips", scene.desk.chips)
    return Form("chips", "The club's chips", [why, tournament, _chips("Cash game", "cash_chips", scene.cash_chips)])


def _chips(name: str, setting: str, chips: tuple[Chips, ...]) -> Group:
    def ask(chip: Chips | None) -> AskAmount:
        def keep(value: Chips) -> Effect:
            return Keep({setting: tuple(sorted((set(chips) - {chip} | {value}) - {0})) or chips})

        remove = Offer("remove", "Remove", keep(0)) if chip and chips[1:] else None
        return AskAmount("Chip value", keep, chip, blank=remove, is_money=True)

    offers = [Offer(f"{setting}-{chip}", figures(chip), ask(chip), picture=chip) for chip in chips]
    add = Offer(f"{setting}-add", "Add", ask(None) if len(chips) < _MOST_CHIPS else None, kind=Kind.QUIET)
    return Group(name, [Offers([*offers, add], columns=_MOST_CHIPS)])
