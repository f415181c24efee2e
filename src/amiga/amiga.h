/* The Amiga 500: a 68000, the custom chips, two CIAs and what stands in for Kickstart.
 *
 * The CPU runs ahead, and the chips catch up when it touches them or when they have something to tell it. */
#pragma once

#include "amiga/bitplanes.h"
#include "amiga/blitter.h"
#include "amiga/copper.h"
#include "amiga/interrupts.h"
#include "amiga/keyboard.h"
#include "amiga/os/os.h"
#include "amiga/paula.h"
#include "amiga/ports.h"
#include "amiga/registers.h"
#include "amiga/sprites.h"

/* Chip RAM is 512K or 1M, slow RAM none or 512K, and fast RAM a multiple of 64K up to 8M. */
typedef OsConfig AmigaConfig;
#define AMIGA_500 ((AmigaConfig){.chip_size = 512 * KILOBYTE, .slow_size = 512 * KILOBYTE})

/* A write that only AGA chips would follow. It halts the CPU. */
typedef struct {
    bool seen, by_copper;
    uint16_t reg, value;
    uint32_t address; /* within the instruction, the CPU's or the copper's */
} AgaWrite;

/* What happens at a set time. Those of one time happen in this order. */
typedef enum {
    ALARM_VERTB,
    ALARM_BLIT,
    ALARM_AUDIO0,
    ALARM_PAULA = ALARM_AUDIO0 + AUDIO_CHANNELS,
    ALARM_CIAS,
    ALARM_CIAA_REQUEST,
    ALARM_CIAB_REQUEST,
    ALARM_COUNT
} Alarm;

typedef struct {
    uint32_t locations[AUDIO_CHANNELS], pointers[AUDIO_CHANNELS];
    AudioRequests requests; /* for this line */
} AudioDma;

/* The whole state, without pointers. A snapshot is a copy of its first amiga_size() bytes. */
typedef struct {
    M68k cpu;
    int hpos;         /* the CPU's time. While it runs, this is current in calls to the watch */
    unsigned horizon; /* an access to RAM that ends by here needs nothing but the table of grants */
    int due;          /* from this hpos, the chips must catch up before the next instruction */
    Span guard;       /* holds all that DMA is late in reading: a write there goes the slow way */
    /* For each 64K, where it lies in `memory`, plus where its lane lies in the grants. */
    uint32_t pages[PAGE_COUNT];
    Slots slots;

    AmigaConfig config;
    Beam beam;
    int chips_hpos;       /* the copper, the count of the blitter's steps and the alarms have come this far */
    int next_event;       /* the first slot in which one of them may do more than pass time */
    int next_fixed_event; /* likewise, leaving the blitter aside */
    uint64_t early_to_do; /* a bit for each audio or sprite slot whose word is not yet fetched */
    Clock alarms[ALARM_COUNT], next_alarm;
    unsigned frames_run;               /* lags behind the beam's count if one instruction has outlasted a frame */
    bool ended_long, ended_interlaced; /* of the frame that ended last */
    uint16_t dmacon;
    bool inherits_sprite_dma; /* the program has yet to say whether it wants SPREN, which a real system leaves on */
    Interrupts interrupts;
    Copper copper;
    Blitter blitter;
    Bitplanes bitplanes;
    Sprites sprites;
    AudioDma audio;
    Ports ports;
    Cia cias[2];
    uint32_t uncounted_lines, lines_to_tod_alarm; /* for CIA-B */
    uint16_t cia_requests;                        /* the bits of INTREQ that they hold set */
    Keyboard keyboard;
    AgaWrite aga;
    Paula paula;
    Denise denise;
    Os os;

    /* Chip, slow and fast RAM, end to end. Denise reads a little past the words that she is given. */
    uint8_t memory[MAX_CHIP_SIZE + MAX_SLOW_SIZE + MAX_FAST_SIZE + MAX_PLANE_LINE_BYTES];
} Amiga;

typedef struct AmigaWatch AmigaWatch;
typedef struct PollCache PollCache;

enum { BUSY_LOOP_CACHE = 256 };

/* An Amiga, and what is plugged into it. Each pointer may be NULL, and may change between frames. */
struct Board {
    Screen *screen;
    PaulaOutput *output;
    AmigaWatch *watch;
    Volume *volume;
    void (*print)(Board *board, const uint8_t *text, uint32_t size); /* the console */
    void *owner;                                                     /* for the use of `print` */
    bool runs_every_poll; /* poll loops are not skipped; nothing but the speed may differ */

    /* Private. None of it changes what the machine does. */
    bool sees_every_access; /* none takes the fast path */
    Screen *next_field;
    int next_field_rows;
    PollCache *polls;
    uint32_t trail;                       /* the sum of the addresses of the instructions that ran */
    uint32_t busy_loops[BUSY_LOOP_CACHE]; /* the addresses of branches that are known not to close a poll loop */

    Amiga amiga;
};

/* A machine just after reset, with zeroed RAM and nothing to run. */
Board *amiga_new(AmigaConfig config);
void amiga_free(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, amiga_free)
/* See os_boot. */
bool amiga_boot(Board *board, const Executable *executable, uint32_t *addresses, GError **error);

void amiga_set_controls(Board *board, const Controls *controls);
/* Runs to the end of the instruction in which a frame, or an interlaced field, ends. */
void amiga_run_frame(Board *board);

static inline size_t amiga_ram_size(const Amiga *amiga)
{
    return amiga->config.chip_size + amiga->config.slow_size + amiga->config.fast_size;
}

static inline size_t amiga_size(const Amiga *amiga)
{
    return offsetof(Amiga, memory) + amiga_ram_size(amiga);
}

static inline Clock amiga_now(const Amiga *amiga)
{
    return beam_clock(&amiga->beam, amiga->hpos);
}

static inline ChipRam amiga_chip_ram(Amiga *amiga)
{
    return (ChipRam){amiga->memory, amiga->config.chip_size - 2};
}

/* Whether the channel is on, DMAEN included. */
static inline bool amiga_dma_on(const Amiga *amiga, unsigned channel)
{
    return (amiga->dmacon & (DMACON_DMAEN | channel)) == (DMACON_DMAEN | channel);
}

/* These take no time and have no effect on the chips. What is neither RAM nor ROM reads as 0. Only RAM is written. */
bool amiga_is_ram(const Amiga *amiga, uint32_t address);
void amiga_peek(const Amiga *amiga, uint32_t address, uint8_t *bytes, uint32_t size);
uint16_t amiga_peek_word(const Amiga *amiga, uint32_t address);
uint32_t amiga_peek_long(const Amiga *amiga, uint32_t address);
void amiga_poke(Amiga *amiga, uint32_t address, const uint8_t *bytes, uint32_t size);

/* For use between frames, or in a call to the watch. */

/* Does the work that DMA has put off, so that RAM and the DMA pointers are current. Between frames, they are. */
void amiga_settle(Board *board);
/* Writes a custom register in no time. The watch does not hear of it. */
void amiga_write_custom(Board *board, unsigned reg, uint16_t value);
/* A running blit ends now, with all its work done. */
void amiga_finish_blit(Board *board);
