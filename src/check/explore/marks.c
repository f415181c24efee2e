#include "check/explore/marks.h"

/* Where a pointer has 32 bits, a rare pair of keys shares a mark, which costs the search a lead and no more. */
static void *pointer_for(uint64_t key)
{
    uint64_t mixed = mix_key(key);
    return (void *)(uintptr_t)(mixed ^ mixed >> 32);
}

Marks *marks_new(const Marks *known)
{
    Marks *marks = g_new0(Marks, 1);
    marks->known = known;
    marks->list = g_array_sized_new(false, false, sizeof(Mark), 1); /* so that its data is never NULL */
    marks->indices = g_hash_table_new(NULL, NULL);
    return marks;
}

void marks_free(Marks *marks)
{
    g_array_unref(marks->list);
    g_hash_table_unref(marks->indices);
    g_free(marks);
}

static Mark *find_mark(const Marks *marks, uint64_t key)
{
    unsigned index = marks ? GPOINTER_TO_UINT(g_hash_table_lookup(marks->indices, pointer_for(key))) : 0;
    return index ? &g_array_index(marks->list, Mark, index - 1) : NULL;
}

bool marks_record(Marks *marks, Mark mark)
{
    const Mark *known = find_mark(marks->known, mark.key);
    if (known && known->value >= mark.value)
        return false;
    Mark *own = find_mark(marks, mark.key);
    if (!own) {
        g_array_append_val(marks->list, mark);
        return g_hash_table_insert(marks->indices, pointer_for(mark.key), GUINT_TO_POINTER(marks->list->len));
    }
    bool greater = mark.value > own->value;
    own->value = MAX(own->value, mark.value);
    return greater;
}
