/* A job on a thread of its own, which the window looks in on and never waits for. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

/* All zeros is an errand that has not been started. */
typedef struct {
    GThread *thread;
    void (*run)(void *context);
    void *context;
    atomic_bool done;
    atomic_bool abandoned; /* nobody wants the result, so the job should return soon */
} Errand;

void errand_start(Errand *errand, const char *name, void (*run)(void *context), void *context);
/* True once, when the job has returned. */
bool errand_collect(Errand *errand);
/* Abandons any job, and waits for it. */
void errand_stop(Errand *errand);

static inline bool errand_is_out(const Errand *errand)
{
    return errand->thread;
}
