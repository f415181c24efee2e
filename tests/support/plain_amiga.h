/* The Amiga's chip bus, a slot at a time and with no shortcuts: every word moves in its own slot.
 *
 * It drives the real 68000, Denise and Paula, and shares no other logic with the real machine. It has no OS, and of
 * the CIAs only the time that an access takes. */
#pragma once

#include "amiga/amiga.h"
#include "support/flat_68000.h"
#include "support/plain_blitter.h"

enum { PLAIN_LEVEL_HISTORY = 1 << 20 };

typedef struct {
    uint16_t bplcon0, ddfstrt, ddfstop;
    bool enabled;
} PlainFetchControl;

typedef struct {
    Flat68000 flat; /* first, for its calls. Its RAM is the machine's */
    AmigaConfig config;
    uint16_t registers[CUSTOM_SIZE / 2]; /* by offset / 2 */
    uint64_t now, request_at[16];
    int hpos, line, line_slots;
    unsigned frame;
    bool long_frame;
    uint8_t levels[PLAIN_LEVEL_HISTORY]; /* on the CPU's pins, by time */

    PlainFetchControl fetch_controls[256]; /* as the sequencer feels them in each slot */
    bool window_open, fetching, stop_met, last_unit, has_fetched, may_start;
    int fetch_phase;
    struct {
        int start, stop;
        bool showing;
    } sprites[8];
    uint32_t audio_pointers[4];
    AudioRequests audio_requests;

    struct {
        uint32_t pc;
        uint16_t first, second;
        const char *steps; /* see copper_slot */
        unsigned list;
        int from; /* it does nothing before this slot */
        bool skips, held_by_blitter;
    } copper;
    PlainBlitter blitter;
    uint64_t blitter_from;
    int cpu_held;
    uint64_t waited[6]; /* slots, by DmaKind */

    Paula paula;
    Denise denise;
    Screen screen;
} PlainAmiga;

PlainAmiga *plain_amiga_new(AmigaConfig config);
void plain_amiga_run_frame(PlainAmiga *plain);
