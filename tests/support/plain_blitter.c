#include "support/plain_blitter.h"

#include "amiga/registers.h"

#include <string.h>

static const char start_steps[] = "--", ending_steps[] = "~D", fill_ending_steps[] = "-D";

static uint16_t *at(PlainBlitter *blitter, unsigned reg)
{
    return &blitter->registers[reg / 2];
}

static bool has(const PlainBlitter *blitter, unsigned reg, unsigned bits)
{
    return blitter->registers[reg / 2] & bits;
}

static uint32_t pointer(PlainBlitter *blitter, unsigned reg)
{
    return (uint32_t)*at(blitter, reg) << 16 | *at(blitter, reg + 2);
}

static void set_pointer(PlainBlitter *blitter, unsigned reg, uint32_t value)
{
    *at(blitter, reg) = (uint16_t)(value >> 16);
    *at(blitter, reg + 2) = (uint16_t)value;
}

static void add(PlainBlitter *blitter, unsigned reg, int bytes)
{
    set_pointer(blitter, reg, pointer(blitter, reg) + (uint32_t)bytes);
}

static void add_in_direction(PlainBlitter *blitter, unsigned reg, int bytes)
{
    add(blitter, reg, has(blitter, BLTCON1, BLTCON1_DESC) ? -bytes : bytes);
}

static int modulo(PlainBlitter *blitter, unsigned reg)
{
    return (int16_t)*at(blitter, reg);
}

static uint16_t load(PlainBlitter *blitter, unsigned reg)
{
    const uint8_t *bytes = blitter->chip + pointer(blitter, reg) % blitter->chip_size;
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static void store(PlainBlitter *blitter, uint16_t word)
{
    uint8_t *bytes = blitter->chip + pointer(blitter, BLTDPTH) % blitter->chip_size;
    bytes[0] = (uint8_t)(word >> 8);
    bytes[1] = (uint8_t)word;
}

static uint16_t shift(PlainBlitter *blitter, unsigned reg, unsigned old, unsigned word)
{
    unsigned count = *at(blitter, reg) >> 12;
    if (has(blitter, BLTCON1, BLTCON1_DESC))
        return (uint16_t)(word << count | old >> (16 - count));
    return (uint16_t)(word >> count | old << (16 - count));
}

static uint16_t minterms(PlainBlitter *blitter, unsigned a, unsigned b)
{
    unsigned result = 0, c = *at(blitter, BLTCDAT);
    for (int bit = 0; bit < 16; bit++)
        result |= (unsigned)has(blitter, BLTCON0, 1U << (4 * (a >> bit & 1) + 2 * (b >> bit & 1) + (c >> bit & 1)))
                  << bit;
    return (uint16_t)result;
}

static void combine(PlainBlitter *blitter)
{
    unsigned a = *at(blitter, BLTADAT);
    if (blitter->column == 0)
        a &= *at(blitter, BLTAFWM);
    if (blitter->column == blitter->width - 1)
        a &= *at(blitter, BLTALWM);
    unsigned word = minterms(blitter, shift(blitter, BLTCON0, blitter->old_a, a), blitter->shifted_b);
    blitter->old_a = (uint16_t)a;
    for (unsigned bit = 1; bit <= 0x8000 && has(blitter, BLTCON1, BLTCON1_IFE | BLTCON1_EFE); bit *= 2) {
        bool edge = word & bit;
        if (blitter->carry)
            word = has(blitter, BLTCON1, BLTCON1_EFE) ? word ^ bit : word | bit;
        blitter->carry ^= edge;
    }
    blitter->result = (uint16_t)word;
    blitter->not_zero |= word != 0;
    blitter->result_waits = strchr(blitter->round, 'D');
    blitter->words_left--;
    if (++blitter->column < blitter->width)
        return;
    blitter->column = 0;
    blitter->carry = has(blitter, BLTCON1, BLTCON1_FCI);
    for (unsigned i = 0; i < 3; i++)
        if (strchr(blitter->round, "CBA"[i]))
            add_in_direction(blitter, BLTCPTH + 4 * i, modulo(blitter, BLTCMOD + 2 * i));
}

static void block_step(PlainBlitter *blitter, char step)
{
    if (step >= 'A' && step <= 'C') {
        unsigned i = (unsigned)('C' - step);
        uint16_t word = *at(blitter, BLTCDAT + 2 * i) = load(blitter, BLTCPTH + 4 * i);
        add_in_direction(blitter, BLTCPTH + 4 * i, 2);
        if (step == 'B') {
            blitter->shifted_b = shift(blitter, BLTCON1, blitter->old_b, word);
            blitter->old_b = word;
        }
    } else if (step == 'D' && blitter->result_waits) {
        store(blitter, blitter->result);
        blitter->result_waits = false;
        blitter->d_column = (blitter->d_column + 1) % blitter->width;
        add_in_direction(blitter, BLTDPTH, 2 + (blitter->d_column ? 0 : modulo(blitter, BLTDMOD)));
    }
}

static void move_pen(PlainBlitter *blitter, bool across, bool back)
{
    unsigned x = *at(blitter, BLTCON0) >> 12;
    if (!across) {
        add(blitter, BLTCPTH, back ? -modulo(blitter, BLTCMOD) : modulo(blitter, BLTCMOD));
        blitter->row_has_dot = false;
        return;
    }
    if (x == (back ? 0 : 15))
        add(blitter, BLTCPTH, back ? -2 : 2);
    *at(blitter, BLTCON0) = (uint16_t)(*at(blitter, BLTCON0) + (back ? 0xF000 : 0x1000));
}

static void line_step(PlainBlitter *blitter, char step)
{
    if (step == 'C' && blitter->draws)
        *at(blitter, BLTCDAT) = load(blitter, BLTCPTH);
    if (step != 'D')
        return;
    unsigned pen = (unsigned)(*at(blitter, BLTADAT) & *at(blitter, BLTAFWM)) >> (*at(blitter, BLTCON0) >> 12);
    uint16_t word = minterms(blitter, pen, has(blitter, BLTBDAT, 1U << blitter->texture_bit-- % 16) ? 0xFFFF : 0);
    if (!blitter->single_dots || !blitter->row_has_dot) {
        blitter->not_zero |= word != 0;
        if (blitter->draws)
            store(blitter, word);
    }
    blitter->row_has_dot = true;
    bool sign = has(blitter, BLTCON1, BLTCON1_SIGN), sud = has(blitter, BLTCON1, BLTCON1_SUD);
    if (!sign)
        move_pen(blitter, !sud, has(blitter, BLTCON1, BLTCON1_SUL));
    move_pen(blitter, sud, has(blitter, BLTCON1, BLTCON1_AUL));
    if (has(blitter, BLTCON0, BLTCON0_USEA))
        add(blitter, BLTAPTH, modulo(blitter, sign ? BLTBMOD : BLTAMOD));
    *at(blitter, BLTCON1) &= (uint16_t)~BLTCON1_SIGN;
    *at(blitter, BLTCON1) |= has(blitter, BLTAPTL, 0x8000) ? BLTCON1_SIGN : 0;
    set_pointer(blitter, BLTDPTH, pointer(blitter, BLTCPTH));
    blitter->words_left--;
}

char plain_blitter_next(const PlainBlitter *blitter)
{
    bool writes = blitter->line ? !blitter->single_dots || !blitter->row_has_dot : blitter->result_waits;
    return *(*blitter->steps == 'D' && !writes ? "-" : blitter->steps);
}

void plain_blitter_step(PlainBlitter *blitter)
{
    bool in_round = blitter->busy && blitter->steps != start_steps && blitter->steps != start_steps + 1;
    char step = *blitter->steps++;
    (blitter->line ? line_step : block_step)(blitter, step);
    bool rest_idles = !blitter->steps[strspn(blitter->steps, "-")], all_idle = !strcmp(blitter->round, "--");
    if (in_round && !blitter->line && (all_idle ? *blitter->steps : step != '-' && rest_idles))
        combine(blitter);
    bool writes = !blitter->line && strchr(blitter->round, 'D');
    if (!blitter->words_left && !writes && (!all_idle || !*blitter->steps)) {
        blitter->active = blitter->busy = false;
    } else if (!*blitter->steps) {
        blitter->active = blitter->busy;
        blitter->busy = blitter->words_left;
        blitter->steps = blitter->busy ? blitter->round : step == '-' ? fill_ending_steps : ending_steps;
    }
}

static void start(PlainBlitter *blitter, uint16_t size)
{
    static const char *const rounds[] = {"--", "-D", "-C", "-CD", "-B-", "-BD", "-BC", "-BCD",
                                         "A-", "AD", "AC", "ACD", "AB-", "ABD", "ABC", "ABCD"};
    static const char *const fill_rounds[16] = {[1] = "-D-", [5] = "-BD-", [9] = "AD-", [13] = "ABD-"};
    if (blitter->active && !blitter->busy)
        block_step(blitter, 'D');
    unsigned channels = *at(blitter, BLTCON0) >> 8 & 15, height = size / 64 ? size / 64U : 1024;
    bool fills = has(blitter, BLTCON1, BLTCON1_IFE | BLTCON1_EFE) && fill_rounds[channels];
    blitter->line = has(blitter, BLTCON1, BLTCON1_LINE);
    blitter->round = blitter->line ? "-C-D" : fills ? fill_rounds[channels] : rounds[channels];
    blitter->steps = start_steps;
    blitter->width = size % 64 ? size % 64U : 64;
    blitter->words_left = blitter->line ? height : height * blitter->width;
    blitter->column = blitter->d_column = blitter->old_a = blitter->old_b = 0;
    blitter->texture_bit = *at(blitter, BLTCON1) >> 12;
    blitter->draws = has(blitter, BLTCON0, BLTCON0_USEC);
    blitter->single_dots = has(blitter, BLTCON1, BLTCON1_SING);
    blitter->carry = has(blitter, BLTCON1, BLTCON1_FCI);
    blitter->row_has_dot = blitter->result_waits = blitter->not_zero = false;
    blitter->active = blitter->busy = true;
}

void plain_blitter_write(PlainBlitter *blitter, unsigned reg, uint16_t value)
{
    bool even = (reg >= BLTCPTH && reg <= BLTDPTL && reg % 4) || (reg >= BLTCMOD && reg <= BLTDMOD);
    *at(blitter, reg) = even ? value & 0xFFFE : value;
    if (reg == BLTBDAT)
        blitter->shifted_b = shift(blitter, BLTCON1, 0, value);
    if (reg == BLTSIZE)
        start(blitter, value);
}
