/* The wiring between the chips, for the files of src/amiga alone. "Now" is `chips_hpos`. */
#pragma once

#include "amiga/bus.h"

/* chips.c: the order of events. */

/* Runs the slots before `hpos`. Returns it, less the lines that have ended. */
int chips_run_to(Board *board, int hpos);
/* Works out `next_event`, `horizon` and `due`, after anything that may change them. */
void chips_schedule(Board *board);
/* The CPU asks for the chip bus at `hpos`. Returns the slot that it gets, and runs the chips through it. */
int chips_grant_slot(Board *board, int hpos);
void chips_set_alarm(Amiga *amiga, Alarm alarm, Clock clock);
void chips_start_line(Board *board);
/* Sets bits in INTREQ. */
void chips_request(Amiga *amiga, uint16_t bits, Clock clock);
/* The blitter's sequencer has made the step of its milestone in the slot before now. */
void chips_pass_milestone(Board *board);

static inline Clock chips_now(const Amiga *amiga)
{
    return beam_clock(&amiga->beam, amiga->chips_hpos);
}

static inline int chips_catch_up(Board *board, int hpos)
{
    if (hpos > board->amiga.next_event)
        return chips_run_to(board, hpos);
    board->amiga.chips_hpos = hpos;
    return hpos;
}

/* As the copper's `next_slot`: the beam has come, but the blitter has not finished. */
enum { COPPER_HELD = HPOS_NEVER + 1 };

static inline bool blitter_runs(const Amiga *amiga)
{
    return amiga->blitter.active && amiga_dma_on(amiga, DMACON_BLTEN);
}

static inline bool counts_waits(const Board *board)
{
    return board->watch && board->watch->counts_waits;
}

static inline bool marks_slots(const Board *board)
{
    return counts_waits(board) && board->watch->line_ends;
}

/* dma.c: the work that is put off. */

/* Counts a running blitter's steps in the slots before `hpos`, among which there is no event. */
static inline void dma_count_steps(Amiga *amiga, int hpos)
{
    Blitter *blitter = &amiga->blitter;
    if (hpos <= blitter->due_to)
        return;
    blitter->steps_due += slots_free_between(&amiga->slots, blitter->due_to, hpos);
    blitter->due_to = hpos;
}

/* Brings RAM, the DMA pointers, Denise and Paula's audio data up to now. */
void dma_settle(Board *board);
/* Before the CPU touches this word of chip RAM. */
void dma_prepare_write(Board *board, uint32_t offset);
void dma_start_line(Board *board);
void dma_end_line(Board *board);
/* After a write to a register on which the plan of the slots, or the place of the data, may depend. */
void dma_replan_planes(Amiga *amiga, int from);
void dma_replan_early(Amiga *amiga);
/* These channels' words of this line are not to be put off. */
void dma_hasten_audio(Amiga *amiga, unsigned channels);
/* Runs Paula up to `clock`, and collects her interrupts. */
void dma_run_paula(Board *board, Clock clock);

/* custom.c: the registers. */

typedef enum { WRITER_CPU, WRITER_COPPER } Writer;

/* The word is on the bus in the slot before now. */
void custom_write(Board *board, unsigned reg, uint16_t value, Writer writer);
uint16_t custom_read(Board *board, unsigned reg);
/* What a read gives, for the registers on which it has no effect. BZERO may be out of date. */
uint16_t custom_peek(const Amiga *amiga, unsigned reg);

/* cia_wiring.c: the CIAs' place on the board. */

enum { E_CLOCK_SLOTS = 5 };

/* An access waits for the E clock, and then takes a whole period of it. Returns the hpos at which it ends. */
static inline int cia_access_end(const Beam *beam, int hpos)
{
    return hpos + (int)((E_CLOCK_SLOTS - beam_clock(beam, hpos) % E_CLOCK_SLOTS) % E_CLOCK_SLOTS) + E_CLOCK_SLOTS;
}

/* CIA-A answers in the low byte, CIA-B in the high one. */
uint16_t cias_read(Board *board, uint32_t address);
void cias_write(Board *board, uint32_t address, uint16_t value);
/* Brings them and the keyboard up to now, and passes their interrupts on. */
void cias_run(Board *board);
void cias_start_line(Board *board);
/* A CIA's interrupt reaches Paula. */
void cias_request(Amiga *amiga, unsigned cia);
