#include "support/flat_68000.h"

typedef struct {
    Flat68000 *flat;
} Bus;

#include "amiga/m68k/core.h"

void flat_log(BusCycle *log, unsigned *count, BusCycle cycle)
{
    if (!cycle.size)
        return;
    if (cycle.kind == 'n' && *count && log[*count - 1].kind == 'n')
        log[*count - 1].size += cycle.size;
    else if (*count < FLAT_LOG_SIZE)
        log[(*count)++] = cycle;
}

static NEVER_INLINE uint16_t run_cycle(Flat68000 *flat, char kind, unsigned size, uint32_t address, uint16_t value)
{
    address &= M68K_ADDRESS_MASK;
    if (flat->machine)
        return flat->machine(flat, (BusCycle){kind, size, address, value});
    for (unsigned i = 0; i < size; i++) {
        if (kind == 'w')
            flat->ram[address + i] = (uint8_t)(value >> 8 * (size - 1 - i));
        else if (kind == 'r')
            value = (uint16_t)(value << 8 | flat->ram[address + i]);
    }
    flat->clock += kind == 'n' ? size : 4;
    flat_log(flat->log, &flat->logged, (BusCycle){kind, size, address, value});
    return value;
}

void flat_run(Flat68000 *flat)
{
    m68k_run(&(Bus){flat});
}

// clang-format off
ALWAYS_INLINE M68k *bus_cpu(Bus *bus) { return &bus->flat->cpu; }
ALWAYS_INLINE uint64_t bus_time(Bus *bus) { return bus->flat->clock; }
ALWAYS_INLINE void bus_idle(Bus *bus, unsigned clocks) { run_cycle(bus->flat, 'n', clocks, 0, 0); }
ALWAYS_INLINE uint16_t bus_fetch(Bus *bus, uint32_t address) { return run_cycle(bus->flat, 'r', 2, address, 0); }
ALWAYS_INLINE uint16_t bus_read_word(Bus *bus, uint32_t address) { return bus_fetch(bus, address); }
ALWAYS_INLINE void bus_wait(Bus *bus) { bus_idle(bus, 4); }
ALWAYS_INLINE void bus_reset(Bus *bus) { (void)bus; }
ALWAYS_INLINE bool bus_host_trap(Bus *bus, uint32_t address) { (void)bus, (void)address; return false; }
ALWAYS_INLINE void bus_on_instruction(Bus *bus, uint32_t at, uint16_t opcode) { (void)bus, (void)at, (void)opcode; }
ALWAYS_INLINE void bus_on_call(Bus *bus, uint32_t from, uint32_t target) { (void)bus, (void)from, (void)target; }
ALWAYS_INLINE void bus_on_return(Bus *bus, uint32_t from, uint32_t target) { (void)bus, (void)from, (void)target; }
ALWAYS_INLINE void bus_on_rte(Bus *bus, uint32_t from, uint32_t target) { (void)bus, (void)from, (void)target; }
ALWAYS_INLINE void bus_on_loop(Bus *bus, uint32_t from, uint32_t target) { (void)bus, (void)from, (void)target; }
// clang-format on

ALWAYS_INLINE void bus_on_exception(Bus *bus, unsigned vector, uint32_t from, uint32_t handler)
{
    (void)bus, (void)vector, (void)from, (void)handler;
}

ALWAYS_INLINE uint8_t bus_read_byte(Bus *bus, uint32_t address)
{
    return (uint8_t)run_cycle(bus->flat, 'r', 1, address, 0);
}

ALWAYS_INLINE void bus_write_word(Bus *bus, uint32_t address, uint16_t value)
{
    run_cycle(bus->flat, 'w', 2, address, value);
}

ALWAYS_INLINE void bus_write_byte(Bus *bus, uint32_t address, uint8_t value)
{
    run_cycle(bus->flat, 'w', 1, address, value);
}

ALWAYS_INLINE bool bus_is_due(Bus *bus)
{
    return bus->flat->clock >= bus->flat->due_at;
}

ALWAYS_INLINE unsigned bus_interrupt_level(Bus *bus, uint64_t time)
{
    return time >= bus->flat->level_at ? bus->flat->level : 0;
}

ALWAYS_INLINE unsigned bus_acknowledge(Bus *bus, unsigned level)
{
    run_cycle(bus->flat, 'i', 1, 0, 0);
    return VECTOR_AUTOVECTOR + level;
}
