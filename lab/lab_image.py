"""The guest's disk: Debian's packages, which are fetched once, and the project as it is now.

The project's C and bytecode are compiled in a chroot of the guest's files. Emulation would take minutes.
"""

import hashlib
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
FOLDER = PROJECT / "build" / "lab"
_ROOT = FOLDER / "root"
_SUITE, _PYTHON = "bookworm", "3.11"
_VENV = "/opt/lwaftr"
_SITE = f"{_VENV}/lib/python{_PYTHON}/site-packages"
_OWN_SITE = f"{_VENV}/project"
_ENVIRONMENT = ("LWAFTR_MARCH=x86-64-v2", "LWAFTR_CACHE=/var/cache/lwaftr")
_PACKAGES = (
    *("linux-image-amd64", "initramfs-tools", "systemd-sysv", "udev", "kmod", "procps"),
    *("iproute2", "iputils-ping", "ethtool", "nftables", "curl"),
    *("python3", "gcc", "libc6-dev", "pkg-config", "libdpdk-dev", "libpcap-dev", "libxdp-dev", "dpdk"),
)
_SMALL_INITRD = (
    'mkdir -p "$1/etc/initramfs-tools/conf.d" && echo MODULES=list > "$1/etc/initramfs-tools/conf.d/lab"'
    ' && printf "%s\\n" virtio_pci virtio_blk ext4 crc32c_generic > "$1/etc/initramfs-tools/modules"'
)


@dataclass(frozen=True)
class Image:
    kernel: Path
    initrd: Path
    disk: Path


def make_image() -> Image:
    _install_debian()
    _install_dependencies()
    _install_project()
    disk = FOLDER / "disk.img"
    disk.unlink(missing_ok=True)
    _run("mke2fs", "-q", "-t", "ext4", "-d", _ROOT, disk, "4G")
    return Image(next(_ROOT.glob("boot/vmlinuz-*")), next(_ROOT.glob("boot/initrd.img-*")), disk)


def _run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, stdin=subprocess.DEVNULL)


def _in_chroot(*command: str) -> None:
    """With no network, and with mounts that end with it."""
    script = 'for d in proc sys dev; do mount --rbind /$d "$0/$d"; done; exec chroot "$0" "$@"'
    clean = ["env", "-i", "PATH=/usr/sbin:/usr/bin", *_ENVIRONMENT]
    _run("unshare", "--mount", "--net", "sh", "-ec", script, _ROOT, *clean, *command)


def _stamp(name: str, *inputs: object) -> Path:
    return FOLDER / f"{name}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]}"


def _inside(path: str) -> Path:
    return _ROOT / path.lstrip("/")


def _write(path: str, text: str) -> None:
    _inside(path).parent.mkdir(parents=True, exist_ok=True)
    _inside(path).write_text(text)


def _pip_install(target: str, *arguments: object) -> None:
    shutil.rmtree(_inside(target), ignore_errors=True)
    options = ["--quiet", "--disable-pip-version-check", "--no-compile", "--python-version", _PYTHON]
    _run(sys.executable, "-m", "pip", "install", *options, "--target", _inside(target), *arguments)
    _in_chroot("python3", "-m", "compileall", "-qq", "-x", "/tests/", target)


def _install_debian() -> None:
    if (done := _stamp("root", _SUITE, _PACKAGES)).exists():
        return
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    options = ["--variant=apt", f"--include={','.join(_PACKAGES)}", f"--setup-hook={_SMALL_INITRD}"]
    _run("unshare", "--mount", "mmdebstrap", *options, _SUITE, _ROOT)
    done.touch()


def _install_dependencies() -> None:
    needed = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
    constraints = PROJECT / "constraints.txt"
    if (done := _stamp("dependencies", needed, constraints.read_text())).exists():
        return
    for stale in FOLDER.glob("dependencies-*"):
        stale.unlink()
    _in_chroot("python3", "-m", "venv", "--without-pip", _VENV)
    _pip_install(_SITE, "--only-binary=:all:", "--constraint", constraints, *needed)
    _write(f"{_SITE}/project.pth", _OWN_SITE)
    done.touch()


def _install_project() -> None:
    _pip_install(_OWN_SITE, "--no-deps", PROJECT)
    _write("/usr/local/bin/lwaftr", f'#!/bin/sh\nexec {_VENV}/bin/python -P -m lwaftr "$@"\n')
    _inside("/usr/local/bin/lwaftr").chmod(0o755)
    _write("/etc/systemd/system.conf.d/lab.conf", f"[Manager]\nDefaultEnvironment={' '.join(_ENVIRONMENT)}\n")
    shutil.rmtree(_inside("/lab"), ignore_errors=True)
    shutil.copytree(PROJECT / "lab" / "guest", _inside("/lab"))
    for unit in (*PROJECT.glob("deploy/*.service"), *PROJECT.glob("lab/guest/*.service")):
        shutil.copy(unit, _inside("/etc/systemd/system"))
    _in_chroot(f"{_VENV}/bin/python", "-m", "lwaftr._switches.prepare")
    _in_chroot(f"{_VENV}/bin/python", "-c", "from lwaftr_traffic._host import executable; executable()")
