"""The stage `counters`: its switch, and the accounts that softwires are counted in."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from lwaftr._domain import Sizes, Traffic
from lwaftr._p4runtime import Table
from lwaftr._tables import settings, softwires
from lwaftr._tables.verdicts import REENTRY_BYTES, REENTRY_ETHER_TYPE, Report


class Count(NamedTuple):
    pass


class Reserve(NamedTuple):
    first_unused: Annotated[int, 30]


class Bind(NamedTuple):
    b4: Annotated[int, 128]
    br: Annotated[int, 16]
    account: Annotated[int, 30]


SWITCH = Table("counting", settings.Key, {"count_subscribers": Count})
RESERVED = Table("reserved_accounts", settings.Key, {"reserve": Reserve})
SOFTWIRES = Table(softwires.TABLE.name, softwires.Key, {"bind": Bind})
COUNTER, REGISTER = "accounts", "last_seen"
QUESTION_PORT = 1
_TICK_SECONDS = 2**16 / 1e6


def capacity(sizes: Sizes) -> int:
    """Account 0, one for each softwire, and spares for those that replace them."""
    return 1 + sizes.softwires + min(sizes.softwires, 1 << 20)


def cells(account: int) -> range:
    """Down, down and dropped, up, up and dropped."""
    return range(4 * account, 4 * account + 4)


def traffic(account: int, counted: Mapping[int, tuple[int, int]]) -> tuple[Traffic, Traffic]:
    """Down and up."""
    down, down_dropped, up, up_dropped = (counted.get(cell, (0, 0)) for cell in cells(account))
    return Traffic(*down, *down_dropped), Traffic(*up, *up_dropped)


def question(account: int) -> bytes:
    """The message that asks when an account's B4 was last seen."""
    return (account.to_bytes(6) + bytes(6) + REENTRY_ETHER_TYPE.to_bytes(2)).ljust(60, b"\0")


def answer(punt: bytes) -> tuple[int, float] | None:
    """The account, and how many seconds ago."""
    if punt[0] >> 6 != Report.LAST_SEEN:
        return None
    frame = punt[REENTRY_BYTES:]
    return int.from_bytes(frame[:6]), int.from_bytes(frame[6:12]) * _TICK_SECONDS
