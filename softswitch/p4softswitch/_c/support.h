/* What the runtime's parts share: outcomes, memory, and the rule for freeing what workers read. */
#pragma once

#include <pthread.h>

#include "pipeline.h"

/* gRPC's status codes. */
enum code {
    OK = 0,
    UNKNOWN = 2,
    INVALID_ARGUMENT = 3,
    NOT_FOUND = 5,
    ALREADY_EXISTS = 6,
    PERMISSION_DENIED = 7,
    RESOURCE_EXHAUSTED = 8,
    OUT_OF_RANGE = 11,
    UNIMPLEMENTED = 12,
    INTERNAL = 13,
};

struct status {
    enum code code;
    const char *message;
};

#define SUCCESS ((struct status){OK, ""})
#define FAILURE(code, message) ((struct status){code, message})
#define TRY(call)                        \
    do {                                 \
        struct status status_ = (call);  \
        if (status_.code != OK)          \
            return status_;              \
    } while (0)

/* Ends the process with a line for the operator, which it first gives to the function that `on_fatal` was given. */
_Noreturn void fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));
void on_fatal(void (*report)(const char *message));

/* Zeroed memory on a cache line, and on huge pages when it is large. Release it with free(). */
void *allocate(size_t bytes);

/* Zeroed memory that takes no room until it is written. Release it with unmap(). */
void *map_zeros(size_t bytes);
void unmap(void *memory, size_t bytes);

pthread_t start_thread(const char *name, void *(*run)(void *), void *argument);

/* Returns once every burst that was under way has ended, so nothing unlinked before is still in use. */
void workers_synchronize(void);
