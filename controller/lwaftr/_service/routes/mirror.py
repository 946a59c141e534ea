"""Choosing what the mirror copies."""

from aiohttp import web

from lwaftr._domain import ConflictError
from lwaftr._formats import format_ipv4, parse_ipv4
from lwaftr._service.documents import Fields
from lwaftr._service.mirror import EVERYTHING, NOTHING, Mirror
from lwaftr._service.routes.common import Query, body


class MirrorRoutes:
    def __init__(self, mirror: Mirror | None) -> None:
        self._mirror = mirror

    def table(self) -> list[web.RouteDef]:
        return [web.route("PUT", "/v1/mirror", self._set_mirror)]

    async def _set_mirror(self, request: web.Request) -> web.Response:
        Query(request)
        fields = Fields(await body(request), "the body", ["address"])
        address = fields.required("address", fields.parsed("address", _parse_mirrored))
        if self._mirror is None:
            raise ConflictError("this lwAFTR has no mirror: start it with `lwaftr run --mirror TAP`")
        warnings = await self._mirror.follow(address)
        return web.json_response({"address": format_ipv4(address), "warnings": warnings})


def _parse_mirrored(text: str) -> int:
    return EVERYTHING if text == "all" else NOTHING if text == "none" else parse_ipv4(text)
