/* Where each item goes on the screen, and in which colours. */
#pragma once

#include "title/font.h"

enum {
    MENU_PITCH_LINES = 12,
    MENU_LEAD_LINES = 5, /* from the call of TitleDrawMenu to the first row of letters */
    NO_ENTRY = -1,
};

typedef struct {
    const TitleItem *item;
    Art *art;
    Colouring colouring; /* never COLOUR_AUTO */
    unsigned left, top;  /* of the art */
    unsigned strip_left; /* of the 48 pixels that hold it, or the first 48 of 96 */
    unsigned strips;     /* 2 if it is drawn by halves, on alternate frames */
} Band;

typedef struct {
    const TitleSpec *spec;
    Band bands[MAX_TITLE_ITEMS];
    unsigned band_count;
    unsigned entry_count, menu_left, menu_top;
    Face menu_face;
    int password_entry; /* or NO_ENTRY */
} Layout;

/* The layout refers to the spec, which must outlive it. */
Layout *layout_new(const TitleSpec *spec, GError **error);
void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)
