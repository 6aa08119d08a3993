"""How often a faulty reader makes the dealer enter cards, and how often two faults cancel unnoticed.

python -m tests.benchmarks.shoe_faults [HANDS] [NIGHT]...
"""

import random
from collections import Counter
from typing import NamedTuple

import click
from tqdm import tqdm, trange

from tests.shoe.croupier import Croupier, Stray, cash_table, every_single_fault, shuffled
from tests.shoe.table import UIDS

MISSED, REPEATED, GHOSTS = 0.005, 0.30, 0.01
# Of the repeats, the share that comes after the next card rather than at once.
LATE = 0.2
HANDS_A_TABLE = 50
TABLES = [*(("holdem", seats) for seats in range(2, 11)), ("omaha", 6), ("shortdeck", 6), ("stud", 5)]


class Night(NamedTuple):
    title: str
    missed: float = MISSED
    # A ghost is one of this many cards at the front of the shoe. With none, it is an unknown tag.
    reach: int = 52
    enters: bool = False
    timed: bool = True
    # Whether each table's shoe is the last table's, and remembers its antenna.
    one_shoe: bool = False
    game: str = "holdem"


NIGHTS = {
    "sound": Night("No card is missed, and ghosts are unknown tags", missed=0, reach=0),
    "misses": Night("Cards are missed, and ghosts are unknown tags", reach=0),
    "near": Night("Cards are missed, and ghosts are the next three in the shoe", reach=3),
    "club": Night("Ghosts are any undealt card, and one shoe serves every evening", one_shoe=True),
    "new": Night("Ghosts are any undealt card, and each evening has a new shoe"),
    "entered": Night("As for a new shoe, and each street is entered as it is dealt", enters=True),
    "untimed": Night("As for a new shoe, and no time passes between reads", timed=False),
    "stud": Night("As for a new shoe, in stud", game="stud"),
}
MEASURES = {
    "asked": "dealer asked",
    "warned": "antenna light on",
    "wrong": "wrong and unnoticed",
    "leaked": "hidden card shown",
    "leaked_folded": "  from a folded hand",
    "leaked_in_betting": "  while betting remains",
}


class FaultyReader:
    def __init__(self, chance, night):
        self.chance, self.night = chance, night
        self.late, self.stub = [], []

    def __call__(self, place, uids):
        chance, reach = self.chance, self.night.reach
        reports, late, self.late = [] if chance.random() < self.night.missed else uids[-1:], self.late, []
        if reports and chance.random() < REPEATED:
            (self.late if chance.random() < LATE else reports).append(uids[-1])
        if chance.random() < GHOSTS:
            uid = UIDS["Red"][chance.choice(self.stub[:reach])] if reach else chance.randbytes(7).hex().upper()
            return [*reports, *late, Stray(uid, chance.random())]
        return reports + late


def gaps(chance):
    """The seconds between one hand's cards. They vary by a quarter, and the dealer hesitates at one card in fifty."""
    pace = chance.uniform(0.3, 0.7)
    while True:
        yield pace * chance.lognormvariate(0, 0.25) + chance.uniform(0.5, 3) * (chance.random() < 0.02)


def simulate(hands, night):
    """Each hand has its own seed, so a change to the shoe meets the same cards and faults."""
    tally, table = Counter(), None
    for number in trange(hands, leave=False, disable=None):
        chance = random.Random(number)
        if number % HANDS_A_TABLE == 0:
            last, table = table, cash_table(night.game, chance.randint(2, 10 if night.game == "holdem" else 6))
            if last and night.one_shoe:
                table.follower.antenna = last.follower.antenna
        tally.update(warned=table.follower.antenna.looks_misplaced)
        reader, pace = FaultyReader(chance, night), {"gaps": gaps(chance)} if night.timed else {"shuffle": 0}
        croupier = Croupier(table, shuffled(night.game, chance), chance, reader, enters=night.enters, **pace)
        reader.stub = croupier.stub
        outcome = croupier.play()
        # A repeat that is still due when the hand ends comes during the shuffle.
        table.read(*reader.late)
        tally.update(key for key in MEASURES if getattr(outcome, key, False))
    return tally


@click.command()
@click.argument("hands", default=500)
@click.argument("nights", nargs=-1, type=click.Choice(NIGHTS))
def main(hands, nights):
    if not nights:
        tables = tqdm(TABLES, leave=False, disable=None)
        failed = [outcome.wrong or outcome.leaked for table in tables for *_, outcome in every_single_fault(*table)]
        print(f"One fault at every position: {sum(failed)} wrong or leaked in {len(failed):,} hands (target 0)")
    print(f"{hands:,} hands: {MISSED:.1%} missed, {REPEATED:.0%} repeated, {GHOSTS:.0%} ghosts")
    for name in nights or NIGHTS:
        tally = simulate(hands, NIGHTS[name])
        print(f"{name}: {NIGHTS[name].title}")
        for key, what in MEASURES.items():
            print(f"  {what:24} {tally[key]:6,} hands  {tally[key] / hands:.2%}")


if __name__ == "__main__":
    main()
