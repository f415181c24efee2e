/* One instruction as gcc prints it, such as "move.l 4(%a0,%d1.l),-(%sp)". */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    PLACE_NONE,
    PLACE_VALUE, /* a data register, or an immediate */
    PLACE_ADDRESS_REGISTER,
    PLACE_PC_RELATIVE, /* a table of jumps */
    /* The rest are memory that C code names. */
    PLACE_ABSOLUTE,
    PLACE_DISPLACED,
    PLACE_INDEXED,
    PLACE_POSTINCREMENT,
    PLACE_PREDECREMENT,
    PLACE_UNKNOWN,
} GasPlace;

typedef struct {
    GasPlace place;
    char *text;
    char *symbol; /* of an absolute address, or NULL */
    long offset;  /* from the symbol or the register */
    char base[4]; /* such as "%a0" */
} GasOperand;

typedef struct {
    char *mnemonic;                 /* without its size */
    unsigned bytes;                 /* 0 if no size is given */
    GasOperand source, destination; /* a lone operand is the destination */
} GasInstruction;

/* Whether the line is an instruction, as opposed to a label, a directive or a comment. */
bool gas_is_instruction(const char *line);
GasInstruction gas_instruction_read(const char *line);
void gas_instruction_clear(GasInstruction *instruction);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GasInstruction, gas_instruction_clear)

/* `mnemonics` is as in " add sub ". */
bool gas_is_one_of(const GasInstruction *instruction, const char *mnemonics);
bool gas_keeps_flags(const GasInstruction *instruction);
/* Whether the condition codes that reach these lines may be tested there. */
bool gas_flags_are_live(char *const *lines);
