"""The HTTP API: every feature's routes, behind the guard, and their description."""

import json
from pathlib import Path

from aiohttp import web

from lwaftr._service import guards
from lwaftr._service.documents import Document
from lwaftr._service.mirror import Mirror
from lwaftr._service.routes.alarms import AlarmRoutes
from lwaftr._service.routes.bindings import BindingRoutes
from lwaftr._service.routes.blocklists import BlocklistRoutes
from lwaftr._service.routes.captures import CaptureRoutes
from lwaftr._service.routes.config import ConfigRoutes
from lwaftr._service.routes.drain import DrainRoutes
from lwaftr._service.routes.files import FileRoutes
from lwaftr._service.routes.filters import FilterRoutes
from lwaftr._service.routes.history import HistoryRoutes
from lwaftr._service.routes.mirror import MirrorRoutes
from lwaftr._service.routes.provisioning import ProvisioningRoutes
from lwaftr._service.routes.settings import SettingsRoutes
from lwaftr._service.routes.status import StatusRoutes
from lwaftr._service.routes.store import StoreRoutes
from lwaftr._service.routes.subscribers import SubscriberRoutes
from lwaftr._service.tokens import Tokens
from lwaftr._service.transactions import Transactions

_FEATURES = (
    BindingRoutes,
    BlocklistRoutes,
    ConfigRoutes,
    CaptureRoutes,
    DrainRoutes,
    FileRoutes,
    FilterRoutes,
    HistoryRoutes,
    ProvisioningRoutes,
    SettingsRoutes,
    StatusRoutes,
    StoreRoutes,
    SubscriberRoutes,
)


def description() -> Document:
    """The OpenAPI document. Each file beside core.json adds `paths` and `schemas` to it."""
    core = Path(__file__).with_name("openapi") / "core.json"
    document: Document = json.loads(core.read_bytes())
    for path in sorted(set(core.parent.glob("*.json")) - {core}):
        part = json.loads(path.read_bytes())
        document["paths"] |= part["paths"]
        document["components"]["schemas"] |= part.get("schemas", {})
    return document


async def _describe(_: web.Request) -> web.Response:
    return web.json_response(description())


class Api:
    def __init__(self, transactions: Transactions, mirror: Mirror | None = None) -> None:
        quota = guards.Quota()
        self._routes = [route for feature in _FEATURES for route in feature(transactions, quota).table()]
        self._routes += MirrorRoutes(mirror).table()
        self.status = StatusRoutes(transactions, quota)
        self.alarms = AlarmRoutes(transactions, quota)
        self._routes += self.alarms.table()

    def application(self, tokens: Tokens | None = None) -> web.Application:
        app = web.Application(middlewares=[guards.guard(tokens)], client_max_size=guards.MAX_JSON_BYTES)
        for route in (*self._routes, web.get("/v1/openapi.json", _describe)):
            app.router.add_route(route.method, route.path, route.handler)
        return app
