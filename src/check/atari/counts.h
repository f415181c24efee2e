/* The cycle counts in a program's comments, held against its code.
 *
 *   count_comment.c  the numbers in one comment
 *   count_style.c    which of them are costs, which are totals, and which are something else
 *   count_costs.c    whether a cost is true
 *   count_totals.c   whether a total is */
#pragma once

#include "check/atari/count_comment.h"
#include "check/atari/cycle_set.h"
#include "check/atari/flow.h"
#include "check/report.h"

#define CYCLE_COMMENT_RULE_NAME "cycle-comment"

/* What a run saw of the indexed reads and taken branches. Each array has a flag for each byte of the image. */
typedef struct {
    const uint8_t *stayed_in_page, *crossed;
} CrossingsSeen;

typedef struct {
    unsigned right, wrong;
} Votes;

/* The habits of one file. */
typedef struct {
    Votes worded_costs; /* "3 and some words" */
    Votes totals[2];    /* those that are lone numbers, and those that follow a cost */
    bool sums_restart;  /* "= N" counts from the last such, not along the scanline */
    bool totals_before; /* a total is where its instruction begins */
    int origin;         /* the number that it gives to the end of a WSYNC */
} Style;

typedef enum { VERDICT_UNKNOWN, VERDICT_TRUE, VERDICT_FALSE } Verdict;

/* A comment that begins with a number, on an instruction or on a macro call. */
typedef struct {
    const SourceLine *line;
    Style *style;
    int first, last; /* steps */
    int cycles;      /* least; 0 for a macro that has choices */
    Count count;
    bool has_cost; /* the lead is an own cost */
    bool is_lone;  /* the lead is a position, and has been copied to the total */
    Verdict cost, total, sum;
    int true_cost;              /* if the cost is false. Of a branch: when it is taken */
    int total_shift, sum_shift; /* what to add to one that is false */
    CycleSet reached;           /* what a false total could rightly be */
    int corrected_by;           /* the sum of the shifts that `fix` has made to the total */
    bool carries_error;         /* its total agrees with the one before, and with nothing else */
    int twin;                   /* the next remark that is another use of the same source line, in a ring */
} Remark;

typedef struct {
    CrossingsSeen seen;
    GArray *step_array, *remark_array;
    const Step *steps;
    Remark *remarks;
    int step_count, remark_count;
    int *remark_at; /* for each step, the remark that ends there, or -1 */
    GHashTable *styles;
    const Program *program;
} Counts;

/* The program and the flags must outlive it. */
Counts *counts_new(const Program *program, CrossingsSeen seen);
void counts_free(Counts *counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Counts, counts_free)

/* Fills in every verdict. A total that only repeats the error of the one before is not false until that one has been
 * put right. */
void counts_judge(Counts *counts);
void counts_judge_costs(Counts *counts);
void counts_judge_totals(Counts *counts);

/* The number that the comments below a WSYNC give to its end. */
int counts_origin(const Counts *counts, int sync);
/* Whether the lead could be the cost of that code, if pages were crossed or not as the author pleased. */
bool remark_may_be_cost(const Counts *counts, const Remark *remark);
/* Whether its true cost includes a page crossing. */
bool remark_crosses(const Counts *counts, const Remark *remark);
/* Whether its cost is false only in leaving out a page crossing. */
bool remark_omits_crossing(const Counts *counts, const Remark *remark);

static inline Remark *remark_of(const Counts *counts, int step)
{
    return counts->remark_at[step] < 0 ? NULL : &counts->remarks[counts->remark_at[step]];
}

static inline bool remark_has_total(const Remark *remark)
{
    return remark && remark->count.total.numerals.count > 0;
}

static inline bool remark_is_false(const Remark *remark)
{
    return remark->cost == VERDICT_FALSE || remark->total == VERDICT_FALSE || remark->sum == VERDICT_FALSE;
}
