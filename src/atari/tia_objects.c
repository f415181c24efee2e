/* An object is calm while its mask can be forecast from its counter. It is woken, and then stepped, when that fails:
 * after RESxx or NUSIZx, while HMOVE's pulses meet a missile or the ball in view, and when it is lit in horizontal
 * blank, where it makes no pixel but can collide. It settles again as soon as it can. */
#include "atari/tia_objects.h"

#include <glib.h>

enum { ALL_OBJECTS = (1 << OBJECT_COUNT) - 1, MAX_PULSES = 15, PULSES_AT_REST = 8 };

static uint8_t member(Layer id)
{
    return (uint8_t)(1U << id);
}

static int next_pulse(int clock)
{
    return (clock + 3) & ~3;
}

/* Pulses count in horizontal blank alone: in view they coincide with the ordinary clock. */
static int pulses_between(const Tia *tia, Layer id, int first, int end)
{
    first = next_pulse(MAX(first, tia->motion_begin));
    end = MIN(end, MIN(tia->blank_end, tia->motion_end[id]));
    return end > first ? (end - first + 3) / 4 : 0;
}

static int counts_between(const Tia *tia, Layer id, int first, int end)
{
    return pulses_between(tia, id, first, end) + MAX(0, end - MAX(first, tia->blank_end));
}

ALWAYS_INLINE LineMask copy_at(int pixel, int width)
{
    int first = HBLANK_CLOCKS + (pixel < LINE_PIXELS ? pixel : pixel - LINE_PIXELS), end = first + width;
    if (LIKELY(end <= LINE_CLOCKS))
        return mask_between(first, end);
    return mask_from(first) | mask_between(HBLANK_CLOCKS, end - LINE_PIXELS);
}

ALWAYS_INLINE void place_cover(TiaObject *object)
{
    int width = scanner_copy_width(&object->scanner);
    object->cover = copy_at(object->first_pixel, width);
    for (const uint8_t *offset = COPY_OFFSETS[object->scanner.copies] + 1; *offset; offset++)
        object->cover |= copy_at(object->first_pixel + *offset, width);
}

/* Draws the rest of the line from the counter, which must imply the scan. False if no forecast would hold. */
static bool forecast(Tia *tia, Layer id)
{
    TiaObject *object = &tia->objects[id];
    int clock = object->synced;
    if (id >= M0 && tia->motion_end[id] > MAX(clock, tia->blank_end))
        return false;
    const Scanner *scanner = &object->scanner;
    int at_end = scanner_counter_after(scanner, counts_between(tia, id, clock, LINE_CLOCKS));
    uint8_t near = scanner_lights_within(scanner, at_end, MAX_PULSES) ? member(id) : 0;
    if (clock < tia->blank_end) {
        if (near || object->held || scanner_lights_within(scanner, scanner->counter, MAX_PULSES))
            tia->near_edge |= member(id);
        if (tia->near_edge & tia->shown & member(id))
            return false;
    }
    tia->near_next_edge = (uint8_t)((tia->near_next_edge & ~member(id)) | near);
    object->first_pixel =
        (uint8_t)((unsigned)(MAIN_COPY_COUNT + scanner_latency(scanner) + COUNTER_PERIOD - at_end) % LINE_PIXELS);
    place_cover(object);
    object_update_pattern(object);
    tia->layers[id] = mask_splice(tia->layers[id], clock, object_forecast(object));
    return true;
}

static bool settle(Tia *tia, Layer id)
{
    if (!scanner_is_implied(&tia->objects[id].scanner) || !forecast(tia, id))
        return false;
    tia->restless &= (uint8_t)~member(id);
    tia->objects[id].held = false;
    return true;
}

/* For a missile or the ball, `held` is the scanner's output before ENAxx gates it. */
static uint8_t scanned_graphics(const Tia *tia, Layer id)
{
    return id >= M0 ? 0xFF : tia->objects[id].graphics;
}

static void hold_output(Tia *tia, Layer id, int first, int end)
{
    const TiaObject *object = &tia->objects[id];
    if (!object->held || !object->graphics)
        return;
    tia->layers[id] |= mask_between(first, end);
    int motion_end = MIN(end, tia->last_motion_end);
    if (motion_end > first)
        tia->blank_probes |= mask_repeat(0x11111111) & mask_between(MAX(first, tia->motion_begin), motion_end);
}

static void step_through_blank(Tia *tia, Layer id, int end)
{
    TiaObject *object = &tia->objects[id];
    int clock = object->synced, pulse = next_pulse(MAX(clock, tia->motion_begin));
    int pulses = pulses_between(tia, id, clock, end);
    uint32_t lit = pulses ? scanner_pulse(&object->scanner, scanned_graphics(tia, id), pulses) : 0;
    FOR_EACH_IN(change, (lit ^ (lit << 1 | object->held)) & ((1U << pulses) - 1)) {
        hold_output(tia, id, clock, pulse + 4 * (int)change);
        object->held = !object->held;
        clock = pulse + 4 * (int)change;
    }
    hold_output(tia, id, clock, end);
    object->synced = (uint8_t)end;
}

/* Up to the start of the next scan, or through the one under way. */
static void step_in_view(Tia *tia, Layer id, int end)
{
    TiaObject *object = &tia->objects[id];
    Scanner *scanner = &object->scanner;
    int clock = object->synced, idle = scanner->scanning ? 0 : MIN(scanner_idle_clocks(scanner), end - clock);
    scanner_count(scanner, idle);
    clock += idle;
    if (!idle) {
        int first = clock;
        uint32_t lit = scanner_scan(scanner, object->graphics, &clock, end, tia->motion_end[id]);
        tia->layers[id] |= mask_repeat(rotate_left(lit, (unsigned)first + MASK_FIRST_BIT)) & mask_between(first, clock);
    }
    object->synced = (uint8_t)clock;
}

void object_catch_up(Tia *tia, Layer id, int clock)
{
    TiaObject *object = &tia->objects[id];
    tia->touched |= member(id);
    while (tia->restless & member(id) && object->synced < clock) {
        if (object->synced < tia->blank_end)
            step_through_blank(tia, id, MIN(clock, tia->blank_end));
        else if (!settle(tia, id))
            step_in_view(tia, id, clock);
    }
    if (object->synced < clock) {
        scanner_count(&object->scanner, counts_between(tia, id, object->synced, clock));
        object->synced = (uint8_t)clock;
    }
}

void objects_catch_up(Tia *tia, unsigned set, int clock)
{
    FOR_EACH_IN(id, set)
        object_catch_up(tia, id, clock);
}

static Scanner *wake(Tia *tia, Layer id, int clock)
{
    TiaObject *object = &tia->objects[id];
    object_catch_up(tia, id, clock);
    tia->changed_lines = 2;
    if (tia->restless & member(id))
        return &object->scanner;
    tia->restless |= member(id);
    tia->layers[id] &= ~mask_from(object->synced);
    scanner_imply(&object->scanner);
    if (clock < tia->blank_end) {
        Scanner latched = object->scanner;
        if (pulses_between(tia, id, 0, clock)) {
            scanner_count(&latched, COUNTER_PERIOD - 1);
            scanner_imply(&latched);
        }
        object->held = scanner_lit(&latched, scanned_graphics(tia, id));
    }
    return &object->scanner;
}

void objects_wake(Tia *tia, int clock)
{
    FOR_EACH_IN(id, ALL_OBJECTS)
        wake(tia, id, clock);
}

/* After a change to the pulses that a caught-up object will get. */
static void revise(Tia *tia, Layer id, int clock)
{
    if (!(tia->restless & member(id)) && !forecast(tia, id))
        wake(tia, id, clock);
}

static void probe_blank(Tia *tia, int clock)
{
    if (clock < tia->blank_end)
        tia->blank_probes |= mask_between(clock, clock + 1);
}

NEVER_INLINE void object_set_graphics_stepped(Tia *tia, Layer id, int clock, uint8_t graphics)
{
    TiaObject *object = &tia->objects[id];
    if (tia->near_edge & member(id) && clock < tia->blank_end)
        wake(tia, id, clock);
    else if (tia->restless & member(id))
        object_catch_up(tia, id, clock);
    object_store_graphics(tia, id, graphics);
    if (id >= M0)
        probe_blank(tia, clock);
    if (!(tia->restless & member(id))) {
        object_update_pattern(object);
        tia->layers[id] = mask_splice(tia->layers[id], clock, object_forecast(object));
    } else if (id < M0 && scanner_lit(&object->scanner, 0xFF)) {
        object->held = scanner_lit(&object->scanner, graphics);
        probe_blank(tia, clock);
    }
}

void object_reset(Tia *tia, Layer id, int clock)
{
    int lost_clocks = clock >= tia->blank_end ? 0 : clock >= COMB_END_CLOCK - 3 ? 1 : 2;
    scanner_reset(wake(tia, id, clock), lost_clocks);
}

void objects_set_nusiz(Tia *tia, Layer player, int clock, uint8_t nusiz)
{
    uint8_t changed = tia->registers[NUSIZ0 + player] ^ nusiz;
    if (changed & 0x07 || tia->restless & member(player))
        scanner_set_nusiz(wake(tia, player, clock), nusiz, clock < tia->blank_end);
    if (changed & 0x37 || tia->restless & member(player + M0))
        scanner_set_nusiz(wake(tia, player + M0, clock), nusiz, clock < tia->blank_end);
}

void ball_set_width(Tia *tia, int clock, uint8_t width)
{
    if (tia->objects[BL].scanner.size != width)
        wake(tia, BL, clock)->size = width;
}

void missile_lock(Tia *tia, Layer missile, int clock, bool locked)
{
    if (tia->objects[missile].scanner.locked == locked)
        return;
    Scanner *scanner = wake(tia, missile, clock);
    scanner->locked = locked;
    if (!locked) {
        object_catch_up(tia, missile - M0, clock);
        scanner->counter = scanner_centre(&tia->objects[missile - M0].scanner);
    }
    probe_blank(tia, clock);
}

/* HMxx's top four bits run from -8 to 7, and the pulses from 0 to 15. */
static int pulses_for(uint8_t motion)
{
    return motion >> 4 ^ PULSES_AT_REST;
}

void objects_strobe_hmove(Tia *tia, int clock)
{
    /* The line's start clears the comb's latch, so a strobe that takes effect right then makes none. */
    bool combs = clock > 0 && clock < HBLANK_CLOCKS;
    /* In the usual case, the pulses of an object at rest make up exactly for the comb: its forecast stands. */
    unsigned affected = ALL_OBJECTS;
    if (combs && tia->blank_end == HBLANK_CLOCKS && !tia->last_motion_end &&
        next_pulse(clock) + 4 * PULSES_AT_REST <= COMB_END_CLOCK) {
        affected = tia->restless;
        for (Layer id = P0; id < OBJECT_COUNT; id++)
            affected |= (unsigned)(tia->registers[HMP0 + id] > 0x0F) << id;
    }
    objects_catch_up(tia, affected, clock);
    if (combs)
        tia->blank_end = COMB_END_CLOCK;
    tia->motion_begin = clock;
    tia->first_pulse = next_pulse(clock);
    tia->last_motion_end = 0;
    for (Layer id = P0; id < OBJECT_COUNT; id++) {
        tia->motion_end[id] = tia->first_pulse + 4 * pulses_for(tia->registers[HMP0 + id]);
        tia->last_motion_end = MAX(tia->last_motion_end, tia->motion_end[id]);
    }
    FOR_EACH_IN(id, affected)
        revise(tia, id, clock);
    tia->changed_lines = 2;
}

/* A value that the counter has passed never matches, unless it is the one at which the counter comes to rest. */
int object_motion_end(const Tia *tia, Layer id, int clock, uint8_t value)
{
    if (!tia->motion_end[id] || tia->motion_end[id] < clock)
        return tia->motion_end[id];
    int end = tia->first_pulse + 4 * pulses_for(value);
    if (end >= clock)
        return end;
    return pulses_for(value) ? MOTION_ENDLESS : MAX(next_pulse(clock), tia->first_pulse + 4 * (MAX_PULSES + 1));
}

void object_motion_changed(Tia *tia, Layer id, int clock)
{
    int end = object_motion_end(tia, id, clock, tia->registers[HMP0 + id]);
    if (end == tia->motion_end[id])
        return;
    objects_catch_up(tia, tia->restless | member(id), clock);
    tia->motion_end[id] = end;
    tia->last_motion_end = 0;
    for (Layer other = P0; other < OBJECT_COUNT; other++)
        tia->last_motion_end = MAX(tia->last_motion_end, tia->motion_end[other]);
    revise(tia, id, clock);
    tia->changed_lines = 2;
}

static int carry_over(int clock, int elapsed)
{
    return clock == MOTION_ENDLESS ? clock : MAX(0, clock - elapsed);
}

void objects_begin_line(Tia *tia, int pulses)
{
    FOR_EACH_IN(id, tia->touched)
        tia->objects[id].synced = 0;
    tia->touched = 0;
    tia->near_edge = tia->near_next_edge;
    for (Layer id = P0; id < OBJECT_COUNT; id++)
        tia->layers[id] = object_forecast(&tia->objects[id]);
    FOR_EACH_IN(id, tia->restless) {
        TiaObject *object = &tia->objects[id];
        tia->layers[id] = (LineMask){0};
        object->held = scanner_lit(&object->scanner, scanned_graphics(tia, id));
    }
    if (tia->last_motion_end) {
        tia->motion_begin = 0;
        tia->first_pulse = MAX(tia->first_pulse - 4 * pulses, -LINE_CLOCKS);
        tia->last_motion_end = carry_over(tia->last_motion_end, 4 * pulses);
        for (Layer id = P0; id < OBJECT_COUNT; id++)
            tia->motion_end[id] = carry_over(tia->motion_end[id], 4 * pulses);
        for (Layer id = P0; tia->last_motion_end && id < OBJECT_COUNT; id++) {
            tia->touched |= member(id);
            if (tia->motion_end[id])
                revise(tia, id, 0);
        }
    }
    FOR_EACH_IN(id, tia->near_edge & tia->shown)
        wake(tia, id, 0);
    if (tia->restless || tia->touched)
        tia->changed_lines = 2;
}

void objects_power_on(Tia *tia)
{
    for (Layer id = P0; id < OBJECT_COUNT; id++) {
        ObjectKind kind = id < M0 ? KIND_PLAYER : id < BL ? KIND_MISSILE : KIND_BALL;
        tia->objects[id].scanner =
            (Scanner){.kind = (uint8_t)kind, .size = 1, .next_size = 1, .resize_in = -1, .star_size = 1};
        /* Real consoles vary. Stella starts with no pulses due, which is a move of 8 to the right. */
        tia->registers[HMP0 + id] = PULSES_AT_REST << 4;
    }
    tia->restless = ALL_OBJECTS;
}
