/* Compares an instruction at an even address with its rewriting at an even and an odd one. */
#pragma once

#include "serial.h"

#include <string.h>

enum { MEMORY_BYTES = 24, CONDITION_CODES = 15, CARRY_AND_EXTEND = 0x11 };

/* As a form's code loads and stores it. */
typedef struct {
    uint32_t status, d1, d2;
    uint8_t *a0, *a1, *a2;
} Registers;

typedef void Form(Registers *registers);

typedef struct {
    Registers registers;
    uint8_t memory[MEMORY_BYTES];
} Outcome;

static Outcome outcome_of(Form *form, int skew, uint32_t round)
{
    static uint8_t room[MEMORY_BYTES + 1] __attribute__((aligned(2)));
    uint8_t *memory = room + skew;
    for (uint32_t i = 0; i < MEMORY_BYTES; i++)
        memory[i] = round & 16 ? (round + i) * 0x9D : round & 32 ? 0xFF : 0;
    uint32_t status = (round & CONDITION_CODES) | (round & 1 ? CARRY_AND_EXTEND : 0);
    Outcome outcome = {{status, round * 0x61C88647, 2, memory + 8, memory + 16, NULL}};
    form(&outcome.registers);
    outcome.registers.status &= CONDITION_CODES;
    outcome.registers.a0 -= skew;
    outcome.registers.a1 -= skew;
    memcpy(outcome.memory, memory, MEMORY_BYTES);
    return outcome;
}

static void compare(const char *name, Form *original, Form *rewritten)
{
    for (uint32_t round = 0; round < 96; round++) {
        Outcome wanted = outcome_of(original, 0, round / 2), found = outcome_of(rewritten, round % 2, round / 2);
        if (memcmp(&wanted, &found, sizeof found) != 0) {
            put_text(name);
            return;
        }
    }
}
