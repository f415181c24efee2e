/* The position counter and graphics scanner of one movable object, a clock at a time.
 *
 * The counter goes round once in 160 clocks, and starts a scan at the counts that NUSIZ selects. Left alone, the
 * whole scanner follows from the counter, and tia_objects.c does not step it at all. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { KIND_PLAYER, KIND_MISSILE, KIND_BALL } ObjectKind;

enum { COUNTER_PERIOD = 160, MAIN_COPY_COUNT = 156, MAX_COPIES = 3 };

typedef struct {
    uint8_t kind;
    uint8_t counter;
    uint8_t copies; /* NUSIZ's low three bits */
    uint8_t size;   /* a player's clocks per bit; the width of a missile or the ball */
    bool locked;    /* RESMP: a missile starts no scan */
    bool scanning;
    int8_t scan;       /* clocks into the scan; negative while the start signal is on its way */
    uint8_t bit;       /* the player's graphics bit */
    uint8_t next_size; /* a size that NUSIZ has asked for, which waits for the player's divider */
    int8_t resize_in;  /* clocks until then, or -1 */
    uint8_t star_size; /* the width that HMOVE's pulses have left to a missile or the ball */
} Scanner;

/* How far right of the main copy each copy is, for each NUSIZ. The list ends at the next 0. */
extern const uint8_t COPY_OFFSETS[8][MAX_COPIES + 1];

/* Clocks from the count that starts a copy to its first pixel. */
static inline int scanner_latency(const Scanner *scanner)
{
    return scanner->kind != KIND_PLAYER ? 5 : scanner->size == 1 ? 6 : 7;
}

static inline int scanner_copy_width(const Scanner *scanner)
{
    return scanner->kind == KIND_PLAYER ? 8 * scanner->size : scanner->size;
}

static inline uint8_t scanner_counter_after(const Scanner *scanner, int clocks)
{
    return (uint8_t)((unsigned)(scanner->counter + clocks) % COUNTER_PERIOD);
}

/* Moves the counter on, and leaves the scan as it is. */
static inline void scanner_count(Scanner *scanner, int clocks)
{
    scanner->counter = scanner_counter_after(scanner, clocks);
}

/* Clocks that pass before the one that starts a scan. */
int scanner_idle_clocks(const Scanner *scanner);
/* Makes the scan what it would be, had the counter and NUSIZ been left alone for a whole turn. */
void scanner_imply(Scanner *scanner);
bool scanner_is_implied(const Scanner *scanner);
/* Whether, left alone with this count, it would be in a scan or show a pixel within so many clocks. */
bool scanner_lights_within(const Scanner *scanner, int counter, int clocks);

/* Whether the next clock shows a pixel of these graphics, which are in drawing order from bit 0. */
bool scanner_lit(const Scanner *scanner, uint8_t graphics);
/* Runs on HMOVE's pulses in horizontal blank, and returns a bit for the output at each. */
uint32_t scanner_pulse(Scanner *scanner, uint8_t graphics, int pulses);
/* Runs in view from `*clock`, and returns a bit for each pixel. Stops at `end`, after 32, or when the scan is over.
 * HMOVE's pulses keep coming until `motion_end`. */
uint32_t scanner_scan(Scanner *scanner, uint8_t graphics, int *clock, int end, int motion_end);

/* RESxx. The strobe lasts four clocks, of which `lost_clocks` (0 to 2) fell in horizontal blank. */
void scanner_reset(Scanner *scanner, int lost_clocks);
void scanner_set_nusiz(Scanner *scanner, uint8_t nusiz, bool in_blank);
/* The count that puts a missile at this player's centre. */
uint8_t scanner_centre(const Scanner *player);
