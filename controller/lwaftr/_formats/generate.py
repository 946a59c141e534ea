"""A regular table of softwires: consecutive IPv4 addresses, each filled with its PSIDs in order."""

from collections.abc import Iterator

from lwaftr._domain import InputError, PortLayout, Softwire
from lwaftr._formats import limits
from lwaftr._formats.values import format_ipv4, format_ipv6

_SYSTEM_PORTS = 1024


def generate_softwires(
    count: int, first_ipv4: int, layout: PortLayout, first_b4: int, br: int, first_psid: int | None = None
) -> Iterator[Softwire]:
    """Check the plan at once, and yield its softwires lazily.

    Without `first_psid`, an address that is shared with no offset skips the PSIDs that hold system ports.
    """
    limits.check_bindings(count)
    length, offset = layout
    if layout.shift < 0:
        raise InputError(f"PSID length {length} and offset {offset} do not fit in a 16-bit port")
    if first_psid is None:
        first_psid = max(1, _SYSTEM_PORTS >> layout.shift) if length and not offset else 0
    per_address = (1 << length) - first_psid
    if per_address < 1:
        raise InputError(f"the first PSID, {first_psid}, does not fit in a length of {length} bits")
    if first_ipv4 + (count - 1) // per_address >= 1 << 32:
        raise InputError(f"{count:,} softwires from {format_ipv4(first_ipv4)} run past the last IPv4 address")
    if first_b4 + count > 1 << 128:
        raise InputError(f"{count:,} softwires from {format_ipv6(first_b4)} run past the last IPv6 address")
    return (
        Softwire(
            first_ipv4 + n // per_address, first_psid + n % per_address, length, offset, first_b4 + n, br
        )
        for n in range(count)
    )
