"""Playing a PHH hand's actions through the rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from dealerassist.formats.phh import reading
from dealerassist.poker import awards, betting, dealing, limits, showdown, streets
from dealerassist.poker.cards import Card, parse_cards
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import Chips, figures, parse_amount
from dealerassist.poker.moves import Action, Seat
from dealerassist.poker.refusals import MayNotRaise, Refusal, Unreadable, WrongSize

_ACTIONS = {"f": Action.FOLD, "cc": Action.CALL, "pb": Action.BRING_IN}


class Result(NamedTuple):
    # In the file's player order, with None where unknown.
    stacks: list[Chips | None]
    # Where the record and the rules part ways without stopping the hand.
    notes: list[str]
    is_finished: bool = True


def replay(fields: Mapping[str, Any]) -> Result:
    """Plays as far as the history goes. Raises a `Refusal` that names the first impossible action."""
    played = _Replay(reading.dealt(fields))
    for number, action in enumerate(reading.actions(fields), start=1):
        try:
            played.take(action.partition("#")[0].split())
        except Refusal as refusal:
            raise Refusal(f"Action {number}, {action[:60]!r}: {refusal}") from None
    return played.finish()


class _Replay:
    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.seats = {f"p{seat}": seat for seat in hand.players}
        # Kept as text and read only at a showdown, since most hands never reach one.
        self.dealt = dict.fromkeys(hand.players, "")
        self.board = ""
        self.shown: dict[Seat, str] = {}
        self.mucked: list[Seat] = []
        self.notes: list[str] = []

    def take(self, words: list[str]) -> None:
        match words:
            case [who, "f" | "cc" | "pb" as verb]:
                self._act(self._seat(who), _ACTIONS[verb])
            case ["d", "dh", who, cards]:
                self._deal(self._seat(who), cards)
            case [who, "cbr", total]:
                self._act(self._seat(who), Action.RAISE, parse_amount(total))
            case ["d", "db", cards]:
                self._board(cards)
            case [who, "sd", *discards] if len(discards) < 2:
                self._draw(self._seat(who), "".join(discards))
            case [who, "sm", *cards] if len(cards) < 2:
                self._show(self._seat(who), "".join(cards))
            case [_, *_]:
                raise Unreadable("This is not a PHH action.")

    def finish(self) -> Result:
        hand = self.hand
        for seat in () if hand.in_play else self.mucked:
            hand = hand if hand.over else showdown.muck(hand, seat)
        if not hand.over and (hand.in_play or len(self.board) // 2 < hand.game.board_size):
            turn = f", with p{hand.to_act} to act" if hand.to_act else ""
            note = f"The history stops before the hand ends{turn}. The stacks are the chips behind at that point."
            return Result([hand.players[seat].stack for seat in sorted(hand.players)], [*self.notes, note], False)
        held = {} if hand.over else {seat: self._held(seat) for seat in hand.live}
        for seat, cards in held.items():
            hand = showdown.show(hand, seat, tuple(cards)) if cards else hand
        hand, undecided = (hand, set()) if hand.over else self._decide(hand)
        stacks = [None if seat in undecided else hand.players[seat].stack for seat in sorted(hand.players)]
        return Result(stacks, self.notes)

    def _decide(self, hand: Hand) -> tuple[Hand, set[Seat]]:
        """A hand that is never tabled loses to one that is. With none tabled the result is unknown, and not a split."""
        pots = [awards.contenders(hand, pot) for _, pot in awards.unpaid(hand)]
        unknown = {seat for seat in hand.live if not awards.is_tabled(hand, seat)}
        tabled = set(self.shown) - unknown
        unclaimed = (len(seats) > 1 and unknown.intersection(seats) and tabled.isdisjoint(seats) for seats in pots)
        if any(unclaimed) or "?" in self.board:
            self.notes.append("The showdown's cards are not recorded, so its result is unknown.")
            return hand, set(hand.live)
        for seat in sorted(unknown):
            hand = hand if hand.over else showdown.muck(hand, seat, stands=True)
        return hand if hand.over else showdown.award(hand), set()

    def _seat(self, who: str) -> Seat:
        if who not in self.seats:
            raise Unreadable(f"There is no player {who[:20]}.")
        return self.seats[who]

    def _held(self, seat: Seat) -> list[Card]:
        cards = _known(self.shown.get(seat, "") + self.dealt[seat])
        size = self.hand.cards_held
        if len(shown := _known(self.shown.get(seat, ""))) == size:
            return shown
        return cards if len(cards) >= size else []

    def _deal(self, seat: Seat, cards: str) -> None:
        game, already = self.hand.game, len(self.dealt[seat]) // 2
        self.dealt[seat] += cards
        if not game.is_stud or not self.hand.in_play:
            return
        down = game.streets[0].down
        for place, text in enumerate(_pairs(cards), start=already):
            if down <= place < down + game.up_by(len(game.streets)) and "?" not in text:
                self.hand = dealing.deal_up_card(self.hand, seat, *parse_cards(text))

    def _board(self, cards: str) -> None:
        self.board += cards
        if "?" not in self.board:
            self.hand = dealing.deal_board(self.hand, parse_cards(cards), closes_round=False)
        if self.hand.in_play and len(self.board) // 2 > self.hand.board_due:
            raise Refusal(f"The round is not over: p{self.hand.to_act} is to act.")

    def _draw(self, seat: Seat, discards: str) -> None:
        self._check_turn(seat)
        held = _pairs(self.dealt[seat])
        for card in _pairs(discards):
            if card in held:
                held.remove(card)
            else:
                held = ["??"] * (len(held) - 1)
        self.dealt[seat] = "".join(held)
        self.shown.pop(seat, None)
        self.hand = streets.draw(self.hand, len(discards) // 2)

    def _show(self, seat: Seat, cards: str) -> None:
        if self.hand.phase is Phase.BETTING:
            raise Refusal(f"The betting is not over: p{self.hand.to_act} is to act.")
        if not cards and seat not in self.mucked:
            self.mucked.append(seat)
        elif cards.strip("?-"):
            self.shown[seat] = cards

    def _act(self, seat: Seat, action: Action, total: Chips | None = None) -> None:
        hand = self.hand
        if hand.to_act != seat and hand.game.is_stud and hand.in_play and not hand.has_acted:
            if hand.to_act:
                street = hand.game.streets[hand.street].name
                self.notes.append(f"On {street} p{seat} opens, where the cards say p{hand.to_act}.")
            hand = self.hand = streets.open_at(hand, seat)
        if action is Action.CALL and hand.phase in (Phase.SHOWDOWN, Phase.DRAWING) and hand.bettors == (seat,):
            # Some sites have the last player with chips check, though there is nobody to bet against.
            return
        self._check_turn(seat)
        if hand.phase is Phase.DRAWING:
            raise Refusal(f"p{seat} is to draw.")
        self.hand = betting.act(hand, action) if total is None else self._wager(seat, total)

    def _wager(self, seat: Seat, total: Chips) -> Hand:
        hand, player = self.hand, self.hand.players[seat]
        if player.stack is not None and total > player.bet + player.stack:
            raise Refusal(f"That is more than p{seat} has.")
        if player.stack is None and total < limits.least_raise(hand):
            return betting.act(hand, Action.ALL_IN, total)
        try:
            return betting.act(hand, Action.RAISE, total, stands=_is_short_but_covers(hand, seat, total))
        except (WrongSize, MayNotRaise) as refusal:
            if not _raise_rules_vary(hand):
                raise
            self.notes.append(f"The raise to {figures(total)} by p{seat} is taken as recorded. {refusal}")
            return betting.act(hand, Action.RAISE, total, stands=True)

    def _check_turn(self, seat: Seat) -> None:
        if self.hand.to_act != seat:
            raise Refusal(f"It is p{self.hand.to_act}'s turn." if self.hand.to_act else "The betting is over.")


def _is_short_but_covers(hand: Hand, seat: Seat, total: Chips) -> bool:
    """A raise that puts every opponent all in is as good as a full one."""
    others = (hand.players[other] for other in hand.live if other != seat)
    return total < limits.least_raise(hand) and all(
        other.stack is not None and other.bet + other.stack <= total for other in others
    )


def _raise_rules_vary(hand: Hand) -> bool:
    """Houses disagree on who may raise, and how much, after a short all-in, a short blind or a straddle."""
    blinds = [player for player in hand.players.values() if player.blind and not hand.street]
    has_odd_blinds = len(blinds) > 2 or any(player.all_in and player.bet == player.blind for player in blinds)
    # In fixed limit half a bet counts as a whole one, so any all-in may have been short.
    is_short = showdown.is_all_in(hand) if limits.by_whole_bets(hand) else hand.round.level > hand.round.full_level
    return has_odd_blinds or is_short or len(hand.bettors) < 2


def _pairs(text: str) -> list[str]:
    return [text[place : place + 2] for place in range(0, len(text), 2)]


def _known(text: str) -> list[Card]:
    return list(dict.fromkeys(parse_cards("".join(pair for pair in _pairs(text) if "?" not in pair))))
