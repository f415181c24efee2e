/* Instructions start at the size that any address would need, and shrink. So a branch is short only if it can be
 * without counting on others that count on it, which is also vasm's result. */
#include "asm68k/layout.h"

#include "asm68k/instruction.h"
#include "asm68k/segments.h"

enum {
    /* An instruction that keeps changing its size is kept at the larger. */
    MAX_CHANGES = 6,
    /* Programs settle in under ten passes. A chain of branches that each make room for the next takes one each, so
     * the passes are limited, to keep time linear. After the first half of them instructions only grow. */
    MIN_PASSES = 60,
    MAX_PASSES = 1000,
    PASS_BUDGET_ITEMS = 20 << 20,
};

static uint32_t block_size(Assembler *as, const Item *item)
{
    Value count = evaluate_offsets(as, item->quantity->count);
    if (as->stage == STAGE_EMITTING && value_number(as, count) < 0)
        asm_error(as, "the count is %d, which is negative", count.number);
    if (!value_is_absolute(count) || count.number < 0)
        return 0;
    /* A count that comes from labels may be far out until they settle. */
    uint64_t size = (uint64_t)count.number * item->width;
    if (size > MAX_PROGRAM_BYTES && (!count.from_labels || as->stage == STAGE_EMITTING))
        segment_has_room(as, size - item->size);
    return size > MAX_PROGRAM_BYTES ? 0 : (uint32_t)size;
}

static uint32_t advance_size(Assembler *as, const Item *item)
{
    uint32_t wanted = (uint32_t)item->quantity->count.number, reached = as->segment->offset + as->segment->bias;
    if (wanted < reached && as->stage == STAGE_EMITTING)
        asm_error(as, "the section has already reached $%X, past $%X", reached, wanted);
    return wanted < reached ? 0 : wanted - reached;
}

uint32_t layout_item(Assembler *as, const Item *item)
{
    Segment *segment = as->segment;
    uint32_t address = segment->offset + segment->bias;
    switch ((ItemKind)item->kind) {
    case ITEM_LABEL:
        item->label->offset = segment->offset;
        item->label->address = address;
        item->label->absolute = segment->absolute;
        item->label->pass = as->pass;
        return 0;
    case ITEM_ORIGIN:
        segment->absolute = item->width > 0;
        segment->bias = segment->absolute ? (uint32_t)item->quantity->value.number - segment->offset : 0;
        return 0;
    case ITEM_INSTRUCTION: return instruction_encode(as, item).size;
    case ITEM_VALUE: return item->width;
    case ITEM_BLOCK: return block_size(as, item);
    case ITEM_ADVANCE: return advance_size(as, item);
    case ITEM_ALIGN: {
        uint32_t multiple = (uint32_t)item->quantity->count.number;
        return (multiple - address % multiple) % multiple;
    }
    default: return item->size;
    }
}

void layout_rewind(Assembler *as, Segment *segment)
{
    as->segment = segment;
    segment->offset = segment->bias = 0;
    segment->shift = 0;
    segment->absolute = false;
}

/* Returns the last item whose size changed, or NULL. */
static const Item *pass_over(Assembler *as, Segment *segment, bool only_growth)
{
    const Item *changed = NULL;
    layout_rewind(as, segment);
    for (unsigned i = 0; i < segment->items->len && !as->abandoned; i++) {
        Item *item = &g_array_index(segment->items, Item, i);
        segment->shift = (int32_t)(segment->offset - item->offset);
        item->offset = segment->offset;
        as->line = item->line ? item->line : as->line;
        if (item->kind == ITEM_INSTRUCTION && (only_growth || item->changes >= MAX_CHANGES))
            item->changes = KEEPS_ITS_SIZE;
        uint32_t size = item->kind == ITEM_BYTES ? item->size : layout_item(as, item);
        if (size != item->size) {
            as->total_bytes -= item->size;
            if (segment_has_room(as, size))
                as->total_bytes += size;
            item->size = size;
            item->changes = (uint8_t)(item->changes + (item->changes < MAX_CHANGES));
            changed = item->line || !changed ? item : changed;
        }
        segment->offset += size;
    }
    segment->size = segment->offset;
    return changed;
}

/* Makes constants of the equates that do not depend on labels. Chains of them run one way or the other. */
static void fold_equates(Assembler *as)
{
    unsigned count = as->symbol_list->len;
    for (unsigned i = 0; i < 2 * count; i++) {
        Symbol *symbol = as->symbol_list->pdata[i < count ? count - 1 - i : i - count];
        int32_t number;
        if (symbol->kind == SYMBOL_EQUATE && symbol->expression.node)
            evaluate_early(as, (Expression){&symbol->node, 0}, &number);
    }
}

void layout_settle(Assembler *as)
{
    as->stage = STAGE_SIZING;
    fold_equates(as);
    unsigned items = 1;
    for (unsigned i = 0; i < as->segments->len; i++)
        items += ((Segment *)as->segments->pdata[i])->items->len;
    unsigned passes = CLAMP(PASS_BUDGET_ITEMS / items, MIN_PASSES, MAX_PASSES);

    const Item *changed;
    do {
        as->pass++;
        changed = NULL;
        for (unsigned i = 0; i < as->segments->len; i++) {
            const Item *item = pass_over(as, as->segments->pdata[i], as->pass > passes / 2);
            changed = item ? item : changed;
        }
    } while (changed && as->pass < passes && !as->abandoned);
    if (changed) {
        as->line = changed->line ? changed->line : as->line;
        asm_fatal(as, "the size of this depends on labels that depend on its size, and does not settle");
    }
}
