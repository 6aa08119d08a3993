"""The ports that lie beside a screen's own: the wall display's, the broker's and each served table's."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from dealerassist.evening.desks import Desk
from dealerassist.evening.room import Room
from dealerassist.poker.refusals import Refusal
from dealerassist.room.join import BrokerAddress, Venue
from dealerassist.web.address import Listen

# Counted from the screen's port. Table N's follows the broker's by N.
WALL_PORT, BROKER_PORT = 1, 2


def venue(listen: Listen, broker: BrokerAddress | None) -> Venue:
    return Venue(listen.host, listen.reached_at()[0].strip("[]"), listen.port, broker)


@contextmanager
def wall_beside(room: Room, desk: Callable[[], Desk], screen: Listen, is_wanted: Callable[[], bool]) -> Iterator[None]:
    """Serves the wall display from the moment that it is wanted. A linked table leaves that to its desk."""

    def look() -> None:
        if room.table or not is_wanted():
            opened.close()
        elif not room.display:
            from dealerassist.web.wall import WallServer

            try:
                server = WallServer(room, desk, screen.beside(WALL_PORT))
            except Refusal:
                # The table matters more than the wall's usual address.
                server = WallServer(room, desk, screen._replace(port=0))
            opened.enter_context(closing(server))

    with ExitStack() as opened:
        look()
        room.watchers.append(look)
        yield
        room.watchers.remove(look)
