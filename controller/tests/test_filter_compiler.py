"""What the filter compiler accepts, how many rows it takes, and what it says when it refuses."""

import pickle
import random
from ipaddress import IPv4Address, IPv6Address

import pytest
from filter_samples import V4, V6, compiled, libpcap_verdicts, random_frame

from lwaftr._domain import FilterSlot, FilterSource, InputError, LwaftrError
from lwaftr._filters import Row, compile_filter, compiler, decisions, flow, libpcap, parse

MANUAL_EXAMPLE = (
    "ip6 and not ((icmp6 and src net 3ffe:501:0:1001::2/128 and dst net 3ffe:507:0:1:200:86ff:fe05:8000/116)"
    " or (ip6 and udp and src net 3ffe:500::/28 and dst net 3ffe:0501:4819::/64"
    " and src portrange 2397-2399 and dst port 53))"
)


def described(text, slot=V4, **options):
    rows = compiled(text, slot, **options)
    return [rows.describe(index) for index in range(len(rows.rows))]


def refusal(text, slot=V4, **options):
    with pytest.raises(InputError) as caught:
        compiled(text, slot, **options)
    return str(caught.value)


def blocklist(pairs, address, bits):
    rng = random.Random(bits)
    return "".join(
        f"not src host {address(rng.getrandbits(bits))}\nnot ether host {rng.randbytes(6).hex(':')}\n"
        for _ in range(pairs)
    )


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \r\n",
        "# nothing\n",
        "\ufeff",
        "len >= 0",
        "ip or arp",
        "ip[8] < 5 or ip[8] >= 5 or arp",
        "not ip6",
    ],
)
def test_a_filter_that_passes_everything_has_no_rows(text):
    assert compiled(text, frame_length=False).rows == ()


@pytest.mark.parametrize("text", ["len < 0", "ip and ip6", "tcp and udp", "ip and ip[0] & 15 < 5", "less 20"])
def test_a_filter_that_rejects_everything_is_one_row_and_a_warning(text):
    rows = compiled(text, frame_length=False)
    assert (rows.rows, rows.warnings) == ((Row((), False),), ("the filter rejects every packet",))


def test_rows_name_the_p4_keys_and_arp_shares_them():
    assert compiled("not src net 192.0.2.0/24").rows == (Row((("src", 0xC0000200, 0xFFFFFF00),), False),)
    assert described("not ip dst 192.0.2.1") == ["deny IPv4, dst 192.0.2.1"]
    assert described("not ether src 2:0:0:0:0:1") == ["deny ether_src 02:00:00:00:00:01"]


def test_the_example_from_snabbs_manual():
    ends = "src 3ffe:500::/28, dst 3ffe:501:4819::/64"
    assert described(MANUAL_EXAMPLE, V6)[2:] == [
        f"deny next_header 17, {ends}, payload 0x095d0035",
        f"deny next_header 17, {ends}, payload 0x095e0035 mask 0xfffeffff",
    ]
    src, dst = IPv6Address("3ffe:501:0:1001::2").packed, IPv6Address("3ffe:507:0:1:200:86ff:fe05:80da").packed
    ping, udp = (
        bytes(12) + bytes.fromhex(f"86dd 60000000 0008 {n} 40") + src + dst + bytes(8) for n in ("3a", "11")
    )
    assert [compiled(MANUAL_EXAMPLE, V6).passes(frame) for frame in (ping, udp)] == [False, True]


@pytest.mark.parametrize("pairs", [100, 1000])
@pytest.mark.parametrize(("slot", "address", "bits"), [(V4, IPv4Address, 32), (V6, IPv6Address, 128)])
def test_a_blocklist_takes_three_rows_a_pair_and_three_masks(pairs, slot, address, bits):
    rows = compiled(blocklist(pairs, address, bits), slot)
    assert (len(rows.rows), rows.masks) == (3 * pairs, 3)


@pytest.mark.parametrize(
    ("shape", "joint", "rows_a_clause"),
    [
        ("host 10.0.{n}.1", " or ", 2),
        ("(src host 10.0.{n}.1 and tcp dst port {p})", " or ", 1),
        ("not (src host 10.0.{n}.1 and not tcp dst port {p})", " and ", 2),
        (
            "not (src host 10.0.{n}.1 and not udp dst port 53)"
            " and not (dst host 10.1.{n}.1 and not udp dst port 53)",
            "\n",
            2,
        ),
        ("not tcp dst portrange {p}0-{p}5", "\n", 3),
        ("not src net 10.{n}.0.0/16 or dst host 10.1.{n}.1", " and ", 2),
        ("(src host 10.0.{n}.1 or not dst host 10.1.{n}.1)", " and ", 2),
    ],
)
def test_rows_grow_with_the_clauses(shape, joint, rows_a_clause):
    text = joint.join(shape.format(n=n, p=1000 + 7 * n) for n in range(100))
    assert len(compiled(text).rows) <= 100 * rows_a_clause + 3


def test_an_allowlist_and_a_blocklist_add_up():
    allowed = " or ".join(f"dst host 10.0.{n}.1" for n in range(50))
    assert len(compiled(f"({allowed})\n" + blocklist(50, IPv4Address, 32)).rows) == 50 + 150 + 1


def test_rows_are_merged_only_to_fit():
    text = "\n".join(f"not src host 192.0.2.{n}" for n in range(100))
    assert compiled(text, capacity=100).masks == 1
    assert sorted(described(text, capacity=99)) == [
        f"deny src 192.0.2.{net}" for net in ("0/26", "64/27", "96/30")
    ]


@pytest.mark.parametrize(
    ("text", "pflang"),
    [
        ("not tcp\r\nnot udp\r\n", "not tcp and not udp"),
        ("not src host 1::1\nnot ether host 1:2:3:4:5:6", "not src host 1::1 and not ether host 1:2:3:4:5:6"),
        ("tcp or\n  udp # why\nand\nport\n53", "tcp or udp and port 53"),
        ("ip6 tcp port http(not host ::1)", "ip6 and tcp port 80 and (not host ::1)"),
        ("tcp host 10.0.0.1 icmp port 1", "tcp and host 10.0.0.1 and icmp and port 1"),
        ("ip src or dst net 10 ip multicast less 90", "ip src or dst net 10 and ip multicast and less 90"),
        ("not udp\nmulticast", "not udp and multicast"),
        (
            "ip6 broadcast ip6 multicast ether broadcast",
            "ip6 and broadcast and ip6 multicast and ether broadcast",
        ),
        ("not arp\nproto 47 ip proto 47", "not arp and proto 47 and ip proto 47"),
        ("ip[8] > (1) ip[9] = len len > 70", "ip[8] > (1) and ip[9] = len and len > 70"),
    ],
)
def test_clauses_that_follow_one_another_are_joined(text, pflang):
    assert parse(FilterSource(text)).pflang == pflang


@pytest.mark.parametrize(
    ("snabb", "pflang"),
    [
        ("ip proto tcp", "ip proto 6"),
        ("ip6 proto icmp6 or ip6 proto \\icmp6", "ip6 proto 58 or ip6 proto 58"),
        ("proto igrp or udp", "proto 9 or udp"),
        ("ip proto udp port 53", "ip proto 17 and port 53"),
        ("ether proto arp or ether proto \\2048", "ether proto \\arp or ether proto 2048"),
        ("iso proto isis", "iso proto \\isis"),
        ("portrange ftp-data-90", "portrange 20-90"),
        ("src portrange 1-ftp-data", "src portrange 1-20"),
        ("udp dst portrange ftp-ssh", "udp dst portrange 21-22"),
        ("udp src port http or port http", "udp src port 80 or port http"),
        ("port ipx", "port \\ipx"),
        ("less 60+4 or greater (1500) or less 7", "len <= 60+4 or len >= (1500) or less 7"),
    ],
)
def test_snabbs_spellings_mean_what_they_mean_there(snabb, pflang):
    assert parse(FilterSource(snabb)).pflang == pflang
    for slot in (V4, V6):
        rng = random.Random(0)
        frames = [random_frame(rng, ipv6=slot is V6) for _ in range(200)]
        assert list(map(compiled(snabb, slot).passes, frames)) == libpcap_verdicts(pflang, frames)


def test_a_minus_sign_may_touch_len():
    assert compiled("len-4 > 60").rows == compiled("len - 4 > 60").rows


@pytest.mark.parametrize(
    "text",
    [
        "udp or tcp and dst port 80",
        "src host 198.51.100.7 or 10.1.2.3",
        "port not (53 or (80)) and (udp) or http",
        "src port 53 or (dst port 22 or 80) or 1023",
        "ether host 0200.0000.0001 or 2-0-0-0-0-2",
        "host ::ffff:192.0.2.1 or 0xc0000201",
        "not vlan and (ether proto 28 or ip or less 60)",
        "udp and not pppoes",
        "ip[8] - 1 = 0 or ip[8] - 1 = 4 or ip[1] & 6 = 2 or ip[1] & 6 = 1",
        "net 10.0.2.0 mask 255.0.255.0 or net 192.0.2.0 mask 255.0.255.0",
        "ip6 or ip[ip[9] - ip[9] + 8] % 10 = 4",
        "-ip[8] << ip[1] > 16",
        "tcp[0:2] > tcp[2:2]",
        "ip[12:4] != ip[16:4]",
        "tcp port 80 and (((ip[2:2] - ((ip[0]&0xf)<<2)) - ((tcp[12]&0xf0)>>2)) != 0)",
        "(udp or tcp) and ip[6:2] & 0x1fff = 0 and ip[0] = 0x45 and ip[20:2] = 53",
        "ip6 and ether[500] = 1 or arp and tcp[99] = 1",
    ],
)
def test_corners_of_the_language(text):
    rng = random.Random(0)
    frames = [random_frame(rng, ipv6=False) for _ in range(500)]
    rows = compiled(text)
    assert [rows.passes(frame) for frame in frames] == libpcap_verdicts(text, frames)


@pytest.mark.parametrize(
    ("clause", "reason"),
    [
        ("tcp[20] = 71", "reads byte 20 of the transport header, which is not in the ACL key"),
        ("udp[16] = 1", "not in the ACL key for some or all of the packets"),
        ("ip[20] = 1", "not in the ACL key for some or all of the packets"),
        ("ip[10:2] = 0", "reads the IPv4 header checksum"),
        ("arp[8:4] = 0", "reads the ARP sender's MAC address"),
        ("tcp[(tcp[12] >> 2):4] = 1", "offset that depends on the packet"),
        ("ip[8] / ip[1] = 1", "divides by a field"),
        ("ip[12:4] % 3 = 0", "cannot be compiled"),
        ("host localhost", "host names are not looked up"),
        ("src \\localhost", "host names are not looked up"),
        ("ether host router", "host names are not looked up"),
        ("host dead:beef:1", "has `dead:beef:1`, which is not an address"),
        ("host dead:1", "has `dead`"),
        ("net loopback", "host names are not looked up"),
        ("gateway 10.0.0.1", "needs a host name"),
        ("ip protochain 6", "walks a chain of headers"),
        ("portrange ftp-data-nothing", "is refused by libpcap"),
        ("inbound", "is not in the frame"),
        ("ifindex 2", "is not in the frame"),
        ("tpc", "not a word of pflang"),
        ("port 70000", "is refused by libpcap"),
        ("port no-such-service", "is refused by libpcap: unknown port"),
        ("net 10.0.0.1/8", "is refused by libpcap: non-network bits"),
    ],
)
def test_a_refusal_names_the_line_the_clause_and_the_reason(clause, reason):
    message = refusal(f"not host 10.0.0.1\nnot (igmp or\n  {clause})\nnot esp")
    assert message.startswith(f"rules.pf:3: filter clause `{clause}` ")
    assert reason in message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("port 53 or\ndomain and host 10.0.0.1 or\nwww", "rules.pf:3: filter clause `host www` has `www`"),
        ("host 10.0.0.1 and (port 80) or http", "host names are not looked up"),
        ("tcp and", "lacks something to test beside `and`"),
        ("tcp\nand or udp", "rules.pf:2: "),
        ("(tcp\nudp", "rules.pf:1: filter clause `(tcp` has a `(` that is never closed"),
        ("tcp[1) = 1", "has a `)` that closes nothing"),
        ("not", "syntax error"),
        ("()", "syntax error"),
        ("80", "syntax error"),
        ("tcp\nudp\0 or ip", r"rules.pf:2: the filter has a stray '\x00'"),
        ("host \u201c10.0.0.1\u201d", r"stray '\u201c'"),
        ("(" * 65 + "tcp" + ")" * 65, "nested deeper than the limit of 64"),
        ("tcp\n" * 10_001, "past the limit of 10,000 clauses"),
        ("len = 1" + " + 1" * 1000, "over the limit of 2,000 words and signs"),
        (" " * (1 << 20) + "tcp", "over the limit of 1,048,576 characters"),
        ("!" * 200_001, "over the limit of 200,000 words and signs"),
        ("geneve", "ACL"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_malformed_and_oversized_filters(text, message):
    assert message in refusal(text)


def test_a_filter_that_does_not_fit_names_the_clause_at_which_the_rows_run_out():
    assert refusal(blocklist(10, IPv4Address, 32), capacity=15).startswith(
        "rules.pf:11: filter clause `src host "
    )
    assert refusal("tcp\ndst portrange 1001-2000", capacity=4).startswith("rules.pf:2: ")
    assert "needs 30 rows, and the ipv4-ingress table holds 15" in refusal(
        blocklist(10, IPv4Address, 32), capacity=15
    )


def test_work_is_bounded(monkeypatch):
    monkeypatch.setattr(decisions, "MAX_STEPS", 10_000)
    assert "the filter is too complex" in refusal(blocklist(100, IPv4Address, 32))


@pytest.mark.parametrize(("shape", "most"), [("not tcp[{}] = 1", 1), ("not port {}", 20)])
def test_a_refusal_does_not_wait_for_the_later_clauses(monkeypatch, shape, most):
    seen = []
    monkeypatch.setattr(compiler, "formula_of", lambda bpf: seen.append(bpf) or flow.formula_of(bpf))
    monkeypatch.setattr(decisions, "MAX_RULES", 100)
    refusal("\n".join(shape.format(n) for n in range(20, 220)))
    assert 0 < len(seen) <= most


def test_merging_crosses_the_blocks_of_an_address():
    text = "\n".join(f"not src net 2001:db8:{n >> 1:x}:{(n & 1) << 15:x}::/49" for n in range(8))
    text += "\nnot src host 2001:db9::1\nnot src host 2001:db9::"
    assert sorted(described(text, V6, capacity=2)) == ["deny src 2001:db8::/46", "deny src 2001:db9::/127"]


def test_lines_count_from_where_the_filter_starts():
    with pytest.raises(InputError, match=r"^site\.conf:41: "):
        compile_filter(FilterSource("tcp\nhost www", "site.conf", 40), V4)


def test_a_target_without_the_frame_length_takes_only_constant_length_tests():
    assert "cannot know" in refusal("tcp and greater 100", frame_length=False)
    assert described("greater 58 and ip6[4:2] = 9", V6, frame_length=False)[0] == "permit payload_length 9"


@pytest.mark.parametrize(
    ("slot", "text", "blocked"),
    [
        (V4, "ip", "ARP request and ARP reply"),
        (V4, "ip or arp", None),
        (FilterSlot.IPV4_EGRESS, "not arp[6:2] = 1", "ARP request"),
        (V4, "src net 10.0.0.0/8", None),
        (V6, "ip6 proto 4 or icmp6[icmp6type] = 135", "neighbour advertisement"),
        (V6, "ip6 proto 4 or icmp6", None),
        (FilterSlot.IPV6_EGRESS, "ip6 proto 4 or icmp6[icmp6type] = 136", "neighbour solicitation"),
    ],
)
def test_blocking_what_a_next_hop_needs_is_warned_of(slot, text, blocked):
    assert compiled(text, slot).warnings == ()
    warnings = compiled(text, slot, next_hop_by_ip=True).warnings
    assert [f"blocks every {blocked}," in warning for warning in warnings] == [True] * bool(blocked)


def test_likely_slips_are_warned_of():
    assert "`udp` on line 1 and `port` on line 2" in compiled("not udp\nport 53").warnings[0]
    assert "`vlan` never matches" in compiled("not vlan 7").warnings[0]
    assert "passes only ARP" in compiled("arp").warnings[0]


def test_results_and_errors_cross_a_process_boundary():
    rows = compiled("not tcp")
    frame = random_frame(random.Random(0), ipv6=False)
    rows.match(frame)
    copy = pickle.loads(pickle.dumps(rows))
    assert (copy, copy.match(frame)) == (rows, rows.match(frame))
    with pytest.raises(InputError) as caught:
        compiled("port 70000")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("script", "error", "message"),
    [
        ("import signal; signal.raise_signal(signal.SIGKILL)", InputError, "`tcp` ended libpcap's process"),
        ("import signal; signal.raise_signal(signal.SIGALRM)", InputError, "longer than the limit"),
        ("raise SystemExit('libpcap is not installed')", LwaftrError, "libpcap is not installed"),
    ],
)
def test_the_end_of_libpcaps_process_is_an_error_for_the_caller(
    tmp_path, monkeypatch, script, error, message
):
    (tmp_path / "worker.py").write_text(script)
    monkeypatch.setattr(libpcap, "_WORKER", tmp_path / "worker.py")
    with pytest.raises(error, match=message):
        compiled("tcp")
