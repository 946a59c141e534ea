"""The listener that needs no token. It has two routes, which only read."""

import asyncio
import time

from aiohttp import web

from lwaftr._service import guards, metrics
from lwaftr._service.routes.status import StatusRoutes

_REQUESTS_A_SECOND = 200
_FRESH_SECONDS = 0.5


def application(routes: StatusRoutes) -> web.Application:
    """Anyone may ask, so scrapes share one reading of the switches for as long as it is fresh."""
    reading, taken, body = asyncio.Lock(), -_FRESH_SECONDS, b""

    async def get_metrics(_: web.Request) -> web.Response:
        nonlocal taken, body
        async with reading:
            if time.monotonic() - taken >= _FRESH_SECONDS:
                body, taken = await routes.metrics(), time.monotonic()
        return web.Response(body=body, headers={"Content-Type": metrics.CONTENT_TYPE})

    app = web.Application(middlewares=[guards.guard(None, _REQUESTS_A_SECOND)])
    app.router.add_get("/metrics", get_metrics)
    app.router.add_get("/healthz", routes.get_health)
    return app
