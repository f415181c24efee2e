/* The sources as the page shows them, and the 2600's ROM by what fills it. */
#pragma once

#include "check/report.h"
#include "target/target.h"

#include <jansson.h>

typedef struct PageSources PageSources;

/* It begins with every line that made bytes. */
PageSources *page_sources_new(const Target *target);
void page_sources_free(PageSources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PageSources, page_sources_free)

/* [file, line, use] for the line and for each macro call that led to it, without those in our own headers. `use` tells
 * the expansions of one line apart. */
json_t *page_sources_trail(PageSources *sources, const SourceLine *line);
/* [{name, text}], for the files of all trails so far. */
json_t *page_sources_json(const PageSources *sources);
/* [{offset, size, kind, address, label, trail}], which cover the ROM. */
json_t *page_sources_rom(PageSources *sources);
