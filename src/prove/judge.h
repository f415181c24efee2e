/* Turns what an analysis recorded into claims, each proved or unknown. */
#pragma once

#include "check/expectation.h"
#include "prove/analysis.h"
#include "prove/prove.h"

typedef struct {
    const Target *target;
    Report *report;
    const Survey *survey; /* from which annotations take their figures */
    GArray *expectations;
    const Analysis *analysis;
    GArray *claims;
} Judge;

GArray *judge_analysis(Judge *judge, Analysis *analysis);
/* The stretches from one WSYNC, with nothing known of what comes after them. */
GArray *judge_sync(Judge *judge, const Analysis *analysis, const Sync *sync);
/* NULL if there is none of that kind and between those places. */
Claim *claim_like(GArray *claims, const Claim *claim);

/* Between the files of the judge. */

static inline Place node_place(const Judge *judge, const Node *node)
{
    return site_place(judge->target, judge->report, node->site, node->spot.pc);
}

Claim claim_new(const Judge *judge, ClaimKind kind, const Node *from, const Node *to);
/* Makes a claim unknown, unless it is already or a comment at the cause allows the rule. Returns whether it did. */
bool claim_doubt(const Judge *judge, Claim *claim, const char *rule, Place cause, const char *format, ...)
    G_GNUC_PRINTF(5, 6);
void claim_advise(const Judge *judge, Claim *claim, Place place, const char *format, ...) G_GNUC_PRINTF(4, 5);
/* Adds it, or merges it with the one that another way of calling the same code has made. */
void claim_add(Judge *judge, Claim claim);
/* "assume x 0-7" or the like, for the addresses that the machine saw an instruction use. */
const char *advice_for_address(const Judge *judge, Site site, uint16_t pc);
/* Says which loop or write makes a time unbounded or vague. Returns "" if none does. */
const char *blame_text(const Judge *judge, const Node *endless, const Node *slip);
const char *place_text(const Judge *judge, Place place);

/* Each of these doubts the claim if it has cause. */
void judge_penalties(const Judge *judge, const Passage *passage, Claim *claim);
void judge_frame(Judge *judge);
