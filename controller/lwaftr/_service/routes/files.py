"""Changes that come as a file: an import, and a reload of the configuration."""

import tempfile

from aiohttp import web

from lwaftr._service import authors, edits
from lwaftr._service.routes.common import Query, Routes, head_of, large_outcome, receive


class FileRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [
            web.route("POST", "/v1/bindings/import", self._import),
            web.route("POST", "/v1/reload", self._reload),
        ]

    async def _import(self, request: web.Request) -> web.StreamResponse:
        query = Query(request, "mode", "allow_empty", "dry_run", "name", "differences", "reference_column")
        whole, dry_run = query.choice("mode", "merge", "replace") == "replace", query.flag("dry_run")
        every, allow_empty = query.choice("differences", "first", "all") == "all", query.flag("allow_empty")
        store = self._transactions.store.path
        async with self._quota.taken(request):
            with tempfile.TemporaryFile(dir=store and store.parent, buffering=0) as file:
                await receive(request, file)
                name = query.get("name", str) or "the upload"
                authors.act(f"import {'--replace ' * whole}{name}")
                outcome = await self._transactions.import_bindings(
                    file.fileno(),
                    name,
                    whole=whole,
                    allow_empty=allow_empty,
                    dry_run=dry_run,
                    reference_column=query.get("reference_column", str),
                )
            return await large_outcome(request, outcome, head_of(outcome, dry_run), every)

    async def _reload(self, request: web.Request) -> web.StreamResponse:
        query = Query(request, "dry_run", "prefer")
        dry_run = query.flag("dry_run")
        prefer: edits.Preference | None = query.choice("prefer", "file", "store")
        authors.act("reload")
        async with self._quota.taken(request):
            outcome = await self._transactions.reload(prefer, dry_run)
            changed = {"settings_changed": outcome.settings_changed, "filters_changed": outcome.filters}
            return await large_outcome(request, outcome, head_of(outcome, dry_run) | changed, False)
