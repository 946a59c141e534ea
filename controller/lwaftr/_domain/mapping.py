"""RFC 7597's mapping between a subscriber's IPv6 prefix and its share of IPv4."""

from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network

from lwaftr._domain.errors import InputError
from lwaftr._domain.softwire import PortLayout, Softwire

DEFAULT_MAP_OFFSET = 6
MAX_EA_BITS = 48


def b4_address(prefix: int, length: int, ipv4: int, psid: int) -> int:
    """Where a B4 with this prefix ends its tunnel (RFC 7597 section 6, RFC 7596 section 5.1)."""
    return prefix | (ipv4 << 16 | psid) & ((1 << 128 - length) - 1)


def b4_in(prefix: IPv6Network, ipv4: int, psid: int) -> int:
    """A whole address, as a /128, is its own answer."""
    return b4_address(int(prefix.network_address), prefix.prefixlen, ipv4, psid)


def derived_from(softwire: Softwire) -> int | None:
    """The first 64 bits of a B4 address whose rest is made from the softwire's address and PSID."""
    prefix = softwire.b4 ^ (softwire.ipv4 << 16 | softwire.psid)
    return None if prefix & 0xFFFF_FFFF_FFFF_FFFF else prefix


@dataclass(frozen=True, slots=True)
class MapRule:
    """A Basic Mapping Rule. Each value of the embedded address (EA) bits is one subscriber."""

    ipv4: IPv4Network
    ipv6: IPv6Network
    ea_bits: int
    offset: int = DEFAULT_MAP_OFFSET

    def __post_init__(self) -> None:
        if self.ipv6.prefixlen + self.ea_bits > 128:
            raise InputError(f"{self.ea_bits} EA bits do not fit in an IPv6 address after {self.ipv6}")
        if self.layout.shift < 0:
            raise InputError(
                f"{self.ea_bits} EA bits for {self.ipv4} give a PSID length of {self.layout.psid_length}, "
                f"which does not fit in a 16-bit port with an offset of {self.offset}"
            )

    @property
    def layout(self) -> PortLayout:
        """An offset applies only to shared addresses."""
        length = self.ipv4.prefixlen + self.ea_bits - 32
        return PortLayout(length, self.offset) if length > 0 else PortLayout(0, 0)

    @property
    def size(self) -> int:
        return self.ipv4.num_addresses << self.layout.psid_length

    def softwires(self, br: int) -> Iterator[Softwire]:
        """With few EA bits a subscriber has an IPv4 prefix, and a softwire for each address of it."""
        length, offset = self.layout
        first, base = int(self.ipv4.network_address), int(self.ipv6.network_address)
        own_bits, end = max(0, 32 - self.ipv4.prefixlen - self.ea_bits), self.ipv6.prefixlen + self.ea_bits
        for suffix in range(self.ipv4.num_addresses):
            ipv4, subscribers = first + suffix, suffix >> own_bits << length
            for psid in range(1 << length):
                prefix = base | (subscribers | psid) << 128 - end
                b4 = b4_address(prefix, end, ipv4 >> own_bits << own_bits, psid)
                yield Softwire(ipv4, psid, length, offset, b4, br)
