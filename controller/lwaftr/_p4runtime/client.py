"""One P4Runtime connection, as the primary controller. It knows nothing of lwAFTRs."""

import asyncio
import contextlib
import hashlib
import re
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

import grpc
from finsy.proto import U128, p4i, p4r, rpc_code, rpc_status

from lwaftr._domain import SwitchError
from lwaftr._p4runtime.rows import Write
from p4softswitch import _batches

PORTS_METHOD = "/p4softswitch.v1.Switch/Ports"
_SERVICE = "/p4.v1.P4Runtime/"
_BATCH = 1000
_WRITES_IN_FLIGHT = 2
_QUEUED_PACKETS = 4096
_CONNECT_SECONDS = 10
_PING_SECONDS = 20
_CALL_SECONDS = 60
_LONG_CALL_SECONDS = 600
_LOST = (
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.CANCELLED,
    grpc.StatusCode.PERMISSION_DENIED,
)
_OPTIONS = (
    ("grpc.max_receive_message_length", 1 << 30),
    ("grpc.max_send_message_length", 1 << 30),
    ("grpc.max_metadata_size", 1 << 22),
    ("grpc.enable_http_proxy", 0),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.enable_retries", 0),
)


class AlreadyControlledError(SwitchError):
    """Another controller is the switch's primary."""


class WriteRefusedError(SwitchError):
    """The switch is there, and turned down all or part of a write."""

    positions: Sequence[int] = ()
    """Those of the refused updates, among all that were given."""
    writes: Sequence[Write] = ()


@dataclass(frozen=True, slots=True)
class Tls:
    """PEM text for mutual TLS."""

    authority: bytes
    certificate: bytes
    key: bytes


@dataclass(frozen=True, slots=True)
class Endpoint:
    address: str
    device_id: int = 1
    tls: Tls | None = None


@dataclass(frozen=True, slots=True)
class Pipeline:
    p4info: p4i.P4Info
    device_config: bytes

    @property
    def cookie(self) -> int:
        content = self.p4info.SerializeToString(deterministic=True) + self.device_config
        return int.from_bytes(hashlib.sha256(content).digest()[:8])


class Client:
    """All but a standby bid the same, so a switch turns away a second controller instead of preferring it."""

    def __init__(self, endpoint: Endpoint, election_id: int = 1) -> None:
        self._endpoint, self.address = endpoint, endpoint.address
        self.before_write: Callable[[], Awaitable[None]] | None = None
        if tls := endpoint.tls:
            credentials = grpc.ssl_channel_credentials(tls.authority, tls.key, tls.certificate)
            self._channel = grpc.aio.secure_channel(endpoint.address, credentials, _OPTIONS)
        else:
            self._channel = grpc.aio.insecure_channel(endpoint.address, _OPTIONS)
        self._election_id = U128.encode(election_id)
        self._stream: Any = None
        self._write: Any = self._channel.unary_unary(_SERVICE + "Write")
        self._outbox: deque[bytes] = deque()
        self._outbox_filled = asyncio.Event()
        self._inbox: deque[bytes] = deque()
        self._takes_batches = False

    async def __aenter__(self) -> "Client":
        try:
            with self._explained("cannot be reached"):
                await asyncio.wait_for(self._arbitrate(), _CONNECT_SECONDS)
        except BaseException:
            await self._channel.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        """For a client that only reads, and so was never entered."""
        await self._channel.close()

    @property
    def election_id(self) -> int:
        return U128.decode(self._election_id)

    async def call(self, method: str, request: bytes, seconds: float) -> bytes | None:
        """Call a method that is served beside P4Runtime. `None` says that this switch lacks it."""
        call: Any = self._channel.unary_unary(method)
        with self._explained("does not answer"):
            try:
                return bytes(await call(request, timeout=seconds))
            except grpc.aio.AioRpcError as error:
                if error.code() == grpc.StatusCode.UNIMPLEMENTED:
                    return None
                raise

    async def ask_election(self) -> tuple[bool, int]:
        """Whether there is a primary, and the highest election id that the switch knows. It bids nothing."""
        self._stream = self._channel.stream_stream(_SERVICE + "StreamChannel")()
        question = p4r.MasterArbitrationUpdate(device_id=self._endpoint.device_id)
        with self._explained("cannot be reached"):
            try:
                await self._send(p4r.StreamMessageRequest(arbitration=question).SerializeToString())
                while not (message := await self._receive()).HasField("arbitration"):
                    pass
            except grpc.aio.AioRpcError as error:
                # To BMv2 no id is the id 0, which another standby may have at this moment.
                if error.code() == grpc.StatusCode.INVALID_ARGUMENT:
                    return True, 0
                raise
            finally:
                self._stream.cancel()
        answer = message.arbitration
        return answer.status.code == rpc_code.ALREADY_EXISTS, U128.decode(answer.election_id)

    async def _arbitrate(self) -> None:
        self._stream = self._channel.stream_stream(_SERVICE + "StreamChannel")(metadata=(_batches.OFFER,))
        for _ in range(2):
            bid = p4r.MasterArbitrationUpdate(
                device_id=self._endpoint.device_id, election_id=self._election_id
            )
            try:
                await self._send(p4r.StreamMessageRequest(arbitration=bid).SerializeToString())
                answer = (await self._receive()).arbitration
            except grpc.aio.AioRpcError as error:
                if error.code() != grpc.StatusCode.INVALID_ARGUMENT:
                    raise
                break
            if answer.status.code == rpc_code.OK:
                return
            if answer.status.code != rpc_code.NOT_FOUND:
                break
            # Nobody is primary, but an earlier controller bid more.
            self._election_id = answer.election_id
        raise AlreadyControlledError(f"the switch at {self._endpoint.address} has another controller")

    async def _send(self, message: bytes) -> None:
        # On a stream that has ended, the next read reports why.
        with contextlib.suppress(asyncio.InvalidStateError):
            await self._stream.write(message)

    async def _receive(self) -> p4r.StreamMessageResponse:
        while not self._inbox:
            message = await self._stream.read()
            if not isinstance(message, bytes):
                raise SwitchError(f"the switch at {self._endpoint.address} closed the connection")
            response = p4r.StreamMessageResponse.FromString(message)
            if response.other.type_url != _batches.TYPE_URL:
                return response
            self._takes_batches = True
            self._inbox.extend(_batches.unpack(response.other))
        return p4r.StreamMessageResponse.FromString(self._inbox.popleft())

    async def runs(self, pipeline: Pipeline) -> bool:
        return await self.running_cookie() == pipeline.cookie

    async def install(self, pipeline: Pipeline) -> bool:
        """Push the pipeline unless the switch runs it already. Say whether it was pushed."""
        if await self.runs(pipeline):
            return False
        request = p4r.SetForwardingPipelineConfigRequest(
            device_id=self._endpoint.device_id,
            election_id=self._election_id,
            action=p4r.SetForwardingPipelineConfigRequest.VERIFY_AND_COMMIT,
        )
        request.config.p4info.CopyFrom(pipeline.p4info)
        request.config.p4_device_config = pipeline.device_config
        request.config.cookie.cookie = pipeline.cookie
        push: Any = self._channel.unary_unary(_SERVICE + "SetForwardingPipelineConfig")
        with self._explained("refused the pipeline"):
            await push(request.SerializeToString(), timeout=_LONG_CALL_SECONDS)
        return True

    async def ping(self) -> None:
        await self.running_cookie(_PING_SECONDS)

    async def running_cookie(self, seconds: float = _CALL_SECONDS) -> int | None:
        """Ask this before reading beside another controller: a read can crash BMv2 during its first push."""
        request = p4r.GetForwardingPipelineConfigRequest(
            device_id=self._endpoint.device_id,
            response_type=p4r.GetForwardingPipelineConfigRequest.COOKIE_ONLY,
        )
        get: Any = self._channel.unary_unary(_SERVICE + "GetForwardingPipelineConfig")
        with self._explained("did not say which pipeline it runs"):
            try:
                answer = await get(request.SerializeToString(), timeout=seconds)
            except grpc.aio.AioRpcError as error:
                if error.code() == grpc.StatusCode.FAILED_PRECONDITION:
                    return None
                raise
        return p4r.GetForwardingPipelineConfigResponse.FromString(answer).config.cookie.cookie

    async def write(self, updates: Iterable[bytes]) -> None:
        """Write encoded updates in batches, in no particular order. All have taken effect on return."""
        head = p4r.WriteRequest(device_id=self._endpoint.device_id, election_id=self._election_id)
        prefix, remaining = head.SerializeToString(), iter(updates)
        calls: deque[tuple[Any, range]] = deque()

        async def finish_oldest() -> None:
            call, positions = calls.popleft()
            try:
                with self._explained("refused a write", WriteRefusedError):
                    await call
            except WriteRefusedError as error:
                failures = _failures(await call.trailing_metadata())
                error.positions = [positions[index] for index in failures[0]] or positions
                # A batch that is under way must not land after the repair has read the switch.
                await asyncio.gather(*(call for call, _ in calls), return_exceptions=True)
                raise

        try:
            with self._explained("refused a write"):
                for start in count(0, _BATCH):
                    if not (batch := list(islice(remaining, _BATCH))):
                        break
                    if len(calls) == _WRITES_IN_FLIGHT:
                        await finish_oldest()
                    if self.before_write:
                        await self.before_write()
                    call = self._write(prefix + b"".join(batch), timeout=_CALL_SECONDS)
                    calls.append((call, range(start, start + len(batch))))
            while calls:
                await finish_oldest()
        finally:
            for call, _ in calls:
                call.cancel()

    async def read(self, *patterns: p4r.Entity) -> AsyncIterator[Sequence[p4r.Entity]]:
        """The matching entities, in chunks between which other tasks run."""
        request = p4r.ReadRequest(device_id=self._endpoint.device_id, entities=patterns)
        read: Any = self._channel.unary_stream(_SERVICE + "Read")
        with self._explained("refused a read"):
            async for message in read(request.SerializeToString(), timeout=_LONG_CALL_SECONDS):
                entities = p4r.ReadResponse.FromString(message).entities
                for start in range(0, len(entities), _BATCH):
                    yield entities[start : start + _BATCH]
                    await asyncio.sleep(0)

    def send_packet(self, message: bytes) -> bool:
        """Queue an encoded packet-out, unless the queue is full."""
        if len(self._outbox) >= _QUEUED_PACKETS:
            return False
        self._outbox.append(message)
        self._outbox_filled.set()
        return True

    async def send_packets(self) -> None:
        """Drain the queue for as long as the connection lasts."""
        with self._explained("was lost"):
            while await self._outbox_filled.wait():
                self._outbox_filled.clear()
                while self._outbox:
                    await self._send(self._next_message())

    def _next_message(self) -> bytes:
        size = min(len(self._outbox), _batches.MAX_MESSAGES)
        if size == 1 or not self._takes_batches:
            return self._outbox.popleft()
        batch = _batches.pack(self._outbox.popleft() for _ in range(size))
        return p4r.StreamMessageRequest(other=batch).SerializeToString()

    async def receive_packets(
        self, handle: Callable[[p4r.PacketIn], None], refused: Callable[[str], None]
    ) -> None:
        """Hand over each packet-in and stream error. Raise once the connection or primary role is lost."""
        with self._explained("was lost"):
            while True:
                message = await self._receive()
                if message.HasField("packet"):
                    handle(message.packet)
                elif message.HasField("error"):
                    cause = f"{message.error.message[:200]!r} (code {message.error.canonical_code})"
                    refused(f"the switch at {self._endpoint.address} refused a packet-out: {cause}")
                elif message.HasField("arbitration") and message.arbitration.status.code != rpc_code.OK:
                    raise AlreadyControlledError(f"another controller took over {self._endpoint.address}")

    @contextlib.contextmanager
    def _explained(self, what: str, refusal: type[SwitchError] = SwitchError) -> Iterator[None]:
        subject = f"the switch at {self._endpoint.address} {what}"
        try:
            yield
        except grpc.aio.AioRpcError as error:
            if error.code() == grpc.StatusCode.DEADLINE_EXCEEDED:
                raise SwitchError(f"the switch at {self._endpoint.address} does not answer") from None
            if error.code() in _LOST and refusal is not SwitchError:
                raise SwitchError(
                    f"the switch at {self._endpoint.address} was lost: {_cause(error)}"
                ) from None
            raise refusal(f"{subject}: {_cause(error)}") from None
        except grpc.aio.UsageError:
            raise SwitchError(f"{subject}: the connection is closed") from None
        except TimeoutError:
            raise SwitchError(f"{subject}: it does not answer") from None


def _failures(metadata: grpc.aio.Metadata | None) -> tuple[dict[int, p4r.Error], int]:
    """The errors of a batch's updates by position, and how many updates it had."""
    details = (metadata or grpc.aio.Metadata()).get("grpc-status-details-bin")
    status = rpc_status.Status.FromString(details if isinstance(details, bytes) else b"")
    errors = [p4r.Error.FromString(each.value) for each in status.details]
    return {index: each for index, each in enumerate(errors) if each.canonical_code != rpc_code.OK}, len(
        errors
    )


def _cause(error: grpc.aio.AioRpcError) -> str:
    """The first update's own error where a batch failed, and otherwise the call's."""
    failed, total = _failures(error.trailing_metadata())
    for first in failed.values():
        code = rpc_code.Code.Name(rpc_code.Code.ValueType(first.canonical_code))
        return f"{len(failed)} of {total} updates failed, the first with {code} ({first.message})"
    cause = error.details() or error.code().name
    # gRPC puts three layers of its own before the reason why it could not connect.
    return re.split(r"last error: \w+: (?:\S+: )?(?:.* error: )?", cause)[-1]
