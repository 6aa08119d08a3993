import re
import sys
from contextlib import ExitStack, closing
from queue import SimpleQueue
from random import Random

import pytest
from msgspec.structs import replace

from dealerassist.club.timekeeper import system_time
from dealerassist.evening.room_links import DeskInRoom
from dealerassist.health import Light
from dealerassist.poker.refusals import Refusal
from dealerassist.room.broker import OwnBroker
from dealerassist.room.connection import Delivery
from dealerassist.room.join import BrokerAddress, Join, Venue, room_settings
from dealerassist.room.link import MOST_BYTES, DeskLink, Message, TableLink
from tests.room.brokers import BROKERS, HOST, Bystander, free_port, until

KEY = "0123456789abcdef" * 2


class End:
    """One end of the link, driven as the evening drives it. Its state is any text."""

    def __init__(self, link, state):
        self.link, self.state, self.news, self._queue = link, state, [], SimpleQueue()
        link.connection.start(self._queue.put)

    @property
    def online(self):
        return sorted(table for table, _ in self.link.present)

    def turn(self):
        while not self._queue.empty():
            if message := self.link.receive(self._queue.get()):
                self.news.append(message.state)
        self.link.share(self.state, *([0] if isinstance(self.link, DeskLink) else []))


class Room:
    def __init__(self, opened, start_broker):
        self.join, self._opened, self._start_broker, self.ends = (
            Join.hosted(HOST, free_port(), KEY),
            opened,
            start_broker,
            [],
        )
        self.broker = start_broker(self.join.broker)
        opened.callback(lambda: self.broker.close())
        opened.callback(lambda: [each.link.connection.close() for each in self.ends])

    def desk(self, heard=None):
        return self._add(DeskLink(self.join, str, heard or {}, system_time), "level 1")

    def table(self, number, tablet):
        return self._add(TableLink(self.join, number, tablet, str, 0, system_time), f"{tablet}'s report")

    def switch_off(self, end):
        self.ends.remove(end)
        end.link.connection.close()

    def restart_broker(self, meanwhile):
        self.broker.close()
        meanwhile()
        self.broker = self._start_broker(self.join.broker)

    def bystander(self, address=None):
        return self._opened.enter_context(closing(Bystander(address or self.join.broker)))

    def until(self, condition):
        until(lambda: ([each.turn() for each in self.ends], condition())[1])

    def _add(self, link, state):
        self.ends.append(End(link, state))
        return self.ends[-1]


@pytest.fixture(params=BROKERS)
def room(request, tmp_path):
    with ExitStack() as opened:
        yield Room(opened, lambda address: BROKERS[request.param](address, tmp_path))


def test_each_end_hears_the_other_and_knows_when_it_has_gone(room):
    desk, table = room.desk(), room.table(2, "a")
    room.until(lambda: desk.online == [2] and table.link.health.light is Light.READY)
    assert (desk.news[-1], table.news[-1]) == ("a's report", "level 1")
    room.switch_off(table)
    room.until(lambda: desk.online == [])


def test_what_changed_while_the_broker_was_off_arrives_afterwards(room):
    desk, table = room.desk(), room.table(1, "a")
    room.until(lambda: desk.news and table.news)

    def play_on():
        desk.state, table.state = "level 2", "an out"
        room.until(lambda: table.link.health.light is Light.WAITING and not desk.online)

    room.restart_broker(play_on)
    room.until(lambda: desk.news[-1] == "an out" and table.news[-1] == "level 2")


def test_a_table_whose_counter_has_gone_back_counts_on_from_the_desks(room):
    desk = room.desk(heard={"a": 10**15})
    room.table(1, "a")
    room.until(lambda: desk.news)
    assert desk.link.heard["a"] > 10**15


def test_two_tablets_that_claim_one_table_are_told(room):
    desk, first, second = room.desk(), room.table(1, "first"), room.table(1, "second")
    room.until(lambda: all(each.link.health.light is Light.FAULT for each in (desk, first, second)))
    assert not desk.link.has_gone(1, "first")
    room.switch_off(first)
    room.until(lambda: desk.link.has_gone(1, "first") and second.link.health.light is Light.READY)


def test_the_will_of_a_stale_connection_does_not_put_a_live_table_out_of_reach(room):
    desk, stale = room.desk(), room.table(1, "a")
    room.until(lambda: desk.online)
    room.ends.remove(stale)
    live = room.table(1, "a")
    live.state = "over a new connection"
    room.until(lambda: desk.news[-1] == live.state)
    # The live table says no more, so only the will could change anything.
    room.ends.remove(live)
    stale.link.connection.close()
    room.table(2, "b")
    room.until(lambda: 2 in desk.online)
    assert desk.online == [1, 2]
    live.link.connection.close()
    room.until(lambda: desk.online == [2])


def test_a_bystander_can_read_nothing(room):
    bystander, desk = room.bystander(), room.desk()
    room.table(1, "tablet")
    room.until(lambda: desk.news and len({topic for topic, _ in bystander.heard}) == 2)
    assert not [payload for _, payload in bystander.heard if re.search(b"level|report|tablet|sender", payload)]


def test_a_desk_on_one_address_is_reached_from_its_own_machine_by_loopback():
    if sys.platform != "linux":
        pytest.skip("Only Linux has a second local address to stand for the Wi-Fi's.")
    venue = Venue("127.0.0.2", "127.0.0.2", free_port())
    settings = room_settings(None)
    settings.change(key=KEY)
    with closing(DeskInRoom(settings, venue, system_time)) as desk:
        assert (desk.link.join.broker.host, desk.join.broker.host) == (HOST, "127.0.0.2")
        for join in desk.link.join, desk.join:
            with closing(Bystander(join.broker)) as table:
                assert not table.answer.is_failure


@pytest.mark.parametrize("login", [{"user": "", "password": ""}, {"password": "a guess"}])
def test_the_broker_takes_only_the_rooms_password(room, login):
    assert room.bystander(replace(room.join.broker, **login)).answer.is_failure


def test_the_desks_broker_hangs_up_on_a_message_that_is_too_large():
    join = Join.hosted(HOST, free_port(), KEY)
    with closing(OwnBroker(HOST, join.broker)), closing(Bystander(join.broker)) as sender:
        sender.client.publish("anything", bytes(MOST_BYTES + 1))
        until(lambda: not sender.client.is_connected())
        assert sender.heard == []


def test_a_port_in_use_is_named():
    address = Join.hosted(HOST, free_port(), KEY).broker
    with closing(OwnBroker(HOST, address)), pytest.raises(Refusal, match=f"port {address.port}"):
        OwnBroker(HOST, address)


def test_only_a_new_message_with_the_rooms_key_for_this_table_is_news():
    join = Join.hosted(HOST, 1, KEY)
    link, good = DeskLink(join, str, {}, system_time), Message(sender="a", counter=5, state="an out")

    def sealed(message, key=KEY, table=1):
        return TableLink(replace(join, key=key), table, "a", str, 0, system_time).sealed(message)

    def news(payload):
        return link.receive(Delivery(join.topic("table/1"), payload, retained=False, arrived=0))

    for payload in (
        b"",
        b"\xff\xfe",
        b"[" * 100_000,
        sealed(good, key="another room's key"),
        sealed(good, table=2),
        sealed(good)[:-1],
        sealed(replace(good, state=7)),
        sealed(replace(good, state=Random(0).randbytes(MOST_BYTES).hex())),
    ):
        assert news(payload) is None
    assert news(sealed(good)) == good
    assert news(sealed(replace(good, counter=4, state="late"))) is None


def test_a_join_address_keeps_an_awkward_password():
    join = Join(BrokerAddress("::1", 1884, "the club", "p@ss/#:ü"), KEY)
    assert Join.parse(f" {join}\n") == join


@pytest.mark.parametrize("text", ["", "http://host:1", "mqtt://", "mqtt://me:secret@host:99999", "mqtt://a..b"])
def test_a_bad_broker_address_is_refused_without_quoting_it(text):
    with pytest.raises(Refusal, match="is like mqtt://HOST:PORT") as refusal:
        BrokerAddress.parse(text)
    assert "secret" not in str(refusal.value)
