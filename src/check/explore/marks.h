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
    MARK_MEMO, /* for the playground itself, in later stretches */
} MarkKind;

/* The key says what was reached, in the machine's own terms. A greater value is a new achievement. */
typedef struct {
    uint64_t key;
    int value;
    MarkKind kind;
} Mark;

enum { RECENT_MARKS = 1024 };

typedef struct Marks {
    const struct Marks *known; /* what these have reached is left out; may be NULL */
    GArray *list;              /* each key once, with its greatest value, in the order of first sight */
    GHashTable *indices;       /* counted from 1 */
    Mark recent[RECENT_MARKS];
} Marks;

Marks *marks_new(const Marks *known);
void marks_free(Marks *marks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Marks, marks_free)

/* Whether the mark was new, or greater than before. No key is 0. */
bool marks_record(Marks *marks, Mark mark);

static inline uint64_t mix_key(uint64_t key)
{
    return key * 0x9E3779B97F4A7C15U;
}

/* A program reaches the same few marks on every line, so most calls end here. */
static inline void marks_add(Marks *marks, MarkKind kind, uint64_t key, int value)
{
    Mark *recent = &marks->recent[(mix_key(key) >> 32) % RECENT_MARKS];
    if (recent->key != key || recent->value < value)
        marks_record(marks, *recent = (Mark){key, value, kind});
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define FOR_EACH_MARK(mark, marks)                                                                                     \
    for (const Mark *mark = (const Mark *)(marks)->list->data;                                                         \
         mark < (const Mark *)(marks)->list->data + (marks)->list->len; mark++)
// NOLINTEND(bugprone-macro-parentheses)
