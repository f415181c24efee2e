/* Running the built command, and other programs, in a test's folder. */
#pragma once

#include "base/file.h"
#include "support/test.h"

typedef struct {
    int status;
    char *out, *err;
} Ran;

void ran_clear(Ran *ran);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ran, ran_clear)

/* `line` is split as a shell would, and nothing in it is expanded. */
Ran run_rastertime(const char *line);
Ran run_program(const char *program, const char *line);
void assert_rastertime_succeeds(const char *line);
/* Status 2, and one line that contains `part`. */
void assert_rastertime_refuses(const char *line, const char *part);

GBytes *contents_of(const char *path);
/* The names in a folder, sorted and parted by spaces. */
void assert_folder_holds(const char *folder, const char *names);
