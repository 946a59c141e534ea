#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

static void (*report_fatal)(const char *message);

void on_fatal(void (*report)(const char *message))
{
    report_fatal = report;
}

void fatal(const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (report_fatal)
        report_fatal(message);
    _exit(1);
}

void *allocate(size_t bytes)
{
    size_t alignment = bytes >= HUGE_PAGE / 4 ? HUGE_PAGE : 64;
    size_t rounded = (bytes + alignment) / alignment * alignment;
    void *memory = aligned_alloc(alignment, rounded);
    if (!memory)
        fatal("out of memory");
    if (alignment == HUGE_PAGE)
        madvise(memory, rounded, MADV_HUGEPAGE);
    return memset(memory, 0, bytes);
}

void *map_zeros(size_t bytes)
{
    if (!bytes)
        return NULL;
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        fatal("out of memory");
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void unmap(void *memory, size_t bytes)
{
    if (bytes)
        munmap(memory, bytes);
}

pthread_t start_thread(const char *name, void *(*run)(void *), void *argument)
{
    pthread_t thread;
    int error = pthread_create(&thread, NULL, run, argument);
    if (error)
        fatal("cannot start a thread: %s", strerror(error));
    pthread_setname_np(thread, name);
    return thread;
}

u64 monotonic_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000ull + now.tv_nsec;
}
