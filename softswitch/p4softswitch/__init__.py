"""A P4Runtime switch that runs compiled v1model programs on DPDK. Every module is private."""

from p4softswitch._pci import pci_obstacle

__all__ = ["pci_obstacle"]
