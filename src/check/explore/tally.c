#include "check/explore/tally.h"

/* Where a pointer has 32 bits, a rare pair of keys shares a mark, which costs the search a lead and no more. */
static void *pointer_for(uint64_t key)
{
    uint64_t mixed = mix_key(key);
    return (void *)(uintptr_t)(mixed ^ mixed >> 32);
}

Tally *tally_new(void)
{
    Tally *tally = g_new0(Tally, 1);
    tally->marks = g_array_sized_new(false, false, sizeof(Mark), RECENT_MARKS);
    tally->indices = g_hash_table_new(NULL, NULL);
    return tally;
}

void tally_free(Tally *tally)
{
    g_array_unref(tally->marks);
    g_hash_table_unref(tally->indices);
    g_free(tally);
}

bool tally_record(Tally *tally, Mark mark)
{
    unsigned index = GPOINTER_TO_UINT(g_hash_table_lookup(tally->indices, pointer_for(mark.key)));
    if (!index) {
        g_array_append_val(tally->marks, mark);
        return g_hash_table_insert(tally->indices, pointer_for(mark.key), GUINT_TO_POINTER(tally->marks->len));
    }
    Mark *known = &g_array_index(tally->marks, Mark, index - 1);
    bool greater = mark.value > known->value;
    known->value = MAX(known->value, mark.value);
    return greater;
}
