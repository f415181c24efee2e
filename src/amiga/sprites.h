/* Sprite DMA: Agnus's half of the sprites, which knows their lines and feeds Denise. */
#pragma once

#include "amiga/denise.h"
#include "amiga/memory.h"
#include "amiga/slots.h"

enum { PAL_FIRST_SPRITE_LINE = 25, NTSC_FIRST_SPRITE_LINE = 20, SPRITE_SLOTS = 4 };

typedef struct {
    uint32_t pointers[DENISE_SPRITES]; /* as written */
    uint16_t start_lines[DENISE_SPRITES], stop_lines[DENISE_SPRITES];
    /* A bit for each sprite. */
    uint8_t showing; /* it fetches data on each line */
    uint8_t ending;  /* it fetches its control words on this line */
    int quiet_until; /* no sprite starts or stops before this line */
} Sprites;

static inline unsigned sprite_of_slot(int slot)
{
    return (unsigned)(slot - FIRST_SPRITE_SLOT) / SPRITE_SLOTS;
}

void sprites_start_line(Sprites *sprites, const Beam *beam);
/* A bit for each slot that they ask for in this line. */
uint64_t sprites_slots(const Sprites *sprites);
void sprites_fetch(Sprites *sprites, const Beam *beam, ChipRam ram, Denise *denise, int slot);
/* SPRxPOS or SPRxCTL. */
void sprites_write(Sprites *sprites, const Beam *beam, unsigned reg, uint16_t value);
