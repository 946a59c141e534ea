#include "eal.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

#include <rte_eal.h>
#include <rte_errno.h>
#include <rte_log.h>

#include "port.h"

/* DPDK makes a runtime folder that it will not use, and carries on if it cannot. */
#define NO_FOLDER "/dev/null"

static pthread_mutex_t complaint_lock = PTHREAD_MUTEX_INITIALIZER;
static char complaint[256];

static ssize_t write_log(void *copy, const char *text, size_t size)
{
    if (copy) {
        fwrite(text, 1, size, copy);
        fflush(copy);
    }
    const char *end = memchr(text, '\n', size);
    int length = end ? end - text : (int)size;
    pthread_mutex_lock(&complaint_lock);
    bool expected = memmem(text, size, NO_FOLDER, strlen(NO_FOLDER));
    if (!complaint[0] && length && !expected && rte_log_cur_msg_loglevel() <= (int)RTE_LOG_ERR)
        snprintf(complaint, sizeof complaint, " (DPDK: %.*s)", RTE_MIN(length, 200), text);
    pthread_mutex_unlock(&complaint_lock);
    return size;
}

const char *eal_complaint(void)
{
    static __thread char taken[sizeof complaint];
    pthread_mutex_lock(&complaint_lock);
    memcpy(taken, complaint, sizeof taken);
    complaint[0] = 0;
    pthread_mutex_unlock(&complaint_lock);
    return taken;
}

static void open_log(void)
{
    const char *wanted = getenv("LWAFTR_DPDK_LOG");
    FILE *copy = !wanted ? NULL : wanted[0] == '/' ? fopen(wanted, "a") : stderr;
    if (wanted && !copy)
        fatal("cannot write DPDK's log to %s: %s", wanted, strerror(errno));
    rte_openlog_stream(fopencookie(copy, "w", (cookie_io_functions_t){.write = write_log}));
}

void eal_start(char **pci_addresses, unsigned n_pci)
{
    char lcores[32], *arguments[16 + 2 * MAX_PORTS] = {"p4softswitch", "--no-telemetry", "--lcores", lcores};
    int n = 4;
    snprintf(lcores, sizeof lcores, "0@%d", sched_getcpu());
    if (n_pci) {
        arguments[n++] = "--in-memory";
    } else {
        arguments[n++] = "--no-shconf";
        arguments[n++] = "--no-huge";
        arguments[n++] = "--no-pci";
        arguments[n++] = "-m64";
    }
    for (unsigned i = 0; i < n_pci; i++) {
        arguments[n++] = "-a";
        arguments[n++] = pci_addresses[i];
    }
    if (getenv("LWAFTR_DPDK_LOG"))
        arguments[n++] = "--log-level=pmd.*:info";
    setenv("RUNTIME_DIRECTORY", NO_FOLDER, 1);
    open_log();

    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    if (rte_eal_init(n, arguments) < 0)
        fatal("cannot start DPDK: %s%s%s", rte_strerror(rte_errno),
              n_pci ? "; PCI ports need root and huge pages, as from `dpdk-hugepages.py -p 2M --setup 512M`" : "",
              eal_complaint());
    sched_setaffinity(0, sizeof allowed, &allowed); /* DPDK has pinned this thread. */
}
