"""The controller against the limits of Tofino's servers, which a proxy puts on the real softswitch."""

import contextlib
import json
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from finsy.proto import p4r, rpc_code
from scapy.layers.inet import ICMP, IP, UDP, defragment, fragment
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import Ether
from service_support import PATIENCE, Lab, softwires, until

from lwaftr._formats import load_target

BUFFER, HEADER = 2048, 14
SERVER, OURS, SUBSCRIBER = "198.51.100.7", "203.0.113.1", "198.18.0.0"


class Proxy(grpc.GenericRpcHandler):
    """Reads no meter, cuts packet-ins to its buffer, and refuses packet-outs that are over `room`."""

    def __init__(self, channel):
        self.channel, self.room, self.refused = channel, BUFFER, 0

    def service(self, details):
        def relay(requests, context):
            errors, name = [], details.method.rpartition("/")[2]
            if name == "StreamChannel":
                requests = self._packet_outs(requests, errors)
            else:
                requests = [*requests]
                entities = p4r.ReadRequest.FromString(requests[0]).entities if name == "Read" else []
                if any(each.HasField("meter_entry") for each in entities):
                    context.abort(grpc.StatusCode.UNKNOWN, "Error when reading meter spec")
            call = self.channel.stream_stream(details.method)(iter(requests))
            context.add_callback(call.cancel)
            try:
                for answer in call:
                    while errors:
                        yield errors.pop()
                    yield self._cut(answer) if name == "StreamChannel" else answer
            except grpc.RpcError as error:
                context.abort(error.code(), error.details())

        return grpc.stream_stream_rpc_method_handler(relay)

    def _packet_outs(self, requests, errors):
        """A refusal goes out before the next packet-in."""
        with contextlib.suppress(grpc.RpcError):
            for request in requests:
                if HEADER + len(p4r.StreamMessageRequest.FromString(request).packet.payload) <= self.room:
                    yield request
                else:
                    self.refused += 1
                    error = p4r.StreamError(canonical_code=rpc_code.UNKNOWN, message="no buffer")
                    errors.append(p4r.StreamMessageResponse(error=error).SerializeToString())

    def _cut(self, answer):
        message = p4r.StreamMessageResponse.FromString(answer)
        if message.HasField("packet"):
            message.packet.payload = message.packet.payload[: BUFFER - HEADER]
        return message.SerializeToString()


@pytest.fixture(scope="module")
def lab():
    with Lab() as lab:
        pairs = [socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET) for _ in range(2)]
        lab.wires = [lab.enter_context(ours) for ours, _ in pairs]
        theirs = [lab.enter_context(each).fileno() for _, each in pairs]
        command = [sys.executable, "-m", "p4softswitch", f"--listen=unix:{lab.folder}/real", "--device-id=0"]
        command += [f"--port={number}=fd:{each}" for number, each in enumerate(theirs)]
        lab.enter_context(lab.spawn(command, pass_fds=theirs, stdout=subprocess.PIPE).stdout).readline()

        lab.proxy = Proxy(lab.enter_context(grpc.insecure_channel(f"unix:{lab.folder}/real")))
        server = grpc.server(
            ThreadPoolExecutor(8), [lab.proxy], options=[("grpc.max_receive_message_length", -1)]
        )
        server.add_insecure_port(f"unix:{lab.folder}/proxy")
        server.start()
        lab.callback(server.stop, None)

        folder = load_target("softswitch").folder
        text = (folder / "target.toml").read_text().replace('"lwaftr.', f'"{folder}/lwaftr.')
        text = re.sub(r"(?m)^launcher.*", "device_id = 0", text)
        text = re.sub(r"(?m)^slow_path\b.*", "", text)
        limits = f"[limits]\ncpu_frame = {BUFFER}\nreadable_meters = false"
        (lab.folder / "limited.toml").write_text(text.replace("[limits]", limits))
        lab.options = f"--target={lab.folder}/limited.toml", f"--switch=unix:{lab.folder}/proxy"
        lab.configure(softwires(10), mtus(1500))
        lab.run(*lab.options).forwarding().stop()
        # This one meets a switch that has meters already.
        lab.controller = lab.run(*lab.options).forwarding()
        yield lab


def mtus(size):
    return f"[ipv4]\nmtu = {size}\n[ipv6]\nmtu = {size}"


def send(lab, *packets):
    for packet in packets:
        lab.wires[0].send(bytes(Ether(src="02:00:00:00:44:01", dst="02:00:00:00:04:01") / packet))


def receive(wire, kind):
    wire.settimeout(PATIENCE)
    while not ((frame := Ether(wire.recv(1 << 16))).haslayer(kind) and frame.dst.startswith("02:")):
        pass
    return frame[kind]


def datagram(size, **fields):
    return (
        IP(src=SERVER, dst=SUBSCRIBER, **fields) / UDP(sport=7, dport=1500) / (b"abcdefg" * size)[: size - 28]
    )


def counted(lab, name):
    return json.loads(lab.controller("query", "--json").out).get(name, 0)


@pytest.mark.parametrize("size", [1600, 1972, 1973, 1980, 2020, 2040, 5000, 20_000])
def test_datagrams_and_pings_of_any_size_come_through(lab, size):
    send(lab, *fragment(sent := datagram(size), 1480))
    pieces = [receive(lab.wires[1], IPv6) for _ in range(-(-size // 1448))]
    assert b"".join(bytes(piece)[48:] for piece in pieces)[20:] == bytes(sent)[20:]

    send(lab, *(requests := fragment(IP(src=SERVER, dst=OURS) / ICMP() / (data := b"p" * (size - 28)), 1480)))
    (reply,) = defragment([receive(lab.wires[0], IP) for _ in requests])
    assert (reply[ICMP].type, bytes(reply[ICMP].payload), lab.proxy.refused) == (0, data, 0)


def test_a_cut_packet_is_counted_and_not_forwarded_but_gets_its_error(lab):
    send(lab, datagram(3000), datagram(3000, flags="DF"))
    error = receive(lab.wires[0], IP)[ICMP]
    assert (error.type, error.code, error.nexthopmtu) == (3, 4, 1460)
    assert counted(lab, "drop-packet-in-too-long-packets") == 1
    send(lab, datagram(100))
    assert receive(lab.wires[1], IPv6).plen == 100


def test_a_refused_packet_out_is_counted_and_logged(lab, monkeypatch):
    monkeypatch.setattr(lab.proxy, "room", 1000)
    monkeypatch.setattr(lab.proxy, "refused", 0)
    send(lab, IP(src=SERVER, dst=OURS) / ICMP() / bytes(1200))
    until(lambda: lab.proxy.refused)
    send(lab, IP(src=SERVER, dst=OURS) / ICMP())
    assert receive(lab.wires[0], IP).len == 28
    assert counted(lab, "drop-packet-out-refused-packets") == 1
    assert "refused a packet-out: 'no buffer'" in lab.controller.log


def test_an_mtu_over_the_buffer_is_refused(lab):
    lab.configure(softwires(10), mtus(9000))
    result = lab.controller("reload")
    assert result.code == 2 and "cannot work by packet-in" in result.err and "1924 and 1964" in result.err


def test_an_mtu_over_the_buffer_is_named_when_the_slow_paths_port_is_silent(lab):
    lab.controller.stop()
    lab.configure(softwires(10), mtus(9000))
    run = lab.run(*lab.options, "--slow-path-port=9", "--wait")
    until(lambda: "no slow path answers" in run.log or run.process.poll() is not None)
    assert "cannot work by packet-in" in run.switches()[0]["error"]
    run.stop()


def test_the_option_overrides_the_targets_device_id(lab):
    assert "cannot be reached" in lab.run(*lab.options, "--device-id=1", state=None).refused()
