#include "check/atari/code.h"

#include <string.h>

static bool in_image(const Checker *checker, Site site)
{
    return site >= checker->target->lead && site < checker->target->cart.size;
}

const SourceLine *site_line(const Checker *checker, Site site)
{
    return in_image(checker, site) ? program_line_at(checker->target->program, site - checker->target->lead) : NULL;
}

const Symbol *site_label(const Checker *checker, Site site)
{
    return in_image(checker, site) ? program_label_at(checker->target->program, site - checker->target->lead) : NULL;
}

bool site_is_instruction(const Checker *checker, Site site)
{
    const SourceLine *line = site_line(checker, site);
    return line && line->kind == LINE_INSTRUCTION && line->offset + checker->target->lead == site;
}

Instruction site_instruction(const Checker *checker, Site site, uint16_t pc)
{
    const Cartridge *cart = &checker->target->cart;
    uint8_t bytes[3] = {0xEA};
    if (site < cart->size)
        memcpy(bytes, cart->rom + site, MIN(sizeof bytes, cart->size - site));
    return instruction_decode(bytes, pc);
}

uint16_t site_address(Site site, const Event *near)
{
    return (uint16_t)(near->pc + site - near->site);
}

static int bank_of(const Cartridge *cart, Site site)
{
    Scheme scheme = cart->type->scheme;
    if (scheme == SCHEME_FLAT || site >= cart->size)
        return NO_BANK;
    return (int)site / (scheme == SCHEME_E0 ? 1024 : scheme > SCHEME_E0 ? 2048 : 4096);
}

Place site_place(const Checker *checker, Site site, uint16_t pc)
{
    const Cartridge *cart = &checker->target->cart;
    Place place = {site_line(checker, site), pc, .bank = bank_of(cart, site)};
    if (!place.line && site < cart->size) {
        char text[32];
        instruction_format(site_instruction(checker, site, pc), text, sizeof text);
        place.disassembly = report_format(checker->report, "%s", text);
    }
    return place;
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
