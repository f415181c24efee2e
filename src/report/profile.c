#include "check/report_json.h"
#include "check/report_text.h"
#include "report/dossier.h"

#include <math.h>

enum { MAX_ROWS = 24, NAME_COLUMNS = 26 };

static Grouped rounded(double number)
{
    return grouped((uint64_t)llround(number));
}

static void put_row(const Pen *pen, const Measures *measures, const char *name, uint64_t cycles)
{
    g_autofree char *heading = g_strdup_printf("  %-*s", NAME_COLUMNS, name);
    pen_put(pen, NULL, heading);
    g_string_append_printf(pen->out, " %9s %5.1f%%", rounded(per_frame(measures, cycles)).digits,
                           100.0 * (double)cycles / (double)MAX(measures->sampled_cycles, 1));
}

static void put_routine(const Pen *pen, const Measures *measures, const Routine *routine)
{
    put_row(pen, measures, routine->name, routine->cycles);
    g_autofree char *calls = routine->calls ? g_strdup_printf("%.1f", per_frame(measures, routine->calls)) : NULL;
    g_string_append_printf(pen->out, " %9s %7s", grouped(routine->most_cycles).digits, calls ? calls : "-");
    const SourceLine *line = place_editable(routine->start->name.place).line;
    g_autofree char *where = line ? g_strdup_printf("  %s:%u", line->file, line->number) : g_strdup("");
    pen_put(pen, NULL, where);
    g_string_append_c(pen->out, '\n');
}

void dossier_write_profile(const Dossier *dossier, bool colour, GString *out)
{
    const Measures *measures = dossier->measures;
    const Pen pen = {dossier->strings, colour, out};
    pen_put(&pen, CYAN, "profile");
    g_string_append_printf(out, ": cycles a frame in each routine's own code, over a sample of %u frame%s\n",
                           measures->sampled_frames, plural(measures->sampled_frames));
    g_string_append_printf(out, "  %-*s %9s %6s %9s %7s\n", NAME_COLUMNS, "routine", "mean", "share", "most", "calls");
    g_autoptr(GPtrArray) ranking = measures_ranking(measures);
    uint64_t waiting = 0, others = 0;
    for (unsigned i = 0; i < ranking->len; i++) {
        const Routine *routine = ranking->pdata[i];
        waiting += routine->waiting_cycles;
        if (i >= MAX_ROWS)
            others += routine->cycles;
        else if (routine->cycles)
            put_routine(&pen, measures, routine);
    }
    if (others) {
        put_row(&pen, measures, "(others)", others);
        g_string_append_c(out, '\n');
    }
    put_row(&pen, measures, "(waiting)", waiting);
    g_string_append_c(out, '\n');
}

json_t *dossier_profile_json(const Dossier *dossier)
{
    const Measures *measures = dossier->measures;
    g_autoptr(GPtrArray) ranking = measures_ranking(measures);
    json_t *routines = json_array();
    for (unsigned i = 0; i < ranking->len; i++) {
        const Routine *routine = ranking->pdata[i];
        json_t *object =
            json_pack("{so sf si sf sf}", "name", report_json_text(routine->name), "mean_cycles",
                      per_frame(measures, routine->cycles), "most_cycles", (int)routine->most_cycles, "waiting_cycles",
                      per_frame(measures, routine->waiting_cycles), "calls", per_frame(measures, routine->calls));
        json_object_update_new(object,
                               report_json_place(dossier->strings, place_editable(routine->start->name.place), NULL));
        json_array_append_new(routines, object);
    }
    return json_pack("{si sf so}", "sampled_frames", (int)measures->sampled_frames, "frame_cycles",
                     per_frame(measures, measures->sampled_cycles), "routines", routines);
}
