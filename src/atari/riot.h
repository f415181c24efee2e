/* The 6532 RIOT: 128 bytes of RAM, an interval timer and two ports. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef int64_t Cycle; /* CPU cycles since power-on */

enum { RAM_SIZE = 128, RAM_BASE = 0x80 };
enum { SWCHA = 0x280, SWACNT, SWCHB, SWBCNT, INTIM, TIMINT, TIM1T = 0x294, TIM8T, TIM64T, T1024T };
/* The least count that INTIM shows as negative. */
enum { TIMER_SIGN = 0x80 };
/* In TIMINT. */
enum { TIMER_FLAG = 0x80, PA7_FLAG = 0x40 };

typedef struct {
    uint8_t pins; /* as the controllers or switches hold them: 0 is pressed */
    uint8_t output, direction;
} RiotPort;

typedef struct {
    uint8_t ram[RAM_SIZE];
    RiotPort ports[2];
    /* The timer is never ticked: its value follows from when it passes from 0 to $FF. */
    Cycle wraps_at;
    Cycle set_at;           /* fixes the phase of the prescaler, which runs on regardless */
    uint8_t interval_shift; /* 0, 3, 6 or 10 */
    bool pa7_rising, pa7_flag;
} Riot;

static inline bool riot_selects_timer(uint16_t address)
{
    return (address & 0x1284) == INTIM;
}

static inline bool riot_sets_timer(uint16_t address)
{
    return (address & 0x1294) == TIM1T;
}

/* The first cycle on which INTIM reads 0. */
static inline Cycle riot_zero_at(const Riot *riot)
{
    return riot->wraps_at - ((Cycle)1 << riot->interval_shift);
}

/* Whether INTIM passes from 0 to $FF on this cycle, as it does every 256 cycles once it has run out. */
static inline bool riot_wraps_on(const Riot *riot, Cycle now)
{
    return now >= riot->wraps_at && (uint8_t)(now - riot->wraps_at) == 0;
}

void riot_power_on(Riot *riot);
/* The timer and the ports; RAM is accessed directly. */
uint8_t riot_read(Riot *riot, uint16_t address, Cycle now);
void riot_write(Riot *riot, uint16_t address, uint8_t value, Cycle now);
void riot_set_pins(Riot *riot, uint8_t swcha, uint8_t swchb);
