"""Why an entry was not taken. Each message is a sentence for the dealer."""


class Refusal(Exception):
    """The entry changed nothing."""


class Unreadable(Refusal):
    """Text that is not a card, an amount or a command."""
