"""The arguments that the load-testing commands share, and their way to a plan."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from pathlib import Path
from typing import Any

import click

from lwaftr._cli import behaviour_option, load_arrivals, warn
from lwaftr._domain import InputError
from lwaftr._formats import Configuration, load
from lwaftr_traffic._devices import Device
from lwaftr_traffic._generators import GeneratorOptions
from lwaftr_traffic._plan import MAX_FRAME, Plan, Source, both_ways, make_plan
from lwaftr_traffic._rates import MAX_SECONDS, Load
from lwaftr_traffic._workload import MAX_FLOWS, make_workload, parse_size

DEFAULT_SIZE = "550"
PATH = click.Path(path_type=Path, readable=False)
RUNS = click.IntRange(1, 1000)
_Command = Callable[..., None]


def rate(text: str) -> Load:
    try:
        return Load.parse(text)
    except InputError as error:
        raise click.BadParameter(error.cause) from None


def seconds(text: str) -> float:
    value = float(text)
    if math.isnan(value) or not 0.01 <= value <= MAX_SECONDS:
        raise click.BadParameter(f"{text} is not from 0.01 to {MAX_SECONDS} seconds")
    return value


def size_option(**settings: Any) -> Callable[[_Command], _Command]:
    text = "Frame length in bytes without the checksum, `min` or `imix`."
    return click.option("--size", metavar="SIZE", **{"help": text, **settings})


flows_option = click.option(
    "--flows",
    type=click.IntRange(1, MAX_FLOWS),
    help="UDP flows each way. By default one a softwire, up to 5,000.",
)


def load_configuration(path: Path, behaviour: str | None = None) -> Configuration:
    configuration = load(path, behaviour)
    for warning in configuration.warnings:
        warn(warning)
    return configuration


@dataclass(frozen=True)
class Rig:
    """The traffic and the cables, as Snabb's groups of four words or as a configuration and devices."""

    words: Sequence[str]
    conf: Path | None
    behaviour: str | None
    v4: str | None
    v6: str | None
    on_a_stick: str | None
    flows: int | None
    unchanged: bool

    def plan(self, size: str | None) -> Plan:
        configuration = self._configuration
        lwaftr = (configuration.settings, configuration.bindings) if configuration else None
        if self.words:
            if size or self.flows or self.v4 or self.v6 or self.on_a_stick:
                raise click.UsageError("captures do not go with --size, --flows, --v4, --v6 or --on-a-stick")
            return make_plan(self._captured(), lwaftr, unchanged=self.unchanged)
        v4, v6 = self.on_a_stick or self.v4, self.on_a_stick or self.v6
        if not (lwaftr and v4 and v6) or (self.on_a_stick and (self.v4 or self.v6)):
            raise click.UsageError(
                "give PCAP TX-NAME RX-NAME DEV, or --conf with --v4 and --v6 or --on-a-stick"
            )
        workload = make_workload(*lwaftr, parse_size(size or DEFAULT_SIZE), self.flows, keep_mtus=True)
        if workload.cut:
            warn(f"frames of size {size or DEFAULT_SIZE} are shortened to fit the MTUs")
        sources = both_ways(workload.v4, workload.v6, Device.parse(v4), Device.parse(v6))
        return make_plan(sources, lwaftr, unchanged=self.unchanged)

    @cached_property
    def _configuration(self) -> Configuration | None:
        return load_configuration(self.conf, self.behaviour) if self.conf else None

    def _captured(self) -> list[Source]:
        words = self.words
        if len(words) == 2:
            words = [words[0], "nic", "nic", words[1]]
        if len(words) % 4:
            raise click.UsageError("each stream takes four arguments: PCAP TX-NAME RX-NAME DEV")
        instance = self._configuration.settings.instances[0] if self._configuration else None
        return [
            Source(
                load_arrivals(Path(pcap), instance, MAX_FRAME).frames,
                name,
                rx_name,
                Device.parse(device),
                pcap,
            )
            for pcap, name, rx_name, device in (words[n : n + 4] for n in range(0, len(words), 4))
        ]


def rig_options(function: _Command) -> _Command:
    """Adds the options that describe a rig, and hands them on as `rig` and `generator_options`."""

    @click.argument("words", nargs=-1, metavar="[PCAP TX-NAME RX-NAME DEV]...")
    @click.option(
        "--conf", type=PATH, help="The device's configuration, to check tunnels and to make traffic."
    )
    @behaviour_option
    @click.option("--v4", metavar="DEV", help="The port cabled to the device's IPv4 side.")
    @click.option("--v6", metavar="DEV", help="The port cabled to the device's IPv6 side.")
    @click.option("--on-a-stick", metavar="DEV", help="The one port cabled to both sides.")
    @flows_option
    @click.option("--unchanged", is_flag=True, help="Expect frames back as sent, from a cable or a bridge.")
    @click.option("--cpu", type=click.IntRange(min=0), help="The CPU of the host generator.")
    @click.option(
        "--trex", default="127.0.0.1", metavar="HOST[:PORT]", help="The server of trex:PORT devices."
    )
    @click.option("--line-rate", type=rate, help="The links' speed, where the ports do not tell it.")
    @click.option("--csv", "--bench-file", "csv_path", type=PATH, help="Write the results as CSV.")
    @click.option("--json", "json_path", type=PATH, help="Write the results as JSON.")
    @wraps(function)
    def command(cpu: int | None, trex: str, line_rate: Load | None, **values: Any) -> None:
        if line_rate and line_rate.unit != "bps":
            raise click.UsageError("--line-rate is in bits a second")
        rig = Rig(**{name: values.pop(name) for name in Rig.__dataclass_fields__})
        options = GeneratorOptions(cpu, trex, line_rate.value if line_rate else None)
        function(rig=rig, generator_options=options, **values)

    return command
