"""Starts a softswitch or a real BMv2, and speaks plain P4Runtime to either."""

import contextlib
import json
import os
import queue
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import grpc
import pytest
from finsy.proto import U128, p4i, p4r, p4r_grpc, rpc_status
from google.protobuf import text_format

PROGRAMS = Path(__file__).with_name("programs")
COMMAND = [sys.executable, "-m", "p4softswitch"]
PATIENCE = 120
INSERT, MODIFY, DELETE = p4r.Update.INSERT, p4r.Update.MODIFY, p4r.Update.DELETE
DIRECT, HASHED, MASKED, PREFIXES, FIXED, METERED, TO_PORT = range(7)
needs_bmv2 = pytest.mark.skipif(not shutil.which("simple_switch_grpc"), reason="BMv2 is not installed")


def program(name):
    p4info = text_format.Parse((PROGRAMS / f"{name}.p4info.txtpb").read_text(), p4i.P4Info())
    return p4r.ForwardingPipelineConfig(
        p4info=p4info, p4_device_config=(PROGRAMS / f"{name}.json").read_bytes()
    )


def with_hint(config, name, *items):
    expressions = config.p4info.pkg_info.structured_annotations.add(name=name).expression_list.expressions
    for item in items:
        expressions.add(**{"string_value" if isinstance(item, str) else "int64_value": item})
    return config


def probe(table, small=0, address=0, wide=0, payload=b""):
    """A frame for tables.p4."""
    return struct.pack("!BBI16sI", table, small, address, wide.to_bytes(16), 0) + payload


def write_capture(path, frames):
    records = b"".join(struct.pack("<4I", 0, 0, len(frame), len(frame)) + frame for frame in frames)
    path.write_bytes(struct.pack("<IHH4I", 0xA1B2C3D4, 2, 4, 0, 0, 65535, 1) + records)
    return path


def bitstring(value):
    return value if isinstance(value, bytes) else value.to_bytes((value.bit_length() + 7) // 8 or 1)


def status_of(call, *arguments):
    try:
        call(*arguments)
    except grpc.RpcError as error:
        return error.code().name
    return "OK"


def eventually(look, holds):
    deadline = time.monotonic() + PATIENCE / 4
    while not holds(seen := look()):
        assert time.monotonic() < deadline, seen
        time.sleep(0.02)
    return seen


def losses(port):
    return {cause: count for cause, count in port["lost"].items() if count}


def refusal(*options, prefix=()):
    """The one line with which a switch refuses to start."""
    arguments = [*prefix, *COMMAND, "--supervised", "--listen", "127.0.0.1:0", *map(str, options)]
    result = subprocess.run(arguments, input="", capture_output=True, text=True, timeout=PATIENCE)
    lines = [line for line in result.stderr.splitlines() if " INFO compiling " not in line]
    assert (result.returncode, result.stdout, len(lines)) == (1, "", 1), result.stderr
    return result.stderr


class Softswitch:
    """With `wires`, those ports are sockets whose other ends are in `self.wires`."""

    def __init__(self, *options, listen="127.0.0.1:0", wires=(), sanitize=False, prefix=(), stderr=None):
        pairs = {number: socket.socketpair(type=socket.SOCK_SEQPACKET) for number in wires}
        self.wires = {number: near for number, (near, _) in pairs.items()}
        ports = [f"--port={number}=fd:{far.fileno()}" for number, (_, far) in pairs.items()]
        self.process = subprocess.Popen(
            [*prefix, *COMMAND, "--supervised", "--listen", listen, *ports, *map(str, options)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            pass_fds=[far.fileno() for _, far in pairs.values()],
            env=os.environ | ({"LWAFTR_SANITIZE": "1"} if sanitize else {}),
        )
        for near, far in pairs.values():
            near.settimeout(PATIENCE)
            far.close()
        self.address = json.loads(self.process.stdout.readline())["address"]

    def ask(self, **request):
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())

    def datapath_pid(self):
        for status in Path("/proc").glob("[0-9]*/status"):
            with contextlib.suppress(OSError):
                if f"\nPPid:\t{self.process.pid}\n" in status.read_text():
                    return int(status.parent.name)
        raise AssertionError("the switch has no child")

    def report(self, **request):
        with grpc.insecure_channel(self.address) as channel:
            call = channel.unary_unary("/p4softswitch.v1.Switch/Ports")
            return json.loads(call(json.dumps(request).encode(), timeout=PATIENCE))

    def port(self, number, until=lambda port: True):
        """What the switch reports of a port, once `until` holds for it."""
        return eventually(lambda: self.report()["ports"][str(number)], until)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate(timeout=PATIENCE)
        for wire in self.wires.values():
            wire.close()
        assert self.process.returncode == 0


class Bmv2:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()
        self.address = f"unix:{self._folder.name}/p4runtime"
        target_options = ["--grpc-server-addr", self.address, "--cpu-port", "255"]
        self.process = subprocess.Popen(
            ["simple_switch_grpc", "--no-p4", "--device-id", "1", "--", *target_options],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
        )

    def __enter__(self):
        with connect(self.address):
            return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._folder.cleanup()


@contextlib.contextmanager
def connect(address):
    options = [("grpc.max_metadata_size", 1 << 24), ("grpc.initial_reconnect_backoff_ms", 100)]
    with grpc.insecure_channel(address, options) as channel:
        stub = p4r_grpc.P4RuntimeStub(channel)
        stub.Capabilities(p4r.CapabilitiesRequest(), timeout=PATIENCE, wait_for_ready=True)
        yield stub


def statuses(error):
    """The name of each element's status in a batch that failed."""
    if error.code() != grpc.StatusCode.UNKNOWN:
        raise error
    status = rpc_status.Status.FromString(dict(error.trailing_metadata())["grpc-status-details-bin"])
    assert (status.code, status.message) == (error.code().value[0], error.details())
    assert all(detail.Is(p4r.Error.DESCRIPTOR) for detail in status.details)
    names = {code.value[0]: code.name for code in grpc.StatusCode}
    return [names[p4r.Error.FromString(detail.value).canonical_code] for detail in status.details]


class Stream:
    def __init__(self, stub, election_id, **fields):
        self._requests, self._responses = queue.Queue(), queue.Queue()
        self._call = stub.StreamChannel(iter(self._requests.get, None))
        threading.Thread(target=self._listen, daemon=True).start()
        self.bid(election_id, **fields)

    def bid(self, election_id, device_id=1, role=None):
        identity = None if election_id is None else U128.encode(election_id)
        self.send(arbitration={"device_id": device_id, "election_id": identity, "role": role})

    def _listen(self):
        with contextlib.suppress(grpc.RpcError):
            for response in self._call:
                self._responses.put(response)
        self._responses.put(self._call.code().name)

    def send(self, **update):
        self._requests.put(p4r.StreamMessageRequest(**update))

    def receive(self):
        """The next message, or the name of the status with which the stream ended."""
        return self._responses.get(timeout=PATIENCE)

    def close(self):
        self._requests.put(None)
        self._call.code()


class Client:
    ELECTION_ID = 10

    def __init__(self, address, name=None):
        self._channel = contextlib.ExitStack()
        self.stub = self._channel.enter_context(connect(address))
        self.stream = Stream(self.stub, self.ELECTION_ID)
        assert self.stream.receive().arbitration.status.code == 0
        self.sender = {"device_id": 1, "election_id": U128.encode(self.ELECTION_ID)}
        if name:
            self.push(program(name))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stream.close()
        self._channel.close()

    def push(self, config, action="VERIFY_AND_COMMIT"):
        request = p4r.SetForwardingPipelineConfigRequest(**self.sender, action=action, config=config)
        self.stub.SetForwardingPipelineConfig(request, timeout=PATIENCE)
        if config is None:
            return
        info = config.p4info
        kinds = info.tables, info.actions, info.counters, info.meters, info.registers
        self.objects = {o.preamble.name: o for objects in kinds for o in objects}

    def id(self, name):
        return self.objects[name].preamble.id

    def entry(self, table, match=None, action=None, *parameters, **fields):
        """A match is a value, or a pair of value and mask or prefix length."""
        entry = p4r.TableEntry(table_id=self.id(table), **fields)
        for field in self.objects[table].match_fields:
            if (given := (match or {}).get(field.name)) is None:
                continue
            item = entry.match.add(field_id=field.id)
            if field.match_type == field.TERNARY:
                item.ternary.value, item.ternary.mask = map(bitstring, given)
            elif field.match_type == field.LPM:
                item.lpm.value, item.lpm.prefix_len = bitstring(given[0]), given[1]
            else:
                (item.exact if field.match_type == field.EXACT else item.optional).value = bitstring(given)
        if action:
            entry.action.action.action_id = self.id(action)
            for number, value in enumerate(parameters, 1):
                entry.action.action.params.add(param_id=number, value=bitstring(value))
        return p4r.Entity(table_entry=entry)

    def write(self, kind, *entities):
        """The name of each update's status, or an empty list if all went well."""
        updates = [p4r.Update(type=kind, entity=entity) for entity in entities]
        try:
            self.stub.Write(p4r.WriteRequest(**self.sender, updates=updates), timeout=PATIENCE)
        except grpc.RpcError as error:
            return statuses(error)
        return []

    def read(self, entity):
        responses = self.stub.Read(p4r.ReadRequest(device_id=1, entities=[entity]), timeout=PATIENCE)
        return [found for response in responses for found in response.entities]

    def read_batch(self, *entities):
        """What was found, and the statuses as `write` returns them."""
        found = []
        try:
            for response in self.stub.Read(p4r.ReadRequest(device_id=1, entities=entities), timeout=PATIENCE):
                found += response.entities
        except grpc.RpcError as error:
            return found, statuses(error)
        return found, []

    def exchange(self, frames):
        """Sends packet-outs, few enough at a time for BMv2's queues, and returns a packet-in for each."""
        answers = []
        for start in range(0, len(frames), 16):
            for frame in frames[start : start + 16]:
                self.stream.send(packet=p4r.PacketOut(payload=frame))
            answers += [self.stream.receive().packet.payload for _ in frames[start : start + 16]]
        return answers

    def results(self, *probes):
        return [int.from_bytes(frame[22:26]) for frame in self.exchange(probes)]
