"""Draining a node, and ending a drain."""

from aiohttp import web

from lwaftr._domain import ConflictError
from lwaftr._formats import within
from lwaftr._service import documents
from lwaftr._service.routes.common import Query, Routes
from lwaftr._switches import Offer

_WAIT_SECONDS, _MAX_WAIT_SECONDS = 60, 1200


class DrainRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [web.route("POST", "/v1/drain", self._drain), web.route("POST", "/v1/undrain", self._undrain)]

    async def _drain(self, request: web.Request) -> web.Response:
        offer, seconds = self._read(request)
        await offer.drain(seconds)
        return web.json_response(documents.routes(offer))

    async def _undrain(self, request: web.Request) -> web.Response:
        offer, seconds = self._read(request)
        await offer.undrain(seconds)
        return web.json_response(documents.routes(offer))

    def _read(self, request: web.Request) -> tuple[Offer, int]:
        seconds = Query(request, "wait").get("wait", within((1, _MAX_WAIT_SECONDS))) or _WAIT_SECONDS
        if not self._fleet.offer:
            raise ConflictError("this node offers no routes that could be withdrawn: run it with --routes")
        return self._fleet.offer, seconds
