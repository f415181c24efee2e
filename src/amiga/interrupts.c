#include "amiga/interrupts.h"

#include "amiga/registers.h"

#include <glib.h>

/* From a change in INTREQ or INTENA to the CPU's pins. */
enum { LEVEL_DELAY_SLOTS = 3 };

static unsigned level_of(uint16_t intena, uint16_t intreq)
{
    /* Set in INTREQ, the bit of INTEN is a request like any other. */
    static const uint8_t levels[] = {1, 1, 1, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 6};
    unsigned pending = intena & intreq;
    return intena & INT_INTEN && pending ? levels[g_bit_storage(pending) - 1] : 0;
}

void interrupts_set(Interrupts *interrupts, uint16_t intena, uint16_t intreq, Clock now)
{
    interrupts->intena = intena;
    interrupts->intreq = intreq;
    unsigned level = level_of(intena, intreq), previous = interrupts->latest;
    if (level == interrupts->levels[previous])
        return;
    interrupts->latest = (previous + 1) % LEVEL_HISTORY;
    interrupts->levels[interrupts->latest] = (uint8_t)level;
    interrupts->changed_at[interrupts->latest] = MAX(now + LEVEL_DELAY_SLOTS, interrupts->changed_at[previous]);
}
