"""The table of softwires, and changes to it.

All softwires on one IPv4 address share a PSID length and offset, so two port sets overlap exactly when their
PSIDs are equal. An address that came from a file or the store stays packed until it is changed.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, KeysView
from typing import NamedTuple

from lwaftr._domain.errors import InputError
from lwaftr._domain.packed import RECORD, RECORD_BYTES, Packed, br_runs, by_address, pack, psids_in, unpack
from lwaftr._domain.softwire import PortLayout, Softwire

# A packed address is searched from its start.
_MOST_PACKED = 1024


class Change(NamedTuple):
    """The difference between two tables. A softwire that is altered stands in both lists."""

    removed: list[Softwire]
    added: list[Softwire]

    def __bool__(self) -> bool:
        return bool(self.removed or self.added)

    @property
    def size(self) -> int:
        return len(self.removed) + len(self.added)

    def reversed(self) -> "Change":
        return Change(self.added, self.removed)

    def by_address(self) -> dict[int, "Change"]:
        parts: defaultdict[int, Change] = defaultdict(lambda: Change([], []))
        for softwire in self.added:
            parts[softwire.ipv4].added.append(softwire)
        for softwire in self.removed:
            parts[softwire.ipv4].removed.append(softwire)
        return parts


class Revision(NamedTuple):
    """A place in a store's log. The `stamp` is random, and tells it from that number in a restored copy."""

    store: int
    number: int
    stamp: int


class BindingTable:
    """A consistent set of softwires. `add` and `remove` build one, and once it is shared it never changes.

    The next table is made by `changed`, and shares the addresses that are left alone.
    """

    def __init__(self, softwires: Iterable[Softwire] = ()) -> None:
        self._addresses: dict[int, dict[int, Softwire] | Packed] = {}
        self._br_users: Counter[int] = Counter()
        self._count = 0
        self.altered: set[int] = set()
        """The addresses on which it can differ from the table that `changed` made it from."""
        for softwire in softwires:
            self.add(softwire)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Softwire]:
        for ipv4 in self._addresses:
            yield from self.on_address(ipv4)

    @property
    def addresses(self) -> KeysView[int]:
        return self._addresses.keys()

    @property
    def br_addresses(self) -> KeysView[int]:
        return self._br_users.keys()

    def br_users(self, br: int) -> int:
        return self._br_users[br]

    def on_address(self, ipv4: int) -> Collection[Softwire]:
        holders = self._addresses.get(ipv4, {})
        return holders if isinstance(holders, Packed) else holders.values()

    def of_b4(self, b4: int) -> list[Softwire]:
        address = b4.to_bytes(16)
        likely = (
            a for a, on in self._addresses.items() if not isinstance(on, Packed) or address in on.records
        )
        return sorted(s for ipv4 in likely for s in self.on_address(ipv4) if s.b4 == b4)

    def records(self) -> bytes:
        return b"".join([pack(self.on_address(ipv4)) for ipv4 in self._addresses])

    def layout(self, ipv4: int) -> PortLayout | None:
        holders = self._addresses.get(ipv4)
        if isinstance(holders, Packed):
            return holders.layout
        return next(iter(holders.values())).layout if holders else None

    def get(self, ipv4: int, psid: int) -> Softwire | None:
        holders = self._addresses.get(ipv4)
        return holders.get(psid) if holders else None

    def holder(self, ipv4: int, port: int | None, rfc_port_exclusion: bool) -> Softwire | None:
        """Who holds a port. A packet without ports (`None`) belongs only to a whole address."""
        layout = self.layout(ipv4)
        if layout is None:
            return None
        if port is None:
            return None if layout.psid_length else self.get(ipv4, 0)
        if port < layout.first_port(rfc_port_exclusion):
            return None
        return self.get(ipv4, (port & layout.mask) >> layout.shift)

    def add(self, softwire: Softwire) -> None:
        """Add a softwire, or raise an `InputError` without a place and change nothing."""
        ipv4, psid, length, offset, _, br = softwire
        if length < 0 or offset < 0 or length + offset > 16:
            raise InputError(
                f"{softwire.label}: PSID length {length} and offset {offset} do not fit in a 16-bit port"
            )
        if psid >> length:
            raise InputError(f"{softwire.label}: the PSID does not fit in its length of {length} bits")
        holders = self._addresses.setdefault(ipv4, {})
        if isinstance(holders, Packed):
            holders = self._own(ipv4)
        if holders:
            other = next(iter(holders.values()))
            if other.psid_length != length or other.offset != offset:
                raise InputError(
                    f"{softwire.label}: PSID length {length} and offset {offset} differ from PSID "
                    f"{other.psid}'s {other.psid_length} and {other.offset}, so port sets could overlap"
                )
            if psid in holders:
                raise InputError(f"{softwire.label}: the port set overlaps one that is already bound")
        holders[psid] = softwire
        self._br_users[br] += 1
        self._count += 1

    def add_records(self, records: bytes) -> None:
        """As `add` for each in turn, and far quicker where those of a new address follow one another."""
        for run in by_address(records):
            self._add_run(run)

    def _add_run(self, records: bytes) -> None:
        ipv4, _, length, offset, _, _ = RECORD.unpack_from(records)
        count, psids = len(records) // RECORD_BYTES, psids_in(records)
        sound = length + offset <= 16 and not max(psids) >> length and len(set(psids)) == count
        if not sound or count > _MOST_PACKED or ipv4 in self._addresses:
            for softwire in unpack(records):
                self.add(softwire)
            return
        self._addresses[ipv4] = Packed(records)
        for br, users in br_runs(records):
            self._br_users[br] += users
        self._count += count

    def compact(self) -> None:
        """Pack the addresses of a table that is built, and not yet shared."""
        for ipv4, holders in self._addresses.items():
            if isinstance(holders, dict) and len(holders) <= _MOST_PACKED:
                self._addresses[ipv4] = Packed(pack(holders.values()))

    def _own(self, ipv4: int) -> dict[int, Softwire]:
        """Replace an address's softwires by a copy that can be altered."""
        holders = self._addresses[ipv4]
        own = self._addresses[ipv4] = (
            {s.psid: s for s in holders} if isinstance(holders, Packed) else holders.copy()
        )
        return own

    def remove(self, softwire: Softwire) -> None:
        if self.get(softwire.ipv4, softwire.psid) != softwire:
            raise InputError(f"{softwire.label}: no such softwire")
        holders = self._addresses[softwire.ipv4]
        if isinstance(holders, Packed):
            holders = self._own(softwire.ipv4)
        del holders[softwire.psid]
        if not holders:
            del self._addresses[softwire.ipv4]
        self._br_users[softwire.br] -= 1
        if not self._br_users[softwire.br]:
            del self._br_users[softwire.br]
        self._count -= 1

    def apply(self, change: Change) -> None:
        """Make the whole change, or raise an `InputError` and make none of it."""
        addresses = {s.ipv4 for softwires in change for s in softwires}
        self.altered |= addresses
        for ipv4 in addresses & self._addresses.keys():
            self._own(ipv4)
        done = Change([], [])
        try:
            for softwire in change.removed:
                self.remove(softwire)
                done.removed.append(softwire)
            for softwire in change.added:
                self.add(softwire)
                done.added.append(softwire)
        except InputError:
            self.apply(done.reversed())
            raise

    def changed(self, *changes: Change) -> "BindingTable":
        """A new table, which is the caller's own to `apply` more to."""
        table = BindingTable()
        table._addresses, table._br_users = self._addresses.copy(), self._br_users.copy()
        table._count = self._count
        for change in changes:
            table.apply(change)
        return table

    def addresses_changed_in(self, other: "BindingTable") -> list[int]:
        """The addresses that the two do not share, which are all that can differ."""
        ours, theirs = self._addresses, other._addresses
        return [a for a in ours if ours[a] is not theirs.get(a)] + [a for a in theirs if a not in ours]

    def change_to(self, wanted: "BindingTable", addresses: Collection[int] | None = None) -> Change:
        """What turns this table into `wanted`, or does so on some addresses."""
        change = Change([], [])
        for ipv4 in {**self._addresses, **wanted._addresses} if addresses is None else addresses:
            old, new = self.on_address(ipv4), wanted.on_address(ipv4)
            if isinstance(old, Packed) and isinstance(new, Packed) and old.records == new.records:
                continue
            kept = set(old := list(old)).intersection(new := list(new))
            change.removed.extend(s for s in old if s not in kept)
            change.added.extend(s for s in new if s not in kept)
        return change
