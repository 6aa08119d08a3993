"""Why an entry was not taken. Each message is a sentence for the dealer, and each type carries its remedy."""


class Refusal(Exception):
    """The entry changed nothing."""


class Unreadable(Refusal):
    """Text that is not a card, an amount or a command."""


class FacingBet(Refusal):
    """A check into a bet."""


class WrongSize(Refusal):
    """A bet outside the limits. `nearest` is the legal total, and `is_call` the 50% standard's verdict."""

    def __init__(self, message: str, *, nearest: int, is_call: bool = False) -> None:
        super().__init__(message)
        self.nearest = nearest
        self.is_call = is_call


class MayNotRaise(Refusal):
    """Betting is not reopened, is capped, or has nobody left to answer it."""


class Undercall(Refusal):
    """Silent chips short of a raise, where the floor chooses between topping up and forfeiting `total`."""

    def __init__(self, message: str, *, total: int) -> None:
        super().__init__(message)
        self.total = total


class PastTheRound(Refusal):
    """Skipping ahead to this seat would pass the end of the betting round."""


class CountNeeded(Refusal):
    """The answer depends on an all-in that nobody has counted."""


class FouledDeck(Refusal):
    """A card that is already on the table, or that this game's deck does not hold."""


class FloorNeeded(Refusal):
    """The rules say no, and the floor may overrule them: the same entry is taken if it `stands`."""


class StillOpen(Refusal):
    """It would close something that is not settled. The same command is taken `anyway`."""


class HandInProgress(Refusal):
    """The next hand cannot start until this one is finished or given up."""
