"""The house rules, in plain words."""

from functools import partial

from msgspec.structs import replace

from dealerassist.poker.stakes import HouseRules
from dealerassist.table.entries import SetHouse
from dealerassist.view.forms import Form, Group, Labelled, Number, Piece, Switch, choice, confirm, remark
from dealerassist.view.offers import Effect, Offer, Scene

# Each switch says what happens when it is on, and its note what happens when it is off.
TOPICS = {
    "Saying amounts": {
        "show_pot": ("Show the pot during the betting", "Off: it appears at the showdown. Pot-limit always shows it."),
        "count_all_ins": ("Say the amount of an all-in", "Off: it is counted only when the player to act asks."),
        "say_minimum_raise": ("Say the minimum raise", "Off: it is on the screen, but not spoken."),
        "follow_stacks": (
            "Trust every stack that is known",
            "Off: a stack worked out from a rebuy or a won all-in never makes a call an all-in.",
        ),
    },
    "Button and antes": {
        "moving_button": (
            "The button always moves to a player",
            "Off: it may be dead on an empty seat, so that nobody misses the big blind.",
        ),
        "ante_first": (
            "A short big blind pays the ante first",
            "Off: the blind comes first, and the ante from whatever is left.",
        ),
    },
    "Dealing errors": {
        "river_replaces_early_turn": (
            "The river card replaces an early turn card",
            "Off: the early card is shuffled back, and the turn is dealt with no new burn.",
        ),
        "redeal_four_card_flop": (
            "A four-card flop is shuffled back and dealt again",
            "Off: the four are mixed face down, and one becomes the next burn.",
        ),
    },
    "Cash games": {
        "straddle_sets_raise": (
            "A straddle doubles the minimum raise",
            "At 1/2 with a straddle of 4, the least raise is to 8. Off: it is to 6.",
        ),
        "button_straddle": ("The button may straddle", "Off: only the seat after the big blind may."),
        "newcomers_post": ("A new player posts, or waits for the big blind", "Off: a new player is dealt in free."),
        "buy_the_button": (
            "A returning player may buy the button",
            "That is, post both blinds from between the button and the small blind. Off: they wait.",
        ),
    },
    "Limit games": {
        "ante_in_pot": ("Pot-limit: antes count before the flop", "Off: they count from the flop on."),
        "round_up_pot": (
            "Pot-limit: round the pot up",
            "The small blind counts as a big one, so 5/10 opens to 40. Off: it opens to 35.",
        ),
        "raise_cap": ("Fixed limit: raises in a round", "After the opening bet."),
    },
    "Stud, short deck": {
        "stud_ties_by_seat": ("Stud: tied boards go to the lower seat", "Off: the suit of the top card decides."),
        "stud_open_pair": (
            "Stud: an open pair on fourth street allows the big bet",
            "Off: fourth street is always the small bet.",
        ),
        "stud_odd_chip_all_cards": ("Stud: all seven cards decide the odd chip", "Off: only the five that play do."),
        "trips_beat_straight": ("Short deck: three of a kind beats a straight", "Off: the straight wins."),
    },
}


def rules_form(scene: Scene, topic: str = next(iter(TOPICS))) -> Form:
    house = scene.table.house

    def control(name: str, label: str, note: str) -> Piece:
        def change(value: int) -> Effect:
            return SetHouse(replace(house, **{name: value}))

        if isinstance(value := getattr(house, name), bool):
            return Switch(name, label, value, change, note)
        return Labelled(label, Number("raises", range(1, 11), value, change), note)

    names = {each: each for each in TOPICS}
    topics = choice("topic", names, topic, lambda other: partial(rules_form, topic=other), columns=1)
    rules = Group("", [control(name, *words) for name, words in TOPICS[topic].items()])
    note = remark("The standard rules are the Poker TDA's. A change applies from the next hand, and is remembered.")
    consequence = "Every switch goes back to how it began."
    reset = confirm("Use the standard rules?", [consequence], "Use them", SetHouse(HouseRules()))
    actions = [Offer("reset", "Standard rules", reset)]
    return Form("rules", "House rules", [rules, note], [topics], actions, side_width=280, is_side_first=True)
