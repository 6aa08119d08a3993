"""What the table's own state leaves to ask the dealer, and the ways on from a refusal."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from dealerassist.poker import irregular, pots, refusals
from dealerassist.poker.games import GAMES, Limit
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Action, Seat, clockwise
from dealerassist.table import amendments, entries, rules, settling
from dealerassist.table.entries import Act, Command, Fault, FaultKind
from dealerassist.table.ledger import Ledger
from dealerassist.table.page import HandPage, Line
from dealerassist.table.prompts import Answer, Prompt, Topic
from dealerassist.table.report import Goods
from dealerassist.table.state import Table

# No bet of fewer big blinds than this can be all the chips in play.
_DEEP = 4
_MOST_LETTERS = 20
_TOO_EARLY = Answer("Dealt too early", Fault(FaultKind.EARLY_BOARD))


def prompts(ledger: Ledger, in_play: Callable[[], Chips | None]) -> Iterator[Prompt]:
    """`in_play` gives all the chips that have been sold, where that is known."""
    page, table = ledger.current, ledger.table
    yield from (prompt for each in ledger.pages for prompt in _needless_rebuys(each))
    for line in page.lines:
        is_this_game = line.counts and line.before.cash == table.cash
        if isinstance(line.entry, Act) and line.entry.total and is_this_game and not line.entry.stands:
            yield from _odd_amount(line, line.entry, line.entry.total, in_play)
    if hand := table.hand_in_progress:
        yield from _during(hand)
        if amendments.closed_by_board(page):
            yield Prompt("The new card was taken to close the round.", (_TOO_EARLY,), topic=Topic.CLOSED_BY_BOARD)
    elif table.mix and table.mix.dealers_choice and table.is_change_due:
        yield _choice_of_game(table)
    for seat, sitter in table.seats.items():
        who = f"{seat}, {sitter.name[:_MOST_LETTERS]}," if sitter.name else seat
        if sitter.stack == 0 and not table.is_playing(seat):
            yield Prompt(f"Seat {who} has no chips.", _rebuy_or_out(table, seat), seat, topic=Topic.NO_CHIPS)
        elif table.doubt(seat):
            answers = (*_rebuy_or_out(table, seat), Answer("Still has chips", entries.Recount(seat, None)))
            yield Prompt(f"Is seat {who} out? Its chips were not counted.", answers, seat, topic=Topic.MAY_BE_OUT)
    if tied := settling.tied(table):
        seats = (
            Answer(table.guests[out.player].name or f"Seat {seat}", entries.HadMore(seat)) for seat, out in tied.items()
        )
        text = "They went out in the same hand. Who had more chips at its start?"
        yield Prompt(text, (*seats, Answer("The same", entries.HadMore(None))), topic=Topic.WHO_HAD_MORE)


def board_is_ahead(hand: Hand) -> bool:
    """Cards are out for a street that the entered betting has not reached."""
    return hand.phase is Phase.BETTING and not hand.game.is_stud and max(map(len, hand.boards)) > hand.board_due


def _odd_amount(line: Line, bet: Act, total: Chips, in_play: Callable[[], Chips | None]) -> Iterator[Prompt]:
    """A slip of the finger is likelier than a chip that nobody knew of, but the table is the truth."""
    hand = line.before.hand
    if hand is None:
        return
    player, chip = hand.players[bet.seat or hand.live[0]], hand.terms.chip
    whole_stack = player.bet + (hand.stack(player.seat) or 0)
    if total % chip and total != whole_stack:
        why, below = f"cannot be made with chips of {figures(chip)}", total - total % chip
        likely = below, below + chip
    elif total > hand.terms.small_bet * _DEEP and total > (_every_chip(hand) or in_play() or total):
        why, likely = "is more than all the chips in play", (total // 10, total // 100)
    elif player.tracked and total > whole_stack:
        why, likely = f"is more than the {figures(whole_stack)} that it had", (total // 10, whole_stack)
    else:
        return
    mended = (replace(bet, total=each) for each in likely if each and not each % chip)
    answers = tuple(
        Answer(f"Make it {figures(each.total or 0)}", entries.Correct(line.record.id, each))
        for each in mended
        if rules.allows(line.before, each)
    )
    text = f"Seat {bet.seat}'s {figures(total)} {why}. Is it right?"
    yield Prompt(text, answers, topic=Topic.ODD_AMOUNT, record=line.record.id)


def _every_chip(hand: Hand) -> Chips | None:
    stacks = [player.starting_stack for player in hand.players.values()]
    return None if None in stacks else sum(filter(None, stacks))


def _needless_rebuys(page: HandPage) -> Iterator[Prompt]:
    """A rebuy by the seat that won the pot after all. Its money has changed hands, so only the dealer can undo it."""
    winners = set[Seat]()
    for line in (each for each in page.lines if each.counts):
        winners |= line.won_after_all
        buy = line.entry
        if isinstance(buy, entries.Buy) and buy.goods is Goods.REBUY and buy.seat in winners and not line.before.cash:
            refund = Answer("Refund it", entries.Correct(line.record.id, None))
            text = f"Seat {buy.seat} bought back in, and had won the pot after all. Is it to be refunded?"
            yield Prompt(text, (refund,), buy.seat, topic=Topic.NEEDLESS_REBUY)


def _during(hand: Hand) -> Iterator[Prompt]:
    if board_is_ahead(hand):
        waiting = hand.round.pending
        everyone = Answer("All of them", entries.RoundDone(waiting))
        seats = (Answer(f"Seat {seat}", Act(Action.CALL, seat)) for seat in waiting)
        nobody = Answer("Nobody else", entries.RoundDone())
        yield Prompt("Who is still in?", (everyone, *seats, nobody, _TOO_EARLY), topic=Topic.STILL_IN)
    if seat := irregular.skipped_seat(hand):
        answers = (Answer("May only call or fold", entries.Restrict(seat)), Answer("Dead hand", entries.Kill(seat)))
        text = f"Seat {seat} was skipped, and the action behind it stands. The floor decides."
        yield Prompt(text, answers, seat, topic=Topic.SKIPPED)
    if hand.terms.limit is Limit.POT and hand.in_play and not hand.round.uncounted and pots.whole(hand) is None:
        yield Prompt("The pot is not counted, so the most that can be bet is not known.", topic=Topic.UNCOUNTED_POT)
    for seat in hand.uncounted:
        yield Prompt(f"Seat {seat}'s all-in is not counted.", seat=seat, wants_count=True, topic=Topic.UNCOUNTED)
    for seat in hand.bettors:
        move = hand.last_stake(seat)
        if move and move.estimate and not move.assumed:
            all_in = Answer(f"Yes, for {figures(move.estimate)}", entries.Count(seat, move.estimate))
            text = f"Was that all of seat {seat}'s chips? It had about {figures(move.estimate)}."
            yield Prompt(text, (all_in,), seat, wants_count=True, topic=Topic.MAY_BE_ALL_IN)


def _rebuy_or_out(table: Table, seat: int) -> tuple[Answer, ...]:
    answers = [Answer("Out", entries.Leave(seat, out=True))]
    if table.rebuy_stack:
        answers.insert(0, Answer("Rebuy", entries.Buy(seat, Goods.REBUY, table.rebuy_stack)))
    return tuple(answers)


def _choice_of_game(table: Table) -> Prompt:
    variants = table.mix.variants if table.mix else ()
    fitting = (variant for variant in variants if GAMES[variant.game].most_seats >= len(table.seats))
    answers = tuple(Answer(GAMES[each.game].title, entries.SetGame(each.game, each.limit)) for each in fitting)
    turn = clockwise(table.seats, after=table.positions.button if table.positions else 0)
    return Prompt(f"Seat {turn[0]} chooses the game." if turn else "Choose the game.", answers, topic=Topic.CHOOSE_GAME)


def remedies(table: Table, command: Command, refusal: refusals.Refusal) -> tuple[Answer, ...]:
    """What the dealer probably wants instead, likeliest first. Each is a command that the table would take."""
    offered = _remedies(command, refusal)
    return tuple(
        each for each in offered if not isinstance(each.entry, entries.Fact) or rules.allows(table, each.entry)
    )


def _remedies(entry: Command, refusal: refusals.Refusal) -> list[Answer]:
    seat = entry.seat if isinstance(entry, entries.Turn) else None
    call, fold = Answer("Call", Act(Action.CALL, seat)), Answer("Fold", Act(Action.FOLD, seat))
    match entry, refusal:
        case Act(), refusals.WrongSize(nearest=nearest, is_call=is_call):
            mend = Answer(f"Make it {figures(nearest)}", Act(Action.RAISE, seat, nearest))
            stand = Answer("Let it stand", replace(entry, stands=True))
            return [call, mend, stand] if is_call else [mend, call, stand]
        case Act(), refusals.MayNotRaise():
            return [call, fold, Answer("Let it stand", replace(entry, stands=True))]
        case entries.OutOfTurn(), refusals.WrongSize(nearest=nearest):
            return [Answer(f"Make it {figures(nearest)}", replace(entry, total=nearest))]
        case _, refusals.FacingBet():
            return [call, fold]
        case _, refusals.Undercall(total=total):
            return [Answer("Make it a call", call.entry), Answer("Fold and lose it", entries.Forfeit(total, seat))]
        case _, refusals.PastTheRound():
            return [Answer("Round done", entries.RoundDone())]
        case _, refusals.FouledDeck():
            return [Answer("The deck is fouled", entries.Void(entries.VoidReason.FOULED_DECK))]
        case entries.Deal(), refusals.HandInProgress():
            return [Answer("Give it up and deal", entries.Deal(abandon=True))]
        case entries.Void() | entries.Muck() | entries.Award(), refusals.FloorNeeded():
            return [Answer("The floor overrules", replace(entry, stands=True))]
        case entries.WrongWinner(award), refusals.FloorNeeded():
            return [Answer("The floor overrules", replace(entry, award=replace(award, stands=True)))]
    return []
