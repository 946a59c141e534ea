"""Kea's reservations: what goes into them, and a real Kea, whose answer to a real client makes a tunnel."""

import contextlib
import json
import shutil
import socket
import struct
import sys
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path

import pytest
from config_samples import assert_refused, softwire
from end_to_end_isp import BR, SERVER, SHARED, build_network, start_controller, wait_for
from end_to_end_network import ENVIRONMENT, Host
from service_support import lwaftr

from lwaftr._formats import kea, parse_clients

DUID, OTHER = "00:03:00:01:02:00:00:00:00:01", "00:03:00:01:02:00:00:00:00:02"
CE = softwire("192.0.2.18", 0x34, 8, 6, "2001:db8:12:3400:0:c000:212:34")
NEIGHBOUR = softwire("192.0.2.18", 0x35, 8, 6, "2001:db8:12:3500:0:c000:212:35")


def planned(softwires, clients, length=56):
    clients = parse_clients(clients.encode(), "f")
    reservations, warnings = kea.plan_reservations(softwires, lambda s: f"C-{s.psid}", clients, length)
    return [json.loads(kea.reservation_json(each)) for each in reservations], warnings


@pytest.mark.parametrize(
    "clients",
    [
        f"duid,b4\n{DUID},2001:db8:12:3400:0:c000:212:34",
        f"\ufeffLines, north\r\n\r\nDelegated prefix;Name;DUID\r\n2001:db8:12:3400::/56;Lee;{DUID}\r\n;;\r\n",
        "# ours\nreference\tclient-id\n#old\n C-52 \t00030001020000000001\nreference\tclient-id\n",
        'duid,mac,reference\n"0:3:0:1:2:0:0:0:0:1",02:00:00:00:00:09,C-52',
    ],
)
def test_clients_as_people_list_them(clients):
    (reservation,), warnings = planned([CE], clients)
    assert (reservation["duid"], reservation["prefixes"], warnings) == (DUID, ["2001:db8:12:3400::/56"], [])


@pytest.mark.parametrize(
    ("clients", "line", "cause"),
    [
        ("b4,name\n", 1, "found no CSV header"),
        ("duid,b4,prefix\n", 1, "two columns give b4"),
        ("duid,b4\n\n30001020000000001,2001:db8::1", 3, "is not a DUID"),
        ("mac,b4\n02:00:00:00:00,2001:db8::1", 2, "is not a MAC address"),
        (f"duid,b4\n{DUID},", 2, "neither a B4 nor a reference"),
        (f"duid,b4\n{DUID},2001:db8::1\n{OTHER},2001:db8::1", 3, "an earlier row says otherwise"),
        (f'duid,b4,name\n{DUID},2001:db8::1,"Lee\n{OTHER},2001:db8::2,Bo', 3, "is a quote left open?"),
    ],
)
def test_a_bad_list_is_refused(clients, line, cause):
    assert_refused(lambda: parse_clients(clients.encode(), "f"), "f", line, cause)


@pytest.mark.parametrize(
    ("rows", "length", "cause"),
    [
        (f"{DUID},,C-52\n{DUID},,C-53", 56, "its client has several softwires"),
        (f"{DUID},,C-52\n{OTHER},,C-53", 48, "its B4 is not in the first /64 of a /48"),
        (f"{DUID},2001:db8:12:3400::/55,\n{OTHER},,C-53", 56, "would go to another client too"),
    ],
)
def test_what_dhcpv6_cannot_give_is_left_out(rows, length, cause):
    reservations, (warning,) = planned([CE, NEIGHBOUR], f"duid,b4,reference\n{rows}", length)
    assert not reservations
    assert warning.startswith("left out 192.0.2.18 PSID 52 and 1 more") and cause in warning


def options_in(data):
    found = {}
    while data:
        code, length = struct.unpack_from("!HH", data)
        found[code], data = data[4 : 4 + length], data[4 + length :]
    return found


def as_a_b4(container):
    """The BR, the B4 by RFC 7596 5.1, its IPv4 address and one of its ports, from RFC 7598's options."""
    options = options_in(container)
    ipv4, length = struct.unpack_from("!IB", binding := options[92])
    end = 5 + (length + 7) // 8
    offset, psid_length, psid_bits = struct.unpack("!BBH", options_in(binding[end:]).get(93, bytes(4)))
    identifier = struct.pack("!10xIH", ipv4, psid_bits >> 16 - psid_length)
    b4 = binding[5:end] + identifier[end - 5 :]
    port = (1 << 16 - offset if offset else 0) | psid_bits >> offset
    return str(IPv6Address(options[90])), str(IPv6Address(b4)), str(IPv4Address(ipv4)), port or 5000


def program(name, folder):
    """A copy, since the packaged one may be confined to the system's own files."""
    if not (path := shutil.which(name, path=ENVIRONMENT["PATH"])):
        pytest.skip(f"{name} is not installed")
    return shutil.copy(path, folder)


def ask(host, dhclient, folder, duid, *options):
    """The variables that ISC's client gives its script."""
    folder.mkdir()
    (folder / "conf").write_text(
        f"option dhcp6.lw code 96 = string;\nrequest dhcp6.lw;\nsend dhcp6.client-id {duid};\n"
    )
    script, result = folder / "script", folder / "bound"
    script.write_text(
        f'#!/bin/sh\n[ "$reason" != BOUND6 ] || {{ env >{folder}/new; mv {folder}/new {result}; }}\n'
    )
    script.chmod(0o755)
    files = ("-cf", folder / "conf", "-lf", folder / "leases", "-sf", script, "--no-pid")
    host.start(dhclient, "-6", "-d", "-q", *options, *files, "wan")
    wait_for(result.exists)
    return dict(line.partition("=")[::2] for line in result.read_text().splitlines())


def test_keas_answer_carries_a_packet(tmp_path):
    server, dhclient = program("kea-dhcp6", tmp_path), program("dhclient", tmp_path)
    with contextlib.ExitStack() as stack:
        network = build_network(stack, tmp_path)
        start_controller(network, "--v4", "v4", "--v6", "v6")
        access, lines = network.access, {"line8": Host(stack), "line9": Host(stack)}
        for line, host in lines.items():
            access.link(line, host, "wan")
            access.ip(
                f"address add 2001:db8:{line[-1]}::1/64 dev {line}", f"address add fe80::1/64 dev {line}"
            )
        network.border.ip("route add 192.0.2.16/30 via 203.0.113.1")
        lines["line9"].ip("link set wan address 02:00:00:00:00:09")

        reference = 'Zoë 漢 <?include "/none"?> /* \\'
        (tmp_path / "clients.csv").write_text(
            f"duid,mac,b4\n{DUID},,2001:db8:12:3400::/56\n,02:00:00:00:00:09,2001:db8:9::b4\n"
        )
        for command in (
            ("pool", "add", "a", "192.0.2.18/32", "--psid-length=8", "--psid-offset=6"),
            ("binding", "allocate", "2001:db8:12:3300::/56"),
            ("binding", "allocate", "2001:db8:12:3400::/56", "--reference", reference),
            ("binding", "add", "192.0.2.19", "2001:db8:9::b4"),
            ("binding", "export-kea", tmp_path / "clients.csv", tmp_path / "reservations.json"),
        ):
            result = lwaftr(*command, "--socket", tmp_path / "api")
            assert result.code == 0, result
        assert f"left out {SHARED} PSID 1 and 2 more" in result.err

        subnets = [{"id": int(n[-1]), "subnet": f"2001:db8:{n[-1]}::/64", "interface": n} for n in lines]
        settings = {
            "interfaces-config": {"interfaces": list(lines)},
            "server-id": {"type": "LL", "persist": False},
            "lease-database": {"type": "memfile", "persist": False},
            "loggers": [
                {
                    "name": "kea-dhcp6",
                    "severity": "INFO",
                    "output_options": [{"output": "stdout", "flush": True}],
                }
            ],
            "subnet6": subnets,
            "reservations-global": True,
            "reservations": None,
        }
        include = f'<?include "{tmp_path}/reservations.json"?>'
        (tmp_path / "kea.conf").write_text(json.dumps({"Dhcp6": settings}).replace("null", include))
        places = (f"KEA_PIDFILE_DIR={tmp_path}", f"KEA_LOCKFILE_DIR={tmp_path}")
        running = access.start("env", *places, server, "-c", tmp_path / "kea.conf")
        assert any("DHCP6_STARTED" in line for line in running.stdout)

        by_prefix = ask(lines["line8"], dhclient, tmp_path / "8", DUID, "-P")
        assert by_prefix["new_ip6_prefix"] == "2001:db8:12:3400::/56"
        by_address = ask(lines["line9"], dhclient, tmp_path / "9", "00:03:00:01:02:00:00:00:00:09")
        assert by_address["new_ip6_address"] == "2001:db8:9::b4"

        seen = []
        for (line, host), lease in zip(lines.items(), (by_prefix, by_address), strict=True):
            br, b4, ipv4, port = as_a_b4(bytes(int(each, 16) for each in lease["new_dhcp6_lw"].split(":")))
            assert br == BR
            host.ip(f"address add {b4}/128 dev wan", "address add fe80::2/64 dev wan")
            host.ip("route add ::/0 via fe80::1 dev wan")
            access.ip(f"route add {b4} via fe80::2 dev {line}")
            tunnel = host.start(
                sys.executable, Path(__file__).with_name("end_to_end_b4.py"), "softwire", b4, br
            )
            assert tunnel.stdout.readline() == "ready\n"
            host.ip(
                f"address add {ipv4}/32 dev softwire",
                "link set softwire up",
                "route add default dev softwire",
            )
            with network.server.socket(socket.SOCK_DGRAM) as far, host.socket(socket.SOCK_DGRAM) as near:
                far.bind((SERVER, 53))
                near.bind((ipv4, port))
                near.sendto(b"there", (SERVER, 53))
                data, sender = far.recvfrom(100)
                far.sendto(data + b" and back", sender)
                assert near.recv(100) == b"there and back"
                seen.append(sender)
        assert seen == [("192.0.2.18", 1028), ("192.0.2.19", 5000)]
