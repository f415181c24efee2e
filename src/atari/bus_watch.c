#include "atari/bus_tia.h"

#include <glib.h>

/* With the clock stopped for BEND_MEET_TIMER, this much work is still believed to be on its way to the wait. */
enum { TIMER_GRACE_STEPS = 20000 };

static uint8_t read_ram(Run *run, uint16_t address, Cycle now, uint8_t data, Access access)
{
    RamHistory *history = &run->watch->ram;
    unsigned index = address % RAM_SIZE;
    RamUse use = history->use[index];
    if (access == ACCESS_STACK) {
        if (use == RAM_PUSHED)
            history->use[index] = RAM_PULLED;
        if (use != RAM_OVERWRITTEN)
            return data;
        history->use[index] = RAM_STORED;
        watch_note(run, EVENT_STACK_DAMAGE, now, RAM_BASE + index, use, history->writer[index]);
    } else if (use == RAM_UNSET) {
        watch_note(run, EVENT_UNSET_READ, now, RAM_BASE + index, data, 0);
        return data;
    } else if (use == RAM_PULLED || use == RAM_PUSHED) {
        watch_note(run, EVENT_STACK_READ, now, RAM_BASE + index, use, history->writer[index]);
    } else {
        return data;
    }
    return bent(run, BEND_SPARE_STACK) ? history->under[index] : data;
}

static void write_ram(Run *run, uint16_t address, Access access)
{
    RamHistory *history = &run->watch->ram;
    unsigned index = address % RAM_SIZE;
    RamUse use = history->use[index];
    uint8_t old = run->console->riot.ram[index];
    if (access == ACCESS_STACK) {
        if (use != RAM_PULLED)
            history->under[index] = old;
        history->use[index] = RAM_PUSHED;
        history->writer[index] = run->site;
    } else {
        if (use == RAM_PUSHED)
            history->under[index] = old;
        history->use[index] = use == RAM_PUSHED || use == RAM_OVERWRITTEN ? RAM_OVERWRITTEN : RAM_STORED;
        history->writer[index] = run->site;
    }
}

static bool is_stray(const Run *run, uint16_t address, Access access)
{
    const CartState *state = &run->console->cart;
    if (cart_is_hotspot(run->cart, address))
        return access != ACCESS_DATA;
    return cart_rom_offset(state, address) < 0 && cart_ram_port(run->cart, state, address).writes;
}

static uint8_t read_timer(Run *run, uint16_t address, Cycle now, uint8_t data)
{
    Riot *riot = &run->console->riot;
    Cycle since_wrap = now - riot->wraps_at;
    run->watch->meeting_timer = false;
    if (since_wrap >= 0 && !(address & 1) && bent(run, BEND_MEET_TIMER))
        return 0;
    data = bus_read_any(run, address, now, data);
    if (address & 1 && bent(run, BEND_MEET_TIMER))
        data &= TIMER_FLAG;
    watch_note(run, EVENT_TIMER_READ, now, address, data, since_wrap);
    return data;
}

static bool selects_controls(uint16_t address)
{
    enum { PORT_DATA_LINES = 0x1285 };
    unsigned input = address & TIA_READ_MASK;
    return selects_tia(address) ? input >= INPT0 && input <= INPT5 : (address & PORT_DATA_LINES) == SWCHA;
}

uint8_t watch_read(Run *run, uint16_t address, Cycle now, uint8_t data, Access access)
{
    if (access == ACCESS_DATA && bent(run, BEND_IMMEDIATE))
        return (uint8_t)address;
    if (selects_ram(address) && run->plain_stack && access <= ACCESS_STACK)
        return read_ram(run, address, now, run->console->riot.ram[address % RAM_SIZE], access);
    if (address & CART_SELECT && is_stray(run, address, access)) {
        int32_t offset = cart_rom_offset(&run->console->cart, address);
        if (bent(run, BEND_NO_STRAY))
            return offset < 0 ? data : run->cart->rom[offset];
        watch_note(run, EVENT_STRAY_ACCESS, now, address, access, 0);
    }
    if (access != ACCESS_DUMMY && riot_selects_timer(address))
        return read_timer(run, address, now, data);
    data = bus_read_any(run, address, now, data);
    if (access == ACCESS_DUMMY || access == ACCESS_FETCH)
        return data;
    if (selects_ram(address))
        return read_ram(run, address, now, data, access);
    run->watch->read_controls |= selects_controls(address);
    if (selects_tia(address)) {
        data ^= bent(run, BEND_FLIP_UNDRIVEN) ? TIA_UNDRIVEN_BITS : 0;
        watch_note(run, EVENT_TIA_READ, now, address, data, 0);
    }
    return data;
}

bool watch_motion(Run *run, unsigned address, Cycle now, int clock, uint8_t value)
{
    Tia *tia = &run->console->tia;
    unsigned objects = address == HMCLR ? (1 << OBJECT_COUNT) - 1 : 1U << (address - HMP0);
    value = address == HMCLR ? 0 : value;
    bool deferred = bent(run, BEND_DEFER_MOTION);
    FOR_EACH_IN(id, objects) {
        int end = object_motion_end(tia, id, clock + MOTION_DELAY, value);
        if (deferred)
            tia->registers[HMP0 + id] = value;
        else if (end != tia->motion_end[id] && tia->motion_end[id] != MOTION_ENDLESS)
            watch_note(run, EVENT_MOTION, now, address, id, end == MOTION_ENDLESS);
    }
    return deferred;
}

void watch_hmove(Run *run, Cycle now, int clock)
{
    const int prompt_clock = 3 * CLOCKS_PER_CYCLE; /* straight after WSYNC */
    Tia *tia = &run->console->tia;
    bool late = clock > prompt_clock && clock < HBLANK_CLOCKS - HMOVE_DELAY;
    tia_write(tia, run->frame->rows, late && bent(run, BEND_DEFER_MOTION) ? prompt_clock : clock, HMOVE, 0);
    watch_note(run, EVENT_HMOVE, now, HMOVE, 0, late && tia->last_motion_end > COMB_END_CLOCK);
}

void watch_tear(Run *run, unsigned address, Cycle now, int clock, uint8_t value)
{
    Tia *tia = &run->console->tia;
    LineMask before[LAYER_COUNT];
    objects_catch_up(tia, tia->restless & (1 << P0 | 1 << P1), clock);
    before[P0] = object_forecast(&tia->objects[P0]);
    before[P1] = object_forecast(&tia->objects[P1]);
    before[PF] = tia->playfield;
    tia_write(tia, run->frame->rows, clock, address, value);
    Tear tear;
    if (!tia_find_tear(tia, address, clock, before, &tear))
        return;
    if (bent(run, BEND_WRITE_EARLY))
        tia_mend_tear(tia, address, tear);
    else if (bent(run, BEND_WRITE_LATE))
        tia_put_off_tear(tia, address, tear, before);
    else
        watch_note(run, EVENT_TEAR, now, address, tear.layer, tear_pack(tear));
}

static void set_timer(Run *run, uint16_t address, Cycle now, uint8_t value)
{
    Riot *riot = &run->console->riot;
    Watch *watch = run->watch;
    watch->meeting_timer = bent(run, BEND_MEET_TIMER);
    if (watch->meeting_timer) {
        watch->timer_counts_left = bent(run, BEND_MEET_SIGN) ? TIMER_SIGN - 1 : 0;
        watch->timer_grace_steps = TIMER_GRACE_STEPS;
        riot->wraps_at = now + 1;
        run->stop_at = 0;
    }
    watch_note(run, EVENT_TIMER_SET, now, address, value, riot_wraps_on(riot, now));
}

void watch_write(Run *run, uint16_t address, Cycle now, uint8_t value, Access access)
{
    if (selects_tia(address)) {
        watch_write_tia(run, address & TIA_WRITE_MASK, now, bus_advance_tia(run, now), value);
        bus_snoop(run, address, value, true);
        return;
    }
    if (selects_ram(address))
        write_ram(run, address, access);
    else if (riot_sets_timer(address))
        set_timer(run, address, now, value);
    bus_write_any(run, address, now, value);
}
