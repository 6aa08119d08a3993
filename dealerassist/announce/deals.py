"""What is said of a deal: as the hand before it ends, and again as the cards come out."""

from collections.abc import Iterator

from msgspec.structs import replace

from dealerassist.announce import procedures, turns
from dealerassist.announce.sentences import Detail, Sentence, always, amount, say, teach, which, who
from dealerassist.poker import dealing
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Seat
from dealerassist.poker.stakes import BombPot, Terms
from dealerassist.table import button, hands
from dealerassist.table.mixes import Variant
from dealerassist.table.state import Lineup, Table

_LIMITS = {Limit.NO: "No-limit", Limit.POT: "Pot-limit", Limit.FIXED: "Limit"}


def game_name(terms: Terms) -> str:
    return f"{_LIMITS[terms.limit]} {terms.game.title}"


def stakes(terms: Terms) -> Iterator[Sentence]:
    forced = terms.stakes
    if terms.game.is_stud:
        yield always("Bring-in {}.", amount(terms.bring_in))
    elif not terms.bomb:
        yield _small_and_big("Blinds", "blind", forced.small_blind, forced.big_blind)
    if terms.limit is Limit.FIXED:
        yield _small_and_big("Limits", "bet", terms.small_bet, terms.big_bet)
    if terms.ante:
        yield always("Ante {}.", amount(terms.ante))
    if forced.bb_ante and not (terms.game.is_stud or terms.bomb):
        yield always("Big blind ante {}.", amount(forced.bb_ante))


def _small_and_big(heading: str, kind: str, small: Chips, big: Chips) -> Sentence:
    """As captioned, "five hundred and one thousand" is heard as one number. Without a pause, "blind" is "nine"."""
    spoken = always("Small {}, {}. Big {}, {}.", kind, amount(small), kind, amount(big))
    return replace(spoken, caption=f"{heading} {figures(small)} and {figures(big)}.")


def next_hand(before: Table, table: Table) -> Iterator[Sentence]:
    """Between hands, what is newly unusual about the coming one, or was said of it and no longer holds."""
    coming = button.coming(table)
    if coming is None or table.hand is None:
        return
    told = button.coming(before) if before.hand else None
    changes = _changes(table)
    if changes and (told is None or changes != _changes(before)):
        yield always("Coming up.")
        yield from changes
    unusual, was = _unusual(table, coming), _unusual(before, told) if told else []
    if unusual != was:
        yield from unusual or blinds(table, coming)


def blinds(table: Table, dealt: Lineup) -> list[Sentence]:
    """Where the button and blinds are, in full."""
    if dealt.button is None:
        return []
    said = [say("Button on seat {}.", dealt.button)]
    if dealt.big_blind:
        small = dealt.small_blind
        said.append(say("Small blind, {}.", who(table, small)) if small else always("No small blind."))
        said.append(say("Big blind, {}.", who(table, dealt.big_blind)))
    return said


def _changes(table: Table) -> list[Sentence]:
    """The books announce the clock's levels themselves."""
    last, terms = table.last_deal, hands.next_terms(table)
    said = _new_game(table, terms)
    is_the_clocks = table.level is not None and table.overruled is None
    if terms.bomb:
        return [*said, _bomb(terms.bomb)]
    return [*said, *stakes(terms)] if said or (last and last.stakes != terms.stakes and not is_the_clocks) else said


def _new_game(before: Table, terms: Terms) -> list[Sentence]:
    was = before.last_deal.variant if before.last_deal else Table().variant
    if before.hand:
        was = Variant(before.hand.game.name, before.hand.terms.limit)
    is_new = Variant(terms.game.name, terms.limit) != was
    return [always("The game is {}.", game_name(terms), chime=True)] * is_new


def _bomb(bomb: BombPot) -> Sentence:
    return always("Bomb pot{}: {} each.", ", two boards" * (bomb.boards > 1), amount(bomb.ante), chime=True)


def _unusual(before: Table, dealt: Lineup) -> list[Sentence]:
    last, said = before.last_deal, []
    if last is None or dealt.button is None or dealt.big_blind is None:
        return []
    if len(dealt.seats) == 2 < len(last.lineup.seats):
        said.append(always("Heads up: the button posts the small blind."))
    if dealt.button == last.lineup.button and not last.again:
        said.append(always("Button stays."))
    elif dealt.button not in dealt.seats:
        said.append(always("Dead button, on seat {}.", dealt.button))
    if dealt.small_blind is None:
        said.append(always("No small blind."))
    return [*said, always("Big blind, {}.", who(before, dealt.big_blind))] if said else []


def deal(before: Table, table: Table, hand: Hand) -> Iterator[Sentence]:
    terms, last = hand.terms, before.last_deal
    yield from (new_game := _new_game(before, terms))
    if terms.bomb:
        yield _bomb(terms.bomb)
    elif last is None or new_game or last.stakes != terms.stakes:
        yield from stakes(terms)
    if table.last_deal and not terms.bomb:
        yield from _forced_bets(before, table, hand, table.last_deal.lineup)
    for seat, sitter in table.seats.items():
        if not (sitter.dealt_in or sitter.away or sitter.stack == 0):
            yield say("{} waits a hand.", who(table, seat))
    yield teach(procedures.how_to_deal(terms, 0))
    if dealing.lacks_last_burn(hand):
        yield say("The deck is one card short, so there is no burn before the river.")
    if short := [seat for seat, player in hand.players.items() if player.all_in and not player.folded]:
        yield always("{}, all in.", which(table, short), chime=True)
    if terms.bomb:
        yield from turns.new_street(hand, after=0)


def _forced_bets(before: Table, table: Table, hand: Hand, dealt: Lineup) -> Iterator[Sentence]:
    unusual = _unusual(replace(table, last_deal=before.last_deal), dealt)
    yield from unusual or (replace(each, level=Detail.TEACHING) for each in blinds(table, dealt))
    for post in dealt.posts:
        for chips, kind in ((post.live, "live"), (post.dead, "dead")):
            if chips:
                yield always("{} posts {} {}.", who(table, post.seat), amount(chips), kind)
    for seat in dict.fromkeys(straddle.seat for straddle in before.straddles):
        if seat in hand.straddles:
            yield straddles(table, seat, hand.straddles[seat])
        else:
            yield always("Seat {} cannot straddle in this hand, so its chips go back.", seat)


def straddles(table: Table, seat: Seat, total: Chips) -> Sentence:
    return always("{} straddles for {}.", who(table, seat), amount(total), chime=True)
