/* The blitter's registers and sequences. */
#include "amiga/blitter_work.h"

enum { BLTSIZE_WIDTH_BITS = 6, LINE_ROUND_STEPS = 4, LAST_WRITE_STEPS = 2 };

static void add_step(BlitSequence *sequence, BlitChannel channel)
{
    if (channel != CHANNEL_COUNT)
        sequence->last_busy_step = sequence->round_steps;
    sequence->round[sequence->round_steps++] = (uint8_t)channel;
}

/* A has a step, used or not, and so has one of C and D. B adds one. A fill needs C's step, used or not. */
static void plan_block(BlitSequence *sequence, const BlitPath *path)
{
    sequence->channels =
        (uint8_t)(!!(path->con0 & BLTCON0_USEA) << CHANNEL_A | !!(path->con0 & BLTCON0_USEB) << CHANNEL_B |
                  !!(path->con0 & BLTCON0_USEC) << CHANNEL_C | !!(path->con0 & BLTCON0_USED) << CHANNEL_D);
    bool c = blit_uses(sequence, CHANNEL_C), d = blit_uses(sequence, CHANNEL_D);
    sequence->idles_after_write = d && !c && path->con1 & (BLTCON1_IFE | BLTCON1_EFE);
    add_step(sequence, blit_uses(sequence, CHANNEL_A) ? CHANNEL_A : CHANNEL_COUNT);
    if (blit_uses(sequence, CHANNEL_B))
        add_step(sequence, CHANNEL_B);
    if (c)
        add_step(sequence, CHANNEL_C);
    if (d)
        add_step(sequence, CHANNEL_D);
    if ((!c && !d) || sequence->idles_after_write)
        add_step(sequence, CHANNEL_COUNT);
    sequence->rounds_end = BLIT_START_STEPS + sequence->words * sequence->round_steps;
    if (!d && sequence->channels)
        sequence->rounds_end -= sequence->round_steps - 1U - sequence->last_busy_step;
    sequence->end = sequence->rounds_end + (d ? LAST_WRITE_STEPS : 0);
    sequence->steady_start = BLIT_START_STEPS + sequence->round_steps;
}

static void plan_line(BlitSequence *sequence, const BlitPath *path)
{
    static const BlitChannel round[LINE_ROUND_STEPS] = {CHANNEL_COUNT, CHANNEL_C, CHANNEL_COUNT, CHANNEL_D};
    for (int step = 0; step < LINE_ROUND_STEPS; step++)
        add_step(sequence, round[step]);
    sequence->channels = path->con0 & BLTCON0_USEC ? 1 << CHANNEL_C | 1 << CHANNEL_D : 0;
    sequence->rounds_end = sequence->end = BLIT_START_STEPS + sequence->words * LINE_ROUND_STEPS;
    sequence->single_dots = path->con1 & BLTCON1_SING;
    sequence->steady_start = sequence->single_dots ? sequence->rounds_end : BLIT_START_STEPS;
    if (!sequence->single_dots)
        return;
    /* A dot that is left out frees its slot, so the timing needs the line's shape before the work is done. */
    BlitPath pen = *path;
    bool new_row = true;
    memset(sequence->skipped_steps, 0, sizeof sequence->skipped_steps);
    for (uint32_t dot = 0; dot < sequence->words; dot++) {
        uint32_t write_step = BLIT_START_STEPS + (dot + 1) * LINE_ROUND_STEPS - 1;
        sequence->skipped_steps[write_step / 64] |= (uint64_t)!new_row << write_step % 64;
        new_row = blit_move_pen(&pen);
    }
}

uint64_t blit_uneven_bus_steps(const BlitSequence *sequence, uint32_t step)
{
    if (step >= sequence->rounds_end)
        return 1U << (LAST_WRITE_STEPS - 1) >> (step - sequence->rounds_end);
    uint64_t idle = 0;
    if (step < sequence->steady_start) {
        /* The start steps are idle, and the first round of a block has nothing to write yet. */
        bool lacks_write = !sequence->line && blit_uses(sequence, CHANNEL_D);
        uint64_t first_idle =
            (1U << BLIT_START_STEPS) - 1 + ((unsigned)lacks_write << (BLIT_START_STEPS + sequence->last_busy_step));
        idle = step < 64 ? first_idle >> step : 0;
    }
    if (sequence->single_dots) {
        const uint64_t *skipped = sequence->skipped_steps + step / 64;
        idle |= skipped[0] >> step % 64 | skipped[1] << 1 << (63 - step % 64);
    }
    return sequence->bus_pattern >> step % BLIT_CYCLE_STEPS & ~idle;
}

static Span line_span(const BlitPath *path, ChipRam ram, uint32_t dots)
{
    bool x_major = path->con1 & BLTCON1_SUD, up = path->con1 & (x_major ? BLTCON1_SUL : BLTCON1_AUL);
    int32_t across = (int32_t)dots / 8 + 4, down = (int32_t)dots * (up ? -1 : 1) * path->modulos[CHANNEL_C];
    Span rows = chip_span(ram, path->pointers[CHANNEL_C] + (uint32_t)(MIN(down, 0) - across),
                          (uint32_t)(ABS(down) + 2 * across));
    return spans_hull(rows, chip_span(ram, path->pointers[CHANNEL_D], 2));
}

Span blitter_span(const Blitter *blitter, ChipRam ram, BlitChannel channel, uint32_t words)
{
    const BlitPath *path = &blitter->path;
    if (!blit_uses(&blitter->sequence, channel) || !words)
        return (Span){0};
    if (blitter->sequence.line)
        return line_span(path, ram, words);
    /* In bytes, in the blit's direction. A source may be a word ahead of its column. */
    int32_t column = channel == CHANNEL_D ? path->d_column : path->column, row_bytes = 2 * path->width;
    int32_t rows = (int32_t)(((uint32_t)column + words - 1) / path->width);
    int32_t to_last_row = rows * (row_bytes + path->modulos[channel]);
    int32_t low = MIN(to_last_row, 0) - 2 * column - (channel != CHANNEL_D && blitter->phase ? 2 : 0);
    int32_t high = MAX(to_last_row, 0) - 2 * column + row_bytes;
    return chip_span(ram, path->pointers[channel] + (uint32_t)(path->con1 & BLTCON1_DESC ? 2 - high : low),
                     (uint32_t)(high - low));
}

static void find_spans(Blitter *blitter, ChipRam ram)
{
    for (BlitChannel channel = 0; channel < CHANNEL_COUNT; channel++)
        blitter->spans[channel] = blitter_span(blitter, ram, channel, blitter->sequence.words);
}

Span blitter_due_writes(const Blitter *blitter, ChipRam ram)
{
    return blitter_span(blitter, ram, CHANNEL_D,
                        (blitter->steps_due - blitter->steps_done) / blitter->sequence.round_steps + 2);
}

void blitter_start(Blitter *blitter, ChipRam ram, uint16_t bltsize)
{
    /* The last write of the blit before is not lost. */
    if (blitter->active && !blitter->busy)
        blitter_work_to(blitter, ram, blitter->sequence.end);
    BlitPath *path = &blitter->path;
    BlitSequence *sequence = &blitter->sequence;
    unsigned width = bltsize % MAX_BLIT_WIDTH, height = bltsize >> BLTSIZE_WIDTH_BITS;
    path->width = (uint16_t)(width ? width : MAX_BLIT_WIDTH);
    path->column = path->d_column = path->old_a = path->old_b = 0;
    path->d_waits = path->not_zero = false;
    path->fill_carry = path->con1 & BLTCON1_FCI;
    memset(sequence, 0, offsetof(BlitSequence, skipped_steps));
    sequence->line = path->con1 & BLTCON1_LINE;
    sequence->words = height ? height : MAX_BLIT_HEIGHT;
    if (sequence->line) {
        path->texture_bit = (uint8_t)(path->con1 >> BLTCON_SHIFT);
        plan_line(sequence, path);
    } else {
        sequence->words *= path->width;
        plan_block(sequence, path);
    }
    sequence->steady_steps = sequence->rounds_end - MIN(sequence->steady_start, sequence->rounds_end);
    uint64_t pattern = 0;
    for (unsigned phase = 0; phase < sequence->round_steps; phase++)
        pattern |= (uint64_t)(sequence->round[phase] != CHANNEL_COUNT) << phase;
    for (unsigned filled = sequence->round_steps; filled < 64; filled *= 2)
        pattern |= pattern << filled;
    sequence->bus_pattern =
        pattern << BLIT_START_STEPS | (pattern >> (BLIT_CYCLE_STEPS - BLIT_START_STEPS)) % (1 << BLIT_START_STEPS);
    blitter->steps_due = blitter->steps_done = 0;
    blitter->phase = 0;
    blitter->active = blitter->busy = true;
    find_spans(blitter, ram);
}

void blitter_write(Blitter *blitter, ChipRam ram, unsigned reg, uint16_t value)
{
    BlitPath *path = &blitter->path;
    if (reg >= BLTCDAT) {
        path->data[(reg - BLTCDAT) / 2] = value;
        /* B is shifted as it is loaded, by the count that BLTCON1 holds then. */
        if (reg == BLTBDAT)
            path->shifted_b = blit_shift(0, value, path->con1 >> BLTCON_SHIFT, path->con1 & BLTCON1_DESC);
    } else if (reg >= BLTCMOD) {
        path->modulos[(reg - BLTCMOD) / 2] = (int16_t)(value & ~1);
    } else if (reg >= BLTCPTH) {
        write_pointer(&path->pointers[(reg - BLTCPTH) / 4], reg, value);
    } else if (reg >= BLTAFWM) {
        *(reg == BLTAFWM ? &path->first_mask : &path->last_mask) = value;
    } else {
        *(reg == BLTCON0 ? &path->con0 : &path->con1) = value;
    }
    if (blitter->active)
        find_spans(blitter, ram);
}
