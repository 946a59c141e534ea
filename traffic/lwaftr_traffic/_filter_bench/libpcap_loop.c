/* Times libpcap's interpreter on a capture held in memory.
 *
 *     libpcap_loop CAPTURE SECONDS ROUNDS < EXPRESSION
 *
 * It prints how many frames the unoptimised program passes, which is the verdict that filters follow,
 * and then the Mpps of each round. The rounds run the optimised program, as libpcap's users would,
 * unless the optimiser refuses it or would take minutes over it. */
#include <pcap/pcap.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_OPTIMISED_INSTRUCTIONS = 5000, FRAMES_PER_CLOCK_READING = 4096 };

struct frame {
    unsigned char *bytes;
    unsigned size;
};

static void fail(const char *message)
{
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static void *allocated(void *memory)
{
    if (!memory)
        fail("out of memory");
    return memory;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

static size_t load(pcap_t *capture, struct frame **frames)
{
    struct pcap_pkthdr *header;
    const unsigned char *bytes;
    size_t count = 0, room = 0;
    for (; pcap_next_ex(capture, &header, &bytes) == 1; count++) {
        if (count == room)
            *frames = allocated(reallocarray(*frames, room = 2 * room + 1024, sizeof **frames));
        (*frames)[count].size = header->caplen;
        (*frames)[count].bytes = memcpy(allocated(malloc(header->caplen)), bytes, header->caplen);
    }
    return count;
}

static unsigned passes(const struct bpf_program *program, const struct frame *frame)
{
    return bpf_filter(program->bf_insns, frame->bytes, frame->size, frame->size) != 0;
}

int main(int argc, char **argv)
{
    static struct frame *frames;
    static struct bpf_program plain, optimised;
    static char *expression, error[PCAP_ERRBUF_SIZE];
    static pcap_t *capture;
    size_t size = 0, count, matches = 0, next = 0;

    if (argc != 4)
        fail("usage: libpcap_loop CAPTURE SECONDS ROUNDS < EXPRESSION");
    if (!(capture = pcap_open_offline(argv[1], error)))
        fail(error);
    if (getline(&expression, &size, stdin) < 0)
        fail("no expression");
    if (!(count = load(capture, &frames)))
        fail("no frames");
    if (pcap_compile(capture, &plain, expression, 0, 0))
        fail(pcap_geterr(capture));
    const struct bpf_program *timed = &plain;
    if (plain.bf_len <= MAX_OPTIMISED_INSTRUCTIONS && !pcap_compile(capture, &optimised, expression, 1, 0))
        timed = &optimised;

    for (size_t i = 0; i < count; i++)
        matches += passes(&plain, &frames[i]);
    printf("%zu\n", matches);

    for (int rounds = atoi(argv[3]); rounds > 0; rounds--) {
        double start = now(), seconds, done = 0;
        do {
            for (int i = 0; i < FRAMES_PER_CLOCK_READING; i++) {
                passes(timed, &frames[next]);
                if (++next == count)
                    next = 0;
            }
            done += FRAMES_PER_CLOCK_READING;
        } while ((seconds = now() - start) < atof(argv[2]));
        printf("%f\n", done / seconds / 1e6);
    }
    return 0;
}
