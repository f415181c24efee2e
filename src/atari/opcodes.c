#include "atari/opcodes.h"

#include <glib.h>

#define DESCRIBE(code, operation, mode) [code] = {OP_##operation, MODE_##mode, #operation},
const Opcode OPCODES[256] = {FOR_EACH_OPCODE(DESCRIBE)};

Instruction instruction_decode(const uint8_t *bytes, uint16_t pc)
{
    const Opcode *opcode = &OPCODES[bytes[0]];
    unsigned length = mode_length(opcode->mode);
    int operand = length == 1 ? 0 : length == 2 ? bytes[1] : bytes[1] | bytes[2] << 8;
    if (opcode->mode == MODE_REL)
        operand = pc + 2 + (int8_t)bytes[1];
    return (Instruction){opcode->operation, opcode->mode, bytes[0], (uint16_t)operand};
}

void instruction_format(Instruction instruction, char *text, size_t size)
{
    static const struct {
        const char *before, *after;
    } SYNTAX[] = {
        [MODE_IMM] = {"#", ""},  [MODE_REL] = {"", ""},     [MODE_ZP] = {"", ""},      [MODE_ZPX] = {"", ",x"},
        [MODE_ZPY] = {"", ",y"}, [MODE_IZX] = {"(", ",x)"}, [MODE_IZY] = {"(", "),y"}, [MODE_ABS] = {"", ""},
        [MODE_ABX] = {"", ",x"}, [MODE_ABY] = {"", ",y"},   [MODE_IND] = {"(", ")"},
    };
    g_autofree char *mnemonic = g_ascii_strdown(OPCODES[instruction.opcode].mnemonic, -1);
    Mode mode = instruction.mode;
    if (mode_length(mode) == 1)
        g_strlcpy(text, mnemonic, size);
    else
        g_snprintf(text, size, "%s %s$%0*X%s", mnemonic, SYNTAX[mode].before,
                   mode == MODE_REL || mode_length(mode) == 3 ? 4 : 2, instruction.operand, SYNTAX[mode].after);
}
