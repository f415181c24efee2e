/* The 68000 against the public single-step vectors: registers, memory and every bus cycle. None is left out. The
 * function code is compared only where an address error stacks it, since the Amiga ignores those pins. */
#include "support/flat_68000.h"
#include "support/vectors.h"

#include <stdio.h>
#include <string.h>

static Flat68000 flat;

static void load_registers(M68k *cpu, const json_t *state)
{
    *cpu = (M68k){.other_sp = vector_field(state, "ssp"), .pc = vector_field(state, "pc") - 4};
    for (unsigned i = 0; i < 15; i++)
        cpu->registers[i] = vector_field(state, (char[]){i < 8 ? 'd' : 'a', (char)('0' + i % 8), 0});
    cpu->a[7] = vector_field(state, "usp");
    m68k_set_sr(cpu, vector_field(state, "sr"));
    cpu->ir = (uint16_t)vector_item(json_object_get(state, "prefetch"), 0);
    cpu->irc = (uint16_t)vector_item(json_object_get(state, "prefetch"), 1);
}

static bool registers_match(const json_t *state)
{
    M68k expected, *cpu = &flat.cpu;
    load_registers(&expected, state);
    /* The vectors leave a stopped CPU at its STOP; ours holds the address that an interrupt will stack. */
    bool queue_matches = cpu->activity == M68K_STOPPED
                             ? cpu->pc == expected.pc + 4
                             : cpu->pc == expected.pc && cpu->ir == expected.ir && cpu->irc == expected.irc;
    return queue_matches && !memcmp(cpu->registers, expected.registers, sizeof cpu->registers) &&
           cpu->other_sp == expected.other_sp && m68k_sr(cpu) == m68k_sr(&expected);
}

static BusCycle expected_cycle(const json_t *transaction)
{
    enum { KIND, CLOCKS, ADDRESS = 3, DATA = 5, UPPER_STROBE, LOWER_STROBE };
    const char *kind = json_string_value(json_array_get(transaction, KIND));
    /* An access that ends in an address error never reaches the bus. */
    if (kind[0] == 'n' || kind[1] == 'e')
        return (BusCycle){'n', vector_item(transaction, CLOCKS), 0, 0};
    unsigned upper = vector_item(transaction, UPPER_STROBE), lower = vector_item(transaction, LOWER_STROBE);
    unsigned data = vector_item(transaction, DATA) & (upper ? 0xFFFF : 0xFF);
    return (BusCycle){kind[0], upper + lower, vector_item(transaction, ADDRESS) + !upper,
                      (uint16_t)(lower ? data : data >> 8)};
}

static bool cycles_match(const json_t *test)
{
    BusCycle expected[FLAT_LOG_SIZE];
    unsigned count = 0;
    const json_t *transactions = json_object_get(test, "transactions");
    for (size_t i = 0; i < json_array_size(transactions); i++)
        flat_log(expected, &count, expected_cycle(json_array_get(transactions, i)));
    for (unsigned i = 0; i < count && i < flat.logged; i++) {
        BusCycle ours = flat.log[i], theirs = expected[i];
        if (ours.kind != theirs.kind || ours.size != theirs.size || ours.address != theirs.address ||
            ours.value != theirs.value) {
            print_error("cycle %u is %c%u %06x=%04x, not %c%u %06x=%04x\n", i, ours.kind, ours.size, ours.address,
                        ours.value, theirs.kind, theirs.size, theirs.address, theirs.value);
            return false;
        }
    }
    return count == flat.logged && flat.clock == vector_field(test, "length");
}

static bool passes(const char *file, const json_t *test)
{
    (void)file;
    const json_t *initial = json_object_get(test, "initial"), *final = json_object_get(test, "final");
    const json_t *before = json_object_get(initial, "ram"), *after = json_object_get(final, "ram");
    load_registers(&flat.cpu, initial);
    for (size_t i = 0; i < json_array_size(after); i++)
        flat.ram[vector_item(json_array_get(after, i), 0)] = 0;
    for (size_t i = 0; i < json_array_size(before); i++)
        flat.ram[vector_item(json_array_get(before, i), 0)] = (uint8_t)vector_item(json_array_get(before, i), 1);
    flat.clock = flat.logged = 0;
    flat_run(&flat);
    bool memory_matches = true;
    for (size_t i = 0; i < json_array_size(after); i++) {
        uint8_t *byte = &flat.ram[vector_item(json_array_get(after, i), 0)];
        memory_matches &= *byte == vector_item(json_array_get(after, i), 1);
    }
    return cycles_match(test) && registers_match(final) && memory_matches;
}

static void every_vector_passes(void **state)
{
    (void)state;
    assert_true(vectors_run("68000", passes) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_vector_passes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
