/* Where the time of one pass went, found by running it again an instruction at a time. */
#pragma once

#include "check/amiga/passes.h"

typedef struct {
    uint32_t address; /* of its first instruction */
    uint32_t caller;  /* 0 for the loop's own code and for handlers */
    uint64_t clocks, calls;
} RoutineShare;

typedef struct {
    GArray *routines; /* of RoutineShare, the slowest first */
    uint64_t blitter_wait_clocks;
    uint64_t dma_clocks[DMA_KINDS];
    Writer bplcon0; /* what set the deepest screen */
    unsigned planes;
} Profile;

Profile profile_pass(AmigaChecker *checker, const Pass *pass);
void profile_clear(Profile *profile);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Profile, profile_clear)

/* "bitplanes 25,600, refresh 1,200", or NULL if DMA took nothing. */
const char *profile_dma_text(const AmigaChecker *checker, const Profile *profile);

/* Puts each main loop's budget in the report. */
void add_budgets(AmigaChecker *checker);
