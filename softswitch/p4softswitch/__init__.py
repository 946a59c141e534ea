"""A P4Runtime switch that runs compiled v1model programs on DPDK. Every module is private."""
