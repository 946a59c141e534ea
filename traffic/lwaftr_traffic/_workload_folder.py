"""A workload as files: two captures, a configuration for each filter set, and a list of those."""

import json
from collections.abc import Mapping
from pathlib import Path

from lwaftr._domain import BindingTable, InputError, Settings
from lwaftr._formats import write_configuration
from lwaftr._packets import write_frames
from lwaftr_traffic._files import make_folder, write_text
from lwaftr_traffic._workload import Workload

_LIST = "workload.json"


def captures(folder: Path) -> tuple[Path, Path]:
    return folder / "v4.pcap", folder / "v6.pcap"


def is_workload(folder: Path) -> bool:
    return (folder / _LIST).is_file()


def write_workload(
    folder: Path, workload: Workload, bindings: BindingTable, variants: Mapping[str, Settings]
) -> list[Path]:
    """Returns the configurations. An earlier workload is replaced, but no other file is."""
    settings = {folder / f"{name}.toml": each for name, each in variants.items()}
    if not is_workload(folder):
        for path in (*captures(folder), *settings, *(path.with_suffix(".csv") for path in settings)):
            if path.exists():
                raise InputError("the file exists and is not part of a workload: choose another folder", path)
    make_folder(folder)
    write_text(folder / _LIST, json.dumps({"configurations": [path.name for path in settings]}) + "\n")
    for path, frames in zip(captures(folder), (workload.v4, workload.v6), strict=True):
        write_frames(path, frames)
    for path, filtered in settings.items():
        write_configuration(path, filtered, bindings, "toml")
    return list(settings)


def configurations(folder: Path) -> list[Path]:
    try:
        paths = [folder / name for name in json.loads((folder / _LIST).read_bytes())["configurations"]]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        paths = []
    if not paths:
        raise InputError("the folder was not written by `lwaftr workload`", folder)
    return paths
