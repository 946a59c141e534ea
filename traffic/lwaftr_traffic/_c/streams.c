/* The list of streams, and the store of their frames. */
#include "generator.h"

#include <stdio.h>

#define FRAME_STORE_BYTES (UINT64_C(1) << 32) /* what a memif descriptor can address; unused pages cost nothing */

struct stream streams[MAX_STREAMS];
unsigned stream_count;
struct region frame_store;

void streams_init(void)
{
    frame_store = region_create(FRAME_STORE_BYTES, false);
}

/* A plan is a count of frames, then each frame's record and bytes. */
void stream_add(unsigned port, const char *path)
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
