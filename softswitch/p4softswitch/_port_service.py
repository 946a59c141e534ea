"""The gRPC method beside P4Runtime that reports on the ports and takes a controller's wishes for them."""

import asyncio
import json
from typing import Any

import grpc
from finsy.proto import U128, p4r

from p4softswitch._datapath import Datapath
from p4softswitch._elections import Elections
from p4softswitch._health import Health
from p4softswitch._rpc import RpcError
from p4softswitch._wishes import Wishes, parse_wishes

_GRANT_SECONDS = 2.0


class PortService:
    def __init__(self, device_id: int, elections: Elections, datapath: Datapath, health: Health) -> None:
        self._device_id, self._elections = device_id, elections
        self._datapath, self._health = datapath, health

    def handler(self) -> grpc.GenericRpcHandler:
        methods: dict[str, Any] = {"Ports": grpc.unary_unary_rpc_method_handler(self._ports)}
        return grpc.method_handlers_generic_handler("p4softswitch.v1.Switch", methods)

    async def _ports(self, raw: bytes, context: Any) -> bytes:
        try:
            sender, wishes = _parse(raw, {port.number for port in self._datapath.ports})
            if wishes:
                sender.device_id = self._device_id
                self._elections.require_primary(sender)
        except ValueError as error:
            await context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error))
        except RpcError as error:
            await context.abort(error.code, str(error))
        for number, wanted in wishes.items():
            self._datapath.wish(number, wanted)
        deadline = asyncio.get_running_loop().time() + _GRANT_SECONDS
        while True:
            report = await self._health.report()
            pending = any(report["ports"][str(number)]["wishes_pending"] for number in wishes)
            if not pending or asyncio.get_running_loop().time() > deadline:
                return json.dumps(report).encode()


def _parse(raw: bytes, numbers: set[int]) -> tuple[p4r.WriteRequest, dict[int, Wishes]]:
    """The sender is given as a write, since the same controllers may do both."""
    try:
        request = json.loads(raw or b"{}")
    except (ValueError, RecursionError):
        raise ValueError("the request is not JSON") from None
    if not isinstance(request, dict) or not request.keys() <= {"election_id", "ports"}:
        raise ValueError('expected an object with any of "election_id" and "ports"')
    sender = p4r.WriteRequest()
    if (election_id := request.get("election_id")) is not None:
        if type(election_id) is not int or not 0 <= election_id < 2**128:
            raise ValueError('"election_id" must be a number of at most 128 bits')
        sender.election_id.CopyFrom(U128.encode(election_id))
    if not isinstance(ports := request.get("ports", {}), dict):
        raise ValueError('"ports" must be an object, keyed by port number')
    by_key, wishes = {str(number): number for number in numbers}, {}
    for key, value in ports.items():
        if key not in by_key:
            raise ValueError(f"there is no port {key[:20]}")
        try:
            wishes[by_key[key]] = parse_wishes(value)
        except ValueError as error:
            raise ValueError(f"port {key}: {error}") from None
    return sender, wishes
