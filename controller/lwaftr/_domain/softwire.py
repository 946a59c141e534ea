"""A softwire. Its addresses are plain integers, because a table holds millions."""

from ipaddress import IPv4Address
from typing import NamedTuple


class PortLayout(NamedTuple):
    """Where the PSID sits in the ports of one address."""

    psid_length: int
    offset: int

    @property
    def shift(self) -> int:
        return 16 - self.offset - self.psid_length

    @property
    def mask(self) -> int:
        return ((1 << self.psid_length) - 1) << self.shift

    def first_port(self, rfc_port_exclusion: bool) -> int:
        """The ports below this one belong to nobody."""
        if not self.offset:
            return 0
        return 1 << (16 - self.offset if rfc_port_exclusion else self.offset)


class Softwire(NamedTuple):
    """One subscriber's share of an IPv4 address, and the two ends of its tunnel."""

    ipv4: int
    psid: int
    psid_length: int
    offset: int
    b4: int
    br: int

    @property
    def layout(self) -> PortLayout:
        return PortLayout(self.psid_length, self.offset)

    @property
    def label(self) -> str:
        return f"{IPv4Address(self.ipv4)} PSID {self.psid}"

    def has_port(self, port: int, rfc_port_exclusion: bool) -> bool:
        layout = self.layout
        return (
            port >= layout.first_port(rfc_port_exclusion)
            and (port & layout.mask) >> layout.shift == self.psid
        )
