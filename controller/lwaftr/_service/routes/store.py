"""Backing up and checking the store, and its list of nodes."""

import asyncio
import os

from aiohttp import web

from lwaftr._domain import InputError
from lwaftr._service import guards
from lwaftr._service.routes.common import (
    CHUNK_BYTES,
    IDLE_SECONDS,
    Query,
    Routes,
)
from lwaftr._state import backups


class StoreRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [
            web.route("GET", "/v1/store/backup", self._back_up),
            web.route("GET", "/v1/store/check", self._check_store),
            web.route("DELETE", "/v1/store/nodes", self._forget),
        ]

    async def _back_up(self, request: web.Request) -> web.StreamResponse:
        Query(request)
        async with self._quota.taken(request):
            with await asyncio.to_thread(backups.snapshot, self._transactions.store) as file:
                response = web.StreamResponse(headers={"Content-Type": "application/vnd.sqlite3"})
                response.content_length = os.fstat(file.fileno()).st_size
                await response.prepare(request)
                while chunk := file.read(CHUNK_BYTES):
                    async with guards.clients_turn(request, IDLE_SECONDS):
                        await response.write(chunk)
                    await asyncio.sleep(0)
        return response

    async def _check_store(self, request: web.Request) -> web.Response:
        Query(request)
        async with self._quota.taken(request):
            return web.json_response((await asyncio.to_thread(self._transactions.store.check))._asdict())

    async def _forget(self, request: web.Request) -> web.Response:
        if not (name := Query(request, "name").get("name", str)):
            raise InputError("give the node's name")
        await self._transactions.head.forget(name)
        return web.json_response({"forgotten": name})
