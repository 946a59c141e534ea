"""The switch's own note of which revision of which store it holds.

It stands in the row of `br_addresses` that no softwire uses, so it lasts exactly as long as the tables.
"""

from typing import NamedTuple

from lwaftr._domain import Revision
from lwaftr._tables import brs

KEY = brs.Index(0)
_UNKNOWN = (1 << 24) - 1


class Record(NamedTuple):
    """Every revision up to `whole` is in the tables, and none after `newest`. Those between may be, in part.

    A `whole` of `None` promises nothing about the tables.
    """

    newest: Revision
    whole: int | None


def encode(record: Record) -> brs.Address:
    (store, number, stamp), whole = record
    lag = _UNKNOWN if whole is None else min(number - whole, _UNKNOWN)
    return brs.Address(int.from_bytes(store.to_bytes(5) + number.to_bytes(5) + stamp.to_bytes(3)) << 24 | lag)


def decode(action: brs.Address) -> Record:
    raw, lag = action.address.to_bytes(16), action.address & _UNKNOWN
    newest = Revision(int.from_bytes(raw[:5]), int.from_bytes(raw[5:10]), int.from_bytes(raw[10:13]))
    return Record(newest, None if lag == _UNKNOWN else newest.number - lag)
