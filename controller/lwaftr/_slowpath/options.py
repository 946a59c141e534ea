"""IPv6 option headers beyond the one that the pipeline parses. They are checked, then cut out."""

from lwaftr._packets import ETHERNET, IPV6_HEADER, wire

# Each option costs a turn of a Python loop. Real packets hold two or three, padding included.
MAX_OPTIONS = 64
_PAD_1 = 0


def without_options(frame: bytes) -> bytes | None:
    """The frame with a bare IPv6 header, or None if RFC 8200 section 4 has its destination discard it."""
    data = wire.read_ipv6(frame).data
    kind, at, budget = data[6], IPV6_HEADER, MAX_OPTIONS
    _, payload_at = wire.skip_options(data)
    while at < payload_at:
        end = at + 8 + 8 * data[at + 1]
        if kind == wire.HOP_BY_HOP and at != IPV6_HEADER:
            return None
        if kind == wire.ROUTING:
            if data[at + 3]:  # segments are left, so the tunnel does not end here
                return None
        else:
            option = at + 2
            while option < end:
                budget -= 1
                # The top two bits of a type say what to do if it is unknown, and only 0 means "skip".
                if data[option] >> 6 or budget < 0:
                    return None
                if data[option] == _PAD_1:
                    option += 1
                elif option + 2 > end or (option := option + 2 + data[option + 1]) > end:
                    raise wire.Malformed
        kind, at = data[at], end
    if kind == wire.FRAGMENT:
        return None
    length = (len(data) - at).to_bytes(2)
    return frame[: ETHERNET + 4] + length + bytes((kind,)) + data[7:IPV6_HEADER] + data[at:]
