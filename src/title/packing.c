#include "title/packing.h"

static int by_kind_and_size(const void *left, const void *right)
{
    const Block *one = *(const Block *const *)left, *other = *(const Block *const *)right;
    return one->kind != other->kind ? (int)one->kind - (int)other->kind : (int)other->size - (int)one->size;
}

void packing_sort(Draft *draft)
{
    g_ptr_array_sort(draft->blocks, by_kind_and_size);
}

Packing packing_at(const Draft *draft, unsigned address)
{
    Packing packing = {0};
    g_autofree unsigned *waiting = g_new(unsigned, draft->blocks->len);
    unsigned count = draft->blocks->len;
    for (unsigned i = 0; i < count; i++) {
        waiting[i] = ((const Block *)draft->blocks->pdata[i])->size;
        g_assert(waiting[i] <= PAGE_BYTES);
    }
    for (unsigned room = PAGE_BYTES - address % PAGE_BYTES; count; room = PAGE_BYTES) {
        unsigned still_waiting = 0;
        for (unsigned i = 0; i < count; i++) {
            if (waiting[i] <= room) {
                room -= waiting[i];
                packing.bytes += waiting[i];
            } else {
                waiting[still_waiting++] = waiting[i];
            }
        }
        count = still_waiting;
        packing.padding += count ? room : 0;
        packing.pages++;
    }
    return packing;
}
