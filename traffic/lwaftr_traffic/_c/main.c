/* generator EAL-OPTIONS -- LONGEST-FRAME {port KIND NAME ID LABEL | stream PORT PLAN}...
 *
 * Prints the ports' line rates once the links are up. Each line "SECONDS PPS..." on standard input
 * then runs one step and is answered by one line. The end of the input ends the program. */
#include "generator.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <rte_eal.h>
#include <rte_errno.h>

#define LINK_WAIT_MS 10000
#define FRAME_STORE_BYTES (UINT64_C(1) << 32) /* what a memif descriptor can address; unused pages cost nothing */

struct stream streams[MAX_STREAMS];
struct port ports[MAX_STREAMS];
unsigned stream_count, port_count;
struct region frame_store;

static _Noreturn void leave(int status)
{
    for (unsigned p = 0; p < port_count; p++)
        if (ports[p].stop)
            ports[p].stop(&ports[p]);
    _exit(status);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    leave(1);
}

void finish(void)
{
    leave(0);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        fail("out of memory");
    return memory;
}

struct region region_create(size_t size, bool populate)
{
    int fd = memfd_create("lwaftr-generator", 0), flags = MAP_SHARED | (populate ? MAP_POPULATE : 0);
    void *bytes = ftruncate(fd, size) ? MAP_FAILED : mmap(NULL, size, PROT_READ | PROT_WRITE, flags, fd, 0);
    if (bytes == MAP_FAILED)
        fail("cannot allocate shared memory: %s", strerror(errno));
    return (struct region){bytes, size, fd};
}

static void add_port(const char *kind, const char *name, uint32_t id, const char *label, unsigned longest)
{
    struct port *port = &ports[port_count++];
    port->kind = !strcmp(kind, "memif") ? PORT_MEMIF : !strcmp(kind, "kernel") ? PORT_KERNEL : PORT_NIC;
    port->label = label;
    if (port->kind == PORT_MEMIF)
        memif_open(port, name, id, longest);
    else
        ethdev_open(port, name, longest);
}

/* A plan is a count of frames, then each frame's record and bytes. */
static void add_stream(unsigned port, const char *path)
{
    static size_t stored;
    struct stream *stream = &streams[stream_count];
    FILE *file = fopen(path, "rb");
    if (!file || fread(&stream->frame_count, sizeof stream->frame_count, 1, file) != 1)
        fail("cannot read %s", path);
    stream->port = port;
    stream->frames = allocate(stream->frame_count, sizeof *stream->frames);
    for (uint32_t i = 0; i < stream->frame_count; i++) {
        struct frame *frame = &stream->frames[i];
        if (stored + MAX_FRAME > frame_store.size)
            fail("the traffic is over the limit of %zu GiB", frame_store.size >> 30);
        if (fread(&frame->record, sizeof frame->record, 1, file) != 1 || frame->record.length > MAX_FRAME ||
            fread(frame_store.bytes + stored, frame->record.length, 1, file) != 1)
            fail("%s is not a plan", path);
        frame->bytes = frame_store.bytes + stored;
        frame->stream = stream_count;
        stored += (frame->record.length + 63) & ~63u;
    }
    fclose(file);
    stream_count++;
}

static void await_links(void)
{
    for (unsigned p = 0, waited = 0; p < port_count; p++)
        while (!ports[p].has_link(&ports[p])) {
            if ((waited += 10) > LINK_WAIT_MS)
                fail("%s: no link after %d s", ports[p].label, LINK_WAIT_MS / 1000);
            usleep(10000);
        }
}

int main(int argc, char **argv)
{
    int used = rte_eal_init(argc, argv);
    if (used < 0)
        fail("DPDK does not start: %s. A NIC needs huge pages and vfio-pci", rte_strerror(rte_errno));
    signal(SIGPIPE, SIG_IGN);
    prctl(PR_SET_TIMERSLACK, 1);
    frame_store = region_create(FRAME_STORE_BYTES, false);
    for (int i = used + 2; i < argc;) {
        if (!strcmp(argv[i], "port") && i + 4 < argc && port_count < MAX_STREAMS) {
            add_port(argv[i + 1], argv[i + 2], atoi(argv[i + 3]), argv[i + 4], atoi(argv[used + 1]));
            i += 5;
        } else if (!strcmp(argv[i], "stream") && i + 2 < argc && stream_count < MAX_STREAMS) {
            add_stream(atoi(argv[i + 1]), argv[i + 2]);
            i += 3;
        } else {
            fail("unexpected argument %s", argv[i]);
        }
    }
    answers_index();
    await_links();

    printf("{\"line_rates\":[");
    for (unsigned p = 0; p < port_count; p++)
        printf("%s%" PRIu64, p ? "," : "", ports[p].line_rate);
    printf("]}\n");
    for (double seconds, pps[MAX_STREAMS]; !fflush(stdout) && scanf("%lf", &seconds) == 1;) {
        for (unsigned s = 0; s < stream_count; s++)
            if (scanf("%lf", &pps[s]) != 1 || !(pps[s] > 0))
                fail("a step needs a rate for each stream");
        step_run(seconds, pps);
    }
    finish();
}
