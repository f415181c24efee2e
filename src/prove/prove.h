/* Timing verdicts for a 2600 program, for every input and every state at power-on. */
#pragma once

#include "base/parallel.h"
#include "check/check.h"
#include "prove/range.h"

#include <jansson.h>

/* From best to worst. */
typedef enum { VERDICT_PROVED, VERDICT_UNKNOWN, VERDICT_VIOLATED } Verdict;

typedef enum {
    CLAIM_STRETCH,     /* from one sync to the next: it takes a fixed number of lines, and no penalty moves a write */
    CLAIM_TIMER,       /* from a write of the timer to its wait: it is met, and the wait ends on a fixed line */
    CLAIM_FRAME,       /* every frame has the same number of lines */
    CLAIM_EXPECTATION, /* an `expect` comment holds */
} ClaimKind;

typedef struct {
    ClaimKind kind;
    Verdict verdict;
    Place from, to;              /* a frame or an expectation has `to` alone */
    const char *label;           /* the nearest before `from`, or NULL */
    uint32_t from_site, to_site; /* offsets in the ROM */
    Range range;                 /* cycles, or a frame's lines. Empty if it never runs; `most` may be UNBOUNDED */
    int limit;                   /* the cycles that it has, or 0 if it has no deadline of its own */
    int slack;                   /* the least that is left of them */
    bool conditional;            /* unknown only because of a doubt elsewhere, which is among the findings */
    /* Unless it is proved. There is no rule or cause if the reason lies elsewhere. */
    const char *rule, *reason;
    Place cause;
    bool follows;           /* any stretch or timer that can gain a line makes it unknown */
    const char *annotation; /* what would settle it, after "; rastertime: "; may be NULL */
    Place annotate;         /* on which line */
} Claim;

typedef struct {
    Verdict verdict;
    GArray *claims;
    /* Each violation is an error, and each unknown a warning. It owns the claims' strings. */
    Report *report;
    bool ranges_hold;     /* for every claim, and not only for those that are proved */
    unsigned assumptions; /* `assume` comments that the verdicts rely on */
} Proof;

typedef struct {
    /* For the runs that look for a violation of what is not proved. With no `input`, it tries several of its own. */
    CheckOptions check;
    unsigned explore_seconds; /* it then plays the game for this long, which may be 0 */
    Cores *cores;
    uint64_t step_budget; /* for following every path; 0 for one that suits the size of the ROM */
} ProveOptions;

/* The proof refers to the target and the input script, which must outlive it. */
Proof *prove_target(const Target *target, const ProveOptions *options);
void proof_free(Proof *proof);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Proof, proof_free)

const char *verdict_name(Verdict verdict);
/* "8", "61-77" or "61 or more". It lasts as long as the report. */
const char *range_text(Report *report, Range range);

void proof_write_text(const Proof *proof, bool colour, GString *out);
json_t *proof_json(const Proof *proof);
/* One line. */
void proof_write_json(const Proof *proof, GString *out);
