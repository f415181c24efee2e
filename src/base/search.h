/* The searches that ISO C lacks. */
#pragma once

#include <stddef.h>

/* These return the first place at which `part` stands, or NULL. */
const void *bytes_find(const void *bytes, size_t size, const char *part);
/* Only ASCII letters have cases. */
const char *find_any_case(const char *text, const char *part);

/* The text's length, or `most` if that is less. No more than that is read. */
size_t length_up_to(const char *text, size_t most);
