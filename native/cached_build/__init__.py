"""Compiles C on the machine that runs it, once.

A build is named by a digest of its sources, its flags, the compiler, DPDK's version and the processor,
so a cache entry is never stale. A lock keeps concurrent processes from building the same thing twice, and
the result appears by an atomic rename.

A warning fails a build only with LWAFTR_WERROR=1, so that a new compiler cannot stop a user's next start.
"""

import fcntl
import functools
import hashlib
import logging
import os
import platform
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

_log = logging.getLogger(__name__)
_PACKAGES = "gcc libc6-dev pkg-config libdpdk-dev libpcap-dev libxdp-dev"
_INSTALL = f"on Debian or Ubuntu, run: sudo apt-get install {_PACKAGES}"
_FLAGS = ("-std=gnu11", "-D_GNU_SOURCE", "-g", "-Wall", "-Wextra", "-pthread")
_SANITIZE = ("-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer")
# Without these, the sanitizers take over ten minutes to compile the huge functions of a generated source.
_LIGHTER = (
    "-fno-sanitize=null,alignment,pointer-overflow,object-size",
    "-fno-sanitize-address-use-after-scope",
    "-fira-region=one",
)


class BuildError(Exception):
    """A build that cannot be made. The message says what to do about it."""


@dataclass(frozen=True)
class Generated:
    """A source that takes time to make, and is made only if its build is not in the cache."""

    digest: str  # Of everything that decides the text.
    text: Callable[[], str] = field(repr=False)


Sources = Mapping[str, str | Generated]


def read_sources(folder: Path) -> dict[str, str]:
    """The C files and headers of a folder, as `build` takes them."""
    return {path.name: path.read_text() for path in sorted(folder.glob("*.[ch]"))}


def build(
    name: str,
    sources: Sources,
    *,
    shared: bool = False,
    flags: Sequence[str] = (),
    tuning: Sequence[str] = (),
    sanitize: bool = True,
) -> Path:
    """Returns the executable, or shared object, made of `sources` (file name to text) against DPDK.

    `tuning` holds flags that only make it faster. Those that the compiler does not take are left out.
    Without `sanitize`, LWAFTR_SANITIZE does not apply.
    """
    compiler = _compiler()
    march = os.environ.get("LWAFTR_MARCH") or "native"
    strict = ["-Werror"] if os.environ.get("LWAFTR_WERROR") == "1" else []
    options = [*_FLAGS, f"-march={march}"]
    sanitize = sanitize and os.environ.get("LWAFTR_SANITIZE") == "1"
    options += _SANITIZE if sanitize else ["-O3"]
    if sanitize and any(isinstance(source, Generated) for source in sources.values()):
        tuning = [*tuning, *_LIGHTER]
    if shared:
        options += ["-shared", "-fPIC"]
    identity = (
        sorted(sources.items()),
        [*options, *flags, *tuning],
        (compiler, os.stat(compiler).st_mtime_ns),
        _pkg_config("--modversion"),
        _processor() if march == "native" else None,
    )
    digest = hashlib.sha256(repr(identity).encode()).hexdigest()[:24]
    target = _cache_folder() / f"{name}-{digest}{'.so' if shared else ''}"
    try:
        if not target.exists():
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock_path = target.with_suffix(".lock")
            with open(lock_path, "w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                try:
                    if not target.exists():
                        _log.info("compiling the %s, which is then cached in %s", name, target.parent)
                        options += [*strict, *(flag for flag in tuning if _takes(compiler, flag))]
                        _compile(target, sources, [compiler, *_pkg_config("--cflags"), *options], flags)
                finally:
                    lock_path.unlink(missing_ok=True)
    except OSError as error:
        raise BuildError(
            f"cannot build in {target.parent}: {error.strerror}; set LWAFTR_CACHE to a writable folder"
        ) from None
    if strict and (warnings := target.with_suffix(".warnings")).exists():
        raise BuildError(f"the C compiler warned of {target.name}:\n{warnings.read_text()}")
    return target


def _takes(compiler: str, flag: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        command = [compiler, "-Werror", flag, "-shared", "-xc", "-"]
        return not subprocess.run(command, cwd=folder, input=b"int x;", capture_output=True).returncode


def _compile(target: Path, sources: Sources, command: list[str], flags: Sequence[str]) -> None:
    # DPDK's headers are not held to our warnings.
    command = [f"-isystem{word[2:]}" if word.startswith("-I") else word for word in command]
    with tempfile.TemporaryDirectory(dir=target.parent, prefix="building-") as folder:
        for file, text in sources.items():
            Path(folder, file).write_text(text.text() if isinstance(text, Generated) else text)
        units = [file for file in sources if file.endswith(".c")]
        result = subprocess.run(
            [*command, *units, "-o", "output", *_pkg_config("--libs"), *flags],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        if result.returncode:
            raise BuildError(f"the C compiler failed on {target.name}:\n{result.stderr[:4000]}")
        if result.stderr and "-Werror" not in command:
            target.with_suffix(".warnings").write_text(result.stderr[:4000])
        Path(folder, "output").replace(target)


def _cache_folder() -> Path:
    if folder := os.environ.get("LWAFTR_CACHE"):
        return Path(folder).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "p4-lwaftr").absolute()


def _compiler() -> str:
    name = os.environ.get("CC") or "cc"
    path = shutil.which(name)
    if path is None:
        raise BuildError(f"the C compiler `{name}` is not installed; {_INSTALL}")
    return path


@functools.cache
def _pkg_config(option: str) -> list[str]:
    if shutil.which("pkg-config") is None:
        raise BuildError(f"pkg-config is not installed; {_INSTALL}")
    result = subprocess.run(["pkg-config", option, "libdpdk"], capture_output=True, text=True)
    if result.returncode:
        raise BuildError(f"DPDK's development files are not installed; {_INSTALL}")
    return shlex.split(result.stdout)


def _processor() -> str:
    """What -march=native depends on, for a cache that several machines share."""
    with open("/proc/cpuinfo") as lines:
        return next((line for line in lines if line.startswith(("flags", "Features"))), platform.machine())
