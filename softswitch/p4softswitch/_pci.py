"""Whether a PCI device is ready for DPDK, and if not, the command that makes it so."""

from pathlib import Path

_DEVICES = Path("/sys/bus/pci/devices")
_USER_SPACE_DRIVERS = ("vfio-pci", "igb_uio", "uio_pci_generic")
# DPDK drives these makers' NICs through the kernel's own driver: ConnectX and BlueField, and Azure's MANA.
_KERNEL_DRIVERS = {"0x15b3": ("mlx5_core", "mlx4_core"), "0x1414": ("mana",)}
_NETWORK_CLASS = "0x02"


def pci_obstacle(address: str, devices: Path = _DEVICES) -> str | None:
    folder = devices / address
    try:
        vendor, kind = ((folder / name).read_text().strip() for name in ("vendor", "class"))
    except OSError:
        return f"there is no PCI device {address}"
    if not kind.startswith(_NETWORK_CLASS):
        return f"the PCI device {address} is not a NIC"
    driver = (folder / "driver").resolve().name if (folder / "driver").exists() else "no driver"
    suitable = _KERNEL_DRIVERS.get(vendor, _USER_SPACE_DRIVERS)
    if driver in suitable:
        return None
    return (
        f"{address} is bound to {driver}, and DPDK needs it on {suitable[0]}; "
        f"run: modprobe {suitable[0]} && dpdk-devbind.py -b {suitable[0]} {address}"
    )
