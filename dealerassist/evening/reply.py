"""What the evening answers, to the screen and the command line alike, and the caption that it leaves."""

from collections.abc import Sequence

from msgspec import Struct

from dealerassist.announce.sentences import Sentence, captions
from dealerassist.club.season import League
from dealerassist.table.prompts import Answer
from dealerassist.table.state import Table

# Where a reply came from, besides the devices. A desk has news from a table, and a table from the room.
DEALER, DESK, TABLE, ROOM, CLOCK = "dealer", "desk", "table", "room", "clock"


class Reply(Struct, frozen=True):
    """What one step came to. With an `error`, nothing changed."""

    table: Table
    source: str = DEALER
    # For the caption, and the part of it that the voice's level lets through.
    said: tuple[Sentence, ...] = ()
    speech: tuple[Sentence, ...] = ()
    error: str | None = None
    remedies: tuple[Answer, ...] = ()
    # The commands that speech entered, as they would be typed.
    heard: tuple[str, ...] = ()
    # The season, if it was asked for.
    league: League | None = None


class Narrator:
    """Keeps the caption that stands on the screen, and picks what of it is still worth speaking."""

    def __init__(self, table: Table, said: tuple[Sentence, ...]) -> None:
        self.said = said
        self._last_told = table

    @property
    def caption(self) -> str:
        return captions(self.said)

    def tell(self, replies: Sequence[Reply]) -> list[Sentence]:
        """Caption one step's replies as one, and give their speech.

        Once the action has moved on, only what must be finished is kept.
        """
        said: list[Sentence] = []
        speech: list[Sentence] = []
        for reply in replies:
            if _turn(reply.table) != _turn(self._last_told):
                said, speech = _lasting(said), _lasting(speech)
            if not (reply.said or reply.table.hand_in_progress) and _game(reply.table) != _game(self._last_told):
                self.said = ()
            elif not reply.said and reply.table.hand is not self._last_told.hand:
                self.said = tuple(_lasting(self.said))
            elif not reply.said and reply.source == ROOM:
                self.said = tuple(each for each in self.said if not each.is_move)
            said, speech, self._last_told = [*said, *reply.said], [*speech, *reply.speech], reply.table
        self.said = tuple(said) or self.said
        return speech


def _turn(table: Table) -> object:
    return table.hand and (table.hand_number, table.hand.stage, table.hand.to_act)


def _game(table: Table) -> object:
    return table.prefix, table.cash, table.variant, table.mix, table.stakes


def _lasting(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if sentence.urgent]
