import gzip
import struct
from ipaddress import ip_address

import pytest
from scapy.layers.inet import ICMP, IP, TCP, UDP
from scapy.layers.inet6 import ICMPv6EchoRequest, ICMPv6PacketTooBig, IPv6, IPv6ExtHdrDestOpt
from scapy.layers.l2 import CookedLinux, CookedLinuxV2

from lwaftr._domain import InputError, Instance, Interface
from lwaftr._packets import Packet, arrivals, captures, read_capture, write_frames

FRAMES = [bytes(range(61)), b"\xff" * 14]
SENDER, MAC4, MAC6 = (bytes([2, 0, 0, 0, 0, last]) for last in (9, 4, 6))
INSTANCE = Instance("a", Interface(ip_address("192.0.2.9"), MAC4), Interface(ip_address("::9"), MAC6, vlan=7))
V4, V6 = IP(src="198.51.100.7", dst="192.0.2.2"), IPv6(src="2001:db8::1", dst="2001:db8::2")
DATAGRAM, TUNNELLED = bytes(V4 / UDP()), bytes(V6 / V4 / UDP())


def classic(frames=FRAMES, order="<", magic=0xA1B2C3D4, link=1, snap=None):
    records = (struct.pack(order + "4I", 1, 500, len(f[:snap]), len(f)) + f[:snap] for f in frames)
    return struct.pack(order + "IHHiIII", magic, 2, 4, 0, 0, 65535, link) + b"".join(records)


def block(order, kind, layout, *fields, data=b""):
    body = struct.pack(order + layout, *fields) + data + bytes(-len(data) % 4)
    size = struct.pack(order + "I", len(body) + 12)
    return struct.pack(order + "I", kind) + size + body + size


def section(*links, order="<"):
    interfaces = (block(order, 1, "HHI", link, 0, 0) for link in links)
    return block(order, 0x0A0D0D0A, "IHHq", 0x1A2B3C4D, 1, 0, -1) + b"".join(interfaces)


def enhanced(data, interface=0, order="<"):
    return block(order, 6, "5I", interface, 0, 1_000_500, len(data), len(data), data=data)


def pcapng(order="<"):
    statistics, simple = block(order, 5, "3I", 0, 0, 0), block(order, 3, "I", 14, data=FRAMES[1])
    return section(1, 0, order=order) + enhanced(FRAMES[0], order=order) + statistics + simple


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "in.pcap").write_bytes(data)
        return read_capture(tmp_path / "in.pcap")

    return read


def ethernet(packet):
    return MAC4 + SENDER + (b"\x86\xdd" if packet.version == 6 else b"\x08\x00") + bytes(packet)


@pytest.mark.parametrize("frames", [FRAMES, [], [bytes(70_000)]])
def test_what_is_written_is_read_back(tmp_path, frames):
    write_frames(tmp_path / "out.pcap", iter(frames))
    assert read_capture(tmp_path / "out.pcap").frames == frames


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("order", "<>")
def test_both_formats_in_both_byte_orders(read, order, pack):
    nanoseconds = classic(order=order, magic=0xA1B23C4D)
    for data, time in ((classic(order=order), 1.0005), (nanoseconds, 1.0000005), (pcapng(order), 1.0005)):
        capture = read(pack(data))
        assert capture.packets == (Packet(1, time, FRAMES[0], 61), Packet(2, time, FRAMES[1], 14))
        assert capture.warnings == ()


def test_each_section_has_its_own_byte_order_and_interfaces(read):
    capture = read(pcapng(">") + section(101) + enhanced(DATAGRAM))
    assert capture.frames == [*FRAMES, bytes(12) + b"\x08\x00" + DATAGRAM]


def test_the_older_packet_block_and_an_interface_with_its_own_clock(read):
    milliseconds = block("<", 1, "HHIHHB3x", 1, 0, 0, 9, 1, 3)
    older = block("<", 2, "HH4I", 1, 0, 1, 0, 14, 60, data=FRAMES[1])
    assert read(section(0) + milliseconds + older).packets == (Packet(1, 2**32 / 1000, FRAMES[1], 60),)


def test_packets_of_another_link_are_left_out_by_number(read):
    capture = read(section(105, 1) + enhanced(bytes(30)) * 7 + enhanced(FRAMES[0], 1))
    assert ([packet.number for packet in capture.packets], capture.count) == ([8], 8)
    assert "packets 1, 2, 3, 4, 5 and 2 more are left out: link type 105" in capture.warnings[0]
    with pytest.raises(InputError, match=r"in\.pcap: packets 1, 2 are left out: link type 105"):
        read(classic(link=105))


@pytest.mark.parametrize(
    ("link", "header", "sender"),
    [
        (113, lambda kind: CookedLinux(lladdrlen=6, src=SENDER, proto=kind), SENDER),
        (276, lambda kind: CookedLinuxV2(lladdrlen=6, src=SENDER, proto=kind), SENDER),
        (0, lambda kind: b"\2\0\0\0", bytes(6)),
        (108, lambda kind: b"\0\0\0\2", bytes(6)),
        (101, lambda kind: b"", bytes(6)),
    ],
)
def test_a_packet_with_no_ethernet_header_arrives_with_its_sides_mac_and_tag(read, link, header, sender):
    capture = read(classic([bytes(header(0x0800)) + DATAGRAM, bytes(header(0x86DD)) + TUNNELLED], link=link))
    assert [(packet.cooked, packet.length) for packet in capture.packets] == [(True, 42), (True, 82)]
    whole = arrivals(capture, INSTANCE, 9216)
    assert whole.frames == [
        MAC4 + sender + b"\x08\x00" + DATAGRAM,
        MAC6 + sender + b"\x81\0\0\7\x86\xdd" + TUNNELLED,
    ]
    assert whole.warnings == ()
    assert "no MACs" in arrivals(capture, None, 9216).warnings[0]


@pytest.mark.parametrize(("link", "header"), [(113, CookedLinux), (276, CookedLinuxV2)])
def test_a_cooked_broadcast_stays_one(read, link, header):
    capture = read(classic([bytes(header(pkttype=1, proto=0x0800)) + DATAGRAM], link=link))
    assert arrivals(capture, INSTANCE, 9216).frames[0][:6] == b"\xff" * 6


@pytest.mark.parametrize(
    ("headers", "needed"),
    [
        (V4 / UDP(chksum=0), 42),
        (V6 / IPv6ExtHdrDestOpt() / V4 / TCP(chksum=0), 98),
        (V6 / V4 / ICMP(id=5200), 82),
        (V4 / ICMP(type=3) / V4 / UDP(chksum=0), 70),
        (V6 / ICMPv6EchoRequest(), 62),
        (V6 / ICMPv6PacketTooBig() / V6 / V4 / UDP(chksum=0), 130),
    ],
)
def test_a_snapped_packet_is_filled_only_if_its_headers_are_whole(read, headers, needed):
    frames = [ethernet(headers / (b"x" * 101))]
    filled = arrivals(read(classic(frames, snap=needed)), INSTANCE, 9216)
    assert filled.frames == [ethernet(headers / bytes(101))]
    assert "packet 1 is cut by the snap length" in filled.warnings[0]
    for snap in range(1, needed):
        cut = arrivals(read(classic(frames, snap=snap)), INSTANCE, 9216)
        assert cut.packets == ()
        assert "packet 1 is left out: the snap length cut a header" in cut.warnings[0]


def test_merged_frames_and_runts_are_left_out(read):
    capture = arrivals(read(classic([bytes(9217), bytes(9216), bytes(13)])), INSTANCE, 9216)
    assert [packet.number for packet in capture.packets] == [2]
    assert "packet 1 is left out: no frame is over 9,216 bytes, so receive offload" in capture.warnings[0]
    assert "packet 3 is left out: shorter than an Ethernet header" in capture.warnings[1]


@pytest.mark.parametrize(
    ("data", "boundaries"),
    [(classic(), 2), (pcapng(), 5), (gzip.compress(classic()), 0)],
    ids=["classic", "pcapng", "gzip"],
)
def test_a_cut_anywhere_but_between_records_is_reported(read, data, boundaries):
    silent = kept = 0
    for size in range(len(data)):
        try:
            capture = read(data[:size])
        except InputError as error:
            assert error.file.name == "in.pcap"
            continue
        assert capture.frames == FRAMES[: capture.count]
        assert all(f"packet {capture.count + 1} is truncated" in each for each in capture.warnings)
        silent, kept = silent + (not capture.warnings), kept + bool(capture.warnings)
    assert silent == boundaries
    assert kept


@pytest.mark.parametrize("data", [classic() + bytes(4096), pcapng() + enhanced(b"", 9) + enhanced(b"")])
def test_damage_ends_the_reading(read, data):
    capture = read(data)
    assert capture.frames == FRAMES
    assert "packet 3 is truncated or damaged" in capture.warnings[0]


def test_files_that_cannot_be_used(tmp_path, read):
    with pytest.raises(InputError, match="cannot read the capture: No such file"):
        read_capture(tmp_path / "gone")
    with pytest.raises(InputError, match="cannot write the capture"):
        write_frames(tmp_path, FRAMES)
    with pytest.raises(InputError, match="not a pcap or pcapng file"):
        read(b"some text")
    with pytest.raises(InputError, match="the gzip data is damaged"):
        read(gzip.compress(classic())[:-8] + bytes(8))


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_UNPACKED_BYTES", "MAX_PACKETS"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(captures, limit, 1)
    with pytest.raises(InputError, match="over the limit"):
        read(gzip.compress(classic()))
