#include "asm68k/segments.h"

#include "asm68k/layout.h"

#include <string.h>

enum { MAX_SECTIONS = 10000 };

Segment *segment_new(Assembler *as, const char *name, HunkKind kind)
{
    if (as->segments->len == MAX_SECTIONS)
        asm_fatal(as, "there are more than %d sections", MAX_SECTIONS);
    Segment *segment = g_new(Segment, 1);
    *segment = (Segment){.name = {.word = word_of(arena_text(as->options->arena, name, strlen(name)))},
                         .kind = kind,
                         .is_even = true,
                         .items = g_array_new(false, false, sizeof(Item)),
                         .pool = g_byte_array_new(),
                         .annotations = g_ptr_array_new(),
                         .start = {.kind = SYMBOL_LABEL, .segment = segment}};
    g_ptr_array_add(as->segments, segment);
    return segment;
}

void segment_free(void *data)
{
    Segment *segment = data;
    g_array_unref(segment->items);
    g_byte_array_unref(segment->pool);
    g_ptr_array_unref(segment->annotations);
    g_free(segment);
}

Segment *segment_named(Assembler *as, const char *name, HunkKind kind)
{
    const void *scope = GUINT_TO_POINTER(kind);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    Segment *segment = names_find(as->segment_names, word_of(valid), scope, false);
    if (!segment) {
        segment = segment_new(as, valid, kind);
        segment->name.scope = scope;
        g_hash_table_add(as->segment_names, segment);
    }
    return segment;
}

Segment *segment_current(Assembler *as)
{
    if (!as->segment)
        as->segment = segment_named(as, "CODE", HUNK_CODE);
    return as->segment;
}

bool segment_has_room(Assembler *as, uint64_t more_bytes)
{
    if (as->total_bytes + more_bytes > MAX_PROGRAM_BYTES)
        asm_fatal(as,
                  "this makes the program %" G_GUINT64_FORMAT " bytes, more than the %d MiB that a 68000 can address",
                  as->total_bytes + more_bytes, MAX_PROGRAM_BYTES >> 20);
    return !as->abandoned;
}

static void grow(Assembler *as, Segment *segment, uint32_t size)
{
    as->total_bytes += size;
    segment->size = segment->offset += size;
}

void segment_add(Assembler *as, Item item)
{
    Segment *segment = segment_current(as);
    item.offset = segment->offset;
    item.size = layout_item(as, &item);
    if (!segment_has_room(as, item.size))
        return;
    if (item.kind != ITEM_LABEL && item.kind != ITEM_INSTRUCTION)
        segment->is_even &= item.kind == ITEM_VALUE && item.width > 1;
    g_array_append_val(segment->items, item);
    grow(as, segment, item.size);
}

void segment_add_bytes(Assembler *as, const void *bytes, size_t size)
{
    Segment *segment = segment_current(as);
    if (size == 0 || !segment_has_room(as, size))
        return;
    SourceLine *line = this_line(as);
    GArray *items = segment->items;
    Item *last = items->len > 0 ? &g_array_index(items, Item, items->len - 1) : NULL;
    if (last && last->kind == ITEM_BYTES && last->line == line) {
        last->size += (uint32_t)size;
    } else {
        Item item = {.kind = ITEM_BYTES,
                     .offset = segment->offset,
                     .size = (uint32_t)size,
                     .pool_at = segment->pool->len,
                     .line = line};
        g_array_append_val(items, item);
    }
    g_byte_array_append(segment->pool, bytes, (unsigned)size);
    segment->is_even &= size % 2 == 0;
    grow(as, segment, (uint32_t)size);
}

void segment_add_quantity(Assembler *as, ItemKind kind, unsigned width, Quantity quantity)
{
    quantity.dialect = as->dialect;
    segment_add(as, (Item){.kind = (uint8_t)kind,
                           .width = (uint8_t)width,
                           .line = this_line(as),
                           .quantity = arena_copy(as->scratch, &quantity, sizeof quantity)});
}

void segment_make_even(Assembler *as)
{
    static const Quantity word = {.count = {NULL, 2}};
    if (!segment_current(as)->is_even)
        segment_add(as, (Item){.kind = ITEM_ALIGN, .width = 1, .quantity = &word});
    as->segment->is_even = true;
}

void segment_add_label(Assembler *as, Symbol *label)
{
    label->segment = segment_current(as);
    label->segment->has_labels = true;
    segment_add(as, (Item){.kind = ITEM_LABEL, .label = label});
}

Expression segment_here(Assembler *as)
{
    Symbol *here = symbol_new(as, word_of(""), NULL);
    here->kind = SYMBOL_LABEL;
    segment_add_label(as, here);
    return (Expression){&here->node, 0};
}
