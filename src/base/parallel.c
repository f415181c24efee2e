#include "base/parallel.h"

#include <glib.h>

typedef struct {
    ParallelJob run;
    void *context;
    unsigned count;
    int next_thread, next_job;
} Crew;

static void *work(void *data)
{
    Crew *crew = data;
    unsigned thread = (unsigned)g_atomic_int_add(&crew->next_thread, 1);
    for (unsigned job; (job = (unsigned)g_atomic_int_add(&crew->next_job, 1)) < crew->count;)
        crew->run(crew->context, thread, job);
    return NULL;
}

void parallel_for(unsigned threads, unsigned count, ParallelJob run, void *context)
{
    Crew crew = {run, context, count, 0, 0};
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (unsigned i = 1; i < MIN(threads, count); i++)
        g_ptr_array_add(others, g_thread_new("worker", work, &crew));
    work(&crew);
    for (unsigned i = 0; i < others->len; i++)
        g_thread_join(others->pdata[i]);
}
