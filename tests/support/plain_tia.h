/* The TIA's picture side, a colour clock at a time and with no shortcut, to hold the real one against. */
#pragma once

#include "atari/tia.h"

enum { PLAIN_QUEUE_CLOCKS = 8 };

typedef struct {
    bool due;
    uint8_t address, value;
} PlainWrite;

typedef struct {
    Scanner scanner;
    uint8_t old_graphics;
    bool moving; /* HMOVE is still sending it pulses */
    bool output; /* stays as it is between pulses in horizontal blank */
} PlainObject;

typedef struct {
    PlainObject objects[OBJECT_COUNT];
    uint8_t registers[TIA_WRITE_MASK + 1];
    PlainWrite queue[PLAIN_QUEUE_CLOCKS];
    int line, clock, blank_end;
    unsigned ticks, motion_count;
    bool reflected, playfield;
    bool probing; /* collisions register on this clock even in horizontal blank */
    uint8_t collisions[8];
    uint8_t rows[MAX_FRAME_LINES][LINE_PIXELS];
} PlainTia;

void plain_tia_power_on(PlainTia *tia);
void plain_tia_write(PlainTia *tia, unsigned address, uint8_t value);
void plain_tia_tick(PlainTia *tia);
