"""What the log keeps beside the softwires: filters, pools, blocklists and the like.

A record is a value under a kind and a key, and only the feature that owns the kind knows what it means.
One whose kind begins with `softwire/` is *attached*: it belongs to one softwire's holder, and goes with that.
"""

import socket
from collections.abc import Iterable, Iterator, KeysView, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from lwaftr._domain.bindings import Change
from lwaftr._domain.softwire import Softwire

ATTACHED = "softwire/"
FILTER = "filter"
"""The kind of the filters in force, as text by their slots."""
_SHARDS = 256


class Edit(NamedTuple):
    """`None` is no record."""

    kind: str
    key: str
    before: bytes | None
    after: bytes | None

    def reversed(self) -> "Edit":
        return Edit(self.kind, self.key, self.after, self.before)


class Step(NamedTuple):
    """What one revision does."""

    change: Change = Change([], [])
    edits: Sequence[Edit] = ()

    def __bool__(self) -> bool:
        return bool(self.change or self.edits)

    def reversed(self) -> "Step":
        return Step(self.change.reversed(), [edit.reversed() for edit in self.edits])


class Author(NamedTuple):
    """Who made a revision, and by what request."""

    name: str = ""
    action: str = ""


class _Kind(Mapping[str, bytes]):
    """In shards, so that an edit copies few of a million records."""

    def __init__(self, shards: dict[int, dict[str, bytes]]) -> None:
        self.shards = shards

    def __getitem__(self, key: str) -> bytes:
        return self.shards.get(_shard(key), {})[key]

    def __iter__(self) -> Iterator[str]:
        return (key for shard in self.shards.values() for key in shard)

    def __len__(self) -> int:
        return sum(map(len, self.shards.values()))


def _shard(key: str) -> int:
    return crc32(key.encode(errors="replace")) % _SHARDS


_NONE = _Kind({})


class Records:
    """Never altered: `changed` makes the next, which shares what stays the same."""

    def __init__(self) -> None:
        self._kinds: dict[str, _Kind] = {}

    def kinds(self) -> KeysView[str]:
        return self._kinds.keys()

    def of(self, kind: str) -> Mapping[str, bytes]:
        """In no order. It is the same object for as long as no record of the kind is edited."""
        return self._kinds.get(kind, _NONE)

    def get(self, kind: str, key: str) -> bytes | None:
        return self.of(kind).get(key)

    def edit(self, kind: str, key: str, value: bytes | None) -> Edit:
        return Edit(kind, key, self.get(kind, key), value)

    def changed(self, edits: Iterable[Edit]) -> "Records":
        fresh: dict[str, dict[int, dict[str, bytes]]] = {}
        for kind, key, _, value in edits:
            shards, number = fresh.setdefault(kind, {}), _shard(key)
            if number not in shards:
                shards[number] = dict(self._kinds.get(kind, _NONE).shards.get(number, {}))
            if value is None:
                shards[number].pop(key, None)
            else:
                shards[number][key] = value
        if not fresh:
            return self
        records = Records()
        records._kinds = dict(self._kinds)
        for kind, shards in fresh.items():
            shards = records._kinds.pop(kind, _NONE).shards | shards
            if any(shards.values()):
                records._kinds[kind] = _Kind(shards)
        return records

    def edits_to(self, later: "Records", kind: str) -> list[Edit]:
        """What turns this one's records of a kind into `later`'s. It is quick where little differs."""
        ours, theirs = (records._kinds.get(kind, _NONE).shards for records in (self, later))
        return [
            Edit(kind, key, old.get(key), new.get(key))
            for number in (ours.keys() | theirs.keys() if ours is not theirs else ())
            if (old := ours.get(number, {})) is not (new := theirs.get(number, {}))
            for key in old.keys() | new.keys()
            if old.get(key) != new.get(key)
        ]


def attached_key(softwire: Softwire) -> str:
    return f"{socket.inet_ntoa(softwire.ipv4.to_bytes(4))} {softwire.psid}"


def attached_place(key: str) -> tuple[int, int]:
    """The IPv4 address and the PSID."""
    address, psid = key.split()
    return int.from_bytes(socket.inet_aton(address)), int(psid)
