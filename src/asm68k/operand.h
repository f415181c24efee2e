/* An instruction's operands, as they are written. */
#pragma once

#include "asm68k/assembler.h"

/* The first twelve are in the order of the mode and register fields of an effective address. */
typedef enum {
    MODE_DATA_REGISTER,
    MODE_ADDRESS_REGISTER,
    MODE_INDIRECT,
    MODE_POSTINCREMENT,
    MODE_PREDECREMENT,
    MODE_DISPLACEMENT,
    MODE_INDEX,
    MODE_ABSOLUTE_SHORT,
    MODE_ABSOLUTE_LONG,
    MODE_PC_DISPLACEMENT,
    MODE_PC_INDEX,
    MODE_IMMEDIATE,
    MODE_REGISTER_LIST,
    MODE_CCR,
    MODE_SR,
    MODE_USP,
    MODE_CONTROL_REGISTER,
    MODE_NONE,
} Mode;

typedef struct {
    uint8_t mode;  /* a Mode */
    uint8_t reg;   /* 0 to 7 */
    uint8_t index; /* 0 to 15 */
    bool long_index;
    bool as_written; /* its size is given */
    bool is_mask;    /* a register list that is given as the bits to store */
    bool small_data; /* a label as the displacement counts from _LinkerDB */
    Expression expression;
} Operand;

/* 0 to 15, or -1 if the cursor is not at a register's name. */
int scan_register(Assembler *as, const char **cursor);
/* D0 is bit 0 of the mask. Returns false, and stays, if the cursor is not at a list. */
bool scan_register_list(Assembler *as, const char **cursor, uint16_t *mask);

typedef enum { EXPECT_ADDRESS, EXPECT_REGISTER_LIST, EXPECT_CONTROL_REGISTER } Expectation;
Operand parse_operand(Assembler *as, const char **cursor, Expectation expectation);
const char *mode_description(Mode mode);
