#include "amiga/bus.h"

#include "amiga/chips.h"
#include "amiga/poll.h"
#include "base/compiler.h"

/* A CIA has the data this long before the access ends. */
enum { CIA_HOLD_SLOTS = 3 };

static int take_slot(Board *board, int hpos)
{
    Amiga *amiga = &board->amiga;
    if (amiga->slots.grants[hpos] > amiga->horizon)
        return chips_grant_slot(board, hpos);
    int slot = slots_grant(&amiga->slots, hpos);
    amiga->chips_hpos = slot + 1;
    return slot;
}

static BusRead read_custom(Board *board, int hpos, unsigned reg)
{
    int slot = take_slot(board, hpos);
    uint16_t value = custom_read(board, reg);
    if (reg > INTREQR || reg == SERDATR)
        chips_schedule(board);
    if (board->watch) {
        value = board->watch->custom_read(board->watch, watch_time(&board->amiga, slot + 1), reg, value);
        watch_done(board);
    }
    if (reg <= INTREQR)
        board->polls->heard[reg / 2] = value;
    return (BusRead){slot + ACCESS_SLOTS, value};
}

static int reach_cia(Board *board, int hpos)
{
    return chips_catch_up(board, cia_access_end(&board->amiga.beam, hpos) - CIA_HOLD_SLOTS) + CIA_HOLD_SLOTS;
}

static BusRead read_device(Board *board, int hpos, uint32_t address)
{
    switch (device_at(address)) {
    case DEVICE_CUSTOM: return read_custom(board, hpos, custom_register_at(address));
    case DEVICE_ROM: return (BusRead){hpos + ACCESS_SLOTS, os_rom_word(address % ADDRESS_SPACE & ~1U)};
    case DEVICE_CIAS: {
        BusRead read = {.hpos = reach_cia(board, hpos)};
        read.value = cias_read(board, address);
        if ((address % ADDRESS_SPACE & ~1U) == CIAA_PRA_WORD)
            board->polls->heard_buttons = (uint8_t)read.value;
        chips_schedule(board);
        return read;
    }
    default: return (BusRead){hpos + ACCESS_SLOTS, 0};
    }
}

ALWAYS_INLINE BusRead read_anything(Board *board, int hpos, uint32_t address)
{
    Amiga *amiga = &board->amiga;
    uint32_t page = page_of(amiga, address), offset = memory_offset(page, address) & ~1U;
    if (page_lane(page) == LANE_OTHER)
        return read_device(board, hpos, address);
    if (page_lane(page) == LANE_CHIP_BUS)
        hpos = take_slot(board, hpos);
    if (span_holds(amiga->blitter.spans[CHANNEL_D], offset))
        dma_settle(board);
    return (BusRead){hpos + ACCESS_SLOTS, load_word(amiga->memory + offset)};
}

static NEVER_INLINE BusRead read_and_note(Board *board, int hpos, uint32_t address)
{
    const Beam *beam = &board->amiga.beam;
    Clock start = beam_clock(beam, hpos);
    BusRead read = read_anything(board, hpos, address);
    poll_note_read(board, address, start, beam_clock(beam, read.hpos));
    return read;
}

BusRead bus_slow_read(Board *board, int hpos, uint32_t address)
{
    return board->sees_every_access ? read_and_note(board, hpos, address) : read_anything(board, hpos, address);
}

static int write_device(Board *board, int hpos, uint32_t address, uint16_t value)
{
    Device device = device_at(address);
    if (device == DEVICE_CUSTOM) {
        unsigned reg = custom_register_at(address);
        int slot = take_slot(board, hpos);
        if (board->watch)
            board->watch->custom_write(board->watch, watch_time(&board->amiga, slot + 1), reg, value);
        custom_write(board, reg, value, WRITER_CPU);
        hpos = slot + ACCESS_SLOTS;
    } else if (device == DEVICE_CIAS) {
        hpos = reach_cia(board, hpos);
        cias_write(board, address, value);
    } else {
        hpos += ACCESS_SLOTS;
    }
    chips_schedule(board);
    return hpos;
}

static int prepare_write(Board *board, int hpos, uint32_t page, uint32_t address)
{
    if (page_lane(page) == LANE_CHIP_BUS) {
        hpos = take_slot(board, hpos);
        uint32_t offset = memory_offset(page, address) & ~1U;
        if (offset < board->amiga.config.chip_size)
            dma_prepare_write(board, offset);
    }
    return hpos + ACCESS_SLOTS;
}

int bus_slow_write_word(Board *board, int hpos, uint32_t address, uint16_t value)
{
    uint32_t page = page_of(&board->amiga, address);
    if (page_lane(page) == LANE_OTHER)
        return write_device(board, hpos, address, value);
    hpos = prepare_write(board, hpos, page, address);
    store_word(board->amiga.memory + memory_offset(page, address), value);
    return hpos;
}

int bus_slow_write_byte(Board *board, int hpos, uint32_t address, uint8_t value)
{
    uint32_t page = page_of(&board->amiga, address);
    /* The 68000 puts a byte on both halves of the bus, and the chips take the whole word. */
    if (page_lane(page) == LANE_OTHER)
        return write_device(board, hpos, address, (uint16_t)(value << 8 | value));
    hpos = prepare_write(board, hpos, page, address);
    board->amiga.memory[memory_offset(page, address)] = value;
    return hpos;
}

int bus_reset_chips(Board *board, int hpos)
{
    Amiga *amiga = &board->amiga;
    hpos = chips_catch_up(board, hpos);
    custom_write(board, DMACON, (uint16_t)~SETCLR, WRITER_CPU);
    custom_write(board, INTENA, (uint16_t)~SETCLR, WRITER_CPU);
    for (size_t cia = 0; cia < G_N_ELEMENTS(amiga->cias); cia++)
        cia_reset(&amiga->cias[cia], chips_now(amiga) / E_CLOCK_SLOTS);
    custom_write(board, INTREQ, (uint16_t)~SETCLR, WRITER_CPU);
    cias_run(board);
    chips_schedule(board);
    return hpos;
}
