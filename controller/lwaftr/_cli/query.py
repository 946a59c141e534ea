"""`lwaftr query`."""

import contextlib
import sys
import time

import click

from lwaftr._cli._named import with_api_or_name
from lwaftr._cli._options import Range, warn
from lwaftr._cli._remote import json_option, print_json, print_table
from lwaftr._client import Api
from lwaftr._domain import InputError, SwitchError, Traffic


@click.command()
@click.option("--all", "zeros", is_flag=True, help="Show counters that are zero too, as --json does.")
@click.option("--switch", metavar="NAME", help="Only this switch. By default the sum of all.")
@click.option("--watch", is_flag=True, help="Keep showing the counters, with their rates.")
@click.option(
    "--interval", type=Range(0.01, 86_400), default=1.0, metavar="SECONDS", help="For --watch. By default 1."
)
@json_option
@click.argument("words", nargs=-1)
@with_api_or_name
def command(
    api: Api,
    zeros: bool,
    switch: str | None,
    watch: bool,
    interval: float,
    as_json: bool,
    words: tuple[str, ...],
) -> None:
    """Show the running lwAFTR's counters, or those with one of WORDS in their name.

    A word that is IPV4, IPV4:PORT or a B4 gives that subscriber's counters instead.
    """
    subscribers = [word for word in words if "." in word or ":" in word]
    words = tuple(word for word in words if word not in subscribers)
    if subscribers and switch:
        raise click.UsageError("a subscriber's counters are those of all switches: leave --switch out")
    before: dict[str, int] = {}
    then = 0.0
    with contextlib.suppress(KeyboardInterrupt):
        while True:
            every = _read_subscribers(api, subscribers) if subscribers else _read(api, switch, watch)
            now = time.monotonic()
            counters = {name: n for name, n in every.items() if not words or any(w in name for w in words)}
            shown = {name: n for name, n in counters.items() if n or zeros}
            if as_json:
                print_json(counters)
            elif watch:
                # A counter that fell belongs to a switch that was restarted.
                rates = {
                    name: round(max(0, n - before.get(name, 0)) / (now - then)) for name, n in shown.items()
                }
                click.clear() if sys.stdout.isatty() else click.echo()
                rows = [(name, n, rates[name] if before else "") for name, n in shown.items()]
                print_table([("counter", "total", "a second"), *rows], [1, 2])
            elif shown:
                print_table(list(shown.items()), [1])
            else:
                unknown = "" if counters else f": no counter has {' or '.join(map(repr, words))} in its name"
                click.echo(f"nothing has been counted{unknown}", err=True)
            if not watch:
                return
            before, then = every, now
            time.sleep(interval)


def _read_subscribers(api: Api, names: list[str]) -> dict[str, int]:
    answers = [api.call("GET", "/v1/subscribers", {"subscriber": name}) for name in names]
    found = {(each["ipv4"], each["psid"]): each for answer in answers for each in answer["subscribers"]}
    warnings = dict.fromkeys(message for answer in answers for message in answer["warnings"])
    if not all(each["down"] for each in found.values()):
        raise SwitchError("; ".join(warnings))
    for message in warnings:
        warn(message)
    return {
        f"{way}-{name.replace('_', '-')}": sum(each[way][name] for each in found.values())
        for way in ("down", "up")
        for name in Traffic._fields
    }


def _read(api: Api, name: str | None, patient: bool) -> dict[str, int]:
    answer = api.call("GET", "/v1/counters")
    switches = [each for each in answer["switches"] if name in (None, each["name"])]
    if not switches:
        raise InputError(
            f"there is no switch {name!r}, only {', '.join(s['name'] for s in answer['switches'])}"
        )
    errors = [each["error"] for each in switches if each["error"]]
    if len(errors) == len(switches) and not patient:
        raise SwitchError("; ".join(errors))
    for error in errors:
        warn(f"left out: {error}")
    counters: dict[str, int] = (switches[0] if name else answer)["counters"]
    return counters
