/* The two pictures that a replay compared, kept for the finding that speaks of them. */
#pragma once

#include "media/view.h"

typedef struct {
    unsigned frame;
    Still *actual, *bent;
    bool bent_is_worse; /* it shows what may happen on another machine, not the program without its fault */
} Evidence;

void evidence_free(Evidence *evidence);

/* The latest pairs. Most are never spoken of. Each function does nothing if the album is NULL. */
typedef struct Album Album;

Album *album_new(void);
void album_free(Album *album);
/* Returns the pair's number, which is not 0. */
unsigned album_add(Album *album, unsigned frame, const Picture *actual, const Picture *bent);
/* The message that is being written speaks of this pair. */
void album_cite(Album *album, unsigned number, bool bent_is_worse);
/* Gives the pair that was cited to the finding that has received the message, unless it has one. */
void album_hand_over(Album *album, Evidence **evidence);
