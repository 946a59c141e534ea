"""Headers and captures."""

from lwaftr._packets import wire
from lwaftr._packets.arrivals import arrivals
from lwaftr._packets.captures import Capture, Packet, read_capture, write_frames
from lwaftr._packets.wire import (
    ADVERTISE,
    CONGESTED,
    ECN,
    ETHERNET,
    ICMP_HEADER,
    IPV4_HEADER,
    IPV6_HEADER,
    IPV6_PAYLOAD,
    MORE_FRAGMENTS,
    OFFSET,
    SOLICIT,
    Ipv4,
    Ipv6,
    ipv6_header,
    sealed,
)
