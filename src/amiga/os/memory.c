/* exec's memory functions. The list of blocks is kept outside the Amiga's RAM, where a stray write cannot harm it. */
#include "amiga/os/rom.h"

#include <string.h>

enum { BLOCK_ALIGNMENT = 8, VECTOR_HEADER = 4, ALLOCATION_CLOCKS = 400, CLEAR_CLOCKS_PER_BYTE = 5 };
/* A running system has used the bottom of each kind of RAM, so we hand that out last. */
enum { USUALLY_TAKEN = 0x10000 };

typedef struct {
    uint32_t start, usual_start, end, attributes;
} Region;

enum { REGION_COUNT = 3 };

/* In the order in which exec tries them. Slow RAM counts as fast. */
static Region region(const System *system, unsigned index)
{
    const OsConfig *config = &system->os->config;
    const uint32_t starts[] = {OS_FAST_START, OS_SLOW_START, 0};
    const uint32_t sizes[] = {config->fast_size, config->slow_size, config->chip_size};
    uint32_t start = starts[index], end = start + sizes[index];
    Region found = {start, MIN(start + USUALLY_TAKEN, end), end, MEMF_PUBLIC | (start ? MEMF_FAST : MEMF_CHIP)};
    if (!start)
        found.start = CHIP_RESERVED;
    if (system->state->area - start < sizes[index])
        found.start = system->state->area + AREA_SIZE;
    /* The stacks lie either just above the system's area or at the top. */
    if (system->state->stack - STACK_SIZE == found.start)
        found.start += 2 * STACK_SIZE;
    else if (system->state->stack + STACK_SIZE == end)
        found.end -= 2 * STACK_SIZE;
    return found;
}

static bool suits(Region where, uint32_t requirements)
{
    return !(requirements & (MEMF_CHIP | MEMF_FAST) & ~where.attributes);
}

/* The free memory in the region just below block number `index`, or above the last block. It may be empty. */
static OsBlock gap_before(const OsState *state, unsigned index, Region where)
{
    uint32_t start = MAX(where.start, index ? state->blocks[index - 1].end : 0);
    uint32_t end = MIN(where.end, index < state->block_count ? state->blocks[index].start : UINT32_MAX);
    return (OsBlock){start, MAX(start, end), false};
}

static bool insert_block(System *system, unsigned index, OsBlock block)
{
    OsState *state = system->state;
    if (state->block_count == OS_MAX_BLOCKS) {
        stop_in_call(system, OS_UNSERVED_CALL,
                     "the program's memory is in more than %d pieces, the most that "
                     "rastertime keeps track of",
                     OS_MAX_BLOCKS);
        return false;
    }
    memmove(&state->blocks[index + 1], &state->blocks[index], (state->block_count++ - index) * sizeof block);
    state->blocks[index] = block;
    return true;
}

static void remove_block(OsState *state, unsigned index)
{
    memmove(&state->blocks[index], &state->blocks[index + 1], (--state->block_count - index) * sizeof(OsBlock));
}

static void join_with_next(OsState *state, unsigned index)
{
    OsBlock *block = &state->blocks[index];
    if (index + 1 < state->block_count && block->end == block[1].start && block->anywhere == block[1].anywhere) {
        block->end = block[1].end;
        remove_block(state, index + 1);
    }
}

/* Takes the first `size` free bytes of the region, or the last. */
static uint32_t take(System *system, Region where, uint32_t size, uint32_t requirements)
{
    OsState *state = system->state;
    for (unsigned tried = 0; tried <= state->block_count; tried++) {
        unsigned index = requirements & MEMF_REVERSE ? state->block_count - tried : tried;
        OsBlock gap = gap_before(state, index, where);
        if (gap.end - gap.start < size)
            continue;
        uint32_t start = requirements & MEMF_REVERSE ? gap.end - size : gap.start;
        if (!insert_block(system, index, (OsBlock){start, start + size, !(requirements & MEMF_CHIP)}))
            return 0;
        join_with_next(state, index);
        if (index)
            join_with_next(state, index - 1);
        return start;
    }
    return 0;
}

static uint32_t round_up(uint32_t size)
{
    return (size + BLOCK_ALIGNMENT - 1) & -(uint32_t)BLOCK_ALIGNMENT;
}

static uint32_t round_down(uint32_t address)
{
    return address & -(uint32_t)BLOCK_ALIGNMENT;
}

uint32_t memory_allocate(System *system, uint32_t size, uint32_t requirements)
{
    uint32_t address = 0;
    system->clocks += ALLOCATION_CLOCKS;
    for (unsigned i = 0; i < REGION_COUNT && !address && size && size <= M68K_ADDRESS_MASK; i++) {
        Region whole = region(system, i), usual = whole;
        if (!suits(whole, requirements))
            continue;
        usual.start = MAX(whole.start, whole.usual_start);
        if (!(requirements & MEMF_PACKED))
            address = take(system, usual, round_up(size), requirements);
        if (!address)
            address = take(system, whole, round_up(size), requirements);
    }
    if (!address)
        system->os->shortage = (OsShortage){size, requirements & MEMF_CHIP};
    if (address && requirements & MEMF_CLEAR) {
        guest_clear(system, address, size);
        system->clocks += size * CLEAR_CLOCKS_PER_BYTE;
    }
    return address;
}

/* A program may free any part of what it has. */
void memory_free(System *system, uint32_t address, uint32_t size)
{
    OsState *state = system->state;
    system->clocks += ALLOCATION_CLOCKS;
    if (!address || !size)
        return;
    uint32_t from = round_down(address & M68K_ADDRESS_MASK);
    uint32_t to = round_up((address & M68K_ADDRESS_MASK) + MIN(size, (uint32_t)M68K_ADDRESS_MASK));
    for (unsigned i = 0; i < state->block_count && from < to;) {
        OsBlock *block = &state->blocks[i], rest = {to, block->end, block->anywhere};
        if (from < block->start || from >= block->end) {
            i++;
            continue;
        }
        block->end = from;
        from = rest.end;
        if (block->start == block->end)
            remove_block(state, i);
        else
            i++;
        if (rest.start < rest.end)
            insert_block(system, i, rest);
    }
    if (from < to)
        stop_in_call(system, OS_ALERT, "the program frees %u bytes at $%06X, but $%06X is not allocated", size, address,
                     from);
}

uint32_t memory_allocate_vector(System *system, uint32_t size, uint32_t requirements)
{
    bool sane = size && size <= M68K_ADDRESS_MASK;
    uint32_t address = sane ? memory_allocate(system, size + VECTOR_HEADER, requirements) : 0;
    if (!address)
        return 0;
    guest_set_long(system, address, size + VECTOR_HEADER);
    return address + VECTOR_HEADER;
}

void memory_free_vector(System *system, uint32_t address)
{
    if (address)
        memory_free(system, address - VECTOR_HEADER, guest_long(system, address - VECTOR_HEADER));
}

uint32_t memory_available(const System *system, uint32_t requirements)
{
    uint32_t total = 0, unused = 0, largest = 0;
    for (unsigned i = 0; i < REGION_COUNT; i++) {
        Region where = region(system, i);
        if (!suits(where, requirements))
            continue;
        total += where.end - where.start;
        for (unsigned index = 0; index <= system->state->block_count; index++) {
            OsBlock gap = gap_before(system->state, index, where);
            unused += gap.end - gap.start;
            largest = MAX(largest, gap.end - gap.start);
        }
    }
    return requirements & MEMF_TOTAL ? total : requirements & MEMF_LARGEST ? largest : unused;
}

bool os_allocated_anywhere(const Os *os, uint32_t address)
{
    for (unsigned i = 0; i < os->state.block_count; i++)
        if (address >= os->state.blocks[i].start && address < os->state.blocks[i].end)
            return os->state.blocks[i].anywhere;
    return false;
}

static void alloc_mem(System *system)
{
    set_result(system, memory_allocate(system, system->d[0], system->d[1]));
}

static void alloc_abs(System *system)
{
    uint32_t start = round_down(system->a[1]), end = round_up(system->a[1] + system->d[0]), address = 0;
    system->clocks += ALLOCATION_CLOCKS;
    for (unsigned i = 0; i < REGION_COUNT && start < end; i++) {
        Region where = region(system, i);
        if (start >= where.start && end <= where.end)
            address = take(system, (Region){.start = start, .end = end}, end - start, where.attributes);
    }
    set_result(system, address);
}

static void free_mem(System *system)
{
    memory_free(system, system->a[1], system->d[0]);
}

static void alloc_vec(System *system)
{
    set_result(system, memory_allocate_vector(system, system->d[0], system->d[1]));
}

static void free_vec(System *system)
{
    memory_free_vector(system, system->a[1]);
}

static void avail_mem(System *system)
{
    system->clocks += ALLOCATION_CLOCKS;
    set_result(system, memory_available(system, system->d[1]));
}

static void type_of_mem(System *system)
{
    uint32_t address = system->a[1], attributes = address < OS_FAST_START ? MEMF_CHIP : MEMF_FAST;
    set_result(system, ram_from(&system->os->config, address) ? MEMF_PUBLIC | attributes : 0);
}

/* A program's own MemHeader lists its free chunks by rising address, so a list that does not rise has ended. */
static uint32_t chunk_after(System *system, uint32_t link, uint32_t previous)
{
    enum { CHUNK_CLOCKS = 40 };
    uint32_t chunk = guest_long(system, link);
    system->clocks += CHUNK_CLOCKS;
    return chunk > previous && chunk <= M68K_ADDRESS_MASK ? chunk : 0;
}

static void set_chunk(const System *system, uint32_t chunk, uint32_t next, uint32_t size)
{
    guest_set_long(system, chunk + MC_NEXT, next);
    guest_set_long(system, chunk + MC_BYTES, size);
}

static void allocate(System *system)
{
    uint32_t header = system->a[0], size = round_up(system->d[0]), link = header + MH_FIRST;
    uint32_t chunk = size ? chunk_after(system, link, 0) : 0;
    for (; chunk && guest_long(system, chunk + MC_BYTES) < size; chunk = chunk_after(system, link, link))
        link = chunk;
    set_result(system, chunk);
    if (!chunk)
        return;
    uint32_t next = guest_long(system, chunk + MC_NEXT), rest = guest_long(system, chunk + MC_BYTES) - size;
    if (rest)
        set_chunk(system, chunk + size, next, rest);
    guest_set_long(system, link, rest ? chunk + size : next);
    guest_set_long(system, header + MH_FREE, guest_long(system, header + MH_FREE) - size);
}

static void deallocate(System *system)
{
    uint32_t header = system->a[0], start = round_down(system->a[1]), end = round_up(system->a[1] + system->d[0]);
    if (!system->d[0])
        return;
    uint32_t before = 0, after = chunk_after(system, header + MH_FIRST, 0);
    for (; after && after < start; after = chunk_after(system, before, before))
        before = after;
    uint32_t before_end = before ? before + guest_long(system, before + MC_BYTES) : 0;
    if (before_end > start || (after && after < end)) {
        stop_in_call(system, OS_ALERT, "the program gives Deallocate %u bytes at $%06X, some of which are free already",
                     system->d[0], start);
        return;
    }
    guest_set_long(system, header + MH_FREE, guest_long(system, header + MH_FREE) + end - start);
    if (after == end) {
        end += guest_long(system, after + MC_BYTES);
        after = guest_long(system, after + MC_NEXT);
    }
    if (before && before_end == start)
        start = before;
    else
        guest_set_long(system, before ? before + MC_NEXT : header + MH_FIRST, start);
    set_chunk(system, start, after, end - start);
}

// clang-format off
static const uint16_t copy_mem[] = {
    0x3208, 0xE209, BRANCH(CS, 18), /*        move.w a0,d1; lsr.b #1,d1; bcs bytes */
    0x3209, 0xE209, BRANCH(CS, 15), /*        move.w a1,d1; lsr.b #1,d1; bcs bytes */
    0x7220, BRANCH(T, 8),           /*        moveq #32,d1; bra longs */
    0x22D8, 0x22D8, 0x22D8, 0x22D8, /*        move.l (a0)+,(a1)+ */
    0x22D8, 0x22D8, 0x22D8, 0x22D8,
    0x9081, BRANCH(CC, -10),        /* longs: sub.l d1,d0 */
    0xD081, BRANCH(T, 1),           /*        add.l d1,d0; bra bytes */
    0x12D8,                         /*        move.b (a0)+,(a1)+ */
    0x5380, BRANCH(CC, -3),         /* bytes: subq.l #1,d0 */
    OPCODE_RTS,
};

const CallTable exec_memory_calls = {
    [SLOT(186)] = {allocate, NO_CODE},
    [SLOT(192)] = {deallocate, NO_CODE},
    [SLOT(198)] = {alloc_mem, NO_CODE},
    [SLOT(204)] = {alloc_abs, NO_CODE},
    [SLOT(210)] = {free_mem, NO_CODE},
    [SLOT(216)] = {avail_mem, NO_CODE},
    [SLOT(534)] = {type_of_mem, NO_CODE},
    [SLOT(624)] = {NULL, CODE(copy_mem)},
    [SLOT(630)] = {NULL, CODE(copy_mem)}, /* CopyMemQuick */
    [SLOT(684)] = {alloc_vec, NO_CODE},
    [SLOT(690)] = {free_vec, NO_CODE},
};
// clang-format on
