/* What a run shows that `fix` needs and `check` does not keep. The plays are an array of CheckOptions. Sites are
 * offsets in the program's image. */
#pragma once

#include "check/atari/counts.h"
#include "check/check.h"

/* All the times that one instruction crossed into one page. */
typedef struct {
    uint32_t site;
    uint16_t first, last; /* the addresses that would have had to share a page */
    uint16_t reached;     /* one that was read, or branched to */
} Crossing;

enum { START_UP_FIELDS = 4 };
enum { NOT_SEEN = -1, VARIES = -2 };

/* Of the instruction at one site. */
typedef struct {
    bool ran, in_picture;
    int16_t end_cycle;        /* in the scanline, after start-up; or NOT_SEEN or VARIES */
    uint16_t lowest, highest; /* that an absolute address and an index have spanned */
} Visit;

typedef struct {
    GArray *crossings;
    CrossingsSeen seen;

    uint8_t *ran;
    Visit *visits;  /* only if tracing */
    uint8_t *flags; /* owns `seen` and `ran` */
} Survey;

/* As with `lda Table-1,y`, whose address belongs with the table and not with the bytes that lie there. */
bool subtracts_from_label(const SourceLine *line);
/* Whether it is a read such as `lda Start,x`, which takes the program's own code for random bytes. */
bool reads_code_as_noise(const Program *program, const SourceLine *line);

/* Runs it as it is, and follows every instruction if `tracing`. */
Survey *survey_code(const Target *target, const GArray *plays, bool tracing);
/* Tracing is slow, so a padded program takes the spans of its indexes from the traced original. The two must have the
 * same instructions. The visits then say only what ran, and those spans. */
void survey_borrow_visits(Survey *survey, const Target *target, const Survey *traced, const Target *original);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)
