/* cycle-comment: a cycle count in a comment is not what the code takes. */
#include "base/shell.h"
#include "check/atari/code.h"
#include "check/atari/counts.h"

#include <string.h>

enum { MOST_CYCLES_NAMED = 4 };

typedef struct {
    Suspects suspects; /* unused */
    uint8_t *crossed;  /* for each site */
} State;

static uint8_t *crossed(const Checker *checker, State *state)
{
    if (!state->crossed)
        state->crossed = g_new0(uint8_t, checker->sites);
    return state->crossed;
}

static void observe(Checker *checker, void *state, const Event *crossing)
{
    crossed(checker, state)[crossing->site] = true;
}

/* As the author wrote them. */
static const char *quote(Report *report, const Remark *remark, unsigned start, unsigned end)
{
    const char *comment = line_comment(remark->line);
    g_autofree char *text = g_strndup(comment + start, end - start);
    /* The superscript of a file that is not UTF-8 has become the replacement character. */
    g_autoptr(GString) shown = g_string_new(text);
    g_string_replace(shown, "\uFFFD", "\u00B3", 0);
    return report_format(report, "%s", shown->str);
}

static const char *quote_numerals(Report *report, const Remark *remark, const Numerals *numerals)
{
    const Numeral *last = &numerals->items[numerals->count - 1];
    return quote(report, remark, numerals->items[0].at, last->at + last->length);
}

static const char *cost_text(Report *report, const Counts *counts, const Remark *remark)
{
    const Count *count = &remark->count;
    const Step *step = &counts->steps[remark->last];
    const char *stated = quote(report, remark, count->lead.items[0].at,
                               count->extra.length ? count->extra.at + count->extra.length : count->lead_end);
    if (step_branches(step))
        return report_format(report, "this branch %s, so it takes 2 cycles, or %d if taken; the comment says %s",
                             step->crosses ? "crosses a page" : "stays in its page", remark->true_cost, stated);
    return report_format(report, "this %s %d cycles; the comment says %s",
                         remark->true_cost > remark->cycles ? "read always crosses a page, so it takes" : "takes",
                         remark->true_cost, stated);
}

/* "41", or "41, 42 or 45", counted as the comment counts. */
static const char *cycles_text(Report *report, const Remark *remark)
{
    int nearest = count_shifted(&remark->count.total, 0, remark->total_shift), left = cycles_count(remark->reached);
    if (left > MOST_CYCLES_NAMED)
        return report_format(report, "%d by the nearest path", nearest);
    g_autoptr(GString) text = g_string_new(NULL);
    int first = MAX(nearest - HALF_LINE_CYCLES, 0);
    for (int cycle = first; cycle < first + LINE_CYCLES; cycle++)
        if (cycles_have(remark->reached, cycle)) {
            left--;
            g_string_append_printf(text, "%d%s", cycle, left > 1 ? ", " : left ? " or " : "");
        }
    return report_format(report, "%s", text->str);
}

/* How many totals in a row below it carry its error on. */
static unsigned count_followers(const Counts *counts, const Remark *remark)
{
    unsigned followers = 0;
    for (int i = remark->last + 1; counts->steps[i - 1].falls && !counts->steps[i].syncs; i++) {
        const Remark *below = remark_of(counts, i);
        if (remark_has_total(below) && !below->carries_error)
            break;
        followers += remark_has_total(below);
    }
    return followers;
}

static void warn(Checker *checker, const Counts *counts, const Remark *remark)
{
    Report *report = checker->report;
    const Count *count = &remark->count;
    const char *message;
    if (remark->cost == VERDICT_FALSE)
        message = cost_text(report, counts, remark);
    else if (remark->total == VERDICT_FALSE)
        message = report_format(report, "the count here is %s; the comment says %s", cycles_text(report, remark),
                                quote_numerals(report, remark, &count->total.numerals));
    else
        message = report_format(report, "the cycles up to here add up to %d; the comment says %s",
                                count_shifted(&count->sum, 0, remark->sum_shift),
                                quote_numerals(report, remark, &count->sum.numerals));
    const SourceLine *code = counts->steps[remark->first].line;
    Place place = place_at(checker, code->offset + checker->target->lead, code->address);
    place.line = remark->line;
    Finding *finding = report_add(report, CYCLE_COMMENT_RULE.name, SEVERITY_WARNING, place, "%s", message);
    unsigned followers = count_followers(counts, remark);
    g_autofree char *path = shell_argument(program_path(counts->program));
    if (followers > 0 && program_is_source(counts->program))
        report_note(checker->report, finding, place,
                    "the next %u total%s carr%s the error on; `rastertime fix %s` corrects them all", followers,
                    plural(followers), followers == 1 ? "ies" : "y", path);
}

static void judge(Checker *checker, void *state)
{
    const uint8_t *crossings = crossed(checker, state);
    /* The comments in a compiler's output are not its user's to correct. */
    if (program_is_generated(checker->target->program))
        return;
    uint32_t lead = checker->target->lead;
    g_autoptr(Counts) counts =
        counts_new(checker->target->program, (CrossingsSeen){checker->stayed_in_page + lead, crossings + lead});
    counts_judge(counts);
    /* Where a crossing does harm, the comment is right and the layout is wrong. */
    for (int i = 0; i < counts->remark_count; i++) {
        const Remark *remark = &counts->remarks[i];
        if (remark_is_false(remark) && !(remark_omits_crossing(counts, remark) &&
                                         report_blames(checker->report, counts->steps[remark->last].line->offset)))
            warn(checker, counts, remark);
    }
}

static void clear(void *state)
{
    g_free(((State *)state)->crossed);
}

const Rule CYCLE_COMMENT_RULE = {CYCLE_COMMENT_RULE_NAME, sizeof(State), KIND(CROSSING), observe, NULL, judge, clear};
