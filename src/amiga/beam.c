#include "amiga/beam.h"

#include "amiga/registers.h"

/* The horizontal counter is this far ahead of the manual's number for the slot in which it is read. */
enum { COUNTER_LEAD = 5, VPOSR_NTSC = 0x1000 };

static int following_line_slots(const Beam *beam, int line_slots)
{
    return beam->ntsc ? SHORT_LINE_SLOTS + LONG_LINE_SLOTS - line_slots : SHORT_LINE_SLOTS;
}

BeamPosition beam_position(const Beam *beam, Clock clock)
{
    int first_slots = beam->line % 2 ? following_line_slots(beam, beam->line_slots) : beam->line_slots;
    Clock pair_slots = (Clock)first_slots + (Clock)following_line_slots(beam, first_slots);
    Clock since = clock - beam->frame_start;
    BeamPosition at = {2 * (int)(since / pair_slots), (int)(since % pair_slots)};
    return at.hpos < first_slots ? at : (BeamPosition){at.line + 1, at.hpos - first_slots};
}

static int counted_line(const Beam *beam, int slot)
{
    if (slot < beam_turning_slot(beam))
        return beam->line;
    return beam_on_last_line(beam) ? 0 : beam->line + 1;
}

uint16_t beam_vposr(const Beam *beam, int slot, bool interlaced)
{
    bool toggled = interlaced && beam_on_last_line(beam) && slot >= beam_turning_slot(beam);
    return (uint16_t)((beam->long_frame != toggled) * VPOSR_LOF | beam->ntsc * VPOSR_NTSC |
                      counted_line(beam, slot) >> 8);
}

uint16_t beam_vhposr(const Beam *beam, int slot)
{
    int counter = slot + COUNTER_LEAD;
    return (uint16_t)(counted_line(beam, slot) << 8 |
                      (counter < beam->line_slots ? counter : counter - beam->line_slots));
}

bool beam_next_line(Beam *beam, bool interlaced)
{
    beam->line_start += (Clock)beam->line_slots;
    beam->line_slots = following_line_slots(beam, beam->line_slots);
    if (!beam_on_last_line(beam)) {
        beam->line++;
        return false;
    }
    beam->line = 0;
    beam->frame++;
    beam->frame_start = beam->line_start;
    beam->long_frame ^= interlaced;
    return true;
}
