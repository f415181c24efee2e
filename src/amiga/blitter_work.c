/* What the blitter's steps do to the data.
 *
 * A round fetches a word for each source, writes the result of the round before, and works out its own. */
#include "amiga/blitter_work.h"

#include "base/compiler.h"

static inline uint16_t choose(unsigned selector, unsigned if_set, unsigned if_clear)
{
    return (uint16_t)(if_clear ^ (selector & (if_set ^ if_clear)));
}

ALWAYS_INLINE uint16_t apply_minterms(unsigned minterms, unsigned a, unsigned b, unsigned c)
{
    unsigned by_c[4];
    for (int ab = 0; ab < 4; ab++)
        by_c[ab] = choose(c, -(minterms >> (2 * ab + 1) & 1), -(minterms >> 2 * ab & 1));
    return choose(a, choose(b, by_c[3], by_c[2]), choose(b, by_c[1], by_c[0]));
}

/* From the lowest bit up, each edge flips the carry. An exclusive fill drops the left edges. */
ALWAYS_INLINE uint16_t fill(BlitPath *path, uint16_t edges)
{
    unsigned inside = edges ^ path->fill_carry;
    for (int distance = 1; distance < 16; distance *= 2)
        inside ^= inside << distance;
    path->fill_carry = inside >> 15 & 1;
    return (uint16_t)(path->con1 & BLTCON1_EFE ? inside : inside | edges);
}

ALWAYS_INLINE void advance(BlitPath *path, BlitChannel channel, int bytes)
{
    path->pointers[channel] += (uint32_t)(path->con1 & BLTCON1_DESC ? -bytes : bytes);
}

ALWAYS_INLINE void fetch(BlitPath *path, ChipRam ram, BlitChannel channel)
{
    uint16_t word = path->data[channel] = chip_read(ram, path->pointers[channel]);
    advance(path, channel, 2);
    if (channel == CHANNEL_B) {
        path->shifted_b = blit_shift(path->old_b, word, path->con1 >> BLTCON_SHIFT, path->con1 & BLTCON1_DESC);
        path->old_b = word;
    }
}

ALWAYS_INLINE void write_result(BlitPath *path, ChipRam ram)
{
    if (!path->d_waits)
        return;
    chip_write(ram, path->pointers[CHANNEL_D], path->data[CHANNEL_D]);
    path->d_waits = false;
    advance(path, CHANNEL_D, 2);
    if (++path->d_column == path->width) {
        path->d_column = 0;
        advance(path, CHANNEL_D, path->modulos[CHANNEL_D]);
    }
}

ALWAYS_INLINE void combine(BlitPath *path, unsigned channels)
{
    bool ends_row = path->column + 1 == path->width;
    uint16_t a = path->data[CHANNEL_A];
    a &= (path->column ? UINT16_MAX : path->first_mask) & (ends_row ? path->last_mask : UINT16_MAX);
    uint16_t shifted_a = blit_shift(path->old_a, a, path->con0 >> BLTCON_SHIFT, path->con1 & BLTCON1_DESC);
    uint16_t result = apply_minterms(path->con0 & BLTCON0_MINTERMS, shifted_a, path->shifted_b, path->data[CHANNEL_C]);
    if (path->con1 & (BLTCON1_IFE | BLTCON1_EFE))
        result = fill(path, result);
    path->old_a = a;
    path->data[CHANNEL_D] = result;
    path->not_zero |= result != 0;
    path->d_waits = channels >> CHANNEL_D & 1;
    path->column++;
    if (ends_row) {
        path->column = 0;
        path->fill_carry = path->con1 & BLTCON1_FCI;
        for (BlitChannel channel = 0; channel < CHANNEL_D; channel++)
            if (channels >> channel & 1)
                advance(path, channel, path->modulos[channel]);
    }
}

static void block_step(Blitter *blitter, ChipRam ram, unsigned phase)
{
    const BlitSequence *sequence = &blitter->sequence;
    BlitChannel channel = sequence->round[phase];
    if (channel == CHANNEL_D)
        write_result(&blitter->path, ram);
    else if (channel != CHANNEL_COUNT)
        fetch(&blitter->path, ram, channel);
    if (phase == sequence->last_busy_step)
        combine(&blitter->path, sequence->channels);
}

static void block_rounds(Blitter *blitter, ChipRam ram, uint32_t rounds)
{
    BlitPath path = blitter->path;
    unsigned channels = blitter->sequence.channels;
    for (; rounds; rounds--) {
        for (BlitChannel channel = 0; channel < CHANNEL_D; channel++)
            if (channels >> channel & 1)
                fetch(&path, ram, channel);
        write_result(&path, ram);
        combine(&path, channels);
    }
    blitter->path = path;
}

/* The first dot goes where D points, and the others where C was read. Without C, nothing is drawn. */
ALWAYS_INLINE void line_step(BlitPath *path, const BlitSequence *sequence, ChipRam ram, uint32_t step)
{
    size_t phase = step % G_N_ELEMENTS(sequence->round);
    if (sequence->round[phase] == CHANNEL_C && sequence->channels) {
        path->data[CHANNEL_C] = chip_read(ram, path->pointers[CHANNEL_C]);
    } else if (sequence->round[phase] == CHANNEL_D) {
        unsigned pen = (unsigned)(path->data[CHANNEL_A] & path->first_mask) >> (path->con0 >> BLTCON_SHIFT);
        unsigned texture = -(unsigned)(path->data[CHANNEL_B] >> path->texture_bit-- % 16 & 1);
        if (!blit_skips_step(sequence, BLIT_START_STEPS + step)) {
            uint16_t result = apply_minterms(path->con0 & BLTCON0_MINTERMS, pen, texture, path->data[CHANNEL_C]);
            path->not_zero |= result != 0;
            if (sequence->channels)
                chip_write(ram, path->pointers[CHANNEL_D], result);
        }
        blit_move_pen(path);
        path->pointers[CHANNEL_D] = path->pointers[CHANNEL_C];
    }
}

static void line_steps(Blitter *blitter, ChipRam ram, uint32_t from, uint32_t to)
{
    BlitPath path = blitter->path;
    for (uint32_t step = from | 1; step < to; step += 2)
        line_step(&path, &blitter->sequence, ram, step);
    blitter->path = path;
}

static void block_steps(Blitter *blitter, ChipRam ram, uint32_t from, uint32_t to)
{
    unsigned round_steps = blitter->sequence.round_steps;
    for (unsigned phase = from % round_steps; phase && phase < round_steps && from < to; from++)
        block_step(blitter, ram, phase++);
    uint32_t rounds = (to - from) / round_steps;
    if (rounds)
        block_rounds(blitter, ram, rounds);
    for (unsigned phase = 0; phase < to - from - rounds * round_steps; phase++)
        block_step(blitter, ram, phase);
}

void blitter_work_to(Blitter *blitter, ChipRam ram, uint32_t step)
{
    const BlitSequence *sequence = &blitter->sequence;
    uint32_t from = MAX(blitter->steps_done, BLIT_START_STEPS), to = MIN(step, sequence->rounds_end);
    if (from < to)
        (sequence->line ? line_steps : block_steps)(blitter, ram, from - BLIT_START_STEPS, to - BLIT_START_STEPS);
    if (step == sequence->end)
        write_result(&blitter->path, ram);
    blitter->steps_done = step;
}
