/* The Atari 2600: a 6507, the TIA, the RIOT and a cartridge on one bus. */
#pragma once

#include "atari/audio.h"
#include "atari/cartridge.h"
#include "atari/cpu.h"
#include "atari/tia.h"
#include "atari/tia_inputs.h"
#include "machine/machine.h"

/* The whole state, without pointers. */
typedef struct {
    Tia tia;
    Cpu cpu;
    Riot riot;
    TiaInputs inputs;
    AudioChannel audio[2];
    Cycle now;        /* the cycles that have ended */
    Cycle ready_at;   /* WSYNC holds the CPU until then */
    uint8_t data_bus; /* lines that nothing drives keep their last level */
    bool jammed;
    bool pal;
    unsigned frame;   /* how many have ended */
    int overdue_line; /* the frame is cut off here if VSYNC has not ended it */
    CartState cart;   /* last, so that a copy can leave out RAM that the board does not have */
} Console;

enum { MAX_FRAME_SAMPLES = 3 * MAX_FRAME_LINES * SAMPLES_PER_LINE };

typedef struct Watch Watch;

/* What to record of a frame, and what came of it. Each pointer may be NULL. */
typedef struct {
    Rows rows;        /* MAX_FRAME_LINES of them */
    int16_t *samples; /* MAX_FRAME_SAMPLES */
    Watch *watch;

    int lines;         /* of picture */
    int elapsed_lines; /* more, if the program left the TIA alone for longer than a frame */
    int sample_count;
    bool synced; /* ended by VSYNC, not cut off */
} Frame;

/* RAM and registers are 0, S is $FD, and the timer is as if $FF had been written to T1024T. */
void console_power_on(Console *console, const Cartridge *cart, Tv tv, unsigned bank);
void console_set_controls(Console *console, Controls controls);
/* Runs to the write that turns VSYNC off, or until that is 50 lines overdue. */
void console_run_frame(Console *console, const Cartridge *cart, Frame *frame);

/* A12 selects the cartridge; below it, A7 the RIOT, and in that A9 its timer and ports. */
static inline bool selects_tia(uint16_t address)
{
    return !(address & 0x1080);
}

static inline bool selects_ram(uint16_t address)
{
    return (address & 0x1280) == RAM_BASE;
}

/* How much of a Console a snapshot must copy. */
static inline size_t console_size(const Cartridge *cart)
{
    return offsetof(Console, cart.ram) + cart->type->ram_size;
}

static inline int standard_lines(Tv tv)
{
    return tv == TV_PAL ? 312 : 262;
}

static inline double frame_rate(Tv tv, int lines)
{
    enum { NTSC_LINES_PER_SECOND = 15700, PAL_LINES_PER_SECOND = 15557 };
    return (double)(tv == TV_PAL ? PAL_LINES_PER_SECOND : NTSC_LINES_PER_SECOND) / lines;
}

/* The frames that a television can lock to. */
enum { SHORTEST_LINES = 230, LONGEST_LINES = 345 };

/* The standard that a frame of this length is nearer to. */
static inline Tv tv_for_lines(int lines)
{
    return 2 * lines > standard_lines(TV_NTSC) + standard_lines(TV_PAL) ? TV_PAL : TV_NTSC;
}

/* The rows of a frame that a television shows. */
static inline int first_visible_line(Tv tv)
{
    return tv == TV_PAL ? 32 : 23;
}

static inline int visible_lines(Tv tv)
{
    return tv == TV_PAL ? 274 : 228;
}
