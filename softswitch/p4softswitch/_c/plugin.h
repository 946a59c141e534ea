/* The contract between a plug-in port and its host.
 *
 * A plug-in is a shared object that exports one `struct plugin` named `plugin`. It is given each frame that is
 * sent to its port, and the frames that it makes arrive on that port. No two calls overlap. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { PLUGIN_VERSION = 1, PLUGIN_TICK_MS = 100 };

struct plugin_host {
    uint64_t now_ns; /* Never goes back. */
    /* Room for one frame, which the plug-in must fill before it returns. NULL if there is none. */
    uint8_t *(*reserve)(struct plugin_host *, size_t size);
};

struct plugin {
    uint32_t version;
    void *(*open)(void); /* NULL if it fails. */
    void (*frame)(void *state, struct plugin_host *, const uint8_t *frame, size_t size);
    void (*tick)(void *state, struct plugin_host *);
    void (*close)(void *state);
};
