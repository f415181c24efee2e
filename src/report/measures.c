#include "report/measures.h"

static const char MAIN_PROGRAM[] = "(main program)";

Measures *measures_new(Report *strings)
{
    Measures *measures = g_new(Measures, 1);
    *measures = (Measures){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                           g_hash_table_new(NULL, NULL), g_hash_table_new(g_str_hash, g_str_equal), .strings = strings};
    return measures;
}

void measures_free(Measures *measures)
{
    g_hash_table_unref(measures->by_site);
    g_hash_table_unref(measures->by_name);
    g_ptr_array_unref(measures->sites);
    g_ptr_array_unref(measures->routines);
    g_free(measures);
}

const SiteMeasure *measures_site(const Measures *measures, uint32_t site)
{
    return g_hash_table_lookup(measures->by_site, GUINT_TO_POINTER(site));
}

static SiteMeasure *site_measure(Measures *measures, Camera *camera, uint32_t site)
{
    SiteMeasure *measure = g_hash_table_lookup(measures->by_site, GUINT_TO_POINTER(site));
    if (measure)
        return measure;
    measure = g_new(SiteMeasure, 1);
    *measure =
        (SiteMeasure){measures->sites->len, site, camera->name(camera, site), .least = UINT_MAX, .first_end = UINT_MAX};
    g_ptr_array_add(measures->sites, measure);
    g_hash_table_insert(measures->by_site, GUINT_TO_POINTER(site), measure);
    return measure;
}

static Routine *routine_named(Measures *measures, const char *name, const SiteMeasure *site)
{
    Routine *routine = g_hash_table_lookup(measures->by_name, name);
    if (!routine) {
        routine = g_new(Routine, 1);
        *routine = (Routine){measures->routines->len, name, .start = site};
        g_ptr_array_add(measures->routines, routine);
        g_hash_table_insert(measures->by_name, (void *)name, routine);
    }
    routine->start = site->site < routine->start->site ? site : routine->start;
    return routine;
}

const char *measures_call_name(const Measures *measures, uint32_t target)
{
    const SiteName *name = &measures_site(measures, target)->name;
    if (name->label)
        return name->label;
    if (name->place.bank != NO_BANK)
        return report_format(measures->strings, "$%04X in bank %d", (unsigned)name->place.address, name->place.bank);
    return report_format(measures->strings, "$%04X", (unsigned)name->place.address);
}

static void measure_step(SiteMeasure *site, const BeamMap *map, const BeamStep *step, bool sampled)
{
    if (step->kind == STEP_HELD)
        return;
    site->cycles += sampled && !step_waits(step) ? step->cycles : 0;
    if (step->interrupted || !step->cycles)
        return;
    site->least = MIN(site->least, step->cycles);
    site->most = MAX(site->most, step->cycles);
    unsigned end = (step->cell + step->cycles - 1) % map->columns + 1;
    site->first_end = MIN(site->first_end, end);
    site->last_end = MAX(site->last_end, end);
}

/* The calls that the step in hand is inside. */
typedef struct {
    const BeamCall *call;
    Routine *routine; /* NULL for one that spans the frame, whose code goes by its labels */
} OpenCall;

static Routine *innermost_call(Measures *measures, Camera *camera, const BeamMap *map, GArray *open,
                               unsigned *next_call, unsigned step, bool sampled)
{
    while (open->len && g_array_index(open, OpenCall, open->len - 1).call->end_step <= step)
        g_array_set_size(open, open->len - 1);
    for (; *next_call < map->calls->len && beam_call(map, *next_call)->first_step == step; ++*next_call) {
        OpenCall entered = {beam_call(map, *next_call), NULL};
        const SiteMeasure *target = site_measure(measures, camera, entered.call->target);
        if (!entered.call->spans_frame) {
            entered.routine = routine_named(measures, measures_call_name(measures, target->site), target);
            entered.routine->calls += sampled && step;
        }
        g_array_append_val(open, entered);
    }
    return open->len ? g_array_index(open, OpenCall, open->len - 1).routine : NULL;
}

static void name_writers(Measures *measures, Camera *camera, const GArray *writes)
{
    for (unsigned i = 0; i < writes->len; i++)
        if (g_array_index(writes, BeamWrite, i).site != NO_SITE)
            site_measure(measures, camera, g_array_index(writes, BeamWrite, i).site);
}

static void end_frame(Measures *measures, const BeamMap *map, bool sampled)
{
    for (unsigned i = 0; i < measures->routines->len; i++) {
        Routine *routine = measures->routines->pdata[i];
        routine->most_cycles = MAX(routine->most_cycles, routine->frame_cycles);
        routine->cycles += sampled ? routine->frame_cycles : 0;
        routine->frame_cycles = 0;
    }
    measures->sampled_frames += sampled;
    for (unsigned i = 0; sampled && i < map->bus->len; i++)
        measures->bus_slots[map->bus->data[i]]++;
}

GPtrArray *measures_add(Measures *measures, Camera *camera, const BeamMap *map, bool sampled)
{
    GPtrArray *routines = g_ptr_array_sized_new(map->steps->len);
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(OpenCall));
    Routine *labelled = NULL;
    for (unsigned i = 0, next_call = 0; i < map->steps->len; i++) {
        const BeamStep *step = beam_step(map, i);
        SiteMeasure *site = site_measure(measures, camera, step->site);
        measure_step(site, map, step, sampled);
        Routine *routine = innermost_call(measures, camera, map, open, &next_call, i, sampled);
        const SourceLine *line = site->name.place.line;
        if (!routine || (line && line->function && !line->shipped)) {
            const char *name = site->name.label ? site->name.label : MAIN_PROGRAM;
            routine = labelled = labelled && labelled->name == name ? labelled : routine_named(measures, name, site);
        }
        routine->frame_cycles += step_waits(step) ? 0 : step->cycles;
        routine->waiting_cycles += sampled && step_waits(step) ? step->cycles : 0;
        measures->sampled_cycles += sampled ? step->cycles : 0;
        g_ptr_array_add(routines, routine);
    }
    name_writers(measures, camera, map->writes);
    name_writers(measures, camera, map->held);
    end_frame(measures, map, sampled);
    return routines;
}

static int slowest_first(const void *left, const void *right)
{
    const Routine *a = *(const Routine *const *)left, *b = *(const Routine *const *)right;
    if (a->cycles != b->cycles)
        return a->cycles < b->cycles ? 1 : -1;
    return (a->most_cycles < b->most_cycles) - (a->most_cycles > b->most_cycles);
}

GPtrArray *measures_ranking(const Measures *measures)
{
    GPtrArray *ranking = g_ptr_array_new();
    for (unsigned i = 0; i < measures->routines->len; i++) {
        Routine *routine = measures->routines->pdata[i];
        if (routine->most_cycles || routine->waiting_cycles)
            g_ptr_array_add(ranking, routine);
    }
    g_ptr_array_sort(ranking, slowest_first);
    return ranking;
}
