"""Random filters and frames over a few shared values, so that they often match, and libpcap as the oracle."""

import ctypes
import ctypes.util
import struct
from ipaddress import ip_address

from lwaftr._domain import FilterSlot, FilterSource, InputError
from lwaftr._filters import compile_filter

V4, V6 = FilterSlot.IPV4_INGRESS, FilterSlot.IPV6_INGRESS
MACS = ["02:00:00:00:00:01", "02:00:00:00:00:02", "ff:ff:ff:ff:ff:ff", "01:00:5e:00:00:01"]
HOSTS_4 = ["192.0.2.1", "192.0.2.130", "198.51.100.7", "10.1.2.3", "224.0.0.5", "255.255.255.255"]
HOSTS_6 = ["2001:db8::1", "2001:db8::2", "2001:db8:b4::1", "fe80::1", "ff02::1"]
NETS = [
    "192.0.2.0/24",
    "192.0.2.128/25",
    "10",
    "10.0.2.0 mask 255.0.255.0",
    "2001:db8::/32",
    "2001:db8::/127",
]
PORTS = [0, 22, 53, 80, 1023, 1024, 2048, 2397, 2399, 65535]
BYTES = [0, 1, 2, 3, 5, 6, 8, 16, 17, 18, 58, 64, 128, 135, 136, 255]
FIELDS = [
    *("len", "ether[0]", "ether[4:4]", "ether[12:2]", "ether[14]", "arp[6:2]", "arp[14:2]", "arp[27]"),
    *("ip[0]", "ip[1]", "ip[2:2]", "ip[4:2]", "ip[6]", "ip[6:2]", "ip[8]", "ip[9]", "ip[12]", "ip[14:4]"),
    *("tcp[tcpflags]", "tcp[12]", "tcp[0:2]", "tcp[2:2]", "tcp[4:4]", "tcp[14:2]", "udp[2:2]", "udp[4:2]"),
    *("udp[7]", "sctp[0:2]", "icmp[icmptype]", "icmp[icmpcode]", "icmp[4:2]", "icmp6[icmp6type]", "icmp6[1]"),
    *("ip6[0:4]", "ip6[4:2]", "ip6[6]", "ip6[7]", "ip6[8]", "ip6[22:4]", "ip6[40]", "ip6[42:2]"),
    *("udp[8]", "udp[10:2]", "udp[15]", "icmp[8]", "tcp[8]", "ip6[43:2]", "ip6[49]", "ip6[62:2]", "ip6[75]"),
]
PLAIN = [
    *("ip", "ip6", "arp", "rarp", "tcp", "udp", "sctp", "icmp", "icmp6", "igmp", "broadcast", "multicast"),
    *("ip multicast", "ip6 multicast", "ip broadcast", "ip proto 47", "ip6 proto 4", r"proto \udp"),
    *("ether proto 0x800", r"ether proto \arp", "port domain", "len < 0", "1 = 1", "ip[6:2] & 0x1fff = 0"),
    *("ip[0] & 15 > 5", "tcp[tcpflags] & (tcp-syn|tcp-ack) == tcp-syn", "icmp[icmptype] != icmp-echo"),
    *("(ip6[6] = 6 and ip6[53] & 2 != 0)", "(ip[0] = 0x45 and udp[0:2] > 0 and ip[22:2] = 53)"),
    *("ip[8:4] & 0xffff0000 = 0x40110000", "ip[2:2] - ((ip[0] & 15) << 2) > 28", "ip[12:2] = ip[16:2]"),
]
OUTSIDE_THE_KEY = ["tcp[20] = 0", "udp[15:2] > 9", "ip[10] = 0", "ip[20] = 0", "ip6[76] = 2", "arp[8] = 2"]


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_uint), ("instructions", ctypes.c_void_p))


_PCAP = ctypes.CDLL(ctypes.util.find_library("pcap"))
_PCAP.pcap_open_dead.restype = ctypes.c_void_p
_HANDLE = ctypes.c_void_p(_PCAP.pcap_open_dead(1, 65535))


def libpcap_verdicts(text, frames):
    """What `tcpdump -O` makes of the whole expression, or None if it refuses it."""
    program = _Program()
    if _PCAP.pcap_compile(_HANDLE, ctypes.byref(program), text.encode(), 0, 0):
        return None
    verdicts = [
        _PCAP.bpf_filter(ctypes.c_void_p(program.instructions), f, len(f), len(f)) != 0 for f in frames
    ]
    _PCAP.pcap_freecode(ctypes.byref(program))
    return verdicts


def compiled(text, slot=V4, **options):
    return compile_filter(FilterSource(text, "rules.pf"), slot, **options)


def compiled_or_none(text, slot, **options):
    try:
        return compiled(text, slot, **options)
    except InputError:
        return None


def _values(rng, pool):
    first, second = (str(rng.choice(pool)) for _ in range(2))
    shapes = ["{} or {}", "{} and not {}", "({} or {})", "not ({} or {})", "{} or (tcp) or not {}"]
    return rng.choice(shapes).format(first, second) if rng.random() < 0.25 else first


def random_clause(rng):
    direction = rng.choice(["", "", "src ", "dst ", "src or dst ", "src and dst "])
    transport = rng.choice(["", "tcp ", "udp "])
    match rng.randrange(12):
        case 0:
            return f"ether {direction}host {_values(rng, MACS)}"
        case 1:
            return f"{direction}host {_values(rng, HOSTS_4 + HOSTS_6)}"
        case 2:
            return f"{direction}net {_values(rng, NETS)}"
        case 3:
            return f"{transport}{direction}port {_values(rng, PORTS)}"
        case 4:
            return f"{transport}{direction}portrange {rng.choice(PORTS)}-{rng.choice(PORTS)}"
        case 5:
            return f"{rng.choice(['less', 'greater'])} {rng.choice([20, 42, 60, 62, 74, 100])}"
        case 6 | 7 | 8:
            operation = rng.choice(
                ["", "", "", " & 18", " >> 4", " + 1", " * 4", " / 3", " ^ 5", " | 1", " - 6"]
            )
            relation = rng.choice(["=", "!=", "<", "<=", ">", ">="])
            return f"{rng.choice(FIELDS)}{operation} {relation} {rng.choice(BYTES + PORTS)}"
    return rng.choice(OUTSIDE_THE_KEY if rng.random() < 0.05 else PLAIN)


def random_expression(rng, depth=2):
    text = ""
    for _ in range(rng.randint(1, 3)):
        term = (
            f"({random_expression(rng, depth - 1)})" if depth and rng.random() < 0.3 else random_clause(rng)
        )
        text += rng.choice([" and ", " or ", " && ", "\n|| "]) if text else ""
        text += rng.choice(["", "", "", "not ", "not ", "!", "not not "]) + term
    return text


def _port(rng):
    return (rng.choice(PORTS) + rng.choice([0, 0, 0, 1, -1])) % 65536


def _transport(rng, protocol):
    ports = (
        bytes(rng.choices(BYTES, k=4)) if protocol in (1, 58) else struct.pack("!HH", _port(rng), _port(rng))
    )
    needed = {6: 20, 1: 4, 17: 4, 33: 4, 132: 4, 136: 4}.get(protocol, 0)
    return ports + bytes(rng.choices([0, 0, *BYTES], k=needed + rng.choice([0, 0, 1, 5, 15, 30])))


def ipv4_packet(rng, src=None, dst=None, fragments=(0, 0, 0, 0x4000, 0x2000, 0x2001, 0x00B9)):
    protocol, fragment = rng.choice([1, 2, 6, 6, 6, 17, 17, 33, 47, 132, 136]), rng.choice(fragments)
    options = b"\x01" * rng.choice([0, 0, 0, 4, 12, 40])
    payload = _transport(rng, protocol)
    if fragment & 0x1FFF or protocol == 47:
        payload = payload[: rng.choice([0, 3, 99])]
    header = struct.pack(
        "!BBHHHBBH",
        *(0x45 + len(options) // 4, rng.choice(BYTES), 20 + len(options) + len(payload)),
        *(_port(rng), fragment, rng.choice(BYTES), protocol, 0),
    )
    addresses = (ip_address(given or rng.choice(HOSTS_4)).packed for given in (src, dst))
    return header + b"".join(addresses) + options + payload


def ipv6_packet(rng, next_header, payload, src=None, dst=None):
    first_word = 6 << 28 | rng.choice(BYTES) << 20 | rng.choice(PORTS)
    addresses = (ip_address(given or rng.choice(HOSTS_6)).packed for given in (src, dst))
    header = struct.pack("!IHBB", first_word, len(payload), next_header, rng.choice(BYTES))
    return header + b"".join(addresses) + payload


def ethernet(rng, ether_type, packet):
    macs = bytes.fromhex("".join(rng.choices(MACS, k=2)).replace(":", ""))
    return (macs + ether_type.to_bytes(2) + packet).ljust(rng.choice([0, 60]), b"\0")


def random_frame(rng, ipv6):
    """A frame that can reach a filter of one side, and often the shortest such."""
    if ipv6:
        protocol = rng.choice([0, 4, 6, 6, 17, 17, 44, 50, 58, 58, 132])
        payload = ipv4_packet(rng) if protocol == 4 else _transport(rng, 58 if protocol == 44 else protocol)
        return ethernet(rng, 0x86DD, ipv6_packet(rng, protocol, payload))
    if rng.random() < 0.85:
        return ethernet(rng, 0x0800, ipv4_packet(rng))
    ends = (rng.randbytes(6) + ip_address(rng.choice(HOSTS_4)).packed for _ in range(2))
    return ethernet(rng, 0x0806, struct.pack("!HHBBH", 1, 0x0800, 6, 4, rng.choice([1, 2])) + b"".join(ends))
