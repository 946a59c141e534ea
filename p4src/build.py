"""Compile the P4 for a target, and write what is committed under target-configs/.

    python p4src/build.py [--check] TARGET...

The results hold no path and no text of the compiler's include files. Beside them stands a digest of
the preprocessed source that made them, so a test can tell without p4c that they are stale. A Tofino
binary is too large to commit, and goes to the folder that the target's `device_config` names.
"""

import argparse
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dpdk_spec import mend
from tofino_logs import format_use, read_use

from lwaftr._domain import LwaftrError, Target
from lwaftr._formats import DIGEST, PROGRAM, load_target, read_output

SOURCES = Path(__file__).resolve().parent
P4INFO = "lwaftr.p4info.txtpb"
_TOFINO_ARCHITECTURES = {"tofino": "tna", "tofino2": "t2na"}
_COMPILERS_INCLUDES = ("core.p4", "v1model.p4", "tna.p4", "t2na.p4", "dpdk/pna.p4")
_TOKEN = re.compile(r'"[^"]*"|\w+|[-+&|<>=!]+|\S')


def defines(target: Target) -> list[str]:
    sizes = asdict(target.sizes) | {"blocklist_rows": target.blocklist_rows, "limit_rows": target.limit_rows}
    return (
        [f"-D{name.upper()}={size}" for name, size in sizes.items()]
        + [f"-DEXTRA_{extra.name}" for extra in sorted(target.extras)]
        + ["-DHAS_EXTRAS"] * bool(target.extras)
    )


def digest(target: Target) -> str:
    """Of the tokens that the compiler sees, so no comment or stage that the target lacks changes it."""
    chip = [f"-D__TARGET_TOFINO__={1 if target.tofino.chip == 'tofino' else 2}"] if target.tofino else []
    with tempfile.TemporaryDirectory() as stand_ins:
        Path(stand_ins, "dpdk").mkdir()
        for name in _COMPILERS_INCLUDES:
            Path(stand_ins, name).write_text(f'"{name}"')
        command = ["cpp", "-P", "-undef", "-nostdinc", "-x", "assembler-with-cpp", "-I", stand_ins, *chip]
        command += [*defines(target), f"{target.architecture}/main.p4"]
        program = subprocess.check_output(command, cwd=SOURCES, text=True)
    state = hashlib.sha256(" ".join(_TOKEN.findall(program)).encode())
    if target.architecture == "pna":
        state.update((SOURCES / "dpdk_spec.py").read_bytes())
    return state.hexdigest() + "\n"


def run_compiler(compiler: str, target: Target, *options: str | Path) -> None:
    if not shutil.which(compiler):
        raise LwaftrError(f"{compiler} is not on PATH. It is part of p4c: see docs/targets/README.md")
    command = [compiler, *defines(target), *options, f"{target.architecture}/main.p4"]
    if subprocess.run(command, cwd=SOURCES, check=False).returncode:
        raise LwaftrError(f"{compiler} failed on the {target.name} build")


def _without_sources(node: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in node.items() if key != "source_info"}


def _compile_v1model(target: Target, scratch: Path) -> dict[str, str]:
    program, p4info = scratch / "lwaftr.json", scratch / P4INFO
    run_compiler("p4c-bm2-ss", target, "--Werror", "-o", program, "--p4runtime-files", p4info)
    tree = json.loads(program.read_text(), object_hook=_without_sources)
    tree["program"] = "lwaftr"
    tree["__meta__"].pop("compiler", None)
    return {program.name: json.dumps(tree, indent=1) + "\n", p4info.name: p4info.read_text()}


def _compile_pna(target: Target, scratch: Path) -> dict[str, str]:
    spec, p4info = scratch / "lwaftr.spec", scratch / P4INFO
    # The warnings are about keys that it copies to metadata, which is every key of two headers,
    # and about constants whose `@noWarn` it overlooks.
    options = "--arch", "pna", "--Wdisable=mismatch", "--Wdisable=unused"
    run_compiler("p4c-dpdk", target, *options, "-o", spec, "--p4runtime-files", p4info)
    return {spec.name: mend(spec.read_text()), p4info.name: p4info.read_text()}


def _check_parser(assembly: Path) -> None:
    """p4c 1.2.5.16 reports success although it has left every `select` out of the parser."""
    parser = assembly.read_text().partition("\nparser ingress")[2].partition("\ndeparser ingress")[0]
    if " match: [" not in parser:
        raise LwaftrError(
            f"this p4c made a parser that never branches ({assembly}): see docs/targets/tofino.md"
        )


def _compile_tna(target: Target, scratch: Path) -> dict[str, str]:
    """The driver can report success without a binary, so none from an earlier run may be left."""
    assert target.tofino
    folder, chip, p4info = target.device_config, target.tofino.chip, scratch / P4INFO
    folder.mkdir(parents=True, exist_ok=True)
    for stale in (folder / DIGEST, *folder.glob(f"*/{chip}.bin")):
        stale.unlink(missing_ok=True)
    # The chip clears the metadata, `controller_header` is used although unknown, and a control is for others.
    quiet = "--Wdisable=uninitialized-use,uninitialized-out-param,unknown,unused"
    chosen = "--target", chip, "--arch", _TOFINO_ARCHITECTURES[chip]
    options = quiet, *chosen, "-g", "--program-name", PROGRAM, "-o", folder
    run_compiler("p4c", target, *options, "--p4runtime-files", p4info, "--p4runtime-force-std-externs")
    output = read_output(folder, chip)
    _check_parser(folder / output.pipeline / f"{PROGRAM}.bfa")
    print(f"{target.name}: {target.sizes.softwires:,} softwires")
    print(format_use(read_use(folder / output.pipeline / "logs")), flush=True)
    (folder / DIGEST).write_text(digest(target))
    # These describe hashes and parsers in Intel's own messages, which the controller neither uses nor knows.
    return {p4info.name: re.sub(r"(?ms)^externs \{$.*?^\}\n", "", p4info.read_text())}


_COMPILERS: dict[str, Callable[[Target, Path], dict[str, str]]] = {
    "v1model": _compile_v1model,
    "pna": _compile_pna,
    "tna": _compile_tna,
}


def compile_target(target: Target) -> dict[str, str]:
    """The text of each file to commit, by name."""
    sources = digest(target)
    with tempfile.TemporaryDirectory() as scratch:
        files = _COMPILERS[target.architecture](target, Path(scratch))
    if digest(target) != sources:
        raise LwaftrError(f"the sources changed while the {target.name} build was being compiled")
    return files | {DIGEST: sources}


def main() -> None:
    parser = argparse.ArgumentParser(description="Compile the P4 for targets under target-configs/.")
    parser.add_argument("--check", action="store_true", help="compare with the committed files instead")
    parser.add_argument("targets", nargs="+")
    arguments = parser.parse_args()
    try:
        for target in map(load_target, arguments.targets):
            for name, text in compile_target(target).items():
                path = target.folder / name
                if not arguments.check:
                    path.write_text(text)
                elif not path.exists() or path.read_text() != text:
                    raise LwaftrError(f"{path} is not what this compiler makes of the sources: run `make p4`")
    except (LwaftrError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
