"""A memif client of the test's own, with small and large buffers and with mistakes, under the sanitizers."""

import mmap
import os
import random
import select
import socket
import struct
import time

import pytest
from softswitch_rig import PATIENCE, TO_PORT, Client, Softswitch, losses, probe

ACK, HELLO, INIT, ADD_REGION, ADD_RING, CONNECT, CONNECTED, DISCONNECT = range(1, 9)
SLOTS, RING, SIZE = 8, 256, 16384
OUT, IN = 0, RING


class Refused(Exception):
    pass


class Peer:
    def __init__(self, path, number=1, size=SIZE, in_ring=IN, buffer=64):
        self.buffer = buffer
        self.control = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self.control.settimeout(PATIENCE)
        self.control.connect(str(path))
        self.fd, self.doorbell = os.memfd_create("rings"), os.eventfd(0)
        os.ftruncate(self.fd, SIZE)
        self.memory, self.sent, self.read = mmap.mmap(self.fd, SIZE), 0, 0
        for ring in (OUT, IN):
            struct.pack_into("<I", self.memory, ring, 0x3E31F20)
        try:
            assert self.control.recv(128)[0] == HELLO
            self.ask(INIT, struct.pack("<HIB", 0x200, number, 0))
            self.ask(ADD_REGION, struct.pack("<HQ", 0, size), self.fd)
            self.ask(ADD_RING, struct.pack("<HHHIB", 1, 0, 0, OUT, 3), self.doorbell)
            self.ask(ADD_RING, struct.pack("<HHHIB", 0, 0, 0, in_ring, 3), self.doorbell)
            self.ask(CONNECT, b"")
        except Refused:
            self.close()
            raise

    def ask(self, kind, body, *fds):
        socket.send_fds(self.control, [(struct.pack("<H", kind) + body).ljust(128, b"\0")], fds)
        answer = self.control.recv(128)
        if answer[0] == DISCONNECT:
            raise Refused(answer[6:].rstrip(b"\0").decode())
        assert answer[0] == (CONNECTED if kind == CONNECT else ACK)

    def close(self):
        self.control.shutdown(socket.SHUT_WR)
        assert self.control.recv(128) == b""
        self.control.close()
        os.close(self.fd)
        os.close(self.doorbell)

    def describe(self, ring, slot, length, flags=0, region=0, offset=None):
        buffer = 2 * RING + (ring // RING * SLOTS + slot % SLOTS) * self.buffer
        fields = flags, region, length, offset or buffer
        struct.pack_into("<HHII", self.memory, ring + 128 + slot % SLOTS * 16, *fields)
        return buffer

    def send(self, frame, **mistakes):
        self.send_pieces(
            [frame[at : at + self.buffer] for at in range(0, len(frame), self.buffer)], **mistakes
        )

    def send_pieces(self, pieces, **mistakes):
        """Hands over empty buffers first, and returns once the frame has been taken."""
        for slot in range(self.read, self.read + SLOTS):
            at = self.describe(IN, slot, self.buffer)
            self.memory[at : at + self.buffer] = bytes(self.buffer)
        self.word(IN + 6, self.read + SLOTS)
        for number, piece in enumerate(pieces, 1):
            at = self.describe(OUT, self.sent, len(piece), number < len(pieces), **mistakes)
            self.memory[at : at + len(piece)] = piece
            self.sent += 1
        self.word(OUT + 6, self.sent)
        deadline = time.monotonic() + PATIENCE
        while self.word(OUT + 64) != self.sent:
            assert time.monotonic() < deadline

    def receive(self):
        assert select.select([self.doorbell], [], [], PATIENCE)[0]
        os.eventfd_read(self.doorbell)
        frame, more = b"", True
        while more:
            more, _, length, at = struct.unpack_from("<HHII", self.memory, IN + 128 + self.read % SLOTS * 16)
            frame += self.memory[at : at + length]
            assert not any(self.memory[at + length : at + self.buffer]), "written past the frame's end"
            self.read += 1
        assert self.word(IN + 64) == self.read
        return frame

    def word(self, at, value=None):
        words = memoryview(self.memory).cast("H")
        if value is not None:
            words[at // 2] = value
        return words[at // 2]


def test_frames_cross_in_chains_and_a_clients_mistakes_are_refused(tmp_path):
    path = tmp_path / "memif"
    with Softswitch(f"--port=1=memif:{path},id=1", sanitize=True) as switch, Client(switch.address, "tables"):
        peer = Peer(path)
        for size in (0, 38, 39, 300, 400, 1):
            peer.send(frame := probe(TO_PORT, 1, payload=os.urandom(size)))
            assert peer.receive() == frame
        for mistake in ({"region": 1}, {"region": 65535}, {"offset": SIZE - 1}, {"offset": (1 << 32) - 1}):
            peer.send(frame, **mistake)
        counts = switch.ask(op="stats")["ports"]["1"]
        assert (counts["rx_packets"], counts["tx_packets"], counts["rx_dropped"]) == (6, 6, 4)

        with pytest.raises(Refused, match="already connected"):
            Peer(path)
        peer.close()
        for cause, mistake in {
            "no port has this id": {"number": 2},
            "wrong number or size": {"size": SIZE + 1},
            "outside its region": {"in_ring": SIZE - 128},
        }.items():
            with pytest.raises(Refused, match=cause):
                Peer(path, **mistake)

        peer = Peer(path)
        peer.send(frame)
        assert peer.receive() == frame
        peer.close()
    assert not path.exists()


def test_a_port_is_up_while_it_has_a_client_and_counts_what_it_cannot_send(tmp_path):
    path, frame = tmp_path / "memif", probe(TO_PORT, 1)
    with Softswitch(f"--port=1=memif:{path},id=1", wires=[2]) as switch, Client(switch.address, "tables"):
        switch.wires[2].send(frame)
        port = switch.port(1, losses)
        assert (port["link"], port["troubles"]) == (False, ["no memif client is connected"])

        peer = Peer(path)
        peer.describe(IN, 0, 64)
        peer.describe(IN, 1, 64, region=9)
        peer.word(IN + 6, 2)
        for _ in range(5):
            switch.wires[2].send(frame)
        port = switch.port(1, lambda port: port["lost"]["tx_queue_full"] == 3)
        assert (port["link"], port["troubles"], port["tx_packets"]) == (True, [], 1)
        assert losses(port) == {"tx_link_down": 1, "tx_error": 1, "tx_queue_full": 3}
        peer.close()


@pytest.mark.parametrize("sanitize", [False, True])
def test_a_client_that_shrinks_its_region_is_sent_away(tmp_path, sanitize):
    path, frame = tmp_path / "memif", probe(TO_PORT, 1)
    with (
        Softswitch(f"--port=1=memif:{path},id=1", sanitize=sanitize) as switch,
        Client(switch.address, "tables"),
    ):
        for _ in range(2):
            peer = Peer(path)
            peer.send(frame)
            assert peer.receive() == frame
            os.ftruncate(peer.fd, 0)
            port = switch.port(1, lambda port: not port["link"])
            assert "shrinking" in port["troubles"][0]
            peer.close()


def test_a_chain_may_have_empty_pieces(tmp_path):
    path, frame = tmp_path / "memif", probe(TO_PORT, 1, payload=b"whole")
    with Softswitch(f"--port=1=memif:{path},id=1", sanitize=True) as switch, Client(switch.address, "tables"):
        peer = Peer(path)
        for pieces in ([b"", frame], [frame[:9], b"", frame[9:]], [frame, b""]):
            peer.send_pieces(pieces)
            assert switch.ask(op="stats")["ports"]["1"]["rx_dropped"] == 0
            assert peer.receive() == frame
        peer.close()


@pytest.mark.parametrize("leaves_by", ["memif", "the controller"])
def test_frames_on_loan_come_out_as_whole_ones_do(tmp_path, leaves_by):
    """language.p4 grows and shrinks headers, sums payloads and recirculates, and sends all to port 255."""
    rng = random.Random(5)
    frames = [
        bytes([rng.choice([21, 22, 30, 31])]) + rng.randbytes(length)
        for length in [*range(300), *range(480, 540), 1500] * 3
    ]
    with Softswitch(sanitize=True) as switch, Client(switch.address, "language") as client:
        expected = client.exchange(frames)
    path, back = tmp_path / "memif", leaves_by == "memif"
    options = [f"--port={255 if back else 1}=memif:{path},id=1", f"--cpu-port={254 if back else 255}"]
    with Softswitch(*options, sanitize=True) as switch, Client(switch.address, "language") as client:
        peer = Peer(path, buffer=512)
        for frame, answer in zip(frames, expected, strict=True):
            peer.send(frame)
            assert (peer.receive() if back else client.stream.receive().packet.payload) == answer
        peer.close()
