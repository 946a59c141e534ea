/* Memory, and the two ways to end. */
#include "generator.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void (*last_call)(void);

void on_exit_call(void (*call)(void))
{
    last_call = call;
}

static _Noreturn void leave(int status)
{
    if (last_call)
        last_call();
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
