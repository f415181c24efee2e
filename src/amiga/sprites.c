#include "amiga/sprites.h"

#include "amiga/registers.h"
#include "base/bits.h"

enum { ALL_SPRITES = 0xFF, SPRITE_REGISTER_BYTES = SPR1POS - SPR0POS };
enum { SPRCTL_START_HIGH = 0x04, SPRCTL_STOP_HIGH = 0x02, LINE_HIGH = 0x100, LINE_LOW = 0xFF };

static int first_line(const Beam *beam)
{
    return beam->ntsc ? NTSC_FIRST_SPRITE_LINE : PAL_FIRST_SPRITE_LINE;
}

static void compare_lines(Sprites *sprites, const Beam *beam, unsigned sprite)
{
    uint8_t bit = (uint8_t)(1 << sprite);
    bool ends = sprites->stop_lines[sprite] == beam->line;
    sprites->ending = (uint8_t)(ends ? sprites->ending | bit : sprites->ending & ~bit);
    if (ends)
        sprites->showing &= (uint8_t)~bit;
    else if (sprites->start_lines[sprite] == beam->line)
        sprites->showing |= bit;
}

void sprites_start_line(Sprites *sprites, const Beam *beam)
{
    sprites->ending = 0;
    if (beam->line <= first_line(beam) || beam_on_last_line(beam)) {
        sprites->ending = beam->line == first_line(beam) ? ALL_SPRITES : 0;
        sprites->showing = 0;
        sprites->quiet_until = 0;
    } else if (beam->line >= sprites->quiet_until) {
        sprites->quiet_until = PAL_LINES;
        for (unsigned sprite = 0; sprite < DENISE_SPRITES; sprite++) {
            compare_lines(sprites, beam, sprite);
            int start = sprites->start_lines[sprite], stop = sprites->stop_lines[sprite];
            sprites->quiet_until = MIN(sprites->quiet_until, start > beam->line ? start : PAL_LINES);
            sprites->quiet_until = MIN(sprites->quiet_until, stop > beam->line ? stop : PAL_LINES);
        }
    }
}

uint64_t sprites_slots(const Sprites *sprites)
{
    const uint64_t both_words = 1 | 1 << 2;
    uint64_t slots = 0;
    FOR_EACH_IN(sprite, sprites->showing | sprites->ending)
        slots |= both_words << (FIRST_SPRITE_SLOT + SPRITE_SLOTS * sprite);
    return slots;
}

void sprites_fetch(Sprites *sprites, const Beam *beam, ChipRam ram, Denise *denise, int slot)
{
    unsigned sprite = sprite_of_slot(slot), second = (unsigned)(slot - FIRST_SPRITE_SLOT) % SPRITE_SLOTS;
    bool control = sprites->ending >> sprite & 1;
    unsigned reg = (control ? SPR0POS : SPR0DATA) + SPRITE_REGISTER_BYTES * sprite + second;
    uint16_t word = chip_read(ram, sprites->pointers[sprite]);
    sprites->pointers[sprite] += 2;
    if (control)
        sprites_write(sprites, beam, reg, word);
    denise_write(denise, (unsigned)slot, reg, word);
}

void sprites_write(Sprites *sprites, const Beam *beam, unsigned reg, uint16_t value)
{
    unsigned sprite = (reg - SPR0POS) / SPRITE_REGISTER_BYTES;
    uint16_t *start = &sprites->start_lines[sprite];
    if ((reg - SPR0POS) % SPRITE_REGISTER_BYTES == 0) {
        *start = (uint16_t)((*start & LINE_HIGH) | value >> 8);
    } else {
        *start = (uint16_t)((*start & LINE_LOW) | (value & SPRCTL_START_HIGH ? LINE_HIGH : 0));
        sprites->stop_lines[sprite] = (uint16_t)(value >> 8 | (value & SPRCTL_STOP_HIGH ? LINE_HIGH : 0));
    }
    sprites->quiet_until = 0;
    if (beam->line > first_line(beam) && !beam_on_last_line(beam))
        compare_lines(sprites, beam, sprite);
}
