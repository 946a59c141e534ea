"""The two ACL keys of p4src/core/filters.p4, and where their fields lie in a frame.

A key is handled as one integer, first field highest. A layout is one kind of frame that can reach a
filter. It says what each bit of such a frame is: a constant, a bit of the key, or a bit that the key
lacks. Those last are numbered above the key, so that they can be loaded and masked away.

Each key ends with the fields of p4src/extras/deep-filters.p4, which only the deep layouts use.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from lwaftr._domain import FilterSlot
from lwaftr._filters.decisions import Cube

ETHERNET_BYTES = 14
IPV4, ARP, IPV6 = b"\x08\x00", b"\x08\x06", b"\x86\xdd"
ARP_FOR_IPV4 = bytes.fromhex("0001 0800 06 04")
TCP, ICMPV6 = 6, 58
# ICMP, TCP, UDP, DCCP, SCTP and UDP-Lite: the parser reads eight bytes of these in a first fragment.
TRANSPORTS = (1, TCP, 17, 33, 132, 136)
OFFSET_MASK = 0x1FFF
MAX_LENGTH = 0xFFFF
# Two bytes each, named by their offset.
_TRANSPORT_FIELDS = {f"transport_{at}": 16 for at in range(8, 16, 2)}
_IPV6_FIELDS = {f"ip6_{at}": 16 for at in range(44, 76, 2)}
DEEP_FIELDS = frozenset({*_TRANSPORT_FIELDS, "present", *_IPV6_FIELDS})


class Key:
    def __init__(self, **widths: int) -> None:
        self.widths = widths
        self.width = at = sum(widths.values())
        self.shifts: dict[str, int] = {}
        for name, width in widths.items():
            self.shifts[name] = at = at - width

    def cube(self, **fields: int | tuple[int, int]) -> Cube:
        """The keys whose fields have these values, or these values under these masks."""
        value = mask = 0
        for name, wanted in fields.items():
            bits, care = wanted if isinstance(wanted, tuple) else (wanted, (1 << self.widths[name]) - 1)
            value |= bits << self.shifts[name]
            mask |= care << self.shifts[name]
        return value, mask

    def split(self, value: int, mask: int) -> Iterator[tuple[str, int, int]]:
        for name, shift in self.shifts.items():
            ones = (1 << self.widths[name]) - 1
            if mask >> shift & ones:
                yield name, value >> shift & ones, mask >> shift & ones

    def below(self, name: str, bound: int) -> list[Cube]:
        """The keys whose field is less than `bound`."""
        width = self.widths[name]
        return [
            self.cube(**{name: (bound >> bit + 1 << bit + 1, (1 << width) - (1 << bit))})
            for bit in range(width)
            if bound >> bit & 1
        ]


IPV4_KEY = Key(
    ether_dst=48,
    ether_src=48,
    arp=1,
    arp_operation=16,
    ihl=4,
    tos=8,
    total_length=16,
    identification=16,
    flags=2,
    fragment=14,
    ttl=8,
    protocol=8,
    src=32,
    dst=32,
    src_port=16,
    dst_port=16,
    identifier=16,
    sequence=16,
    tcp_flags=16,
    tcp_window=16,
    frame_length=16,
    **_TRANSPORT_FIELDS,
    present=8,
)
IPV6_KEY = Key(
    ether_dst=48,
    ether_src=48,
    traffic_class=8,
    flow_label=20,
    payload_length=16,
    next_header=8,
    hop_limit=8,
    src=128,
    dst=128,
    payload=32,
    tcp_flags=16,
    frame_length=16,
    **_IPV6_FIELDS,
)

# A bit of a frame is a position in the key or above it, or one of these.
ZERO, ONE = -1, -2


@dataclass(frozen=True, slots=True)
class Byte:
    bits: tuple[int, ...]  # highest first
    present: tuple[Cube, ...] | None  # the keys for which the parser has read it; None for all
    cut_off: tuple[Cube, ...] = ()  # those among them whose frame ends before it


@dataclass(frozen=True, slots=True)
class Layout:
    key: Key
    selector: Cube  # tells this layout from the others of its key
    fixed: tuple[Byte, ...]  # from the start of the frame
    transport: tuple[Byte, ...]  # from the end of the IPv4 options
    lacking: Mapping[int, str]  # names the bits that the key lacks
    impossible: tuple[Cube, ...]  # keys of frames that are dropped before any filter


class _Builder:
    def __init__(self, key: Key) -> None:
        self.key = key
        self.lacking: dict[int, str] = {}

    def header(
        self, *parts: str | tuple[int | str, int], present: tuple[Cube, ...] | None = None
    ) -> tuple[Byte, ...]:
        """A part is a key field, (constant, width), or (words for a field that the key lacks, width)."""
        bits: list[int] = []
        for part in parts:
            if isinstance(part, str):
                bits += reversed(range(self.key.shifts[part], self.key.shifts[part] + self.key.widths[part]))
                continue
            content, width = part
            if isinstance(content, int):
                bits += (ONE if content >> bit & 1 else ZERO for bit in reversed(range(width)))
            else:
                start = self.key.width + len(self.lacking)
                self.lacking |= dict.fromkeys(range(start, start + width), content)
                bits += range(start, start + width)
        return tuple(Byte(tuple(bits[at : at + 8]), present) for at in range(0, len(bits), 8))

    def layout(
        self, selector: Cube, fixed: tuple[Byte, ...], transport: tuple[Byte, ...] = (), *impossible: Cube
    ) -> Layout:
        shortest = sum(byte.present is None and not byte.cut_off for byte in fixed)
        short = self.key.below("frame_length", shortest)
        return Layout(self.key, selector, fixed, transport, self.lacking, (*impossible, *short))


def _ipv4(deep: bool) -> Layout:
    build, key = _Builder(IPV4_KEY), IPV4_KEY
    missing = [(0, 0x80 >> at) for at in range(8)]

    def transport(**pinned: int) -> tuple[Byte, ...]:
        first = {
            number: key.cube(protocol=number, fragment=(0, OFFSET_MASK), **pinned) for number in TRANSPORTS
        }
        ports = build.header("src_port", "dst_port", "identifier", "sequence", present=tuple(first.values()))
        if deep:
            more = build.header(*_TRANSPORT_FIELDS, present=tuple(first.values()))
            return ports + tuple(
                replace(byte, cut_off=(key.cube(present=bit),))
                for byte, bit in zip(more, missing, strict=True)
            )
        return ports + build.header(
            ("the TCP acknowledgement number", 32),
            *("tcp_flags", "tcp_window"),
            ("the TCP checksum", 16),
            ("the TCP urgent pointer", 16),
            present=(first[TCP],),
        )

    fixed = build.header(
        *("ether_dst", "ether_src", (int.from_bytes(IPV4), 16)),
        *((4, 4), "ihl", "tos", "total_length", "identification", "flags", "fragment"),
        *("ttl", "protocol", ("the IPv4 header checksum", 16), "src", "dst"),
    )
    impossible = key.below("ihl", 5)
    if deep:
        impossible += (key.cube(protocol=TCP, fragment=(0, OFFSET_MASK), present=bit) for bit in missing)
    return build.layout(key.cube(arp=0), fixed + transport(ihl=5), transport(), *impossible)


def _arp() -> Layout:
    build = _Builder(IPV4_KEY)
    fixed = build.header(
        *(
            "ether_dst",
            "ether_src",
            (int.from_bytes(ARP), 16),
            (int.from_bytes(ARP_FOR_IPV4), 48),
            "arp_operation",
        ),
        *(("the ARP sender's MAC address", 48), "src", ("the ARP target's MAC address", 48), "dst"),
    )
    return build.layout(IPV4_KEY.cube(arp=1), fixed)


def _ipv6(deep: bool) -> Layout:
    build = _Builder(IPV6_KEY)
    fixed = build.header(
        *("ether_dst", "ether_src", (int.from_bytes(IPV6), 16), (6, 4), "traffic_class", "flow_label"),
        *("payload_length", "next_header", "hop_limit", "src", "dst", "payload"),
    )
    if deep:
        more = (
            replace(byte, cut_off=tuple(IPV6_KEY.below("frame_length", needed)))
            for needed, byte in enumerate(build.header(*_IPV6_FIELDS), len(fixed) + 1)
        )
        return build.layout((0, 0), (*fixed, *more))
    tcp = build.header(
        ("the TCP sequence and acknowledgement numbers", 64),
        "tcp_flags",
        ("the TCP window, checksum and urgent pointer", 48),
        present=(IPV6_KEY.cube(next_header=TCP),),
    )
    return build.layout((0, 0), fixed + tcp)


def is_ipv6(slot: FilterSlot) -> bool:
    return slot in (FilterSlot.IPV6_INGRESS, FilterSlot.IPV6_EGRESS)


def key_of(slot: FilterSlot) -> Key:
    return IPV6_KEY if is_ipv6(slot) else IPV4_KEY


@cache
def layouts_of(slot: FilterSlot, deep: bool = False) -> tuple[Layout, ...]:
    return (_ipv6(deep),) if is_ipv6(slot) else (_ipv4(deep), _arp())


def read_key(slot: FilterSlot, frame: bytes) -> int:
    """The key of an untagged frame. Fields of absent headers hold whatever lies in their place."""
    length = min(len(frame), MAX_LENGTH)
    frame = frame[:96].ljust(96, b"\0")
    macs = int.from_bytes(frame[:12])
    if is_ipv6(slot):
        rest = int.from_bytes(frame[14:58] + frame[66:68])
        shallow = (macs << 364 | rest & (1 << 364) - 1) << 16 | length
        return shallow << 256 | int.from_bytes(frame[58:90])
    at = IPV4_KEY.shifts
    if frame[12:14] == ARP:
        rest = 1 << at["arp"] | int.from_bytes(frame[20:22]) << at["arp_operation"]
        rest |= int.from_bytes(frame[28:32] + frame[38:42]) << at["dst"]
    else:
        ihl = frame[14] & 15
        transport = frame[ETHERNET_BYTES + 4 * ihl :]
        rest = int.from_bytes(frame[15:24] + frame[26:34] + transport[:8] + transport[12:16])
        rest = ihl << at["ihl"] | rest << at["tcp_window"]
        held = max(0, min(8, length - ETHERNET_BYTES - 4 * ihl - 8))
        rest |= int.from_bytes(transport[8:16]) << at["transport_14"] | 0xFF00 >> held & 0xFF
    return macs << at["ether_src"] | rest | length << at["frame_length"]
