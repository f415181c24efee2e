#include "amiga/chips.h"
#include "amiga/watch.h"

enum {
    COPPER_NOT_MOVE = 0x0001, /* in the first word */
    COPPER_SKIP = 0x0001,     /* in the second */
    COPPER_IGNORES_BLITTER = 0x8000,
    COPPER_REGISTER_BITS = 0x01FE,
    COPPER_HPOS_BITS = 0x00FE,
    COPPER_TOP_LINE_BIT = 0x80, /* always compared */
    /* A short line has an odd number of slots. The copper wastes this one, and works in the next. */
    WASTED_SLOT = 0xE0,
};

static bool is_wasted(const Beam *beam, int slot)
{
    return slot == WASTED_SLOT && beam->line_slots == SHORT_LINE_SLOTS;
}

static int slot_after(const Beam *beam, int slot)
{
    int next = slot + (is_wasted(beam, slot) ? 1 : 2);
    return next < beam->line_slots - 1 ? next : HPOS_NEVER;
}

/* Less than 0, 0 or more, as the beam is above, on or below the line that the instruction names. */
static int compare_line(const Copper *copper, const Beam *beam)
{
    int mask = copper->second >> 8 | COPPER_TOP_LINE_BIT;
    return (beam->line & mask) - (copper->first >> 8 & mask);
}

/* The comparator looks one copper cycle ahead, which after the wasted slot is position 0. */
static bool reaches_hpos(const Copper *copper, int slot)
{
    int mask = copper->second & COPPER_HPOS_BITS;
    return ((slot % 2 ? 0 : slot + 2) & mask) >= (copper->first & mask);
}

/* The first slot from this one in which the beam is where the instruction asks. */
static int waking_slot(const Copper *copper, const Beam *beam, int slot)
{
    int lines_past = compare_line(copper, beam);
    if (lines_past)
        return lines_past > 0 ? slot : HPOS_NEVER;
    int earliest = (copper->first & copper->second & COPPER_HPOS_BITS) - 2;
    if (earliest > slot)
        slot = earliest < beam->line_slots - 1 ? earliest : HPOS_NEVER;
    while (slot != HPOS_NEVER && !reaches_hpos(copper, slot))
        slot = slot_after(beam, slot);
    return slot;
}

static bool waits_for_blitter(const Amiga *amiga)
{
    return !(amiga->copper.second & COPPER_IGNORES_BLITTER) && amiga->blitter.active;
}

void copper_wake(Board *board, int hpos)
{
    Amiga *amiga = &board->amiga;
    Copper *copper = &amiga->copper;
    int slot = hpos + hpos % 2;
    if (!amiga_dma_on(amiga, DMACON_COPEN) || copper->state == COPPER_HALTED || slot >= amiga->beam.line_slots - 1)
        copper->next_slot = HPOS_NEVER;
    else
        copper->next_slot = copper->state == COPPER_WAITING ? waking_slot(copper, &amiga->beam, slot) : slot;
}

static void jump(Copper *copper, unsigned list, CopperState state)
{
    copper->jump_list = (uint8_t)list;
    copper->state = (uint8_t)state;
    copper->skips_move = false;
}

void copper_start_line(Board *board)
{
    if (!board->amiga.beam.line)
        jump(&board->amiga.copper, 0, COPPER_RESTARTING);
    copper_wake(board, 0);
}

void copper_jump(Board *board, unsigned list, int hpos)
{
    Copper *copper = &board->amiga.copper;
    bool woken = copper->state == COPPER_WAITING && amiga_dma_on(&board->amiga, DMACON_COPEN);
    jump(copper, list, woken ? COPPER_WOKEN : COPPER_JUMPING);
    copper_wake(board, hpos);
}

static uint16_t fetch(Board *board)
{
    Amiga *amiga = &board->amiga;
    ChipRam ram = amiga_chip_ram(amiga);
    uint32_t offset = amiga->copper.pc & ram.mask;
    if (span_holds(amiga->blitter.spans[CHANNEL_D], offset))
        dma_settle(board);
    amiga->copper.pc += 2;
    return chip_read(ram, offset);
}

static void move(Board *board, int slot)
{
    Copper *copper = &board->amiga.copper;
    AmigaWatch *watch = board->watch;
    unsigned reg = copper->first & COPPER_REGISTER_BITS;
    /* Even a MOVE that is skipped halts it. */
    copper->state = reg < (copper->dangerous ? BLTCON0 : COP1LCH) ? COPPER_HALTED : COPPER_FIRST_WORD;
    if (copper->state == COPPER_HALTED) {
        copper->next_slot = HPOS_NEVER;
    } else if (!copper->skips_move) {
        if (watch && watch->hears_copper[reg / 2])
            watch->copper_write(watch, watch_time(&board->amiga, slot + 1), reg, copper->second, copper->pc - 4);
        if (reg == COPJMP1 || reg == COPJMP2)
            jump(copper, reg == COPJMP2, COPPER_JUMPING);
        else
            custom_write(board, reg, copper->second, WRITER_COPPER);
    }
    copper->skips_move = false;
}

static void decode(Board *board, int slot)
{
    Copper *copper = &board->amiga.copper;
    AmigaWatch *watch = board->watch;
    if (watch && watch->copper_instruction) {
        board->amiga.hpos = slot + 1;
        watch->copper_instruction(watch, copper->pc - 4, copper->first, copper->second);
    }
    if (copper->first & COPPER_NOT_MOVE) {
        copper->state = COPPER_DECODING;
        copper->skips_move = false;
    } else {
        move(board, slot);
    }
}

static void load_pc(Copper *copper)
{
    copper->pc = copper->locations[copper->jump_list];
    copper->state = COPPER_FIRST_WORD;
}

static void step_on_bus(Board *board, int slot)
{
    Copper *copper = &board->amiga.copper;
    switch (copper->state) {
    case COPPER_FIRST_WORD:
        copper->first = fetch(board);
        copper->state = COPPER_SECOND_WORD;
        break;
    case COPPER_SECOND_WORD:
        copper->second = fetch(board);
        decode(board, slot);
        break;
    case COPPER_JUMPING:
        /* The second half of a jump is lost if it would fall in the next line. */
        if (slot == board->amiga.beam.line_slots - 2)
            load_pc(copper);
        else
            copper->state = COPPER_LOADING_PC;
        break;
    default: load_pc(copper);
    }
}

/* These steps leave the slot to others, but most of them need it to be free of bitplanes. */
static void step_off_bus(Amiga *amiga, int slot, bool free)
{
    Copper *copper = &amiga->copper;
    const Beam *beam = &amiga->beam;
    if (copper->state == COPPER_WOKEN) {
        copper->state = COPPER_LOADING_PC_WOKEN;
    } else if (copper->state == COPPER_WAITING && waits_for_blitter(amiga)) {
        copper->next_slot = COPPER_HELD;
    } else if (free) {
        switch (copper->state) {
        case COPPER_DECODING: copper->state = copper->second & COPPER_SKIP ? COPPER_SKIPPING : COPPER_WAITING; break;
        case COPPER_WAITING: copper->state = COPPER_FIRST_WORD; break;
        case COPPER_SKIPPING:
            if (slot < beam->line_slots - 2) {
                copper->skips_move = waking_slot(copper, beam, slot) == slot && !waits_for_blitter(amiga);
                copper->state = COPPER_FIRST_WORD;
            }
            break;
        default: load_pc(copper);
        }
    }
    if (copper->state == COPPER_WAITING && copper->next_slot < HPOS_NEVER)
        copper->next_slot = waking_slot(copper, beam, copper->next_slot);
}

void copper_step(Board *board)
{
    enum {
        BUS_STATES = 1 << COPPER_FIRST_WORD | 1 << COPPER_SECOND_WORD | 1 << COPPER_JUMPING | 1 << COPPER_LOADING_PC |
                     1 << COPPER_RESTARTING
    };
    Amiga *amiga = &board->amiga;
    Copper *copper = &amiga->copper;
    int slot = copper->next_slot;
    bool wasted = is_wasted(&amiga->beam, slot), free = !wasted && !amiga->slots.owners[slot];
    copper->next_slot = slot_after(&amiga->beam, slot);
    if (!(BUS_STATES >> copper->state & 1)) {
        step_off_bus(amiga, slot, free);
    } else if (copper->state == COPPER_LOADING_PC && !free) {
        load_pc(copper);
    } else if (free || wasted) {
        /* The blitter's steps have been counted up to here. */
        slots_deny(&amiga->slots, slot, 1);
        amiga->chips_hpos = slot + 1;
        amiga->blitter.due_to = MAX(amiga->blitter.due_to, slot + 1);
        if (free)
            step_on_bus(board, slot);
    }
}
