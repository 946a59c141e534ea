"""`lwaftr check`."""

import asyncio
import json
from pathlib import Path

import click

from lwaftr._cli._options import FILE, behaviour_option, load_arrivals, load_intent, target_option
from lwaftr._domain import InputError, Target
from lwaftr._formats import load_target
from lwaftr._packets import write_frames
from lwaftr._switches import Outputs, start_replay
from lwaftr._tables import Intent, Side


@click.command()
@target_option
@behaviour_option
@click.option("--on-a-stick", is_flag=True, help="Use one port for both sides.")
@click.option("--counters", "counters_path", type=FILE, help="Write the counters to this JSON file.")
@click.argument("conf", type=FILE)
@click.argument("v4_in", type=FILE)
@click.argument("v6_in", type=FILE)
@click.argument("v4_out", type=FILE)
@click.argument("v6_out", type=FILE)
def command(
    target_name: str,
    behaviour: str | None,
    on_a_stick: bool,
    counters_path: Path | None,
    conf: Path,
    v4_in: Path,
    v6_in: Path,
    v4_out: Path,
    v6_out: Path,
) -> None:
    """Run two captures through the lwAFTR, and write what comes out.

    The real switch and controller take the frames one at a time, the IPv4 side's first. Their clock
    is the captures'.
    """
    for output in filter(None, (v4_out, v6_out, counters_path)):
        if output.is_file() and any(each.exists() and output.samefile(each) for each in (conf, v4_in, v6_in)):
            raise InputError("this input would be overwritten by an output", output)
    target = load_target(target_name)
    intent = load_intent(conf, behaviour, target)
    frames = []
    for side, path in ((Side.IPV4, v4_in), (Side.IPV6, v6_in)):
        capture = load_arrivals(path, intent.settings.instances[0], target.limits.max_frame)
        frames += [(gap, side, frame) for gap, frame in capture.paced_frames]

    outputs, counters = asyncio.run(_run(target, intent, on_a_stick, frames))
    write_frames(v4_out, outputs[Side.IPV4])
    write_frames(v6_out, outputs[Side.IPV6])
    if counters_path:
        try:
            counters_path.write_text(json.dumps(counters, indent=2) + "\n")
        except OSError as error:
            raise InputError(f"cannot write the counters: {error.strerror}", counters_path) from None
    v4, v6 = map(len, outputs)
    click.echo(f"{len(frames)} frames in; {v4} out on the IPv4 side and {v6} on the IPv6 side")


async def _run(
    target: Target, intent: Intent, on_a_stick: bool, frames: list[tuple[float, Side, bytes]]
) -> tuple[Outputs, dict[str, int]]:
    async with start_replay(target, intent, on_a_stick=on_a_stick) as replay:
        v4, v6 = await replay.send([])
        for gap, side, frame in frames:
            more = await replay.send([(side, frame)], after=gap)
            v4 += more[0]
            v6 += more[1]
        return (v4, v6), await replay.session.counters()
