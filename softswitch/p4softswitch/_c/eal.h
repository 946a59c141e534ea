/* Starts DPDK with as little as the ports need. Only NICs need huge pages or privileges. */
#pragma once

/* Also creates `packet_pool`. */
void eal_start(char **pci_addresses, unsigned n_pci, unsigned n_workers);
