#include "play/errand.h"

static void *work(void *pointer)
{
    Errand *errand = pointer;
    errand->run(errand->context);
    errand->done = true;
    return NULL;
}

void errand_start(Errand *errand, const char *name, void (*run)(void *context), void *context)
{
    *errand = (Errand){.run = run, .context = context};
    errand->thread = g_thread_new(name, work, errand);
}

bool errand_collect(Errand *errand)
{
    if (!errand->thread || !errand->done)
        return false;
    g_thread_join(g_steal_pointer(&errand->thread));
    return true;
}

void errand_stop(Errand *errand)
{
    errand->abandoned = true;
    if (errand->thread)
        g_thread_join(g_steal_pointer(&errand->thread));
}
