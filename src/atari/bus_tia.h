/* Writes to the TIA, in line: the fast loop has a copy for each register. `clock` is from bus_advance_tia. */
#pragma once

#include "atari/bus.h"
#include "atari/tia_tear.h"
#include "atari/tia_write.h"

#include <glib.h>

/* For the registers that reach past the picture. */
void bus_write_wired(Run *run, unsigned address, Cycle now, int clock, uint8_t value);

ALWAYS_INLINE void bus_write_wsync(Run *run, int clock)
{
    run->console->ready_at = run->console->tia.line_start + (clock ? LINE_CYCLES : 0);
}

ALWAYS_INLINE void bus_write_tia(Run *run, unsigned address, Cycle now, int clock, uint8_t value)
{
    if (address == WSYNC) {
        bus_write_wsync(run, clock);
        return;
    }
    if (address <= RSYNC || (address >= AUDC0 && address <= AUDV1))
        bus_write_wired(run, address, now, clock, value);
    tia_write_register(&run->console->tia, run->frame->rows, clock, address, value);
}

/* Notes each object whose motion the write will change, and for BEND_DEFER_MOTION makes the change without that. */
bool watch_motion(Run *run, unsigned address, Cycle now, int clock, uint8_t value);
/* These two also make the write. */
void watch_hmove(Run *run, Cycle now, int clock);
void watch_tear(Run *run, unsigned address, Cycle now, int clock, uint8_t value);

ALWAYS_INLINE void watch_wsync(Run *run, Cycle now, int clock)
{
    Console *console = run->console;
    int forgiven_cycles = run->watch->bends[run->site] / BEND_IN_TIME;
    bool in_time =
        clock > 0 && clock <= forgiven_cycles * CLOCKS_PER_CYCLE && console->ready_at < console->tia.line_start;
    bus_write_wsync(run, clock);
    if (in_time) {
        console->ready_at = run->rewind_to = console->tia.line_start;
        run->stop_at = 0;
    }
    run->watch->after_crossing = false;
    watch_note(run, EVENT_WSYNC, now, WSYNC, 0, console->ready_at - now);
}

ALWAYS_INLINE void watch_write_tia(Run *run, unsigned address, Cycle now, int clock, uint8_t value)
{
    Watch *watch = run->watch;
    Tia *tia = &run->console->tia;
    if (address == WSYNC) {
        watch_wsync(run, now, clock);
        return;
    }
    if (watch->after_crossing || watch->tracing)
        watch_note(run, EVENT_TIA_WRITE, now, address, value, tia->registers[address] != value);
    if (address >= HMP0) {
        bool sets_motion = address <= HMBL || address == HMCLR;
        if (address == HMOVE) {
            watch_hmove(run, now, clock);
            return;
        }
        if (sets_motion && clock < tia->last_motion_end && watch_motion(run, address, now, clock, value))
            return;
    } else if (address == VSYNC && (tia->registers[VSYNC] ^ value) & VSYNC_ON) {
        watch_note(run, EVENT_VSYNC, now, address, value & VSYNC_ON, 0);
    }
    bool unchanged = address < GRP0 && tia->registers[address] == value;
    if (!unchanged && tia_may_tear(tia, address, clock))
        watch_tear(run, address, now, clock, value);
    else
        bus_write_tia(run, address, now, clock, value);
}
