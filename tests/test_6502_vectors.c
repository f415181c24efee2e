/* The 6502 on a flat 64K of RAM, against the public single-step tests. */
#include "support/vectors.h"

enum { MAX_CYCLES = 16 };

typedef struct {
    uint16_t address;
    uint8_t value;
    bool writes;
} BusCycle;

typedef struct {
    uint8_t *memory;
    BusCycle cycles[MAX_CYCLES];
    size_t count;
} Bus;
#include "atari/cpu_cycles.h"

static __attribute__((noinline)) uint8_t note_cycle(Bus *bus, uint16_t address, bool writes)
{
    assert_in_range(bus->count, 0, MAX_CYCLES - 1);
    bus->cycles[bus->count++] = (BusCycle){address, bus->memory[address], writes};
    return bus->memory[address];
}

ALWAYS_INLINE uint8_t bus_read(Bus *bus, uint16_t address)
{
    return note_cycle(bus, address, false);
}

ALWAYS_INLINE void bus_write(Bus *bus, uint16_t address, uint8_t value)
{
    bus->memory[address] = value;
    note_cycle(bus, address, true);
}

ALWAYS_INLINE uint8_t bus_fetch(Bus *bus, uint16_t pc, unsigned index)
{
    return bus_read(bus, (uint16_t)(pc + index));
}

ALWAYS_INLINE void bus_dummy_fetch(Bus *bus, uint16_t pc, unsigned index)
{
    bus_fetch(bus, pc, index);
}

ALWAYS_INLINE void bus_dummy_read(Bus *bus, uint16_t address)
{
    bus_read(bus, address);
}

ALWAYS_INLINE void bus_push(Bus *bus, uint16_t address, uint8_t value)
{
    bus_write(bus, address, value);
}

ALWAYS_INLINE uint8_t bus_pull(Bus *bus, uint16_t address)
{
    return bus_read(bus, address);
}

ALWAYS_INLINE bool bus_crosses_page(G_GNUC_UNUSED Bus *bus, uint16_t base, uint16_t target)
{
    return base >> 8 != target >> 8;
}

ALWAYS_INLINE bool bus_accepts(G_GNUC_UNUSED Bus *bus, G_GNUC_UNUSED Operation operation)
{
    return true;
}

ALWAYS_INLINE void bus_await_ready(G_GNUC_UNUSED Bus *bus)
{
}

ALWAYS_INLINE void bus_tight_loop(G_GNUC_UNUSED Bus *bus, G_GNUC_UNUSED Operation branch, G_GNUC_UNUSED unsigned cycles)
{
}

ALWAYS_INLINE void bus_jam(G_GNUC_UNUSED Bus *bus)
{
}

static bool same_state(const Cpu *cpu, const uint8_t *memory, const json_t *state)
{
    bool same = cpu->pc == vector_field(state, "pc") && cpu->s == vector_field(state, "s") &&
                cpu->a == vector_field(state, "a") && cpu->x == vector_field(state, "x") &&
                cpu->y == vector_field(state, "y") && cpu_status(cpu) == (vector_field(state, "p") | FLAGS_ALWAYS_SET);
    const json_t *ram = json_object_get(state, "ram");
    for (size_t i = 0; i < json_array_size(ram); i++)
        same &= memory[vector_item(json_array_get(ram, i), 0)] == vector_item(json_array_get(ram, i), 1);
    return same;
}

static bool same_cycles(const Bus *bus, const json_t *cycles)
{
    bool same = json_array_size(cycles) == bus->count;
    for (size_t i = 0; same && i < bus->count; i++) {
        const json_t *cycle = json_array_get(cycles, i);
        same = vector_item(cycle, 0) == bus->cycles[i].address && vector_item(cycle, 1) == bus->cycles[i].value &&
               g_str_equal(json_string_value(json_array_get(cycle, 2)), bus->cycles[i].writes ? "write" : "read");
    }
    return same;
}

static bool passes(G_GNUC_UNUSED const char *file, const json_t *test)
{
    static uint8_t memory[1 << 16];
    const json_t *initial = json_object_get(test, "initial"), *ram = json_object_get(initial, "ram");
    for (size_t i = 0; i < json_array_size(ram); i++)
        memory[vector_item(json_array_get(ram, i), 0)] = (uint8_t)vector_item(json_array_get(ram, i), 1);
    Cpu cpu = {.pc = (uint16_t)vector_field(initial, "pc"),
               .s = (uint8_t)vector_field(initial, "s"),
               .a = (uint8_t)vector_field(initial, "a"),
               .x = (uint8_t)vector_field(initial, "x"),
               .y = (uint8_t)vector_field(initial, "y")};
    cpu_set_status(&cpu, (uint8_t)vector_field(initial, "p"));
    Bus bus = {.memory = memory};
    return cpu_step(&cpu, &bus) && same_state(&cpu, memory, json_object_get(test, "final")) &&
           same_cycles(&bus, json_object_get(test, "cycles"));
}

static void every_opcode_makes_the_right_bus_cycles(G_GNUC_UNUSED void **state)
{
    assert_true(vectors_run("6502", passes) >= 256);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_opcode_makes_the_right_bus_cycles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
