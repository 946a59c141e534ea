"""The P4Runtime service. It decides who may do what; entries pass to the datapath still encoded."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import grpc
from finsy.proto import p4r, rpc_status
from google.protobuf.message import DecodeError, Message

from cached_build import BuildError
from p4softswitch import _batches
from p4softswitch._channel import DatapathError
from p4softswitch._datapath import Datapath
from p4softswitch._elections import Controller, Elections
from p4softswitch._program import compile_program
from p4softswitch._rpc import RpcError
from p4softswitch._streams import Streams, refuse
from p4softswitch._translate import ProgramError

_Code = grpc.StatusCode
_CODES = {code.value[0]: code for code in _Code}
_Context = Any
_Method = Callable[[Any, _Context], Awaitable[bytes | None]]
_M = TypeVar("_M", bound=Message)
_Set = p4r.SetForwardingPipelineConfigRequest
_Get = p4r.GetForwardingPipelineConfigRequest


class Service:
    def __init__(self, elections: Elections, datapath: Datapath, streams: Streams) -> None:
        self._elections, self._datapath, self._streams = elections, datapath, streams
        # What writes and reads refer to. While it is only saved, the one before it still forwards.
        self._config: p4r.ForwardingPipelineConfig | None = None
        self._only_saved = False
        self._pushing = asyncio.Lock()

    def handler(self) -> grpc.GenericRpcHandler:
        unary = grpc.unary_unary_rpc_method_handler
        methods: dict[str, Any] = {
            "Write": unary(_reporting(self._write)),
            "Read": grpc.unary_stream_rpc_method_handler(_reporting(self._read)),
            "SetForwardingPipelineConfig": unary(_reporting(self._set_pipeline)),
            "GetForwardingPipelineConfig": unary(_reporting(self._get_pipeline)),
            "StreamChannel": grpc.stream_stream_rpc_method_handler(_reporting(self._stream)),
            "Capabilities": unary(_reporting(self._capabilities)),
        }
        return grpc.method_handlers_generic_handler("p4.v1.P4Runtime", methods)

    def _require_pipeline(self) -> None:
        if self._config is None:
            # Clients such as finsy recognise these words.
            raise RpcError(_Code.FAILED_PRECONDITION, "No forwarding pipeline config set for this device")

    async def _capabilities(self, raw: bytes, context: _Context) -> bytes:
        return p4r.CapabilitiesResponse(p4runtime_api_version="1.4.1").SerializeToString()

    async def _write(self, raw: bytes, context: _Context) -> bytes:
        request = _parse(p4r.WriteRequest, raw)
        self._elections.require_primary(request)
        self._require_pipeline()
        if request.atomicity != request.CONTINUE_ON_ERROR:
            raise RpcError(_Code.UNIMPLEMENTED, "atomic batches are not supported")
        _raise_failures(await self._datapath.write(raw))
        return b""

    async def _read(self, raw: bytes, context: _Context) -> None:
        self._elections.require_device(_parse(p4r.ReadRequest, raw).device_id)
        self._require_pipeline()
        responses = await self._datapath.read(raw)
        report = responses.pop()
        responses.reverse()
        while responses:
            await context.write(responses.pop())
        _raise_failures(report)

    async def _set_pipeline(self, raw: bytes, context: _Context) -> bytes:
        request = _parse(_Set, raw)
        self._elections.require_primary(request)
        if request.action == _Set.RECONCILE_AND_COMMIT:
            raise RpcError(_Code.UNIMPLEMENTED, "RECONCILE_AND_COMMIT is not supported")
        if request.action not in (_Set.VERIFY, _Set.VERIFY_AND_SAVE, _Set.VERIFY_AND_COMMIT, _Set.COMMIT):
            raise RpcError(_Code.INVALID_ARGUMENT, "the request has no valid action")
        if request.HasField("config") == (request.action == _Set.COMMIT):
            raise RpcError(_Code.INVALID_ARGUMENT, "COMMIT takes no config, and every other action needs one")
        # A caller that gives up must not leave the datapath and `_config` apart.
        await asyncio.shield(self._commit(request) if request.action == _Set.COMMIT else self._push(request))
        return b""

    async def _push(self, request: _Set) -> None:
        async with self._pushing:
            program = await asyncio.to_thread(_compile, request.config)
            self._elections.require_primary(request)
            if request.action == _Set.VERIFY_AND_SAVE:
                await self._datapath.save(program)
                self._config, self._only_saved = request.config, True
            elif request.action == _Set.VERIFY_AND_COMMIT:
                await self._datapath.load(program)
                self._config, self._only_saved = request.config, False
                self._streams.configure(request.config.p4info)

    async def _commit(self, request: _Set) -> None:
        async with self._pushing:
            self._elections.require_primary(request)
            if self._config is None or not self._only_saved:
                raise RpcError(_Code.NOT_FOUND, "there is no saved pipeline to commit")
            await self._datapath.commit()
            self._only_saved = False
            self._streams.configure(self._config.p4info)

    async def _get_pipeline(self, raw: bytes, context: _Context) -> bytes:
        request = _parse(_Get, raw)
        self._elections.require_device(request.device_id)
        if request.response_type not in _Get.ResponseType.values():
            raise RpcError(_Code.INVALID_ARGUMENT, "the request has no valid response type")
        if self._config is None:
            return b""
        response = p4r.GetForwardingPipelineConfigResponse(config=self._config)
        if request.response_type in (_Get.COOKIE_ONLY, _Get.DEVICE_CONFIG_AND_COOKIE):
            response.config.ClearField("p4info")
        if request.response_type in (_Get.COOKIE_ONLY, _Get.P4INFO_AND_COOKIE):
            response.config.ClearField("p4_device_config")
        return response.SerializeToString()

    async def _stream(self, requests: object, context: _Context) -> None:
        controller = Controller()
        batching = _batches.OFFER in tuple(context.invocation_metadata() or ())
        sender = asyncio.create_task(_send_all(controller, context, batching))
        try:
            while isinstance(raw := await context.read(), bytes):
                request = _parse(p4r.StreamMessageRequest, raw)
                if request.HasField("packet"):
                    await self._streams.packet_out(controller, request.packet)
                elif batching and request.other.type_url == _batches.TYPE_URL:
                    for part in islice(_batches.unpack(request.other), _batches.MAX_MESSAGES):
                        await self._streams.packet_out(
                            controller, _parse(p4r.StreamMessageRequest, part).packet
                        )
                elif request.HasField("arbitration"):
                    self._elections.bid(controller, request.arbitration)
                else:
                    refuse(controller, request)
        except asyncio.CancelledError:
            sender.cancel()
            raise
        finally:
            self._elections.leave(controller)
            # gRPC loses a status that is sent while a write is under way.
            controller.outbox.put_nowait(b"")
            await sender


async def _send_all(controller: Controller, context: _Context, batching: bool) -> None:
    """Sends up to an empty message, or until the call has ended."""
    outbox = controller.outbox
    try:
        while message := await outbox.get():
            if not batching or outbox.empty():
                await context.write(message)
                continue
            batch = [
                message,
                *(outbox.get_nowait() for _ in range(min(outbox.qsize(), _batches.MAX_MESSAGES - 1))),
            ]
            other = _batches.pack(filter(None, batch))
            await context.write(p4r.StreamMessageResponse(other=other).SerializeToString())
            if not all(batch):
                return
    except (grpc.aio.BaseError, asyncio.InvalidStateError):
        return


def _raise_failures(report: bytes) -> None:
    if report:
        raise RpcError(_Code.UNKNOWN, rpc_status.Status.FromString(report).message, report)


def _compile(config: p4r.ForwardingPipelineConfig) -> Path:
    try:
        return compile_program(config)
    except ProgramError as error:
        raise RpcError(_Code.INVALID_ARGUMENT, str(error)) from None
    except BuildError as error:
        raise RpcError(_Code.INTERNAL, str(error)) from None


def _parse(kind: type[_M], raw: bytes) -> _M:
    try:
        return kind.FromString(raw)
    except DecodeError:
        raise RpcError(_Code.INVALID_ARGUMENT, f"the request is not a {kind.__name__}") from None


def _reporting(method: _Method) -> _Method:
    async def call(request: Any, context: _Context) -> bytes | None:
        try:
            return await method(request, context)
        except RpcError as error:
            trailers = (("grpc-status-details-bin", error.details),) if error.details else ()
            await context.abort(error.code, str(error), trailers)
        except DatapathError as error:
            await context.abort(_CODES[error.code], str(error))
        return None

    return call
