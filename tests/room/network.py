"""A room's machines and the network between them, with no socket or clock. All chance comes from one `Random`."""

from dealerassist.club.timekeeper import Moment
from dealerassist.evening.evening import Evening
from dealerassist.evening.reply import DEALER, DESK
from dealerassist.health import Health, Light
from dealerassist.room.connection import Delivery
from dealerassist.room.join import BrokerAddress, Venue

# A message that has waited this many seconds is lost.
LONGEST_DELAY = 4
BROKER = BrokerAddress("broker", 1)
_CUT = Health(Light.WAITING, "Out of reach.")


class Network:
    """It delays, loses, repeats and reorders messages, and keeps each topic's last as a broker does."""

    def __init__(self, random):
        self.random, self.seconds, self.connections, self.retained = random, 0.0, [], {}
        self.made = 0

    def send(self, topic, id, payload, *, retain):
        if retain:
            self.retained[topic] = id, payload
        for each in self.connections:
            if not each.fault and each.follows(topic):
                each.waiting.append((self.seconds, topic, id, payload, False))


class Connection:
    """Takes the place of the real one."""

    def __init__(self, network, _broker, topic, follows, goodbye, now):
        self._network, self._topic, self._goodbye, self._now = network, topic, goodbye, now
        self.follows = lambda other: other == follows or (follows[-1] == "+" and other.startswith(follows[:-1]))
        self.fault, self.waiting, self.latest, self._id, self._stale = _CUT, [], None, b"", None

    def start(self, deliver):
        self._deliver = deliver
        self._network.connections.append(self)
        self.mend()

    def publish(self, payload):
        self.latest = payload
        if not self.fault:
            self._network.send(self._topic, self._id, payload, retain=True)

    def close(self):
        self._network.connections.remove(self)
        if not self.fault and self._network.random.random() < 0.5:
            self._network.send(self._topic, self._id, self._goodbye, retain=False)

    def cut(self):
        self.fault, self.waiting, self._stale = _CUT, [], self._id

    def mend(self):
        network = self._network
        if not self.fault:
            return
        network.made += 1
        self.fault, self._id = None, network.made.to_bytes(8)
        self.waiting = [
            (network.seconds, topic, *kept, True) for topic, kept in network.retained.items() if self.follows(topic)
        ]
        if self.latest:
            self.publish(self.latest)
        if self._stale:
            network.send(self._topic, self._stale, self._goodbye, retain=False)

    def deliver(self, *, is_sound):
        random, now = self._network.random, self._network.seconds
        due, self.waiting = [each for each in self.waiting if now - each[0] < LONGEST_DELAY], []
        # Each message is whole, so few need arrive for the order among them to matter.
        latest = list({each[1:3]: each for each in due}.values())
        if is_sound:
            due = latest
        else:
            others = random.sample(due, min(len(due), 1))
            self.waiting = [each for each in (*latest, *others) if random.random() < 0.3]
            due = [each for each in (*latest, *others) if random.random() < 0.7]
            random.shuffle(due)
        for _, topic, id, payload, is_retained in due:
            self._deliver(Delivery(topic, payload, is_retained, self._now().steady, id))


class Machine:
    """A real evening, which outlasts a restart if it has `data`. The desk is number 0."""

    def __init__(self, network, number, join=None, data=None, wrong_date=0):
        self.number, self.data, self._join, self.evening = number, data, join, None
        self._now = lambda: Moment(network.seconds, 1_800_000_000 + wrong_date + network.seconds, "one boot")
        self.knows_the_time = not wrong_date
        self.start()

    def start(self):
        evening = self.evening = Evening(self.data, awards_at_once=True, now=self._now)
        evening.room.venue = Venue("", "", 0, BROKER)
        evening.take_part(evening.room.join(self._join, self.number) if self.number else evening.room.host())
        self.tick()

    def stop(self):
        self.evening.close()
        self.evening = None

    @property
    def table(self):
        return self.evening.table

    @property
    def connection(self):
        return self.evening.room.end.link.connection

    def run(self, line):
        reply = self.evening.run(line, DEALER if self.number else DESK)
        self.tick()
        return reply

    def tick(self):
        self.evening.tick()

    def hear(self, *, is_sound):
        self.connection.deliver(is_sound=is_sound)
        self.tick()
        self.knows_the_time |= bool(self.number) and self.evening.room.table.link.is_online
