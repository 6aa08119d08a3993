from contextlib import ExitStack, closing
from queue import SimpleQueue

import pytest
from msgspec.structs import replace

from dealerassist.health import Light
from dealerassist.poker.refusals import Refusal
from dealerassist.room.broker import OwnBroker
from dealerassist.room.connection import Delivery
from dealerassist.room.join import BrokerAddress, Join
from dealerassist.room.link import MOST_BYTES, DeskLink, Message, TableLink, sign
from tests.room.brokers import BROKERS, HOST, Bystander, free_port, until

KEY = "0123456789abcdef" * 2
TONIGHT = "tonight"


class End:
    """One end of the link, driven as the evening drives it. Its state is any text."""

    def __init__(self, link, state):
        self.link, self.state, self.news, self._queue = link, state, [], SimpleQueue()
        link.start(self._queue.put)

    def turn(self):
        while not self._queue.empty():
            delivery = self._queue.get()
            if isinstance(self.link, DeskLink):
                self.news += filter(None, [self.link.receive(delivery, TONIGHT)])
            elif message := self.link.receive(delivery):
                self.news.append(message.state)
        self.link.share(TONIGHT, self.state, *([0] if isinstance(self.link, DeskLink) else []))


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
        opened.callback(lambda: [each.link.close() for each in self.ends])

    def desk(self, heard=None, holders=None):
        return self._add(DeskLink(self.join, kind=str, heard=heard or {}, holders=holders or {}), "level 1")

    def table(self, number, tablet):
        return self._add(TableLink(self.join, number, tablet, kind=str, heard=0), f"{tablet}'s report")

    def switch_off(self, end):
        self.ends.remove(end)
        end.link.close()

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
    room.until(lambda: desk.link.online == [2] and table.link.health.light is Light.READY)
    assert (desk.news[-1], table.news[-1]) == ((2, "a", "a's report"), "level 1")
    room.switch_off(table)
    room.until(lambda: desk.link.online == [])


def test_what_changed_while_the_broker_was_off_arrives_afterwards(room):
    desk, table = room.desk(), room.table(1, "a")
    room.until(lambda: desk.news and table.news)

    def play_on():
        desk.state, table.state = "level 2", "an out"
        room.until(lambda: table.link.health.light is Light.WAITING and not desk.link.online)

    room.restart_broker(play_on)
    room.until(lambda: desk.news[-1].report == "an out" and table.news[-1] == "level 2")


def test_a_table_whose_counter_has_gone_back_counts_on_from_the_desks(room):
    desk = room.desk(heard={"a": 10**15})
    room.table(1, "a")
    room.until(lambda: desk.news)
    assert desk.link.heard["a"] > 10**15


def test_two_tablets_that_claim_one_table_are_told_and_the_first_is_followed(room):
    desk, first = room.desk(), room.table(1, "first")
    room.until(lambda: desk.link.online)
    second = room.table(1, "second")
    room.until(lambda: all(each.link.health.light is Light.FAULT for each in (desk, first, second)))
    assert (first.link.is_ignored, second.link.is_ignored) == (False, True)
    assert {news.tablet for news in desk.news} == {"first"}
    room.switch_off(first)
    room.until(lambda: desk.news[-1].tablet == "second" and second.link.health.light is Light.READY)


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


def test_only_a_new_message_signed_for_this_table_tonight_is_news():
    join = Join.hosted(HOST, 1, KEY)
    link, topic = DeskLink(join, kind=str, heard={}, holders={}), join.topic("table/1")
    good = Message(sender="a", evening=TONIGHT, counter=5, state="an out")

    def news(payload):
        return link.receive(Delivery(topic, payload, retained=False, arrived=0), TONIGHT)

    for payload in (
        b"",
        b"\xff\xfe",
        b"[" * 100_000,
        b'{"signature": "\\ud800", "message": {}}',
        sign("another room's key", topic, good),
        sign(KEY, join.topic("table/2"), good),
        sign(KEY, topic, good).replace(b"an out", b"no out"),
        sign(KEY, topic, replace(good, evening="last week")),
        sign(KEY, topic, replace(good, state=7)),
        sign(KEY, topic, replace(good, state="x" * MOST_BYTES)),
    ):
        assert news(payload) is None
    assert news(sign(KEY, topic, good)) == (1, "a", "an out")
    assert news(sign(KEY, topic, replace(good, counter=4, state="late"))) is None


def test_a_join_address_keeps_an_awkward_password():
    join = Join(BrokerAddress("::1", 1884, "the club", "p@ss/#:ü"), KEY)
    assert Join.parse(f" {join}\n") == join


@pytest.mark.parametrize("text", ["", "http://host:1", "mqtt://", "mqtt://me:secret@host:99999", "mqtt://a..b"])
def test_a_bad_broker_address_is_refused_without_quoting_it(text):
    with pytest.raises(Refusal, match="is like mqtt://HOST:PORT") as refusal:
        BrokerAddress.parse(text)
    assert "secret" not in str(refusal.value)
