#include "atari/riot.h"

/* Port A's pins are only pulled up, so a pressed control beats a 1 in the output register. Port B drives its own. */
static uint8_t port_level(const Riot *riot, unsigned index)
{
    const RiotPort *port = &riot->ports[index];
    return (uint8_t)((port->output | ~port->direction) & (index ? port->pins | port->direction : port->pins));
}

static void detect_pa7_edge(Riot *riot, uint8_t before)
{
    uint8_t after = port_level(riot, 0);
    if ((before ^ after) & 0x80 && riot->pa7_rising == after >> 7)
        riot->pa7_flag = true;
}

/* The first decrement comes one cycle after the write. */
static void set_timer(Riot *riot, unsigned interval, uint8_t count, Cycle now)
{
    static const uint8_t SHIFTS[] = {0, 3, 6, 10};
    /* A wrap on this very cycle sets the flag again, and the new count then runs out at one a cycle. */
    bool stays_expired = riot_wraps_on(riot, now);
    riot->interval_shift = SHIFTS[interval];
    riot->set_at = now;
    riot->wraps_at = now + 1 + (stays_expired ? count - 256 : (Cycle)count << riot->interval_shift);
}

static uint8_t read_intim(Riot *riot, Cycle now)
{
    if (now < riot->wraps_at)
        return (uint8_t)((riot->wraps_at - now - 1) >> riot->interval_shift);
    /* Past zero it counts every cycle, so that a program can read how late it is. The read clears the flag, which
     * brings the prescaler back. */
    uint8_t count = (uint8_t)(riot->wraps_at - now - 1);
    if (!riot_wraps_on(riot, now)) {
        Cycle interval = (Cycle)1 << riot->interval_shift;
        Cycle next_decrement = now + 1 + ((riot->set_at - now) & (interval - 1));
        riot->wraps_at = next_decrement + count * interval;
    }
    return count;
}

void riot_power_on(Riot *riot)
{
    *riot = (Riot){.ports = {{.pins = 0xFF}, {.pins = 0xFF}}, .wraps_at = 1};
    set_timer(riot, T1024T & 3, 0xFF, 0);
}

uint8_t riot_read(Riot *riot, uint16_t address, Cycle now)
{
    unsigned index = address >> 1 & 1;
    if (!riot_selects_timer(address))
        return address & 1 ? riot->ports[index].direction : port_level(riot, index);
    if (!(address & 1))
        return read_intim(riot, now);
    uint8_t flags = (uint8_t)((now >= riot->wraps_at ? TIMER_FLAG : 0) | (riot->pa7_flag ? PA7_FLAG : 0));
    riot->pa7_flag = false;
    return flags;
}

void riot_write(Riot *riot, uint16_t address, uint8_t value, Cycle now)
{
    if (riot_sets_timer(address)) {
        set_timer(riot, address & 3, value, now);
    } else if (riot_selects_timer(address)) {
        riot->pa7_rising = address & 1;
    } else {
        uint8_t before = port_level(riot, 0);
        RiotPort *port = &riot->ports[address >> 1 & 1];
        *(address & 1 ? &port->direction : &port->output) = value;
        detect_pa7_edge(riot, before);
    }
}

void riot_set_pins(Riot *riot, uint8_t swcha, uint8_t swchb)
{
    uint8_t before = port_level(riot, 0);
    riot->ports[0].pins = swcha;
    riot->ports[1].pins = swchb;
    detect_pa7_edge(riot, before);
}
