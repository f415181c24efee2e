/* What a write to each of the TIA's registers does. */
#pragma once

#include "atari/tia_objects.h"

/* The last clock at which CTRLPF still decides how the right half is drawn. */
enum { REFLECT_LATCH_CLOCK = HBLANK_CLOCKS + LINE_PIXELS / 2 - 1 };

/* One register's 16 or 32 pixels, given in drawing order, at their place in one half. */
ALWAYS_INLINE void place_playfield(Tia *tia, unsigned index, int half, bool reflected, uint8_t bits)
{
    ClockSpan span = tia_playfield_span(index, half, reflected);
    LineMask pixels = mask_repeat(rotate_left(BITS_QUADRUPLED[bits], (unsigned)(span.first - HBLANK_CLOCKS)));
    tia->playfield ^= (tia->playfield ^ pixels) & mask_between(span.first, span.end);
}

/* PF0 is drawn from D4 up, PF1 from D7 down and PF2 from D0 up. */
ALWAYS_INLINE void update_playfield(Tia *tia, unsigned index)
{
    uint8_t value = tia->registers[PF0 + index], mirrored = BITS_MIRRORED[value];
    uint8_t forward = index == 0 ? value >> 4 : index == 1 ? mirrored : value;
    place_playfield(tia, index, 0, false, forward);
    if (tia->reflected)
        place_playfield(tia, index, 1, true, index == 1 ? value : mirrored);
    else
        place_playfield(tia, index, 1, false, forward);
}

/* Stores the register, and says whether that changed any of the bits that count. */
ALWAYS_INLINE bool change(Tia *tia, unsigned address, uint8_t value, uint8_t bits)
{
    if (!((tia->registers[address] ^ value) & bits))
        return false;
    tia->registers[address] = value;
    tia->changed_lines = 2;
    return true;
}

ALWAYS_INLINE void write_playfield(Tia *tia, int clock, unsigned index, uint8_t value)
{
    if (!change(tia, PF0 + index, value, index ? 0xFF : 0xF0))
        return;
    update_playfield(tia, index);
    tia->layers[PF] = mask_splice(tia->layers[PF], tia_playfield_clock(clock), tia->playfield);
}

ALWAYS_INLINE void write_colour(Tia *tia, int clock, unsigned address, uint8_t value)
{
    if (!change(tia, address, value & 0xFE, 0xFF))
        return;
    unsigned index = address - COLUP0;
    int pixel = clock > HBLANK_CLOCKS ? clock - HBLANK_CLOCKS : 0;
    pixels_fill(tia->colours[index] + pixel, value & 0xFE);
    tia->split_colours |= (uint8_t)((pixel > 0) << index);
}

static inline void write_ctrlpf(Tia *tia, int clock, uint8_t value)
{
    if (!change(tia, CTRLPF, value, 0x37))
        return;
    tia->priority = mask_splice(tia->priority, clock, mask_all_if(value & CTRLPF_PRIORITY));
    tia->score = mask_splice(tia->score, clock, mask_all_if(value & CTRLPF_SCORE));
    if (tia->reflected != (value & CTRLPF_REFLECT) && clock <= REFLECT_LATCH_CLOCK)
        tia_redraw_playfield(tia, REFLECT_LATCH_CLOCK + 1);
    ball_set_width(tia, clock, (uint8_t)(1 << (value >> 4 & 3)));
}

ALWAYS_INLINE void update_player(Tia *tia, Layer id, int clock)
{
    uint8_t bits = tia->registers[VDELP0 + id] & 1 ? tia->objects[id].delayed : tia->registers[GRP0 + id];
    object_set_graphics(tia, id, clock, tia->registers[REFP0 + id] & 0x08 ? bits : BITS_MIRRORED[bits]);
}

ALWAYS_INLINE void update_missile(Tia *tia, Layer id, int clock)
{
    bool enabled = tia->registers[GRP0 + id] & 0x02 && !tia->objects[id].scanner.locked;
    object_set_graphics(tia, id, clock, enabled ? 0xFF : 0);
}

ALWAYS_INLINE void update_ball(Tia *tia, int clock)
{
    uint8_t enabl = tia->registers[VDELBL] & 1 ? tia->objects[BL].delayed : tia->registers[ENABL];
    object_set_graphics(tia, BL, clock, enabl & 0x02 ? 0xFF : 0);
}

/* Writing one player's graphics moves the other's into its delay register, and GRP1 does the same for the ball. */
ALWAYS_INLINE void write_player(Tia *tia, Layer id, int clock, uint8_t value)
{
    Layer other = id == P0 ? P1 : P0;
    tia->registers[GRP0 + id] = value;
    tia->objects[other].delayed = tia->registers[GRP0 + other];
    if (!(tia->registers[VDELP0 + id] & 1))
        update_player(tia, id, clock);
    if (tia->registers[VDELP0 + other] & 1)
        update_player(tia, other, clock);
    if (id == P1) {
        tia->objects[BL].delayed = tia->registers[ENABL];
        if (tia->registers[VDELBL] & 1)
            update_ball(tia, clock);
    }
}

ALWAYS_INLINE void write_motion(Tia *tia, Layer id, int clock, uint8_t value)
{
    tia->registers[HMP0 + id] = value;
    if (clock <= tia->motion_end[id])
        object_motion_changed(tia, id, clock);
}

static inline void write_hmove(Tia *tia, Rows rows, int clock)
{
    if (clock >= LINE_CLOCKS) {
        tia_end_line(tia, rows, LINE_CLOCKS);
        clock -= LINE_CLOCKS;
    }
    objects_strobe_hmove(tia, clock);
}

/* The registers that take effect through what is stored in them. */
ALWAYS_INLINE void write_stored(Tia *tia, int clock, unsigned address, uint8_t value)
{
    tia->registers[address] = value;
    switch (address) {
    case REFP0:
    case REFP1: update_player(tia, address - REFP0, clock + GRAPHICS_DELAY); break;
    case VDELP0:
    case VDELP1: update_player(tia, address - VDELP0, clock); break;
    case ENAM0:
    case ENAM1: update_missile(tia, address - GRP0, clock + GRAPHICS_DELAY); break;
    case ENABL: update_ball(tia, clock + GRAPHICS_DELAY); break;
    case VDELBL: update_ball(tia, clock); break;
    case RESMP0:
    case RESMP1:
        missile_lock(tia, address - RESMP0 + M0, clock, value & 0x02);
        update_missile(tia, address - RESMP0 + M0, clock);
        break;
    default: break;
    }
}

/* tia_write, for a caller whose `address` is a constant. */
ALWAYS_INLINE void tia_write_register(Tia *tia, Rows rows, int clock, unsigned address, uint8_t value)
{
    switch (address) {
    case GRP0: write_player(tia, P0, clock + GRAPHICS_DELAY, value); break;
    case GRP1: write_player(tia, P1, clock + GRAPHICS_DELAY, value); break;
    case PF0: write_playfield(tia, clock, 0, value); break;
    case PF1: write_playfield(tia, clock, 1, value); break;
    case PF2: write_playfield(tia, clock, 2, value); break;
    case CTRLPF: write_ctrlpf(tia, clock, value); break;
    case HMOVE: write_hmove(tia, rows, clock + HMOVE_DELAY); break;
    case COLUP0:
    case COLUP1:
    case COLUPF:
    case COLUBK: write_colour(tia, clock, address, value); break;
    case RESP0:
    case RESP1:
    case RESM0:
    case RESM1:
    case RESBL: object_reset(tia, address - RESP0, clock); break;
    case HMP0:
    case HMP1:
    case HMM0:
    case HMM1:
    case HMBL: write_motion(tia, address - HMP0, clock + MOTION_DELAY, value); break;
    case HMCLR:
        for (Layer id = P0; id < OBJECT_COUNT; id++)
            write_motion(tia, id, clock + MOTION_DELAY, 0);
        break;
    case NUSIZ0:
    case NUSIZ1:
        objects_set_nusiz(tia, address - NUSIZ0, clock, value);
        tia->registers[address] = value;
        break;
    case VBLANK:
        if (change(tia, VBLANK, value, VBLANK_ON))
            tia->vblank = mask_splice(tia->vblank, clock + VBLANK_DELAY, mask_all_if(value & VBLANK_ON));
        break;
    case RSYNC:
        tia->changed_lines = 2;
        tia_end_line(tia, rows, clock + CLOCKS_PER_CYCLE);
        break;
    case CXCLR:
        tia->collisions = 0;
        tia->collisions_from = clock;
        tia->changed_lines = 2;
        break;
    default: write_stored(tia, clock, address, value); break;
    }
}
