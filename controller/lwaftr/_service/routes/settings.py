"""The settings and filters in force."""

from aiohttp import web

from lwaftr._formats import format_settings
from lwaftr._service.routes.common import Query, Routes


class SettingsRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [web.route("GET", "/v1/settings", self._get_settings)]

    async def _get_settings(self, request: web.Request) -> web.Response:
        Query(request)
        text = format_settings(self._transactions.intent.settings)
        return web.Response(text=text, content_type="application/toml")
