/* The console's wiring, for the files of src/atari/ that run it.
 *
 *   bus.c          any access, to any chip
 *   bus_watch.c    the same with an observer
 *   bus_tia.h      writes to the TIA, with an observer and without
 *   cpu_general.c  one instruction, through those
 *   cpu_fast*.h    the usual instructions, with RAM and ROM accessed in line; compiled with and without an observer
 */
#pragma once

#include "atari/watch.h"

/* The addresses around the program counter at which a whole instruction lies in one piece of ROM, or in RAM. The
 * arrays begin at `first`. */
typedef struct {
    uint16_t first;
    unsigned size;
    const uint8_t *code;
    Site site;
    const uint16_t *bends;
    uint8_t *ran, *stayed_in_page;
} Stretch;

/* A frame in progress. */
typedef struct {
    Console *console;
    const Cartridge *cart;
    Frame *frame;
    Watch *watch;
    Cycle stop_at; /* the fast loop returns by then; 0 when the mapping or the frame's end has changed */
    bool overdue;  /* an access has found that VSYNC is overdue */
    /* For the fast loop. */
    Stretch stretch;
    const uint8_t *rom;
    unsigned first_hotspot;
    unsigned plain_registers; /* how many the TIA has; 0 if the cartridge listens to writes to them */
    unsigned fixed_ram_size;  /* of the cartridge's, if its write port begins the window and its read port follows */
    bool plain_stack;         /* false on an FE board, which listens to the stack */
    /* The instruction in hand, for the observer. */
    Site site;
    uint16_t pc;
    Cycle rewind_to; /* BEND_IN_TIME: where the clock goes back to after this instruction, or 0 */
} Run;

void bus_end_lines(Run *run, Cycle now);

/* Brings the TIA up to an access, and returns its clock. */
ALWAYS_INLINE int bus_advance_tia(Run *run, Cycle now)
{
    Tia *tia = &run->console->tia;
    if (now - tia->line_start >= LINE_CYCLES)
        bus_end_lines(run, now);
    /* HMOVE and RSYNC may have ended the line a cycle ahead of the CPU. */
    return now > tia->line_start ? (int)(now - tia->line_start) * CLOCKS_PER_CYCLE : 0;
}

/* Reading the TIA changes nothing in it, and after a dummy read in page 0 the next access cannot see D7 or D6. */
ALWAYS_INLINE bool is_idle_read(uint16_t address, Access access)
{
    return access == ACCESS_DUMMY && address < RAM_BASE;
}

/* `now` counts the access's own cycle; `data` is what the bus held before it. */
uint8_t bus_read_any(Run *run, uint16_t address, Cycle now, uint8_t data);
void bus_write_any(Run *run, uint16_t address, Cycle now, uint8_t value);
void bus_snoop(Run *run, uint16_t address, uint8_t data, bool is_write);
/* Makes the frame's sound up to this many samples. */
void bus_run_audio(Run *run, int samples);

/* How many cycles of a loop, `period` long, that only reads the timer and branches, are sure to change nothing. */
Cycle bus_idle_cycles(const Run *run, const uint8_t *load, Operation branch, Cycle now, unsigned period);

uint8_t watch_read(Run *run, uint16_t address, Cycle now, uint8_t data, Access access);
void watch_write(Run *run, uint16_t address, Cycle now, uint8_t value, Access access);

ALWAYS_INLINE bool bent(const Run *run, Bend bend)
{
    return run->watch->bends[run->site] & bend;
}

ALWAYS_INLINE void watch_note(Run *run, EventKind kind, Cycle now, unsigned address, unsigned value, Cycle amount)
{
    Watch *watch = run->watch;
    const Tia *tia = &run->console->tia;
    if (LIKELY(watch->event_count < MAX_EVENTS))
        watch->events[watch->event_count++] = (Event){
            .site = run->site,
            .pc = run->pc,
            .beam = (int32_t)(watch->beam_base + tia->line * LINE_CYCLES + (now - tia->line_start)),
            .address = (uint16_t)address,
            .kind = (uint8_t)kind,
            .value = (uint8_t)value,
            .amount = (int32_t)amount,
        };
}

/* Whether an indexed read or a branch pays for crossing a page. */
ALWAYS_INLINE bool watch_crossing(Run *run, Cycle now, uint16_t base, uint16_t target)
{
    if (LIKELY(!((base ^ target) & 0xFF00))) {
        run->watch->stayed_in_page[run->site] = true;
        return false;
    }
    if (run->watch->bends[run->site] & BEND_NO_CROSSING)
        return false;
    run->watch->after_crossing = true;
    watch_note(run, EVENT_CROSSING, now + 1, target, 0, (int16_t)(target - base));
    return true;
}

void cpu_step_general(Run *run);
/* These run until `stop_at`, or an instruction that needs the general step. False if that is the next one. */
bool cpu_run_fast(Run *run);
bool cpu_run_watched(Run *run);
