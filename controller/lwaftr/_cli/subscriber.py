"""`lwaftr subscriber`."""

import time
from collections.abc import Sequence
from datetime import timedelta

import click

from lwaftr._cli._options import LazyGroup, Range, warn
from lwaftr._cli._remote import (
    Document,
    describe,
    dry_run_option,
    json_option,
    print_json,
    print_table,
    report,
    with_api,
)
from lwaftr._client import Api
from lwaftr._domain import Restriction, Traffic, format_rate, read_time

_ROUTE = "/v1/subscribers"
subscriber_argument = click.argument("subscriber", metavar="IPV4[:PORT]|B4")


@click.group(cls=LazyGroup, modules={"capture": "lwaftr._cli.capture"})
def command() -> None:
    """See, capture, limit or suspend one subscriber.

    Down is towards the subscriber, and up is from it.
    """


@command.command()
@json_option
@click.argument("subscriber", metavar="[IPV4[:PORT]|B4]", required=False)
@with_api
def show(api: Api, as_json: bool, subscriber: str | None) -> None:
    """Show a subscriber's packets, drops and limits.

    A shared address without a port gives all who are on it, and no argument gives the busiest.
    """
    if subscriber is None:
        _show(api.call("GET", f"{_ROUTE}/busiest"), as_json, as_table=True)
    else:
        answer = api.call("GET", _ROUTE, {"subscriber": subscriber})
        _show(answer, as_json, as_table=len(answer["subscribers"]) > 1)


@command.command()
@click.option("-n", "--count", type=click.IntRange(1, 1000), metavar="N", help="How many. By default 10.")
@click.option("--over", type=Range(0.1, 300), metavar="SECONDS", help="Rank by the rate during this time.")
@json_option
@with_api
def top(api: Api, count: int | None, over: float | None, as_json: bool) -> None:
    """Show the subscribers with the most bytes forwarded."""
    _show(api.call("GET", f"{_ROUTE}/busiest", {"count": count, "seconds": over}), as_json, as_table=True)


@command.command("list")
@json_option
@with_api
def list_restricted(api: Api, as_json: bool) -> None:
    """List the subscribers that are limited or suspended."""
    answer = api.call("GET", f"{_ROUTE}/restricted")
    if as_json:
        print_json(answer)
    else:
        click.echo("\n".join(_standings(answer["subscribers"])) or "nobody is limited or suspended")


@command.command()
@click.option("--down", metavar="RATE", help="Bits a second, such as 50M, or `none`.")
@click.option("--up", metavar="RATE", help="The same, from the subscriber.")
@dry_run_option
@json_option
@subscriber_argument
@with_api
def limit(api: Api, down: str | None, up: str | None, dry_run: bool, as_json: bool, subscriber: str) -> None:
    """Drop what exceeds a rate. A direction that is left out stays as it is."""
    from lwaftr._formats import parse_rate

    given = {"limit_down": down, "limit_up": up}
    if not (changes := {key: parse_rate(text) for key, text in given.items() if text is not None}):
        raise click.UsageError("give --down, --up or both")
    _change(api, subscriber, changes, dry_run, as_json)


@command.command()
@dry_run_option
@json_option
@subscriber_argument
@with_api
def suspend(api: Api, dry_run: bool, as_json: bool, subscriber: str) -> None:
    """Drop all of a subscriber's packets. It keeps its ports."""
    _change(api, subscriber, {"suspended": True}, dry_run, as_json)


@command.command()
@dry_run_option
@json_option
@subscriber_argument
@with_api
def resume(api: Api, dry_run: bool, as_json: bool, subscriber: str) -> None:
    """End a suspension. A limit stays."""
    _change(api, subscriber, {"suspended": False}, dry_run, as_json)


@command.command()
@dry_run_option
@json_option
@click.argument("wanted", type=click.Choice(["on", "off"]))
@with_api
def counting(api: Api, dry_run: bool, as_json: bool, wanted: str) -> None:
    """Start or stop counting each subscriber's packets. It is on at first."""
    outcome = api.call("PUT", f"{_ROUTE}/counting", {"dry_run": dry_run}, {"on": wanted == "on"})
    report(outcome, as_json, [f"subscribers' counters are {wanted}"])


def _change(api: Api, subscriber: str, changes: Document, dry_run: bool, as_json: bool) -> None:
    outcome = api.call("PATCH", _ROUTE, {"subscriber": subscriber, "dry_run": dry_run}, changes)
    note = "" if outcome["changed"] else ", as before"
    report(outcome, as_json, [line + note for line in _standings(outcome["subscribers"])])


def _standings(subscribers: Sequence[Document]) -> list[str]:
    return [f"{describe(each)}: {restriction_in(each)}" for each in subscribers]


def restriction_in(subscriber: Document) -> Restriction:
    return Restriction(subscriber["limit_down"], subscriber["limit_up"], subscriber["suspended"])


def _ago(moment: str | None) -> str:
    if moment is None:
        return "never"
    return f"{timedelta(seconds=max(0, round(time.time() - read_time(moment).timestamp())))} ago"


def _show(answer: Document, as_json: bool, as_table: bool) -> None:
    subscribers = answer["subscribers"]
    if as_json:
        print_json(answer)
    elif not subscribers:
        click.echo("no subscriber's packet has been forwarded", err=True)
    elif not subscribers[0]["down"]:
        click.echo("\n".join(_standings(subscribers)))
    elif as_table:
        _print_many(subscribers)
    else:
        (one,) = subscribers
        click.echo(_standings(subscribers)[0])
        click.echo(
            f"last seen: {_ago(one['last_seen'])}" + (f", at {one['last_seen']}" * bool(one["last_seen"]))
        )
        head = ["", *(name.replace("_", " ") for name in Traffic._fields)]
        print_table([head, *([way, *one[way].values()] for way in ("down", "up"))], range(1, 5))
    for message in answer["warnings"]:
        warn(message)


def _print_many(subscribers: Sequence[Document]) -> None:
    rated = subscribers[0].get("rate") is not None
    head = ["address", "PSID", "B4", "bytes down", "bytes up", "dropped", *["rate"] * rated, "last seen", ""]
    rows = [
        [
            *(each["ipv4"], str(each["psid"]), each["b4"], each["down"]["bytes"], each["up"]["bytes"]),
            each["down"]["dropped_packets"] + each["up"]["dropped_packets"],
            *([format_rate(each["rate"])] if rated else []),
            _ago(each["last_seen"]),
            restriction_in(each) if any(restriction_in(each)) else "",
        ]
        for each in subscribers
    ]
    print_table([head, *rows], [1, *range(3, len(head) - 1)])
