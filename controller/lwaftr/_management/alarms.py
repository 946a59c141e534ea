"""The health model's findings as Snabb's alarms: raised when one comes, and cleared when it is over."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from lwaftr._domain import format_time
from lwaftr._management.model import Tree
from lwaftr._management.paths import Path, fetch

MAX_STATUS_CHANGES = 32
_SEVERITIES = {"critical": "critical", "warning": "major", "notice": "warning"}
_NEXT_HOP_TYPES = {"ipv4": "arp-resolution", "ipv6": "ndp-resolution"}
_SNABB_TYPES = {
    "arp-resolution": "The IPv4 next hop has not answered, or has stopped answering.",
    "ndp-resolution": "The IPv6 next hop has not answered, or has stopped answering.",
    "ingress-packet-drop": "Frames arrive faster than the switch takes them.",
}
_KEY = ("resource", "alarm-type-id", "alarm-type-qualifier")


class Condition(NamedTuple):
    """A finding, and the switch that it is about."""

    switch: str
    name: str
    subject: str
    severity: str
    cause: str

    @property
    def key(self) -> tuple[str, str, str]:
        """Under Snabb's name for the alarm, where it has one."""
        if self.name in ("next-hop-unresolved", "next-hop-silent") and self.subject in _NEXT_HOP_TYPES:
            return self.switch, _NEXT_HOP_TYPES[self.subject], ""
        if self.name == "losing-rx-overload":
            return self.switch, "ingress-packet-drop", ""
        return self.switch, self.name, self.subject


class Alarms:
    def __init__(self) -> None:
        self._alarms: dict[tuple[str, str, str], Tree] = {}

    def observe(self, conditions: Iterable[Condition], now: int) -> list[dict[str, str]]:
        """Take what holds now, and return a notification for each alarm that this changes."""
        statuses = {key: ("cleared", alarm["alarm-text"]) for key, alarm in self._alarms.items()}
        statuses |= {each.key: (_SEVERITIES[each.severity], each.cause) for each in conditions}
        changed = {key: status for key, status in statuses.items() if status != self._status(key)}
        return [self._change(key, *status, format_time(now)) for key, status in changed.items()]

    def _status(self, key: tuple[str, str, str]) -> tuple[str, str] | None:
        alarm = self._alarms.get(key)
        if alarm is None:
            return None
        return "cleared" if alarm["is-cleared"] else alarm["perceived-severity"], alarm["alarm-text"]

    def _change(self, key: tuple[str, str, str], severity: str, text: str, time: str) -> dict[str, str]:
        names = dict(zip(_KEY, key, strict=True))
        old: Tree = self._alarms.get(key) or {**names, "time-created": time, "status-change": {}}
        status = {"time": time, "perceived-severity": severity, "alarm-text": text}
        self._alarms[key] = old | {
            "is-cleared": severity == "cleared",
            "last-changed": time,
            "perceived-severity": old["perceived-severity"] if severity == "cleared" else severity,
            "alarm-text": text,
            "status-change": dict([((time,), status), *old["status-change"].items()][:MAX_STATUS_CHANGES]),
        }
        return {"event": "alarm-notification"} | {k.replace("-", "_"): v for k, v in (names | status).items()}

    def at(self, path: Path) -> Any:
        alarms = dict(self._alarms)
        types = {key[1:]: f"The finding {key[1]} holds." for key in alarms}
        types |= {(name, ""): description for name, description in _SNABB_TYPES.items()}
        inventory = {
            key: dict(zip(_KEY[1:], key, strict=True)) | {"has-clear": True, "description": description}
            for key, description in sorted(types.items())
        }
        totals = Counter(alarm["perceived-severity"] for alarm in alarms.values())
        cleared = Counter(alarm["perceived-severity"] for alarm in alarms.values() if alarm["is-cleared"])
        summary = {(s,): {"severity": s, "total": totals[s], "cleared": cleared[s]} for s in sorted(totals)}
        listing: Tree = {"alarm": alarms, "number-of-alarms": len(alarms)}
        if alarms:
            listing["last-changed"] = max(alarm["last-changed"] for alarm in alarms.values())
        tree = {"alarm-inventory": {"alarm-type": inventory}, "summary": {"alarm-summary": summary}}
        return fetch({"alarms": tree | {"alarm-list": listing}}, path.parts)
