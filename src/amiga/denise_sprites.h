/* The sprites' comparators and shift registers. */
#pragma once

#include "amiga/denise_vectors.h"
#include "base/bits.h"

enum { EVEN_SPRITE_BITS = 0x03, ODD_SPRITE_BITS = 0x0C, PAIR_BITS = 0x0F, PAIR_ATTACHED = 0x10 };

/* An armed sprite is fired whenever the counter equals its position. A change of ATTACH is a shot with no sprite. */
typedef struct {
    uint16_t x, data, datb;
    uint8_t pair;
    uint8_t bits; /* those of the pair's pixels that it replaces */
    bool attached;
} Shot;

typedef struct {
    unsigned shot_count;
    unsigned pairs;                                  /* a bit for each that has been fired */
    uint32_t words_reached[SPRITE_PAIRS], any_words; /* a bit for each 16 pixels of the line */
    Shot shots[2 * DENISE_MAX_WRITES + DENISE_SPRITES];
    _Alignas(VECTOR_PIXELS) uint8_t pixels[SPRITE_PAIRS][LINE_BUFFER_PIXELS];
} SpriteLine;

/* The bits of `words_reached` for these pixels, which are at most 32. */
ALWAYS_INLINE uint32_t words_under(unsigned x, unsigned count)
{
    return (uint32_t)((2ULL << (x + count - 1) / WORD_PIXELS) - (1ULL << x / WORD_PIXELS));
}

ALWAYS_INLINE bool is_attached(const DeniseRegisters *registers, unsigned pair)
{
    return registers->sprites[2 * pair + 1].ctl & SPRCTL_ATTACH;
}

/* If its position lies between the two x. */
ALWAYS_INLINE void fire(SpriteLine *sprites, const DeniseRegisters *registers, unsigned number, unsigned clocks,
                        unsigned from_x, unsigned to_x)
{
    const SpriteRegisters *sprite = &registers->sprites[number];
    unsigned pair = number / 2, x = x_of_counter(2U * (sprite->pos & UINT8_MAX) + (sprite->ctl & SPRCTL_SH0), clocks);
    if (x < from_x || x >= to_x)
        return;
    x += SPRITE_OUTPUT_DELAY;
    Shot *shot = &sprites->shots[sprites->shot_count++];
    shot->x = (uint16_t)x;
    shot->data = sprite->data;
    shot->datb = sprite->datb;
    shot->pair = (uint8_t)pair;
    shot->bits = number % 2 ? ODD_SPRITE_BITS : EVEN_SPRITE_BITS;
    shot->attached = is_attached(registers, pair);
    sprites->pairs |= 1U << pair;
    sprites->words_reached[pair] |= words_under(x, WORD_PIXELS);
}

/* `done_x` is how far each sprite's comparator has come. */
static NEVER_INLINE void before_sprite_write(SpriteLine *sprites, const DeniseRegisters *registers, unsigned number,
                                             unsigned clocks, const DeniseWrite *write, uint16_t *done_x)
{
    FOR_EACH_IN(each, registers->armed & 3U << (number & ~1U)) {
        fire(sprites, registers, each, clocks, done_x[each], write->x);
        done_x[each] = write->x;
    }
    bool attached = write->value & SPRCTL_ATTACH;
    if (number % 2 && write->reg == SPR0CTL + number * sizeof(SpriteRegisters) && sprites->pairs >> number / 2 & 1 &&
        attached != is_attached(registers, number / 2))
        sprites->shots[sprites->shot_count++] =
            (Shot){.x = write->x + SPRITE_OUTPUT_DELAY, .pair = (uint8_t)(number / 2), .attached = attached};
}

/* Takes the sprites' registers through the line, and lists the shots. DMA's writes come before the sprites that they
 * are for, and need only be stored. */
ALWAYS_INLINE void sprites_fire(SpriteLine *sprites, DeniseRegisters *registers, const DeniseLine *line,
                                unsigned clocks)
{
    sprites->shot_count = sprites->pairs = sprites->any_words = 0;
    memset(sprites->words_reached, 0, sizeof sprites->words_reached);
    if (!line->sprite_write_count && !registers->armed)
        return;
    uint16_t done_x[DENISE_SPRITES] = {0};
    for (const DeniseWrite *write = line->sprite_writes, *end = write + line->sprite_write_count; write < end;
         write++) {
        unsigned offset = write->reg - (unsigned)SPR0POS, number = offset / sizeof(SpriteRegisters);
        unsigned reg = SPR0POS + offset % sizeof(SpriteRegisters), bit = 1U << number;
        if (reg == SPR0CTL || 2 * (registers->sprites[number].pos & UINT8_MAX) < write->x)
            before_sprite_write(sprites, registers, number, clocks, write, done_x);
        done_x[number] = write->x;
        memcpy((uint8_t *)registers->sprites + offset, &write->value, sizeof write->value);
        if (reg == SPR0CTL)
            registers->armed &= (uint8_t)~bit;
        else if (reg == SPR0DATA)
            registers->armed |= (uint8_t)bit;
    }
    FOR_EACH_IN(number, line->load_count ? registers->armed : 0)
        fire(sprites, registers, number, clocks, done_x[number], NEVER_X);
    for (unsigned pair = 0; pair < SPRITE_PAIRS; pair++)
        sprites->any_words |= sprites->words_reached[pair];
}

ALWAYS_INLINE Pixels spread_word(uint16_t word)
{
    const uint8_t bytes[4] = {(uint8_t)(word >> 8), (uint8_t)word};
    return spread(bytes, false, 0);
}

ALWAYS_INLINE void sprites_shift(SpriteLine *sprites)
{
    enum { DATA_BITS = 0x05, DATB_BITS = 0x0A };
    FOR_EACH_IN(pair, sprites->pairs)
#pragma GCC unroll 36
        for (unsigned x = 0; x < LINE_BUFFER_PIXELS; x += VECTOR_PIXELS)
            pixels_store(sprites->pixels[pair] + x, all(0));
    for (unsigned i = 0; i < sprites->shot_count; i++) {
        Shot shot = sprites->shots[i];
        uint8_t *at = sprites->pixels[shot.pair] + shot.x;
        Pixels pixels = (spread_word(shot.data) & DATA_BITS) | (spread_word(shot.datb) & DATB_BITS) |
                        all(shot.attached ? PAIR_ATTACHED : 0);
        pixels_store(at, choose(where_first(WORD_PIXELS) & all(shot.bits | PAIR_ATTACHED), pixels, pixels_at(at)));
    }
}

/* The bits of CLXDAT for pairs 0 and 1, 0 and 2, and so on, given for each pair the set of pairs that it touches. */
ALWAYS_INLINE unsigned pair_collisions(const unsigned touched[SPRITE_PAIRS - 1])
{
    return (touched[0] >> 1) << 9 | (touched[1] >> 2) << 12 | (touched[2] >> 3) << 14;
}

/* No other bit of CLXDAT can be set by this line. */
ALWAYS_INLINE unsigned possible_collisions(const SpriteLine *sprites)
{
    unsigned touched[SPRITE_PAIRS - 1] = {0};
    for (unsigned pair = 0; sprites->pairs & (sprites->pairs - 1) && pair < SPRITE_PAIRS - 1; pair++)
        for (unsigned other = pair + 1; other < SPRITE_PAIRS; other++)
            touched[pair] |= (sprites->words_reached[pair] & sprites->words_reached[other] ? 1U : 0) << other;
    return CLXDAT_PLAYFIELDS | sprites->pairs << CLXDAT_ODD_PLANES_SHIFT | sprites->pairs << CLXDAT_EVEN_PLANES_SHIFT |
           pair_collisions(touched);
}
