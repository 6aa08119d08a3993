"""Short ways to read the floor's sheets."""

from dealerassist.ui.kit.button import Tappable
from dealerassist.ui.kit.paint import Drawn


def menu(screen, seat, *taps):
    """During a hand a tap on a live seat is a call, so its menu is one tap further."""
    screen.tap("Seat", f"Seat {seat}", *taps)


def trouble(screen, *taps):
    screen.tap("Something went wrong", *taps)


def on_sheet(screen, kind):
    screen.settle()
    return [widget for widget in screen.ui.stage.sheet.walk(restrict=True) if isinstance(widget, kind)]


def offered(screen):
    return {target.label for target in on_sheet(screen, Tappable) if target.enabled}


def sheet_says(screen, words):
    return any(words in text for widget in on_sheet(screen, Drawn) for text in widget.words)


def moves(screen):
    """The hand's moves, in whole chips."""
    return [(move.seat, move.action.value, move.total and move.total // 100) for move in screen.ui.table.hand.moves]
