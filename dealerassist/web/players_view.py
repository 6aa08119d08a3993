"""The markup of the players' view."""

from collections.abc import Collection

from dealerassist.announce.sentences import capitalised
from dealerassist.poker.cards import Card, Cards
from dealerassist.table.state import Table
from dealerassist.view.players_view import OpenPot, Win, players_view
from dealerassist.view.table.felt import SeatView
from dealerassist.web.live import Parts, part, text

# With no board, this many seats can be drawn larger. In stud their cards are what there is to read.
_FEW = 8
# Without it, a phone draws a suit as an emoji.
_AS_TEXT = "\ufe0e"


def hand_parts(table: Table) -> Parts:
    view = players_view(table)
    playing = {card for win in view.wins for card in win.cards}
    boards = [_cards(board, playing, view.board_size) for board in view.boards if board or view.board_size]
    prices = (
        part("price", text("label", capitalised(each.heading)), text("value", each.value)) for each in view.prices
    )
    return {
        "kind": "hand" + " few" * (not view.board_size and len(view.seats) <= _FEW) + " split" * (len(view.wins) > 1),
        "head": text("label game", " · ".join(filter(None, (view.game, view.stakes)))),
        "top": part("turn", text("label", view.turn.heading), text(_fitted(view.turn.value), view.turn.value, "h2"))
        + part("prices", *prices)
        + part("felt", part("boards", *boards), *map(_win, view.wins), *map(_pot, view.pots)),
        "bottom": "".join(map(_seat, view.seats)),
    }


def no_hand(why: str) -> Parts:
    return {"kind": "hand", "head": "", "top": text("absent", why), "bottom": ""}


def _fitted(words: str) -> str:
    return "who long" if len(words) > 15 else "who"


def _pot(pot: OpenPot) -> str:
    return part("pot", part("about", text("name", pot.name), text("note", pot.who_can_win)), text("value", pot.amount))


def _win(win: Win) -> str:
    about = part("about", text("name", " · ".join(filter(None, (win.name, win.hand)))), text("note", win.pots))
    return part("pot win", about, _cards(win.cards), text("value", win.amount))


def _seat(seat: SeatView) -> str:
    markers = "".join(text(f"marker {each.name.lower()}", each.value, "span") for each in seat.markers)
    return part(
        f"seat {seat.state.name.lower()}",
        text("number", str(seat.seat)),
        part("about", part("name", text("", seat.name), markers), text("note", seat.stack)),
        _cards(seat.cards, seat.playing),
        part("deed", text("note", seat.tag), text("value", seat.bet_words)),
    )


def _cards(cards: Cards, playing: Collection[Card] = (), places: int = 0) -> str:
    """Those that do not play are dimmed, once any do."""
    faces = (
        f'<span class="card {card.suit.name.lower()}{" idle" * (bool(playing) and card not in playing)}"'
        f' role="img" aria-label="{card.name}"><b>{card.face}</b>{card.suit.sign}{_AS_TEXT}</span>'
        for card in cards
    )
    return part("cards", *faces, '<span class="card place"></span>' * (places - len(cards)))
