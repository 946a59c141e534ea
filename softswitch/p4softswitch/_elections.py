"""Who is primary: P4Runtime's client arbitration, with an election for each role.

The primary is the controller that holds the highest election id ever seen. When it leaves or steps down,
nobody is primary until a controller bids at least as much. No scheme of role configurations is agreed, so
every role has the whole pipeline.
"""

import asyncio
from dataclasses import dataclass, field

import grpc
from finsy.proto import U128, p4r, rpc_code

from p4softswitch._rpc import RpcError

_Code = grpc.StatusCode
_MAX_CONTROLLERS_PER_ROLE = 16
_MAX_ROLES = 64
_Role = tuple[str, int]  # The name, and the number that older clients send instead.
_DEFAULT_ROLE = ("", 0)


@dataclass(eq=False)
class Controller:
    """One stream channel. It has a role from its first accepted bid on."""

    role: _Role | None = None
    election_id: int | None = None
    outbox: asyncio.Queue[bytes] = field(default_factory=asyncio.Queue)


@dataclass
class _Election:
    controllers: list[Controller] = field(default_factory=list)
    highest_id: int | None = None
    primary: Controller | None = None


class Elections:
    def __init__(self, device_id: int) -> None:
        self._device_id = device_id
        self._elections = {_DEFAULT_ROLE: _Election()}
        self.primaries: list[Controller] = []

    def require_device(self, device_id: int) -> None:
        if device_id != self._device_id:
            raise RpcError(_Code.NOT_FOUND, f"this is device {self._device_id}, not {device_id}")

    def require_primary(self, request: p4r.WriteRequest | p4r.SetForwardingPipelineConfigRequest) -> None:
        self.require_device(request.device_id)
        election = self._elections.get((request.role, request.role_id))
        if election is None:
            raise RpcError(_Code.NOT_FOUND, "no controller has taken this role")
        if election.primary is None or _election_id(request) != election.highest_id:
            raise RpcError(_Code.PERMISSION_DENIED, "not the primary controller")

    def bid(self, controller: Controller, bid: p4r.MasterArbitrationUpdate) -> None:
        role, election_id = (bid.role.name, bid.role.id), _election_id(bid)
        if controller.role is None:
            self.require_device(bid.device_id)
        elif (bid.device_id, role) != (self._device_id, controller.role):
            raise RpcError(_Code.FAILED_PRECONDITION, "a stream cannot change its device or its role")
        election = self._elections.get(role, _Election())
        others = [other for other in election.controllers if other is not controller]
        if election_id is not None and any(other.election_id == election_id for other in others):
            raise RpcError(_Code.INVALID_ARGUMENT, "another controller has this election id")
        if bid.role.HasField("config"):
            raise RpcError(_Code.INVALID_ARGUMENT, "this switch knows no role configuration")
        if len(others) >= _MAX_CONTROLLERS_PER_ROLE:
            raise RpcError(_Code.RESOURCE_EXHAUSTED, "too many controllers")
        if role not in self._elections and len(self._elections) >= _MAX_ROLES:
            raise RpcError(_Code.RESOURCE_EXHAUSTED, "too many roles")

        controller.role, controller.election_id = role, election_id
        election.controllers = [*others, controller]
        self._elections[role] = election
        if election_id is not None and election_id >= (election.highest_id or 0):
            election.highest_id = election_id
            self._appoint(election, controller)
        elif controller is election.primary:
            self._appoint(election, None)
        else:
            self._notify(election, controller)

    def leave(self, controller: Controller) -> None:
        if controller.role is None:
            return
        election, controller.role = self._elections[controller.role], None
        election.controllers.remove(controller)
        if controller is election.primary:
            self._appoint(election, None)

    def _appoint(self, election: _Election, primary: Controller | None) -> None:
        """The datapath takes requests in order, so the old primary's writes end before the new one's."""
        election.primary = primary
        self.primaries = [each.primary for each in self._elections.values() if each.primary]
        for controller in election.controllers:
            self._notify(election, controller)

    def _notify(self, election: _Election, controller: Controller) -> None:
        update = p4r.MasterArbitrationUpdate(device_id=self._device_id)
        if controller.role and controller.role != _DEFAULT_ROLE:
            update.role.name, update.role.id = controller.role
        if election.highest_id is not None:
            update.election_id.CopyFrom(U128.encode(election.highest_id))
        if election.primary is None:
            update.status.code, update.status.message = rpc_code.NOT_FOUND, "there is no primary"
        elif controller is election.primary:
            update.status.code, update.status.message = rpc_code.OK, "primary"
        else:
            update.status.code, update.status.message = rpc_code.ALREADY_EXISTS, "backup"
        controller.outbox.put_nowait(p4r.StreamMessageResponse(arbitration=update).SerializeToString())


def _election_id(
    message: p4r.MasterArbitrationUpdate | p4r.WriteRequest | p4r.SetForwardingPipelineConfigRequest,
) -> int | None:
    """An id that is not set is lower than any, zero included."""
    return U128.decode(message.election_id) if message.HasField("election_id") else None
