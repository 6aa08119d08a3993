"""A room as the command line runs it: real processes, and both kinds of broker."""

import re
import subprocess
import sys
from contextlib import ExitStack, closing
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import pytest

from dealerassist.room.cipher import decrypt
from dealerassist.room.join import BrokerAddress, Join, derived
from tests.room.brokers import HOST, Bystander, Mosquitto, free_port, until
from tests.room.processes import Typed

SET_UP = (
    "buy-in 20; rebuy-price 10; bounty 5; shares 70 30; seats 4; starting-stack 1000; structure {sheet};"
    'enter Al Bo Cy Di Ed Flo Gus "<b>Hal</b>";'
    'seat Al 1 1; seat Bo 1 2; seat Cy 1 3; seat Di 1 4; seat Ed 2 1; seat Flo 2 2; seat Gus 2 3; seat "<b>Hal</b>" 2 4'
)


class Night:
    def __init__(self, folder, opened, *flags):
        self._folder, self._opened = folder, opened
        self._flags = "--listen", f"{HOST}:{free_port()}", "--data", folder / "desk", *flags
        (sheet := folder / "blinds.csv").write_text("Small,Big,Minutes\n25,50,20\n50,100,20\n100,200,20\n")
        self.invitation = self.start_desk().do(SET_UP.format(sheet=sheet))

    def start_desk(self):
        self.desk = self._start("desk", *self._flags)
        return self.desk

    def table(self, number, data=None, by="join"):
        flags = "--room", self.invitation[by], "--table", number, "--data", self._folder / str(data or number)
        return self._start("deal", *flags)

    def _start(self, *arguments):
        return self._opened.enter_context(closing(Typed(*arguments)))


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack


def places(state):
    return {name: player["place"] for name, player in state["players"].items() if player["place"]}


def test_a_night_through_the_clubs_own_broker_publishes_no_card_or_bet(tmp_path, opened):
    address = BrokerAddress(HOST, free_port(), "club", "p@ss word")
    opened.enter_context(closing(Mosquitto(address, tmp_path)))
    bystander = opened.enter_context(closing(Bystander(address)))
    night = Night(tmp_path, opened, "--broker", address)
    desk, one, two = night.desk, night.table(1), night.table(2, by="code")
    assert one.until(lambda state: state["names"])["stacks"] == dict.fromkeys("1234", 1000)
    desk.until(lambda state: state["online"] == [1, 2])

    one.do("button 1; deal; raise 777; board Kc 8d 3s")
    desk.do("level 2")
    two.until(lambda _: "50 and 100" in two.heard)
    assert one.do("undo; undo")["to_call"] == 50
    assert one.do("round-done; deal")["to_call"] == 100

    two.do("out 1 by 2")
    assert desk.until(places)["players"]["Flo"]["bounty"] == 5
    assert "Ed" in desk.heard
    two.do("undo")
    desk.until(lambda state: not places(state))

    key = Join.parse(night.invitation["join"]).key
    published = b" ".join(
        decrypt(bytes.fromhex(derived(key, "messages")), topic, sent[8:]) for topic, sent in bystander.heard
    ).decode()
    assert "Flo" in published
    assert not [sent for _, sent in bystander.heard if b'"Flo"' in sent]
    assert not re.search(r'"(Kc|8d|3s)"|\b77700\b', published)
    assert key not in published


def test_play_goes_on_with_the_desk_off_and_the_outs_keep_their_order(tmp_path, opened):
    night = Night(tmp_path, opened)
    one, two = night.table(1), night.table(2)
    night.desk.until(lambda state: state["online"] == [1, 2])
    night.desk.close()
    two.do("out 1")
    one.do("out 1; deal; round-done")
    two.do("out 2")
    two.close()

    desk = night.start_desk()
    assert desk.until(places)["join"] == night.invitation["join"]
    two = night.table(2)
    state = desk.until(lambda state: state["left"] == 5)
    assert places(state) == {"Ed": 8, "Al": 7, "Flo": 6}

    desk.do("out Bo; balance")
    assert len(one.until(lambda state: len(state["names"]) == 4)["stacks"]) == 4
    two.until(lambda state: not state["names"])
    assert "table 1" in two.heard.lower()


def test_a_spare_tablet_takes_over_with_the_stacks_and_loses_no_out(tmp_path, opened):
    night = Night(tmp_path, opened)
    first = night.table(1)
    stacks = first.do("button 1; deal; raise 300; call; round-done; bet 100; fold; out 2")["stacks"]
    night.desk.until(places)
    spare = night.table(1, data="spare")
    until(
        lambda: (
            "Another tablet" in first.heard and "Another tablet" in spare.heard and "Two tablets" in night.desk.heard
        )
    )
    first.close()
    assert spare.until(lambda state: state["stacks"] == stacks)["names"] == {"1": "Al", "3": "Cy", "4": "Di"}
    spare.do("out 3")
    assert places(night.desk.until(lambda state: state["left"] == 6)) == {"Bo": 8, "Cy": 7}


def test_the_wall_shows_names_as_text_and_nothing_without_its_secret(tmp_path, opened):
    display = Night(tmp_path, opened).invitation["display"]
    fetch = build_opener(ProxyHandler({})).open
    page = until(lambda: "Hal" in (page := fetch(display).read().decode()) and page)
    assert "&lt;b&gt;Hal&lt;/b&gt;" in page
    with pytest.raises(OSError, match="404"):
        fetch(urljoin(display, "/"))


def test_a_table_deals_though_its_room_is_out_of_reach():
    join = Join.hosted(HOST, free_port(), "0" * 32)
    with closing(Typed("deal", "--room", join, "--table", 1)) as table:
        assert table.do("blinds 1 2; sit 1; sit 2; button 1; deal")["to_act"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("deal --room nonsense --table 1", "four groups"),
        ("deal --table 1", "go together"),
        (f"deal --room mqtt://{HOST}:1/{'0' * 32} --table 0", "numbered from 1"),
        (f"desk --listen {HOST}:0 --broker club", "mqtt://HOST:PORT"),
    ],
)
def test_an_unusable_argument_ends_in_one_line(arguments, cause):
    done = subprocess.run(
        [sys.executable, "-m", "dealerassist", *arguments.split()], input="", capture_output=True, text=True
    )
    assert (done.returncode > 0, done.stdout, len(done.stderr.splitlines())) == (True, "", 1)
    assert cause in done.stderr
