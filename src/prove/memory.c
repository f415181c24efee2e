#include "base/bits.h"
#include "prove/engine.h"

enum {
    ROM_READ_BITS = 14,
    CELLS_PER_STEP = 4, /* of the budget */
    PAGE_COUNT = ADDRESS_SPACE / 256,
    FIRST_CART_PAGE = CART_SELECT / 256,
    HOTSPOT_PAGE = PAGE_COUNT - 1,
    RIOT_PORTS_PAGE_BIT = 0x02, /* A9 */
};

struct RomRead {
    int32_t page;
    Value lows, value; /* the latter is stored plus 1, so that 0 is a free slot */
};

RomRead *rom_reads_new(void)
{
    return g_new0(RomRead, 1 << ROM_READ_BITS);
}

/* A bit for each page of the 6507's 8K. */
static uint32_t pages_of(const Step *step, Span span)
{
    ByteSet pages = value_set(&step->analysis->values, span.pages);
    uint64_t folded = pages.words[0] | pages.words[1] | pages.words[2] | pages.words[3];
    return (uint32_t)(folded | folded >> PAGE_COUNT);
}

static ByteSet lows_of(const Step *step, Span span)
{
    return value_set(&step->analysis->values, span.lows);
}

/* A bit for each of the TIA's registers, of those low bytes that have A7 clear. */
static uint64_t tia_part(ByteSet lows)
{
    return lows.words[0] | lows.words[1];
}

static ByteSet riot_part(ByteSet lows)
{
    return (ByteSet){{0, 0, lows.words[2], lows.words[3]}};
}

static ByteSet hotspots(const Step *step)
{
    const CartType *type = step->analysis->board.cart->type;
    int first = type->first_hotspot & 0xFF;
    return set_between(first, first + type->hotspot_count - 1);
}

static Cell ram_cell(unsigned low)
{
    return (Cell)(CELL_RAM + low % RAM_SIZE);
}

/* NO_CELL if the RAM there is not followed. */
static Cell cart_cell(const Analysis *analysis, unsigned address, bool *is_write_port)
{
    const Board *board = &analysis->board;
    if (!board_ram_size(board))
        return NO_CELL;
    RamPort port = cart_ram_port(board->cart, board->scratch, (uint16_t)address);
    *is_write_port = port.writes;
    return port.index < 0 ? NO_CELL : (Cell)(CELL_CART + port.index);
}

Cell memory_cell(const Analysis *analysis, const Reach *reach, bool writing)
{
    int address = reach_address(reach);
    if (address < 0 || !(address & CART_SELECT))
        return address >= 0 && selects_ram((uint16_t)address) ? ram_cell((unsigned)address) : NO_CELL;
    bool is_write_port = false;
    Cell cell = cart_cell(analysis, (unsigned)address, &is_write_port);
    return is_write_port == writing ? cell : NO_CELL;
}

static unsigned vector_cell(const Analysis *analysis, unsigned vector, unsigned page)
{
    return CELL_CART + board_ram_size(&analysis->board) + vector * CART_PAGES + page % CART_PAGES;
}

Value memory_vector_lows(const Step *step, const State *state, Cell pointer, unsigned page)
{
    const Analysis *analysis = step->analysis;
    for (unsigned i = 0; i < analysis->vector_count; i++)
        if (analysis->vectors[i] == pointer)
            return state->cells[vector_cell(analysis, i, page)];
    return VALUE_ANY;
}

static void put(const Step *step, State *state, Cell cell, Value value, bool may_miss)
{
    Analysis *analysis = step->analysis;
    state_write(state, cell, may_miss ? value_join(&analysis->values, state->cells[cell], value) : value);
    for (unsigned i = 0; i < analysis->vector_count; i++) {
        Cell low = analysis->vectors[i];
        if (cell != low && cell != low + 1)
            continue;
        uint32_t pages = pages_of(step, (Span){.pages = state->cells[low + 1]});
        for (unsigned page = 0; page < CART_PAGES; page++)
            state->cells[vector_cell(analysis, i, page)] =
                (pages | pages >> CART_PAGES) >> page & 1 ? state->cells[low] : VALUE_NONE;
    }
}

static void add_switch(Step *step, Mapping mapping)
{
    for (unsigned i = 0; i < step->switch_count; i++)
        if (step->switches[i] == mapping)
            return;
    if (step->switch_count < G_N_ELEMENTS(step->switches))
        step->switches[step->switch_count++] = mapping;
    else
        step->analysis->exhausted = true;
}

/* Returns whether the access may be to a hotspot. */
static bool touch_hotspots(Step *step, const Reach *reach, Span span)
{
    Analysis *analysis = step->analysis;
    ByteSet lows = lows_of(step, span), hit = set_meet(lows, hotspots(step));
    if (set_is_empty(hit))
        return false;
    bool surely =
        reach->count == 1 && pages_of(step, span) == 1U << HOTSPOT_PAGE && set_is_empty(set_without(lows, hit));
    FOR_EACH_BYTE(low, &hit) {
        Mapping mapping = board_touch(&analysis->board, step->next.mapping, (uint16_t)(HOTSPOT_PAGE << 8 | low));
        if (surely || !analysis->hopes)
            add_switch(step, mapping);
        else if (mapping != step->next.mapping)
            analysis_doubt(analysis, step->node, DOUBT_HOTSPOT);
    }
    step->has_switched |= surely;
    return true;
}

static Value read_rom(const Step *step, int32_t page, Value lows)
{
    Analysis *analysis = step->analysis;
    const uint8_t *bytes = analysis->board.cart->rom + page;
    if (value_is_exact(lows))
        return bytes[lows];
    RomRead *read = &analysis->rom_reads[(lows * 0x9E3779B1U + (uint32_t)page * 0x85EBCA6BU) >> (32 - ROM_READ_BITS)];
    if (!read->value || read->page != page || read->lows != lows) {
        ByteSet members = value_set(&analysis->values, lows), found = {0};
        FOR_EACH_BYTE(low, &members)
            set_add(&found, bytes[low]);
        *read = (RomRead){page, lows, value_of(&analysis->values, found) + 1};
        analysis->steps += 2;
    }
    return read->value - 1;
}

/* A read of the write port stores whatever is on the bus. */
static ByteSet read_cart_ram(const Step *step, State *state, unsigned page, ByteSet lows)
{
    const Values *values = &step->analysis->values;
    ByteSet found = {0};
    step->analysis->steps += set_size(lows) / CELLS_PER_STEP;
    FOR_EACH_BYTE(low, &lows) {
        bool is_write_port = false;
        Cell cell = cart_cell(step->analysis, page << 8 | low, &is_write_port);
        if (cell == NO_CELL)
            return value_set(values, VALUE_ANY);
        if (is_write_port)
            state_write(state, cell, VALUE_ANY);
        found = set_join(found, value_set(values, state->cells[cell]));
    }
    return found;
}

static bool has_timer(ByteSet lows, bool setting)
{
    FOR_EACH_BYTE(low, &lows) {
        uint16_t address = (uint16_t)(SWCHA | low);
        if (setting ? riot_sets_timer(address) : riot_selects_timer(address) && !(address & 1))
            return true;
    }
    return false;
}

static ByteSet read_page(Step *step, State *state, const Reach *reach, Span span, unsigned page, bool wanted)
{
    const Values *values = &step->analysis->values;
    ByteSet lows = lows_of(step, span), any = value_set(values, VALUE_ANY), found = {0};
    if (page >= FIRST_CART_PAGE) {
        int32_t offset = board_offset(&step->analysis->board, step->next.mapping, (uint16_t)(page << 8));
        /* The byte at a hotspot comes from the new bank, as does any that is read after one. */
        if (page == HOTSPOT_PAGE && touch_hotspots(step, reach, span))
            return any;
        if (offset < 0)
            return read_cart_ram(step, state, page, lows);
        return wanted ? value_set(values, read_rom(step, offset, span.lows)) : any;
    }
    ByteSet riot = riot_part(lows);
    if (page & RIOT_PORTS_PAGE_BIT && has_timer(riot, false))
        clock_read_timer(&state->clock, INTIM);
    if (page & RIOT_PORTS_PAGE_BIT || tia_part(lows) || !wanted)
        return any;
    FOR_EACH_BYTE(low, &riot)
        found = set_join(found, value_set(values, state->cells[ram_cell(low)]));
    return found;
}

static Value read_reach(Step *step, State *state, const Reach *reach, bool wanted)
{
    Values *values = &step->analysis->values;
    Cell cell = memory_cell(step->analysis, reach, false);
    if (cell != NO_CELL)
        return state->cells[cell];
    ByteSet found = {0};
    unsigned pages = 0;
    for (const Span *span = reach->spans; span < reach->spans + reach->count; span++)
        FOR_EACH_IN(page, pages_of(step, *span)) {
            step->analysis->steps += pages++ % 2;
            found = set_join(found, read_page(step, state, reach, *span, page, wanted));
            wanted &= !set_is_empty(set_without(value_set(values, VALUE_ANY), found));
        }
    return wanted ? value_of(values, found) : VALUE_ANY;
}

Value memory_read(Step *step, State *state, const Reach *reach)
{
    return read_reach(step, state, reach, true);
}

void memory_dummy_read(Step *step, State *state, const Reach *reach)
{
    read_reach(step, state, reach, false);
}

static void write_cart(Step *step, State *state, const Reach *reach, Span span, unsigned page, Value value)
{
    ByteSet lows = lows_of(step, span);
    if (page == HOTSPOT_PAGE)
        touch_hotspots(step, reach, span);
    if (board_offset(&step->analysis->board, step->next.mapping, (uint16_t)(page << 8)) >= 0)
        return;
    step->analysis->steps += set_size(lows) / CELLS_PER_STEP;
    FOR_EACH_BYTE(low, &lows) {
        bool is_write_port = false;
        Cell cell = cart_cell(step->analysis, page << 8 | low, &is_write_port);
        if (cell != NO_CELL && is_write_port)
            put(step, state, cell, value, reach_address(reach) < 0);
    }
}

static void snoop(Step *step, const Reach *reach, ByteSet lows, Value value)
{
    Analysis *analysis = step->analysis;
    ByteSet bytes = value_set(&analysis->values, value);
    /* A 3F board takes every address of the TIA's alike. */
    ByteSet heard = set_meet(lows, set_between(analysis->board.cart->type->scheme == SCHEME_3E ? 0x3E : 0, 0x3F));
    FOR_EACH_BYTE(low, &heard)
        FOR_EACH_BYTE(byte, &bytes)
            add_switch(step, board_snoop(&analysis->board, step->next.mapping, (uint16_t)low, (uint8_t)byte));
    step->has_switched |= reach_address(reach) >= 0 && !set_is_empty(heard);
    analysis->steps += set_size(heard) * set_size(bytes);
}

void memory_write(Step *step, State *state, const Reach *reach, Value value)
{
    bool may_miss = reach_address(reach) < 0;
    uint64_t registers = 0;
    ByteSet ram = {0};
    for (const Span *span = reach->spans; span < reach->spans + reach->count; span++) {
        ByteSet lows = lows_of(step, *span);
        FOR_EACH_IN(page, pages_of(step, *span)) {
            if (page >= FIRST_CART_PAGE) {
                write_cart(step, state, reach, *span, page, value);
                continue;
            }
            registers |= tia_part(lows);
            if (!page && step->analysis->board.cart->type->scheme >= SCHEME_3F)
                snoop(step, reach, lows, value);
            if (!(page & RIOT_PORTS_PAGE_BIT)) {
                ram = set_join(ram, riot_part(lows));
            } else if (has_timer(riot_part(lows), true)) {
                clock_forget_timer(&state->clock);
                state->setter = state->waited = NULL;
                state->trail.shows = true;
            } else if (has_timer(riot_part(lows), false)) {
                /* An indexed store reads first. */
                clock_read_timer(&state->clock, INTIM);
            }
        }
    }
    if (may_miss)
        step->analysis->steps += (set_size(ram) + (unsigned)__builtin_popcountll(registers)) / CELLS_PER_STEP;
    FOR_EACH_BYTE(low, &ram)
        put(step, state, ram_cell(low), value, may_miss);
    if (registers)
        beam_write(step, state, registers, value, may_miss);
}

static bool restrict_reach(const Step *step, Reach *reach, const Ranges *ranges)
{
    Values *values = &step->analysis->values;
    Reach kept = {0};
    for (const Span *span = reach->spans; span < reach->spans + reach->count; span++) {
        ByteSet pages = value_set(values, span->pages), kept_pages = {0}, kept_lows = {0};
        FOR_EACH_BYTE(page, &pages) {
            ByteSet lows = set_meet(lows_of(step, *span), ranges_from(ranges, (int)(page % PAGE_COUNT) << 8));
            kept_lows = set_join(kept_lows, lows);
            if (!set_is_empty(lows))
                set_add(&kept_pages, page);
        }
        if (!set_is_empty(kept_lows))
            kept.spans[kept.count++] = (Span){value_of(values, kept_pages), value_of(values, kept_lows)};
    }
    if (kept.count)
        *reach = kept;
    return kept.count;
}

bool memory_assume(const Step *step, Reach *reach)
{
    const Intent *intent = step->node->intent;
    return !intent || !intent->assumed[ASSUME_ADDRESS].count ||
           restrict_reach(step, reach, &intent->assumed[ASSUME_ADDRESS]);
}

static bool is_wild(const Step *step, const State *state, const Reach *reach)
{
    const uint64_t beam_registers = 1 << VSYNC | 1 << WSYNC | 1 << RSYNC;
    ByteSet returns = {0};
    for (unsigned depth = 0; depth < graph_call(&step->analysis->graph, step->node->spot.call)->depth; depth++)
        returns = set_join(returns, set_between(state->call_tops[depth] - 1, state->call_tops[depth]));
    for (const Span *span = reach->spans; span < reach->spans + reach->count; span++)
        FOR_EACH_IN(page, pages_of(step, *span) & ((1U << FIRST_CART_PAGE) - 1)) {
            ByteSet lows = lows_of(step, *span);
            if (tia_part(lows) & beam_registers ||
                (page & RIOT_PORTS_PAGE_BIT ? has_timer(riot_part(lows), true)
                                            : !set_is_empty(set_meet(lows, returns))))
                return true;
        }
    return false;
}

void memory_hope(const Step *step, const State *state, Reach *reach)
{
    Analysis *analysis = step->analysis;
    const Intent *intent = step->node->intent;
    if (!analysis->hopes || reach_address(reach) >= 0 || (intent && intent->assumed[ASSUME_ADDRESS].count) ||
        !is_wild(step, state, reach))
        return;
    /* Where the machine has not been, the hope is for the start of the table that the instruction names. */
    const Sighting *seen = analysis->hopes->by_site[step->node->site];
    Range hoped =
        seen && !range_is_empty(seen->address) ? seen->address : range_of(step->instruction.operand % ADDRESS_SPACE);
    Ranges ranges = {{hoped}, 1};
    if (!restrict_reach(step, reach, &ranges))
        reach->count = 0;
    analysis_doubt(analysis, step->node, DOUBT_STORE);
}
