/* The program's code and names, as the rules need them. */
#pragma once

#include "check/atari/checker.h"

/* NULL where there is no source, or the site is not in ROM. */
const SourceLine *site_line(const Checker *checker, Site site);
const Symbol *site_label(const Checker *checker, Site site);
/* Whether the source has an instruction that begins there. */
bool site_is_instruction(const Checker *checker, Site site);
/* Code outside ROM reads as a one-byte NOP. */
Instruction site_instruction(const Checker *checker, Site site, uint16_t pc);
/* The address at which a site runs, if it is in the same bank as the event. */
uint16_t site_address(Site site, const Event *near);

Place site_place(const Checker *checker, Site site, uint16_t pc);
/* `otherwise` if the symbol is NULL or has no line. */
Place symbol_place(const Symbol *symbol, Place otherwise);

static inline Place event_place(const Checker *checker, const Event *event)
{
    return site_place(checker, event->site, event->pc);
}

static inline Instruction event_instruction(const Checker *checker, const Event *event)
{
    return site_instruction(checker, event->site, event->pc);
}

/* "score ($84)", "score+1 ($85)" or "$84". */
const char *variable_name(const Checker *checker, uint16_t address);
/* An instruction's operand as written, without its comment. The caller frees it. */
char *line_operand(const SourceLine *line);
