/* What a stretch of play reached: code that ran, deadlines that came near, and leads for the rules to judge. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    MARK_CODE,
    MARK_DEADLINE,  /* its value is minus the slack */
    MARK_WEAK_LEAD, /* of a kind that is usually harmless */
    MARK_LEAD,
} MarkKind;

/* The key says what was reached, in the machine's own terms. A greater value is a new achievement. */
typedef struct {
    uint64_t key;
    int value;
    MarkKind kind;
} Mark;

enum { RECENT_MARKS = 1024 };

typedef struct {
    GArray *marks;       /* each key once, with its greatest value, in the order of first sight */
    GHashTable *indices; /* counted from 1 */
    Mark recent[RECENT_MARKS];
} Tally;

Tally *tally_new(void);
void tally_free(Tally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

/* Whether the mark was new, or greater than before. No key is 0. */
bool tally_record(Tally *tally, Mark mark);

static inline uint64_t mix_key(uint64_t key)
{
    return key * 0x9E3779B97F4A7C15U;
}

/* A program reaches the same few marks on every line, so most calls end here. */
static inline void tally_add(Tally *tally, MarkKind kind, uint64_t key, int value)
{
    Mark *recent = &tally->recent[(mix_key(key) >> 32) % RECENT_MARKS];
    if (recent->key != key || recent->value < value)
        tally_record(tally, *recent = (Mark){key, value, kind});
}

#define FOR_EACH_MARK(mark, tally)                                                                                     \
    for (const Mark *mark = (const Mark *)(tally)->marks->data;                                                        \
         mark < (const Mark *)(tally)->marks->data + (tally)->marks->len;                                              \
         mark++) // NOLINT(bugprone-macro-parentheses)
