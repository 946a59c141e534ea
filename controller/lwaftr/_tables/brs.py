"""`br_addresses` and `br_indices`: each BR address under a small index, which is what a softwire holds.

Index 0 is never given out, as the pipeline reads it as "no softwire". Its row holds the `record`.
"""

from typing import Annotated, NamedTuple

from lwaftr._p4runtime import Table


class Index(NamedTuple):
    br: Annotated[int, 16]


class Address(NamedTuple):
    address: Annotated[int, 128]


ADDRESSES = Table("br_addresses", Index, {"send_from": Address})
INDICES = Table("br_indices", Address, {"arrived_at": Index})
