/* cmocka, after the headers that it needs. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

/* A fresh folder for one test's files. */
char *scratch_new(void);
/* Writes a file under the folder, making subfolders, and returns its path. A length of -1 means a string. */
char *scratch_write(const char *folder, const char *name, const void *bytes, gssize length);
/* Deletes the folder with all in it, and frees its name. */
void scratch_free(char *folder);
