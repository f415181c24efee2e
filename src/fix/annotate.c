/* Adds cycle counts to the kernel, in the manner of those that each file already has. */
#include "fix/recount.h"

#include "atari/cost.h"

#include <string.h>

enum { TAB_COLUMNS = 8, USUAL_COLUMN = 28, LONGEST_DETOUR_STEPS = 24, NEAR_LINES = 12 };

/* The pieces of "; (3)", "; 3 = @07" and "; 19:". */
typedef struct {
    char *opening, *closing;             /* round the cost */
    char *total_opening, *total_closing; /* NULL if there are no totals */
    char *branch;                        /* for one that stays in its page */
    bool has_costs, pads_with_zero, totals_on_stores;
} Manner;

typedef struct {
    Revision *revision;
    const Version *version;
    Counts *counts;
    const Visit *visits;
    GHashTable *manners; /* by file */
} Annotator;

static void manner_free(void *data)
{
    Manner *manner = data;
    g_free(manner->opening);
    g_free(manner->closing);
    g_free(manner->total_opening);
    g_free(manner->total_closing);
    g_free(manner->branch);
    g_free(manner);
}

/* A poll in one pass, after Boyer and Moore: it finds the majority if there is one. */
typedef struct {
    char *leader;
    unsigned margin, votes;
} Poll;

static void vote(Poll *poll, const char *text, size_t start, size_t end)
{
    g_autofree char *choice = g_strndup(text + start, end - start);
    poll->votes++;
    if (poll->margin == 0) {
        g_free(poll->leader);
        poll->leader = g_strdup(choice);
    }
    poll->margin += g_str_equal(choice, poll->leader) ? 1 : -1U;
}

static char *winner(Poll *poll, const char *otherwise)
{
    return poll->leader ? poll->leader : g_strdup(otherwise);
}

typedef struct {
    Poll opening, closing, total_opening, total_closing, branch;
    unsigned lone, zeros, costs_off_stores, totals_off_stores;
} Census;

static void poll_remark(const Annotator *annotator, const Remark *remark, Census *census)
{
    const Document *document = line_document(annotator->revision, remark->line);
    const char *text = document ? document_line(document, remark->line->number) : "";
    const char *comment = text + comment_start(text);
    const Step *step = &annotator->counts->steps[remark->last];
    Count count;
    if (comment == text || !count_parse(comment, &count) || count.total.kind == TOTAL_BEFORE ||
        count.sum.numerals.count)
        return;
    const Numeral *lead = count.lead.items, *total = count.total.numerals.items;
    size_t cost_end = count.lead_end + strspn(comment + count.lead_end, ")]");
    if (remark->is_lone && lead->length > 1) {
        census->lone++;
        vote(&census->opening, comment, 0, lead->at);
        vote(&census->closing, comment, count.lead_end, cost_end + count.has_colon);
    }
    if (remark->cost != VERDICT_TRUE || count.extra.length)
        return;
    if (step_branches(step)) {
        if (!step->crosses && (count.lead.count > 1 || count.has_taken_mark || count.or_more))
            vote(&census->branch, comment, lead->at, count.lead_end);
        return;
    }
    vote(&census->opening, comment, 0, lead->at);
    vote(&census->closing, comment, count.lead_end, cost_end);
    bool has_total = remark_has_total(remark) && remark->total == VERDICT_TRUE && !remark->style->totals_before;
    census->costs_off_stores += step_tia_register(step) < 0;
    census->totals_off_stores += step_tia_register(step) < 0 && has_total;
    if (has_total && total->length > 1 && count.total.numerals.count == 1) {
        vote(&census->total_opening, comment, cost_end, total->at);
        vote(&census->total_closing, comment, total->at + total->length, count.end);
        census->zeros += comment[total->at] == '0';
    }
}

static const Manner *manner_of(Annotator *annotator, const char *file)
{
    Manner *manner = g_hash_table_lookup(annotator->manners, file);
    if (manner)
        return manner;
    Census census = {0};
    const Counts *counts = annotator->counts;
    for (const Remark *remark = counts->remarks; remark < counts->remarks + counts->remark_count; remark++)
        if (remark->line->file == file)
            poll_remark(annotator, remark, &census);
    bool is_fresh = census.opening.votes == 0;
    manner = g_new(Manner, 1);
    *manner = (Manner){
        .opening = winner(&census.opening, " "),
        .closing = winner(&census.closing, ""),
        .total_opening = winner(&census.total_opening, is_fresh ? " @" : NULL),
        .total_closing = winner(&census.total_closing, ""),
        .branch = winner(&census.branch, "2/3"),
        .has_costs = 2 * census.lone <= census.opening.votes,
        .pads_with_zero = is_fresh || census.zeros > 0,
        .totals_on_stores = 2 * census.totals_off_stores < census.costs_off_stores,
    };
    g_hash_table_insert(annotator->manners, (char *)file, manner);
    return manner;
}

/* A crossing is written down only if the run has shown it to be harmless, as `check` then takes it to be meant. */
static void append_cost(GString *out, const Annotator *annotator, const Manner *manner, int first, int last)
{
    const Counts *counts = annotator->counts;
    unsigned least = 0, most = 0;
    for (const Step *step = counts->steps + first; step <= counts->steps + last; step++) {
        uint32_t site = step->line->offset;
        bool crosses = counts->seen.crossed[site] && !report_blames(annotator->version->report, site);
        if (step_branches(step)) {
            g_string_append(out, !step->crosses ? manner->branch : crosses ? "2/4" : "2");
            return;
        }
        least += step->cycles +
                 (unsigned)(crosses && !counts->seen.stayed_in_page[site] && step->instruction.mode != MODE_IZY);
        most += step->cycles + crosses;
    }
    g_string_append_printf(out, least == most ? "%u" : "%u/%u", least, most);
}

/* In the file's numbering, from 1 to 76; or 0 if there is none to give. */
static int position_of(const Annotator *annotator, int last)
{
    const Counts *counts = annotator->counts;
    const Step *step = &counts->steps[last];
    int cycle = annotator->visits[step->line->offset].end_cycle, sync = last;
    if (cycle < 0 || step->syncs || step_branches(step) || operation_uses_stack(step->instruction.operation))
        return 0;
    while (sync > 0 && !counts->steps[sync].syncs)
        sync--;
    return within_line(cycle + counts_origin(counts, sync) - 1) + 1;
}

/* NULL if the file's manner has nothing to say of this line. */
static char *word_count(Annotator *annotator, const SourceLine *line, int first, int last, bool with_total)
{
    const Manner *manner = manner_of(annotator, line->file);
    int position = with_total ? position_of(annotator, last) : 0;
    if (!manner->has_costs)
        return position ? g_strdup_printf("%s%d%s", manner->opening, position, manner->closing) : NULL;
    GString *text = g_string_new(manner->opening);
    append_cost(text, annotator, manner, first, last);
    g_string_append(text, manner->closing);
    bool is_store = step_tia_register(&annotator->counts->steps[last]) >= 0;
    if (position && manner->total_opening && (is_store || !manner->totals_on_stores))
        g_string_append_printf(text, manner->pads_with_zero ? "%s%02d%s" : "%s%d%s", manner->total_opening, position,
                               manner->total_closing);
    return g_string_free(text, false);
}

static size_t column_of(const char *text, size_t length)
{
    size_t column = 0;
    for (size_t i = 0; i < length; i++)
        column += text[i] == '\t' ? TAB_COLUMNS - column % TAB_COLUMNS : 1;
    return column;
}

/* The blanks that bring a line out to the nearest comment that follows code. */
static char *blanks_for(const Document *document, unsigned number)
{
    const char *own = document_line(document, number);
    size_t goal = USUAL_COLUMN + (*own == '\t' ? 4 : 0), column = column_of(own, strlen(own));
    bool uses_tabs = *own == '\t';
    for (unsigned distance = 2 * NEAR_LINES; distance > 1; distance--) {
        const char *text = document_line(document, distance % 2 ? number + distance / 2 : number - distance / 2);
        size_t start = comment_start(text);
        if (start > 2 && start - 1 > strspn(text, " \t") &&
            (text[start - 2] == '\t' || strncmp(text + start - 3, "  ", 2) == 0)) {
            goal = column_of(text, start - 1);
            uses_tabs = text[start - 2] == '\t';
        }
    }
    if (column >= goal)
        return g_strdup(uses_tabs ? "\t" : " ");
    return uses_tabs ? g_strnfill(goal / TAB_COLUMNS - column / TAB_COLUMNS, '\t') : g_strnfill(goal - column, ' ');
}

static void write_count(Document *document, unsigned number, const char *count)
{
    const char *text = document_line(document, number);
    size_t start = comment_start(text), blanks = strspn(text + start, " \t");
    if (!start) {
        g_autofree char *lead = blanks_for(document, number);
        g_autofree char *comment = g_strconcat(lead, ";", count, NULL);
        document_splice(document, number, strlen(text), 0, comment);
        return;
    }
    /* The author's words must not read as part of the count. */
    char next = text[start + blanks];
    const char *gap = !next ? "" : g_str_has_suffix(count, ":") ? " " : g_ascii_isalpha(next) ? "  " : " ; ";
    g_autofree char *lead = g_strconcat(count, gap, NULL);
    document_splice(document, number, start, blanks, lead);
}

/* What ran during the picture, and the short paths between that the run did not take. */
static bool *find_kernel(const Annotator *annotator)
{
    const Counts *counts = annotator->counts;
    bool *in_kernel = g_new0(bool, (size_t)counts->step_count + 1);
    for (int i = 0; i < counts->step_count; i++)
        in_kernel[i] = annotator->visits[counts->steps[i].line->offset].in_picture;
    for (int i = 0; i < counts->step_count; i++) {
        const Step *step = &counts->steps[i];
        for (int way = 0; way < 2 && step_branches(step) && annotator->visits[step->line->offset].in_picture; way++) {
            int start = way ? step->target : step->falls ? i + 1 : NO_STEP;
            for (int k = start; k != NO_STEP && k < start + LONGEST_DETOUR_STEPS;
                 k = counts->steps[k].falls ? k + 1 : NO_STEP) {
                if (annotator->visits[counts->steps[k].line->offset].ran)
                    break;
                in_kernel[k] = true;
            }
        }
    }
    return in_kernel;
}

static bool has_count(const Counts *counts, const SourceLine *line, int first, int last)
{
    /* The last line of a macro has no remark of its own where the call has one. */
    Count count;
    if (count_parse(line_comment(line), &count) && !count.lead.doubtful)
        return true;
    for (int i = first; i <= last; i++) {
        const Remark *remark = remark_of(counts, i);
        if (remark && (remark->has_cost || remark_has_total(remark) || remark->is_lone || !remark->count.lead.doubtful))
            return true;
    }
    return false;
}

/* The last step of a macro call that has no choices in it, which is counted as one. Otherwise the step itself. */
static int end_of_call(const Counts *counts, int first, const SourceLine **line)
{
    const SourceLine *own = counts->steps[first].line, *call = outermost_call(own);
    const SourceLine *above = own->offset ? program_line_at(counts->program, own->offset - 1) : NULL;
    *line = own;
    if (call == own || (above && outermost_call(above) == call))
        return first;
    for (int i = first; step_is_straight(&counts->steps[i]); i++)
        if (outermost_call(counts->steps[i + 1].line) != call) {
            *line = call;
            return i;
        }
    return first;
}

/* A line with several uses gets only what is true of them all. */
typedef struct {
    const SourceLine *line;
    char *full, *bare;
} Proposal;

static void narrow(char **kept, char *other)
{
    if (g_strcmp0(*kept, other) != 0)
        g_clear_pointer(kept, g_free);
    g_free(other);
}

static GArray *propose(Annotator *annotator)
{
    const Counts *counts = annotator->counts;
    g_autofree bool *in_kernel = find_kernel(annotator);
    g_autoptr(GHashTable) by_text = g_hash_table_new(NULL, NULL);
    GArray *proposals = g_array_new(false, false, sizeof(Proposal));
    for (int first = 0, last; first < counts->step_count; first = last + 1) {
        const SourceLine *line;
        last = end_of_call(counts, first, &line);
        if (!in_kernel[first] || has_count(counts, line, first, last) || !line_document(annotator->revision, line) ||
            strstr(line->text, "/*"))
            continue;
        Proposal proposal = {line, word_count(annotator, line, first, last, true),
                             word_count(annotator, line, first, last, false)};
        unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(by_text, line->text));
        if (number) {
            narrow(&g_array_index(proposals, Proposal, number - 1).full, proposal.full);
            narrow(&g_array_index(proposals, Proposal, number - 1).bare, proposal.bare);
        } else {
            g_array_append_val(proposals, proposal);
            g_hash_table_insert(by_text, (char *)line->text, GUINT_TO_POINTER(proposals->len));
        }
    }
    return proposals;
}

unsigned annotate(Revision *revision, const Version *version)
{
    g_autoptr(Survey) survey = survey_code(version->target, version->brief->plays, true);
    g_autoptr(Counts) counts = counts_new(version->target->program, survey->seen);
    counts_judge(counts);
    g_autoptr(GHashTable) manners = g_hash_table_new_full(NULL, NULL, NULL, manner_free);
    g_autoptr(GArray) proposals = propose(&(Annotator){revision, version, counts, survey->visits, manners});
    unsigned lines = 0;
    for (unsigned i = 0; i < proposals->len; i++) {
        Proposal *proposal = &g_array_index(proposals, Proposal, i);
        const char *count = proposal->full ? proposal->full : proposal->bare;
        if (count)
            write_count(line_document(revision, proposal->line), proposal->line->number, count);
        lines += count != NULL;
        g_free(proposal->full);
        g_free(proposal->bare);
    }
    return lines;
}
