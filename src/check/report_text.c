/* GCC's format, which editors know how to follow. */
#include "check/report_text.h"
#include "check/budget.h"

enum { MAX_QUOTED_CHARACTERS = 200 };

void pen_put(const Pen *pen, const char *style, const char *text)
{
    if (style && pen->colour)
        g_string_append_printf(pen->out, "\033[%sm", style);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(pen->out, g_unichar_iscntrl(character) && character != '\t' ? '?' : character);
    }
    if (style && pen->colour)
        g_string_append(pen->out, "\033[0m");
}

static GString *name_place(const Pen *pen, Place place)
{
    GString *where = g_string_new(place.line ? place.line->file : pen->report->path);
    if (place.line)
        g_string_append_printf(where, ":%u", place.line->number);
    if (!place.line && place.bank != NO_BANK)
        g_string_append_printf(where, ":bank%d", place.bank);
    if (!place.line && place.address != NO_ADDRESS)
        g_string_append_printf(where, ":$%04X", (unsigned)place.address);
    if (!place.line && place.symbol)
        g_string_append_printf(where, " (%s)", place.symbol);
    return where;
}

static void put_heading(const Pen *pen, Place place, const char *style, const char *kind, const char *message)
{
    g_autoptr(GString) where = name_place(pen, place);
    pen_put(pen, BOLD, g_string_append_c(where, ':')->str);
    pen_put(pen, NULL, " ");
    pen_put(pen, style, kind);
    pen_put(pen, NULL, ": ");
    pen_put(pen, NULL, message);
}

static void put_code(const Pen *pen, Place place)
{
    if (place.line && *place.line->text) {
        glong length = MIN(g_utf8_strlen(place.line->text, -1), MAX_QUOTED_CHARACTERS);
        g_autofree char *text = g_utf8_substring(place.line->text, 0, length);
        g_string_append_printf(pen->out, "%5u | ", place.line->number);
        pen_put(pen, NULL, g_strchomp(text));
        g_string_append_c(pen->out, '\n');
    } else if (place.disassembly) {
        g_string_append_printf(pen->out, "$%04X |     %s\n", (unsigned)place.address, place.disassembly);
    }
}

static void put_finding(const Pen *pen, const Finding *finding)
{
    const char *style = finding->severity == SEVERITY_ERROR ? RED : MAGENTA;
    put_heading(pen, finding->place, style, severity_name(finding->severity), finding->message);
    pen_put(pen, NULL, " [");
    pen_put(pen, style, finding->rule);
    g_string_append(pen->out, "]\n");
    put_code(pen, finding->place);
    for (unsigned i = 0; i < finding->notes->len; i++) {
        const Note *note = &g_array_index(finding->notes, Note, i);
        put_heading(pen, note->place, CYAN, "note", note->message);
        g_string_append_c(pen->out, '\n');
    }
}

void pen_put_findings(const Pen *pen)
{
    for (unsigned i = 0; i < pen->report->findings->len; i++)
        put_finding(pen, pen->report->findings->pdata[i]);
}

static void put_explored(const Pen *pen, const Explored *explored)
{
    GString *out = pen->out;
    g_string_append_printf(out, "played %" G_GUINT64_FORMAT " frames more, and ran ", explored->frames);
    if (explored->instructions)
        g_string_append_printf(out, "%u%% of the code", 100 * explored->instructions_run / explored->instructions);
    else
        g_string_append_printf(out, "%u instructions of the code", explored->instructions_run);
    const char *lead = "; least slack: ";
    for (const Slack *slack = explored->slacks; slack < explored->slacks + G_N_ELEMENTS(explored->slacks); slack++) {
        if (!slack->seen)
            continue;
        g_autoptr(GString) where = name_place(pen, slack->place);
        g_string_append_printf(out, "%s%s %d cycle%s (", lead, slack->deadline, slack->cycles,
                               plural((uint64_t)ABS(slack->cycles)));
        /* Emacs would take "at FILE:LINE" for an error. */
        pen_put(pen, NULL, g_string_append_c(where, ')')->str);
        lead = ", ";
    }
    g_string_append_c(out, '\n');
}

static void put_share(const Pen *pen, const Budget *budget, const char *lead, const char *name, uint64_t cycles)
{
    enum { NAME_COLUMNS = 26 };
    g_autofree char *heading = g_strdup_printf("%s%-*s", lead, NAME_COLUMNS - (int)strlen(lead), name);
    pen_put(pen, NULL, heading);
    g_string_append_printf(pen->out, " %9s cycles %6.1f lines %5.1f%%", grouped(cycles).digits,
                           budget_lines(budget, cycles), budget_percent(budget, cycles));
}

static void put_budget(const Pen *pen, const Budget *budget)
{
    GString *out = pen->out;
    g_autofree char *pace =
        g_strdup_printf("budget: %s, paced by %s: %.2f passes a frame for %s frame%s", budget->name, budget->paced_by,
                        budget_passes_per_frame(budget), grouped(budget->frames).digits, plural(budget->frames));
    g_autofree char *worst = g_strdup_printf("worst pass (frame %u)", budget->worst_frame);
    put_heading(pen, budget->place, CYAN, "note", pace);
    g_string_append_c(out, '\n');
    put_share(pen, budget, "  ", "typical pass", budget->typical_cycles);
    g_string_append_printf(out, " of %s\n", grouped(budget->allowed_cycles).digits);
    put_share(pen, budget, "  ", worst, budget->worst_cycles);
    bool fits = budget->worst_cycles <= budget->allowed_cycles;
    uint64_t margin =
        fits ? budget->allowed_cycles - budget->worst_cycles : budget->worst_cycles - budget->allowed_cycles;
    g_string_append_printf(out, ", %s %s\n", grouped(margin).digits, fits ? "left" : "over");
    for (const RoutineTime *routine = budget->routines; routine < budget->routines + budget->routine_count; routine++) {
        if (100 * routine->cycles < budget->worst_cycles)
            break;
        put_share(pen, budget, "    ", routine->name, routine->cycles);
        if (routine->calls > 1)
            g_string_append_printf(out, " in %s calls", grouped(routine->calls).digits);
        g_string_append_c(out, '\n');
    }
    if (budget->blitter_wait_cycles)
        g_string_append_printf(out, "    of these, waiting for the blitter: %s\n",
                               grouped(budget->blitter_wait_cycles).digits);
    g_autofree char *losses = dma_losses_text(budget->losses);
    if (*losses)
        g_string_append_printf(out, "    of these, lost to DMA: %s\n", losses);
}

void report_write_text(const Report *report, bool colour, GString *out)
{
    Pen pen = {report, colour, out};
    pen_put_findings(&pen);
    for (unsigned i = 0; report->budgets && i < report->budgets->len; i++)
        put_budget(&pen, &g_array_index(report->budgets, Budget, i));
    if (report->explored.frames)
        put_explored(&pen, &report->explored);
    unsigned errors = report_count(report, SEVERITY_ERROR), warnings = report_count(report, SEVERITY_WARNING);
    if (report->named) {
        pen_put(&pen, BOLD, report->path);
        pen_put(&pen, NULL, ": ");
    }
    g_autofree char *verdict = errors ? g_strdup_printf("%u error%s", errors, plural(errors)) : g_strdup("no errors");
    pen_put(&pen, errors ? RED : GREEN, verdict);
    if (warnings)
        g_string_append_printf(out, ", %u warning%s", warnings, plural(warnings));
    g_string_append_printf(out, " in %u frame%s (%s", report->frames, plural(report->frames), tv_name(report->tv));
    if (report->lines)
        g_string_append_printf(out, ", %u lines", report->lines);
    g_string_append(out, ")\n");
}
