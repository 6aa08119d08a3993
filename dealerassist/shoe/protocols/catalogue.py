"""The drivers by name."""

from dealerassist.poker.refusals import Refusal
from dealerassist.shoe.protocols.driver import Driver
from dealerassist.shoe.protocols.em4100 import Em4100
from dealerassist.shoe.protocols.feig import Feig
from dealerassist.shoe.protocols.pepper import Pepper
from dealerassist.shoe.protocols.pn532 import Pn532
from dealerassist.shoe.protocols.text_lines import TextLines
from dealerassist.shoe.protocols.uhf import Uhf

# Strictest first: when two drivers understand the same bytes, the earlier one is believed.
DRIVERS: dict[str, type[Driver]] = {driver.name: driver for driver in (Pn532, Pepper, Uhf, Feig, Em4100, TextLines)}


def driver_named(name: str) -> type[Driver]:
    try:
        return DRIVERS[name.strip().lower()]
    except KeyError:
        raise Refusal(f"There is no protocol {name[:40]!r}. Choose from {', '.join(sorted(DRIVERS))}.") from None
