/* Starts DPDK with as little as the ports need. Only NICs need huge pages or privileges. */
#pragma once

void eal_start(char **pci_addresses, unsigned n_pci);

/* The first error that DPDK has logged since the last call, as " (DPDK: ...)", or nothing. */
const char *eal_complaint(void);
