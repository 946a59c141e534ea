"""The records of a pcap or pcapng file, as Scapy's raw readers give them.

Importing Scapy takes a tenth of a second, so only a command that reads a capture imports this module.
"""

import io
import logging
from collections.abc import Iterator
from typing import Any, NamedTuple

from scapy.error import Scapy_Exception
from scapy.utils import RawPcapNgReader, RawPcapReader

from lwaftr._domain import InputError

# Its remarks name no packet. `Damaged` stands for those that matter.
logging.getLogger("scapy.runtime").setLevel(logging.ERROR)

_PCAPNG = b"\n\r\r\n"
_LONGEST = 1 << 18


class Record(NamedTuple):
    link_type: int
    time: float | None
    data: bytes
    length: int


class Damaged(Exception):
    """The file goes on after the last record that could be read."""


def read_records(data: bytes) -> Iterator[Record]:
    stream = io.BytesIO(data)
    kind = _Pcapng if data.startswith(_PCAPNG) else _Pcap
    try:
        reader = kind(stream)  # type: ignore[arg-type]
    except Scapy_Exception:
        raise InputError(
            "not a pcap or pcapng file" if data else "the file is empty, not a capture"
        ) from None
    while stream.tell() < len(data):
        try:
            record = reader.record()
        except (EOFError, Scapy_Exception):
            raise Damaged from None
        if record:
            yield record


class _Pcap(RawPcapReader):
    def record(self) -> Record:
        data, about = self._read_packet(_LONGEST)
        if len(data) < min(about.caplen, _LONGEST) or not about.caplen + about.wirelen:
            raise EOFError
        time = about.sec + about.usec / (1e9 if self.nano else 1e6)
        return Record(self.linktype & 0xFFFF, time, data, max(about.caplen, about.wirelen))


class _Pcapng(RawPcapNgReader):
    """Mends three points at which Scapy 2.8 loses packets, or gives them the wrong interface."""

    def record(self) -> Record | None:
        if (packet := self._read_block(_LONGEST)) is None:
            return None
        data, about = packet
        time = None if about.tshigh is None else (about.tshigh << 32 | about.tslow) / about.tsresol
        return Record(about.linktype, time, data, max(len(data), about.wirelen))

    def _read_block_shb(self) -> None:
        """Each section numbers its interfaces from 0."""
        self.interfaces.clear()
        super()._read_block_shb()

    def _read_block_idb(self, block: bytes, size: Any) -> None:
        """A snap length of 0 means none."""
        super()._read_block_idb(block, size)
        link_type, snap_length, options = self.interfaces[-1]
        self.interfaces[-1] = link_type, snap_length or _LONGEST, options

    def _check_interface_id(self, intid: int) -> bool:
        """To pass over such a packet would give the later ones wrong numbers."""
        if intid >= len(self.interfaces):
            raise EOFError
        return True
