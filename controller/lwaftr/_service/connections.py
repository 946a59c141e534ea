"""Accepts a listener's connections, no more than the process has files for.

When all places are taken, a newcomer gets that of the client that has kept us waiting longest.
"""

import asyncio
import contextlib
import math
import socket
import ssl
import time

from aiohttp import web
from aiohttp.typedefs import Handler

from lwaftr._service.guards import waiting_since

MAX_CONNECTIONS = 256
_GRACE_SECONDS, _POLL_SECONDS = 0.25, 0.02


class Connections:
    """It must be made before the application is set up."""

    def __init__(self, application: web.Application) -> None:
        application.middlewares.append(self._follow)
        # By descriptor: each socket, and its request in progress or else since when it has had none.
        self._sockets: dict[int, socket.socket] = {}
        self._states: dict[int, web.Request | float] = {}

    @web.middleware
    async def _follow(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        descriptor = each.fileno() if (each := request.get_extra_info("socket")) else -1
        self._states[descriptor] = request
        try:
            return await handler(request)
        finally:
            if self._states[descriptor] is request:
                self._states[descriptor] = time.monotonic()

    async def accept(self, listener: socket.socket, server: web.Server, tls: ssl.SSLContext | None) -> None:
        async def greet(connection: socket.socket) -> None:
            with contextlib.suppress(OSError):
                await loop.connect_accepted_socket(server, connection, ssl=tls)

        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        listener.listen(socket.SOMAXCONN)
        async with asyncio.TaskGroup() as greetings:
            while True:
                try:
                    connection, _ = await loop.sock_accept(listener)
                except OSError:
                    await asyncio.sleep(_POLL_SECONDS)
                    continue
                while not self._make_room():
                    await asyncio.sleep(_POLL_SECONDS)
                self._sockets[connection.fileno()] = connection
                self._states[connection.fileno()] = time.monotonic()
                greetings.create_task(greet(connection))
                await asyncio.sleep(0)

    def _make_room(self) -> bool:
        if len(self._sockets) >= MAX_CONNECTIONS:
            self._sockets = {number: each for number, each in self._sockets.items() if each.fileno() >= 0}
        if len(self._sockets) < MAX_CONNECTIONS:
            return True
        since, descriptor = min((self._waiting_since(number), number) for number in self._sockets)
        if since > time.monotonic() - _GRACE_SECONDS:
            return False
        with contextlib.suppress(OSError):
            self._sockets.pop(descriptor).shutdown(socket.SHUT_RDWR)
        return True

    def _waiting_since(self, descriptor: int) -> float:
        state = self._states.get(descriptor, math.inf)
        return state if isinstance(state, float) else waiting_since(state)
