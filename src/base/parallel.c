#include "base/parallel.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    Cores *cores;
    ParallelJob run;
    void *context;
    unsigned count;
    atomic_uint next_thread, next_job;
} Loop;

static bool take_core(Cores *cores)
{
    for (int spare = cores ? cores->spare : 0; spare > 0;)
        if (atomic_compare_exchange_weak(&cores->spare, &spare, spare - 1))
            return true;
    return false;
}

static void *help(void *data)
{
    Loop *loop = data;
    for (unsigned thread = loop->next_thread++, job; (job = loop->next_job++) < loop->count;)
        loop->run(loop->context, thread, job);
    loop->cores->spare++;
    return NULL;
}

void parallel_for(Cores *cores, unsigned count, ParallelJob run, void *context)
{
    Loop loop = {cores, run, context, count, 1, 0};
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    for (unsigned job; (job = loop.next_job++) < count;) {
        while (job + 1 + helpers->len < count && take_core(cores))
            g_ptr_array_add(helpers, g_thread_new("worker", help, &loop));
        run(context, 0, job);
    }
    if (!helpers->len)
        return;
    /* The helpers' own loops can have this core while it waits. */
    cores->spare++;
    for (unsigned i = 0; i < helpers->len; i++)
        g_thread_join(helpers->pdata[i]);
    cores->spare--;
}

unsigned parallel_width(const Cores *cores)
{
    int spare = cores ? cores->spare : 0;
    return 1 + (unsigned)MAX(spare, 0);
}
