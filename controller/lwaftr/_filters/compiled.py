"""A compiled filter: its rows, what they decide for a frame, and how they read."""

from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Address, IPv6Address

from lwaftr._domain import FilterSlot, FilterSource
from lwaftr._filters.key import is_ipv6, key_of, read_key

_HEXADECIMAL = {"payload", "tcp_flags", "tos", "traffic_class", "flow_label", "fragment", "flags", "present"}


@dataclass(frozen=True, slots=True)
class Row:
    """One entry of an ACL table. Each field is a key's name in P4, a value and a mask that is not zero."""

    fields: tuple[tuple[str, int, int], ...]
    permit: bool


@dataclass(frozen=True)
class CompiledFilter:
    """The first row that matches a frame decides, and a frame that matches none passes."""

    source: FilterSource
    slot: FilterSlot
    rows: tuple[Row, ...] = ()
    warnings: tuple[str, ...] = ()

    @cached_property
    def _cubes(self) -> list[tuple[int, int]]:
        cube = key_of(self.slot).cube
        return [cube(**{name: (bits, care) for name, bits, care in row.fields}) for row in self.rows]

    @cached_property
    def _by_mask(self) -> dict[int, dict[int, int]]:
        tables: dict[int, dict[int, int]] = {}
        for index, (value, mask) in enumerate(self._cubes):
            tables.setdefault(mask, {}).setdefault(value, index)
        return tables

    @property
    def masks(self) -> int:
        """How many distinct masks the rows have. The softswitch's cost follows this."""
        return len(self._by_mask)

    def match(self, frame: bytes) -> int | None:
        """The index of the row that decides an untagged, well-formed frame of this side."""
        if not self.rows:
            return None
        key = read_key(self.slot, frame)
        return min(
            (table[key & mask] for mask, table in self._by_mask.items() if key & mask in table), default=None
        )

    def passes(self, frame: bytes) -> bool:
        index = self.match(frame)
        return index is None or self.rows[index].permit

    def reads_past(self, frame: bytes, captured: int) -> bool:
        """Whether a row that could decide tests a byte of `frame` beyond the first `captured`."""
        key = read_key(self.slot, frame)
        unknown = key ^ read_key(self.slot, frame[:captured].ljust(len(frame), b"\xff"))
        for value, mask in self._cubes if unknown else ():
            if not (key ^ value) & mask & ~unknown:
                return bool(mask & unknown)
        return False

    def describe(self, index: int) -> str:
        """A row in words, such as `deny protocol 6, src 192.0.2.0/24`."""
        row = self.rows[index]
        tests = ", ".join(self._describe_field(*field) for field in row.fields)
        return f"{'permit' if row.permit else 'deny'} {tests or 'everything'}"

    def _describe_field(self, name: str, value: int, mask: int) -> str:
        if name == "arp":
            return "ARP" if value else "IPv4"
        width = key_of(self.slot).widths[name]
        free = (1 << width) - 1 - mask
        is_prefix = not free & free + 1
        if name in ("src", "dst"):
            address = IPv6Address if is_ipv6(self.slot) else IPv4Address
            suffix = f"/{mask.bit_count()}" if is_prefix else f" mask {address(mask)}"
            return f"{name} {address(value)}{suffix if free else ''}"
        if name in ("ether_src", "ether_dst"):
            suffix = f" mask {mask.to_bytes(6).hex(':')}"
            return f"{name} {value.to_bytes(6).hex(':')}{suffix if free else ''}"
        if name in _HEXADECIMAL or not is_prefix:
            digits = 2 + (width + 3) // 4
            return f"{name} {value:#0{digits}x}" + (f" mask {mask:#0{digits}x}" if free else "")
        return f"{name} {value}-{value + free}" if free else f"{name} {value}"
