#include "check/atari/code.h"

#include <string.h>

uint16_t site_address(Site site, const Event *near)
{
    return (uint16_t)(near->pc + site - near->site);
}

Place symbol_place(const Symbol *symbol, Place otherwise)
{
    return symbol && symbol->line ? (Place){symbol->line, symbol->address, .bank = NO_BANK} : otherwise;
}

const char *variable_name(const Checker *checker, uint16_t address)
{
    const Symbol *variable = program_variable_at(checker->target->program, address);
    if (!variable)
        return report_format(checker->report, "$%02X", address);
    if (variable->address == address)
        return report_format(checker->report, "%s ($%02X)", variable->name, address);
    return report_format(checker->report, "%s+%d ($%02X)", variable->name, address - variable->address, address);
}

/* line = [label] space mnemonic space operand [";" comment] */
char *line_operand(const SourceLine *line)
{
    const char *at = line->text;
    for (int field = 0; field < 2; field++) {
        at += strcspn(at, " \t;");
        at += strspn(at, " \t");
    }
    return g_strchomp(g_strndup(at, strcspn(at, ";")));
}
