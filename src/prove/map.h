/* One byte as a function of another, which is how a register is tied to the variable that it was worked out from. */
#pragma once

#include "prove/alu.h"

/* A handle below 256 is the function that always gives that number. */
typedef uint32_t Map;
enum { MAP_SAME = BYTE_VALUES, NO_MAP };

typedef struct {
    Alu *alu;
    GArray *tables; /* by handle */
    struct Made *made;
    struct Applied *applied;
} Maps;

void maps_init(Maps *maps, Alu *alu);
void maps_clear(Maps *maps);

/* These two give NO_MAP for a long chain, or once the store is full. The first does if a flag that it reads is open. */
Map map_operate(Maps *maps, Operation operation, Map left, Map right, Flags flags);
/* The byte at `low` plus the index, in the first of these pages or past it in the second. One that is never reached may
 * be NULL. */
Map map_look_up(Maps *maps, Map index, uint8_t low, const uint8_t *page, const uint8_t *next_page);

/* What it gives for these bytes. */
Value map_image(Maps *maps, Map map, Value arguments);
/* The bytes for which it gives one of these. */
Value map_preimage(Maps *maps, Map map, Value results);
