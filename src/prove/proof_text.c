/* A table of the claims in the order of the code, then the findings in GCC's format, then the verdict. */
#include "check/report_text.h"
#include "prove/prove.h"

enum { VERDICT_COLUMN, KIND_COLUMN, FROM_COLUMN, TO_COLUMN, CYCLES_COLUMN, LIMIT_COLUMN, SLACK_COLUMN, COLUMNS };
enum { MAX_LABEL_CHARACTERS = 24 };

typedef struct {
    const char *cells[COLUMNS];
    const char *style;
} Row;

static const char *verdict_style(Verdict verdict)
{
    return verdict == VERDICT_PROVED ? GREEN : verdict == VERDICT_UNKNOWN ? MAGENTA : RED;
}

/* A macro's lines go by the line that called it, which is where the author looks. */
static const char *where(Report *report, Place place)
{
    const SourceLine *line = place.line;
    while (line && (line->macro || line->shipped) && line->caller)
        line = line->caller;
    if (line && g_strcmp0(line->file, report->path) == 0)
        return report_format(report, "%u", line->number);
    if (line) {
        g_autofree char *name = g_path_get_basename(line->file);
        return report_format(report, "%s:%u", name, line->number);
    }
    if (place.address == NO_ADDRESS)
        return "";
    return place.bank == NO_BANK ? report_format(report, "$%04X", (unsigned)place.address)
                                 : report_format(report, "%d:$%04X", place.bank, (unsigned)place.address);
}

static const char *name_of(Report *report, const Claim *claim)
{
    const SourceLine *line = claim->from.line;
    g_autofree char *label = g_utf8_make_valid(line && line->macro ? line->macro
                                               : claim->label      ? claim->label
                                                                   : "",
                                               -1);
    g_autofree char *shortened = g_utf8_substring(label, 0, MIN(g_utf8_strlen(label, -1), MAX_LABEL_CHARACTERS));
    switch (claim->kind) {
    case CLAIM_TIMER: return "timer";
    case CLAIM_FRAME: return "frame";
    case CLAIM_EXPECTATION: return report_format(report, "expect %s", claim->label);
    default: return *shortened ? report_format(report, "%s", shortened) : "stretch";
    }
}

static Row row_of(Report *report, const Claim *claim)
{
    bool bounded = claim->limit && claim->range.most < UNBOUNDED;
    const char *range = range_is_empty(claim->range) ? "" : range_text(report, claim->range);
    bool in_lines = claim->kind == CLAIM_FRAME || (claim->kind == CLAIM_EXPECTATION && claim->to.address == NO_ADDRESS);
    return (Row){{claim->conditional ? "unknown*" : verdict_name(claim->verdict), name_of(report, claim),
                  where(report, claim->from), claim->kind == CLAIM_FRAME ? "" : where(report, claim->to),
                  in_lines && *range ? report_format(report, "%s lines", range) : range,
                  claim->limit ? report_format(report, "%d", claim->limit) : "",
                  bounded ? report_format(report, "%d", claim->slack) : ""},
                 verdict_style(claim->verdict)};
}

static void put_row(const Pen *pen, const Row *row, const int *widths)
{
    int last = COLUMNS - 1;
    while (!*row->cells[last])
        last--;
    for (int column = 0; column <= last; column++) {
        int gap = widths[column] - (int)g_utf8_strlen(row->cells[column], -1);
        bool is_number = column >= FROM_COLUMN;
        g_string_append_printf(pen->out, "  %*s", is_number ? gap : 0, "");
        pen_put(pen, column == VERDICT_COLUMN || row->style == BOLD ? row->style : NULL, row->cells[column]);
        g_string_append_printf(pen->out, "%*s", is_number || column == last ? 0 : gap, "");
    }
    g_string_append_c(pen->out, '\n');
}

static void put_table(const Pen *pen, const Proof *proof)
{
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
    g_array_append_val(rows, ((Row){{"verdict", "what", "from", "to", "cycles", "of", "slack"}, BOLD}));
    bool has_conditional = false;
    for (unsigned i = 0; i < proof->claims->len; i++) {
        const Claim *claim = &g_array_index(proof->claims, Claim, i);
        Row row = row_of(proof->report, claim);
        g_array_append_val(rows, row);
        has_conditional |= claim->conditional;
    }
    int widths[COLUMNS] = {0};
    for (unsigned i = 0; i < rows->len; i++)
        for (int column = 0; column < COLUMNS; column++)
            widths[column] = MAX(widths[column], (int)g_utf8_strlen(g_array_index(rows, Row, i).cells[column], -1));
    for (unsigned i = 0; i < rows->len; i++)
        put_row(pen, &g_array_index(rows, Row, i), widths);
    if (has_conditional)
        g_string_append(pen->out, "  * holds, unless the program goes astray where a finding below says that it may\n");
    g_string_append_c(pen->out, '\n');
}

static void put_tally(const Proof *proof, ClaimKind kind, const char *one, const char *many, GString *out)
{
    unsigned counts[VERDICT_VIOLATED + 1] = {0}, total = 0;
    for (unsigned i = 0; i < proof->claims->len; i++) {
        const Claim *claim = &g_array_index(proof->claims, Claim, i);
        counts[claim->verdict] += claim->kind == kind;
        total += claim->kind == kind;
    }
    if (!total)
        return;
    g_string_append(out, out->len ? ", " : "");
    if (counts[VERDICT_PROVED] < total)
        g_string_append_printf(out, "%u of ", counts[VERDICT_PROVED]);
    g_string_append_printf(out, "%u %s", total, total == 1 ? one : many);
}

static const Claim *tightest_stretch(const Proof *proof)
{
    const Claim *tightest = NULL;
    for (unsigned i = 0; i < proof->claims->len; i++) {
        const Claim *claim = &g_array_index(proof->claims, Claim, i);
        if (claim->kind == CLAIM_STRETCH && claim->limit && (!tightest || claim->slack < tightest->slack))
            tightest = claim;
    }
    return tightest;
}

static void put_summary(const Pen *pen, const Proof *proof)
{
    Report *report = proof->report;
    GString *out = pen->out;
    g_autoptr(GString) tallies = g_string_new(NULL);
    put_tally(proof, CLAIM_STRETCH, "stretch", "stretches", tallies);
    put_tally(proof, CLAIM_TIMER, "timer", "timers", tallies);
    put_tally(proof, CLAIM_EXPECTATION, "expectation", "expectations", tallies);
    if (report->named) {
        pen_put(pen, BOLD, report->path);
        g_string_append(out, ": ");
    }
    pen_put(pen, verdict_style(proof->verdict), verdict_name(proof->verdict));
    if (tallies->len)
        g_string_append_printf(out, ": %s%s for every input", tallies->str,
                               proof->verdict == VERDICT_PROVED ? "," : " proved");
    if (proof->assumptions)
        g_string_append_printf(out, ", given %u assumption%s", proof->assumptions, plural(proof->assumptions));
    g_string_append_printf(out, " (%s", tv_name(report->tv));
    if (report->lines)
        g_string_append_printf(out, ", %u lines", report->lines);
    const Claim *tightest = tightest_stretch(proof);
    if (tightest && proof->verdict == VERDICT_PROVED)
        g_string_append_printf(out, "; the tightest line has %d cycle%s to spare", tightest->slack,
                               plural((uint64_t)tightest->slack));
    g_string_append(out, ")\n");
}

void proof_write_text(const Proof *proof, bool colour, GString *out)
{
    Pen pen = {proof->report, colour, out};
    if (proof->claims->len)
        put_table(&pen, proof);
    pen_put_findings(&pen);
    put_summary(&pen, proof);
}
