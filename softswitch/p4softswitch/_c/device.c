#include "device.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "registers.h"
#include "sessions.h"

struct device *running_device;
static struct device *saved_device;

static struct device *device_new(void *library, int copy, unsigned n_workers)
{
    const struct pipeline *pipeline = dlsym(library, "pipeline");
    struct device *device = allocate(sizeof *device);
    *device = (struct device){library, copy, pipeline, allocate(pipeline->n_tables * sizeof(struct table)), {0}};
    counters_init(&device->counters, n_workers, pipeline->counter_cells);
    for (u32 t = 0; t < pipeline->n_tables; t++)
        table_init(&device->tables[t], &pipeline->tables[t], &device->counters);
    for (u32 m = 0; m < pipeline->n_meters; m++)
        for (u32 i = 0; i < pipeline->meters[m].size; i++)
            pipeline->meter_cells[pipeline->meters[m].first + i].configured = false;
    registers_init(pipeline);
    pipeline->shared->started_ns = monotonic_ns();
    pipeline->shared->locking = pipeline->shared->several_workers = n_workers > 1;
    return device;
}

/* Puts `next` in `place`, and frees what was there. */
static void replace(struct device **place, struct device *next)
{
    struct device *old = *place;
    RELEASE(*place, next);
    if (!old)
        return;
    workers_synchronize();
    for (u32 t = 0; t < old->pipeline->n_tables; t++)
        table_free(&old->tables[t]);
    counters_free(&old->counters);
    registers_free(old->pipeline);
    sessions_free(old->pipeline->shared);
    dlclose(old->library);
    if (old->copy >= 0)
        close(old->copy);
    free(old->tables);
    free(old);
}

void device_unload(void)
{
    replace(&saved_device, NULL);
    replace(&running_device, NULL);
}

struct status device_load(const char *path, unsigned n_workers)
{
    void *library = dlopen(path, RTLD_NOW);
    if (!library)
        return FAILURE(INTERNAL, dlerror());
    /* The old program goes first because it may be the same library, whose variables the two would share. */
    device_unload();
    replace(&running_device, device_new(library, -1, n_workers));
    return SUCCESS;
}

/* A saved program is a copy, so that it shares no variable with the running one. */
struct status device_save(const char *path, unsigned n_workers)
{
    int original = open(path, O_RDONLY | O_CLOEXEC), copy = memfd_create("program", MFD_CLOEXEC);
    ssize_t sent;
    while ((sent = sendfile(copy, original, NULL, 1 << 30)) > 0)
        ;
    close(original);
    char name[32];
    snprintf(name, sizeof name, "/proc/self/fd/%d", copy);
    void *library = sent ? NULL : dlopen(name, RTLD_NOW);
    if (!library) {
        close(copy);
        return FAILURE(INTERNAL, sent ? "the program cannot be copied" : dlerror());
    }
    replace(&saved_device, device_new(library, copy, n_workers));
    return SUCCESS;
}

void device_commit(void)
{
    replace(&running_device, saved_device);
    saved_device = NULL;
}

struct device *addressed_device(void)
{
    return saved_device ?: running_device;
}
