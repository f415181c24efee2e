/* What the blitter's steps do to the data.
 *
 * A round fetches a word for each source, writes the result of the round before, and works out its own. Where that
 * order cannot matter, up to four words of a row go through together, as one number with the lowest address on top. */
#include "amiga/blitter_work.h"

#include "base/compiler.h"

enum { WORD_BITS = 16, GROUP_WORDS = 4, FEWEST_BULK_ROUNDS = 3 };

typedef struct {
    unsigned words;
    bool descending;
} Group;

ALWAYS_INLINE unsigned top_word_shift(Group group)
{
    return WORD_BITS * (group.words - 1);
}

ALWAYS_INLINE uint16_t last_word(Group group, uint64_t words)
{
    return (uint16_t)(group.descending ? words >> top_word_shift(group) : words);
}

ALWAYS_INLINE uint64_t repeated(Group group, uint16_t word)
{
    return word * (UINT64_MAX / UINT16_MAX >> WORD_BITS * (GROUP_WORDS - group.words));
}

/* Like blit_shift. It may leave bits above the group. */
ALWAYS_INLINE uint64_t shift_group(Group group, uint16_t *old, uint64_t words, unsigned count)
{
    uint64_t before = *old;
    *old = last_word(group, words);
    if (group.descending)
        return words << count | before >> (WORD_BITS - count);
    return words >> count | before << (WORD_BITS - count) << top_word_shift(group);
}

ALWAYS_INLINE uint64_t choose(uint64_t selector, uint64_t if_set, uint64_t if_clear)
{
    return if_clear ^ (selector & (if_set ^ if_clear));
}

ALWAYS_INLINE uint64_t apply_minterms(uint8_t minterms, uint64_t a, uint64_t b, uint64_t c)
{
    enum { CLEAR = 0x00, COPY = 0xF0, COOKIE_CUT = 0xCA };
    if (minterms == CLEAR || minterms == COPY)
        return minterms ? a : 0;
    if (minterms == COOKIE_CUT)
        return choose(a, b, c);
    uint64_t by_c[4];
    for (int ab = 0; ab < 4; ab++)
        by_c[ab] = choose(c, -(uint64_t)(minterms >> (2 * ab + 1) & 1), -(uint64_t)(minterms >> 2 * ab & 1));
    return choose(a, choose(b, by_c[3], by_c[2]), choose(b, by_c[1], by_c[0]));
}

/* From the lowest bit up, each edge flips the carry. An exclusive fill drops the left edges. */
ALWAYS_INLINE uint64_t fill(BlitPath *path, Group group, uint64_t edges)
{
    uint64_t inside = edges;
    for (unsigned distance = 1; distance < WORD_BITS * group.words; distance *= 2)
        inside ^= inside << distance;
    inside ^= -(uint64_t)path->fill_carry;
    path->fill_carry = inside >> (WORD_BITS * group.words - 1) & 1;
    return path->con1 & BLTCON1_EFE ? inside : inside | edges;
}

/* `b` is shifted already. */
ALWAYS_INLINE uint64_t combine(BlitPath *path, Group group, uint64_t a, uint64_t b, uint64_t c)
{
    unsigned first_shift = group.descending ? 0 : top_word_shift(group),
             last_shift = top_word_shift(group) - first_shift;
    if (!path->column)
        a &= ~((uint64_t)(uint16_t)~path->first_mask << first_shift);
    if (path->column + group.words == path->width)
        a &= ~((uint64_t)(uint16_t)~path->last_mask << last_shift);
    a = shift_group(group, &path->old_a, a, path->con0 >> BLTCON_SHIFT);
    uint64_t result = apply_minterms((uint8_t)path->con0, a, b, c);
    if (path->con1 & (BLTCON1_IFE | BLTCON1_EFE))
        result = fill(path, group, result);
    result &= repeated(group, UINT16_MAX);
    path->not_zero |= result != 0;
    path->column = (uint16_t)(path->column + group.words);
    return result;
}

ALWAYS_INLINE void advance(BlitPath *path, BlitChannel channel, bool descending, int bytes)
{
    path->pointers[channel] += (uint32_t)(descending ? -bytes : bytes);
}

ALWAYS_INLINE void end_row(BlitPath *path, bool descending, unsigned channels)
{
    path->column = 0;
    path->fill_carry = path->con1 & BLTCON1_FCI;
    for (BlitChannel channel = 0; channel < CHANNEL_COUNT; channel++)
        if (channels >> channel & 1)
            advance(path, channel, descending, path->modulos[channel]);
}

/* Where the channel's next words lie, which must not wrap around the end of chip RAM. Steps over them. */
ALWAYS_INLINE uint8_t *take_place(BlitPath *path, ChipRam ram, BlitChannel channel, Group group)
{
    uint8_t *place = ram.bytes + (path->pointers[channel] & ram.mask) - (group.descending ? 2 * (group.words - 1) : 0);
    advance(path, channel, group.descending, 2 * (int)group.words);
    return place;
}

ALWAYS_INLINE uint64_t fetch(BlitPath *path, ChipRam ram, BlitChannel channel, Group group)
{
    const uint8_t *place = take_place(path, ram, channel, group);
    uint64_t words = 0;
    if (group.words == GROUP_WORDS) {
        memcpy(&words, place, sizeof words);
        words = GUINT64_FROM_BE(words);
    } else {
        for (unsigned i = 0; i < group.words; i++)
            words = words << WORD_BITS | load_word(place + 2 * i);
    }
    path->data[channel] = last_word(group, words);
    if (channel == CHANNEL_B) {
        words = shift_group(group, &path->old_b, words, path->con1 >> BLTCON_SHIFT);
        path->shifted_b = last_word(group, words);
    }
    return words;
}

ALWAYS_INLINE void store(BlitPath *path, ChipRam ram, Group group, uint64_t words)
{
    uint64_t bytes = GUINT64_TO_BE(words << WORD_BITS * (GROUP_WORDS - group.words));
    memcpy(take_place(path, ram, CHANNEL_D, group), &bytes, 2 * group.words);
}

static void write_result(BlitPath *path, ChipRam ram)
{
    Group word = {1, path->con1 & BLTCON1_DESC};
    if (!path->d_waits)
        return;
    store(path, ram, word, path->data[CHANNEL_D]);
    path->d_waits = false;
    if (++path->d_column == path->width) {
        path->d_column = 0;
        advance(path, CHANNEL_D, word.descending, path->modulos[CHANNEL_D]);
    }
}

ALWAYS_INLINE void block_step(Blitter *blitter, ChipRam ram)
{
    const BlitSequence *sequence = &blitter->sequence;
    BlitPath *path = &blitter->path;
    Group word = {1, path->con1 & BLTCON1_DESC};
    unsigned phase = blitter->phase;
    blitter->phase = (uint8_t)(phase + 1 < sequence->round_steps ? phase + 1 : 0);
    BlitChannel channel = sequence->round[phase];
    if (channel == CHANNEL_D)
        write_result(path, ram);
    else if (channel != CHANNEL_COUNT)
        fetch(path, ram, channel, word);
    if (phase != sequence->last_busy_step)
        return;
    path->data[CHANNEL_D] =
        (uint16_t)combine(path, word, path->data[CHANNEL_A], path->shifted_b, path->data[CHANNEL_C]);
    path->d_waits = blit_uses(sequence, CHANNEL_D);
    if (path->column == path->width)
        end_row(path, word.descending, sequence->channels & ~(1U << CHANNEL_D));
}

ALWAYS_INLINE void pass_group(BlitPath *path, ChipRam ram, unsigned channels, Group group)
{
    uint64_t a =
        channels >> CHANNEL_A & 1 ? fetch(path, ram, CHANNEL_A, group) : repeated(group, path->data[CHANNEL_A]);
    uint64_t b = channels >> CHANNEL_B & 1 ? fetch(path, ram, CHANNEL_B, group) : repeated(group, path->shifted_b);
    uint64_t c =
        channels >> CHANNEL_C & 1 ? fetch(path, ram, CHANNEL_C, group) : repeated(group, path->data[CHANNEL_C]);
    uint64_t result = combine(path, group, a, b, c);
    if (channels >> CHANNEL_D & 1)
        store(path, ram, group, result);
}

ALWAYS_INLINE void pass_rows(BlitPath *saved, ChipRam ram, unsigned channels, bool descending, uint32_t words)
{
    BlitPath path = *saved;
    while (words) {
        uint32_t in_row = MIN(words, (uint32_t)(path.width - path.column));
        words -= in_row;
        for (; in_row >= GROUP_WORDS; in_row -= GROUP_WORDS)
            pass_group(&path, ram, channels, (Group){GROUP_WORDS, descending});
        if (in_row == 3)
            pass_group(&path, ram, channels, (Group){3, descending});
        else if (in_row == 2)
            pass_group(&path, ram, channels, (Group){2, descending});
        else if (in_row)
            pass_group(&path, ram, channels, (Group){1, descending});
        if (path.column == path.width)
            end_row(&path, descending, channels);
    }
    path.d_column = path.column;
    *saved = path;
}

/* Each result is written at once. */
static NEVER_INLINE void pass_words(Blitter *blitter, ChipRam ram, uint32_t words)
{
    enum { CLEAR = 1 << CHANNEL_D, COPY = CLEAR | 1 << CHANNEL_A, ALL = (1 << CHANNEL_COUNT) - 1 };
    BlitPath *path = &blitter->path;
    unsigned channels = blitter->sequence.channels;
    write_result(path, ram);
    if (path->con1 & BLTCON1_DESC)
        channels == COPY ? pass_rows(path, ram, COPY, true, words) : pass_rows(path, ram, channels, true, words);
    else if (channels == CLEAR)
        pass_rows(path, ram, CLEAR, false, words);
    else if (channels == COPY)
        pass_rows(path, ram, COPY, false, words);
    else
        channels == ALL ? pass_rows(path, ram, ALL, false, words) : pass_rows(path, ram, channels, false, words);
}

/* Whether no word can be read after it is written. It holds between rounds. */
static bool reads_ahead_of_writes(const Blitter *blitter, ChipRam ram, BlitChannel source)
{
    const BlitPath *path = &blitter->path;
    int modulo = path->modulos[CHANNEL_D];
    int64_t lead = (int64_t)(path->pointers[source] & ram.mask) - (path->pointers[CHANNEL_D] & ram.mask);
    int lag = !path->d_waits ? 0 : path->column ? 2 : 2 + modulo;
    return modulo >= 0 && path->modulos[source] >= modulo && (path->con1 & BLTCON1_DESC ? -lead : lead) >= lag;
}

static bool order_is_free(const Blitter *blitter, ChipRam ram, uint32_t words)
{
    const BlitPath *path = &blitter->path;
    if (path->con1 & (BLTCON1_IFE | BLTCON1_EFE) && !(path->con1 & BLTCON1_DESC))
        return false;
    for (BlitChannel channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (blitter->spans[channel].size == whole_span(ram).size)
            return false;
        if (channel != CHANNEL_D && spans_overlap(blitter->spans[channel], blitter->spans[CHANNEL_D]) &&
            !reads_ahead_of_writes(blitter, ram, channel) &&
            spans_overlap(blitter_span(blitter, ram, channel, words + 1),
                          blitter_span(blitter, ram, CHANNEL_D, words + 1)))
            return false;
    }
    return true;
}

static void block_steps(Blitter *blitter, ChipRam ram, uint32_t steps)
{
    unsigned round_steps = MAX(blitter->sequence.round_steps, 1);
    for (bool tried = false; steps; steps--) {
        if (!blitter->phase && !tried && steps >= FEWEST_BULK_ROUNDS * round_steps) {
            /* The last round goes step by step, which leaves its result waiting. */
            uint32_t words = steps / round_steps - 1;
            tried = true;
            if (order_is_free(blitter, ram, words)) {
                pass_words(blitter, ram, words);
                steps -= words * round_steps;
            }
        }
        block_step(blitter, ram);
    }
}

/* The first dot goes where D points, and the others where C was read. Without C, nothing is drawn. */
static void line_steps(Blitter *blitter, ChipRam ram, uint32_t from, uint32_t to)
{
    const BlitSequence *sequence = &blitter->sequence;
    BlitPath *path = &blitter->path;
    for (uint32_t step = from | 1; step < to; step += 2) {
        if (sequence->round[(step - BLIT_START_STEPS) % G_N_ELEMENTS(sequence->round)] == CHANNEL_C) {
            if (sequence->channels)
                path->data[CHANNEL_C] = chip_read(ram, path->pointers[CHANNEL_C]);
            continue;
        }
        unsigned pen = (unsigned)(path->data[CHANNEL_A] & path->first_mask) >> (path->con0 >> BLTCON_SHIFT);
        unsigned texture = -(unsigned)(path->data[CHANNEL_B] >> path->texture_bit-- % WORD_BITS & 1);
        if (!blit_skips_step(sequence, step)) {
            uint16_t result = (uint16_t)apply_minterms((uint8_t)path->con0, pen, texture, path->data[CHANNEL_C]);
            path->not_zero |= result != 0;
            if (sequence->channels)
                chip_write(ram, path->pointers[CHANNEL_D], result);
        }
        blit_move_pen(path);
        path->pointers[CHANNEL_D] = path->pointers[CHANNEL_C];
    }
}

void blitter_work_to(Blitter *blitter, ChipRam ram, uint32_t step)
{
    const BlitSequence *sequence = &blitter->sequence;
    uint32_t from = MAX(blitter->steps_done, BLIT_START_STEPS), to = MIN(step, sequence->rounds_end);
    if (from < to && sequence->line)
        line_steps(blitter, ram, from, to);
    else if (from < to)
        block_steps(blitter, ram, to - from);
    if (step == sequence->end)
        write_result(&blitter->path, ram);
    blitter->steps_done = step;
}
