/* The code and the source behind each site of a 2600 program. */
#pragma once

#include "atari/watch.h"
#include "check/report.h"
#include "target/target.h"

/* Whether the program made the byte there. */
bool site_in_image(const Target *target, Site site);
/* NULL where there is no source, or the site is not in ROM. */
const SourceLine *site_line(const Target *target, Site site);
const Symbol *site_label(const Target *target, Site site);
/* Whether the source has an instruction that begins there. */
bool site_is_instruction(const Target *target, Site site);
/* Code outside ROM reads as a one-byte NOP. */
Instruction site_instruction(const Target *target, Site site, uint16_t pc);
/* Its strings last as long as the report. */
Place site_place(const Target *target, Report *report, Site site, uint16_t pc);

static inline size_t site_count(const Cartridge *cart)
{
    return cart->size + ADDRESS_SPACE;
}
