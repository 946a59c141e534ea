"""Runs the gRPC server beside a started datapath, until a signal, the supervisor or a failure ends it."""

import asyncio
import os
import signal
from collections.abc import Awaitable

import grpc

from p4softswitch._datapath import Datapath
from p4softswitch._elections import Elections
from p4softswitch._health import Health
from p4softswitch._listener import Listener
from p4softswitch._port_service import PortService
from p4softswitch._ports import StartError
from p4softswitch._service import Service
from p4softswitch._streams import Streams
from p4softswitch._supervisor import say, supervise

_UNWIND_SECONDS = 0.1
_OPTIONS = (
    ("grpc.max_receive_message_length", 64 << 20),
    # Otherwise a second switch could share the port unnoticed.
    ("grpc.so_reuseport", 0),
    # Controllers may check on an idle connection, and one that vanishes must not stay primary.
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 500),
    ("grpc.keepalive_time_ms", 30_000),
)


async def serve(
    datapath: Datapath, listener: Listener, device_id: int, cpu_port: int, supervised: bool, watchdog: int
) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN or number == signal.SIGINT:
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    endings: list[Awaitable[object]] = [await datapath.connect()]
    elections = Elections(device_id)
    streams = Streams(elections, datapath.cpu_socket)
    health = Health(datapath, streams, cpu_port, await datapath.glance())
    services = Service(elections, datapath, streams), PortService(device_id, elections, datapath, health)
    server = grpc.aio.server(handlers=[service.handler() for service in services], options=_OPTIONS)
    address = _bind(server, listener)
    tasks: list[asyncio.Future[object]] = []
    try:
        await server.start()
        say({"event": "ready", "address": address})
        endings += stop.wait(), health.watch(watchdog)
        if supervised:
            endings.append(supervise(datapath, streams, cpu_port))
        tasks += map(asyncio.ensure_future, endings)
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        await server.stop(None)
        # gRPC prints a traceback for each call that has not unwound when the loop ends.
        await asyncio.sleep(_UNWIND_SECONDS)
        if listener.socket_path:
            listener.socket_path.unlink(missing_ok=True)


def _bind(server: grpc.aio.Server, listener: Listener) -> str:
    """Returns the address with its real port. A Unix socket is for its owner alone."""
    umask = os.umask(0o177)
    try:
        if tls := listener.tls:
            credentials = grpc.ssl_server_credentials([(tls.key, tls.certificate)], tls.authority, True)
            port = server.add_secure_port(listener.address, credentials)
        else:
            port = server.add_insecure_port(listener.address)
    except RuntimeError:
        raise StartError(
            f"cannot listen on {listener.address}: it is in use, or not this machine's"
        ) from None
    finally:
        os.umask(umask)
    return listener.address if listener.socket_path else f"{listener.address.rpartition(':')[0]}:{port}"
