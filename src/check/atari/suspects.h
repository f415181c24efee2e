/* What a rule collects during the run: places that may be at fault, each with a few moments to replay. */
#pragma once

#include "check/atari/player.h"

enum { MAX_EXAMPLES = 8, MAX_SUSPECTS = 1024 };

typedef struct {
    Moment *moment; /* at or before the event's field */
    Event event;
    unsigned frame;
    int weight;
} Example;

typedef struct Suspect Suspect;
struct Suspect {
    Site site;
    uint32_t key; /* tells apart suspects at one site; each rule has its own meaning for it */
    uint64_t count;
    int least, most; /* of whatever the rule measures, with suspect_measure */
    unsigned marks;  /* the rule's own */
    Suspect *kin;    /* a ring of suspects that are bent together */
    unsigned example_count;
    Example examples[MAX_EXAMPLES];

    int top_weight;
    uint64_t kinds_seen[4];
    Suspect *next;
};

typedef struct {
    Suspect **by_site;
    GPtrArray *all; /* in the order found */
} Suspects;

void suspects_init(Suspects *suspects, size_t sites);
void suspects_clear(Suspects *suspects);
/* Finds or adds. NULL once there are MAX_SUSPECTS, as only a crashed program makes. */
Suspect *suspects_get(Suspects *suspects, Site site, uint32_t key);

/* Counts a sighting, and keeps it if it outweighs all before, or is of a `kind` not yet seen and the last example is
 * not recent. A weight of 0 is never kept. */
void suspect_sighted(Suspect *suspect, const Example *example, uint32_t kind);

/* Drops its examples. */
void suspect_acquit(Suspect *suspect);

/* Makes one ring of kin out of two. */
static inline void suspects_join(Suspect *one, Suspect *other)
{
    Suspect *next = one->kin;
    one->kin = other->kin;
    other->kin = next;
}

static inline void suspect_measure(Suspect *suspect, int value)
{
    suspect->least = MIN(suspect->least, value);
    suspect->most = MAX(suspect->most, value);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define FOR_EACH_SUSPECT(suspect, suspects)                                                                            \
    for (Suspect **at_##suspect = (Suspect **)(suspects)->all->pdata, *suspect;                                        \
         at_##suspect && at_##suspect < (Suspect **)(suspects)->all->pdata + (suspects)->all->len &&                   \
         ((suspect) = *at_##suspect);                                                                                  \
         at_##suspect++)

/* The suspect itself comes first. */
#define FOR_EACH_KIN(each, suspect)                                                                                    \
    for (const Suspect *each = (suspect); each; (each) = (each)->kin == (suspect) ? NULL : (each)->kin)

#define FOR_EACH_EXAMPLE(example, suspect)                                                                             \
    for (const Example *example = (suspect)->examples; example < (suspect)->examples + (suspect)->example_count;       \
         example++)
// NOLINTEND(bugprone-macro-parentheses)
