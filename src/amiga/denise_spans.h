/* The colours and collisions of a span of pixels in which no register changes.
 *
 * Spans are painted from left to right in whole vectors, and each covers what the one before ran over. */
#pragma once

#include "amiga/denise_planes.h"
#include "amiga/denise_sprites.h"

enum {
    SCREEN_END_X = SCREEN_FIRST_X + SCREEN_WIDTH,
    FIRST_SPRITE_COLOUR = 16,
    PLAYFIELD_2_COLOURS = 8,
    PLANE_5 = 0x10,
    LAST_LEGAL_PRIORITY = 4,
};

typedef struct {
    Playfield playfield;
    SpriteLine sprites;
    uint16_t *rows[2];                   /* for each half; NULL if no one looks */
    unsigned shown_x;                    /* where the line's first load ends the border */
    unsigned open_x;                     /* where the last span of playfield ended */
    unsigned held_x;                     /* HAM has come this far */
    uint8_t held[2][LINE_BUFFER_PIXELS]; /* the low and high bytes of its colours */
} Drawing;

ALWAYS_INLINE bool is_ham(unsigned bplcon0)
{
    return (bplcon0 & (BPLCON0_HOMOD | BPLCON0_HIRES)) == BPLCON0_HOMOD;
}

/* Without dual playfields, a sprite collides with the odd planes only where the even ones match too. */
static unsigned collide_span(const Drawing *drawing, const DeniseRegisters *registers, unsigned from_x, unsigned to_x)
{
    const SpriteLine *sprites = &drawing->sprites;
    unsigned clxcon = registers->clxcon, enabled = clxcon >> CLXCON_ENBP_SHIFT & (ODD_PLANES | EVEN_PLANES);
    Pixels for_odd = all(registers->bplcon0 & BPLCON0_DBLPF ? enabled & ODD_PLANES : enabled);
    Pixels both = {0}, odd = {0}, even = {0}, touching[SPRITE_PAIRS - 1] = {{0}};
    for (unsigned x = from_x; x < to_x; x += VECTOR_PIXELS) {
        Pixels inside = where_first(to_x - x), pairs = {0};
        if (sprites->any_words & words_under(x, VECTOR_PIXELS)) {
            FOR_EACH_IN(pair, sprites->pairs) {
                Pixels counted = all(clxcon >> (CLXCON_ENSP_SHIFT + pair) & 1 ? PAIR_BITS : EVEN_SPRITE_BITS);
                pairs |= ~where_zero(pixels_at(sprites->pixels[pair] + x) & counted) & all(1U << pair) & inside;
            }
            for (unsigned pair = 0; pair < SPRITE_PAIRS - 1; pair++)
                touching[pair] |= pairs & where_set(pairs, all(1U << pair));
        }
        for (unsigned half = 0; half < drawing->playfield.half_count; half++) {
            Pixels wrong = pixels_at(drawing->playfield.halves[half] + x) ^ all(clxcon);
            both |= where_zero(wrong & all(enabled)) & inside;
            odd |= where_zero(wrong & for_odd) & pairs;
            even |= where_zero(wrong & all(enabled & EVEN_PLANES)) & pairs;
        }
    }
    unsigned touched[] = {bits_of_any(touching[0]), bits_of_any(touching[1]), bits_of_any(touching[2])};
    return (bits_of_any(both) & CLXDAT_PLAYFIELDS) | bits_of_any(odd) << CLXDAT_ODD_PLANES_SHIFT |
           bits_of_any(even) << CLXDAT_EVEN_PLANES_SHIFT | pair_collisions(touched);
}

/* `in_front` is how many pairs are in front of the playfield at each pixel. */
ALWAYS_INLINE Pixels add_sprites(const SpriteLine *sprites, unsigned x, Pixels indices, Pixels in_front)
{
#pragma GCC unroll 4
    for (unsigned pair = SPRITE_PAIRS; pair-- > 0;) {
        if (!(sprites->words_reached[pair] & words_under(x, VECTOR_PIXELS)))
            continue;
        Pixels pixels = pixels_at(sprites->pixels[pair] + x), both = pixels & PAIR_BITS;
        Pixels even = pixels & EVEN_SPRITE_BITS, alone = choose(where_zero(even), both >> 2, even) | all(4 * pair);
        Pixels seen = ~where_zero(both) & (Pixels)((SignedPixels)in_front > (SignedPixels)all(pair));
        indices =
            choose(seen, choose(where_set(pixels, all(PAIR_ATTACHED)), both, alone) | FIRST_SPRITE_COLOUR, indices);
    }
    return indices;
}

ALWAYS_INLINE unsigned priority_of(const DeniseRegisters *registers, unsigned playfield)
{
    return registers->bplcon2 >> (playfield == 2 ? BPLCON2_PF2P_SHIFT : 0) & BPLCON2_PRIORITY;
}

/* A single playfield has the priority of playfield 2. */
ALWAYS_INLINE Pixels pairs_in_front(const DeniseRegisters *registers, Pixels planes)
{
    return (where_zero(planes) & SPRITE_PAIRS) | all(priority_of(registers, 2));
}

ALWAYS_INLINE Pixels alternate_bits(Pixels planes)
{
    return (planes & 1) | (planes >> 1 & 2) | (planes >> 2 & 4);
}

/* A playfield with a priority past the legal ones shows colour 0, and still hides the other. */
ALWAYS_INLINE Pixels dual_playfield(const DeniseRegisters *registers, Pixels planes, Pixels *in_front)
{
    Pixels first = alternate_bits(planes), second = alternate_bits(planes >> 1);
    Pixels is_second = ~where_zero(second) & (registers->bplcon2 & BPLCON2_PF2PRI ? ~all(0) : where_zero(first));
    Pixels priority = choose(is_second, all(priority_of(registers, 2)), all(priority_of(registers, 1)));
    *in_front = (where_zero(planes) & SPRITE_PAIRS) | priority;
    return choose(is_second, second | PLAYFIELD_2_COLOURS, first) &
           ~(Pixels)((SignedPixels)priority > LAST_LEGAL_PRIORITY);
}

/* `bits` is the most that an index has, sprites aside. `plain` promises one playfield with a legal priority. */
ALWAYS_INLINE void paint_vectors(const Drawing *drawing, const DeniseRegisters *registers, unsigned half,
                                 unsigned from_x, unsigned to_x, unsigned bits, bool plain)
{
    Palette palette = palette_of(registers->colours);
    uint32_t sprite_words = drawing->sprites.any_words;
    uint16_t *to = drawing->rows[half] + (from_x - SCREEN_FIRST_X);
    for (unsigned x = from_x; x < to_x; x += VECTOR_PIXELS, to += VECTOR_PIXELS) {
        Pixels planes = pixels_at(drawing->playfield.halves[half] + x), indices = planes, in_front = {0};
        bool dual = !plain && registers->bplcon0 & BPLCON0_DBLPF;
        if (dual)
            indices = dual_playfield(registers, planes, &in_front);
        else if (!plain && priority_of(registers, 2) > LAST_LEGAL_PRIORITY) /* plane 5 then hides the others */
            indices = choose(where_set(planes, all(PLANE_5)), all(PLANE_5), planes);
        if (sprite_words && sprite_words & words_under(x, VECTOR_PIXELS)) {
            indices = add_sprites(&drawing->sprites, x, indices, dual ? in_front : pairs_in_front(registers, planes));
            colours_look_up(to, &palette, indices, larger(bits, 5));
        } else {
            colours_look_up(to, &palette, indices, bits);
        }
    }
}

/* Each pixel takes the `kept` bits from the one before. Doubling steps settle that within each 8 pixels. */
ALWAYS_INLINE Pixels hold_bits(Pixels fresh, Pixels kept, uint8_t *before)
{
    Octets bits = (Octets)fresh, waiting = (Octets)kept, carried = {0};
    for (unsigned shift = 8; shift < 64; shift *= 2) {
        bits |= bits << shift & waiting;
        waiting &= ~(~waiting << shift);
    }
    for (unsigned i = 0; i < sizeof bits / sizeof bits[0]; i++) {
        carried[i] = *before * 0x0101010101010101U;
        *before = (uint8_t)(bits[i] >> 56 | (waiting[i] >> 56 & *before));
    }
    return (Pixels)(bits | (carried & waiting));
}

/* Planes 5 and 6 choose between a colour register and new blue, red or green for the pixel before. That goes on behind
 * the sprites, and starts from colour 0 after the border. */
static NEVER_INLINE void hold_and_modify(Drawing *drawing, const DeniseRegisters *registers, unsigned from_x,
                                         unsigned to_x)
{
    enum { SETS_BLUE = 0x10, SETS_RED = 0x20, SETS_GREEN = 0x30, CONTROL = 0x30, VALUE = 0x0F };
    unsigned before = drawing->open_x == from_x ? drawing->playfield.halves[0][from_x - 1] % DENISE_COLOURS : 0;
    bool goes_on = drawing->held_x == from_x;
    uint8_t low = goes_on ? drawing->held[0][from_x - 1] : (uint8_t)registers->colours[before];
    uint8_t high = goes_on ? drawing->held[1][from_x - 1] : (uint8_t)(registers->colours[before] >> 8);
    Palette palette = palette_of(registers->colours);
    for (unsigned x = from_x; x < to_x; x += VECTOR_PIXELS) {
        Pixels planes = pixels_at(drawing->playfield.halves[0] + x);
        Pixels control = planes & CONTROL, value = planes & VALUE, whole = where_zero(control);
        Pixels red = (Pixels)(control == SETS_RED);
        Pixels nibble = ((Pixels)(control == SETS_BLUE) & VALUE) | ((Pixels)(control == SETS_GREEN) & ~all(VALUE));
        ColourBytes entry = look_up(&palette, value, 4);
        Pixels twice = value | (Pixels)((Colours)value << 4);
        pixels_store(drawing->held[0] + x, hold_bits((entry.low & whole) | (twice & nibble), ~(whole | nibble), &low));
        pixels_store(drawing->held[1] + x, hold_bits((entry.high & whole) | (value & red), ~(whole | red), &high));
    }
    drawing->held_x = to_x;
}

static NEVER_INLINE void paint_ham(const Drawing *drawing, const DeniseRegisters *registers, unsigned from_x,
                                   unsigned to_x)
{
    Palette palette = palette_of(registers->colours);
    for (unsigned x = from_x; x < to_x; x += VECTOR_PIXELS) {
        ColourBytes colours = {pixels_at(drawing->held[0] + x), pixels_at(drawing->held[1] + x)};
        if (drawing->sprites.any_words & words_under(x, VECTOR_PIXELS)) {
            Pixels planes = pixels_at(drawing->playfield.halves[0] + x);
            Pixels indices = add_sprites(&drawing->sprites, x, all(0), pairs_in_front(registers, planes));
            ColourBytes sprite = look_up(&palette, indices, 5);
            colours.low = choose(where_zero(indices), colours.low, sprite.low);
            colours.high = choose(where_zero(indices), colours.high, sprite.high);
        }
        for (unsigned half = 0; half < drawing->playfield.half_count; half++)
            colours_store(drawing->rows[half] + (x - SCREEN_FIRST_X), colours);
    }
}

ALWAYS_INLINE void paint_span(Drawing *drawing, const DeniseRegisters *registers, bool border, unsigned from_x,
                              unsigned to_x)
{
    to_x = smaller(to_x, SCREEN_END_X);
    bool ham = !border && is_ham(registers->bplcon0);
    if (UNLIKELY(ham) && from_x < to_x)
        hold_and_modify(drawing, registers, from_x, to_x);
    from_x = larger(from_x, SCREEN_FIRST_X);
    if (from_x >= to_x)
        return;
    if (UNLIKELY(ham)) {
        paint_ham(drawing, registers, from_x, to_x);
        return;
    }
    for (unsigned half = 0; half < drawing->playfield.half_count; half++) {
        unsigned planes = drawing->playfield.plane_count;
        if (border)
            colours_fill(drawing->rows[half] + (from_x - SCREEN_FIRST_X), to_x - from_x, registers->colours[0]);
        else if (registers->bplcon0 & BPLCON0_DBLPF)
            paint_vectors(drawing, registers, half, from_x, to_x, 4, false);
        else if (planes <= 4)
            paint_vectors(drawing, registers, half, from_x, to_x, 4, true);
        else if (planes == 5 && priority_of(registers, 2) <= LAST_LEGAL_PRIORITY)
            paint_vectors(drawing, registers, half, from_x, to_x, 5, true);
        else
            paint_vectors(drawing, registers, half, from_x, to_x, 6, false);
    }
}
