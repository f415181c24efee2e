#include "fix/recount.h"

#include <string.h>

enum { NOT_TAKEN = 2, MOST_ROUNDS = 2000, CLOCKS_BEFORE_PICTURE = HBLANK_CLOCKS };

size_t comment_start(const char *text)
{
    const char *comment = line_comment(&(SourceLine){.text = text});
    size_t length = strlen(text);
    return *comment ? (size_t)(comment - text) : length && text[length - 1] == ';' ? length : 0;
}

static void correct_branch(Count *count, int taken)
{
    Numeral *lead = count->lead.items;
    if (count->lead.count == 2) {
        bool taken_first = lead[0].value > lead[1].value;
        lead[taken_first].value = NOT_TAKEN;
        lead[!taken_first].value = (int16_t)taken;
        count->extra = (Numeral){0};
        return;
    }
    /* "2³ + 1", "2+1" and "3 + 1" keep their first number, and the rest is the extra. */
    int base = count->has_taken_mark ? NOT_TAKEN : count->extra.length ? MIN(lead->value, NOT_TAKEN + 1) : taken;
    int extra = taken - base - count->has_taken_mark;
    lead->value = (int16_t)base;
    count->extra = (Numeral){.length = extra > 0, .value = (int16_t)extra};
}

static void correct_cost(const Counts *counts, Remark *remark)
{
    Numerals *lead = &remark->count.lead;
    if (step_branches(&counts->steps[remark->last]))
        correct_branch(&remark->count, remark->true_cost);
    else if (lead->count == 1 && !remark->count.extra.length)
        lead->items[0].value = (int16_t)remark->true_cost;
    else
        for (int i = 0; i < lead->count; i++)
            lead->items[i].value = (int16_t)(remark->cycles + i);
}

/* Further numbers are other paths, which may not have changed, or the same time in colour clocks or pixels. */
static void correct_total(Total *total, int shift, CycleSet reached)
{
    Numeral *items = total->numerals.items;
    int first = items[0].value, corrected = count_shifted(total, 0, shift);
    for (unsigned i = 1; i < total->numerals.count; i++) {
        int beyond = items[i].value - first * CLOCKS_PER_CYCLE;
        if (beyond == 0 || beyond == -CLOCKS_BEFORE_PICTURE)
            items[i].value = (int16_t)MAX(corrected * CLOCKS_PER_CYCLE + beyond, 0);
        else if (total->numerals.is_range || cycles_have(reached, items[i].value + shift))
            items[i].value = (int16_t)count_shifted(total, i, shift);
    }
    items[0].value = (int16_t)corrected;
}

/* A comment that counts a crossing tells `check` that it is meant, so one is written only for a crossing that the run
 * has shown to be harmless. */
static bool may_correct(const Version *version, const Counts *counts, const Remark *remark)
{
    uint32_t site = counts->steps[remark->last].line->offset;
    if (remark->cost == VERDICT_FALSE && remark_crosses(counts, remark) &&
        (!counts->seen.crossed[site] || report_blames(version->report, site)))
        return false;
    return remark_is_false(remark) && !place_allows((Place){.line = remark->line}, CYCLE_COMMENT_RULE_NAME);
}

/* Each total that is put right shows up the next. */
static void correct_all(const Version *version, Counts *counts, bool *corrected)
{
    for (int round = 0, changes = 1; changes > 0 && round < MOST_ROUNDS; round++) {
        counts_judge(counts);
        changes = 0;
        for (int i = 0; i < counts->remark_count; i++) {
            Remark *remark = &counts->remarks[i];
            if (!may_correct(version, counts, remark))
                continue;
            if (remark->cost == VERDICT_FALSE) {
                correct_cost(counts, remark);
            } else if (remark->total == VERDICT_FALSE) {
                correct_total(&remark->count.total, remark->total_shift, remark->reached);
                remark->corrected_by += remark->total_shift;
            } else {
                correct_total(&remark->count.sum, remark->sum_shift, ANY_CYCLE);
            }
            corrected[i] = true;
            changes++;
        }
    }
}

/* How a file lines up its totals. */
typedef struct {
    int zeros, right, left;
} Alignment;

static Alignment alignment_of(const Counts *counts, const Style *style)
{
    Alignment votes = {0};
    const Numeral *last = NULL;
    for (const Remark *remark = counts->remarks; remark < counts->remarks + counts->remark_count; remark++) {
        if (remark->style != style || !remark_has_total(remark))
            continue;
        const Numeral *now = remark->count.total.numerals.items;
        votes.zeros += now->length == 1 ? -1 : line_comment(remark->line)[now->at] == '0';
        if (last && last->length != now->length) {
            votes.left += last->at == now->at;
            votes.right += last->at + last->length == now->at + now->length;
        }
        last = now;
    }
    return votes;
}

/* What follows keeps its column, where there are blanks to give or take. */
static void write_numeral(GString *comment, Numeral old, int value, Alignment alignment)
{
    if (old.value == value)
        return;
    bool has_zero = alignment.zeros > 0 || (old.length > 1 && comment->str[old.at] == '0');
    g_autofree char *digits = g_strdup_printf("%0*d", has_zero ? 2 : 1, value);
    int growth = (int)strlen(digits) - old.length;
    g_string_insert(g_string_erase(comment, old.at, old.length), old.at, digits);
    gssize end = old.at + (gssize)strlen(digits);
    bool is_right = alignment.right > alignment.left && old.at > 0 && comment->str[old.at - 1] == ' ';
    size_t blanks_after = strspn(comment->str + end, " ");
    if (growth == 1 && is_right && (old.at == 1 || comment->str[old.at - 2] == ' '))
        g_string_erase(comment, old.at - 1, 1);
    else if (growth == 1 && blanks_after > 2)
        g_string_erase(comment, end, 1);
    else if (growth == -1 && (is_right || (blanks_after > 1 && comment->str[end + (gssize)blanks_after])))
        g_string_insert_c(comment, is_right ? old.at : end, ' ');
}

static void write_numerals(GString *comment, const Numerals *old, const Numerals *new, Alignment alignment)
{
    for (int i = MIN(old->count, new->count) - 1; i >= 0; i--)
        write_numeral(comment, old->items[i], new->items[i].value, alignment);
}

static void write_cost(GString *comment, const Count *old, const Count *new)
{
    if (old->extra.length && !new->extra.length)
        g_string_erase(comment, old->lead_end, old->extra.at + old->extra.length - old->lead_end);
    else if (!old->extra.length && new->extra.length)
        g_string_insert(comment, old->lead_end, " + 1");
    else
        write_numeral(comment, old->extra, new->extra.value, (Alignment){0});
    write_numerals(comment, &old->lead, &new->lead, (Alignment){0});
}

/* The document's own bytes are parsed again, as they need not be UTF-8. Numbers are written from right to left. */
static bool write_remark(Revision *revision, const Remark *remark, Alignment alignment)
{
    Document *document = line_document(revision, remark->line);
    const char *text = document ? document_line(document, remark->line->number) : "";
    size_t start = comment_start(text);
    Count old;
    if (!start || !count_parse(text + start, &old))
        return false;
    const Count *new = &remark->count;
    g_autoptr(GString) comment = g_string_new(text + start);
    bool is_sum = !remark_has_total(remark) && new->sum.numerals.count;
    if (remark->is_lone) {
        write_numerals(comment, &old.lead, &new->total.numerals, alignment);
    } else if (old.total.kind == TOTAL_BEFORE) {
        write_cost(comment, &old, new);
        write_numerals(comment, &old.total.numerals, &new->total.numerals, alignment);
    } else {
        write_numerals(comment, &old.total.numerals, is_sum ? &new->sum.numerals : &new->total.numerals, alignment);
        write_numerals(comment, &old.sum.numerals, &new->sum.numerals, (Alignment){0});
        write_cost(comment, &old, new);
    }
    if (g_str_equal(comment->str, text + start))
        return false;
    document_splice(document, remark->line->number, start, strlen(text + start), comment->str);
    document_set_note(document, remark->line->number, "corrected the cycle count");
    return true;
}

unsigned recount(Revision *revision, const Version *version)
{
    g_autoptr(Survey) survey = survey_code(version->target, version->brief->plays, false);
    g_autoptr(Counts) counts = counts_new(version->target->program, survey->seen);
    g_autofree bool *corrected = g_new0(bool, (size_t)counts->remark_count + 1);
    correct_all(version, counts, corrected);
    unsigned lines = 0;
    const Style *style = NULL;
    Alignment alignment = {0};
    for (int i = 0; i < counts->remark_count; i++) {
        const Remark *remark = &counts->remarks[i];
        if (!corrected[i] || remark->twin > i)
            continue;
        if (remark->style != style)
            alignment = alignment_of(counts, style = remark->style);
        lines += write_remark(revision, remark, alignment);
    }
    return lines;
}
