#include "support/denise_model.h"

#include "amiga/registers.h"

#include <string.h>

unsigned denise_model_delay(unsigned reg)
{
    if (reg >= COLOR00 || reg == BPLCON2 || reg == CLXCON)
        return 0;
    if (reg == DIWSTRT || reg == DIWSTOP)
        return 7;
    return reg >= SPR0POS ? 1 : reg == BPLCON0 ? 2 : 3;
}

static void write_sprite(DeniseModel *model, unsigned number, unsigned reg, unsigned value)
{
    if (reg == SPR0POS)
        model->sprites[number].pos = value;
    if (reg == SPR0CTL)
        model->sprites[number].ctl = value;
    if (reg == SPR0DATA)
        model->sprites[number].data = value;
    if (reg == SPR0DATB)
        model->sprites[number].datb = value;
    if (reg == SPR0CTL || reg == SPR0DATA)
        model->sprites[number].armed = reg == SPR0DATA;
}

void denise_model_write(DeniseModel *model, unsigned reg, unsigned value)
{
    if (reg >= COLOR00)
        model->colours[(reg - COLOR00) / 2] = value & 0xFFF;
    else if (reg >= SPR0POS)
        write_sprite(model, (reg - SPR0POS) / 8, SPR0POS + reg % 8, value);
    else if (reg >= BPL1DAT)
        model->bpldat[(reg - BPL1DAT) / 2] = value;
    switch (reg) {
    case BPL1DAT:
        memcpy(model->offered, model->bpldat, sizeof model->offered);
        model->offer_waits[0] = model->offer_waits[1] = model->border_ended = true;
        break;
    case BPLCON0: model->bplcon0 = value; break;
    case BPLCON1: model->bplcon1 = value; break;
    case BPLCON2: model->bplcon2 = value; break;
    case CLXCON: model->clxcon = value; break;
    case DIWSTRT: model->window_start = value % 256; break;
    case DIWSTOP: model->window_stop = value % 256 + 256; break;
    default: break;
    }
}

void denise_model_begin_line(DeniseModel *model)
{
    model->border_ended = model->holding = model->offer_waits[0] = model->offer_waits[1] = false;
    memset(model->shifting, 0, sizeof model->shifting);
    memset(model->sprite_pixels, 0, sizeof model->sprite_pixels);
    for (unsigned number = 0; number < 8; number++)
        model->sprites[number].shifting[0] = model->sprites[number].shifting[1] = 0;
}

static unsigned shift_out(unsigned *shifting)
{
    unsigned bit = *shifting >> 15 & 1;
    *shifting <<= 1;
    return bit;
}

static unsigned shift_planes(DeniseModel *model)
{
    unsigned planes = 0;
    for (unsigned plane = 0; plane < 6; plane++)
        planes |= shift_out(&model->shifting[plane]) << plane;
    return planes;
}

static void collide(DeniseModel *model, unsigned planes)
{
    bool matches[2] = {true, true}, groups[4];
    for (unsigned plane = 0; plane < 6; plane++)
        if (model->clxcon >> (6 + plane) & 1 && (model->clxcon ^ planes) >> plane & 1)
            matches[plane % 2] = false;
    model->clxdat |= matches[0] && matches[1];
    for (unsigned pair = 0; pair < 4; pair++) {
        groups[pair] =
            model->sprite_pixels[2 * pair] || (model->clxcon >> (12 + pair) & 1 && model->sprite_pixels[2 * pair + 1]);
        if (groups[pair] && matches[0] && (matches[1] || model->bplcon0 & BPLCON0_DBLPF))
            model->clxdat |= 2U << pair;
        if (groups[pair] && matches[1])
            model->clxdat |= 32U << pair;
    }
    for (unsigned first = 0, bit = 9; first < 4; first++)
        for (unsigned second = first + 1; second < 4; second++, bit++)
            model->clxdat |= (groups[first] && groups[second] ? 1U : 0) << bit;
}

static unsigned hold_and_modify(DeniseModel *model, unsigned planes)
{
    unsigned held = model->holding ? model->held : model->colours[model->planes_before % 32], value = planes % 16;
    const unsigned choices[] = {model->colours[value], (held & 0xFF0) | value, (held & 0x0FF) | value << 8,
                                (held & 0xF0F) | value << 4};
    return model->held = choices[planes / 16];
}

static unsigned playfield_colour(DeniseModel *model, unsigned planes, unsigned *priority)
{
    *priority = model->bplcon2 >> 3 & 7;
    if (model->bplcon0 & BPLCON0_DBLPF) {
        unsigned fields[2] = {0};
        for (unsigned plane = 0; plane < 6; plane++)
            fields[plane % 2] |= (planes >> plane & 1) << plane / 2;
        bool second = fields[1] && (!fields[0] || model->bplcon2 & 0x40);
        *priority = second ? *priority : model->bplcon2 & 7;
        return model->colours[*priority > 4 ? 0 : second ? 8 + fields[1] : fields[0]];
    }
    if (*priority > 4 && planes & 16)
        planes = 16;
    return planes < 32 ? model->colours[planes] : model->colours[planes - 32] >> 1 & 0x777;
}

static unsigned with_sprites(const DeniseModel *model, unsigned colour, unsigned pairs_in_front)
{
    for (unsigned pair = 0; pair < 4 && pair < pairs_in_front; pair++) {
        unsigned even = model->sprite_pixels[2 * pair], odd = model->sprite_pixels[2 * pair + 1];
        if (even || odd)
            return model->colours[16 + (model->attached[pair] ? 4 * odd + even : 4 * pair + (even ? even : odd))];
    }
    return colour;
}

void denise_model_pixel(DeniseModel *model, unsigned counter, unsigned x, uint16_t halves[2])
{
    bool hires = model->bplcon0 & BPLCON0_HIRES;
    bool ham = model->bplcon0 & BPLCON0_HOMOD && !hires;
    for (unsigned parity = 0; parity < 2; parity++)
        if (model->offer_waits[parity] && ((x - 1) ^ model->bplcon1 >> 4 * parity) % (hires ? 8 : 16) == 0) {
            model->offer_waits[parity] = false;
            for (unsigned plane = parity; plane < 6; plane += 2)
                model->shifting[plane] = plane < (model->bplcon0 >> 12 & 7) ? model->offered[plane] : 0;
        }
    if (counter == model->window_start || counter == model->window_stop)
        model->window_open = counter == model->window_start;
    for (unsigned half = 0; half <= hires; half++) {
        unsigned planes = shift_planes(model), priority = 0, colour = playfield_colour(model, planes, &priority);
        if (ham) {
            colour = hold_and_modify(model, planes);
            priority = model->bplcon2 >> 3 & 7;
        }
        if (model->window_open && model->border_ended) {
            colour = with_sprites(model, colour, planes ? priority : 4);
            collide(model, planes);
        } else {
            colour = model->colours[0];
        }
        if (!half)
            model->planes_before = model->window_open && model->border_ended ? planes : 0;
        halves[half] = halves[1] = (uint16_t)colour;
    }
    model->holding = ham && model->window_open && model->border_ended;
    for (unsigned number = 0; number < 8; number++) {
        unsigned *shifting = model->sprites[number].shifting;
        if (model->sprites[number].armed &&
            counter == model->sprites[number].pos % 256 * 2 + model->sprites[number].ctl % 2) {
            shifting[0] = model->sprites[number].data;
            shifting[1] = model->sprites[number].datb;
        }
        model->sprite_pixels[number] = shift_out(&shifting[0]) + 2 * shift_out(&shifting[1]);
        model->attached[number / 2] = model->sprites[number].ctl & 0x80;
    }
}
