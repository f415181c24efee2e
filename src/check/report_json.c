#include "check/report_json.h"
#include "check/budget.h"

#include <math.h>
#include <stdlib.h>

json_t *report_json_text(const char *string)
{
    g_autofree char *valid = g_utf8_make_valid(string, -1);
    return json_string(valid);
}

/* Negative means unknown. */
static json_t *number(int value)
{
    return value < 0 ? json_null() : json_integer(value);
}

json_t *report_json_place(const Report *report, Place place, const char *message)
{
    json_t *object = json_pack("{so so so* so}", "file", report_json_text(place.line ? place.line->file : report->path),
                               "line", number(place.line ? (int)place.line->number : -1), "message",
                               message ? report_json_text(message) : NULL, "address", number(place.address));
    if (place.bank != NO_BANK)
        json_object_set_new(object, "bank", number(place.bank));
    if (place.symbol)
        json_object_set_new(object, "symbol", report_json_text(place.symbol));
    if (place.disassembly)
        json_object_set_new(object, "disassembly", report_json_text(place.disassembly));
    return object;
}

static json_t *finding_json(const Report *report, const Finding *finding)
{
    json_t *notes = json_array();
    for (unsigned i = 0; i < finding->notes->len; i++) {
        const Note *note = &g_array_index(finding->notes, Note, i);
        json_array_append_new(notes, report_json_place(report, note->place, note->message));
    }
    json_t *object = json_pack("{ss ss}", "rule", finding->rule, "severity", severity_name(finding->severity));
    json_object_update_new(object, report_json_place(report, finding->place, finding->message));
    json_object_update_new(object, json_pack("{si so so sI so so}", "frame", (int)finding->frame, "scanline",
                                             number(finding->scanline), "cycle", number(finding->cycle), "count",
                                             (json_int_t)finding->count, "input", report_json_text(finding->input),
                                             "notes", notes));
    return object;
}

static json_t *explored_json(const Report *report)
{
    const Explored *explored = &report->explored;
    json_t *slacks = json_array();
    for (const Slack *slack = explored->slacks; slack < explored->slacks + G_N_ELEMENTS(explored->slacks); slack++) {
        if (!slack->seen)
            continue;
        json_t *object = report_json_place(report, slack->place, NULL);
        json_object_update_new(object, json_pack("{ss si}", "deadline", slack->deadline, "cycles", slack->cycles));
        json_array_append_new(slacks, object);
    }
    return json_pack("{sI si so so}", "frames", (json_int_t)explored->frames, "instructions_run",
                     (int)explored->instructions_run, "instructions",
                     number(explored->instructions ? (int)explored->instructions : -1), "least_slack", slacks);
}

static json_t *named(const Report *report, Place place, const char *name)
{
    json_t *object = json_pack("{so}", "name", report_json_text(name));
    json_object_update_new(object, report_json_place(report, place, NULL));
    return object;
}

static json_t *rounded(double value)
{
    return json_real(round(100 * value) / 100);
}

static json_t *share_json(const Budget *budget, uint64_t cycles)
{
    return json_pack("{sI so so}", "cycles", (json_int_t)cycles, "lines", rounded(budget_lines(budget, cycles)),
                     "percent", rounded(budget_percent(budget, cycles)));
}

static json_t *budget_json(const Report *report, const Budget *budget)
{
    json_t *routines = json_array(), *losses = json_object(), *worst = share_json(budget, budget->worst_cycles);
    for (const RoutineTime *routine = budget->routines; routine < budget->routines + budget->routine_count; routine++) {
        json_t *object = named(report, routine->place, routine->name);
        json_object_update_new(object, share_json(budget, routine->cycles));
        json_object_set_new(object, "calls", json_integer((json_int_t)routine->calls));
        json_array_append_new(routines, object);
    }
    for (const DmaLoss *loss = budget->losses; loss < budget->losses + BUDGET_DMA_KINDS; loss++)
        json_object_set_new(losses, loss->name, json_integer((json_int_t)loss->cycles));
    json_object_update_new(worst,
                           json_pack("{si so sI so}", "frame", (int)budget->worst_frame, "routines", routines,
                                     "blitter_wait_cycles", (json_int_t)budget->blitter_wait_cycles, "dma", losses));
    json_t *object = named(report, budget->place, budget->name);
    json_object_update_new(object, json_pack("{so sI sI so sI so so}", "paced_by", report_json_text(budget->paced_by),
                                             "passes", (json_int_t)budget->passes, "frames", (json_int_t)budget->frames,
                                             "passes_per_frame", rounded(budget_passes_per_frame(budget)),
                                             "allowed_cycles", (json_int_t)budget->allowed_cycles, "typical",
                                             share_json(budget, budget->typical_cycles), "worst", worst));
    return object;
}

json_t *report_json(const Report *report)
{
    json_t *findings = json_array();
    for (unsigned i = 0; i < report->findings->len; i++)
        json_array_append_new(findings, finding_json(report, report->findings->pdata[i]));
    json_t *root = json_pack("{so ss ss si si so}", "file", report_json_text(report->path), "machine", report->machine,
                             "tv", report->tv == TV_PAL ? "pal" : "ntsc", "frames", (int)report->frames, "lines",
                             (int)report->lines, "findings", findings);
    if (report->explored.frames)
        json_object_set_new(root, "explored", explored_json(report));
    if (report->budgets) {
        json_t *budgets = json_array();
        for (unsigned i = 0; i < report->budgets->len; i++)
            json_array_append_new(budgets, budget_json(report, &g_array_index(report->budgets, Budget, i)));
        json_object_set_new(root, "budgets", budgets);
    }
    return root;
}

void report_json_finish(json_t *root, GString *out)
{
    char *line = json_dumps(root, JSON_REAL_PRECISION(12));
    g_string_append_printf(out, "%s\n", line);
    free(line);
    json_decref(root);
}

void report_write_json(const Report *report, GString *out)
{
    report_json_finish(report_json(report), out);
}
