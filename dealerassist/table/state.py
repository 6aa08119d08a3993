"""The state of one evening. All but `hand` is stored before each deal, so field names never change."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.poker.forced import Post
from dealerassist.poker.games import GAMES, Limit
from dealerassist.poker.hand import Hand, plus
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import BombPot, HouseRules, Stakes, Terms
from dealerassist.table.entries import Joining, Straddle
from dealerassist.table.mixes import Change, Mix, Variant
from dealerassist.table.orders import HandForHand, Link, Order, PlayerId, Sales, Stamp
from dealerassist.table.report import Event, Goods, Joined, Out, Sale, Stay

Logged = TypeVar("Logged", bound=Event)


class Sitter(Struct, frozen=True, omit_defaults=True):
    player: PlayerId
    # As of the last finished hand. `Table.stack` also follows the hand in progress.
    stack: Chips | None = None
    name: str = ""
    sounds_like: str = ""
    # In the present hand, or between hands in the last.
    dealt_in: bool = False
    away: bool = False
    owes_small: bool = False
    owes_big: bool = False
    joining: Joining = Joining.POST
    # Nobody gave `stack` as a count to follow: it came from a rebuy or a counted all-in.
    estimated: bool = False
    # When the dealer last counted it.
    counted_at: Stamp = 0
    # It lost what may have been all its chips. This is its out, should the dealer say so.
    may_be_out: Out | None = None
    # Back in the chair that they never really left, so they need not wait for the button to pass.
    never_out: bool = False


class Guest(Struct, frozen=True, omit_defaults=True):
    """Anyone who has sat at this table tonight."""

    # The last order that had them here, and the stamp of the last one that was followed.
    order: Order
    heard: Stamp = 0
    # As they were when they last got up.
    seat: Seat = 0
    name: str = ""
    stack: Chips | None = None
    # What the stack was thought to be, where it was not counted.
    estimate: Chips | None = None
    # What they have won or lost here while the stack that they brought is not known.
    gained: Chips | None = None
    # When the desk last had them sit down here.
    seated_at: Stamp = 0
    # As in a `Stay`.
    released: Stamp = 0
    to: int = 0
    before: Stay | None = None
    # They were released to no table, though they were still in.
    is_undrawn: bool = False


class Positions(Struct, frozen=True):
    """The button and the small blind may fall on empty seats."""

    button: Seat
    small: Seat
    big: Seat


class Lineup(Struct, frozen=True, omit_defaults=True):
    """Who is dealt into one hand, and who posts what."""

    seats: tuple[Seat, ...]
    # None in stud.
    positions: Positions | None = None
    small_blind: Seat | None = None
    posts: tuple[Post, ...] = ()
    bought_button: bool = False
    # The blinds' positions are those of the hand after it, and nobody posts them.
    is_bomb_pot: bool = False

    @property
    def button(self) -> Seat | None:
        return self.positions.button if self.positions else None

    @property
    def big_blind(self) -> Seat | None:
        return self.positions.big if self.positions and not self.is_bomb_pot else None


class LastDeal(Struct, frozen=True):
    lineup: Lineup
    variant: Variant
    stakes: Stakes
    # It was void, so the next deal repeats it.
    again: bool = False


class Table(Struct, frozen=True, omit_defaults=True):
    # It begins the id of each player who sits down here with none, so that no other evening has that id.
    prefix: str = ""
    seats: dict[Seat, Sitter] = {}
    # How many chairs there are: at least the highest seat ever taken.
    size: int = 0
    guests: dict[PlayerId, Guest] = {}
    # Comings, goings and sales, for the books.
    log: tuple[Event, ...] = ()
    # The stamp of the record that is being applied, and 0 at any other time.
    now: Stamp = 0
    link: Link = Link()
    sales: Sales = Sales()
    hand_for_hand: HandForHand | None = None
    # What `hand_for_hand` was at the last deal.
    dealt_under: HandForHand | None = None

    # These are for the next deal. The present hand's are in `hand.terms`.
    variant: Variant = Variant("holdem", Limit.NO)
    stakes: Stakes = Stakes()
    level: int | None = None
    # That level's stakes, if the dealer has set others.
    overruled: Stakes | None = None
    chip: Chips | None = None
    cash: bool = False
    house: HouseRules = HouseRules()
    standby: bool = False
    rebuy_stack: Chips | None = None
    mix: Mix | None = None
    hands_of_variant: int = 0
    bomb: BombPot | None = None
    straddles: tuple[Straddle, ...] = ()

    # Where the last hand with blinds had them. They stay put through stud.
    positions: Positions | None = None
    next_button: Seat | None = None
    last_deal: LastDeal | None = None
    # Counts every deal, void ones too.
    hand_number: int = 0
    # The hand in progress, or the last one until the next is dealt.
    hand: Hand | None = None
    # Who that hand was dealt to, wherever they sit now, and the stamp of its deal.
    dealt_to: dict[Seat, PlayerId] = {}
    dealt_at: Stamp = 0
    # Rebuys were open at that deal.
    dealt_with_rebuys: bool = False
    # Those who lost one hand together with chips that nobody counted, until the dealer says who had more.
    unranked: tuple[PlayerId, ...] = ()

    @property
    def terms(self) -> Terms:
        return Terms(GAMES[self.variant.game], self.variant.limit, self.stakes, self.house, self.cash, self.chip)

    @property
    def hand_in_progress(self) -> Hand | None:
        return None if self.hand is None or self.hand.over else self.hand

    @property
    def redeal(self) -> LastDeal | None:
        """The last deal, if it was void and the next repeats it."""
        return self.last_deal if self.last_deal and self.last_deal.again else None

    @property
    def is_change_due(self) -> bool:
        """In a mixed game, the present game has had its turn."""
        mix, last = self.mix, self.last_deal
        if mix is None or last is None or not self.hands_of_variant:
            return False
        if mix.change is Change.LEVEL:
            return self.stakes != last.stakes
        return self.hands_of_variant >= (mix.hands if mix.change is Change.HANDS else len(last.lineup.seats))

    def rotated(self) -> "Table":
        """The table set for the game of the next deal. A redeal keeps its game."""
        if self.mix is None or self.mix.dealers_choice or self.redeal or not self.is_change_due:
            return self
        variants = self.mix.variants
        following = variants.index(self.variant) + 1 if self.variant in variants else 0
        return replace(self, variant=variants[following % len(variants)], hands_of_variant=0)

    def sitter(self, seat: Seat) -> Sitter:
        if seat not in self.seats:
            raise Refusal(f"Nobody is in seat {seat}.")
        return self.seats[seat]

    def is_playing(self, seat: Seat) -> bool:
        """The player in this seat was dealt into the hand in progress."""
        return self.hand_in_progress is not None and seat in self.seats and self.seats[seat].dealt_in

    def stack(self, seat: Seat) -> Chips | None:
        """The chips behind, or None if unknown."""
        return self.hand.stack(seat) if self.hand and self.is_playing(seat) else self.seats[seat].stack

    def is_estimate(self, seat: Seat) -> bool:
        """The figure for this stack is not one that the rules act on."""
        if self.hand and self.is_playing(seat):
            return self.hand.players[seat].estimated
        return self.seats[seat].estimated and not self.house.follow_stacks

    def doubt(self, seat: Seat) -> Out | None:
        """The out that this seat may have had, until it shows that it is still playing."""
        sitter = self.seats.get(seat)
        if sitter is None or sitter.may_be_out is None:
            return None
        has_played = self.hand is not None and self.is_playing(seat) and self.hand.has_played(seat)
        return None if has_played else sitter.may_be_out

    @property
    def is_held(self) -> bool:
        """It has played its hand, hand for hand, and waits for the other tables."""
        allowed, dealt = self.hand_for_hand, self.dealt_under
        return allowed is not None and dealt is not None and dealt >= allowed and not self.redeal

    def seat_of(self, player: PlayerId) -> Seat | None:
        return next((seat for seat, sitter in self.seats.items() if sitter.player == player), None)

    def events(self, player: PlayerId, *kinds: type[Logged]) -> list[Logged]:
        return [event for event in self.log if event.player == player and isinstance(event, kinds)]

    def out_of(self, player: PlayerId) -> Out | None:
        """The player's out, unless they have come back into the tournament since."""
        guest = self.guests[player]
        for event in reversed(self.log):
            if event.player != player:
                continue
            if isinstance(event, Out):
                back_at = max(guest.order.back_at, guest.order.handed)
                return None if back_at and back_at > event.stamp else event
            if isinstance(event, Joined) or (isinstance(event, Sale) and event.goods is Goods.REBUY):
                break
        return None

    @property
    def is_hand_of_last_game(self) -> bool:
        """The table has switched between tournament and cash since its hand was dealt."""
        return self.hand is not None and self.hand.terms.cash != self.cash

    def last_out_from(self, seat: Seat) -> PlayerId | None:
        """Of the players who are still out, the last to have left this seat."""
        outs = (self.out_of(who) for who, guest in self.guests.items() if guest.seat == seat and not self.seat_of(who))
        latest = max(filter(None, outs), key=lambda each: each.stamp, default=None)
        return latest.player if latest else None

    def last_moved_from(self, seat: Seat) -> PlayerId | None:
        """Whoever has gone to another table from this empty seat since the last deal, and is not known to be out."""
        moved = {who: each for who, each in self.guests.items() if each.to or each.is_undrawn}
        gone = (who for who, each in moved.items() if each.seat == seat and each.released > self.dealt_at)
        return None if seat in self.seats else next((who for who in gone if not self.out_of(who)), None)

    def knocking_out(self, seats: Iterable[Seat]) -> tuple[PlayerId, ...]:
        """The players in these seats. A winner may have moved to another table before the dealer names them."""
        return tuple(dict.fromkeys(self.last_moved_from(seat) or self.sitter(seat).player for seat in seats))

    def with_gain(self, seat: Seat, chips: Chips | None) -> "Table":
        """With None, the seat's stack no longer follows from what its player brought."""
        player = self.seats[seat].player
        guest = self.guests[player]
        gained = plus(guest.gained, chips)
        return self if guest.gained is None else self.with_guest(player, replace(guest, gained=gained))

    def with_sitter(self, seat: Seat, sitter: Sitter) -> "Table":
        return replace(self, seats=dict(sorted({**self.seats, seat: sitter}.items())))

    def with_guest(self, player: PlayerId, guest: Guest) -> "Table":
        return replace(self, guests={**self.guests, player: guest})

    def without(self, seat: Seat) -> "Table":
        """The seat is empty, and the table remembers who was in it."""
        sitter = self.seats[seat]
        stack = self.stack(seat)
        # An estimate must not come back as a count.
        stack, estimate = (None, stack) if stack and self.is_estimate(seat) else (stack, None)
        guest = replace(self.guests[sitter.player], seat=seat, name=sitter.name, stack=stack, estimate=estimate)
        seats = {other: each for other, each in self.seats.items() if other != seat}
        return replace(self.with_guest(sitter.player, guest), seats=seats)

    def logged(self, *events: Event) -> "Table":
        return replace(self, log=(*self.log, *events))

    def out_now(self, player: PlayerId, by: tuple[PlayerId, ...] = (), stack: Chips = 0) -> Out:
        guest = self.guests[player]
        return Out(player, self.now, by, stack, self.dealt_under, max(guest.heard, guest.seated_at, guest.order.handed))

    def with_out(self, out: Out) -> "Table":
        return self if self.cash or self.out_of(out.player) else self.logged(out)

    def without_out(self, player: PlayerId) -> "Table":
        """The player was never out."""
        out = self.out_of(player)
        return replace(self, log=tuple(event for event in self.log if event is not out)) if out else self
