#include "check/atari/sites.h"

#include <string.h>

bool site_in_image(const Target *target, Site site)
{
    return site >= target->lead && site < target->cart.size;
}

const SourceLine *site_line(const Target *target, Site site)
{
    return site_in_image(target, site) ? program_line_at(target->program, site - target->lead) : NULL;
}

const Symbol *site_label(const Target *target, Site site)
{
    return site_in_image(target, site) ? program_label_at(target->program, site - target->lead) : NULL;
}

bool site_is_instruction(const Target *target, Site site)
{
    const SourceLine *line = site_line(target, site);
    return line && line->kind == LINE_INSTRUCTION && line->offset + target->lead == site;
}

Instruction site_instruction(const Target *target, Site site, uint16_t pc)
{
    const Cartridge *cart = &target->cart;
    uint8_t bytes[3] = {0xEA};
    if (site < cart->size)
        memcpy(bytes, cart->rom + site, MIN(sizeof bytes, cart->size - site));
    return instruction_decode(bytes, pc);
}

static int bank_of(const Cartridge *cart, Site site)
{
    Scheme scheme = cart->type->scheme;
    if (scheme == SCHEME_FLAT || site >= cart->size)
        return NO_BANK;
    return (int)site / (scheme == SCHEME_E0 ? 1024 : scheme > SCHEME_E0 ? 2048 : 4096);
}

Place site_place(const Target *target, Report *report, Site site, uint16_t pc)
{
    const Cartridge *cart = &target->cart;
    Place place = {site_line(target, site), pc, .bank = bank_of(cart, site)};
    if (!place.line && site < cart->size) {
        char text[32];
        instruction_format(site_instruction(target, site, pc), text, sizeof text);
        place.disassembly = report_format(report, "%s", text);
    }
    return place;
}
