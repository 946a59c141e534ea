/* generator EAL-OPTIONS -- BUFFER-SIZE {port KIND NAME LABEL | stream PORT PLAN}...
 *
 * Prints the ports' line rates once the links are up. Each line "SECONDS PPS..." on standard input
 * then runs one step and is answered by one line. The end of the input ends the program. */
#include "generator.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <rte_ethdev.h>

struct stream streams[MAX_STREAMS];
unsigned stream_count;

void fail(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	fputs("error: ", stderr);
	vfprintf(stderr, format, arguments);
	fputc('\n', stderr);
	_exit(1);
}

void *allocate(size_t count, size_t size)
{
	void *memory = calloc(count, size);
	if (!memory)
		fail("out of memory");
	return memory;
}

static void add_port(const char *kind, const char *name, const char *label)
{
	struct port *port = &ports[port_count++];
	port->kind = !strcmp(kind, "memif") ? PORT_MEMIF : !strcmp(kind, "kernel") ? PORT_KERNEL : PORT_NIC;
	port->label = label;
	if (rte_eth_dev_get_port_by_name(name, &port->id))
		fail("%s: DPDK cannot open it%s", label,
		     port->kind == PORT_NIC      ? "; bind the NIC to vfio-pci"
		     : port->kind == PORT_KERNEL ? "; a Linux interface needs CAP_NET_RAW"
						 : "");
}

/* A plan is a count of frames, then each frame's record and bytes. */
static void add_stream(unsigned port, const char *path)
{
	struct stream *stream = &streams[stream_count];
	FILE *file = fopen(path, "rb");
	if (!file || fseek(file, 0, SEEK_END))
		fail("cannot read %s", path);
	uint8_t *bytes = allocate(ftell(file), 1);
	rewind(file);
	if (fread(&stream->frame_count, sizeof stream->frame_count, 1, file) != 1)
		fail("%s is empty", path);
	stream->port = port;
	stream->frames = allocate(stream->frame_count, sizeof *stream->frames);
	for (uint32_t i = 0; i < stream->frame_count; i++) {
		struct frame *frame = &stream->frames[i];
		if (fread(&frame->record, sizeof frame->record, 1, file) != 1 ||
		    fread(bytes, frame->record.length, 1, file) != 1)
			fail("%s is truncated", path);
		frame->bytes = bytes;
		frame->stream = stream_count;
		bytes += frame->record.length;
	}
	fclose(file);
	stream_count++;
}

int main(int argc, char **argv)
{
	int used = rte_eal_init(argc, argv);
	if (used < 0)
		fail("DPDK does not start: %s. A NIC needs huge pages and vfio-pci", rte_strerror(rte_errno));
	if (used + 1 >= argc)
		fail("no buffer size");
	for (int i = used + 2; i < argc;) {
		if (!strcmp(argv[i], "port") && i + 3 < argc && port_count < MAX_STREAMS) {
			add_port(argv[i + 1], argv[i + 2], argv[i + 3]);
			i += 4;
		} else if (!strcmp(argv[i], "stream") && i + 2 < argc && stream_count < MAX_STREAMS) {
			add_stream(atoi(argv[i + 1]), argv[i + 2]);
			i += 3;
		} else {
			fail("unexpected argument %s", argv[i]);
		}
	}
	answers_index();
	ports_start(atoi(argv[used + 1]));
	prctl(PR_SET_TIMERSLACK, 1);

	printf("{\"line_rates\":[");
	for (unsigned p = 0; p < port_count; p++)
		printf("%s%" PRIu64, p ? "," : "", port_line_rate(&ports[p]));
	printf("]}\n");
	for (double seconds, pps[MAX_STREAMS]; !fflush(stdout) && scanf("%lf", &seconds) == 1;) {
		for (unsigned s = 0; s < stream_count; s++)
			if (scanf("%lf", &pps[s]) != 1 || !(pps[s] > 0))
				fail("a step needs a rate for each stream");
		step_run(seconds, pps);
	}
	ports_stop();
	return 0;
}
