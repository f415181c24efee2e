/* From the command line of `title` to a TitleSpec. */
#pragma once

#include "cli/cli.h"
#include "title/spec.h"

/* For popt. Each comes back in the Arguments' sequence. */
extern struct poptOption TITLE_OPTIONS[];

typedef struct {
    TitleSpec spec;
    const char *rom_path, *source_path, *preview_path;
    bool is_picture[MAX_TITLE_ITEMS]; /* the item's image is still to be loaded */
    char **menu;
} TitleRequest;

/* The request refers to the arguments. */
bool title_request_read(TitleRequest *request, const Arguments *arguments, GError **error);
/* Frees the items' images too. */
void title_request_clear(TitleRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TitleRequest, title_request_clear)
