"""How a call fails."""

import grpc


class RpcError(Exception):
    """Ends a call with a status. `details` is an encoded google.rpc.Status."""

    def __init__(self, code: grpc.StatusCode, message: str, details: bytes = b"") -> None:
        super().__init__(message)
        self.code, self.details = code, details
