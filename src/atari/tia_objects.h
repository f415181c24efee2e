/* The movable objects, as the rest of the TIA sees them. Clocks are those at which a write takes effect. */
#pragma once

#include "atari/tia.h"
#include "base/bits.h"

void objects_power_on(Tia *tia);
/* Brings the object's counter up to the clock, and its mask if it is restless. */
void object_catch_up(Tia *tia, Layer id, int clock);
void objects_catch_up(Tia *tia, unsigned set, int clock);

void object_set_graphics_stepped(Tia *tia, Layer id, int clock, uint8_t graphics);
void object_reset(Tia *tia, Layer id, int clock);
void objects_set_nusiz(Tia *tia, Layer player, int clock, uint8_t nusiz);
void ball_set_width(Tia *tia, int clock, uint8_t width);
void missile_lock(Tia *tia, Layer missile, int clock, bool locked);

void objects_strobe_hmove(Tia *tia, int clock);
/* The clock at which the object's pulses would end, were its HMxx to become `value` at this one. */
int object_motion_end(const Tia *tia, Layer id, int clock, uint8_t value);
/* Call when HMxx has changed. */
void object_motion_changed(Tia *tia, Layer id, int clock);

/* For RSYNC: no forecast holds on a short line. */
void objects_wake(Tia *tia, int clock);
/* Once all that are touched or restless have caught up with the end of a line that had `pulses` times for a pulse. */
void objects_begin_line(Tia *tia, int pulses);

ALWAYS_INLINE LineMask object_forecast(const TiaObject *object)
{
    return object->cover & mask_repeat(object->pattern);
}

/* Copies are 16, 32 or 64 pixels apart, and 32 divides the line, so one rotated word serves them all. */
ALWAYS_INLINE void object_update_pattern(TiaObject *object)
{
    uint8_t size = object->scanner.size, graphics = object->graphics;
    uint32_t bits = size == 1   ? graphics * 0x01010101U
                    : size == 2 ? BITS_DOUBLED[graphics] * 0x00010001U
                                : BITS_QUADRUPLED[graphics];
    object->pattern = rotate_left(bits, object->first_pixel);
}

ALWAYS_INLINE void object_store_graphics(Tia *tia, Layer id, uint8_t graphics)
{
    tia->objects[id].graphics = graphics;
    tia->shown = (uint8_t)((tia->shown & ~(1U << id)) | (unsigned)(graphics != 0) << id);
    tia->present |= tia->shown;
    tia->changed_lines = 2;
}

ALWAYS_INLINE void object_set_graphics(Tia *tia, Layer id, int clock, uint8_t graphics)
{
    TiaObject *object = &tia->objects[id];
    if (object->graphics == graphics)
        return;
    if (UNLIKELY(tia->restless || (tia->near_edge >> id & 1 && clock < tia->blank_end))) {
        object_set_graphics_stepped(tia, id, clock, graphics);
        return;
    }
    object_store_graphics(tia, id, graphics);
    object_update_pattern(object);
    tia->layers[id] = mask_splice(tia->layers[id], clock, object_forecast(object));
}
