/* How programs tie themselves to the beam, and what tells a slip from a design. `check` and `prove` agree on these. */
#pragma once

#include "atari/watch.h"
#include "check/atari/sites.h"

enum {
    /* Code that always ends no further than this into its last line looks like code that was meant to fit. */
    MAX_ALWAYS_LATE_CYCLES = 6,
    BARELY_LATE_CYCLES = 2,
};

/* Whether it names this TIA register itself, without an index or a pointer, and writes to it. */
static inline bool instruction_strobes(Instruction instruction, unsigned address)
{
    return (instruction.mode == MODE_ZP || instruction.mode == MODE_ABS) &&
           (operation_stores(instruction.operation) || operation_modifies(instruction.operation)) &&
           selects_tia(instruction.operand) && (instruction.operand & TIA_WRITE_MASK) == address;
}

/* Whether it names INTIM or TIMINT, and reads it. */
static inline bool instruction_polls(Instruction instruction)
{
    return instruction.mode == MODE_ABS && operation_reads(instruction.operation) &&
           riot_selects_timer(instruction.operand);
}

/* As in `lda Table-$F1,y`, which is there to make the read take five cycles. The index takes the read to `address`,
 * behind which is the site `reached`. */
static inline bool reads_from_afar(const Target *target, Site reached, uint16_t address, int index)
{
    enum { FAR_FROM_TABLE_BYTES = 64 };
    const Symbol *table = site_label(target, reached);
    int into_table = table ? (int)(reached - target->lead - table->offset) : address & 0xFF;
    return index - into_table >= FAR_FROM_TABLE_BYTES;
}
