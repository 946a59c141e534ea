"""Keeps the `host` stage of one switch. Without host ports it has no rows."""

from lwaftr._domain import Extra, Instance
from lwaftr._switches.stage import Stage
from lwaftr._tables import Intent, host


class HostStage(Stage):
    EXTRA = Extra.HOST
    TABLES = host.SIDES, host.RULES

    _held: Instance | None = None

    async def hold(self, intent: Intent, instance: Instance) -> None:
        if self._held == instance:
            return
        tables, ports = self._tables, self._target.ports
        rates = host.rates(self._target.limits.punt_rate)
        if ports.host and not await tables.meter_is(host.METER, rates):
            await tables.set_meter(host.METER, rates, host.BURST)
        await tables.hold(host.RULES, host.rules(instance, ports))
        await tables.hold(host.SIDES, {host.SideKey(ipv6): host.Enable() for ipv6 in range(len(ports.host))})
        self._held = instance
