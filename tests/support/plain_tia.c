#include "support/plain_tia.h"

#include <limits.h>
#include <string.h>

void plain_tia_power_on(PlainTia *tia)
{
    Tia real;
    tia_power_on(&real);
    memset(tia, 0, sizeof *tia);
    memcpy(tia->registers, real.registers, sizeof tia->registers);
    for (Layer id = P0; id < OBJECT_COUNT; id++)
        tia->objects[id].scanner = real.objects[id].scanner;
    tia->blank_end = HBLANK_CLOCKS;
}

/* In drawing order from bit 0. */
static uint8_t graphics_of(const PlainTia *tia, Layer id)
{
    const PlainObject *object = &tia->objects[id];
    bool delayed = id < M0 ? tia->registers[VDELP0 + id] & 1 : id == BL && tia->registers[VDELBL] & 1;
    uint8_t bits = delayed ? object->old_graphics : tia->registers[GRP0 + id], drawn = 0;
    if (id >= M0)
        return bits & 2 && !object->scanner.locked ? 0xFF : 0;
    for (int bit = 0; bit < 8; bit++)
        drawn |= (uint8_t)((bits >> (tia->registers[REFP0 + id] & 8 ? bit : 7 - bit) & 1) << bit);
    return drawn;
}

static uint8_t scanned_graphics(const PlainTia *tia, Layer id)
{
    return id < M0 ? graphics_of(tia, id) : 0xFF;
}

static void lock_missile(PlainTia *tia, Layer id, bool locked)
{
    Scanner *missile = &tia->objects[id].scanner;
    if (missile->locked && !locked)
        missile->counter = scanner_centre(&tia->objects[id - M0].scanner);
    tia->probing |= missile->locked != locked;
    missile->locked = locked;
}

static void strobe(PlainTia *tia, unsigned address, uint8_t value)
{
    bool in_blank = tia->clock < tia->blank_end;
    if (address >= RESP0 && address <= RESBL)
        scanner_reset(&tia->objects[address - RESP0].scanner, !in_blank ? 0 : tia->clock >= 73 ? 1 : 2);
    switch (address) {
    case NUSIZ0:
    case NUSIZ1:
        scanner_set_nusiz(&tia->objects[address - NUSIZ0].scanner, value, in_blank);
        scanner_set_nusiz(&tia->objects[address - NUSIZ0 + M0].scanner, value, in_blank);
        break;
    case CTRLPF: tia->objects[BL].scanner.size = (uint8_t)(1 << (value >> 4 & 3)); break;
    case GRP0: tia->objects[P1].old_graphics = tia->registers[GRP1]; break;
    case GRP1:
        tia->objects[P0].old_graphics = tia->registers[GRP0];
        tia->objects[BL].old_graphics = tia->registers[ENABL];
        break;
    case RESMP0:
    case RESMP1: lock_missile(tia, address - RESMP0 + M0, value & 2); break;
    case HMOVE:
        if (tia->clock > 0 && tia->clock < HBLANK_CLOCKS)
            tia->blank_end = HBLANK_CLOCKS + 8;
        tia->motion_count = 0;
        for (Layer id = P0; id < OBJECT_COUNT; id++)
            tia->objects[id].moving = true;
        break;
    case HMCLR: memset(tia->registers + HMP0, 0, OBJECT_COUNT); break;
    case CXCLR: memset(tia->collisions, 0, sizeof tia->collisions); break;
    default: break;
    }
}

static void take_effect(PlainTia *tia, unsigned address, uint8_t value)
{
    uint8_t before[OBJECT_COUNT];
    for (Layer id = P0; id < OBJECT_COUNT; id++)
        before[id] = graphics_of(tia, id);
    tia->registers[address] = value;
    strobe(tia, address, value);
    for (Layer id = P0; id < OBJECT_COUNT; id++) {
        PlainObject *object = &tia->objects[id];
        if (graphics_of(tia, id) == before[id] || (id < M0 && !scanner_lit(&object->scanner, 0xFF)))
            continue;
        tia->probing = true;
        if (id < M0)
            object->output = scanner_lit(&object->scanner, graphics_of(tia, id));
    }
}

void plain_tia_write(PlainTia *tia, unsigned address, uint8_t value)
{
    static const uint8_t DELAYS[TIA_WRITE_MASK + 1] = {
        [VBLANK] = 1, [REFP0] = 1, [REFP1] = 1, [GRP0] = 1, [GRP1] = 1,  [ENAM0] = 1,
        [ENAM1] = 1,  [ENABL] = 1, [PF0] = 2,   [PF1] = 2,  [PF2] = 2,   [HMP0] = 2,
        [HMP1] = 2,   [HMM0] = 2,  [HMM1] = 2,  [HMBL] = 2, [HMCLR] = 2, [HMOVE] = 6};
    tia->queue[(tia->ticks + DELAYS[address]) % PLAIN_QUEUE_CLOCKS] = (PlainWrite){true, (uint8_t)address, value};
}

static void count_motion(PlainTia *tia)
{
    for (Layer id = P0; id < OBJECT_COUNT; id++) {
        PlainObject *object = &tia->objects[id];
        if ((tia->motion_count > 15 ? 0 : tia->motion_count) == (tia->registers[HMP0 + id] >> 4 ^ 8U))
            object->moving = false;
        tia->probing |= object->moving;
        if (object->moving && tia->clock < tia->blank_end)
            object->output = scanner_pulse(&object->scanner, scanned_graphics(tia, id), 1);
    }
    tia->motion_count++;
}

static void sample_playfield(PlainTia *tia, int x)
{
    int bit = x < 80 ? x / 4 : tia->reflected ? 39 - x / 4 : x / 4 - 20;
    const uint8_t *pf = tia->registers + PF0;
    tia->playfield = (bit < 4 ? pf[0] >> (4 + bit) : bit < 12 ? pf[1] >> (11 - bit) : pf[2] >> (bit - 12)) & 1;
}

static void collide(PlainTia *tia, const bool *on)
{
    /* D7 and D6 of each register. */
    static const Layer PAIRS[8][4] = {{M0, P1, M0, P0}, {M1, P0, M1, P1}, {P0, PF, P0, BL},          {P1, PF, P1, BL},
                                      {M0, PF, M0, BL}, {M1, PF, M1, BL}, {BL, PF, BL, LAYER_COUNT}, {P0, P1, M0, M1}};
    for (int i = 0; i < 8; i++)
        tia->collisions[i] |=
            (uint8_t)((on[PAIRS[i][0]] && on[PAIRS[i][1]]) << 7 | (on[PAIRS[i][2]] && on[PAIRS[i][3]]) << 6);
}

static unsigned colour_register(const PlainTia *tia, const bool *on, int x)
{
    bool score = tia->registers[CTRLPF] & CTRLPF_SCORE && on[PF];
    if (tia->registers[CTRLPF] & CTRLPF_PRIORITY && (on[PF] || on[BL]))
        return COLUPF;
    if (on[P0] || on[M0] || (score && x < 80))
        return COLUP0;
    if (on[P1] || on[M1] || score)
        return COLUP1;
    return on[PF] || on[BL] ? COLUPF : COLUBK;
}

static void end_line(PlainTia *tia)
{
    tia->line++;
    tia->clock = 0;
    tia->blank_end = HBLANK_CLOCKS;
    for (Layer id = P0; id < OBJECT_COUNT; id++)
        tia->objects[id].output = scanner_lit(&tia->objects[id].scanner, scanned_graphics(tia, id));
}

void plain_tia_tick(PlainTia *tia)
{
    PlainWrite *write = &tia->queue[tia->ticks++ % PLAIN_QUEUE_CLOCKS];
    tia->probing = false;
    if (write->due)
        take_effect(tia, write->address, write->value);
    write->due = false;
    int x = tia->clock - HBLANK_CLOCKS;
    if (x == 79)
        tia->reflected = tia->registers[CTRLPF] & CTRLPF_REFLECT;
    if (tia->clock % 4 == 0)
        count_motion(tia);
    if (tia->clock % 4 == 0)
        sample_playfield(tia, x < 0 ? 0 : x);
    bool in_view = tia->clock >= tia->blank_end, lit = !(tia->registers[VBLANK] & VBLANK_ON);
    bool on[LAYER_COUNT + 1] = {[PF] = tia->playfield && x >= 0};
    for (Layer id = P0; id < OBJECT_COUNT; id++) {
        PlainObject *object = &tia->objects[id];
        int clock = tia->clock;
        if (in_view)
            object->output = scanner_scan(&object->scanner, scanned_graphics(tia, id), &clock, clock + 1,
                                          object->moving ? INT_MAX : 0);
        on[id] = object->output && graphics_of(tia, id);
    }
    if (lit && (in_view || tia->probing))
        collide(tia, on);
    if (x >= 0)
        tia->rows[tia->line][x] = lit && in_view ? tia->registers[colour_register(tia, on, x)] & 0xFE : 0;
    if (++tia->clock == LINE_CLOCKS)
        end_line(tia);
}
