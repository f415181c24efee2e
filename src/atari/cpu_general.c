#include "atari/bus.h"

#include <glib.h>

typedef Run Bus;
#include "atari/cpu_cycles.h"

NEVER_INLINE static uint8_t read_cycle(Run *run, uint16_t address, Access access)
{
    Console *console = run->console;
    Cycle now = ++console->now;
    if (is_idle_read(address, access) && !console->cart.fe_armed)
        return console->data_bus;
    return console->data_bus = run->watch ? watch_read(run, address, now, console->data_bus, access)
                                          : bus_read_any(run, address, now, console->data_bus);
}

NEVER_INLINE static void write_cycle(Run *run, uint16_t address, uint8_t value, Access access)
{
    Cycle now = ++run->console->now;
    run->console->data_bus = value;
    if (run->watch)
        watch_write(run, address, now, value, access);
    else
        bus_write_any(run, address, now, value);
}

ALWAYS_INLINE uint8_t bus_fetch(Bus *bus, uint16_t pc, unsigned index)
{
    return read_cycle(bus, (uint16_t)(pc + index), ACCESS_FETCH);
}

ALWAYS_INLINE void bus_dummy_fetch(Bus *bus, uint16_t pc, unsigned index)
{
    bus_dummy_read(bus, (uint16_t)(pc + index));
}

#include "atari/cpu_accesses.h"

ALWAYS_INLINE void bus_await_ready(Bus *bus)
{
    bus->console->now = MAX(bus->console->now, bus->console->ready_at);
}

ALWAYS_INLINE bool bus_crosses_page(Bus *bus, uint16_t base, uint16_t target)
{
    return bus->watch ? watch_crossing(bus, bus->console->now, base, target) : (base ^ target) & 0xFF00;
}

ALWAYS_INLINE void bus_tight_loop(G_GNUC_UNUSED Bus *bus, G_GNUC_UNUSED Operation branch, G_GNUC_UNUSED unsigned cycles)
{
}

ALWAYS_INLINE bool bus_accepts(G_GNUC_UNUSED Bus *bus, G_GNUC_UNUSED Operation operation)
{
    return true;
}

ALWAYS_INLINE void bus_jam(Bus *bus)
{
    bus->console->jammed = true;
    if (bus->watch)
        watch_note(bus, EVENT_JAM, bus->console->now, 0, 0, 0);
}

void cpu_step_general(Run *run)
{
    Console *console = run->console;
    Cpu *cpu = &console->cpu;
    run->pc = cpu->pc;
    run->site = site_of(run->cart, console);
    if (run->watch)
        run->watch->ran[run->site] = true;
    if (run->watch && run->watch->tracing)
        watch_note(run, EVENT_STEP, console->now, (unsigned)(cpu->x << 8 | cpu->y), cpu->a, cpu->s);
    cpu_step(cpu, run);
}
