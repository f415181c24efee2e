/* 68000 instructions as text, in Motorola's syntax. */
#pragma once

#include <stdint.h>

enum { M68K_MAX_WORDS = 5, M68K_TEXT_SIZE = 80 };

/* Writes the instruction at `address`, whose words are given, and returns its length in bytes. What is not a 68000
 * instruction becomes `dc.w`. */
unsigned m68k_disassemble(uint32_t address, const uint16_t words[M68K_MAX_WORDS], char text[M68K_TEXT_SIZE]);

typedef struct {
    const char *mnemonic;  /* "movec" */
    const char *processor; /* the earliest that has it: "68010", "68020", "68881" */
} M68kLaterInstruction;

/* What an opcode that the 68000 refuses means to its successors, or NULL. */
const M68kLaterInstruction *m68k_later_instruction(uint16_t opcode);

/* "address error", "division by zero", "TRAP #3" and so on. */
const char *m68k_vector_name(unsigned vector);
