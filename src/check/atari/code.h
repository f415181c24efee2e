/* The program's code and names, as the rules need them. */
#pragma once

#include "check/atari/checker.h"
#include "check/atari/sites.h"

/* The address at which a site runs, if it is in the same bank as the event. */
uint16_t site_address(Site site, const Event *near);

static inline Place place_at(const Checker *checker, Site site, uint16_t pc)
{
    return site_place(checker->target, checker->report, site, pc);
}

/* `otherwise` if the symbol is NULL or has no line. */
Place symbol_place(const Symbol *symbol, Place otherwise);

static inline Place event_place(const Checker *checker, const Event *event)
{
    return place_at(checker, event->site, event->pc);
}

static inline Instruction event_instruction(const Checker *checker, const Event *event)
{
    return site_instruction(checker->target, event->site, event->pc);
}

/* "score ($84)", "score+1 ($85)" or "$84". */
const char *variable_name(const Checker *checker, uint16_t address);
/* An instruction's operand as written, without its comment. The caller frees it. */
char *line_operand(const SourceLine *line);
