#include "atari/bus_tia.h"

#include <glib.h>

/* VSYNC that stays on for longer than this cannot be one. */
enum { MAX_VSYNC_LINES = 50 };
/* The audio clocks end at these colour clocks of each line. */
enum { FIRST_SAMPLE_CLOCK = 37, SECOND_SAMPLE_CLOCK = 149 };

void bus_run_audio(Run *run, int samples)
{
    Frame *frame = run->frame;
    Console *console = run->console;
    const uint8_t *registers = console->tia.registers;
    while (frame->sample_count < MIN(samples, MAX_FRAME_SAMPLES)) {
        uint8_t first = audio_clock(&console->audio[0], registers[AUDC0], registers[AUDF0], registers[AUDV0]);
        uint8_t second = audio_clock(&console->audio[1], registers[AUDC1], registers[AUDF1], registers[AUDV1]);
        frame->samples[frame->sample_count++] = audio_mix(first, second);
    }
}

void bus_end_lines(Run *run, Cycle now)
{
    Tia *tia = &run->console->tia;
    while (now - tia->line_start >= LINE_CYCLES)
        tia_end_line(tia, run->frame->rows, LINE_CLOCKS);
    if (UNLIKELY(tia->line >= run->console->overdue_line)) {
        run->overdue = true;
        run->stop_at = 0;
    }
}

static uint8_t read_tia(Run *run, unsigned address, Cycle now)
{
    Console *console = run->console;
    int clock = bus_advance_tia(run, now);
    if (address < INPT0)
        return tia_read_collisions(&console->tia, clock, address);
    return address < TIA_READ_COUNT ? tia_inputs_read(&console->inputs, address, now) : 0;
}

static void write_vsync(Run *run, uint8_t value)
{
    Console *console = run->console;
    if (!((console->tia.registers[VSYNC] ^ value) & VSYNC_ON))
        return;
    if (value & VSYNC_ON) {
        int line = console->tia.line;
        console->overdue_line = MIN(console->overdue_line, line + MAX_VSYNC_LINES + 1);
    } else {
        run->frame->synced = true;
    }
    run->stop_at = 0;
}

void bus_write_wired(Run *run, unsigned address, Cycle now, int clock, uint8_t value)
{
    Console *console = run->console;
    if (address == VSYNC)
        write_vsync(run, value);
    else if (address == VBLANK)
        tia_inputs_write_vblank(&console->inputs, value, now);
    else if (address == RSYNC)
        run->stop_at = 0;
    else if (run->frame->samples)
        bus_run_audio(run, console->tia.line * SAMPLES_PER_LINE + (clock > FIRST_SAMPLE_CLOCK) +
                               (clock > SECOND_SAMPLE_CLOCK));
}

NEVER_INLINE static void write_tia(Run *run, unsigned address, Cycle now, uint8_t value)
{
    bus_write_tia(run, address, now, bus_advance_tia(run, now), value);
}

void bus_snoop(Run *run, uint16_t address, uint8_t data, bool is_write)
{
    if (run->cart->type->scheme >= SCHEME_FE && cart_snoop(run->cart, &run->console->cart, address, data, is_write))
        run->stop_at = 0;
}

static uint8_t access_cart(Run *run, uint16_t address, uint8_t data)
{
    if (cart_is_hotspot(run->cart, address))
        run->stop_at = 0;
    return cart_access(run->cart, &run->console->cart, address, data);
}

uint8_t bus_read_any(Run *run, uint16_t address, Cycle now, uint8_t data)
{
    Riot *riot = &run->console->riot;
    if (address & CART_SELECT)
        data = access_cart(run, address, data);
    else if (selects_tia(address))
        data = read_tia(run, address & TIA_READ_MASK, now) | (data & TIA_UNDRIVEN_BITS);
    else
        data = selects_ram(address) ? riot->ram[address % RAM_SIZE] : riot_read(riot, address, now);
    bus_snoop(run, address, data, false);
    return data;
}

void bus_write_any(Run *run, uint16_t address, Cycle now, uint8_t value)
{
    Riot *riot = &run->console->riot;
    if (address & CART_SELECT)
        access_cart(run, address, value);
    else if (selects_tia(address))
        write_tia(run, address & TIA_WRITE_MASK, now, value);
    else if (selects_ram(address))
        riot->ram[address % RAM_SIZE] = value;
    else
        riot_write(riot, address, value, now);
    bus_snoop(run, address, value, true);
}

Cycle bus_idle_cycles(const Run *run, const uint8_t *load, Operation branch, Cycle now, unsigned period)
{
    const Opcode *opcode = &OPCODES[load[0]];
    uint16_t address = (uint16_t)(load[1] | load[2] << 8);
    bool loads = opcode->operation >= OP_LAX && opcode->operation <= OP_LDY;
    const Riot *riot = &run->console->riot;
    if (opcode->mode != MODE_ABS || !riot_selects_timer(address) || (!loads && opcode->operation != OP_BIT) ||
        riot->pa7_flag)
        return 0;
    /* The first cycle on which a read might end the loop. */
    Cycle until = 0, top_bit_clears_at = riot->wraps_at - ((Cycle)0x80 << riot->interval_shift);
    if (address & 1)
        until = branch == OP_BPL || branch == OP_BEQ ? riot->wraps_at : 0;
    else if (branch == OP_BNE && loads)
        until = riot_zero_at(riot);
    else if (branch == OP_BPL && now >= top_bit_clears_at)
        until = riot->wraps_at;
    else if (branch == OP_BMI)
        until = top_bit_clears_at;
    /* One pass is left to run, and to load the registers. */
    Cycle passes = (MIN(until, run->stop_at) - now) / period - 1;
    return MAX(passes, 0) * period;
}
