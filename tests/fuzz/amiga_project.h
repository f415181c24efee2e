/* The folder in which the Amiga's harnesses work, with a file beside it that no input may reach. */
#pragma once

#include "base/failure.h"
#include "fuzz.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OUTSIDE_TEXT "7Qx2-kept-outside-9Zk4"

static char *outer_folder;

static inline void remove_project(void)
{
    scratch_free(outer_folder);
}

/* The result lasts until the next call. */
static inline const char *project_path(const char *name)
{
    static char path[PATH_MAX];
    if (!outer_folder) {
        outer_folder = scratch_new();
        g_assert_cmpint(atexit(remove_project), ==, 0);
        g_free(scratch_write(outer_folder, "outside", OUTSIDE_TEXT, -1));
        g_free(scratch_write(outer_folder, "project/.git", "", 0));
        g_free(scratch_write(outer_folder, "project/data/level", "\tdc.b 'level'\n", -1));
        g_autofree char *link = g_build_filename(outer_folder, "project", "link", NULL);
        g_assert_cmpint(symlink("../outside", link), ==, 0);
    }
    g_snprintf(path, sizeof path, "%s/project/%s", outer_folder, name);
    return path;
}

/* libFuzzer learns from the comparisons that it sees, and would put the text into an input. */
__attribute__((no_sanitize("coverage"))) static inline void assert_nothing_from_outside(const void *bytes, size_t size)
{
    if (size == 0)
        return;
    const char *end = (const char *)bytes + size;
    for (const char *at = bytes; (at = memchr(at, *OUTSIDE_TEXT, (size_t)(end - at))); at++) {
        size_t same = 0;
        while (at + same < end && OUTSIDE_TEXT[same] && at[same] == OUTSIDE_TEXT[same])
            same++;
        g_assert_cmpuint(same, <, strlen(OUTSIDE_TEXT));
    }
}

/* Exactly one of the two is there, and a refusal says something. */
static inline void assert_loaded_or_refused(const void *result, const GError *error)
{
    g_assert_true(result ? !error : error && *error->message);
    if (error)
        assert_nothing_from_outside(error->message, strlen(error->message));
}

/* The part of an input that has not been used yet. Past its end it gives zeros. */
typedef struct {
    const uint8_t *next, *end;
} Choices;

static inline uint32_t choose_bytes(Choices *choices, unsigned count)
{
    uint32_t value = 0;
    while (count--)
        value = value << 8 | (choices->next < choices->end ? *choices->next++ : 0);
    return value;
}

static inline unsigned choose_below(Choices *choices, size_t limit)
{
    return (unsigned)(choose_bytes(choices, limit > 256 ? 2 : 1) % limit);
}

#define CHOOSE_FROM(choices, array) (array)[choose_below(choices, G_N_ELEMENTS(array))]
