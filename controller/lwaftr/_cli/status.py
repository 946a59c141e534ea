"""`lwaftr status`."""

import sys

import click

from lwaftr._cli._remote import Document, json_option, print_json, print_table, with_api
from lwaftr._client import Api
from lwaftr._domain import EXIT_NOT_EVERYWHERE, EXIT_UNHEALTHY


def _routes(routes: Document) -> str:
    words = "{state}: {ipv4_prefixes:,} IPv4 prefixes and {br_addresses:,} BR addresses, in table {table}"
    return words.format(**routes)


@click.command()
@json_option
@with_api
def command(api: Api, as_json: bool) -> None:
    """Show the running controller's health, switches and tables.

    It exits with 4 if a switch is not in step, and otherwise with 5 if one is not healthy.
    """
    status = api.call("GET", "/v1/status")
    switches = status["switches"]
    if as_json:
        print_json(status)
    else:
        print_table(
            [
                ("health", status["health"]),
                ("controller", "lwaftr {version}, pid {pid}, since {started}".format(**status)),
                ("target", status["target"]),
                ("configuration", status["configuration"]),
                ("store", status["store"] or "none: changes are gone when the controller stops"),
                ("changes", f"{status['changes']:,}" + (f", now {status['busy']}" if status["busy"] else "")),
                *([("routes", _routes(status["routes"]))] if status.get("routes") else []),
            ]
        )
        click.echo()
        rows = [
            (s["name"], s["instance"], s["state"], s["pending"], *(mac or "unresolved" for mac in hops))
            for s in switches
            for hops in [s["next_hops"].values()]
        ]
        print_table(
            [("switch", "instance", "state", "pending", "IPv4 next hop", "IPv6 next hop"), *rows], [3]
        )
        if nodes := status.get("nodes"):
            click.echo()
            keys = "name", "version", "revision", "behind", "health"
            notes = [(*map(n.get, keys), n["error"] or "this node" * n["this"]) for n in nodes]
            print_table([("node", *keys[1:], ""), *notes], [2, 3])
        click.echo("\n" * bool(status["findings"]), nl=False)
        for each in status["findings"]:
            subject = f" ({each['subject']})" if each["subject"] else ""
            click.echo(f"{each['severity']}: {each['switch']}: {each['name']}{subject}", nl=False)
            click.echo(f", since {each['since'][:19]}Z\n  {each['cause']}")
        click.echo()
        tables = [(name, use["used"], use["capacity"]) for name, use in status["tables"].items()]
        print_table([("table", "used", "capacity"), *tables], [1, 2])
    if any(switch["state"] not in ("in-step", "standby") for switch in switches):
        sys.exit(EXIT_NOT_EVERYWHERE)
    if status["health"] != "healthy":
        sys.exit(EXIT_UNHEALTHY)
