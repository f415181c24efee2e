#include "fix/spans.h"

#include "atari/cost.h"
#include "atari/watch.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE_BYTES = 256, DELAY_LOOP_STEPS = 2 };

static bool straddles(unsigned first, unsigned last)
{
    return first / PAGE_BYTES != last / PAGE_BYTES;
}

/* The line behind an address as an instruction sees it: in its own bank if that has one, or else in any. */
static const SourceLine *line_at_address(const Program *program, const SourceLine *from, uint16_t address,
                                         uint32_t *offset)
{
    size_t size;
    program_image(program, &size);
    unsigned window = size <= CART_WINDOW / 2 ? CART_WINDOW / 2 : CART_WINDOW;
    uint32_t own = from->offset + address % window - from->address % window;
    for (uint32_t tries = 0; address & CART_SELECT && tries <= size / PAGE_BYTES; tries++) {
        *offset = tries ? own % PAGE_BYTES + (tries - 1) * PAGE_BYTES : own;
        const SourceLine *line = program_line_at(program, *offset);
        if (line && (line->address + *offset - line->offset - address) % window == 0)
            return line;
    }
    return NULL;
}

/* The last line of data under a label, before any padding or code. NULL if it begins with those. */
static const SourceLine *table_end(const Program *program, const Symbol *label)
{
    const SourceLine *last = NULL;
    for (uint32_t offset = label->offset; offset < label->offset + label->size; offset += last->size) {
        const SourceLine *line = program_line_at(program, offset);
        if (!line || line->kind != LINE_DATA)
            break;
        last = line;
    }
    return last;
}

/* Indexes that the run did not reach should stay in the page too. */
static void widen_to_table(const Program *program, Span *span)
{
    const SourceLine *end = table_end(program, span->table);
    if (!end)
        return;
    int first = MIN(span->first, span->address - (int)(span->offset - span->table->offset));
    int last = span->address + (int)(end->offset + end->size - 1 - span->offset);
    if (MAX(last, span->last) - first >= PAGE_BYTES)
        return;
    span->table_end = last >= span->last ? end : NULL;
    span->first = (uint16_t)first;
    span->last = (uint16_t)MAX(last, span->last);
}

static bool span_of(const Program *program, const Crossing *crossing, Span *span)
{
    size_t size;
    const SourceLine *culprit = program_line_at(program, crossing->site);
    if (!culprit)
        return false;
    bool is_branch = OPCODES[program_image(program, &size)[crossing->site]].mode == MODE_REL;
    *span = (Span){culprit, .first = crossing->first, .last = crossing->last, .is_branch = is_branch};
    span->address = is_branch ? MIN(crossing->first, culprit->address) : crossing->reached;
    if (is_branch && span->address != crossing->first)
        span->address = (uint16_t)(crossing->first - 2);
    if (!line_at_address(program, culprit, span->address, &span->offset))
        return false;
    span->table = is_branch ? NULL : program_label_at(program, span->offset);
    if (span->table)
        widen_to_table(program, span);
    return true;
}

static int by_offset(const void *left, const void *right)
{
    const Span *one = left, *other = right;
    int64_t first = (int64_t)one->offset + one->first - one->address,
            second = (int64_t)other->offset + other->first - other->address;
    return (first > second) - (first < second);
}

GArray *spans_at_fault(const Version *version, const Survey *survey)
{
    GArray *spans = g_array_new(false, false, sizeof(Span));
    for (unsigned i = 0; i < survey->crossings->len; i++) {
        const Crossing *crossing = &g_array_index(survey->crossings, Crossing, i);
        Span span;
        if (report_blames(version->report, crossing->site) && span_of(version->target->program, crossing, &span))
            g_array_append_val(spans, span);
    }
    g_array_sort(spans, by_offset);
    return spans;
}

/* Padding adds no instructions, so two versions have the same steps. */
static void add_branches(GArray *spans, const Program *program, const Program *original, const Survey *survey)
{
    g_autoptr(GArray) old_array = flow_read(original);
    g_autoptr(Counts) counts = counts_new(program, survey->seen);
    const Step *old = (const Step *)old_array->data;
    for (int i = 0; i < counts->step_count && counts->step_count == (int)old_array->len; i++) {
        const Step *step = &counts->steps[i];
        const SourceLine *line = step->line;
        if (!step->crosses || old[i].crosses || step->target == NO_STEP || survey->seen.crossed[line->offset])
            continue;
        if (!remark_of(counts, i) && !(step->ends_spin && i - step->target < DELAY_LOOP_STEPS))
            continue;
        const SourceLine *upper = counts->steps[MIN(i, step->target)].line;
        uint16_t next = (uint16_t)(line->address + line->size), target = step->instruction.operand;
        Span span = {line,
                     .offset = upper->offset,
                     .address = upper->address,
                     .first = MIN(next, target),
                     .last = MAX(next, target),
                     .is_branch = true};
        g_array_append_val(spans, span);
    }
}

static GPtrArray *labels_of(const Program *program)
{
    size_t size;
    program_image(program, &size);
    GPtrArray *labels = g_ptr_array_new();
    for (uint32_t offset = 0; offset < size;) {
        const Symbol *label = program_label_at(program, offset);
        offset = label ? label->offset + label->size : offset + 1;
        if (label)
            g_ptr_array_add(labels, (void *)label);
    }
    return labels;
}

/* For each of the labels, the one in the other version, or NULL. A label on padding can come and go. */
static GPtrArray *counterparts(const GPtrArray *labels, const Program *program)
{
    enum { MOST_SKIPPED = 8 };
    g_autoptr(GPtrArray) others = labels_of(program);
    GPtrArray *found = g_ptr_array_new();
    for (unsigned i = 0, next = 0; i < labels->len; i++) {
        void *other = NULL;
        for (unsigned k = next; !other && k < MIN(others->len, next + MOST_SKIPPED); k++)
            if (g_str_equal(((const Symbol *)others->pdata[k])->name, ((const Symbol *)labels->pdata[i])->name)) {
                other = others->pdata[k];
                next = k + 1;
            }
        g_ptr_array_add(found, other);
    }
    return found;
}

static void add_tables(GArray *spans, const Program *program, const Program *original, const Mentions *mentions)
{
    g_autoptr(GPtrArray) labels = labels_of(program);
    g_autoptr(GPtrArray) olds = counterparts(labels, original);
    for (unsigned i = 0; i < labels->len; i++) {
        const Symbol *label = labels->pdata[i], *old = olds->pdata[i];
        const SourceLine *end = old && mentions_of(mentions, label->name) & (MENTION_LOW | MENTION_AS_DATA)
                                    ? table_end(program, label)
                                    : NULL;
        unsigned extent = end ? end->offset + end->size - 1 - label->offset : 0;
        if (!end || !straddles(label->address, label->address + extent) ||
            straddles(old->address, old->address + extent))
            continue;
        Span span = {
            program_line_at(program, label->offset),    label, end, label->offset, label->address, label->address,
            .last = (uint16_t)(label->address + extent)};
        g_array_append_val(spans, span);
    }
}

GArray *spans_at_risk(const Version *version, const Version *original, const Survey *survey, const Mentions *mentions)
{
    GArray *spans = g_array_new(false, false, sizeof(Span));
    add_branches(spans, version->target->program, original->target->program, survey);
    add_tables(spans, version->target->program, original->target->program, mentions);
    g_array_sort(spans, by_offset);
    return spans;
}

/* As with `lda $F900,y`, which stays where it is while the table moves. */
static bool has_lost_its_table(const Program *program, const Program *original, const Step *step, const Step *old)
{
    uint16_t address = old->instruction.operand;
    if (old->instruction.mode < MODE_ABS || address != step->instruction.operand || subtracts_from_label(old->line))
        return false;
    uint32_t offset;
    const SourceLine *was = line_at_address(original, old->line, address, &offset);
    if (!was || was->kind != LINE_DATA || !operation_reads(old->instruction.operation))
        return false;
    const SourceLine *now = program_line_at(program, offset);
    return !now || now->offset != was->offset || !g_str_equal(now->text, was->text);
}

static char *code_objection(const Version *version, const Version *original)
{
    g_autoptr(GArray) steps = flow_read(version->target->program);
    g_autoptr(GArray) olds = flow_read(original->target->program);
    const Cartridge *cart = &original->target->cart;
    if (steps->len != olds->len)
        return g_strdup("other code would be assembled");
    for (unsigned i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i), *old = &g_array_index(olds, Step, i);
        bool switches = old->instruction.mode >= MODE_ABS && cart_is_hotspot(cart, old->instruction.operand);
        const char *trouble = NULL;
        /* The next instruction is in another bank, which does not move. */
        if (switches && cart->type->scheme == SCHEME_ATARI && step->line->address != old->line->address)
            trouble = "switches banks, and would move";
        else if (step->instruction.opcode != old->instruction.opcode ||
                 (step->target != old->target && old->target != NO_STEP &&
                  step->instruction.operand == old->instruction.operand) ||
                 (step_branches(old) && step->target != old->target))
            trouble = "would no longer lead where it does";
        else if (!switches && has_lost_its_table(version->target->program, original->target->program, step, old))
            trouble = "reads a fixed address, whose bytes would move";
        if (trouble)
            return g_strdup_printf("%s:%u %s", old->line->file, old->line->number, trouble);
    }
    return NULL;
}

/* The nearest label in the same page whose page number the source takes; or -1. */
static int page_partner(const GPtrArray *labels, int index, const Mentions *mentions)
{
    const Symbol *label = labels->pdata[index];
    for (int way = -1; way <= 1; way += 2)
        for (int i = index + way; i >= 0 && i < (int)labels->len; i += way) {
            const Symbol *other = labels->pdata[i];
            if (!other || straddles(other->address, label->address))
                break;
            if (mentions_of(mentions, other->name) & MENTION_HIGH)
                return i;
        }
    return -1;
}

/* A pointer is often given the low byte of one label and the high byte of another. */
static char *pointer_objection(const Program *program, const Program *original, const Mentions *mentions)
{
    g_autoptr(GPtrArray) olds = labels_of(original);
    g_autoptr(GPtrArray) labels = counterparts(olds, program);
    for (int i = 0; i < (int)olds->len; i++) {
        const Symbol *old = olds->pdata[i], *label = labels->pdata[i];
        if (!label || (mentions_of(mentions, old->name) & (MENTION_LOW | MENTION_HIGH)) != MENTION_LOW)
            continue;
        int partner = page_partner(olds, i, mentions);
        const Symbol *fellow = partner < 0 ? old : labels->pdata[partner];
        if (fellow && straddles(label->address, fellow->address) &&
            (partner >= 0 || page_partner(labels, i, mentions) < 0))
            return g_strdup_printf("%s, whose high byte the source never takes, would leave its page", old->name);
    }
    return NULL;
}

char *layout_objection(const Version *version, const Version *original, const Mentions *mentions)
{
    if (version->target->cart.size != original->target->cart.size)
        return g_strdup("the ROM would grow");
    char *objection = code_objection(version, original);
    return objection ? objection : pointer_objection(version->target->program, original->target->program, mentions);
}
