#include "amiga/bitplanes.h"

#include "amiga/registers.h"

#include <glib.h>

enum { HIRES_ROUND_SLOTS = 4, LEFTMOST_START = 0x18, RIGHTMOST_STOP = 0xD8, DDF_BITS = 0xFC };

static void compare_window(Bitplanes *bitplanes, const Beam *beam)
{
    /* The stop line's ninth bit is the opposite of its eighth. */
    int start = bitplanes->diwstrt >> 8, stop = bitplanes->diwstop >> 8;
    stop += stop < 128 ? 256 : 0;
    if (beam->line == stop || beam_on_last_line(beam))
        bitplanes->window_open = false;
    else if (beam->line == start)
        bitplanes->window_open = true;
}

static int planes_fetched(uint16_t bplcon0)
{
    int planes = (bplcon0 & BPLCON0_BPU) >> BPLCON0_BPU_SHIFT;
    if (bplcon0 & BPLCON0_HIRES)
        return planes > HIRES_ROUND_SLOTS ? 0 : planes;
    return planes > DENISE_PLANES ? 4 : planes;
}

/* DDFSTRT and DDFSTOP count only if the beam meets them. The unit that follows the stop is the last. */
static void plan_extent(Bitplanes *bitplanes, const Beam *beam, int from)
{
    if (bitplanes->first >= from) {
        int start = bitplanes->ddfstrt & DDF_BITS;
        bool starts = bitplanes->enabled && start >= MAX(from, PLANE_PIPELINE_SLOTS) && start < beam->line_slots &&
                      (start >= LEFTMOST_START || bitplanes->may_start);
        bitplanes->first = bitplanes->fetched_to = starts ? start : HPOS_NEVER;
        bitplanes->stop = HPOS_NEVER;
        bitplanes->end = 0;
    }
    if (bitplanes->first != HPOS_NEVER && bitplanes->stop >= from) {
        int first = bitplanes->first, stop = bitplanes->ddfstop & DDF_BITS;
        bitplanes->stop = stop > first && stop >= from && stop < RIGHTMOST_STOP ? stop : MAX(first, RIGHTMOST_STOP);
        bitplanes->end = first + (bitplanes->stop - first + UNIT_SLOTS - 1) / UNIT_SLOTS * UNIT_SLOTS + UNIT_SLOTS;
    }
}

void bitplanes_replan(Bitplanes *bitplanes, Slots *slots, const Beam *beam, bool dma, int from)
{
    static const uint8_t orders[2][UNIT_SLOTS] = {{0, 4, 6, 2, 0, 3, 5, 1}, {4, 2, 3, 1, 4, 2, 3, 1}};
    bool hires = bitplanes->bplcon0 & BPLCON0_HIRES, had_slots = bitplanes->end > from;
    compare_window(bitplanes, beam);
    bitplanes->enabled = dma && bitplanes->window_open;
    bitplanes->planes = bitplanes->enabled ? planes_fetched(bitplanes->bplcon0) : 0;
    int round_slots = hires ? HIRES_ROUND_SLOTS : UNIT_SLOTS;
    if (!from || round_slots != bitplanes->round_slots) {
        bitplanes->old_round_slots = bitplanes->round_slots;
        bitplanes->resolution_from = from;
    }
    bitplanes->round_slots = round_slots;
    bitplanes->steady_from = from;
    int start = bitplanes->ddfstrt & DDF_BITS;
    bool alternates = bitplanes->enabled && start >= PLANE_PIPELINE_SLOTS && start < LEFTMOST_START;
    bitplanes->plan_holds = !from && !alternates;
    plan_extent(bitplanes, beam, from);
    if (from && !had_slots && bitplanes->end <= from)
        return;
    uint8_t unit[UNIT_SLOTS];
    for (int i = 0; i < UNIT_SLOTS; i++)
        unit[i] = orders[hires][i] <= bitplanes->planes ? orders[hires][i] : SLOT_FREE;
    slots_set_planes(slots, beam->line_slots, from, bitplanes->first, bitplanes->end, unit);
}

void bitplanes_start_line(Bitplanes *bitplanes, Slots *slots, const Beam *beam, bool dma)
{
    compare_window(bitplanes, beam);
    bitplanes->may_start = !bitplanes->end;
    bitplanes->fetched_to = bitplanes->first;
    if (!bitplanes->plan_holds || bitplanes->enabled != (dma && bitplanes->window_open))
        bitplanes_replan(bitplanes, slots, beam, dma, 0);
}

static void advance(Bitplanes *bitplanes, int plane, int words, bool ends_line)
{
    bitplanes->pointers[plane] += (uint32_t)(2 * words + (ends_line ? bitplanes->modulos[plane % 2] : 0));
}

/* Returns the slots that it has dealt with: none, unless whole rounds begin at `slot` and lie within chip RAM. */
static int fetch_rounds(Bitplanes *bitplanes, ChipRam ram, Denise *denise, int slot, int limit)
{
    int step = bitplanes->round_slots, planes = bitplanes->planes;
    int rounds = (limit - slot) >> __builtin_ctz((unsigned)step);
    if (slot < bitplanes->steady_from || (slot - bitplanes->first) & (step - 1) || !rounds)
        return 0;
    const uint8_t *words[DENISE_PLANES];
    for (int plane = 0; plane < planes; plane++) {
        uint32_t offset = bitplanes->pointers[plane] & ram.mask;
        if (offset + 2 * (uint32_t)(rounds - 1) > ram.mask)
            return 0;
        words[plane] = ram.bytes + offset;
    }
    for (int plane = 0; plane < planes; plane++)
        advance(bitplanes, plane, rounds, slot + rounds * step == bitplanes->end);
    if (planes)
        denise_fetch(denise, (unsigned)(slot + step - 1), (unsigned)step, (unsigned)rounds, (unsigned)planes, words);
    return rounds * step;
}

void bitplanes_fetch_to(Bitplanes *bitplanes, const Slots *slots, ChipRam ram, Denise *denise, int hpos)
{
    int slot = bitplanes->fetched_to, limit = MIN(hpos, bitplanes->end);
    while (slot < limit) {
        int done = fetch_rounds(bitplanes, ram, denise, slot, limit);
        if (!done && slot_is_plane(slots->owners[slot])) {
            int plane = slots->owners[slot] - SLOT_PLANE1;
            denise_write(denise, (unsigned)slot, BPL1DAT + 2 * (unsigned)plane,
                         chip_read(ram, bitplanes->pointers[plane]));
            int round_slots = slot < bitplanes->resolution_from ? bitplanes->old_round_slots : bitplanes->round_slots;
            advance(bitplanes, plane, 1, slot >= bitplanes->end - round_slots);
        }
        slot += MAX(done, 1);
    }
    bitplanes->fetched_to = slot;
}

Span bitplanes_fetches_among(const Bitplanes *bitplanes, ChipRam ram, Span among)
{
    Span hull = {0};
    if (!bitplanes_pending(bitplanes))
        return hull;
    bool steady = bitplanes->fetched_to >= bitplanes->steady_from;
    /* A change of resolution in the last unit may add the modulo and then fetch again. */
    if (bitplanes->fetched_to < bitplanes->resolution_from && bitplanes->resolution_from > bitplanes->end - UNIT_SLOTS)
        return whole_span(ram);
    unsigned slots = (unsigned)(bitplanes->end - bitplanes->fetched_to + bitplanes->round_slots - 1);
    unsigned bytes = steady ? 2 * (slots >> __builtin_ctz((unsigned)bitplanes->round_slots)) : MAX_PLANE_LINE_BYTES;
    for (int plane = steady ? bitplanes->planes : DENISE_PLANES; plane--;) {
        Span words = chip_span(ram, bitplanes->pointers[plane], bytes);
        if (spans_overlap(words, among))
            hull = spans_hull(hull, words);
    }
    return hull;
}
