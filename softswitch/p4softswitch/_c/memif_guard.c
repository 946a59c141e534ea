/* A client can shrink the file behind a region, and the next access to it then raises SIGBUS. Not every client
 * can seal its files against that. So zeroes are put in the region's place, the access goes on, and the client
 * is sent away. */
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include "memif.h"
#include "port.h"

static struct memif *guarded[MAX_PORTS];
static struct sigaction former;

static bool replace_region(struct memif *memif, const u8 *address)
{
    for (unsigned i = 0; i < MEMIF_MAX_REGIONS; i++) {
        u64 size = ACQUIRE(memif->offer.regions[i].size);
        u8 *bytes = memif->offer.regions[i].bytes;
        if ((uintptr_t)address - (uintptr_t)bytes < size)
            return mmap(bytes, size, PROT_READ | PROT_WRITE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                        -1, 0) == bytes;
    }
    return false;
}

static void on_bus_error(int number, siginfo_t *info, void *context)
{
    (void)context;
    for (unsigned i = 0; i < MAX_PORTS; i++) {
        struct memif *memif = ACQUIRE(guarded[i]);
        if (memif && info->si_code > 0 && replace_region(memif, info->si_addr)) {
            RELEASE(memif->shrunk, true);
            RELEASE(memif->link, NULL);
            shutdown(memif->client, SHUT_RDWR);
            return;
        }
    }
    sigaction(number, &former, NULL);
    raise(number);
}

void memif_guard(struct memif *memif)
{
    static unsigned n;
    if (!n)
        sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO}, &former);
    RELEASE(guarded[n++], memif);
}
