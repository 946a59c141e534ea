"""Headers and captures."""

from lwaftr._packets import pcapng, wire
from lwaftr._packets.arrivals import arrivals
from lwaftr._packets.captures import Capture, Packet, read_capture, write_frames
from lwaftr._packets.wire import (
    CONGESTED,
    ECN,
    ETHERNET,
    IPV6_HEADER,
    IPV6_PAYLOAD,
    OFFSET,
    Ipv4,
    ipv6_header,
    sealed,
)
