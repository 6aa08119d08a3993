"""A reader on a serial port and a camera's video, through the same evening."""

from contextlib import closing

import pytest

from dealerassist.camera.simulated import SimulatedFelt
from dealerassist.evening.devices import DeviceOptions
from dealerassist.evening.evening import Evening
from dealerassist.health import Light
from dealerassist.poker.cards import parse_cards
from tests.camera.films import write_video
from tests.shoe.hands import BOARD, FLOP, RIVER, TURN
from tests.shoe.readers import Bench, Sketch, wait_for
from tests.shoe.table import DECKS, UIDS


@pytest.mark.parametrize("run_out", [f"{FLOP} {TURN} {RIVER}", f"{FLOP} 3c {RIVER}"], ids=["clean", "miscounted"])
def test_a_hand_from_a_serial_shoe_and_a_video_ends_in_the_right_winner(tmp_path, run_out):
    felt = SimulatedFelt((1280, 720), span=700)
    felt.lay_board(parse_cards(BOARD))
    video = write_video(tmp_path / "board.mp4", [felt.frame] * 3)
    with closing(Bench(Sketch(), tmp_path / "reader")) as bench:
        bench.device.baud = 115200
        with Evening(None, DeviceOptions(shoe=bench.port, protocol="text-lines", camera=str(video))) as evening:
            shoe = evening.devices.shoe
            shoe.add(DECKS["Red"])

            def run(commands, cards=""):
                for command in commands.split("; "):
                    assert evening.run(command).error is None, command
                reads = shoe.follower.reads + len(cards.split())
                bench.present(*(UIDS["Red"][card] for card in parse_cards(cards)))
                wait_for(lambda: evening.tell() is not None and shoe.follower.reads == reads)

            wait_for(lambda: shoe.health.light is Light.READY)
            run("blinds 50 100; sit 1 1000; sit 2 1000; button 2; deal", "As Js Ah Qs")
            run("all-in; call", run_out)
            wait_for(lambda: evening.tell() is not None and evening.table.hand.board)
            run("show 1; show 2; award")
            hand = evening.table.hand
            assert (hand.board, list(hand.won)) == (parse_cards(BOARD), [2])
