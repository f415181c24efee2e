/* A draft as text for dasm. */
#pragma once

#include "title/draft.h"
#include "title/layout.h"
#include "title/title.h"

/* Has dasm find the size of each block of code, and of the start-up code that a cartridge puts before them. */
bool source_measure(Draft *draft, const Layout *layout, unsigned *boot_bytes, GError **error);
/* Fills in all of the title, from a draft that has been measured and sorted. */
bool source_finish(Title *title, const Draft *draft, const Layout *layout, GError **error);
