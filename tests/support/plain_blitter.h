/* The blitter, a step and a bit at a time. It shares no logic with the real one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t *chip;
    uint32_t chip_size;
    uint16_t registers[0x40]; /* by offset / 2 */
    const char *round;        /* as in the manual's table: "AB-" */
    const char *steps;        /* those left of the start, the round or the ending */
    unsigned width, words_left, column, d_column, texture_bit;
    uint16_t old_a, old_b, shifted_b, result;
    bool active, busy, line, draws, single_dots, row_has_dot, result_waits, carry, not_zero;
} PlainBlitter;

void plain_blitter_write(PlainBlitter *blitter, unsigned reg, uint16_t value);
/* The next step: a channel's letter, '-' if idle, or '~' if idle and in no need of a free slot. */
char plain_blitter_next(const PlainBlitter *blitter);
void plain_blitter_step(PlainBlitter *blitter);
