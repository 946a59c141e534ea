"""An IPv4 or IPv6 prefix as one integer: a bit for IPv6, the address, and a byte for the length.

A million are then cheap to hold, and in sorted order a prefix is followed by just those that it covers.
"""

IPV6_PREFIX = 1 << 136


def make_prefix(address: int, length: int, ipv6: bool) -> int:
    return ipv6 * IPV6_PREFIX | address << 8 | length


def split_prefix(prefix: int) -> tuple[int, int, bool]:
    return (prefix & IPV6_PREFIX - 1) >> 8, prefix & 255, prefix >= IPV6_PREFIX


def _open_bits(prefix: int, length: int) -> int:
    return (1 << (136 if prefix >= IPV6_PREFIX else 40) - length) - 1


def last_within(prefix: int) -> int:
    """A prefix covers those from itself to this number."""
    return prefix | _open_bits(prefix, prefix & 255)


def shorter_than(prefix: int) -> list[int]:
    """The prefixes that cover it, longest first."""
    return [prefix & ~_open_bits(prefix, length) | length for length in reversed(range(prefix & 255))]
