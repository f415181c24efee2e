#include "atari/tia_tear.h"

#include "atari/tia_objects.h"

#include <glib.h>
#include <string.h>

/* The copy of an object that has pixels on both sides of the clock. */
static bool find_copy(const Tia *tia, Layer id, int clock, Tear *tear)
{
    const TiaObject *object = &tia->objects[id];
    if (tia->restless >> id & 1 || !cover_spans(object, clock))
        return false;
    int width = scanner_copy_width(&object->scanner);
    int first = clock - (int)((unsigned)(clock - HBLANK_CLOCKS - object->first_pixel) & (unsigned)(width - 1));
    *tear = (Tear){id, MAX(first, tia->blank_end), clock, MIN(first + width, LINE_CLOCKS)};
    return true;
}

static LineMask as_now(const Tia *tia, unsigned layer)
{
    return layer == PF ? tia->playfield : object_forecast(&tia->objects[layer]);
}

/* Whether it shows some of the old value, and was not to show all of it. A write in the second half that changes
 * nothing more there is for the next copy or line: kernels often overlap a register's unused pixels. */
static bool is_mixed(const Tia *tia, const Tear *tear, LineMask before)
{
    LineMask changed = before ^ as_now(tia, tear->layer);
    return mask_any(changed & mask_between(tear->first, tear->clock)) &&
           (2 * tear->clock < tear->first + tear->end || mask_any(changed & mask_between(tear->clock, tear->end)));
}

static bool find_graphics_tear(const Tia *tia, int clock, const LineMask *before, Tear *tear)
{
    for (Layer id = P0; id <= P1; id++)
        if (mask_any(before[id] ^ as_now(tia, id)) && find_copy(tia, id, clock, tear) &&
            is_mixed(tia, tear, before[id]))
            return true;
    return false;
}

static bool find_playfield_tear(const Tia *tia, unsigned index, int clock, LineMask before, Tear *tear)
{
    ClockSpan span = playfield_span_near(tia, index, clock);
    *tear = (Tear){PF, MAX(span.first, tia->blank_end), clock, span.end};
    return is_mixed(tia, tear, before);
}

static bool find_colour_tear(const Tia *tia, unsigned address, int clock, Tear *tear)
{
    int pixel = clock - HBLANK_CLOCKS;
    if (tia->colours[address - COLUP0][pixel - 1] == tia->registers[address])
        return false;
    if (address <= COLUP1)
        return find_copy(tia, address - COLUP0, clock, tear) &&
               mask_any(tia->layers[tear->layer] & mask_between(tear->first, clock)) &&
               mask_any(tia->layers[tear->layer] & mask_between(clock, tear->end));
    *tear = (Tear){TEAR_BACKGROUND, tia->blank_end, clock, LINE_CLOCKS};
    return address == COLUBK || mask_any(tia->layers[PF] & mask_between(tear->first, clock));
}

bool tia_find_tear(const Tia *tia, unsigned address, int clock, const LineMask *before, Tear *tear)
{
    clock = tear_clock(address, clock);
    return address >= GRP0  ? find_graphics_tear(tia, clock, before, tear)
           : address >= PF0 ? find_playfield_tear(tia, address - PF0, clock, before[PF], tear)
                            : find_colour_tear(tia, address, clock, tear);
}

void tia_mend_tear(Tia *tia, unsigned address, Tear tear)
{
    if (address < PF0)
        memset(tia->colours[address - COLUP0] + tear.first - HBLANK_CLOCKS, tia->registers[address],
               (size_t)(tear.clock - tear.first));
    else
        tia->layers[tear.layer] = mask_splice(tia->layers[tear.layer], tear.first, as_now(tia, tear.layer));
}

void tia_put_off_tear(Tia *tia, unsigned address, Tear tear, const LineMask *before)
{
    if (address < PF0) {
        uint8_t *colours = tia->colours[address - COLUP0] + tear.clock - HBLANK_CLOCKS;
        memset(colours, colours[-1], (size_t)(tear.end - tear.clock));
    } else {
        LineMask rest = mask_between(tear.clock, tear.end);
        tia->layers[tear.layer] = (tia->layers[tear.layer] & ~rest) | (before[tear.layer] & rest);
    }
}
