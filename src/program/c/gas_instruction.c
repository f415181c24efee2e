#include "program/c/gas_instruction.h"

#include <stdlib.h>
#include <string.h>

#define CONDITIONS " hi ls cc cs ne eq vc vs pl mi ge lt gt le "

/* absolute: number [".w"] | symbol [("+" | "-") number] */
static void read_absolute(GasOperand *operand)
{
    const char *text = operand->text;
    size_t length = g_ascii_isdigit(*text) ? 0 : strcspn(text, "+-");
    char *end;
    operand->symbol = length ? g_strndup(text, length) : NULL;
    operand->offset = strtol(text + length, &end, 0);
    operand->place = !*end || g_str_equal(end, ".w") || g_str_equal(end, ":w") ? PLACE_ABSOLUTE : PLACE_UNKNOWN;
}

/* indirect: "-(" base ")" | "(" base ")+" | [number] "(" base ["," index] ")" | "(" number "," base ")" */
static void read_indirect(GasOperand *operand)
{
    const char *text = operand->text, *base = strchr(text, '%');
    char *end;
    g_strlcpy(operand->base, base, sizeof operand->base);
    operand->offset = strtol(text + (*text == '(' && text + 1 != base), &end, 0);
    const char *rest = base + strlen(operand->base);
    if (g_str_equal(operand->base, "%pc"))
        operand->place = PLACE_PC_RELATIVE;
    else if (g_str_has_prefix(text, "-(%"))
        operand->place = PLACE_PREDECREMENT;
    else if (end + 1 != base)
        operand->place = PLACE_UNKNOWN;
    else if (g_str_equal(rest, ")+"))
        operand->place = PLACE_POSTINCREMENT;
    else
        operand->place = *rest == ',' ? PLACE_INDEXED : PLACE_DISPLACED;
}

static GasOperand read_operand(const char *start, const char *end)
{
    GasOperand operand = {.text = g_strstrip(g_strndup(start, (size_t)(end - start)))};
    const char *text = operand.text;
    if (!*text)
        operand.place = PLACE_NONE;
    else if (strchr(text, '@'))
        operand.place = PLACE_UNKNOWN;
    else if (*text == '#' || g_str_has_prefix(text, "%d"))
        operand.place = PLACE_VALUE;
    else if (*text == '%')
        operand.place = PLACE_ADDRESS_REGISTER;
    else if (strchr(text, '%'))
        read_indirect(&operand);
    else
        read_absolute(&operand);
    return operand;
}

bool gas_is_instruction(const char *line)
{
    return line[0] == '\t' && g_ascii_isalpha(line[1]);
}

GasInstruction gas_instruction_read(const char *line)
{
    const char *name = line + 1, *operands = name + strcspn(name, " \t"), *end = operands + strcspn(operands, "|");
    size_t length = strcspn(name, ". \t");
    GasInstruction instruction = {.mnemonic = g_strndup(name, length)};
    if (name[length] == '.')
        instruction.bytes = name[length + 1] == 'l' ? 4 : name[length + 1] == 'w' ? 2 : 1;
    const char *comma = operands;
    for (int depth = 0; comma < end && (depth || *comma != ','); comma++)
        depth += (*comma == '(') - (*comma == ')');
    instruction.source = read_operand(operands, comma < end ? comma : operands);
    instruction.destination = read_operand(comma < end ? comma + 1 : operands, end);
    return instruction;
}

void gas_instruction_clear(GasInstruction *instruction)
{
    g_free(instruction->mnemonic);
    g_free(instruction->source.text);
    g_free(instruction->source.symbol);
    g_free(instruction->destination.text);
    g_free(instruction->destination.symbol);
}

static bool is_listed(const char *word, const char *list)
{
    g_autofree char *spaced = g_strconcat(" ", word, " ", NULL);
    return strstr(list, spaced);
}

bool gas_is_one_of(const GasInstruction *instruction, const char *mnemonics)
{
    return is_listed(instruction->mnemonic, mnemonics);
}

bool gas_keeps_flags(const GasInstruction *instruction)
{
    return gas_is_one_of(instruction, " lea pea movem exg link unlk nop st sf ") ||
           (instruction->destination.place == PLACE_ADDRESS_REGISTER && *instruction->mnemonic != 'c');
}

static bool tests_flags(const GasInstruction *instruction)
{
    const char *name = instruction->mnemonic;
    size_t prefix = g_str_has_prefix(name, "db") || g_str_has_prefix(name, "jb") ? 2 : strchr("jbs", *name) ? 1 : 0;
    return prefix && is_listed(name + prefix, CONDITIONS);
}

/* gcc trusts no flags across a jump or a call. Labels for debug information are no barrier, so none is taken as one. */
bool gas_flags_are_live(char *const *lines)
{
    enum { MAX_INSTRUCTIONS = 32 };
    for (unsigned seen = 0; *lines; lines++) {
        if (!gas_is_instruction(*lines))
            continue;
        g_auto(GasInstruction) instruction = gas_instruction_read(*lines);
        if (tests_flags(&instruction) || ++seen == MAX_INSTRUCTIONS)
            return true;
        if (!gas_keeps_flags(&instruction) && !gas_is_one_of(&instruction, " btst bset bclr bchg "))
            return false;
    }
    return false;
}
