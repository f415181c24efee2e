/* The project's own files, for the tests that read them. */
#pragma once

#include "support/test.h"

/* The files under a folder of the checkout whose paths match, sorted. Paths count from the checkout. */
GPtrArray *tree_files(const char *folder, const char *pattern);
/* With plain line ends. */
char *tree_text(const char *path);
/* The first group of each match. `^` and `$` match at each line. */
GPtrArray *all_matches(const char *pattern, const char *text);
