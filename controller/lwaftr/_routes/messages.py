"""What a controller and its route agent say to each other: lines of JSON on a Unix socket."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from lwaftr._p4runtime import Endpoint, Tls
from lwaftr._routes.prefixes import Prefix

MAIN_TABLE = 254
MAX_LINE_BYTES = 1 << 27
DISMISSAL = b"\n"
"""In place of an order: offer nothing, and end."""


@dataclass(frozen=True, slots=True)
class SwitchCheck:
    """The switch forwards while it moves, its `ports` have links, and it has all the `rows`.

    The rows are encoded P4Runtime entities, so an agent need not be of the pipeline's version.
    """

    endpoint: Endpoint
    ports: tuple[int, ...]
    rows: tuple[bytes, ...]


@dataclass(frozen=True, slots=True)
class Order:
    """The prefixes add up over a connection, and replace those of the connection before."""

    table: int
    check: SwitchCheck
    withheld: str | None
    """Why nothing is to be offered, however well the switch is."""
    lasts: bool
    """Whether the offer outlives the connection."""
    patience: float | None
    """For how many seconds the offer stands without another order."""
    add: Sequence[Prefix] = ()
    remove: Sequence[Prefix] = ()

    def encode(self) -> bytes:
        check = asdict(self.check)
        fields = self.table, check, self.withheld, self.lasts, self.patience, self.add, self.remove
        return json.dumps(fields, default=bytes.hex).encode() + b"\n"


@dataclass(frozen=True, slots=True)
class Report:
    pid: int | None
    cause: str | None
    """Why the routes are not in the kernel, or `None` while they are."""

    def encode(self) -> bytes:
        return json.dumps([self.pid, self.cause]).encode() + b"\n"


def read_order(line: bytes) -> Order:
    table, check, withheld, lasts, patience, add, remove = json.loads(line)
    address, device_id, pem = check["endpoint"].values()
    endpoint = Endpoint(address, device_id, pem and Tls(*map(bytes.fromhex, pem.values())))
    check = SwitchCheck(endpoint, tuple(check["ports"]), tuple(map(bytes.fromhex, check["rows"])))
    return Order(int(table), check, withheld, lasts, patience, [*map(tuple, add)], [*map(tuple, remove)])


def read_report(line: bytes) -> Report:
    return Report(*json.loads(line))
