#include "report/onlooker.h"

#include <string.h>

enum { MAX_FINDING_FRAMES = 8, WORST_FRAMES = 3, MAX_REVISITS = 4 };

/* A frame to trace. */
typedef struct {
    unsigned frame;
    bool sampled;
    const char *reason; /* NULL if it is only measured */
} Shot;

static void exhibit_clear(void *data)
{
    Exhibit *exhibit = data;
    beam_map_free(exhibit->map);
    g_ptr_array_unref(exhibit->routines);
}

Dossier *dossier_new(const Target *target, bool thorough)
{
    Dossier *dossier = g_new0(Dossier, 1);
    dossier->target = target;
    dossier->thorough = thorough;
    dossier->strings = report_new(program_path(target->program), "", "none", target->tv, 0);
    dossier->measures = measures_new(dossier->strings);
    dossier->exhibits = g_array_new(false, false, sizeof(Exhibit));
    g_array_set_clear_func(dossier->exhibits, exhibit_clear);
    dossier->slacks = g_array_new(false, false, sizeof(Slack));
    return dossier;
}

void dossier_free(Dossier *dossier)
{
    g_array_unref(dossier->exhibits);
    g_array_unref(dossier->slacks);
    measures_free(dossier->measures);
    report_free(dossier->strings);
    g_free(dossier);
}

unsigned finding_shown_frame(const Finding *finding)
{
    enum { START_UP_FRAMES = 2 };
    bool is_placed = finding->scanline != NO_BEAM && finding->frame > START_UP_FRAMES;
    return finding->evidence && !is_placed ? finding->evidence->frame : finding->frame;
}

int dossier_exhibit(const Dossier *dossier, unsigned frame, const char *input)
{
    for (unsigned i = 0; i < dossier->exhibits->len; i++) {
        const Exhibit *exhibit = &g_array_index(dossier->exhibits, Exhibit, i);
        if (exhibit->map->frame == frame && strcmp(exhibit->input, input) == 0)
            return (int)i;
    }
    return -1;
}

/* The first reason given for a frame stands. */
static Shot *want(GArray *shots, unsigned frame, const char *reason)
{
    unsigned i = 0;
    while (i < shots->len && g_array_index(shots, Shot, i).frame < frame)
        i++;
    if (i == shots->len || g_array_index(shots, Shot, i).frame != frame)
        g_array_insert_vals(shots, i, &(Shot){.frame = frame}, 1);
    Shot *shot = &g_array_index(shots, Shot, i);
    shot->reason = shot->reason ? shot->reason : reason;
    return shot;
}

static void want_findings(const Dossier *dossier, GArray *shots, const Report *report)
{
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_WARNING; severity--)
        for (unsigned i = 0; i < report->findings->len && shots->len < MAX_FINDING_FRAMES; i++) {
            const Finding *finding = report->findings->pdata[i];
            bool wanted = dossier->sought ? finding_is_twin(finding, dossier->sought)
                                          : finding->scanline != NO_BEAM || finding->severity == SEVERITY_ERROR;
            if (wanted && (int)finding->severity == severity && !place_allows(finding->place, finding->rule))
                want(shots, finding_shown_frame(finding), finding->rule);
        }
    if (dossier->sought && !shots->len)
        want(shots, dossier->sought->frame, dossier->sought->rule);
}

static void want_extremes(const Dossier *dossier, GArray *shots, const Report *report, unsigned reach)
{
    const Series *load = dossier->budget.count ? &dossier->budget : &dossier->pace;
    const Bucket *peak = series_peak_below(load, INT_MAX);
    for (unsigned i = 0; peak && i < WORST_FRAMES; i++, peak = series_peak_below(load, peak->most - PER_MILLE / 100))
        if (!i || peak->most_frame <= reach)
            want(shots, peak->most_frame, i ? "busy" : "busiest");
    Bucket lines = series_extremes(&dossier->lines);
    if (dossier->target->platform == PLATFORM_AMIGA500 || !lines.most_frame)
        return;
    if (lines.most > (int)report->lines)
        want(shots, lines.most_frame, "longest");
    if (lines.least < (int)report->lines)
        want(shots, lines.least_frame, "shortest");
}

void dossier_take_frames(Dossier *dossier, Camera *camera, const Report *report, const Shortlist *shortlist)
{
    g_autoptr(GArray) shots = g_array_new(false, false, sizeof(Shot));
    want_findings(dossier, shots, report);
    if (!dossier->sought) {
        want_extremes(dossier, shots, report, shortlist->reach);
        want(shots, report->frames, "last");
        want(shots, shortlist->typical, "midway");
        for (unsigned i = 0; i < shortlist->novel->len; i++)
            want(shots, g_array_index(shortlist->novel, unsigned, i), NULL);
        for (unsigned i = 0; i < shortlist->sampled->len; i++)
            want(shots, g_array_index(shortlist->sampled, unsigned, i), NULL)->sampled = true;
    }
    dossier->geometry = camera->geometry;
    const char *input = report_format(dossier->strings, "%s", report->input);
    for (unsigned i = 0; i < shots->len; i++) {
        const Shot *shot = &g_array_index(shots, Shot, i);
        Exhibit exhibit = {shot->frame ? camera->shoot(camera, shot->frame) : NULL, NULL, shot->reason, input};
        if (!exhibit.map)
            continue;
        exhibit.routines = measures_add(dossier->measures, camera, exhibit.map, shot->sampled);
        if (shot->reason && dossier_exhibit(dossier, shot->frame, input) < 0)
            g_array_append_val(dossier->exhibits, exhibit);
        else
            exhibit_clear(&exhibit);
    }
}

Report *dossier_check(Dossier *dossier, const CheckOptions *options)
{
    return (dossier->target->platform == PLATFORM_AMIGA500 ? amiga_look_on : atari_look_on)(dossier, options);
}

static void revisit(Dossier *dossier, const CheckOptions *options, Finding *finding)
{
    g_autoptr(InputScript) input = input_script_new(finding->input, NULL);
    if (!input)
        return;
    dossier->sought = finding;
    unsigned frames = MAX(options->frames, input_script_until(input));
    g_autoptr(Report) again = dossier_check(dossier, &(CheckOptions){frames, .input = input});
    dossier->sought = NULL;
    for (unsigned i = 0; i < again->findings->len && !finding->evidence; i++) {
        Finding *twin = again->findings->pdata[i];
        if (finding_is_twin(twin, finding))
            finding->evidence = g_steal_pointer(&twin->evidence);
    }
}

void dossier_revisit(Dossier *dossier, const CheckOptions *options, Report *report)
{
    for (unsigned i = 0, revisits = 0; i < report->findings->len && revisits < MAX_REVISITS; i++) {
        Finding *finding = report->findings->pdata[i];
        if (strcmp(finding->input, report->input) != 0) {
            revisit(dossier, options, finding);
            revisits++;
        }
    }
}
