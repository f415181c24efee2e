#include "check/atari/suspects.h"

void suspect_acquit(Suspect *suspect)
{
    FOR_EACH_EXAMPLE(example, suspect)
        g_rc_box_release(example->moment);
    suspect->example_count = 0;
}

static void suspect_free(void *suspect)
{
    suspect_acquit(suspect);
    g_free(suspect);
}

void suspects_init(Suspects *suspects, size_t sites)
{
    *suspects = (Suspects){g_new0(Suspect *, sites), g_ptr_array_new_with_free_func(suspect_free)};
}

void suspects_clear(Suspects *suspects)
{
    g_free(suspects->by_site);
    g_ptr_array_unref(suspects->all);
}

Suspect *suspects_get(Suspects *suspects, Site site, uint32_t key)
{
    for (Suspect *suspect = suspects->by_site[site]; suspect; suspect = suspect->next)
        if (suspect->key == key)
            return suspect;
    if (suspects->all->len == MAX_SUSPECTS)
        return NULL;
    Suspect *suspect = g_new(Suspect, 1);
    *suspect = (Suspect){site, key, .least = G_MAXINT, .most = G_MININT, .next = suspects->by_site[site]};
    suspect->kin = suspect;
    g_ptr_array_add(suspects->all, suspect);
    return suspects->by_site[site] = suspect;
}

void suspect_sighted(Suspect *suspect, const Example *example, uint32_t kind)
{
    suspect->count++;
    unsigned kept = suspect->example_count, bit = kind * 0x9E3779B1U >> 24;
    Example *last = kept ? &suspect->examples[kept - 1] : NULL;
    if (example->weight <= suspect->top_weight) {
        /* The gaps double, so that the examples spread over the run. */
        if (!last || !example->weight || kept == MAX_EXAMPLES || example->frame - last->frame < 2U << kept ||
            suspect->kinds_seen[bit / 64] >> bit % 64 & 1)
            return;
    }
    suspect->kinds_seen[bit / 64] |= (uint64_t)1 << bit % 64;
    suspect->top_weight = MAX(suspect->top_weight, example->weight);
    g_rc_box_acquire(example->moment);
    if (last && (last->frame == example->frame || kept == MAX_EXAMPLES))
        g_rc_box_release(last->moment);
    else
        last = &suspect->examples[suspect->example_count++];
    *last = *example;
}
