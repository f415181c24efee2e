#include "asm68k/emit.h"

#include "asm68k/instruction.h"
#include "asm68k/layout.h"
#include "base/big_endian.h"

#include <string.h>

static uint32_t import_index(Assembler *as, Symbol *symbol)
{
    if (!symbol->import) {
        bool is_common = symbol->binding == BINDING_COMMON;
        ObjectSymbol import = {.name = symbol->name.word.text,
                               .binding = symbol->binding == BINDING_PRIVATE ? BINDING_GLOBAL : symbol->binding,
                               .section = SECTION_UNDEFINED,
                               .value = is_common ? (uint32_t)symbol->expression.number : 0};
        g_array_append_val(as->object->symbols, import);
        symbol->import = (int32_t)as->object->symbols->len;
    }
    return (uint32_t)symbol->import - 1;
}

/* Another source may define what this one does not, unless it is local, or a slip of letter case. */
static bool may_be_imported(Assembler *as, const Symbol *symbol)
{
    if (symbol->import || symbol->binding != BINDING_PRIVATE)
        return true;
    return !symbol->name.scope && (as->options->is_linked || !symbol_in_other_case(as, symbol));
}

static void add_fixup(Assembler *as, const Slot *slot, Value value)
{
    Fixup fixup = {.at = slot->at, .width = slot->width, .kind = slot->kind, .addend = value.number, .line = as->line};
    fixup.is_short_branch = slot->is_short_branch;
    if (value.minus == &as->segment->start && value.base && fixup.kind == FIXUP_ABSOLUTE) {
        fixup.kind = FIXUP_PC_RELATIVE;
        fixup.addend = calculate(as, NODE_ADD, value.number, (int32_t)slot->at);
    } else if (value.minus || !value.base) {
        asm_error(as, "the labels are in different sections, whose distance is not known until the program is loaded");
        return;
    }
    fixup.to_symbol = value.base->kind == SYMBOL_UNDEFINED;
    if (value.base == &as->unknown || (fixup.to_symbol && !may_be_imported(as, value.base))) {
        value_number(as, value);
        return;
    }
    fixup.target = fixup.to_symbol ? import_index(as, (Symbol *)value.base) : (uint32_t)value.base->segment->index;
    if (as->section && as->section->kind != HUNK_BSS)
        g_array_append_val(as->section->fixups, fixup);
}

uint32_t slot_fill(Assembler *as, const Slot *slot, Value value)
{
    if (!value_is_absolute(value)) {
        if (as->stage == STAGE_EMITTING)
            add_fixup(as, slot, value);
        return 0;
    }
    int64_t half = INT64_C(1) << (8 * slot->width - 1), highest = (slot->is_signed ? half : 2 * half) - 1;
    if (slot->checked && (value.number < -half || value.number > highest))
        asm_error(as, "the %s %d ($%X) does not fit in %s: the range is %d to %d", slot->what, value.number,
                  (uint32_t)value.number, slot->width == 1 ? "a byte" : "a word", (int)-half, (int)highest);
    return (uint32_t)value.number;
}

/* Padding that is not whole units starts with zeros. */
static void fill(Assembler *as, const Item *item, uint8_t *bytes)
{
    Value value = evaluate(as, item->quantity->value);
    if (value_is_absolute(value) && value.number == 0)
        return;
    Slot slot = {.what = "value",
                 .width = item->width,
                 .checked = item->kind == ITEM_VALUE && !(item->quantity->dialect & NO_RANGE_CHECK)};
    for (uint32_t at = item->size % item->width; at < item->size && !as->line_failed; at += item->width) {
        slot.at = item->offset + at;
        big_endian_put(bytes + at, item->width, (uint64_t)(int32_t)slot_fill(as, &slot, value));
    }
}

static void emit_item(Assembler *as, const Item *item, uint8_t *bytes)
{
    if (item->kind == ITEM_BYTES) {
        if (item->size > 0)
            memcpy(bytes, as->segment->pool->data + item->pool_at, item->size);
    } else if (item->kind == ITEM_INSTRUCTION) {
        memcpy(bytes, instruction_encode(as, item).bytes, item->size);
    } else if (item->kind == ITEM_ASSERTION) {
        if (value_number(as, evaluate_offsets(as, item->quantity->value)) == 0)
            asm_error(as, "%s", item->quantity->message);
    } else {
        layout_item(as, item);
        if (item->kind != ITEM_LABEL && item->kind != ITEM_ORIGIN)
            fill(as, item, bytes);
    }
}

static void record_line(Section *section, const Item *item)
{
    SourceLine *line = item->line;
    if (!line || (line->size > 0 && item->size == 0))
        return;
    if (line->size == 0) {
        line->offset = item->offset;
        if (item->size > 0)
            g_ptr_array_add(section->lines, line);
    }
    line->size = item->offset + item->size - line->offset;
}

static bool holds_data(const uint8_t *bytes, uint32_t size)
{
    return size > 0 && (bytes[0] != 0 || memcmp(bytes, bytes + 1, size - 1) != 0);
}

static void emit_segment(Assembler *as, Segment *segment)
{
    Section *section = as->section = segment->index >= 0 ? as->object->sections->pdata[segment->index] : NULL;
    bool is_stored = section && section->kind != HUNK_BSS;
    g_autofree uint8_t *bytes = g_malloc0(segment->size + 1);
    layout_rewind(as, segment);
    for (unsigned i = 0; i < segment->items->len && !as->abandoned; i++) {
        const Item *item = &g_array_index(segment->items, Item, i);
        as->line_failed &= item->line == as->line;
        as->line = item->line ? item->line : as->line;
        segment->offset = item->offset;
        emit_item(as, item, bytes + item->offset);
        if (!is_stored && item->line && item->line->kind != LINE_FILL && holds_data(bytes + item->offset, item->size))
            asm_warning(as, "a BSS section holds only zeros, so this line's bytes are lost");
        if (section)
            record_line(section, item);
    }
    if (is_stored) {
        g_byte_array_unref(section->bytes);
        section->bytes = g_byte_array_new_take(g_steal_pointer(&bytes), segment->size);
    }
    /* A section that is left out for being empty may still have comments that speak of the whole program. */
    g_ptr_array_extend(section ? section->annotations : as->early_annotations, segment->annotations, NULL, NULL);
}

static void emit_symbol(Assembler *as, Symbol *symbol)
{
    ObjectSymbol emitted = {symbol->name.word.text, symbol->binding, .local = symbol->local, .line = symbol->line};
    if (symbol->kind == SYMBOL_EQUATE && as->options->export_equates)
        emitted.binding = BINDING_WEAK;
    if (symbol->kind == SYMBOL_UNDEFINED && symbol->binding == BINDING_COMMON)
        import_index(as, symbol);
    if (symbol->kind == SYMBOL_UNDEFINED || symbol->kind == SYMBOL_REGISTER ||
        (symbol->kind != SYMBOL_LABEL && emitted.binding == BINDING_PRIVATE))
        return;
    as->line = symbol->line ? (SourceLine *)symbol->line : as->line;
    as->line_failed = false;
    Value value = evaluate(as, (Expression){&symbol->node, 0});
    if (value.minus || (value.base && value.base->kind != SYMBOL_LABEL)) {
        asm_error(as, "%s cannot be exported: it is neither a number nor an address in this source", emitted.name);
        return;
    }
    emitted.section = value.base ? value.base->segment->index : SECTION_ABSOLUTE;
    emitted.value = (uint32_t)value.number;
    emitted.local |= symbol->kind != SYMBOL_LABEL;
    g_array_append_val(as->object->symbols, emitted);
}

void emit_object(Assembler *as)
{
    as->stage = STAGE_EMITTING;
    for (unsigned i = 0; i < as->segments->len; i++) {
        Segment *segment = as->segments->pdata[i];
        bool is_kept = !segment->offsets_only && (segment->size > 0 || segment->has_labels);
        segment->index = is_kept ? (int32_t)as->object->sections->len : -1;
        if (!is_kept)
            continue;
        Section *section = object_add_section(as->object, segment->name.word.text, segment->kind, segment->memory);
        section->size = segment->size;
        section->declaration = segment->declaration;
    }
    for (unsigned i = 0; i < as->segments->len; i++)
        emit_segment(as, as->segments->pdata[i]);
    /* In the order of their lines, which decides between labels on one byte. */
    for (unsigned i = 0; i < as->segments->len; i++) {
        const GArray *items = ((Segment *)as->segments->pdata[i])->items;
        for (unsigned k = 0; k < items->len; k++) {
            const Item *item = &g_array_index(items, Item, k);
            if (item->kind == ITEM_LABEL && item->label->name.word.length > 0)
                emit_symbol(as, item->label);
        }
    }
    for (unsigned i = 0; i < as->symbol_list->len; i++)
        if (((Symbol *)as->symbol_list->pdata[i])->kind != SYMBOL_LABEL)
            emit_symbol(as, as->symbol_list->pdata[i]);
    if (as->object->sections->len > 0)
        g_ptr_array_extend(((Section *)as->object->sections->pdata[0])->annotations, as->early_annotations, NULL, NULL);
}
