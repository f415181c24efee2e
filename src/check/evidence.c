#include "check/evidence.h"

#include <glib.h>

enum { KEPT_PAIRS = 16 };

struct Album {
    Evidence *pairs[KEPT_PAIRS]; /* by number, round and round */
    unsigned count;
    Evidence **cited;
};

void evidence_free(Evidence *evidence)
{
    g_free(evidence->actual);
    g_free(evidence->bent);
    g_free(evidence);
}

Album *album_new(void)
{
    return g_new0(Album, 1);
}

void album_free(Album *album)
{
    for (unsigned i = 0; i < KEPT_PAIRS; i++)
        g_clear_pointer(&album->pairs[i], evidence_free);
    g_free(album);
}

unsigned album_add(Album *album, unsigned frame, const Picture *actual, const Picture *bent)
{
    if (!album)
        return 0;
    Evidence **pair = &album->pairs[++album->count % KEPT_PAIRS];
    g_clear_pointer(pair, evidence_free);
    *pair = g_new(Evidence, 1);
    **pair = (Evidence){frame, still_of(actual), still_of(bent), false};
    album->cited = NULL;
    return album->count;
}

void album_cite(Album *album, unsigned number, bool bent_is_worse)
{
    if (!album || !number || album->count - number >= KEPT_PAIRS || !album->pairs[number % KEPT_PAIRS])
        return;
    album->cited = &album->pairs[number % KEPT_PAIRS];
    (*album->cited)->bent_is_worse = bent_is_worse;
}

void album_hand_over(Album *album, Evidence **evidence)
{
    if (!album || !album->cited)
        return;
    if (!*evidence)
        *evidence = g_steal_pointer(album->cited);
    album->cited = NULL;
}
