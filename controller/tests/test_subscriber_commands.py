"""`lwaftr subscriber`, `monitor`, `query` and `explain`, on one running service whose wires end here."""

import asyncio
import contextlib
import json
import subprocess
import sys

import jsonschema
import pytest
from scapy.layers.inet import IP, UDP
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import Ether
from scapy.utils import rdpcap
from service_support import PATIENCE, Lab, lwaftr, need_namespaces, softwires, until, with_tables
from test_service_api import OPENAPI, closed

from lwaftr._domain import InputError
from lwaftr._formats import format_ipv4, format_ipv6, load_target
from lwaftr._packets import write_frames
from lwaftr._switches import Wiring, launch
from lwaftr._tables import captures

TABLE = softwires(12)
LWAFTR = [sys.executable, "-m", "lwaftr"]


class Subscriber:
    def __init__(self, softwire):
        self.ipv4, self.b4, self.psid = format_ipv4(softwire.ipv4), format_ipv6(softwire.b4), softwire.psid
        self.port = softwire.psid << 10 | 5
        self.name = f"{self.ipv4}:{self.port}"
        self._br = format_ipv6(softwire.br)

    def down(self, size=100, **fields):
        packet = IP(src="198.51.100.7", dst=self.ipv4, **fields) / UDP(sport=9, dport=self.port)
        return bytes(Ether(src="02:00:00:00:44:01", dst="02:00:00:00:04:01") / packet / bytes(size - 42))

    def up(self):
        packet = IP(src=self.ipv4, dst="198.51.100.7") / UDP(sport=self.port, dport=9)
        outer = Ether(src="02:00:00:00:66:01", dst="02:00:00:00:06:01") / IPv6(src=self.b4, dst=self._br)
        return bytes(outer / packet)


@pytest.fixture(scope="module")
def lab():
    need_namespaces()
    with Lab() as lab, asyncio.Runner() as runner:
        stack = contextlib.AsyncExitStack()
        lab.device = runner.run(
            stack.enter_async_context(launch(load_target("softswitch"), Wiring(sockets=2)))
        )
        lab.configure(TABLE)
        lab.unused = map(Subscriber, TABLE)
        options = f"--switch={lab.device.endpoint.address}", "--mirror=mirror0"
        lab.start = lambda: lab.run(*options, prefix=["unshare", "--net"]).forwarding()
        try:
            lab.controller = lab.start()
            yield lab
            lab.controller.stop()
        finally:
            runner.run(stack.aclose())


@pytest.fixture
def one(lab):
    """A subscriber that no other test has used."""
    return next(lab.unused)


def send(lab, *frames):
    for frame in frames:
        lab.device.sockets[frame[12:14] == b"\x86\xdd"].send(frame)


def answer(lab, *words):
    result = lab.controller(*words, "--json")
    assert result.code == 0, result
    return json.loads(result.out)


def shown(lab, name, packets):
    """Wait until so many have been counted, forwarded or not."""

    def counted():
        (each,) = answer(lab, "subscriber", "show", name)["subscribers"]
        total = sum(each[way][key] for way in ("down", "up") for key in ("packets", "dropped_packets"))
        return total >= packets and each

    return until(counted)


def assert_described(document, schema):
    jsonschema.validate(
        document, {"$ref": f"#/components/schemas/{schema}", "components": closed(OPENAPI["components"])}
    )


def is_capturing(lab):
    return bool(with_tables(lab.device.endpoint.address, lambda tables: tables.load(captures.TABLES[-1])))


def start_capture(lab, *options, **pipes):
    command = [*LWAFTR, "subscriber", "capture", f"--socket={lab.controller.socket}", *map(str, options)]
    process = lab.spawn(command, stderr=subprocess.PIPE, **pipes)
    assert process.stderr.readline().startswith(b"capturing")
    return process


def test_show_query_top_and_metrics_tell_what_was_counted(lab, one):
    assert "last seen: never" in lab.controller("subscriber", "show", one.name).out
    send(lab, *[one.down(1400)] * 20, one.down(ttl=1), one.up())
    counted = shown(lab, one.name, 22)
    assert counted["down"] == {"packets": 20, "bytes": 28_000, "dropped_packets": 1, "dropped_bytes": 100}
    assert (counted["up"]["packets"], counted["b4"], bool(counted["last_seen"])) == (1, one.b4, True)
    assert shown(lab, one.b4, 22)["down"] == counted["down"]
    assert "28,000" in lab.controller("subscriber", "show", one.b4).out
    assert len(lab.controller("subscriber", "show", one.ipv4).out.splitlines()) == 1 + len(TABLE)
    assert answer(lab, "query", one.name, "down-b") == {"down-bytes": 28_000}
    assert "down-packets" in lab.controller("query", one.ipv4).out

    assert_described(top := answer(lab, "subscriber", "top", "-n1"), "Subscribers")
    assert [each["b4"] for each in top["subscribers"]] == [one.b4]
    assert answer(lab, "subscriber", "top", "--over=0.1")["subscribers"] == []

    with lab.controller.api.open("GET", "/metrics") as response:
        assert b"lwaftr_subscriber" not in response.read()
    for query in ({"subscribers": f"{one.name},192.0.2.200"}, {"busiest": 1}):
        with lab.controller.api.open("GET", "/v1/subscribers/metrics", query) as response:
            series = [line for line in response if line.startswith(b"lwaftr_subscriber_bytes_total")]
        assert [float(line.split()[-1]) for line in series] == [28_000, len(one.up())]


def test_suspensions_and_limits_are_independent_outlive_the_controller_and_end_with_the_holder(lab, one):
    other = next(lab.unused)

    def listed():
        found = answer(lab, "subscriber", "list")["subscribers"]
        return {each["b4"]: (each["limit_down"], each["limit_up"], each["suspended"]) for each in found}

    assert_described(
        answer(lab, "subscriber", "limit", one.name, "--down=5M", "--up=1M"), "RestrictionOutcome"
    )
    assert "5 Mbit/s down" in lab.controller("subscriber", "limit", one.b4, "--up=none").out
    for each in (one, other):
        assert answer(lab, "subscriber", "suspend", each.name)["changed"]
    assert answer(lab, "subscriber", "resume", one.b4, "--dry-run")["changed"]
    assert listed() == {one.b4: (5_000_000, None, True), other.b4: (None, None, True)}

    lab.controller.kill()
    send(lab, one.down())
    lab.controller = lab.start()
    send(lab, one.down(), other.up())
    assert shown(lab, one.name, 2)["down"]["dropped_packets"] == 2
    assert shown(lab, other.name, 1)["up"]["dropped_packets"] == 1

    answer(lab, "subscriber", "resume", one.name)
    newcomer = {"ipv4": other.ipv4, "psid": other.psid, "b4": "2001:db8:99::1"}
    lab.controller.edit(add=[newcomer], overwrite=True)
    assert listed() == {one.b4: (5_000_000, None, False)}
    send(lab, one.down(), other.down())
    assert shown(lab, one.name, 3)["down"]["packets"] == 1
    fresh = shown(lab, other.name, 1)
    assert (fresh["down"]["packets"], fresh["up"]["dropped_packets"], fresh["last_seen"]) == (1, 0, None)


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        ("subscriber suspend 198.18.0.0", 2, "shared by port"),
        ("subscriber show 198.18.0.0:65000", 3, "PSID 63, which is not bound"),
        ("subscriber resume 2001:db8::dead", 3, "has no softwire"),
        ("subscriber show nobody", 2, "not an IPv4 address"),
        ("subscriber limit 198.18.0.0:2000", 2, "--down, --up or both"),
        ("subscriber capture 198.18.0.0:2000 -w /", 2, "cannot write the capture"),
        ("query 192.0.2.200", 3, "not in the binding table"),
        ("monitor everybody", 2, "not an IPv4 address"),
        ("monitor all 1", 2, "has the PID"),
    ],
)
def test_a_bad_request_names_its_cause(lab, words, code, cause):
    result = lab.controller(*words.split())
    assert (result.code, cause in result.err) == (code, True), result


@pytest.mark.parametrize("body", [{}, {"limit_up": 0}, {"limit_up": "5M"}, {"suspended": 1}, {"down": 10**6}])
def test_a_bad_body_is_refused(lab, body):
    with pytest.raises(InputError):
        lab.controller.api.call("PATCH", "/v1/subscribers", {"subscriber": "198.18.0.0:2000"}, body)


def test_counting_can_be_stopped(lab, one):
    answer(lab, "subscriber", "counting", "off")
    before = answer(lab, "query")["out-ipv6-packets"]
    send(lab, one.down())
    until(lambda: answer(lab, "query")["out-ipv6-packets"] > before)
    assert "stand still" in lab.controller("subscriber", "show", one.name).err
    answer(lab, "subscriber", "counting", "on")
    send(lab, one.down(200))
    assert shown(lab, one.name, 1)["down"]["bytes"] == 200


def test_a_capture_has_the_subscribers_packets_and_their_fates(lab, one):
    path, frames = lab.folder / "one.pcapng", [one.down(), one.down(101, ttl=1), one.up()]
    process = start_capture(lab, one.name, "-w", path, "-c3", "--json", stdout=subprocess.PIPE)
    send(lab, next(lab.unused).down(), *frames)
    summary = json.loads(process.communicate(timeout=PATIENCE)[0])
    assert summary == {"packets": 3, "dropped": {"dropped (ttl-expired): its TTL runs out": 1}, "missed": 0}
    assert {bytes(each): each.comment for each in rdpcap(str(path))} == dict(
        zip(
            frames,
            [b"encapsulated", b"dropped (ttl-expired): its TTL runs out", b"decapsulated"],
            strict=True,
        )
    )
    until(lambda: not is_capturing(lab))


def test_a_capture_feeds_tcpdump_and_ends_with_it(lab, one):
    process = start_capture(lab, one.b4, "-w", "-", "-D", 3600, stdout=subprocess.PIPE)
    reader = lab.spawn(["tcpdump", "-nc1", "-r", "-"], stdin=process.stdout, stdout=subprocess.PIPE)
    process.stdout.close()
    send(lab, one.down())
    assert f"> {one.ipv4}.{one.port}" in reader.communicate(timeout=PATIENCE)[0].decode()
    assert process.wait(PATIENCE) == 0
    until(lambda: not is_capturing(lab))


def test_captures_are_bounded_in_number_and_time(lab, one):
    api, query = lab.controller.api, {"subscriber": one.name}
    with contextlib.ExitStack() as clients:
        for _ in range(captures.SLOTS):
            clients.enter_context(api.open("GET", "/v1/subscribers/capture", query))
        assert "in progress already" in lab.controller("subscriber", "capture", one.name, "-w", "-").err
    until(lambda: not is_capturing(lab))
    assert answer(lab, "subscriber", "capture", one.name, "-w", lab.folder / "none", "-D0.1")["packets"] == 0
    with pytest.raises(InputError, match="at most 3,600"):
        api.call("GET", "/v1/subscribers/capture", query | {"seconds": 3601})


def test_the_mirror_has_an_addresss_frames_as_they_come_and_go(lab, one):
    enter = ["nsenter", f"--net=/proc/{lab.controller.process.pid}/ns/net"]
    command = [*enter, "tcpdump", "--immediate-mode", "-nc2", "-Qin", "-i", "mirror0"]
    reader = lab.spawn(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert any("listening on" in line for line in reader.stderr)
    assert lab.controller("monitor", one.ipv4, lab.controller.process.pid).code == 0
    send(lab, one.down())
    lines = reader.communicate(timeout=PATIENCE)[0].splitlines()
    assert sorted((one.b4 in line, f"{one.ipv4}.{one.port}" in line) for line in lines) == [(0, 1), (1, 1)]
    assert answer(lab, "monitor", "none")["address"] == "0.0.0.0"
    assert not is_capturing(lab)


def test_explain_asks_the_controller_that_runs_the_file(lab, one, monkeypatch):
    lab.controller.edit(add=[{"ipv4": "192.0.2.99", "b4": "2001:db8:99::2"}])
    monkeypatch.setenv("LWAFTR_SOCKET", str(lab.controller.socket))
    for words in ([], [lab.conf]):
        assert "2001:db8:99::2" in lwaftr("explain", *words, "192.0.2.99", 80).out
    (other := lab.folder / "other.toml").write_text(lab.conf.read_text())
    for words in ([other], ["--offline", lab.conf]):
        assert "has no softwire" in lwaftr("explain", *words, "192.0.2.99:80").out
    assert "not in the binding table" in lwaftr("explain", "192.0.2.98").out

    answer(lab, "subscriber", "suspend", one.name)
    answer(lab, "filter", "set", "ipv4-ingress", "not ip[8] = 9")
    write_frames(path := lab.folder / "two.pcap", [one.down(), one.down(ttl=9)])
    fates = [line.strip() for line in lwaftr("explain", "--pcap", path).out.splitlines() if "dropped" in line]
    assert fates == ["dropped: the subscriber is suspended", "dropped: the ingress filter denies it"]
    assert "it is  suspended" in lwaftr("explain", one.name).out
