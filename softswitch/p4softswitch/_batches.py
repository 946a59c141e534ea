"""Several stream messages in one, because gRPC's cost in Python is by the message and dwarfs a packet's.

A controller that opens its stream with the metadata `OFFER` gets its messages in batches, and may send
batches once it has had one. Other switches ignore the offer, and other controllers never see a batch.
A batch travels in `other`, P4Runtime's field for extensions, as ordinary encoded messages, each after
its length in four bytes.
"""

from collections.abc import Iterable, Iterator

from google.protobuf.any_pb2 import Any

OFFER = ("p4softswitch-batches", "1")
TYPE_URL = "p4softswitch/Batch"
# Few enough that neither end keeps its other work waiting for more than some milliseconds.
MAX_MESSAGES = 128


def pack(messages: Iterable[bytes]) -> Any:
    return Any(type_url=TYPE_URL, value=b"".join([len(each).to_bytes(4) + each for each in messages]))


def unpack(batch: Any) -> Iterator[bytes]:
    data, at = batch.value, 0
    while at < len(data):
        start = at + 4
        at = start + int.from_bytes(data[at:start])
        yield data[start:at]
